//! Right's rank, r(G) = sup (r(Gᴿ) + 1): how long he can go on moving in a form by himself.
//!
//! Ranks add naturally, and a number's rank is its count of minus signs. At a scale, only the moves that
//! are [near](super::reach) count.

use std::rc::Rc;

use num_bigint::BigInt;
use num_traits::Zero;
use rustc_hash::FxHashMap;

use super::classes::{has_exponents, is_short, number_form};
use super::terms::{Terms, every};
use super::{Series, Summation};
use crate::form::{Class, Compound, Shape};
use crate::infinite::real::Real;
use crate::infinite::sequence::within_reach;
use crate::infinite::term::{Combination, NumberTerm, Probe, Ring, Term};
use crate::number::{Cut, Number, nim_sum, ordinal_add, ordinal_sub, simplest_between};
use crate::short::{Game, Leaf};
use crate::store::budget::descend;
use crate::{Budget, Error, Form, Host, Player, Result};

/// The rank of a number for Right, or of a game that is small at this scale.
pub fn rank(host: &mut dyn Host, form: Form, scale: &Cut) -> Result<Number> {
    let Some(number) = number_for_right(host, form)? else {
        return rank_with(host, form, &mut FxHashMap::default());
    };
    let budget = host.budget();
    let far = far_part(&number, scale, budget)?.rank(Player::Right, budget)?;
    ordinal_sub(&number.rank(Player::Right, budget)?, &far, budget)
}

/// The shortest prefix of a number that offers Right all its far moves.
pub fn far_part(number: &Number, scale: &Cut, budget: &Budget) -> Result<Number> {
    let reach = Cut::beside(number.clone(), Player::Left, scale.clone());
    simplest_between(&Cut::below(number.clone()), &reach, budget)
}

/// The number that it equals, if Right's moves in it lead only from prefix to prefix of that number.
pub fn number_for_right(host: &mut dyn Host, form: Form) -> Result<Option<Number>> {
    if form.as_real(host)?.is_some() {
        return Ok(None);
    }
    let value = form.value(host)?;
    let Some(number) = host.store().games.as_number(value).cloned() else { return Ok(None) };
    let is_number = match ordinary_series(host, form) {
        Some((series, sign)) => {
            series.proofs.iter().any(|proof| proof.is_number_for == Some(sign.opponent()))
        }
        None => number_form(host, form)?.is_some() || !form.has_move(host, Player::Right)?,
    };
    Ok(is_number.then_some(number))
}

fn ordinary_series(host: &mut dyn Host, form: Form) -> Option<(Rc<Series>, Player)> {
    let (form, sign) = form.unsigned(host.store());
    let series = form.downcast::<Series>(host.store())?;
    (series.summation == Summation::Ordinary).then_some((series, sign))
}

fn rank_with(
    host: &mut dyn Host,
    form: Form,
    known: &mut FxHashMap<Form, Number>,
) -> Result<Number> {
    if let Some(rank) = known.get(&form) {
        return Ok(rank.clone());
    }
    let rank = descend(host, |host| match form.shape(host.store()) {
        Shape::Canonical(game) | Shape::Reduced(game) | Shape::Signs(game)
            if let Some(leaf) = host.store().games.as_leaf(game).cloned() =>
        {
            leaf_rank(&leaf, host.budget())
        }
        Shape::Compound(Compound::Disjunctive, g, h) => {
            Ok(rank_with(host, g, known)? + rank_with(host, h, known)?)
        }
        _ if let Some((series, sign)) = ordinary_series(host, form) => {
            let terms = Terms::new(host, series.description.clone().ok_or_else(unknown_rank)?)?;
            let terms = if sign == Player::Left { terms } else { terms.negated(host)? };
            total_rank(host, &terms, &Cut::top())
        }
        _ if let Some(real) = form.unsigned(host.store()).0.downcast::<Real>(host.store())
            && real.is_real()
            && !real.is_in(Class::Dyadic, host.budget())? =>
        {
            Ok(Number::omega())
        }
        _ => form.moves(host, Player::Right)?.into_iter().try_fold(Number::ZERO, |most, option| {
            Ok(most.max(rank_with(host, option, known)? + Number::ONE))
        }),
    })?;
    known.insert(form, rank.clone());
    Ok(rank)
}

