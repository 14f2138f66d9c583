//! Conway's product GH, whose options are the disjunctive sums G′H + GH′ − G′H′: Left's when the same
//! player made both moves. Equal games can have different products.

use std::any::Any;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{Facts, Form, Lazy, LazyGame, Shape, Store, Worth};
use crate::number::{Number, nim_product};
use crate::short::{Game, Options, Page};
use crate::store::budget::descend;
use crate::{Host, Player, Result};

/// The form of a product.
#[derive(PartialEq, Hash)]
pub struct Product {
    pub factors: [Form; 2],
    field: Option<Field>,
}

/// A class of forms among which the value of a product depends only on the values of its factors.
#[derive(Clone, Copy, PartialEq, Hash)]
enum Field {
    Numbers,
    Nimbers,
}

#[doc(hidden)]
impl Form {
    /// Its value is found at once, so it prints and adds as that.
    pub fn conway_product(self, host: &mut dyn Host, other: Self) -> Result<Self> {
        self.value(host)?;
        other.value(host)?;
        let factors = [self, other].map(|factor| factor.resolved(host.store()));
        if factors.contains(&Self::ZERO) {
            return Ok(Self::ZERO);
        }
        let worth = Worth::Loopfree(value(host, factors, &mut FxHashMap::default())?);
        let store = host.store();
        let discarded = store.inherited(factors).discarded;
        let product = Product { factors, field: common_field(store, factors) };
        let facts = Facts { worth, discarded, implicit: true, ..Facts::default() };
        store.intern(Shape::Lazy(LazyGame(Rc::new(product))), facts)
    }
}

impl Lazy for Product {
    fn moves(&self, host: &mut dyn Host, player: Player) -> Result<Vec<Form>> {
        let mut options = Vec::new();
        each_option(host, self.factors, player, |host, terms| {
            let [a, b, c] = terms.map(|[g, h]| g.conway_product(host, h));
            let parts = [a?, b?, c?.negate(host.store())?];
            Form::sum_of(host.store(), &parts).map(|option| options.push(option))
        })?;
        Ok(options)
    }

    fn value(&self, host: &mut dyn Host) -> Result<Option<Game>> {
        value(host, self.factors, &mut FxHashMap::default()).map(Some)
    }

    fn write(&self, host: &mut dyn Host, page: &mut Page) -> Result<()> {
        page.push("conway_product");
        for (before, factor) in ["(", ", "].into_iter().zip(self.factors) {
            page.math(before);
            descend(host, |host| factor.write_form(host, page))?;
        }
        page.math(")");
        Ok(())
    }

    fn is_impartial(&self) -> bool {
        self.field == Some(Field::Nimbers)
    }

    fn is_same(&self, other: &dyn Lazy) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }

    fn digest(&self) -> u64 {
        FxBuildHasher.hash_one(self)
    }
}

/// Visits the factors of the three terms of each of the player's options.
fn each_option(
    host: &mut dyn Host,
    [g, h]: [Form; 2],
    player: Player,
    mut visit: impl FnMut(&mut dyn Host, [[Form; 2]; 3]) -> Result<()>,
) -> Result<()> {
    for first in Player::BOTH {
        let in_h = h.moves(host, first.times(player))?;
        for g1 in g.moves(host, first)? {
            in_h.iter().try_for_each(|&h1| visit(host, [[g1, h], [g, h1], [g1, h1]]))?;
        }
    }
    Ok(())
}

fn value(
    host: &mut dyn Host,
    factors: [Form; 2],
    known: &mut FxHashMap<[Form; 2], Game>,
) -> Result<Game> {
    if let Some(&value) = known.get(&factors) {
        return Ok(value);
    }
    let one = Form::number(host.store(), Number::ONE)?;
    if factors.contains(&Form::ZERO) {
        return Ok(Game::ZERO);
    } else if let Some(place) = factors.iter().position(|&factor| factor == one) {
        return factors[1 - place].value(host);
    } else if common_field(host.store(), factors).is_some() {
        let (g, h) = (factors[0].value(host)?, factors[1].value(host)?);
        let games = &mut host.store().games;
        if let (Some(x), Some(y)) = (games.as_number(g), games.as_number(h)) {
            return games.number(x.checked_mul(y, &games.budget)?);
        }
        if let (Some(m), Some(n)) = (games.as_nimber(g), games.as_nimber(h)) {
            return games.nimber(nim_product(m, n, &games.budget)?);
        }
    }
    let mut sides = <[Options; 2]>::default();
    for player in Player::BOTH {
        each_option(host, factors, player, |host, [a, b, c]| {
            let mut of = |factors| descend(host, |host| value(host, factors, known));
            let (a, b, c) = (of(a)?, of(b)?, of(c)?);
            let games = &mut host.store().games;
            let sum = games.add(a, b)?;
            games.subtract(sum, c).map(|option| sides[player].push(option))
        })?;
    }
    let value = host.store().games.braces(sides)?;
    known.insert(factors, value);
    Ok(value)
}

fn common_field(store: &Store, factors: [Form; 2]) -> Option<Field> {
    let [first, second] = factors.map(|factor| {
        let form = factor.unsigned(store).0;
        match form.shape(store) {
            Shape::Canonical(game) | Shape::Reduced(game) | Shape::Signs(game) => {
                let number = store.games.as_number(game).map(|_| Field::Numbers);
                number.or(store.games.as_nimber(game).map(|_| Field::Nimbers))
            }
            _ => form.downcast::<Product>(store)?.field,
        }
    });
    first.filter(|_| first == second)
}
