//! Graphs in layers, by Sugiyama's method.

use az::StrictAs;
use cgt_runtime::Result;
use rust_sugiyama::configure::Config;

use super::spread;
use crate::output::picture::limit::admit;
use crate::output::picture::plane::{Point, point};

/// The library cannot be interrupted, so it gets only what it does quickly.
const MOST_PIECES: usize = 1500;
/// Up to this many pieces of edges, it also tries exchanging neighbours.
const FEW_PIECES: usize = 200;

#[derive(Default)]
pub struct Layers {
    /// The layer and the size of each node.
    nodes: Vec<(usize, Point)>,
    pieces: Vec<(u32, u32)>,
}

pub struct Placement {
    pub centres: Vec<Point>,
    /// Half the height of each node's layer.
    pub reaches: Vec<f64>,
}

impl Layers {
    pub fn node(&mut self, layer: usize, size: Point) -> usize {
        self.nodes.push((layer, size));
        self.nodes.len() - 1
    }

    /// Joins a node to one in a later layer, through a new node of this size in each layer between.
    /// It gives the whole route.
    pub fn edge(&mut self, from: usize, to: usize, size: Point) -> Result<Vec<usize>> {
        let between = self.nodes[from].0 + 1..self.nodes[to].0;
        let mut route = vec![from];
        route.extend(between.map(|layer| self.node(layer, size)).chain([to]));
        self.pieces.extend(
            route.windows(2).map(|ends| (ends[0].strict_as::<u32>(), ends[1].strict_as::<u32>())),
        );
        admit(self.pieces.len(), MOST_PIECES, "edges, counted once for each row that they cross")?;
        Ok(route)
    }

    pub fn place(&self, gap: Point) -> Placement {
        let mut across = self.across(gap.x);
        let mut order = Vec::from_iter(0..self.nodes.len());
        let layer = |node: usize| self.nodes[node].0;
        order.sort_by(|&a, &b| layer(a).cmp(&layer(b)).then(across[a].total_cmp(&across[b])));
        let rows: Vec<_> = order.chunk_by(|&a, &b| layer(a) == layer(b)).collect();
        self.balance(&rows, &mut across, gap.x);
        let mut centres: Vec<_> = across.into_iter().map(|x| point(x, 0.0)).collect();
        let (mut reaches, mut top) = (vec![0.0; centres.len()], 0.0);
        for row in rows {
            let reach = row.iter().map(|&node| self.nodes[node].1.y / 2.0).fold(0.0, f64::max);
            row.iter().for_each(|&node| (centres[node].y, reaches[node]) = (top + reach, reach));
            top += 2.0 * reach + gap.y;
        }
        Placement { centres, reaches }
    }

    /// Every piece spans one layer, so the library's shortest layering is the one that was given.
    fn across(&self, gap: f64) -> Vec<f64> {
        let nodes: Vec<_> = (0..).zip(self.nodes.iter().map(|(_, size)| (size.x, 1.0))).collect();
        let transpose = self.pieces.len() <= FEW_PIECES;
        let config = Config { vertex_spacing: gap, transpose, ..Config::default() };
        let (mut across, mut start) = (vec![0.0; nodes.len()], 0.0);
        for (part, ..) in rust_sugiyama::from_vertices_and_edges(&nodes, &self.pieces, &config) {
            let side = |sign: f64| {
                let end = |&(node, (x, _)): &(usize, (f64, f64))| sign * x + nodes[node].1.0 / 2.0;
                sign * part.iter().map(end).fold(f64::MIN, f64::max)
            };
            let (left, right) = (side(-1.0), side(1.0));
            part.iter().for_each(|&(node, (x, _))| across[node] = start + x - left);
            start += right - left + gap;
        }
        across
    }

    /// Shortens the edges, keeping the order within each layer: projected gradient descent on the sum
    /// of their squares. The least sum is as symmetric as the graph.
    fn balance(&self, rows: &[&[usize]], across: &mut [f64], gap: f64) {
        const ROUNDS: usize = 500;
        let ends = || self.pieces.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        let mut degrees = vec![1.0; across.len()];
        ends().for_each(|(a, _)| degrees[a as usize] += 1.0);
        let step = degrees.into_iter().fold(1.0, f64::max).recip();
        for _ in 0..ROUNDS {
            let mut wishes = across.to_vec();
            for (a, b) in ends().map(|(a, b)| (a as usize, b as usize)) {
                wishes[a] += step * (across[b] - across[a]);
            }
            for row in rows {
                let wish = |&node: &usize| (wishes[node], self.nodes[node].1.x);
                let places = spread(&row.iter().map(wish).collect::<Vec<_>>(), gap);
                row.iter().zip(places).for_each(|(&node, x)| across[node] = x);
            }
        }
    }
}
