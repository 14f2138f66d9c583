//! Which moves of a state are tried, and in what order.

use std::ops::Range;

use az::StrictAs;
use smallvec::SmallVec;

use super::margins::is_hopeless;
use super::{Effort, Part, State, Worker, span};
use crate::ruleset::Margins;
use crate::short::Game;
use crate::{Host, Player, Result};

/// The rank of a move in the rest, unless that is a number. A move in a part ranks by how far it
/// lowers the heuristic.
const IN_REST: i32 = 1000;

/// A part, and the places of a player's options from it.
pub type Options = (usize, Range<u32>);

#[derive(Clone, Copy)]
pub enum Move {
    /// One of the parts becomes the position at this place in its stack.
    InPart { part: u32, at: u32 },
    /// The rest becomes this value.
    InRest(Game),
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub chosen: Move,
    /// The least is tried first.
    rank: i32,
    /// The state that it leads to, once that has been made.
    next: Option<State>,
}

impl Choice {
    pub fn new(chosen: Move, rank: i32) -> Self {
        Self { chosen, rank, next: None }
    }
}

impl Worker<'_> {
    /// Whether the player has a winning move. With a nimber, that takes the place of the rest.
    pub(super) fn play(
        &mut self,
        host: &mut dyn Host,
        mut state: State,
        nimber: Option<u32>,
        player: Player,
    ) -> Result<bool> {
        if let Some(nimber) = nimber {
            state.rest = host.store().games.nimber(i64::from(nimber).into())?;
        }
        let heights: SmallVec<[u32; 4]> = self.stacks.iter().map(|it| it.height()).collect();
        let (parts, words, floor) = (self.parts.len(), self.words.len(), self.choices.len());
        let wins = match !self.task.is_misere && self.all(state, |traits| traits.has_margins) {
            true => self.play_within_margins(host, state, player, floor),
            false => self
                .list_unknown(host, state, player, nimber.is_some())
                .and_then(|wins| Ok(wins || self.try_each(host, state, player, floor, false)?)),
        };
        self.parts.truncate(parts);
        self.words.truncate(words);
        self.choices.truncate(floor);
        self.stacks.iter_mut().zip(heights).for_each(|(stack, height)| stack.truncate(height));
        wins
    }

    /// The player's options in each part. A part that repeats the one before it has no others.
    pub(super) fn options(
        &mut self,
        host: &mut dyn Host,
        state: State,
        player: Player,
    ) -> Result<SmallVec<[Options; 4]>> {
        let mut options = SmallVec::new();
        for index in span(state.parts) {
            let part = self.parts[index];
            let is_repeat = index > state.parts[0] as usize
                && self.parts[index - 1].sign == part.sign
                && self.are_alike(self.parts[index - 1], part);
            if !is_repeat {
                let stack = &mut self.stacks[part.stack as usize];
                options.push((index, stack.options(host, part.at, player.times(part.sign))?));
            }
        }
        Ok(options)
    }

    /// Lists the moves to these options, but for those that are hopeless `beside` the opponent's margins in the other summands.
    #[inline]
    pub(super) fn list(
        &mut self,
        host: &mut dyn Host,
        (index, options): Options,
        player: Player,
        beside: Option<Margins>,
    ) -> Result<()> {
        let (part, budget) = (self.parts[index], host.budget());
        let (stack, mover) = (&*self.stacks[part.stack as usize], player.times(part.sign));
        for at in options {
            budget.tick()?;
            if !is_hopeless(stack, at, mover, beside) {
                self.choices.push(Choice::new(Move::InPart { part: index.strict_as(), at }, 0));
            }
        }
        Ok(())
    }

    /// Ranks the moves in partizan parts that are listed from `floor` on, by how far they lower the heuristic.
    pub(super) fn order(
        &mut self,
        host: &mut dyn Host,
        player: Player,
        floor: usize,
    ) -> Result<()> {
        let mut latest = None;
        for choice in self.choices[floor..].iter_mut() {
            let Move::InPart { part: index, at } = choice.chosen else { continue };
            let part = self.parts[index as usize];
            let (stack, mover) = (&mut *self.stacks[part.stack as usize], player.times(part.sign));
            if !part.is_impartial {
                let before = match latest {
                    Some((known, before)) if known == index => before,
                    _ => latest.insert((index, stack.heuristic(host, part.at, mover)?)).1,
                };
                choice.rank += before - stack.heuristic(host, at, mover)?;
            }
        }
        Ok(())
    }

    pub(super) fn list_in_rest(
        &mut self,
        host: &mut dyn Host,
        state: State,
        player: Player,
        is_impartial: bool,
    ) -> Result<()> {
        let games = &mut host.store().games;
        let rank = match games.is_number(state.rest) {
            true => i32::MAX,
            false if is_impartial => -IN_REST,
            false => IN_REST,
        };
        let options = games.options(state.rest, player)?.into_iter();
        self.choices.extend(options.map(|rest| Choice::new(Move::InRest(rest), rank)));
        Ok(())
    }

    /// Lists the moves whose results are not known already, unless one is known to win. In an impartial
    /// game, those come first that leave the least of the largest part.
    fn list_unknown(
        &mut self,
        host: &mut dyn Host,
        state: State,
        player: Player,
        has_nimber: bool,
    ) -> Result<bool> {
        let (floor, is_misere) = (self.choices.len(), self.task.is_misere);
        let is_impartial = has_nimber
            || is_misere && self.parts[span(state.parts)].iter().all(|it| it.is_impartial);
        self.list_in_rest(host, state, player, is_impartial)?;
        for options in self.options(host, state, player)? {
            self.list(host, options, player, None)?;
        }
        if is_misere && self.choices.len() == floor {
            return Ok(true);
        }
        // Making all the moves first is a waste if an early one is known to win.
        if self.shared.table.is_large() {
            self.prefetch_records(host, state, player, has_nimber, floor)?;
        }
        let mut kept = floor;
        for index in floor..self.choices.len() {
            let next = self.after(host, state, index)?;
            match self.wins(host, next, player.opponent(), Effort::Probe)? {
                Some(false) => return Ok(true),
                Some(true) => continue,
                None if is_impartial => {
                    self.choices[index].rank += self.largest(next) - self.largest(state)
                }
                None => {}
            }
            self.choices[kept] = self.choices[index];
            kept += 1;
        }
        self.choices.truncate(kept);
        if kept > floor + 1 {
            self.order(host, player, floor)?;
        }
        Ok(false)
    }

    /// Makes the moves listed from `floor` on, so that their records can come from memory all at once. Beside a
    /// nimber, the record is that of the largest part.
    pub(super) fn prefetch_records(
        &mut self,
        host: &mut dyn Host,
        state: State,
        player: Player,
        has_nimber: bool,
        floor: usize,
    ) -> Result<()> {
        for index in floor..self.choices.len() {
            let mut next = self.after(host, state, index)?;
            if has_nimber {
                next.parts[1] = next.parts[1].min(next.parts[0] + 1);
            }
            let words = self.words.len();
            let key = self.key(host, next, has_nimber.then_some(0), player.opponent())?;
            key.inspect(|key| self.shared.table.prefetch(key.hash));
            self.words.truncate(words);
        }
        Ok(())
    }

    fn largest(&self, state: State) -> i32 {
        self.parts[span(state.parts)].first().map_or(0, |part| part.size as i32)
    }

    /// Whether one of the moves listed from `floor` on wins. With `must_prune`, some may be hopeless.
    ///
    /// The first is likely to, so the threads try it together. They share out the others: each passes over
    /// what another is at, and comes back to it (Weill's ABDADA).
    pub(super) fn try_each(
        &mut self,
        host: &mut dyn Host,
        state: State,
        player: Player,
        floor: usize,
        must_prune: bool,
    ) -> Result<bool> {
        let Some(best) = (floor..self.choices.len()).min_by_key(|&index| self.choices[index].rank)
        else {
            return Ok(false);
        };
        self.choices[floor..=best].rotate_right(1);
        let (mut count, mut index) = (self.choices.len(), floor);
        while index < self.choices.len() {
            self.check_cutoffs()?;
            self.is_likely_lost = must_prune && index == floor;
            let is_shared = floor < index && index < count;
            let effort = if is_shared { Effort::UnlessTaken } else { Effort::Whole };
            let next = self.after(host, state, index)?;
            match self.wins(host, next, player.opponent(), effort)? {
                Some(false) => return Ok(true),
                Some(true) => {}
                None => self.choices.push(self.choices[index]),
            }
            if index == floor {
                if must_prune {
                    self.prune(host, state, player, floor + 1);
                }
                self.choices[floor + 1..].sort_by_key(|choice| choice.rank);
                count = self.choices.len();
            }
            index += 1;
        }
        Ok(false)
    }

    /// The state after one of the listed moves.
    #[inline]
    pub(super) fn after(
        &mut self,
        host: &mut dyn Host,
        state: State,
        index: usize,
    ) -> Result<State> {
        let next = match self.choices[index] {
            Choice { next: Some(next), .. } => next,
            Choice { chosen: Move::InRest(rest), .. } => State { rest, ..state },
            Choice { chosen: Move::InPart { part, at }, .. } => {
                self.with_part(host, state, part as usize, at)?
            }
        };
        Ok(*self.choices[index].next.insert(next))
    }

    /// The state in which one part has become the position at this place in its stack.
    fn with_part(
        &mut self,
        host: &mut dyn Host,
        state: State,
        part: usize,
        at: u32,
    ) -> Result<State> {
        let (start, mut rest) = (self.parts.len().strict_as::<u32>(), state.rest);
        for other in span(state.parts).filter(|&other| other != part) {
            self.parts.push(self.parts[other]);
        }
        self.split(host, Part { at, ..self.parts[part] }, &mut rest)?;
        Ok(self.normalized(start, rest))
    }
}
