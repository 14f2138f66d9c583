//! How high the sums of the late terms get. A game is *small* at a *scale*, which is a cut, if it lies between
//! numbers whose exponents are below that cut.

use num_bigint::BigInt;
use num_traits::Zero;

use super::classes::{as_number, held_real, is_short_dicotic, leaves};
use super::rank::{number_for_right, ordinal_bound};
use super::sections::sections;
use super::sums::tends_to_infinity;
use super::terms::{Terms, every};
use crate::infinite::sequence::Description;
use crate::infinite::term::{Combination, NumberTerm, RealTerm, Term, rational};
use crate::number::{Cut, Number, simplest_between};
use crate::{Budget, Form, Host, Player, Result};

/// The scale at which the late terms are small while their sums pass all that is small, and the same terms
/// with only such ones left in the tail.
pub fn scale(host: &mut dyn Host, terms: &Terms) -> Result<Option<(Cut, Terms)>> {
    let (mut means, from) = (Vec::new(), &mut BigInt::zero());
    for term in terms.tail() {
        let Some(Envelope { mean, heating }) = envelope(host, term, from)? else { return Ok(None) };
        // What is sure to be added a round later.
        means.push(
            mean.substituted(&1.into(), &1.into(), host.budget())?
                .minus(&heating, host.budget())?,
        );
    }
    let Some(scale) = scale_of_numbers(host, &means, from)? else { return Ok(None) };
    let lambda = least_large(&scale, host.budget())?;
    let is_small = |term: &Term| match term {
        Term::Constant(form) => {
            Ok(number_for_right(host, *form)?.is_some() || is_small(host, *form, &scale)?)
        }
        _ if scale > Number::ZERO => has_bounded_parts(host, term, &lambda),
        _ => Ok(as_number(host, term)?.is_some() || is_short_dicotic(host, term)?),
    };
    if !every(terms.tail(), is_small)? {
        return Ok(None);
    }
    Ok(Some((scale, terms.advanced(host, &(&*from + 1u8))?)))
}

/// The same scale for a tail of numbers, which are small from `from` on. This raises `from`.
fn scale_of_numbers(
    host: &mut dyn Host,
    tail: &[NumberTerm],
    from: &mut BigInt,
) -> Result<Option<Cut>> {
    let budget = host.budget();
    let mut leaders = Vec::new();
    for number in tail {
        leaders.push(number.eventual_form(from, budget)?.into_iter().next().unwrap_or_default());
    }
    let mut top: Option<&NumberTerm> = None;
    for (exponent, _) in leaders.iter().filter(|(_, coefficient)| !coefficient.is_zero()) {
        if top.map_or(Ok(true), |top| {
            Ok(exponent.minus(top, budget)?.eventual_sign(from, budget)?.is_gt())
        })? {
            top = Some(exponent);
        }
    }
    let Some(top) = top else { return Ok(None) };
    let diverges = if top.as_constant().is_some() {
        let coefficient = |(exponent, coefficient): &(NumberTerm, RealTerm)| {
            Ok(if exponent.minus(top, budget)?.is_zero() {
                coefficient.clone()
            } else {
                RealTerm::default()
            })
        };
        tends_to_infinity(&leaders.iter().map(coefficient).collect::<Result<Vec<_>>>()?, budget)?
    } else {
        every(&leaders, |(_, coefficient)| Ok(coefficient.eventual_sign(budget)?.0.is_ge()))?
    };
    match top.as_constant() {
        _ if !diverges => Ok(None),
        Some(y) => Ok(Some(Cut::above(y))),
        None => ordinal_bound(top, from, budget)?.map(|_| top.limit(budget)).transpose(),
    }
}

/// The least ordinal that is not small.
pub fn least_large(scale: &Cut, budget: &Budget) -> Result<Number> {
    simplest_between(&Cut::beside(Number::ZERO, Player::Left, scale.clone()), &Cut::top(), budget)
}

/// Whether all the followers of a form are small.
pub fn is_small(host: &mut dyn Host, form: Form, scale: &Cut) -> Result<bool> {
    match *scale > Number::ZERO {
        true => least_large(scale, host.budget()).and_then(|it| is_bounded(host, form, &it)),
        false => form.is_dicotic(host),
    }
}

