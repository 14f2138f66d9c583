//! Values as LaTeX that needs only amsmath and amssymb.

use cgt_runtime::number::Style;
pub use cgt_runtime::print::latex::escape;

use super::table;
use crate::print::{Layout, padded};
use crate::value::Explanation;
use crate::value::Value;
use crate::vm::{Machine, Result};

/// A value for math mode, without the dollars.
pub fn math(machine: &mut Machine, value: &Value) -> Result<String> {
    machine.text_in(Style::Latex, value)
}

/// A `tabular` for a table or a list of rows, lines of text for an explanation, and otherwise the same as [`math`].
pub fn document(machine: &mut Machine, value: &Value) -> Result<String> {
    if let Some(explanation) = value.downcast::<Explanation>() {
        return Ok(explanation.markup().latex());
    }
    if !table::is_rectangular(value) {
        return math(machine, value);
    }
    let table = table::layout(machine, value)?;
    tabular(machine, &table)
}

fn tabular(machine: &mut Machine, table: &Layout) -> Result<String> {
    let mut lines = table.texts(machine, |machine, cell| match cell {
        Value::String(text) => Ok(escape(text)),
        _ => Ok(format!("${}$", math(machine, cell)?)),
    })?;
    let numeric = table.numeric_columns();
    padded(machine, &mut lines, &numeric, 0)?;
    let mut columns: String =
        numeric.iter().map(|&is_numeric| if is_numeric { 'r' } else { 'l' }).collect();
    if columns.is_empty() {
        // LaTeX refuses a table without columns.
        columns.push('l');
    } else if table.has_labels {
        columns.insert(1, '|');
    }
    let mut text = format!("\\begin{{tabular}}{{{columns}}}\n");
    for (index, cells) in lines.iter().enumerate() {
        let rule = if index == 0 && table.has_header { r" \hline" } else { "" };
        text += &format!("  {} \\\\{rule}\n", cells.join(" & "));
    }
    Ok(text + r"\end{tabular}")
}
