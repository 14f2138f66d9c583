//! A result in each format that a front end may choose.

use cgt_runtime::number::Style;

use crate::builtins;
use crate::diagnostic::Report;
use crate::output::export::{json, latex};
use crate::print::Layout;
use crate::value::{Language, Thermograph, Value};
use crate::vm::world::Answer;
use crate::vm::{Machine, Result};

/// A way to write an [`Answer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// ASCII that reads back as the same value.
    Text,
    /// The same, with arrows and Greek letters.
    Unicode,
    /// Math mode without the dollars, or a `tabular`, or the lines of an explanation for text mode.
    Latex,
    /// A picture, which not every value has.
    Svg,
    /// Data, on one line. Numbers and games are strings, so that they stay exact.
    Json,
}

impl Answer<'_> {
    /// The result in a format. This may compute, since a lazy sequence runs to show its items.
    pub fn render(&mut self, format: Format) -> Result<String, Report> {
        self.rendered(format, None)
    }

    /// The format that shows the result best.
    pub fn best_format(&self) -> Format {
        match &self.value {
            Value::String(text) if text.format() == Some(Language::Svg) => Format::Svg,
            Value::Grid(_) | Value::Graph(_) => Format::Svg,
            value if value.downcast::<Thermograph>().is_some() => Format::Svg,
            value if value.is_game() || Layout::of_table(value).is_some() => Format::Latex,
            _ => Format::Unicode,
        }
    }

    /// As [`Answer::render`], but text is cut short at about `room` bytes, and a position has its
    /// picture and its value beneath it. A thermograph has its picture.
    pub fn preview(&mut self, format: Format, room: usize) -> Result<String, Report> {
        self.rendered(format, Some(room))
    }

    fn rendered(&mut self, format: Format, room: Option<usize>) -> Result<String, Report> {
        let Self { machine, value, is_verbatim } = self;
        let text = match (format, &*value) {
            (Format::Svg, Value::String(text)) if text.format() == Some(Language::Svg) => {
                Ok(text.to_string())
            }
            (Format::Svg, _) => builtins::svg(machine, value),
            (_, Value::String(text)) if *is_verbatim => {
                let text = text.strip_suffix('\n').unwrap_or(text);
                Ok(if format == Format::Json { json::string(text) } else { text.into() })
            }
            (Format::Text, _) => in_style(machine, Style::Ascii, value, room),
            (Format::Unicode, _) => in_style(machine, Style::Unicode, value, room),
            (Format::Latex, _) => latex::document(machine, value),
            (Format::Json, _) => json::document(machine, value),
        };
        text.map_err(|error| Report::new(vec![error], &machine.sources))
    }
}

fn in_style(
    machine: &mut Machine,
    style: Style,
    value: &Value,
    room: Option<usize>,
) -> Result<String> {
    let usual = std::mem::replace(&mut machine.style, style);
    let mut text = machine.result_text(value, room);
    if let (Ok(text), true) =
        (&mut text, room.is_some() && value.downcast::<Thermograph>().is_some())
    {
        text.extend(builtins::text(machine, value).map(|picture| format!("\n{picture}")));
    }
    machine.style = usual;
    text
}