/// Right takes the ups one at a time and then the nimber, but any downs at once. The number is last.
fn leaf_rank(leaf: &Leaf, budget: &Budget) -> Result<Number> {
    let moves = if leaf.ups.sign().is_ge() {
        nim_sum(&leaf.nimber, &i64::from(!leaf.ups.half().is_integer()).into()) + leaf.ups.clone()
    } else {
        Number::from(1 + i64::from(leaf.ups == -Number::ONE && leaf.nimber == Number::ONE))
    };
    ordinal_add(&leaf.number.rank(Player::Right, budget)?, &moves, budget)
}

/// The rank of t(0) + … + t(rounds − 1).
pub fn rank_of_rounds(
    host: &mut dyn Host,
    term: &Term,
    rounds: &BigInt,
    scale: &Cut,
) -> Result<Number> {
    if let Term::Constant(form) = term {
        return Ok(rank(host, *form, scale)? * Number::from(rounds.clone()));
    }
    if has_exponents(host, term, |y| scale < y)? {
        return Ok(Number::ZERO);
    }
    if rounds.bits() > 6
        && let Some(number) = term.number_value(host)?
    {
        let unit = scale.neighbour().filter(|y| !y.is_ordinal()).map(|y| Number::omega_to(-y));
        let number =
            number.times(&NumberTerm::constant(&unit.unwrap_or(Number::ONE))?, host.budget())?;
        // The first may be 0, whose sign says nothing of the others.
        let (probe, rest) =
            (Probe::default(), number.substituted(&1.into(), &1.into(), host.budget())?);
        if rest
            .is_ordinal(&probe, host.budget())
            .or_else(|error| probe.modulus().map(|_| false).ok_or(error))?
            && probe.count().is_none_or(|count| count + 1u8 >= *rounds)
        {
            return rank_of_rounds(host, term, &1.into(), scale);
        }
    }
    (0..within_reach(rounds)?).try_fold(Number::ZERO, |total, n| {
        let form = term.at(host, &n.into())?;
        Ok(total + rank(host, form, scale)?)
    })
}

/// ρ, the supremum of the ranks of the partial sums.
pub fn total_rank(host: &mut dyn Host, terms: &Terms, scale: &Cut) -> Result<Number> {
    let (mut late, mut at_most, mut from) = (Number::ZERO, Number::ZERO, BigInt::zero());
    for term in terms.tail() {
        let [least, most] = tail_rank(host, term, scale, &mut from)?;
        (late, at_most) = (late.max(least), at_most.max(most));
    }
    if late != at_most {
        return Err(unknown_rank());
    }
    let mut early = Number::ZERO;
    for (term, rounds) in terms.advanced(host, &from)?.prefix() {
        early = early + rank_of_rounds(host, term, &rounds, scale)?;
    }
    ordinal_add(&early, &late, host.budget())
}

