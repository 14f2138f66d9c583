//! Undirected graphs, which may have loops and repeated edges.

use cgt_runtime::form::Diagram;

/// A graph on the vertices 0, 1, …, `order` − 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Graph {
    pub order: usize,
    pub edges: Vec<(usize, usize)>,
}

impl Graph {
    /// The graph with these edges, and no vertex beyond the greatest that they name.
    pub fn from_edges(edges: Vec<(usize, usize)>) -> Self {
        Self { order: edges.iter().map(|&(a, b)| a.max(b) + 1).max().unwrap_or(0), edges }
    }

    pub fn diagram(&self) -> Diagram {
        Diagram::Graph { vertices: vec![[true; 2]; self.order], edges: self.edges.clone() }
    }
}
