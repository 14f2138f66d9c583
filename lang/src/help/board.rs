//! What a named game declares of its positions, so that a front end can set one up.
//!
//! It is one line among the game's examples: the kind of board, its letters if that kind has any, and the
//! arguments that make a first position.
//!
//! ```text
//! Board: grid xo. "xox|oxo"
//! Board: heaps 3, 4, 5
//! ```

const MARK: &str = "Board: ";

pub struct Board<'a> {
    pub kind: BoardKind,
    /// What a cell or a vertex may hold.
    pub letters: &'a str,
    /// The code of the arguments. Unless there are heaps, the first argument is the board.
    pub first: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BoardKind {
    /// Rows of letters, with `|` between them.
    Grid,
    /// One row of letters.
    Strip,
    /// A list of edges. A second argument may give a letter for each vertex.
    Graph,
    /// A list of coloured edges, which stand on vertex 0.
    Drawing,
    /// A list of coloured edges, with no ground.
    Edges,
    /// A few numbers.
    Heaps,
}

impl<'a> Board<'a> {
    /// The declaration on a line, if that is one.
    pub(super) fn read(line: &'a str) -> Option<Self> {
        let (kind, rest) = line.strip_prefix(MARK)?.split_once(' ')?;
        let (kind, (letters, first)) = match kind {
            "grid" => (BoardKind::Grid, rest.split_once(' ')?),
            "strip" => (BoardKind::Strip, rest.split_once(' ')?),
            "graph" => (BoardKind::Graph, rest.split_once(' ')?),
            "drawing" => (BoardKind::Drawing, ("", rest)),
            "edges" => (BoardKind::Edges, ("", rest)),
            "heaps" => (BoardKind::Heaps, ("", rest)),
            _ => return None,
        };
        Some(Self { kind, letters, first })
    }
}
