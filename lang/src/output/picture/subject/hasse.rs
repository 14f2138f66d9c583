//! Hasse diagrams: each game lies above those that are less, with a line to each that it covers.

use std::cmp::Ordering;

use cgt_runtime::number::Style;
use cgt_runtime::{Budget, Form};

use super::Picture;
use crate::output::picture::format::dot::Dot;
use crate::output::picture::label::{Artist, LINE_HEIGHT, Label};
use crate::output::picture::layout::layers::Layers;
use crate::output::picture::limit::admit;
use crate::output::picture::plane::point;
use crate::output::picture::scene::{Anchor, Pen, Scene};
use crate::print::filled;
use crate::vm::Result;

const MOST_GAMES: usize = 200;

/// Every game comes before those that are less.
pub struct Hasse(Vec<Element>);

struct Element {
    name: Label,
    /// The length of the longest chain above it.
    row: usize,
    covers: Vec<usize>,
}

impl Hasse {
    /// Of equal games, the first stands for all.
    pub fn new(artist: &mut Artist, given: &[Form]) -> Result<Self> {
        admit(given.len(), MOST_GAMES, "games in a Hasse diagram")?;
        let (mut games, mut orders) = (Vec::<Form>::new(), Vec::new());
        for &game in given {
            let against = games.iter().map(|&earlier| game.compare(artist.machine, earlier));
            let against = against.collect::<cgt_runtime::Result<Vec<_>>>()?;
            if !against.contains(&Some(Ordering::Equal)) {
                games.push(game);
                orders.push(against);
            }
        }
        let exceeds = |a: usize, b: usize| match a.cmp(&b) {
            Ordering::Greater => orders[a][b] == Some(Ordering::Greater),
            Ordering::Less => orders[b][a] == Some(Ordering::Less),
            Ordering::Equal => false,
        };
        let mut order = Vec::from_iter(0..games.len());
        order.sort_by_cached_key(|&b| (0..games.len()).filter(|&a| exceeds(a, b)).count());
        let mut rows = vec![0; order.len()];
        let mut elements = Vec::new();
        for (place, &game) in order.iter().enumerate() {
            let mut covers: Vec<usize> = Vec::new();
            for lower in (place + 1..order.len()).filter(|&lower| exceeds(game, order[lower])) {
                if !covers.iter().any(|&between| exceeds(order[between], order[lower])) {
                    covers.push(lower);
                    rows[lower] = rows[lower].max(rows[place] + 1);
                }
            }
            elements.push(Element { name: artist.name(games[game])?, row: rows[place], covers });
        }
        Ok(Self(elements))
    }
}

impl Picture for Hasse {
    /// The rows from the top, with what each game covers.
    fn text(&self, _: Style) -> Result<String> {
        let width = self.0.iter().map(|element| element.name.columns()).max().unwrap_or(0);
        let line = |Element { name, covers, .. }: &Element| {
            let covered: Vec<_> =
                covers.iter().map(|&lower| &self.0[lower].name.text[..]).collect();
            let sign = if covers.is_empty() { "" } else { "  >  " };
            format!("{}{sign}{}", filled(&name.text, width, true), covered.join("   "))
        };
        let mut elements: Vec<_> = self.0.iter().collect();
        elements.sort_by_key(|element| element.row);
        Ok(elements.into_iter().map(line).collect::<Vec<_>>().join("\n"))
    }

    fn scene(&self, _: &Budget) -> Result<Scene> {
        let (mut layers, mut routes) = (Layers::default(), Vec::new());
        let widths = self.0.iter().map(|element| element.name.width());
        let widest = widths.fold(0.0, f64::max);
        for element in &self.0 {
            // Names of much the same width are spaced evenly, so that symmetries show.
            layers
                .node(element.row, point(element.name.width().max(widest.min(60.0)), LINE_HEIGHT));
        }
        for (upper, element) in self.0.iter().enumerate() {
            for &lower in &element.covers {
                routes.push(layers.edge(upper, lower, point(0.0, LINE_HEIGHT))?);
            }
        }
        let mut centres = layers.place(point(16.0, 26.0)).centres;
        let pieces = routes.iter().flat_map(|route| route.windows(2));
        let run =
            pieces.map(|ends| (centres[ends[0]].x - centres[ends[1]].x).abs()).fold(0.0, f64::max);
        centres.iter_mut().for_each(|centre| centre.y *= (run / 220.0).max(1.0));
        let (mut scene, half) = (Scene::default(), point(0.0, LINE_HEIGHT / 2.0 + 1.0));
        for route in routes {
            let ends = route.iter().flat_map(|&node| [centres[node] - half, centres[node] + half]);
            scene.line(Vec::from_iter(ends.skip(1).take(2 * route.len() - 2)), Pen::THIN);
        }
        for (element, &centre) in self.0.iter().zip(&centres) {
            scene.label(centre, &element.name, Anchor::Middle);
        }
        Ok(scene)
    }

    fn dot(&self) -> Option<Dot> {
        let mut dot = Dot::new(false, &["node [shape=plaintext]"]);
        for (upper, element) in self.0.iter().enumerate() {
            dot.node(upper, &[("label", &element.name.text)]);
            element.covers.iter().for_each(|&lower| dot.edge(upper, lower, &[]));
        }
        Some(dot)
    }
}
