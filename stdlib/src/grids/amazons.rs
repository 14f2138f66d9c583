//! Amazons: an amazon moves like a chess queen, then shoots an arrow in the same way, which burns the
//! cell where it lands.

use cgt_runtime::ruleset::clicks::{Clicks, Spot, Ways};
use cgt_runtime::ruleset::{Ruleset, value};
use cgt_runtime::short::Game;
use cgt_runtime::{Form, Host, Player, Result, Store};

use super::bitboard::{Bits, Board, Direction, Frame, flood, regions};
use super::rules::{Boards, GridGame, List, OnBits, on_bitboards, position, ways};
use crate::board::Grid;

pub fn amazons(store: &mut Store, board: &Grid) -> Result<Form> {
    position::<Amazons, 3>(store, board)
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Amazons;

const EMPTY: usize = 2;

impl GridGame<3> for Amazons {
    const NAME: &str = "amazons";
    const LETTERS: &str = "xo.#";

    /// A room that Left has to herself is worth the most moves that she can make there. Each burns a
    /// cell, so one line of play that wastes none settles the value.
    fn shortcut<B: Bits>(store: &mut Store, key: &Board<B, 3>) -> Result<Option<Game>> {
        if !key.pieces(Player::Right).is_empty() {
            return Ok(None);
        }
        let (rules, mut options) = (OnBits::<Self, B, 3>::default(), Vec::new());
        rules.moves(store, key, Player::Left, &mut options)?;
        let cells = i64::from(key.layers[EMPTY].count());
        let rest = store.games.integer(cells - 1)?;
        for option in options {
            store.budget().tick()?;
            let (amazons, room) = (option.pieces(Player::Left).clone(), option.in_play());
            if flood(amazons, &room, |cells| key.frame.surroundings(cells)) == room
                && value(store, &rules, &option)? == Some(rest)
            {
                return store.games.integer(cells).map(Some);
            }
        }
        Ok(None)
    }
}

impl<B: Bits> Ruleset for OnBits<Amazons, B, 3> {
    on_bitboards!(Amazons, 3);

    #[inline]
    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 3>,
        player: Player,
        to: &mut Boards<B, 3>,
    ) -> Result<()> {
        let options = &mut List::new(host.budget(), to);
        for amazon in board.pieces(player).clone().cells() {
            let lifted = board.with(&amazon, EMPTY);
            for landing in queen_moves(board.frame, &amazon, &board.layers[EMPTY]).cells() {
                let moved = lifted.with(&landing, player as usize);
                for arrow in queen_moves(board.frame, &landing, &moved.layers[EMPTY]).cells() {
                    options.add(moved.without(&arrow))?;
                }
            }
        }
        Ok(())
    }

    /// An arrow may be shot back to where the amazon stood.
    fn clicks(
        &self,
        _: &mut dyn Host,
        board: &Board<B, 3>,
        _: Player,
        options: &[Board<B, 3>],
    ) -> Result<Option<Ways>> {
        Ok(Some(ways(Amazons::LETTERS, board, options, |changes| {
            let back = changes.iter().filter(|it| it.old != b'.' && it.new == b'#');
            Clicks::of_cells(changes).then(back.map(|it| Spot::Cell(it.cell)))
        })))
    }

    /// Only walls divide the board. A room has no moves unless an amazon is next to an empty cell.
    #[inline]
    fn split(&self, host: &mut dyn Host, board: &Board<B, 3>, to: &mut Boards<B, 3>) -> Result<()> {
        let parts = &mut List::new(host.budget(), to);
        let Board { frame, layers: [left, right, empty] } = board;
        let mobile = left.or(right).and(&frame.surroundings(empty));
        regions(mobile, board.in_play(), |cells| frame.surroundings(cells))
            .try_for_each(|room| parts.add(board.part(&room)))
    }

    #[inline]
    fn key(&self, _: &mut dyn Host, part: Board<B, 3>) -> Result<(Board<B, 3>, Player)> {
        Ok(part.least_colouring())
    }
}

#[inline]
fn queen_moves<B: Bits>(frame: Frame, from: &B, empty: &B) -> B {
    let rays = |directions: [Direction; 4]| {
        directions.iter().fold(B::default(), |rays, &way| rays.or(&frame.ray(from, way, empty)))
    };
    rays(Direction::ORTHOGONAL).or(&rays(Direction::DIAGONAL))
}
