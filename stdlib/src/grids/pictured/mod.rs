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

use std::any::Any;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;
use std::sync::Arc;

use cgt_runtime::form::{Diagram, Lazy, Shape};
use cgt_runtime::ruleset::clicks::Clicks;
use cgt_runtime::ruleset::stack::Stack;
use cgt_runtime::ruleset::{AnyPosition, Ruleset, position};
use cgt_runtime::short::{Game, Page};
use cgt_runtime::{Budget, Form, Host, Player, Result, Store};
use rustc_hash::FxBuildHasher;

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

/// Two of these are the same only if one call of [`Pictured::new`] made both.
#[derive(Clone)]
pub struct Pictured(Arc<Definition>);

struct Definition {
    name: String,
    moves: [Vec<Move>; 2],
    is_impartial: bool,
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
        Ok(Self(Arc::new(Definition { name, compiled, moves, is_impartial })))
    }

    /// The rules and the board, if the form is a position of such a game.
    pub fn of(store: &Store, form: Form) -> Option<(Self, Grid)> {
        form.downcast::<Position>(store).map(|found| (found.rules.clone(), found.grid.clone()))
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
        Form::position(store, Rc::new(Position { rules: self.clone(), grid }))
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

#[derive(PartialEq, Hash)]
struct Position {
    rules: Pictured,
    grid: Grid,
}

impl Position {
    /// The same game tree, as a position that is quick to solve.
    fn quick(&self, store: &mut Store) -> Result<Form> {
        match self.rules.0.compiled {
            Some(_) => compiled::start(store, &self.rules, &self.grid),
            None => position(store, &self.rules, self.grid.clone()),
        }
    }

    fn quick_position(&self, store: &mut Store) -> Result<Rc<dyn AnyPosition>> {
        Ok(self.quick(store)?.request(store).expect("it is a position of a ruleset"))
    }

    fn quick_kind(&self, store: &mut Store) -> Result<Rc<dyn Lazy>> {
        let Shape::Lazy(game) = self.quick(store)?.shape(store) else {
            unreachable!("a position is lazy")
        };
        Ok(game.0)
    }
}

impl AnyPosition for Position {
    fn stack(&self, host: &mut dyn Host, is_merged: bool) -> Result<Box<dyn Stack>> {
        self.quick_position(host.store())?.stack(host, is_merged)
    }

    fn mobility(&self, host: &mut dyn Host, player: Player) -> Result<usize> {
        self.quick_position(host.store())?.mobility(host, player)
    }

    fn clicks(&self, host: &mut dyn Host, player: Player) -> Result<Option<Vec<(Form, Clicks)>>> {
        let ways = self.rules.ways(host.budget(), &self.grid, player)?.into_iter();
        let ways = ways.map(|(grid, clicks)| Ok((self.rules.start(host.store(), grid)?, clicks)));
        ways.collect::<Result<_>>().map(Some)
    }
}

impl Lazy for Position {
    fn moves(&self, host: &mut dyn Host, player: Player) -> Result<Vec<Form>> {
        let mut options = Vec::new();
        self.rules.moves(host, &self.grid, player, &mut options)?;
        options.into_iter().map(|grid| self.rules.start(host.store(), grid)).collect()
    }

    fn value(&self, host: &mut dyn Host) -> Result<Option<Game>> {
        self.quick_kind(host.store())?.value(host)
    }

    fn write(&self, host: &mut dyn Host, page: &mut Page) -> Result<()> {
        self.rules.write(host, &self.grid, page)
    }

    fn diagram(&self, _: &mut dyn Host) -> Result<Option<Diagram>> {
        Ok(Some(self.grid.diagram()))
    }

    fn is_impartial(&self) -> bool {
        self.rules.0.is_impartial
    }

    fn components(&self, host: &mut dyn Host) -> Result<Option<Vec<Form>>> {
        self.quick_kind(host.store())?.components(host)
    }

    fn provide(self: Rc<Self>, request: &mut dyn Any) {
        if let Some(request) = request.downcast_mut::<Option<Rc<dyn AnyPosition>>>() {
            *request = Some(self);
        }
    }

    fn is_same(&self, other: &dyn Lazy) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn digest(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}
