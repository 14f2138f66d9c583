//! Tables, and values as text for other programs.

use super::prelude::*;
use crate::output::export::{csv, json, latex, markdown, table};

#[builtins("Tables and export")]
impl Builtins {
    /// The table of `cell(row, col)`, with `rows` and `cols` as its headings, and `corner` where
    /// they meet. Without `cell`, each row is a list or a map of its cells, and `cols` is the
    /// header. A table prints aligned, and is otherwise the list of its rows.
    /// Other words: tabulate.
    ///
    /// table(1..2, 1..3, (m, n) => m * n)[1] # => [2, 4, 6]
    /// table([("up", ^, 2)]) # => up  ^  2
    fn table(
        machine: &mut Machine,
        rows: Arg<Value>,
        cols: Option<Vec<Value>>,
        cell: Option<Arg<Callable>>,
        #[default("")] corner: Arg<Value>,
    ) -> Result<Value> {
        for headings in [cols.as_deref().unwrap_or_default(), std::slice::from_ref(&corner)] {
            machine.reject_terms(headings, "the index heads a table")?;
        }
        match (cell, cols) {
            (Some(cell), Some(columns)) => {
                let rows: Vec<_> = rows.to(machine)?;
                machine.reject_terms(&rows, "the index heads a table")?;
                let apply = |machine: &mut Machine, row: usize, column: usize| {
                    machine.apply(&cell, [&rows[row], &columns[column]].map(Value::clone))
                };
                cell.blame(table::tabulate(machine, [&rows, &columns], corner.value, apply))
            }
            (Some(_), None) => Err(Diagnostic::unplaced("a table with `cell` needs `cols` too")),
            (None, _) if !matches!(&*corner, Value::String(text) if text.is_empty()) => {
                Err(corner.error("only a table with `cell` has a corner"))
            }
            (None, header) => rows.blame(table::of_rows(machine, &rows, header)),
        }
    }

    /// A value as LaTeX for math mode, without the dollars. A table, or a list of rows of one
    /// length, becomes a `tabular`, and an explanation becomes lines for text mode.
    /// Other words: tex, to_latex.
    ///
    /// latex({1/2 | v*}) # => \{\frac{1}{2} \mid {\downarrow}{\ast}\}
    fn latex(machine: &mut Machine, x: Arg<Value>) -> Result<Value> {
        let text = x.blame(latex::document(machine, &x))?;
        Ok(Value::document(text, Language::Latex))
    }

    /// A table or a list of rows as comma-separated values. An apostrophe goes before a field that
    /// a spreadsheet would take for a formula or a date.
    ///
    /// csv([[-3, 1/2, +-1, *2]]) # => -3,'1/2,'+-1,*2
    fn csv(machine: &mut Machine, rows: Arg<Value>) -> Result<Value> {
        let text =
            rows.blame(table::layout(machine, &rows).and_then(|it| csv::document(machine, &it)))?;
        Ok(Value::document(text, Language::Csv))
    }

    /// The rows of comma-separated values, as lists of strings. Empty rows are left out, and so are spaces around a
    /// field, and an apostrophe that `csv` put in. Without a `separator` it is a comma, a semicolon or a tab, whichever
    /// fits the rows. `titles` is the number of rows above the table, which are left out too.
    /// Other words: read_csv.
    ///
    /// from_csv("name;value\nup;{0|*}") # => [["name", "value"], ["up", "{0|*}"]]
    /// from_csv("Values\nup, ^", titles = 1) # => [["up", "^"]]
    fn from_csv(
        machine: &mut Machine,
        text: Arg<Text>,
        separator: Option<Arg<char>>,
        titles: Option<usize>,
    ) -> Result<Vec<Vec<String>>> {
        if let Some(separator) = &separator {
            separator.require(
                machine,
                !"\"\r\n".contains(**separator),
                "a separator, such as \";\"",
            )?;
        }
        text.blame(csv::read(machine.budget(), &text, separator.map(|it| *it), titles))
    }

    /// A table or a list of rows as a Markdown table.
    ///
    /// print(lines(markdown([[10, {2|1}]]))[2]) # => |  10 | {2\|1} |
    fn markdown(machine: &mut Machine, rows: Arg<Value>) -> Result<Value> {
        let text = rows
            .blame(table::layout(machine, &rows).and_then(|it| markdown::document(machine, &it)))?;
        Ok(Value::document(text, Language::Markdown))
    }

    /// A value as JSON, on one line. Numbers and games become strings, so that they stay exact.
    ///
    /// json(dict([("values", [1/2, ^]), ("hot", false)])) # => {"values":["1/2","^"],"hot":false}
    fn json(machine: &mut Machine, x: Arg<Value>) -> Result<Value> {
        let text = x.blame(json::document(machine, &x))?;
        Ok(Value::document(text, Language::Json))
    }

    /// The value that a JSON text spells: lists, maps, strings, booleans, exact numbers, and `()`
    /// for `null`. A game stays a string, which `parse` reads.
    ///
    /// from_json("[0.1, true, \"^\"]") # => [1/10, true, "^"]
    fn from_json(machine: &mut Machine, text: Arg<Text>) -> Result<Value> {
        text.blame(
            json::read(machine, &text).map_err(|error| machine.files_read.locate(error, &text)),
        )
    }
}
