//! The standard families of graphs.

use std::rc::Rc;

use cgt_runtime::{Error, Result};

use crate::board::Graph;
use crate::function::{Call, Datum, Function};

pub const FUNCTIONS: &[Function] = &[
    Function {
        signature: "path_graph(n)",
        about: "The graph with the vertices 0 to n - 1 in a row.",
        example: "grundy(node_kayles(path_graph(5)))  # => 3",
        body: |call| {
            let n = call.read(0, Datum::size)?;
            graph(call, n, n, (1..n).map(|k| (k - 1, k)))
        },
    },
    Function {
        signature: "cycle_graph(n)",
        about: "The graph with the vertices 0 to n - 1 in a ring. A ring of one is a loop, and a ring \
                of two is a repeated edge.",
        example: "canonical(snort(cycle_graph(5)))  # => *",
        body: |call| {
            let n = call.read(0, Datum::size)?;
            graph(call, n, n, (0..n).map(|k| (k, (k + 1) % n)))
        },
    },
    Function {
        signature: "grid_graph(rows, columns)",
        about: "The graph with so many rows and columns of vertices, numbered from 0 row by row. Each is joined to \
                those beside, above and below it.",
        example: "canonical(col(grid_graph(2, 3)))  # => 0",
        body: |call| {
            let (m, n) = (call.read(0, Datum::size)?, call.read(1, Datum::size)?);
            let order = m.saturating_mul(n);
            let across = (1..order).filter(|k| k % n != 0).map(|k| (k - 1, k));
            let down = (n..order).map(|k| (k - n, k));
            graph(call, order, order.saturating_mul(2), across.chain(down))
        },
    },
    Function {
        signature: "complete_graph(n)",
        about: "The graph with the vertices 0 to n - 1, and an edge between every two.",
        example: "canonical(snort(complete_graph(4)))  # => +-3",
        body: |call| {
            let n = call.read(0, Datum::size)?;
            let pairs = (0..n).flat_map(|a| (a + 1..n).map(move |b| (a, b)));
            graph(call, n, n.saturating_mul(n) / 2, pairs)
        },
    },
];

fn graph(
    call: &Call,
    order: usize,
    most_edges: usize,
    edges: impl Iterator<Item = (usize, usize)>,
) -> Result<Datum> {
    const MOST_VERTICES: usize = 1 << 24;
    if order > MOST_VERTICES {
        return Err(Error::limit(format!("the limit for a graph is {MOST_VERTICES} vertices")));
    }
    let budget = call.host.budget();
    budget.reserve(most_edges as u64, size_of::<(usize, usize)>())?;
    let edges = edges.map(|edge| budget.tick().map(|()| edge)).collect::<Result<_>>()?;
    Ok(Datum::Graph(Rc::new(Graph { order, edges })))
}
