//! The partial order: G ≤ H unless some Gᴸ ≥ H or some Hᴿ ≤ G.

use std::cmp::Ordering;

use az::{StrictAs, WrappingAs};

use super::landmark::{Bounds, le_by_marks};
use super::{Game, Games};
use crate::store::budget::descend;
use crate::{Outcome, Player, Result};

impl Games {
    /// How the games compare; `None` if they are confused.
    pub fn compare(&mut self, g: Game, h: Game) -> Result<Option<Ordering>> {
        Ok(if g == h {
            Some(Ordering::Equal)
        } else if self.le(g, h)? {
            Some(Ordering::Less)
        } else if self.le(h, g)? {
            Some(Ordering::Greater)
        } else {
            None
        })
    }

    pub fn outcome(&mut self, game: Game) -> Result<Outcome> {
        Ok(Outcome::from_order(self.compare(game, Game::ZERO)?))
    }

    /// Whether `g` is at least as good as `h` for the player.
    #[inline]
    pub fn at_least(&mut self, player: Player, g: Game, h: Game) -> Result<bool> {
        let [greater, less] = player.arrange(g, h);
        self.le(less, greater)
    }

    #[inline]
    pub fn le(&mut self, g: Game, h: Game) -> Result<bool> {
        let [less, greater] = [self.nodes[g].bounds(), self.nodes[h].bounds()];
        match self.le_at_sight(less, greater) {
            Some(verdict) => Ok(verdict),
            None if g == h => Ok(true),
            None => match self.verdicts.get(g.0, h.0) {
                Some(verdict) => Ok(verdict),
                None => self.le_by_play(g, h),
            },
        }
    }

    /// Whether G ≤ H, where that needs no look at their options.
    #[inline(always)]
    pub(super) fn le_at_sight(&self, g: Bounds, h: Bounds) -> Option<bool> {
        self.le_by_sections(g.0, h.0).or_else(|| le_by_marks(g, h))
    }

    fn le_by_play(&mut self, g: Game, h: Game) -> Result<bool> {
        let verdict = match (self.as_leaf(g), self.as_leaf(h)) {
            (Some(g), Some(h)) => g.compare(h).is_some_and(Ordering::is_le),
            _ => descend(self, |games| -> Result<bool> {
                Ok(!games.can_reach(Player::Left, g, h)?
                    && !games.can_reach(Player::Right, h, g)?)
            })?,
        };
        self.verdicts.set(g.0, h.0, verdict);
        Ok(verdict)
    }

    /// Whether the player has a move in `game` to something at least as good as `goal`.
    #[inline(always)]
    fn can_reach(&mut self, player: Player, game: Game, goal: Game) -> Result<bool> {
        if self.nodes[game].is_leaf() {
            let options = self.critical_options(game, player, [&[goal], &[]])?;
            return self.any_at_least(player, &options, goal);
        }
        for index in self.nodes.span(game, player) {
            if self.at_least(player, self.nodes.option(index), goal)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    pub(super) fn any_at_least(
        &mut self,
        player: Player,
        games: &[Game],
        goal: Game,
    ) -> Result<bool> {
        for &game in games {
            if self.at_least(player, game, goal)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// Recent answers to "is G ≤ H?". A new answer overwrites whatever shares its slot, so that the
/// table stays in the processor's cache; it grows when it is overwritten many times over.
pub(super) struct Verdicts {
    slots: Vec<u64>,
    writes: usize,
    /// The number of writes after which it grows.
    patience: usize,
    drafts: u32,
}

const FEWEST_SLOTS: usize = 1 << 13;
const MOST_SLOTS: usize = 1 << 23;
/// A table of more slots than this is slower to read, and so is slower to grow.
const CHEAP_SLOTS: usize = 1 << 17;

impl Default for Verdicts {
    fn default() -> Self {
        Self { slots: vec![0; FEWEST_SLOTS], writes: 0, patience: FEWEST_SLOTS, drafts: 0 }
    }
}

crate::cache!(Verdicts, |it| (it.slots.len() - FEWEST_SLOTS) * size_of::<u64>());

impl Verdicts {
    #[inline]
    pub fn get(&self, g: u32, h: u32) -> Option<bool> {
        let (index, key) = self.locate(g, h);
        let slot = self.slots[index];
        (slot & !1 == key).then_some(slot & 1 == 1)
    }

    #[inline]
    pub fn set(&mut self, g: u32, h: u32, verdict: bool) {
        self.writes += 1;
        if self.writes > self.patience {
            self.grow();
        }
        let (index, key) = self.locate(g, h);
        self.slots[index] = key | u64::from(verdict);
    }

    #[cold]
    fn grow(&mut self) {
        let size = 2 * self.slots.len();
        for slot in std::mem::replace(&mut self.slots, vec![0; size]) {
            let (index, _) = self.locate((slot >> 32) as u32, slot.wrapping_as::<u32>() >> 1);
            self.slots[index] |= slot;
        }
        let rounds = (size / CHEAP_SLOTS).pow(2).max(1);
        (self.writes, self.patience) =
            (0, if size < MOST_SLOTS { size.saturating_mul(2 * rounds) } else { usize::MAX });
    }

    /// A key, unlike any game's id, for a game that is still being simplified.
    pub fn draft_key(&mut self) -> u32 {
        self.drafts += 1;
        if self.drafts == 1 << Game::BITS {
            self.slots.fill(0);
            self.drafts = 0;
        }
        1 << Game::BITS | self.drafts
    }

    /// No game is compared with itself here, so no key is 0, the mark of an empty slot.
    #[inline]
    fn locate(&self, g: u32, h: u32) -> (usize, u64) {
        let key = u64::from(g) << 32 | u64::from(h) << 1;
        let hash = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        ((hash >> (64 - self.slots.len().trailing_zeros())).strict_as::<usize>(), key)
    }
}
