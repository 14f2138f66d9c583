//! Simplification: the canonical form of { Left's options | Right's options }.

use std::ops::ControlFlow::{self, Break, Continue};

use az::{SaturatingAs, WrappingAs};
use smallvec::SmallVec;

use super::landmark::Bounds;
use super::section::Section;
use super::{Game, Games, Leaf, Options};
use crate::number::{Cut, Number, simplest_between};
use crate::store::budget::descend;
use crate::{Error, Player, Result};

/// A game that is not a number and is not yet stored, because it may have reversible options.
struct Draft<'a> {
    sides: [&'a [Game]; 2],
    bounds: Bounds,
    key: u32,
}

impl Games {
    /// The value of the game that has these options.
    #[inline]
    pub fn braces(&mut self, mut sides: [Options; 2]) -> Result<Game> {
        self.simplify(&mut sides)
    }

    /// The same, using the lists as room to work in.
    pub(super) fn simplify(&mut self, sides: &mut [Options; 2]) -> Result<Game> {
        self.budget.tick()?;
        let sections = match Player::BOTH.map(|player| self.best_section(player, &sides[player])) {
            [Some(left), Some(right)] if self.compare_sections(left, right).is_ge() => {
                [left, right]
            }
            [left, right] => return self.simplest_number(left, right),
        };
        for side in sides.iter_mut() {
            side.sort_unstable();
            side.dedup();
        }
        if let Some(nimber) = self.by_mex_rule(sides) {
            return self.leaf(nimber);
        }
        for player in Player::BOTH {
            // With the likely best first, most of the others are dominated at sight.
            let side = &mut sides[player];
            if side.len() > 2 {
                let mut ranked = SmallVec::<[u64; 32]>::from_iter(
                    side.iter().map(|&it| u64::from(self.rank(player, it)) << 32 | u64::from(it.0)),
                );
                ranked.sort_unstable();
                side.iter_mut()
                    .zip(ranked)
                    .for_each(|(option, it)| *option = Game(it.wrapping_as()));
            }
            self.remove_dominated(player, side)?;
            side.sort_unstable();
        }
        let given = [&sides[0][..], &sides[1][..]];
        if let Some(game) = self.nodes.find(given) {
            return Ok(game);
        }
        let bounds = (sections, self.marks(given, sections));
        let draft = Draft { sides: given, bounds, key: self.verdicts.draft_key() };
        let mut sides = <[Options; 2]>::default();
        for player in Player::BOTH {
            match self.bypass_reversible(player, &draft)? {
                Continue(side) => sides[player] = side,
                Break(game) => return Ok(game),
            }
        }
        self.already_canonical(&mut sides)
    }

    /// The value of a game that is not a number, and has no dominated or reversible option.
    #[inline]
    pub(super) fn already_canonical(&mut self, sides: &mut [Options; 2]) -> Result<Game> {
        sides.iter_mut().for_each(|side| side.sort_unstable());
        match self.by_mex_rule(sides).or_else(|| self.leaf_with_ups([&sides[0], &sides[1]])) {
            Some(leaf) => self.leaf(leaf),
            None => self.intern(sides),
        }
    }

    /// The simplicity theorem: if any number fits between the options, the game is the simplest.
    fn simplest_number(&mut self, left: Option<Section>, right: Option<Section>) -> Result<Game> {
        let key = [left, right];
        if let Some(&number) = self.numbers.get(&key) {
            return Ok(number);
        }
        let left = left.map_or_else(Cut::bottom, |section| self.cut_of(section));
        let right = right.map_or_else(Cut::top, |section| self.cut_of(section));
        let number = self.number(simplest_between(&left, &right, &self.budget)?)?;
        self.numbers.insert(key, number);
        Ok(number)
    }

    /// The value of the impartial game with these options, if they are all small nimbers.
    pub fn mex(&mut self, options: &[Game]) -> Result<Option<Game>> {
        let mut present = SmallVec::<[bool; 256]>::from_elem(false, options.len() + 1);
        // Most options are repeats, which are weeded out with no branch to guess.
        let (mut recent, mut fresh, mut count) =
            ([u32::MAX; 128], SmallVec::<[Game; 256]>::from_slice(options), 0);
        let fresh = &mut fresh[..];
        for &option in options {
            fresh[count] = option;
            count += usize::from(
                std::mem::replace(&mut recent[option.0 as usize % 128], option.0) != option.0,
            );
        }
        for &option in &fresh[..count] {
            let Some(size) = self.as_nimber(option).and_then(Number::to_i64) else {
                return Ok(None);
            };
            present
                .get_mut(size.saturating_as::<usize>())
                .into_iter()
                .for_each(|slot| *slot = true);
        }
        let mex = present.iter().take_while(|&&present| present).count();
        self.nimber((mex as i64).into()).map(Some)
    }

    /// If both players have the same options x + ∗a, x + ∗b, …, the game is x + ∗mex(a, b, …).
    fn by_mex_rule(&self, sides: &[Options; 2]) -> Option<Leaf> {
        if sides[0] != sides[1] {
            return None;
        }
        let first = self.as_leaf(*sides[0].first()?)?;
        let mut present = vec![false; sides[0].len() + 1];
        for &option in &sides[0] {
            let leaf = self.as_leaf(option)?;
            if !leaf.ups.is_zero() || leaf.number != first.number {
                return None;
            }
            if let Some(slot) =
                leaf.nimber.to_i64().and_then(|n| present.get_mut(n.saturating_as::<usize>()))
            {
                *slot = true;
            }
        }
        let mex = present.iter().position(|present| !present)?;
        Some(first.with(Number::ZERO, Number::from(mex as i64)))
    }

