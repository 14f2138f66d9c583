//! Rules as shifts and masks. Each letter that a rule reads is a layer, and all others are alike.

use std::array::from_fn;
use std::collections::BTreeSet;
use std::marker::PhantomData;

use az::StrictAs;
use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::{Pure, Ruleset, position};
use cgt_runtime::short::{Game, Page};
use cgt_runtime::{Budget, Form, Host, Player, Result, Store};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::links::Links;
use super::rule::{Cell, Rule, Slide};
use super::symmetry::Symmetries;
use super::{Move, Pictured};
use crate::board::Grid;
use crate::grids::bitboard::{Bits, Board, Frame, Wide, Word};
use crate::grids::rules::List;

pub const MOST_LAYERS: usize = 8;
/// What stands for every letter that no rule reads.
pub const INERT: u8 = u8::MAX;

pub struct Compiled {
    /// The letter of each layer, and then an inert one, as often as it takes to fill any board's.
    letters: String,
    layers: usize,
    /// For each player, each move and each of its steps, the ways to make that step.
    moves: [Vec<Vec<Vec<Pattern>>>; 2],
    symmetries: Symmetries,
    links: Option<Links>,
}

enum Pattern {
    Fixed { height: u32, width: u32, cells: Vec<(u32, u32, Cell)> },
    Slide(Slide),
}

impl Compiled {
    pub fn new(budget: &Budget, moves: &[Vec<Move>; 2]) -> Result<Option<Self>> {
        let (mut read, mut written) = (BTreeSet::new(), IndexSet::<_, FxBuildHasher>::default());
        for rule in moves.iter().flatten().flat_map(|it| it.0.iter().flatten()) {
            budget.tick()?;
            read.extend(rule.cells.iter().filter_map(|cell| cell.old));
            written.extend(rule.cells.iter().filter_map(|cell| cell.new));
        }
        let (layers, mut letters) = (read.len(), Vec::from_iter(read));
        let inert = written.into_iter().chain(*b"#.0123456789").find(|it| !letters.contains(it));
        let Some(inert) = inert.filter(|_| layers <= MOST_LAYERS) else { return Ok(None) };
        let layer = |letter| {
            letters.iter().position(|&it| it == letter).map_or(INERT, |it| it.strict_as::<u8>())
        };
        let renamed = |it: &Move| it.map(budget, |rule| rule.renamed(layer)).map(Move);
        let moves = Player::try_both(|player| moves[player].iter().map(renamed).collect())?;
        letters.resize(MOST_LAYERS + 1, inert);
        let patterns = |it: &Move| -> Result<Vec<Vec<Pattern>>> {
            let steps: Vec<Vec<_>> = it.map(budget, Pattern::of)?;
            Ok(steps.into_iter().map(|step| step.into_iter().flatten().collect()).collect())
        };
        Ok(Some(Self {
            letters: letters.into_iter().map(char::from).collect(),
            layers,
            symmetries: Symmetries::of(budget, &moves, layers)?,
            links: Links::of(budget, &moves)?,
            moves: Player::try_both(|player| moves[player].iter().map(patterns).collect())?,
        }))
    }
}

/// The position on the narrowest kind of bitboard that holds it.
pub fn start(store: &mut Store, rules: &Pictured, grid: &Grid) -> Result<Form> {
    let frame = Frame::checked(grid.height as u64, grid.width as u64)?;
    let start = match compiled(rules).layers {
        _ if frame.area() > u64::BITS => OnBits::<Wide, MOST_LAYERS>::start,
        // A strip's table is half the size in half the bits.
        0..=3 if frame.height() == 1 && frame.width() < u32::BITS => OnBits::<Word<u32>, 3>::start,
        0 | 1 => OnBits::<Word, 1>::start,
        2 => OnBits::<Word, 2>::start,
        3 => OnBits::<Word, 3>::start,
        4 => OnBits::<Word, 4>::start,
        _ => OnBits::<Word, MOST_LAYERS>::start,
    };
    start(store, rules, frame, &grid.cells)
}

