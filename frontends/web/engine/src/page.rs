//! The world of a program in the playground: its output goes to the page, and its files stay in memory.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use cgt_lang::assist::statements;
use cgt_lang::foreign::Value;
use cgt_lang::{Format, Output, Report, World};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::editor::Units;
use crate::report;

/// What reports call the text in the editor.
pub const PROGRAM: &str = "<program>";
/// More output than this would freeze the page. The program goes on unseen.
const MOST_EVENTS: usize = 2000;
const MOST_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    /// Results are typeset and drawn.
    Rich,
    /// All is as the command prints it.
    Plain,
    Unseen,
    /// Only lines of text are shown.
    #[default]
    Notes,
}

#[derive(Default)]
pub struct Page {
    mode: Cell<Mode>,
    /// The places of the statements that have not begun, last first.
    statements: RefCell<Vec<[usize; 2]>>,
    results: RefCell<Vec<Value>>,
    files: RefCell<HashMap<PathBuf, String>>,
    /// The events and the bytes so far.
    sent: Cell<[usize; 2]>,
}

impl Page {
    pub fn begin(&self, program: &str, mode: Mode) {
        let units = Units::of(program);
        self.statements
            .replace(statements(program).into_iter().rev().map(|it| units.range(it)).collect());
        self.mode.set(mode);
        self.sent.take();
    }

    pub fn result(&self, number: usize) -> Value {
        self.results.borrow().get(number).cloned().unwrap_or_default()
    }

    fn is_full(&self) -> bool {
        let [events, bytes] = self.sent.get();
        bytes > MOST_BYTES || events >= MOST_EVENTS && self.mode.get() == Mode::Rich
    }

    fn send(&self, event: Json) {
        if self.mode.get() == Mode::Unseen || self.is_full() {
            return;
        }
        let event = event.to_string();
        self.sent.update(|[events, bytes]| [events + 1, bytes + event.len()]);
        if self.sent.get()[1] <= MOST_BYTES {
            report(&event);
        }
        if self.is_full() {
            report(&json!({"line": "(there is too much output to show the rest)"}).to_string());
        }
    }
}

/// Each fault of a report, as `--format json` gives it.
pub fn faults(report: &Report) -> Json {
    report.json().lines().filter_map(|line| line.parse::<Json>().ok()).collect()
}

impl World for Page {
    fn clock(&self) -> Option<fn() -> Duration> {
        Some(|| Duration::from_secs_f64(crate::now() / 1000.0))
    }

    fn show(&self, output: Output) -> Result<(), Report> {
        match (output, self.mode.get()) {
            (Output::Statement(_), Mode::Rich) => {
                report(&json!({"statement": self.statements.borrow_mut().pop()}).to_string());
            }
            (Output::Answer(mut answer), Mode::Plain) => {
                self.send(json!({"line": answer.render(Format::Text)?}))
            }
            (Output::Answer(mut answer), mode @ (Mode::Rich | Mode::Unseen)) if !self.is_full() => {
                let number = self.results.borrow().len();
                self.results
                    .borrow_mut()
                    .extend((number < MOST_EVENTS).then(|| answer.value().clone()));
                if mode == Mode::Rich {
                    self.send(
                        json!({"result": number, "view": answer.view()?.parse::<Json>().ok()}),
                    );
                }
            }
            (Output::Text(line), _) => self.send(json!({"line": line})),
            (Output::Picture { svg }, _) => self.send(json!({"picture": svg})),
            (Output::Warning(warning), Mode::Rich) => {
                self.send(json!({"warnings": faults(&warning)}))
            }
            _ => {}
        }
        Ok(())
    }

    fn shows_pictures(&self) -> bool {
        self.mode.get() == Mode::Rich
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let missing = || {
            io::Error::new(
                io::ErrorKind::NotFound,
                "the playground has only the files that this program wrote",
            )
        };
        Ok(Box::new(io::Cursor::new(self.files.borrow().get(path).cloned().ok_or_else(missing)?)))
    }

    fn write(&self, path: &Path, text: &str, append: bool) -> io::Result<()> {
        let mut files = self.files.borrow_mut();
        let file = files.entry(path.into()).or_default();
        if !append {
            file.clear();
        }
        file.push_str(text);
        self.send(json!({"file": path.to_string_lossy(), "text": text, "append": append}));
        Ok(())
    }
}
