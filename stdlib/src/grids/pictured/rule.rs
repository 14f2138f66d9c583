//! A rule as two pictures, `OLD -> NEW`.

use std::fmt;

use cgt_runtime::{Error, Result};

use crate::board::Grid;
use crate::grids::bitboard::Direction;

/// The most cells in a picture.
const MOST_CELLS: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rule {
    pub(super) height: usize,
    pub(super) width: usize,
    pub(super) cells: Vec<Cell>,
}

/// `None` is `?`, which matches any letter, or leaves it alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Cell {
    pub old: Option<u8>,
    pub new: Option<u8>,
    /// Whether it stands for any number of such cells in a line, or for none.
    pub is_run: bool,
}

/// A rule with a run, as its cells in the order of a direction.
#[derive(Clone)]
pub(super) struct Slide {
    pub direction: Direction,
    pub before: Vec<Cell>,
    pub run: Cell,
    pub after: Vec<Cell>,
}

/// A map of the plane: perhaps a transposition, and then a reflection, which is numbered as
/// [`Board::reflections`](crate::grids::bitboard::Board::reflections) lists them.
pub(super) type Turn = (bool, usize);

pub(super) fn turns() -> impl Iterator<Item = Turn> {
    [false, true].into_iter().flat_map(|is_transposed| [0, 3, 1, 2].map(|it| (is_transposed, it)))
}

/// A letter of a picture, whether it is a run, and its place in the text.
type Mark = (u8, bool, usize);

impl Rule {
    /// The least by which it raises `sign` times the count of a letter. It is `None` if a run can lower that without bound.
    pub(super) fn least_gain(&self, letter: u8, sign: i64) -> Option<i64> {
        let worth = |held: u8| sign * i64::from(held == letter);
        let gain = |cell: &Cell| {
            let gain = cell.new.map_or(0, |new| worth(new) - cell.old.map_or(sign.max(0), worth));
            if cell.is_run { (gain >= 0).then_some(0) } else { Some(gain) }
        };
        self.cells.iter().map(gain).sum()
    }

    pub fn parse(text: &str) -> Result<Self> {
        let fault = |at: usize, why: &str| {
            let shown = text.replace(char::is_control, " ");
            let indent = " ".repeat(text[..at].chars().count());
            Error::domain(why).with_note(format!("the rule reads\n    {shown}\n    {indent}^"))
        };
        let mut arrows = text.match_indices("->").chain(text.match_indices('→'));
        let (arrow, length) = match (arrows.next(), arrows.next()) {
            (Some((at, arrow)), None) => (at, arrow.len()),
            (_, second) => {
                let at = second.map_or(text.len(), |(at, _)| at);
                return Err(fault(at, "a rule has one arrow, as in \"xo -> .x\""));
            }
        };
        let [old, new] = [0..arrow, arrow + length..text.len()]
            .map(|side| picture(text, side).map_err(|(at, why)| fault(at, why)));
        let (old, new) = (old?, new?);
        let shape = |rows: &[Vec<Mark>]| (rows.len(), rows[0].len());
        let ((height, width), (other_height, other_width)) = (shape(&old), shape(&new));
        if shape(&old) != shape(&new) {
            let why = format!(
                "the two pictures differ in shape: {height} by {width}, and {other_height} by {other_width}"
            );
            return Err(fault(new[0][0].2, &why));
        }
        if height * width > MOST_CELLS {
            return Err(Error::limit(format!("the limit for a rule is {MOST_CELLS} cells")));
        }
        let (mut cells, mut run) = (Vec::new(), None);
        for (&(old, is_run, at), &(new, stays_run, later)) in old.concat().iter().zip(&new.concat())
        {
            if is_run != stays_run {
                return Err(fault(later, "a run stands in the same place in both pictures"));
            }
            if is_run && run.replace(at).is_some() {
                return Err(fault(at, "a rule has at most one run"));
            }
            let [old, new] = [old, new].map(|letter| (letter != b'?').then_some(letter));
            cells.push(Cell { old, new, is_run });
        }
        let rule = Self { height, width, cells };
        match run {
            Some(at) if rule.lines().next().is_none() => Err(fault(
                at,
                "a rule with a run is a row, a column or a diagonal of two cells or more",
            )),
            _ => Ok(rule),
        }
    }

    /// The different rotations and reflections. With `diagonal`, a rule that is a line also runs
    /// along the diagonals; any other rule gives `None`.
    pub fn turned(&self, diagonal: bool) -> Option<Vec<Self>> {
        let mut models = vec![self.clone()];
        if diagonal && self.cells.len() > 1 {
            let (_, line) = self.lines().next()?;
            let side = line.len();
            let mut cells = vec![Cell::default(); side * side];
            cells
                .iter_mut()
                .step_by(side + 1)
                .zip(&line)
                .for_each(|(cell, on_line)| *cell = *on_line);
            models.push(Self { height: 1, width: side, cells: line });
            models.push(Self { height: side, width: side, cells });
        }
        let mut images = Vec::new();
        for image in models.iter().flat_map(|model| turns().map(|turn| model.image(turn))) {
            if !images.contains(&image) {
                images.push(image);
            }
        }
        Some(images)
    }

