//! Sequences and functions as the code that makes them again. A game that comes of an infinite sequence prints so.

use cgt_runtime::number::Style;
use cgt_runtime::short::Page;

use super::printer::Printer;
use crate::sequence::{Kind, Sequence};
use crate::source::{NOTATION, Span};
use crate::syntax::is_well_formed;
use crate::tree::{Free, Origin};
use crate::value::{Function, Value};
use crate::vm::{Machine, Result};

/// The most bytes of code that are written.
const LONGEST: usize = 2000;

impl Machine {
    /// The text at a place. If that reads variables, whose names may mean something else by the time it is
    /// printed, this is the `code` that has their values instead.
    pub fn closed_text(
        &mut self,
        span: Option<Span>,
        code: impl FnOnce(&mut Self) -> String,
    ) -> String {
        let Some(span) = span else { return code(self) };
        let code = match self.sources.free_variables(span) {
            (true, _) => Some(code(self)),
            // A value that has no code leaves a gap, which is no syntax.
            (_, true) => Some(code(self)).filter(|it| it.len() <= LONGEST && is_well_formed(it)),
            _ if self.sources[span.source].name == NOTATION => {
                (!is_well_formed(self.sources.text(span))).then(|| code(self))
            }
            _ => None,
        };
        code.unwrap_or_else(|| self.source_text(span))
    }

    /// The code for some values, with commas between them. It runs none of the user's code.
    pub fn as_code(&mut self, values: &[Value]) -> String {
        let page = Page::with_room(Style::Ascii, LONGEST);
        let room = Some(LONGEST);
        let mut printer =
            Printer { page, room, runs_code: false, shows_forms: true, shows_code: true };
        let values = Value::list(values.to_vec());
        let written = self.in_ascii(|machine| printer.items(machine, &values, ["", ""]));
        written.map_or_else(|_| "...".into(), |()| printer.finish())
    }
}

impl Printer {
    /// Writes a value that has code of its own, and says whether this is one.
    pub(super) fn code(&mut self, machine: &mut Machine, value: &Value) -> Result<bool> {
        match value {
            Value::Term(_) => self.page.push("..."),
            Value::Sum(sum) if !sum.parts.is_empty() => self.parts(machine, &sum.parts)?,
            Value::Function(_) if let Some(name) = machine.names.of_function(value) => {
                self.page.push(name)
            }
            Value::Function(function) if let Function::Closure(lambda, captures) = &**function => {
                let text = machine.source_text(lambda.origin.span);
                self.bind(machine, free_variables(&lambda.origin, captures))?;
                self.page.push(&match &lambda.name {
                    Some(name) => format!("let {text} in {name}"),
                    None => text,
                });
            }
            Value::Sequence(sequence) => return self.combinator(machine, sequence),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn combinator(&mut self, machine: &mut Machine, sequence: &Sequence) -> Result<bool> {
        match sequence.kind() {
            Kind::Join(first, _) if sequence.is_progression.get() => {
                self.items(machine, first, ["[", ", ...]"])?
            }
            Kind::Join(Value::List(first), second) if first.is_empty() => {
                self.operand(machine, second)?
            }
            Kind::Join(first, second) => {
                self.operand(machine, first)?;
                self.page.push(" ++ ");
                self.operand(machine, second)?;
            }
            Kind::Comprehension { source, code, captures } => {
                let [before, after] = code.around_source().map(|span| machine.source_text(span));
                let mut bound = free_variables(&code.origin, captures);
                let mut items = String::new();
                if let Value::Sequence(range) = source
                    && let Kind::Range { start: Value::Int(start), end: None } = range.kind()
                {
                    items = format!("{start}..");
                } else {
                    // The code for the source may have names, which must not be caught.
                    while items.is_empty() || before.contains(&items) || after.contains(&items) {
                        items += "xs";
                    }
                    bound.push((items.clone(), source.clone()));
                }
                self.bind(machine, bound)?;
                let gap = if after.starts_with(char::is_alphabetic) { " " } else { "" };
                let text = format!("{before} {items}{gap}{after}");
                let has_brackets = code.origin.span.start < code.comprehension.item.span.start;
                self.page.push(&if has_brackets { text } else { format!("({text})") });
            }
            Kind::Map(_, Value::Function(f)) | Kind::Filter(_, Value::Function(f))
                if matches!(**f, Function::Rust(_)) =>
            {
                return Ok(false);
            }
            kind => {
                let Some((builtin, arguments)) = kind.call() else { return Ok(false) };
                self.items(machine, &Value::list(arguments), [&format!("{builtin}("), ")"])?;
            }
        }
        Ok(true)
    }

    /// A range or a `let` would take in what follows it.
    fn operand(&mut self, machine: &mut Machine, items: &Value) -> Result<()> {
        let is_open = matches!(items, Value::Sequence(items)
            if matches!(items.kind(), Kind::Comprehension { .. } | Kind::Range { .. }));
        let brackets = if is_open { ["(", ")"] } else { ["", ""] };
        self.items(machine, &Value::list(vec![items.clone()]), brackets)
    }

    /// One `let` for them all, so that no name hides another from a value.
    fn bind(&mut self, machine: &mut Machine, bound: Vec<(String, Value)>) -> Result<()> {
        let (names, values): (Vec<_>, Vec<_>) = bound.into_iter().unzip();
        let [open, close] = match names.len() {
            0 => return Ok(()),
            1 => ["", ""],
            _ => ["(", ")"],
        };
        let start = format!("let {open}{}{close} = {open}", names.join(", "));
        self.items(machine, &Value::list(values), [&start, &format!("{close} in ")])
    }
}

/// The variables that some code reads from outside itself. A function of the top level keeps its name.
fn free_variables(origin: &Origin, captures: &[Value]) -> Vec<(String, Value)> {
    let free = origin.free.iter().filter_map(|(name, free)| match *free {
        Free::Captured { index, .. } => Some((name.to_string(), captures[index].clone())),
        Free::Global(ref global) if matches!(global.value(), Value::Function(_)) => None,
        Free::Global(ref global) => Some((name.to_string(), global.value().clone())),
    });
    free.collect()
}
