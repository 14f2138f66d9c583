//! The moves of a state whose parts all have margins, which settle most of them without a search.

use super::moves::{Move, Options};
use super::{Stack, State, Worker, span};
use crate::ruleset::{ANY_MARGINS, Margins, UNREACHABLE};
use crate::short::temperature::{Bound, MOST_SUMMANDS};
use crate::{Host, Player, Result};

impl Worker<'_> {
    /// Nearly always, a state is either won by its first move or lost, and the two kinds alternate. So margins
    /// are asked only for a winning move in the one kind, and only for hopeless moves in the other. The closer bound is
    /// asked only for the state itself, and for its likely winner.
    #[inline(always)]
    pub(super) fn play_within_margins(
        &mut self,
        host: &mut dyn Host,
        state: State,
        player: Player,
        floor: usize,
    ) -> Result<bool> {
        let is_likely_lost = self.is_likely_lost;
        let stop = match is_likely_lost {
            // Bounds rest on values, for which there may be no memory.
            _ if self.task.pressure > 0 => None,
            true => self.bound(host, state, player.opponent())?.map(|it| it.if_waiting()),
            false => self.bound(host, state, player)?.map(|it| it.if_starting()),
        };
        if stop.is_some_and(|stop| stop > 0) {
            return Ok(!is_likely_lost);
        }
        let options = self.options(host, state, player)?;
        if !is_likely_lost && self.wins_by_margins(host, state, player, &options)?
            || self.list_in_rest_within_margins(host, state, player)?
        {
            return Ok(true);
        }
        for options in options {
            let beside =
                is_likely_lost.then(|| self.margins(host, state, options.0, player.opponent()));
            self.list(host, options, player, beside.flatten())?;
        }
        self.order(host, player, floor)?;
        if is_likely_lost {
            self.prefetch_records(host, state, player, false, floor)?;
        }
        self.try_each(host, state, player, floor, !is_likely_lost)
    }

    /// The player's bound on a state.
    fn bound(&self, host: &mut dyn Host, state: State, player: Player) -> Result<Option<Bound>> {
        let parts = &self.parts[span(state.parts)];
        let mut sum =
            host.store().games.bound(state.rest, player)?.filter(|_| parts.len() < MOST_SUMMANDS);
        for part in parts {
            let own =
                self.stacks[part.stack as usize].bound(host, part.at, player.times(part.sign))?;
            sum = sum.zip(own).map(|(sum, own)| sum.plus(&own));
        }
        Ok(sum)
    }

    /// Whether the margins show that one of these options wins.
    fn wins_by_margins(
        &self,
        host: &mut dyn Host,
        state: State,
        player: Player,
        options: &[Options],
    ) -> Result<bool> {
        for (index, options) in options.iter().cloned() {
            let part = self.parts[index];
            let (stack, mover) = (&self.stacks[part.stack as usize], player.times(part.sign));
            let Some([_, beside]) = self.margins(host, state, index, player) else { continue };
            let budget = host.budget();
            for at in options {
                budget.tick()?;
                if stack
                    .margins(at, mover, [UNREACHABLE, -beside])
                    .is_some_and(|it| it[1] + beside >= 0)
                {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Lists the moves in the rest that the margins leave open, unless they show that one wins.
    fn list_in_rest_within_margins(
        &mut self,
        host: &mut dyn Host,
        state: State,
        player: Player,
    ) -> Result<bool> {
        let floor = self.choices.len();
        self.list_in_rest(host, state, player, false)?;
        for index in (floor..self.choices.len()).rev() {
            let next = self.after(host, state, index)?;
            let mut margins = |player| self.margins(host, next, usize::MAX, player);
            if margins(player).is_some_and(|it| it[1] >= 0) {
                return Ok(true);
            }
            if margins(player.opponent()).is_some_and(|it| it[0] >= 0) {
                self.choices.remove(index);
            }
        }
        Ok(false)
    }

    /// The player's margins in the state without one of its parts.
    fn margins(
        &self,
        host: &mut dyn Host,
        state: State,
        without: usize,
        player: Player,
    ) -> Option<Margins> {
        let others = span(state.parts).filter(|&index| index != without);
        let rest = host.store().games.margins(state.rest, player)?;
        others.map(|index| self.parts[index]).try_fold(rest, |sum, part| {
            let stack = &self.stacks[part.stack as usize];
            Some(added(sum, stack.margins(part.at, player.times(part.sign), ANY_MARGINS)?))
        })
    }

    /// Drops the hopeless moves that are listed from `floor` on.
    pub(super) fn prune(
        &mut self,
        host: &mut dyn Host,
        state: State,
        player: Player,
        floor: usize,
    ) {
        let mut listed = self.choices.split_off(floor);
        for index in span(state.parts) {
            let (it, beside) =
                (self.parts[index], self.margins(host, state, index, player.opponent()));
            let (stack, mover) = (&*self.stacks[it.stack as usize], player.times(it.sign));
            listed.retain(|choice| match choice.chosen {
                Move::InPart { part, at } if part as usize == index => {
                    !is_hopeless(stack, at, mover, beside)
                }
                _ => true,
            });
        }
        self.choices.append(&mut listed);
    }
}

/// Whether the opponent wins after the move to this option, given his margins in the other summands.
#[inline]
pub fn is_hopeless(stack: &dyn Stack, at: u32, mover: Player, beside: Option<Margins>) -> bool {
    let after =
        beside.and_then(|g| Some(added(g, stack.margins(at, mover.opponent(), [-g[1], -g[0]])?)));
    after.is_some_and(|it| it[0] >= 0)
}

/// The margins of a sum. If G ≥ m and H ≥ n then G + H ≥ m + n, and if G ⧐ m instead then G + H ⧐ m + n.
fn added(g: Margins, h: Margins) -> Margins {
    [(g[0] + h[1]).max(g[1] + h[0]), g[1] + h[1]]
}
