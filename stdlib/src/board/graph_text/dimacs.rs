//! The DIMACS format for graphs: `p edge VERTICES EDGES`, and then `e A B` for each edge. A line `c ...` is a comment.
//!
//! Its vertex k is our k − 1. The graph is simple, though many files list each edge in both directions.

use az::SaturatingAs;
use cgt_runtime::{Budget, Error, Result};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::{fault_in, lines};
use crate::board::Graph;

fn records(text: &str) -> impl Iterator<Item = (usize, Vec<&str>)> {
    let records =
        lines(text).map(|(number, line)| (number, Vec::from_iter(line.split_whitespace())));
    records.filter(|(_, fields)| fields[0] != "c")
}

pub fn is_dimacs(text: &str) -> bool {
    records(text).next().is_some_and(|(_, fields)| fields[0] == "p" && fields.len() > 3)
}

pub fn read(text: &str, budget: &Budget) -> Result<Graph> {
    let mut records = records(text);
    let (number, head) = records.next().unwrap_or_default();
    let sizes = match head[..] {
        [_, "edge" | "edges" | "col", order, size] => order.parse().ok().zip(size.parse().ok()),
        _ => None,
    };
    let (order, size): (u64, usize) =
        sizes.ok_or_else(|| fault_in(number, "DIMACS begins with `p edge VERTICES EDGES`"))?;
    let order = order.saturating_as::<usize>();
    let (mut edges, mut listed) = (IndexSet::<_, FxBuildHasher>::default(), 0);
    for (number, fields) in records {
        budget.tick()?;
        let ["e", a, b] = fields[..] else {
            return Err(fault_in(number, "an edge of DIMACS is `e A B`"));
        };
        let vertex = |name: &str| match name.parse::<usize>() {
            Ok(vertex) if (1..=order).contains(&vertex) => Ok(vertex - 1),
            _ => Err(fault_in(number, &format!("`{name}` is no vertex from 1 to {order}"))),
        };
        let (a, b) = (vertex(a)?, vertex(b)?);
        if !edges.contains(&(b, a)) {
            edges.insert((a, b));
        }
        listed += 1;
    }
    if size != listed && size != edges.len() {
        return Err(Error::domain(format!("this DIMACS announces {size} edges, but has {listed}")));
    }
    Ok(Graph::new(order, Vec::from_iter(edges)))
}
