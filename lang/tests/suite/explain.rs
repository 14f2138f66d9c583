//! Explanations: each step and each claimed move against the definitions, and then the wording.

use cgt_runtime::form::Compound;
use cgt_runtime::number::{Number, Rational};
use cgt_runtime::short::{Game, Leaf};
use cgt_runtime::strategy::reasons::{Change, Ending, simplify, start};
use cgt_runtime::strategy::{EFFORT, Sum, Unknown, advise};
use cgt_runtime::{Form, Player, Store};
use proptest::prelude::*;
use serde_json::json;

use crate::snapshots::assert_snapshot;
use crate::support::{Bench, check, run};
use crate::sweeps::on_threads;

#[derive(Clone, Debug)]
enum Tree {
    /// Halves, ups and a nimber.
    Leaf(i64, i64, i64),
    Third(i64),
    Braces([Vec<Tree>; 2]),
}

fn trees(leaves: impl Strategy<Value = Tree> + 'static) -> impl Strategy<Value = Tree> {
    leaves.prop_recursive(3, 16, 3, |inner| {
        let side = prop::collection::vec(inner, 0..4);
        [side.clone(), side].prop_map(Tree::Braces)
    })
}

fn small_leaves() -> impl Strategy<Value = Tree> {
    prop_oneof![
        (-3..4_i64).prop_map(|halves| Tree::Leaf(halves, 0, 0)),
        (-1..2_i64, 0..3_i64).prop_map(|(ups, nimber)| Tree::Leaf(0, ups, nimber)),
    ]
}

fn build(store: &mut Store, tree: &Tree) -> Form {
    match *tree {
        Tree::Leaf(halves, ups, nimber) => {
            let number = Number::from(halves).half();
            Form::leaf(store, Leaf { number, ups: ups.into(), nimber: nimber.into() })
        }
        Tree::Third(n) => Form::number(store, Rational::new(n.into(), 3.into()).into()),
        Tree::Braces(ref sides) => {
            let sides =
                sides.each_ref().map(|side| side.iter().map(|it| build(store, it)).collect());
            Form::braces(store, sides)
        }
    }
    .unwrap()
}

fn braces(store: &mut Store, sides: &[Vec<Game>; 2]) -> Form {
    Form::braces(store, sides.clone().map(|side| side.into_iter().map(Form::from).collect()))
        .unwrap()
}

/// Whether the player wins going first, by playing the game out.
fn wins(store: &mut Store, game: Form, player: Player) -> bool {
    let options = game.moves(store, player).unwrap();
    options.into_iter().any(|option| !wins(store, option, player.opponent()))
}

fn at_least(store: &mut Store, player: Player, g: Game, h: Game) -> bool {
    store.games.at_least(player, g, h).unwrap()
}

