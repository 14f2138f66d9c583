//! Invariant sums whose partial sums rise in the end: without bound, or by infinitesimals.

use num_bigint::BigInt;
use num_traits::Zero;

use super::{
    ceiling, cut_under, ordinal_above, partial_sums, partial_sums_skipping, past_monad, roofs,
};
use crate::infinite::series::proof::Source::{Paper, Theorem};
use crate::infinite::series::rules::convergent::convergent as compared;
use crate::infinite::series::rules::cutoff::total;
use crate::infinite::series::rules::divergent::{growth, is_bounded};
use crate::infinite::series::sections::sections;
use crate::infinite::series::terms::{Terms, every, is_nonnegative, number_form};
use crate::infinite::series::{Conclusion, Proof};
use crate::infinite::term::{Probe, Term};
use crate::number::{Cut, Number, simplest_between};
use crate::short::Game;
use crate::store::error::if_decided;
use crate::{Error, Form, Host, Player, Result};

/// The most periods that are added up in search of a sum ≥ 0.
const MOST_PERIODS: usize = 1024;

/// If the partial sums tend to a power λ of ω, each roof is λ + Pₙ. The sum is the simplest number
/// that is ≤ all of those and above every ordinal below λ.
pub fn divergent(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let terms = terms.values(host)?;
    let Some((lambda, _)) = growth(host, &terms)? else { return Ok(None) };
    // The multiples of λ in a large ordinal lift every floor and every roof that counts.
    let mut lift = Number::ZERO;
    let description =
        terms.description.map_early(|form, copies| match number_form(host, form)? {
            Some(ordinal) if !is_bounded(host, form, &lambda)? => {
                let [high, middle, low] = split(&ordinal, &lambda);
                lift = &lift + &((high + middle) * Number::from(copies));
                Form::number(host.store(), low)
            }
            _ => Ok(form),
        })?;
    let terms = Terms { description };
    let is_small = growth(host, &terms)?.is_some_and(|(_, ordinals)| ordinals.is_zero());
    let Some(rounds) = lowest_rounds(host, &terms)?.filter(|_| is_small) else { return Ok(None) };
    let early = terms.advanced(host, &rounds)?;
    let sums = partial_sums_skipping(host, &early, |host, term, rounds| {
        term.always(host, Some(rounds), is_nonnegative)
    })?;
    below_power(host, &lambda, &sums, &lift).map(Some)
}

/// The sum, given the power of ω to which the partial sums tend, the lowest of them, and an
/// ordinal that is added.
pub fn below_power(
    host: &mut dyn Host,
    lambda: &Number,
    lowest: &[Game],
    lift: &Number,
) -> Result<Proof> {
    let high = cut_under(host, lowest).translate(lambda);
    let value = simplest_between(&Cut::below(lambda.half()), &high, host.budget())?;
    let fact = format!("{value} is the simplest number above those and at most {lambda} plus each");
    let fact =
        if lift.is_zero() { fact } else { format!("{fact}, and the large ordinals add {lift}") };
    Ok(Proof::new("divergent", Theorem(18), Conclusion::number(host, &value + lift)?)
        .because(format!("the partial sums pass every ordinal below {lambda}"))
        .because(fact))
}

/// A number of rounds after which each partial sum is ≥ an earlier one.
fn lowest_rounds(host: &mut dyn Host, terms: &Terms) -> Result<Option<BigInt>> {
    if let Some(period) = terms.period() {
        let (mut sum, mut rounds) = (total(host, &period)?, 1);
        let games = &mut host.store().games;
        while rounds <= MOST_PERIODS {
            if games.le(Game::ZERO, sum)? {
                return Ok(Some(rounds.into()));
            }
            (sum, rounds) = (games.add(sum, sum)?, 2 * rounds);
        }
        return Ok(None);
    }
    let zero = Term::Constant(Form::ZERO);
    let mut step = terms.tail().iter().try_fold(zero, |sum, term| sum.plus(host, term))?;
    let mut from = BigInt::zero();
    for term in terms.tail() {
        let (next, last) = (term.shifted(&1.into(), host.budget())?, term.negated(host)?);
        step = step.plus(host, &next)?.plus(host, &last)?;
        if !is_eventually_nonnegative(host, &step, &mut from)? {
            return Ok(None);
        }
    }
    Ok(Some(from + 1u8))
}

