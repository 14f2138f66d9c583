//! A session joined to the process: its standard streams, its clock and its memory. The command
//! and the REPL both run programs through this.

mod memory;
mod progress;
mod watchdog;

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::Path;

pub use self::memory::default_memory_limit;
pub use self::watchdog::Limits;
use self::watchdog::{Patience, Watchdog};
use crate::diagnostic::{Diagnostic, Style};
use crate::session::Session;
use crate::source::SourceId;

pub struct Shell {
    pub session: Session,
    watchdog: Watchdog,
    /// How diagnostics are drawn.
    style: Style,
}

impl Shell {
    /// Unless `unicode` says otherwise, a terminal gets Unicode and anything else ASCII.
    pub fn new(limits: Limits, unicode: Option<bool>) -> Self {
        let mut session = Session::new(Output);
        session.set_unicode(unicode.unwrap_or_else(|| io::stdout().is_terminal()));
        session.budget().set_memory_limit(limits.memory);
        let watchdog = Watchdog::new(session.budget(), limits);
        let is_terminal = io::stderr().is_terminal();
        let style = Style {
            color: is_terminal && color_is_welcome(),
            unicode: is_terminal && unicode != Some(false),
        };
        Self { session, watchdog, style }
    }

    pub fn load(&mut self, path: &Path) -> Result<SourceId, Diagnostic> {
        let failed =
            |error| Diagnostic::unplaced(format!("cannot read {}: {error}", path.display()));
        self.session.sources_mut().load(path).map_err(failed)
    }

    /// Runs the process's only program, and tells whether it succeeded.
    pub fn run_script(&mut self, source: SourceId) -> bool {
        self.run(source, Patience::Brief)
    }

    /// Runs one program of many. Whatever happens, the session goes on.
    pub fn run_input(&mut self, source: SourceId) {
        self.run(source, Patience::Endless);
    }

    fn run(&mut self, source: SourceId, patience: Patience) -> bool {
        let _watch = self.watchdog.watch(patience);
        let (script, diagnostics) = self.session.compile(source);
        self.report(&diagnostics);
        let Some(script) = script else { return false };
        let error = self.session.execute(script).err();
        self.report(error.as_slice())
    }

    /// Does other work on the session under the same limits.
    pub fn watched<T>(&mut self, work: impl FnOnce(&mut Session) -> T) -> T {
        let _watch = self.watchdog.watch(Patience::Endless);
        work(&mut self.session)
    }

    /// Writes diagnostics to standard error, and tells whether none is an error.
    pub fn report(&self, diagnostics: &[Diagnostic]) -> bool {
        for diagnostic in diagnostics {
            complain(&diagnostic.render(self.session.sources(), self.style));
        }
        !diagnostics.iter().any(Diagnostic::is_error)
    }
}

pub fn color_is_welcome() -> bool {
    env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|name| name != "dumb")
}

/// Writes to standard error. If that fails, there is nowhere left to say so.
pub fn complain(text: &str) {
    let _ = progress::hidden(|| io::stderr().write_all(text.as_bytes()));
}

/// Standard output. When its reader has gone, as `head` does, the process ends quietly.
pub struct Output;

impl Write for Output {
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
