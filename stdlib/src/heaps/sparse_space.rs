//! The Grundy values of the ways to break a heap in two, by the sparse-space method (*Winning Ways*, chapter 4).
//!
//! A mask sorts heaps into two classes: a heap is *common* if the mask picks an odd number of bits
//! from its value and its parity, and *rare* otherwise. Two common heaps add up to something rare. So
//! the few breaks with a rare heap give all the common options, and the other breaks are searched only
//! until each smaller rare value has turned up. Every mask gives the right values; a good one is fast.

use az::StrictAs;
use smallvec::SmallVec;

use super::nim_sums::{Pairs, Seen, least_missing};

/// A scan for one value is about this many times faster than marking the value of every break.
const SCAN_SPEED: usize = 8;

#[derive(Default)]
pub struct SparseSpace {
    pub values: Vec<u16>,
    /// The values again, from the end of this backwards, so that a scan reads both heaps forwards.
    mirror: Vec<u16>,
    /// The bitwise or of all the values, which no nim sum of them exceeds.
    pub bound: u16,
    mask: usize,
    /// The rare heaps with their values, in increasing order.
    pub rare: Vec<(u32, u16)>,
}

/// The breaks of `total` counters, by the size of the smaller heap.
pub struct Breaks {
    pub total: usize,
    pub smaller: std::ops::Range<usize>,
}

impl SparseSpace {
    pub fn bytes(&self) -> usize {
        4 * self.mirror.len() + 8 * self.rare.capacity()
    }

    pub fn push(&mut self, value: u16) {
        let heap = self.values.len();
        if heap == self.mirror.len() {
            self.mirror.splice(..0, std::iter::repeat_n(0, heap.max(1)));
        }
        let place = self.mirror.len() - 1 - heap;
        self.mirror[place] = value;
        self.values.push(value);
        self.bound |= value;
        if heap > 0 && !self.is_common(heap, value) {
            self.rare.push((heap.strict_as::<u32>(), value));
        }
        if self.values.len().is_power_of_two() {
            self.choose_mask();
        }
    }

    pub fn clear(&self, seen: &mut Seen) {
        seen[..=usize::from(self.bound)].fill(false);
    }

    fn is_common(&self, counters: usize, value: u16) -> bool {
        (signature(counters, value) & self.mask).count_ones() % 2 == 1
    }

    /// The Walsh–Hadamard transform counts, for every mask at once, the rare heaps less the common.
    fn choose_mask(&mut self) {
        let mut excess = vec![0_i32; (signature(1, self.bound) + 1).next_power_of_two()];
        for (heap, &value) in self.values.iter().enumerate() {
            excess[signature(heap, value)] += 1;
        }
        for width in (0..excess.len().ilog2()).map(|bit| 1 << bit) {
            for block in excess.chunks_mut(2 * width) {
                let (low, high) = block.split_at_mut(width);
                for (a, b) in low.iter_mut().zip(high) {
                    (*a, *b) = (*a + *b, *a - *b);
                }
            }
        }
        self.mask = (0..excess.len()).min_by_key(|&mask| excess[mask]).unwrap_or(0);
        let heaps = (0..).zip(self.values.iter().copied()).skip(1);
        self.rare = heaps.filter(|&(heap, value)| !self.is_common(heap as usize, value)).collect();
    }

    /// The least value that is not seen, and that none of the breaks has.
    pub fn mex(&self, all: &[Breaks], seen: &mut Seen) -> usize {
        let mut end = usize::from(self.bound) + 1;
        if self.rare.len() * SCAN_SPEED < self.values.len() / 2 {
            all.iter().for_each(|breaks| self.mark_rare(breaks, seen));
            let is_missing = |value: u16| {
                !seen[usize::from(value)] && all.iter().all(|it| self.is_common(it.total, value))
            };
            end = (0..=self.bound).position(is_missing).unwrap_or(end);
        }
        let pairs = |Breaks { total, smaller }: &Breaks| {
            let larger = &self.mirror[self.mirror.len() - 1 - (total - smaller.start)..];
            [&self.values[smaller.clone()], &larger[..smaller.len()]]
        };
        let pairs = SmallVec::<[Pairs; 4]>::from_iter(
            all.iter().filter(|it| !it.smaller.is_empty()).map(pairs),
        );
        least_missing(&pairs, seen, self.bound, end)
    }

    fn mark_rare(&self, Breaks { total, smaller }: &Breaks, seen: &mut Seen) {
        let forbidden = if 2 * smaller.end == *total { smaller.end } else { 0 };
        let smaller = self.rare.partition_point(|&(heap, _)| (heap as usize) < *total);
        for &(heap, value) in &self.rare[..smaller] {
            if heap as usize != forbidden {
                seen[usize::from(value ^ self.values[total - heap as usize])] = true;
            }
        }
    }
}

/// The bits that a mask picks from. The signature of two heaps together is the nim sum of theirs.
fn signature(counters: usize, value: u16) -> usize {
    usize::from(value) << 1 | counters & 1
}
