//! The string limit: the longest string, each proper initial segment of which begins all late items.
//! If its length is not a limit ordinal, it has to begin them itself.

use num_bigint::BigInt;
use num_traits::Zero;

use super::Finding;
use crate::infinite::sequence::Description;
use crate::infinite::series::ordinal_bound;
use crate::infinite::stalk::{Colour, Stalk, Stalks};
use crate::infinite::term::{Limit, NumberTerm, Term, not_closed};
use crate::number::{Number, Signs, ordinal_sub};
use crate::ruleset::data;
use crate::{Budget, Error, Form, Host, Player, Result};

type Runs = Vec<(Colour, Number)>;

/// The limit along one residue.
enum Word {
    Number(Number),
    Runs(Runs),
}

/// `merge` lists pairs of colours that count as converging, to the second.
pub fn string_limit(
    host: &mut dyn Host,
    items: &Description,
    merge: &[[Colour; 2]],
) -> Result<Finding<Form>> {
    let words =
        items.tail.iter().map(|term| word(host, term, merge)).collect::<Result<Vec<_>>>()?;
    let numbers =
        words.iter().map(|word| if let Word::Number(number) = word { Some(number) } else { None });
    let limit = match numbers.collect::<Option<Vec<_>>>().filter(|_| merge.is_empty()) {
        Some(numbers) => {
            let common = common_prefix(numbers, host.budget())?;
            Form::sign_form(host.store(), common)?
        }
        None => {
            let strings =
                words.into_iter().map(|word| runs(word, host.budget())).collect::<Result<_>>()?;
            Stalk::new(common_runs(strings, merge, host.budget())?, host.budget())?
                .simplest_form(host)?
        }
    };
    let facts = match items.tail.len() {
        1 => "the late items have one closed form, whose initial segments settle one after another"
            .into(),
        period => format!(
            "the late items fall into {period} classes, and the limit is what their limits begin with"
        ),
    };
    Ok(Finding::new(limit, "5.1, the string limit, and Theorem 27 in the manual's proofs", facts))
}

pub fn common_prefix<'a>(
    numbers: impl IntoIterator<Item = &'a Number>,
    budget: &Budget,
) -> Result<Number> {
    let mut numbers = numbers.into_iter();
    let first = numbers.next().cloned().unwrap_or(Number::ZERO);
    numbers.try_fold(first, |common, number| common.common_prefix(number, budget))
}

fn word(host: &mut dyn Host, term: &Term, merge: &[[Colour; 2]]) -> Result<Word> {
    let varies = || {
        Error::undecided("with these colours merged, the limit may go on beyond a run that grows")
    };
    let is_merged = |a, b| merge.contains(&[a, b]) || merge.contains(&[b, a]);
    match term {
        Term::Constant(form) if let Some((Stalks, stalk)) = data(host.store(), *form) => {
            Ok(Word::Runs(stalk.runs().to_vec()))
        }
        Term::Constant(form) => {
            let value = form.value(host)?;
            let games = &host.store().games;
            let number = games.as_number(value).cloned().map(Word::Number);
            number
                .or_else(|| {
                    Some(Word::Runs(vec![(Colour::Green, games.as_nimber(value)?.clone())]))
                })
                .ok_or_else(no_string)
        }
        Term::Number(_) | Term::SignForm(_)
            if is_merged(Colour::Plain(Player::Left), Colour::Plain(Player::Right)) =>
        {
            Err(varies())
        }
        Term::Number(number) | Term::SignForm(number) => {
            limit_of_signs(number, host.budget()).map(Word::Number)
        }
        Term::Combination(sum)
            if sum.number.is_zero() && sum.multiples.is_empty() && sum.nimbers.len() == 1 =>
        {
            limit_of_runs(&[(Colour::Green, sum.nimbers[0].clone())], merge, host.budget())
                .map(Word::Runs)
        }
        Term::Stalk(runs) => limit_of_runs(runs, merge, host.budget()).map(Word::Runs),
        Term::Combination(_) | Term::Braces(_) | Term::Sum(_) => Err(no_string()),
        Term::Formula(_) | Term::Member(_) => Err(not_closed("this term")),
    }
}

fn no_string() -> Error {
    Error::domain("a string limit needs numbers, nimbers or stalks")
}

