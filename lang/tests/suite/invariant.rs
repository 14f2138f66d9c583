//! The rules for the invariant sums, against Definition 6.1 with the indices capped.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::check;

/// The definition, and its closed form, in which the second index reaches the end of `terms`.
const NAIVE: &str = "
let runs(rest) = [sum(take(rest, k)) for k in 0..len(rest)]
let rec after_right(head, rest) = {
    after_right(h, rest) for h in left_options(head), g for t in runs(rest) for g in left_options(disjunctive(head, t)) |
    after_right(h, rest) for h in right_options(head)
}
let rise(rest) = first(u for u in 0.. if all(t <= u for t in runs(rest)))
let roof(terms, k) = sum(take(terms, k + 1)) + rise(drop(terms, k + 1))
let closed(terms, n) = {
    -g for k in 0..n for g in right_options(roof([-t for t in terms], k)) |
    g for k in 0..n for g in right_options(roof(terms, k))
}";

const SHORT: &[&str] =
    &["0", "1", "-1", "1/2", "-1/2", "3/4", "*", "*2", "^", "v", "^*", "+-1", "{1|0}", "{2|-2}"];
const PERIODS: &[&str] = &[
    "*",
    "^",
    "v",
    "^*",
    "^, v",
    "^, *",
    "^^, v",
    "1, -1",
    "1/2, -1/2",
    "+-1",
    "+-2, ^",
    "{1|0}, -1/2",
    "3/4, -3/4, v",
    "1^, -1",
    "-1/4, 1/4*",
];
const DYADIC: &[&str] = &["0", "1", "-1", "1/2", "-1/2", "3/4", "-5/8", "3/2"];
const TAILS: &[&str] = &["1/2^i", "-3/2^i", "i/2^i", "5/4^i", "(-1/2)^i * 3", "(-1)^i + 1/2^i"];

fn list(pool: &'static [&str], lengths: std::ops::Range<usize>) -> impl Strategy<Value = String> {
    vec(select(pool), lengths).prop_map(|terms| format!("[{}]", terms.join(", ")))
}

#[test]
fn a_waiting_position_is_its_head_plus_an_ordinal() {
    check(60, (select(SHORT), list(SHORT, 0..4)), |bench, (head, rest)| {
        bench
            .claim(&format!("{NAIVE}\nassert after_right({head}, {rest}) == {head} + rise({rest})"))
    });
}

/// The claim that the sum is the value on which its truncations settle, if they do.
fn agrees(terms: &str) -> String {
    format!(
        "{NAIVE}
        let terms = {terms}
        let long = closed([t for t in take(terms, 24)], 11)
        let short = closed([t for t in take(terms, 20)], 7)
        assert (if long == short then invariant_sum(terms) == long else true)"
    )
}

#[test]
fn periodic_series_agree_with_a_long_truncation() {
    check(100, (list(SHORT, 0..3), select(PERIODS)), |bench, (prefix, period)| {
        bench.claim(&agrees(&format!("{prefix} ++ cycle([{period}])")))
    });
}

#[test]
fn real_series_agree_with_a_long_truncation() {
    check(60, (list(DYADIC, 0..4), select(TAILS)), |bench, (prefix, tail)| {
        bench.claim(&agrees(&format!("{prefix} ++ ({tail} for i in 0..)")))
    });
}

/// Early terms that are comparable with 0, and tails whose sums stay below 1, so that Theorem 11 applies.
const SIGNED: &[&str] = &["0", "1", "2", "-1", "-1/2", "-3/4", "v", "^", "1/8"];
const SMALL: &[&str] = &["^", "i * ^", "1/2^(i + 2)", "(i % 2) * ^^"];

#[test]
fn an_unordered_invariant_sum_agrees_with_the_sets_of_its_first_terms() {
    check(40, (list(SIGNED, 0..4), select(SMALL)), |bench, (prefix, tail)| {
        bench.claim(&format!(
            "let terms = {prefix} ++ ({tail} for i in 1..)
            let rest(xs, chosen) = sum([xs[k] for k in 0..<len(xs) if not contains(chosen, k) and xs[k] > 0])
            let roof(xs, chosen) = sum([xs[k] for k in chosen]) + first(u for u in 0.. if rest(xs, chosen) <= u)
            let roofs(xs) = [roof(xs, chosen) for chosen in subsets(list(0..<7))]
            let xs = list(take(terms, 12))
            assert unordered_invariant_sum(terms) == {{
                -g for y in roofs([-x for x in xs]) for g in right_options(y) |
                g for y in roofs(xs) for g in right_options(y)
            }}"
        ))
    });
}
