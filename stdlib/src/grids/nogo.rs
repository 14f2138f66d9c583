//! NoGo: the players place stones as in Go, but every group has to keep a liberty.

use cgt_runtime::ruleset::Ruleset;
use cgt_runtime::{Error, Form, Host, Player, Result, Store};

use super::bitboard::{Bits, Board, flood, regions};
use super::rules::{Boards, GridGame, List, OnBits, on_bitboards, position};
use crate::board::Grid;

pub fn nogo(store: &mut Store, board: &Grid) -> Result<Form> {
    position::<NoGo, 3>(store, board)
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct NoGo;

const EMPTY: usize = 2;

impl GridGame<3> for NoGo {
    const NAME: &str = "nogo";
    const LETTERS: &str = "xo.#";

    fn validate<B: Bits>(board: &Board<B, 3>) -> Result<()> {
        let Some(stone) = captured(board).first() else { return Ok(()) };
        let place = board.frame.describe(&stone);
        Err(Error::domain(format!("the group at {place} has no liberty")))
    }
}

impl<B: Bits> Ruleset for OnBits<NoGo, B, 3> {
    on_bitboards!(NoGo, 3);
    const SMALL: u32 = 11;

    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 3>,
        player: Player,
        to: &mut Boards<B, 3>,
    ) -> Result<()> {
        let options = &mut List::new(host.budget(), to);
        let mut cells = legal(board, player).cells();
        cells.try_for_each(|cell| options.add(board.with(&cell, player as usize)))
    }

    /// Stones stay for ever, so two of opposite colours are walls to each other.
    fn split(&self, host: &mut dyn Host, board: &Board<B, 3>, to: &mut Boards<B, 3>) -> Result<()> {
        let parts = &mut List::new(host.budget(), to);
        let Board { frame, layers: [left, right, empty] } = board;
        let linked = |cells: &B| {
            let avoiding = |stones: &B| frame.neighbours(&cells.without(stones)).without(stones);
            avoiding(left).or(&avoiding(right))
        };
        regions(empty.clone(), board.in_play(), linked)
            .try_for_each(|region| parts.add(board.part(&region)))
    }

    fn key(&self, _: &mut dyn Host, part: Board<B, 3>) -> Result<(Board<B, 3>, Player)> {
        Ok(part.least_colouring())
    }

    /// A player likes to have moves, to leave few, and to have her stones spread out.
    fn heuristic(&self, board: &Board<B, 3>, player: Player) -> Option<i32> {
        let moves = |player| legal(board, player).count() as i32;
        let liberties = |player| {
            board.frame.neighbours(board.pieces(player)).and(&board.layers[EMPTY]).count() as i32
        };
        let opponent = player.opponent();
        Some(2 * moves(player) - 4 * moves(opponent) + liberties(player) - liberties(opponent))
    }
}

/// The cells where the player may place a stone. It may not take the last liberty of an opposing group, and it
/// needs one of its own: an empty neighbour, or a friendly group that has another.
#[inline]
fn legal<B: Bits>(board: &Board<B, 3>, player: Player) -> B {
    let (frame, empty) = (board.frame, &board.layers[EMPTY]);
    let liberties = |owner: Player| {
        let stones = board.pieces(owner);
        let groups = frame.regions(stones.clone(), stones.clone());
        groups.map(move |group| frame.neighbours(&group).and(empty))
    };
    let spare = liberties(player).filter(|cells| cells.count() > 1);
    let breathing = spare.fold(frame.neighbours(empty).and(empty), |all, cells| all.or(&cells));
    let last = liberties(player.opponent()).filter(|cells| cells.count() == 1);
    last.fold(breathing, |all, cells| all.without(&cells))
}

/// The stones whose groups have no liberty.
fn captured<B: Bits>(board: &Board<B, 3>) -> B {
    let Board { frame, layers: [left, right, empty] } = board;
    let breathing = frame.neighbours(empty);
    let captured = |stones: &B| {
        stones.without(&flood(stones.and(&breathing), stones, |cells| frame.neighbours(cells)))
    };
    captured(left).or(&captured(right))
}
