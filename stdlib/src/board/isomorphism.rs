//! One representative for all the graphs that differ only in how their vertices are numbered.

use std::cmp::Ordering;
use std::hash::BuildHasher;

use canonical_form::Canonize;
use cgt_runtime::store::budget::descend;
use cgt_runtime::{Budget, Result};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::refinement::{Neighbours, independent_parts, refined, with_component_sizes};
use super::{Components, Graph, Label};

/// The search is quick on a graph with no more vertices than this. On a larger one it could try every
/// order of its parts, so those are numbered separately.
const SMALL: usize = 32;

impl Graph {
    /// The representative, which keeps directions and labels but has no names, and the number that
    /// each vertex has in it.
    pub fn least_isomorph(&self, budget: &Budget) -> Result<(Self, Vec<usize>)> {
        self.least_isomorph_with(budget, SMALL)
    }

    fn least_isomorph_with(&self, budget: &Budget, small: usize) -> Result<(Self, Vec<usize>)> {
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
        let nameless = Self { names: Vec::new(), ..self.clone() };
        if self.order > small {
            let classes = refined(budget, &colours, &neighbours)?;
            let parts = independent_parts(budget, &classes, &mut neighbours)?;
            if parts.sizes.len() > 1 {
                drop(neighbours);
                let numbers = nameless.numbered_by_parts(budget, small, &classes, &parts)?;
                return Ok((nameless.renumbered(&numbers), numbers));
            }
            colours = ranks(&with_component_sizes(budget, &classes, &neighbours)?);
        }
        let places = twins(&colours, &neighbours, !self.is_directed && weights.is_empty());
        colours.iter_mut().zip(places).for_each(|(colour, place)| *colour = *colour << 32 | place);
        let search = Search { colours, neighbours, budget };
        let start = Numbering { graph: nameless, search: &search };
        let numbers = start.morphism_to_canonical();
        let least = start.apply_morphism(&numbers).graph;
        budget.tick().map(|()| (least, numbers))
    }

    /// Numbers each part by itself, and puts them in order. The colours tell how different parts are
    /// joined, so two that have one coloured representative can be exchanged.
    fn numbered_by_parts(
        &self,
        mut budget: &Budget,
        small: usize,
        colours: &[usize],
        Components { homes, sizes }: &Components,
    ) -> Result<Vec<usize>> {
        let labels = colours.iter().map(|&colour| Label::Integer(colour as i64)).collect();
        let coloured = Self { labels, ..self.clone() };
        let least = |part: Self| descend(&mut budget, |it| part.least_isomorph_with(it, small));
        let parts = coloured.dealt(sizes, |vertex| Some(homes[vertex])).into_iter().map(least);
        let parts = parts.collect::<Result<Vec<_>>>()?;
        let mut order = Vec::from_iter(0..parts.len());
        order.sort_unstable_by_key(|&part| &parts[part].0);
        let (mut firsts, mut next) = (vec![0; parts.len()], 0);
        for part in order {
            (firsts[part], next) = (next, next + sizes[part]);
        }
        Ok(homes.iter().map(|&(part, rank)| firsts[part] + parts[part].1[rank]).collect())
    }

