//! The positions of one ruleset that a search is working on. This is where their type is erased, so that
//! one search serves every ruleset, and any sum of them.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use az::{StrictAs, WrappingAs};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::solver::Table;
use super::{ANY_MARGINS, Margins, Ruleset, table, value};
use crate::form::Aspect;
use crate::short::Game;
use crate::store::Cache;
use crate::{Host, Player, Result};

/// Each level of memory pressure, up to this one, takes a quarter off [`Ruleset::SMALL`].
pub const MAX_PRESSURE: u32 = 2;

/// A stack of positions, each of which is known by its index. The methods mean what they do in a
/// [`Ruleset`].
pub trait Stack {
    fn traits(&self) -> Traits;

    fn height(&self) -> u32;

    fn truncate(&mut self, height: u32);

    /// Pushes the player's useful options, and gives their indices.
    fn options(&mut self, host: &mut dyn Host, at: u32, player: Player) -> Result<Range<u32>>;

    fn heuristic(&mut self, host: &mut dyn Host, at: u32, player: Player) -> Result<i32>;

    /// Pushes the keys of the parts, and spells them at the end of `words`. A part whose value is known,
    /// or that is small, is added to `rest` instead. Under memory `pressure`, fewer are small.
    fn split(&mut self, host: &mut dyn Host, at: u32, pressure: u32, to: Pieces) -> Result<()>;

    fn margins(&self, at: u32, player: Player, thresholds: Margins) -> Option<Margins>;

    /// A stack that starts with the same position, on another thread.
    fn send(&self) -> Option<SentStack>;
}

pub type SentStack = Box<dyn FnOnce(&mut dyn Host) -> Box<dyn Stack> + Send>;

#[derive(Clone, Copy)]
pub struct Traits {
    /// No stack with other rules, or with other spellings, has the same.
    pub serial: u64,
    pub may_loop: bool,
    pub has_sizes: bool,
    pub has_margins: bool,
    pub is_all_small: bool,
    pub is_merged: bool,
    /// The bytes in the table of values.
    pub weight: usize,
}

pub struct Pieces<'a> {
    /// What was split has this stack and this sign.
    pub whole: Part,
    pub parts: &'a mut Vec<Part>,
    pub words: &'a mut Vec<u32>,
    pub rest: &'a mut Game,
}

/// A position, or its negative, as a summand.
#[derive(Clone, Copy)]
pub struct Part {
    pub stack: u32,
    pub at: u32,
    pub sign: Player,
    pub is_impartial: bool,
    pub size: u32,
    /// Where its spelling starts and ends.
    pub words: [u32; 2],
}

/// What gives a ruleset's positions their spellings, for as long as it is kept.
struct Register<R: Ruleset> {
    serial: u64,
    /// Where a position cannot be spelled by its hash, it is by its number here.
    numbered: IndexSet<R::Position, FxBuildHasher>,
}

impl<R: Ruleset> Default for Register<R> {
    fn default() -> Self {
        static SERIALS: AtomicU64 = AtomicU64::new(0);
        Self { serial: SERIALS.fetch_add(2, Ordering::Relaxed), numbered: IndexSet::default() }
    }
}

/// About what a numbered position takes, in bytes.
const NUMBERED: usize = 160;

impl<R: Ruleset> Cache for Register<R> {
    fn bytes(&self) -> usize {
        self.numbered.len() * NUMBERED
    }

    fn shed(&mut self) {
        *self = Self::default();
    }
}

pub struct Positions<R: Ruleset> {
    rules: R,
    /// Whether either player may make any move, as in the impartial version.
    is_merged: bool,
    stack: Vec<R::Position>,
    spare: Vec<R::Position>,
    values: Table<R>,
    register: Rc<RefCell<Register<R>>>,
    serial: u64,
}

impl<R: Ruleset> Positions<R> {
    pub fn new(host: &mut dyn Host, rules: R, start: R::Position, is_merged: bool) -> Self {
        let games = &mut host.store().games;
        let (values, register) = (table(games, &rules), table::<R, Register<R>>(games, &rules));
        let serial = register.borrow().serial + u64::from(is_merged);
        Self { rules, is_merged, stack: vec![start], spare: Vec::new(), values, register, serial }
    }

    fn mobility(&mut self, host: &mut dyn Host, at: u32, player: Player) -> Result<i32> {
        self.spare.clear();
        self.rules.moves(host, &self.stack[at as usize], player, &mut self.spare)?;
        Ok(self.spare.len().min(1 << 24).strict_as::<i32>())
    }

    fn spell(&self, host: &mut dyn Host, key: &R::Position, words: &mut Vec<u32>) {
        if R::PURE.is_some() {
            return key.hash(&mut Spelling(words));
        }
        let numbered = &mut self.register.borrow_mut().numbered;
        if numbered.len() * NUMBERED < host.budget().memory_limit() / 8 {
            words.push(numbered.insert_full(key.clone()).0.strict_as::<u32>());
        } else {
            words.extend(numbered.get_index_of(key).map(|number| number.strict_as::<u32>()));
        }
    }
}

