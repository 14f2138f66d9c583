//! The second player chooses a good partial sum (Theorem 1).

use num_bigint::BigInt;
use num_traits::Zero;

use super::cutoff::order;
use crate::infinite::real::Real;
use crate::infinite::sequence::total;
use crate::infinite::series::proof::Source::{Paper, Theorem};
use crate::infinite::series::proof::real_text;
use crate::infinite::series::scale::{Envelope, envelope, has_bounded_parts};
use crate::infinite::series::sections::sections;
use crate::infinite::series::sums::{Strand, is_often_nonnegative, strands, tends_to_infinity};
use crate::infinite::series::terms::{Terms, are_nonnegative, every, is_often_nonzero};
use crate::infinite::series::{Conclusion, Proof};
use crate::infinite::term::{Limit, Probe, RealTerm, Term, rational};
use crate::number::Number;
use crate::short::Game;
use crate::store::error::if_decided;
use crate::{Host, Player, Result};

/// If infinitely many partial sums are ≥ 0 and infinitely many are ≤ 0, the second player wins.
pub fn balanced(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let mirrored = terms.negated(host)?;
    let is_even = |terms| Ok(deficit(host, terms)?.is_some_and(|deficit| deficit.is_zero()));
    Ok(every([terms, &mirrored], is_even)?.then(is_balanced))
}

fn is_balanced() -> Proof {
    Proof::new("balanced", Paper("Observation 2.2(2)"), Conclusion::Value(Game::ZERO))
        .because("infinitely many partial sums are >= 0, and infinitely many are <= 0")
}

/// If every term is ≥ 0 then so is the sum, and it is positive if some term is. If infinitely many
/// partial sums are ≥ −α for an ordinal α, then so is the sum.
pub fn bound(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let lower = |bound, is_strict| Conclusion::Bound { player: Player::Left, bound, is_strict };
    if are_nonnegative(host, &terms.description)? && is_often_nonzero(host, terms)? {
        let proof = Proof::new("bounds", Paper("Observation 2.2(1)"), lower(Game::ZERO, true));
        return Ok(Some(proof.because("every term is >= 0, and some are > 0")));
    }
    let Some(deficit) = deficit(host, terms)? else { return Ok(None) };
    let fact = format!("infinitely many partial sums are >= {}", -&deficit);
    let bound = host.store().games.number(-deficit)?;
    Ok(Some(Proof::new("partial sums", Theorem(1), lower(bound, false)).because(fact)))
}

/// If the Left stops of the partial sums pass every integer, and the Right stops every negative one, and
/// all followers are finite, the second player chooses an index that wins.
pub fn hot(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let (mirrored, omega) = (terms.negated(host)?, Number::omega());
    let is_finite = |term: &Term| has_bounded_parts(host, &Term::Sum(vec![term.clone()]), &omega);
    if !every(terms.all(), is_finite)?
        || !every([terms, &mirrored], |terms| has_high_stops(host, terms))?
    {
        return Ok(None);
    }
    let proof = Proof::new("partial sums", Theorem(1), Conclusion::Value(Game::ZERO));
    Ok(Some(proof.because("every follower of a term lies between two integers").because(
        "the Left stops of the partial sums pass every integer, and the Right stops every negative one",
    )))
}

/// A switch of temperature t lifts the Left stop above the mean by t/2, just before it is added or just after.
fn has_high_stops(host: &mut dyn Host, terms: &Terms) -> Result<bool> {
    let (mut means, mut heatings) = (Vec::new(), Vec::new());
    for term in terms.tail() {
        let Some(Envelope { mean, heating }) = envelope(host, term, &mut BigInt::zero())? else {
            return Ok(false);
        };
        means.push(mean.real("a mean")?);
        heatings.push(heating.real("a temperature")?.scaled(&rational(2).recip()));
    }
    let stays_low = |(residue, heating): (usize, &RealTerm)| {
        let wrapped = means[..residue].iter().map(|mean| mean.shifted(1, host.budget()));
        let lifted =
            [means[residue..].to_vec(), wrapped.collect::<Result<_>>()?, vec![heating.clone()]]
                .concat();
        Ok(!tends_to_infinity(&lifted, host.budget())?)
    };
    let is_unbounded = |strand: &Strand| strand.limit == Limit::Infinite(Player::Left);
    Ok(strands(&means, host.budget())?.iter().any(is_unbounded)
        || !every(heatings.iter().enumerate(), stays_low)?)
}

