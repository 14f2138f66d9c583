//! The file in which a sweep keeps its results.
//!
//! A result is saved as soon as it is found, with the output that must wait for its turn. A result that was
//! found at home may rest on any file that has been read, since functions remember their results.

mod format;
mod resume;

use std::io::{self, ErrorKind::NotFound};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;

use self::format::{Identity, Record, VERSION};
use self::resume::Reader;
pub use self::resume::Saved;
use super::crew::Finding;
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::file;
use crate::parallel::parcel::{Parcel, Stock};
use crate::value::Value;
use crate::vm::world::{Appender, header_length};
use crate::vm::{Machine, Result};

pub struct Checkpoint {
    file: Arc<File>,
    /// Whether the relay may still write. It holds the lock while it does.
    is_open: Arc<Mutex<bool>>,
    /// How long the machine's log of reads was when the sweep began, and how much of it has been saved.
    reads_before: usize,
    reads_saved: usize,
    /// The checksum of the last record of a read.
    last_read: Option<String>,
}

struct File {
    path: PathBuf,
    /// What it starts with for as long as it is this sweep's.
    header: String,
    sweep: Identity,
    appender: Option<Appender>,
}

impl Checkpoint {
    /// Begins the file, or reads what the same sweep has left in it.
    pub fn open(
        machine: &mut Machine,
        stock: &mut Stock,
        path: &Path,
        items: &Value,
        f: &Value,
    ) -> Result<(Self, Saved)> {
        machine.require_concrete("they write a file")?;
        let sweep = Identity::new(machine, stock, VERSION, items, f).map_err(unfit)?;
        let mut reader = Reader::open(machine, path)?;
        let (header, version_1) = reader.header(machine, &sweep, items, f)?;
        let saved = reader.results(machine, stock, &sweep, version_1.as_ref())?;
        let file = File { path: path.into(), header, sweep, appender: machine.world.appender() };
        file.append(machine, if reader.is_cut_short { "\n" } else { "" }, true)?;
        let checkpoint = Self {
            file: file.into(),
            is_open: Arc::new(true.into()),
            reads_before: machine.read_log.entries().len(),
            reads_saved: 0,
            last_read: None,
        };
        Ok((checkpoint, saved))
    }

    /// Saves a result that was found at home.
    pub fn save(&mut self, machine: &Machine, index: usize, result: &Parcel) -> Result<()> {
        let (log, sweep, mut lines) = (&machine.read_log, &self.file.sweep, String::new());
        for (place, (path, digest)) in (self.reads_saved..).zip(&log.entries()[self.reads_saved..])
        {
            if sweep.may_read && (place >= self.reads_before || log.is_latest(place)) {
                let record = Record::read(path, *digest, self.last_read.take());
                self.last_read = Some(sweep.write(&record, &mut lines));
            }
        }
        self.reads_saved = log.entries().len();
        sweep.write(&Record::result(index, result, &[], self.last_read.clone()), &mut lines);
        self.file.append(machine, &lines, false)
    }

    /// Saves those that the relay has not.
    pub fn save_findings(&self, machine: &Machine, findings: &[Finding]) -> Result<()> {
        let lines = self.file.lines(findings);
        if lines.is_empty() { Ok(()) } else { self.file.append(machine, &lines, false) }
    }

    /// Notes that the output of an item has come out.
    pub fn save_done(&self, machine: &Machine, index: usize) -> Result<()> {
        let mut line = String::new();
        self.file.sweep.write(&Record::Done(index), &mut line);
        self.file.append(machine, &line, false)
    }

    /// Starts a thread that saves findings and passes them on, since this one may be busy with an item for hours.
    pub fn relay(&self, findings: Receiver<Finding>) -> Option<Receiver<Finding>> {
        let Some(append) = self.file.appender else { return Some(findings) };
        let (file, is_open) = (self.file.clone(), self.is_open.clone());
        let (sender, relayed) = mpsc::channel();
        let pass_on = move || {
            let batch = Vec::from_iter(findings.recv().into_iter().chain(findings.try_iter()));
            let _lock = is_open.lock().ok().filter(|is_open| **is_open && !batch.is_empty())?;
            let lines = file.lines(&batch);
            // A failure is reported by the main thread, which tries again.
            let is_saved = lines.is_empty()
                || append(&file.path, file.header.as_bytes(), &lines, false).unwrap_or(false);
            batch.into_iter().try_for_each(|it| sender.send(Finding { is_saved, ..it }).ok())
        };
        thread::Builder::new().spawn(move || while pass_on().is_some() {}).ok().map(|_| relayed)
    }
}

impl Drop for Checkpoint {
    fn drop(&mut self) {
        if let Ok(mut is_open) = self.is_open.lock() {
            *is_open = false;
        }
    }
}

impl File {
    fn lines(&self, findings: &[Finding]) -> String {
        let mut lines = String::new();
        for Finding { index, result, effects, is_saved } in findings {
            if let (Some(result), false) = (result, is_saved) {
                self.sweep.write(&Record::result(*index, result, effects, None), &mut lines);
            }
        }
        lines
    }

    fn append(&self, machine: &Machine, lines: &str, is_first: bool) -> Result<()> {
        let appended = match self.appender {
            Some(append) => append(&self.path, self.header.as_bytes(), lines, is_first),
            None => self.append_by_name(machine, lines, is_first),
        };
        match appended.map_err(|it| file::failure("write", &self.path, it))? {
            true => Ok(()),
            false => Err(refusal(&self.path, "is no longer the checkpoint of this sweep")),
        }
    }

    fn append_by_name(&self, machine: &Machine, lines: &str, is_first: bool) -> io::Result<bool> {
        let length = match machine.world.open(&self.path) {
            Err(error) if error.kind() == NotFound => Some(0),
            opened => header_length(opened?, self.header.as_bytes(), is_first)?,
        };
        let Some(rest) = length.and_then(|it| self.header.get(it..)) else { return Ok(false) };
        machine.world.write(&self.path, &[rest, lines].concat(), true).map(|()| true)
    }
}

/// Says why a value had to be copied.
pub fn unfit(error: Diagnostic) -> Diagnostic {
    match error.kind {
        ErrorKind::Domain => {
            error.with_note("a checkpoint needs a copy of the function, the items and each result")
        }
        _ => error,
    }
}

fn refusal(path: &Path, fault: &str) -> Diagnostic {
    let error = Diagnostic::unplaced(format!("{path:?} {fault}")).of_kind(ErrorKind::Io);
    error.with_help("choose another name, or remove the file to start afresh")
}
