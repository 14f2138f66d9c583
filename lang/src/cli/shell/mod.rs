//! The world of the command and the REPL: the process's streams, files, clock and memory.

mod progress;
mod watchdog;

use std::any::Any;
use std::cell::Cell;
use std::env;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use clap::ValueEnum;

pub use self::watchdog::fail;
use self::watchdog::{Patience, Watchdog};
use super::disk;
use super::limits::Limits;
use crate::diagnostic::Style;
use crate::output::export::json;
use crate::value::Explanation;
use crate::{Answer, Appender, Budget, Format, Output, Report, World};

/// A longer result is cut short in the REPL, in bytes.
const LONGEST_RESULT: usize = 4000;

/// How results are printed.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Choice {
    /// ASCII that reads back as the same value
    Text,
    /// The same, with arrows and Greek letters
    Unicode,
    /// Math mode without the dollars, or a tabular
    Latex,
    /// One JSON value on each line, for errors too
    Json,
}

pub struct Shell {
    pub format: Format,
    echo: bool,
    pub is_interactive: Cell<bool>,
    pub voice: Voice,
    watchdog: Watchdog,
}

/// How reports are written to standard error. Any thread may have a copy.
#[derive(Clone, Copy)]
pub struct Voice {
    is_json: bool,
    style: Style,
}

impl Shell {
    /// Unless `choice` says otherwise, a terminal gets Unicode and anything else ASCII.
    pub fn new(limits: Limits, choice: Option<Choice>, echo: bool) -> Self {
        let format = match choice {
            None if io::stdout().is_terminal() => Format::Unicode,
            None | Some(Choice::Text) => Format::Text,
            Some(Choice::Unicode) => Format::Unicode,
            Some(Choice::Latex) => Format::Latex,
            Some(Choice::Json) => Format::Json,
        };
        let is_terminal = io::stderr().is_terminal();
        let style = Style {
            color: is_terminal && color_is_welcome(),
            unicode: is_terminal && choice != Some(Choice::Text),
        };
        let voice = Voice { is_json: format == Format::Json, style };
        let watchdog = Watchdog::new(limits, voice);
        Self { format, echo, is_interactive: Cell::new(false), voice, watchdog }
    }
}

impl World for Shell {
    fn show(&self, output: Output) -> Result<(), Report> {
        let line = match (output, self.format) {
            (Output::Warning(warning), _) => {
                self.voice.report(&warning);
                return Ok(());
            }
            (Output::Picture { .. }, _) => return Ok(()),
            (Output::Statement(_), _) if !self.echo => return Ok(()),
            (Output::Statement(code), Format::Json) => {
                format!("{{\"statement\":{}}}", json::string(code))
            }
            (Output::Statement(code), Format::Latex) => format!("% {}", code.replace('\n', "\n% ")),
            (Output::Statement(code), _) => format!("> {}", code.replace('\n', "\n  ")),
            (Output::Text(text), Format::Json) => json::string(text),
            // In LaTeX too it is left as it is, so that a program can put its own around the results.
            (Output::Text(text), _) => text.to_owned(),
            (Output::Answer(Answer { ref value, .. }), Format::Json)
                if let Some(Explanation { steps }) = value.downcast() =>
            {
                Vec::from_iter(steps.iter().map(|step| json::string(&step.ascii()))).join("\n")
            }
            (Output::Answer(mut answer), format) if self.is_interactive.get() => {
                answer.preview(format, LONGEST_RESULT)?
            }
            (Output::Answer(mut answer), format) => answer.render(format)?,
        };
        Ok(Stdout.write_all((line + "\n").as_bytes())?)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        disk::open(path)
    }

    fn write(&self, path: &Path, text: &str, append: bool) -> io::Result<()> {
        disk::write(path, text, append)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        disk::identify(path)
    }

    fn appender(&self) -> Option<Appender> {
        Some(disk::append_after)
    }

    fn watch(&self, budget: &Budget) -> Box<dyn Any> {
        let patience = if self.is_interactive.get() { Patience::Endless } else { Patience::Brief };
        Box::new(self.watchdog.watch(budget, patience))
    }
}

impl Voice {
    pub fn say(self, text: &str) {
        complain(&(if self.is_json { json::string(text) } else { text.into() } + "\n"));
    }

    pub fn report(self, report: &Report) {
        complain(&if self.is_json { report.json() } else { report.drawn(self.style) });
    }
}

pub fn color_is_welcome() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()) && !terminal_is_dumb()
}

fn terminal_is_dumb() -> bool {
    env::var_os("TERM").is_some_and(|name| name == "dumb")
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn complain(text: &str) {
    let _ = progress::hidden(|| io::stderr().write_all(text.as_bytes()));
}

/// Standard output. When its reader has gone, as `head` does, the process ends quietly.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        progress::hidden(|| io::stdout().write(bytes)).inspect_err(exit_if_closed)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush().inspect_err(exit_if_closed)
    }
}

fn exit_if_closed(error: &io::Error) {
    if error.kind() == io::ErrorKind::BrokenPipe {
        std::process::exit(0);
    }
}
