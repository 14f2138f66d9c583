//! Splitting a board, as far as the rules alone show that to be safe.
//!
//! Rules turn letters into others, so a cell can only ever hold the letters that its own leads to.
//! That bounds the placements of each rule that could ever apply. Cells that share one are joined,
//! and no move then touches two regions. In a part, all other cells hold a letter that no rule reads.

use az::StrictAs;
use cgt_runtime::{Budget, Result};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::Move;
use super::compiled::{INERT, MOST_LAYERS};
use super::rule::{Cell, Rule};
use crate::grids::bitboard::{Bits, Board, Direction, linked, regions};

/// A set of layers. If it has the bit beyond them, it stands for every cell of the board.
type Letters = u16;

const ANY: Letters = Letters::MAX;

pub struct Links {
    shapes: IndexSet<Shape, FxBuildHasher>,
    /// The different steps (down, right) from the first cell of a shape to another.
    steps: IndexSet<(u32, i32), FxBuildHasher>,
    has_margins: bool,
    /// Whether no move changes what could ever apply, so that a region never falls apart.
    pub is_fixed: bool,
    /// The layers that tie one step of a move to the next. A board that has them is not split.
    pub markers: Letters,
}

#[derive(PartialEq, Eq, Hash)]
struct Shape {
    height: u32,
    width: u32,
    /// The row and column of each cell, and what it must hold now if it is ever to match.
    cells: SmallVec<[(u32, u32, Letters); 4]>,
    /// The indices of its steps.
    steps: SmallVec<[usize; 4]>,
}

impl Links {
    /// There are none if a rule reads nothing, or if the steps of a move may lie anywhere.
    pub fn of(budget: &Budget, moves: &[Vec<Move>; 2]) -> Result<Option<Self>> {
        let rules = Vec::from_iter(moves.iter().flatten().flat_map(|it| it.0.iter().flatten()));
        let sources = sources(budget, &rules)?;
        let letters = |cell: &Cell| cell.old.map_or(ANY, |layer| sources[usize::from(layer)]);
        let Some(markers) = markers(budget, moves)? else { return Ok(None) };
        let is_reversible = |cell: &Cell| match (cell.old, cell.new) {
            (_, None) => true,
            (Some(old), Some(new)) if new != INERT => sources[usize::from(old)] >> new & 1 == 1,
            _ => false,
        };
        let (shapes, steps) = Default::default();
        let mut links = Self { shapes, steps, has_margins: false, is_fixed: true, markers };
        for rule in rules {
            budget.tick()?;
            if !rule.cells.iter().any(|cell| cell.old.is_some() && !cell.is_run) {
                return Ok(None);
            }
            links.is_fixed &= rule.cells.iter().all(is_reversible);
            let slides = rule.slides();
            if slides.is_empty() {
                let cells = rule.marked().map(|(y, x, cell)| {
                    (y.strict_as::<u32>(), x.strict_as::<u32>(), letters(&cell))
                });
                links.add(
                    rule.height.strict_as::<u32>(),
                    rule.width.strict_as::<u32>(),
                    cells.collect(),
                );
            }
            // A slide of any length is a chain of neighbours.
            for slide in slides {
                let line = slide.before.iter().chain([&slide.run]).chain(&slide.after);
                let all = line.map(letters).fold(0, |all, letters| all | letters);
                let Direction(down, right) = slide.direction;
                let (y, x, falls) =
                    (u32::from(down != 0), u32::from(right != 0), u32::from(down * right < 0));
                links.add(y + 1, x + 1, [(0, falls, all), (y, x - falls, all)][..].into());
                if slide.before.len() + slide.after.len() == 1 {
                    links.add(1, 1, [(0, 0, all)][..].into());
                }
            }
        }
        Ok(Some(links))
    }

    fn add(&mut self, height: u32, width: u32, cells: SmallVec<[(u32, u32, Letters); 4]>) {
        let (top, left, _) = cells[0];
        let index = |&(y, x, _): &(u32, u32, _)| {
            self.steps.insert_full((y - top, x as i32 - left as i32)).0
        };
        let steps = cells[1..].iter().map(index).collect();
        let reaches = |test: &dyn Fn(u32, u32) -> bool| cells.iter().any(|&(y, x, _)| test(y, x));
        self.has_margins |= top > 0
            || !reaches(&|y, _| y + 1 == height)
            || !reaches(&|_, x| x == 0)
            || !reaches(&|_, x| x + 1 == width);
        self.shapes.insert(Shape { height, width, cells, steps });
    }

    #[inline]
    pub fn split<B: Bits, const N: usize>(
        &self,
        board: &Board<B, N>,
        mut add: impl FnMut(Board<B, N>) -> Result<()>,
    ) -> Result<()> {
        let stride = board.frame.stride();
        let distance = |&(down, right): &(u32, i32)| (down * stride).wrapping_add_signed(right);
        // For each step, the cells from which it is taken.
        let mut links: SmallVec<[(B, u32); 4]> =
            self.steps.iter().map(|step| (B::default(), distance(step))).collect();
        let (links, mut usable) = (&mut links[..], B::default());
        for shape in &self.shapes {
            let Some(corners) = shape.corners(board) else { continue };
            let firsts = corners.raised(shape.offset(0, stride));
            for &step in &shape.steps {
                links[step].0 = links[step].0.or(&firsts);
                usable = usable.or(&firsts.raised(links[step].1));
            }
            usable = usable.or(&firsts);
        }
        let adjacent = |cells: &B| {
            let live = links.iter().filter(|(starts, _)| !starts.is_empty());
            live.fold(B::default(), |found, (starts, distance)| {
                found.or(&linked(cells, starts, *distance))
            })
        };
        regions(usable.clone(), usable, adjacent).try_for_each(|region| {
            add(if self.has_margins {
                self.with_margins(board, &region)
            } else {
                board.part(&region)
            })
        })
    }

