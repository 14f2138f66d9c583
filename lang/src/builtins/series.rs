//! Infinite sums and limits.

use cgt_runtime::infinite::real::Real;
use cgt_runtime::infinite::sequence::Description;
use cgt_runtime::infinite::series::{
    Series, Summation, series_position, transfinite_sum, truncate,
};

use super::prelude::*;
use super::summaries::finite_sum;
use crate::sequence::{SequenceItems, is_transfinite};

#[builtins("Series and limits")]
impl Builtins {
    /// The limit of an infinite sequence of games: the `sum` of its `differences`.
    ///
    /// lim((2 * i + 1) / (3 * i + 2) for i in 0..) # => 2/3
    /// lim(i for i in 0..) # => omega
    fn lim(call: &mut Call, xs: Arg<Iterable>) -> Result<Value> {
        xs.require(call.machine, Length::of(&xs).is_endless(), "an infinite sequence")?;
        let differences = Sequence::new(call.machine, Kind::Differences(xs.0.clone()))?;
        let is_long = is_transfinite(&xs);
        let sums = if is_long { None } else { xs.blame(call.machine.describe_whole(&xs))?.ok() };
        let text = call.closed_text(&xs);
        xs.blame(endless_sum(call.machine, Summation::Ordinary, &differences, sums, text))
    }

    /// The sum that depends only on the values of the terms: the second player may move before
    /// choosing an index.
    ///
    /// invariant_sum(1/2^i for i in 2..) # => 1
    fn invariant_sum(call: &mut Call, xs: Arg<Iterable>) -> Result<Value> {
        xs.blame(sum(call, Summation::Invariant, &xs))
    }

    /// The sum that does not depend on the order of the terms: the players choose finite sets.
    ///
    /// unordered_sum((-1)^i/i for i in 1..) # => 0
    fn unordered_sum(call: &mut Call, xs: Arg<Iterable>) -> Result<Value> {
        xs.blame(sum(call, Summation::Unordered, &xs))
    }

    /// The `invariant_sum` in which the players choose finite sets of terms.
    ///
    /// unordered_invariant_sum(1/i for i in 1..) # => omega
    fn unordered_invariant_sum(call: &mut Call, xs: Arg<Iterable>) -> Result<Value> {
        xs.blame(sum(call, Summation::UnorderedInvariant, &xs))
    }

    /// The value of the series `g` when the first index chosen is at most `n`, and the second at
    /// most `m`.
    ///
    /// truncate(sum(repeat(^)), 3, 16) # => 1/256
    fn truncate(machine: &mut Machine, g: Rc<Series>, n: usize, m: Arg<usize>) -> Result<Game> {
        m.require(machine, *m >= n, "an index that is at least the first")?;
        Ok(truncate(machine, &g, n, *m)?)
    }

    /// The position of the series `g` in which the player has chosen an index. `head` lists the terms up
    /// to that index, as the moves have left them.
    ///
    /// series_position(sum(repeat(^)), Right, [*]) == 1/2 # => true
    fn series_position(
        machine: &mut Machine,
        g: Arg<Rc<Series>>,
        player: Player,
        head: Arg<Vec<Form>>,
    ) -> Result<Form> {
        head.require(machine, !head.is_empty(), "at least one term")?;
        head.iter().try_for_each(|term| head.blame(term.value(machine)).map(drop))?;
        g.blame(series_position(machine, &g, player, head.value))
    }

    /// The decimal digits of a real number, as text. They are cut short and never rounded, so each
    /// is certain.
    ///
    /// digits(sum(1/factorial(i) for i in 0..), 20) # => "2.71828182845904523536..."
    fn digits(machine: &mut Machine, x: Arg<Real>, #[default(15)] places: usize) -> Result<String> {
        x.require(machine, x.is_real(), "a real number")?;
        Ok(x.digits(places, machine.budget())?)
    }
}

from_value! {
    Rc<Series> = |machine, value| {
        let series = machine.finished_form(&value)?.downcast(machine.store());
        series.ok_or_else(|| machine.mismatch("an infinite sum or a limit", &value))
    };
}

/// The sum of any number of terms. Finitely many have the same sum by every summation.
pub fn sum(call: &mut Call, summation: Summation, terms: &Value) -> Result<Value> {
    if !Length::of(terms).is_endless() {
        return finite_sum(call.machine, terms);
    }
    let text = call.closed_text(terms);
    endless_sum(call.machine, summation, terms, None, text)
}

fn endless_sum(
    machine: &mut Machine,
    summation: Summation,
    terms: &Value,
    sums: Option<Description>,
    text: String,
) -> Result<Value> {
    // Nothing can follow the dots of a chain.
    let text = if text.ends_with(')') { text } else { format!("({text})") };
    if is_transfinite(terms) {
        let pieces = machine.describe_pieces(terms)??;
        return transfinite_sum(machine, summation, &pieces, text).into_value(machine);
    }
    let description = match machine.describe_whole(terms) {
        Err(_) if summation == Summation::Ordinary && machine.run.is_some() => {
            return machine.nested_sum(terms);
        }
        description => description?,
    };
    let items = SequenceItems(terms.clone());
    Series::sum(machine, summation, Rc::new(items), description, sums, text).into_value(machine)
}
