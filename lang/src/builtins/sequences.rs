//! Functions that make lazy sequences.

use super::prelude::*;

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
    /// geometric progression that they make. The sizes of three nimbers may make it instead.
    ///
    /// take(progression(1, 1/2, 1/4), 5) # => [1, 1/2, 1/4, 1/8, 1/16]
    /// take([*1, *2, *3, ...], 5) # => [*, *2, *3, *4, *5]
    fn progression(machine: &mut Machine, a: Form, b: Form, c: Form) -> Result<Value> {
        let given = [a, b, c].map(|form| machine.game(form));
        if a.is_same_form(machine, b)? && b.is_same_form(machine, c)? {
            return Sequence::new(machine, Kind::Repeat(given[0].clone()));
        }
        if cgt_runtime::misere::universe_of(machine.store(), &[a, b, c])?.is_some() {
            return Err(Diagnostic::unplaced(
                "misere values make no progression: they cannot be subtracted",
            ));
        }
        let values = [a.value(machine)?, b.value(machine)?, c.value(machine)?];
        let sizes = values.map(|value| machine.store.games.as_nimber(value).cloned());
        let canonical = values.map(|value| machine.game(value.into()));
        let later = match (continued(machine, canonical)?, sizes) {
            (None, [Some(a), Some(b), Some(c)]) if a < b => {
                let nimber = Function::rust(|machine, size| machine.nimber(&size));
                let sizes = continued(machine, [a, b, c].map(Value::from))?;
                sizes.map(|sizes| Sequence::new(machine, Kind::Map(sizes, nimber))).transpose()?
            }
            (later, _) => later,
        };
        let Some(later) = later else {
            let [a, b, c] = given.map(|it| machine.brief(&it));
            let error = Diagnostic::unplaced(format!(
                "{a}, {b}, {c} is no arithmetic or geometric progression"
            ));
            return Err(error.with_help("give the formula in a comprehension, as in `sum(1/i for i in 1..)` or `{i^2 for i in 0.. |}`"));
        };
        Sequence::new(machine, Kind::Join(Value::list(given.into()), later))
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

/// What follows three canonical forms that are not all equal, if they make a progression.
fn continued(machine: &mut Machine, [a, b, c]: [Value; 3]) -> Result<Option<Value>> {
    let (step, next) = (machine.subtract(&b, &a)?, machine.subtract(&c, &b)?);
    if machine.is_match(&a, &b)? {
        return Ok(None);
    }
    if machine.is_match(&step, &next)? {
        let fourth = machine.add(&c, &step)?;
        return machine.arithmetic(fourth, step).map(Some);
    }
    if [&a, &b, &c].iter().any(|it| matches!(it, Value::Game(_))) || matches!(a, Value::Int(0)) {
        return Ok(None);
    }
    let ratio = machine.divide(&b, &a)?;
    let (third, fourth) = (machine.multiply(&b, &ratio)?, machine.multiply(&c, &ratio)?);
    machine
        .is_match(&third, &c)?
        .then(|| machine.geometric(Value::Int(0), fourth, ratio))
        .transpose()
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
