//! The options of the late items of a sequence, along one residue.

use az::StrictAs;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, ToPrimitive, Zero};

use super::string::{limit_of_runs, limit_of_signs};
use crate::infinite::sequence::{Description, unrolled};
use crate::infinite::series::ordinal_bound;
use crate::infinite::stalk::Stalk;
use crate::infinite::term::{
    Combination, Hypergeometric, Polynomial, RealTerm, Ring, Term, rational,
};
use crate::number::{Number, Rational};
use crate::short::{Game, Leaf};
use crate::{Budget, Error, Form, Host, Player, Result};

/// The most residues that the tail is split into, to tell dyadic items from others.
const MOST_RESIDUES: usize = 1000;

pub enum Strand {
    /// The options that all late items share are those of this form. Each is a prefix of the items: of
    /// their signs, their Nim heaps or their stalks.
    Prefixes(Form),
    /// Each option is a constant, or is different in all late items.
    Options([Vec<Term>; 2]),
}

/// The same sequence with a term in its tail for each strand, and the strands. This raises `from` to a
/// round of that tail from which they hold.
pub fn strands(
    host: &mut dyn Host,
    items: &Description,
    from: &mut BigInt,
) -> Result<(Description, Vec<Strand>)> {
    let polynomials = items.tail.iter().filter_map(|term| {
        if let Term::Number(x) = term { x.as_real()?.as_polynomial() } else { None }
    });
    let modulus = polynomials.fold(BigInt::one(), |modulus, p| modulus.lcm(&p.denominator()));
    let modulus = modulus.to_usize().filter(|&m| m <= MOST_RESIDUES).ok_or_else(unknown_options)?;
    let tail = unrolled(&items.tail, modulus, host.budget())?;
    let strands = tail.iter().map(|term| strand(host, term, from)).collect::<Result<_>>()?;
    Ok((Description { prefix: items.prefix.clone(), tail }, strands))
}

/// Raises `from` to a round from which the strand holds.
fn strand(host: &mut dyn Host, term: &Term, from: &mut BigInt) -> Result<Strand> {
    if let Term::Number(number) | Term::SignForm(number) = term {
        number.trend(from, host.budget())?;
    }
    let signs = |host: &mut dyn Host, number| {
        let limit = limit_of_signs(number, host.budget())?;
        Form::sign_form(host.store(), limit).map(Strand::Prefixes)
    };
    Ok(match term {
        Term::Constant(form) if form.option_count(host.store(), Player::Left)?.is_some() => {
            Strand::Prefixes(*form)
        }
        Term::Constant(form) => {
            let sides = Player::try_both(|player| form.moves(host, player))?;
            Strand::Options(sides.map(|side| side.into_iter().map(Term::Constant).collect()))
        }
        Term::SignForm(number) => signs(host, number)?,
        Term::Number(number) => match number.as_real() {
            Some(real) if !is_never_dyadic(&real, host.budget())? => {
                dyadic_options(host, &real, from)?
            }
            _ => signs(host, number)?,
        },
        Term::Stalk(runs) if runs.iter().all(|(colour, _)| !colour.is_magic()) => {
            let stalk = Stalk::new(limit_of_runs(runs, &[], host.budget())?, host.budget())?;
            Strand::Prefixes(stalk.simplest_form(host)?)
        }
        Term::Stalk(_) => return Err(unknown_options()),
        Term::Combination(sum) => combination(host, sum, from)?,
        Term::Braces(sides) if sides.iter().flatten().all(is_constant_or_fresh) => {
            Strand::Options(sides.clone())
        }
        Term::Braces(_) | Term::Sum(_) | Term::Formula(_) | Term::Member(_) => {
            return Err(unknown_options());
        }
    })
}

fn is_constant_or_fresh(term: &Term) -> bool {
    match term {
        Term::Combination(sum) => {
            sum.nimbers.len() <= 1 && sum.multiples.iter().all(|&(game, _)| game == Game::UP)
        }
        Term::Braces(sides) => sides.iter().flatten().all(is_constant_or_fresh),
        // A run that grows may be absorbed by the next.
        Term::Stalk(_) | Term::Sum(_) | Term::Formula(_) | Term::Member(_) => false,
        _ => true,
    }
}

/// Whether all late values are provably not dyadic: the term has a fixed fractional part that is not,
/// or one geometric part brings ever more factors of an odd prime into the denominator.
fn is_never_dyadic(real: &RealTerm, budget: &Budget) -> Result<bool> {
    let first = real.at(&BigInt::zero(), budget)?;
    if real.minus(&first.clone().into(), budget)?.is_always_in(Ring::Dyadics, budget)? {
        return Ok(!Ring::Dyadics.contains(&first));
    }
    let parts: Option<Vec<_>> = real.parts().iter().map(Hypergeometric::as_exponential).collect();
    let parts = parts.ok_or_else(unknown_options)?;
    Ok(parts.iter().filter(|(_, base)| !Ring::Dyadics.contains(base)).count() == 1)
}

