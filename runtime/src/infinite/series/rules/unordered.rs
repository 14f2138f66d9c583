//! The sums in which the players choose finite sets of terms: Remark 4.1(b), and its invariant version.

use num_bigint::BigInt;
use num_traits::Zero;

use super::divergent::{self, growth, mean};
use super::invariant::{self, below_power, citing, is_eventually_nonnegative};
use crate::infinite::real::Real;
use crate::infinite::series::proof::Source::{Paper, Theorem};
use crate::infinite::series::terms::{Terms, are_nonnegative, as_real, every};
use crate::infinite::series::{Conclusion, Proof};
use crate::infinite::term::{RealTerm, Term};
use crate::number::Number;
use crate::short::Game;
use crate::{Host, Player, Result};

/// How many rounds of the tail are searched for terms that are integers.
const INTEGER_ROUNDS: u8 = 16;

/// An absolutely convergent series of reals has its classical sum. A closed term keeps its sign in the
/// end, so it converges absolutely if it converges.
pub fn absolute(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let converges = |term: &Term| match term.as_formula(host)? {
        Some(formula) => Ok(formula.closed.divergence()?.is_none()),
        None => Ok(false),
    };
    if !every(terms.tail(), converges)?
        || !every(terms.prefix(), |(term, _)| Ok(as_real(host, term)?.is_some()))?
    {
        return Ok(None);
    }
    let proof = super::convergent::convergent(host, terms)?;
    let proof = citing(Paper("Remark 4.1(b)"), proof);
    Ok(proof.map(|proof| proof.because("they converge absolutely")))
}

/// The mean value, if the term lies between two integers.
fn finite_mean(host: &mut dyn Host, term: &Term) -> Result<Option<RealTerm>> {
    let Some(mean) = mean(host, term)?.and_then(|mean| mean.as_real()) else { return Ok(None) };
    let multiples = term.combination(host)?.multiples;
    let games = &host.store().games;
    let is_finite = |game| Player::BOTH.iter().all(|&first| games.stop(game, first).is_finite());
    Ok(multiples.iter().all(|&(game, _)| is_finite(game)).then_some(mean))
}

/// If the terms are finite and each player can collect as much as she likes, the second player wins.
pub fn swing(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    if !every(terms.all(), |term| Ok(finite_mean(host, term)?.is_some()))? {
        return Ok(None);
    }
    let mut favoured = Vec::new();
    for term in terms.tail() {
        favoured.extend(finite_mean(host, term)?.unwrap_or_default().divergence()?);
    }
    Ok(Player::BOTH.iter().all(|player| favoured.contains(player)).then(|| {
        Proof::new("swing", Theorem(20), Conclusion::Value(Game::ZERO))
            .because("every term lies between two integers")
            .because("the sums of finite sets of terms pass every integer, in both directions")
    }))
}

/// The rules `ordinal` and `divergent` hold as they are if Right can add only a bounded total.
pub fn divergent(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    if !every(terms.tail(), |term| match finite_mean(host, term)? {
        Some(mean) => Ok(mean.divergence()? != Some(Player::Right)),
        None => is_eventually_nonnegative(host, term, &mut BigInt::zero()),
    })? {
        return Ok(None);
    }
    let proof = citing(Theorem(21), divergent::divergent(host, terms)?);
    Ok(proof.map(|proof| proof.because("the sums of finite sets of terms are bounded below")))
}

/// The invariant rule `divergent`, where the lowest sum is that of the negative terms.
pub fn invariant_divergent(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let (terms, mut from) = (terms.values(host)?, BigInt::zero());
    let Some((lambda, ordinals)) = growth(host, &terms)? else { return Ok(None) };
    if !ordinals.is_zero()
        || !every(terms.tail(), |term| is_eventually_nonnegative(host, term, &mut from))?
    {
        return Ok(None);
    }
    let mut lowest = Game::ZERO;
    for (form, copies) in terms.advanced(host, &from)?.description.prefix_forms(host)? {
        let value = form.value(host)?;
        let games = &mut host.store().games;
        let Some(sign) = games.compare(value, Game::ZERO)? else { return Ok(None) };
        if sign.is_lt() {
            let part = games.multiple(&copies, value)?;
            lowest = games.add(lowest, part)?;
        }
    }
    Ok(citing(Theorem(23), Some(below_power(host, &lambda, &[lowest], &Number::ZERO)?)))
}

/// Terms ≥ 0 have the invariant sum 1 in any order if they have it in one. Reals ≥ 0 that add up to r
/// have the sum ⌈r⌉ if r is an integer, or if those that are not integers add up to at most 1.
pub fn invariant_positive(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let terms = terms.values(host)?;
    if !are_nonnegative(host, &terms.description)? {
        return Ok(None);
    }
    let (value, fact) = if let Some(proof) = absolute(host, &terms)? {
        let total = match proof.conclusion {
            Conclusion::Value(value) => host.store().games.stop(value, Player::Left).into(),
            Conclusion::Real(real) => real,
            _ => return Ok(None),
        };
        let Some(value) = rounded_up(host, &terms, &total)? else { return Ok(None) };
        (value, "their total is an integer, or those that are not integers add up to at most 1")
    } else {
        let one = host.store().games.number(Number::ONE)?;
        let ordered = invariant::infinitesimal(host, &terms)?.map(|proof| proof.conclusion);
        if !matches!(ordered, Some(Conclusion::Value(value)) if value == one) {
            return Ok(None);
        }
        (Number::ONE, "every partial sum is at most 1")
    };
    let proof = Proof::new("positive", Theorem(24), Conclusion::number(host, value)?);
    Ok(Some(proof.because("every term is >= 0, and infinitely many are > 0").because(fact)))
}

fn rounded_up(host: &mut dyn Host, terms: &Terms, total: &Real) -> Result<Option<Number>> {
    if let Some(integer) = total.as_exact().filter(|total| total.is_integer()) {
        return Ok(Some(integer.clone()));
    }
    let mut bound = Number::ONE;
    let early = terms.advanced(host, &INTEGER_ROUNDS.into())?;
    for (form, copies) in early.description.prefix_forms(host)? {
        let value = form.value(host)?;
        let term = host.store().games.stop(value, Player::Left);
        if term.is_integer() {
            bound = bound + term * Number::from(copies);
        }
    }
    Ok(total.compare(&bound.clone().into(), host.budget())?.is_le().then_some(bound))
}
