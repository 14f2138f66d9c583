//! An array and a hash set that several threads read and add to, without locks. Nothing is ever removed.
//!
//! A clone is another handle on the same items. They can move to a larger allocation only while there is one
//! handle. Until then, adding to a full container fails with [`Cause::Full`], and the threads have to stop.

use std::iter::repeat_with;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use az::StrictAs;
use prefetch_index::prefetch_index;

use crate::{Cause, Error, Result};

/// Makes a copy of something, or another handle on it, on any thread.
pub type Shared<T> = Box<dyn Fn() -> T + Send + Sync>;

pub fn shared<T: Clone + Send + Sync + 'static>(original: &T) -> Shared<T> {
    let original = original.clone();
    Box::new(move || original.clone())
}

/// Hands out the numbers from 0 up. A handle takes them in blocks, so that threads seldom write to one place.
#[derive(Default)]
struct Counter {
    block: Range<usize>,
    end: Arc<AtomicUsize>,
}

impl Counter {
    /// The first of so many numbers in a row.
    #[inline]
    fn take(&mut self, count: usize) -> usize {
        if self.block.len() < count {
            let size = (self.block.end / 64).min(1024).max(count);
            let start = self.end.fetch_add(size, Ordering::Relaxed);
            self.block =
                if start == self.block.end { self.block.start } else { start }..start + size;
        }
        self.block.start += count;
        self.block.start - count
    }

    fn end(&self) -> usize {
        self.end.load(Ordering::Relaxed)
    }

    /// The room that it takes to go on for a while, and the room to grow to. It is costly to stop threads, so small
    /// containers grow early and far.
    fn rooms(&self) -> (usize, usize) {
        let end = self.end();
        if end < 1 << 15 { (2 * end, 4 * end) } else { (end + end / 8, end + end / 8) }
    }
}

impl Clone for Counter {
    fn clone(&self) -> Self {
        Self { block: 0..0, end: self.end.clone() }
    }
}

/// Each item starts as the default, and is filled in through a shared reference.
pub struct Array<T> {
    items: Arc<[T]>,
    counter: Counter,
}

impl<T: Default> Array<T> {
    /// About how many items are in use. It is exact if there has only been one handle.
    pub fn count(&self) -> usize {
        self.counter.end() - self.counter.block.len()
    }

    /// The index of the first of so many new items.
    #[inline]
    pub fn allocate(&mut self, count: usize) -> Result<usize> {
        let first = self.counter.take(count);
        if first + count > self.items.len() {
            self.make_room()?;
        }
        Ok(first)
    }

    /// Grows, if it is nearly full.
    #[cold]
    pub fn make_room(&mut self) -> Result<()> {
        let (least, room) = self.counter.rooms();
        if least > self.items.len() {
            let old = Arc::get_mut(&mut self.items).ok_or_else(full)?;
            let new = repeat_with(T::default).take((room + room / 2).max(256) - old.len());
            self.items = old.iter_mut().map(std::mem::take).chain(new).collect();
        }
        Ok(())
    }
}

impl<T> Default for Array<T> {
    fn default() -> Self {
        // The default of an `Arc` may have other handles.
        Self { items: Arc::new([]), counter: Counter::default() }
    }
}

impl<T> Clone for Array<T> {
    fn clone(&self) -> Self {
        Self { items: self.items.clone(), counter: self.counter.clone() }
    }
}

impl<T> std::ops::Deref for Array<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

/// An item of a [`HashSet`].
pub trait Hashed {
    fn hash(&self) -> u64;
}

/// It probes linearly, so that a look-up seldom reads more than one line of the processor's cache.
pub struct HashSet<T> {
    /// Their number is a power of two, and at most five in eight are taken.
    slots: Arc<[OnceLock<T>]>,
    counter: Counter,
}

impl<T: Hashed> HashSet<T> {
    pub fn count(&self) -> usize {
        self.counter.end() - self.counter.block.len()
    }

