//! Where the partial sums go.
//!
//! Taken once a period, the partial sums have a closed term for their steps. For reals its sign settles, so
//! along each residue they are eventually monotone, and tend to a limit, finite or not.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::Zero;

use super::classes::is_nonnegative;
use super::terms::{Terms, every};
use crate::infinite::real::Real;
use crate::infinite::sequence::{Description, within_reach};
use crate::infinite::term::{Limit, RealTerm, Term};
use crate::short::Game;
use crate::store::budget::within_steps;
use crate::store::error::if_decided;
use crate::{Budget, Form, Host, Player, Result};

/// The most periods that are taken as one, since a period like ↑∗ is positive only when it is doubled.
const MOST_PERIODS: usize = 4;
/// How many rounds are searched for a partial sum that is ≥ 0.
const ROUNDS_SEARCHED: u8 = 16;
/// The most work on that sum, which is exponential in the number of hot terms.
const MOST_STEPS: u64 = 300_000;

/// The partial sums that end on one residue.
pub struct Strand {
    pub limit: Limit<Real>,
    /// The step from one of them to the next.
    steps: RealTerm,
}

impl Strand {
    /// Which way the sums move in the end, and a round from which they do.
    pub fn trend(&self, budget: &Budget) -> Result<(Ordering, BigInt)> {
        self.steps.eventual_sign(budget)
    }
}

/// The strand of each residue, for the sums of the tail alone.
pub fn strands(tail: &[RealTerm], budget: &Budget) -> Result<Vec<Strand>> {
    let round = tail.iter().try_fold(RealTerm::default(), |sum, term| sum.plus(term, budget))?;
    let whole = round.divergence()?.is_none().then(|| Real::sum(&round, budget)).transpose()?;
    let mut begun = RealTerm::default();
    let strand = |term: &RealTerm| {
        begun = begun.plus(term, budget)?;
        let steps = round.plus(&begun.shifted(1, budget)?, budget)?.minus(&begun, budget)?;
        let limit = match (steps.divergence()?, &whole) {
            (Some(player), _) => Limit::Infinite(player),
            // Written this way, the limits differ from each other by exact amounts.
            (None, Some(whole)) if let Ok(Limit::Finite(rest)) = begun.limit() => {
                Limit::Finite(whole.plus(&rest.into()))
            }
            (None, _) => Limit::Finite(
                Real::sum(&steps, budget)?.plus(&begun.at(&BigInt::zero(), budget)?.into()),
            ),
        };
        Ok(Strand { limit, steps })
    };
    tail.iter().map(strand).collect()
}

/// Whether the partial sums tend to +∞.
pub fn tends_to_infinity(tail: &[RealTerm], budget: &Budget) -> Result<bool> {
    let round = tail.iter().try_fold(RealTerm::default(), |sum, term| sum.plus(term, budget))?;
    Ok(round.divergence()? == Some(Player::Left)
        && strands(tail, budget)?
            .iter()
            .all(|strand| strand.limit == Limit::Infinite(Player::Left)))
}

/// The liminf and the limsup, if they are finite.
pub fn extremes(strands: &[Strand], budget: &Budget) -> Result<Option<[Real; 2]>> {
    let mut extremes: Option<[Real; 2]> = None;
    for strand in strands {
        let Limit::Finite(limit) = &strand.limit else { return Ok(None) };
        let [low, high] = extremes.get_or_insert_with(|| [limit.clone(), limit.clone()]);
        if limit.compare(low, budget)?.is_lt() {
            *low = limit.clone();
        } else if limit.compare(high, budget)?.is_gt() {
            *high = limit.clone();
        }
    }
    Ok(extremes)
}

/// For each residue, a round from which its partial sums provably never fall.
pub fn rises(host: &mut dyn Host, tail: &[Term]) -> Result<Vec<Option<BigInt>>> {
    let rise = |residue: usize| {
        let wrapped = tail[..=residue].iter().map(|term| term.shifted(&1.into(), host.budget()));
        let round = [tail[residue + 1..].to_vec(), wrapped.collect::<Result<_>>()?].concat();
        let (Some(step), mut from) = (if_decided(total(host, round))?, BigInt::zero()) else {
            return Ok(None);
        };
        Ok(step.eventually(host, &mut from, is_nonnegative)?.then_some(from))
    };
    (0..tail.len()).map(rise).collect()
}

