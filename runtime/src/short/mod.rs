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
mod order;
mod product;
mod reduced;
mod section;
mod sum;
pub mod temperature;
mod text;

use std::any::TypeId;
use std::hash::BuildHasher;
use std::ops::Range;

use az::{StrictAs, WrappingAs};
use hashbrown::HashTable;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::number::Number;
use crate::store::Cache;
use crate::store::budget::{Budgeted, descend};
use crate::{Budget, Error, Player, Result};
use landmark::Marks;
pub use leaf::Leaf;
use order::Verdicts;
use section::Section;
pub use text::Page;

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
    nodes: Vec<Node>,
    /// The options of every node: Left's and then Right's, each sorted by id.
    options: Vec<Game>,
    /// Each game that is not a leaf, with the hash of its options.
    by_options: HashTable<(Game, u32)>,
    leaves: indexmap::IndexMap<Leaf, Game, FxBuildHasher>,
    /// The stops that do not fit inside a [`Section`].
    large_stops: IndexSet<Number, FxBuildHasher>,
    verdicts: Verdicts,
    sums: FxHashMap<(Game, Game), Game>,
    /// The simplest number between two sections.
    numbers: FxHashMap<[Option<Section>; 2], Game>,
    caches: FxHashMap<TypeId, Box<dyn Cache>>,
    /// The count of positions at which the caches are next weighed.
    next_weighing: u64,
}

#[derive(Clone, Copy)]
struct Node {
    /// Where the options start, or `NONE` for a leaf whose options nobody has asked for.
    first: u32,
    counts: [u32; 2],
    /// The index in `leaves`, or `NONE`.
    leaf: u32,
    sections: [Section; 2],
    marks: Marks,
    /// The id of the negative, or `NONE` until it is asked for.
    negative: u32,
}

const NONE: u32 = u32::MAX;

impl Node {
    fn span(&self, player: Player) -> Range<usize> {
        let skipped = if player == Player::Left { 0 } else { self.counts[0] };
        let start = (self.first + skipped) as usize;
        start..start + self.counts[player] as usize
    }
}

impl Default for Games {
    fn default() -> Self {
        let mut games = Self {
            budget: Budget::default(),
            nodes: Vec::new(),
            options: Vec::new(),
            by_options: HashTable::new(),
            leaves: indexmap::IndexMap::default(),
            large_stops: IndexSet::default(),
            verdicts: Verdicts::default(),
            sums: FxHashMap::default(),
            numbers: FxHashMap::default(),
            caches: FxHashMap::default(),
            next_weighing: 0,
        };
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
    /// How many canonical forms are stored.
    pub fn count(&self) -> usize {
        self.nodes.len()
    }

    /// The options of the canonical form, in no meaningful order.
    pub fn options(&mut self, game: Game, player: Player) -> Result<Options> {
        let span = self.span(game, player)?;
        Ok(Options::from_slice(&self.options[span]))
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
                    sides[player].push(each(games, player, games.options[index])?);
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
                    pending.extend(options.filter(|&&option| seen.insert(option)));
                }
            }
        }
        Ok(leaves)
    }

    #[inline]
    fn node(&self, game: Game) -> &Node {
        &self.nodes[game.0 as usize]
    }

    /// Where a player's options lie in `self.options`.
    #[inline]
    fn span(&mut self, game: Game, player: Player) -> Result<Range<usize>> {
        if self.node(game).first == NONE {
            self.list_leaf_options(game)?;
        }
        Ok(self.node(game).span(player))
    }

    /// The options of a game that is not a leaf.
    #[inline]
    fn sides(&self, game: Game) -> [&[Game]; 2] {
        let node = self.node(game);
        [&self.options[node.span(Player::Left)], &self.options[node.span(Player::Right)]]
    }

    /// The stored game, not a leaf, that has exactly these sorted options.
    #[inline]
    fn find(&self, sides: [&[Game]; 2]) -> Option<Game> {
        let hash = hash(sides);
        // The lists are too short to be worth a call to compare their bytes.
        let has_sides =
            |game: Game| self.sides(game).iter().zip(sides).all(|(a, b)| a.iter().eq(b));
        let found = self.by_options.find(spread(hash), |it| it.1 == hash && has_sides(it.0));
        found.map(|&(game, _)| game)
    }

    /// The game whose canonical form, not a leaf, has these options.
    fn intern(&mut self, sides: &mut [Options; 2]) -> Result<Game> {
        sides.iter_mut().for_each(|side| side.sort_unstable());
        let sides = [&sides[0][..], &sides[1][..]];
        if let Some(game) = self.find(sides) {
            return Ok(game);
        }
        let sections = Player::BOTH.map(|player| {
            self.best_section(player, sides[player]).expect("only an integer lacks an option")
        });
        let marks = self.marks(sides, sections);
        let (first, counts) = self.push_options(sides)?;
        let game =
            self.push_node(Node { first, counts, leaf: NONE, sections, marks, negative: NONE })?;
        let hash = hash(sides);
        self.by_options.insert_unique(spread(hash), (game, hash), |it| spread(it.1));
        Ok(game)
    }

    fn push_options(&mut self, sides: [&[Game]; 2]) -> Result<(u32, [u32; 2])> {
        let first = self.options.len();
        if first + sides[0].len() + sides[1].len() >= NONE as usize {
            return Err(store_is_full());
        }
        sides.iter().for_each(|side| self.options.extend_from_slice(side));
        Ok((first.strict_as::<u32>(), sides.map(|side| side.len().strict_as::<u32>())))
    }

    fn push_node(&mut self, node: Node) -> Result<Game> {
        if self.nodes.len() >= 1 << Game::BITS {
            return Err(store_is_full());
        }
        self.budget.gauge().count_position();
        self.nodes.push(node);
        Ok(Game(self.nodes.len().strict_as::<u32>() - 1))
    }
}

#[inline]
fn hash(sides: [&[Game]; 2]) -> u32 {
    FxBuildHasher.hash_one(sides).wrapping_as::<u32>()
}

/// The table reads both ends of a word.
#[inline]
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

pub(crate) fn store_is_full() -> Error {
    Error::limit("the number of stored games has reached its limit")
}
