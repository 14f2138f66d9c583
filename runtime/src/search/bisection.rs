//! Simple values and stops, which are guessed and then proved by asking who wins beside each guess.

use std::cmp::Ordering;
use std::ops::ControlFlow::{self, Break, Continue};

use super::question::{Goal, Question, unless_loopy};
use crate::number::{Cut, Number, simplest_between};
use crate::short::{Game, Leaf};
use crate::{Form, Host, Player, Result};

/// So many numbers are tried, each the simplest that the answers so far allow.
const GUESSES: usize = 12;
/// Beside so many ups, a stop of 0 nearly always counts for Left.
const UPS: i64 = 8;

impl Question {
    /// The value of an impartial game, or `None` if it turns out to be loopy. It is the first nimber beside
    /// which the game is lost.
    pub fn nimber(
        host: &mut dyn Host,
        game: Form,
    ) -> Result<impl FnMut(&mut dyn Host) -> Result<Option<Game>> + use<>> {
        let mut question = Self::with(host, [game, Form::ZERO], Goal::Nimber)?;
        Ok(move |host: &mut dyn Host| unless_loopy(question.first_lost_nimber(host)))
    }

    fn first_lost_nimber(&mut self, host: &mut dyn Host) -> Result<Game> {
        for size in 0.. {
            let nimber = host.store().games.nimber(size.into())?;
            if !self.first_wins_beside(host, nimber, Player::Left)? {
                return Ok(nimber);
            } else if let Some(value) = self.value() {
                return Ok(value);
            }
        }
        unreachable!("a game has a Grundy value, or a cycle")
    }

    /// The value of a game that cannot loop, if it is a simple number or one with a star, or if it is found meanwhile.
    pub fn simple_value(host: &mut dyn Host, game: Form) -> Result<Option<Game>> {
        let mut question = Self::with(host, [game, Form::ZERO], Goal::Guess)?;
        let found = bisect(host, |host, x| {
            for nimber in [Number::ZERO, Number::ONE] {
                let guess = host.store().games.leaf(Leaf { nimber, ..x.clone().into() })?;
                let (beside, is_number) =
                    (host.store().games.negate(guess)?, host.store().games.is_number(guess));
                let left = question.first_wins_beside(host, beside, Player::Left)?;
                let right = left && !is_number
                    || question.first_wins_beside(host, beside, Player::Right)?;
                match (left, right, question.value()) {
                    (.., Some(value)) => return Ok(Break(Some(value))),
                    (false, false, _) => return Ok(Break(Some(guess))),
                    _ if is_number && left != right => return Ok(Continue(left.cmp(&right))),
                    _ => {}
                }
            }
            Ok(Break(None))
        });
        Ok(unless_loopy(found)?.flatten())
    }

    /// The stop of a game that cannot loop, if it is a simple number or if the value is found meanwhile. A player who
    /// wins G − x + ε going first has a stop of at least x, and one who loses G − x − ε has one of at most x.
    pub fn simple_stop(host: &mut dyn Host, game: Form, first: Player) -> Result<Option<Number>> {
        let mut question = Self::with(host, [game, Form::ZERO], Goal::Guess)?;
        let found = bisect(host, |host, x| {
            for (side, order) in [(1, Ordering::Less), (-1, Ordering::Greater)] {
                let ups = (side * first.sign() * UPS).into();
                let beside = host.store().games.leaf(Leaf { ups, ..(-x).into() })?;
                let wins = question.first_wins_beside(host, beside, first)?;
                if let Some(value) = question.value() {
                    return Ok(Break(Some(host.store().games.stop(value, first))));
                } else if wins != (side == 1) {
                    return Ok(Continue(first.view(order)));
                }
            }
            Ok(Break(Some(x.clone())))
        });
        Ok(unless_loopy(found)?.flatten())
    }
}

/// Tries ever less simple numbers. The test says on which side of one to go on, or else gives the result.
fn bisect<T>(
    host: &mut dyn Host,
    mut test: impl FnMut(&mut dyn Host, &Number) -> Result<ControlFlow<Option<T>, Ordering>>,
) -> Result<Option<T>> {
    let (mut low, mut high) = (Cut::bottom(), Cut::top());
    for _ in 0..GUESSES {
        let x = simplest_between(&low, &high, host.budget())?;
        match test(host, &x)? {
            Continue(Ordering::Greater) => low = Cut::above(x),
            Continue(_) => high = Cut::below(x),
            Break(result) => return Ok(result),
        }
    }
    Ok(None)
}