#[inline(always)]
fn compiled(rules: &Pictured) -> &Compiled {
    rules.0.compiled.as_ref().expect("only compiled rules are played on bits")
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct OnBits<B, const N: usize> {
    rules: Pictured,
    may_split: bool,
    bits: PhantomData<B>,
}

impl<B: Bits, const N: usize> OnBits<B, N> {
    fn start(store: &mut Store, rules: &Pictured, frame: Frame, cells: &[u8]) -> Result<Form> {
        let Compiled { letters, layers, links, .. } = compiled(rules);
        let mut board = Board::<B, N>::read(frame, cells, letters);
        board.layers[*layers..].fill(B::default());
        let is_unmarked = |links: &Links| {
            (0..N).all(|layer| links.markers >> layer & 1 == 0 || board.layers[layer].is_empty())
        };
        let is_one_for_good = |links: &Links| {
            let mut is_whole = false;
            links.is_fixed
                && links
                    .split(&board, |part| {
                        is_whole |= part == board;
                        Ok(())
                    })
                    .is_ok()
                && is_whole
        };
        let may_split =
            links.as_ref().is_some_and(|links| is_unmarked(links) && !is_one_for_good(links));
        position(store, &Self { rules: rules.clone(), may_split, bits: PhantomData }, board)
    }

    fn grid(&self, board: &Board<B, N>) -> Grid {
        board.grid(&compiled(&self.rules).letters)
    }
}

impl<B: Bits, const N: usize> Ruleset for OnBits<B, N> {
    type Position = Board<B, N>;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn may_loop(&self) -> bool {
        self.rules.0.may_loop
    }

    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board<B, N>,
        player: Player,
        options: &mut Vec<Board<B, N>>,
    ) -> Result<()> {
        let budget = host.budget();
        let mut options = List::new(budget, options);
        let mut moves = compiled(&self.rules).moves[player].iter();
        moves.try_for_each(|steps| take_steps(budget, steps, board, &mut options))
    }

    fn write(&self, host: &mut dyn Host, board: &Board<B, N>, page: &mut Page) -> Result<()> {
        self.rules.write(host, &self.grid(board), page)
    }

    fn diagram(&self, _: &mut dyn Host, board: &Board<B, N>) -> Result<Option<Diagram>> {
        Ok(Some(self.grid(board).diagram()))
    }

    fn is_impartial(&self, _: &Board<B, N>) -> bool {
        self.rules.0.is_impartial
    }

    #[inline]
    fn split(
        &self,
        host: &mut dyn Host,
        board: &Board<B, N>,
        parts: &mut Vec<Board<B, N>>,
    ) -> Result<()> {
        let mut parts = List::new(host.budget(), parts);
        match compiled(&self.rules).links.as_ref().filter(|_| self.may_split) {
            Some(links) => links.split(board, |part| parts.add(part)),
            None => parts.add(board.clone()),
        }
    }

    #[inline]
    fn key(&self, _: &mut dyn Host, part: Board<B, N>) -> Result<(Board<B, N>, Player)> {
        Ok(compiled(&self.rules).symmetries.least(part))
    }

    #[inline]
    fn size(&self, board: &Board<B, N>) -> Option<u32> {
        self.may_split.then(|| board.in_play().count())
    }

    fn shortcut(&self, host: &mut dyn Host, key: &Board<B, N>) -> Result<Option<Game>> {
        if !B::IS_WIDE || key.frame.area() > u64::BITS {
            return Ok(None);
        }
        start(host.store(), &self.rules, &self.grid(key))?.value_unless_loopy(host.store())
    }
}

#[inline(always)]
fn take_steps<B: Bits, const N: usize>(
    budget: &Budget,
    steps: &[Vec<Pattern>],
    board: &Board<B, N>,
    options: &mut List<B, N>,
) -> Result<()> {
    match steps {
        [only] => take_step(only, board, |next| options.add(next)),
        [first, second] => take_step(first, board, |next| {
            options.admit()?;
            take_step(second, &next, |last| options.add(last))
        }),
        _ => after_steps(budget, steps, board)?.into_iter().try_for_each(|it| options.add(it)),
    }
}

#[inline(always)]
fn take_step<B: Bits, const N: usize>(
    step: &[Pattern],
    board: &Board<B, N>,
    mut visit: impl FnMut(Board<B, N>) -> Result<()>,
) -> Result<()> {
    step.iter().try_for_each(|pattern| pattern.apply(board, &mut visit))
}

