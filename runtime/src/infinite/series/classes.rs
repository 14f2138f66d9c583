//! The classes of terms that the rules' hypotheses speak of.
//!
//! Terms count as forms. A *number* here is in its canonical or its sign-expansion form: a game that
//! merely equals a number, like {−1|1}, is not one.

use rustc_hash::FxHashSet;

use super::terms::every;
use super::{Series, Summation};
use crate::form::{Compound, Shape, if_finite};
use crate::infinite::real::Real;
use crate::infinite::stalk::Colour;
use crate::infinite::term::{Family, NumberTerm, Probe, RealTerm, Term};
use crate::number::Number;
use crate::short::{Game, Leaf};
use crate::store::budget::descend;
use crate::store::error::if_decided;
use crate::{ErrorKind, Form, Host, Player, Result};

/// The number, if the form is a number's canonical or sign-expansion form.
pub fn number_form(host: &mut dyn Host, form: Form) -> Result<Option<Number>> {
    let value = form.value(host)?;
    let Some(number) = host.store().games.as_number(value).cloned() else { return Ok(None) };
    if matches!(form.shape(host.store()), Shape::Canonical(_) | Shape::Reduced(_) | Shape::Signs(_))
    {
        return Ok(Some(number));
    }
    let signs = Form::sign_form(host.store(), number.clone())?;
    Ok((form.is_same_form(host, value.into())? || form.is_same_form(host, signs)?)
        .then_some(number))
}

/// The real that a form is, if it holds one that came of a convergent series, and only numbers besides.
/// Its followers are finite, and each move in it costs a real.
pub fn held_real(host: &mut dyn Host, form: Form) -> Result<Option<Real>> {
    let mut is_held = false;
    let is_rigid = every(form.summands(host.store())?, |part| {
        let (part, _) = part.unsigned(host.store());
        let is_series = part.downcast::<Series>(host.store()).is_some_and(|it| {
            it.summation == Summation::Ordinary
                && it.proofs.iter().any(|proof| proof.rule == "real")
        });
        let holds = is_series || part.downcast::<Real>(host.store()).is_some_and(|it| it.is_real());
        is_held |= holds;
        Ok(holds
            || part
                .as_canonical()
                .and_then(|it| host.store().games.as_number(it))
                .is_some_and(Number::is_rational))
    })?;
    if is_held && is_rigid { form.as_number_or_real(host) } else { Ok(None) }
}

/// The term, if it is always a number.
pub fn as_number(host: &mut dyn Host, term: &Term) -> Result<Option<NumberTerm>> {
    match term {
        Term::Constant(form) if number_form(host, *form)?.is_none() => Ok(None),
        Term::Member(_) => Ok(None),
        _ => term.number_value(host),
    }
}

/// The term, if it is always a real number.
pub fn as_real(host: &mut dyn Host, term: &Term) -> Result<Option<RealTerm>> {
    Ok(as_number(host, term)?.and_then(|number| number.as_real()))
}

/// Whether the term is a number whose exponents are constant, and pass the test.
pub fn has_exponents(
    host: &mut dyn Host,
    term: &Term,
    test: impl Fn(&Number) -> bool,
) -> Result<bool> {
    let number = if_decided(as_number(host, term))?.flatten();
    let passes = |(y, _): &(NumberTerm, _)| y.as_constant().is_some_and(|y| test(&y));
    Ok(number.is_some_and(|number| number.monomials().iter().all(passes)))
}

/// The leaves of the canonical forms in which the followers of a form, or of its parts, end.
pub fn leaves(host: &mut dyn Host, form: Form) -> Result<Vec<Leaf>> {
    let mut seen = FxHashSet::from_iter([form]);
    let (mut pending, mut ends) = (vec![form], Vec::<Game>::new());
    while let Some(form) = pending.pop() {
        match form.shape(host.store()) {
            Shape::Canonical(game) | Shape::Reduced(game) | Shape::Signs(game) => ends.push(game),
            _ => {
                // The followers of its parts are far fewer. A user's split may be refused.
                let mut next = match form.components(host) {
                    Err(error) if error.kind() == ErrorKind::Domain => vec![form],
                    parts => parts?,
                };
                if next.len() < 2 {
                    next = Player::try_both(|player| form.moves(host, player))?.concat();
                }
                pending.extend(next.into_iter().filter(|&it| seen.insert(it)));
            }
        }
    }
    Ok(host.store().games.leaves_of(&ends)?.into_iter().cloned().collect())
}

