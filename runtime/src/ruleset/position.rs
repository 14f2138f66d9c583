//! A position as a form, which is where its type is erased.

use std::any::Any;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::clicks::Clicks;
use super::stack::{Positions, Stack};
use super::{Heaps, Ruleset, value};
use crate::automatic::Tuple;
use crate::form::{Aspect, Diagram, Lazy};
use crate::short::{Game, Page};
use crate::theorem::OnHeaps;
use crate::{Form, Host, Player, Result, Store};

#[derive(PartialEq, Hash)]
struct Position<R: Ruleset> {
    rules: R,
    position: R::Position,
}

/// The lazy game whose form is the position's game tree.
pub fn position<R: Ruleset>(store: &mut Store, rules: &R, position: R::Position) -> Result<Form> {
    Form::position(store, Rc::new(Position { rules: rules.clone(), position }))
}

/// The rules and the position, if the form is a position of this type of ruleset.
pub fn data<R: Ruleset>(store: &Store, form: Form) -> Option<(R, R::Position)> {
    form.downcast::<Position<R>>(store).map(|found| (found.rules.clone(), found.position.clone()))
}

impl<R: Ruleset> Position<R> {
    fn options(&self, host: &mut dyn Host, player: Player) -> Result<Vec<R::Position>> {
        let mut options = Vec::new();
        self.rules.moves(host, &self.position, player, &mut options).map(|()| options)
    }

    fn forms(&self, host: &mut dyn Host, options: &[R::Position]) -> Result<Vec<Form>> {
        // Rules often list an option many times, and it costs less to drop a repeat than to store it.
        let mut seen = FxHashSet::with_capacity_and_hasher(options.len(), FxBuildHasher);
        let options = options.iter().filter(|&option| seen.insert(option)).cloned();
        options.map(|option| position(host.store(), &self.rules, option)).collect()
    }
}

/// What can be asked of a position of any ruleset, beyond what [`Lazy`] has. [`Form::request`] finds it.
pub trait AnyPosition {
    /// A stack for a search that starts here, or at the impartial version.
    fn stack(&self, host: &mut dyn Host, is_merged: bool) -> Result<Box<dyn Stack>>;

    /// How many moves the player has. None of them is stored.
    fn mobility(&self, host: &mut dyn Host, player: Player) -> Result<usize>;

    /// See [`Ruleset::clicks`].
    fn clicks(&self, host: &mut dyn Host, player: Player) -> Result<Option<Vec<(Form, Clicks)>>>;

    /// See [`Ruleset::candidate_moves`].
    fn candidate_moves(
        &self,
        _: &mut dyn Host,
        _beside: u64,
        _is_misere: bool,
    ) -> Result<Option<Vec<Form>>> {
        Ok(None)
    }

    /// See [`Ruleset::heaps`].
    fn heaps(&self) -> Option<Heaps> {
        None
    }

    /// See [`Ruleset::on_heaps`].
    fn on_heaps(&self) -> Option<(Rc<dyn OnHeaps>, Tuple)> {
        None
    }
}

impl<R: Ruleset> AnyPosition for Position<R> {
    fn stack(&self, host: &mut dyn Host, is_merged: bool) -> Result<Box<dyn Stack>> {
        let (rules, start) = (self.rules.clone(), self.position.clone());
        Ok(Box::new(Positions::new(host, rules, start, is_merged)))
    }

    fn mobility(&self, host: &mut dyn Host, player: Player) -> Result<usize> {
        Ok(self.options(host, player)?.len())
    }

    fn clicks(&self, host: &mut dyn Host, player: Player) -> Result<Option<Vec<(Form, Clicks)>>> {
        let options = self.options(host, player)?;
        let ways = self.rules.clicks(host, &self.position, player, &options)?;
        let mut way = |(option, clicks): (usize, Clicks)| {
            Ok((position(host.store(), &self.rules, options[option].clone())?, clicks))
        };
        ways.map(|ways| ways.into_iter().map(&mut way).collect()).transpose()
    }

    fn candidate_moves(
        &self,
        host: &mut dyn Host,
        beside: u64,
        is_misere: bool,
    ) -> Result<Option<Vec<Form>>> {
        let options = self.rules.candidate_moves(&self.position, beside, is_misere);
        options.map(|options| self.forms(host, &options)).transpose()
    }

    fn heaps(&self) -> Option<Heaps> {
        self.rules.heaps(&self.position)
    }

    fn on_heaps(&self) -> Option<(Rc<dyn OnHeaps>, Tuple)> {
        self.rules.on_heaps(&self.position)
    }
}

impl<R: Ruleset> Lazy for Position<R> {
    fn moves(&self, host: &mut dyn Host, player: Player) -> Result<Vec<Form>> {
        let options = self.options(host, player)?;
        self.forms(host, &options)
    }

    fn value(&self, host: &mut dyn Host) -> Result<Option<Game>> {
        value(host, &self.rules, &self.position)
    }

    fn write(&self, host: &mut dyn Host, page: &mut Page) -> Result<()> {
        self.rules.write(host, &self.position, page)
    }

    fn diagram(&self, host: &mut dyn Host) -> Result<Option<Diagram>> {
        self.rules.diagram(host, &self.position)
    }

    fn is_impartial(&self) -> bool {
        self.rules.is_impartial(&self.position)
    }

    fn components(&self, host: &mut dyn Host) -> Result<Option<Vec<Form>>> {
        let mut parts = Vec::new();
        self.rules.split(host, &self.position, &mut parts)?;
        let component = |part| {
            let (key, sign) = self.rules.key(host, part)?;
            position(host.store(), &self.rules, key)?.signed(host.store(), sign)
        };
        parts.into_iter().map(component).collect::<Result<_>>().map(Some)
    }

    fn confirm(&self, host: &mut dyn Host, aspect: Aspect) -> Result<()> {
        self.rules.confirm(host, &self.position, aspect)
    }

    fn favours(&self, host: &mut dyn Host, sum: &[Form], player: Player) -> Result<Option<bool>> {
        let [game] = sum else { return Ok(None) };
        let (game, sign) = game.unsigned(host.store());
        if game.downcast::<Self>(host.store()).is_none() {
            return Ok(None);
        }
        let player = player.times(sign);
        if let Some(outcome) = self.rules.outcome(host, &self.position)? {
            return Ok(Some(outcome.winner(player.opponent()) == Some(player)));
        }
        let wins = |who, turn: usize| {
            self.rules
                .margins(&self.position, who, [0; 2])
                .is_some_and(|margins| margins[turn] >= 0)
        };
        Ok(wins(player, 1).then_some(true).or_else(|| wins(player.opponent(), 0).then_some(false)))
    }

    fn nim_heap(&self, _: &Store) -> Option<u64> {
        self.rules.nim_heap(&self.position)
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