/// Bounds on the supremum of the ranks of t(n) + t(n+1) + …, which is 0 or a power of ω. They hold
/// for any n from `from` on, which this raises.
fn tail_rank(
    host: &mut dyn Host,
    term: &Term,
    scale: &Cut,
    from: &mut BigInt,
) -> Result<[Number; 2]> {
    let exactly = |rank: Number| Ok([rank.clone(), rank]);
    match term {
        Term::Constant(form) => match rank(host, *form, scale)?.leading_term() {
            Some((exponent, _)) => exactly(Number::omega_to(exponent + Number::ONE)),
            None => exactly(Number::ZERO),
        },
        Term::Number(number) | Term::SignForm(number) => {
            exactly(number_rank(number, scale, from, host.budget())?)
        }
        Term::Combination(Combination { number, multiples, nimbers }) => {
            let is_finite = number.as_real().is_some()
                && nimbers.iter().all(|nimber| nimber.as_real().is_some());
            if !is_finite || !every(multiples, |&(game, _)| is_short(host, game.into()))? {
                return Err(unknown_rank());
            }
            // Ups, or one nimber, make it a game that is not a number, in which Right can move.
            let always_moves = match multiples[..] {
                [] => nimbers.len() == 1,
                [(game, _)] => game == Game::UP,
                _ => false,
            };
            let most = number_rank(number, scale, from, host.budget())?.max(Number::omega());
            Ok([
                if always_moves || most > Number::omega() { most.clone() } else { Number::ZERO },
                most,
            ])
        }
        Term::Braces([_, options]) if options.is_empty() => exactly(Number::ZERO),
        Term::Braces([_, parts]) | Term::Sum(parts) => {
            // A move in braces adds 1 to the rank, and infinitely many add ω.
            let least = if let Term::Sum(_) = term { Number::ZERO } else { Number::omega() };
            parts.iter().try_fold([least.clone(), least], |[least, most], part| {
                let [low, high] = tail_rank(host, part, scale, from)?;
                Ok([least.max(low), most.max(high)])
            })
        }
        Term::Stalk(_) | Term::Formula(_) | Term::Member(_) => Err(unknown_rank()),
    }
}

/// With ordinal exponents, the signs of c·ω^y are those of c, each ω^y times, and those of a normal
/// form are those of its terms in turn. So c gives no minus if it is a positive integer, finitely
/// many if it is dyadic, and otherwise ω. The minus signs of an exponent at the scale are far.
fn number_rank(
    number: &NumberTerm,
    scale: &Cut,
    from: &mut BigInt,
    budget: &Budget,
) -> Result<Number> {
    let mut rank = Number::ZERO;
    for (exponent, coefficient) in number.eventual_form(from, budget)? {
        let exponents = match exponent.as_constant() {
            Some(y) if scale.neighbour() == Some(&y) => y.rank(Player::Left, budget)? + Number::ONE,
            _ => ordinal_bound(&exponent, from, budget)?.ok_or_else(unknown_rank)?,
        };
        let mut enters = |ring| -> Result<bool> {
            let entry = coefficient.enters(ring, budget)?;
            Ok(entry.map(|entry| *from = entry.max(from.clone())).is_some())
        };
        if coefficient.eventual_sign(budget)?.0.is_gt() && enters(Ring::Integers)? {
            continue;
        }
        let is_taller = exponent.as_constant().is_some() && !enters(Ring::Dyadics)?;
        rank = rank.max(Number::omega_to(exponents + Number::from(i64::from(is_taller))));
    }
    Ok(rank)
}

/// The least ordinal above all the values from `from` on, if they are provably ordinals there. This
/// raises `from`.
pub fn ordinal_bound(
    term: &NumberTerm,
    from: &mut BigInt,
    budget: &Budget,
) -> Result<Option<Number>> {
    if let Some(constant) = term.as_constant() {
        return Ok(constant.is_ordinal().then(|| constant + Number::ONE));
    }
    for (exponent, coefficient) in term.eventual_form(from, budget)? {
        match coefficient.enters(Ring::Integers, budget)? {
            Some(entry) if coefficient.eventual_sign(budget)?.0.is_gt() => {
                *from = entry.max(from.clone())
            }
            _ => return Ok(None),
        }
        if ordinal_bound(&exponent, from, budget)?.is_none() {
            return Ok(None);
        }
    }
    term.trend(from, budget)?;
    simplest_between(&term.limit(budget)?, &Cut::top(), budget).map(Some)
}

fn unknown_rank() -> Error {
    Error::undecided("it is not known how many moves the terms offer")
}
