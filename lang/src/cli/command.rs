//! What an input to the REPL or a cell of a notebook asks for: code to run, or a command that starts with a colon.

use std::path::PathBuf;
use std::time::Instant;

use super::profile;
use crate::Output;
use crate::diagnostic::Diagnostic;
use crate::syntax::characters::is_name_part;
use crate::syntax::lexer::PROMPT;
use crate::{Report, Session};

pub enum Command<'a> {
    Run(&'a str),
    Help(&'a str),
    Load(PathBuf),
    Save { path: PathBuf, is_forced: bool },
    Clear,
    Env,
    Time(&'a str),
    Play(&'a str),
    Profile(&'a str),
    Quit,
}

/// Each command's name, argument and purpose.
pub const COMMANDS: [(&str, &str, &str); 10] = [
    (":help", "[name]", "explain a name, a symbol or an idea, or search for a word"),
    (":load", "FILE", "run a script in this session"),
    (":save", "FILE", "write a script that rebuilds this session"),
    (":save!", "FILE", "the same, even over a file of your own"),
    (":clear", "", "free the memory of all that can be worked out again"),
    (":env", "", "list your definitions"),
    (":time", "[code]", "time some code, or turn timing on or off"),
    (":play", "GAME", "play against the machine; `:play misere GAME` for misere play"),
    (":profile", "CODE", "run some code, and show the calls and the time of each function"),
    (":quit", "", "leave, as Ctrl-D does"),
];

impl<'a> Command<'a> {
    /// `help`, `quit` and `exit` need no colon, unless the user has defined them.
    pub fn read(input: &'a str, is_defined: impl Fn(&str) -> bool) -> Result<Self, Diagnostic> {
        let Some((name, argument)) = split(input) else {
            let line = without_prompt(input);
            let (word, rest) = line.split_at(line.find([' ', '(']).unwrap_or(line.len()));
            let inside = rest.strip_prefix('(').and_then(|it| it.strip_suffix(')'));
            return Ok(match (word, inside.unwrap_or(rest).trim().trim_matches('"')) {
                _ if is_defined(word) => Self::Run(input),
                ("help", topic) => Self::Help(topic),
                ("quit" | "exit", "") => Self::Quit,
                _ if let Some(topic) = help_topic(line) => Self::Help(topic),
                _ => Self::Run(input),
            });
        };
        let file = || match argument {
            "" => Err(Diagnostic::unplaced(format!("`{name}` needs the name of a file"))),
            _ if argument.contains('\n') => {
                Err(Diagnostic::unplaced(format!("`{name}` has to be alone in its cell")))
            }
            _ => Ok(path(argument)),
        };
        Ok(match name {
            ":help" | ":?" => Self::Help(argument),
            ":load" => Self::Load(file()?),
            ":save" | ":save!" => Self::Save { path: file()?, is_forced: name == ":save!" },
            ":time" => Self::Time(argument),
            ":play" if argument.is_empty() => {
                let error = Diagnostic::unplaced("`:play` needs a game");
                return Err(
                    error.with_help("try `:play domineering(3, 3)` or `:play nim(3, 4, 5)`")
                );
            }
            ":play" => Self::Play(argument),
            ":profile" if argument.is_empty() => {
                return Err(Diagnostic::unplaced("`:profile` needs some code"));
            }
            ":profile" => Self::Profile(argument),
            ":clear" | ":env" | ":quit" if !argument.is_empty() => {
                return Err(Diagnostic::unplaced(format!("`{name}` takes no argument")));
            }
            ":clear" => Self::Clear,
            ":env" => Self::Env,
            ":quit" | ":exit" => Self::Quit,
            _ => {
                let names = COMMANDS.map(|(name, ..)| name).join(" ");
                let error = Diagnostic::unplaced(format!("unknown command `{name}`"));
                return Err(error.with_help(format!("the commands are {names}")));
            }
        })
    }

    /// Carries out a command that only has something to say. Any other needs the REPL.
    pub fn reply(self, session: &mut Session) -> Result<String, Report> {
        Ok(match self {
            Self::Help(name) => match help_on(name) {
                Some(help) => help,
                None => session.help(name).map_err(Diagnostic::unplaced)?,
            },
            Self::Save { path, is_forced } => {
                session.save(&path, is_forced)?;
                format!("Saved to {}.", path.display())
            }
            Self::Clear => {
                session.clear_caches();
                mimalloc::collect(true);
                "The caches are cleared. Your definitions stay.".into()
            }
            Self::Env => match session.bindings() {
                none if none.is_empty() => "Nothing is defined yet.".into(),
                all => all.iter().map(|(name, value)| format!("{name} = {value}\n")).collect(),
            },
            _ => Err(Diagnostic::unplaced("this command works only in a terminal"))?,
        })
    }
}

/// Runs a cell of a notebook, and gives what a command has to say.
pub fn run_cell(session: &mut Session, name: &str, cell: &str) -> Result<Option<String>, Report> {
    match Command::read(cell, |word| session.is_defined(word))? {
        Command::Run(code) => session.run(name, code).map(|()| None),
        Command::Load(path) => session.run_file(&path).map(|()| None),
        Command::Help("") => Ok(Some(session.help_index())),
        Command::Time(code) if !code.is_empty() => {
            let stopwatch = Stopwatch::start(session);
            session.run(name, code).map(|()| Some(stopwatch.read(session)))
        }
        Command::Profile(code) => {
            let outer = profile::start(session);
            let (result, table) = (session.run(name, code), profile::finish(session, outer));
            session.machine().world.show(Output::Text(&table)).and(result).map(|()| None)
        }
        command => command.reply(session).map(Some),
    }
}

/// The time, and the nodes that had been searched, when `:time` began.
pub struct Stopwatch(Instant, u64);

impl Stopwatch {
    pub fn start(session: &Session) -> Self {
        Self(Instant::now(), session.budget().gauge().nodes())
    }

    pub fn read(self, session: &Session) -> String {
        let nodes = match session.budget().gauge().nodes() - self.1 {
            0 => String::new(),
            nodes => format!(", {} nodes", indicatif::HumanCount(nodes)),
        };
        format!("({:.3} s{nodes})", self.0.elapsed().as_secs_f64())
    }
}

/// The topic of `?name` or `name?`.
fn help_topic(line: &str) -> Option<&str> {
    let name = || line.strip_suffix('?').filter(|name| name.chars().all(is_name_part));
    line.strip_prefix('?').or_else(name).map(str::trim)
}

fn without_prompt(input: &str) -> &str {
    input.trim().trim_start_matches(PROMPT).trim_start()
}

/// A command's name, spelled out if only its start was typed, and its argument.
pub fn split(input: &str) -> Option<(&str, &str)> {
    let input = Some(without_prompt(input)).filter(|input| input.starts_with(':'))?;
    let (typed, argument) = input.split_once(char::is_whitespace).unwrap_or((input, ""));
    let name = COMMANDS.iter().map(|(name, ..)| *name).find(|name| name.starts_with(typed));
    Some((name.unwrap_or(typed), argument.trim_start()))
}

/// Where the code in an input starts, if there is any.
pub fn code_start(input: &str) -> Option<usize> {
    match split(input) {
        None => help_topic(without_prompt(input)).is_none().then_some(0),
        Some((":time" | ":play" | ":profile", code)) => Some(input.trim_end().len() - code.len()),
        Some(_) => None,
    }
}

/// A path as typed: bare or in quotes, and perhaps from `~`.
fn path(typed: &str) -> PathBuf {
    let unquoted = |quote| typed.strip_prefix(quote)?.strip_suffix(quote);
    let typed = unquoted('"').or_else(|| unquoted('\'')).unwrap_or(typed);
    let from_home = typed.strip_prefix("~/").and_then(|rest| Some(dirs::home_dir()?.join(rest)));
    from_home.unwrap_or_else(|| typed.into())
}

pub fn help() -> String {
    let commands = COMMANDS.iter().filter_map(|(name, ..)| help_on(name));
    commands.collect::<Vec<_>>().join("\n")
        + "\n\n`ans` is the last result. Tab completes a name, and turns \\omega into its symbol.\n\
           Ctrl-C stops a computation."
}

fn help_on(command: &str) -> Option<String> {
    let (name, argument, purpose) = COMMANDS.iter().find(|(name, ..)| *name == command)?;
    Some(format!("{:15}{purpose}", format!("{name} {argument}")))
}
