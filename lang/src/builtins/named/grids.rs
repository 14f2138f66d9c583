//! Games on grids.

use az::StrictAs;
use cgt_stdlib::board::Grid;
use cgt_stdlib::grids;

use super::board;
use crate::builtins::prelude::*;

#[builtins("Games on grids")]
impl Builtins {
    /// Domineering, on a board of empty cells `.` and walls `#`, or on so many rows and columns.
    /// Left covers two empty cells with a vertical domino, and Right with a horizontal one.
    ///
    /// Board: grid .# "...|..."
    /// Match: 6, 6
    /// Rules: Left covers two empty cells with an upright domino, and Right with a flat one.
    /// canonical(domineering(2, 2)) # => +-1
    /// canonical(domineering(".#|.#|..")) # => 1/2
    fn domineering(machine: &mut Machine, board: Arg<Value>, columns: Option<u64>) -> Result<Form> {
        start(machine, &board, columns.zip(Some(&["."][..])), grids::domineering)
    }

    /// Cram, on a board of empty cells `.` and walls `#`, or on so many rows and columns. Either
    /// player covers two adjacent empty cells with a domino.
    ///
    /// Board: grid .# "...|..."
    /// Match: 5, 6
    /// Rules: A move covers two neighbouring empty cells with a domino, either way round.
    /// canonical(cram(1, 4)) # => *2
    fn cram(machine: &mut Machine, board: Arg<Value>, columns: Option<u64>) -> Result<Form> {
        start(machine, &board, columns.zip(Some(&["."][..])), grids::cram)
    }

    /// Amazons, on a board of Left's amazons `x`, Right's amazons `o`, empty cells `.` and walls
    /// `#`. An amazon moves like a chess queen over empty cells. From there she shoots an arrow in
    /// the same way, and the cell where it lands becomes a wall.
    ///
    /// Board: grid xo.# "x..|..o"
    /// Pieces: x Left's amazon, o Right's amazon, # arrow
    /// Match: "..o...|......|x.....|.....x|......|...o.."
    /// Rules: Move an amazon like a chess queen, and then shoot an arrow from there in the same way. Nothing crosses an amazon or an arrow.
    /// canonical(amazons("x..")) # => 2
    fn amazons(machine: &mut Machine, board: Arg<Value>) -> Result<Form> {
        start(machine, &board, None, grids::amazons)
    }

    /// Clobber, on a board of Left's stones `x`, Right's stones `o` and empty cells `.`, or on so
    /// many rows and columns of alternating stones. A player moves one of their stones onto an
    /// opposing stone that shares a side with it, and removes that stone.
    ///
    /// Board: grid xo. "xox|oxo"
    /// Match: 5, 6
    /// Rules: Move one of your stones onto a neighbouring stone of the other colour, which is removed.
    /// canonical(clobber("xxo")) # => ^
    fn clobber(machine: &mut Machine, board: Arg<Value>, columns: Option<u64>) -> Result<Form> {
        start(machine, &board, columns.zip(Some(&["xo", "ox"][..])), grids::clobber)
    }

    /// Konane, on a board of Left's stones `x`, Right's stones `o`, empty cells `.` and walls `#`.
    /// A stone jumps along a row or column, over an adjacent opposing stone and into an empty cell,
    /// and captures that stone. It may go on jumping in the same direction.
    ///
    /// Board: grid xo.# ".xo.|.ox."
    /// Match: "xoxoxo|oxoxox|xo..xo|oxoxox|xoxoxo|oxoxox"
    /// Rules: Jump over a neighbouring stone of the other colour into an empty cell, and capture it. The stone may jump on in the same direction.
    /// canonical(konane(".xo.")) # => *
    fn konane(machine: &mut Machine, board: Arg<Value>) -> Result<Form> {
        start(machine, &board, None, grids::konane)
    }

    /// NoGo, on a board of Left's stones `x`, Right's stones `o`, empty cells `.` and walls `#`, or
    /// on so many empty rows and columns. A player puts a stone on an empty cell. Every connected
    /// group of one colour must still be next to an empty cell.
    ///
    /// Board: grid xo.# "...|..."
    /// Match: 5, 5
    /// Rules: Put a stone on an empty cell. Every group of either colour must still touch an empty cell.
    /// canonical(nogo(1, 2)) # => *
    fn nogo(machine: &mut Machine, board: Arg<Value>, columns: Option<u64>) -> Result<Form> {
        start(machine, &board, columns.zip(Some(&["."][..])), grids::nogo)
    }