    /// It has no names.
    fn renumbered(&self, numbers: &[usize]) -> Self {
        let mut labels = self.labels.clone();
        numbers
            .iter()
            .zip(&self.labels)
            .for_each(|(&number, label)| labels[number] = label.clone());
        let edges = self.edges.iter().map(|&(a, b)| (numbers[a], numbers[b])).collect();
        let (is_directed, edge_labels) = (self.is_directed, self.edge_labels.clone());
        Self { labels, is_directed, edge_labels, ..Self::new(self.order, edges) }.sorted()
    }
}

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
            Ok(()) => self.graph.renumbered(numbers),
            Err(_) => Graph::default(),
        };
        Self { graph, ..*self }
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
    let sorted = |vertex: usize, is_joined: bool| {
        let mut around = neighbours[vertex].clone();
        around.extend(is_joined.then_some((vertex, 1)));
        around.sort_unstable();
        around
    };
    let hash = |edge: &(usize, u64)| FxBuildHasher.hash_one((edge, edge));
    let mut counts = vec![0; colours.len()];
    for is_joined in [false, true].into_iter().take(1 + usize::from(are_plain)) {
        // Twins have the same hash of their neighbours, and few others do.
        let entry = |vertex: usize| {
            let own = if is_joined { hash(&(vertex, 1)) } else { 0 };
            (
                neighbours[vertex].iter().map(hash).fold(own, u64::wrapping_add),
                colours[vertex],
                vertex,
            )
        };
        let mut all = SmallVec::<[_; 16]>::from_iter((0..colours.len()).map(entry));
        all.sort_unstable();
        for alike in all.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).filter(|it| it.len() > 1) {
            let mut alike = SmallVec::<[_; 2]>::from_iter(
                alike.iter().map(|it| (sorted(it.2, is_joined), it.2)),
            );
            alike.sort_unstable();
            let places = alike.chunk_by(|a, b| a.0 == b.0).flat_map(|twins| twins.iter().zip(0..));
            places.for_each(|(&(_, vertex), place)| counts[vertex] += place);
        }
    }
    counts
}

/// For each label, how many are less.
fn ranks(labels: &[impl Ord]) -> Vec<u64> {
    let mut sorted = Vec::from_iter(labels);
    sorted.sort_unstable();
    labels.iter().map(|label| sorted.partition_point(|&other| other < label) as u64).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

    use super::*;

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
                for small in [1, SMALL] {
                    let (least, numbers) = graph.least_isomorph_with(&budget, small).unwrap();
                    prop_assert_eq!(&graph.renumbered(&numbers), &least);
                    let other = graph.renumbered(&shuffle).least_isomorph_with(&budget, small);
                    prop_assert_eq!(other.unwrap().0, least);
                }
                Ok(())
            },
        );
        verdict.unwrap();
    }

    /// Counting neighbours cannot tell cycles of different lengths apart.
    fn cycles(lengths: impl Iterator<Item = usize>) -> Graph {
        let mut edges = Vec::new();
        for (length, first) in
            lengths.scan(0, |next, it| Some((it, std::mem::replace(next, *next + it))))
        {
            edges.extend((0..length).map(|k| (first + k, first + (k + 1) % length)));
        }
        Graph::from_edges(edges).sorted()
    }

    #[test]
    fn graphs_with_many_parts_take_few_steps() {
        let apart = cycles((3..16).chain(3..6));
        let order = apart.order;
        let pairs = (0..order).flat_map(|b| (0..b).map(move |a| (a, b)));
        let around = |hub: usize| {
            let first = 5 + hub * order;
            let own = apart.edges.iter().map(move |&(a, b)| (first + a, first + b));
            own.chain((first..first + order).chain([(hub + 1) % 5]).map(move |it| (hub, it)))
        };
        let graphs = [
            (0..5).flat_map(around).collect(),
            pairs.filter(|pair| apart.edges.binary_search(pair).is_err()).collect(),
            apart.edges.iter().copied().chain((0..order).map(|it| (it, order))).collect(),
            apart.edges.clone(),
            (0..2000).map(|it| (2 * it, 2 * it + 1)).collect(),
            (1..4095).map(|it| ((it - 1) / 2, it)).collect(),
            (1..5000).map(|it| (it - 1, it)).collect(),
        ];
        for graph in graphs.map(|edges| Graph::from_edges(edges).sorted()) {
            let budget = Budget::default();
            budget.set_step_limit(400_000);
            let (least, numbers) = graph.least_isomorph(&budget).unwrap();
            assert_eq!(graph.renumbered(&numbers), least);
            let shuffle = Vec::from_iter((0..graph.order).map(|it| it * 7919 % graph.order));
            assert_eq!(graph.renumbered(&shuffle).least_isomorph(&budget).unwrap().0, least);
        }
    }

    #[test]
    fn a_long_search_obeys_the_budget() {
        let budget = Budget::default();
        budget.set_step_limit(100);
        assert!(cycles(3..20).least_isomorph_with(&budget, usize::MAX).is_err());
    }
}
