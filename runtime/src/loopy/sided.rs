//! The game s & t, which has the onside s and the offside t.

use std::any::Any;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::interpolation::interpolate;
use super::side::NAMES;
use super::{is_at_least, side};
use crate::form::Lazy;
use crate::short::{Game, Page};
use crate::{Error, Form, Host, Player, Result};

/// Two different canonical stoppers, the greater first.
#[derive(PartialEq, Hash)]
pub struct Sided(pub [Form; 2]);

/// The simplest form of a loopy game: a canonical stopper, or s & t.
pub fn canonical(host: &mut dyn Host, game: Form) -> Result<Form> {
    let sides = Player::try_both(|player| required_side(host, game, player))?;
    join(host, sides)
}

/// The game with the onside of one game and the offside of another.
pub fn from_sides(host: &mut dyn Host, games: [Form; 2]) -> Result<Form> {
    let [Some(onside), Some(offside)] =
        Player::try_both(|player| side(host, games[player], player))?
    else {
        return interpolate(host, games);
    };
    if !is_at_least(host, Player::Left, onside, offside)? {
        return Err(disordered());
    }
    join(host, [onside, offside])
}

pub fn disordered() -> Error {
    Error::domain("the onside of a game has to be at least its offside")
}

fn join(host: &mut dyn Host, sides: [Form; 2]) -> Result<Form> {
    if sides[0] == sides[1] {
        Ok(sides[0])
    } else {
        Form::lazy(host.store(), Rc::new(Sided(sides)))
    }
}

pub fn required_side(host: &mut dyn Host, game: Form, player: Player) -> Result<Form> {
    side(host, game, player)?.ok_or_else(|| {
        Error::undecided(format_args!("sidling reaches no stopper for the {} of this loopy game", NAMES[player]))
            .with_note("it has alternating cycles that each round of sidling only unwinds further")
            .with_note("some games, such as Bach's carousel, are not stopper-sided; they still add and compare")
    })
}

/// A player's option, with `dud` as one more answer to it.
pub fn reversible(host: &mut dyn Host, option: Form, player: Player) -> Result<Form> {
    let dud = Form::braces_with_passes(host.store(), Default::default(), [true; 2])?;
    let mut sides = Player::try_both(|mover| option.moves(host, mover))?;
    sides[player.opponent()].push(dud);
    Form::braces(host.store(), sides)
}

impl Lazy for Sided {
    /// A player has her options from the side that is worse for her, which are gift horses in the
    /// other. She also has those from the better side, but the opponent may answer them with `dud`:
    /// that is no use to him on her side, and reverses them out on his.
    fn moves(&self, host: &mut dyn Host, player: Player) -> Result<Vec<Form>> {
        let mut options = self.0[player.opponent()].moves(host, player)?;
        for option in self.0[player].moves(host, player)? {
            options.push(reversible(host, option, player)?);
        }
        Ok(options)
    }

    fn value(&self, _: &mut dyn Host) -> Result<Option<Game>> {
        Ok(None)
    }

    fn write(&self, host: &mut dyn Host, page: &mut Page) -> Result<()> {
        page.math("(");
        super::names::write_sides(host, self.0, page)?;
        page.math(")");
        Ok(())
    }

    fn is_same(&self, other: &dyn Lazy) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn digest(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}
