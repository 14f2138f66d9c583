//! Pictures, in every format.

use std::collections::BTreeSet;
use std::{env, fs};

use proptest::collection::vec;
use proptest::prelude::*;

use crate::snapshots::assert_snapshot;
use crate::support::{Bench, check, in_workspace, run};

/// One of each kind, and whether Graphviz draws it.
const SUBJECTS: &[(&str, bool)] = &[
    ("thermograph({3 | {1 | -2}})", false),
    ("thermograph({omega | {1 | 0}})", false),
    ("[thermograph(^), thermograph(+-1)]", false),
    ("{2 | +-1}, \"construction\"", false),
    ("table(1..2, 1..2, nim_sum), \"heatmap\"", false),
    ("table([(domineering(2, 1), 1)], [\"board\", \"value\"])", false),
    ("[(1, 1/2), (3, 3/4)], title = \"a < b\"", false),
    ("{1 | *}", true),
    ("domineering(1, 2), \"tree\"", true),
    ("nim(2), \"tree\"", true),
    ("nim(2, 0, 1)", true),
    ("let rec a = {b | 0}, b = {a | a, pass} in a", true),
    ("amazons(\"x.|#o\") - toads_and_frogs(\"t.f\") + 1/2", false),
    ("col(cycle_graph(4), \"lr.x\")", true),
    ("hackenbush([(0, 1, \"b\"), (1, 2, \"r\"), (1, 3, \"g\"), (2, 3, \"dark_red\")])", true),
    ("stalk([\"blue\", (\"red\", omega)])", true),
    ("signs(1/3)", false),
    ("born_by(1)", true),
    ("grundy_values(\"0.77\", 6)", false),
];

/// The files of `docs/pictures`.
const FIGURES: &[(&str, &str)] = &[
    ("thermograph", "thermograph({{6 | 3} | {0 | -1}, {1 | -4}})"),
    ("overlay", "map([{2 | -1}, {4 | +-1}], thermograph)"),
    ("construction", "{4 | +-1}, \"construction\""),
    ("heatmap", "table(0..15, 0..15, (a, b) => grundy(wythoff(a, b))), \"heatmap\""),
    ("tree", "domineering(2, 2), \"tree\""),
    ("loopy", "backsliding_toads_and_frogs(\"t.f\"), \"graph\""),
    ("hasse", "born_by(2)"),
    ("plot", "grundy_values(\"0.77\", 100)"),
];

fn output(program: &str) -> String {
    run(program).unwrap_or_else(|report| panic!("{report}"))
}

fn attribute<'a>(element: &'a str, name: &str) -> &'a str {
    element.split(&format!(" {name}=\"")).nth(1).unwrap().split('"').next().unwrap()
}

/// The points of each line of an SVG that has Left's colour, or else Right's.
fn lines(svg: &str, is_left: bool) -> Vec<Vec<(f64, f64)>> {
    let colour = if is_left { "#1950be" } else { "#cd2828" };
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',').unwrap();
        (x.parse().unwrap(), y.parse().unwrap())
    };
    let lines = svg.lines().filter(|line| line.starts_with("<polyline") && line.contains(colour));
    lines.map(|line| attribute(line, "points").split(' ').map(point).collect()).collect()
}

/// Fails if two labels overlap or one leaves the page, taking a character to be half an em wide.
fn assert_legible(svg: &str) {
    let number = |element: &str, name| attribute(element, name).parse::<f64>().unwrap();
    let mut boxes: Vec<(f64, f64, f64)> = Vec::new();
    for label in svg.lines().filter(|line| line.starts_with("<text")) {
        let text = label.split(['>', '<']).nth(2).unwrap().replace("&amp;", "&");
        let width = 7.0 * text.chars().count() as f64;
        let anchor =
            ["start", "middle", "end"].iter().position(|it| *it == attribute(label, "text-anchor"));
        let left = number(label, "x") - width * anchor.unwrap() as f64 / 2.0;
        let (right, y) = (left + width, number(label, "y"));
        assert!(0.0 < left && right < number(svg, "width") && y < number(svg, "height"), "{svg}");
        let is_clear =
            |it: &(f64, f64, f64)| it.1 <= left || right <= it.0 || (it.2 - y).abs() >= 14.0;
        assert!(boxes.iter().all(is_clear), "{label} collides in {svg}");
        boxes.push((left, right, y));
    }
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
}

fn games() -> impl Strategy<Value = String> {
    let leaf = prop_oneof![(-40..40).prop_map(|n| format!("{n}/4")), Just("*".to_owned())];
    leaf.prop_recursive(3, 20, 2, |option| {
        [vec(option.clone(), 1..3), vec(option, 1..3)]
            .prop_map(|[left, right]| format!("{{{} | {}}}", left.join(", "), right.join(", ")))
    })
}

