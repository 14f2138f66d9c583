//! The world of a program in the playground: its output goes to the page, and its files stay in memory.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashMap};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use cgt_lang::foreign::{Diagnostic, Value};
use cgt_lang::{Format, Output, Report, World};
use serde::Deserialize;
use serde_json::{Value as Json, json};

use crate::report;

/// More events would freeze the page, so later output is plain text, which is only saved. After so many bytes
/// the program goes on unseen.
const MOST_EVENTS: usize = 2000;
const MOST_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Mode {
    /// Results are typeset and drawn.
    Rich,
    /// All is as the command prints it.
    Plain,
    #[default]
    Unseen,
    /// Unseen, and only as far as the result with this number.
    Until(usize),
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
    pub fn with_files(files: &BTreeMap<String, String>) -> Self {
        let files = files.iter().map(|(name, text)| (name.into(), text.clone()));
        Self { files: RefCell::new(files.collect()), ..Self::default() }
    }

    pub fn set_mode(&self, mode: Mode) {
        self.mode.set(mode);
    }

    /// Takes the places of the statements that are to run.
    pub fn expect(&self, mut statements: Vec<[usize; 2]>) {
        statements.reverse();
        self.statements.replace(statements);
    }

    pub fn statements_left(&self) -> usize {
        self.statements.borrow().len()
    }

    pub fn result(&self, number: usize) -> Option<Value> {
        self.results.borrow().get(number).cloned()
    }

    fn send(&self, event: Json) {
        let (Mode::Rich | Mode::Plain) = self.mode.get() else { return };
        let event = event.to_string();
        self.sent.update(|[events, bytes]| [events + 1, bytes + event.len()]);
        let [events, bytes] = self.sent.get();
        if bytes > MOST_BYTES {
            self.mode.set(Mode::Unseen);
            return report(&json!({"overflow": "unseen"}).to_string());
        }
        report(&event);
        if events == MOST_EVENTS && self.mode.replace(Mode::Plain) == Mode::Rich {
            report(&json!({"overflow": "plain"}).to_string());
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
            (Output::Statement(_), mode) => {
                let place = self.statements.borrow_mut().pop();
                if mode == Mode::Rich {
                    report(&json!({"statement": place}).to_string());
                }
            }
            (Output::Answer(mut answer), Mode::Plain) => {
                self.send(json!({"line": answer.render(Format::Text)?}))
            }
            (Output::Answer(_), Mode::Unseen) => {}
            (Output::Answer(mut answer), mode) => {
                let number = self.results.borrow().len();
                self.results.borrow_mut().push(answer.value().clone());
                if mode == Mode::Until(number) {
                    return Err(Diagnostic::unplaced("the result has been reached").into());
                }
                if mode == Mode::Rich {
                    let view = answer.view()?.parse::<Json>().ok();
                    self.send(json!({"result": number, "view": view}));
                }
            }
            (Output::Text(line), _) => self.send(json!({"line": line})),
            (Output::Picture { svg, text }, _) => self.send(json!({"picture": svg, "text": text})),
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
        let missing = || io::Error::other("no program or file here has that name");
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
