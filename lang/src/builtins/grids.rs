//! Grids of letters, as plain values. Wherever a grid is due, its text will do.

use std::borrow::Cow;

use az::SaturatingAs;
use cgt_stdlib::board::{Cell, Graph, Grid, Step};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::prelude::*;
use crate::value::Items;

/// About what a grid takes besides its cells, or a pair of numbers in a list, in bytes.
pub const OVERHEAD: usize = 96;

#[builtins("Grids")]
impl Builtins {
    /// A rectangle of letters, from its text, a list of its rows, or its size. `g[(row, column)]`
    /// is a letter, counting from 0. A strip is a grid of one row, whose cells may be plain
    /// numbers.
    /// Other words: empty, board.
    ///
    /// grid(2, 3) # => grid("...|...")
    /// grid("X. / .O")[(1, 1)] # => "o"
    fn grid(
        machine: &mut Machine,
        rows: Arg<Value>,
        columns: Option<usize>,
        #[default(".")] fill: Letter,
    ) -> Result<Rc<Grid>> {
        match columns {
            Some(width) => Ok(Rc::new(filled(rows.to(machine)?, width, fill.0, machine.budget())?)),
            None if rows.is_game() => Err(rows.mismatch(machine, "a grid, or rows and `columns`")),
            None => rows.to(machine),
        }
    }

    /// The numbers of rows and of columns.
    ///
    /// dimensions(grid(2, 3)) # => (2, 3)
    fn dimensions(g: Rc<Grid>) -> (usize, usize) {
        (g.height, g.width)
    }

    /// The rows of a grid, as strings.
    ///
    /// rows(grid("x.|.o")) # => ["x.", ".o"]
    fn rows(machine: &mut Machine, g: Rc<Grid>) -> Result<Value> {
        list(machine, g.rows().map(|row| String::from_utf8_lossy(row).into_owned()))
    }

    /// The cells of a grid as pairs (row, column), or those that hold one of the letters.
    ///
    /// cells(grid("x.|.o"), "xo") # => [(0, 0), (1, 1)]
    fn cells(machine: &mut Machine, g: Rc<Grid>, letters: Option<Letters>) -> Result<Value> {
        machine.budget().reserve(g.cells.len() as u64, OVERHEAD)?;
        let places = (0..g.cells.len())
            .filter(|&place| letters.as_ref().is_none_or(|it| it.contains(&g.cells[place])));
        list(machine, places.map(|place| (place / g.width, place % g.width)))
    }

    /// The cells of a grid that share a side with this cell, or the vertices of a graph to which
    /// an edge leads from this vertex.
    ///
    /// neighbours(grid(2, 2), (0, 0)) # => [(0, 1), (1, 0)]
    /// neighbours(graph([(0, 1), (1, 2)]), 1) # => [0, 2]
    fn neighbours(machine: &mut Machine, g: Board, place: Arg<Value>) -> Result<Value> {
        match g {
            Board::Graph(graph) => {
                let vertex = place.blame(machine.vertex(&graph, &place))?;
                list(
                    machine,
                    graph.neighbours(vertex).into_iter().map(|it| Value::from(&graph.name(it))),
                )
            }
            Board::Grid(grid) => {
                let cell = place.blame(machine.cell(&grid, &place))?;
                list(machine, Grid::STEPS.into_iter().filter_map(|step| grid.step(cell, step)))
            }
        }
    }

    /// Every grid that comes of writing `new` over one line of cells that spells `old`. The line
    /// runs by a step (down, right), or by any in a list of steps, or else in any of the four
    /// directions.
    ///
    /// rewrites(grid("oxo"), "xo", ".x") # => [grid("o.x"), grid("x.o")]
    /// rewrites(grid(2, 2), "..", "xx", (1, 0)) # => [grid("x.|x."), grid(".x|.x")]
    fn rewrites(
        machine: &mut Machine,
        g: Rc<Grid>,
        old: Arg<Letters>,
        new: Arg<Letters>,
        direction: Option<Steps>,
    ) -> Result<Value> {
        old.require(machine, !old.is_empty(), "at least one letter")?;
        new.require(machine, new.len() == old.len(), "as many letters as `old` has")?;
        let is_palindrome = |word: &Letters| word.iter().eq(word.iter().rev());
        let steps = match &direction {
            Some(steps) => &steps[..],
            None if old.len() == 1 => &Grid::STEPS[..1],
            None if is_palindrome(&old) && is_palindrome(&new) => &Grid::STEPS[..2],
            None => &Grid::STEPS,
        };
        let (budget, mut results) = (machine.budget(), Vec::with_capacity(16));
        for &step in steps {
            g.rewrites([&old, &new], step, |result| {
                results.push(result.into());
                budget.reserve(results.len() as u64, g.cells.len() + OVERHEAD)
            })?;
        }
        Ok(Value::list(results))
    }