/// What the paper's statements make of the partial sums themselves. A limit has those even where its
/// terms have no description.
pub fn of_sums(host: &mut dyn Host, sums: &Terms) -> Result<Option<Proof>> {
    let values = sums.values(host)?;
    if let Some(period) = values.period()
        && let [first, ..] = period[..]
        && period.iter().all(|&it| it == first)
    {
        let proof = Proof::new(
            "finite",
            Paper("Observation 2.2(4)"),
            Conclusion::Value(first.value(host)?),
        );
        return Ok(Some(proof.because("the partial sums are equal from some point on")));
    }
    if let Some(limit) = real_limit(host, &values)? {
        let fact =
            format!("the partial sums are real, and converge to {}", real_text(host, &limit)?);
        let proof = Proof::new("real", Paper("Theorem 3.1"), Conclusion::real(host, limit)?);
        return Ok(Some(proof.because(fact)));
    }
    let is_often_won = Player::try_both(|player| {
        let is_won =
            move |host: &mut dyn Host, sum: &Term, probe: &Probe| sum.favours(host, player, probe);
        every(values.tail(), |sum| Ok(!sum.often(host, is_won)?)).map(|is_never| !is_never)
    })?;
    let Some(player) = Player::BOTH.into_iter().find(|&it| is_often_won[it]) else {
        return Ok(None);
    };
    if is_often_won[player.opponent()] {
        return Ok(Some(is_balanced()));
    }
    let bound = Conclusion::Bound { player, bound: Game::ZERO, is_strict: false };
    let fact = format!("infinitely many partial sums are {} 0", [">=", "<="][player]);
    Ok(Some(Proof::new("bounds", Paper("Observation 2.2(2)"), bound).because(fact)))
}

fn real_limit(host: &mut dyn Host, items: &Terms) -> Result<Option<Real>> {
    if !every(items.all(), |item| Ok(item.as_formula(host)?.is_some()))? {
        return Ok(None);
    }
    let mut limits = Vec::new();
    for item in items.tail() {
        let formula = item.as_formula(host)?.unwrap_or_default();
        limits.push(if_decided(formula.limit(host.budget()))?.flatten());
    }
    limits.dedup();
    Ok(if let [limit] = &limits[..] { limit.clone() } else { None })
}

/// An integer α ≥ 0, as small as we can prove, such that infinitely many partial sums are ≥ −α.
fn deficit(host: &mut dyn Host, terms: &Terms) -> Result<Option<Number>> {
    let (terms, from) = (terms.values(host)?, &mut BigInt::zero());
    if is_often_nonnegative(host, &terms)? {
        return Ok(Some(Number::ZERO));
    }
    for term in terms.tail() {
        if_decided(sections(host, term, from))?;
    }
    let terms = terms.advanced(host, from)?;
    let head = terms.description.prefix_total(host)?;
    let mut floors = Vec::new();
    // The Right stop of a sum is at least the sum of the Right stops.
    let mut are_numbers = true;
    let right_stop = |term: &Term| {
        are_numbers &= term.number_value(host)?.is_some();
        Ok(if_decided(sections(host, term, &mut BigInt::zero()))?
            .and_then(|[_, right]| right.stop.as_real()))
    };
    let stops = terms.tail().iter().map(right_stop).collect::<Result<Option<Vec<_>>>>()?;
    if let Some(period) = terms.period() {
        let round = total(host, &period)?;
        let rounds = order(host, round)?;
        let mut sum = head;
        for form in period.repeat(rounds.unwrap_or(1)) {
            let value = form.value(host)?;
            let games = &mut host.store().games;
            sum = games.add(sum, value)?;
            if rounds.is_some() || games.le(Game::ZERO, round)? {
                floors.push(floor(host, sum)?);
            } else if games.mean(round)?.sign().is_ge() {
                // Any number of periods is above its mean less its temperature, up to an infinitesimal.
                let lowest = games.stop(sum, Player::Right) - games.temperature(round)?;
                floors.push(-(-lowest).floor(&games.budget)? - Number::ONE);
            }
        }
    } else if let Some(tail) = stops {
        let games = &host.store().games;
        let (stop, is_number, budget) =
            (games.stop(head, Player::Right), are_numbers && games.is_number(head), &games.budget);
        for strand in strands(&tail, budget)?.into_iter().filter(|_| stop.is_rational()) {
            match &strand.limit {
                Limit::Infinite(Player::Left) => floors.push(Number::ZERO),
                Limit::Infinite(Player::Right) => {}
                Limit::Finite(limit) => {
                    let limit = limit.plus(&stop.clone().into());
                    let (floor, trend) = (limit.floor(budget)?, strand.trend(budget)?.0);
                    let dips = limit.as_exact() == Some(&floor)
                        && (trend.is_gt() || trend.is_eq() && !is_number);
                    floors.push(floor - Number::from(i64::from(dips)));
                }
            }
        }
    }
    Ok(floors.into_iter().max().map(|floor| (-floor).max(Number::ZERO)).filter(Number::is_ordinal))
}

/// The greatest integer that is ≤ the game.
fn floor(host: &mut dyn Host, game: Game) -> Result<Number> {
    let games = &mut host.store().games;
    let floor = games.stop(game, Player::Right).floor(&games.budget)?;
    Ok(if games.cut(game, Player::Right) > floor { floor } else { floor - Number::ONE })
}
