//! Published values, and laws checked on seeded random numbers.

use std::collections::HashSet;

use Player::{Left, Right};
use num_bigint::BigInt;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::{Budget, ErrorKind, Result};

fn n(k: i64) -> Number {
    k.into()
}

fn run(f: fn(&Number, &Number, &Budget) -> Result<Number>, a: &Number, b: &Number) -> Number {
    f(a, b, &Budget::default()).unwrap()
}

fn over(a: Number, b: Number) -> Number {
    run(Number::checked_div, &a, &b)
}

fn q(a: i64, b: i64) -> Number {
    over(n(a), n(b))
}

fn w(exponent: i64) -> Number {
    Number::omega_to(n(exponent))
}

fn between(low: Cut, high: Cut) -> Number {
    simplest_between(&low, &high, &Budget::default()).unwrap()
}

fn birthday(x: &Number) -> Number {
    x.birthday(&Budget::default()).unwrap()
}

fn nested(depth: u32, rational: BoxedStrategy<Number>) -> BoxedStrategy<Number> {
    if depth == 0 {
        return rational;
    }
    let term = (nested(depth - 1, rational.clone()), rational.clone());
    let sum = prop::collection::vec(term, 1..4).prop_map(|terms| {
        Number::from_terms(terms.into_iter().map(|(e, c)| (e, c.to_rational().unwrap())))
    });
    prop_oneof![1 => rational, 2 => sum].boxed()
}

fn form(depth: u32) -> BoxedStrategy<Number> {
    nested(depth, (-3..4_i64, 1..5_i64).prop_map(|(a, b)| q(a, b)).boxed())
}

fn ordinal() -> BoxedStrategy<Number> {
    nested(2, (0..3_i64).prop_map(n).boxed())
}

/// Small polynomials in ω and ω^ω.
fn sparse() -> impl Strategy<Value = Number> {
    prop::collection::vec((0..2_i64, 0..3_i64, 1..4_i64), 1..4).prop_map(|terms| {
        let term = |(a, b, c)| Number::omega_to(w(1) * n(a) + n(b)) * n(c);
        terms.into_iter().map(term).fold(n(0), |sum, term| sum + term)
    })
}

type Runs = Vec<(Player, Number)>;

fn runs() -> impl Strategy<Value = Runs> {
    let length = prop_oneof![(1..3_i64).prop_map(n), (1..3_i64).prop_map(w), ordinal()];
    prop::collection::vec((prop::sample::select(&Player::BOTH[..]), length), 0..6)
}

fn spell(runs: &[(Player, Number)]) -> Number {
    let pattern: Vec<_> = runs.iter().map(|(sign, k)| Signs::Run(*sign, k.clone())).collect();
    Number::from_signs(&pattern, &Budget::default()).unwrap()
}

#[test]
fn numbers_print_as_they_are_typed() {
    for (x, ascii, unicode) in [
        (w(1) - n(1), "omega-1", "ω-1"),
        (w(2) * q(3, 2) + n(3), "3*omega^2/2+3", "3ω²/2+3"),
        (n(1) - w(-1) * n(2), "1-2*eps", "1-2ε"),
        (Number::omega_to(q(1, 2)), "omega^(1/2)", "ω^(1/2)"),
        (over(w(1), w(1) - n(1)), "omega/(omega-1)", "ω/(ω-1)"),
        (over(w(-1), w(1) * n(2) + n(1)), "1/(2*omega^2+omega)", "1/(2ω²+ω)"),
    ] {
        assert_eq!([x.to_string(), x.text(Style::Unicode)], [ascii, unicode]);
    }
}

#[test]
fn simplest_numbers_are_the_published_ones() {
    let quotient = over(n(1), w(1) + n(1));
    for (low, high, x) in [
        (n(1), w(1), n(2)),
        (q(1, 3), q(1, 2), q(3, 8)),
        (w(-1), q(1, 1000), q(1, 1024)),
        (w(1).half(), w(1), w(1) - n(1)),
        (n(0), w(-1), w(-1).half()),
        (n(1) + w(-1), n(2), q(3, 2)),
        (q(1, 3) - w(-1), q(1, 3) + w(-1), q(1, 3)),
        (quotient.clone(), w(-1), w(-1) - w(-2).half()),
        (&quotient - Number::omega_to(-w(1)), &quotient + Number::omega_to(-w(1)), quotient),
    ] {
        assert_eq!(between(Cut::above(low), Cut::below(high)), x);
    }
    let integers = Cut::beside(n(5), Left, Cut::above(n(0)));
    assert_eq!(between(integers.clone(), Cut::top()), w(1));
    assert_eq!(between(Cut::beside(n(0), Left, integers), Cut::top()), Number::omega_to(w(1)));
    assert_eq!(between(Cut::beside(n(1), Right, Cut::below(n(0))), Cut::below(n(1))), n(1) - w(-1));
}

