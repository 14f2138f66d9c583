//! Games whose rules are given as pictures.
//!
//! A position keeps the letters that the user wrote, and lists its options by [`plain`] play. For its
//! value, its parts and a search, it goes over to bitboards, on which the rules are [`compiled`], and
//! their [`symmetry`] and the [`links`] that hold a region together are derived.

mod compiled;
mod links;
mod plain;
mod rule;
mod symmetry;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use cgt_runtime::ruleset::position;
use cgt_runtime::{Budget, Form, Player, Result, Store};

use self::compiled::Compiled;
pub use self::rule::Rule;
use super::bitboard::Frame;
use crate::board::Grid;

/// One kind of move. It applies one rule of each step, in turn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Move(pub Vec<Vec<Rule>>);

impl Move {
    /// For each step, what `image` makes of its rules.
    fn map<T, Step: FromIterator<T>>(
        &self,
        budget: &Budget,
        mut image: impl FnMut(&Rule) -> T,
    ) -> Result<Vec<Step>> {
        let mut image = |rule| budget.tick().map(|()| image(rule));
        self.0.iter().map(|rules| rules.iter().map(&mut image).collect()).collect()
    }
}

/// Play has to end if every move leaves fewer of some letter, or if every move leaves more of it.
fn may_loop(budget: &Budget, moves: &[Vec<Move>; 2]) -> Result<bool> {
    let cells =
        moves.iter().flatten().flat_map(|it| it.0.iter().flatten()).flat_map(|it| &it.cells);
    let letters = BTreeSet::from_iter(cells.flat_map(|cell| [cell.old, cell.new]).flatten());
    for (letter, sign) in letters.into_iter().flat_map(|letter| [(letter, 1), (letter, -1)]) {
        let mut ends = true;
        for kind in moves.iter().flatten() {
            let steps: Vec<Vec<_>> = kind.map(budget, |rule| rule.least_gain(letter, sign))?;
            let gains = steps.into_iter().map(|rules| rules.into_iter().min().unwrap_or(Some(0)));
            ends &= gains.sum::<Option<i64>>().is_some_and(|gain| gain > 0);
        }
        if ends {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Two of these are the same only if one call of [`Pictured::new`] made both.
#[derive(Clone)]
pub struct Pictured(Arc<Definition>);

struct Definition {
    name: String,
    moves: [Vec<Move>; 2],
    is_impartial: bool,
    may_loop: bool,
    /// There is none if the rules read more letters than a bitboard has layers.
    compiled: Option<Compiled>,
}

impl Pictured {
    /// Without moves of Right's own, the game is impartial.
    pub fn new(
        budget: &Budget,
        name: String,
        left: Vec<Move>,
        right: Option<Vec<Move>>,
    ) -> Result<Self> {
        let copy = || left.iter().map(|it| it.map(budget, Rule::clone).map(Move)).collect();
        let right = right.map_or_else(copy, Ok)?;
        let (is_impartial, moves) = (left == right, [left, right]);
        let compiled = Compiled::new(budget, &moves)?;
        Ok(Self(Arc::new(Definition {
            name,
            compiled,
            may_loop: may_loop(budget, &moves)?,
            moves,
            is_impartial,
        })))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn kinds_of_move(&self, player: Player) -> &[Move] {
        &self.0.moves[player]
    }

    /// The letters that the rules read or write, in the order of their codes.
    pub fn letters(&self) -> String {
        let rules = self.0.moves.iter().flatten().flat_map(|it| it.0.iter().flatten());
        let letters = rules.flat_map(|rule| &rule.cells).flat_map(|cell| [cell.old, cell.new]);
        BTreeSet::from_iter(letters.flatten()).into_iter().map(char::from).collect()
    }

    pub fn address(&self) -> *const () {
        Arc::as_ptr(&self.0).cast()
    }

    pub fn start(&self, store: &mut Store, grid: Grid) -> Result<Form> {
        Frame::checked(grid.height as u64, grid.width as u64)?;
        position(store, self, grid)
    }
}

impl PartialEq for Pictured {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Pictured {}

impl Hash for Pictured {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.address().hash(state);
    }
}
