//! What the examples print and how errors look, kept in `snapshots/`.

use crate::support::{Bench, files, in_workspace, run};

const ERRORS: &[(&str, &str)] = &[
    ("unknown_names", "let height = 3\ntemprature(heigth)"),
    ("missing_rec", "let f(n) = if n == 0 then 1 else n * f(n - 1)"),
    ("wrong_argument", "cool({2|0}, \"a lot\")"),
    ("too_many_arguments", "mean(1, 2)"),
    ("unknown_argument", "sort([2, 1], kye = abs)"),
    ("inside_the_library", "tiny(\"2\")"),
    (
        "call_chain",
        "let inverse(x) = 1/x\nlet table(xs) = map(xs, x => inverse(x - 2))\ntable(1..3)",
    ),
    ("long_call_chain", "let rec f(n) = if n == 0 then [][0] else f(n - 1)\nf(100)"),
    ("failed_assert", "assert 0 < ^ < *"),
    ("depends_on_itself", "let rec f(n) = f(n) + 1\nf(0)"),
    ("confused", "max([0, *])"),
    ("infinite", "len(repeat(1))"),
    ("syntax", "let x = {1|2|3}\nlet y = (1 +)\n"),
    (
        "two_excerpts",
        concat!(
            "let games = [↑, ↑∗, ↑∗2, ↑∗3, ↓, ↓∗, ↓∗2, ↓∗3, ⇑, ⇑∗, ⇑∗2, ⇑∗3, ⇓, ⇓∗, ⇓∗2, ⇓∗3, ω, ε, ±1, ±2, ",
            "{↑, ↑∗, ↑∗2, ↑∗3 | ↓, ↓∗, ↓∗2, ↓∗3, ⇑, ⇑∗, ⇑∗2, ⇑∗3, ⇓, ⇓∗, ⇓∗2, ⇓∗3, ω, ε]"
        ),
    ),
    ("value_notation", "parse(\"{1|2 ? 3}\")"),
];

pub fn assert_snapshot(name: &str, text: &str) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(in_workspace("snapshots"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, text));
}

#[test]
fn examples() {
    for path in files("examples", "cgt") {
        let printed = Bench::new().run_file(&path).unwrap_or_else(|report| panic!("{report}"));
        assert_snapshot(&format!("example_{}", path.file_stem().unwrap().display()), &printed);
    }
}

#[test]
fn errors() {
    for (name, program) in ERRORS {
        assert_snapshot(&format!("error_{name}"), &run(program).unwrap_err());
    }
}
