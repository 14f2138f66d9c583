//! Normal forms, sign expansions and simplicity.

use std::cell::RefCell;

use az::StrictAs;
use cgt_runtime::infinite::real::Real;
use cgt_runtime::number::{Cut, Signs, simplest_between};
use cgt_runtime::store::budget::descend;

use super::prelude::*;

/// The longest period that is written as a string of signs.
const LONGEST_STRING: i64 = 100_000;

#[builtins("Surreal numbers")]
impl Builtins {
    /// The terms of Conway's normal form, as pairs `(r, y)` for `r * omega^y`, largest first. A
    /// quotient has infinitely many, and so may a `sum`.
    ///
    /// normal_form(omega/2 - 3) # => [(1/2, 1), (-3, 0)]
    /// take(normal_form(1/(omega + 1)), 3) # => [(1, -1), (-1, -2), (1, -3)]
    fn normal_form(machine: &mut Machine, x: Arg<Value>) -> Result<Value> {
        let pair = |(exponent, coefficient): (Number, _)| {
            Value::pair(Number::from(coefficient).into(), exponent.into())
        };
        let sum = x.is_game().then(|| machine.form(&x)).transpose()?;
        let x = match sum.map(|sum| sum.as_normal_form(machine)).transpose()?.flatten() {
            None => x.to::<Number>(machine)?,
            Some(form) => {
                let known = RefCell::new(Vec::new());
                let term = Function::rust(move |machine, index| {
                    let index = usize::from_value(machine, index)?;
                    if known.borrow().len() <= index {
                        known.replace(form.terms(index + 1, machine.budget())?);
                    }
                    Ok(pair(known.borrow()[index].clone()))
                });
                let indices =
                    Sequence::new(machine, Kind::Range { start: Value::Int(0), end: None })?;
                return Sequence::new(machine, Kind::Map(indices, term));
            }
        };
        if !x.is_quotient() {
            return list(machine, x.terms().map(pair));
        }
        let rest = Function::rust(|machine, value| {
            let number = machine.number(&value)?;
            let lead = Number::from_terms(number.leading_term());
            Ok(number.checked_sub(&lead, machine.budget())?.into())
        });
        let lead = Function::rust(move |machine, value| {
            Ok(pair(machine.number(&value)?.leading_term().expect("a quotient has no last term")))
        });
        let rests = Sequence::new(machine, Kind::Iterate { function: rest, start: x.into() })?;
        Sequence::new(machine, Kind::Map(rests, lead))
    }

    /// The sign expansion, or its first `length` signs, as runs `(sign, count)`. A pattern that
    /// repeats for ever has the count `omega`.
    /// Other words: sign_expansion, sign_sequence.
    ///
    /// signs(omega - 2) # => [("+", omega), ("-", 2)]
    /// signs(1/3, 4) # => [("+", 1), ("-", 2), ("+", 1)]
    fn signs(machine: &mut Machine, x: Real, length: Option<Arg<Ordinal>>) -> Result<Value> {
        let number = match (x.as_exact(), length) {
            (Some(exact), None) => exact.clone(),
            (Some(exact), Some(length)) => exact.prefix(&length.0, machine.budget())?,
            (None, Some(length)) => {
                x.leading_signs(length.to::<usize>(machine)? as u64, machine.budget())?
            }
            (None, None) => {
                let message = "a real that is held by a series gives only its first signs";
                let help = "say how many, as in `signs(x, 20)`";
                return Err(Diagnostic::unplaced(message).with_help(help));
            }
        };
        let signs = number.signs(machine.budget())?;
        list(machine, signs.into_iter().map(stretch))
    }

    /// The number with this sign expansion: a string of `+` and `-`, or a list of such and of pairs
    /// `(signs, count)`. One sign may have any ordinal count, and a pattern at most `omega`.
    ///
    /// from_signs("++-+") # => 7/4
    /// from_signs(["+", ("-", omega)]) # => eps
    fn from_signs(machine: &mut Machine, signs: Arg<Value>) -> Result<Number> {
        let mut pattern = Vec::new();
        signs.blame(read_signs(machine, &signs, &mut pattern))?;
        signs.blame(Number::from_signs(&pattern, machine.budget()))
    }

    /// The simplest number strictly between two numbers: the first to be born.
    /// Other words: simplicity, simplest_number, simplest_between.
    ///
    /// [simplest(1/3, 1/2), simplest(omega/2, omega)] # => [3/8, omega-1]
    fn simplest(budget: &Budget, low: Number, high: Number) -> Result<Number> {
        Ok(simplest_between(&Cut::above(low), &Cut::below(high), budget)?)
    }
}

/// A stretch of signs, as a pair of what repeats and how often.
fn stretch(signs: Signs) -> Value {
    let symbol = |sign: Player| ["+", "-"][sign];
    let run = |(sign, length): (Player, Number)| Value::pair(symbol(sign).into(), length.into());
    let spelled = |(sign, length): &(Player, Number)| {
        Some(
            symbol(*sign)
                .repeat(length.to_i64().filter(|&n| n <= LONGEST_STRING)?.strict_as::<usize>()),
        )
    };
    match signs {
        Signs::Run(sign, length) => run((sign, length)),
        Signs::Repeat(runs) => {
            let period = match runs.iter().map(spelled).collect::<Option<String>>() {
                Some(text) => text.into(),
                None => Value::list(runs.into_iter().map(run).collect()),
            };
            Value::pair(period, Number::omega().into())
        }
    }
}

pub fn read_signs(machine: &mut Machine, value: &Value, pattern: &mut Vec<Signs>) -> Result<()> {
    descend(machine, |machine| match value {
        Value::String(text) => text.chars().filter(|c| !c.is_whitespace()).try_for_each(|c| {
            let sign = match c {
                '+' => Player::Left,
                '-' | '−' | '–' => Player::Right,
                _ => return Err(Diagnostic::unplaced(format!("a sign is `+` or `-`, not `{c}`"))),
            };
            machine.push(pattern, Signs::Run(sign, Number::ONE))
        }),
        Value::Tuple(pair) if pair.len() == 2 && pair[1].is_game() => {
            let (count, mut period) = (machine.ordinal(&pair[1])?, Vec::new());
            read_signs(machine, &pair[0], &mut period)?;
            repeat(machine, period, count, pattern)
        }
        _ if value.is_iterable() => {
            machine.for_each(value, |machine, part| read_signs(machine, &part, pattern))
        }
        _ => Err(machine.mismatch("signs, such as \"+-\" or (\"+\", omega)", value)),
    })
}

fn repeat(
    machine: &mut Machine,
    period: Vec<Signs>,
    count: Number,
    pattern: &mut Vec<Signs>,
) -> Result<()> {
    let as_run = |stretch: &Signs| match stretch {
        Signs::Run(sign, length) => Some((*sign, length.clone())),
        Signs::Repeat(_) => None,
    };
    match (&period[..], count.to_i64()) {
        ([], _) => {}
        ([Signs::Run(sign, length)], _) if *length == Number::ONE => {
            pattern.push(Signs::Run(*sign, count))
        }
        (_, Some(count)) => {
            machine.budget().reserve(count as u64, period.len() * size_of::<Signs>())?;
            (0..count).for_each(|_| pattern.extend_from_slice(&period));
        }
        _ if count == Number::omega()
            && let Some(runs) = period.iter().map(as_run).collect() =>
        {
            pattern.push(Signs::Repeat(runs));
        }
        _ => {
            return Err(Diagnostic::unplaced(
                "a pattern of several signs can be repeated at most omega times",
            ));
        }
    }
    Ok(())
}