    /// A part in a frame that also has room for each `?` at the edge of a rule.
    fn with_margins<B: Bits, const N: usize>(
        &self,
        board: &Board<B, N>,
        region: &B,
    ) -> Board<B, N> {
        let (stride, mut extent) = (board.frame.stride(), region.clone());
        for shape in &self.shapes {
            let Some(corners) = shape.corners(board) else { continue };
            let corners = corners.and(&region.lowered(shape.offset(0, stride)));
            let opposite = corners.raised((shape.height - 1) * stride + shape.width - 1);
            extent = extent.or(&corners).or(&opposite);
        }
        board.without(&board.in_play().without(region)).part(&extent)
    }
}

impl Shape {
    #[inline(always)]
    fn offset(&self, cell: usize, stride: u32) -> u32 {
        self.cells[cell].0 * stride + self.cells[cell].1
    }

    /// The top left corners of the placements that could ever apply, if it fits the frame at all.
    #[inline(always)]
    fn corners<B: Bits, const N: usize>(&self, board: &Board<B, N>) -> Option<B> {
        let stride = board.frame.stride();
        let mut corners: B = board.frame.corners(self.height, self.width)?;
        for &(y, x, letters) in self.cells.iter().filter(|cell| cell.2 != ANY) {
            let layers =
                board.layers.iter().enumerate().filter(|(layer, _)| letters >> layer & 1 == 1);
            let holders = layers.fold(B::default(), |cells, (_, layer)| cells.or(layer));
            corners = corners.and(&holders.lowered(y * stride + x));
        }
        Some(corners)
    }
}

/// For each layer, the letters that can turn into it.
fn sources(budget: &Budget, rules: &[&Rule]) -> Result<[Letters; MOST_LAYERS]> {
    let mut sources: [Letters; MOST_LAYERS] = std::array::from_fn(|layer| 1 << layer);
    for rule in rules.iter().cycle().take(MOST_LAYERS * rules.len()) {
        budget.tick()?;
        for cell in &rule.cells {
            if let Some(new) = cell.new.filter(|&new| new != INERT) {
                sources[usize::from(new)] |= cell.old.map_or(ANY, |old| sources[usize::from(old)]);
            }
        }
    }
    Ok(sources)
}

/// A *marker* is a letter that one step writes once, the next step overwrites, and nothing else
/// writes. So it is never on the board between moves, and the two steps share its cell. There are
/// none unless every step but the last of its move has one.
fn markers(budget: &Budget, moves: &[Vec<Move>; 2]) -> Result<Option<Letters>> {
    // What the last steps write, and for each other step, what it writes and what could be its marker.
    let (mut left_behind, mut earlier) = (0, Vec::new());
    for Move(steps) in moves.iter().flatten() {
        let effects = steps.iter().map(|rules| Effect::of(budget, rules));
        let effects = effects.collect::<Result<Vec<_>>>()?;
        left_behind |= effects.last().map_or(0, |last| last.may_write);
        earlier.extend(
            effects.windows(2).map(|it| (it[0].may_write, it[0].writes_once & it[1].erases)),
        );
    }
    let marker = |ties: Letters| {
        (0..MOST_LAYERS).map(|layer| 1 << layer).find(|letter| letter & ties & !left_behind != 0)
    };
    let all = earlier.iter().try_fold(0, |all, &(_, ties)| Some(all | marker(ties)?));
    let is_tidy = |all: &Letters| {
        earlier.iter().all(|&(written, ties)| written & all & !marker(ties).unwrap_or(0) == 0)
    };
    Ok(all.filter(is_tidy))
}

/// What one step of a move does to the letters.
struct Effect {
    /// Those that some rule writes.
    may_write: Letters,
    /// Those that every rule writes in just one cell.
    writes_once: Letters,
    /// Those that every rule reads and overwrites, outside a run.
    erases: Letters,
}

impl Effect {
    fn of(budget: &Budget, rules: &[Rule]) -> Result<Self> {
        let only = |layer: Option<u8>| layer.filter(|&it| it != INERT).map_or(0, |it| 1 << it);
        let mut effect = Self { may_write: 0, writes_once: ANY, erases: ANY };
        for rule in rules {
            budget.tick()?;
            let (mut written, mut again, mut erased): (Letters, Letters, Letters) = (0, 0, 0);
            for cell in &rule.cells {
                again |= only(cell.new) & if cell.is_run { ANY } else { written };
                written |= only(cell.new);
                erased |= only(cell.old.filter(|_| cell.new.is_some() && !cell.is_run));
            }
            effect.may_write |= written;
            effect.writes_once &= written & !again;
            effect.erases &= erased;
        }
        Ok(effect)
    }
}
