//! The misère value of a game in a universe, as a kind of game. It has its simplest form there, and
//! prints, compares and hashes as that, where an ordinary game would use its value in normal play.

use std::any::Any;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::{Universe, notation};
use crate::form::{Class, Lazy};
use crate::short::{Game, Page};
use crate::{Error, ErrorKind, Form, Host, Player, Result, Store};

/// A simplest form, which has just one id.
#[derive(PartialEq, Hash)]
struct Value(Form, Universe);

pub fn value(host: &mut dyn Host, game: Form, universe: Universe) -> Result<Form> {
    let simplest = universe.canonical(host, game)?;
    wrapped(host.store(), simplest, universe)
}

/// The same form, with no summand that would compare in misère play.
pub fn in_normal_play(store: &mut Store, game: Form) -> Result<Form> {
    if !is_value(store, game)? {
        return Ok(game);
    }
    let mut parts = game.summands(store)?;
    for part in &mut parts {
        let (unsigned, sign) = part.unsigned(store);
        if let Some(value) = unsigned.downcast::<Value>(store) {
            *part = value.0.signed(store, sign)?;
        }
    }
    Form::sum_of(store, &parts)
}

/// Whether `==` and `<=` read the game in misère play.
pub fn is_value(store: &mut Store, game: Form) -> Result<bool> {
    Ok(!universes(store, &[game])?.is_empty())
}

/// The universe of the misère values among the summands of some games, if there are any.
pub fn universe_of(store: &mut Store, games: &[Form]) -> Result<Option<Universe>> {
    match universes(store, games)?[..] {
        [one, other, ..] => {
            Err(Error::domain(format!("these are misere values of {one} and of {other}"))
                .with_note("`misere_canonical(g, universe)` takes a value to another universe"))
        }
        ref universes => Ok(universes.first().copied()),
    }
}

fn universes(store: &mut Store, games: &[Form]) -> Result<Vec<Universe>> {
    let mut universes = Vec::new();
    for game in games {
        for part in if game.is_lazy(store) { game.summands(store)? } else { Vec::new() } {
            universes.extend(part.unsigned(store).0.downcast::<Value>(store).map(|it| it.1));
        }
    }
    universes.dedup();
    Ok(universes)
}

fn wrapped(store: &mut Store, simplest: Form, universe: Universe) -> Result<Form> {
    Form::lazy(store, Rc::new(Value(simplest, universe)))
}

impl Lazy for Value {
    fn moves(&self, host: &mut dyn Host, player: Player) -> Result<Vec<Form>> {
        let options = self.0.options(host, player)?;
        options.into_iter().map(|option| wrapped(host.store(), option, self.1)).collect()
    }

    fn value(&self, host: &mut dyn Host) -> Result<Option<Game>> {
        self.0.value_unless_loopy(host)
    }

    fn write(&self, host: &mut dyn Host, page: &mut Page) -> Result<()> {
        self.0.write_form(host, page)
    }

    fn is_at_least(
        &self,
        host: &mut dyn Host,
        player: Player,
        games: [Form; 2],
    ) -> Result<Option<bool>> {
        let note = "a misere value is compared in misere play; `canonical` gives its normal value";
        universe_of(host.store(), &games)?;
        self.1.is_at_least(host, player, games).map(Some).map_err(|error| error.with_note(note))
    }

    /// A game that equals a number or a nimber in misère play equals the same one in normal play.
    fn is_in(&self, host: &mut dyn Host, sum: Form, class: Class) -> Result<Option<bool>> {
        let normal = Form::from(sum.value(host)?);
        let is_in = normal.is_in(host, class)?
            && (class == Class::Short || sum.compare(host, normal)?.is_some_and(|it| it.is_eq()));
        Ok(Some(is_in))
    }

    /// A form that is canonical in both kinds of play, such as a Nim heap, is the same key in both.
    fn key(&self, host: &mut dyn Host, sum: Form) -> Result<Option<Form>> {
        universe_of(host.store(), &[sum])?;
        let simplest = self.1.canonical(host, sum)?;
        match simplest.as_canonical() {
            Some(_) => Ok(Some(simplest)),
            None => wrapped(host.store(), simplest, self.1).map(Some),
        }
    }

    fn write_sum(&self, host: &mut dyn Host, sum: Form, page: &mut Page) -> Result<Option<()>> {
        let simplest = universe_of(host.store(), &[sum]).and_then(|_| self.1.canonical(host, sum));
        match simplest {
            Err(outside) if outside.kind() == ErrorKind::Domain => sum.write_form(host, page),
            Ok(simplest) if self.1 == Universe::Impartial => notation::write(host, simplest, page),
            simplest => simplest?.write_form(host, page),
        }
        .map(Some)
    }

    fn nim_heap(&self, store: &Store) -> Option<u64> {
        self.0.nim_heap(store)
    }

    fn is_impartial(&self) -> bool {
        self.1 == Universe::Impartial
    }

    fn is_same(&self, other: &dyn Lazy) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn digest(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}
