//! The rules of a game on a bitboard, which are written once for boards of every size.
//!
//! A game `G` implements [`GridGame`], and `OnBits<G, B, N>` implements [`Ruleset`] for every type `B` of
//! sets of cells. That `impl` starts with [`on_bitboards!`].

use std::marker::PhantomData;

use cgt_runtime::ruleset::clicks::{Clicks, Ways, Written, changes};
use cgt_runtime::ruleset::{self, Ruleset};
use cgt_runtime::short::Game;
use cgt_runtime::{Budget, Form, Result, Store};

use super::bitboard::{Bits, Board, Frame, Wide, Word};
use crate::board::Grid;

/// What [`on_bitboards!`] needs to know of a game whose boards have `N` layers.
pub trait GridGame<const N: usize>: Default {
    const NAME: &str;
    /// The letter of each layer, and then those for a cell that is out of play.
    const LETTERS: &str;

    /// Refuses a board that is not a position of the game.
    fn validate<B: Bits>(_: &Board<B, N>) -> Result<()> {
        Ok(())
    }

    /// The [shortcut](Ruleset::shortcut) for a key that is already in the narrowest type that holds it.
    fn shortcut<B: Bits>(_: &mut Store, _: &Board<B, N>) -> Result<Option<Game>> {
        Ok(None)
    }

    /// By default, the [size](Ruleset::size) is the number of cells in play.
    #[inline]
    fn size<B: Bits>(board: &Board<B, N>) -> Option<u32> {
        Some(board.in_play().count())
    }
}

/// The game `G`, played on sets of the type `B`.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct OnBits<G, B, const N: usize>(PhantomData<(G, B)>);

/// The items that every `impl<B: Bits> Ruleset for OnBits<$game, B, $layers>` has in common.
macro_rules! on_bitboards {
    ($game:ty, $layers:literal) => {
        type Position = Board<B, $layers>;
        const PURE: Option<cgt_runtime::ruleset::Pure<Self>> = cgt_runtime::ruleset::Pure::YES;

        fn write(
            &self,
            _: &mut dyn Host,
            board: &Self::Position,
            page: &mut cgt_runtime::short::Page,
        ) -> Result<()> {
            page.push(&format!("{}(\"{}\")", <$game>::NAME, board.grid(<$game>::LETTERS)));
            Ok(())
        }

        fn diagram(
            &self,
            _: &mut dyn Host,
            board: &Self::Position,
        ) -> Result<Option<cgt_runtime::form::Diagram>> {
            Ok(Some(board.grid(<$game>::LETTERS).diagram()))
        }

        #[inline]
        fn shortcut(
            &self,
            host: &mut dyn Host,
            key: &Self::Position,
        ) -> Result<Option<cgt_runtime::short::Game>> {
            use $crate::grids::bitboard::Word;
            if size_of::<B>() > size_of::<Word>()
                && let Some(key) = key.narrow()
            {
                let rules = OnBits::<$game, Word, $layers>::default();
                return cgt_runtime::ruleset::value(host.store(), &rules, &key);
            }
            <$game>::shortcut(host.store(), key)
        }

        fn compiled(&self, store: &mut Store, board: &Self::Position) -> Result<Option<Form>> {
            use $crate::grids::bitboard::Word;
            let narrow = board.narrow().filter(|_| size_of::<B>() > size_of::<Word>());
            let rules = OnBits::<$game, Word, $layers>::default();
            narrow.map(|board| cgt_runtime::ruleset::position(store, &rules, board)).transpose()
        }

        #[inline]
        fn size(&self, board: &Self::Position) -> Option<u32> {
            <$game>::size(board)
        }
    };
}
pub(super) use on_bitboards;

pub type Boards<B, const N: usize> = Vec<Board<B, N>>;

/// A list of boards that stays within the budget.
pub struct List<'a, B, const N: usize> {
    boards: &'a mut Boards<B, N>,
    budget: &'a Budget,
}

impl<'a, B: Bits, const N: usize> List<'a, B, N> {
    #[inline]
    pub fn new(budget: &'a Budget, boards: &'a mut Boards<B, N>) -> Self {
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

/// The clicks of each option, from the cells that it changes.
pub fn ways<B: Bits, const N: usize>(
    letters: &str,
    board: &Board<B, N>,
    options: &[Board<B, N>],
    clicks: fn(&[Written]) -> Clicks,
) -> Ways {
    let before = board.grid(letters).cells;
    let way = |option: &Board<B, N>| clicks(&changes(&before, &option.grid(letters).cells));
    options.iter().map(way).enumerate().collect()
}

/// The board of a grid, if it is a position of the game.
pub fn read<G: GridGame<N>, B: Bits, const N: usize>(grid: &Grid) -> Result<Board<B, N>> {
    let grid = grid.spelled_with(G::LETTERS)?;
    let frame = Frame::checked(grid.height as u64, grid.width as u64)?;
    let board = Board::read(frame, &grid.cells, G::LETTERS);
    G::validate(&board).map(|()| board)
}

/// The position on a board, in machine words if it fits.
pub fn position<G: GridGame<N>, const N: usize>(store: &mut Store, grid: &Grid) -> Result<Form>
where
    OnBits<G, Word, N>: Ruleset<Position = Board<Word, N>>,
    OnBits<G, Wide, N>: Ruleset<Position = Board<Wide, N>>,
{
    let board = read::<G, Wide, N>(grid)?;
    match board.narrow() {
        Some(board) => ruleset::position(store, &OnBits::<G, Word, N>::default(), board),
        None => ruleset::position(store, &OnBits::<G, Wide, N>::default(), board),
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