#[test]
fn snapshots_of_every_kind_in_every_format() {
    for format in ["draw", "svg", "tikz", "dot"] {
        let subjects = SUBJECTS.iter().filter(|subject| format != "dot" || subject.1);
        let calls = subjects.map(|subject| format!("{format}({})", subject.0));
        let shown: Vec<_> = calls.map(|call| format!("> {call}\n{}", output(&call))).collect();
        assert_snapshot(&format!("pictures_{format}"), &shown.join("\n\n"));
    }
}

#[test]
fn the_figures_of_the_manual_are_current() {
    for (name, subject) in FIGURES {
        let path = in_workspace(&format!("docs/pictures/{name}.svg"));
        let svg = output(&format!("svg({subject})")) + "\n";
        if env::var_os("UPDATE_PICTURES").is_some() {
            fs::write(&path, &svg).unwrap();
        }
        assert_legible(&svg);
        let is_current = fs::read_to_string(path).unwrap() == svg;
        assert!(is_current, "{name}.svg is stale: run `UPDATE_PICTURES=1 cargo test figures`");
    }
}

#[test]
fn walls_lean_inward_at_45_degrees_and_meet() {
    check(60, games(), |bench, game| {
        let svg = bench.run(&format!("svg(thermograph({game}))")).unwrap();
        prop_assert_eq!(&svg, &bench.run(&format!("svg({game}, \"thermograph\")")).unwrap());
        assert_legible(&svg);
        let [left, right] = [true, false].map(|is_left| lines(&svg, is_left).concat());
        prop_assert_eq!(left.last(), right.last());
        for (wall, inward) in [(left, 1.0), (right, -1.0)] {
            for ends in wall.windows(2) {
                let (lean, rise) = (inward * (ends[1].0 - ends[0].0), ends[0].1 - ends[1].1);
                let is_true = (lean - rise).abs() < 0.3 || svg.contains("not to scale");
                prop_assert!(lean == 0.0 || lean > 0.0 && is_true);
            }
        }
        Ok(())
    });
}

#[test]
fn thermographs_tell_infinitesimals_apart_below_zero() {
    // At t = −1 the walls of ∗ stand at 1 and −1, and those of ↑ = {0 | ∗} at 1 and 0.
    for (game, leans) in [("*", [true, true]), ("^", [true, false]), ("v", [false, true])] {
        let svg = output(&format!("svg(thermograph({game}))"));
        let walls = [true, false].map(|is_left| lines(&svg, is_left).concat());
        assert_eq!(walls.map(|wall| wall[0].0 != wall[1].0), leans, "{game}");
    }
}

#[test]
fn a_large_picture_stays_readable_and_within_tex() {
    let svg = output("svg(fibonacci_nim(10), \"tree\")");
    assert!(attribute(&svg, "width").parse::<f64>().unwrap() < 1500.0);
    assert!(output("tikz([i^3 % 997 for i in 1..20000])").lines().count() < 8200);
}

#[test]
fn each_move_of_a_tree_goes_down_to_its_own_side() {
    check(40, games(), |bench, game| {
        let svg = bench.run(&format!("svg({game}, depth = 3)")).unwrap();
        assert_legible(&svg);
        let count = "let rec moves(g, d, p) = if d == 0 then 0 else \
            len(options(g, p)) + sum(moves(h, d - 1, p) for h in left_options(g) ++ right_options(g))";
        for (player, side) in [("Left", -1.0), ("Right", 1.0)] {
            let edges = lines(&svg, side < 0.0);
            prop_assert!(edges.iter().all(|e| side * (e[1].0 - e[0].0) > 0.0 && e[1].1 > e[0].1));
            bench
                .claim(&format!("{count}\nassert moves({game}, 3, {player}) == {}", edges.len()))?;
        }
        Ok(())
    });
}

#[test]
fn a_hasse_diagram_joins_just_the_covers() {
    check(30, vec(0..22usize, 0..22), |bench, picks| {
        let games = format!("let xs = set(born_by(2)[i] for i in {picks:?})\n");
        assert_legible(&bench.run(&format!("{games}svg(xs)")).unwrap());
        let covers = "for a in xs do for b in xs do \
            if a > b and not any(a > c > b for c in xs) then print(a, b) else ()";
        let covers = bench.run(&format!("{games}{covers}")).unwrap();
        let drawn = bench.run(&format!("{games}draw(xs)")).unwrap();
        let rows = drawn.lines().filter_map(|line| line.trim().split_once("  >  "));
        let pairs = rows.flat_map(|(a, below)| below.split("   ").map(move |b| format!("{a} {b}")));
        prop_assert_eq!(BTreeSet::from_iter(pairs), covers.lines().map(String::from).collect());
        Ok(())
    });
    // Calistrate, Paulhus and Wolfe's lattice of the games born by day 2.
    assert_eq!(output("dot(born_by(2))").matches(" -- ").count(), 36);
}

