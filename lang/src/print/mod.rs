//! Printing results, and quoting values in messages.

mod code;
mod layout;
mod printer;
mod warning;

pub use self::layout::{Layout, filled, padded};
pub use self::warning::Warned;
use cgt_runtime::form::{Form, Shape};
use cgt_runtime::number::Style;
use cgt_runtime::short::Page;
use cgt_runtime::store::budget::{Budgeted, within_steps};

use self::printer::Printer;
use crate::syntax::ast::Comparison;
use crate::tree::{Node, NodeKind};
use crate::value::Explanation;
use crate::value::Value;
use crate::vm::world::{Answer, Output};
use crate::vm::{Machine, Result};

/// The most of a value that a message quotes, in bytes.
const BRIEF: usize = 60;

/// How many steps a position's value may take, and how long it and the picture may be, unasked.
const QUICK: u64 = 2_000_000;
const SHORT_VALUE: usize = 400;
const LARGEST_PICTURE: usize = 4000;

impl Machine {
    /// Puts out the result of a statement, which is the value of `node`.
    pub fn show(&mut self, value: &Value, node: &Node) -> Result<()> {
        self.require_concrete("they print")?;
        let world = self.world.clone();
        let answer = self.answer(value.clone(), node);
        world.show(Output::Answer(answer)).map_err(|report| report.first().clone())
    }

    pub fn answer(&mut self, value: Value, node: &Node) -> Answer<'_> {
        let is_verbatim = matches!(&value, Value::String(text)
            if text.format().is_some_and(|format| self.is_call_of(format.builtin(), node)));
        Answer { machine: self, value, is_verbatim }
    }

    fn is_call_of(&self, builtin: &str, node: &Node) -> bool {
        let NodeKind::Call(site) = &node.kind else { return false };
        let callee = match &site.callee.kind {
            NodeKind::Constant(callee) => callee,
            NodeKind::Global(global) => global.value(),
            _ => return false,
        };
        callee.as_builtin().is_some_and(|it| it.name == builtin)
    }

    /// A result as it prints. With so many bytes of room, as at a prompt, it is cut short if need be,
    /// and a position has its picture and its value. An explanation is always whole.
    pub fn result_text(&mut self, value: &Value, room: Option<usize>) -> Result<String> {
        let room = room.filter(|_| value.downcast::<Explanation>().is_none());
        let mut printer = self.printer(room);
        printer.write_alone(self, value)?;
        let is_cut = printer.page.is_full();
        let mut lines = vec![printer.finish()];
        lines.extend(is_cut.then(|| "(shortened: `print(ans)` shows all of it)".into()));
        if let Some(game) = value.as_form()
            && room.is_some()
            && game.has_position(&self.store)
        {
            self.describe_position(game, &mut lines)?;
        }
        Ok(lines.join("\n"))
    }

    /// Adds the picture of a position, and its value if that comes quickly.
    fn describe_position(&mut self, game: Form, lines: &mut Vec<String>) -> Result<()> {
        if let Shape::Lazy(position) = game.shape(&self.store)
            && let Some(picture) =
                position.0.picture(self)?.filter(|picture| picture.len() < LARGEST_PICTURE)
        {
            lines.extend(picture.lines().map(|line| format!("  {line}")));
        }
        if let Some(value) = self.quick_value(game) {
            lines.push(format!("= {}", self.as_compared(Comparison::Equal, &value, SHORT_VALUE)?));
        }
        Ok(())
    }

    pub fn quick_value(&mut self, game: Form) -> Option<Value> {
        let value = within_steps(self, QUICK, |this| game.canonical(this)).ok()??;
        Some(self.game(value))
    }

    pub fn print_line(&mut self, line: &str) -> Result<()> {
        self.put_out(Output::Text(line))
    }

    pub fn put_out(&mut self, output: Output) -> Result<()> {
        self.require_concrete("they print")?;
        self.world.show(output).map_err(|report| report.first().clone())
    }

    /// Adds a value as `print` shows it: a string stands for its own text.
    pub fn append_text(&mut self, text: &mut String, value: &Value) -> Result<()> {
        if let Value::String(piece) = value {
            self.budget().reserve((text.len() + piece.len()) as u64, 2)?;
            text.push_str(piece);
            return Ok(());
        }
        let mut printer = self.printer(None);
        printer.write_alone(self, value)?;
        text.push_str(&printer.page.text);
        Ok(())
    }

    /// A value on one line, in a style that does not depend on the terminal.
    pub fn text_in(&mut self, style: Style, value: &Value) -> Result<String> {
        let mut printer = Printer { page: Page::new(style), ..self.printer(None) };
        self.in_ascii(|machine| printer.write(machine, value))?;
        Ok(printer.page.text)
    }

    /// A ruleset of the user's writes its positions in the session's style, which this sets aside.
    fn in_ascii(&mut self, write: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let usual = std::mem::replace(&mut self.style, Style::Ascii);
        let written = write(self);
        self.style = usual;
        written
    }

    /// The text of a value, with each game written as its form.
    pub fn form_text(&mut self, value: &Value) -> Result<String> {
        let mut printer = Printer { shows_forms: true, ..self.printer(None) };
        printer.write(self, value)?;
        Ok(printer.page.text)
    }

    /// A few characters of a value, for a message. It runs none of the user's code.
    pub fn brief(&mut self, value: &Value) -> String {
        let mut printer = Printer { runs_code: false, ..self.printer(Some(BRIEF)) };
        printer.write(self, value).map_or_else(|_| "...".into(), |()| printer.finish())
    }

    /// What a comparison saw of a value.
    pub fn as_compared(&mut self, by: Comparison, value: &Value, room: usize) -> Result<String> {
        let shows_forms = by == Comparison::SameForm;
        let mut printer = Printer { shows_forms, ..self.printer(Some(room)) };
        printer.write(self, value)?;
        Ok(printer.finish())
    }

    fn printer(&self, room: Option<usize>) -> Printer {
        let page = Page::with_room(self.style, room.unwrap_or(usize::MAX));
        Printer { page, room, runs_code: true, shows_forms: false, shows_code: false }
    }
}
