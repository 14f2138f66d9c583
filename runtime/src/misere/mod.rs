//! Misère play, in which the player who cannot move wins (Siegel, chapter V).
//!
//! Games that are equal in normal play differ here, so everything reads the form.

mod genus;
mod impartial;
mod link;
mod notation;
mod outcome;
mod partizan;
mod quotient;
mod universe;
mod value;

pub use self::genus::{Genus, genus, is_tame};
pub use self::impartial::canonical;
pub use self::link::{link, mate};
pub use self::outcome::{outcome, winning_moves};
pub use self::quotient::Quotient;
pub use self::universe::Universe;
pub use self::value::{in_normal_play, is_value, universe_of, value};
use crate::{Error, Form, Host, Result};

pub fn require_form(host: &mut dyn Host, game: Form) -> Result<()> {
    if game.has_discarded_form(host.store()) {
        return Err(Error::domain("misere play reads the form of a game, and the parts of a sum in this one are forgotten")
            .with_note("`disjunctive(g, h)` never forgets them; `canonical(g)` asks for the canonical one"));
    }
    Ok(())
}

fn require_impartial(host: &mut dyn Host, game: Form) -> Result<()> {
    require_form(host, game)?;
    if game.is_impartial(host)? {
        Ok(())
    } else {
        Err(Error::domain("this needs an impartial game"))
    }
}
