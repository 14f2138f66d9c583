//! Decides whether the values of a take-and-break game keep to a period and a saltus for ever.
//!
//! By the claim, a late heap is b + q·p with the value G(b) + q·s, for some b in the first period. It holds if each
//! heap so has no option of its own value, and one of each smaller value. Sums and nim sums can be checked one
//! binary digit at a time, so a finite automaton decides that for all q at once. `docs/proofs/periods.md` has more.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use az::StrictAs;
use cgt_runtime::ruleset::Period;
use cgt_runtime::{Budget, Result};
use indexmap::IndexSet;
use num_integer::Integer;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::code::{Code, each_count};
use super::digit::{MANY, Sizes};

/// What is left to check of one kind of option, after some digits of q and of its value.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Guess {
    /// With the q of its late heaps, this has to add up to the q of the heap.
    debt: i64,
    /// Whether any number of periods may be taken besides.
    has_slack: bool,
    /// The nim sum of its early heaps.
    early: u64,
    /// For each late heap, the carry in G(b) + q·s.
    carries: SmallVec<[u64; 3]>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct State {
    guesses: BTreeSet<Guess>,
    /// The carry in the value of the heap itself, and how the digits so far compare with its digits.
    carry: u64,
    order: Ordering,
}

pub fn applies(code: &Code) -> bool {
    Sizes::ALL
        .into_iter()
        .all(|sizes| code.counts(sizes) >> if sizes == Sizes::Any { MANY } else { 0 } == 0)
}

/// The values have to be right up to the end of the first period.
pub fn holds(budget: &Budget, code: &Code, values: &[u16], period: Period) -> Result<bool> {
    let times = code.repeating.len().max(1).lcm(&period.length) / period.length;
    let value = |heap: usize| {
        let (place, periods) = period.reduce(heap as u64);
        u64::from(values[place]) + periods * period.saltus
    };
    let (start, length, saltus) =
        (period.start.max(1), times * period.length, times as u64 * period.saltus);
    // The digits below the first 1 of the saltus do not depend on q, so they are read at the start.
    let low = if saltus == 0 { 0 } else { saltus.trailing_zeros() };
    let mut starts = first_guesses(budget, code, [start, length], low, value)?;
    let mut states = IndexSet::<State, FxBuildHasher>::default();
    for (heap, digits) in
        (start..start + length).flat_map(|heap| (0..1 << low).map(move |it| (heap, it)))
    {
        budget.tick()?;
        let guesses = starts.remove(&(heap, digits)).unwrap_or_default();
        states.insert(State {
            guesses,
            carry: value(heap) >> low,
            order: digits.cmp(&(value(heap) % (1 << low))),
        });
    }
    let mut after_zeros = Vec::new();
    while let Some(state) = states.get_index(after_zeros.len()) {
        after_zeros
            .push(state.next(budget, saltus >> low)?.map(|next| states.insert_full(next).0)[0]);
    }
    // The input may end in any state. Then come zeros, of which 64 use up any debt that can be paid.
    Ok((0..states.len()).all(|state| {
        let State { guesses, order, .. } =
            &states[(0..64).fold(state, |state, _| after_zeros[state])];
        let is_done = |it: &Guess| {
            it.debt == 0 && it.early == 0 && it.carries.iter().all(|&carry| carry == 0)
        };
        order.is_gt() || guesses.iter().any(is_done) == order.is_lt()
    }))
}

