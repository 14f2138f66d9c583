//! Games whose options are found when they are asked for: positions, series and the like.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Diagram, Form, Host, Store};
use crate::misere::Heaps;
use crate::search::Stack;
use crate::short::{Game, Page};
use crate::{Player, Result};

/// A kind of game, which a later theory defines by its moves.
///
/// The first three methods are enough: a question is then answered from the [value](Lazy::value), and
/// is undecided if that is. A kind that knows better also answers for each sum in which it is a
/// summand: yes, no, or an error that is [undecided](crate::Error::undecided). `None` leaves the
/// question to the value, so no kind can fall through to a no.
pub trait Lazy: Any {
    /// The player's options, in a fixed order. It is an error if there are infinitely many.
    fn moves(&self, host: &mut dyn Host, player: Player) -> Result<Vec<Form>>;

    /// The value, or `None` if the game is loopy.
    fn value(&self, host: &mut dyn Host) -> Result<Option<Game>>;

    /// Writes an expression that makes this game.
    fn write(&self, host: &mut dyn Host, page: &mut Page) -> Result<()>;

    /// Whether the player has infinitely many options.
    fn is_endless(&self, _: &mut dyn Host, _: Player) -> Result<bool> {
        Ok(false)
    }

    /// Infinitely many options are listed in rounds 0, 1, 2, …, each of which has finitely many.
    fn round(self: Rc<Self>, _: &mut dyn Host, _: Player, _: usize) -> Result<Vec<Form>> {
        Ok(Vec::new())
    }

    /// Whether a sum is at least as good for the player as 0.
    fn favours(&self, _: &mut dyn Host, _sum: &[Form], _: Player) -> Result<Option<bool>> {
        Ok(None)
    }

    /// Whether one sum is at least as good for the player as another.
    fn is_at_least(
        &self,
        host: &mut dyn Host,
        player: Player,
        [g, h]: [Form; 2],
    ) -> Result<Option<bool>> {
        let negative = h.negate(host.store())?;
        self.favours(host, &[g, negative], player)
    }

    /// Whether the value of a sum is in the class.
    fn is_in(&self, _: &mut dyn Host, _sum: Form, _: Class) -> Result<Option<bool>> {
        Ok(None)
    }

    /// The simplest form with the value of a sum.
    fn simplest(&self, _: &mut dyn Host, _sum: Form) -> Result<Option<Form>> {
        Ok(None)
    }

    /// The one form that stands for every game that equals a sum.
    fn key(&self, _: &mut dyn Host, _sum: Form) -> Result<Option<Form>> {
        Ok(None)
    }

    /// Writes the value of a sum.
    fn write_sum(&self, _: &mut dyn Host, _sum: Form, _: &mut Page) -> Result<Option<()>> {
        Ok(None)
    }

    /// A form of the usual kinds that can stand for this one wherever a form is read.
    fn plain(&self, _: &mut dyn Host) -> Result<Option<Form>> {
        Ok(None)
    }

    /// What the game looks like, if it is played on a board.
    fn diagram(&self, _: &mut dyn Host) -> Result<Option<Diagram>> {
        Ok(None)
    }

    /// The diagram as lines of text, for a terminal.
    fn picture(&self, host: &mut dyn Host) -> Result<Option<String>> {
        Ok(self.diagram(host)?.and_then(|diagram| diagram.text()))
    }

    /// Whether it is known to be impartial without a look at its followers.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Games whose disjunctive sum has the same form, each the representative of its symmetric images.
    fn components(&self, _: &mut dyn Host) -> Result<Option<Vec<Form>>> {
        Ok(None)
    }

    /// Fails if its components or its value are found to misstate this aspect of it.
    fn confirm(&self, _: &mut dyn Host, _: Aspect) -> Result<()> {
        Ok(())
    }

    /// Its positions for a search, if it has a type for them; or those of its impartial version.
    fn stack(&self, _: &mut dyn Host, _is_merged: bool) -> Result<Option<Box<dyn Stack>>> {
        Ok(None)
    }

    /// A few options, if a theorem says that no other wins beside Nim heaps with this nim sum.
    fn candidate_moves(
        &self,
        _: &mut dyn Host,
        _beside: u64,
        _is_misere: bool,
    ) -> Result<Option<Vec<Form>>> {
        Ok(None)
    }

    /// The size of the Nim heap that has the same form as this component, if one has.
    fn nim_heap(&self, _: &Store) -> Option<u64> {
        None
    }

    /// The game and the sizes of the heaps, if it is a position of an impartial game on heaps.
    fn heaps(&self) -> Option<Heaps> {
        None
    }

    /// Whether the two should share an id.
    fn is_same(&self, other: &dyn Lazy) -> bool {
        std::ptr::addr_eq(self, other)
    }

    /// A hash that agrees with [`Lazy::is_same`].
    fn digest(&self) -> u64 {
        std::ptr::from_ref(self).addr() as u64
    }
}

/// What a question needs to know of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Aspect {
    Value,
    /// Whether some run of moves never ends.
    Cycles,
    Form,
}

/// A class of values.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Number,
    Integer,
    Dyadic,
    Rational,
    Ordinal,
    Nimber,
    Short,
}

/// A lazy game as a key of the store.
#[derive(Clone)]
pub struct LazyGame(pub Rc<dyn Lazy>);

impl PartialEq for LazyGame {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same(&*other.0)
    }
}

impl Eq for LazyGame {}

impl Hash for LazyGame {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.0.digest());
    }
}