#[test]
fn any_small_graph_is_drawn_whole() {
    check(30, vec((0..7usize, 0..7usize), 1..14), |bench, edges| {
        let strokes = |svg: &str| svg.matches("<polyline").count() + svg.matches("<path").count();
        let plain = bench.run(&format!("svg(graph({edges:?}, 7))")).unwrap();
        prop_assert_eq!(strokes(&plain), edges.len());
        let rules = format!(
            "let moves(k, p) = [e[1] for e in {edges:?} if e[0] == k and (p == Left or k < 3)]"
        );
        let game = format!("{rules}\nsvg(ruleset(\"r\", moves)({}), \"graph\")", edges[0].0);
        let rooted = format!("{edges:?} ++ [(0, k) for k in 1..6]");
        let plants = bench.run(&format!("svg(hackenbush({rooted}, \"red\"))")).unwrap();
        prop_assert_eq!(plants.matches("#cd2828").count(), edges.len() + 6);
        [plain, plants, bench.run(&game).unwrap()].iter().for_each(|svg| assert_legible(svg));
        Ok(())
    });
}

#[test]
fn a_picture_does_not_depend_on_earlier_work() {
    let mut busy = Bench::new();
    busy.run("canonical(domineering(3, 3)); reverse(born_by(2)); over + tis").unwrap();
    for (subject, _) in SUBJECTS.iter().rev() {
        assert_eq!(busy.run(&format!("svg({subject})")), run(&format!("svg({subject})")));
    }
}

#[test]
fn the_text_of_a_user_stays_text() {
    let rules = r#"let r = ruleset("<a&\"\\N>", n => []); let s = ruleset("s", n => [], show = n => "</text>\n$%\\input{x}")"#;
    let shown = |call: &str| output(&format!("{rules}\n{call}"));
    assert!(shown("svg(r(0))").contains(r#">&lt;a&amp;"\N&gt;(0)</text>"#));
    assert!(shown("dot(r(0))").contains(r#"label="<a&amp;\"\\N>(0) = 0""#));
    assert!(shown("svg(s(0))").contains(">&lt;/text&gt;</text>"));
    assert!(shown("svg(grid(\"<&\"))").contains(">&amp;</text>"));
    let tikz = shown("tikz(s(0))");
    assert!(tikz.contains(r"\$\%") && !tikz.contains(r"\input"), "{tikz}");
}

#[test]
fn what_cannot_be_drawn_is_refused() {
    for (program, reason) in [
        ("svg(true)", "expected a game, a board"),
        ("svg(*, \"pie\")", "the kinds are"),
        ("svg(*, \"board\")", "a position that has a board"),
        ("svg(*, \"signs\")", "expected a number"),
        ("svg(*, \"graph\", depth = 2)", "only a tree has a depth"),
        ("svg([1, \"a\"])", "expected a game"),
        ("svg(dict([(Left, [(0, 1)]), (Right, [(0, 2)])]))", "expected a thermograph"),
        ("svg(on, \"thermograph\")", "loopy"),
        ("svg(0..)", "infinite"),
        ("dot(signs(1/2))", "Graphviz draws only"),
        ("svg(on, depth = 2000)", "1000 nodes"),
        ("svg(domineering(8, 8), depth = 2)", "1000 nodes"),
        ("svg(domineering(8, 8), \"graph\")", "100 nodes"),
        ("svg(nim(10^7))", "too many moves"),
        ("svg(nim(10^12) + 1, \"graph\")", "100 nodes"),
        ("svg(1/3, depth = 1)", "too many moves"),
        ("svg(grid(101, 100))", "10000 cells"),
        ("svg(path_graph(201))", "200 vertices"),
        ("svg(set(0..200))", "200 games"),
        ("svg(1..10^12)", "200000 items"),
        ("svg(hackenbush(path_graph(502), \"red\"))", "500 edges"),
        ("tikz(grid(1, 1000))", "in TeX"),
        ("tikz(table(1..120, 1..120, nim_sum), \"heatmap\")", "shapes in TeX"),
    ] {
        let report = run(program).expect_err(program);
        assert!(report.contains(reason), "{report}");
    }
}

#[test]
fn a_depth_draws_the_top_of_a_game_with_a_long_name() {
    let text = output("draw(fold(1..100, *, (g, i) => {i | g}), depth = 1)");
    assert_eq!(text, "{...}\n+-L 100\n`-R {...}");
}
