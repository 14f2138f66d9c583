//! The command, run as a user would run it.

use std::fs;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

use crate::support::in_workspace;

fn spawn(args: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cgt"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The exit status, standard output and standard error.
fn run(args: &[&str], input: &[u8]) -> (i32, String, String) {
    let mut child = spawn(args);
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, err)
}

#[track_caller]
fn assert_prints(args: &[&str], input: &[u8], expected: &str) {
    assert_eq!(run(args, input), (0, expected.into(), String::new()));
}

#[track_caller]
fn assert_fails(args: &[&str], status: i32, words: &str) {
    let (found, _, errors) = run(args, b"");
    assert!(found == status && errors.contains(words), "status {found}: {errors}");
    assert!(errors.is_ascii() && !errors.contains('\x1b'), "{errors}");
}

#[test]
fn a_program_comes_from_an_option_a_pipe_or_a_file() {
    assert_prints(&["-e", "-1 + 3"], b"", "2\n");
    assert_prints(&[], b"\xEF\xBB\xBF1 +\r\n2\r\n{0|*}", "3\n^\n");
    let folder = tempfile::tempdir().unwrap();
    let script = folder.path().join("script.cgt");
    fs::write(&script, "#!/usr/bin/env cgt\nfor arg in args do print(arg)").unwrap();
    assert_prints(&[script.to_str().unwrap(), "-3", "--echo"], b"", "-3\n--echo\n");
}

