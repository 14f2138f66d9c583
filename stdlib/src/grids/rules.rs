//! The rules of a game on a bitboard, which are written once for boards of every size.

use std::hash::Hash;
use std::marker::PhantomData;

use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::{self, Margins, PureRules, value};
use cgt_runtime::short::Game;
use cgt_runtime::{Budget, Form, Player, Result, Store};
use num_bigint::BigUint;

use super::bitboard::{Bits, Board, Frame, Word};
use crate::board::Grid;

/// [`PureRules`] whose positions are boards of `N` layers. The methods mean what they do there.
pub trait GridRules<const N: usize>: Clone + Default + Eq + Hash + Send + Sync + 'static {
    const NAME: &str;
    /// The letter of each layer, and then those for a cell that is out of play.
    const LETTERS: &str;
    const IS_IMPARTIAL: bool = false;
    const MAY_LOOP: bool = false;
    const IS_ALL_SMALL: bool = false;
    const SMALL: u32 = 8;

    /// Refuses a board that is not a position of the game.
    fn validate<B: Bits>(_: &Board<B, N>) -> Result<()> {
        Ok(())
    }

    fn moves<B: Bits>(board: &Board<B, N>, player: Player, options: &mut List<B, N>) -> Result<()>;

    #[inline]
    fn useful_moves<B: Bits>(
        board: &Board<B, N>,
        player: Player,
        options: &mut List<B, N>,
    ) -> Result<()> {
        Self::moves(board, player, options)
    }

    fn split<B: Bits>(board: &Board<B, N>, parts: &mut List<B, N>) -> Result<()> {
        parts.add(board.clone())
    }

    fn key<B: Bits>(part: Board<B, N>) -> (Board<B, N>, Player) {
        (part, Player::Left)
    }

    #[inline]
    fn reduce<B: Bits>(board: &Board<B, N>, parts: &mut List<B, N>) -> Result<()> {
        Self::split(board, parts)
    }

    fn shortcut<B: Bits>(_: &mut Store, _: &Board<B, N>) -> Result<Option<Game>> {
        Ok(None)
    }

    #[inline]
    fn size<B: Bits>(board: &Board<B, N>) -> Option<u32> {
        Some(board.in_play().count())
    }

    fn heuristic<B: Bits>(_: &Board<B, N>, _: Player) -> Option<i32> {
        None
    }

    fn margins<B: Bits>(_: &Board<B, N>, _: Player, _thresholds: Margins) -> Option<Margins> {
        None
    }
}

/// A list of boards that stays within the budget.
pub struct List<'a, B, const N: usize> {
    boards: &'a mut Vec<Board<B, N>>,
    budget: &'a Budget,
}

impl<'a, B: Bits, const N: usize> List<'a, B, N> {
    #[inline]
    pub fn new(budget: &'a Budget, boards: &'a mut Vec<Board<B, N>>) -> Self {
        Self { boards, budget }
    }

    #[inline]
    pub fn add(&mut self, board: Board<B, N>) -> Result<()> {
        // Boards that fit a word have too few options to need watching.
        if B::IS_WIDE {
            self.budget.tick()?;
            self.budget.reserve(self.boards.len() as u64, N * board.frame.area() as usize / 8)?;
        }
        self.boards.push(board);
        Ok(())
    }

    /// Accounts for a step towards more boards, whose number its board does not bound.
    pub fn admit(&self) -> Result<()> {
        self.budget.tick()?;
        self.budget.reserve(self.boards.len() as u64, size_of::<Board<B, N>>())
    }
}

/// The rules `G`, played on sets of the type `B`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct OnBits<G, B, const N: usize>(PhantomData<(G, B)>);

impl<G: GridRules<N>, B: Bits, const N: usize> PureRules for OnBits<G, B, N> {
    type Position = Board<B, N>;
    const MAY_LOOP: bool = G::MAY_LOOP;
    const IS_ALL_SMALL: bool = G::IS_ALL_SMALL;
    const SMALL: u32 = G::SMALL;

    fn moves(
        &self,
        budget: &Budget,
        board: &Board<B, N>,
        player: Player,
        options: &mut Vec<Board<B, N>>,
    ) -> Result<()> {
        G::moves(board, player, &mut List::new(budget, options))
    }

    fn text(&self, board: &Board<B, N>) -> String {
        format!("{}(\"{}\")", G::NAME, board.grid(G::LETTERS))
    }

    fn diagram(&self, board: &Board<B, N>) -> Option<Diagram> {
        Some(board.grid(G::LETTERS).diagram())
    }

    fn is_impartial(&self, _: &Board<B, N>) -> bool {
        G::IS_IMPARTIAL
    }

    #[inline]
    fn split(
        &self,
        budget: &Budget,
        board: &Board<B, N>,
        parts: &mut Vec<Board<B, N>>,
    ) -> Result<()> {
        G::split(board, &mut List::new(budget, parts))
    }

    #[inline]
    fn key(&self, part: Board<B, N>) -> (Board<B, N>, Player) {
        G::key(part)
    }

    #[inline]
    fn reduce(
        &self,
        budget: &Budget,
        board: &Board<B, N>,
        parts: &mut Vec<Board<B, N>>,
    ) -> Result<()> {
        G::reduce(board, &mut List::new(budget, parts))
    }

    #[inline]
    fn useful_moves(
        &self,
        budget: &Budget,
        board: &Board<B, N>,
        player: Player,
        options: &mut Vec<Board<B, N>>,
    ) -> Result<()> {
        G::useful_moves(board, player, &mut List::new(budget, options))
    }

    fn shortcut(&self, store: &mut Store, key: &Board<B, N>) -> Result<Option<Game>> {
        if size_of::<B>() > size_of::<Word>()
            && let Some(key) = key.narrow()
        {
            return value(store, &OnBits::<G, Word, N>::default(), &key);
        }
        G::shortcut(store, key)
    }

    #[inline]
    fn size(&self, board: &Board<B, N>) -> Option<u32> {
        G::size(board)
    }

    #[inline]
    fn heuristic(&self, board: &Board<B, N>, player: Player) -> Option<i32> {
        G::heuristic(board, player)
    }

    #[inline]
    fn margins(&self, board: &Board<B, N>, player: Player, thresholds: Margins) -> Option<Margins> {
        G::margins(board, player, thresholds)
    }
}

/// The board of a grid, if it is a position of the game.
pub fn read<G: GridRules<N>, B: Bits, const N: usize>(grid: &Grid) -> Result<Board<B, N>> {
    let grid = grid.spelled_with(G::LETTERS)?;
    let frame = Frame::checked(grid.height as u64, grid.width as u64)?;
    let board = Board::read(frame, &grid.cells, G::LETTERS);
    G::validate(&board).map(|()| board)
}

/// The position on a board, in machine words if it fits.
pub fn position<G: GridRules<N>, const N: usize>(store: &mut Store, grid: &Grid) -> Result<Form> {
    let board = read::<G, BigUint, N>(grid)?;
    match board.narrow() {
        Some(board) => ruleset::position(store, &OnBits::<G, Word, N>::default(), board),
        None => ruleset::position(store, &OnBits::<G, BigUint, N>::default(), board),
    }
}

/// The board of this size that is filled by repeating the rows of a tile.
pub fn tiled(height: u64, width: u64, tile: &[&str]) -> Result<Grid> {
    let frame = Frame::checked(height, width)?;
    let (height, width) = (frame.height() as usize, frame.width() as usize);
    let rows = tile.iter().cycle().take(height);
    Ok(Grid {
        height,
        width,
        cells: rows.flat_map(|row| row.bytes().cycle().take(width)).collect(),
    })
}
