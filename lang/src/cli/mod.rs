//! The command line: what to run, and under which limits.

pub mod command;
pub mod disk;
pub mod limits;
mod lsp;
mod profile;
mod repl;
mod shell;

use std::ffi::OsString;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use az::SaturatingAs;
use clap::{CommandFactory, Parser, ValueHint};

use self::limits::Limits;
use self::shell::{Choice, Shell, Stdout, fail};
use crate::{Format, Report, Session};

/// A language and calculator for combinatorial game theory.
///
/// With nothing to run, it opens the REPL, or runs what is piped to it. In the REPL, :help shows
/// what to try.
///
/// Results go to standard output, and errors and warnings to standard error. The exit status is 0,
/// 1 for an error in the program, or 2 for a wrong command line. NO_COLOR turns colour off.
#[derive(Parser)]
#[command(name = "cgt", version, after_long_help = format!("Examples:\n{EXAMPLES}"))]
struct Options {
    /// The script to run, or - for standard input
    #[arg(value_hint = ValueHint::FilePath)]
    file: Option<PathBuf>,

    /// Strings for the program's list `args`
    #[arg(value_name = "ARG", allow_hyphen_values = true)]
    args: Vec<String>,

    /// Run CODE instead of a script
    #[arg(short = 'e', long = "eval", value_name = "CODE", allow_hyphen_values = true)]
    code: Option<String>,

    /// Print each statement before its result
    #[arg(long)]
    echo: bool,

    /// Afterwards, show the calls and the time of each function, on standard error
    #[arg(long)]
    profile: bool,

    /// How to print values [default: unicode on a terminal, otherwise text]
    #[arg(long)]
    format: Option<Choice>,

    /// Stop a script, or one input to the REPL, after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,

    /// Stop at this much memory, such as 500M or 1G; a plain number is in MiB [default: half of what is available]
    #[arg(long, value_name = "SIZE", value_parser = mebibytes)]
    memory_limit: Option<u32>,

    /// Work on at most this many threads [default: one for each core]
    #[arg(long, value_name = "COUNT", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,

    /// Serve an editor, by the Language Server Protocol on standard input and output
    #[arg(long, conflicts_with_all = ["file", "code", "echo", "format"])]
    #[arg(conflicts_with_all = ["time_limit", "memory_limit", "threads", "profile"])]
    lsp: bool,

    /// Some editors add this to `--lsp`
    #[arg(long, hide = true, requires = "lsp")]
    stdio: bool,

    /// Print a script with which SHELL completes this command's options
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,

    /// Print the man page, in roff
    #[arg(long, exclusive = true)]
    man: bool,
}

const EXAMPLES: &str = "  cgt -e 'temperature({2 | -1})'
  cgt -e 'csv(table(1..9, 1..9, nim_product))' > products.csv
  cgt --format json --time-limit 600 search.cgt 7 > results.jsonl
";

/// Runs the command. The status is 1 for an error in the program, and 2 for a wrong command line.
pub fn main(arguments: impl IntoIterator<Item = OsString>) {
    let options = Options::parse_from(arguments);
    let limits = Limits::new(options.time_limit, options.memory_limit, options.threads);
    let shell = Rc::new(Shell::new(limits, options.format, options.echo));
    let mut session = Session::new(shell.clone());
    session.set_unicode(shell.format == Format::Unicode);
    limits.impose(session.budget());
    let outer = options.profile.then(|| profile::start(&mut session));
    let result = run(&mut session, &shell, options);
    outer.into_iter().for_each(|outer| shell.voice.say(&profile::finish(&mut session, outer)));
    if let Err(report) = result {
        fail(shell.voice, &report);
    }
    // Freeing a large store takes time, and the process is about to end.
    std::mem::forget(session);
}

fn run(session: &mut Session, shell: &Shell, options: Options) -> Result<(), Report> {
    if options.lsp {
        return lsp::serve();
    }
    if options.man || options.completions.is_some() {
        return Ok(describe_command(options.completions)?);
    }
    let Options { file, args, code, .. } = options;
    let first = file.as_ref().filter(|_| code.is_some()).map(|arg| arg.display().to_string());
    session.set_args(first.into_iter().chain(args));
    match (code, file) {
        (Some(code), _) => session.run_stream("<code>", code.as_bytes()),
        (None, Some(file)) if file.as_os_str() != "-" => session.run_file(&file),
        (None, None) if io::stdin().is_terminal() => repl::run(session, shell),
        (None, _) => session.run_stream("<stdin>", io::stdin()),
    }
}

/// Prints the completions for a shell, or else the man page.
fn describe_command(shell: Option<clap_complete::Shell>) -> io::Result<()> {
    // The generator of completions panics if a write fails.
    let mut text = Vec::new();
    match shell {
        Some(shell) => clap_complete::generate(shell, &mut Options::command(), "cgt", &mut text),
        None => man_page(&mut text)?,
    }
    Stdout.write_all(&text)
}

fn man_page(page: &mut dyn Write) -> io::Result<()> {
    let man = clap_mangen::Man::new(Options::command());
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_description_section(page)?;
    man.render_options_section(page)?;
    // Roff would turn these into characters that a shell does not know.
    let examples = EXAMPLES.replace('-', r"\-").replace('\'', r"\(aq");
    write!(page, ".SH EXAMPLES\n.nf\n{examples}.fi\n")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

fn mebibytes(text: &str) -> Result<u32, &'static str> {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match &*unit.to_lowercase() {
        "" | "m" | "mb" | "mib" => 1.0,
        "g" | "gb" | "gib" => 1024.0,
        "t" | "tb" | "tib" => 1024.0 * 1024.0,
        _ => 0.0,
    };
    let size = number.trim().parse().ok().map(|number: f64| number * unit);
    size.filter(|&size| size >= 1.0)
        .map(|size| size.saturating_as::<u32>())
        .ok_or("expected a size of at least 1M, such as 500M or 1G")
}
