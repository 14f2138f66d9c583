//! Loopy games against numbers, without expanding the numbers.
//!
//! If y is the simplest number between a and b, then y = {a | b}, so the outcomes of G − y for all the
//! followers G come from those of G − a and G − b by one retrograde analysis. We walk down the tree of
//! numbers in this way. The path may be transfinite, but the outcomes are monotone and change only
//! finitely often. Once a step changes nothing, further steps in that direction change nothing either,
//! until one of them passes a stop of some atom; so we jump to there.

use std::cmp::Ordering;

use az::StrictAs;
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::arena::Arena;
use super::graph::Graph;
use crate::number::{Cut, Number, simplest_between};
use crate::short::Games;
use crate::{Outcome, Player, Result};

/// Whether a number has so many followers that it should not be expanded.
pub fn is_large(number: &Number) -> bool {
    number
        .as_dyadic()
        .is_none_or(|(numerator, shift)| shift > 8 || numerator.unsigned_abs() >> shift > 16)
}

/// The outcome of G − x for each follower G of the root.
pub fn outcomes_against(
    graph: &Graph,
    games: &mut Games,
    root: usize,
    x: &Number,
) -> Result<Vec<(usize, Outcome)>> {
    let mut walk = Walk::new(graph, games, root, Some(x));
    loop {
        let y = walk.next(games)?.expect("the goal lies ahead");
        let outcomes = walk.solve(games, &y)?;
        match Player::favoured_by(x.cmp(&y)) {
            Some(direction) => walk.step(direction, y, outcomes),
            None => return Ok(walk.vertices.into_iter().zip(outcomes).collect()),
        }
    }
}

/// The number that a stopper equals, if there is one.
pub fn as_number(graph: &Graph, games: &mut Games, root: usize) -> Result<Option<Number>> {
    let mut walk = Walk::new(graph, games, root, None);
    while let Some(y) = walk.next(games)? {
        let outcomes = walk.solve(games, &y)?;
        match outcomes[0] {
            Outcome::P => return Ok(Some(y)),
            Outcome::L => walk.step(Player::Left, y, outcomes),
            Outcome::R => walk.step(Player::Right, y, outcomes),
            _ => break,
        }
    }
    Ok(None)
}

struct Walk<'a> {
    graph: &'a Graph,
    vertices: IndexSet<usize, FxBuildHasher>,
    /// The goal and the stops of the atoms, in order, as far as they still lie between the bounds.
    landmarks: Vec<Number>,
    /// The last number from which the walk went up, and down, with the outcomes there.
    bounds: [Option<(Number, Vec<Outcome>)>; 2],
    /// Whether a step in each direction is known to change nothing.
    is_stable: [bool; 2],
}

impl<'a> Walk<'a> {
    fn new(graph: &'a Graph, games: &Games, root: usize, goal: Option<&Number>) -> Self {
        let vertices = graph.reachable(&[root]);
        let atoms = vertices.iter().filter_map(|&vertex| graph[vertex].atom);
        let mut landmarks: Vec<Number> =
            atoms.flat_map(|atom| Player::BOTH.map(|first| games.stop(atom, first))).collect();
        landmarks.extend(goal.cloned());
        landmarks.sort();
        Self { graph, vertices, landmarks, bounds: [None, None], is_stable: [false; 2] }
    }

    /// The next number to try, or `None` if the walk would go on for ever in one direction.
    fn next(&self, games: &Games) -> Result<Option<Number>> {
        let cut = |direction: Player| {
            if self.is_stable[direction] {
                let nearest = [self.landmarks.first(), self.landmarks.last()][direction]?;
                return Some(Cut::next_to(nearest.clone(), direction.opponent()));
            }
            let bound = self.bounds[direction].as_ref();
            Some(bound.map_or(Cut::end(direction.opponent()), |(number, _)| {
                Cut::next_to(number.clone(), direction)
            }))
        };
        let [Some(low), Some(high)] = Player::BOTH.map(cut) else { return Ok(None) };
        simplest_between(&low, &high, &games.budget).map(Some)
    }

    fn step(&mut self, direction: Player, from: Number, outcomes: Vec<Outcome>) {
        let count = self.landmarks.len();
        self.landmarks.retain(|landmark| direction.view(landmark.cmp(&from)) == Ordering::Greater);
        if count == self.landmarks.len()
            && self.bounds[direction].as_ref().is_some_and(|(_, last)| *last == outcomes)
        {
            self.is_stable[direction] = true;
        } else {
            self.is_stable = [false; 2];
        }
        self.bounds[direction] = Some((from, outcomes));
    }

    /// The outcomes of G − y. In −y Left moves to minus the upper bound, and Right to minus the lower.
    fn solve(&self, games: &mut Games, y: &Number) -> Result<Vec<Outcome>> {
        let (y, size) = (games.number(y.clone())?, self.vertices.len());
        let mut arena = Arena::default();
        for (index, &vertex) in self.vertices.iter().enumerate() {
            match self.graph[vertex].atom {
                Some(atom) => arena.push_settled(Outcome::from_order(games.compare(atom, y)?)),
                None => arena.push(Player::BOTH.map(|mover| {
                    let options = self.graph[vertex].sides[mover].iter();
                    let in_graph = options.filter_map(|option| self.vertices.get_index_of(option));
                    let bound = mover.opponent();
                    let in_number =
                        self.bounds[bound].as_ref().map(|_| size + 2 * index + bound as usize);
                    in_graph.chain(in_number).map(|position| position.strict_as::<u32>()).collect()
                })),
            }
        }
        for index in 0..size {
            for bound in &self.bounds {
                arena.push_settled(
                    bound.as_ref().map_or(Outcome::D, |(_, outcomes)| outcomes[index]),
                );
            }
        }
        let mut outcomes = arena.solve(&games.budget)?;
        outcomes.truncate(size);
        Ok(outcomes)
    }
}
