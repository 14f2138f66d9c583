//! Values as text. All but functions and endless sequences read back as equal values.

use cgt_runtime::Form;
use cgt_runtime::number::{Number, Style};
use cgt_runtime::print::latex::{Font, push_in_math};
use cgt_runtime::short::Page;
use cgt_runtime::store::budget::{Budgeted, descend};
use cgt_stdlib::board::{Graph, Grid};

use super::layout::{Layout, aligned};
use crate::markup::ToMarkup;
use crate::operators::graph;
use crate::ruleset::Earning;
use crate::sequence::{Cursor, Kind, Length, Reach, Sequence, is_transfinite};
use crate::theorem::PositionSet;
use crate::value::Explanation;
use crate::value::Value;
use crate::vm::{Machine, Result};

/// How many items of an infinite sequence are shown.
const FIRST_ITEMS: usize = 6;
/// Where there is no room for all of a number this large, it is not worth finding its digits.
const ENORMOUS_BITS: u64 = 1 << 22;

pub(super) struct Printer {
    pub page: Page,
    /// The length, in bytes, beyond which the text is cut short.
    pub room: Option<usize>,
    /// Whether lazy sequences are run to show their items.
    pub runs_code: bool,
    pub shows_forms: bool,
    /// Whether sequences and functions are written as the code that makes them.
    pub shows_code: bool,
}

impl Printer {
    pub fn finish(self) -> String {
        let mut text = self.page.text;
        if let Some(room) = self.room.filter(|room| text.len() > *room) {
            text.truncate(text.floor_char_boundary(room));
            text.push_str("...");
        }
        text
    }

    /// A table or an explanation that is not inside another value is laid out in lines.
    pub fn write_alone(&mut self, machine: &mut Machine, value: &Value) -> Result<()> {
        if let Some(explanation) = value.downcast::<Explanation>() {
            self.page.math(&explanation.markup().text(self.page.style));
            return Ok(());
        }
        let Some(table) = Layout::of_table(value) else { return self.write(machine, value) };
        let room = self.room;
        let text = aligned(machine, &table, |machine, cell| {
            if let Value::String(text) = cell {
                return Ok(text.to_string());
            }
            if let Some(explanation) = cell.downcast::<Explanation>() {
                return Ok(explanation.markup().text(machine.style));
            }
            let mut printer = machine.printer(room);
            printer.write(machine, cell).map(|()| printer.finish())
        })?;
        self.page.push(&text);
        Ok(())
    }

    pub fn write(&mut self, machine: &mut Machine, value: &Value) -> Result<()> {
        machine.budget().reserve(self.page.text.len() as u64, 2)?;
        let is_latex = self.page.style == Style::Latex;
        match value {
            _ if self.shows_code && self.code(machine, value)? => {}
            Value::Unit => self.page.math("()"),
            Value::Bool(truth) if is_latex => self.prose(&truth.get().to_string()),
            Value::Player(player) if is_latex => self.prose(&player.get().to_string()),
            Value::Outcome(it) if is_latex => {
                self.page.math(&it.get().0.to_markup().text(Style::Latex))
            }
            Value::String(text) if is_latex => self.prose(text),
            Value::Set(_) if is_latex => self.items(machine, value, [r"\{", r"\}"])?,
            Value::Map(map) if is_latex => self.mapping(machine, map.values())?,
            Value::Grid(grid) if is_latex => self.array(grid),
            Value::Bool(truth) => self.page.push(&truth.get().to_string()),
            Value::Int(integer) if *integer >= 0 => self.page.math(&integer.to_string()),
            Value::Int(integer) => self.number(&(*integer).into()),
            Value::Number(number) => self.number(number),
            Value::Game(form) if self.shows_forms => {
                form.get().write_form(machine, &mut self.page)?
            }
            Value::Game(form) => form.get().write(machine, &mut self.page)?,
            Value::Sum(sum) if sum.shows_parts && !self.shows_forms => {
                self.parts(machine, &sum.parts)?
            }
            Value::Sum(sum) => self.write(machine, &Value::game(sum.form))?,
            Value::Term(_) => return Err(machine.opaque("the index is turned into text")),
            Value::Player(player) => self.page.push(&player.get().to_string()),
            Value::Outcome(it) => self.page.push(&it.get().0.to_string()),
            Value::String(text) => self.page.push(&quoted(text)),
            Value::Tuple(parts) if parts.len() == 1 => self.items(machine, value, ["(", ",)"])?,
            Value::Tuple(_) => self.items(machine, value, ["(", ")"])?,
            Value::List(_) => self.items(machine, value, ["[", "]"])?,
            Value::Set(_) => self.items(machine, value, ["set([", "])"])?,
            Value::Map(_) => self.items(machine, value, ["dict([", "])"])?,
            Value::Grid(grid) => self.page.push(&format!("grid({})", quoted(&grid.to_string()))),
            Value::Graph(graph) => self.graph(machine, graph)?,
            Value::Function(function) => {
                self.page.push(&format!("<function {}>", function.signature()))
            }
            Value::Dyn(_) if let Some(explanation) = value.downcast::<Explanation>() => {
                let text = explanation.markup().text(self.page.style);
                self.page.math(&if is_latex { text } else { quoted(&text) });
            }
            Value::Dyn(_) if value.downcast::<Earning>().is_some() => {
                self.page.push("earn");
                self.write(machine, value.contents())?
            }
            Value::Dyn(_) if value.object().is_some_and(|it| it.write(&mut self.page)) => {}
            Value::Dyn(_) => self.write(machine, value.contents())?,
            Value::Sequence(sequence) => self.sequence(machine, value, sequence)?,
        }
        Ok(())
    }

