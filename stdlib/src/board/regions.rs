//! Lines and regions of a grid: what moves and splitting are made of.

use cgt_runtime::{Budget, Result};
use smallvec::SmallVec;

use super::Grid;

/// A row and a column, counted from 0 at the top left.
pub type Cell = (usize, usize);
/// So many rows down and so many columns to the right.
pub type Step = (isize, isize);

impl Grid {
    /// To the right, down, to the left and up.
    pub const STEPS: [Step; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
    /// Those, and the diagonals.
    pub const KING_STEPS: [Step; 8] =
        [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

    #[inline]
    pub fn place(&self, (row, column): Cell) -> usize {
        row * self.width + column
    }

    /// The cell, unless it is outside.
    #[inline]
    pub fn cell_at(&self, row: i64, column: i64) -> Option<Cell> {
        let within = |index: i64, size| usize::try_from(index).ok().filter(|index| *index < size);
        within(row, self.height).zip(within(column, self.width))
    }

    /// The cell one step away, unless that is off the board.
    #[inline]
    pub fn step(&self, (row, column): Cell, (down, right): Step) -> Option<Cell> {
        let (row, column) = (row.wrapping_add_signed(down), column.wrapping_add_signed(right));
        (row < self.height && column < self.width).then_some((row, column))
    }

    /// Visits each grid that comes of writing `new` over a line of cells that spells `old`. The two
    /// have the same length, which is not 0.
    pub fn rewrites(
        &self,
        [old, new]: [&[u8]; 2],
        (down, right): Step,
        mut visit: impl FnMut(Self) -> Result<()>,
    ) -> Result<()> {
        let starts = |size: usize, step: isize| {
            let reach = step.unsigned_abs().saturating_mul(old.len() - 1);
            if step < 0 { reach..size } else { 0..size.saturating_sub(reach) }
        };
        let stride = down.wrapping_mul(self.width as isize).wrapping_add(right);
        for row in starts(self.height, down) {
            for column in starts(self.width, right) {
                let start = self.place((row, column));
                let line =
                    || (0..old.len() as isize).map(|i| start.wrapping_add_signed(i * stride));
                if line().zip(old).all(|(place, &letter)| self.cells[place] == letter) {
                    let mut result = self.clone();
                    line().zip(new).for_each(|(place, &letter)| result.cells[place] = letter);
                    visit(result)?;
                }
            }
        }
        Ok(())
    }

    /// Visits each connected region of the cells that are not walls, cropped to its own rectangle,
    /// the rest of which is walled.
    pub fn components<const N: usize>(
        &self,
        wall: u8,
        steps: [Step; N],
        budget: &Budget,
        mut visit: impl FnMut(Self),
    ) -> Result<()> {
        let mut unseen = SmallVec::<[u8; 128]>::from_slice(&self.cells);
        let mut region = SmallVec::<[Cell; 64]>::new();
        let (mut start, mut area) = (0, 0);
        while let Some(skipped) = unseen[start..].iter().position(|&letter| letter != wall) {
            budget.tick()?;
            start += skipped;
            self.flood(start, wall, steps, &mut unseen, &mut region);
            let (top, mut left) = region[0];
            let (mut bottom, mut right) = region[0];
            for &(row, column) in &region {
                (bottom, left, right) = (bottom.max(row), left.min(column), right.max(column));
            }
            let (height, width) = (bottom - top + 1, right - left + 1);
            area += height * width;
            budget.reserve(area as u64, 1)?;
            let mut cells = vec![wall; height * width];
            for &(row, column) in &region {
                cells[(row - top) * width + column - left] = self.cells[self.place((row, column))];
            }
            visit(Self { height, width, cells });
        }
        Ok(())
    }

    /// Lists the region of a cell, and walls it up in `unseen`.
    #[inline]
    fn flood<const N: usize>(
        &self,
        start: usize,
        wall: u8,
        steps: [Step; N],
        unseen: &mut [u8],
        region: &mut SmallVec<[Cell; 64]>,
    ) {
        region.clear();
        region.push((start / self.width, start % self.width));
        unseen[start] = wall;
        let mut done = 0;
        while let Some(&cell) = region.get(done) {
            done += 1;
            for step in steps {
                if let Some(next) = self.step(cell, step)
                    && std::mem::replace(&mut unseen[self.place(next)], wall) != wall
                {
                    region.push(next);
                }
            }
        }
    }
}
