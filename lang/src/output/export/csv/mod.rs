//! Tables as comma-separated values, in which a spreadsheet finds no formula and no date.

mod reader;

pub use self::reader::read;
use super::plain;
use crate::print::Layout;
use crate::vm::{Machine, Result};

/// What a reader may take for the separator.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub fn document(machine: &mut Machine, table: &Layout) -> Result<String> {
    let mut text = String::new();
    for cells in table.texts(machine, |machine, cell| plain(machine, cell).map(guarded))? {
        let last = cells.len().saturating_sub(1);
        let fields =
            cells.into_iter().enumerate().map(|(column, cell)| field(cell, column == last));
        text += &Vec::from_iter(fields).join(",");
        text.push('\n');
    }
    Ok(text)
}

/// A cell goes in quotes wherever a reader could cut it, trim it or drop it.
fn field(cell: String, is_last: bool) -> String {
    let needs_quotes = cell.contains(SEPARATORS)
        || cell.contains(['"', '\n', '\r', '\u{FEFF}'])
        || cell.starts_with("sep=")
        || cell.trim() != cell
        || is_last && cell.is_empty();
    if needs_quotes { format!("\"{}\"", cell.replace('"', "\"\"")) } else { cell }
}

/// An apostrophe before a field tells a spreadsheet that it is text. A field that starts with one
/// gets another, so that dropping a leading apostrophe always gives the text back.
fn guarded(field: String) -> String {
    let is_formula = field.starts_with(['\t', '\r', '\n', '\''])
        || field.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_numeral = field.contains(|c: char| c.is_ascii_digit())
        && field.chars().all(|c| c.is_ascii_digit() || "/-+.,:%()eE ".contains(c));
    if (is_formula || is_numeral) && !is_integer(&field) { format!("'{field}") } else { field }
}

/// Whether a text is an integer as we print one: `007` is not.
fn is_integer(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    text == "0"
        || digits.starts_with(|c| ('1'..='9').contains(&c))
            && digits.bytes().all(|byte| byte.is_ascii_digit())
}
