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

    /// The sets of other coins that may be turned along with this one.
    fn companions(self, coin: usize) -> Box<dyn Iterator<Item = Vec<usize>>> {
        let none = std::iter::once(Vec::new());
        let one = (0..coin).map(|a| vec![a]);
        let two = (0..coin).flat_map(|a| (0..a).map(move |b| vec![a, b]));
        match self {
            Self::Turtles => Box::new(none.chain(one)),
            Self::MockTurtles => Box::new(none.chain(one).chain(two)),
            Self::Twins => Box::new(one),
            Self::Triplets => Box::new(two),
            Self::Ruler => Box::new((0..=coin).map(move |first| (first..coin).collect())),
        }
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
            for others in self.companions(head) {
                budget.tick()?;
                budget.reserve(options.len() as u64, row.len() + size_of::<Vec<u8>>())?;
                let mut option = row.clone();
                for coin in others.into_iter().chain([head]) {
                    option[coin] = if row[coin] == b'h' { b't' } else { b'h' };
                }
                options.push(option);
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

    fn shortcut(&self, host: &mut dyn Host, row: &Vec<u8>) -> Result<Option<Game>> {
        let grundy = heads(row).fold(0, |sum, coin| sum ^ self.grundy(coin));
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
