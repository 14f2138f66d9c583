//! Coin-turning games (*Winning Ways*, chapter 14).
//!
//! A move turns over some coins of a row, of which the rightmost goes from heads to tails. The Grundy
//! value of a row is the nim sum of the values that its heads have alone.

use cgt_runtime::form::Diagram;
use cgt_runtime::number::Number;
use cgt_runtime::ruleset::clicks::{Clicks, Spot, Ways, changes};
use cgt_runtime::ruleset::{Pure, Ruleset, position};
use cgt_runtime::short::{Game, Page};
use cgt_runtime::{Form, Host, Player, Result, Store};

use super::{draw_row, read_row, row_text};
use crate::board::Grid;

/// Looking up moves cannot be interrupted, and a longer row could have too many that win.
const LONGEST_LOOKED_UP: usize = 1 << 10;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Turning {
    Turtles,
    MockTurtles,
    Twins,
    Triplets,
    Ruler,
}

impl Turning {
    pub fn start(self, store: &mut Store, strip: &Grid) -> Result<Form> {
        position(store, &self, read_row(strip, "ht")?)
    }

    /// The sets of other coins that may be turned along with this one. In a set of one or two, `choices` gives
    /// those for the last, from the coin that it has to be left of and the Grundy value of the set so far.
    fn companions<'a, Choices: Iterator<Item = usize> + 'a>(
        self,
        coin: usize,
        choices: &'a impl Fn(usize, usize) -> Choices,
    ) -> Box<dyn Iterator<Item = Vec<usize>> + 'a> {
        let none = std::iter::once(Vec::new());
        let one = choices(coin, 0).map(|a| vec![a]);
        let two = (0..coin).flat_map(move |a| choices(a, self.grundy(a)).map(move |b| vec![a, b]));
        match self {
            Self::Turtles => Box::new(none.chain(one)),
            Self::MockTurtles => Box::new(none.chain(one).chain(two)),
            Self::Twins => Box::new(one),
            Self::Triplets => Box::new(two),
            Self::Ruler => Box::new((0..=coin).map(move |first| (first..coin).collect())),
        }
    }

    fn nim_sum(self, coins: impl IntoIterator<Item = usize>) -> usize {
        coins.into_iter().fold(0, |sum, coin| sum ^ self.grundy(coin))
    }

    /// The Grundy value of a single head, with so many coins to its left.
    fn grundy(self, coin: usize) -> usize {
        let odious = |n: usize| 2 * n + usize::from(n.count_ones().is_multiple_of(2));
        match self {
            Self::Turtles => coin + 1,
            Self::MockTurtles => odious(coin),
            Self::Twins => coin,
            Self::Triplets => coin.checked_sub(2).map_or(0, odious),
            Self::Ruler => 1 << coin.trailing_ones(),
        }
    }
}

fn heads(row: &[u8]) -> impl Iterator<Item = usize> {
    (0..row.len()).filter(|&coin| row[coin] == b'h')
}

fn turned(row: &[u8], coins: impl IntoIterator<Item = usize>) -> Vec<u8> {
    let mut option = row.to_vec();
    coins.into_iter().for_each(|coin| option[coin] = if row[coin] == b'h' { b't' } else { b'h' });
    option
}

impl Ruleset for Turning {
    type Position = Vec<u8>;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn moves(
        &self,
        host: &mut dyn Host,
        row: &Vec<u8>,
        _: Player,
        options: &mut Vec<Vec<u8>>,
    ) -> Result<()> {
        let budget = host.budget();
        for head in heads(row) {
            for others in self.companions(head, &|end, _| 0..end) {
                budget.tick()?;
                budget.reserve(options.len() as u64, row.len() + size_of::<Vec<u8>>())?;
                options.push(turned(row, others.into_iter().chain([head])));
            }
        }
        Ok(())
    }

    fn clicks(
        &self,
        _: &mut dyn Host,
        row: &Vec<u8>,
        _: Player,
        options: &[Vec<u8>],
    ) -> Result<Option<Ways>> {
        let turn = |option: &Vec<u8>| {
            let coins = changes(row, option).into_iter().map(|it| Spot::Cell(it.cell));
            Clicks::default().then(coins).then([Spot::Button("turn")])
        };
        Ok(Some(options.iter().map(turn).enumerate().collect()))
    }

    fn write(&self, _: &mut dyn Host, row: &Vec<u8>, page: &mut Page) -> Result<()> {
        let name = match self {
            Self::Turtles => "turning_turtles",
            Self::MockTurtles => "mock_turtles",
            Self::Twins => "twins",
            Self::Triplets => "triplets",
            Self::Ruler => "ruler",
        };
        page.push(&row_text(name, row));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, row: &Vec<u8>) -> Result<Option<Diagram>> {
        Ok(draw_row(row))
    }

    fn is_impartial(&self, _: &Vec<u8>) -> bool {
        true
    }

    /// A winning move turns coins whose values add up to that of the whole sum, so its last coin can be looked up.
    fn candidate_moves(&self, row: &Vec<u8>, beside: u64, is_misere: bool) -> Option<Vec<Vec<u8>>> {
        let total = self.nim_sum(heads(row))
            ^ usize::try_from(beside)
                .ok()
                .filter(|_| !is_misere && row.len() <= LONGEST_LOOKED_UP)?;
        let mut by_value = Vec::from_iter((0..row.len()).map(|coin| (self.grundy(coin), coin)));
        by_value.sort_unstable();
        let mut options = Vec::new();
        for head in heads(row) {
            let wanted = total ^ self.grundy(head);
            let choices = |end, so_far: usize| {
                let [first, last] = [0, end]
                    .map(|coin| by_value.partition_point(|&it| it < (wanted ^ so_far, coin)));
                by_value[first..last].iter().map(|&(_, coin)| coin)
            };
            let wins = self
                .companions(head, &choices)
                .filter(|others| self.nim_sum(others.iter().copied()) == wanted);
            options.extend(wins.map(|others| turned(row, others.into_iter().chain([head]))));
        }
        Some(options)
    }

    fn shortcut(&self, host: &mut dyn Host, row: &Vec<u8>) -> Result<Option<Game>> {
        let grundy = self.nim_sum(heads(row));
        host.store().games.nimber(Number::from(grundy as i64)).map(Some)
    }
}

#[cfg(test)]
#[test]
fn nim_sums_agree_with_plain_play() {
    use Turning::*;
    for rules in [Turtles, MockTurtles, Twins, Triplets, Ruler] {
        for row in super::all_rows(b"ht", 7).step_by(5) {
            crate::plain::assert_agrees(&rules, &row);
        }
    }
}
