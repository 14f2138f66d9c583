//! Cram: Domineering in which either player may place a domino either way.

use cgt_runtime::ruleset::Ruleset;
use cgt_runtime::short::Game;
use cgt_runtime::{Form, Host, Outcome, Player, Result, Store};

use super::bitboard::{Bits, Board};
use super::domineering::{AXES, Domineering, place, refuse_if_hopeless};
use super::rules::{Boards, GridGame, List, OnBits, on_bitboards, position};
use crate::board::Grid;
use crate::heaps::dawsons_kayles;

pub fn cram(store: &mut Store, board: &Grid) -> Result<Form> {
    position::<Cram, 1>(store, board)
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Cram;

impl GridGame<1> for Cram {
    const NAME: &str = "cram";
    const LETTERS: &str = ".#";

    /// A row is Dawson's Kayles.
    fn shortcut<B: Bits>(store: &mut Store, key: &Board<B, 1>) -> Result<Option<Game>> {
        let frame = key.frame;
        if frame.height() == 1 {
            return dawsons_kayles(store, frame.width().into(), false).map(Some);
        }
        if OnBits::<Self, B, 1>::default().outcome(store, key, false)? == Some(Outcome::P) {
            return Ok(Some(Game::ZERO));
        }
        refuse_if_hopeless(key).map(|()| None)
    }
}

impl<B: Bits> Ruleset for OnBits<Cram, B, 1> {
    on_bitboards!(Cram, 1);
    const SMALL: u32 = 12;

    #[inline]
    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 1>,
        _: Player,
        to: &mut Boards<B, 1>,
    ) -> Result<()> {
        let options = &mut List::new(host.budget(), to);
        AXES.into_iter().try_for_each(|axis| place(board, &board.layers[0], axis, options))
    }

    fn is_impartial(&self, _: &Board<B, 1>) -> bool {
        true
    }

    #[inline]
    fn split(&self, host: &mut dyn Host, board: &Board<B, 1>, to: &mut Boards<B, 1>) -> Result<()> {
        OnBits::<Domineering, B, 1>::default().split(host, board, to)
    }

    #[inline]
    fn key(&self, _: &mut dyn Host, part: Board<B, 1>) -> Result<(Board<B, 1>, Player)> {
        Ok(part.least_image(Player::Left))
    }

    /// On a full rectangle with even sides, the second player wins by answering each domino with its image
    /// under a half turn. With one even side, the first player takes the centre and then does the same.
    fn outcome(
        &self,
        _: &mut dyn Host,
        board: &Board<B, 1>,
        is_misere: bool,
    ) -> Result<Option<Outcome>> {
        let Board { frame, layers: [empty] } = board;
        let is_symmetric =
            frame.area() > 0 && frame.area() % 2 == 0 && empty.count() == frame.area();
        let outcome = if frame.height() % 2 == frame.width() % 2 { Outcome::P } else { Outcome::N };
        Ok((is_symmetric && !is_misere).then_some(outcome))
    }
}
