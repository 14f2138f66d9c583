//! The table of the calls of one memoized function.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use crate::value::{Packed, Value};

/// Numbered keys get an array once they fill one in so many of its places.
const SPARSEST: u64 = 8;

#[derive(Default)]
pub struct Calls {
    /// For integers and for pairs, the entry of each whose number is small enough.
    arrays: [Vec<Entry>; 2],
    others: HashTable<(Packed, Entry)>,
}

#[derive(Default)]
pub enum Entry {
    /// It has not started, or has failed.
    #[default]
    Unknown,
    /// So many memoized calls are in progress, down to this one.
    Running(u32),
    Known(Value),
}

/// What finds the entry of a call in progress, at less cost than a copy of its key.
#[derive(Clone, Copy)]
pub enum Address {
    Number(u64),
    Hash(u64),
}

impl Calls {
    #[inline(always)]
    pub fn entry(&mut self, key: Packed) -> (Address, &mut Entry) {
        match key {
            Packed::Numbered(number) if self.is_in_array(number) => {
                (Address::Number(number), self.numbered(number))
            }
            _ => self.hashed(key),
        }
    }

    #[inline(always)]
    fn is_in_array(&self, number: u64) -> bool {
        number / 2 < self.arrays[usize::from(number % 2 == 1)].len() as u64
    }

    #[inline(always)]
    fn numbered(&mut self, number: u64) -> &mut Entry {
        &mut self.arrays[usize::from(number % 2 == 1)][az::StrictAs::strict_as::<usize>(number / 2)]
    }

    #[inline(never)]
    fn hashed(&mut self, key: Packed) -> (Address, &mut Entry) {
        if self.others.len() == self.others.capacity() {
            self.extend_arrays();
            if let Packed::Numbered(number) = key
                && self.is_in_array(number)
            {
                return (Address::Number(number), self.numbered(number));
            }
        }
        let hash = FxBuildHasher.hash_one(&key);
        let address = if let Packed::Numbered(number) = key {
            Address::Number(number)
        } else {
            Address::Hash(hash)
        };
        let entry = self.others.entry(hash, |it| it.0 == key, |it| FxBuildHasher.hash_one(&it.0));
        (address, &mut entry.or_insert_with(|| (key, Entry::Unknown)).into_mut().1)
    }

    /// Moves the numbered keys to their array, if they are dense enough.
    #[cold]
    fn extend_arrays(&mut self) {
        let mut extents = [(0, 0); 2];
        for (key, _) in &self.others {
            if let Packed::Numbered(number) = *key {
                let (count, last) = &mut extents[usize::from(number % 2 == 1)];
                (*count, *last) = (*count + 1, (number / 2).max(*last));
            }
        }
        for (array, (count, last)) in self.arrays.iter_mut().zip(extents) {
            let is_dense = count > 0 && (last - array.len() as u64) / SPARSEST < count;
            if let (true, Ok(last)) = (is_dense, usize::try_from(last)) {
                array.resize_with((last + 1).max(array.len() + array.len() / 4), Entry::default);
            }
        }
        let Self { arrays, others } = self;
        others.retain(|(key, entry)| {
            let Packed::Numbered(number) = *key else { return true };
            let place = usize::try_from(number / 2)
                .ok()
                .and_then(|it| arrays[usize::from(number % 2 == 1)].get_mut(it));
            place.map(|place| *place = std::mem::take(entry)).is_none()
        });
        // Room is left, so that the next look at all the keys is as far off as ever.
        others.reserve(others.capacity() / 2, |it| FxBuildHasher.hash_one(&it.0));
    }

    /// The key and the entry of the call in progress at this depth.
    #[inline(always)]
    pub fn running(&mut self, address: Address, depth: usize) -> (Option<&Packed>, &mut Entry) {
        let hash = match address {
            Address::Number(number) if self.is_in_array(number) => {
                return (None, self.numbered(number));
            }
            Address::Number(number) => FxBuildHasher.hash_one(Packed::Numbered(number)),
            Address::Hash(hash) => hash,
        };
        let is_wanted = |(_, entry): &(Packed, Entry)| matches!(entry, Entry::Running(own) if *own as usize == depth);
        let (key, entry) = self.others.find_mut(hash, is_wanted).expect("the call is in progress");
        (Some(key), entry)
    }

    pub fn key(&mut self, address: Address, depth: usize) -> Packed {
        match address {
            Address::Number(number) => Packed::Numbered(number),
            Address::Hash(_) => self.running(address, depth).0.cloned().expect("it is hashed"),
        }
    }
}

const _: () = assert!(size_of::<Entry>() == size_of::<Value>());
