//! Tables in the Markdown of GitHub and Pandoc.

use super::plain;
use crate::print::{Layout, padded};
use crate::vm::{Machine, Result};

pub fn document(machine: &mut Machine, table: &Layout) -> Result<String> {
    let numeric = table.numeric_columns();
    if numeric.is_empty() {
        return Ok(String::new());
    }
    let mut lines = table.texts(machine, |machine, cell| Ok(escape(&plain(machine, cell)?)))?;
    if !table.has_header {
        // Markdown has no table without a header.
        lines.insert(0, vec![String::new(); numeric.len()]);
    }
    let widths = padded(machine, &mut lines, &numeric, 3)?;
    let rule = widths
        .iter()
        .zip(numeric)
        .map(|(width, is_numeric)| "-".repeat(width - 1) + if is_numeric { ":" } else { "-" });
    lines.insert(1, rule.collect());
    Ok(lines.iter().map(|cells| format!("| {} |\n", cells.join(" | "))).collect())
}

fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '^' | '$' | '@' => {
                escaped.extend(['\\', character]);
            }
            '\n' => escaped.push_str("<br>"),
            _ if character.is_control() => escaped += &format!("&#{};", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped
}
