//! Canonical forms of loopfree games.
//!
//! A [`Game`] is a *value*: the id of its canonical form, so equal games have equal ids. A canonical
//! form is a finite tree whose [leaves](Leaf) are games x + k·↑ + ∗n, which are never expanded. With
//! dyadic x and finite n these are the short games. Any surreal x and ordinal n are allowed, and the
//! same code serves, because the theorems it rests on (simplicity, number avoidance, translation)
//! need only that each position other than a number or nimber has finitely many options.
//!
//! Source: A. N. Siegel, *Combinatorial Game Theory*, chapter II.

mod birthday;
mod caches;
mod canonical;
mod infinitesimal;
mod landmark;
mod leaf;
mod nodes;
mod order;
mod product;
mod reduced;
mod section;
mod sum;
pub mod temperature;
mod text;
mod threads;

use std::any::TypeId;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::number::Number;
use crate::store::Cache;
use crate::store::budget::{Budgeted, descend};
use crate::store::concurrent::HashSet;
use crate::{Budget, Player, Result};
pub use leaf::Leaf;
use nodes::Nodes;
pub(crate) use nodes::store_is_full;
use order::Verdicts;
use section::Section;
use sum::Sum;
pub use text::Page;
pub(crate) use threads::with_helpers;

/// The value of a loopfree game. Two ids from one store are equal exactly when the games are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Game(u32);

impl Game {
    pub const ZERO: Self = Self(0);
    pub const STAR: Self = Self(1);
    pub const UP: Self = Self(2);
    /// Ids leave their top two bits free for others to tag.
    pub(crate) const BITS: u32 = 30;

    pub(crate) fn to_bits(self) -> u32 {
        self.0
    }

    pub(crate) fn from_bits(bits: u32) -> Self {
        Self(bits)
    }
}

/// One player's options, inline while they are few.
pub type Options = SmallVec<[Game; 16]>;

/// Every canonical form met so far, and what has been worked out about them.
pub struct Games {
    pub budget: Budget,
    nodes: Nodes,
    verdicts: Verdicts,
    sums: HashSet<Sum>,
    /// The simplest number between two sections.
    numbers: FxHashMap<[Option<Section>; 2], Game>,
    caches: FxHashMap<TypeId, Box<dyn Cache>>,
    /// The count of positions at which the caches are next weighed.
    next_weighing: u64,
    /// While threads work together, the number of this one. The first is 0.
    thread: Option<u32>,
}

impl Default for Games {
    fn default() -> Self {
        let mut games = Self::with_nodes(Nodes::default());
        for (ups, nimber) in [(0, 0), (0, 1), (1, 0)] {
            let leaf = Leaf { number: Number::ZERO, ups: ups.into(), nimber: nimber.into() };
            games.leaf(leaf).expect("an empty store has room");
        }
        games
    }
}

impl Budgeted for Games {
    #[inline]
    fn budget(&self) -> &Budget {
        &self.budget
    }
}

impl Games {
    fn with_nodes(nodes: Nodes) -> Self {
        Self {
            budget: Budget::default(),
            nodes,
            verdicts: Verdicts::default(),
            sums: HashSet::default(),
            numbers: FxHashMap::default(),
            caches: FxHashMap::default(),
            next_weighing: 0,
            thread: None,
        }
    }

    /// How many canonical forms are stored.
    pub fn count(&self) -> usize {
        self.nodes.count()
    }

    /// The options of the canonical form, in no meaningful order.
    pub fn options(&mut self, game: Game, player: Player) -> Result<Options> {
        self.span(game, player)?;
        Ok(self.nodes.side(game, player).collect())
    }

    /// The image of each option under `each`, which is told whose option it is.
    pub fn map_options(
        &mut self,
        game: Game,
        each: impl FnMut(&mut Self, Player, Game) -> Result<Game>,
    ) -> Result<[Options; 2]> {
        let mut sides = Default::default();
        self.push_images(game, &mut sides, each).map(|()| sides)
    }

    /// The same, added to lists that the caller holds, which spares a hot loop from copying them.
    #[inline(always)]
    fn push_images(
        &mut self,
        game: Game,
        sides: &mut [Options; 2],
        mut each: impl FnMut(&mut Self, Player, Game) -> Result<Game>,
    ) -> Result<()> {
        descend(self, |games| {
            for player in Player::BOTH {
                for index in games.span(game, player)? {
                    sides[player].push(each(games, player, games.nodes.option(index))?);
                }
            }
            Ok(())
        })
    }

    /// The leaves of the given canonical forms.
    pub(crate) fn leaves_of(&self, roots: &[Game]) -> Result<Vec<&Leaf>> {
        let mut seen: FxHashSet<Game> = roots.iter().copied().collect();
        let mut pending: Vec<Game> = seen.iter().copied().collect();
        let mut leaves = Vec::new();
        while let Some(game) = pending.pop() {
            self.budget.tick()?;
            match self.as_leaf(game) {
                Some(leaf) => leaves.push(leaf),
                None => {
                    let options = self.sides(game).into_iter().flatten();
                    pending.extend(options.filter(|&option| seen.insert(option)));
                }
            }
        }
        Ok(leaves)
    }

    /// Starts to bring what is known of a game into the processor's cache.
    #[inline]
    pub(crate) fn prefetch(&self, game: Game) {
        self.nodes.prefetch(game);
    }

    /// The places of a player's options.
    #[inline]
    fn span(&mut self, game: Game, player: Player) -> Result<Range<usize>> {
        if !self.nodes[game].has_listed_options() {
            self.list_leaf_options(game)?;
        }
        Ok(self.nodes.span(game, player))
    }

    /// The options of a game that is not a leaf.
    fn sides(&self, game: Game) -> [Options; 2] {
        Player::BOTH.map(|player| self.nodes.side(game, player).collect())
    }

    /// The game whose canonical form, not a leaf, has these options.
    fn intern(&mut self, sides: &mut [Options; 2]) -> Result<Game> {
        sides.iter_mut().for_each(|side| side.sort_unstable());
        let sides = [&sides[0][..], &sides[1][..]];
        if let Some(game) = self.nodes.find(sides) {
            return Ok(game);
        }
        let sections = Player::BOTH.map(|player| {
            self.best_section(player, sides[player]).expect("only an integer lacks an option")
        });
        self.budget.gauge().count_position();
        self.nodes.insert(sides, (sections, self.marks(sides, sections)))
    }
}