/// Many steps can reach one board in exponentially many ways, so repeats are dropped after each.
#[inline(never)]
fn after_steps<B: Bits, const N: usize>(
    budget: &Budget,
    steps: &[Vec<Pattern>],
    board: &Board<B, N>,
) -> Result<IndexSet<Board<B, N>, FxBuildHasher>> {
    let bytes = size_of::<Board<B, N>>() + N * board.frame.area() as usize / 8;
    let mut reached = IndexSet::from_iter([board.clone()]);
    for step in steps {
        for board in std::mem::take(&mut reached) {
            take_step(step, &board, |next| {
                reached.insert(next);
                budget.tick().and_then(|()| budget.reserve(reached.len() as u64, bytes))
            })?;
        }
    }
    Ok(reached)
}

impl Pattern {
    fn of(rule: &Rule) -> Vec<Self> {
        let slides = rule.slides();
        if !slides.is_empty() {
            return slides.into_iter().map(Self::Slide).collect();
        }
        let cells = rule
            .marked()
            .map(|(y, x, cell)| (y.strict_as::<u32>(), x.strict_as::<u32>(), cell))
            .collect();
        vec![Self::Fixed {
            height: rule.height.strict_as::<u32>(),
            width: rule.width.strict_as::<u32>(),
            cells,
        }]
    }

    #[inline(always)]
    fn apply<B: Bits, const N: usize>(
        &self,
        board: &Board<B, N>,
        mut visit: impl FnMut(Board<B, N>) -> Result<()>,
    ) -> Result<()> {
        let (height, width, cells) = match self {
            Self::Slide(slide) => return slide.apply(board, visit),
            Self::Fixed { height, width, cells } => (*height, *width, cells),
        };
        let Some(mut corners) = board.frame.corners::<B>(height, width) else { return Ok(()) };
        let stride = board.frame.stride();
        for (y, x, old) in cells.iter().filter_map(|&(y, x, cell)| Some((y, x, cell.old?))) {
            corners = corners.and(&board.layers[usize::from(old)].lowered(y * stride + x));
        }
        if corners.is_empty() {
            return Ok(());
        }
        let (mut changed, mut written) = (B::default(), from_fn::<B, N, _>(|_| B::default()));
        for &(y, x, Cell { new, .. }) in cells {
            let offset = y * stride + x;
            if let Some(new) = new {
                changed = changed.with(offset);
                written
                    .get_mut(usize::from(new))
                    .into_iter()
                    .for_each(|it| *it = it.or(&B::single(offset)));
            }
        }
        corners.cells().try_for_each(|corner| {
            let (at, frame) = (corner.start(), board.frame);
            let changed = changed.raised(at);
            let layer =
                |layer: usize| board.layers[layer].without(&changed).or(&written[layer].raised(at));
            visit(Board { frame, layers: from_fn(layer) })
        })
    }
}

impl Slide {
    #[inline(always)]
    fn apply<B: Bits, const N: usize>(
        &self,
        board: &Board<B, N>,
        mut visit: impl FnMut(Board<B, N>) -> Result<()>,
    ) -> Result<()> {
        let whole = board.frame.cells::<B>();
        let holders = |cell: &Cell| cell.old.map_or(&whole, |old| &board.layers[usize::from(old)]);
        // The board with one more cell of the line rewritten, and the cell after that.
        let advance = |(next, at): (Board<B, N>, B), cell: &Cell| {
            let next = match cell.new {
                _ if !at.meets(holders(cell)) => return None,
                None => next,
                Some(INERT) => next.without(&at),
                Some(new) => next.with(&at, new.into()),
            };
            Some((next, board.frame.step(&at, self.direction)))
        };
        for start in holders(&self.before[0]).clone().cells() {
            let mut reached = self.before.iter().try_fold((board.clone(), start), advance);
            while let Some(state) = reached {
                if let Some((next, _)) = self.after.iter().try_fold(state.clone(), advance) {
                    visit(next)?;
                }
                reached = advance(state, &self.run);
            }
        }
        Ok(())
    }
}