#[test]
fn birthdays_are_the_published_ones() {
    for (x, day) in [
        (q(-7, 4), n(4)),
        (q(1, 3), w(1)),
        (n(1) + w(-1), w(1)),
        (w(1) - n(1), w(1) + n(1)),
        (w(1).half(), w(1) * n(2)),
        (w(-2), w(1) * n(2)),
        (Number::omega_to(q(1, 2)), w(2)),
        (Number::omega_to(q(1, 3)), Number::omega_to(w(1))),
        (over(n(1), w(1) - n(1)), w(2)),
    ] {
        assert_eq!(birthday(&x), day, "{x}");
    }
}

#[test]
fn what_is_out_of_reach_is_an_error() {
    let kind = |a: Number, b: Number| a.pow(&b, &Budget::default()).unwrap_err().kind();
    assert_eq!(kind(n(2), q(1, 2)), ErrorKind::Unrepresentable);
    assert_eq!(kind(w(2) + n(1), q(1, 2)), ErrorKind::Unrepresentable);
    assert_eq!(kind(n(2), w(1)), ErrorKind::Unrepresentable);
    assert_eq!(kind(n(0), n(-1)), ErrorKind::Domain);
    assert_eq!(kind(n(2), run(Number::pow, &n(2), &n(65536))), ErrorKind::Limit);
}

#[test]
fn a_quotient_that_could_not_be_reduced_is_still_one_value() {
    let (huge, reciprocal) = (w(1 << 40) - n(1), over(n(1), w(1) - n(1)));
    let unreduced = &huge * &reciprocal;
    assert_eq!(HashSet::from([unreduced * (w(1) - n(1)), huge]).len(), 1);
}

#[test]
fn a_deep_tower_is_compared_printed_and_dropped() {
    let tower = |top| (0..50_000).fold(n(top), |x, _| Number::omega_to(x));
    assert!(tower(2) < tower(3) && tower(2) == tower(2));
    assert_eq!(tower(2).to_string().matches("omega").count(), 50_000);
}

#[test]
fn finite_nim_products_follow_the_mex_rule() {
    let product = |a, b| run(nim_product, &n(a), &n(b)).to_i64().unwrap();
    let table: Vec<Vec<_>> = (0..20).map(|a| (0..20).map(|b| product(a, b)).collect()).collect();
    let pairs = |a: usize, b: usize| (0..a).flat_map(move |i| (0..b).map(move |j| (i, j)));
    for (a, b) in pairs(20, 20) {
        let options: HashSet<_> =
            pairs(a, b).map(|(i, j)| table[i][b] ^ table[a][j] ^ table[i][j]).collect();
        assert_eq!((0..).find(|k| !options.contains(k)), Some(table[a][b]));
    }
    let fermat = Number::from(BigInt::from(1) << 256);
    assert_eq!(run(nim_product, &fermat, &fermat), &fermat * q(3, 2));
}

#[test]
fn the_alphas_are_those_of_lenstra() {
    let kappa = |k| Number::omega_to(w(k));
    let alphas = [
        (3, n(2)),
        (5, n(4)),
        (7, w(1) + n(1)),
        (11, kappa(1) + n(1)),
        (13, w(1) + n(4)),
        (17, n(16)),
        (19, w(3) + n(4)),
        (23, kappa(3) + n(1)),
        (29, kappa(2) + n(4)),
        (31, kappa(1) + n(1)),
        (37, w(3) + n(4)),
        (41, kappa(1) + n(1)),
        (43, kappa(2) + n(1)),
    ];
    for (k, (p, alpha)) in (0..).zip(alphas) {
        assert_eq!(run(nim_product, &Number::omega_to(w(k) * n(p - 1)), &kappa(k)), alpha, "{p}");
    }
}

