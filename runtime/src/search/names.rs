//! Interns values, parts and long keys as 32-bit ids, called names, that all threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

use az::{StrictAs, WrappingAs};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::number::Number;
use crate::short::{Game, Games, Leaf, Options};
use crate::store::budget::descend;
use crate::{Player, Result};

/// The first word of a spelling says what it spells.
#[derive(Clone, Copy)]
pub enum Sort {
    Leaf,
    Braces,
    Rules,
    Part,
    Key,
}

#[derive(Default)]
pub struct Names(Mutex<Spellings>);

#[derive(Default)]
pub struct Spellings {
    all: IndexSet<Box<[u32]>, FxBuildHasher>,
    pub bytes: usize,
    /// Past so many bytes, nothing more gets a name, and so it stays out of the table.
    pub room: usize,
}

impl Spellings {
    pub fn is_full(&self) -> bool {
        self.bytes >= self.room.min(1 << 31)
    }
}

impl Names {
    pub fn lock(&self) -> MutexGuard<'_, Spellings> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn of(&self, sort: Sort, words: &[u32]) -> Option<u32> {
        let (spelling, mut known) = ([&[sort as u32], words].concat(), self.lock());
        if let Some(name) = known.all.get_index_of(&spelling[..]) {
            return Some(name.strict_as::<u32>());
        }
        (!known.is_full()).then(|| {
            known.bytes += 4 * spelling.len() + 64;
            known.all.insert_full(spelling.into()).0.strict_as::<u32>()
        })
    }

    /// The value that has this name, in any store.
    pub fn value(&self, games: &mut Games, name: u32) -> Result<Game> {
        let spelling = self.lock().all[name as usize].clone();
        if spelling[0] == Sort::Leaf as u32 {
            let [number, ups, nimber] = [1, 4, 7].map(|at| {
                let numerator = i64::from(spelling[at]) << 32 | i64::from(spelling[at + 1]);
                Number::dyadic(numerator.into(), spelling[at + 2])
            });
            return games.leaf(Leaf { number, ups, nimber });
        }
        let sides = <[_; 2]>::from(spelling[2..].split_at(spelling[1] as usize));
        let sides = Player::try_both(|player| {
            let option = |&name: &u32| descend(games, |games| self.value(games, name));
            sides[player].iter().map(option).collect::<Result<Options>>()
        })?;
        games.braces(sides)
    }
}

/// The names of the values of one store, by their ids.
#[derive(Default)]
pub struct Named(Vec<u32>);

const NOT_YET: u32 = u32::MAX;
const NAMELESS: u32 = u32::MAX - 1;

impl Named {
    /// A value has none if its leaves do not fit machine words, or if the names have no more room.
    #[inline]
    pub fn of(&mut self, names: &Names, games: &mut Games, game: Game) -> Result<Option<u32>> {
        match self.0.get(game.to_bits() as usize) {
            Some(&NOT_YET) | None => self.spell(names, games, game),
            Some(&name) => Ok((name != NAMELESS).then_some(name)),
        }
    }

    fn spell(&mut self, names: &Names, games: &mut Games, game: Game) -> Result<Option<u32>> {
        let name = if let Some(Leaf { number, ups, nimber }) = games.as_leaf(game) {
            let words = [number, ups, nimber].into_iter().map(|number| {
                let (numerator, shift) = number.as_dyadic()?;
                Some([(numerator >> 32) as u32, numerator.wrapping_as::<u32>(), shift])
            });
            words.collect::<Option<Vec<_>>>().and_then(|it| names.of(Sort::Leaf, it.as_flattened()))
        } else {
            let mut words = vec![games.options(game, Player::Left)?.len().strict_as::<u32>()];
            for player in Player::BOTH {
                let start = words.len();
                for option in games.options(game, player)? {
                    let name = descend(games, |games| self.of(names, games, option))?;
                    words.push(name.unwrap_or(NAMELESS));
                }
                words[start..].sort_unstable();
            }
            (!words.contains(&NAMELESS)).then(|| names.of(Sort::Braces, &words)).flatten()
        };
        self.0.resize(self.0.len().max(games.count()), NOT_YET);
        self.0[game.to_bits() as usize] = name.unwrap_or(NAMELESS);
        Ok(name)
    }
}
