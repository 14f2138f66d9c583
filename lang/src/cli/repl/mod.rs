//! The REPL: a line editor and a few commands over the session that also runs scripts.

mod editor;
mod highlight;
mod play;

use std::fs;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow;
use std::path::PathBuf;

use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{Behavior, ColorMode, CompletionType, Config, Editor};

use self::editor::Assistant;
use crate::cli::command::{self, Command, Stopwatch};
use crate::cli::profile;
use crate::cli::shell::{Shell, Stdout, Voice, color_is_welcome, complain};
use crate::diagnostic::Diagnostic;
use crate::syntax::lexer::PROMPT;
use crate::{ErrorKind, Report, Session};

const HISTORY_LENGTH: usize = 10_000;

type LineEditor = Editor<Assistant, FileHistory>;

/// Reads and runs input until the user leaves.
pub fn run(session: &mut Session, shell: &Shell) -> Result<(), Report> {
    let mut editor = line_editor().map_err(failed)?;
    // The history is a convenience: without its file, the REPL works all the same.
    let history = history_file();
    let _ = history.as_ref().map(|path| editor.load_history(path));
    shell.is_interactive.set(true);
    let version = env!("CARGO_PKG_VERSION");
    complain(&format!("cgt {version}. Try {{0 | *}}, or :help. Ctrl-D leaves.\n"));

    let mut repl = Repl { session, voice: shell.voice, inputs: 0, is_timing: false };
    loop {
        editor.set_helper(Some(Assistant::new(repl.session.signatures())));
        let Some(line) = read_line(&mut editor, PROMPT)? else { return Ok(()) };
        if editor.add_history_entry(line.trim_end()).unwrap_or(false) {
            let _ = history.as_ref().map(|path| editor.append_history(path));
        }
        match Command::read(&line, |word| repl.session.is_defined(word))
            .map_err(Report::from)
            .and_then(|command| repl.obey(command, &mut editor))
        {
            Ok(ControlFlow::Break(())) => return Ok(()),
            Ok(ControlFlow::Continue(())) => {}
            Err(report) => repl.voice.report(&report),
        }
    }
}

/// The next input, or `None` after Ctrl-D. Ctrl-C discards what has been typed.
fn read_line(editor: &mut LineEditor, prompt: &str) -> Result<Option<String>, Report> {
    loop {
        match editor.readline(prompt) {
            Ok(line) => return Ok(Some(line)),
            Err(ReadlineError::Interrupted) => {}
            Err(ReadlineError::Eof) => return Ok(None),
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                complain("Error: the terminal sent text that is not UTF-8\n");
            }
            Err(error) => return Err(failed(error)),
        }
    }
}

fn failed(error: ReadlineError) -> Report {
    Diagnostic::unplaced(format!("cannot use the terminal: {error}")).of_kind(ErrorKind::Io).into()
}

fn line_editor() -> rustyline::Result<LineEditor> {
    // With results redirected, the prompt must still reach the terminal.
    let behavior = if io::stdout().is_terminal() { Behavior::Stdio } else { Behavior::PreferTerm };
    let config = Config::builder()
        .max_history_size(HISTORY_LENGTH)?
        .completion_type(CompletionType::List)
        .color_mode(if color_is_welcome() { ColorMode::Enabled } else { ColorMode::Disabled })
        .behavior(behavior);
    Editor::with_config(config.build())
}

fn history_file() -> Option<PathBuf> {
    let folder = dirs::data_dir()?.join("cgt");
    fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

struct Repl<'a> {
    session: &'a mut Session,
    voice: Voice,
    inputs: usize,
    is_timing: bool,
}

impl Repl<'_> {
    fn obey(
        &mut self,
        command: Command,
        editor: &mut LineEditor,
    ) -> Result<ControlFlow<()>, Report> {
        match command {
            Command::Run(code) => self.evaluate(code, self.is_timing),
            Command::Time("") => {
                self.is_timing = !self.is_timing;
                say(if self.is_timing { "Timing is on." } else { "Timing is off." })?;
            }
            Command::Time(code) => self.evaluate(code, true),
            Command::Profile(code) => {
                let outer = profile::start(self.session);
                self.evaluate(code, false);
                say(&profile::finish(self.session, outer))?;
            }
            Command::Help("") => {
                say(&format!("{}\n\n{}", crate::help::OPENING.trim_end(), command::help()))?
            }
            Command::Load(path) => self.timed(self.is_timing, |session| session.run_file(&path)),
            Command::Play(code) => play::run(self, editor, code)?,
            Command::Quit => return Ok(ControlFlow::Break(())),
            _ => say(&command.reply(self.session)?)?,
        }
        Ok(ControlFlow::Continue(()))
    }

    fn evaluate(&mut self, code: &str, is_timed: bool) {
        if code.trim().is_empty() {
            return;
        }
        self.inputs += 1;
        let name = format!("<input {}>", self.inputs);
        self.timed(is_timed, |session| session.run(&name, code));
    }

    fn timed(&mut self, is_timed: bool, work: impl FnOnce(&mut Session) -> Result<(), Report>) {
        let stopwatch = Stopwatch::start(self.session);
        work(self.session).unwrap_or_else(|report| self.voice.report(&report));
        if is_timed {
            complain(&(stopwatch.read(self.session) + "\n"));
        }
    }
}

fn say(text: &str) -> Result<(), Report> {
    Ok(writeln!(Stdout, "{}", text.trim_end())?)
}
