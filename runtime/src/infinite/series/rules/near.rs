//! Convergent series of games that are infinitely near to reals.

use std::cmp::Ordering;

use crate::form::Shape;
use crate::infinite::real::Real;
use crate::infinite::series::classes::{as_real, is_short_dicotic, number_form};
use crate::infinite::series::proof::Source::Theorem;
use crate::infinite::series::proof::real_text;
use crate::infinite::series::rank::rank_of_rounds;
use crate::infinite::series::sums::{classical_sum, strands};
use crate::infinite::series::terms::Terms;
use crate::infinite::series::{Conclusion, Proof};
use crate::infinite::term::{Combination, NumberTerm, Probe, Term};
use crate::number::{Cut, Number, ordinal_add};
use crate::store::error::if_decided;
use crate::{Error, Form, Host, Player, Result};

/// Let the real parts converge to r, and let Right have rank k in the moves that keep the real part of a
/// term. The sum is r if the real partial sums keep crossing r. If they stay below it, the sum is r − k/ω,
/// or r − 1/√ω if k is ω; but it is r then too if the terms are dyadic and r is not.
pub fn near_reals(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let mut is_surreal = false;
    let reals = terms.description.map(|term| match parts(host, term)? {
        Some((real, _)) => Ok(real),
        None => {
            is_surreal = true;
            let number =
                term.as_constant().map(|form| number_form(host, form)).transpose()?.flatten();
            let real = number.filter(Number::is_finite).map(|number| real_part(&number));
            Form::number(
                host.store(),
                real.ok_or_else(|| Error::undecided("a term is near no real"))?,
            )
            .map(Term::Constant)
        }
    });
    let Some(description) = if_decided(reals)? else { return Ok(None) };
    let reals = Terms { description };
    let Some(tail) = reals.real_tail(host)? else { return Ok(None) };
    let Some(limit) = classical_sum(host, reals.description.clone())? else { return Ok(None) };
    let trends =
        strands(&tail, host.budget())?.into_iter().map(|strand| Ok(strand.trend(host.budget())?.0));
    let trends = trends.collect::<Result<Vec<_>>>()?;
    let is_crossing = trends.contains(&Ordering::Greater) && trends.contains(&Ordering::Less);
    if !is_crossing && trends.iter().any(|trend| trend.is_le()) {
        return Ok(None);
    }
    let Some(rank) = near_rank(host, terms)? else { return Ok(None) };
    let (rank, fact) = if is_crossing {
        (Number::ZERO, "they lie on both sides of it infinitely often".to_owned())
    } else if rank.is_zero() || reals.has_non_dyadic_term(host)? || is_dyadic(&limit)? {
        let fact =
            format!("they stay below it, and Right has rank {rank} in the moves that keep them");
        (rank, fact)
    } else if is_surreal {
        return Ok(None);
    } else {
        (Number::ZERO, "they stay below it, and are dyadic while it is not".to_owned())
    };
    let converges =
        format!("the partial sums of the reals converge to {}", real_text(host, &limit)?);
    let reach = Cut::beside(Number::ZERO, Player::Right, Cut::below(Number::ZERO));
    let loss = reach.later_prefix(&Number::ZERO, &rank, host.budget())?;
    let (rule, theorem) = if is_crossing { ("cheap moves", 3) } else { ("reach", 5) };
    let proof =
        Proof::new(rule, Theorem(theorem), Conclusion::real(host, limit.plus(&loss.into()))?);
    let near = "each term is a real, or a real plus something infinitesimal";
    Ok(Some(proof.because(near).because(converges).because(fact)))
}

/// The real and the short dicotic game that a term adds up to. Right's moves in the term are those in the
/// dicotic game for as long as he has any, as the translation theorem says of a canonical form.
fn parts(host: &mut dyn Host, term: &Term) -> Result<Option<(Term, Term)>> {
    let zero = Term::Constant(Form::ZERO);
    if as_real(host, term)?.is_some() {
        return Ok(Some((term.clone(), zero)));
    }
    if is_short_dicotic(host, term)? {
        return Ok(Some((zero, term.clone())));
    }
    let (number, rest) = match term {
        Term::Combination(sum) => {
            let rest = Combination { number: NumberTerm::default(), ..sum.clone() };
            (sum.number.clone(), Term::combined(host, rest)?)
        }
        Term::Constant(form)
            if let Shape::Canonical(game) | Shape::Reduced(game) = form.shape(host.store()) =>
        {
            let games = &mut host.store().games;
            let stop = games.stop(game, Player::Left);
            let (number, negative) = (NumberTerm::constant(&stop)?, games.number(-stop)?);
            (number, Term::Constant(games.add(game, negative)?.into()))
        }
        _ => return Ok(None),
    };
    let fits = number.as_real().is_some() && is_short_dicotic(host, &rest)?;
    fits.then(|| Ok((Term::number(host, number)?, rest))).transpose()
}

/// The supremum of Right's ranks in the moves that keep the real parts, if it is known.
fn near_rank(host: &mut dyn Host, terms: &Terms) -> Result<Option<Number>> {
    let mut late = Number::ZERO;
    for term in terms.tail() {
        let Some((_, dicotic)) = parts(host, term)? else { return Ok(None) };
        let is_nonzero =
            |host: &mut dyn Host, it: &Term, probe: &Probe| Ok(!it.is_zero(host, probe)?);
        match dicotic.as_constant() {
            Some(form) if !form.has_move(host, Player::Right)? => {}
            None if !dicotic.often(host, is_nonzero)? => return Ok(None),
            _ => late = Number::omega(),
        }
    }
    let mut early = Number::ZERO;
    for (term, rounds) in terms.prefix() {
        let near = parts(host, term)?.map_or(term.clone(), |(_, dicotic)| dicotic);
        early = early + rank_of_rounds(host, &near, &rounds, &Cut::below(Number::ZERO))?;
    }
    ordinal_add(&early, &late, host.budget()).map(Some)
}

fn real_part(finite: &Number) -> Number {
    Number::from_terms(finite.terms().take(1).filter(|(exponent, _)| exponent.is_zero()))
}

fn is_dyadic(real: &Real) -> Result<bool> {
    real.as_exact()
        .map(Number::is_dyadic)
        .ok_or_else(|| Error::undecided("it is not known whether the limit is dyadic"))
}