#[test]
fn the_library_is_there_when_a_program_needs_it() {
    assert_prints(&["--echo", "-e", "up + star"], b"", "> up + star\n^*\n");
    assert_prints(&["-e", "let up = 2; (up, ε * ω, args)", "a"], b"", "(2, 1, [\"a\"])\n");
    assert_prints(&["-e", r#"parse("Tiny(2)")"#], b"", "tiny(2)\n");
    assert_prints(&["-e", "state(wythoff(3, 5))"], b"", "(3, 5)\n");
    let sweep = "parallel_map([2, 3], n => {0 || 0 | -n})";
    assert_prints(&["--threads", "2", "-e", sweep], b"", "[tiny(2), tiny(3)]\n");
    assert_fails(&["-e", "uponht"], 1, "`uponth`");
}

#[test]
fn a_value_that_a_later_let_hides_is_freed() {
    for line in [
        "let y = list(1..10^6);",
        "let y = list(1..10^6); let rec f(n) = y[n]; let r = ruleset(\"r\", n => [f(n)]);",
    ] {
        let lines = line.repeat(40);
        for program in [format!("{lines} len(y)"), format!("({lines} len(y))")] {
            assert_prints(&["--memory-limit", "200M", "-e", &program], b"", "1000000\n");
        }
    }
}

#[test]
fn options_change_what_is_printed() {
    assert_prints(&["--format", "unicode", "-e", "{0|*}"], b"", "↑\n");
    assert_prints(&["--echo", "-e", "1 + 1"], b"", "> 1 + 1\n2\n");
}

#[test]
fn the_status_tells_a_wrong_program_from_a_wrong_command() {
    assert_fails(&["-e", "{1|2"], 1, "never closed");
    assert_fails(&["missing.cgt"], 1, "cannot read \"missing.cgt\": there is no such file");
    assert_fails(&["--colour"], 2, "--colour");
    assert_fails(&["--time-limit", "0", "-e", "1"], 2, "positive");
}

#[test]
fn limits_stop_a_program_that_never_ends() {
    assert_fails(&["--memory-limit", "1G", "-e", "list(1..10^12)"], 1, "1024 MiB");
    assert_fails(&["--time-limit", "0.05", "-e", "for n in 0.. do assert n >= 0"], 1, "time limit");
    let hoard = "let rec f(n) = [n, n]; for n in 0.. do assert f(n)[0] == n";
    assert_fails(&["--memory-limit", "64", "-e", hoard], 1, "memory limit of 64 MiB");
    let endless = r#"let y = ruleset("y", moves = n => [n - 1, n - 2]); grundy(y(5))"#;
    assert_fails(&["--memory-limit", "64", "-e", endless], 1, "the play had reached y(-");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let mut child = spawn(&["-e", "for n in 0.. do print(n)"]);
    child.stdout.take().unwrap().read_exact(&mut [0; 4]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn colour_codes_in_a_script_are_named() {
    let (status, _, errors) = run(&[], b"\x1b[1;32m1 + 1\n");
    assert!(status == 1 && errors.contains("colour code"), "{errors}");
    assert_eq!(errors.matches("Error").count(), 1, "{errors}");
}

fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
}

#[test]
fn every_line_of_json_output_is_json() {
    let program = "2^70\nprint(\"a\\nb\", *)\n[true,\n ()]\ncsv([[1], [2]])\nabs";
    let (status, printed, errors) = run(&["--format", "json", "--echo"], program.as_bytes());
    let (echoes, results): (Vec<_>, Vec<_>) =
        json_lines(&printed).into_iter().partition(|line| line.get("statement").is_some());
    let expected =
        json!(["1180591620717411303424", "a\nb *", [true, null], "1\n2", "<function abs(x)>"]);
    assert_eq!((status, errors.as_str(), Value::from(results)), (0, "", expected));
    assert_eq!((echoes.len(), &echoes[2]), (5, &json!({"statement": "[true,\n ()]"})));
}

#[test]
fn an_explanation_is_a_json_string_for_each_step() {
    let expected = "\"G = {|}\"\n\"neither player has a move\"\n\"so G = 0\"\n";
    assert_prints(&["--format", "json"], b"explain(0)", expected);
}

/// A sweep that warns, since its function holds an infinite sum.
const UNCOPIED: &str = "let g = sum(repeat(*)); len(parallel_map([1, 2], _ => type_of(g)))";

#[test]
fn errors_are_json_with_their_places() {
    let (status, printed, errors) = run(&["--format", "json"], b"1\nlet f(x) = 1/x\nf(0)");
    let [error] = &json_lines(&errors)[..] else { panic!("{errors}") };
    assert_eq!((status, printed.as_str(), &error["severity"]), (1, "\"1\"\n", &json!("error")));
    let place =
        json!({"file": "<stdin>", "line": 2, "column": 12, "end_line": 2, "end_column": 15});
    assert_eq!((&error["place"], &error["calls"][0]["place"]["line"]), (&place, &json!(3)));

    let (status, _, warnings) = run(&["--format", "json", "--threads", "2", "-e", UNCOPIED], b"");
    assert_eq!((status, &json_lines(&warnings)[0]["severity"]), (0, &json!("warning")));

    let endless = "for n in 0.. do assert n >= 0";
    for (args, words) in [
        (&["--time-limit", "0.05", "-e", endless][..], "time limit"),
        (&["missing.cgt"], "cannot read"),
        (&["-e", "{1|2"], "never closed"),
    ] {
        let (status, _, errors) = run(&[&["--format", "json"], args].concat(), b"");
        let message = json_lines(&errors)[0]["message"].to_string();
        assert!(status == 1 && message.contains(words), "{errors}");
    }
}

#[test]
fn latex_output_leaves_documents_and_printed_lines_alone() {
    let program = br#"{0|*}; "5%"; latex(1/2); print(r"\par")"#;
    let expected = "{\\uparrow}\n\\text{5\\%}\n\\frac{1}{2}\n\\par\n";
    assert_prints(&["--format", "latex"], program, expected);
    assert_prints(&["--format", "latex", "--echo"], b"1 +\n2", "% 1 +\n% 2\n3\n");
}

#[test]
fn completions_and_the_man_page_name_every_option() {
    let help = run(&["-h"], b"").1;
    let options: Vec<_> = help.split_whitespace().filter_map(|it| it.strip_prefix("--")).collect();
    assert!(options.contains(&"time-limit"), "{help}");
    let shells = ["bash", "zsh", "fish", "elvish", "powershell"];
    let requests = shells.map(|shell| format!("--completions={shell}"));
    for request in requests.iter().map(String::as_str).chain(["--man"]) {
        let (status, text, _) = run(&[request], b"");
        let text = text.replace("\\-", "-");
        assert!(status == 0 && options.iter().all(|it| text.contains(it)), "{request}: {text}");
    }
    assert!(run(&["--man"], b"").1.contains(".TH cgt 1"));
    assert_fails(&["--completions", "csh"], 2, "bash");
}

#[test]
fn shards_merge_to_the_whole_sweep() {
    let (script, folder) = (in_workspace("examples/sweep.cgt"), tempfile::tempdir().unwrap());
    let script = script.to_str().unwrap();
    let files = ["0", "1", "2"].map(|shard| {
        let file = folder.path().join(shard).display().to_string();
        assert_prints(&[script, "shard", shard, "3", &file], b"", "");
        file
    });
    let [a, b, c] = files.each_ref().map(String::as_str);
    let whole = run(&[script], b"").1;
    assert!(whole.contains("temperature"), "{whole}");
    assert_prints(&[script, "merge", c, a, b], b"", &whole);
    assert_fails(&[script, "merge", a, b], 1, "each shard once");
    assert_fails(&[script, "merge", a, b, b], 1, "each shard once");
}

#[test]
fn each_error_has_its_kind() {
    for (program, kind) in [
        ("{1|2", "syntax"),
        ("parse(\"{1|\")", "syntax"),
        ("nothing_here", "name"),
        ("len(3)", "type"),
        ("mean(1, 2)", "type"),
        ("parse(\"1/0\")", "domain"),
        ("2^omega", "unrepresentable"),
        ("is_rational(sum(1/i^5 for i in 1..))", "undecided"),
        ("let rec g = g + 1", "unfinished"),
        ("assert false", "assertion"),
        ("read(\"\")", "io"),
        ("for n in 0.. do assert n >= 0", "time_limit"),
        ("list(1..10^15)", "memory_limit"),
        ("born_by(4)", "size_limit"),
    ] {
        let seconds = if kind == "time_limit" { "0.05" } else { "60" };
        let (_, _, errors) =
            run(&["--format", "json", "--time-limit", seconds, "-e", program], b"");
        assert_eq!(json_lines(&errors)[0]["kind"], kind, "{errors}");
    }
}

#[cfg(unix)]
#[test]
fn writing_to_a_stream_keeps_the_log_behind_it() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("log");
    fs::write(&path, "earlier\n").unwrap();
    let log = fs::File::options().append(true).open(&path).unwrap();
    let program = format!(r#"write("/dev/stderr", "a\n"); write({path:?}, "b\n", append = true)"#);
    let status =
        Command::new(env!("CARGO_BIN_EXE_cgt")).args(["-e", &program]).stderr(log).status();
    assert!(status.unwrap().success());
    assert_eq!(fs::read_to_string(path).unwrap(), "earlier\na\nb\n");
}

#[cfg(unix)]
#[test]
fn an_interrupted_script_dies_by_the_signal() {
    use std::os::unix::process::ExitStatusExt;
    let mut child = spawn(&["-e", "print(0); gcd(3^2000000 + 1, 2^4000000 - 1)"]);
    child.stdout.as_mut().unwrap().read_exact(&mut [0; 2]).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_on_addresses_ends_in_a_refusal() {
    let script = r#"ulimit -v 2048000; "$0" -e 'len([a for a in 1..10^5 for b in 1..10^5])'"#;
    let output =
        Command::new("sh").args(["-c", script, env!("CARGO_BIN_EXE_cgt")]).output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("memory limit"));
}

#[test]
fn unrelated_questions_stay_within_the_memory_limit() {
    let program = r#"let take(k) = ruleset(f"take{k}", ((n, _)) => [(n - 1, k) for _ in 1..min(n, 1)])
        sum(grundy(r(n, k)) for k in 1..60 let r = take(k) for n in range(0, 20001, 500))"#;
    assert_prints(&["--memory-limit", "80", "-e", program], b"", "0\n");
}
