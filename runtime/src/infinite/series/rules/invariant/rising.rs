//! Tails whose partial sums rise in the end, and all need the same ordinal to make their roofs. The
//! late roofs then rise too, and the floors get as high as the partial sums.

use num_bigint::BigInt;
use num_traits::Zero;

use super::drift::{Drift, past_monad};
use super::periodic::block;
use super::real::tail_sum;
use super::roofs::{between, early_roofs};
use super::tail_alone;
use crate::infinite::sequence::total;
use crate::infinite::series::Proof;
use crate::infinite::series::classes::is_nonnegative;
use crate::infinite::series::reach::Reach;
use crate::infinite::series::sections::sections;
use crate::infinite::series::terms::{Terms, every, is_often_nonzero};
use crate::infinite::term::{NumberTerm, Term};
use crate::number::{Cut, Number};
use crate::short::Game;
use crate::store::error::if_decided;
use crate::{Form, Host, Player, Result};

/// The most periods that are added up in search of a sum ≥ 0.
const MOST_PERIODS: usize = 1024;

pub fn rising(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let terms = terms.values(host)?;
    let (terms, drift) = if let Some(found) = nonnegative_tail(host, &terms)? {
        found
    } else if let Some(gap) = gap(host, &terms)?
        && let Some(rounds) = lowest_rounds(host, &terms)?
    {
        (terms.advanced(host, &rounds)?, gap)
    } else {
        return Ok(None);
    };
    let one = host.store().games.number(Number::ONE)?;
    let fact = match drift {
        Drift::Gap(_) => "the sums of the late terms pass every multiple of each one of them",
        _ if drift.stays_under(host, Game::ZERO, one)? => {
            "the late terms are >= 0, infinitely many are > 0, and their sums stay below 1"
        }
        _ => return Ok(None),
    };
    let roofs = early_roofs(host, &terms.description, vec![(Game::ZERO, drift.clone())])?;
    let head = terms.description.prefix_total(host)?;
    let floors = vec![(host.store().games.negate(head)?, drift)];
    between(host, &[roofs, floors], ("rising", 10), fact)
}

/// The same terms with a tail that is ≥ 0 and has infinitely many terms > 0, and the drift of its sums.
pub fn nonnegative_tail(host: &mut dyn Host, terms: &Terms) -> Result<Option<(Terms, Drift)>> {
    let Some(from) = nonnegative_from(host, terms.tail())? else { return Ok(None) };
    let mut later = from.clone();
    let is_small = |term| {
        let sections = sections(host, term, &mut later)?;
        every(sections.iter().flat_map(|section| section.stop.monomials()), |(exponent, _)| {
            Ok(exponent.eventual_sign(&mut later, host.budget())?.is_lt())
        })
    };
    let is_small = if_decided(every(terms.tail(), is_small))? == Some(true);
    let terms = terms.advanced(host, if is_small { &later } else { &from })?;
    let drift = if let Some(period) = terms.period()
        && let step = total(host, &period)?
        && let Some(drift) = Drift::of_multiples(host, step)?
    {
        (step != Game::ZERO).then_some(drift)
    } else if let Some(gap) = gap(host, &terms)? {
        Some(gap)
    } else if !is_often_nonzero(host, &terms)? {
        None
    } else if is_small {
        let step = tail_alone(&terms).advanced(host, &2.into())?.description.prefix_total(host);
        let step = if_decided(step)?.unwrap_or(Game::ZERO);
        let bound = past_monad(&Number::ZERO, Player::Left);
        Some(Drift::Infinitesimal { step, copies: 1, bound })
    } else {
        tail_sum(host, &terms)?.map(Drift::Limit)
    };
    Ok(drift.map(|drift| (terms, drift)))
}

/// The drift of a tail whose sums pass every ordinal below a power of ω, which bounds each term.
fn gap(host: &mut dyn Host, terms: &Terms) -> Result<Option<Drift>> {
    let found = if_decided(Reach::of_later(host, &tail_alone(terms)))?.flatten();
    let is_ordinal = |reach: &Reach| reach.scale.neighbour().is_none_or(Number::is_ordinal);
    let found = found.filter(|reach| !reach.has_large_number && is_ordinal(reach));
    Ok(found.map(|reach| Drift::Gap(Cut::beside(Number::ZERO, Player::Left, reach.scale))))
}

/// A number of rounds after which each partial sum is ≥ an earlier one.
fn lowest_rounds(host: &mut dyn Host, terms: &Terms) -> Result<Option<BigInt>> {
    if let Some(period) = terms.period() {
        return Ok(block(host, &period, MOST_PERIODS)?.map(|(rounds, _)| rounds.into()));
    }
    let zero = Term::Constant(Form::ZERO);
    let mut step = terms.tail().iter().try_fold(zero, |sum, term| sum.plus(host, term))?;
    let steps = terms.tail().iter().map(|term| {
        let (next, last) = (term.shifted(&1.into(), host.budget())?, term.negated(host)?);
        step = step.plus(host, &next)?.plus(host, &last)?;
        Ok(step.clone())
    });
    let steps = steps.collect::<Result<Vec<_>>>()?;
    Ok(nonnegative_from(host, &steps)?.map(|from| from + 1u8))
}

/// A round from which the terms are provably ≥ 0.
pub fn nonnegative_from(host: &mut dyn Host, terms: &[Term]) -> Result<Option<BigInt>> {
    let mut from = BigInt::zero();
    let holds = every(terms.iter().cloned(), |mut term| {
        // A positive number outweighs the infinitesimals.
        if let Term::Combination(sum) = &mut term
            && sum.number.eventual_sign(&mut from, host.budget())?.is_gt()
        {
            (sum.number, sum.nimbers) = (NumberTerm::default(), Vec::new());
            sum.multiples.retain(|&(game, _)| !host.store().games.is_infinitesimal(game));
        }
        term.eventually(host, &mut from, is_nonnegative)
    })?;
    Ok(holds.then_some(from))
}
