//! The rule `clicks`, by which a ruleset says how its moves are made on a board.

use cgt_runtime::Player;
use cgt_runtime::ruleset::clicks::{Clicks, Spot, Ways};

use super::{Data, Rule, Rules};
use crate::diagnostic::Diagnostic;
use crate::operators::graph::edges;
use crate::value::Value;
use crate::vm::{Machine, Result};

impl Rules {
    pub(super) fn ways(
        &self,
        machine: &mut Machine,
        rule: &Rule,
        data: &Data,
        player: Option<Player>,
        moves: usize,
    ) -> cgt_runtime::Result<Ways> {
        let board = match &self.0.show {
            Some(show) => show.run(machine, data, |_, shown| Ok(shown))?,
            None => data.value(),
        };
        let mut ways = Vec::new();
        rule.items(machine, data, player, "lists of places", &mut |machine, places| {
            let spots =
                machine.list(&places.value())?.into_iter().map(|it| spot(machine, &board, &it));
            ways.push((ways.len(), Clicks::in_order(spots.collect::<Result<Vec<_>>>()?)));
            Ok(true)
        })?;
        if ways.len() != moves {
            let error = format!("`clicks` lists {} moves, but `moves` lists {moves}", ways.len());
            return Err(rule.blame(machine, data, Diagnostic::unplaced(error)));
        }
        Ok(ways)
    }
}

/// A cell of a grid, or an edge or a vertex of a graph.
fn spot(machine: &mut Machine, board: &Value, place: &Value) -> Result<Spot> {
    match board {
        Value::Grid(grid) => Ok(Spot::Cell(grid.place(machine.cell(grid, place)?))),
        Value::Graph(graph) => {
            for (index, edge) in edges(graph).enumerate() {
                if machine.is_match(&edge, place)? {
                    return Ok(Spot::Edge(index));
                }
            }
            machine.vertex(graph, place).map(Spot::Vertex)
        }
        _ => Err(machine.mismatch("a grid or a graph to click on", board)),
    }
}
