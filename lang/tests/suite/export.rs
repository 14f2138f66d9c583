//! Tables, the formats for other programs, and files.

use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::snapshots::assert_snapshot;
use crate::support::{Bench, check, run};

const TABLES: &str = r#"
let values = table(1..3, 1..4, (m, n) => canonical(domineering(m, n)), corner = "m")
let words = table([("日本", 1/2, "a\nb"), ("=x_1|\t", -10, ())], ["name", "n", "note"])
let records = [dict([("a", 1)]), dict([("b", *), ("a", 20)])]
for t in [values, words, table(records)] do (print(t); print(latex(t)); print(csv(t) ++ markdown(t) ++ json(t)))
"#;

const VALUES: &str = r#"
let values = [
    -7/8, vv*, 3 * ^ + *2, 1/2v*, 2 + *3, +-1, +-{1*, 1}, {3|2||1|0}, miny(1/2), 1 + tiny({1|0}),
    omega^2/3 - 2 * omega - eps/2, omega^(1/2), omega/(omega - 1), *(omega + 1),
    dud, 1 + over, -upon + *, tiny(on), on & 0, {0 | *, pass}, sum(1/factorial(n) for n in 0..),
    domineering("..#|...") + nim(3) + 1/2, stalk([("blue", omega)]), [1, (*, "a")], set([^]),
    dict([(NHat, Left)]), grid("..#|#.."), 1..3, (n^2 for n in 0..), x => x,
    "[50% of $x_1$ & #{a} \\ ~^ <|> \"q\" -- !` ↑ ω² é ☃  b"
]
for x in values do latex(x)
"#;

#[track_caller]
fn assert_fails(program: &str, words: &str) {
    let report = run(program).unwrap_err();
    assert!(report.contains(words), "{report}");
}

fn literal(text: &str) -> String {
    format!("\"{}\"", text.escape_unicode())
}

fn awkward_text() -> impl Strategy<Value = String> {
    let characters: Vec<_> = "a1=+-@'\",/\\|{}$%&#_^~ \t\r\n\u{7}\u{2028}↑☃😀".chars().collect();
    prop::collection::vec(select(characters), 0..6).prop_map(String::from_iter)
}

#[test]
fn how_each_format_looks() {
    assert_snapshot("export_tables", &run(TABLES).unwrap());
    assert_snapshot("export_latex", &run(VALUES).unwrap());
}

