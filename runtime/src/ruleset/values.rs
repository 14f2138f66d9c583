//! The values of the positions of one ruleset. Threads share them if the rules are [pure](super::Pure).

use std::hash::{BuildHasher, Hash};
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire};

use rustc_hash::FxBuildHasher;

use super::Ruleset;
use crate::Result;
use crate::short::Game;
use crate::store::Cache;
use crate::store::concurrent::{HashSet, Hashed, Shared};

/// The array has at most so many slots for each value.
const SPARSEST: usize = 64;

/// Those of the game, and those of its impartial version.
pub(crate) struct Solved<R: Ruleset>(pub [Values<R>; 2]);

pub(crate) struct Values<R: Ruleset> {
    /// By [number](Ruleset::number), as far as those are dense.
    array: Vec<AtomicU32>,
    others: Records<R>,
    pub insertions: usize,
    /// The greatest [size](Ruleset::size) of a key that has been solved.
    pub largest: u32,
}

pub(super) type Records<R> = HashSet<Record<<R as Ruleset>::Position>>;

pub(super) struct Record<P>(P, AtomicU32);

impl<P: Hash> Hashed for Record<P> {
    fn hash(&self) -> u64 {
        hash(&self.0)
    }
}

#[inline(always)]
pub fn hash(key: &impl Hash) -> u64 {
    FxBuildHasher.hash_one(key)
}

/// What is known of a key: its value, or that it is loopy, or else which threads are solving it. It is one small word,
/// since the tables are most of the memory in use.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Entry(u32);

impl Entry {
    const LOOPY: Self = Self(1 << Game::BITS);
    /// Each thread that is solving the key adds a bit to this.
    pub const UNSOLVED: Self = Self(2 << Game::BITS);

    #[inline]
    pub fn solved(value: Option<Game>) -> Self {
        value.map_or(Self::LOOPY, |value| Self(value.to_bits()))
    }

    #[inline]
    pub fn is_solved(self) -> bool {
        self.0 < Self::UNSOLVED.0
    }

    #[inline]
    pub fn value(self) -> Option<Game> {
        (self.0 < Self::LOOPY.0).then(|| Game::from_bits(self.0))
    }

    /// Whether the thread is solving it.
    pub fn has(self, thread: u32) -> bool {
        !self.is_solved() && self.0 >> thread & 1 == 1
    }

    /// What it becomes when the thread starts to solve it, or gives up.
    pub fn toggled(self, thread: u32) -> Self {
        Self(self.0 ^ 1 << thread)
    }
}

impl<R: Ruleset> Values<R> {
    #[inline(always)]
    pub fn prefetch(&self, key: &R::Position) {
        if R::PURE.is_some() {
            self.others.prefetch(hash(key));
        }
    }

    #[inline(always)]
    fn slot(&self, key: &R::Position) -> Option<&AtomicU32> {
        let slot = index::<R>(key).and_then(|index| self.array.get(index));
        slot.filter(|slot| slot.load(Acquire) != Entry::UNSOLVED.0)
            .or_else(|| self.others.find(hash(key), |it| it.0 == *key).map(|it| &it.1))
    }

    #[inline(always)]
    pub fn get(&self, key: &R::Position) -> Entry {
        self.slot(key).map_or(Entry::UNSOLVED, |slot| Entry(slot.load(Acquire)))
    }

    /// Changes the entry of a key, unless it is solved. Only a key that has no entry yet can fail.
    #[inline]
    pub fn update(&mut self, key: &R::Position, change: impl Fn(Entry) -> Entry) -> Result<()> {
        let update = |slot: &AtomicU32| {
            let changed = |old| (!Entry(old).is_solved()).then(|| change(Entry(old)).0);
            _ = slot.fetch_update(AcqRel, Acquire, changed);
        };
        if let Some(slot) = self.slot(key) {
            update(slot);
            return Ok(());
        }
        self.insertions += 1;
        let unsolved = || AtomicU32::new(Entry::UNSOLVED.0);
        if let Some(index) = index::<R>(key).filter(|index| index / SPARSEST < self.insertions) {
            self.array.resize_with(self.array.len().max(index + 1), unsolved);
            update(&self.array[index]);
        } else {
            self.others.reserve()?;
            update(&self.others.insert(Record(key.clone(), unsolved()), |a, b| a.0 == b.0).1);
        }
        Ok(())
    }

    fn with(others: Records<R>) -> Self {
        Self { array: Vec::new(), others, insertions: 0, largest: 0 }
    }
}

#[inline(always)]
fn index<R: Ruleset>(key: &R::Position) -> Option<usize> {
    R::number(key)?.try_into().ok()
}

impl<R: Ruleset> Default for Solved<R> {
    fn default() -> Self {
        Self([(); 2].map(|()| Values::with(HashSet::default())))
    }
}

impl<R: Ruleset> Cache for Solved<R> {
    fn bytes(&self) -> usize {
        self.0.iter().map(|it| it.array.capacity() * size_of::<Entry>() + it.others.bytes()).sum()
    }

    fn shed(&mut self) {
        *self = Self::default();
    }

    fn share(&mut self) -> Option<Shared<Box<dyn Cache>>> {
        let share = R::PURE?.values;
        self.0.iter_mut().try_for_each(|values| values.others.make_room()).ok()?;
        let both = self.0.each_ref().map(|values| share(&values.others));
        Some(Box::new(move || Box::new(Self(both.each_ref().map(|it| Values::with(it()))))))
    }
}
