//! What lasts from one input to the next.

use std::fs;

use crate::support::{Bench, run};

#[test]
fn an_error_keeps_earlier_definitions_and_makes_no_later_ones() {
    let mut bench = Bench::new();
    bench.run("let a = 1; let b = 2").unwrap();
    bench.run("let a = 10; let b = 1/0; let c = 3").unwrap_err();
    assert_eq!(bench.run("[a, b]").unwrap(), "[10, 2]");
    assert!(bench.run("c").unwrap_err().contains("unknown name"));
}

#[test]
fn a_long_chain_of_hidden_functions_is_freed_without_a_deep_stack() {
    let chain = "let g = f; let f() = g\n".repeat(50_000);
    assert_eq!(run(&format!("let f = 0\n{chain}let (f, g) = (1, 2); f + g")).unwrap(), "3");
}

#[test]
fn a_hidden_function_forgets_its_results_when_the_caches_are_cleared() {
    let mut bench = Bench::new();
    let program = "let rec f(n) = print(n); let g(n) = f(n); let f = 0; g(1); g(1)";
    assert_eq!(bench.run(program).unwrap(), "1");
    bench.session.clear_caches();
    assert_eq!(bench.run("g(1)").unwrap(), "1");
}

#[test]
fn nothing_runs_if_a_name_is_unknown() {
    let mut bench = Bench::new();
    bench.run("let a = 1; misspelt").unwrap_err();
    assert!(bench.session.bindings().is_empty());
}

#[test]
fn a_memoized_body_runs_once_for_each_form() {
    let printed =
        run("let rec f(g) = print(form(g)); for g in [{|}, {*|*}, {|}, {* | {0|0}}] do f(g)");
    assert_eq!(printed.unwrap(), "0\n{*|*}");
}

#[test]
fn answers_are_right_after_an_interrupt_at_any_step() {
    let definition = "let rec f(n) = {f((n + 1) % 4), f(n div 2), n | f((n + 3) % 4), {0 | n}}";
    let question = "[(outcome(f(n)), len(followers(f(n)))) for n in 0..3]";
    let expected = run(&format!("{definition}; {question}")).unwrap();
    let mut bench = Bench::new();
    for steps in 0.. {
        bench.run(definition).unwrap();
        bench.session.budget().set_step_limit(steps);
        let cut_short = bench.run(question);
        bench.session.budget().set_step_limit(u64::MAX);
        assert_eq!(bench.run(question).as_ref(), Ok(&expected), "after {steps} steps");
        if cut_short.is_ok() {
            return assert!(steps > 20);
        }
    }
}

#[test]
fn use_is_relative_to_the_file_that_says_it() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    fs::create_dir(folder.path().join("lib")).unwrap();
    write("main.cgt", "use \"lib/a.cgt\"\na + b");
    write("lib/a.cgt", "use \"b.cgt\"\nlet a = 2 * b");
    write("lib/b.cgt", "let b = 5");
    let run_main = || Bench::new().run_file(&folder.path().join("main.cgt"));
    assert_eq!(run_main().unwrap(), "15");
    write("lib/b.cgt", "use \"../main.cgt\"");
    assert!(run_main().unwrap_err().contains("cycle"));
    write("lib/b.cgt", "use \"absent.cgt\"");
    assert!(run_main().unwrap_err().contains("cannot read"));
}

#[test]
fn a_transcript_rebuilds_the_definitions() {
    let mut bench = Bench::new();
    for input in ["let a = 2", "99", "a + 1", "let a = 1/0", "let a = 5", "ans * a", "let b = ans"]
    {
        bench.run(input).ok();
    }
    let transcript = bench.session.transcript();
    assert_eq!(transcript, "let a = 2\na + 1\nlet a = 5\nans * a\nlet b = ans\n");
    assert!(run(&format!("{transcript}(a, b)")).unwrap().ends_with("(5, 15)"));
}

#[test]
fn an_enormous_result_is_shortened_but_print_is_not() {
    let mut bench = Bench::new();
    bench.screen.room.set(Some(100));
    let doubled = "fold(1..100, [], (xs, _) => [xs, xs])";
    for enormous in [doubled, "(i for i in 1..10^30)", "10^1000"] {
        let shown = bench.run(enormous).unwrap();
        assert!(shown.len() < 200 && shown.contains("shortened"), "{shown}");
    }
    assert_eq!(bench.run("print(ans)").unwrap().len(), 1001);
}