/// The limit of the sign expansions. The first monomial that varies decides it.
pub fn limit_of_signs(term: &NumberTerm, budget: &Budget) -> Result<Number> {
    // The signs of r·ω^y after those of ω^y are those of r, each ω^(pluses of y) times.
    let run = |pluses: Number, sign: Player| Number::omega_to(pluses).signed(sign);
    let side = |order| Player::favoured_by(order).expect("the term is not identically zero");
    let mut fixed = Number::ZERO;
    for (y, c) in term.eventual_form(&mut BigInt::zero(), budget)? {
        let sign = side(c.eventual_sign(budget)?.0);
        let Some(exponent) = y.as_constant() else {
            let exponent = limit_of_signs(&y, budget)?;
            // An exponent that reaches the one before it has only its pluses left to show.
            return match fixed.terms().last().filter(|(last, _)| exponent >= *last) {
                Some(_) => {
                    fixed.concatenate(&run(exponent.rank(Player::Left, budget)?, sign), budget)
                }
                None => Ok(fixed + Number::omega_to(exponent).signed(sign)),
            };
        };
        let Limit::Finite(limit) = c.limit()? else {
            let pluses = exponent.rank(Player::Left, budget)? + Number::ONE;
            return (fixed + Number::omega_to(exponent).signed(sign))
                .concatenate(&run(pluses, sign), budget);
        };
        let gap = c.minus(&limit.clone().into(), budget)?;
        fixed = fixed + Number::from_terms([(exponent.clone(), limit.clone())]);
        if !gap.is_zero() {
            let step = Number::omega_to(exponent.concatenate(&-Number::ONE, budget)?);
            let is_dyadic = Number::from(limit).is_dyadic();
            return Ok(if is_dyadic {
                fixed + step.signed(side(gap.eventual_sign(budget)?.0))
            } else {
                fixed
            });
        }
    }
    Ok(fixed)
}

/// The runs up to the first that varies, which grows to its supremum.
pub fn limit_of_runs(
    runs: &[(Colour, NumberTerm)],
    merge: &[[Colour; 2]],
    budget: &Budget,
) -> Result<Runs> {
    let mut limit = Runs::new();
    for (index, (colour, length)) in runs.iter().enumerate() {
        if let Some(length) = length.as_constant() {
            limit.push((*colour, length));
            continue;
        }
        let is_alike = |other: &Colour| {
            other == colour
                || merge.iter().any(|pair| pair.contains(colour) && pair.contains(other))
        };
        let mut after = runs[index + 1..]
            .iter()
            .filter(|(_, length)| !length.is_zero())
            .take_while(|(other, _)| is_alike(other));
        let bound = ordinal_bound(length, &mut BigInt::zero(), budget)?
            .filter(|_| after.all(|(_, length)| length.as_real().is_some()));
        limit.push((
            *colour,
            bound.ok_or_else(|| {
                Error::undecided("a run that grows may be absorbed by the next one")
            })?,
        ));
        break;
    }
    Ok(limit)
}

fn runs(word: Word, budget: &Budget) -> Result<Runs> {
    let run = |signs| match signs {
        Signs::Run(sign, length) => Ok((Colour::Plain(sign), length)),
        Signs::Repeat(_) => Err(Error::unrepresentable("a stalk with infinitely many runs")),
    };
    match word {
        Word::Runs(runs) => Ok(runs),
        Word::Number(number) => number.signs(budget)?.into_iter().map(run).collect(),
    }
}

/// What all the strings begin with.
fn common_runs(mut strings: Vec<Runs>, merge: &[[Colour; 2]], budget: &Budget) -> Result<Runs> {
    strings.iter_mut().for_each(|string| string.reverse());
    let mut common = Runs::new();
    loop {
        strings
            .iter_mut()
            .for_each(|string| while string.pop_if(|(_, length)| length.is_zero()).is_some() {});
        let Some(firsts) =
            strings.iter().map(|string| string.last().cloned()).collect::<Option<Runs>>()
        else {
            return Ok(common);
        };
        let covers = |colours: &[Colour]| firsts.iter().all(|(colour, _)| colours.contains(colour));
        let same = firsts.first().map(|&(colour, _)| colour).filter(|&colour| covers(&[colour]));
        let Some(colour) =
            same.or_else(|| merge.iter().find(|pair| covers(&pair[..])).map(|pair| pair[1]))
        else {
            return Ok(common);
        };
        let Some(length) = firsts.into_iter().map(|(_, length)| length).min() else {
            return Ok(common);
        };
        for (_, rest) in strings.iter_mut().filter_map(|string| string.last_mut()) {
            *rest = ordinal_sub(rest, &length, budget)?;
        }
        common.push((colour, length));
    }
}
