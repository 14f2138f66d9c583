//! The rules for series, against the definition: on truncations, and on the same terms written in
//! other ways.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{Bench, check};

/// Definition 2.1 with the indices capped, written out on forms.
const NAIVE: &str = "
let rec ending(head, rest) = [head] ++ (if is_empty(rest) then [] else ending(disjunctive(head, rest[0]), drop(rest, 1)))
let rec after_right(head, rest) = {flat_map(ending(head, rest), left_options) | after_right(h, rest) for h in right_options(head)}
let rec after_left(head, rest) = {after_left(h, rest) for h in left_options(head) | flat_map(ending(head, rest), right_options)}
let naive(terms, n) = {
    after_left(h, drop(terms, k + 1)) for k in 0..n for h in left_options(disjunctive(take(terms, k + 1))) |
    after_right(h, drop(terms, k + 1)) for k in 0..n for h in right_options(disjunctive(take(terms, k + 1)))
}";

const SHORT: &[&str] = &[
    "0", "1", "-1", "1/2", "-1/2", "*", "*2", "^", "v", "^*", "^^", "+-1", "{1|0}", "{-1|1}",
    "{*|*}",
];
const DICOTIC: &[&str] = &["*", "*2", "^", "v", "^*", "^^", "{*|*}"];
const REAL: &[&str] = &[
    "1/2^i",
    "(-1/3)^i",
    "i/2^i",
    "1/((i + 1) * (i + 3))",
    "1/factorial(i)",
    "1/(i + 1)",
    "i",
    "(-1)^i",
    "i % 3 - 1",
    "(i div 2)/3^i",
    "binomial(2 * i, i)/8^i",
    "2^i % 5",
    "abs(i - 7)",
    "floor(20/(i + 1))",
    "1/2",
    "(if i < 5 then 1/3 else 0)",
    "(if i % 2 == 0 then 1/4^i else 0)",
    "sign(2^i - i^3)",
];

fn list(pool: &'static [&str], lengths: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    vec(select(pool), lengths).prop_map(|terms| format!("[{}]", terms.join(", ")))
}

fn real_term() -> impl Strategy<Value = String> {
    (select(REAL), select(&["+", "-", "*"]), select(REAL))
        .prop_map(|(a, op, b)| format!("({a}) {op} ({b})"))
}

/// What a program prints, or `None` if it is undecided.
fn decided(bench: &mut Bench, program: &str) -> Result<Option<String>, TestCaseError> {
    match bench.run(program) {
        Err(report) if report.contains("undecided") => Ok(None),
        result => result.map(Some).map_err(TestCaseError::fail),
    }
}

#[test]
fn truncation_follows_the_definition() {
    check(150, (list(SHORT, 5..6), 0..3), |bench, (terms, n)| {
        let claim = format!("truncate(sum({terms} ++ repeat(0)), {n}, 4) == naive({terms}, {n})");
        bench.claim(&format!("{NAIVE}\nassert {claim}"))
    });
}

/// A comparison with a short game is settled by finitely many moves, so a long truncation agrees.
#[test]
fn every_decided_comparison_agrees_with_a_long_truncation() {
    let mut rules = std::collections::BTreeSet::new();
    for pool in [SHORT, DICOTIC] {
        check(
            120,
            (list(SHORT, 0..2), list(pool, 0..2), list(pool, 1..3)),
            |bench, (first, second, period)| {
                let series = format!(
                    "let s = sum({first} ++ {second} ++ cycle({period})); let t = truncate(s, 13, 61)"
                );
                let explanation =
                    bench.run(&format!("{series}; explain(s)")).map_err(TestCaseError::fail)?;
                rules.extend(explanation.split('`').nth(1).map(String::from));
                for x in ["0", "*", "^", "v*", "1", "-1", "1/2", "-1/2", "+-1"] {
                    for order in ["<=", ">="] {
                        decided(bench, &format!("assert (s {order} {x}) == (t {order} {x})"))?;
                    }
                }
                Ok(())
            },
        );
    }
    let expected = [
        "balanced",
        "bounds",
        "cutoff",
        "finite",
        "impartial",
        "impartial tail",
        "ordinal",
        "partial sums",
        "reach",
    ];
    assert_eq!(Vec::from_iter(rules), expected);
}

#[test]
fn a_divergent_sum_loses_one_for_each_move_of_rights() {
    check(60, list(SHORT, 1..4), |bench, prefix| {
        bench.claim(&format!(
            "let rec run(g) = max([0] ++ [run(h) + 1 for h in right_options(g)])
             assert sum({prefix} ++ repeat(2)) == omega - run(disjunctive({prefix}))"
        ))
    });
}

#[test]
fn truncations_of_a_small_sum_halve() {
    check(30, (list(DICOTIC, 0..3), select(&["^", "^*", "^^"])), |bench, (prefix, term)| {
        bench.claim(&format!(
            "let s = sum({prefix} ++ repeat({term}))
             let (a, b) = (truncate(s, 8, 60), truncate(s, 10, 60))
             assert s == eps and numerator(a) == 1 and numerator(b) == 1 and 0 < b < a/2"
        ))
    });
}

