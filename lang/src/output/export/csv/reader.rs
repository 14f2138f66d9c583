//! Comma-separated values as rows. The quotes are those of RFC 4180, and one that is out of place is an error.

use cgt_runtime::Budget;

use super::{SEPARATORS, guarded};
use crate::diagnostic::Diagnostic;
use crate::vm::Result;

/// A field is `None` if nothing is written in it, not even quotes.
type Row = Vec<Option<String>>;

/// The rows that are not empty, but for so many `titles`, and without the last columns if nothing is written in them.
/// A first line such as `sep=;` names the separator, as it does for Excel.
pub fn read(
    budget: &Budget,
    text: &str,
    separator: Option<char>,
    titles: Option<usize>,
) -> Result<Vec<Vec<String>>> {
    let text = text.strip_prefix('\u{FEFF}').unwrap_or(text);
    let first = text.lines().next().unwrap_or_default();
    let named = first.strip_prefix("sep=").and_then(|it| it.parse::<char>().ok());
    let start = named.map_or(0, |_| first.len());
    let mut rows = match separator.or(named) {
        Some(separator) => rows(budget, text, start, separator, &[])?,
        None => best_reading(budget, text)?,
    };
    let lone = rows.iter().take_while(|row| written_width(row) == 1).count();
    if titles.is_none() && (1..rows.len()).contains(&lone) {
        let title = rows[0][0].as_deref().unwrap_or_default();
        let title = &title[..title.floor_char_boundary(60)];
        return Err(Diagnostic::unplaced(format!(
            "{title:?} stands alone in its row, so it could be a title"
        ))
        .with_help(format!(
            "add `titles = {lone}` to leave it out, or `titles = 0` to keep every row"
        )));
    }
    rows.drain(..titles.unwrap_or(0).min(rows.len()));
    let width = rows.iter().map(written_width).max().unwrap_or(0);
    let cells = |row: Row| {
        row.into_iter().take(width).map(|it| unguarded(it.unwrap_or_default())).collect()
    };
    Ok(rows.into_iter().map(cells).collect())
}

fn written_width(row: &Row) -> usize {
    row.iter().rposition(Option::is_some).map_or(0, |last| last + 1)
}

/// Games hold commas, so the separator is the one that gives most rows the same width, above 1.
fn best_reading(budget: &Budget, text: &str) -> Result<Vec<Row>> {
    let (mut readings, mut faults) = (Vec::new(), Vec::new());
    for separator in SEPARATORS.into_iter().filter(|&it| it == ',' || text.contains(it)) {
        match rows(budget, text, 0, separator, &SEPARATORS) {
            Ok(rows) => {
                let mut widths = Vec::from_iter(rows.iter().map(Vec::len).filter(|&it| it > 1));
                widths.sort_unstable();
                let fitting = widths.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0);
                readings.push((fitting, separator, rows));
            }
            Err(error) => {
                faults.push((text.lines().next().is_some_and(|it| it.contains(separator)), error))
            }
        }
    }
    budget.tick()?;
    readings.sort_by_key(|reading| std::cmp::Reverse(reading.0));
    // The true separator may be the one under which a quote is out of place.
    if let Some((_, fault)) = faults.into_iter().min_by_key(|(is_in_header, _)| !is_in_header)
        && readings.first().is_none_or(|(.., rows)| {
            2 * rows.iter().filter(|row| row.len() > 1).count() <= rows.len()
        })
    {
        return Err(fault);
    }
    if let [(best @ 1.., one, _), (next, other, _), ..] = readings[..]
        && best == next
    {
        let [one, other] = [one, other].map(String::from);
        return Err(Diagnostic::unplaced(format!(
            "both {one:?} and {other:?} could be the separator"
        ))
        .with_help(format!("name it, as in `from_csv(text, {other:?})`")));
    }
    Ok(readings.swap_remove(0).2)
}

/// The rows from a byte of the text on. Spaces around a field are no part of it. A quote may not open after one of the
/// `rivals` of the separator.
fn rows(
    budget: &Budget,
    text: &str,
    start: usize,
    separator: char,
    rivals: &[char],
) -> Result<Vec<Row>> {
    let ends = [separator, '\n', '\r'];
    let is_space = |c: char| c.is_whitespace() && !ends.contains(&c);
    let fault = |rest: &str, why: &str| {
        let line = 1 + text[..text.len() - rest.len()].matches('\n').count();
        Diagnostic::unplaced(format!("{why}, in line {line} of the CSV"))
            .with_note("a quote inside a field in quotes is written twice")
            .in_syntax()
    };
    let (mut rest, mut rows, mut row) = (Some(&text[start..]), Vec::new(), Row::new());
    while let Some(here) = rest.map(|it| it.trim_start_matches(is_space)) {
        budget.tick()?;
        let (field, after) = match here.strip_prefix('"') {
            Some(inside) => {
                let (field, after) =
                    quoted(inside).ok_or_else(|| fault(here, "a quote is never closed"))?;
                (Some(field), after.trim_start_matches(is_space))
            }
            None => {
                let (field, after) = here.split_at(here.find(ends).unwrap_or(here.len()));
                if field.split(rivals).skip(1).any(|it| it.trim_start().starts_with('"')) {
                    let help = "name the separator, as in `from_csv(text, \";\")`";
                    return Err(fault(here, "a quote opens inside a field").with_help(help));
                }
                (
                    Some(field.trim_end_matches(is_space))
                        .filter(|it| !it.is_empty())
                        .map(String::from),
                    after,
                )
            }
        };
        if !after.is_empty() && !after.starts_with(ends) {
            return Err(fault(here, "a field goes on after its closing quote"));
        }
        row.push(field);
        if !after.starts_with(separator) {
            let row = std::mem::take(&mut row);
            // We write a row of empty cells with quotes around just the last.
            let is_ours = row.iter().position(Option::is_some) == Some(row.len() - 1);
            rows.extend((is_ours || row.iter().flatten().any(|it| !it.is_empty())).then_some(row));
        }
        rest = after.strip_prefix(ends);
    }
    Ok(rows)
}

/// The field up to its closing quote, and the text after that.
fn quoted(mut text: &str) -> Option<(String, &str)> {
    let mut field = String::new();
    loop {
        let (part, rest) = text.split_once('"')?;
        field += part;
        let Some(more) = rest.strip_prefix('"') else { return Some((field, rest)) };
        field.push('"');
        text = more;
    }
}

fn unguarded(field: String) -> String {
    match field.strip_prefix('\'') {
        Some(text) if guarded(text.into()) == field => text.into(),
        _ => field,
    }
}
