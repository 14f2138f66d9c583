//! Games whose options are found when they are asked for: positions, series and the like.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

use super::{Diagram, Form, Host, Store};
use crate::number::Number;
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

    /// Likewise, whether it is known to have no cycle.
    fn is_loopfree(&self) -> bool {
        false
    }

    /// Likewise, whether in every follower both players can move, or neither.
    fn is_dicotic(&self) -> bool {
        self.is_impartial()
    }

    /// Games whose disjunctive sum has the same form, each the representative of its symmetric images.
    fn components(&self, _: &mut dyn Host) -> Result<Option<Vec<Form>>> {
        Ok(None)
    }

    /// Fails if its components or its value are found to misstate this aspect of it.
    fn confirm(&self, _: &mut dyn Host, _: Aspect) -> Result<()> {
        Ok(())
    }

    /// The size of the Nim heap that has the same form as this component, if one has.
    fn nim_heap(&self, _: &Store) -> Option<u64> {
        None
    }

    /// Answers [`Form::request`], by which a later theory asks for a trait of its own. The request is an
    /// `Option<Rc<dyn Trait>>`, and a kind that implements the trait puts itself there.
    fn provide(self: Rc<Self>, _request: &mut dyn Any) {}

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

impl Class {
    /// Whether it holds the value of a game that is in its simplest form. No class holds a loopy value.
    pub(crate) fn contains(self, host: &mut dyn Host, simplest: Form) -> Result<bool> {
        let Some(game) = simplest.value_unless_loopy(host)? else { return Ok(false) };
        let games = &host.store().games;
        let is_number_that = |test: fn(&Number) -> bool| games.as_number(game).is_some_and(test);
        Ok(match self {
            Self::Number => games.is_number(game),
            Self::Integer => is_number_that(Number::is_integer),
            Self::Dyadic => is_number_that(Number::is_dyadic),
            Self::Rational => is_number_that(Number::is_rational),
            Self::Ordinal => is_number_that(Number::is_ordinal),
            Self::Nimber => games.as_nimber(game).is_some(),
            Self::Short => games.is_short(game)?,
        })
    }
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