/// Whether every follower of the form lies between −β and β for some ordinal β below λ.
fn is_bounded(host: &mut dyn Host, form: Form, lambda: &Number) -> Result<bool> {
    if held_real(host, form)?.is_some() {
        return Ok(true);
    }
    every(leaves(host, form)?, |leaf| {
        Ok(simplest_between(&Cut::above(leaf.number.abs()), &Cut::top(), host.budget())? < *lambda)
    })
}

/// Whether the fixed games in a late term are bounded by an ordinal below λ. Under braces, the numbers
/// that vary must be finite too.
pub fn has_bounded_parts(host: &mut dyn Host, term: &Term, lambda: &Number) -> Result<bool> {
    let is_inner_bounded = |part: &Term| {
        let is_finite = match part {
            Term::Number(number)
            | Term::SignForm(number)
            | Term::Combination(Combination { number, .. }) => number.as_real().is_some(),
            _ => true,
        };
        Ok(is_finite && has_bounded_parts(host, part, lambda)?)
    };
    match term {
        Term::Braces(sides) => every(sides.iter().flatten(), is_inner_bounded),
        Term::Sum(parts) => every(parts, is_inner_bounded),
        Term::Constant(form) => is_bounded(host, *form, lambda),
        Term::Combination(sum) => {
            every(&sum.multiples, |&(game, _)| is_bounded(host, game.into(), lambda))
        }
        Term::Stalk(_) => Ok(false),
        _ => Ok(true),
    }
}

/// What a late term is sure to add to a sum, by Lemma 6.
pub struct Envelope {
    /// Its mean, or less.
    pub mean: NumberTerm,
    /// How much hotter it will be a round later, if it is a switch that keeps getting hotter.
    pub heating: NumberTerm,
}

/// It holds from `from` on, which this raises.
pub fn envelope(host: &mut dyn Host, term: &Term, from: &mut BigInt) -> Result<Option<Envelope>> {
    if let Term::Constant(form) = term
        && let Some(real) = form.as_real(host)?
    {
        let unit = rational(1u64 << 40);
        let below = real.scaled(&unit).floor(host.budget())? * Number::from(unit.recip());
        return Ok(Some(Envelope {
            mean: NumberTerm::constant(&below)?,
            heating: NumberTerm::default(),
        }));
    }
    let Term::Braces(sides) = term else {
        return Ok(mean(host, term)?.map(|mean| Envelope { mean, heating: NumberTerm::default() }));
    };
    let late = Description { prefix: Vec::new(), tail: vec![term.clone()] };
    let late = late.probed(host, 0, |host, term, probe| term.simplified(host, probe))?;
    if let [value] = &late.tail[..]
        && !matches!(value, Term::Braces(_))
    {
        // The value is a term in the rounds since its stretch began.
        let start = late.prefix_length();
        let value = value.shifted(&-&start, host.budget());
        *from = start.max(from.clone());
        return envelope(host, &value?, from);
    }
    let [left, right] = sections(host, term, from)?.map(|section| section.stop);
    let is_switch = every(sides.iter().flatten(), |option| {
        let [left, right] = sections(host, option, from)?;
        Ok(left.stop.minus(&right.stop, host.budget())?.is_zero())
    })?;
    if !is_switch {
        return Ok(Some(Envelope { mean: right, heating: NumberTerm::default() }));
    }
    let budget = host.budget();
    let heat = left.minus(&right, budget)?.scaled(&rational(2).recip());
    let rise = heat.difference(budget)?;
    let heating =
        if rise.eventual_sign(from, budget)?.is_gt() { rise } else { NumberTerm::default() };
    Ok(Some(Envelope { mean: right.plus(&heat, budget)?, heating }))
}

/// The mean value. A sum of copies of finitely many games stays within a fixed distance of its mean.
pub fn mean(host: &mut dyn Host, term: &Term) -> Result<Option<NumberTerm>> {
    if matches!(term, Term::Braces(_)) {
        return Ok(None);
    }
    let sum = term.combination(host)?;
    let mean = sum.multiples.iter().try_fold(sum.number, |mean, (game, count)| {
        let unit = NumberTerm::constant(&host.store().games.mean(*game)?)?;
        mean.plus(&unit.times(&count.clone().into(), host.budget())?, host.budget())
    });
    mean.map(Some)
}
