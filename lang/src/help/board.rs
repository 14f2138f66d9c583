//! What a named game declares of itself, so that a front end can set it up, draw it and explain it.
//!
//! These lines stand among the game's examples, and only the first is needed.
//!
//! ```text
//! Board: strip tf. "tt.ff"
//! Pieces: t Left's toad, f Right's frog
//! Match: "ttt...fff"
//! Rules: Toads go right, and frogs go left.
//! ```
//!
//! `Board` gives the kind of board, its letters if that kind has any, and the arguments that make a small position.
//! `Match` gives the arguments for a game that is worth playing.

use cgt_runtime::Player;

const KEYS: [&str; 4] = ["Board: ", "Pieces: ", "Match: ", "Rules: "];
/// What letters are, unless a game says otherwise.
const USUAL_PIECES: &str = ". empty, # wall, x Left's stone, o Right's stone";
const VERTICES: &str = ". vertex, l Left's vertex, r Right's vertex, x gap";

#[derive(Clone, Copy)]
pub struct Board<'a> {
    pub kind: BoardKind,
    /// What a cell or a vertex may hold.
    pub letters: &'a str,
    /// The code of the arguments. Unless there are heaps, the first argument is the board.
    pub first: &'a str,
    pub for_match: &'a str,
    pub rules: &'a str,
    pieces: &'a str,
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

pub struct Piece<'a> {
    pub letter: char,
    pub owner: Option<Player>,
    pub noun: &'a str,
}

impl<'a> Board<'a> {
    /// A board of which nothing more is declared.
    pub fn plain(kind: BoardKind, letters: &'a str, first: &'a str) -> Self {
        Self { kind, letters, first, for_match: first, rules: "", pieces: "" }
    }

    pub(super) fn is_declared_by(line: &str) -> bool {
        KEYS.iter().any(|key| line.starts_with(key))
    }

    /// The declaration among some lines, if there is one.
    pub(super) fn read(lines: impl Iterator<Item = &'a str> + Clone) -> Option<Self> {
        let [board, pieces, for_match, rules] =
            KEYS.map(|key| lines.clone().find_map(|line| line.strip_prefix(key)));
        let (kind, rest) = board?.split_once(' ')?;
        let (kind, (letters, first)) = match kind {
            "grid" => (BoardKind::Grid, rest.split_once(' ')?),
            "strip" => (BoardKind::Strip, rest.split_once(' ')?),
            "graph" => (BoardKind::Graph, rest.split_once(' ')?),
            "drawing" => (BoardKind::Drawing, ("", rest)),
            "edges" => (BoardKind::Edges, ("", rest)),
            "heaps" => (BoardKind::Heaps, ("", rest)),
            _ => return None,
        };
        let [pieces, rules] = [pieces, rules].map(Option::unwrap_or_default);
        Some(Self { kind, letters, first, for_match: for_match.unwrap_or(first), rules, pieces })
    }

    /// What the letters are. Of two with one letter, the later holds.
    pub fn pieces(&self) -> impl Iterator<Item = Piece<'a>> {
        let usual = if self.kind == BoardKind::Graph { VERTICES } else { USUAL_PIECES };
        usual.split(", ").chain(self.pieces.split(", ")).filter_map(|entry| {
            let (letter, words) = entry.trim().split_once(' ')?;
            let owned = |it: Player| Some((Some(it), words.strip_prefix(&format!("{it}'s "))?));
            let (owner, noun) = Player::BOTH.into_iter().find_map(owned).unwrap_or((None, words));
            Some(Piece { letter: letter.parse().ok()?, owner, noun })
        })
    }
}
