//! Fission: a stone splits into two, vertically for Left and horizontally for Right.

use cgt_runtime::ruleset::Ruleset;
use cgt_runtime::ruleset::clicks::{Clicks, Spot, Ways};
use cgt_runtime::{Form, Host, Player, Result, Store};

use super::bitboard::{Bits, Board};
use super::domineering::AXES;
use super::rules::{Boards, GridGame, List, OnBits, on_bitboards, position, ways};
use crate::board::Grid;

pub fn fission(store: &mut Store, board: &Grid) -> Result<Form> {
    position::<Fission, 2>(store, board)
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Fission;

const STONES: usize = 0;
const EMPTY: usize = 1;

impl GridGame<2> for Fission {
    const NAME: &str = "fission";
    const LETTERS: &str = "x.#";
}

impl<B: Bits> Ruleset for OnBits<Fission, B, 2> {
    on_bitboards!(Fission, 2);

    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 2>,
        player: Player,
        to: &mut Boards<B, 2>,
    ) -> Result<()> {
        let options = &mut List::new(host.budget(), to);
        let (Board { frame, layers: [stones, empty] }, axis) = (board, AXES[player]);
        let between_empties = frame.step(empty, axis).and(&frame.step(empty, axis.opposite()));
        for stone in stones.and(&between_empties).cells() {
            options.add(board.with(&stone, EMPTY).with(&frame.beside(&stone, axis), STONES))?;
        }
        Ok(())
    }

    /// The stone is in the middle of the three cells.
    fn clicks(
        &self,
        _: &mut dyn Host,
        board: &Board<B, 2>,
        _: Player,
        options: &[Board<B, 2>],
    ) -> Result<Option<Ways>> {
        Ok(Some(ways(Fission::LETTERS, board, options, |changes| {
            Clicks::in_order([Spot::Cell(changes[1].cell)])
        })))
    }

    fn split(&self, host: &mut dyn Host, board: &Board<B, 2>, to: &mut Boards<B, 2>) -> Result<()> {
        let parts = &mut List::new(host.budget(), to);
        board
            .frame
            .regions(board.layers[STONES].clone(), board.in_play())
            .try_for_each(|room| parts.add(board.part(&room)))
    }

    fn key(&self, _: &mut dyn Host, part: Board<B, 2>) -> Result<(Board<B, 2>, Player)> {
        Ok(part.least_image(Player::Right))
    }
}
