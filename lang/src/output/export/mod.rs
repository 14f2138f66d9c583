//! Values as text for other programs. None of it depends on the terminal.

pub mod csv;
pub mod json;
pub mod latex;
pub mod markdown;
pub mod table;

use cgt_runtime::number::Style;

use crate::value::Explanation;
use crate::value::Value;
use crate::vm::{Machine, Result};

/// A value as `print` shows it in a pipe, on one line unless it is a string or an explanation.
fn plain(machine: &mut Machine, value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.to_string()),
        _ if let Some(explanation) = value.downcast::<Explanation>() => {
            Ok(explanation.markup().ascii())
        }
        _ => machine.text_in(Style::Ascii, value),
    }
}
