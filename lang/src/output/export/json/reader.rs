//! JSON as values. Numbers stay exact, and nesting is bounded only by memory.

use std::rc::Rc;

use az::StrictAs;
use cgt_runtime::store::budget::Budgeted;
use json_event_parser::{JsonEvent, LowLevelJsonParser};

use crate::diagnostic::Diagnostic;
use crate::source::position_after;
use crate::syntax::characters::integer;
use crate::value::{Table, Value, ValueKey};
use crate::vm::{Machine, Result};

pub fn read(machine: &mut Machine, text: &str) -> Result<Value> {
    let mut parser = LowLevelJsonParser::new().with_max_stack_size(usize::MAX);
    // The items of every open array and object, in which names and values take turns, and where each begins.
    let (mut items, mut starts, mut at) = (Vec::new(), Vec::new(), 0);
    loop {
        machine.budget().tick()?;
        let read = parser.parse_next(&text.as_bytes()[at..], true);
        at += read.consumed_bytes;
        let event = match read.event {
            Some(Ok(event)) => event,
            Some(Err(error)) => {
                let error = fault(
                    error.message(),
                    text,
                    error.location().start.offset.strict_as::<usize>(),
                );
                let help = "for a value on each line, use `map(lines(text), from_json)`";
                return Err(if starts.is_empty() && !items.is_empty() {
                    error.with_help(help)
                } else {
                    error
                });
            }
            None => return Ok(items.pop().unwrap_or_default()),
        };
        let item = match event {
            JsonEvent::Null => Value::Unit,
            JsonEvent::Boolean(truth) => truth.into(),
            JsonEvent::Number(decimal) => number(machine, &decimal)?,
            JsonEvent::String(text) | JsonEvent::ObjectKey(text) => Value::from(&*text),
            JsonEvent::StartArray | JsonEvent::StartObject => {
                machine.push(&mut starts, items.len())?;
                continue;
            }
            JsonEvent::EndArray => Value::list(items.split_off(starts.pop().unwrap_or(0))),
            JsonEvent::EndObject => {
                object(items.drain(starts.pop().unwrap_or(0)..)).map_err(|name| {
                    fault(
                        &format!(
                            "the name {} occurs twice in the object that ends",
                            machine.brief(&name)
                        ),
                        text,
                        at - 1,
                    )
                })?
            }
        };
        machine.push(&mut items, item)?;
    }
}

fn fault(what: &str, text: &str, at: usize) -> Diagnostic {
    let (line, column) = position_after(&text[..text.floor_char_boundary(at)]);
    let (first, rest) = what.split_at(what.ceil_char_boundary(1));
    let what = first.to_lowercase() + &rest[..rest.floor_char_boundary(200)];
    Diagnostic::unplaced(format!("{what}, at line {line}, column {column} of the JSON")).in_syntax()
}

/// The map of these names and values, or else a name that is repeated.
fn object(mut items: impl Iterator<Item = Value>) -> Result<Value, Value> {
    let mut map = Table::default();
    while let (Some(name), Some(value)) = (items.next(), items.next()) {
        if let Some((name, _)) = map.insert(ValueKey::exact(name.clone()), (name, value)) {
            return Err(name);
        }
    }
    Ok(Value::Map(Rc::new(map)))
}

/// The rational that a decimal spells.
fn number(machine: &mut Machine, text: &str) -> Result<Value> {
    if let Ok(small) = text.parse() {
        return Ok(Value::Int(small));
    }
    let signed = |text: &str| match text.strip_prefix('-') {
        Some(digits) => -integer(digits),
        None => integer(text.trim_start_matches('+')),
    };
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, places) = digits.split_once('.').unwrap_or((digits, ""));
    let scale = machine.power(&Value::Int(10), &(signed(exponent) - places.len()).into())?;
    machine.multiply(&signed(&format!("{whole}{places}")).into(), &scale)
}
