//! Where the cycles of a game lie. Its loopfree followers are never expanded.

use super::graph::{Graph, components};
use crate::short::Game;
use crate::{Form, Host, Result};

/// Whether every cycle in the form is a pass.
pub fn has_only_passes(host: &mut dyn Host, game: Form) -> Result<bool> {
    let mut graph = Graph::default();
    graph.import(host, game)?;
    let moves = |from: usize| graph[from].sides.iter().flatten().map(move |&to| (from, to));
    Ok(components(graph.len(), (0..graph.len()).flat_map(moves)).len() == graph.len())
}

/// The values of the followers that are the first to be loopfree in some run of moves.
pub fn loopfree_parts(host: &mut dyn Host, game: Form) -> Result<Vec<Game>> {
    let mut graph = Graph::default();
    graph.import(host, game)?;
    Ok((0..graph.len()).filter_map(|vertex| graph[vertex].atom).collect())
}
