//! The geometry of a rectangle whose cells are numbered row by row.
//!
//! A rectangle that fits on a chessboard is numbered as the corner of one, where each row is a byte.

use az::StrictAs;
use cgt_runtime::{Error, Result};

use super::{Bits, linked, regions};

/// Rows down, and columns to the right.
#[derive(Clone, Copy)]
pub struct Direction(pub i8, pub i8);

impl Direction {
    pub const NORTH: Self = Self(-1, 0);
    pub const SOUTH: Self = Self(1, 0);
    pub const WEST: Self = Self(0, -1);
    pub const EAST: Self = Self(0, 1);
    pub const NORTHWEST: Self = Self(-1, -1);
    pub const NORTHEAST: Self = Self(-1, 1);
    pub const ORTHOGONAL: [Self; 4] = [Self::NORTH, Self::WEST, Self::EAST, Self::SOUTH];
    pub const DIAGONAL: [Self; 4] = [Self::NORTHWEST, Self::NORTHEAST, Self(1, -1), Self(1, 1)];

    pub const fn opposite(self) -> Self {
        Self(-self.0, -self.1)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Frame {
    /// The height in the upper half and the width in the lower, to be hashed and compared at once.
    sides: u32,
}

impl Frame {
    const MOST_CELLS: u64 = u16::MAX as u64;

    pub fn checked(height: u64, width: u64) -> Result<Self> {
        match height.saturating_mul(width) {
            0 => Ok(Self::default()),
            1..=Self::MOST_CELLS => {
                Ok(Self::new(height.strict_as::<u32>(), width.strict_as::<u32>()))
            }
            _ => Err(Error::limit(format!("the limit for a board is {} cells", Self::MOST_CELLS))),
        }
    }

    #[inline]
    fn new(height: u32, width: u32) -> Self {
        Self { sides: height << 16 | width }
    }

    #[inline]
    pub fn height(self) -> u32 {
        self.sides >> 16
    }

    #[inline]
    pub fn width(self) -> u32 {
        self.sides & 0xffff
    }

    #[inline]
    pub fn area(self) -> u32 {
        self.height() * self.width()
    }

    #[inline]
    fn fits_chessboard(self) -> bool {
        self.height() <= 8 && self.width() <= 8
    }

    /// The distance between a cell and the one below it.
    #[inline]
    pub fn stride(self) -> u32 {
        if self.fits_chessboard() { 8 } else { self.width() }
    }

    /// The numbers of the cells, in reading order.
    pub fn indices(self) -> impl Iterator<Item = u32> {
        (0..self.area()).map(move |i| i / self.width() * self.stride() + i % self.width())
    }

    pub fn cells<B: Bits>(self) -> B {
        self.corners(1, 1).unwrap_or_default()
    }

    /// The top left cells of all the rectangles of a size, if there is one.
    #[inline(always)]
    pub fn corners<B: Bits>(self, height: u32, width: u32) -> Option<B> {
        let (rows, columns) =
            (self.height().checked_sub(height)?, self.width().checked_sub(width)?);
        let column =
            B::first_column(self.stride(), rows + 1).and(&B::below(rows * self.stride() + 1));
        Some(column.times(&B::below(columns + 1)))
    }

    /// Where the first of these cells is, for an error.
    pub fn describe(self, cells: &impl Bits) -> String {
        let (row, column) = (cells.start() / self.stride(), cells.start() % self.stride());
        format!("row {}, column {}", row + 1, column + 1)
    }

    /// The cells one step away. Like the neighbours, they may include some beyond the frame.
    #[inline(always)]
    pub fn step<B: Bits>(self, cells: &B, Direction(down, right): Direction) -> B {
        if B::IS_WIDE && down != 0 && self.height() == 1 {
            return B::default();
        }
        let edge = || B::first_column(self.stride(), self.height() + 1);
        let cells = match right {
            1 => cells.raised(1).without(&edge()),
            -1 => cells.without(&edge()).lowered(1),
            _ => cells.clone(),
        };
        match down {
            1 => cells.raised(self.stride()),
            -1 => cells.lowered(self.stride()),
            _ => cells,
        }
    }

    /// The cells one step away in this direction or its opposite.
    #[inline(always)]
    pub fn beside<B: Bits>(self, cells: &B, direction: Direction) -> B {
        self.step(cells, direction).or(&self.step(cells, direction.opposite()))
    }

    /// The cells that share a side with one of these.
    #[inline(always)]
    pub fn neighbours<B: Bits>(self, cells: &B) -> B {
        self.beside(cells, Direction::EAST).or(&self.beside(cells, Direction::SOUTH))
    }

    /// The components of some cells that hold one of the `seeds`, by certain links only: those from a cell of `down`
    /// to the one below it, and from a cell of `across` to the one on its right.
    #[inline(always)]
    pub fn linked_regions<B: Bits>(
        self,
        seeds: B,
        cells: B,
        down: B,
        across: B,
    ) -> impl Iterator<Item = B> {
        let stride = self.stride();
        regions(
            seeds,
            cells,
            #[inline(always)]
            move |cells| linked(cells, &down, stride).or(&linked(cells, &across, 1)),
        )
    }

    /// The same, where any two cells that share a side are linked.
    #[inline(always)]
    pub fn regions<B: Bits>(self, seeds: B, cells: B) -> impl Iterator<Item = B> {
        let links = |direction| cells.and(&self.step(&cells, direction));
        let (down, across) = (links(Direction::NORTH), links(Direction::WEST));
        self.linked_regions(seeds, cells, down, across)
    }

    /// These cells, and those that share a side or a corner with one of them.
    #[inline(always)]
    pub fn surroundings<B: Bits>(self, cells: &B) -> B {
        let band = cells.or(&self.beside(cells, Direction::EAST));
        band.or(&self.beside(&band, Direction::SOUTH))
    }

    /// The open cells that can be reached from these in a straight line over open cells.
    #[inline(always)]
    pub fn ray<B: Bits>(self, from: &B, direction: Direction, open: &B) -> B {
        let (mut ray, mut tip) = (B::default(), self.step(from, direction).and(open));
        while !tip.is_empty() {
            ray = ray.or(&tip);
            tip = self.step(&tip, direction).and(open);
        }
        ray
    }

    /// The least rectangle round some cells, and the number of its first cell.
    #[inline]
    pub(super) fn bounds<B: Bits>(self, cells: &B) -> (Self, u32) {
        let measure = |stride: u32, height: u32| {
            let (top, bottom) = (cells.start() / stride, (cells.end() - 1) / stride);
            let (mut columns, mut rows) = (cells.clone(), 1);
            while rows < height {
                columns = columns.or(&columns.lowered(rows * stride));
                rows *= 2;
            }
            let columns = columns.and(&B::below(stride));
            let left = columns.start();
            (Self::new(bottom + 1 - top, columns.end() - left), top * stride + left)
        };
        if self.fits_chessboard() { measure(8, 8) } else { measure(self.width(), self.height()) }
    }

    /// Renumbers cells for the rectangle round them, which starts at `corner`.
    #[inline]
    pub(super) fn crop<B: Bits>(self, cells: &B, inner: Self, corner: u32) -> B {
        let cells = cells.lowered(corner);
        if inner.stride() == self.stride() || inner.height() == 1 {
            return cells;
        }
        inner.gather(|row| cells.lowered(row * self.stride()))
    }

    /// Puts together the rows, each of which is given by the lowest bits of a set.
    #[inline]
    fn gather<B: Bits>(self, row: impl Fn(u32) -> B) -> B {
        let mask = B::below(self.width());
        (0..self.height())
            .fold(B::default(), |rows, i| rows.or(&row(i).and(&mask).raised(i * self.stride())))
    }

    /// Exchanges top and bottom.
    #[inline]
    pub(super) fn flip<B: Bits>(self, cells: &B) -> B {
        if self.fits_chessboard() {
            return B::from_word(cells.word().swap_bytes()).lowered(64 - 8 * self.height());
        }
        self.gather(|row| cells.lowered((self.height() - 1 - row) * self.width()))
    }

    #[inline]
    pub(super) fn half_turn<B: Bits>(self, cells: &B) -> B {
        cells.reversed(self.height().saturating_sub(1) * self.stride() + self.width())
    }

    #[inline]
    pub(super) fn transposed(self) -> Self {
        Self::new(self.width(), self.height())
    }

    /// Exchanges rows and columns. On a chessboard, this swaps the off-diagonal quarters of every
    /// block of side 2, then 4, then 8.
    #[inline]
    pub(super) fn transpose<B: Bits>(self, cells: &B) -> B {
        const SWAPS: [(u32, u64); 3] =
            [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0x0000_0000_f0f0_f0f0)];
        if self.fits_chessboard() {
            return B::from_word(SWAPS.iter().fold(cells.word(), |word, (distance, quarters)| {
                let difference = (word ^ word >> distance) & quarters;
                word ^ difference ^ difference << distance
            }));
        }
        cells.clone().cells().fold(B::default(), |image, cell| {
            let (row, column) = (cell.start() / self.width(), cell.start() % self.width());
            image.or(&B::single(column * self.height() + row))
        })
    }
}