    pub fn parts(&mut self, machine: &mut Machine, parts: &[Form]) -> Result<()> {
        for (index, part) in parts.iter().enumerate() {
            let mut plain = Page::with_room(Style::Ascii, 200);
            part.write(machine, &mut plain)?;
            // A sign or an operator of its own would join the sum's.
            let is_open = index > 0 && plain.text.starts_with(['+', '-'])
                || !plain.text.ends_with(['}', ')']) && plain.text.contains(' ');
            self.page.math(if index > 0 { " + " } else { "" });
            self.page.math(if is_open { "(" } else { "" });
            self.write(machine, &Value::game(*part))?;
            self.page.math(if is_open { ")" } else { "" });
        }
        Ok(())
    }

    fn prose(&mut self, text: &str) {
        let mut latex = String::from(r"\text{}");
        push_in_math(&mut latex, text, Font::Prose, true);
        self.page.math(&latex);
    }

    fn mapping<'a>(
        &mut self,
        machine: &mut Machine,
        entries: impl Iterator<Item = &'a (Value, Value)>,
    ) -> Result<()> {
        self.page.math(r"\{");
        for (index, (key, value)) in entries.enumerate() {
            self.page.math(if index == 0 { "" } else { r",\ " });
            descend(machine, |machine| {
                self.write(machine, key)?;
                self.page.math(r" \mapsto ");
                self.write(machine, value)
            })?;
        }
        self.page.math(r"\}");
        Ok(())
    }

    fn array(&mut self, grid: &Grid) {
        self.page.math(r"\begin{array}{|c|}\hline ");
        for row in grid.to_string().split('|') {
            self.page.push(row);
            self.page.math(r"\\ ");
        }
        self.page.math(r"\hline\end{array}");
    }

    fn graph(&mut self, machine: &mut Machine, graph: &Graph) -> Result<()> {
        let mut call =
            Self { page: Page::with_room(Style::Ascii, self.room.unwrap_or(usize::MAX)), ..*self };
        for (lead, value) in
            graph::arguments(graph).iter().filter(|it| !matches!(it.1, Value::Unit))
        {
            call.page.push(lead);
            call.write(machine, value)?;
        }
        self.page.push(&format!("graph({})", call.page.text));
        Ok(())
    }

    fn number(&mut self, number: &Number) {
        if self.room.is_some()
            && let Some(ratio) = number.to_rational()
            && let bits @ ENORMOUS_BITS.. = ratio.numer().bits() + ratio.denom().bits()
        {
            // The logarithm of 2 to base 10 is 0.30103.
            let digits = bits * 30_103 / 100_000;
            return self.page.push(&format!("<a number of about {digits} digits>"));
        }
        self.page.number(number);
    }

    fn sequence(
        &mut self,
        machine: &mut Machine,
        value: &Value,
        sequence: &Sequence,
    ) -> Result<()> {
        match (sequence.kind(), Length::of(value)) {
            (Kind::Range { start, end }, length)
                if self.page.style != Style::Latex || is_transfinite(value) =>
            {
                self.write(machine, start)?;
                let (dots, end) = match (end, length) {
                    (Some(end), Length::Infinite) => ("..<", Some(end.clone())),
                    (Some(end), Length::Exactly(Value::Int(0))) => ("..<", Some(end.clone())),
                    (Some(end), _) => ("..", Some(machine.subtract(end, &Value::Int(1))?)),
                    (None, _) => ("..", None),
                };
                self.page.math(dots);
                if let Some(end) = end {
                    // `..<-1` would be hard to read.
                    let is_negative = machine.is_less(&end, &Value::Int(0))?;
                    self.page.math(if is_negative { " " } else { "" });
                    self.write(machine, &end)?;
                }
            }
            _ if !self.runs_code => self.page.push("<sequence>"),
            _ if let Some(set) = PositionSet::of(value) => {
                self.page.math(&set.phrase(machine.budget())?.text(self.page.style))
            }
            (_, Length::Unknown) => self.page.push("<a sequence that may be infinite>"),
            (_, Length::Infinite) => {
                let mut cursor = Cursor::open(machine, value, Reach::Part)?;
                let first = (0..FIRST_ITEMS).filter_map(|_| cursor.next(machine).transpose());
                let first = Value::list(first.collect::<Result<_>>()?);
                let close = self.page.style.pick([", ...]", ", ...]", r", \ldots]"]);
                self.items(machine, &first, ["[", close])?;
            }
            (_, length) => {
                if self.room.is_none() {
                    machine.require_room(&length).map_err(|it| {
                        it.with_help(
                            "`take(xs, n)` gives the first items, and `len(xs)` their number",
                        )
                    })?;
                }
                self.items(machine, value, ["[", "]"])?;
            }
        }
        Ok(())
    }

    pub fn items(
        &mut self,
        machine: &mut Machine,
        value: &Value,
        [open, close]: [&str; 2],
    ) -> Result<()> {
        self.page.math(open);
        let mut cursor = Cursor::open(machine, value, Reach::Whole)?;
        let mut separator = "";
        while !self.page.is_full()
            && let Some(item) = cursor.next(machine)?
        {
            self.page.math(std::mem::replace(&mut separator, ", "));
            descend(machine, |machine| self.write(machine, &item))?;
        }
        self.page.math(close);
        Ok(())
    }
}

fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' | '\n' | '\r' | '\t' => quoted.extend(character.escape_default()),
            _ if character.is_control() => quoted.extend(character.escape_unicode()),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
