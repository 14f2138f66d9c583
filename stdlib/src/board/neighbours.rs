//! The neighbours of a vertex, found by bisection.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::Graph;

/// Up to so many edges, a scan is quicker than building an index.
const FEW_EDGES: usize = 128;

/// A graph's edges with their ends exchanged, in order. They are listed on first use, and do not count in a comparison.
#[derive(Clone, Debug, Default)]
pub struct ReversedEdges(OnceLock<Arc<[(usize, usize)]>>);

impl Graph {
    /// The vertices to which an edge leads from this one, in order. The graph is [`sorted`](Self::sorted).
    pub fn neighbours(&self, vertex: usize) -> Vec<usize> {
        let reversed = || self.edges.iter().map(|&(a, b)| (b, a));
        let mut neighbours = Vec::new();
        if !self.is_directed && self.edges.len() <= FEW_EDGES {
            neighbours.extend(reversed().filter(|edge| edge.0 == vertex).map(|edge| edge.1));
        } else if !self.is_directed {
            let edges = self.reversed_edges.0.get_or_init(|| {
                let mut edges = Vec::from_iter(reversed());
                edges.sort_unstable();
                edges.into()
            });
            neighbours.extend(ends_from(edges, vertex));
        }
        neighbours.extend(ends_from(&self.edges, vertex));
        neighbours.dedup();
        neighbours
    }
}

fn ends_from(edges: &[(usize, usize)], vertex: usize) -> impl Iterator<Item = usize> {
    let later = &edges[edges.partition_point(|edge| edge.0 < vertex)..];
    later.iter().take_while(move |edge| edge.0 == vertex).map(|edge| edge.1)
}

impl PartialEq for ReversedEdges {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for ReversedEdges {}

impl PartialOrd for ReversedEdges {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for ReversedEdges {
    fn cmp(&self, _: &Self) -> Ordering {
        Ordering::Equal
    }
}

impl Hash for ReversedEdges {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
