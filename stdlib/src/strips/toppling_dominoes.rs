//! Toppling Dominoes (*Lessons in Play*): a domino falls to either side, and takes with it all the
//! dominoes on that side.

use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::clicks::{Clicks, Spot, Ways};
use cgt_runtime::ruleset::{Pure, Ruleset, position};
use cgt_runtime::short::Page;
use cgt_runtime::{Form, Host, Player, Result, Store};

use super::{draw_row, read_row, row_text};
use crate::board::Grid;

pub fn toppling_dominoes(store: &mut Store, strip: &Grid) -> Result<Form> {
    position(store, &TopplingDominoes, read_row(strip, "lre")?)
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct TopplingDominoes;

/// Those that the player may topple.
fn dominoes(row: &[u8], player: Player) -> impl Iterator<Item = usize> {
    (0..row.len()).filter(move |&index| row[index] != [b'l', b'r'][player.opponent()])
}

impl Ruleset for TopplingDominoes {
    type Position = Vec<u8>;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn moves(
        &self,
        host: &mut dyn Host,
        row: &Vec<u8>,
        player: Player,
        options: &mut Vec<Vec<u8>>,
    ) -> Result<()> {
        let budget = host.budget();
        budget.reserve(row.len() as u64, row.len())?;
        for index in dominoes(row, player) {
            options.extend([row[..index].to_vec(), row[index + 1..].to_vec()]);
        }
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, row: &Vec<u8>, page: &mut Page) -> Result<()> {
        page.push(&row_text("toppling_dominoes", row));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, row: &Vec<u8>) -> Result<Option<Diagram>> {
        Ok(draw_row(row))
    }

    fn clicks(
        &self,
        _: &mut dyn Host,
        row: &Vec<u8>,
        player: Player,
        _: &[Vec<u8>],
    ) -> Result<Option<Ways>> {
        let ways = dominoes(row, player).flat_map(|index| {
            ["to the right", "to the left"]
                .map(|way| Clicks::in_order([Spot::Cell(index), Spot::Button(way)]))
        });
        Ok(Some(ways.enumerate().collect()))
    }

    fn is_impartial(&self, row: &Vec<u8>) -> bool {
        row.iter().all(|&domino| domino == b'e')
    }

    fn key(&self, _: &mut dyn Host, mut row: Vec<u8>) -> Result<(Vec<u8>, Player)> {
        if row.iter().rev().lt(&row) {
            row.reverse();
        }
        Ok((row, Player::Left))
    }
}

#[cfg(test)]
#[test]
fn reversal_agrees_with_plain_play() {
    for row in super::all_rows(b"lre", 4) {
        crate::plain::assert_agrees(&TopplingDominoes, &row);
    }
}