    pub(super) fn image(&self, (is_transposed, reflection): Turn) -> Self {
        let (height, width) =
            if is_transposed { (self.width, self.height) } else { (self.height, self.width) };
        let cell = |index: usize| {
            let (row, column) = (index / width, index % width);
            let row = if matches!(reflection, 1 | 2) { height - 1 - row } else { row };
            let column = if reflection >= 2 { width - 1 - column } else { column };
            self.cells[if is_transposed { column * height + row } else { row * width + column }]
        };
        Self { height, width, cells: (0..self.cells.len()).map(cell).collect() }
    }

    /// The rule with other letters. A letter that is written over itself is left alone.
    pub(super) fn renamed(&self, name: impl Fn(u8) -> u8) -> Self {
        let cell = |cell: &Cell| {
            let old = cell.old.map(&name);
            Cell { old, new: cell.new.map(&name).filter(|&new| Some(new) != old), ..*cell }
        };
        Self { cells: self.cells.iter().map(cell).collect(), ..*self }
    }

    /// The cells that it reads or writes, each with its row and column.
    pub(super) fn marked(&self) -> impl Iterator<Item = (usize, usize, Cell)> {
        let cells = self.cells.iter().enumerate().filter(|(_, cell)| **cell != Cell::default());
        cells.map(|(index, &cell)| (index / self.width, index % self.width, cell))
    }

    /// Each row, column or diagonal that spans the picture and holds all of its marked cells. The
    /// centre of a square is on two.
    fn lines(&self) -> impl Iterator<Item = (Direction, Vec<Cell>)> {
        let side = self.height.max(self.width);
        let is_on = |test: &dyn Fn(usize, usize) -> bool| {
            self.height == self.width && self.marked().all(|(row, column, _)| test(row, column))
        };
        let lines = [
            (self.height == 1, Direction::EAST, 0, 1),
            (self.width == 1, Direction::SOUTH, 0, 1),
            (is_on(&|row, column| row == column), Direction(1, 1), 0, side + 1),
            (is_on(&|row, column| row + column + 1 == side), Direction(1, -1), side - 1, side - 1),
        ];
        let lines = lines.into_iter().filter(move |line| line.0 && side > 1);
        lines.map(move |(_, direction, first, stride)| {
            (direction, (0..side).map(|step| self.cells[first + step * stride]).collect())
        })
    }

    /// The rule along each of its lines, if it has a run. A slide starts from the end with a piece, of
    /// which there are few, rather than with the run's letter.
    pub(super) fn slides(&self) -> Vec<Slide> {
        let Some(&run) = self.cells.iter().find(|cell| cell.is_run) else { return Vec::new() };
        let is_piece = |cell: &Cell| cell.old.is_some() && cell.old != run.old;
        let slide = |(mut direction, mut line): (Direction, Vec<Cell>)| {
            if line[0].is_run || !is_piece(&line[0]) && line.last().is_some_and(is_piece) {
                line.reverse();
                direction = direction.opposite();
            }
            let (before, after) = line.split_at(line.iter().position(|cell| cell.is_run)?);
            Some(Slide { direction, before: before.into(), run, after: after[1..].into() })
        };
        self.lines().filter_map(slide).collect()
    }
}

/// The rows of one picture, or a place in the text and what is wrong there.
fn picture(
    text: &str,
    side: std::ops::Range<usize>,
) -> Result<Vec<Vec<Mark>>, (usize, &'static str)> {
    let mut rows = vec![Vec::new()];
    let mut letters = text[side.clone()].char_indices().map(|(at, it)| (side.start + at, it));
    let is_letter = |letter: char| letter.is_ascii_graphic() && !"()|/".contains(letter);
    while let Some((at, letter)) = letters.next() {
        let (letter, is_run) = match letter {
            _ if Grid::ROW_ENDS.contains(&letter) => {
                rows.push(Vec::new());
                continue;
            }
            _ if letter.is_whitespace() => continue,
            _ if is_letter(letter) => (letter, false),
            '(' => match (letters.next(), letters.next()) {
                (Some((_, letter)), Some((_, ')'))) if is_letter(letter) => (letter, true),
                _ => return Err((at, "a run is one letter in parentheses, such as `(.)`")),
            },
            _ => return Err((at, "this is no letter of a grid")),
        };
        let row = rows.last_mut().expect("there is a row");
        row.push((letter.to_ascii_lowercase() as u8, is_run, at));
    }
    rows.retain(|row| !row.is_empty());
    match rows.iter().find(|row| row.len() != rows[0].len()) {
        _ if rows.is_empty() => Err((side.start, "a rule has a picture on each side of its arrow")),
        Some(row) => Err((
            row[0].2,
            "this row differs in length from the first, so the picture has no shape",
        )),
        None => Ok(rows),
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let picture = |letter: fn(&Cell) -> Option<u8>| {
            let text = |cell: &Cell| match char::from(letter(cell).unwrap_or(b'?')) {
                letter if cell.is_run => format!("({letter})"),
                letter => letter.into(),
            };
            let rows = self.cells.chunks(self.width).map(|row| row.iter().map(text).collect());
            rows.collect::<Vec<String>>().join("|")
        };
        write!(f, "{} -> {}", picture(|cell| cell.old), picture(|cell| cell.new))
    }
}
