//! Where canonical forms are stored. Threads share it, so an id means the same on each of them.
//!
//! A node is filled in before its id goes into any table, and the tables order memory between threads.

use std::hash::BuildHasher;
use std::ops::Range;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use az::{StrictAs, WrappingAs};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::landmark::{Bounds, Marks};
use super::section::Section;
use super::{Game, Leaf};
use crate::number::Number;
use crate::store::concurrent::{Array, HashSet, Hashed};
use crate::{Error, Player, Result};

#[derive(Clone, Default)]
pub struct Nodes {
    nodes: Array<Node>,
    /// For each node, how many options Left has and how many Right has, and then Left's and Right's, each sorted by id.
    options: Array<AtomicU32>,
    leaves: Array<OnceLock<Leaf>>,
    ids: HashSet<Id>,
    /// The stops that do not fit inside a [`Section`].
    large_stops: Arc<Mutex<IndexSet<Number, FxBuildHasher>>>,
}

#[derive(Default)]
#[repr(align(32))]
pub struct Node {
    sections: AtomicU64,
    marks: AtomicU64,
    /// The place in `options`, or `NONE` for a leaf whose options nobody has asked for.
    options: AtomicU32,
    /// The index in `leaves`, or `NONE`.
    leaf: AtomicU32,
    /// The id of the negative, or `NONE` until it is asked for.
    negative: AtomicU32,
}

/// A game, with the hash of its leaf or else of its options.
struct Id(Game, u32);

impl Hashed for Id {
    fn hash(&self) -> u64 {
        self.1.into()
    }
}

pub const NONE: u32 = u32::MAX;

impl Node {
    #[inline(always)]
    pub fn sections(&self) -> [Section; 2] {
        halves(self.sections.load(Relaxed)).map(Section::from_bits)
    }

    #[inline(always)]
    pub fn marks(&self) -> Marks {
        halves(self.marks.load(Relaxed))
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        (self.sections(), self.marks())
    }

    #[inline]
    pub fn is_leaf(&self) -> bool {
        self.leaf.load(Relaxed) != NONE
    }

    #[inline]
    pub fn has_listed_options(&self) -> bool {
        self.options.load(Acquire) != NONE
    }

    #[inline]
    pub fn negative(&self) -> u32 {
        self.negative.load(Acquire)
    }

    pub fn set_negative(&self, negative: Game) {
        self.negative.store(negative.0, Release);
    }
}

#[inline(always)]
fn halves(word: u64) -> [u32; 2] {
    [word.wrapping_as(), (word >> 32) as u32]
}

fn joined([low, high]: [u32; 2]) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

impl std::ops::Index<Game> for Nodes {
    type Output = Node;

    #[inline(always)]
    fn index(&self, game: Game) -> &Node {
        &self.nodes[game.0 as usize]
    }
}

impl Nodes {
    pub fn count(&self) -> usize {
        self.nodes.count()
    }

    #[inline]
    pub fn prefetch(&self, game: Game) {
        prefetch_index::prefetch_index(&*self.nodes, game.0 as usize);
    }

    pub fn make_room(&mut self) -> Result<()> {
        self.nodes.make_room()?;
        self.options.make_room()?;
        self.leaves.make_room()?;
        self.ids.make_room()
    }

    pub fn large_stops(&self) -> MutexGuard<'_, IndexSet<Number, FxBuildHasher>> {
        self.large_stops.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[inline]
    pub fn leaf(&self, game: Game) -> Option<&Leaf> {
        self.leaves.get(self[game].leaf.load(Relaxed) as usize)?.get()
    }

    /// The places of a player's options, which are listed.
    #[inline(always)]
    pub fn span(&self, game: Game, player: Player) -> Range<usize> {
        let first = self[game].options.load(Acquire) as usize;
        let [left, right] = [first, first + 1].map(|at| self.options[at].load(Relaxed) as usize);
        match player {
            Player::Left => first + 2..first + 2 + left,
            Player::Right => first + 2 + left..first + 2 + left + right,
        }
    }

