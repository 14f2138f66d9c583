//! The value of a loopfree form.

use super::{Compound, Form, Shape, Store, Worth};
use crate::short::{Game, Options};
use crate::store::budget::descend;
use crate::{Error, Host, Player, Result};

#[doc(hidden)]
impl Form {
    /// The value of a game that has to be loopfree.
    pub fn value(self, host: &mut dyn Host) -> Result<Game> {
        self.value_unless_loopy(host)?.ok_or_else(Error::loopy)
    }

    /// The value, if it is known without any work.
    pub fn known_value(self, store: &Store) -> Option<Game> {
        match store.facts(self.resolved(store)).worth {
            Worth::Loopfree(value) => Some(value),
            _ => None,
        }
    }

    /// The value, or `None` if some run of the game never ends.
    pub fn value_unless_loopy(self, host: &mut dyn Host) -> Result<Option<Game>> {
        let store = host.store();
        let form = self.resolved(store);
        match store.facts(form).worth {
            Worth::Loopfree(value) => return Ok(Some(value)),
            Worth::Loopy | Worth::BeingFound => return Ok(None),
            Worth::Unknown => form.require_finished(store)?,
        }
        let value = descend(host, |host| form.evaluate(host));
        let worth = match value {
            Ok(Some(value)) => Worth::Loopfree(value),
            Ok(None) => Worth::Loopy,
            Err(_) => Worth::Unknown,
        };
        host.store().set_worth(form, worth);
        value
    }

    fn evaluate(self, host: &mut dyn Host) -> Result<Option<Game>> {
        match self.shape(host.store()) {
            Shape::Lazy(game) => game.0.value(host),
            Shape::Negative(form) => {
                let value = form.value_unless_loopy(host)?;
                value.map(|value| host.store().games.negate(value)).transpose()
            }
            Shape::Compound(Compound::Disjunctive, g, h) => {
                let Some(g) = g.value_unless_loopy(host)? else { return Ok(None) };
                let Some(h) = h.value_unless_loopy(host)? else { return Ok(None) };
                host.store().games.add(g, h).map(Some)
            }
            Shape::Compound(Compound::Ordinal, base, top) => match top.value_unless_loopy(host)? {
                Some(top) => base.beneath(host, top),
                None => Ok(None),
            },
            Shape::Compound(rule, g, h)
                if let Some(value) = of_nimbers(host.store(), rule, g, h) =>
            {
                value.map(Some)
            }
            _ => {
                // Coming back to this form before it has a value means that it is on a cycle.
                host.store().set_worth(self, Worth::BeingFound);
                let sides = self.option_values(host)?;
                sides.map(|sides| host.store().games.braces(sides)).transpose()
            }
        }
    }

    fn option_values(self, host: &mut dyn Host) -> Result<Option<[Options; 2]>> {
        let mut sides = <[Options; 2]>::default();
        for player in Player::BOTH {
            for option in self.moves(host, player)? {
                let Some(value) = option.value_unless_loopy(host)? else { return Ok(None) };
                sides[player].push(value);
            }
        }
        Ok(Some(sides))
    }

    /// The value of the ordinal sum with this base.
    fn beneath(self, host: &mut dyn Host, top: Game) -> Result<Option<Game>> {
        descend(host, |host| match self.plain(host)?.shape(host.store()) {
            // A sign form differs from the canonical one only by dominated options.
            Shape::Canonical(base) | Shape::Reduced(base) | Shape::Signs(base) => {
                host.store().games.canonical_ordinal_sum(base, top).map(Some)
            }
            Shape::Compound(Compound::Ordinal, base, middle) => match middle.beneath(host, top)? {
                Some(top) => base.beneath(host, top),
                None => Ok(None),
            },
            _ => {
                let sides = self.option_values(host)?;
                sides.map(|sides| host.store().games.ordinal_sum(sides, top)).transpose()
            }
        })
    }
}

/// The value, if the form's tree is the canonical one, however it came about.
fn canonical_tree(store: &Store, form: Form) -> Option<Game> {
    match form.shape(store) {
        Shape::Canonical(game) | Shape::Reduced(game) => Some(game),
        _ => None,
    }
}

/// Nim heaps played together: the shorter ends a conjunctive game, and a selective one is a single heap.
fn of_nimbers(store: &mut Store, rule: Compound, g: Form, h: Form) -> Option<Result<Game>> {
    let (g, h) = (canonical_tree(store, g)?, canonical_tree(store, h)?);
    let games = &mut store.games;
    let (g, h) = (games.as_nimber(g)?, games.as_nimber(h)?);
    let nimber = match rule {
        Compound::Conjunctive => g.min(h).clone(),
        Compound::Selective => g + h,
        _ => return None,
    };
    Some(games.nimber(nimber))
}