proptest! {
    #![proptest_config(Config {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn fractions_agree_with_the_library(parts: [(i64, i64, u8); 4]) {
        let [a, b, c, d] = parts.map(|(x, y, k)| BigInt::from(x | 1) * BigInt::from(y | 1).pow(u32::from(k % 4)));
        let (r, s) = (Rational::new(&a * &d, b.clone()), Rational::new(c, d * b));
        let (x, y) = (Number::from(r.clone()), Number::from(s.clone()));
        prop_assert_eq!(x.cmp(&y), r.cmp(&s));
        prop_assert_eq!([&x + &y, x * y], [&r + &s, r * s].map(Number::from));
    }

    #[test]
    fn quotients_form_a_field_in_lowest_terms(p in prop::array::uniform5(sparse())) {
        let [a, b, c, d, e] = p;
        let (x, y) = (over(a.clone(), b.clone()), over(-c, d));
        prop_assert_eq!((&x * (&y + &e)).to_string(), (&x * &y + &x * &e).to_string());
        prop_assert_eq!(over(a * &e, b * &e).to_string(), x.to_string());
        prop_assert_eq!(&x + &y - &y, x.clone());
        prop_assert!(&x + &y < x);
        prop_assert_eq!(run(Number::pow, &(&y * &y * &y), &q(1, 3)), y);
    }

    #[test]
    fn common_factors_cancel(a in form(2), b in form(2)) {
        prop_assume!(!b.is_zero());
        prop_assert_eq!(over(&a * &b, b).to_string(), a.to_string());
    }

    #[test]
    fn signs_round_trip(x in form(3)) {
        let budget = &Budget::default();
        prop_assert_eq!(&run(Number::concatenate, &x, &n(0)), &x);
        match x.signs(budget) {
            Ok(signs) => prop_assert_eq!(Number::from_signs(&signs, budget).unwrap(), x),
            Err(error) => prop_assert_eq!(error.kind(), ErrorKind::Unrepresentable),
        }
    }

    #[test]
    fn signs_decide_order_and_simplicity(stem in runs(), low in runs(), high in runs()) {
        let branch = |sign, rest| spell(&[stem.clone(), vec![(sign, n(1))], rest].concat());
        let (low, x, high) = (branch(Right, low), spell(&stem), branch(Left, high));
        prop_assert!(low < x && x < high, "{low} < {x} < {high}");
        let length = stem.iter().fold(n(0), |sum, (_, k)| run(ordinal_add, &sum, k));
        prop_assert_eq!(&birthday(&x), &length);
        prop_assert_eq!(&run(Number::prefix, &low, &length), &x);
        prop_assert_eq!(between(Cut::above(low), Cut::below(high)), x);
    }

    #[test]
    fn the_simplest_number_is_a_prefix_of_every_other(a in form(2), gap in form(2), t in 1..7_i64) {
        prop_assume!(!gap.is_zero());
        let (b, inside) = (&a + gap.abs(), &a + gap.abs() * q(t, 7));
        let x = between(Cut::above(a.clone()), Cut::below(b.clone()));
        prop_assert!(a < x && x < b);
        prop_assert_eq!(run(Number::prefix, &inside, &birthday(&x)), x);
    }

    #[test]
    fn options_close_in_on_a_number(x in form(2), k in 0..4_i64) {
        let budget = &Budget::default();
        let option = |k| x.sign_option(Left, &n(k), budget).unwrap();
        prop_assert_eq!(option(k).is_some(), n(k) < x.rank(Left, budget).unwrap());
        prop_assert!(option(k + 1).is_none_or(|next| option(k).unwrap() < next && next < x));
    }

    /// The numbers between x and its options are those that have it as a prefix.
    #[test]
    fn the_cut_of_the_options_parts_longer_numbers_from_prefixes(stem in runs(), more in runs()) {
        let (x, longer) = (spell(&stem), spell(&[stem.clone(), more.clone()].concat()));
        let [low, high] = Player::BOTH.map(|player| x.option_cut(player));
        prop_assert!(low < longer && high > longer);
        prop_assert_eq!(between(low.clone(), high.clone()), x.clone());
        let (other, budget) = (spell(&more), Budget::default());
        let is_longer = x.common_prefix(&other, &budget).unwrap() == x;
        prop_assert_eq!(low < other && high > other, is_longer);
    }

    #[test]
    fn each_later_prefix_is_the_simplest_below_the_last(x in form(2), y in form(1), place in sparse()) {
        let (cut, budget) = (Cut::beside(x, Left, Cut::above(y)), Budget::default());
        let first = between(cut.clone(), Cut::top());
        let at = |place: &Number| cut.later_prefix(&first, place, &budget).unwrap();
        prop_assert_eq!(at(&n(0)), first.clone());
        prop_assert_eq!(at(&(&place + &n(1))), between(cut.clone(), Cut::below(at(&place))));
        prop_assert_eq!(at(&place).rank(Right, &budget).unwrap(), place);
    }

    #[test]
    fn cantors_laws_hold(a in ordinal(), b in ordinal(), c in ordinal()) {
        let (sum, product) = (run(ordinal_add, &b, &c), run(ordinal_mul, &b, &c));
        prop_assert_eq!(&run(ordinal_sub, &sum, &b), &c);
        prop_assert_eq!(&run(Number::concatenate, &b, &c), &sum);
        let [ab, ac] = [&b, &c].map(|k| run(ordinal_mul, &a, k));
        prop_assert_eq!(run(ordinal_mul, &a, &sum), run(ordinal_add, &ab, &ac));
        let [ab, ac] = [&b, &c].map(|k| run(ordinal_pow, &a, k));
        prop_assert_eq!(run(ordinal_pow, &a, &sum), run(ordinal_mul, &ab, &ac));
        prop_assert_eq!(run(ordinal_pow, &a, &product), run(ordinal_pow, &ab, &c));
    }

    #[test]
    fn nim_arithmetic_is_associative_and_distributive(p in prop::array::uniform3(sparse())) {
        let [a, b, c] = p.map(|x| &x * &x);
        let times = |a: &Number, b: &Number| run(nim_product, a, b);
        prop_assert_eq!(times(&times(&a, &b), &c), times(&a, &times(&b, &c)));
        prop_assert_eq!(times(&a, &nim_sum(&b, &c)), nim_sum(&times(&a, &b), &times(&a, &c)));
    }
}
