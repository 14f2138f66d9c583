//! Tails of real numbers. Along each residue their partial sums are monotone in the end.

use std::cmp::Ordering;

use super::drift::Drift;
use super::roofs::{Roofs, between, early_roofs};
use super::tail_alone;
use crate::infinite::real::Real;
use crate::infinite::series::classes::as_real;
use crate::infinite::series::proof::Source::Theorem;
use crate::infinite::series::proof::real_text;
use crate::infinite::series::rules::convergent;
use crate::infinite::series::sums::strands;
use crate::infinite::series::terms::{Terms, every};
use crate::infinite::series::{Conclusion, Proof};
use crate::infinite::term::{Limit, rational};
use crate::number::Number;
use crate::short::Game;
use crate::{Error, Host, Player, Result};

/// How many rounds the partial sums get to come near their limits.
const MOST_ROUNDS: usize = 1024;

pub fn real(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let terms = terms.values(host)?;
    let Some(tail) = terms.real_tail(host)? else { return Ok(None) };
    let strands = strands(&tail, host.budget())?;
    let trends = strands.iter().map(|it| it.trend(host.budget())).collect::<Result<Vec<_>>>()?;
    let has = |way| trends.iter().any(|(trend, _)| *trend == way);
    if has(Ordering::Less)
        && has(Ordering::Greater)
        && let Some(proof) = two_sided(host, &terms)?
    {
        return Ok(Some(proof));
    }
    let from = trends.into_iter().map(|(_, from)| from).max().unwrap_or_default();
    let terms = terms.advanced(host, &from)?;
    let mirrored = terms.negated(host)?;
    let Some(above) = roofs(host, terms, 1)? else { return Ok(None) };
    let Some(below) = roofs(host, mirrored, 1)? else { return Ok(None) };
    between(host, &[above, below], ("real", 10), "all but finitely many terms are real numbers")
}

/// The sum, given that the sums of the tail lie on both sides of their limit infinitely often. The
/// options close in on one real, which need not be known exactly.
pub fn two_sided(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let Some(limit) = tail_sum(host, terms)? else { return Ok(None) };
    let head = terms.description.prefix_total(host)?;
    let stop = host.store().games.stop(head, Player::Left);
    let is_coarse =
        !stop.is_quotient() && stop.terms().all(|(exponent, _)| exponent.sign().is_ge());
    if !is_coarse || !host.store().games.is_numberish(head) {
        return Ok(None);
    }
    let limit = limit.plus(&stop.into());
    let fact = format!("the stops of the partial sums converge to {}", real_text(host, &limit)?);
    let proof = Proof::new("real", Theorem(10), Conclusion::real(host, limit)?).because(fact);
    Ok(Some(proof.because("they lie on both sides of it infinitely often")))
}

/// The classical sum of the tail, if it is a convergent series of reals.
pub fn tail_sum(host: &mut dyn Host, terms: &Terms) -> Result<Option<Real>> {
    let proof = convergent(host, &tail_alone(terms))?.filter(|proof| proof.rule == "real");
    Ok(proof.and_then(|proof| match proof.conclusion {
        Conclusion::Value(sum) => Some(host.store().games.stop(sum, Player::Left).into()),
        Conclusion::Real(sum) => Some(sum),
        _ => None,
    }))
}

/// The roofs, if the sums of the tail are monotone along each residue. If they are not yet near their
/// limits, this tries again so many rounds later.
fn roofs(host: &mut dyn Host, terms: Terms, rounds: usize) -> Result<Option<Roofs>> {
    let Some(tail) = terms.real_tail(host)? else { return Ok(None) };
    // The first sum, the limit and the trend of each residue, and those of one that has the limsup.
    let (mut first, mut runs) = (Number::ZERO, Vec::new());
    let mut highest = None::<(Number, Real, Ordering)>;
    for (term, strand) in tail.iter().zip(strands(&tail, host.budget())?) {
        first = first + Number::from(term.at(&0.into(), host.budget())?);
        let trend = strand.trend(host.budget())?.0;
        let limit = match strand.limit {
            // Every roof is infinite, and some finite number is above every floor.
            Limit::Infinite(Player::Left) => {
                let is_real = every(terms.prefix(), |(it, _)| Ok(as_real(host, it)?.is_some()))?;
                return Ok(is_real.then(Roofs::new));
            }
            Limit::Infinite(Player::Right) => continue,
            Limit::Finite(limit) => limit,
        };
        if every(&highest, |(_, top, way)| {
            Ok(limit.compare(top, host.budget())?.then(way.cmp(&trend)).is_gt())
        })? {
            highest = Some((first.clone(), limit.clone(), trend));
        }
        runs.push((Real::from(first.clone()), limit, trend));
    }
    let Some((level, top, trend)) = highest else { return Ok(None) };
    let head = terms.description.prefix_total(host)?;
    let falling_to = |limit: &Real| (head, Drift::Limit(limit.scaled(&rational(-1))));
    // If the sums reach the limsup again and again, the lowest roofs are among them.
    if trend.is_lt() {
        return Ok(Some(vec![falling_to(&top)]));
    } else if trend.is_eq() {
        let games = &mut host.store().games;
        let roof = games.number(level).and_then(|level| games.add(head, level))?;
        return Ok(Some(vec![(roof, Drift::Zero)]));
    } else if runs.len() < tail.len() {
        return Ok(None);
    }
    // Otherwise each sum is lifted to the limsup by an integer, which must be the same all along a residue.
    let mut falling = Vec::new();
    for (first, limit, trend) in &runs {
        let rise = Real::from(Drift::Limit(top.minus(first)).ceiling(host, Game::ZERO)?);
        let excess = limit.plus(&rise).minus(&top);
        if excess.sign(host.budget())?.is_lt()
            || excess.compare(&Number::ONE.into(), host.budget())?.is_gt()
        {
            if rounds >= MOST_ROUNDS {
                return Err(Error::undecided("the partial sums come near their limits too slowly"));
            }
            let later = terms.advanced(host, &rounds.into())?;
            return roofs(host, later, 2 * rounds);
        }
        falling.extend(trend.is_lt().then(|| falling_to(&limit.plus(&rise))));
    }
    let ahead = vec![(Game::ZERO, Drift::Limit(top.minus(&first.into())))];
    let early = terms.advanced(host, &1.into())?;
    Ok(Some([early_roofs(host, &early.description, ahead)?, falling].concat()))
}
