//! The store as the owner of every cache.

use std::any::{Any, TypeId};

use super::Games;
use crate::store::Cache;

/// The caches are weighed after at least so many new positions.
const BETWEEN_WEIGHINGS: u64 = 1 << 12;

impl Games {
    /// The cache of type `T`, in which a later theory keeps what it has worked out.
    pub fn cache<T: Cache + Default>(&mut self) -> &mut T {
        let entry = self.caches.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        (&mut **entry as &mut dyn Any).downcast_mut().expect("caches are keyed by their type")
    }

    /// Frees everything that can be worked out again.
    pub fn clear_caches(&mut self) {
        self.each_cache().for_each(Cache::shed);
    }

    /// Sheds the caches if they take more than their share of memory. It is called between positions
    /// and between questions, and never inside a sum, which needs its memo to take polynomial time. While
    /// threads work together their tables do not grow, and nothing is shed.
    #[inline]
    pub fn mind_memory(&mut self) {
        if self.budget.gauge().positions() >= self.next_weighing && self.thread.is_none() {
            self.weigh_caches();
        }
    }

    #[cold]
    fn weigh_caches(&mut self) {
        let bytes: usize = self.each_cache().map(|cache| cache.bytes()).sum();
        // Weighing looks at each ruleset's table, so it grows rarer as they grow in number.
        let wait = BETWEEN_WEIGHINGS.max(bytes as u64 >> 10);
        self.next_weighing = self.budget.gauge().positions() + wait;
        if bytes > self.budget.room_for_caches() {
            self.clear_caches();
        }
    }

    fn each_cache(&mut self) -> impl Iterator<Item = &mut dyn Cache> {
        let own: [&mut dyn Cache; 3] = [&mut self.verdicts, &mut self.sums, &mut self.numbers];
        own.into_iter().chain(self.caches.values_mut().map(|cache| &mut **cache))
    }
}
