//! Functions that make lazy sequences.

use super::{Builtin, builtin};
use crate::eval::sequence::{Kind, Length};
use crate::eval::value::Value;

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "repeat(x, n?)",
        "The same item for ever, or a list of `n` copies.",
        "take(repeat(*), 3) # => [*, *, *]\nrepeat(0, 2) # => [0, 0]",
        |call| {
            let item = call.value(0).clone();
            if call.optional(1).is_none() {
                return call.lazy(Kind::Repeat(item));
            }
            let count = call.count(1)?;
            call.machine.require_room(&Length::Exactly(count.into()))?;
            Ok(Value::list(vec![item; count]))
        },
    ),
    builtin(
        "cycle(xs)",
        "The items of a finite list, over and over.",
        "take(cycle([1, -1]), 5) # => [1, -1, 1, -1, 1]",
        |call| {
            let period = call.items(0)?;
            if period.is_empty() {
                return Err(call.mismatch(0, "a list that is not empty"));
            }
            call.lazy(Kind::Cycle(Value::list(period)))
        },
    ),
    builtin(
        "iterate(f, x)",
        "The sequence `x`, `f(x)`, `f(f(x))`, and so on.",
        "take(iterate(g => {0 | g}, 0), 4) # => [0, *, ^, ^^*]",
        |call| {
            let function = call.function(0)?.clone();
            call.lazy(Kind::Iterate { function, start: call.value(1).clone() })
        },
    ),
    builtin(
        "partial_sums(xs)",
        "The first item, the sum of the first two, and so on. The result is lazy if `xs` is.",
        "partial_sums(1..4) # => [1, 3, 6, 10]",
        |call| {
            let source = call.iterable(0)?;
            call.like(source, Kind::PartialSums(source.clone()))
        },
    ),
    builtin(
        "differences(xs)",
        "The first item, and then each item less the one before. It undoes `partial_sums`.",
        "differences([1, 3, 6, 10]) # => [1, 2, 3, 4]",
        |call| {
            let source = call.iterable(0)?;
            call.like(source, Kind::Differences(source.clone()))
        },
    ),
];