    #[inline(always)]
    pub fn option(&self, place: usize) -> Game {
        Game(self.options[place].load(Relaxed))
    }

    /// A player's options, which are listed.
    #[inline(always)]
    pub fn side(&self, game: Game, player: Player) -> impl ExactSizeIterator<Item = Game> {
        self.options[self.span(game, player)].iter().map(|option| Game(option.load(Relaxed)))
    }

    /// Whether these are exactly the options of a game, which are listed.
    #[inline]
    pub fn has_sides(&self, game: Game, sides: [&[Game]; 2]) -> bool {
        let has = |player: Player| self.side(game, player).eq(sides[player].iter().copied());
        has(Player::Left) && has(Player::Right)
    }

    /// The stored game, not a leaf, that has exactly these sorted options.
    #[inline]
    pub fn find(&self, sides: [&[Game]; 2]) -> Option<Game> {
        let hash = hash(sides);
        self.ids.find(hash.into(), |it| self.is_braces(it, hash, sides)).map(|it| it.0)
    }

    #[inline]
    fn is_braces(&self, &Id(game, own): &Id, hash: u32, sides: [&[Game]; 2]) -> bool {
        own == hash && !self[game].is_leaf() && self.has_sides(game, sides)
    }

    #[inline]
    pub fn find_leaf(&self, leaf: &Leaf) -> Option<Game> {
        let hash = hash(leaf);
        self.ids
            .find(hash.into(), |it| it.1 == hash && self.leaf(it.0) == Some(leaf))
            .map(|it| it.0)
    }

    /// Stores a game that was not found. If another thread has just done so, the result is that thread's id.
    pub fn insert(&mut self, sides: [&[Game]; 2], bounds: Bounds) -> Result<Game> {
        let (game, hash) = (self.push(NONE, bounds)?, hash(sides));
        self.list_options(game, sides)?;
        Ok(self.ids.insert(Id(game, hash), |it, _| self.is_braces(it, hash, sides)).0)
    }

    /// The same for a leaf.
    pub fn insert_leaf(&mut self, leaf: Leaf, bounds: Bounds) -> Result<Game> {
        let (index, hash) = (self.leaves.allocate(1)?, hash(&leaf));
        let game = self.push(index.strict_as(), bounds)?;
        let leaf = self.leaves[index].get_or_init(|| leaf);
        Ok(self.ids.insert(Id(game, hash), |it, _| it.1 == hash && self.leaf(it.0) == Some(leaf)).0)
    }

    pub fn list_options(&mut self, game: Game, sides: [&[Game]; 2]) -> Result<()> {
        let count = 2 + sides[0].len() + sides[1].len();
        let first = self.options.allocate(count)?;
        if first + count >= NONE as usize {
            return Err(store_is_full());
        }
        let counts = sides.map(|side| side.len().strict_as());
        let words = counts.into_iter().chain(sides.into_iter().flatten().map(|option| option.0));
        self.options[first..].iter().zip(words).for_each(|(place, it)| place.store(it, Relaxed));
        self[game].options.store(first.strict_as(), Release);
        Ok(())
    }

    fn push(&mut self, leaf: u32, (sections, marks): Bounds) -> Result<Game> {
        self.ids.reserve()?;
        let index = self.nodes.allocate(1)?;
        if index >= 1 << Game::BITS {
            return Err(store_is_full());
        }
        let node = &self.nodes[index];
        node.sections.store(joined(sections.map(Section::to_bits)), Relaxed);
        node.marks.store(joined(marks), Relaxed);
        node.options.store(NONE, Relaxed);
        node.leaf.store(leaf, Relaxed);
        node.negative.store(NONE, Relaxed);
        Ok(Game(index.strict_as()))
    }
}

#[inline]
fn hash(contents: impl std::hash::Hash) -> u32 {
    FxBuildHasher.hash_one(contents).wrapping_as()
}

pub(crate) fn store_is_full() -> Error {
    Error::limit("the number of stored games has reached its limit")
}
