//! Interns rules, parts and long keys as 32-bit ids that all threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

use az::StrictAs;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

/// What some words encode.
#[derive(Clone, Copy)]
pub enum Sort {
    Rules,
    Part,
    Key,
}

#[derive(Default)]
pub struct Interner(Mutex<Encodings>);

#[derive(Default)]
pub struct Encodings {
    all: IndexSet<Box<[u32]>, FxBuildHasher>,
    pub bytes: usize,
    /// Past so many bytes, nothing more gets an id, and so it stays out of the transposition table.
    pub room: usize,
}

impl Interner {
    pub fn lock(&self) -> MutexGuard<'_, Encodings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn id(&self, sort: Sort, words: &[u32]) -> Option<u32> {
        let (encoding, mut known) = ([&[sort as u32], words].concat(), self.lock());
        if let Some(id) = known.all.get_index_of(&encoding[..]) {
            return Some(id.strict_as::<u32>());
        }
        (known.bytes < known.room.min(1 << 31)).then(|| {
            known.bytes += 4 * encoding.len() + 64;
            known.all.insert_full(encoding.into()).0.strict_as::<u32>()
        })
    }
}