    /// Fission, on a board of stones `x`, empty cells `.` and walls `#`. Left replaces a stone by
    /// two, on the empty cells just above and below it. Right does the same with the cells to its
    /// left and right.
    ///
    /// Board: grid x.# "...|.x.|..."
    /// Pieces: x stone
    /// Match: ".......|.x...x.|.......|...x...|.......|.x...x.|......."
    /// Rules: A stone splits in two, onto the empty cells above and below it for Left, or on each side of it for Right.
    /// canonical(fission(".|x|.")) # => 1
    fn fission(machine: &mut Machine, board: Arg<Value>) -> Result<Form> {
        start(machine, &board, None, grids::fission)
    }

    /// Ski Jumps, on a board of empty cells `.`, walls `#`, Left's jumpers `x` and slippers `y`,
    /// and Right's jumpers `o` and slippers `p`. Left's skiers slide east and Right's west, over
    /// any number of empty cells, and may leave the board. A jumper may instead jump over an
    /// opponent just below it into an empty cell, which makes that opponent a slipper.
    ///
    /// Board: grid .#xyop "x..|.o."
    /// Pieces: x Left's jumper, y Left's slipper, o Right's jumper, p Right's slipper
    /// Match: "x.......|.....o..|.x......|......o."
    /// Rules: Left's skiers slide to the right and Right's to the left, and may leave the board. A jumper may jump down over an opponent, who becomes a slipper and cannot jump.
    /// canonical(ski_jumps("x..|.o.")) # => 1
    fn ski_jumps(machine: &mut Machine, board: Arg<Value>) -> Result<Form> {
        start(machine, &board, None, grids::ski_jumps)
    }

    /// Chomp, on a bar of squares `.` with `#` for those already eaten, on a list of the lengths of
    /// its rows, or on so many rows and columns. Either player eats a square and all that is below it
    /// and to its right. The square at the top left is poisoned, and may not be eaten.
    ///
    /// Board: grid .# "...|..."
    /// Pieces: . chocolate, # gap
    /// Match: 4, 7
    /// Rules: Eat a square, with all that is below it and to its right. Nobody may eat the poisoned square at the top left.
    /// canonical(chomp(1, 4)) # => *3
    /// [chomp([3, 2]), outcome(chomp([3, 2]))] # => [chomp("...|..#"), P]
    fn chomp(machine: &mut Machine, board: Arg<Value>, columns: Option<u64>) -> Result<Form> {
        let rows = board.blame(machine.parts(&board))?;
        if columns.is_some() || !rows.first().is_some_and(Value::is_game) {
            return start(machine, &board, columns.zip(Some(&["."][..])), grids::chomp);
        }
        let mut lengths: Vec<u64> = board.to(machine)?;
        board.require(
            machine,
            lengths.is_sorted_by(|a, b| a >= b),
            "rows of which none is longer than the one above",
        )?;
        lengths.retain(|&length| length > 0);
        let mut bar = board.blame(grids::tiled(
            lengths.len() as u64,
            lengths.first().map_or(0, |it| *it),
            &["."],
        ))?;
        for (row, length) in bar.cells.chunks_mut(bar.width.max(1)).zip(lengths) {
            row[length.strict_as::<usize>()..].fill(b'#');
        }
        board.blame(grids::chomp(machine.store(), &bar))
    }

    /// Fox and Geese, on a board of Left's geese `x`, Right's fox `o`, empty cells `.` and walls
    /// `#`. A goose steps diagonally up to an empty cell. The fox steps diagonally in any
    /// direction, so the game is loopy.
    ///
    /// Board: grid xo.# "o..|...|..x"
    /// Pieces: x Left's goose, o Right's fox
    /// Match: "...o....|........|........|........|........|........|........|x.x.x.x."
    /// Rules: A goose steps diagonally up. The fox steps diagonally in any direction.
    /// fox_and_geese("o.|..") == off # => true
    fn fox_and_geese(machine: &mut Machine, board: Arg<Value>) -> Result<Form> {
        start(machine, &board, None, grids::fox_and_geese)
    }
}

/// The position on a board, or else on so many rows and columns of a tile.
fn start(
    machine: &mut Machine,
    rows: &Arg<Value>,
    tiling: Option<(u64, &[&str])>,
    rules: fn(&mut Store, &Grid) -> cgt_runtime::Result<Form>,
) -> Result<Form> {
    let grid = match tiling {
        Some((columns, tile)) => Rc::new(grids::tiled(rows.to(machine)?, columns, tile)?),
        None => board(machine, rows, true)?,
    };
    rows.blame(rules(machine.store(), &grid))
}
