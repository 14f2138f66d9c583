//! Simple graphs, up to isomorphism, by canonical augmentation (McKay, *Isomorph-free exhaustive
//! generation*).
//!
//! Each graph has one parent: it loses, among its vertices of the greatest rank, the one that comes last
//! in its least isomorph. So we add a vertex to each smaller graph in every way, and keep each result
//! whose parent that is, once.

use std::cmp::Ordering;

use cgt_runtime::{Budget, Result};
use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::Family;
use crate::board::{Components, Graph};

pub struct Graphs {
    order: usize,
    is_connected: bool,
    /// The graph at each depth has that many vertices.
    ancestors: Vec<Parent>,
}

struct Parent {
    graph: Graph,
    /// The neighbours of each vertex, as bits, and how many they are.
    rows: SmallVec<[(u64, u32); 16]>,
    /// The sets of neighbours, as bits, that a new vertex has yet to be given.
    untried: std::ops::Range<u64>,
    children: FxHashSet<Graph>,
}

impl Graphs {
    pub const MOST_VERTICES: usize = 32;

    pub fn new(order: usize, is_connected: bool) -> Self {
        Self { order, is_connected, ancestors: vec![Parent::new(Graph::default())] }
    }
}

impl Family for Graphs {
    type Member = Graph;

    fn next(&mut self, budget: &Budget) -> Result<Option<Graph>> {
        while let Some(parent) = self.ancestors.last_mut() {
            budget.tick()?;
            let is_whole = parent.graph.order == self.order;
            match parent.untried.next_back().filter(|_| !is_whole) {
                Some(neighbours) => {
                    let child = parent.child(neighbours, budget)?;
                    self.ancestors.extend(child.map(Parent::new));
                }
                None => {
                    let graph = self.ancestors.pop().map(|it| it.graph).unwrap_or_default();
                    let parts = || Components::new(graph.order, graph.edges.iter().copied()).sizes;
                    if is_whole && (!self.is_connected || parts().len() == 1) {
                        return Ok(Some(graph));
                    }
                }
            }
        }
        Ok(None)
    }
}

impl Parent {
    fn new(graph: Graph) -> Self {
        let mut rows = SmallVec::from_elem((0, 0), graph.order);
        for (vertex, other) in graph.edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            let (row, degree) = rows[vertex];
            rows[vertex] = (row | 1 << other, degree + 1);
        }
        Self { untried: 0..1 << graph.order, graph, rows, children: FxHashSet::default() }
    }

    fn child(&mut self, neighbours: u64, budget: &Budget) -> Result<Option<Graph>> {
        let (new, degree) = (self.graph.order, neighbours.count_ones());
        let is_joined = |old: usize| neighbours >> old & 1 == 1;
        if self.rows.iter().enumerate().any(|(old, row)| row.1 + u32::from(is_joined(old)) > degree)
        {
            return Ok(None);
        }
        // Joining the higher of two twins alone gives the same graph, and that was tried first.
        let are_twins =
            |a: usize, b: usize| self.rows[a].0 & !(1 << b) == self.rows[b].0 & !(1 << a);
        if (0..new).any(|a| is_joined(a) && (a + 1..new).any(|b| !is_joined(b) && are_twins(a, b)))
        {
            return Ok(None);
        }
        // A vertex ranks by its degree, and then by the sum of its neighbours' degrees.
        let degree_of = |old: usize| self.rows[old].1 + u32::from(is_joined(old));
        let around =
            |row: u64| (0..new).map(|old| degree_of(old) * (row >> old & 1) as u32).sum::<u32>();
        let (own, mut rivals) = (around(neighbours), 1_u64 << new);
        for old in (0..new).filter(|&old| degree_of(old) == degree) {
            match (around(self.rows[old].0) + degree * u32::from(is_joined(old))).cmp(&own) {
                Ordering::Greater => return Ok(None),
                order => rivals |= u64::from(order.is_eq()) << old,
            }
        }
        let added = (0..new).filter(|&old| is_joined(old)).map(|old| (old, new));
        let edges = self.graph.edges.iter().copied().chain(added);
        let child = Graph::new(new + 1, edges.collect());
        let (least, numbers) = child.least_isomorph(budget)?;
        let rivals = (0..=new).filter(|&vertex| rivals >> vertex & 1 == 1);
        let lost = rivals.max_by_key(|&vertex| numbers[vertex]).unwrap_or(new);
        let is_ours = !self.children.contains(&least)
            && (lost == new
                || self.rows[lost].0 == neighbours & !(1 << lost)
                || child.without_vertices(&[lost]).least_isomorph(budget)?.0 == self.graph);
        Ok((is_ours && self.children.insert(least.clone())).then_some(least))
    }
}
