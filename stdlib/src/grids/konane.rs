//! Konane: a stone captures by jumping, any number of times in one direction.

use cgt_runtime::ruleset::Ruleset;
use cgt_runtime::{Form, Host, Player, Result, Store};

use super::bitboard::{Bits, Board, Direction};
use super::rules::{Boards, GridGame, List, OnBits, on_bitboards, position};
use crate::board::Grid;

pub fn konane(store: &mut Store, board: &Grid) -> Result<Form> {
    position::<Konane, 3>(store, board)
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Konane;

const EMPTY: usize = 2;

impl GridGame<3> for Konane {
    const NAME: &str = "konane";
    const LETTERS: &str = "xo.#";
}

impl<B: Bits> Ruleset for OnBits<Konane, B, 3> {
    on_bitboards!(Konane, 3);

    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 3>,
        player: Player,
        to: &mut Boards<B, 3>,
    ) -> Result<()> {
        let options = &mut List::new(host.budget(), to);
        for stone in board.pieces(player).clone().cells() {
            for direction in Direction::ORTHOGONAL {
                let (mut at, mut vacated) = (stone.clone(), stone.clone());
                loop {
                    let victim =
                        board.frame.step(&at, direction).and(board.pieces(player.opponent()));
                    at = board.frame.step(&victim, direction).and(&board.layers[EMPTY]);
                    if at.is_empty() {
                        break;
                    }
                    vacated = vacated.or(&victim);
                    options.add(board.with(&vacated, EMPTY).with(&at, player as usize))?;
                }
            }
        }
        Ok(())
    }

    fn key(&self, _: &mut dyn Host, part: Board<B, 3>) -> Result<(Board<B, 3>, Player)> {
        Ok(part.least_colouring())
    }
}
