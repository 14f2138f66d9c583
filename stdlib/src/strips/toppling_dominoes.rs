//! Toppling Dominoes (*Lessons in Play*): a domino falls to either side, and takes with it all the
//! dominoes on that side.

use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::Ruleset;
use cgt_runtime::short::Page;
use cgt_runtime::{Host, Player, Result};

use super::{draw_row, read_row, write_row};
use crate::function::Function;

pub const FUNCTIONS: &[Function] = &[Function {
    signature: "toppling_dominoes(strip)",
    about: "Toppling Dominoes. Left topples a domino `l`, Right a domino `r`, and either player a \
            domino `e`. It falls to the left or to the right, and is removed with all those on that side.",
    example: "toppling_dominoes(\"lrrlrrl\") == tiny(1/2) # => true",
    body: |call| {
        let row = read_row(call, "lre")?;
        call.position(&TopplingDominoes, row)
    },
}];

#[derive(Clone, PartialEq, Eq, Hash)]
struct TopplingDominoes;

impl Ruleset for TopplingDominoes {
    type Position = Vec<u8>;

    fn moves(
        &self,
        host: &mut dyn Host,
        row: &Vec<u8>,
        player: Player,
        options: &mut Vec<Vec<u8>>,
    ) -> Result<()> {
        host.budget().reserve(row.len() as u64, row.len())?;
        let opponents = [b'l', b'r'][player.opponent()];
        for index in (0..row.len()).filter(|&index| row[index] != opponents) {
            options.extend([row[..index].to_vec(), row[index + 1..].to_vec()]);
        }
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, row: &Vec<u8>, page: &mut Page) -> Result<()> {
        write_row(page, "toppling_dominoes", row)
    }

    fn diagram(&self, _: &mut dyn Host, row: &Vec<u8>) -> Result<Option<Diagram>> {
        draw_row(row)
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
