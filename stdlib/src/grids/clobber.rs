//! Clobber: a stone moves onto an adjacent stone of the other colour, which is removed.

use cgt_runtime::ruleset::Ruleset;
use cgt_runtime::{Form, Host, Player, Result, Store};

use super::bitboard::{Bits, Board, Direction};
use super::rules::{Boards, GridGame, List, OnBits, on_bitboards, position};
use crate::board::Grid;

pub fn clobber(store: &mut Store, board: &Grid) -> Result<Form> {
    position::<Clobber, 2>(store, board)
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Clobber;

impl GridGame<2> for Clobber {
    const NAME: &str = "clobber";
    const LETTERS: &str = "xo.#";
}

impl<B: Bits> Ruleset for OnBits<Clobber, B, 2> {
    on_bitboards!(Clobber, 2);
    const IS_ALL_SMALL: bool = true;

    #[inline]
    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 2>,
        player: Player,
        to: &mut Boards<B, 2>,
    ) -> Result<()> {
        let options = &mut List::new(host.budget(), to);
        let (frame, prey) = (board.frame, board.pieces(player.opponent()));
        for stone in board.pieces(player).and(&frame.neighbours(prey)).cells() {
            for victim in frame.neighbours(&stone).and(prey).cells() {
                options.add(board.without(&stone).with(&victim, player as usize))?;
            }
        }
        Ok(())
    }

    /// No stone enters an empty cell, so groups never meet. A group of one colour has no moves.
    #[inline]
    fn split(&self, host: &mut dyn Host, board: &Board<B, 2>, to: &mut Boards<B, 2>) -> Result<()> {
        let parts = &mut List::new(host.budget(), to);
        let Board { frame, layers: [left, right] } = board;
        let contacts = left.and(&frame.neighbours(right));
        frame.regions(contacts, board.in_play()).try_for_each(|group| parts.add(board.part(&group)))
    }

    /// The players have equally many moves, and it is best to leave few.
    #[inline]
    fn heuristic(&self, board: &Board<B, 2>, _: Player) -> Option<i32> {
        let Board { frame, layers: [left, right] } = board;
        let pairs =
            |way| left.and(&frame.step(right, way)).or(&right.and(&frame.step(left, way))).count();
        Some(-(pairs(Direction::EAST) + pairs(Direction::SOUTH)).cast_signed())
    }

    #[inline]
    fn key(&self, _: &mut dyn Host, part: Board<B, 2>) -> Result<(Board<B, 2>, Player)> {
        Ok(part.least_colouring())
    }
}