    /// Keeps, in their order, the games that no other is at least as good as.
    #[inline]
    pub fn remove_dominated(&mut self, player: Player, games: &mut Options) -> Result<()> {
        let mut kept = 0;
        for next in 0..games.len() {
            self.budget.tick()?;
            let game = games[next];
            if self.any_at_least(player, &games[..kept], game)? {
                continue;
            }
            let mut survivors = 0;
            for index in 0..kept {
                if !self.at_least(player, game, games[index])? {
                    games[survivors] = games[index];
                    survivors += 1;
                }
            }
            games[survivors] = game;
            kept = survivors + 1;
        }
        games.truncate(kept);
        Ok(())
    }

    /// The player's options once none is reversible or dominated, sorted; or else the whole value,
    /// if that turns out to be a wide leaf.
    fn bypass_reversible(
        &mut self,
        player: Player,
        draft: &Draft,
    ) -> Result<ControlFlow<Game, Options>> {
        let mut pending = Options::from_slice(draft.sides[player]);
        let mut kept = Options::new();
        let mut wide = Vec::new();
        let mut replaced = false;
        while let Some(option) = pending.pop() {
            match self.reversing_reply(player, option, draft)? {
                None => kept.push(option),
                // G is not a number, so by number avoidance an option of G is at least as good as
                // this one and dominates its options.
                Some(reply) if self.is_number(reply) => {}
                Some(reply)
                    if let Some(leaf) = self.as_leaf(reply).filter(|leaf| leaf.is_wide()) =>
                {
                    wide.push(leaf.clone());
                    if self.at_least_draft(player, reply, draft)? {
                        return Ok(Break(reply));
                    }
                    replaced = true;
                }
                Some(reply) => {
                    self.budget.tick()?;
                    pending.extend(self.options(reply, player)?);
                    pending.sort_unstable();
                    pending.dedup();
                    replaced = true;
                }
            }
        }
        wide.sort_by(|a, b| player.view(b.number.cmp(&a.number)));
        for reply in wide {
            let options = self.surviving_options(player, &reply, &kept, draft)?;
            kept.extend(options);
        }
        kept.sort_unstable();
        if replaced {
            self.remove_dominated(player, &mut kept)?;
        }
        Ok(Continue(kept))
    }

    /// The options of a wide reply that are neither reversible nor dominated by one of `kept`. When
    /// one is, so are the rest up to the next critical nimber.
    #[cold]
    fn surviving_options(
        &mut self,
        player: Player,
        reply: &Leaf,
        kept: &[Game],
        draft: &Draft,
    ) -> Result<Options> {
        let mut bounds = self.critical_nimbers(&[kept, draft.sides[0], draft.sides[1]].concat())?;
        bounds.retain(|bound| *bound < reply.nimber);
        bounds.push(reply.nimber.clone());
        let mut survivors = Options::new();
        for (start, end) in bounds.iter().zip(&bounds[1..]) {
            let mut nimber = start.clone();
            while nimber < *end {
                self.budget.tick()?;
                let option = self.leaf(reply.with(Number::ZERO, nimber.clone()))?;
                if self.any_at_least(player, kept, option)?
                    || self.reversing_reply(player, option, draft)?.is_some()
                {
                    break;
                }
                // If two in a row survive, they all do.
                if nimber != *start {
                    let rest = end - &nimber;
                    if !rest.is_integer() {
                        return Err(Error::unrepresentable("a value with infinitely many options"));
                    }
                    self.budget
                        .reserve(rest.to_i64().unwrap_or(i64::MAX) as u64, size_of::<Leaf>())?;
                }
                survivors.push(option);
                nimber = nimber + Number::ONE;
            }
        }
        Ok(survivors)
    }

    /// A reply to the player's `option` that leaves the opponent no worse off than at the start.
    fn reversing_reply(
        &mut self,
        player: Player,
        option: Game,
        draft: &Draft,
    ) -> Result<Option<Game>> {
        // If a reply reversed a number, number avoidance would give an option that dominates it.
        if self.is_number(option) {
            return Ok(None);
        }
        let opponent = player.opponent();
        for reply in self.critical_options(option, opponent, draft.sides)? {
            if self.at_least_draft(opponent, reply, draft)? {
                return Ok(Some(reply));
            }
        }
        Ok(None)
    }

    /// Whether `game` is at least as good for the player as the draft.
    fn at_least_draft(&mut self, player: Player, game: Game, draft: &Draft) -> Result<bool> {
        let [greater, less] = player.arrange(self.nodes[game].bounds(), draft.bounds);
        if let Some(verdict) = self.le_at_sight(less, greater) {
            return Ok(verdict);
        }
        let [greater, less] = player.arrange(game.0, draft.key);
        if let Some(verdict) = self.verdicts.get(less, greater) {
            return Ok(verdict);
        }
        let verdict = descend(self, |games| -> Result<bool> {
            Ok(!games.any_at_least(player, draft.sides[player], game)?
                && games.reversing_reply(player, game, draft)?.is_none())
        })?;
        self.verdicts.set(less, greater, verdict);
        Ok(verdict)
    }
}
