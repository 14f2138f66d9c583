//! Recursive definitions. A [`Knot`] stands for a game that is still being defined. It can be made an
//! option, and tying it to the finished game closes the cycle.

use std::cell::Cell;

use az::StrictAs;

use super::{Facts, Form, STORED, Shape, Store};
use crate::{Error, Result};

/// An unfinished game.
#[derive(Clone, Copy, Debug)]
pub struct Knot {
    id: KnotId,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct KnotId(u32);

#[derive(Default)]
pub(super) struct Knots(Vec<State>);

enum State {
    Open {
        depth: u64,
    },
    /// `waits_for` is the outermost definition that the game still depends on.
    Tied {
        game: Form,
        waits_for: Cell<Option<KnotId>>,
    },
}

impl Knot {
    /// A stand-in for the result of a definition in progress. Definitions nest, and `depth` is any
    /// number that is smaller for those further out, which finish later.
    pub fn new(store: &mut Store, depth: u64) -> Result<Self> {
        let id = KnotId(store.knots.0.len().strict_as::<u32>());
        store.knots.0.push(State::Open { depth });
        let facts = Facts { implicit: true, lazy: true, pending: Some(id), ..Facts::default() };
        Ok(Self { id, form: store.intern(Shape::Knot(id), facts)? })
    }

    pub fn form(self) -> Form {
        self.form
    }

    /// Finishes the definition. It is an error if the result is the stand-in itself.
    pub fn tie(self, store: &mut Store, game: Form) -> Result<()> {
        let game = game.resolved(store);
        if game == self.form {
            return Err(Error::unfinished());
        }
        let waits_for = store.knots.open(store.facts(game).pending).filter(|&id| id != self.id);
        store.knots.0[self.id.0 as usize] = State::Tied { game, waits_for: Cell::new(waits_for) };
        Ok(())
    }
}

impl Knots {
    /// The definition that `knot` still waits for, which may be its own.
    fn open(&self, knot: Option<KnotId>) -> Option<KnotId> {
        let link = |knot: Option<KnotId>| match &self.0[knot?.0 as usize] {
            State::Open { .. } => None,
            State::Tied { waits_for, .. } => Some(waits_for),
        };
        let mut last = knot;
        while let Some(next) = link(last) {
            last = next.get();
        }
        // Shorten the path, so that a large graph is built in linear time.
        let mut at = knot;
        while let Some(next) = link(at) {
            at = next.replace(last);
        }
        last
    }

    pub fn outermost(&self, a: Option<KnotId>, b: Option<KnotId>) -> Option<KnotId> {
        let depth = |id: &KnotId| match self.0[id.0 as usize] {
            State::Open { depth } => depth,
            State::Tied { .. } => u64::MAX,
        };
        [a, b].into_iter().filter_map(|knot| self.open(knot)).min_by_key(depth)
    }
}

#[doc(hidden)]
impl Form {
    /// Braces in which each player who may pass has the game itself as an option.
    pub fn braces_with_passes(
        store: &mut Store,
        mut sides: [Vec<Self>; 2],
        passes: [bool; 2],
    ) -> Result<Self> {
        // A pass is tied as soon as it is made, so it is inside every other definition.
        let knot = passes.contains(&true).then(|| Knot::new(store, u64::MAX - 1)).transpose()?;
        for (side, passes) in sides.iter_mut().zip(passes) {
            side.extend(knot.filter(|_| passes).map(Knot::form));
        }
        let form = Self::braces(store, sides)?;
        knot.map(|knot| knot.tie(store, form)).transpose()?;
        Ok(form)
    }

    /// Whether it holds no game that is still being defined.
    pub fn is_finished(self, store: &Store) -> bool {
        store.knots.open(store.facts(self).pending).is_none()
    }

    pub fn require_finished(self, store: &Store) -> Result<()> {
        if self.is_finished(store) { Ok(()) } else { Err(Error::unfinished()) }
    }

    /// The game that a tied knot stands for; any other form is itself.
    pub fn resolved(mut self, store: &Store) -> Self {
        while let (STORED, index) = self.untagged()
            && let Shape::Knot(id) = store.entry(index).0
            && let State::Tied { game, .. } = store.knots.0[id.0 as usize]
        {
            self = game;
        }
        self
    }
}