/// Where the sum is a real that is not dyadic, a truncation is a dyadic near it.
#[test]
fn truncations_approach_a_sum_of_dyadics() {
    let tails = select(&["1/4^i", "(-1/2)^i", "1 - 2 * (i % 2) + 1/2^i", "i/4^i", "-1/2^i"]);
    check(30, (list(&["*", "^", "1/2", "-1", "{*|*}"], 0..2), tails), |bench, (prefix, tail)| {
        let program = format!(
            "let s = sum({prefix} ++ ({tail} for i in 1..)); let t = truncate(s, 4, 12)
             assert s - 1/8 < t < s + 1/8"
        );
        decided(bench, &program).map(drop)
    });
}

#[test]
fn a_description_gives_the_items_that_the_program_does() {
    check(150, real_term(), |bench, term| {
        let program = format!(
            "let f(i) = {term}
             assert sum(if i < 90 then f(i) else 0 for i in 0..) == sum(f(i) for i in 0..<90)
             assert sum(if i == 70 then 1 else 0 for i in 0.. if f(i) > 0) == (if f(70) > 0 then 1 else 0)"
        );
        decided(bench, &program).map(drop)
    });
}

#[test]
fn a_sum_does_not_depend_on_how_its_terms_are_written() {
    let mut values = 0;
    check(120, real_term(), |bench, term| {
        let first =
            format!("let f(i) = {term}; let s = sum(f(i) for i in 0..); print(canonical(s))");
        let Some(value) = decided(bench, &first)? else { return Ok(()) };
        values += 1;
        for other in [
            "map(0..4, f) ++ (f(i + 5) for i in 0..)",
            "f(i - 3) for i in 3..",
            "if i % 3 == 0 then f(i) else f(i) + 0 for i in 0..",
            "differences(partial_sums(map(0.., f)))",
            "f(k div 2) for k in 0.. if k % 2 == 1",
        ] {
            if let Some(again) = decided(bench, &format!("print(canonical(sum({other})))"))? {
                // A real that is a fraction may be found to be one, or only be known to lie near it.
                prop_assert!(
                    again == value
                        || again.contains("...") != value.contains("...")
                        || again.contains("within"),
                    "{other}: {again}, not {value}"
                );
            }
        }
        Ok(())
    });
    assert!(values > 90, "only {values} sums had a value");
}

#[test]
fn a_convergent_sum_is_near_its_partial_sums() {
    let fast = select(&["1/2^i", "(-1/3)^i", "1/factorial(i)", "binomial(2 * i, i)/8^i"]);
    check(80, (fast, select(REAL)), |bench, (a, b)| {
        bench.claim(&format!(
            "let f(i) = ({a}) * ({b})
             assert abs(sum(f(i) for i in 0..) - sum(f(i) for i in 0..150) - 1/10^30) < 2/10^30"
        ))
    });
}

