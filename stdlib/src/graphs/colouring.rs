//! Col and Snort (*On Numbers and Games*, chapter 8): Left paints a vertex blue, and Right red.
//!
//! A painted vertex matters only by whom it bars from its neighbours, so a position records just that.

use az::StrictAs;
use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::clicks::{Clicks, Spot, Ways};
use cgt_runtime::ruleset::{Pure, Ruleset, position};
use cgt_runtime::short::Page;
use cgt_runtime::{Form, Host, Player, Result, Store};

use super::board::{Access, Board, CLOSED};
use super::masks;
use crate::board::Graph;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Colouring {
    Col,
    Snort,
}

impl Colouring {
    pub fn start(self, store: &mut Store, graph: &Graph, vertices: Option<&str>) -> Result<Form> {
        position(store, &self, Board::read(graph, vertices, ".lrx")?)
    }

    /// Who may no longer paint the neighbours of a vertex that this player paints.
    pub(super) fn barred_by(self, painter: Player) -> Player {
        match self {
            Self::Col => painter,
            Self::Snort => painter.opponent(),
        }
    }
}

impl Ruleset for Colouring {
    type Position = Board;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board,
        player: Player,
        options: &mut Vec<Board>,
    ) -> Result<()> {
        let budget = host.budget();
        for (vertex, neighbours) in board.neighbours().into_iter().enumerate() {
            if board.vertices[vertex][player] {
                let mut option = board.copy(budget)?;
                option.vertices[vertex] = CLOSED;
                for neighbour in neighbours {
                    option.vertices[neighbour][self.barred_by(player)] = false;
                }
                options.push(option);
            }
        }
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, board: &Board, page: &mut Page) -> Result<()> {
        page.push(&board.text(if *self == Self::Col { "col" } else { "snort" }));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, board: &Board) -> Result<Option<Diagram>> {
        Ok(Some(board.diagram()))
    }

    fn clicks(
        &self,
        _: &mut dyn Host,
        board: &Board,
        player: Player,
        _: &[Board],
    ) -> Result<Option<Ways>> {
        let open = (0..board.vertices.len()).filter(|&vertex| board.vertices[vertex][player]);
        Ok(Some(Clicks::one_each(open.map(Spot::Vertex))))
    }

    fn split(&self, host: &mut dyn Host, board: &Board, parts: &mut Vec<Board>) -> Result<()> {
        let interact = |a: Access, b: Access| {
            Player::BOTH.into_iter().any(|player| a[player] && b[self.barred_by(player)])
        };
        board.split(interact, host.budget(), parts)
    }

    fn key(&self, _: &mut dyn Host, part: Board) -> Result<(Board, Player)> {
        Ok(part.key())
    }

    fn compiled(&self, store: &mut Store, board: &Board) -> Result<Option<Form>> {
        masks::compiled(store, masks::Game::Colouring(*self), board)
    }

    fn size(&self, board: &Board) -> Option<u32> {
        Some(board.vertices.len().strict_as::<u32>())
    }
}
