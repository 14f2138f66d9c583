//! The positions of one ruleset that a search is working on. This is where their type is erased, so that
//! one search serves every ruleset, and any sum of them.

use std::cell::RefCell;
use std::hash::{BuildHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use az::{StrictAs, WrappingAs};
use rustc_hash::FxBuildHasher;

use super::register::{Call, Register};
use super::solver::{Table, moves_of, split_form, value_of_version};
use super::{ANY_MARGINS, Margins, Ruleset, table};
use crate::short::Game;
use crate::short::temperature::Bound;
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

    /// Pushes the keys of the parts, and encodes them at the end of `words`. A part whose value is known,
    /// or that is small, is added to `rest` instead. Under memory `pressure`, fewer are small.
    fn split(&mut self, host: &mut dyn Host, at: u32, pressure: u32, to: Pieces) -> Result<()>;

    fn margins(&self, at: u32, player: Player, thresholds: Margins) -> Option<Margins>;

    fn bound(&self, host: &mut dyn Host, at: u32, player: Player) -> Result<Option<Bound>>;

    fn share(&self) -> Option<SharedStack>;
}

/// Makes a stack that starts with the same position, on any thread.
pub type SharedStack = Arc<dyn Fn(&mut dyn Host) -> Box<dyn Stack> + Send + Sync>;

/// How the rules are played.
#[derive(Clone, Copy, PartialEq)]
pub struct Variant {
    /// Whether either player may make any move, as in the impartial version.
    pub is_merged: bool,
    pub is_misere: bool,
}

impl Variant {
    fn reads_form(self) -> bool {
        self.is_merged || self.is_misere
    }
}

#[derive(Clone, Copy)]
pub struct Traits {
    /// No stack with other rules, or with other encodings, has the same.
    pub serial: u64,
    pub may_loop: bool,
    pub has_sizes: bool,
    pub has_margins: bool,
    pub is_all_small: bool,
    /// The bytes in the table of values, and the greatest size of a position there.
    pub weight: usize,
    pub largest_solved: u32,
    /// How many options the search has listed.
    pub options: u64,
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
    /// Where its encoding starts and ends.
    pub words: [u32; 2],
}

pub struct Positions<R: Ruleset> {
    rules: R,
    variant: Variant,
    stack: Vec<R::Position>,
    spare: Vec<R::Position>,
    values: Table<R>,
    register: Rc<RefCell<Register<R>>>,
    serial: u64,
    options: u64,
}

impl<R: Ruleset> Positions<R> {
    pub fn new(host: &mut dyn Host, rules: R, start: R::Position, variant: Variant) -> Self {
        let games = &mut host.store().games;
        let (values, register) = (table(games, &rules), table::<R, Register<R>>(games, &rules));
        let serial = register.borrow().serial(variant);
        let (stack, spare) = (vec![start], Vec::new());
        Self { rules, variant, stack, spare, values, register, serial, options: 0 }
    }

    /// Adds all the player's moves to a list.
    fn moves(
        &self,
        host: &mut dyn Host,
        position: &R::Position,
        player: Player,
        to: &mut Vec<R::Position>,
    ) -> Result<()> {
        let player = if R::PURE.is_none() && self.rules.is_impartial(position) {
            Player::Left
        } else {
            player
        };
        Register::call(&self.register, host, Call::Moves(player), position, to, |host, to| {
            moves_of(&self.rules, host, position, player, to)
        })
    }

    fn mobility(&mut self, host: &mut dyn Host, at: u32, player: Player) -> Result<i32> {
        let mut options = std::mem::take(&mut self.spare);
        options.clear();
        self.moves(host, &self.stack[at as usize], player, &mut options)?;
        self.spare = options;
        Ok(self.spare.len().min(1 << 24).strict_as::<i32>())
    }

    /// The value of a key, if it is loopfree, and either known or small.
    #[inline(always)]
    fn value(
        &self,
        host: &mut dyn Host,
        key: &R::Position,
        size: Option<u32>,
        pressure: u32,
    ) -> Result<Option<Game>> {
        let small = R::SMALL * (4 - pressure.min(MAX_PRESSURE)) / 4;
        if self.variant.is_misere || size.is_some_and(|size| size > small) {
            return Ok(None);
        }
        let is_merged = self.variant.is_merged;
        let entry = self.values.borrow().0[usize::from(is_merged)].get(key);
        match entry.is_solved() || size.is_none() {
            true => Ok(entry.value()),
            false => value_of_version(host, &self.rules, key, is_merged),
        }
    }
}