#[test]
fn help_covers_the_users_definitions_and_suggests_near_names() {
    let mut bench = Bench::new();
    bench.run("## Twice the game.\nlet double(g, n = 2) = n * g").unwrap();
    assert_eq!(bench.session.help("double").unwrap(), "double(g, n = 2)\n  Twice the game.");
    assert!(bench.session.help("temprature").unwrap_err().contains("`temperature`"));
    assert!(bench.session.help("compounds").unwrap().contains("side_sum"));
}

#[test]
fn help_explains_symbols_keywords_and_ideas() {
    let session = Bench::new().session;
    for (word, expected) in [
        ("<>", "confused"),
        ("*", "nimber"),
        ("let", "name"),
        ("reversible", "option"),
        ("Dominated", "option"),
        ("rcf", "reduced"),
    ] {
        let (Ok(help) | Err(help)) = session.help(word);
        assert!(help.contains(expected), "{word}: {help}");
    }
}

#[test]
fn saving_replaces_only_what_it_wrote_and_loading_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let [saved, log] = ["saved.cgt", "log"].map(|name| folder.path().join(name));
    let mut bench = Bench::new();
    bench.run(&format!("## One.\n## Really.\nlet one = (write({log:?}, \"old\"); 1)")).unwrap();
    fs::write(&saved, "let mine = 1").unwrap();
    assert!(bench.session.save(&saved, false).unwrap_err().message().contains("did not write"));
    assert_eq!(fs::read_to_string(&saved).unwrap(), "let mine = 1");
    bench.session.save(&saved, true).unwrap();
    bench.session.save(&saved, false).unwrap();

    fs::write(&log, "new").unwrap();
    let mut later = Bench::new();
    later.run_file(&saved).unwrap();
    assert_eq!(later.session.help("one").unwrap(), "one\n  One. Really.");
    assert_eq!(fs::read_to_string(&log).unwrap(), "new");

    fs::write(&saved, fs::read_to_string(&saved).unwrap() + "let edited = 2\n").unwrap();
    assert!(later.session.save(&saved, false).is_err());
}

#[test]
fn a_file_of_the_first_version_of_save_still_loads() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("saved.cgt");
    fs::write(&path, "let a = 2\na + 1\nlet b = ans\n").unwrap();
    let mut bench = Bench::new();
    bench.run_file(&path).unwrap();
    assert_eq!(bench.run("(a, b)").unwrap(), "(2, 3)");
}

#[test]
fn a_saved_function_that_names_an_earlier_one_keeps_its_meaning() {
    let saved = crate::support::in_workspace("lang/tests/stored/session_2.cgt");
    let mut bench = Bench::new();
    bench.run_file(&saved).unwrap();
    assert_eq!(bench.run("mean({3|1})").unwrap(), "4");
}

#[test]
fn answers_are_the_same_after_the_caches_are_cleared() {
    let mut bench = Bench::new();
    bench.run("let rec f(n) = {f((n + 1) % 3), n | 0}; let s = canonical(over + 1)").unwrap();
    bench.run("let m = misere_canonical(kayles(7)); let keys = set([s, m, f(0)])").unwrap();
    let question = "(s, m, canonical(domineering(3, 3)), grundy(kayles(99)),
        [contains(keys, g) for g in [{1 | pass}, misere_canonical(kayles(7)), f(0)]])";
    let expected = bench.run(question).unwrap();
    assert!(expected.ends_with("[true, true, true])"), "{expected}");
    bench.session.clear_caches();
    assert_eq!(bench.run(question).unwrap(), expected);
}

#[test]
fn a_result_comes_in_every_format() {
    use cgt_lang::Format::*;
    let mut session = cgt_lang::Session::new(std::rc::Rc::new(()));
    let mut answer = session.evaluate("let half = 1/2; [half, ^]").unwrap();
    let texts = [Text, Unicode, Latex, Json].map(|format| answer.render(format).unwrap());
    assert_eq!(texts, ["[1/2, ^]", "[1/2, ↑]", r"[\frac{1}{2}, {\uparrow}]", r#"["1/2","^"]"#]);
    for (code, best) in
        [("let t = thermograph(+-1); t", Svg), ("first([svg(^)])", Svg), ("dict()", Unicode)]
    {
        let mut answer = session.evaluate(code).unwrap();
        assert_eq!((answer.best_format(), answer.render(Svg).is_ok()), (best, best == Svg));
    }
    assert_eq!(session.run("", "read(\"a\")").unwrap_err().kind(), cgt_lang::ErrorKind::Io);
}
