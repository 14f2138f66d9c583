//! Functions that make lazy sequences.

use super::prelude::*;
use super::progression::continuation;

#[builtins("Sequences")]
impl Builtins {
    /// The same item for ever, or a list of `n` copies.
    ///
    /// take(repeat(*), 3) # => [*, *, *]
    /// repeat(0, 2) # => [0, 0]
    fn repeat(machine: &mut Machine, x: Value, n: Option<usize>) -> Result<Value> {
        match n {
            Some(count) => list(machine, std::iter::repeat_n(x, count)),
            None => Sequence::new(machine, Kind::Repeat(x)),
        }
    }

    /// What dots mean: the sequence that begins with these three games, and goes on as the arithmetic or
    /// geometric progression that they make. The sizes of three nimbers may make it instead, and for forms that
    /// are not canonical their options have to. With a `sign` of 1 or -1, the next item has to have that sign.
    ///
    /// take(progression(1, 1/2, 1/4), 5) # => [1, 1/2, 1/4, 1/8, 1/16]
    /// take([*1, *2, *3, ...], 5) # => [*, *2, *3, *4, *5]
    /// form([{0|2}, {1|3}, {2|4}, ...][3]) # => "{3|5}"
    fn progression(
        machine: &mut Machine,
        a: Form,
        b: Form,
        c: Form,
        sign: Option<Number>,
    ) -> Result<Value> {
        let given = [a, b, c].map(|form| machine.game(form));
        let help = "give the formula in a comprehension, as in `sum(1/i for i in 1..)` or `{i^2 for i in 0.. |}`";
        let Some(later) = continuation(machine, [a, b, c])? else {
            let is_canonical = [a, b, c].iter().all(|form| form.as_canonical().is_some());
            let [a, b, c] = given.map(|it| machine.brief(&it));
            let what = if is_canonical {
                format!("{a}, {b}, {c} is")
            } else {
                format!("the forms of {a}, {b}, {c} make")
            };
            return Err(Diagnostic::unplaced(format!(
                "{what} no arithmetic or geometric progression"
            ))
            .with_help(help));
        };
        if let Some(sign) = sign {
            let next = machine.item_at(&later, &Value::Int(0))?.unwrap_or_default();
            if machine.form(&next)?.compare(machine, Form::ZERO)? != Some(sign.sign()) {
                let message = format!(
                    "the sign before the dots does not fit the next term, {}",
                    machine.brief(&next)
                );
                return Err(Diagnostic::unplaced(message)
                    .with_help(format!("write the sign of that term, or {help}")));
            }
        }
        if matches!(&later, Value::Sequence(it) if matches!(it.kind(), Kind::Repeat(_))) {
            return Ok(later);
        }
        let all = Sequence::new(machine, Kind::Join(Value::list(given.into()), later))?;
        if let Value::Sequence(all) = &all {
            all.is_progression.set(true);
        }
        Ok(all)
    }

    /// The items of a finite list, over and over.
    ///
    /// take(cycle([1, -1]), 5) # => [1, -1, 1, -1, 1]
    fn cycle(machine: &mut Machine, xs: Arg<Vec<Value>>) -> Result<Value> {
        xs.require(machine, !xs.is_empty(), "a list that is not empty")?;
        Sequence::new(machine, Kind::Cycle(Value::list(xs.value)))
    }

    /// The sequence `x`, `f(x)`, `f(f(x))`, and so on.
    ///
    /// take(iterate(g => {0 | g}, 0), 4) # => [0, *, ^, ^^*]
    fn iterate(machine: &mut Machine, f: Callable, x: Value) -> Result<Value> {
        Sequence::new(machine, Kind::Iterate { function: f.0, start: x })
    }

    /// The first item, the sum of the first two, and so on. The result is lazy if `xs` is.
    ///
    /// partial_sums(1..4) # => [1, 3, 6, 10]
    fn partial_sums(machine: &mut Machine, xs: Iterable) -> Result<Value> {
        like(machine, is_lazy(&xs), Kind::PartialSums(xs.0))
    }

    /// The first item, and then each item less the one before. It undoes `partial_sums`.
    ///
    /// differences([1, 3, 6, 10]) # => [1, 2, 3, 4]
    fn differences(machine: &mut Machine, xs: Iterable) -> Result<Value> {
        like(machine, is_lazy(&xs), Kind::Differences(xs.0))
    }
}

/// A sequence that is listed at once, unless its source is lazy.
pub fn like(machine: &mut Machine, is_lazy: bool, kind: Kind) -> Result<Value> {
    let sequence = Sequence::new(machine, kind)?;
    if is_lazy { Ok(sequence) } else { machine.list(&sequence).map(Value::list) }
}

/// A finite range counts as a list.
pub fn is_lazy(value: &Value) -> bool {
    let Value::Sequence(sequence) = value else { return false };
    !matches!(sequence.kind(), Kind::Range { .. }) || Length::of(value).is_endless()
}