/// The kinds of option, by the heap of the first period that they serve, and by the low digits of their value.
fn first_guesses(
    budget: &Budget,
    code: &Code,
    [start, length]: [usize; 2],
    low: u32,
    value: impl Fn(usize) -> u64,
) -> Result<FxHashMap<(usize, u64), BTreeSet<Guess>>> {
    let mut starts = FxHashMap::<_, BTreeSet<Guess>>::default();
    let digits =
        Vec::from_iter(code.digits.iter().chain(code.repeating.iter().cycle().take(length)));
    // The total size and the low digits of each choice of so many heaps.
    let mut sums = FxHashSet::from_iter([(0, 0, Guess::default())]);
    for count in each_count(u64::MAX, (code.counts(Sizes::Any) | 1).ilog2().into()) {
        for (size, bits, guess) in
            if count == 0 { FxHashSet::default() } else { std::mem::take(&mut sums) }
        {
            for heap in 1..start + length {
                budget.tick()?;
                let (mut guess, high) = (guess.clone(), value(heap) >> low);
                match heap < start {
                    true => guess.early ^= high,
                    false => {
                        guess.carries.insert(guess.carries.partition_point(|&it| it < high), high)
                    }
                }
                sums.insert((size + heap, bits ^ (value(heap) % (1 << low)), guess));
            }
        }
        for (place, _) in
            digits.iter().enumerate().filter(|(_, it)| it.counts(Sizes::Any) >> count & 1 == 1)
        {
            for (size, bits, guess) in &sums {
                budget.tick()?;
                let (debt, rest) = ((size + place) as i64 - (code.added + start) as i64)
                    .div_mod_floor(&(length as i64));
                let guess = Guess { debt, has_slack: place >= code.digits.len(), ..guess.clone() };
                starts.entry((start + rest.strict_as::<usize>(), *bits)).or_default().insert(guess);
            }
        }
    }
    Ok(starts)
}

impl State {
    /// The state after each pair of digits: 2 for that of q, plus 1 for that of the value.
    fn next(&self, budget: &Budget, saltus: u64) -> Result<[Self; 4]> {
        let mut states = [0_u64, 1, 2, 3].map(|digits| {
            let own = self.carry + saltus * (digits / 2);
            Self {
                guesses: BTreeSet::new(),
                carry: own / 2,
                order: (digits % 2).cmp(&(own % 2)).then(self.order),
            }
        });
        for guess in &self.guesses {
            // One digit for the q of each late heap, and one for the slack.
            for choice in 0..1_u64 << (guess.carries.len() + usize::from(guess.has_slack)) {
                budget.tick()?;
                let (debt, mut next) = (guess.debt + i64::from(choice.count_ones()), guess.clone());
                let mut digit = guess.early;
                for (index, carry) in next.carries.iter_mut().enumerate() {
                    *carry += saltus * (choice >> index & 1);
                    digit ^= *carry;
                    *carry /= 2;
                }
                next.carries.sort_unstable();
                (next.debt, next.early) = (debt >> 1, guess.early / 2);
                states[2 * (debt & 1) as usize + (digit & 1) as usize].guesses.insert(next);
            }
        }
        Ok(states)
    }
}

/// Every claim that the first few values suggest is accepted just if many more values keep to it.
#[cfg(test)]
#[test]
fn false_periods_are_refuted_and_true_ones_proved() {
    let mut verdicts = [0; 2];
    let codes = (0..4096).step_by(13).map(|n| format!("0.{n:03X}"));
    for text in codes.chain((0..128).map(|n| format!("{}.[{:02o}]", n / 64 * 4, n % 64))) {
        let (store, code) = (&mut cgt_runtime::Store::default(), Code::parse(&text).unwrap());
        let values = Vec::from_iter(
            (0..400).map(|heap| super::grundy(store, &code, heap).unwrap().strict_as::<u16>()),
        );
        for (start, length) in (0..4).flat_map(|start| (1..9).map(move |length| (start, length))) {
            let Some(saltus) = values[start + length].checked_sub(values[start]) else { continue };
            let keeps_to = |end| (start..end).all(|n| values[n + length] == values[n] + saltus);
            if keeps_to(start + length + 2) {
                let period = Period { start, length, saltus: saltus.into() };
                let verdict = holds(store.budget(), &code, &values, period).unwrap();
                assert_eq!(verdict, keeps_to(400 - length), "{text}, {period:?}");
                verdicts[usize::from(verdict)] += 1;
            }
        }
    }
    assert!(verdicts[0] > 50 && verdicts[1] > 50, "{verdicts:?}");
}