/// Whether the term is provably ≥ 0 from `from` on, which this raises.
pub fn is_eventually_nonnegative(
    host: &mut dyn Host,
    term: &Term,
    from: &mut BigInt,
) -> Result<bool> {
    if matches!(term, Term::Constant(_) | Term::Braces(_) | Term::Formula(_)) {
        return term.eventually(host, from, is_nonnegative);
    }
    let sum = term.combination(host)?;
    let games = &mut host.store().games;
    let sign = sum.number.eventual_sign(from, &games.budget)?;
    let is_outweighed =
        |game, games: &crate::short::Games| sign.is_gt() && games.is_infinitesimal(game);
    Ok(sign.is_ge()
        && (sign.is_gt() || sum.nimbers.is_empty())
        && every(&sum.multiples, |(game, count)| {
            let (sign, start) = count.eventual_sign(&games.budget)?;
            *from = start.max(from.clone());
            Ok(is_outweighed(*game, games) || games.compare(*game, Game::ZERO)? == Some(sign))
        })?)
}

/// Whether the term is provably infinitesimal from `from` on, which this raises.
fn is_eventually_small(host: &mut dyn Host, term: &Term, from: &mut BigInt) -> Result<bool> {
    let Some(sections) = if_decided(sections(host, term, from))? else { return Ok(false) };
    every(sections.iter().flat_map(|section| section.stop.monomials()), |(exponent, _)| {
        Ok(exponent.eventual_sign(from, host.budget())?.is_lt())
    })
}

/// Positive terms have a sum ≥ 1, which is 1 if they are reals that add up to no more.
pub fn positive(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let terms = terms.values(host)?;
    let is_positive = |host: &mut dyn Host, term: &Term, probe: &Probe| {
        Ok(Player::try_both(|player| term.favours(host, player, probe))? == [true, false])
    };
    if !every(terms.description.closed_terms(), |(term, rounds)| {
        term.always(host, rounds, is_positive)
    })? {
        return Ok(None);
    }
    let one = host.store().games.number(Number::ONE)?;
    let is_small = match if_decided(compared(host, &terms))?.flatten().map(|proof| proof.conclusion)
    {
        Some(Conclusion::Real(total)) => total.compare(&Number::ONE.into(), host.budget())?.is_le(),
        Some(Conclusion::Value(total)) => host.store().games.le(total, one)?,
        _ => false,
    };
    let bound = Conclusion::Bound { player: Player::Left, bound: one, is_strict: false };
    let proof = Proof::new(
        "positive",
        Paper("Proposition 6.6"),
        if is_small { Conclusion::Value(one) } else { bound },
    );
    let small = if is_small { ", and every partial sum is < 1" } else { "" };
    Ok(Some(proof.because(format!("every term is > 0{small}"))))
}

/// If the late terms are infinitesimal and ≥ 0, and not all 0, their floors are the partial sums and
/// their roofs are higher by 1. A number that is above the floors by a real is then the value, if it
/// is the simplest between the early floors and roofs.
pub fn infinitesimal(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let (terms, mut from) = (terms.values(host)?, BigInt::zero());
    if !every(terms.tail(), |term| {
        Ok(is_eventually_nonnegative(host, term, &mut from)?
            && is_eventually_small(host, term, &mut from)?)
    })? {
        return Ok(None);
    }
    let terms = terms.advanced(host, &(from + 1u8))?;
    let next = terms.tail().iter().map(|term| term.at(host, &BigInt::zero()));
    let next = next.collect::<Result<Vec<_>>>()?;
    let round = total(host, &next)?;
    let sums = partial_sums(host, &terms)?;
    let above = roofs(host, &sums, |host, rest| {
        let stop = host.store().games.stop(rest, Player::Left);
        let most = ordinal_above(&past_monad(stop, Player::Left), host.budget())?;
        let later = host.store().games.add(rest, round)?;
        (ceiling(host, later)? == most).then_some(most).ok_or_else(|| {
            Error::undecided(
                "it is not known whether the infinitesimals ever add up past an integer",
            )
        })
    })?;
    let mirrored = terms.negated(host)?;
    let negatives = partial_sums(host, &mirrored)?;
    let below = roofs(host, &negatives, ceiling)?;
    let (low, high) = (-cut_under(host, &below), cut_under(host, &above));
    if low >= high {
        return Ok(None);
    }
    let value = simplest_between(&low, &high, host.budget())?;
    if past_monad(host.store().games.stop(sums[sums.len() - 1], Player::Left), Player::Left) > value
    {
        return Ok(None);
    }
    let fact = format!("{value} is the simplest number between the floors and the roofs");
    let proof = Proof::new("infinitesimal", Theorem(19), Conclusion::number(host, value)?);
    Ok(Some(proof.because("all but finitely many terms are infinitesimal and >= 0").because(fact)))
}

fn split(number: &Number, power: &Number) -> [Number; 3] {
    let exponent = crate::infinite::sequence::magnitude(power);
    [1, 0, -1].map(|side| {
        Number::from_terms(number.terms().filter(|it| it.0.cmp(&exponent) as i8 == side))
    })
}
