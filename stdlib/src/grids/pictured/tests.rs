use std::collections::BTreeSet;

use cgt_runtime::Host;
use cgt_runtime::form::Compound;
use cgt_runtime::ruleset::Ruleset;
use cgt_runtime::short::Page;
use cgt_runtime::store::budget::within_steps;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::*;

/// Letters mostly move on in the order `.xo#`, so that most games end.
fn rule() -> impl Strategy<Value = Vec<Rule>> {
    let changes = ["..", ".x", ".o", ".#", "xo", "x#", "o#", "xx", "x.", "?#", "?x", "o?"];
    let cell = prop_oneof![3 => select(changes.to_vec()), 1 => Just("??")];
    let shapes = [(1, 1), (1, 2), (1, 2), (2, 1), (1, 3), (3, 1), (1, 4), (2, 2), (2, 3), (3, 3)];
    // The cells that may be marked: all, those of a diagonal, or one.
    let parts = (select(shapes.to_vec()), prop::collection::vec(cell, 9), 0..7, 0..18_usize, 0..5);
    parts.prop_filter_map("a run lies on a line", |((h, w), cells, marked, run, turn)| {
        let picture = |side: usize| {
            let letter = |index: usize| {
                let (row, column) = (index / w, index % w);
                let is_marked = match marked {
                    _ if h != w => true,
                    0 | 1 => row == column,
                    2 | 3 => row + column + 1 == w,
                    4 => index == run / 2,
                    _ => true,
                };
                match &cells[index][side..=side] {
                    _ if !is_marked => "?".into(),
                    letter if index == run / 2 => format!("({letter})"),
                    letter => letter.into(),
                }
            };
            let row = |row: usize| (row * w..row * w + w).map(letter).collect::<String>();
            Vec::from_iter((0..h).map(row)).join("|")
        };
        let text = format!("{} -> {}", picture(0), picture(1));
        let rule =
            Rule::parse(&if run % 2 == 0 { text } else { text.replace(['(', ')'], "") }).ok()?;
        Some(rule.turned(turn == 4).filter(|_| turn > 1).unwrap_or(vec![rule]))
    })
}

fn moves() -> impl Strategy<Value = Vec<Move>> {
    let marked = select(vec![
        vec!["x. -> #a", "a. -> o#"],
        vec!["x -> a", "a(.)o -> #(#)#"],
        vec![". -> a", "ax -> a#"],
        vec!["x(.) -> #(a)", "a -> o"],
        vec![".. -> aa", "a?x -> #?#"],
        vec![".x -> ab", "b?a -> #?o"],
        vec![".x -> ab", "ab -> #o"],
        vec!["x -> a", "a. -> #a", "a? -> o#"],
        vec!["x -> a", "a?. -> #?b", "b(.) -> o(#)"],
        vec!["o -> #", "???|?(x)?|??? -> ???|?(.)?|???"],
    ]);
    let turned = |text| Rule::parse(text).unwrap().turned(false).unwrap();
    let single =
        |rules: Vec<Rule>| Vec::from_iter(rules.into_iter().map(|it| Move(vec![vec![it]])));
    let kind = prop_oneof![
        6 => rule().prop_map(single),
        1 => prop::collection::vec(rule(), 2..5).prop_map(|steps| vec![Move(steps)]),
        2 => marked.prop_map(move |steps| vec![Move(steps.into_iter().map(turned).collect())]),
    ];
    prop::collection::vec(kind, 1..3).prop_map(|all| all.concat())
}

/// Right's moves are often an image of Left's, so that some symmetry negates the game.
fn ruleset() -> impl Strategy<Value = Pictured> {
    let turn = select(Vec::from_iter(rule::turns()));
    (moves(), moves(), 0..5, turn).prop_map(|(left, other, kind, turn)| {
        let budget = &Budget::default();
        let exchange = |letter| match letter {
            b'x' | b'o' if kind == 2 => letter ^ b'x' ^ b'o',
            _ => letter,
        };
        let image =
            |it: &Move| Move(it.map(budget, |it| it.image(turn).renamed(exchange)).unwrap());
        let right = match kind {
            0 => None,
            1 | 2 => Some(left.iter().map(image).collect()),
            _ => Some(other),
        };
        Pictured::new(budget, "r".into(), left, right).unwrap()
    })
}

