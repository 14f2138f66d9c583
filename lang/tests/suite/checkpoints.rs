//! The checkpoints of `parallel_map`.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::Duration;

use cgt_lang::cli::disk;
use cgt_lang::{Format, Session, World};
use tempfile::TempDir;

use crate::sweeps::{MORE_VALUES, RULESETS, on_threads};

fn place() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sweep.jsonl");
    (folder, path)
}

/// What a sweep prints in a new session, and then its results.
fn sweep(threads: usize, arguments: &str, path: &Path) -> Result<String, String> {
    on_threads(threads).run(&format!("parallel_map({arguments}, checkpoint = {path:?})"))
}

#[test]
fn a_checkpoint_resumes_its_own_sweep_and_no_other() {
    let (_folder, path) = place();
    let sweep = |threads, k, items| {
        let f = "n => (print(n); (take(n), canonical(take(n + k))))";
        on_threads(threads).run(&format!(
            "{RULESETS}let k = {k}; parallel_map({items}, {f}, checkpoint = {path:?})"
        ))
    };
    let whole = sweep(1, 1, "1..4").unwrap();
    let (printed, results) = whole.rsplit_once('\n').unwrap();
    assert_eq!(printed, "1\n2\n3\n4");
    let text = fs::read_to_string(&path).unwrap();
    // As if it was killed in the middle of writing the third result.
    fs::write(&path, &text[..text.find(r#""index":2"#).unwrap() + 20]).unwrap();
    assert_eq!(sweep(2, 1, "1..4").unwrap(), format!("3\n4\n{results}"));
    assert_eq!(sweep(2, 1, "[1, 2, 3, 4]").unwrap(), results);
    let kept = fs::read_to_string(&path).unwrap();
    for report in [sweep(2, 2, "1..4"), sweep(2, 1, "1..5"), sweep(1, 1, "[1, 2, 4, 3]")] {
        assert!(report.unwrap_err().contains("another sweep"));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), kept);
    fs::write(&path, "my notes").unwrap();
    assert!(sweep(1, 1, "1..4").unwrap_err().contains("is no checkpoint"));
}

const ARROWS: &str = r#"1..2, n => (print(n); (17 * n, "↑ω"))"#;
const ARROW_RESULTS: &str = r#"[(17, "↑ω"), (34, "↑ω")]"#;

#[test]
fn a_file_that_is_cut_anywhere_resumes() {
    let (_folder, path) = place();
    let mut bench = on_threads(1);
    let program = format!("parallel_map({ARROWS}, checkpoint = {path:?})");
    bench.run(&program).unwrap();
    let version_1 = include_bytes!("../stored/checkpoint_1_arrows.jsonl").to_vec();
    for whole in [fs::read(&path).unwrap(), version_1] {
        for length in 0..=whole.len() {
            fs::write(&path, &whole[..length]).unwrap();
            let lines = whole.iter().take(length + 1).filter(|&&it| it == b'\n').count();
            let redone = ["1\n2\n", "1\n2\n", "2\n", ""][lines];
            assert_eq!(bench.run(&program), Ok(format!("{redone}{ARROW_RESULTS}")), "{length}");
            assert_eq!(bench.run(&program).unwrap(), ARROW_RESULTS, "{length}");
        }
    }
}

#[test]
fn a_changed_byte_costs_its_item_or_has_the_file_refused() {
    let (_folder, path) = place();
    let mut bench = on_threads(1);
    let program = format!("parallel_map({ARROWS}, checkpoint = {path:?})");
    bench.run(&program).unwrap();
    let whole = fs::read(&path).unwrap();
    let header = whole.iter().position(|&it| it == b'\n').unwrap();
    for (place, bit) in (0..whole.len()).flat_map(|place| [(place, 1), (place, 128)]) {
        let mut damaged = whole.clone();
        damaged[place] ^= bit;
        fs::write(&path, &damaged).unwrap();
        match bench.run(&program) {
            Ok(printed) => assert_eq!(printed.lines().last(), Some(ARROW_RESULTS)),
            Err(report) => {
                assert!(place <= header && fs::read(&path).unwrap() == damaged, "{report}")
            }
        }
    }
}

#[test]
fn a_file_resumes_after_an_editor_has_saved_it() {
    let (_folder, path) = place();
    sweep(1, ARROWS, &path).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(&path, format!("\u{FEFF}\r\n{}", text.replace('\n', "\r\n"))).unwrap();
    assert_eq!(sweep(1, ARROWS, &path).unwrap(), ARROW_RESULTS);
}

#[test]
fn the_lines_of_another_sweep_do_not_count() {
    let (_folder, path) = place();
    sweep(1, "1..2, n => -n", &path).unwrap();
    let others = fs::read_to_string(&path).unwrap();
    fs::remove_file(&path).unwrap();
    sweep(1, ARROWS, &path).unwrap();
    let own = fs::read_to_string(&path).unwrap();
    let version_1 = include_str!("../stored/checkpoint_1_arrows.jsonl");
    let stray = "[1,[[{\"int\":5},[]]]]\n";
    for (text, redone) in [
        (format!("{own}{others}{stray}"), ""),
        (format!("{}\n{others}", own.lines().next().unwrap()), "1\n2\n"),
        (format!("{version_1}{stray}"), "1\n2\n"),
    ] {
        fs::write(&path, text).unwrap();
        assert_eq!(sweep(1, ARROWS, &path).unwrap(), format!("{redone}{ARROW_RESULTS}"));
    }
}

#[test]
fn a_file_that_is_replaced_under_a_sweep_is_left_alone() {
    for (threads, text) in [(1, "notes"), (2, "notes"), (1, ""), (2, "")] {
        let (_folder, path) = place();
        let arguments = format!("1..3, n => if n == 2 then write({path:?}, {text:?}) else n");
        assert!(sweep(threads, &arguments, &path).unwrap_err().contains("no longer"));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

/// A world with just the documented methods, which removes a file when something is printed.
struct Remover(PathBuf);

impl World for Remover {
    fn show(&self, _: cgt_lang::Output) -> Result<(), cgt_lang::Report> {
        Ok(fs::remove_file(&self.0)?)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        disk::open(path)
    }

    fn write(&self, path: &Path, text: &str, append: bool) -> io::Result<()> {
        disk::write(path, text, append)
    }
}

#[test]
fn a_file_that_is_removed_under_a_sweep_is_begun_again() {
    for threads in [1, 2] {
        let (_folder, path) = place();
        let arguments = "1..3, n => (if n == 2 then print(n) else (); n)";
        let mut session = Session::new(Rc::new(Remover(path.clone())));
        session.budget().set_threads(threads);
        let program = format!("parallel_map({arguments}, checkpoint = {path:?})");
        assert_eq!(session.evaluate(&program).unwrap().render(Format::Text).unwrap(), "[1, 2, 3]");
        assert!(fs::read_to_string(&path).unwrap().starts_with(r#"{"cgt_checkpoint":2,"#));
        assert!(sweep(1, arguments, &path).unwrap().ends_with("[1, 2, 3]"));
    }
}

#[test]
fn a_result_is_found_again_if_a_file_that_it_may_rest_on_has_changed() {
    let (folder, path) = place();
    let [data, other] = ["data", "other"].map(|name| folder.path().join(name));
    let readers = [
        format!("let size() = len(read({data:?}))"),
        format!("let rec size() = len(read({data:?}))"),
        format!("let rec size() = len(read({data:?})); let _ = size()"),
        format!("let get = read; let size() = len(get({data:?}))"),
    ];
    for (reader, threads) in readers.iter().flat_map(|it| [(it, 1), (it, 2)]) {
        let program = format!(
            "{reader}; parallel_map(1..2, n => (print(n); n * size()), checkpoint = {path:?})"
        );
        for (text, expected) in
            [("ab", "1\n2\n[2, 4]"), ("ab", "[2, 4]"), ("abc", "1\n2\n[3, 6]"), ("abc", "[3, 6]")]
        {
            fs::write(&data, text).unwrap();
            assert_eq!(on_threads(threads).run(&program).unwrap(), expected, "{reader}");
        }
        fs::remove_file(&data).unwrap();
        assert!(on_threads(threads).run(&program).unwrap_err().contains("no such file"));
        fs::remove_file(&path).unwrap();
    }
    let program = format!("let _ = read({other:?}); parallel_map({ARROWS}, checkpoint = {path:?})");
    for (text, redone) in [("a", "1\n2\n"), ("b", "")] {
        fs::write(&other, text).unwrap();
        assert_eq!(on_threads(1).run(&program).unwrap(), format!("{redone}{ARROW_RESULTS}"));
    }
}

#[test]
fn output_that_was_waiting_comes_out_once_when_the_sweep_resumes() {
    let (folder, path) = place();
    let [gate, log] = ["gate", "log"].map(|name| folder.path().join(name));
    // Until the gate opens, the main thread is busy with the first item.
    let arguments = format!(
        "0..200, n => (if n == 0 and read({gate:?}) == \"shut\" then (for _ in 0.. do ()) else ();
            print(n); write({log:?}, \"x\", append = true); n)"
    );
    fs::write(&gate, "shut").unwrap();
    let program = format!("parallel_map({arguments}, checkpoint = {path:?})");
    let mut command = Command::new(env!("CARGO_BIN_EXE_cgt"));
    command.args(["--threads", "2", "--time-limit", "120", "-e", &program]).stdout(Stdio::null());
    let mut child = command.spawn().unwrap();
    let count = || fs::read_to_string(&path).unwrap_or_default().matches("\"]\n").count();
    while count() < 200 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(count(), 200);

    fs::write(&gate, "open").unwrap();
    let numbers = Vec::from_iter((0..=200).map(|n| n.to_string()));
    let results = format!("[{}]", numbers.join(", "));
    assert_eq!(sweep(2, &arguments, &path).unwrap(), format!("{}\n{results}", numbers.join("\n")));
    assert_eq!(fs::read_to_string(&path).unwrap().matches("\"result\"").count(), 201);
    assert_eq!(sweep(2, &arguments, &path).unwrap(), results);
    assert_eq!(fs::read_to_string(&log).unwrap().len(), 201);
}

#[test]
fn a_file_may_be_larger_than_the_memory_limit() {
    let (_folder, path) = place();
    let program = format!(
        "let text = join(repeat(\"a\", 100000))
        len(parallel_map(1..30, n => (print(n); text), checkpoint = {path:?}))"
    );
    on_threads(1).run(&program).unwrap();
    let mut bench = on_threads(1);
    bench.session.budget().set_memory_limit(2 << 20);
    assert_eq!(bench.run(&program).unwrap(), "30");
}

/// Resumes a stored file, which has every result, and must stay as it is.
fn resume(stored: &str, program: impl FnOnce(&Path) -> String) {
    let (_folder, path) = place();
    fs::write(&path, stored).unwrap();
    assert_eq!(on_threads(1).run(&program(&path)).unwrap(), "true");
    assert_eq!(fs::read_to_string(&path).unwrap(), stored);
}

#[test]
fn a_checkpoint_of_each_version_is_resumed() {
    let values = format!("[{}]", MORE_VALUES[..23].join(", "));
    for stored in
        [include_str!("../stored/checkpoint_1.jsonl"), include_str!("../stored/checkpoint_2.jsonl")]
    {
        resume(stored, |path| {
            format!(
                "{RULESETS}let f(i) = (print(\"again\"); {values}[i])
                let kept = parallel_map(0..22, f, checkpoint = {path:?})
                form(kept) == form({values})"
            )
        });
    }
}

/// The digest covers the text of the library's private functions, where a value holds one.
#[test]
fn a_checkpoint_whose_sweep_holds_values_of_the_library_is_resumed() {
    let program = include_str!("../stored/library.cgt");
    for stored in [
        include_str!("../stored/checkpoint_1_library.jsonl"),
        include_str!("../stored/checkpoint_2_library.jsonl"),
    ] {
        resume(stored, |path| program.replace("args[0]", &format!("{path:?}")));
    }
}

/// Version 1 left out the order of a graph whose vertex 0 is lone.
#[test]
fn a_checkpoint_of_version_1_keeps_a_lone_vertex_0() {
    resume(include_str!("../stored/checkpoint_1_graphs.jsonl"), |path| {
        format!(
            "let items = [graph([(1, 2)], 3), graph([(2, 1, 7)], 3, directed = true), graph([(1, 2)], 4), snort([(1, 2)], \"...\")]
            form(parallel_map(items, it => (print(0); it), checkpoint = {path:?})) == form(items)"
        )
    });
}