fn sorted(games: impl IntoIterator<Item = Game>) -> Vec<Game> {
    games.into_iter().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

#[test]
fn every_step_is_true_and_the_last_is_the_canonical_form() {
    let unusual = prop_oneof![(-2..3_i64).prop_map(Tree::Third), Just(Tree::Leaf(0, 0, 1000))];
    let side = || {
        let leaves = prop_oneof![6 => small_leaves(), 1 => unusual.clone()];
        prop::collection::vec(trees(leaves), 0..5)
    };
    let (store, mut seen) = (&mut Store::default(), std::collections::BTreeSet::new());
    check(3000, [side(), side()], |_, sides| {
        let value_of = |store: &mut Store, tree: &Tree| build(store, tree).value(store).unwrap();
        let value = value_of(store, &Tree::Braces(sides.clone()));
        let options = sides.map(|side| side.iter().map(|tree| value_of(store, tree)).collect());
        let work = simplify(&mut store.games, options, usize::MAX).unwrap();
        let mut before = &work.start;
        for step in &work.steps {
            let (player, opponent) = (step.player, step.player.opponent());
            let mut expected = before[player].clone();
            match step.change {
                Change::Dominated(ref pairs) => {
                    for &[option, better] in pairs {
                        prop_assert!(before[player].contains(&option));
                        prop_assert!(step.sides[player].contains(&better));
                        prop_assert!(at_least(store, player, better, option));
                        expected.retain(|&other| other != option);
                    }
                }
                Change::Reversed { option, reply, .. }
                | Change::ReversedOut { option, reply, .. } => {
                    prop_assert!(before[player].contains(&option));
                    prop_assert!(store.games.options(option, opponent).unwrap().contains(&reply));
                    prop_assert!(at_least(store, opponent, reply, value));
                    expected.retain(|&other| other != option);
                }
            }
            if let Change::Reversed { reply, ref replacements, .. } = step.change {
                let options = store.games.options(reply, player).unwrap();
                prop_assert_eq!(sorted(options), sorted(replacements.clone()));
                expected.extend(replacements);
                seen.insert("reversed".to_owned());
            }
            if let Change::ReversedOut { reply, better, .. } = step.change {
                prop_assert!(store.games.is_number(reply) && expected.contains(&better));
                prop_assert!(at_least(store, player, better, reply));
                seen.insert("reversed out".to_owned());
            }
            prop_assert_eq!(sorted(expected), sorted(step.sides[player].clone()));
            prop_assert_eq!(&before[opponent], &step.sides[opponent]);
            prop_assert_eq!(braces(store, &step.sides).value(store).unwrap(), value);
            before = &step.sides;
        }
        match work.ending {
            Ending::Unfinished => unreachable!("every step was asked for"),
            Ending::Canonical => prop_assert_eq!(braces(store, before), value.into()),
            Ending::Simplicity => {
                prop_assert!(store.games.is_number(value));
                for player in Player::BOTH {
                    prop_assert!(
                        !before[player].iter().any(|&it| at_least(store, player, it, value))
                    );
                }
            }
            Ending::Mex => {
                let leaf = |game| store.games.as_leaf(game).unwrap();
                let is_missing = |n: &Number| before[0].iter().all(|&it| leaf(it).nimber != *n);
                prop_assert_eq!(
                    (0..).map(Number::from).find(is_missing).unwrap(),
                    leaf(value).nimber.clone()
                );
            }
            Ending::Wide { player, reply, .. } => {
                prop_assert!(at_least(store, player.opponent(), reply, value));
            }
        }
        seen.insert(format!("{:?}", work.ending).chars().take(4).collect());
        Ok(())
    });
    assert_eq!(Vec::from_iter(seen), ["Cano", "Mex", "Simp", "Wide", "reversed", "reversed out"]);
}

#[test]
fn every_winning_move_and_answer_wins_when_played_out() {
    let store = &mut Store::default();
    check(300, [trees(small_leaves()), trees(small_leaves())], |_, trees| {
        let [g, h] = trees.map(|tree| build(store, &tree));
        let negative = h.negate(store).unwrap();
        let difference = g.compound(store, Compound::Disjunctive, negative).unwrap();
        let sum = Sum::of(store, &[difference]).unwrap();
        for first in Player::BOTH {
            let found = start(store, &sum, first, 100).unwrap();
            let does_win = wins(store, difference, first);
            prop_assert_eq!(
                &found.advice.winner,
                &Ok(Some([first.opponent(), first][usize::from(does_win)]))
            );
            let mut claims = vec![(&sum, &found.advice, first)];
            if !does_win {
                let count = |part: &Form| part.options(store, first).unwrap().len();
                prop_assert_eq!(found.answers.len(), sum.0.iter().map(count).sum::<usize>());
                prop_assert!(!found.has_more);
                claims = found
                    .answers
                    .iter()
                    .map(|it| (&it.sum, &it.advice, first.opponent()))
                    .collect();
            }
            for (sum, advice, mover) in claims {
                let choice = advice.choice.as_ref().unwrap();
                prop_assert_eq!(&advice.doubt, &None);
                prop_assert!(
                    sum.0[choice.place.part].moves(store, mover).unwrap().contains(&choice.option)
                );
                let left = sum.after(store, choice).unwrap().form(store).unwrap();
                prop_assert!(!wins(store, left, mover.opponent()));
            }
        }
        Ok(())
    });
}

#[test]
fn advice_that_is_too_costly_says_so() {
    let store = &mut Store::default();
    let switch = |n| Tree::Braces([vec![Tree::Leaf(n, 1, 0)], vec![Tree::Leaf(-n, 0, 1)]]);
    let parts: Vec<_> = (1..9).map(|n| build(store, &switch(n))).collect();
    let sum = Sum::of(store, &parts).unwrap();
    let hasty = advise(store, &sum, Player::Left, 20).unwrap();
    assert_eq!((hasty.winner, hasty.doubt), (Err(Unknown::TooCostly), Some(Unknown::TooCostly)));
    assert!(hasty.choice.is_some());
    let careful = advise(store, &sum, Player::Left, EFFORT).unwrap();
    assert_eq!((careful.winner, careful.doubt), (Ok(Some(Player::Left)), None));
}

/// The conclusion comes from the order, and the lines above it from play, so they check each other.
#[test]
fn the_play_between_stoppers_agrees_with_their_order() {
    let games =
        ["on", "off", "over", "under", "upon", "upon + *", "hot", "ono", "^", "*2", "omega", "1/3"];
    let mut bench = Bench::new();
    for (g, h) in games.iter().flat_map(|g| games.map(|h| (g, h))) {
        let text = bench.run(&format!("explain({g}, {h})")).unwrap();
        let can_win = Player::BOTH.map(|it| text.contains(&format!("going first, {it} wins")));
        let relation = [["=", "<"], [">", "<>"]][usize::from(can_win[0])][usize::from(can_win[1])];
        assert!(text.contains(&format!("so G {relation} H")), "{text}");
        assert!(!text.contains("but the move is"), "{text}");
    }
}

fn transcript(programs: &[&str]) -> String {
    let mut bench = Bench::new();
    let entry = |program| format!("> {program}\n{}\n", bench.run(program).unwrap());
    programs.iter().copied().map(entry).collect::<Vec<_>>().join("\n")
}

#[test]
fn simplifications_in_words() {
    let programs = [
        "explain({{*|*}, -1, ^ | {2|0}, 3, ^})",
        "explain(domineering(2, 3))",
        "explain(nim(2, 3))",
        "explain(nim(10^18, 5))",
        "explain(disjunctive(^, *))",
        "explain(^ + *)",
        "explain(3/4)",
        "explain(1/3)",
        "explain(*1000000)",
        "explain({1/2, {5|1/3} | 2/5, {1/2|1/2}})",
        "explain({0, {5|*1000} | 0})",
        "explain({0..20 | 0})",
        "explain({1/i for i in 1.. | 0})",
        "explain({0, 1, pass |})",
        "explain(tis)",
        "explain(-sum(repeat(^)))",
    ];
    assert_snapshot("explain_values", &transcript(&programs));
}

#[test]
fn questions_of_a_course_in_words() {
    let programs = [
        "explain(*3 + *5 + *6)",
        "explain({1/4 | 1})",
        "explain(hackenbush(\"b(r;br)\"))",
        "explain(hackenbush([(0, 1), (1, 2), (2, 0), (2, 3)], \"green\"))",
        "explain(temperature({4 | +-1}))",
        "explain(atomic_weight({^^ | v}))",
        "explain(outcome(over + *))",
        "explain(winning_moves(domineering(2, 3) + nim(2), Left))",
        "latex(explain({^ | *2}))",
    ];
    assert_snapshot("explain_questions", &transcript(&programs));
}

#[test]
fn comparisons_in_words() {
    let programs = [
        "explain(^, *)",
        "explain(^^, *)",
        "explain(domineering(2, 2), +-1)",
        "explain(omega, 10^6)",
        "explain(*omega, nim(10^9))",
        "explain(over, ^)",
        "explain(tis, 0)",
        "explain({i for i in 0.. |}, 500)",
        "explain(sum(repeat(1)), 100)",
        "explain(sum([+-2] ++ repeat(*)), 2)",
    ];
    assert_snapshot("explain_comparisons", &transcript(&programs));
}

#[test]
fn misere_comparisons_in_words() {
    let programs = [
        r#"explain({* | *}, 0, "all")"#,
        r#"explain({* | *}, 0, "dicot")"#,
        r#"explain({0, * | *}, 0, "dead-ending")"#,
        r#"explain(nim(2, 2), 0, "impartial")"#,
    ];
    assert_snapshot("explain_misere", &transcript(&programs));
}

#[test]
fn a_sum_of_too_many_parts_is_refused() {
    let error = Bench::new().run("explain(10^18 * nim(1))").unwrap_err();
    assert!(error.contains("limit for the parts of a sum"), "{error}");
}

#[test]
fn a_long_simplification_stops_at_the_steps_that_are_shown() {
    let text = Bench::new().run("explain({+-n for n in 1..100 | 0})").unwrap();
    assert_eq!(text.matches("reverses").count(), 30);
    assert!(text.ends_with("the remaining steps are not shown\nso G = -1"), "{text}");
}

#[test]
fn a_wide_nimber_beside_a_number_keeps_its_star() {
    let text = Bench::new().run("explain(canonical(1/2 + *20000))").unwrap();
    assert!(text.contains("can move to 1/2 plus each nimber before *20000,"), "{text}");
}

#[test]
fn a_part_that_binds_loosely_is_bracketed() {
    let text = Bench::new().run("explain(disjunctive({1|*} & 0, *))").unwrap();
    assert!(text.starts_with("G = ({1|*} & 0) + *"), "{text}");
}

/// One or more of each kind of explanation, with games that are awkward to write.
const EVERY_KIND: &[&str] = &[
    "{{*|*}, -1, ^ | {2|0}, 3, ^}",
    "{0..20 | 0}",
    "{|}",
    "1/3",
    "1/2 + *20000",
    "disjunctive(tiny(2), miny(1), -1)",
    "domineering(2, 3)",
    "nim(2, 3)",
    "kayles(10^18)",
    "hackenbush(\"b(r;br)\")",
    "hackenbush([(0, 1), (1, 2), (2, 0), (2, 3)], \"green\")",
    "stalk(\"brg\")",
    "{1/i for i in 1.. | 0}",
    "{on | over}",
    "tis",
    "-sum(repeat(^))",
    "sum(1/2^i for i in 1..)",
    "natural_lim(repeat(^))",
    "dadaist_outcome(cycle([1, -1]), \"first\")",
    "period(\"0.77\")",
    "period([1, 3])",
    "temperature({4 | +-1})",
    "temperature(1/2)",
    "atomic_weight({^^ | v})",
    "outcome(over + *)",
    "winning_moves(domineering(2, 3) + nim(2))",
    "^, *",
    "tis, 0",
    "*omega, nim(10^9)",
    "sum(repeat(1)), 100",
    "{0, * | *}, 0, \"dead-ending\"",
    "canonical(domineering(4, 5)) + canonical(domineering(3, 7)) + +-{1|*}, temperature",
    r#"ruleset("r", moves = _ => [])("$ } % # & _ ^ \\ ~ {x} ☃")"#,
    r#"ruleset("r", moves = _ => [])(join(take(repeat("{$"), 200)))"#,
];

/// The words and the formulas of a line of LaTeX, by turns. It fails if a dollar or a brace has no partner.
fn words_and_formulas(line: &str) -> Vec<String> {
    let (mut parts, mut depth, mut characters) = (vec![String::new()], 0, line.chars());
    while let Some(character) = characters.next() {
        if character == '$' {
            assert_eq!(depth, 0, "{line}");
            parts.push(String::new());
            continue;
        }
        depth += i32::from(character == '{') - i32::from(character == '}');
        let is_special =
            "%#&".contains(character) || parts.len() % 2 == 1 && "^_".contains(character);
        assert!(depth >= 0 && !is_special, "{line}");
        let escaped = (character == '\\').then(|| characters.next()).flatten();
        parts.last_mut().unwrap().extend([character].into_iter().chain(escaped));
    }
    assert!(depth == 0 && parts.len() % 2 == 1, "{line}");
    parts
}

#[test]
fn every_kind_of_explanation_is_sound_latex_on_any_terminal() {
    let (mut ascii, mut unicode) = (Bench::new(), Bench::new());
    unicode.set_unicode(true);
    for subject in EVERY_KIND {
        let program = format!("let e = explain({subject}); latex(e); json(e)");
        assert_eq!(ascii.run(&program).unwrap(), unicode.run(&program).unwrap());
        let (text, latex) = (ascii.run("e").unwrap(), ascii.run("latex(e)").unwrap());
        let body = latex.strip_prefix("\\begin{flushleft}\n").unwrap();
        let lines =
            Vec::from_iter(body.strip_suffix("\n\\end{flushleft}").unwrap().split(" \\\\\n"));
        assert!(latex.is_ascii() && lines.len() == text.lines().count(), "{latex}");
        for (line, plain) in lines.into_iter().zip(text.lines()) {
            for words in words_and_formulas(&line.replace(r"\quad ", "")).iter().step_by(2) {
                assert!(words.contains(['\\', '{']) || plain.contains(words), "{line}");
                assert!(!words.split([' ', ',']).any(|word| ["G", "H"].contains(&word)), "{line}");
            }
        }
    }
}

#[test]
fn the_formulas_in_latex_are_true() {
    let mut bench = Bench::new();
    let mut count = 0;
    for game in [
        "{{*|*}, -1, ^ | {2|0}, 3, ^}",
        "{1/2, {5|1/3} | 2/5, {1/2|1/2}}",
        "{on | over}",
        "{tiny(2), 0 | omega}",
    ] {
        let latex = bench.run(&format!("let g = {game}; latex(explain(g))")).unwrap();
        for formula in
            latex.lines().flat_map(|it| words_and_formulas(it).into_iter().skip(1).step_by(2))
        {
            for (sign, operator) in [(" = ", "=="), (r" \le ", "<="), (r" \ge ", ">=")] {
                let Some(sides) = formula.split_once(sign) else { continue };
                let [left, right] = [sides.0, sides.1]
                    .map(|it| if it == "G" { "g".into() } else { format!("parse({it:?})") });
                bench.run(&format!("assert {left} {operator} {right}")).unwrap();
                count += 1;
            }
        }
    }
    assert!(count > 25, "{count}");
}

#[test]
fn an_explanation_shows_alike_wherever_it_stands() {
    for (is_unicode, first) in [(false, "G = ^^\n"), (true, "G = ⇑\n")] {
        let mut bench = Bench::new();
        bench.set_unicode(is_unicode);
        bench.screen.room.set(Some(20));
        let text = bench.run("explain(^^, *)").unwrap();
        assert!(text.starts_with(first) && text.ends_with("so G > H"), "{text}");
        bench.run("let e = explain(^^, *)").unwrap();
        for program in [
            "e",
            "print(e)",
            "print(str(e))",
            "print(f\"{e}\")",
            "for x in [e] do x",
            "let _ = (e; 1)",
            "print(join(lines(e), \"\\n\"))",
        ] {
            assert_eq!(bench.run(program).unwrap(), text, "{program}");
        }
    }
}

#[test]
fn an_explanation_is_otherwise_the_string_of_its_lines() {
    run(r#"let e = explain({on | over})
        assert type_of(e) == "explanation" and contains(e, "is a stopper")
        assert e == explain({on | over}) == str(e) == from_json(json(e)) and e != explain(on)
        assert len(set([e, explain({on | over}), str(e)])) == 1 and str([e]) == str([str(e)])
        assert not contains(latex(e), "textbar") and contains(latex(e), "mathbf")
        assert contains(latex([e]), "begin{array}") and not contains(latex([e]), "$")"#)
    .unwrap();
}

#[test]
fn an_explanation_keeps_its_mathematics_on_another_thread() {
    let program = r#"let games = [{on | over}, {^ | *2}, period("0.77")]
        let whys = map(games, explain)
        assert parallel_map(games, explain) == whys
        assert map(parallel_map(games, explain), latex) == map(whys, latex) == parallel_map(whys, latex)"#;
    on_threads(2).run(program).unwrap();
}

#[test]
fn a_checkpoint_gives_back_an_explanation_for_either_terminal() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sweep.jsonl");
    let sweep =
        format!(r#"parallel_map([^], g => (print("new"); explain(g)), checkpoint = {path:?})"#);
    let uses = "e; latex(e); e == explain(^)";
    let program = format!("let e = {sweep}[0]; {uses}");
    assert!(on_threads(2).run(&program).unwrap().starts_with("new\nG = {0 | *}\n"));
    let mut bench = on_threads(2);
    bench.set_unicode(true);
    assert_eq!(bench.run(&program), bench.run(&format!("let e = explain(^); {uses}")));
}

#[test]
fn an_explanation_leaves_the_last_result_alone() {
    assert!(run("{2 | -1}; explain(ans); temperature(ans)").unwrap().ends_with("\n3/2"));
}

#[test]
fn the_proof_of_a_period_has_formulas() {
    let latex = run(r#"latex(explain(period("0.77")))"#).unwrap();
    assert!(latex.contains(r"so $g(n + 12) = g(n)$ for every $n \ge 71$"), "{latex}");
}

#[test]
fn a_notebook_gets_the_words_and_the_formulas_apart() {
    let mut bench = Bench::new();
    let view = bench.session.evaluate("explain(nim(1, 2))").unwrap().view().unwrap();
    let view: serde_json::Value = view.parse().unwrap();
    assert_eq!(view["text"], bench.run("explain(nim(1, 2))").unwrap());
    let parts = [("01", Some("01")), (" is ", None), ("1", Some("1"))]
        .map(|(text, math)| json!({"text": text, "math": math}));
    assert_eq!(view["explanation"][3], json!({"indent": 1, "is_item": true, "parts": parts}));
}

#[test]
fn the_principles_of_hackenbush_are_used_only_for_hackenbush() {
    for (game, is_used) in [
        (r#"hackenbush("b(r;r)")"#, true),
        (r#"stalk("brr")"#, true),
        (r#"childish_hackenbush("b(r;r)")"#, false),
        (r#"impartial_version(stalk("brr"))"#, false),
    ] {
        let text = run(&format!("explain({game})")).unwrap();
        assert_eq!(text.contains("colon principle"), is_used, "{text}");
    }
}
