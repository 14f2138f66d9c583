//! Cheap moves at a scale: series of numbers in which the late terms offer moves that cost less than any
//! option of the classical sum is away from it (Theorems 2 and 3).

use std::rc::Rc;

use num_bigint::BigInt;

use crate::infinite::real::Real;
use crate::infinite::sequence::within_reach;
use crate::infinite::series::classes::{as_number, held_real, is_numeric, is_short, number_form};
use crate::infinite::series::proof::Source::{Paper, Theorem};
use crate::infinite::series::proof::real_text;
use crate::infinite::series::sums::{extremes, strands};
use crate::infinite::series::terms::{Terms, every};
use crate::infinite::series::{Conclusion, NormalForm, Proof};
use crate::infinite::term::{Family, Formula, NumberTerm, Probe, Term};
use crate::number::{Cut, Number, simplest_between};
use crate::store::error::if_decided;
use crate::{Budget, Error, Form, Host, Result};

/// If the late terms are multiples of one power of ω that converge, or their exponents fall to one cut, and
/// no exponent lies lower, the sum is the classical one.
pub fn convergent(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let Some((scale, exponents, from)) = exponents(host, terms)? else { return Ok(None) };
    if exponents.iter().any(|y| scale > *y) {
        return Ok(None);
    }
    let terms = terms.advanced(host, &from)?;
    let Some(y) = scale.neighbour() else { return falling(host, &terms).map(Some) };
    let (mut closed, mut rest) = (Vec::new(), Real::from(Number::ZERO));
    for term in terms.tail() {
        let multiple = match as_number(host, term)? {
            Some(number) => number.monomials().first().map(|it| Formula::from(it.1.clone())),
            None => term.as_formula(host)?,
        };
        let multiple = multiple.unwrap_or_default();
        rest = rest.plus(&multiple.sum_of_products(host.budget())?);
        closed.push(multiple.closed);
    }
    let Some([low, high]) = extremes(&strands(&closed, host.budget())?, host.budget())? else {
        return Ok(None);
    };
    if low != high {
        let is_cheap = y.is_zero()
            && terms.real_tail(host)?.is_some()
            && (terms.period().is_none()
                || terms.without_held_reals(host)?.0.has_non_dyadic_term(host)?);
        let early = is_cheap.then(|| terms.early_stop(host)).transpose()?;
        return early.map(|it| oscillating(host, &low.plus(&it), &high.plus(&it))).transpose();
    }
    let unit = Number::omega_to(y.clone());
    let sum = low.plus(&rest).times(&unit.clone().into())?.plus(&terms.early_stop(host)?);
    let converges = format!("the partial sums converge to {}", real_text(host, &sum)?);
    let sum = Conclusion::real(host, sum)?;
    let is_number = |term: &Term| {
        let number = if_decided(as_number(host, term))?.flatten();
        Ok(number.is_some() || matches!(term, Term::Formula(_)))
    };
    let proof = match exponents.iter().all(Number::is_zero) {
        true if every(terms.all(), is_number)? => {
            Proof::new("real", Paper("Theorem 3.1"), sum).because("every term is a real number")
        }
        true => Proof::new("real", Theorem(2), sum)
            .because("every term equals a real number, and each move in it costs a real"),
        false => Proof::new("cheap moves", Theorem(2), sum)
            .because(format!(
                "the terms are numbers, and the late ones are real multiples of {unit}"
            ))
            .because("no term has a smaller power of omega"),
    };
    Ok(Some(proof.because(converges)))
}

