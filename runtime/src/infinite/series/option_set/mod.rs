//! Games with infinitely many options.
//!
//! Each side is brought down to finitely many options, and families of which only the sections are
//! kept. The value is then found by the mex rule, by domination or by the simplicity theorem. The
//! manual's page on infinite options has the proofs.

mod mex;
mod side;

use std::rc::Rc;

use super::Items;
use crate::form::{Lazy, endless_form};
use crate::infinite::sequence::Piece;
use crate::number::simplest_between;
use crate::short::{Game, Options, Page};
use crate::store::error::if_decided;
use crate::{Error, Form, Host, Player, Result};
use side::Side;

/// A sequence of options, with its description or the reason why it has none.
#[derive(Clone)]
pub struct Family {
    pub items: Rc<dyn Items>,
    pub pieces: Result<Vec<Piece>, String>,
}

/// Braces with infinitely many options on some side.
pub struct OptionSet {
    forms: [Vec<Form>; 2],
    families: [Vec<Family>; 2],
    text: String,
}

/// The value of an infinite set of options, by the rule that gives it.
pub enum Solution {
    Mex(Game),
    /// The finitely many options that dominate the rest.
    Domination([Options; 2]),
    Simplicity(Game),
}

impl OptionSet {
    /// The game whose options are the forms and the items of the families.
    pub fn braces(
        host: &mut dyn Host,
        mut forms: [Vec<Form>; 2],
        families: [Vec<Family>; 2],
        text: String,
    ) -> Result<Form> {
        let mut endless = <[Vec<Family>; 2]>::default();
        for (player, families) in Player::BOTH.into_iter().zip(families) {
            for family in families {
                match family.pieces.as_deref() {
                    Ok([Piece::Block(block)]) if block.tail.is_empty() => {
                        forms[player].extend(block.before_round(host, &0.into())?);
                    }
                    _ => endless[player].push(family),
                }
            }
        }
        if endless.iter().all(Vec::is_empty) {
            return Form::braces(host.store(), forms);
        }
        let game = Rc::new(Self { forms, families: endless, text });
        match if_decided(game.solve(host))? {
            Some(value) => Form::solved(host.store(), game, value),
            None => Form::lazy(host.store(), game),
        }
    }

    fn pieces(&self, player: Player) -> Result<Vec<&Piece>> {
        let mut pieces = Vec::new();
        for family in &self.families[player] {
            pieces.extend(family.pieces.as_ref().map_err(Error::undecided)?);
        }
        Ok(pieces)
    }

    fn solve(&self, host: &mut dyn Host) -> Result<Game> {
        match self.solution(host)? {
            Solution::Mex(value) | Solution::Simplicity(value) => Ok(value),
            Solution::Domination(sides) => host.store().games.braces(sides),
        }
    }

    pub fn solution(&self, host: &mut dyn Host) -> Result<Solution> {
        let pieces = Player::try_both(|player| self.pieces(player))?;
        if let [Some(left), Some(right)] =
            Player::try_both(|player| mex::of(host, &self.forms[player], &pieces[player]))?
            && left == right
        {
            return host.store().games.leaf(left).map(Solution::Mex);
        }
        let sides = Player::try_both(|player| {
            Side::new(host, player, &self.forms[player], &pieces[player])
        })?;
        let games = &mut host.store().games;
        if sides.iter().all(|side| side.is_finite(games)) {
            return Ok(Solution::Domination(sides.map(|side| side.options)));
        }
        let [[least_left, most_left], [least_right, most_right]] =
            sides.each_ref().map(|side| side.section(games));
        let mut error = Error::undecided("no rule gives the value of this infinite set of options");
        if least_left >= least_right {
            error = error.with_note("it is known that no number lies between the two sides");
        } else if most_left < most_right {
            let number = simplest_between(&most_left, &most_right, &games.budget)?;
            if number == simplest_between(&least_left, &least_right, &games.budget)? {
                return games.number(number).map(Solution::Simplicity);
            }
            error = error.with_note(format!("it is known to be {number} or a simpler number"));
        }
        Err(error)
    }
}

impl Lazy for OptionSet {
    fn moves(&self, _: &mut dyn Host, player: Player) -> Result<Vec<Form>> {
        if self.families[player].is_empty() {
            Ok(self.forms[player].clone())
        } else {
            Err(endless_form())
        }
    }

    fn is_endless(&self, _: &mut dyn Host, player: Player) -> Result<bool> {
        Ok(!self.families[player].is_empty())
    }

    fn round(self: Rc<Self>, host: &mut dyn Host, player: Player, n: usize) -> Result<Vec<Form>> {
        let mut options = if n == 0 { self.forms[player].clone() } else { Vec::new() };
        for family in &self.families[player] {
            options.extend(family.items.item(host, &n.into())?);
        }
        Ok(options)
    }

    fn value(&self, host: &mut dyn Host) -> Result<Option<Game>> {
        self.solve(host).map(Some)
    }

    fn write(&self, _: &mut dyn Host, page: &mut Page) -> Result<()> {
        page.push(&self.text);
        Ok(())
    }
}