    pub(super) fn slot_bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }

    /// The slots keep the order of the mixed hashes, so growing reads and writes memory in order.
    #[inline(always)]
    fn home(&self, hash: u64) -> usize {
        let mixed = hash.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (mixed >> (64 - self.slots.len().trailing_zeros())).strict_as()
    }

    /// Starts to bring the place of an item into the processor's cache.
    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch_index(&*self.slots, self.home(hash));
        prefetch_index(&*self.slots, self.home(hash) + 1);
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, is_wanted: impl Fn(&T) -> bool) -> Option<&T> {
        let mut index = self.home(hash);
        loop {
            let item = self.slots[index].get()?;
            if is_wanted(item) {
                return Some(item);
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
    }

    /// Makes sure that one more item can be [inserted](Self::insert).
    #[inline]
    pub fn reserve(&mut self) -> Result<()> {
        if self.counter.take(1) < self.slots.len() / 8 * 5 { Ok(()) } else { self.make_room() }
    }

    /// Adds the item, for which room was reserved, unless the same is there already. It gives the one that is in the set.
    #[inline]
    pub fn insert(&self, item: T, are_same: impl Fn(&T, &T) -> bool) -> &T {
        let (mut index, mut item) = (self.home(item.hash()), Some(item));
        loop {
            let held = self.slots[index].get_or_init(|| item.take().expect("it is placed once"));
            if item.as_ref().is_none_or(|item| are_same(held, item)) {
                return held;
            }
            index = (index + 1) & (self.slots.len() - 1);
        }
    }

    /// Grows, if it is nearly full.
    #[cold]
    pub fn make_room(&mut self) -> Result<()> {
        let (least, room) = self.counter.rooms();
        if least > self.slots.len() / 8 * 5 {
            let size = (room.div_ceil(5) * 8).next_power_of_two();
            Arc::get_mut(&mut self.slots).ok_or_else(full)?;
            let mut old = std::mem::replace(&mut self.slots, empty_slots(size));
            let items = Arc::get_mut(&mut old).into_iter().flatten().filter_map(OnceLock::take);
            items.for_each(|item| _ = self.insert(item, |_, _| false));
        }
        Ok(())
    }
}

fn empty_slots<T>(count: usize) -> Arc<[OnceLock<T>]> {
    repeat_with(OnceLock::new).take(count).collect()
}

impl<T> Default for HashSet<T> {
    fn default() -> Self {
        Self { slots: empty_slots(2), counter: Counter::default() }
    }
}

impl<T> Clone for HashSet<T> {
    fn clone(&self) -> Self {
        Self { slots: self.slots.clone(), counter: self.counter.clone() }
    }
}

#[cold]
pub fn full() -> Error {
    Error::new(Cause::Full, "a table that threads share is full")
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Hashed for (u64, usize) {
        fn hash(&self) -> u64 {
            self.0 / 4
        }
    }

    #[test]
    fn threads_agree_on_each_item_and_the_set_grows_when_they_have_stopped() {
        let (mut set, mut restarts) = (HashSet::<(u64, usize)>::default(), 0);
        let fill = |mut set: HashSet<(u64, usize)>, thread: usize| -> Result<Vec<usize>> {
            let owner = |key: u64| match set.find(key / 4, |it| it.0 == key) {
                Some(found) => Ok(found.1),
                None => set.reserve().map(|()| set.insert((key, thread), |a, b| a.0 == b.0).1),
            };
            (0..50_000).map(owner).collect()
        };
        let owners = loop {
            let results = std::thread::scope(|scope| {
                let threads = [0, 1, 2].map(|thread| (set.clone(), thread));
                threads.map(|(set, it)| scope.spawn(move || fill(set, it))).map(|it| it.join())
            });
            match results.map(Result::unwrap) {
                [Ok(a), Ok(b), Ok(c)] => break [a, b, c],
                _ => set.make_room().map(|()| restarts += 1).unwrap(),
            }
        };
        assert!(owners[0] == owners[1] && owners[1] == owners[2] && restarts > 3);
    }
}
