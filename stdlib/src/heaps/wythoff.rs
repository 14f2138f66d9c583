//! Wythoff's game: Nim on two heaps, where a move may also take the same number from both.

use std::rc::Rc;

use az::SaturatingAs;
use az::{StrictAs, WrappingAs};
use cgt_runtime::automatic::Tuple;
use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::clicks::{Clicks, Spot, Ways};
use cgt_runtime::ruleset::{Pure, Ruleset, position};
use cgt_runtime::short::{Game, Page};
use cgt_runtime::theorem::OnHeaps;
use cgt_runtime::{Budget, Form, Host, Outcome, Player, Result, Store};
use num_bigint::BigUint;

use super::{Arithmetic, afford, nimber};

pub fn wythoff(store: &mut Store, a: u64, b: u64) -> Result<Form> {
    position(store, &Wythoff, (a, b))
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Wythoff;

type Pair = (u64, u64);

impl Ruleset for Wythoff {
    type Position = Pair;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn moves(
        &self,
        host: &mut dyn Host,
        &(a, b): &Pair,
        _: Player,
        options: &mut Vec<Pair>,
    ) -> Result<()> {
        afford(host.budget(), (a + b).saturating_add(a.min(b)), 2)?;
        options.extend((0..a).map(|rest| (rest, b)));
        options.extend((0..b).map(|rest| (a, rest)));
        options.extend((1..=a.min(b)).map(|taken| (a - taken, b - taken)));
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, (a, b): &Pair, page: &mut Page) -> Result<()> {
        page.push(&format!("wythoff({a}, {b})"));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, &(a, b): &Pair) -> Result<Option<Diagram>> {
        Ok(Diagram::heaps(&[a, b]))
    }

    fn clicks(
        &self,
        _: &mut dyn Host,
        &(a, b): &Pair,
        _: Player,
        options: &[Pair],
    ) -> Result<Option<Ways>> {
        let take = |&(c, d): &Pair| {
            let rests =
                [(a, c), (b, d)].into_iter().enumerate().filter(|(_, (old, new))| new < old);
            let counters = rests.map(|(heap, (_, rest))| Spot::Counter(heap, rest.saturating_as()));
            Clicks::default().then(counters).then([Spot::Button("take")])
        };
        Ok(Some(options.iter().map(take).enumerate().collect()))
    }

    fn on_heaps(&self, &(a, b): &Pair) -> Option<(Rc<dyn OnHeaps>, Tuple)> {
        Arithmetic::Wythoff.with(&[a, b])
    }

    fn is_impartial(&self, _: &Pair) -> bool {
        true
    }

    fn key(&self, _: &mut dyn Host, (a, b): Pair) -> Result<(Pair, Player)> {
        Ok(((a.min(b), a.max(b)), Player::Left))
    }

    /// In misère play, (0, 1) and (2, 2) are lost in place of (0, 0) and (1, 2). They fill the same rows, columns
    /// and diagonals, so nothing else changes.
    fn outcome(
        &self,
        _: &mut dyn Host,
        &(a, b): &Pair,
        is_misere: bool,
    ) -> Result<Option<Outcome>> {
        let is_changed = is_misere && matches!((a.min(b), a.max(b)), (0, 0 | 1) | (1 | 2, 2));
        Ok(Some(if is_lost((a, b)) != is_changed { Outcome::P } else { Outcome::N }))
    }

    /// Each row, column and diagonal has just one lost pair.
    fn candidate_moves(&self, &(a, b): &Pair, beside: u64, is_misere: bool) -> Option<Vec<Pair>> {
        let below =
            |rest: u128, heap: u64| (rest < heap.into()).then_some(rest.wrapping_as::<u64>());
        let taken = below(lower(a.abs_diff(b).into()), a.min(b)).map(|rest| a.min(b) - rest);
        let options = [
            below(partner(b), a).map(|rest| (rest, b)),
            below(partner(a), b).map(|rest| (a, rest)),
            taken.map(|taken| (a - taken, b - taken)),
        ];
        (beside == 0 && !is_misere).then(|| options.into_iter().flatten().collect())
    }

    fn shortcut(&self, host: &mut dyn Host, &(a, b): &Pair) -> Result<Option<Game>> {
        let store = host.store();
        if a == 0 {
            return nimber(store, b).map(Some);
        }
        if is_lost((a, b)) {
            return Ok(Some(Game::ZERO));
        }
        let (x, y) = (a.saturating_as::<usize>(), b.saturating_as::<usize>());
        if store.games.cache::<Values>().get(x, y).is_none() {
            // The table at least doubles, so one that a program goes through is filled in only a few times.
            let Values { width, rows } = store.games.cache();
            let grown = |wanted: u64, had: usize| {
                if wanted < had as u64 { had as u64 } else { wanted.max(2 * had as u64) + 1 }
            };
            let (columns, rows) = (grown(a, *width), grown(b, rows.len() / (*width).max(1)));
            if columns.saturating_mul(rows) > MOST_KEPT {
                let mut last = 0;
                fill(store.budget(), a + 1, b + 1, |value| last = value)?;
                return nimber(store, last).map(Some);
            }
            let mut values = Vec::new();
            fill(store.budget(), columns, rows, |value| values.push(value.strict_as()))?;
            *store.games.cache() = Values { width: columns.strict_as(), rows: values };
        }
        let grundy = store.games.cache::<Values>().get(x, y);
        grundy.map(|grundy| nimber(store, grundy.into())).transpose()
    }
}

/// A table of more values than this is worked out and forgotten.
const MOST_KEPT: u64 = 1 << 24;

#[derive(Default)]
struct Values {
    width: usize,
    rows: Vec<u32>,
}
cgt_runtime::cache!(Values, |it| size_of_val(&it.rows[..]));

impl Values {
    fn get(&self, x: usize, y: usize) -> Option<u32> {
        self.rows.get(y.saturating_mul(self.width)..)?.get(..self.width)?.get(x).copied()
    }
}

/// Visits the values of the pairs below these, row by row. It keeps those met on each line as a set of bits.
fn fill(budget: &Budget, width: u64, height: u64, mut visit: impl FnMut(u64)) -> Result<()> {
    // No value exceeds the number of moves in the longest play.
    let words = width.saturating_add(height) / 64 + 1;
    budget.reserve(width.saturating_mul(2).saturating_add(height).saturating_mul(words), 8)?;
    let [width, height, words] = [width, height, words].map(StrictAs::strict_as::<usize>);
    let lines = |count| vec![vec![0_u64; words]; count];
    let (mut columns, mut diagonals) = (lines(width), lines(width + height));
    for y in 0..height {
        budget.tick()?;
        let mut row = vec![0; words];
        for (column, diagonal) in columns.iter_mut().zip(&mut diagonals[height - 1 - y..]) {
            let met = |word: usize| row[word] | column[word] | diagonal[word];
            let word = (0..words).take_while(|&word| met(word) == u64::MAX).count();
            let bit = met(word).trailing_ones();
            for line in [&mut row, column, diagonal] {
                line[word] |= 1 << bit;
            }
            visit(64 * word as u64 + u64::from(bit));
        }
    }
    Ok(())
}

/// Wythoff: the lost pairs are ⌊nφ⌋ and ⌊nφ⌋ + n, for the golden ratio φ.
fn is_lost((a, b): Pair) -> bool {
    partner(a) == b.into()
}

/// ⌊nφ⌋.
fn lower(n: u128) -> u128 {
    if let Some(square) = n.checked_mul(5 * n) {
        return (n + square.isqrt()) / 2;
    }
    let root = u128::try_from((BigUint::from(n).pow(2) * 5_u8).sqrt());
    (n + root.expect("it is less than three heaps")) / 2
}

/// The other heap of the one lost pair that has this heap. Since 1/φ = φ − 1, ⌊n/φ⌋ is ⌊nφ⌋ − n.
fn partner(heap: u64) -> u128 {
    let heap = u128::from(heap);
    let n = lower(heap + 1) - (heap + 1);
    if lower(n) == heap { heap + n } else { lower(heap) - heap }
}

#[cfg(test)]
#[test]
fn the_table_agrees_with_plain_play() {
    for pair in (0..144).map(|n| (n / 12, n % 12)).chain([(3, 70)]) {
        crate::plain::assert_agrees(&Wythoff, &pair);
    }
}
