//! One representative for all the graphs that differ only in how their vertices are numbered.

use std::cmp::Ordering;

use canonical_form::Canonize;
use cgt_runtime::{Budget, Result};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Graph, Label};

impl Graph {
    /// The representative, which keeps directions and labels but has no names, and the number that
    /// each vertex has in it.
    pub fn least_isomorph(&self, budget: &Budget) -> Result<(Self, Vec<usize>)> {
        if self.order == 0 {
            return Ok((self.clone(), Vec::new()));
        }
        let (mut colours, weights) = (ranks(&self.labels), ranks(&self.edge_labels));
        let mut neighbours = vec![SmallVec::new(); self.order];
        for (edge, &(a, b)) in self.edges.iter().enumerate() {
            let weight = 2 * weights.get(edge).unwrap_or(&0) + 1;
            neighbours[a].push((b, weight));
            neighbours[b].push((a, weight + u64::from(self.is_directed)));
        }
        colours.resize(self.order, 0);
        let places = twins(&colours, &neighbours, !self.is_directed && weights.is_empty());
        colours.iter_mut().zip(places).for_each(|(colour, place)| *colour = *colour << 32 | place);
        let search = Search { colours, neighbours, budget };
        let start =
            Numbering { graph: Self { names: Vec::new(), ..self.clone() }, search: &search };
        let numbers = start.morphism_to_canonical();
        let least = start.apply_morphism(&numbers).graph;
        budget.tick().map(|()| (least, numbers))
    }
}

/// The other end of each edge at a vertex, with a number for its label and its direction.
type Neighbours = SmallVec<[(usize, u64); 8]>;

/// What tells the vertices of the given graph apart.
struct Search<'a> {
    colours: Vec<u64>,
    neighbours: Vec<Neighbours>,
    budget: &'a Budget,
}

#[derive(Clone)]
struct Numbering<'a> {
    graph: Graph,
    search: &'a Search<'a>,
}

impl Canonize for Numbering<'_> {
    fn size(&self) -> usize {
        self.graph.order
    }

    /// The search has no way to stop. But once the budget is spent, all numberings look alike to it,
    /// so that it prunes them all as symmetric.
    fn apply_morphism(&self, numbers: &[usize]) -> Self {
        let graph = match self.search.budget.tick() {
            Ok(()) => self.graph.dealt(&[self.size()], |it| Some((0, numbers[it]))).remove(0),
            Err(_) => Graph::default(),
        };
        Self { graph: graph.sorted(), ..*self }
    }

    fn invariant_color(&self, vertex: usize) -> u64 {
        self.search.colours[vertex]
    }

    fn invariant_neighborhood(&self, vertex: usize) -> impl Iterator<Item = (usize, u64)> {
        self.search.neighbours[vertex].iter().copied()
    }
}

/// The search takes the greatest numbering.
impl Ord for Numbering<'_> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.graph.cmp(&self.graph)
    }
}

impl PartialOrd for Numbering<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Numbering<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.graph == other.graph
    }
}

impl Eq for Numbering<'_> {}

/// For each vertex, how many earlier ones are its *twins*: they have its colour and its neighbours, or,
/// if edges are plain, are joined to it and have its other neighbours. Exchanging twins is a symmetry, so
/// the search may tell them apart in any order, and need not try them all.
fn twins(colours: &[u64], neighbours: &[Neighbours], are_plain: bool) -> Vec<u64> {
    let mut counts = FxHashMap::<_, u64>::default();
    let mut count = |vertex: usize, is_joined: bool| {
        let mut around = neighbours[vertex].clone();
        around.extend(is_joined.then_some((vertex, 1)));
        around.sort_unstable();
        let count = counts.entry((colours[vertex], is_joined, around)).or_default();
        std::mem::replace(count, *count + 1)
    };
    (0..colours.len())
        .map(|it| count(it, false) + if are_plain { count(it, true) } else { 0 })
        .collect()
}

/// For each label, how many are less.
fn ranks(labels: &[Label]) -> Vec<u64> {
    let mut sorted = Vec::from_iter(labels);
    sorted.sort_unstable();
    labels.iter().map(|label| sorted.partition_point(|&other| other < label) as u64).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

    use super::*;

    fn renumbered(graph: &Graph, numbers: &[usize]) -> Graph {
        graph.dealt(&[graph.order], |it| Some((0, numbers[it]))).remove(0).sorted()
    }

    #[test]
    fn the_representative_is_a_renumbering_and_the_same_for_every_other() {
        let label =
            || (0..8_i64).prop_map(|it| if it < 2 { Label::Integer(it) } else { Label::None });
        let graphs = (1..9_usize).prop_flat_map(move |order| {
            let edges = prop::collection::vec(((0..order, 0..order), label()), 0..12);
            let numbers = Just(Vec::from_iter(0..order)).prop_shuffle();
            (edges, prop::collection::vec(label(), order), any::<[bool; 3]>(), numbers)
        });
        let config = Config { cases: 3000, failure_persistence: None, ..Config::default() };
        let mut runner =
            TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
        let verdict = runner.run(
            &graphs,
            |(edges, mut labels, [is_directed, is_plain, is_blank], shuffle)| {
                let (edges, mut edge_labels): (_, Vec<_>) = edges.into_iter().unzip();
                let order = labels.len();
                edge_labels.retain(|_| !is_plain);
                labels.retain(|_| !is_blank);
                let graph =
                    Graph { order, edges, is_directed, labels, edge_labels, ..Graph::default() };
                let (graph, budget) = (graph.sorted(), Budget::default());
                let (least, numbers) = graph.least_isomorph(&budget).unwrap();
                prop_assert_eq!(&renumbered(&graph, &numbers), &least);
                prop_assert_eq!(
                    renumbered(&graph, &shuffle).least_isomorph(&budget).unwrap().0,
                    least
                );
                Ok(())
            },
        );
        verdict.unwrap();
    }

    #[test]
    fn a_long_search_obeys_the_budget() {
        // Counting neighbours cannot tell cycles of different lengths apart.
        let cycle = |n: usize| (0..n).map(move |k| (n * n + k, n * n + (k + 1) % n));
        let graph = Graph::from_edges((3..20).flat_map(cycle).collect());
        let budget = Budget::default();
        budget.set_step_limit(100);
        assert!(graph.least_isomorph(&budget).is_err());
    }
}