/// Whether a form has finitely many followers.
pub fn is_short(host: &mut dyn Host, form: Form) -> Result<bool> {
    Ok(leaves(host, form)?.iter().all(|leaf| leaf.number.is_dyadic() && leaf.nimber.is_integer()))
}

/// Whether the term is always a short dicotic form.
pub fn is_short_dicotic(host: &mut dyn Host, term: &Term) -> Result<bool> {
    match term {
        Term::Constant(form) => Ok(form.is_dicotic(host)? && is_short(host, *form)?),
        Term::Combination(sum) => Ok(sum.number.is_zero()
            && sum.nimbers.iter().all(|nimber| nimber.as_real().is_some())
            && every(&sum.multiples, |&(game, _)| {
                is_short_dicotic(host, &Term::Constant(game.into()))
            })?),
        Term::Sum(parts) => every(parts, |part| is_short_dicotic(host, part)),
        Term::Member(family) => Ok(!matches!(family, Family::Series(_))),
        _ => Ok(false),
    }
}

pub fn is_impartial(host: &mut dyn Host, term: &Term) -> Result<bool> {
    match term {
        Term::Constant(form) => form.is_impartial(host),
        Term::Combination(sum) => Ok(sum.number.is_zero() && sum.multiples.is_empty()),
        Term::Sum(parts) => every(parts, |part| is_impartial(host, part)),
        Term::Member(family) => Ok(matches!(family, Family::Impartial(_))),
        Term::Braces([left, right]) => {
            let is_mirrored = left.len() == right.len()
                && left.iter().zip(right).all(|(a, b)| a.is_same(b, host.budget()));
            Ok(is_mirrored && every(left, |option| is_impartial(host, option))?)
        }
        _ => Ok(false),
    }
}

/// Whether every follower equals a number, as the paper asks of a number. {−1|1} is numeric, and {∗|∗} is not.
pub fn is_numeric(host: &mut dyn Host, term: &Term, probe: &Probe) -> Result<bool> {
    let parts = match term {
        Term::Number(_) | Term::SignForm(_) | Term::Formula(_) => return Ok(true),
        Term::Combination(_) => return Ok(false),
        Term::Member(family) => return Ok(matches!(family, Family::Series(_))),
        Term::Stalk(runs) => return Ok(runs.iter().all(|run| matches!(run.0, Colour::Plain(_)))),
        Term::Sum(parts) => return every(parts, |part| is_numeric(host, part, probe)),
        Term::Constant(form) => return is_numeric_form(host, *form, &mut FxHashSet::default()),
        Term::Braces(sides) => sides,
    };
    let pairs = parts[0].iter().flat_map(|left| parts[1].iter().map(move |right| (left, right)));
    Ok(every(parts.iter().flatten(), |option| is_numeric(host, option, probe))?
        && every(pairs, |(left, right)| {
            let (left, right) =
                (left.simplified(host, probe)?, right.simplified(host, probe)?.negated(host)?);
            Ok(!left.plus(host, &right)?.favours(host, Player::Left, probe)?)
        })?)
}

fn is_numeric_form(host: &mut dyn Host, form: Form, seen: &mut FxHashSet<Form>) -> Result<bool> {
    let value = form.value(host)?;
    if !host.store().games.is_number(value) {
        return Ok(false);
    }
    if !seen.insert(form)
        || matches!(
            form.shape(host.store()),
            Shape::Canonical(_) | Shape::Reduced(_) | Shape::Signs(_)
        )
    {
        return Ok(true);
    }
    let parts = match form.shape(host.store()) {
        Shape::Compound(Compound::Disjunctive, g, h) => Some([vec![g], vec![h]]),
        _ => if_finite(Player::try_both(|player| form.moves(host, player)))?,
    };
    let Some(parts) = parts else { return Ok(false) };
    descend(host, |host| every(parts.concat(), |part| is_numeric_form(host, part, seen)))
}

/// Whether it is ≥ 0, and it is known whether it is 0.
pub fn is_nonnegative(host: &mut dyn Host, term: &Term, probe: &Probe) -> Result<bool> {
    Ok(Player::try_both(|player| term.favours(host, player, probe))?[Player::Left])
}
