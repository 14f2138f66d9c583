//! Node Kayles and Arc Kayles (Schaefer, 1978), in which the players take turns to enlarge an
//! independent set or a matching.

use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::Ruleset;
use cgt_runtime::short::{Game, Page};
use cgt_runtime::{Host, Player, Result};

use super::board::{Board, CLOSED, OPEN};
use crate::function::{Call, Datum, Function};

pub const FUNCTIONS: &[Function] = &[
    Function {
        signature: "node_kayles(graph, vertices?)",
        about: "Node Kayles on a graph or a list of edges, whose vertices are numbered from 0. A move \
                removes a vertex and all its neighbours. `vertices` has a letter for each vertex: `.` \
                if it is there, and `x` if it has been removed.",
        example: "[grundy(node_kayles(path_graph(n))) for n in 2..7]  # => [1, 2, 0, 3, 1, 1]",
        body: |call| Kayles::Node.start(call),
    },
    Function {
        signature: "arc_kayles(graph, vertices?)",
        about: "Arc Kayles on a graph or a list of edges. A move removes the ends of an edge, with all \
                the edges that touch them. On a grid graph this is Cram. `vertices` is as in \
                `node_kayles`.",
        example: "grundy(arc_kayles(grid_graph(2, 3)))  # => 1",
        body: |call| Kayles::Arc.start(call),
    },
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kayles {
    Node,
    Arc,
}

impl Kayles {
    fn start(self, call: &mut Call) -> Result<Datum> {
        let board = Board::read(call, ".x")?;
        call.position(&self, board)
    }
}

impl Ruleset for Kayles {
    type Position = Board;

    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board,
        _: Player,
        options: &mut Vec<Board>,
    ) -> Result<()> {
        let is_there = |vertex: usize| board.vertices[vertex] == OPEN;
        let mut remove = |vertices: &[usize]| {
            let mut option = board.copy(host.budget())?;
            vertices.iter().for_each(|&vertex| option.vertices[vertex] = CLOSED);
            options.push(option);
            Ok(())
        };
        match self {
            Self::Node => (board.neighbours().into_iter().enumerate())
                .filter(|&(vertex, _)| is_there(vertex))
                .try_for_each(|(vertex, others)| remove(&[&others[..], &[vertex]].concat())),
            Self::Arc => (board.edges())
                .filter(|&(a, b)| is_there(a) && is_there(b))
                .try_for_each(|(a, b)| remove(&[a, b])),
        }
    }

    fn write(&self, _: &mut dyn Host, board: &Board, page: &mut Page) -> Result<()> {
        board.write(if *self == Self::Node { "node_kayles" } else { "arc_kayles" }, page);
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, board: &Board) -> Result<Option<Diagram>> {
        Ok(Some(board.diagram()))
    }

    fn is_impartial(&self, _: &Board) -> bool {
        true
    }

    fn split(&self, host: &mut dyn Host, board: &Board, parts: &mut Vec<Board>) -> Result<()> {
        board.split(|a, b| a == OPEN && b == OPEN, host.budget(), parts)
    }

    fn key(&self, _: &mut dyn Host, part: Board) -> Result<(Board, Player)> {
        Ok(part.key())
    }

    /// A path is a heap of Dawson's Kayles, and every move in a cycle leaves the same path.
    fn shortcut(&self, host: &mut dyn Host, part: &Board) -> Result<Option<Game>> {
        if part.edges().any(|(a, b)| a == b) || part.neighbours().iter().any(|all| all.len() > 2) {
            return Ok(None);
        }
        let (order, games) = (part.vertices.len(), &mut host.store().games);
        let dawson = games.cache::<Dawson>();
        let value = match self {
            _ if part.edges().count() == order => u8::from(dawson.value(order - 2) == 0),
            Self::Node => dawson.value(order + 1),
            Self::Arc => dawson.value(order),
        };
        games.nimber(i64::from(value).into()).map(Some)
    }
}

/// The first nim values of Dawson's Kayles, where a move takes two adjacent pins from a row.
#[derive(Default)]
struct Dawson(Vec<u8>);

impl Dawson {
    /// The values are periodic from here on (Guy and Smith, 1956).
    const PREPERIOD: usize = 53;
    const PERIOD: usize = 34;

    fn value(&mut self, pins: usize) -> u8 {
        let excess = pins.saturating_sub(Self::PREPERIOD);
        self.by_play(pins - excess + excess % Self::PERIOD)
    }

    fn by_play(&mut self, pins: usize) -> u8 {
        for row in self.0.len()..=pins {
            let options = (2..=row).map(|end| self.0[end - 2] ^ self.0[row - end]);
            self.0.push(options.fold(0u64, |set, value| set | 1 << value).trailing_ones() as u8);
        }
        self.0[pins]
    }
}

#[cfg(test)]
mod tests {
    use super::Dawson;

    #[test]
    fn the_period_holds_further_than_its_proof_needs() {
        let mut dawson = Dawson::default();
        (0..500).for_each(|pins| assert_eq!(dawson.value(pins), dawson.by_play(pins)));
    }
}
