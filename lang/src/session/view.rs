//! What a notebook or a page shows of a result, unasked.

use cgt_runtime::number::Style;
use cgt_runtime::store::budget::Budgeted;
use serde::Serialize;

use super::Format;
use crate::builtins;
use crate::diagnostic::Report;
use crate::markup::Piece;
use crate::output::export::latex;
use crate::print::Layout;
use crate::value::Explanation;
use crate::value::{Language, Thermograph, Value};
use crate::vm::world::Answer;
use crate::vm::{Machine, Result};

/// A longer result is cut short, in bytes.
const LONGEST_TEXT: usize = 20_000;
/// Typeset mathematics is not broken into lines, so a longer game or list stays text.
const LONGEST_GAME: usize = 400;
const LONGEST_LIST: usize = 120;
const MOST_CELLS: usize = 5000;

/// A front end shows the explanation, or the table, or the picture above the mathematics, or else the text.
#[derive(Default, Serialize)]
struct View {
    text: String,
    /// What the command prints for it, unless that is long.
    plain: Option<String>,
    /// LaTeX for math mode.
    math: Option<String>,
    svg: Option<String>,
    table: Option<Table>,
    explanation: Option<Vec<Line>>,
    is_game: bool,
}

/// A line of an explanation. Its parts are words and formulas, with no space to be added between them.
#[derive(Default, Serialize)]
struct Line {
    indent: usize,
    is_item: bool,
    parts: Vec<Cell>,
}

#[derive(Serialize)]
struct Table {
    lines: Vec<Vec<Cell>>,
    has_header: bool,
    has_labels: bool,
    numeric_columns: Vec<bool>,
}

#[derive(Serialize)]
struct Cell {
    text: String,
    math: Option<String>,
}

#[doc(hidden)]
impl Answer<'_> {
    /// A `View`, as JSON.
    pub fn view(&mut self) -> Result<String, Report> {
        let text = match self.is_verbatim {
            true => self.render(Format::Text)?,
            false => self.preview(Format::Text, LONGEST_TEXT)?,
        };
        let plain = match text.contains('\n') && !self.is_verbatim {
            true => {
                (text.len() < LONGEST_TEXT / 2).then(|| self.render(Format::Text)).transpose()?
            }
            false => Some(text.clone()),
        };
        let mut view = View { text, plain, is_game: self.value.is_game(), ..View::default() };
        // What is too large to draw or to typeset is still shown as text.
        let _ = enrich(self.machine, &self.value, &mut view);
        self.machine.budget().tick().map_err(crate::diagnostic::Diagnostic::from)?;
        Ok(serde_json::to_string(&view).expect("a view has no map"))
    }
}

fn enrich(machine: &mut Machine, value: &Value, view: &mut View) -> Result<()> {
    match value {
        Value::String(text) if text.format() == Some(Language::Svg) => {
            view.svg = Some(text.to_string())
        }
        _ if let Some(explanation) = value.downcast::<Explanation>() => {
            view.explanation = Some(explanation.markup().lines().map(line).collect());
        }
        Value::Grid(_) | Value::Graph(_) => view.svg = Some(builtins::svg(machine, value)?),
        _ if value.downcast::<Thermograph>().is_some() => {
            view.svg = Some(builtins::svg(machine, value)?)
        }
        _ if let Some(game) = value.as_form().filter(|it| it.has_position(&machine.store)) => {
            view.svg = builtins::board(machine, value).ok();
            let is_named = view.svg.is_none() && view.text.len() < LONGEST_GAME;
            let name = if is_named { latex::math(machine, value)? } else { String::new() };
            if let Some(value) =
                machine.quick_value(game).filter(|_| is_named || view.svg.is_some())
            {
                view.math = math(machine, &value)?.map(|value| format!("{name} = {value}"));
            }
        }
        _ if let Some(layout) = Layout::of_table(value) => {
            view.svg =
                layout.has_board(machine).then(|| builtins::svg(machine, value).ok()).flatten();
            view.table = if view.svg.is_some() { None } else { table(machine, layout)? };
        }
        _ => view.math = math(machine, value)?,
    }
    Ok(())
}

fn math(machine: &mut Machine, value: &Value) -> Result<Option<String>> {
    let longest = match value {
        _ if value.as_form().is_some_and(|it| it.has_position(&machine.store)) => return Ok(None),
        Value::Int(_) | Value::Number(_) | Value::Game(_) | Value::Sum(_) | Value::Outcome(_) => {
            LONGEST_GAME
        }
        Value::Tuple(items) | Value::List(items) if items.iter().all(Value::is_game) => {
            LONGEST_LIST
        }
        _ => return Ok(None),
    };
    let text = machine.result_text(value, Some(longest))?;
    let is_short = text.len() < longest && !text.contains(['"', '\n']);
    is_short.then(|| latex::math(machine, value)).transpose()
}

fn line(pieces: &[Piece]) -> Line {
    let mut line = Line::default();
    for piece in pieces {
        if let Piece::Item | Piece::Indent = piece {
            line.indent += 1;
            line.is_item |= *piece == Piece::Item;
        } else {
            let math = matches!(piece, Piece::Math(_)).then(|| piece.text(Style::Latex).into());
            line.parts.push(Cell { text: piece.text(Style::Ascii).into(), math });
        }
    }
    line
}

fn table(machine: &mut Machine, layout: Layout) -> Result<Option<Table>> {
    if layout.lines.iter().map(Vec::len).sum::<usize>() > MOST_CELLS {
        return Ok(None);
    }
    let mut cell = |value: &Value| {
        Ok(match value {
            Value::Unit => Cell { text: String::new(), math: None },
            Value::String(text) => Cell { text: text.to_string(), math: None },
            Value::Int(integer) => Cell { text: integer.to_string(), math: None },
            _ => Cell {
                text: machine.result_text(value, Some(LONGEST_GAME))?,
                math: math(machine, value)?,
            },
        })
    };
    let lines = layout.lines.iter().map(|line| line.iter().map(&mut cell).collect());
    Ok(Some(Table {
        lines: lines.collect::<Result<_>>()?,
        has_header: layout.has_header,
        has_labels: layout.has_labels,
        numeric_columns: layout.numeric_columns(),
    }))
}
