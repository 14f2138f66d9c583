//! Hackenbush, with each vertex as high as it is far from the ground.

use std::collections::BTreeMap;

use cgt_runtime::Player;
use cgt_runtime::infinite::stalk::{Colour, Run};
use indexmap::IndexMap;

use super::graph::{bowed, teardrop};
use crate::output::picture::format::dot::Dot;
use crate::output::picture::label::{Artist, LINE_HEIGHT, Label};
use crate::output::picture::layout::layers::Layers;
use crate::output::picture::limit::admit;
use crate::output::picture::plane::{Point, bounds, point};
use crate::output::picture::scene::{Anchor, Ink, Mark, Pen, Scene};
use crate::vm::Result;

const MOST_EDGES: usize = 500;
/// A longer run of a stalk is one dashed edge, with its length.
const LONGEST_RUN: i64 = 8;
const STEP: f64 = 36.0;
const GROUND: u64 = 0;

pub struct Drawing {
    edges: Vec<Edge>,
}

struct Edge {
    ends: [u64; 2],
    colour: Colour,
    /// How many edges it stands for, if that is not one.
    length: Option<Label>,
}

impl Drawing {
    pub fn new(edges: &[([u64; 2], Colour)]) -> Result<Self> {
        admit(edges.len(), MOST_EDGES, "edges")?;
        let edge = |&(ends, colour)| Edge { ends, colour, length: None };
        Ok(Self { edges: edges.iter().map(edge).collect() })
    }

    pub fn stalk(artist: &mut Artist, runs: &[Run]) -> Result<Self> {
        let mut edges = Vec::new();
        for (colour, length) in runs {
            let (count, length) = match length.to_i64() {
                Some(count @ ..=LONGEST_RUN) => (count, None),
                _ => (1, Some(artist.number(length)?)),
            };
            for _ in 0..count {
                let foot = edges.len() as u64;
                edges.push(Edge {
                    ends: [foot, foot + 1],
                    colour: *colour,
                    length: length.clone(),
                });
            }
            admit(edges.len(), MOST_EDGES, "edges")?;
        }
        Ok(Self { edges })
    }

    pub fn scene(&self, scale: f64) -> Result<Scene> {
        let (places, ends) = self.layout(STEP * scale)?;
        let mut scene = Scene::default();
        let [low, high] = bounds(places.iter().copied());
        let overhang = 0.7 * STEP * scale;
        let ground = [point(low.x - overhang, 0.0), point(high.x + overhang, 0.0)];
        scene.line(ground, Pen::new(Ink::BLACK, 1.2));
        for (index, (edge, &[a, b])) in self.edges.iter().zip(&ends).enumerate() {
            let repeats = |edges: &[[usize; 2]]| edges.iter().filter(|&&it| it == [a, b]).count();
            let (repeat, all) = (repeats(&ends[..index]) as f64, repeats(&ends) as f64);
            let (from, to, pen) = (places[a], places[b], pen(edge.colour));
            let first_mark = scene.marks.len();
            let is_level = from.y == to.y;
            let (left, right) = if from.x < to.x { (from, to) } else { (to, from) };
            let is_between = |at: &Point| at.y == from.y && left.x < at.x && at.x < right.x;
            if a == b {
                let reach = (1.0 + 0.3 * repeat) * STEP * scale;
                scene.curve(teardrop(from, clearest(&places, &ends, a), reach), pen);
            } else if let Some(length) = &edge.length {
                scene.line([from, to], pen.dashed());
                scene.label((from + to) * 0.5 + point(9.0, 0.0), length, Anchor::Start);
            } else if is_level && (from.y == 0.0 || places.iter().any(is_between)) {
                let bow = (0.45 * (right.x - left.x)).max(0.7 * STEP * scale) + 7.0 * repeat;
                scene.curve(bowed(left, right, bow), pen);
            } else if all > 1.0 {
                scene.curve(bowed(from, to, (repeat - (all - 1.0) / 2.0) * 16.0 * scale), pen);
            } else {
                scene.line([from, to], pen);
            }
            pattern(&mut scene, first_mark, edge.colour);
        }
        places.iter().for_each(|&at| scene.circle(at, 3.0, Some(Pen::THIN), Ink::WHITE));
        let key = self.key();
        Ok(if key.marks.is_empty() { scene } else { scene.above(&key, 8.0) })
    }

    /// The places of the nodes, and the two nodes of each edge. Each edge that meets the ground
    /// gets a node of its own there.
    pub fn layout(&self, step: f64) -> Result<(Vec<Point>, Vec<[usize; 2]>)> {
        let heights = self.heights();
        let mut layers = Layers::default();
        let (mut nodes, mut ends) = (BTreeMap::new(), Vec::new());
        for edge in &self.edges {
            let mut vertices = edge.ends;
            vertices.sort_by_key(|vertex| heights[vertex]);
            let [a, b] = vertices.map(|vertex| {
                let mut node = || layers.node(heights[&vertex], Point::default());
                if vertex == GROUND { node() } else { *nodes.entry(vertex).or_insert_with(node) }
            });
            if heights[&vertices[0]] != heights[&vertices[1]] && !ends.contains(&[a, b]) {
                layers.edge(a, b, Point::default())?;
            }
            ends.push([a, b]);
        }
        let centres = layers.place(point(step, step)).centres;
        Ok((centres.into_iter().map(|at| point(at.x, -at.y)).collect(), ends))
    }