/// The value of a sum of terms. Braces have no closed sum, unless they cancel or stand alone.
fn total(host: &mut dyn Host, terms: Vec<Term>) -> Result<Term> {
    let (mut sum, mut braces) = (Term::Constant(Form::ZERO), Vec::<Term>::new());
    for term in terms {
        let negative = term.negated(host)?;
        match braces.iter().position(|other| other.is_same(&negative, host.budget())) {
            Some(place) => drop(braces.remove(place)),
            None if matches!(term, Term::Braces(_)) => braces.push(term),
            None => sum = sum.plus(host, &term)?,
        }
    }
    match (&braces[..], sum.as_constant()) {
        ([only], Some(Form::ZERO)) => Ok(only.clone()),
        _ => braces.iter().try_fold(sum, |sum, term| sum.plus(host, term)),
    }
}

/// Whether some residue has a partial sum ≥ 0 after which it never falls. The terms are values.
pub fn is_often_nonnegative(host: &mut dyn Host, terms: &Terms) -> Result<bool> {
    if terms.period().is_some() || terms.tail().len() > ROUNDS_SEARCHED.into() {
        return Ok(false);
    }
    for (residue, from) in rises(host, terms.tail())?.into_iter().enumerate() {
        let Some(from) = from else { continue };
        let later = terms.advanced(host, &(from + ROUNDS_SEARCHED))?;
        let is_nonnegative = within_steps(host, MOST_STEPS, |host| {
            let sums = next_sums(host, &later.description)?;
            host.store().games.le(Game::ZERO, sums[residue])
        });
        if if_decided(is_nonnegative)?.flatten() == Some(true) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// The partial sums in the first round of the tail.
fn next_sums(host: &mut dyn Host, terms: &Description) -> Result<Vec<Game>> {
    let mut sum = terms.prefix_total(host)?;
    let next = |term: &Term| {
        let value = term.at(host, &BigInt::zero())?.value(host)?;
        sum = host.store().games.add(sum, value)?;
        Ok(sum)
    };
    terms.tail.iter().map(next).collect()
}

/// Whether every partial sum is provably ≥ 0. The terms are values.
pub fn is_always_nonnegative(host: &mut dyn Host, terms: &Terms) -> Result<bool> {
    let mut terms = terms.description.clone();
    if terms.tail.iter().all(|term| term.as_constant().is_some()) {
        terms.tail = (0..MOST_PERIODS).flat_map(|_| terms.tail.clone()).collect();
    }
    let (terms, mut last) = (Terms { description: terms }, BigInt::zero());
    let head = terms.description.prefix_total(host)?;
    let reals = terms.real_tail(host)?.map(|tail| strands(&tail, host.budget())).transpose()?;
    for (residue, from) in rises(host, terms.tail())?.into_iter().enumerate() {
        let stop = Real::from(host.store().games.stop(head, Player::Right));
        last = last.max(match (from, reals.as_ref().map(|strands| &strands[residue])) {
            (Some(from), _) => from,
            // These fall, and so stay above their limit.
            (None, Some(strand @ Strand { limit: Limit::Finite(limit), .. }))
                if strand.trend(host.budget())?.0.is_lt()
                    && limit.plus(&stop).sign(host.budget())?.is_ge() =>
            {
                strand.trend(host.budget())?.1
            }
            _ => return Ok(false),
        });
    }
    let (early, mut sum) = (terms.advanced(host, &(last + 1u8))?.description, Game::ZERO);
    every(0..within_reach(&early.prefix_length())?, |index| {
        let value = early.item(host, &index.into())?.value(host)?;
        sum = host.store().games.add(sum, value)?;
        host.store().games.le(Game::ZERO, sum)
    })
}

/// The classical sum of a sequence, if its terms are reals that converge.
pub fn classical_sum(host: &mut dyn Host, description: Description) -> Result<Option<Real>> {
    let terms = Terms::new(host, description)?;
    let Some(tail) = terms.real_tail(host)? else { return Ok(None) };
    match extremes(&strands(&tail, host.budget())?, host.budget())? {
        Some([low, high]) if low == high => Ok(Some(low.plus(&terms.early_stop(host)?))),
        _ => Ok(None),
    }
}
