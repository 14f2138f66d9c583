//! What prints reads back as an equal value, in ASCII and in Unicode.

use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Bench, check};

fn game() -> impl Strategy<Value = String> {
    let numbers = &["0", "0", "1", "-1", "2", "1/2", "-3/4", "1/3", "10^20", "omega", "1 - eps"];
    let leaf =
        (select(numbers), -3..=3, 0..=3, 0..3).prop_map(|(number, ups, star, kind)| match kind {
            0 => format!("({number})"),
            1 => format!("({ups} * ^ + *{star})"),
            _ => format!("({number} + {ups} * ^ + *{star})"),
        });
    leaf.prop_recursive(3, 12, 2, |game| {
        let side = prop::collection::vec(game.clone(), 0..3).prop_map(|side| side.join(", "));
        prop_oneof![
            3 => (side.clone(), side).prop_map(|(left, right)| format!("{{{left} | {right}}}")),
            1 => (game.clone(), game.clone()).prop_map(|(g, h)| format!("({g} - {h})")),
            1 => (select(&["+-", "tiny", "miny"]), game).prop_map(|(f, g)| format!("({f}({g}))")),
        ]
    })
}

fn value() -> impl Strategy<Value = String> {
    let characters =
        prop::collection::vec(select(&['a', '"', '\\', '\n', '\u{7}', '{', '↑', '”', '#']), 0..4);
    let escaped = |text: Vec<char>| format!("\"{}\"", String::from_iter(text).escape_unicode());
    let leaf = prop_oneof![
        game(),
        characters.prop_map(escaped),
        select(&["true", "Left", "NHat", "()"]).prop_map(String::from),
        (-2..2, -2..2).prop_map(|(start, end)| format!("({start})..({end})")),
    ];
    leaf.prop_recursive(2, 8, 3, |value| {
        let shapes = &[("[", "]"), ("tuple([", "])"), ("set([", "])"), ("dict(enumerate([", "]))")];
        (select(shapes), prop::collection::vec(value, 0..3))
            .prop_map(|((open, close), items)| format!("{open}{}{close}", items.join(", ")))
    })
}

/// Checks `claim` of `x`, where `TEXT` in the claim stands for what `shown` prints.
fn reads_back(values: impl Strategy<Value = String>, shown: &str, claim: &str) {
    check(300, (values, any::<bool>()), |bench, (value, unicode)| {
        bench.set_unicode(unicode);
        let text = bench.run(&format!("let x = {value}; {shown}")).map_err(TestCaseError::fail)?;
        bench.claim(&format!("assert {}", claim.replace("TEXT", &text)))
    });
}

#[test]
fn a_value_reads_back() {
    reads_back(value(), "[x]", "[x] == TEXT");
}

#[test]
fn a_game_reads_back_as_code_and_as_notation() {
    reads_back(game(), "x", "x == (TEXT) and x == parse(\"TEXT\")");
}

#[test]
fn a_game_reads_back_from_latex_csv_and_json() {
    let claim = "x == parse(latex(x)) and x == parse(from_json(json(x)))
        assert x == parse(replace(csv([[x]]), chr(34), \"\"))";
    reads_back(game(), "x", claim);
}

#[test]
fn a_form_reads_back_as_the_same_form() {
    reads_back(game(), "print(form(x))", "x === (TEXT)");
}

#[test]
fn a_misere_value_reads_back() {
    let heap = select(&["0", "*", "*2", "*2", "*3", "*4", "*10"]).prop_map(String::from);
    let impartial = heap.prop_recursive(3, 8, 3, |game| {
        let games = prop::collection::vec(game, 1..3).prop_map(|games| games.join(", "));
        (select(&["impartial", "disjunctive"]), games)
            .prop_map(|(f, games)| format!("{f}({games})"))
    });
    let claim = "x === parse(\"TEXT\") and x == parse(latex(x))";
    reads_back(impartial.prop_map(|game| format!("misere_canonical({game})")), "x", claim);
}

#[test]
fn a_series_from_a_function_reads_back_without_its_variables() {
    let sequences = [
        "[+-k] ++ repeat(*)",
        "({i | k} for i in 1..)",
        "({i | k} for i in k..)",
        "(({i | k}) for i in (1..))",
        "drop(({i | k}) + (*) for i in (1..), 1)",
        "(let xs = ({i | k} for i in 1..) in (x + k for x in xs))",
        "(let xs = -k in (x + xs for x in outer))",
        "({i + k | 0} for i in 0.. if i != k)",
        "(let j = k + 1 in [k] ++ ({j | i * k} for i in 1..))",
        "(0..k) ++ cycle([*, -k])",
        "map(1.., i => {k | i})",
        "map(k.., tiny)",
        "(let g(i) = {i | -k} in map(1.., g))",
        "(let g(i) = {i | -k} in (g(i) + * for i in 1..))",
        "drop(partial_sums(repeat({k | 0})), 1)",
        "iterate(x => x + k, 0)",
        "({i | k} # a comment\n  for i in # another\n 1.. if i > 1)",
        "({len(\"a\n  #b\") + i | k} for i in 1..)",
        "({len(f\"a\n  {k}\n #b\") + i | k} for i in 1..)",
        "({len(r\"a\r\n  #b\") + i | k} for i in 1..)",
        "(let g = *5 + *6 + *7 in ({len(winning_moves(g)) + i | k} for i in 1..))",
    ];
    for sequence in sequences {
        for (game, seen) in [
            ("sum(XS)", "[truncate(g, n, n) for n in 0..3]"),
            ("lim(XS)", "[truncate(g, n, n) for n in 0..3]"),
            ("{k, XS | *}", "take(left_options(g), 4)"),
        ] {
            let game = game.replace("XS", sequence);
            let mut bench = Bench::new();
            let program = format!(
                "let k = 7; let outer = ({{i | k}} for i in 1..); let f(k) = {game}; let seen(g) = {seen}"
            );
            let text = bench.run(&format!("{program}; print(form(f(2)))")).unwrap();
            let claim = format!("assert seen({}) == seen(f(2)) != seen(f(3))", text.trim());
            assert_eq!(bench.run(&claim), Ok(String::new()), "{game}");
        }
    }
}

#[test]
fn a_series_does_not_print_a_name_that_has_another_value_now() {
    let printed = |program: &str| Bench::new().run(program).unwrap();
    assert_eq!(
        printed("let k = 1; let s = sum(repeat(tiny(k))); let k = 2; s"),
        "sum(repeat(tiny(1)))"
    );
    assert_eq!(
        printed("let k = 1; let f(j) = sum(tiny(i + j + k) for i in 1..); let k = 5; f(2)"),
        "sum(let (j, k) = (2, 1) in (tiny(i + j + k) for i in 1..))"
    );
    let inexact = "sum(repeat(2 * e))";
    assert_eq!(printed(&format!("let e = sum(1/factorial(i) for i in 0..); {inexact}")), inexact);
}
