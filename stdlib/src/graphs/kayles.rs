//! Node Kayles and Arc Kayles (Schaefer, 1978), in which the players take turns to enlarge an
//! independent set or a matching.

use az::StrictAs;
use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::clicks::{Clicks, Spot, Ways};
use cgt_runtime::ruleset::{Pure, Ruleset, position};
use cgt_runtime::short::{Game, Page};
use cgt_runtime::{Form, Host, Player, Result, Store};

use super::board::{Board, CLOSED, OPEN};
use super::masks;
use crate::board::Graph;
use crate::heaps::dawsons_kayles;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kayles {
    Node,
    Arc,
}

impl Kayles {
    pub fn start(self, store: &mut Store, graph: &Graph, vertices: Option<&str>) -> Result<Form> {
        position(store, &self, Board::read(graph, vertices, ".x")?)
    }
}

impl Ruleset for Kayles {
    type Position = Board;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn moves(
        &self,
        host: &mut dyn Host,
        board: &Board,
        _: Player,
        options: &mut Vec<Board>,
    ) -> Result<()> {
        let budget = host.budget();
        let is_there = |vertex: usize| board.vertices[vertex] == OPEN;
        let mut remove = |vertices: &[usize]| {
            let mut option = board.copy(budget)?;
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
        page.push(&board.text(if *self == Self::Node { "node_kayles" } else { "arc_kayles" }));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, board: &Board) -> Result<Option<Diagram>> {
        Ok(Some(board.diagram()))
    }

    fn clicks(
        &self,
        _: &mut dyn Host,
        board: &Board,
        _: Player,
        _: &[Board],
    ) -> Result<Option<Ways>> {
        let is_there = |&vertex: &usize| board.vertices[vertex] == OPEN;
        let edges = board.edges().enumerate().filter(|(_, (a, b))| is_there(a) && is_there(b));
        Ok(Some(match self {
            Self::Node => {
                Clicks::one_each((0..board.vertices.len()).filter(is_there).map(Spot::Vertex))
            }
            Self::Arc => Clicks::one_each(edges.map(|(edge, _)| Spot::Edge(edge))),
        }))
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

    fn compiled(&self, store: &mut Store, board: &Board) -> Result<Option<Form>> {
        masks::compiled(store, masks::Game::Kayles(*self), board)
    }

    fn size(&self, board: &Board) -> Option<u32> {
        Some(board.vertices.len().strict_as::<u32>())
    }

    /// A path is a row of Dawson's Kayles, and a cycle is a ring.
    fn shortcut(&self, host: &mut dyn Host, part: &Board) -> Result<Option<Game>> {
        if !part.is_paths_and_cycles() {
            return Ok(None);
        }
        let order = part.vertices.len() as u64;
        let is_cycle = part.edges().count() as u64 == order;
        let pins = order + u64::from(*self == Self::Node && !is_cycle);
        dawsons_kayles(host.store(), pins, is_cycle).map(Some)
    }
}
