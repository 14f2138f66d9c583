//! A side that sidling does not turn into a stopper, such as either side of Bach's carousel.
//!
//! It is the game itself, with the rule that one player wins infinite play. So it compares on that side only.

use std::any::Any;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::order::is_at_least_on;
use crate::form::{Class, Lazy};
use crate::short::{Game, Page};
use crate::{Error, Form, Host, Player, Result, Store};

#[derive(PartialEq, Hash)]
struct Side(Form, Player);

pub const NAMES: [&str; 2] = ["onside", "offside"];

/// The onside for Left and the offside for Right: a canonical stopper, if sidling finds one.
pub fn any_side(host: &mut dyn Host, game: Form, player: Player) -> Result<Form> {
    if ruling(host.store(), &[game])? == Some(player.opponent()) {
        return Err(mixed());
    }
    match super::side(host, game, player)? {
        Some(stopper) => Ok(stopper),
        None if game.downcast::<Side>(host.store()).is_some() => Ok(game),
        None => Form::lazy(host.store(), Rc::new(Side(game, player))),
    }
}

/// The game of which this is such a side, or else the same game.
pub fn underlying(store: &Store, game: Form) -> Form {
    game.downcast::<Side>(store).map_or(game, |side| side.0)
}

/// Who wins infinite play, if such a side is among the summands.
pub fn ruling(store: &mut Store, games: &[Form]) -> Result<Option<Player>> {
    let mut rulings = Vec::new();
    for game in games {
        for part in game.summands(store)? {
            let (part, sign) = part.unsigned(store);
            rulings.extend(part.downcast::<Side>(store).map(|side| side.1.times(sign)));
        }
    }
    rulings.dedup();
    if rulings.len() > 1 { Err(mixed()) } else { Ok(rulings.pop()) }
}

fn mixed() -> Error {
    Error::undecided(
        "this mixes an onside with an offside, and sidling reaches no stopper for one of them",
    )
}

impl Lazy for Side {
    fn moves(&self, host: &mut dyn Host, player: Player) -> Result<Vec<Form>> {
        self.0.moves(host, player)
    }

    fn value(&self, _: &mut dyn Host) -> Result<Option<Game>> {
        Ok(None)
    }

    fn write(&self, host: &mut dyn Host, page: &mut Page) -> Result<()> {
        page.push(&format!("{}(", NAMES[self.1]));
        self.0.write_form(host, page)?;
        page.push(")");
        Ok(())
    }

    fn write_sum(&self, host: &mut dyn Host, sum: Form, page: &mut Page) -> Result<Option<()>> {
        sum.write_form(host, page).map(Some)
    }

    fn favours(&self, host: &mut dyn Host, sum: &[Form], player: Player) -> Result<Option<bool>> {
        let sum = Form::sum_of(host.store(), sum)?;
        self.is_at_least(host, player, [sum, Form::ZERO])
    }

    fn is_at_least(
        &self,
        host: &mut dyn Host,
        player: Player,
        games: [Form; 2],
    ) -> Result<Option<bool>> {
        ruling(host.store(), &games)?
            .map(|side| is_at_least_on(host, side, player, games))
            .transpose()
    }

    fn simplest(&self, host: &mut dyn Host, sum: Form) -> Result<Option<Form>> {
        ruling(host.store(), &[sum])?.map(|side| super::required_side(host, sum, side)).transpose()
    }

    fn is_in(&self, host: &mut dyn Host, sum: Form, class: Class) -> Result<Option<bool>> {
        self.simplest(host, sum)?.map(|stopper| class.contains(host, stopper)).transpose()
    }

    fn is_same(&self, other: &dyn Lazy) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn digest(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}
