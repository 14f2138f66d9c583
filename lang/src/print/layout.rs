//! Tables as lines of cells, and those as aligned text.

use cgt_runtime::store::budget::Budgeted;
use unicode_width::UnicodeWidthStr;

use crate::diagnostic::Diagnostic;
use crate::value::{Headings, Value};
use crate::vm::{Machine, Result};

/// The cells of a table with its headings in place. All lines have one length.
pub struct Layout {
    pub lines: Vec<Vec<Value>>,
    /// Whether the first line is the headings of the columns.
    pub has_header: bool,
    /// Whether each line starts with the heading of its row.
    pub has_labels: bool,
}

impl Layout {
    pub fn of_table(value: &Value) -> Option<Self> {
        let Value::List(rows) = value.contents() else { return None };
        let headings: &Headings = value.downcast()?;
        let line = |label: Option<&Value>, cells: &[Value]| {
            label.into_iter().chain(cells).cloned().collect::<Vec<_>>()
        };
        let corner = headings.rows.as_ref().map(|(_, corner)| corner);
        let header = headings.columns.as_ref().map(|columns| line(corner, columns));
        let body = rows.iter().enumerate().map(|(index, row)| {
            let Value::List(cells) = row else { unreachable!("the rows of a table are lists") };
            line(headings.rows.as_ref().map(|(labels, _)| &labels[index]), cells)
        });
        Some(Self {
            has_header: header.is_some(),
            has_labels: corner.is_some(),
            lines: header.into_iter().chain(body).collect(),
        })
    }

    pub fn has_board(&self, machine: &Machine) -> bool {
        self.lines.iter().flatten().any(|cell| match cell {
            _ if let Some(game) = cell.as_form() => game.has_position(&machine.store),
            _ => matches!(cell, Value::Grid(_) | Value::Graph(_)),
        })
    }

    /// For each column, whether it holds only numbers, which are set flush right.
    pub fn numeric_columns(&self) -> Vec<bool> {
        let body = &self.lines[usize::from(self.has_header)..];
        let is_numeric = |cell: &Value| match cell {
            Value::String(text) => text.is_empty(),
            _ => matches!(cell, Value::Int(_) | Value::Number(_) | Value::Unit),
        };
        let count = self.lines.first().map_or(0, Vec::len);
        let mut numeric: Vec<_> =
            (0..count).map(|column| body.iter().all(|line| is_numeric(&line[column]))).collect();
        // The values of one function are all set alike.
        if self.has_labels && numeric[1..].contains(&false) {
            numeric[1..].fill(false);
        }
        numeric
    }

    /// The table as it prints.
    pub fn text(&self, machine: &mut Machine) -> Result<String> {
        aligned(machine, self, |machine, cell| {
            let mut text = String::new();
            machine.append_text(&mut text, cell).map(|()| text)
        })
    }

    /// The text of every cell. `()` leaves its cell empty.
    pub fn texts(
        &self,
        machine: &mut Machine,
        text: impl Fn(&mut Machine, &Value) -> Result<String>,
    ) -> Result<Vec<Vec<String>>> {
        let mut bytes = 0;
        let mut cell_text = |cell: &Value| {
            let text = if let Value::Unit = cell { String::new() } else { text(machine, cell)? };
            bytes += (text.len() + size_of::<String>()) as u64;
            machine.budget().tick()?;
            machine.budget().reserve(bytes, 3)?;
            Ok::<_, Diagnostic>(text)
        };
        self.lines.iter().map(|line| line.iter().map(&mut cell_text).collect()).collect()
    }
}

/// The table as a terminal shows it. A cell may have several lines.
pub(super) fn aligned(
    machine: &mut Machine,
    table: &Layout,
    text: impl Fn(&mut Machine, &Value) -> Result<String>,
) -> Result<String> {
    let (mut lines, mut header_height) = (Vec::new(), 0);
    for (index, cells) in table.texts(machine, text)?.iter().enumerate() {
        let height = cells.iter().map(|cell| cell.lines().count()).max().unwrap_or(0).max(1);
        machine
            .budget()
            .reserve(((lines.len() + height) * cells.len()) as u64, size_of::<String>())?;
        let mut cells: Vec<_> = cells.iter().map(|cell| cell.lines()).collect();
        for _ in 0..height {
            lines.push(cells.iter_mut().map(|cell| visible(cell.next().unwrap_or(""))).collect());
        }
        if index == 0 && table.has_header {
            header_height = height;
        }
    }
    let widths = padded(machine, &mut lines, &table.numeric_columns(), 0)?;
    let style = machine.style;
    let join = |cells: &[String], bar: &str, gap: &str| match cells {
        [label, rest @ ..] if table.has_labels => format!("{label}{bar}{}", rest.join(gap)),
        _ => cells.join(gap),
    };
    let bar = style.pick([" | ", " │ ", ""]);
    let mut lines: Vec<_> =
        lines.iter().map(|cells| join(cells, bar, "  ").trim_end().to_owned()).collect();
    if table.has_header {
        let dash = style.pick(["-", "─", ""]);
        let dashes: Vec<_> = widths.iter().map(|&width| dash.repeat(width)).collect();
        lines.insert(header_height, join(&dashes, style.pick(["-+-", "─┼─", ""]), &dash.repeat(2)));
    }
    Ok(lines.join("\n"))
}

/// Fills out each cell to the display width of its column, and gives those widths.
pub fn padded(
    machine: &Machine,
    lines: &mut [Vec<String>],
    flush_right: &[bool],
    least: usize,
) -> Result<Vec<usize>> {
    let widest =
        |column: usize| lines.iter().map(|line| line[column].width()).fold(least, usize::max);
    let widths: Vec<_> = (0..flush_right.len()).map(widest).collect();
    machine.budget().reserve(3 * lines.len() as u64, widths.iter().sum())?;
    for line in lines {
        machine.budget().tick()?;
        for ((cell, width), &is_right) in line.iter_mut().zip(&widths).zip(flush_right) {
            *cell = filled(cell, *width, is_right);
        }
    }
    Ok(widths)
}

/// A text with spaces after it, or else before it, up to a display width.
pub fn filled(text: &str, width: usize, is_flush_right: bool) -> String {
    let padding = " ".repeat(width - text.width());
    if is_flush_right { padding + text } else { text.to_owned() + &padding }
}

/// A control character has no width of its own, so it is shown as its escape.
fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character.is_control() {
            true => shown.extend(character.escape_default()),
            false => shown.push(character),
        }
    }
    shown
}