#[test]
fn a_late_change_is_noticed() {
    for (term, late, value) in [
        ("1", "1/2", "omega - 1"),
        ("1", "1/3", "omega/2"),
        ("1", "omega", "2 * omega"),
        ("0", "^", "^"),
        ("1/((i + 1) * (i + 2))", "0", "1 - 1/((10^6 + 1) * (10^6 + 2))"),
        ("^", "1", "1 + eps"),
        ("eps", "eps/2", "sqrt(eps) - eps"),
        ("eps/((i + 1) * (i + 2))", "0", "eps - eps/((10^6 + 1) * (10^6 + 2))"),
        ("1", "-omega^2", "omega - omega^2"),
        ("1", "omega/2", "omega"),
        ("*", "1/3", "1/3"),
        ("^", "omega", "omega + eps"),
        ("+-i", "omega", "undecided"),
        ("1/((i + 1) * (i + 2)) + *", "1/((i + 1) * (i + 2)) + 1", "2 - sqrt(eps)"),
    ] {
        let series = format!("sum(if i == 10^6 then {late} else {term} for i in 0..)");
        let program = format!("{series} == {}", value.replace("undecided", "0"));
        let verdict = decided(&mut Bench::new(), &program).unwrap();
        assert_eq!(verdict.as_deref(), (value != "undecided").then_some("true"), "{program}");
    }
    let late =
        |late: &str, term: &str| format!("(if i == 10^6 then {late} else {term} for i in 0..)");
    let mut bench = Bench::new();
    assert_eq!(bench.run(&format!("unordered_sum{}", late("1", "^"))).as_deref(), Ok("1+eps"));
    let dadaist = format!(r#"dadaist_outcome({}, "first")"#, late("1", "*"));
    assert_eq!(decided(&mut bench, &dadaist).unwrap(), None);
}

/// Once the first index is capped at n, Right has only the near moves of n + 1 terms. So the truncations
/// come down towards the value, as fast as the cheapest move allows.
#[test]
fn truncations_close_in_on_reals_with_stars() {
    let claims = "let s = sum(1/2^i + * for i in 1..)
        assert all(2..4, n => 1 - 1/2^n < truncate(s, n, 9) <= 1)";
    Bench::new().claim(claims).unwrap();
}

#[test]
fn truncations_of_growing_terms_agree() {
    for terms in ["+-i", "{i|0}", "{2 * i|-i}", "{-i|i}", "tiny(i)", "nim(i)", "(-1)^i * i + *"] {
        let mut bench = Bench::new();
        bench
            .claim(&format!("let s = sum({terms} for i in 1..); let t = truncate(s, 3, 12)"))
            .unwrap();
        let mut count = 0;
        for x in ["0", "*", "1", "-1", "1/2"] {
            for order in ["<=", ">="] {
                let claim = format!("assert (s {order} {x}) == (t {order} {x})");
                count += usize::from(decided(&mut bench, &claim).unwrap().is_some());
            }
        }
        assert!(count > 1, "{terms}");
    }
}

/// Where the later terms repeat, a position is settled by finitely many of them.
#[test]
fn the_value_of_a_position_follows_the_definition() {
    let heads = list(&["0", "1", "-1", "1/2", "3/4", "*", "*2", "^", "v"], 1..4);
    let mut values = 0;
    check(80, (heads, select(&["*", "*2", "^", "^^", "-1", "v"])), |bench, (head, term)| {
        let program = format!(
            "{NAIVE}
             let p = series_position(sum({head} ++ repeat({term})), Right, {head})
             assert p == after_right(disjunctive({head}), take(repeat({term}), 7))"
        );
        values += usize::from(decided(bench, &program)?.is_some());
        Ok(())
    });
    assert!(values > 50, "only {values} positions had a value");
}

#[test]
fn the_text_of_a_position_reads_back() {
    for series in
        ["sum(repeat(tiny(1)))", "1 - 1/2 + 1/4 - ...", "-sum(repeat(eps))", "sum(repeat(^))"]
    {
        let mut bench = Bench::new();
        for option in ["left_options", "right_options"].map(|it| format!("{it}({series})[2]")) {
            let text = bench.run(&option).unwrap();
            assert_eq!(bench.run(&text).unwrap(), text);
        }
    }
}

/// The sum and its positions are found apart, each from its own head.
#[test]
fn a_sum_of_rising_terms_lies_between_its_options() {
    const NUMBERS: &[&str] =
        &["1/3", "-3/4", "omega/3", "-omega", "omega^2/2 - 1", "sqrt(omega)", "1 - eps", "*", "v"];
    let tails = select(&["1", "1/2", "omega - 1", "sqrt(omega)/2", "eps", "eps/3", "^"]);
    check(60, (list(NUMBERS, 1..3), tails), |bench, (head, term)| {
        bench.claim(&format!(
            "let terms = {head} ++ repeat({term})
             let (s, head) = (sum(terms), take(terms, 4))
             let p = series_position(s, Right, head)
             assert sum(take(terms, 100)) < s <= p
             let moved(k, h) = series_position(s, Right, take(head, k) ++ [h] ++ drop(head, k + 1))
             assert all(p < moved(k, h) for k in 0..3 for h in take(right_options(head[k]), 3))"
        ))
    });
}

#[test]
fn a_normal_form_has_the_terms_that_it_was_given() {
    let exponents = select(&["1/(i + 1)", "1/2^i - 1", "-i^2", "omega/(i + 1)", "omega^(-i)"]);
    let coefficients = select(&["1", "(-1)^i", "i + 1/3", "-1/2^i"]);
    check(20, (exponents, coefficients), |bench, (y, r)| {
        bench.claim(&format!(
            "let f(i) = ({r}) * omega^({y})
             let rest = sum(f(i) for i in 0..) - sum(f(i) for i in 0..<5)
             assert take(normal_form(rest), 9) == [({r}, {y}) for i in 5..13]
             assert rest == sum(f(i) for i in 5..)
             assert (f(5)/2 < rest < 2 * f(5)) == (f(5) > 0)"
        ))
    });
}

#[test]
fn heaps_on_the_index_have_the_values_of_the_heaps() {
    let games =
        select(&["kayles(i)", "dawsons_kayles(i, 2 * i)", "subtraction([2, 5], 3 * i + 1)"]);
    check(9, (games, 150..400), |bench, (game, place)| {
        bench.claim(&format!(
            "let f(i) = {game}
             assert sum(if i == {place} then f(i) else 0 for i in 0..) == f({place})
             assert impartial(f(i) for i in 0..) == impartial(f(i) for i in 0..500)"
        ))
    });
}

#[test]
fn a_series_of_series_is_near_its_partial_sums() {
    let factors = || select(&["1/4^n", "(-1/5)^n", "n/8^n", "1/factorial(n)"]);
    check(12, (factors(), factors(), select(&["1", "i - j", "i * j + 1"])), |bench, (a, b, c)| {
        bench.claim(&format!(
            "let f(i, j) = (n => {a})(i) * (n => {b})(j) * ({c})
             let s = sum(sum(f(i, j) for j in 0..) for i in 0..)
             assert abs(s - sum(f(i, j) for i in 0..40 for j in 0..40) - 1/10^15) < 2/10^15"
        ))
    });
}
