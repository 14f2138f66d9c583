//! Chomp: a player eats a square of chocolate, with all that is below it and to its right. Nobody
//! may eat the poisoned square at the top left.

mod table;

use cgt_runtime::ruleset::Ruleset;
use cgt_runtime::ruleset::clicks::{Clicks, Spot, Ways};
use cgt_runtime::short::Game;
use cgt_runtime::{Error, Form, Host, Outcome, Player, Result, Store};

use super::bitboard::{Bits, Board, Direction};
use super::rules::{Boards, GridGame, List, OnBits, on_bitboards, position, ways};
use crate::board::Grid;

pub fn chomp(store: &mut Store, board: &Grid) -> Result<Form> {
    position::<Chomp, 1>(store, board)
}

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Chomp;

impl GridGame<1> for Chomp {
    const NAME: &str = "chomp";
    const LETTERS: &str = ".#";

    fn validate<B: Bits>(board: &Board<B, 1>) -> Result<()> {
        let Board { frame, layers: [bar] } = board;
        let eaten = frame.cells::<B>().without(bar);
        let behind = frame.step(&eaten, Direction::EAST).or(&frame.step(&eaten, Direction::SOUTH));
        let Some(square) = behind.and(bar).first() else { return Ok(()) };
        let place = board.frame.describe(&square);
        Err(Error::domain(format!("the square at {place} is below or right of an eaten one")))
    }

    fn shortcut<B: Bits>(
        store: &mut Store,
        Board { frame, layers: [bar] }: &Board<B, 1>,
    ) -> Result<Option<Game>> {
        let length = |row: u32| {
            bar.lowered(row * frame.stride()).and(&B::below(frame.width())).count() as usize
        };
        let rows = Vec::from_iter((0..frame.height()).map(length));
        let grundy =
            if let [only] = rows[..] { only - 1 } else { table::grundy(store, &rows)?.into() };
        store.games.nimber((grundy as i64).into()).map(Some)
    }

    /// A bar never falls apart, so values serve it as well as a search.
    fn size<B: Bits>(_: &Board<B, 1>) -> Option<u32> {
        None
    }
}

impl<B: Bits> Ruleset for OnBits<Chomp, B, 1> {
    on_bitboards!(Chomp, 1);

    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board<B, 1>,
        _: Player,
        to: &mut Boards<B, 1>,
    ) -> Result<()> {
        let options = &mut List::new(host.budget(), to);
        let mut edible = board.layers[0].without(&B::single(0)).cells();
        edible.try_for_each(|square| {
            let (place, stride) = (square.start(), board.frame.stride());
            let bite: B =
                board.frame.corners(place / stride + 1, place % stride + 1).unwrap_or_default();
            options.add(board.without(&bite.raised(place)))
        })
    }

    /// A bite is made at its top left square.
    fn clicks(
        &self,
        _: &mut dyn Host,
        board: &Board<B, 1>,
        _: Player,
        options: &[Board<B, 1>],
    ) -> Result<Option<Ways>> {
        Ok(Some(ways(Chomp::LETTERS, board, options, |changes| {
            Clicks::in_order([Spot::Cell(changes[0].cell)])
        })))
    }

    fn is_impartial(&self, _: &Board<B, 1>) -> bool {
        true
    }

    fn split(&self, host: &mut dyn Host, board: &Board<B, 1>, to: &mut Boards<B, 1>) -> Result<()> {
        let parts = &mut List::new(host.budget(), to);
        let [bar] = &board.layers;
        if bar.is_empty() { Ok(()) } else { parts.add(board.part(bar)) }
    }

    fn key(&self, _: &mut dyn Host, part: Board<B, 1>) -> Result<(Board<B, 1>, Player)> {
        let is_tall = part.frame.height() > part.frame.width();
        Ok((if is_tall { part.transposed() } else { part }, Player::Left))
    }

    /// Gale: the first player wins a whole bar. If eating the last square loses, she can steal the reply.
    fn outcome(
        &self,
        _: &mut dyn Host,
        board: &Board<B, 1>,
        is_misere: bool,
    ) -> Result<Option<Outcome>> {
        let area = board.frame.area();
        Ok((!is_misere && area > 1 && board.layers[0].count() == area).then_some(Outcome::N))
    }
}
