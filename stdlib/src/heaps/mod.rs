//! Games on heaps.

mod arithmetic;
mod cakes;
mod code;
mod digit;
mod fibonacci_nim;
mod knapsack;
mod nim;
mod nim_sums;
mod octal;
mod saltus;
mod sequence;
mod sparse_space;
mod subtraction;
mod wythoff;

use cgt_runtime::number::Number;
use cgt_runtime::short::Game;
use cgt_runtime::{Budget, Error, Result, Store};
use smallvec::SmallVec;

pub use self::arithmetic::Arithmetic;
pub use self::cakes::Cutting;
pub use self::code::Code;
use self::fibonacci_nim::fibonacci_nim;
pub use self::nim::nim;
pub use self::sequence::{Effort, grundy, period};
pub use self::subtraction::{Set, Subtraction};
use self::wythoff::wythoff;

type Heaps = SmallVec<[u64; 2]>;

fn commas(numbers: &[u64]) -> String {
    numbers.iter().map(u64::to_string).collect::<Vec<_>>().join(", ")
}

fn nimber(store: &mut Store, grundy: u64) -> Result<Game> {
    store.games.nimber(Number::dyadic(grundy.into(), 0))
}

const MOST_OPTIONS: u64 = 1 << 24;

/// Pays for listing so many options, each of so many heaps. The steps are charged first, so that a
/// search with few to spend gives way to the theory instead of failing.
fn afford(budget: &Budget, options: u64, heaps: usize) -> Result<()> {
    (0..options.min(MOST_OPTIONS)).try_for_each(|_| budget.tick())?;
    have_room(budget, options, heaps)
}

fn have_room(budget: &Budget, options: u64, heaps: usize) -> Result<()> {
    if options > MOST_OPTIONS {
        return Err(Error::limit(format!("the limit for listing options is {MOST_OPTIONS}")));
    }
    budget.reserve(options, size_of::<Heaps>() + heaps * size_of::<u64>())
}

/// Refuses so many heaps as would not fit in memory, with the room that a search for their period takes.
fn hold_values(budget: &Budget, heaps: u64) -> Result<()> {
    budget.reserve(if heaps < u32::MAX.into() { heaps } else { u64::MAX }, 12)
}

/// Whether to look for a period in so many values. That is done four times in each doubling.
fn is_checkpoint(heaps: usize) -> bool {
    heaps.trailing_zeros() + 2 >= heaps.ilog2()
}

/// The value of a row of pins in Dawson's Kayles, or of a ring, in which every move leaves the same row.
pub fn dawsons_kayles(store: &mut Store, pins: u64, is_ring: bool) -> Result<Game> {
    let row = sequence::grundy(store, &Code::dawsons_kayles(), pins - 2 * u64::from(is_ring))?;
    nimber(store, if is_ring { (row == 0).into() } else { row })
}
