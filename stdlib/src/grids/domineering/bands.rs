//! Bounds on a board, from the exact values of its bands.
//!
//! A player who gives up all her dominoes that cross certain lines is no better off, and the board falls into *bands*:
//! a few rows each for Left, and a few columns for Right. Few different bands come up, so their bounds are kept. The
//! best lines are found by dynamic programming.

use std::hash::BuildHasher;

use az::StrictAs;
use cgt_runtime::ruleset::value;
use cgt_runtime::short::temperature::Bound;
use cgt_runtime::store::Cache;
use cgt_runtime::store::concurrent::Shared;
use cgt_runtime::{Player, Result, Store};
use prefetch_index::prefetch_index;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Domineering;
use crate::grids::bitboard::{Bits, Board};
use crate::grids::rules::OnBits;
use crate::processor::with_best_instructions;

/// The most lines in a band.
const THICKEST: u32 = 5;
const MOST_SLOTS: usize = 1 << 18;

/// The bounds of recent bands. A new one overwrites whatever shares its slot.
#[derive(Default)]
struct Bands<B> {
    slots: Vec<Slot<B>>,
    misses: usize,
    calls: u64,
}

#[derive(Clone, Default)]
#[repr(align(64))]
struct Slot<B> {
    /// The cells, from the first row or the first column on, and twice the stride plus the player.
    band: (B, u32),
    bound: Bound,
}

impl<B: Bits> Cache for Bands<B> {
    fn bytes(&self) -> usize {
        size_of_val(&self.slots[..])
    }

    fn shed(&mut self) {
        *self = Self::default();
    }

    /// A helper has slots of its own, and starts with bands as large as those in use.
    fn share(&mut self) -> Option<Shared<Box<dyn Cache>>> {
        let (size, calls) = (self.slots.len(), self.calls);
        Some(Box::new(move || {
            Box::new(Self { slots: vec![Slot::default(); size], misses: 0, calls })
        }))
    }
}

pub fn bound<B: Bits>(
    store: &mut Store,
    board: &Board<B, 1>,
    player: Player,
) -> Result<Option<Bound>> {
    let mut bands = std::mem::take(store.games.cache::<Bands<B>>());
    let most = (store.games.budget.memory_limit() >> 12).clamp(1, MOST_SLOTS);
    if bands.misses >= bands.slots.len() && bands.slots.len() < most {
        (bands.slots, bands.misses) =
            (vec![Slot::default(); (4 * bands.slots.len()).max(1 << 10)], 0);
    }
    // With little memory, the bands stay small.
    bands.calls += u64::from(most > MOST_SLOTS / 8);
    let bound = with_best_instructions(
        #[inline(always)]
        || bands.bound(store, board, player),
    );
    *store.games.cache() = bands;
    bound
}

impl<B: Bits> Bands<B> {
    /// Larger bands give closer bounds, but only a long search repays the cost of their values. They gain
    /// most across a long board.
    fn most_cells(&self, is_long: bool) -> u32 {
        let thresholds =
            if is_long { [1 << 9, 1 << 15, 1 << 22] } else { [1 << 9, 1 << 20, 1 << 27] };
        thresholds.iter().map(|&calls| if self.calls > calls { 4 } else { 0 }).sum::<u32>() + 12
    }

    #[inline(always)]
    fn bound(
        &mut self,
        store: &mut Store,
        board: &Board<B, 1>,
        player: Player,
    ) -> Result<Option<Bound>> {
        let Board { frame, layers: [empty] } = board;
        let (lines, step) = [(frame.height(), frame.stride()), (frame.width(), 1)][player];
        let line: B = frame
            .corners([frame.height(), 1][player], [1, frame.width()][player])
            .unwrap_or_default();
        let mut masks = SmallVec::<[B; THICKEST as usize]>::from_elem(line.clone(), 1);
        (1..THICKEST.min(lines))
            .for_each(|last| masks.push(masks[last as usize - 1].or(&line.raised(last * step))));
        // All the look-ups are started first, so that they wait for memory together.
        let (mut wanted, kind) =
            (SmallVec::<[(B, usize, usize, usize); 64]>::new(), 2 * frame.stride() + player as u32);
        let most_cells = self.most_cells(4 * lines > 7 * line.count());
        for start in (0..lines).rev() {
            let cells = empty.lowered(start * step);
            for (more, mask) in masks.iter().take((lines - start) as usize).enumerate() {
                let band = cells.and(mask);
                if more > 0 && band.count() > most_cells {
                    break;
                }
                let hash =
                    FxBuildHasher.hash_one((&band, kind)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
                let slot = (hash >> (64 - self.slots.len().trailing_zeros())).strict_as();
                prefetch_index(&self.slots, slot);
                wanted.push((band, slot, start as usize, more));
            }
        }
        // The best bound on the lines from each one on, for the last few.
        let mut best = [Bound::default(); 8];
        for (cells, slot, start, more) in wanted {
            let (slot, band) = (&mut self.slots[slot], (cells, kind));
            if slot.band != band {
                let Some(bound) =
                    afresh(store, &Board { frame: *frame, layers: [band.0.clone()] }, player)?
                else {
                    return Ok(None);
                };
                (*slot, self.misses) = (Slot { band, bound }, self.misses + 1);
            }
            let (whole, own) =
                (slot.bound.plus(&best[(start + more + 1) % best.len()]), start % best.len());
            best[own] = if more == 0 { whole } else { best[own].best(&whole) };
        }
        Ok(Some(best[0]))
    }
}

#[inline(never)]
fn afresh<B: Bits>(store: &mut Store, band: &Board<B, 1>, player: Player) -> Result<Option<Bound>> {
    let value = value(store, &OnBits::<Domineering, B, 1>::default(), band)?;
    value.map_or(Ok(None), |value| store.games.bound(value, player))
}