    /// The connected parts of a graph, each numbered from 0 unless it has names, or those of a grid
    /// without its walls, each cropped. With `diagonal`, cells that share a corner are connected too.
    ///
    /// components(grid("x#o|##o")) # => [grid("x"), grid("o|o")]
    /// components(graph([(0, 2)])) # => [graph([(0, 1)]), graph([], 1)]
    fn components(
        machine: &mut Machine,
        g: Board,
        #[default("#")] wall: Letter,
        #[default(false)] diagonal: bool,
    ) -> Result<Value> {
        match g {
            Board::Graph(graph) => {
                machine.budget().reserve(graph.order as u64, OVERHEAD)?;
                list(machine, graph.components())
            }
            Board::Grid(grid) => {
                let mut parts = Items::default();
                let add = |part: Grid| parts.push(part.into());
                match diagonal {
                    true => grid.components(wall.0, Grid::KING_STEPS, machine.budget(), add)?,
                    false => grid.components(wall.0, Grid::STEPS, machine.budget(), add)?,
                }
                Ok(Value::List(Rc::new(parts)))
            }
        }
    }

    /// The different images of a grid in which rows stay rows: up to four.
    ///
    /// reflections(grid("x.")) # => [grid("x."), grid(".x")]
    fn reflections(machine: &mut Machine, g: Rc<Grid>) -> Result<Value> {
        distinct(machine, g.reflections())
    }

    /// The different images of a grid under reflections and quarter turns: up to eight.
    ///
    /// symmetries(grid("xx")) # => [grid("xx"), grid("x|x")]
    fn symmetries(machine: &mut Machine, g: Rc<Grid>) -> Result<Value> {
        distinct(machine, g.reflections().into_iter().chain(g.transposed().reflections()))
    }

    /// `min(reflections(g))`, found quickly: a `key` for rules that tell rows from columns.
    ///
    /// least_reflection(grid("x.|..")) # => grid("..|.x")
    fn least_reflection(g: Rc<Grid>) -> Rc<Grid> {
        match g.least_reflection() {
            Cow::Owned(least) => Rc::new(least),
            Cow::Borrowed(_) => g,
        }
    }

    /// `min(symmetries(g))`, found quickly: a `key` for rules that treat all directions alike.
    ///
    /// least_symmetry(grid("x|.")) # => grid(".x")
    fn least_symmetry(g: Rc<Grid>) -> Rc<Grid> {
        match g.least_symmetry() {
            Cow::Owned(least) => Rc::new(least),
            Cow::Borrowed(_) => g,
        }
    }

    /// A grid with each of two letters in place of the other.
    ///
    /// swapped(grid("xx.o"), "x", "o") # => grid("oo.x")
    fn swapped(g: Rc<Grid>, a: Letter, b: Letter) -> Grid {
        g.swapped(a.0, b.0)
    }
}

enum Board {
    Grid(Rc<Grid>),
    Graph(Rc<Graph>),
}

struct Letter(u8);

pub type Letters = SmallVec<[u8; 16]>;

type Steps = SmallVec<[Step; 4]>;

from_value! {
    Rc<Grid> = |machine, value| board(machine, value);
    Board = |machine, value| match value {
        Value::Graph(graph) => Ok(Self::Graph(graph)),
        _ => board(machine, value).map(Self::Grid),
    };
    Letters = |machine, value| letters(machine, &value);
    Letter = |machine, value| match letters(machine, &value)?[..] {
        [letter] => Ok(Self(letter)),
        _ => Err(machine.mismatch("one letter", &value)),
    };
    Steps = |machine, value| match &value {
        Value::List(steps) => steps.iter().map(|it| step(machine, it)).collect(),
        _ => Ok([step(machine, &value)?][..].into()),
    };
}

