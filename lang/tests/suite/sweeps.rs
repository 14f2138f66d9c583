//! `parallel_map` against `map`.

use std::fs;

use crate::support::{Bench, VALUES, assert_no_faults};

pub fn on_threads(count: usize) -> Bench {
    let bench = Bench::new();
    bench.session.budget().set_threads(count);
    bench
}

pub const RULESETS: &str = r#"
    let take = ruleset("take", moves = (n, p) => [n - k for k in [1, if p == Left then 2 else 3] if k <= n])
    let dominoes = grid_ruleset("dominoes", turned(".. -> ##"), ["x(.). -> .(.)x"])
    let heap = heap_ruleset("heap", moves = n => [[k, n - 1 - k] for k in 0..<n])
    let rec even(n) = n == 0 or odd(n - 1), odd(n) = n > 0 and even(n - 1)
    let rec a = {b, 1 | a}, b = {a | *}
"#;

#[rustfmt::skip]
pub const MORE_VALUES: &[&str] = &[
    "take(5)", "dominoes(\"x..|...\")", "heap(2, 3)", "impartial_version(take)(2)", "[take, odd, even, tiny, mean]",
    "a", "-a + on", "on & off", "{0|1} + {0|1}", "^ + *", "*omega", "{*|*} : *", "-domineering(2, 3) + kayles(3)",
    "[sequential(*, *2), selective(1, *), conjunctive(*2, 1), continued_conjunctive(*, 1), side_sum(1, *)]",
    "misere_canonical(nim(2, 2))", "snort([(0, 1)], \"l.\")", "NHat", "(1,)", "0..<omega * 2", "grid(0, 0)",
    "graph([(\"a\", \"b\", 1)], labels = [Left, ()], directed = true)", "thermograph({2|0})", "svg(*)",
    "table(1..2, 1..2, max)", "table([[1]], [\"a\"])", "cycle([1, 2])", "enumerate(iterate(x => x + 1, 0))",
    "all_graphs(3)", "[1] ++ (1..)", "drop(1..5, 2)", "differences(partial_sums(1..))", "filter(all_trees(3), g => true)",
    "(i * j for i in 1..3 for j in 1..i)", "sum(repeat((x => x)(1)))",
];

#[test]
fn every_kind_of_value_goes_to_a_thread_and_comes_back_the_same() {
    let mut bench = on_threads(2);
    bench.run(RULESETS).unwrap();
    bench.run("let seen(x) = [form([x]), str(x), type_of(x)]").unwrap();
    let fault = |value: &&str| {
        let program = format!(
            "let x = {value}
            assert parallel_map([x, x], seen) == [seen(x), seen(x)]
            assert map(parallel_map([x, x], y => y), seen) == [seen(x), seen(x)]
            assert map(parallel_map(1..2, _ => x), seen) == [seen(x), seen(x)]"
        );
        let (result, warnings) = (bench.run(&program), bench.warnings());
        let is_infinite = value.contains("sum(repeat") || value.contains(" for i in 0..");
        (result.is_err() || warnings.is_empty() == is_infinite)
            .then(|| format!("{value}: {result:?} {warnings}"))
    };
    assert_no_faults(VALUES.iter().chain(MORE_VALUES).filter_map(fault));
}

#[test]
fn a_sweep_gives_what_map_gives_on_any_number_of_threads() {
    let sweeps = [
        "0..30, n => (canonical(take(n)), winning_moves(take(n), Left), grundy(heap(n)), even(n))",
        "[take, heap, nim], rules => options(rules(4))",
        "all_grids(2, 3, \"x.\"), g => canonical(dominoes(g))",
        "1..3000, n => n * n",
        "1..5, n => (print(n); for k in 1..n do k; canonical(a + n))",
        "1..5, n => parallel_map(1..n, k => k * n)",
        "1..4, n => (k => k + n)(1) + {1|*}",
        "1..3, n => list(i for i in 1..n)",
        "[], n => n",
        "1..3, let rec r = ruleset(\"r\", moves = n => [state(r(k)) for k in 0..<n]) in n => grundy(r(n))",
        "1..3, let mean = (let old = mean; n => old({n | 0}) # the library's\n + len(args)) in mean",
    ];
    for (sweep, count) in sweeps.iter().flat_map(|sweep| [(sweep, 1), (sweep, 3)]) {
        let mut bench = on_threads(count);
        bench.run(RULESETS).unwrap();
        let [own, plain] =
            ["parallel_map", "map"].map(|name| bench.run(&format!("{name}({sweep})")));
        assert_eq!(bench.unwarned(own).unwrap(), plain.unwrap(), "{sweep}");
    }
    let same_rules = "parallel_map(1..2, n => take(n)) === [take(1), take(2)] and len(set([take, parallel_map(1..2, _ => take)[0]]))";
    assert_eq!(on_threads(2).run(&format!("{RULESETS}{same_rules} == 1")).unwrap(), "true");
}

#[test]
fn the_first_error_is_reported_with_its_item_after_the_output_before_it() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log");
    let slow = "let _ = if n == 2 then len(all_graphs(7)) else 0";
    let program = format!(
        "parallel_map(0..9, n => (write({log:?}, str(n), append = true); {slow}; 1 / ((n - 2) * (n - 3))))"
    );
    let report = on_threads(3).run(&program).unwrap_err();
    assert!(
        report.contains("division by zero") && report.contains("the item was 2, at index 2"),
        "{report}"
    );
    assert_eq!(fs::read_to_string(&log).unwrap(), "012");
    let reads = format!(
        "parallel_map(1..3, n => (write({log:?}, read({log:?}) ++ str(n)); len(read({log:?}))))"
    );
    assert_eq!(on_threads(3).run(&reads).unwrap(), "[4, 5, 6]");
}

#[test]
fn a_value_keeps_its_proof_on_another_thread() {
    let mut bench = on_threads(2);
    bench.run("let why(x) = latex(explain(x))").unwrap();
    // The first two have the same period, by different proofs.
    let periods = "map([[1], [1, 3], \"0.77\"], period)";
    let others = "[dadaist_outcome(cycle([-1, 1]), \"first\"), string_lim(1/2^i for i in 0..)]";
    for values in [periods, others] {
        let program = format!(
            "let xs = {values}; let proofs = map(xs, why)
            let rec same(x) = x
            assert len(set(proofs)) == len(xs) and map(map(xs, same), why) == proofs
            assert parallel_map(xs, why) == proofs
            assert map(parallel_map(xs, x => x), why) == proofs
            assert map(parallel_map([xs, xs], x => x)[1], why) == proofs"
        );
        bench.run(&program).unwrap();
    }
    let proof = bench.run(r#"explain(parallel_map(["0.77", "0.07"], period)[0])"#).unwrap();
    assert!(proof.ends_with("so g(n + 12) = g(n) for every n >= 71"), "{proof}");
}

#[test]
fn a_deep_result_comes_back_whole() {
    let program = "let deep(n) = fold(1..200000, [n], (a, i) => [a])
        map(parallel_map(1..2, deep), xs => fold(1..200000, xs, (a, i) => a[0]))";
    assert_eq!(on_threads(2).run(program).unwrap(), "[[1], [2]]");
    let twice = "let wide(n) = fold(1..60, [n], (a, i) => [a, a])
        [fold(0..60, xs, (a, i) => a[1]) for xs in parallel_map(1..2, n => [wide(n), wide(n)])]";
    assert_eq!(on_threads(2).run(twice).unwrap(), "[[1], [2]]");
}
