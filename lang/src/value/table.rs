//! What sets and maps hold.

use std::cell::OnceCell;

use az::StrictAs;
use cgt_runtime::store::budget::with_stack;
use hashbrown::HashTable;

use super::ValueKey;
use super::key::Kept;

/// A removal moves up to so many later entries. If there are more, it moves only the last.
const MOST_SHIFTED: usize = 64;
/// So many entries are quicker to look through than to index.
const MOST_SCANNED: usize = 20;

/// Entries in the order of their arrival, found by value.
#[derive(Clone)]
pub struct Table<T> {
    entries: Vec<(ValueKey, T)>,
    /// The index of each entry, by its hash. It is made when it is first needed.
    index: OnceCell<Box<HashTable<u32>>>,
    vague_count: u32,
    /// Without one, the entries are in order.
    order: Option<Box<Order>>,
    pub(super) kept: Kept,
}

impl<T> Table<T> {
    #[inline]
    pub fn with_capacity(capacity: usize) -> Self {
        let (index, kept) = Default::default();
        Self { entries: Vec::with_capacity(capacity), index, vague_count: 0, order: None, kept }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    #[inline]
    pub fn has_vague_key(&self) -> bool {
        self.vague_count > 0
    }

    #[inline]
    pub fn get(&self, key: &ValueKey) -> Option<&T> {
        self.find(key).map(|index| &self.entries[index].1)
    }

    #[inline]
    pub fn contains_key(&self, key: &ValueKey) -> bool {
        self.find(key).is_some()
    }

    #[inline]
    fn find(&self, key: &ValueKey) -> Option<usize> {
        if self.len() <= MOST_SCANNED {
            return self.entries.iter().position(|entry| entry.0 == *key);
        }
        let index = self.index.get_or_init(|| self.new_index());
        index
            .find(key.wide_hash(), |&it| self.entries[it as usize].0 == *key)
            .map(|&it| it as usize)
    }

    #[inline(never)]
    fn new_index(&self) -> Box<HashTable<u32>> {
        let mut index = HashTable::with_capacity(self.len());
        let hash = |&it: &u32| self.entries[it as usize].0.wide_hash();
        (0..self.len().strict_as()).for_each(|it| _ = index.insert_unique(hash(&it), it, hash));
        Box::new(index)
    }

    /// The entry with a key, after a number that is greater for later entries.
    pub fn get_placed(&self, key: &ValueKey) -> Option<(usize, &T)> {
        let index = self.find(key)?;
        let place = |it: &Order| it.places.get(index).copied().unwrap_or(it.indices.len() + index);
        Some((self.order.as_deref().map_or(index, place), &self.entries[index].1))
    }

    /// The entry that has so many before it.
    #[inline]
    pub fn get_index(&self, rank: usize) -> Option<(&ValueKey, &T)> {
        let index = self.order.as_ref().map_or(rank, |order| order.index(rank));
        self.entries.get(index).map(|(key, value)| (key, value))
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&ValueKey, &T)> + Clone {
        let order = self.order.as_deref();
        let (indices, known) = order.map_or((&[][..], 0), |it| (&it.indices, it.places.len()));
        let earlier = indices.iter().filter_map(|&index| self.entries.get(index));
        earlier.chain(&self.entries[known..]).map(|(key, value)| (key, value))
    }

    pub fn keys(&self) -> impl Iterator<Item = &ValueKey> {
        self.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.iter().map(|(_, value)| value)
    }

    #[inline]
    pub fn get_or_insert_with(&mut self, key: ValueKey, value: impl FnOnce() -> T) -> &mut T {
        self.kept = Kept::default();
        let index = self.find(&key).unwrap_or_else(|| {
            self.push(key, value());
            self.len() - 1
        });
        &mut self.entries[index].1
    }

    pub fn insert(&mut self, key: ValueKey, value: T) -> Option<T> {
        let mut new = Some(value);
        let old = self.get_or_insert_with(key, || new.take().expect("it is made once"));
        new.map(|new| std::mem::replace(old, new))
    }

    /// Adds an entry whose key is not there.
    #[inline(always)]
    pub fn push(&mut self, key: ValueKey, value: T) {
        self.kept = Kept::default();
        self.vague_count += u32::from(key.is_vague());
        if let Some(index) = self.index.get_mut() {
            let hash = |&it: &u32| self.entries[it as usize].0.wide_hash();
            index.insert_unique(key.wide_hash(), self.entries.len().strict_as(), hash);
        }
        // A copy is often made to add just one entry, and then kept.
        if self.len() == self.entries.capacity() {
            self.entries.reserve_exact(4.max(self.len() / 2));
        }
        self.entries.push((key, value));
    }

    pub fn remove(&mut self, key: &ValueKey) {
        let (Some(place), length) = (self.find(key), self.len()) else { return };
        self.kept = Kept::default();
        self.vague_count -= u32::from(key.is_vague());
        let is_shift = self.order.is_none() && length - place <= MOST_SHIFTED;
        if let Some(index) = self.index.get_mut() {
            let first_moved = if is_shift { place + 1 } else { (place + 1).max(length - 1) };
            for old in [place].into_iter().chain(first_moved..length) {
                let entry =
                    index.find_entry(self.entries[old].0.wide_hash(), |&it| it as usize == old);
                let Ok(mut entry) = entry else { unreachable!("each entry is in the index") };
                match old == place {
                    true => _ = entry.remove(),
                    false => *entry.get_mut() = if is_shift { old - 1 } else { place }.strict_as(),
                }
            }
        }
        if is_shift {
            self.entries.remove(place);
        } else {
            self.order.get_or_insert_default().swap_remove(place, length);
            self.entries.swap_remove(place);
        }
    }

    /// A table with the same keys.
    pub fn map<U>(mut self, image: impl Fn(T) -> U) -> Table<U> {
        let entries = self.entries.drain(..).map(|(key, it)| (key, image(it))).collect();
        let (index, order) = (std::mem::take(&mut self.index), self.order.take());
        let Self { vague_count, .. } = self;
        Table { entries, index, vague_count, order, kept: Kept::default() }
    }
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self::with_capacity(0)
    }
}

/// The keys all differ.
impl<T> FromIterator<(ValueKey, T)> for Table<T> {
    fn from_iter<I: IntoIterator<Item = (ValueKey, T)>>(entries: I) -> Self {
        let entries = entries.into_iter();
        let mut table = Self::with_capacity(entries.size_hint().0);
        entries.for_each(|(key, value)| table.push(key, value));
        table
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
            assert_eq!(table.contains_key(&key(turn % 500)), list.contains(&(turn % 500)));
            assert_eq!(table.get_index(n as usize).map(|it| it.1), list.get(n as usize));
        }
    }
}