#[test]
fn latex_reads_back() {
    run("let numbers = [a * omega^y + b for a in [1, -2, 2/3] for y in [1, -1, 2, 1/2, -omega] for b in [0, -1/4]]
         let loopy = [on, dud, 1 + over, -upon + *, 1 + miny(on), tis, * & -1, {0 | *, pass}]
         for g in born_by(3) ++ numbers ++ [omega/(omega - 1/2)] ++ loopy do assert parse(latex(g)) == g")
    .unwrap();
}

#[test]
fn exports_do_not_depend_on_the_terminal() {
    let program = r#"let t = [[^*, omega, ruleset("r", (g, player) => [])(^)]]
        csv(t); json(t); markdown(t); latex(t)"#;
    let mut bench = Bench::new();
    bench.set_unicode(true);
    assert_eq!(bench.run(program).unwrap(), run(program).unwrap());
}

#[test]
fn only_a_direct_call_prints_a_document_unquoted() {
    let printed =
        run("json(1); ans; [json(1)]; for x in [2] do json(x); let json(x) = \"a\"; json(1)");
    assert_eq!(printed.unwrap(), "\"1\"\n\"\\\"1\\\"\"\n[\"\\\"1\\\"\"]\n\"2\"\n\"a\"");
}

#[test]
fn a_table_is_the_list_of_its_rows() {
    let printed = run(r#"let t = table(1..2, 3..5, (m, n) => m * n)
        assert t == [[3, 4, 5], [6, 8, 10]] and t[1][2] == 10 and map(t, sum) == [12, 24]
        assert map([t, t ++ [1], reverse(t)], type_of) == ["table", "list", "list"]
        let rec shown(x) = str(x)
        assert shown(t) != shown([[3, 4, 5], [6, 8, 10]])
        table([dict([("a", 1), ("b", 2)])], ["b"])[0]"#);
    assert_eq!(printed.unwrap(), "[2]");
}

#[test]
fn a_wrong_table_is_refused() {
    assert_fails("table([[1, 2], [3]])", "row 1 has length 1, but row 0 has length 2");
    assert_fails("table([[1, 2]], [\"a\"])", "the header has length 1");
    assert_fails("table([dict([(1, 2)])], [3])", "no row has the key 3");
    assert_fails("csv([1, 2])", "expected a row of cells");
    assert_fails("markdown(*)", "expected a table or a list of rows");
    assert_fails("table(1.., 1..2, max)", "infinite");
    assert_fails("table(1..10^5, 1..10^5, max)", "memory limit");
}

#[test]
fn text_stays_text() {
    check(200, (awkward_text(), awkward_text()), |bench, (a, b)| {
        let row = format!("[[{}, {}]]", literal(&a), literal(&b));
        let mut export = |format| bench.run(&format!("print({format}({row}) ++ \"!\")")).unwrap();
        let [as_json, as_csv, as_markdown, as_latex] = ["json", "csv", "markdown", "latex"]
            .map(|it| export(it).trim_end_matches('!').to_owned());

        prop_assert_eq!(
            serde_json::from_str::<[[String; 2]; 1]>(&as_json)?,
            [[a.clone(), b.clone()]]
        );

        let mut reader =
            csv::ReaderBuilder::new().has_headers(false).from_reader(as_csv.as_bytes());
        let record = reader.records().next().unwrap()?;
        prop_assert_eq!(record.len(), 2);
        for (field, text) in record.iter().zip([&a, &b]) {
            prop_assert_eq!(field.strip_prefix('\'').unwrap_or(field), text);
            let is_formula = field.starts_with(['=', '+', '-', '@', '\t', '\r']);
            prop_assert!(!is_formula || field.parse::<i64>().is_ok());
        }

        let unescaped = |text: &str, wanted| {
            let mut characters = text.chars();
            let mut next = || {
                characters
                    .next()
                    .map(|c| if c == '\\' { characters.next().and(None) } else { Some(c) })
            };
            std::iter::from_fn(&mut next).filter(|&c| c == Some(wanted)).count()
        };
        prop_assert_eq!(['|', '\n', '_', '$'].map(|c| unescaped(&as_markdown, c)), [9, 3, 0, 0]);
        prop_assert_eq!(
            ['&', '%', '#', '_', '^', '$'].map(|c| unescaped(&as_latex, c)),
            [1, 0, 0, 0, 0, 0]
        );
        prop_assert!(as_latex.is_ascii());
        prop_assert_eq!(unescaped(&as_latex, '{'), unescaped(&as_latex, '}'));

        bench.claim(&format!("assert from_json(json({row})) == {row}"))
    });
}

#[test]
fn our_csv_reads_back() {
    let cell = r#"(sep=|[a1,;"' =\t\n\r\x{FEFF}-]){0,3}"#;
    let table = (1..4_usize).prop_flat_map(move |width| vec(vec(cell, width), 1..4));
    check(400, table, |bench, rows| {
        let row = |cells: &Vec<String>| {
            format!("[{}]", Vec::from_iter(cells.iter().map(|it| literal(it))).join(","))
        };
        let rows = Vec::from_iter(rows.iter().map(row)).join(",");
        bench.claim(&format!("assert from_csv(csv([{rows}])) == [{rows}]"))
    });
}

#[test]
fn a_spreadsheet_gets_only_integers_as_numbers() {
    let printed =
        run(r#"csv([[0, -12, 1/2, -1/2, -1*, +-1, 1*, "0.137", "007", "3-4", " =1", "e"]])"#);
    assert_eq!(printed.unwrap(), "0,-12,'1/2,'-1/2,'-1*,'+-1,1*,'0.137,'007,'3-4,' =1,e");
}

#[test]
fn json_is_read_exactly() {
    let text = r#" {"a": [0.1, -25e-2, 1E+30, 123456789012345678901234567890, -0], "\ud83d\ude00": null} "#;
    let expected =
        "dict([(\"a\", [1/10, -1/4, 10^30, 123456789012345678901234567890, 0]), (\"😀\", ())])";
    run(&format!("assert from_json({}) == {expected}", literal(text))).unwrap();
    run(r#"let deep = join(repeat("[", 20000)) ++ join(repeat("]", 20000))
           assert json(from_json(deep)) == deep"#)
    .unwrap();
    for wrong in [
        "",
        "[1,]",
        "[,1]",
        "[1 2]",
        "{1:2}",
        "{\"a\" 1}",
        "01",
        "1.",
        "-",
        "1e",
        "\"a",
        "\"\\x\"",
        "1 2",
        "NaN",
    ] {
        assert!(serde_json::from_str::<serde_json::Value>(wrong).is_err());
        assert_fails(&format!("from_json({})", literal(wrong)), "of the JSON");
    }
    assert_fails("from_json(\"[1,\\n ?]\")", "line 2, column 2");
    assert_fails("from_json(\"1e99999999999999\")", "limit");
    assert_fails("json(dict([(1, 0), (\"1\", 0)]))", "two keys");
}

#[test]
fn files_are_written_and_read() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| literal(folder.path().join(name).to_str().unwrap());
    let file = path("file");
    run(&format!(
        "write({file}, \"old and long\"); write({file}, \"↑\\n\"); assert read({file}) == \"↑\\n\""
    ))
    .unwrap();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let saved: Vec<_> = "\u{FEFF}±1\r\n*2\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.path().join("file"), saved).unwrap();
    assert_eq!(run(&format!("map(lines(read({file})), parse)")).unwrap(), "[+-1, *2]");

    fs::write(folder.path().join("file"), "*\n\n{0|1}\n{0|\n").unwrap();
    let games = format!("[parse(line) for line in lines(read({file})) if trim(line) != \"\"]");
    assert_fails(&games, "line 4");

    assert_fails(&format!("read({})", path("none")), "there is no such file");
    assert_fails(&format!("read({})", path("")), "it is a folder");
    assert_fails(&format!("write({}, \"\")", path("")), "it is a folder");
    assert_fails(&format!("write({}, \"\")", path("none/file")), "its folder does not exist");
    assert_fails(&format!("write({file}, 1)"), "expected a string");
}

#[test]
fn describing_a_sequence_touches_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = literal(folder.path().join("file").to_str().unwrap());
    let sum = |effect| format!("sum((let _ = {effect}; 1/2^n) for n in 1..) == 1");
    assert_fails(&sum(format!("read({file})")), "they read a file");
    assert_fails(&sum(format!("write({file}, \"\")")), "they write a file");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_file_too_large_for_memory_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(3 << 20).unwrap();
    let endless = cfg!(unix).then_some("/dev/zero");
    for path in file.path().to_str().into_iter().chain(endless) {
        let mut bench = Bench::new();
        bench.session.budget().set_memory_limit(16 << 20);
        let report = bench.run(&format!("read({})", literal(path))).unwrap_err();
        assert!(report.contains("memory limit of 16 MiB"), "{report}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_reported() {
    assert_fails("write(\"/dev/full\", \"a\")", "the disk is full");
}