impl<R: Ruleset> Stack for Positions<R> {
    fn traits(&self) -> Traits {
        let Variant { is_merged, is_misere } = self.variant;
        let is_impartial = is_merged || self.rules.is_impartial(&self.stack[0]);
        let (may_loop, values) = (self.rules.may_loop(), self.values.borrow());
        Traits {
            serial: self.serial,
            may_loop,
            has_sizes: self.rules.size(&self.stack[0]).is_some(),
            has_margins: self.margins(0, Player::Left, ANY_MARGINS).is_some(),
            is_all_small: !may_loop && !is_misere && (R::IS_ALL_SMALL || is_impartial),
            weight: values.bytes(),
            largest_solved: values.0[usize::from(is_merged)].largest,
            options: self.options,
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
        if R::PURE.is_some() && !self.variant.reads_form() {
            self.rules.useful_moves(host, &position, player, &mut self.stack)?;
        } else {
            let mut stack = std::mem::take(&mut self.stack);
            let mut movers =
                Player::BOTH.into_iter().filter(|&it| it == player || self.variant.is_merged);
            let listed =
                movers.try_for_each(|mover| self.moves(host, &position, mover, &mut stack));
            self.stack = stack;
            listed?;
        }
        self.options += u64::from(self.height() - first);
        Ok(first..self.height())
    }

    /// Where the rules do not say, a player likes to have many moves, and to leave few. Misère play is the reverse.
    fn heuristic(&mut self, host: &mut dyn Host, at: u32, player: Player) -> Result<i32> {
        let normal = match self.rules.heuristic(&self.stack[at as usize], player) {
            Some(heuristic) => heuristic,
            None => {
                self.mobility(host, at, player)? - 2 * self.mobility(host, at, player.opponent())?
            }
        };
        Ok(if self.variant.is_misere { -normal } else { normal })
    }

    fn split(&mut self, host: &mut dyn Host, at: u32, pressure: u32, to: Pieces) -> Result<()> {
        let (mut pieces, whole) = (std::mem::take(&mut self.spare), &self.stack[at as usize]);
        pieces.clear();
        if self.variant.reads_form() {
            split_form(&self.rules, host, whole, &mut pieces)?;
        } else {
            Register::call(
                &self.register,
                host,
                Call::Reduce,
                whole,
                &mut pieces,
                #[inline(always)]
                |host, to| self.rules.reduce(host, whole, to),
            )?;
        }
        while let Some(piece) = pieces.pop() {
            host.budget().tick()?;
            let is_small = R::IS_KEY_COSTLY
                && !self.variant.is_misere
                && self.rules.size(&piece) <= Some(R::SMALL);
            let (key, flip) =
                if is_small { (piece, Player::Left) } else { self.rules.key(host, piece)? };
            let is_impartial = self.variant.is_merged || self.rules.is_impartial(&key);
            let sign = if is_impartial { Player::Left } else { to.whole.sign.times(flip) };
            let size = self.rules.size(&key);
            if let Some(value) = self.value(host, &key, size, pressure)? {
                let games = &mut host.store().games;
                let value = games.signed(sign, value)?;
                *to.rest = games.add(*to.rest, value)?;
                continue;
            }
            let size = size.map_or_else(|| self.rules.estimate(host, &key), Ok)?;
            let (at, start) = (self.height(), to.words.len().strict_as::<u32>());
            match R::PURE {
                Some(_) => key.hash(&mut Encoder(to.words)),
                None => to.words.extend(self.register.borrow_mut().number(host.budget(), &key)),
            }
            self.stack.push(key);
            let words = [start, to.words.len().strict_as::<u32>()];
            to.parts.push(Part { at, sign, is_impartial, size, words, ..to.whole });
        }
        self.spare = pieces;
        Ok(())
    }

    fn margins(&self, at: u32, player: Player, thresholds: Margins) -> Option<Margins> {
        if self.variant.reads_form() {
            None
        } else {
            self.rules.margins(&self.stack[at as usize], player, thresholds)
        }
    }

    fn bound(&self, host: &mut dyn Host, at: u32, player: Player) -> Result<Option<Bound>> {
        self.rules.bound(host, &self.stack[at as usize], player)
    }

    fn share(&self) -> Option<SharedStack> {
        let (pure, variant, serial) = (R::PURE?, self.variant, self.serial);
        let (rules, start) = ((pure.rules)(&self.rules), (pure.position)(&self.stack[0]));
        Some(Arc::new(move |host| {
            Box::new(Self { serial, ..Self::new(host, rules(), start(), variant) })
        }))
    }
}

/// Writes down all that a hash would be made from.
struct Encoder<'a>(&'a mut Vec<u32>);

impl Hasher for Encoder<'_> {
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