/// If the terms are numbers, and the exponents in the tail are one constant or fall to one cut: the cut
/// just below those, the exponents up to the round after which they fall, and that round.
pub fn exponents(host: &mut dyn Host, terms: &Terms) -> Result<Option<(Cut, Vec<Number>, BigInt)>> {
    let of = |host: &mut dyn Host, term: &Term| -> Result<Option<Vec<NumberTerm>>> {
        if let Term::Formula(_) | Term::Member(Family::Series(_)) = term {
            return Ok(Some(vec![NumberTerm::default()]));
        }
        let number = as_number(host, term)?;
        Ok(number.map(|number| number.monomials().iter().map(|it| it.0.clone()).collect()))
    };
    let (mut scales, mut from) = (Vec::new(), BigInt::ZERO);
    for term in terms.tail() {
        let Some(exponents) = of(host, term)? else { return Ok(None) };
        for y in exponents {
            scales.push(match y.as_constant() {
                Some(y) => Cut::below(y),
                None if y.trend(&mut from, host.budget())?.is_lt() => y.limit(host.budget())?,
                None => return Ok(None),
            });
        }
    }
    scales.dedup();
    let (Ok([scale]), mut early) = (<[Cut; 1]>::try_from(scales), Vec::new()) else {
        return Ok(None);
    };
    for (term, rounds) in terms.advanced(host, &(&from + 1u8))?.prefix() {
        if let Some(form) = term.as_constant()
            && (held_real(host, form)?.is_some() || is_short_numeric(host, form)?)
        {
            // Each move in it costs a real.
            early.push(Number::ZERO);
            continue;
        }
        let Some(exponents) = of(host, term)? else { return Ok(None) };
        for y in exponents {
            let count = if y.as_constant().is_some() { 1 } else { within_reach(&rounds)? };
            for n in 0..count {
                early.push(y.at(&n.into(), host.budget())?);
            }
        }
    }
    Ok(Some((scale, early, from)))
}

/// Whether it is a form like {−1|1}, which equals a dyadic but is no number.
fn is_short_numeric(host: &mut dyn Host, form: Form) -> Result<bool> {
    Ok(number_form(host, form)?.is_none()
        && is_numeric(host, &Term::Constant(form), &Probe::default())?
        && is_short(host, form)?)
}

/// The sum is the normal form that collects the terms.
fn falling(host: &mut dyn Host, terms: &Terms) -> Result<Proof> {
    let (early, mut round) = (terms.early_stop(host)?, NumberTerm::default());
    for term in terms.tail() {
        round = round.plus(&as_number(host, term)?.unwrap_or_default(), host.budget())?;
    }
    let late = NormalForm::new(Number::ZERO, round, host.budget())?;
    let sum = match (late.closed(host.budget())?, early.as_exact()) {
        (Some(late), _) => Conclusion::real(host, early.plus(&late.into()))?,
        (None, Some(early)) => Conclusion::NormalForm(Rc::new(late.moved(early))),
        (None, None) => return Err(Error::undecided("a normal form begins with an inexact real")),
    };
    Ok(Proof::new("cheap moves", Theorem(2), sum)
        .because("the terms are numbers, whose exponents fall for ever, and the late ones lie below all the early ones")
        .because("late moves cost less than any of those powers of omega, so the terms add up as in a normal form"))
}

/// Where reals have no limit, the sum is the simplest number from the liminf to the limsup.
fn oscillating(host: &mut dyn Host, low: &Real, high: &Real) -> Result<Proof> {
    let [from, to] = [low, high].map(|limit| real_text(host, limit));
    let value = simplest_from_to(low, high, host.budget())?;
    Ok(Proof::new("cheap moves", Theorem(3), Conclusion::number(host, value)?)
        .because("the terms are numbers without an infinitesimal part")
        .because("some real term is not dyadic, or they take infinitely many values")
        .because(format!("the partial sums have liminf {} and limsup {}", from?, to?)))
}

/// The simplest number from `low` to `high`, which differ by a positive real: the first prefix of a
/// number between them that is itself between them.
fn simplest_from_to(low: &Real, high: &Real, budget: &Budget) -> Result<Number> {
    let mut bounds =
        [Cut::below(low.floor(budget)?), Cut::below(high.floor(budget)? + Number::ONE)];
    loop {
        budget.tick()?;
        let candidate = simplest_between(&bounds[0], &bounds[1], budget)?;
        if low.compare(&candidate.clone().into(), budget)?.is_gt() {
            bounds[0] = Cut::above(candidate);
        } else if high.compare(&candidate.clone().into(), budget)?.is_lt() {
            bounds[1] = Cut::below(candidate);
        } else {
            return Ok(candidate);
        }
    }
}
