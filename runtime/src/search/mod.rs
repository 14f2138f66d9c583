//! Who wins a sum of positions, without its value.
//!
//! A search stops at the first winning move, but cannot treat large parts separately, as values can. Which
//! is cheaper cannot be told beforehand, so the two take turns, with ever more time. Each keeps what it has
//! found. [The proofs](../../../docs/proofs/search.md) justify each way in which the search stops early.

mod helpers;
mod names;
mod searcher;
mod table;
mod walk;

use self::searcher::Searcher;
use crate::form::{Aspect, if_finite};
use crate::short::Game;
use crate::store::budget::within_steps;
use crate::{Cause, Error, Form, Host, Player, Result};

const FIRST_TURN: u64 = 1 << 14;

/// Who wins one game. A later question about it goes on from where the last one stopped.
pub struct Question {
    /// The summands whose values are not known, and the sum of the others.
    unknown: Vec<Form>,
    rest: Game,
    /// The steps for the next turn at the values, and those that the search has until then.
    turn: u64,
    credit: u64,
    searcher: Option<Searcher>,
    /// How often values have taken too much memory. Each time, the search makes do with fewer.
    pressure: u32,
    most_weight: Option<usize>,
}

impl Question {
    pub fn new(host: &mut dyn Host, game: Form) -> Result<Self> {
        Ok(Self {
            unknown: game.summands(host.store())?,
            rest: Game::ZERO,
            turn: FIRST_TURN,
            credit: 0,
            searcher: None,
            pressure: 0,
            most_weight: None,
        })
    }

    /// Whether the player wins moving first, or `None` if the game turns out to be loopy.
    pub fn first_wins(&mut self, host: &mut dyn Host, player: Player) -> Result<Option<bool>> {
        unless_loopy(self.take_turns(host, None, player))
    }

    /// The value of an impartial game, or `None` if it turns out to be loopy. It is the first nimber beside
    /// which the game is lost.
    pub fn nimber(&mut self, host: &mut dyn Host) -> Result<Option<Game>> {
        let mut size = 0;
        unless_loopy(loop {
            let nimber = host.store().games.nimber(size.into())?;
            match self.take_turns(host, Some(nimber), Player::Left) {
                Ok(true) if self.unknown.is_empty() => break Ok(self.rest),
                Ok(true) => size += 1,
                lost => break lost.map(|_| nimber),
            }
        })
    }

    /// Asking with a `nimber` beside the game is a way to its value, so the limits on values hold then.
    fn take_turns(
        &mut self,
        host: &mut dyn Host,
        nimber: Option<Game>,
        player: Player,
    ) -> Result<bool> {
        let mut can_search = true;
        loop {
            let mut refusal = None;
            if self.credit == 0 && (self.has_room(host) || !can_search) {
                refusal = self.seek_values(host)?;
            }
            refusal.take_if(|_| nimber.is_some()).map_or(Ok(()), Err)?;
            let rest = host.store().games.add(self.rest, nimber.unwrap_or(Game::ZERO))?;
            if self.unknown.is_empty() {
                return Ok(!host.store().games.at_least(player, Game::ZERO, rest)?);
            }
            if self.turn == FIRST_TURN {
                let sum = Form::sum_of(host.store(), &self.unknown)?;
                self.unknown = sum.components_for(host, Aspect::Value)?;
            }
            let searcher = match &mut self.searcher {
                Some(searcher) => searcher,
                None => self.searcher.insert(Searcher::new(host, &self.unknown)?),
            };
            if self.credit == 0 {
                // A step of the search takes time in proportion to the number of parts.
                self.credit = searcher.share(self.turn) / (1 + self.unknown.len() as u64 / 64);
                self.turn = self.turn.saturating_mul(2);
            }
            let (before, credit) = (host.budget().steps_left(), std::mem::take(&mut self.credit));
            // A search fails on a game with infinitely many options, which may still have a value.
            match (
                if_finite(searcher.first_wins(host, rest, player, credit, self.pressure))?,
                refusal,
            ) {
                (Some(Some(wins)), _) => {
                    self.credit = credit.saturating_sub(before - host.budget().steps_left());
                    return Ok(wins);
                }
                (Some(None), _) => {}
                (None, None) => can_search = false,
                (None, Some(refusal)) => return Err(refusal),
            }
        }
    }

    /// Whether there is memory for more values.
    fn has_room(&mut self, host: &mut dyn Host) -> bool {
        if let Some(searcher) = &self.searcher {
            let (weight, limit) = (searcher.weight(host), host.budget().memory_limit());
            let most = self.most_weight.get_or_insert(weight.saturating_add(limit / 6));
            if weight > *most || searcher.is_out_of_names || host.budget().is_crowded() {
                *most = weight.saturating_add(limit / 32);
                (self.pressure, self.searcher) = (self.pressure + 1, None);
            }
        }
        self.pressure == 0
    }

    /// Takes a turn at the unknown values. One that is past a limit is left to the search, and its error is
    /// the result.
    fn seek_values(&mut self, host: &mut dyn Host) -> Result<Option<Error>> {
        // Half is shared out equally. The rest is pooled, since one part may solve all the others on its way.
        let (mut pool, mut refusal) = (self.turn / 2, None);
        let share = pool / self.unknown.len().max(1) as u64;
        for index in (0..self.unknown.len()).rev() {
            let (part, rest) = (self.unknown[index], self.rest);
            let before = host.budget().steps_left();
            let total = within_steps(host, share + pool, |host| {
                let value = part.value(host)?;
                host.store().games.add(rest, value)
            });
            pool = pool.saturating_sub(before.saturating_sub(host.budget().steps_left()));
            match total {
                Ok(Some(total)) => {
                    (self.rest, self.searcher, _) = (total, None, self.unknown.remove(index));
                }
                Ok(None) => {}
                Err(error) if error.is_too_large() => refusal = Some(error),
                Err(error) => return Err(error),
            }
        }
        Ok(refusal)
    }
}

fn unless_loopy<T>(result: Result<T>) -> Result<Option<T>> {
    match result {
        Err(error) if error.cause() == Cause::Loopy => Ok(None),
        result => result.map(Some),
    }
}