impl<R: Ruleset> Stack for Positions<R> {
    fn traits(&self) -> Traits {
        let is_impartial = self.is_merged || self.rules.is_impartial(&self.stack[0]);
        Traits {
            serial: self.serial,
            may_loop: R::MAY_LOOP,
            has_sizes: self.rules.size(&self.stack[0]).is_some(),
            has_margins: self.margins(0, Player::Left, ANY_MARGINS).is_some() && !is_impartial,
            is_all_small: !R::MAY_LOOP && (R::IS_ALL_SMALL || is_impartial),
            is_merged: self.is_merged,
            weight: self.values.borrow().bytes(),
        }
    }

    fn height(&self) -> u32 {
        self.stack.len().strict_as::<u32>()
    }

    fn truncate(&mut self, height: u32) {
        self.stack.truncate(height as usize);
    }

    fn options(&mut self, host: &mut dyn Host, at: u32, player: Player) -> Result<Range<u32>> {
        let (position, first) = (self.stack[at as usize].clone(), self.height());
        if self.is_merged {
            for player in Player::BOTH {
                self.rules.moves(host, &position, player, &mut self.stack)?;
            }
        } else {
            self.rules.useful_moves(host, &position, player, &mut self.stack)?;
        }
        Ok(first..self.height())
    }

    /// Where the rules do not say, a player likes to have many moves, and to leave few.
    fn heuristic(&mut self, host: &mut dyn Host, at: u32, player: Player) -> Result<i32> {
        if let Some(heuristic) = self.rules.heuristic(&self.stack[at as usize], player) {
            return Ok(heuristic);
        }
        let own = self.mobility(host, at, player)?;
        Ok(own - 2 * self.mobility(host, at, player.opponent())?)
    }

    fn split(&mut self, host: &mut dyn Host, at: u32, pressure: u32, to: Pieces) -> Result<()> {
        let mut pieces = std::mem::take(&mut self.spare);
        pieces.clear();
        match self.is_merged {
            true => {
                self.rules.confirm(host, &self.stack[at as usize], Aspect::Form)?;
                self.rules.split(host, &self.stack[at as usize], &mut pieces)?
            }
            false => self.rules.reduce(host, &self.stack[at as usize], &mut pieces)?,
        }
        while let Some(piece) = pieces.pop() {
            host.budget().tick()?;
            let (key, flip) = self.rules.key(host, piece)?;
            let is_impartial = self.is_merged || self.rules.is_impartial(&key);
            let sign = if is_impartial { Player::Left } else { to.whole.sign.times(flip) };
            let size = self.rules.size(&key);
            if !self.is_merged
                && size.is_none_or(|size| size <= R::SMALL * (4 - pressure.min(MAX_PRESSURE)) / 4)
            {
                let known = self.values.borrow().get(&key).map(|entry| entry.value());
                let found = match known {
                    None if size.is_some() => Some(value(host, &self.rules, &key)?),
                    known => known,
                };
                if let Some(found) = found {
                    let games = &mut host.store().games;
                    let found = games.signed(sign, found.ok_or_else(crate::Error::loopy)?)?;
                    *to.rest = games.add(*to.rest, found)?;
                    continue;
                }
            }
            let (at, start) = (self.height(), to.words.len().strict_as::<u32>());
            self.spell(host, &key, to.words);
            self.stack.push(key);
            let (size, words) = (size.unwrap_or(0), [start, to.words.len().strict_as::<u32>()]);
            to.parts.push(Part { at, sign, is_impartial, size, words, ..to.whole });
        }
        self.spare = pieces;
        Ok(())
    }

    fn margins(&self, at: u32, player: Player, thresholds: Margins) -> Option<Margins> {
        if self.is_merged {
            None
        } else {
            self.rules.margins(&self.stack[at as usize], player, thresholds)
        }
    }

    fn send(&self) -> Option<SentStack> {
        let (is_merged, serial) = (self.is_merged, self.serial);
        let sent = (R::PURE?.send)(&self.rules, &self.stack[0]);
        Some(Box::new(move |host| {
            let (rules, start) = sent();
            Box::new(Self { serial, ..Self::new(host, rules, start, is_merged) })
        }))
    }
}

/// Writes down all that a hash would be made from.
struct Spelling<'a>(&'a mut Vec<u32>);

impl Hasher for Spelling<'_> {
    fn finish(&self) -> u64 {
        FxBuildHasher.hash_one(&self.0)
    }

    fn write(&mut self, bytes: &[u8]) {
        let word = |bytes: &[u8]| bytes.iter().fold(1, |word, &byte| word << 8 | u32::from(byte));
        self.0.extend(bytes.chunks(3).map(word));
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.0.push(word);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0.extend([word.wrapping_as::<u32>(), (word >> 32) as u32]);
    }

    #[inline]
    fn write_u128(&mut self, word: u128) {
        self.write_u64(word.wrapping_as::<u64>());
        self.write_u64((word >> 64) as u64);
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }
}