/// On a large board, play is near one corner. There is a size for each way of numbering the cells.
fn board() -> impl Strategy<Value = Grid> {
    let small = [(1, 1), (1, 9), (9, 1), (2, 4), (4, 2), (3, 3), (3, 3), (3, 4), (4, 4)];
    let large = [(1, 31), (1, 64), (64, 1), (8, 8), (4, 16), (16, 4), (5, 14)];
    let size = prop_oneof![4 => select(small.to_vec()), 1 => select(large.to_vec())];
    let letters = prop::collection::vec(select(b".....xxxxooo##zab".as_slice()), 70);
    (size, letters, any::<bool>()).prop_map(|((height, width), mut cells, is_first)| {
        cells.truncate(height * width);
        let reach = if height.min(width) == 1 { 8 } else { 3 };
        for (place, cell) in cells.iter_mut().enumerate().filter(|_| height * width > 16) {
            if place / width >= reach || place % width >= reach {
                *cell = b'z';
            }
        }
        if !is_first {
            cells.reverse();
        }
        Grid { height, width, cells }
    })
}

fn runner(cases: u32) -> TestRunner {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha))
}

impl std::fmt::Debug for Pictured {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let texts = |it: &Move| it.map::<_, Vec<_>>(&Budget::default(), Rule::to_string).unwrap();
        self.0.moves.each_ref().map(|all| Vec::from_iter(all.iter().map(texts))).fmt(f)
    }
}

/// The same moves, with nothing derived from them.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Plain(Pictured);

impl Ruleset for Plain {
    type Position = Grid;

    fn moves(
        &self,
        host: &mut dyn Host,
        at: &Grid,
        player: Player,
        to: &mut Vec<Grid>,
    ) -> Result<()> {
        self.0.moves(host, at, player, to)
    }

    fn write(&self, host: &mut dyn Host, at: &Grid, page: &mut Page) -> Result<()> {
        self.0.write(host, at, page)
    }

    fn may_loop(&self) -> bool {
        true
    }
}

/// The parts and their keys must keep the game tree, or the graph if it has cycles.
#[test]
fn what_is_derived_agrees_with_plain_play() {
    let compared = std::cell::Cell::new(0);
    let verdict = runner(3000).run(&(ruleset(), board()), |(rules, grid)| {
        let store = &mut Store::default();
        let plain = position(store, &Plain(rules.clone()), grid.clone()).unwrap();
        if within_steps(store, 50_000, |it| plain.followers(it)).unwrap().is_none() {
            return Ok(());
        }
        let game = rules.start(store, grid).unwrap();
        prop_assert_eq!(
            game.value_unless_loopy(store).unwrap(),
            plain.value_unless_loopy(store).unwrap()
        );
        prop_assert!(rules.may_loop() || plain.value_unless_loopy(store).unwrap().is_some());
        let parts = game.components(store).unwrap();
        let add = |sum: Form, part| sum.compound(store, Compound::Disjunctive, part).unwrap();
        let sum = parts.into_iter().fold(Form::ZERO, add);
        prop_assert!(sum.is_same_form(store, plain).unwrap());
        compared.update(|count| count + 1);
        Ok(())
    });
    verdict.unwrap();
    assert!(compared.get() > 1500, "{compared:?}");
}

/// Symmetries are derived from the pictures alone, which is right only if this holds.
#[test]
fn the_image_of_a_rule_makes_the_images_of_its_moves() {
    let cells = prop::collection::vec(select(b"..xxo".as_slice()), 20);
    let verdict = runner(5000).run(&(rule(), cells), |(rules, cells)| {
        let (budget, grid) = (&Budget::default(), Grid { height: 4, width: 5, cells });
        let options = |rule: Rule, grid: &Grid| {
            let rules = Pictured::new(budget, "r".into(), vec![Move(vec![vec![rule]])], None);
            let mut all = Vec::new();
            rules.unwrap().moves(&mut Store::default(), grid, Player::Left, &mut all).unwrap();
            BTreeSet::from_iter(all)
        };
        let own = options(rules[0].clone(), &grid);
        for turn @ (is_transposed, reflection) in rule::turns() {
            let image = |grid: &Grid| {
                let grid = if is_transposed { grid.transposed() } else { grid.clone() };
                grid.reflections()[[0, 2, 3, 1][reflection]].clone()
            };
            let turned = options(rules[0].image(turn), &image(&grid));
            prop_assert_eq!(turned, own.iter().map(image).collect());
        }
        Ok(())
    });
    verdict.unwrap();
}

#[test]
fn making_the_rules_takes_steps_in_proportion_to_their_number() {
    let kind = Move(["x. -> #a", "a. -> o#"].map(|it| vec![Rule::parse(it).unwrap()]).into());
    let fits = |steps| {
        let budget = Budget::default();
        budget.set_step_limit(steps);
        Pictured::new(&budget, "r".into(), vec![kind.clone(); 5000], None).is_ok()
    };
    assert_eq!([fits(50_000), fits(500_000)], [false, true]);
}
