//! The README and the manual tell the truth.
//!
//! Every `cgt` block runs in a session of its own, and must print just the results that its
//! `# => result` comments show, in order. The reference holds the example of every name in the
//! library, so those run too.

use std::{env, fs};

use cgt_lang::play::Match;

use cgt_lang::assist::ParameterKind;

use crate::support::{Bench, assert_no_faults, files, in_workspace, run};

const ARROW: &str = "# => ";

fn written_pages() -> Vec<String> {
    let pages =
        files(".", "md").into_iter().chain(files("docs", "md")).chain(files("docs/course", "md"));
    let written = pages.filter(|page| !page.ends_with("reference.md"));
    written.map(|page| fs::read_to_string(page).unwrap()).collect()
}

#[test]
fn every_block_prints_what_it_shows() {
    let mut pages = written_pages();
    pages.push(Bench::new().session.reference());
    assert_no_faults(pages.iter().flat_map(|page| blocks(page)).filter_map(fault));
}

/// The `text` blocks of a page are one session of the REPL, as a terminal shows it.
#[test]
fn every_session_goes_as_it_is_shown() {
    let mut inputs = 0;
    for page in written_pages() {
        let (mut bench, mut game) = (Bench::new(), None::<Match>);
        bench.set_unicode(true);
        bench.screen.room.set(Some(4000));
        for shown in fenced(&page, "text") {
            let mut seen = Vec::new();
            for (line, (prompt, input)) in
                shown.lines().filter_map(|it| Some((it, it.split_once("> ")?)))
            {
                let printed = match (prompt, input.strip_prefix(":play "), &mut game) {
                    ("cgt", Some(code), _) => {
                        game = Some(Match::start(&mut bench.session, code).unwrap());
                        bench.run("")
                    }
                    ("cgt", None, _) => bench.run(input),
                    ("side" | "Left" | "Right", _, Some(game)) => {
                        assert!(game.respond(&mut bench.session, input).unwrap().is_continue());
                        bench.run("")
                    }
                    _ => continue,
                };
                let printed = bench.unwarned(printed).unwrap();
                seen.push(format!("{line}\n{printed}").trim_end().to_owned());
                inputs += 1;
            }
            assert_eq!(seen.join("\n"), shown);
        }
    }
    assert!(inputs > 30);
}

#[test]
fn our_side_of_the_tables_for_cgsuite_is_true() {
    let page = fs::read_to_string(in_workspace("docs/cgsuite.md")).unwrap();
    let rows: Vec<_> = page.lines().filter_map(|line| line.strip_suffix("` |")).collect();
    assert!(rows.len() > 30);
    for row in rows.into_iter().map(|row| row.replace("\\|", "|")) {
        let [_, code, result] = row.split("` | `").collect::<Vec<_>>()[..] else { panic!("{row}") };
        assert_eq!(run(code).as_deref(), Ok(result), "{code}");
    }
}

/// A row gives an example and its value, or an example that has none yet.
#[test]
fn the_tables_of_series_are_true() {
    let pages = ["series", "invariant-sums"].map(|page| in_workspace(&format!("docs/{page}.md")));
    let pages = pages.map(|page| fs::read_to_string(page).unwrap());
    let (mut values, undecided) = (0, pages[0].split_once("## What is still undecided").unwrap().1);
    for row in pages.iter().flat_map(|page| page.lines()).map(|row| row.replace("\\|", "|")) {
        if let [_, code, " | ", value, _] = row.split('`').collect::<Vec<_>>()[..] {
            assert_eq!(run(code).as_deref(), Ok(value), "{code}");
            values += 1;
        }
    }
    assert!(values > 25);
    for code in undecided.lines().filter_map(|row| row.split('`').nth(1)) {
        assert!(run(&format!("canonical({code})")).unwrap_err().contains("undecided"), "{code}");
    }
}

#[test]
fn the_theorems_are_numbered_without_a_gap() {
    let pages = files("docs/proofs", "md").into_iter().map(|it| fs::read_to_string(it).unwrap());
    let text = pages.collect::<String>();
    let numbers = text.split("# Theorem ").skip(1).map(|it| it.split(':').next().unwrap().parse());
    let mut numbers = numbers.collect::<Result<Vec<usize>, _>>().unwrap();
    numbers.sort_unstable();
    assert_eq!(numbers, Vec::from_iter(1..=20));
}

#[test]
fn every_name_has_help_with_an_example() {
    let session = Bench::new().session;
    let mut names = session.names();
    names.retain(|name| name != "ans" && name != "args");
    assert_eq!(blocks(&session.reference()).count(), names.len(), "a name is declared twice");
    assert_no_faults(names.into_iter().filter(|name| !session.help(name).unwrap().contains(ARROW)));
}

#[test]
fn the_reference_the_glossary_and_the_stub_for_python_are_current() {
    let session = &mut Bench::new().session;
    let files = [
        ("docs/reference.md", session.reference()),
        ("docs/glossary.md", session.glossary()),
        ("frontends/python/cgt/__init__.pyi", stub(session)),
    ];
    for (path, text) in files.map(|(path, text)| (in_workspace(path), text)) {
        if env::var_os("UPDATE_REFERENCE").is_some() {
            fs::write(&path, &text).unwrap();
        }
        let is_current = fs::read_to_string(path).unwrap().lines().eq(text.lines());
        assert!(is_current, "run `UPDATE_REFERENCE=1 cargo test reference`");
    }
}

fn stub(session: &mut cgt_lang::Session) -> String {
    let declare = |(_, entry): (&str, cgt_lang::assist::Entry)| {
        let (name, about) = (entry.name, serde_json::to_string(&entry.about).unwrap());
        let Some(signature) = entry.signature else {
            return format!("{name}: _Any\n");
        };
        let parameters = signature.parameters.iter().map(|it| match it.kind {
            ParameterKind::Rest => format!("*{}: object", it.name()),
            ParameterKind::Required => format!("{}: object", it.name()),
            _ => format!("{}: object = ...", it.name()),
        });
        format!("def {name}({}) -> _Any: {about}\n", Vec::from_iter(parameters).join(", "))
    };
    let head = "# `UPDATE_REFERENCE=1 cargo test reference` writes this from the library's declarations.\n\
                # fmt: off\n\
                from typing import Any as _Any\n\n\
                from ._public import *\n\n";
    session.library().map(declare).fold(head.to_owned(), |text, line| text + &line)
}

fn blocks(page: &str) -> impl Iterator<Item = &str> {
    fenced(page, "cgt")
}

fn fenced<'a>(page: &'a str, language: &str) -> impl Iterator<Item = &'a str> {
    let blocks = page.split("```").skip(1).step_by(2);
    blocks.filter_map(move |block| block.strip_prefix(language)).map(str::trim)
}

fn fault(block: &str) -> Option<String> {
    let shown = block.lines().filter_map(|line| Some(line.split_once(ARROW)?.1));
    match run(block) {
        Ok(printed) if printed.lines().eq(shown) => None,
        Ok(got) | Err(got) => Some(format!("{block}\ngives\n{got}")),
    }
}
