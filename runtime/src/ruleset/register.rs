//! What a search keeps about rules that are not [pure](super::Pure): a number for each position, and the results
//! of costly calls, which it would otherwise make again for each nimber and after each of its turns.

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering};

use az::StrictAs;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Ruleset;
use super::stack::Variant;
use crate::store::Cache;
use crate::{Budget, Host, Player, Result};

/// About what a position takes here, in bytes.
const POSITION: usize = 160;
/// A call is costly if it takes more than so many steps for each position that it gives.
const CHEAP_STEPS: u64 = 8;

pub struct Register<R: Ruleset> {
    serial: u64,
    numbered: IndexSet<R::Position, FxBuildHasher>,
    /// By the number of the position.
    results: FxHashMap<(usize, Call), Box<[R::Position]>>,
    positions_in_results: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Call {
    Moves(Player),
    Reduce,
}

impl<R: Ruleset> Register<R> {
    /// No other rules, variant or numbering has the same.
    pub fn serial(&self, Variant { is_merged, is_misere }: Variant) -> u64 {
        4 * self.serial + 2 * u64::from(is_merged) + u64::from(is_misere)
    }

    /// A position has none if there is no room for it.
    pub fn number(&mut self, budget: &Budget, position: &R::Position) -> Option<u32> {
        let number = self.numbered.get_index_of(position).or_else(|| {
            self.has_room(budget, 8).then(|| self.numbered.insert_full(position.clone()).0)
        });
        number.map(StrictAs::strict_as)
    }

    fn has_room(&self, budget: &Budget, share: usize) -> bool {
        self.bytes() < budget.memory_limit() / share
    }

    /// Adds to a list what `work` would. The rules may start another search, so the register is not borrowed meanwhile.
    #[inline(always)]
    pub fn call(
        this: &RefCell<Self>,
        host: &mut dyn Host,
        call: Call,
        position: &R::Position,
        list: &mut Vec<R::Position>,
        work: impl FnOnce(&mut dyn Host, &mut Vec<R::Position>) -> Result<()>,
    ) -> Result<()> {
        if R::PURE.is_some() {
            return work(host, list);
        }
        if let Some(known) = this.borrow().result(call, position) {
            list.extend_from_slice(known);
            return Ok(());
        }
        let (floor, before) = (list.len(), host.budget().steps_left());
        work(host, list)?;
        let (this, budget, result) = (&mut *this.borrow_mut(), host.budget(), &list[floor..]);
        if before.saturating_sub(budget.steps_left()) > CHEAP_STEPS * (1 + result.len() as u64)
            && this.has_room(budget, 16)
        {
            let (number, _) = this.numbered.insert_full(position.clone());
            this.results.insert((number, call), result.into());
            this.positions_in_results += result.len();
        }
        Ok(())
    }

    fn result(&self, call: Call, position: &R::Position) -> Option<&[R::Position]> {
        let number = (!self.results.is_empty()).then(|| self.numbered.get_index_of(position))??;
        self.results.get(&(number, call)).map(|result| &**result)
    }
}

impl<R: Ruleset> Default for Register<R> {
    fn default() -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        let (numbered, results) = Default::default();
        Self {
            serial: SERIALS.fetch_add(1, Ordering::Relaxed),
            numbered,
            results,
            positions_in_results: 0,
        }
    }
}

impl<R: Ruleset> Cache for Register<R> {
    fn bytes(&self) -> usize {
        (self.numbered.len() + self.positions_in_results / 2).saturating_mul(POSITION)
    }

    fn shed(&mut self) {
        *self = Self::default();
    }
}
