//! The statements that made a session, and saving them.

use std::path::Path;
use std::rc::Rc;

use super::Session;
use crate::diagnostic::{Diagnostic, ErrorKind, Report};
use crate::source::Span;
use crate::tree::{Step, StepKind};
use crate::{file, saved};

#[derive(Default)]
pub struct History {
    events: Vec<Event>,
    /// Whether a statement had names from the host program, which no script can give it again.
    pub has_foreign_names: bool,
}

/// A statement that ran and that later ones may depend on.
struct Event {
    span: Span,
    is_definition: bool,
    uses_answer: bool,
    /// The help that `##` gave it.
    doc: Option<Rc<str>>,
}

impl History {
    pub fn len(&self) -> usize {
        self.events.len()
    }

    pub fn record(&mut self, step: &Step) {
        let (is_definition, doc) = match &step.kind {
            StepKind::Show(_) => (false, None),
            StepKind::Run(_, names) if let Some(first) = names.first() => (true, first.doc.clone()),
            _ => return,
        };
        self.events.push(Event {
            span: step.span,
            is_definition,
            uses_answer: step.answer.is_some(),
            doc,
        });
    }
}

#[doc(hidden)]
impl Session {
    /// A script that makes the session's definitions again. Those that came from `use` are in it.
    pub fn transcript(&self) -> String {
        let (mut needs_answer, mut lines) = (false, Vec::new());
        for event in self.history.events.iter().rev() {
            if event.is_definition || needs_answer {
                needs_answer = event.uses_answer || (needs_answer && event.is_definition);
                lines.push(format!("{}\n", self.machine.sources.text(event.span)));
                let help = event.doc.iter().flat_map(|doc| doc.split('\n').rev());
                lines.extend(help.map(|line| format!("## {line}\n")));
            }
        }
        lines.into_iter().rev().collect()
    }

    /// Writes the transcript. Unless it is forced, it replaces only what an earlier `save` left.
    pub fn save(&mut self, path: &Path, is_forced: bool) -> Result<(), Report> {
        if self.history.has_foreign_names {
            let message = "no script can rebuild this session: a definition had values from Python";
            return Err(Diagnostic::unplaced(message).with_help("pickle what you need").into());
        }
        let world = self.machine.world.clone();
        let _watch = world.watch(self.budget());
        let is_free = || match world.open(path) {
            Err(error) => error.kind() == std::io::ErrorKind::NotFound,
            old => file::read(path, old, self.budget())
                .is_ok_and(|text| text.is_empty() || saved::is_intact(&text)),
        };
        if !is_forced && !is_free() {
            let message = format!("{path:?} holds something that `:save` did not write");
            let error = Diagnostic::unplaced(message).of_kind(ErrorKind::Io);
            return Err(error.with_help("choose another name, or replace it with `:save!`").into());
        }
        let written = world.write(path, &saved::file(&self.transcript()), false);
        Ok(written.map_err(|error| file::failure("write", path, error))?)
    }
}
