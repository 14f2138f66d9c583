//! The limits and sums that are not series.

use cgt_runtime::infinite::limits::{
    Finding, Turns, dadaist_outcome, monotone_limit, natural_limit, string_limit,
};
use cgt_runtime::infinite::sequence::Description;
use cgt_runtime::infinite::stalk::Colour;

use super::prelude::*;
use crate::markup::{Markup, markup};

#[builtins("Other limits")]
impl Builtins {
    /// The limit of numbers, nimbers or stalks as strings of signs or edges. `along` is a sequence
    /// of the indices that count, and `merge` lists pairs of colours that converge to the second.
    ///
    /// string_lim(1/2^i for i in 0..) # => eps
    /// string_lim(cycle([1/2, 3]), along = (2 * k for k in 0..)) # => 1/2
    fn string_lim(
        call: &mut Call,
        xs: Iterable,
        along: Option<Iterable>,
        merge: Option<Vec<[Colour; 2]>>,
    ) -> Result<Form> {
        let items = match along {
            Some(indices) => {
                let item = Function::rust(move |machine, index| machine.required_item(&xs, &index));
                Sequence::new(call.machine, Kind::Map(indices.0, item))?
            }
            None => xs.0,
        };
        let merge = merge.unwrap_or_default();
        limit(call.text(), call.machine, &items, |host, items| string_limit(host, items, &merge))
    }

    /// The game whose options are those that all late items have. It reads their forms.
    ///
    /// natural_lim(i for i in 0..) # => 0
    /// natural_lim(sign_form(i) for i in 0..) # => omega
    fn natural_lim(call: &mut Call, xs: Iterable) -> Result<Form> {
        limit(call.closed_text(&xs), call.machine, &xs, natural_limit)
    }

    /// The game whose options are those of any item that every later item can match or better.
    ///
    /// monotone_lim(i for i in 0..) # => omega
    fn monotone_lim(call: &mut Call, xs: Iterable) -> Result<Form> {
        limit(call.closed_text(&xs), call.machine, &xs, monotone_limit)
    }

    /// Who wins when a move may be made in any one of infinitely many games, and play goes on
    /// transfinitely. The rule for the turn at a limit is "first", "regular", "annihilating" or
    /// "partition", which takes a list of parts.
    ///
    /// dadaist_outcome([2] ++ cycle([-1, 1]), "annihilating") # => L
    fn dadaist_outcome(call: &mut Call, xs: Arg<Iterable>, rule: Turns) -> Result<Value> {
        let parts = match rule {
            Turns::Partition => xs.to(call.machine)?,
            _ => vec![xs.value.clone()],
        };
        let describe = |part: &Iterable| Ok(call.machine.describe_whole(part)??);
        let parts = xs.blame(parts.iter().map(describe).collect::<Result<Vec<_>>>())?;
        let Finding { answer, reason, .. } = dadaist_outcome(call.machine, &parts, rule)?;
        let reason = markup!("{call}\n{reason}", call = Markup::code(&call.text()), reason);
        Ok(call.machine.with_reason(answer, reason))
    }
}

from_value! {
    [Colour; 2] = |machine, pair| match &machine.list(&pair)?[..] {
        [Value::String(a), Value::String(b)] => Ok([Colour::parse(a)?, Colour::parse(b)?]),
        _ => Err(machine.mismatch("a pair of colours", &pair)),
    };
    Turns = |machine, value| match Text::from_value(machine, value.clone())?.as_str() {
        "first" => Ok(Self::First),
        "regular" => Ok(Self::Regular),
        "partition" => Ok(Self::Partition),
        "annihilating" => Ok(Self::Annihilating),
        _ => Err(machine.mismatch(r#""first", "regular", "partition" or "annihilating""#, &value)),
    };
}

/// A limit or a compound of an infinite sequence. `text` is the call that asks for it.
pub fn limit(
    text: String,
    machine: &mut Machine,
    items: &Value,
    find: impl FnOnce(&mut dyn Host, &Description) -> cgt_runtime::Result<Finding<Form>>,
) -> Result<Form> {
    let items = match Length::of(items).is_endless() {
        true => machine.describe_whole(items)??,
        false => Description::default(),
    };
    if items.tail.is_empty() {
        return Err(Diagnostic::unplaced("this needs an infinite sequence"));
    }
    Ok(find(machine, &items)?.into_form(machine, &text)?)
}
