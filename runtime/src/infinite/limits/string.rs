//! The string limit: the longest string, each proper initial segment of which begins all late items.
//! If its length is not a limit ordinal, it has to begin them itself.

use num_bigint::BigInt;
use num_traits::Zero;

use super::Finding;
use crate::infinite::sequence::Description;
use crate::infinite::series::ordinal_bound;
use crate::infinite::stalk::{Colour, Run, Stalk, Stalks};
use crate::infinite::term::{NumberTerm, Ring, Term, not_closed};
use crate::number::{Cut, Number, Signs, ordinal_sub};
use crate::ruleset::data;
use crate::{Budget, Error, Form, Host, Player, Result};

type Runs = Vec<Run>;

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
    Ok(Finding::new(limit, "5.1, the string limit, and Theorem 16 in the manual's proofs", facts))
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
            match (games.as_number(value), games.as_nimber(value)) {
                (Some(number), _) => Ok(Word::Number(number.clone())),
                (_, Some(size)) => Ok(Word::Runs(vec![(Colour::Green, size.clone())])),
                _ => Err(no_string()),
            }
        }
        Term::Number(_) | Term::SignForm(_)
            if is_merged(Colour::Plain(Player::Left), Colour::Plain(Player::Right)) =>
        {
            Err(varies())
        }
        Term::Number(number) | Term::SignForm(number) => {
            limit_of_signs(number, host.budget()).map(Word::Number)
        }
        _ if let Some(size) = term.as_varying_heap() => {
            limit_of_runs(&[(Colour::Green, size.clone())], merge, host.budget()).map(Word::Runs)
        }
        Term::Stalk(runs) => limit_of_runs(runs, merge, host.budget()).map(Word::Runs),
        Term::Combination(_) | Term::Braces(_) | Term::Sum(_) => Err(no_string()),
        Term::Formula(_) | Term::Member(_) => Err(not_closed("this term")),
    }
}

fn no_string() -> Error {
    Error::domain("a string limit needs numbers, nimbers or stalks")
}

/// The limit of the sign expansions.
pub fn limit_of_signs(term: &NumberTerm, budget: &Budget) -> Result<Number> {
    term.as_constant().map_or_else(|| signs_towards(&term.limit(budget)?, budget), Ok)
}

/// The same for numbers that approach a cut x ± ω^C. It tells how their first term r·ω^y that varies does so.
fn signs_towards(cut: &Cut, budget: &Budget) -> Result<Number> {
    let (x, exponents, last) = (cut.point(), cut.exponents(), cut.point().terms().last());
    let power = |exponent| Number::omega_to(exponent).signed(cut.sign());
    // The signs of r·ω^y after those of ω^y are those of r, each ω^(pluses of y) times.
    let pluses = |y: &Number| y.rank(Player::Left, budget);
    match exponents.neighbour() {
        // r is unbounded.
        Some(y) if exponents > *y => {
            (x + &power(y.clone())).concatenate(&power(pluses(y)? + Number::ONE), budget)
        }
        // r converges, and its limit is in x.
        Some(y) => match last {
            Some((z, limit)) if z == *y && !Ring::Dyadics.contains(&limit) => Ok(x.clone()),
            _ => Ok(x + &power(y.concatenate(&-Number::ONE, budget)?)),
        },
        // y varies. If it reaches the exponent before it, it has only its pluses left to show.
        None => match signs_towards(&exponents, budget)? {
            y if last.is_some_and(|(z, _)| y >= z) => x.concatenate(&power(pluses(&y)?), budget),
            y => Ok(x + &power(y)),
        },
    }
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
        let after = runs[index + 1..].iter().filter(|(_, length)| !length.is_zero());
        let mut after = after.take_while(|(other, _)| is_alike(other));
        let bound = ordinal_bound(length, &mut BigInt::zero(), budget)?
            .filter(|_| after.all(|(_, length)| length.as_real().is_some()))
            .ok_or_else(|| Error::undecided("a run that grows may be absorbed by the next one"))?;
        limit.push((*colour, bound));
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
    while let Some((colour, length)) = common_run(&mut strings, merge) {
        for (_, rest) in strings.iter_mut().filter_map(|string| string.last_mut()) {
            *rest = ordinal_sub(rest, &length, budget)?;
        }
        common.push((colour, length));
    }
    Ok(common)
}

/// The longest run that all the strings end with, once their empty runs are dropped.
fn common_run(strings: &mut [Runs], merge: &[[Colour; 2]]) -> Option<Run> {
    for string in strings.iter_mut() {
        while string.pop_if(|(_, length)| length.is_zero()).is_some() {}
    }
    let lasts = strings.iter().map(|string| string.last()).collect::<Option<Vec<_>>>()?;
    let mut pairs = [[lasts.first()?.0; 2]].into_iter().chain(merge.iter().copied());
    let [_, colour] = pairs.find(|pair| lasts.iter().all(|run| pair.contains(&run.0)))?;
    Some((colour, lasts.iter().map(|(_, length)| length).min()?.clone()))
}