pub fn filled(height: usize, width: usize, fill: u8, budget: &Budget) -> Result<Grid> {
    let area = height.saturating_mul(width);
    budget.reserve(area as u64, OVERHEAD)?;
    let (height, width) = if area == 0 { (0, 0) } else { (height, width) };
    Ok(Grid { height, width, cells: vec![fill; area] })
}

/// `updated` for a grid: one cell or a list of them, and one letter for all or one for each.
pub fn updated(
    machine: &mut Machine,
    grid: Rc<Grid>,
    places: &Arg<Value>,
    written: &Arg<Value>,
) -> Result<Value> {
    let cells: Vec<_> = places.blame(match **places {
        Value::Int(_) | Value::Tuple(_) => machine.cell(&grid, places).map(|cell| vec![cell]),
        _ => places.to::<Vec<_>>(machine)?.iter().map(|it| machine.cell(&grid, it)).collect(),
    })?;
    let letters: Letters = written.to(machine)?;
    let fit = letters.len() == 1 || letters.len() == cells.len();
    written.require(machine, fit, "one letter, or one for each cell")?;
    let mut grid = Rc::unwrap_or_clone(grid);
    for (cell, &letter) in cells.into_iter().zip(letters.iter().cycle()) {
        let place = grid.place(cell);
        grid.cells[place] = letter;
    }
    Ok(grid.into())
}

fn board(machine: &mut Machine, value: Value) -> Result<Rc<Grid>> {
    let mut text = String::new();
    match value {
        Value::Grid(grid) => return Ok(grid),
        Value::String(whole) => text.push_str(&whole),
        _ if value.is_list() && !matches!(value, Value::Tuple(_)) => {
            for row in Vec::<Text>::from_value(machine, value)? {
                text.extend([&row, "|"]);
            }
        }
        _ => return Err(machine.mismatch("a grid, such as \"..|..\"", &value)),
    }
    Ok(Rc::new(Grid::parse(&text)?))
}

fn letters(machine: &mut Machine, value: &Value) -> Result<Letters> {
    let is_letter = |byte: u8| byte.is_ascii_graphic() && !matches!(byte, b'|' | b'/');
    match value {
        Value::String(text) if text.bytes().all(is_letter) => {
            Ok(text.bytes().map(|letter| letter.to_ascii_lowercase()).collect())
        }
        _ => Err(machine.mismatch("letters of a grid, such as \"x\" or \"..\"", value)),
    }
}

fn step(machine: &mut Machine, value: &Value) -> Result<Step> {
    if let Value::Tuple(parts) = value
        && let [Value::Int(down), Value::Int(right)] = parts[..]
        && (down, right) != (0, 0)
    {
        return Ok((down.saturating_as(), right.saturating_as()));
    }
    Err(machine.mismatch("a step (down, right), such as (0, 1)", value))
}

fn distinct(machine: &mut Machine, grids: impl IntoIterator<Item = Grid>) -> Result<Value> {
    list(machine, grids.into_iter().collect::<IndexSet<_, FxBuildHasher>>())
}

impl Machine {
    /// The cell that a pair names, or in a strip a number, unless it is off the board.
    pub fn cell_if_any(&mut self, grid: &Grid, place: &Value) -> Result<Option<Cell>> {
        let (row, column) = match place {
            Value::Tuple(parts) if let [Value::Int(row), Value::Int(column)] = parts[..] => {
                (row, column)
            }
            Value::Int(column) if grid.height <= 1 => (0, *column),
            _ => return Err(self.mismatch("a cell (row, column)", place)),
        };
        Ok(grid.cell_at(row, column))
    }

    pub fn cell(&mut self, grid: &Grid, place: &Value) -> Result<Cell> {
        self.cell_if_any(grid, place)?.ok_or_else(|| {
            let (place, Grid { height, width, .. }) = (self.brief(place), grid);
            Diagnostic::unplaced(format!("the cell {place} is outside a {height} by {width} grid"))
                .with_help(
                    "rows and columns count from 0, and `get(g, cell, default)` allows any cell",
                )
        })
    }
}
