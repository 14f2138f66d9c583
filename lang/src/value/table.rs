//! What sets and maps hold.

use cgt_runtime::store::budget::with_stack;
use indexmap::map::Entry;
use indexmap::{Equivalent, IndexMap};
use rustc_hash::FxBuildHasher;

use super::ValueKey;
use super::key::KeptHash;

/// A removal moves up to so many later entries. If there are more, it moves only the last.
const MOST_SHIFTED: usize = 64;

/// Entries in the order of their arrival, found by value.
#[derive(Clone)]
pub struct Table<T> {
    entries: IndexMap<ValueKey, T, FxBuildHasher>,
    /// Without one, the entries are in order.
    order: Option<Box<Order>>,
    pub(super) hash: KeptHash,
}

impl<T> Table<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    pub fn get(&self, key: &ValueKey) -> Option<&T> {
        self.entries.get(key)
    }

    #[inline]
    pub fn contains_key(&self, key: &(impl std::hash::Hash + Equivalent<ValueKey>)) -> bool {
        self.entries.contains_key(key)
    }

    /// The entry with a key, after a number that is greater for later entries.
    pub fn get_placed(&self, key: &ValueKey) -> Option<(usize, &T)> {
        let (index, _, value) = self.entries.get_full(key)?;
        let place = |it: &Order| it.places.get(index).copied().unwrap_or(it.indices.len() + index);
        Some((self.order.as_deref().map_or(index, place), value))
    }

    /// The entry that has so many before it.
    #[inline]
    pub fn get_index(&self, rank: usize) -> Option<(&ValueKey, &T)> {
        self.entries.get_index(self.order.as_ref().map_or(rank, |order| order.index(rank)))
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&ValueKey, &T)> + Clone {
        let order = self.order.as_deref();
        let (indices, known) = order.map_or((&[][..], 0), |it| (&it.indices, it.places.len()));
        let earlier = indices.iter().filter_map(|&index| self.entries.get_index(index));
        earlier.chain(&self.entries[known..])
    }

    pub fn keys(&self) -> impl Iterator<Item = &ValueKey> {
        self.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.iter().map(|(_, value)| value)
    }

    #[inline]
    pub fn entry(&mut self, key: ValueKey) -> Entry<'_, ValueKey, T> {
        self.changed().entry(key)
    }

    #[inline]
    pub fn insert(&mut self, key: ValueKey, value: T) -> Option<T> {
        self.changed().insert(key, value)
    }

    pub fn remove(&mut self, key: &ValueKey) {
        let Some(index) = self.changed().get_index_of(key) else { return };
        if self.order.is_none() && self.len() - index <= MOST_SHIFTED {
            self.entries.shift_remove_index(index);
            return;
        }
        self.order.get_or_insert_default().swap_remove(index, self.entries.len());
        self.entries.swap_remove_index(index);
    }

    /// A table with the same keys.
    pub fn map<U>(mut self, image: impl Fn(T) -> U) -> Table<U> {
        let mut table = Table::from_iter(self.entries.drain(..).map(|(key, it)| (key, image(it))));
        table.order = self.order.take();
        table
    }

    #[inline]
    fn changed(&mut self) -> &mut IndexMap<ValueKey, T, FxBuildHasher> {
        self.hash = KeptHash::default();
        &mut self.entries
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self::from_iter([])
    }
}

impl<T> FromIterator<(ValueKey, T)> for Table<T> {
    fn from_iter<I: IntoIterator<Item = (ValueKey, T)>>(entries: I) -> Self {
        let entries = entries.into_iter().collect();
        Self { entries, order: None, hash: KeptHash::default() }
    }
}

/// Tables may be nested to any depth.
impl<T> Drop for Table<T> {
    fn drop(&mut self) {
        with_stack(|| self.entries.clear());
    }
}

/// The order of the entries that there were at the last removal. Any later ones follow them.
#[derive(Clone, Default)]
struct Order {
    /// A row with the index of each entry, and a gap for some that have been removed.
    indices: Vec<usize>,
    /// The place of each entry in the row.
    places: Vec<usize>,
    /// A Fenwick tree that counts the entries in the row.
    counts: Vec<usize>,
}

const GAP: usize = usize::MAX;

impl Order {
    fn index(&self, mut rank: usize) -> usize {
        if rank >= self.places.len() {
            return rank;
        }
        let mut place = 0;
        for step in (0..=self.counts.len().ilog2()).rev().map(|level| 1 << level) {
            if let Some(&count) = self.counts.get(place + step - 1).filter(|&&count| count <= rank)
            {
                (place, rank) = (place + step, rank - count);
            }
        }
        self.indices[place]
    }

    /// Removes one of `length` entries, whose index goes to the last.
    fn swap_remove(&mut self, index: usize, length: usize) {
        if self.indices.len() > 2 * self.places.len() {
            self.counts.clear();
            for index in std::mem::take(&mut self.indices).into_iter().filter(|&it| it != GAP) {
                self.places[index] = self.push(index);
            }
        }
        for index in self.places.len()..length {
            let place = self.push(index);
            self.places.push(place);
        }
        self.indices[self.places[length - 1]] = index;
        let mut place = self.places.swap_remove(index);
        self.indices[place] = GAP;
        while let Some(count) = self.counts.get_mut(place) {
            *count -= 1;
            place |= place + 1;
        }
    }

    /// Adds to the row, and gives the place.
    fn push(&mut self, index: usize) -> usize {
        let place = self.indices.len();
        let below = (0..place.trailing_ones()).map(|level| self.counts[place - (1 << level)]);
        self.counts.push(1 + below.sum::<usize>());
        self.indices.push(index);
        place
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::Value;

    #[test]
    fn a_table_keeps_the_order_that_a_list_would() {
        let key = |n: u64| ValueKey::exact(Value::Int(n as i64));
        let mut list = Vec::from_iter(0..400);
        let mut table = Table::from_iter(list.iter().map(|&n| (key(n), n)));
        for turn in 0..6000_u64 {
            let random = turn.wrapping_mul(turn).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32;
            let n = random % 500;
            if random / 500 % 8 < turn / 1000 % 2 * 6 {
                list.extend((!list.contains(&n)).then_some(n));
                table.insert(key(n), n);
            } else {
                list.retain(|&it| it != n);
                table.remove(&key(n));
            }
            assert!(table.values().eq(&list));
            assert_eq!(table.get_index(n as usize).map(|it| it.1), list.get(n as usize));
        }
    }
}
