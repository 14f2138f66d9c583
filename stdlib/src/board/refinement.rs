//! Colour refinement, and the parts into which it shows a graph to fall.
//!
//! Neither depends on how the vertices are numbered, so both can serve to find a least isomorph.

use std::hash::BuildHasher;

use cgt_runtime::{Budget, Result};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::Components;

/// The other end of each edge at a vertex, with a number for its label and its direction.
pub type Neighbours = SmallVec<[(usize, u64); 8]>;

/// Splits the classes of colours until the vertices of each have equally many neighbours in every other.
/// As in Hopcroft's algorithm, the largest piece keeps its colour, and is not looked at again.
pub fn refined(budget: &Budget, given: &[u64], neighbours: &[Neighbours]) -> Result<Vec<usize>> {
    let mut classes = Classes::new(given);
    // For each vertex, a hash of its edges to the class in hand.
    let mut sums = vec![None::<u64>; given.len()];
    let mut next = 0;
    while let Some(class) = classes.members.get(next) {
        let mut reached = Vec::new();
        for &vertex in class {
            budget.tick()?;
            for &(other, weight) in &neighbours[vertex] {
                reached.extend(sums[other].is_none().then_some(other));
                let hash = FxBuildHasher.hash_one((weight, weight));
                sums[other] = Some(sums[other].unwrap_or(0).wrapping_add(hash));
            }
        }
        let entry = |vertex: usize| (classes.colours[vertex], sums[vertex], vertex);
        let mut reached = Vec::from_iter(reached.into_iter().map(entry));
        reached.sort_unstable();
        for alike in reached.chunk_by(|a, b| a.0 == b.0) {
            let members = &classes.members[alike[0].0];
            let pieces = alike.chunk_by(|a, b| a.1 == b.1);
            let mut pieces =
                Vec::from_iter(pieces.map(|it| Vec::from_iter(it.iter().map(|it| it.2))));
            if 2 * alike.len() > members.len() {
                pieces.push(members.iter().copied().filter(|&it| sums[it].is_none()).collect());
                let largest = (0..pieces.len()).max_by_key(|&piece| pieces[piece].len());
                pieces.remove(largest.unwrap_or(0));
            }
            pieces.into_iter().filter(|it| !it.is_empty()).for_each(|it| classes.split_off(it));
        }
        reached.iter().for_each(|&(_, _, vertex)| sums[vertex] = None);
        next += 1;
    }
    Ok(classes.colours)
}

struct Classes {
    members: Vec<Vec<usize>>,
    /// The class of each vertex, and its place there.
    colours: Vec<usize>,
    places: Vec<usize>,
}

impl Classes {
    fn new(given: &[u64]) -> Self {
        let mut vertices = Vec::from_iter(0..given.len());
        vertices.sort_unstable_by_key(|&vertex| given[vertex]);
        let blank = vec![0; given.len()];
        let mut classes = Self { members: Vec::new(), colours: blank.clone(), places: blank };
        vertices.chunk_by(|&a, &b| given[a] == given[b]).for_each(|it| classes.add(it.into()));
        classes
    }

    fn add(&mut self, vertices: Vec<usize>) {
        for (place, &vertex) in vertices.iter().enumerate() {
            (self.colours[vertex], self.places[vertex]) = (self.members.len(), place);
        }
        self.members.push(vertices);
    }

    fn split_off(&mut self, vertices: Vec<usize>) {
        for &vertex in &vertices {
            let (class, place) = (&mut self.members[self.colours[vertex]], self.places[vertex]);
            class.swap_remove(place);
            class.get(place).into_iter().for_each(|&moved| self.places[moved] = place);
        }
        self.add(vertices);
    }
}

/// The colour of each vertex, and for each colour among its neighbours, the size of its component in the
/// edges between the two. That tells apart cycles of different lengths, which counting neighbours cannot.
pub fn with_component_sizes(
    budget: &Budget,
    colours: &[usize],
    neighbours: &[Neighbours],
) -> Result<Vec<Vec<usize>>> {
    // A vertex has one copy for each of those colours.
    let (mut copies, mut edges) = (IndexSet::<_, FxBuildHasher>::default(), Vec::new());
    for (vertex, around) in neighbours.iter().enumerate() {
        budget.tick()?;
        for &(other, _) in around.iter().filter(|it| it.0 > vertex) {
            let ends = [(vertex, colours[other]), (other, colours[vertex])];
            edges.push(ends.map(|end| copies.insert_full(end).0).into());
        }
    }
    let Components { homes, sizes } = Components::new(copies.len(), edges.into_iter());
    let mut copies = Vec::from_iter(copies.into_iter().zip(homes));
    copies.sort_unstable();
    let mut all = Vec::from_iter(colours.iter().map(|&colour| vec![colour]));
    copies.into_iter().for_each(|((vertex, _), (part, _))| all[vertex].push(sizes[part]));
    Ok(all)
}

/// Parts between which the colours of two vertices tell how they are joined. For each two colours, the
/// *usual* way is that in which most such pairs are joined, or else not at all. The parts are the
/// components of the other pairs. It sorts the neighbours.
pub fn independent_parts(
    budget: &Budget,
    colours: &[usize],
    neighbours: &mut [Neighbours],
) -> Result<Components> {
    let mut classes = vec![Vec::new(); colours.len()];
    colours.iter().enumerate().for_each(|(vertex, &colour)| classes[colour].push(vertex));
    neighbours.iter_mut().for_each(|around| around.sort_unstable());
    // Each other vertex to which one is joined, with the weights of the edges.
    let joins = |vertex: usize| {
        let all =
            neighbours[vertex].chunk_by(|a, b| a.0 == b.0).filter(move |it| it[0].0 != vertex);
        all.map(|it| (it[0].0, SmallVec::<[u64; 2]>::from_iter(it.iter().map(|edge| edge.1))))
    };
    let mut unusual = Vec::new();
    for (colour, class) in classes.iter().enumerate() {
        let mut usual = FxHashMap::<_, u64>::default();
        for (other, weights) in class.iter().flat_map(|&vertex| joins(vertex)) {
            *usual.entry((colours[other], weights)).or_default() += 1;
        }
        let others = |of: usize| (classes[of].len() - usize::from(of == colour)) as u64;
        usual.retain(|&(other, _), count| 2 * *count > class.len() as u64 * others(other));
        usual.shrink_to_fit();
        for &vertex in class {
            budget.tick()?;
            for (other, weights) in joins(vertex) {
                if other > vertex && !usual.contains_key(&(colours[other], weights)) {
                    unusual.push((vertex, other));
                }
            }
            let is_apart = |other: &&usize| {
                neighbours[vertex].binary_search_by_key(*other, |it| it.0).is_err()
            };
            let expected = usual.keys().flat_map(|&(other, _)| &classes[other]);
            unusual.extend(expected.filter(is_apart).map(|&other| (vertex, other)));
        }
    }
    Ok(Components::new(colours.len(), unusual.into_iter()))
}
