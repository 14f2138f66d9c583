//! The progress line, which only a terminal gets.

#![cfg(unix)]

use std::process::Command;

use rexpect::session::spawn_command;

/// A loop of known length, whose first turn never ends.
const ENDLESS: &str = "for n in 1..40 do print(canonical(domineering(7, 7)))";

fn command(options: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cgt"));
    command.args(options).args(["-e", ENDLESS]).env("TERM", "xterm");
    command
}

#[test]
fn a_terminal_sees_the_bar_and_then_a_clean_line() {
    let mut terminal = spawn_command(command(&[]), Some(60_000)).unwrap();
    terminal.exp_regex(r"\] 0/40 +\d+ s, [\d,]+ positions, [\d,]+/s, \d+ MiB").unwrap();
    terminal.send_control('c').unwrap();
    let before = terminal.exp_string("Error").unwrap();
    let (_, last_line) = before.rsplit_once("\x1b[2K").expect("the line is erased");
    assert!(!last_line.contains("positions"), "{before:?}");
}

#[test]
fn a_pipe_sees_nothing() {
    let output = command(&["--time-limit", "1.5"]).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert!(
        errors.starts_with("Error: the time limit") && !errors.contains("positions"),
        "{errors}"
    );
}
