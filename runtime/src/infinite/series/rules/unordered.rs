//! The sums in which the players choose finite sets of terms: Remark 4.1(b), and its invariant version.

use super::convergent::convergent;
use super::invariant::{citing, nonnegative_from, two_sided};
use super::{divergent, limited};
use crate::infinite::series::classes::as_real;
use crate::infinite::series::proof::Source::{Paper, Theorem};
use crate::infinite::series::scale::mean;
use crate::infinite::series::terms::{Terms, every, some};
use crate::infinite::series::{Conclusion, Proof};
use crate::infinite::term::{Probe, RealTerm, Term};
use crate::short::Game;
use crate::store::error::if_decided;
use crate::{Host, Player, Result};

/// An absolutely convergent series of reals has its classical sum. A closed term keeps its sign in the
/// end, so it converges absolutely if it converges.
pub fn absolute(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let converges = |term: &Term| match term.as_formula(host)? {
        Some(formula) => Ok(formula.closed.divergence()?.is_none()),
        None => Ok(false),
    };
    if !every(terms.tail(), converges)? {
        return Ok(None);
    }
    let (plain, _) = terms.without_held_reals(host)?;
    if !every(plain.prefix(), |(term, _)| Ok(as_real(host, term)?.is_some()))? {
        // Other early terms count only by their stops, if infinitely many reals have each sign.
        let is_two_sided = every(Player::BOTH, |player| {
            some(terms.tail(), |term| {
                term.often(host, |host: &mut dyn Host, term: &Term, probe: &Probe| {
                    Ok(!term.favours(host, player, probe)?)
                })
            })
        })?;
        return Ok(citing(Theorem(13), if is_two_sided { two_sided(host, terms)? } else { None }));
    }
    let proof = citing(Paper("Remark 4.1(b)"), convergent(host, terms)?);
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
    let terms = terms.values(host)?;
    if !every(terms.all(), |term| Ok(finite_mean(host, term)?.is_some()))? {
        return Ok(None);
    }
    let mut favoured = Vec::new();
    for term in terms.tail() {
        favoured.extend(finite_mean(host, term)?.unwrap_or_default().divergence()?);
    }
    Ok(Player::BOTH.iter().all(|player| favoured.contains(player)).then(|| {
        Proof::new("swing", Theorem(12), Conclusion::Value(Game::ZERO))
            .because("every term lies between two integers")
            .because("the sums of finite sets of terms pass every integer, in both directions")
    }))
}

/// The rules `ordinal` and `reach` hold as they are if Right can add only a bounded total.
pub fn divergent(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    if !every(terms.tail(), |term| match finite_mean(host, term)? {
        Some(mean) => Ok(mean.divergence()? != Some(Player::Right)),
        None => Ok(nonnegative_from(host, std::slice::from_ref(term))?.is_some()),
    })? {
        return Ok(None);
    }
    let proof = citing(Theorem(13), divergent::divergent(host, terms)?);
    Ok(proof.map(|proof| proof.because("the sums of finite sets of terms are bounded below")))
}

/// What the late terms are, if that makes this their `sum`: nobody gains by leaving any out.
pub fn as_ordered(host: &mut dyn Host, terms: &Terms) -> Result<Option<&'static str>> {
    if terms.period().is_some_and(|period| period.iter().all(|&it| it == period[0])) {
        return Ok(Some("all the same"));
    }
    for (terms, sign) in [(terms, ">= 0"), (&terms.negated(host)?, "<= 0")] {
        let from = limited(host, |host| nonnegative_from(host, terms.tail()));
        if if_decided(from)?.flatten().is_some() {
            return Ok(Some(sign));
        }
    }
    Ok(None)
}
