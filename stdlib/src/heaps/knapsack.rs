//! The Grundy values of the ways to break a heap into three or more.
//!
//! For each count and total there is a set of values, as in the knapsack problem. The heaps are put in
//! from the smallest on, so each is the largest part of the breaks that it adds.

use az::StrictAs;
use cgt_runtime::{Budget, Result};

use super::code::each_count;
use super::digit::{MANY, Sizes};

/// Values as bits.
type Set = Vec<u64>;

pub struct Knapsack {
    pub sizes: Sizes,
    /// By count and total. If `is_open`, the last count stands for the greater ones too.
    sets: Vec<Vec<Set>>,
    is_open: bool,
    /// The values of the heaps that are in, from 0.
    values: Vec<u16>,
}

impl Knapsack {
    /// One for so many counts that all from there on are allowed together, or not at all.
    pub fn new(sizes: Sizes, most_count: u32, is_open: bool) -> Self {
        let sets = vec![Vec::new(); most_count as usize + 1];
        Self { sizes, sets, is_open, values: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        self.sets.iter().flatten().map(|set| size_of::<Set>() + 8 * set.capacity()).sum()
    }

    /// Roughly the work of putting in one more heap, if no value is above the bound.
    pub fn cost(&self, bound: u16) -> u64 {
        (self.sets.len() * self.values.len() * (8 + usize::from(bound) / 32)) as u64
    }

    /// Takes in these heaps, and makes room for this total.
    pub fn fill(&mut self, budget: &Budget, values: &[u16], total: usize) -> Result<()> {
        if total >= self.sets[0].len() {
            self.sets.fill(vec![Set::new(); total + total / 2 + 16]);
            self.values = vec![0];
        }
        while let Some(&value) = values.get(self.values.len()) {
            (self.values.len()..self.sets[0].len()).try_for_each(|_| budget.tick())?;
            self.put(self.values.len(), value);
            self.values.push(value);
        }
        Ok(())
    }

    fn put(&mut self, heap: usize, value: u16) {
        let (last, totals) = (self.sets.len() - 1, self.sets[0].len());
        // Going down, each set is read before this heap gets into it.
        let is_once = self.sizes == Sizes::Distinct;
        for step in heap..totals {
            let total = if is_once { totals - 1 + heap - step } else { step };
            let (rest, most) = (total - heap, if self.is_open { total - heap } else { last - 1 });
            for count in 1..=last {
                let (smaller, own) = (count - 1, (self.is_open && count == last).then_some(last));
                let mut set = std::mem::take(&mut self.sets[count][total]);
                for source in [smaller].into_iter().chain(own) {
                    add_shifted(&mut set, &self.sets[source][rest], value);
                }
                self.sets[count][total] = set;
            }
            // The breaks in which it stands beside equal smaller heaps, or alone, have no set to come from.
            let counts = match self.sizes {
                Sizes::NotAllEqual => 1..most.min(rest) + 1,
                _ => 0..usize::from(rest == 0),
            };
            for count in
                counts.filter(|&count| rest == 0 || rest % count == 0 && rest / count < heap)
            {
                let others = if count % 2 == 1 { self.values[rest / count] } else { 0 };
                add_shifted(&mut self.sets[last.min(count + 1)][total], &[1], value ^ others);
            }
        }
    }

    /// The values of the breaks of a total into any of these counts.
    pub fn values(&self, total: usize, counts: u64) -> impl Iterator<Item = usize> {
        let sets = each_count(counts & !(1 << MANY), self.sets.len() as u64 - 1);
        let words = sets
            .flat_map(move |count| self.sets[count.strict_as::<usize>()][total].iter().enumerate());
        words.flat_map(|(index, &word)| {
            let rests =
                std::iter::successors(Some(word), |&word| Some(word & word.wrapping_sub(1)));
            rests
                .take_while(|&word| word != 0)
                .map(move |word| 64 * index + word.trailing_zeros() as usize)
        })
    }
}

/// Adds the nim sum of `value` with each member of `source`.
fn add_shifted(set: &mut Set, source: &[u64], value: u16) {
    for (index, &word) in source.iter().enumerate().filter(|(_, word)| **word != 0) {
        // To flip one bit of each index, exchange neighbouring blocks of that width.
        let word = (0..6).filter(|bit| value >> bit & 1 == 1).fold(word, |word, bit| {
            const LOW: [u64; 6] = [!0 / 3, !0 / 5, !0 / 17, !0 / 257, !0 / 65_537, !0 >> 32];
            (word & LOW[bit]) << (1 << bit) | word >> (1 << bit) & LOW[bit]
        });
        let index = index ^ usize::from(value >> 6);
        if set.len() <= index {
            set.resize(index + 1, 0);
        }
        set[index] |= word;
    }
}
