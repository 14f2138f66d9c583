//! Value notation: games as books, CGSuite and cgt-tools print them, and as we do.
//!
//! It differs from the language in that things written side by side are added: `2*3` is 2 + ∗3, and
//! `5over` is 5 + over. It can name only games, so reading a text runs no code from it.
//!
//! ```text
//! value   = "let rec" label "=" value, ... "in" value  |  sum ["&" sum]
//! sum     = term {("+" | "-" | "±") term}
//! term    = "±" term  |  dots  |  ["-"] [product] {addend}
//! product = factor {["/" | "·"] factor}
//! factor  = numeral | decimal | omega | root | "(" value ")" | [label] "{" options and slashes "}", with any exponent
//! addend  = arrows | star | misère value | tiny | name | call
//! ```

mod addends;
mod compact;
mod grammar;
mod numerals;
mod pieces;
mod reader;

use cgt_runtime::Budget;

use crate::diagnostic::Diagnostic;
use crate::source::SourceId;
use crate::syntax::ast::Expr;

/// Characters of the text that an error quotes on each side of the place.
const MARGIN: usize = 30;

/// The expression that a text means.
///
/// Its spans, and an error's, are places in `text` itself, which need be no source unless it
/// [has dots](has_dots): [`locate`] makes such an error fit to show.
pub fn read(text: &str, source: SourceId, budget: &Budget) -> Result<Expr, Diagnostic> {
    let is_latex = text.contains('\\');
    reader::Reader::new(pieces::pieces(text, is_latex, source, budget)?, text, is_latex, budget)
        .whole()
}

/// Whether the text may make an infinite game, which is printed as it was written.
pub fn has_dots(text: &str) -> bool {
    ["...", "…", "⋯", "dots"].iter().any(|dots| text.contains(dots))
}

/// Turns an error's place in `text` into words and a quotation.
pub fn locate(error: &Diagnostic, text: &str) -> Diagnostic {
    let Some(span) = error.span else { return error.clone() };
    let at = text.floor_char_boundary(span.start as usize);
    let (before, after) = text.split_at(at);
    let column = before.chars().count();
    let plain = |c: char| if c.is_control() { ' ' } else { c };
    let lead = if column > MARGIN { "..." } else { "" };
    let before: String =
        lead.chars().chain(before.chars().skip(column.saturating_sub(MARGIN))).map(plain).collect();
    let tail = if after.chars().nth(MARGIN).is_some() { "..." } else { "" };
    let after: String = after.chars().take(MARGIN).chain(tail.chars()).map(plain).collect();
    let indent = " ".repeat(before.chars().count());
    let mut located =
        Diagnostic::unplaced(format!("{}, at character {} of the text", error.message, column + 1))
            .with_note(format!("the text reads\n    {before}{after}\n    {indent}^"));
    located.notes.extend_from_slice(&error.notes);
    located.help.clone_from(&error.help);
    located.of_kind(error.kind).in_syntax()
}

#[cfg(test)]
mod tests;