/// The canonical options of x = m/2ᵏ are x ∓ 1/2ᵏ, and an integer has only the one nearer to 0.
fn dyadic_options(host: &mut dyn Host, real: &RealTerm, from: &mut BigInt) -> Result<Strand> {
    let budget = host.budget();
    let entry = real.enters(Ring::Dyadics, budget)?.ok_or_else(unknown_options)?;
    let (sign, settled) = real.eventual_sign(budget)?;
    *from = entry.max(settled).max(from.clone());
    let twos = |x: &Rational| {
        x.numer().trailing_zeros().unwrap_or(0) as i64
            - x.denom().trailing_zeros().unwrap_or(0) as i64
    };
    let parts: Vec<_> = real.parts().iter().filter_map(Hypergeometric::as_exponential).collect();
    let finest = parts.iter().min_by_key(|(_, base)| twos(base)).ok_or_else(unknown_options)?;
    let integers = real.enters(Ring::Integers, budget)?;
    let step: RealTerm = if let Some(entry) = &integers {
        *from = entry.max(from).clone();
        rational(1).into()
    } else if let Some(polynomial) = real.as_polynomial() {
        rational(polynomial.coefficient(0).denom().clone()).recip().into()
    } else if finest.0.degree() == 0
        && twos(finest.1) < 0
        && parts.iter().filter(|part| twos(part.1) == twos(finest.1)).count() == 1
    {
        // This part gains a binary place on each of the others every round, and in the end sets k.
        let head_start =
            parts.iter().map(|(factor, _)| factor.denominator().bits()).max().unwrap_or(0) as i64;
        *from = BigInt::from(head_start + twos(&finest.0.lead()).abs() + 1).max(from.clone());
        let two_to = |exponent: i64| rational(2).pow(exponent.strict_as::<i32>());
        let first = Polynomial::from(two_to(twos(&finest.0.lead())));
        Hypergeometric::geometric(first.into(), two_to(twos(finest.1))).into()
    } else {
        return Err(unknown_options());
    };
    let sides = Player::try_both(|player| {
        let option = real.minus(&step.scaled(&rational(player.sign())), host.budget())?;
        let can_move = integers.is_none() || player.view(sign).is_gt();
        can_move.then(|| Term::number(host, option.into())).into_iter().collect()
    });
    sides.map(Strand::Options)
}

/// x + ∗m has the options x + ∗j for j < m, and x + k·↑ + ∗m is {x | x + (k−1)·↑ + ∗(m⊕1)} for large k.
fn combination(host: &mut dyn Host, sum: &Combination, from: &mut BigInt) -> Result<Strand> {
    match (&sum.multiples[..], &sum.nimbers[..], sum.number.as_constant()) {
        ([], [nimber], Some(number)) => {
            let nimber = ordinal_bound(nimber, from, host.budget())?.ok_or_else(unknown_options)?;
            let leaf = Leaf { number, ups: Number::ZERO, nimber };
            Form::leaf(host.store(), leaf).map(Strand::Prefixes)
        }
        ([], [nimber], None)
            if let Some(size) =
                nimber.as_constant().and_then(|size| size.to_i64()).filter(|&size| size <= 64) =>
        {
            let option = |j: i64| {
                let star = Form::nimber(host.store(), j.into())?;
                Term::Number(sum.number.clone()).plus(host, &Term::Constant(star))
            };
            let options = (0..size).map(option).collect::<Result<Vec<_>>>()?;
            Ok(Strand::Options([options.clone(), options]))
        }
        ([(Game::UP, ups)], [] | [_], _) if ups.as_constant().is_none() => {
            let favoured = Player::favoured_by(ups.eventual_sign(host.budget())?.0)
                .ok_or_else(unknown_options)?;
            // An integer that varies passes 1 in the end.
            let excess = ups.minus(&rational(favoured.sign()).into(), host.budget())?;
            *from = excess.eventual_sign(host.budget())?.1.max(from.clone());
            let step =
                Leaf { number: Number::ZERO, ups: (-favoured.sign()).into(), nimber: Number::ONE };
            let step = Term::Constant(Form::leaf(host.store(), step)?);
            let reply = Term::Combination(sum.clone()).plus(host, &step)?;
            let base = Term::number(host, sum.number.clone())?;
            Ok(Strand::Options(favoured.arrange(vec![base], vec![reply])))
        }
        _ => Err(unknown_options()),
    }
}

pub fn unknown_options() -> Error {
    Error::undecided("the options of the late items have no closed form")
}