    fn heights(&self) -> IndexMap<u64, usize> {
        let (mut heights, mut next) = (IndexMap::from([(GROUND, 0)]), 0);
        while let Some((&vertex, &height)) = heights.get_index(next) {
            for edge in self.edges.iter().filter(|edge| edge.ends.contains(&vertex)) {
                edge.ends.iter().for_each(|&end| _ = heights.entry(end).or_insert(height + 1));
            }
            next += 1;
        }
        heights
    }

    /// The names of the magic colours that occur.
    fn key(&self) -> Scene {
        let mut key = Scene::default();
        let occurs = |colour: &Colour| self.edges.iter().any(|edge| edge.colour == *colour);
        let magic = Colour::ALL.into_iter().filter(|colour| colour.is_magic()).filter(occurs);
        for (row, colour) in magic.enumerate() {
            let y = row as f64 * 1.3 * LINE_HEIGHT;
            key.line([point(-12.0, y), point(18.0, y)], pen(colour));
            let last = key.marks.len() - 1;
            pattern(&mut key, last, colour);
            key.label(
                point(26.0, y),
                &Label::plain(&colour.name().replace('_', " ")),
                Anchor::Start,
            );
        }
        key
    }

    pub fn dot(&self) -> Dot {
        let mut dot = Dot::new(false, &["rankdir=BT", "node [shape=point]", "edge [penwidth=2]"]);
        let heights = self.heights();
        dot.node(0, &[("shape", "box"), ("label", "ground")]);
        for edge in &self.edges {
            let mut ends = edge.ends.map(|end| heights.get_index_of(&end).expect("it stands"));
            ends.sort_unstable();
            let label = match &edge.length {
                Some(length) => format!("{} × {}", edge.colour.name(), length.text),
                None if edge.colour.is_magic() => edge.colour.name().into(),
                None => String::new(),
            };
            dot.labelled_edge(ends[0], ends[1], &label, pen(edge.colour).ink);
        }
        dot
    }
}

/// Makes an edge readable without its colour: Left's is solid, Right's is hollow, and one of either player's is
/// beaded. A magic edge has its initial beside it.
fn pattern(scene: &mut Scene, edge: usize, colour: Colour) {
    let (mark, core) = (scene.marks[edge].clone(), Pen::new(Ink::WHITE, 1.5));
    let core = match Player::BOTH
        .map(|player| colour.may_be_cut(player, !matches!(colour, Colour::Greenish(_))))
    {
        [true, true] => Some(core.dashed()),
        [is_left, _] => (!is_left).then_some(core),
    };
    if colour.is_magic() {
        let middle = mark.points.iter().fold(Point::default(), |sum, &at| sum + at)
            * (mark.points.len() as f64).recip();
        let along = (mark.points[mark.points.len() - 1] - mark.points[0]).unit();
        scene.label(
            middle + along.turned() * 10.0,
            &Label::plain(&colour.name()[..1]),
            Anchor::Middle,
        );
    }
    scene.marks.extend(core.map(|pen| Mark { pen: Some(pen), ..mark }));
}

/// Up, right or left: whichever is farthest from the edges at a node.
fn clearest(places: &[Point], ends: &[[usize; 2]], node: usize) -> Point {
    let crowding = |direction: &Point| {
        let edges = ends.iter().filter(|[a, b]| a != b && (*a == node || *b == node));
        let nearness =
            |&[a, b]: &[usize; 2]| (places[a + b - node] - places[node]).unit().dot(*direction);
        edges.map(nearness).fold(-1.0, f64::max)
    };
    let directions = [point(0.0, -1.0), point(1.0, 0.0), point(-1.0, 0.0)].into_iter();
    directions.min_by(|a, b| crowding(a).total_cmp(&crowding(b))).expect("there are three")
}

fn pen(colour: Colour) -> Pen {
    let ink = match colour {
        Colour::Plain(owner) => Ink::of(owner),
        Colour::Green => Ink([30, 150, 60]),
        Colour::Dark(owner) => Ink([[10, 20, 80], [100, 10, 10]][owner]),
        Colour::DarkGreen => Ink([10, 70, 25]),
        Colour::Greenish(owner) => Ink([[0, 175, 190], [190, 150, 20]][owner]),
        Colour::Super(owner) => Ink([[140, 90, 255], [255, 80, 190]][owner]),
    };
    Pen::new(ink, 3.4)
}
