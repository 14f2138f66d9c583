//! Rules that are plain Rust data. They call no evaluator, so threads can share them.

use std::hash::Hash;

use super::{Margins, Ruleset, Sent};
use crate::form::Diagram;
use crate::misere::Heaps;
use crate::short::{Game, Page};
use crate::{Budget, Host, Outcome, Player, Result, Store};

/// A [`Ruleset`] that needs no host. The methods mean what they do there.
pub trait PureRules: Clone + Eq + Hash + Send + Sync + 'static {
    /// Its `Hash` has to write all that tells it from others, as a derived one does.
    type Position: Clone + Eq + Hash + Send + Sync;

    const MAY_LOOP: bool = false;
    const IS_ALL_SMALL: bool = false;
    const SMALL: u32 = 8;

    fn moves(
        &self,
        budget: &Budget,
        position: &Self::Position,
        player: Player,
        options: &mut Vec<Self::Position>,
    ) -> Result<()>;

    /// The call that makes the position.
    fn text(&self, position: &Self::Position) -> String;

    fn diagram(&self, _: &Self::Position) -> Option<Diagram> {
        None
    }

    fn is_impartial(&self, _: &Self::Position) -> bool {
        false
    }

    fn split(
        &self,
        _: &Budget,
        position: &Self::Position,
        parts: &mut Vec<Self::Position>,
    ) -> Result<()> {
        parts.push(position.clone());
        Ok(())
    }

    fn key(&self, part: Self::Position) -> (Self::Position, Player) {
        (part, Player::Left)
    }

    fn reduce(
        &self,
        budget: &Budget,
        position: &Self::Position,
        parts: &mut Vec<Self::Position>,
    ) -> Result<()> {
        self.split(budget, position, parts)
    }

    fn useful_moves(
        &self,
        budget: &Budget,
        position: &Self::Position,
        player: Player,
        options: &mut Vec<Self::Position>,
    ) -> Result<()> {
        self.moves(budget, position, player, options)
    }

    fn size(&self, _: &Self::Position) -> Option<u32> {
        None
    }

    fn heuristic(&self, _: &Self::Position, _: Player) -> Option<i32> {
        None
    }

    fn margins(&self, _: &Self::Position, _: Player, _thresholds: Margins) -> Option<Margins> {
        None
    }

    fn candidate_moves(
        &self,
        _: &Self::Position,
        _beside: u64,
        _is_misere: bool,
    ) -> Option<Vec<Self::Position>> {
        None
    }

    fn nim_heap(&self, _part: &Self::Position) -> Option<u64> {
        None
    }

    fn heaps(&self, _: &Self::Position) -> Option<Heaps> {
        None
    }

    fn outcome(&self, _: &mut Store, _: &Self::Position) -> Result<Option<Outcome>> {
        Ok(None)
    }

    fn shortcut(&self, _: &mut Store, _: &Self::Position) -> Result<Option<Game>> {
        Ok(None)
    }
}

impl<R: PureRules> Ruleset for R {
    type Position = R::Position;
    const MAY_LOOP: bool = R::MAY_LOOP;
    const IS_ALL_SMALL: bool = R::IS_ALL_SMALL;
    const SMALL: u32 = R::SMALL;
    const IS_SPELLED_BY_HASH: bool = true;

    fn moves(
        &self,
        host: &mut dyn Host,
        position: &R::Position,
        player: Player,
        options: &mut Vec<R::Position>,
    ) -> Result<()> {
        R::moves(self, host.budget(), position, player, options)
    }

    fn write(&self, _: &mut dyn Host, position: &R::Position, page: &mut Page) -> Result<()> {
        page.push(&self.text(position));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, position: &R::Position) -> Result<Option<Diagram>> {
        Ok(R::diagram(self, position))
    }

    fn is_impartial(&self, position: &R::Position) -> bool {
        R::is_impartial(self, position)
    }

    fn split(
        &self,
        host: &mut dyn Host,
        position: &R::Position,
        parts: &mut Vec<R::Position>,
    ) -> Result<()> {
        R::split(self, host.budget(), position, parts)
    }

    #[inline]
    fn key(&self, _: &mut dyn Host, part: R::Position) -> Result<(R::Position, Player)> {
        Ok(R::key(self, part))
    }

    #[inline]
    fn reduce(
        &self,
        host: &mut dyn Host,
        position: &R::Position,
        parts: &mut Vec<R::Position>,
    ) -> Result<()> {
        R::reduce(self, host.budget(), position, parts)
    }

    #[inline]
    fn useful_moves(
        &self,
        host: &mut dyn Host,
        position: &R::Position,
        player: Player,
        options: &mut Vec<R::Position>,
    ) -> Result<()> {
        R::useful_moves(self, host.budget(), position, player, options)
    }

    #[inline]
    fn shortcut(&self, host: &mut dyn Host, key: &R::Position) -> Result<Option<Game>> {
        R::shortcut(self, host.store(), key)
    }

    fn outcome(&self, host: &mut dyn Host, position: &R::Position) -> Result<Option<Outcome>> {
        R::outcome(self, host.store(), position)
    }

    #[inline]
    fn size(&self, position: &R::Position) -> Option<u32> {
        R::size(self, position)
    }

    #[inline]
    fn heuristic(&self, position: &R::Position, player: Player) -> Option<i32> {
        R::heuristic(self, position, player)
    }

    #[inline]
    fn margins(
        &self,
        position: &R::Position,
        player: Player,
        thresholds: Margins,
    ) -> Option<Margins> {
        R::margins(self, position, player, thresholds)
    }

    fn candidate_moves(
        &self,
        position: &R::Position,
        beside: u64,
        is_misere: bool,
    ) -> Option<Vec<R::Position>> {
        R::candidate_moves(self, position, beside, is_misere)
    }

    fn nim_heap(&self, part: &R::Position) -> Option<u64> {
        R::nim_heap(self, part)
    }

    fn heaps(&self, position: &R::Position) -> Option<Heaps> {
        R::heaps(self, position)
    }

    fn sent(&self, position: &R::Position) -> Option<Sent<Self>> {
        let both = (self.clone(), position.clone());
        Some(Box::new(|| both))
    }
}
