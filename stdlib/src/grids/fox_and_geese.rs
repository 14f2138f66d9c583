//! Fox and Geese (*Winning Ways*, chapter 20): geese, which only advance, try to trap a fox, which may
//! run for ever.

use cgt_runtime::ruleset::Ruleset;
use cgt_runtime::{Form, Host, Player, Result, Store};

use super::bitboard::{Bits, Board, Direction};
use super::rules::{Boards, GridGame, List, OnBits, on_bitboards, position};
use crate::board::Grid;

pub fn fox_and_geese(store: &mut Store, board: &Grid) -> Result<Form> {
    position::<FoxAndGeese, 3>(store, board)
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct FoxAndGeese;

const EMPTY: usize = 2;
const STEPS: [&[Direction]; 2] =
    [&[Direction::NORTHWEST, Direction::NORTHEAST], &Direction::DIAGONAL];

impl GridGame<3> for FoxAndGeese {
    const NAME: &str = "fox_and_geese";
    const LETTERS: &str = "xo.#";
}

impl<B: Bits> Ruleset for OnBits<FoxAndGeese, B, 3> {
    on_bitboards!(FoxAndGeese, 3);

    fn may_loop(&self) -> bool {
        true
    }

    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 3>,
        player: Player,
        to: &mut Boards<B, 3>,
    ) -> Result<()> {
        let options = &mut List::new(host.budget(), to);
        for animal in board.pieces(player).clone().cells() {
            for &direction in STEPS[player] {
                let landing = board.frame.step(&animal, direction);
                if landing.meets(&board.layers[EMPTY]) {
                    options.add(board.with(&animal, EMPTY).with(&landing, player as usize))?;
                }
            }
        }
        Ok(())
    }

    /// The geese like to keep in line, with the fox far ahead of them and short of moves.
    fn heuristic(
        &self,
        Board { frame, layers: [geese, fox, empty] }: &Board<B, 3>,
        player: Player,
    ) -> Option<i32> {
        let row = |cell: u32| (cell / frame.stride().max(1)).cast_signed();
        let (front, back, fox_row) =
            (row(geese.start()), row(geese.end().saturating_sub(1)), row(fox.start()));
        let escapes = |&way: &Direction| frame.step(fox, way).and(empty).count().cast_signed();
        let lead = 4 * (front - back)
            - 3 * fox_row
            - STEPS[Player::Right].iter().map(escapes).sum::<i32>();
        Some(if player == Player::Left { lead } else { -lead })
    }
}
