//! Undirected graphs, by the method of Kamada and Kawai: a spring joins every two vertices, and is
//! as long as the shortest path between them.

use std::collections::VecDeque;
use std::f64::consts::{PI, TAU};

use az::SaturatingAs;
use cgt_runtime::{Budget, Result};
use fjadra::{Link, Node, SimulationBuilder};

use crate::output::picture::plane::{Point, bounds, point};

/// The connected parts stand side by side, and an edge is about 1 long.
pub fn place(order: usize, edges: &[(usize, usize)], budget: &Budget) -> Result<Vec<Point>> {
    let mut neighbours = vec![Vec::new(); order];
    for &(a, b) in edges {
        neighbours[a].push(b);
        neighbours[b].push(a);
    }
    let distances: Vec<_> = (0..order).map(|start| distances(&neighbours, start)).collect();
    let (mut places, mut left) = (vec![Point::default(); order], 0.0);
    for first in 0..order {
        let part: Vec<_> = (0..order).filter(|&other| distances[first][other].is_some()).collect();
        if part[0] != first {
            continue;
        }
        let row = |&a: &usize| part.iter().filter_map(|&b| distances[a][b]).collect();
        let within: Vec<Vec<f64>> = part.iter().map(row).collect();
        let points = connected(&within, budget)?;
        let [low, high] = bounds(points.iter().copied());
        let shift = point(left - low.x, -(low.y + high.y) / 2.0);
        part.iter().zip(points).for_each(|(&vertex, at)| places[vertex] = at + shift);
        left += high.x - low.x + 1.0;
    }
    Ok(places)
}

fn distances(neighbours: &[Vec<usize>], start: usize) -> Vec<Option<f64>> {
    let mut distances = vec![None; neighbours.len()];
    let mut pending = VecDeque::from([(start, 0.0)]);
    while let Some((vertex, distance)) = pending.pop_front() {
        if distances[vertex].is_none() {
            distances[vertex] = Some(distance);
            pending.extend(neighbours[vertex].iter().map(|&other| (other, distance + 1.0)));
        }
    }
    distances
}

/// Springs leave a path or a lattice slightly bent, and crowd a small dense graph.
fn connected(distances: &[Vec<f64>], budget: &Budget) -> Result<Vec<Point>> {
    const FEW: usize = 12;
    let order = distances.len();
    if let Some(from_end) = distances.iter().find(|row| row.contains(&(order as f64 - 1.0))) {
        return Ok(from_end.iter().map(|&x| point(x, 0.0)).collect());
    }
    let pairs = (0..order).flat_map(|a| (0..a).map(move |b| (b, a)));
    let edges: Vec<_> = pairs.filter(|&(a, b)| distances[a][b] == 1.0).collect();
    let points = levelled(&settle(distances, budget)?);
    let is_blocked = |&(a, b): &(usize, usize)| {
        points.iter().any(|at| at.lies_between(points[a], points[b], 0.15))
    };
    if 2 * edges.len() == order * (order - 1) || order <= FEW && edges.iter().any(is_blocked) {
        let radius = 0.5 / (PI / order as f64).sin();
        let angles = (0..order).map(|vertex| TAU * vertex as f64 / order as f64);
        return Ok(angles.map(|angle| point(angle.sin(), -angle.cos()) * radius).collect());
    }
    Ok(on_lattice(&points, &edges).unwrap_or(points))
}

/// The same picture with every edge a step of 1 along an axis, if it is nearly that already.
fn on_lattice(points: &[Point], edges: &[(usize, usize)]) -> Option<Vec<Point>> {
    let mut places = vec![None; points.len()];
    places[0] = Some(Point::default());
    for (a, b) in points.iter().flat_map(|_| edges).flat_map(|&(a, b)| [(a, b), (b, a)]) {
        let Some(from) = places[a] else { continue };
        let direction = (points[b] - points[a]).unit();
        let step = point(direction.x.round(), direction.y.round());
        if step.length() != 1.0 || *places[b].get_or_insert(from + step) != from + step {
            return None;
        }
    }
    let places: Vec<Point> = places.into_iter().collect::<Option<_>>()?;
    (0..places.len()).all(|vertex| !places[..vertex].contains(&places[vertex])).then_some(places)
}

fn settle(distances: &[Vec<f64>], budget: &Budget) -> Result<Vec<Point>> {
    let order = distances.len();
    let pairs: Vec<_> = (0..order).flat_map(|a| (0..a).map(move |b| (b, a))).collect();
    let lengths: Vec<f64> = pairs.iter().map(|&(a, b)| distances[a][b]).collect();
    let strengths: Vec<f64> = lengths.iter().map(|length| length.recip()).collect();
    let springs = Link::new(pairs)
        .distance(move |_: &_, spring: usize| lengths[spring])
        .strength(move |_: &_, spring: usize| strengths[spring]);
    let mut simulation = SimulationBuilder::default()
        .build((0..order).map(|_| Node::default()))
        .add_force("springs", springs);
    while !simulation.is_finished() {
        budget.tick()?;
        simulation.tick(1);
    }
    Ok(simulation.positions().map(|[x, y]| point(x, y)).collect())
}

/// Turned to be as low as it can with some two vertices level, and with vertex 0 toward the top left.
fn levelled(points: &[Point]) -> Vec<Point> {
    const CANDIDATES: usize = 40;
    let turn =
        |along: Point| points.iter().map(move |at| point(at.dot(along), at.dot(along.turned())));
    let height = |along: &Point| {
        let [low, high] = bounds(turn(*along));
        ((high.y - low.y) * 1000.0).round().saturating_as::<i64>()
    };
    let pairs =
        (0..points.len().min(CANDIDATES)).flat_map(|a| (a + 1..points.len()).map(move |b| (a, b)));
    let directions = pairs.map(|(a, b)| (points[b] - points[a]).unit());
    let turned: Vec<_> = turn(directions.min_by_key(height).unwrap_or(point(1.0, 0.0))).collect();
    let [low, high] = bounds(turned.iter().copied());
    let first = turned[0] - (low + high) * 0.5;
    let flip = |offset: f64| if offset > 0.01 { -1.0 } else { 1.0 };
    turned.iter().map(|at| point(at.x * flip(first.x), at.y * flip(first.y))).collect()
}
