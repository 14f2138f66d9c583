//! Values as they were when checkpoints had version 1. The digest of such a file was taken from them.

use crate::eval::sequence::{Kind, Length};
use crate::eval::value::Value;
use crate::eval::{Machine, Result};

/// A period was packed without its proof, and a small `all_grids` was a list.
pub fn plain(machine: &mut Machine, value: &Value) -> Result<Value> {
    Ok(match value {
        Value::Tuple(parts) if parts.reason().is_some() => Value::tuple(parts.to_vec()),
        Value::Sequence(sequence)
            if let Kind::Family(family) = sequence.kind()
                && let ("all_grids", Length::Exactly(Value::Int(..=65_536))) =
                    (family.call.0, &family.length) =>
        {
            Value::list(machine.list(value)?)
        }
        _ => value.clone(),
    })
}
