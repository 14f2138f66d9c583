//! The graph of a game: each follower once, with an arrow for each move.

use cgt_runtime::number::Style;
use cgt_runtime::{Budget, Form, Host, Player};
use indexmap::IndexMap;
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::Picture;
use super::node::{Node, drawable_options, is_immense};
use crate::output::picture::format::dot::Dot;
use crate::output::picture::label::{Artist, Label};
use crate::output::picture::layout::layers::{Layers, Placement};
use crate::output::picture::limit::too_large;
use crate::output::picture::plane::{Point, point};
use crate::output::picture::scene::{Anchor, Ink, Pen, Scene};
use crate::print::filled;
use crate::vm::{Machine, Result};

const MOST_NODES: usize = 100;
const PADDING: Point = point(14.0, 8.0);
/// The room beside a node for a pass and its letter.
const PASS: f64 = 38.0;
/// The room along a node's side for each arrow.
const PORT: f64 = 10.0;

/// The game itself is the first node.
pub struct Network {
    nodes: Vec<Node>,
    moves: Moves,
}

/// Whether Left may move from one node to another, and whether Right may.
type Moves = IndexMap<(usize, usize), [bool; 2]>;

struct Followers {
    /// Each with whether its moves are drawn. Under a cycle, a plain value is only named.
    games: IndexMap<Form, bool>,
    moves: Moves,
    is_whole: bool,
}

impl Followers {
    /// The nearest first. It stops once they are too many.
    fn of(machine: &mut Machine, game: Form) -> Result<Self> {
        let is_lazy = game.is_lazy(machine.store());
        let mut games = IndexMap::from([(game.resolved(machine.store()), true)]);
        let (mut moves, mut from) = (Moves::new(), 0);
        while let Some((&game, &is_open)) = games.get_index(from) {
            let sides =
                if is_open { drawable_options(machine, game)? } else { Some(Default::default()) };
            let Some(sides) = sides else { return Ok(Self { games, moves, is_whole: false }) };
            for player in Player::BOTH {
                for &option in &sides[player] {
                    let store = machine.store();
                    let is_open =
                        if is_lazy { option.is_lazy(store) } else { !is_immense(store, option) };
                    let to = games.insert_full(option, is_open).0;
                    moves.entry((from, to)).or_default()[player] = true;
                    if games.len() > MOST_NODES {
                        return Ok(Self { games, moves, is_whole: false });
                    }
                }
            }
            from += 1;
        }
        Ok(Self { games, moves, is_whole: true })
    }
}

impl Network {
    pub fn new(artist: &mut Artist, game: Form) -> Result<Self> {
        let Followers { games, moves, is_whole } = Followers::of(artist.machine, game)?;
        if !is_whole {
            return Err(too_large(MOST_NODES, "nodes in the graph of a game").into());
        }
        let node = |(game, is_open)| Node::new(artist, game, is_open, true);
        Ok(Self { nodes: games.into_iter().map(node).collect::<Result<_>>()?, moves })
    }

    /// Whether play can come round again, among the followers that a graph has room for. Unlike the
    /// value, that is quick to find however large the game is.
    pub fn has_cycle(machine: &mut Machine, game: Form) -> Result<bool> {
        if !game.is_lazy(machine.store()) {
            return Ok(false);
        }
        let mut moves = Followers::of(machine, game)?.moves;
        loop {
            let movable: FxHashSet<usize> = moves.keys().map(|ends| ends.0).collect();
            let count = moves.len();
            moves.retain(|(_, to), _| movable.contains(to));
            if moves.len() == count {
                return Ok(count > 0);
            }
        }
    }

    /// Rows in which every move goes down, except those that close a cycle.
    fn rows(&self) -> Vec<usize> {
        let (mut finished, mut is_seen) = (Vec::new(), vec![false; self.nodes.len()]);
        self.visit(0, &mut is_seen, &mut finished);
        let mut rows = vec![0; self.nodes.len()];
        for (place, &node) in finished.iter().enumerate().rev() {
            let is_joined =
                |other| [(node, other), (other, node)].iter().any(|it| self.moves.contains_key(it));
            for &later in finished[..place].iter().filter(|&&other| is_joined(other)) {
                rows[later] = rows[later].max(rows[node] + 1);
            }
        }
        rows
    }

    fn visit(&self, node: usize, is_seen: &mut [bool], finished: &mut Vec<usize>) {
        if !std::mem::replace(&mut is_seen[node], true) {
            let options = self.moves.keys().filter(|(from, _)| *from == node);
            options.for_each(|&(_, to)| self.visit(to, is_seen, finished));
            finished.push(node);
        }
    }
}

/// The letters and the colour of a move that these players may make.
fn marking(movers: [bool; 2]) -> (&'static str, Ink) {
    match movers {
        [true, true] => ("LR", Ink::BLACK),
        [true, false] => ("L", Ink::of(Player::Left)),
        [false, _] => ("R", Ink::of(Player::Right)),
    }
}

impl Picture for Network {
    fn text(&self, style: Style) -> Result<String> {
        let arrow = if style == Style::Ascii { "->" } else { "→" };
        let cells = |(index, node): (usize, &Node)| {
            let side = |player: Player| {
                let moves = self.moves.iter().filter(|(ends, by)| ends.0 == index && by[player]);
                let ends: Vec<_> = moves.map(|((_, to), _)| format!("#{to}")).collect();
                let letter = ["L", "R"][player];
                if ends.is_empty() {
                    "".into()
                } else {
                    format!("{letter} {arrow} {}", ends.join(" "))
                }
            };
            [format!("#{index}"), node.text(), side(Player::Left), side(Player::Right)]
        };
        let rows: Vec<[String; 4]> = self.nodes.iter().enumerate().map(cells).collect();
        let widths =
            [0, 1, 2, 3].map(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0));
        let line = |row: &[String; 4]| {
            let pad = |(cell, width): (&String, usize)| filled(cell, width + 2, false);
            row.iter().zip(widths).map(pad).collect::<String>().trim_end().to_owned()
        };
        Ok(rows.iter().map(line).collect::<Vec<_>>().join("\n"))
    }

    /// Each row of nodes is followed by a row in which the arrows carry their letters.
    fn scene(&self, budget: &Budget) -> Result<Scene> {
        let contents =
            self.nodes.iter().map(|node| node.scene(budget)).collect::<Result<Vec<_>>>()?;
        let (rows, mut layers, mut sizes) = (self.rows(), Layers::default(), Vec::new());
        for (node, content) in contents.iter().enumerate() {
            let arrows = self.moves.keys().filter(|&&(a, b)| (a == node) != (b == node));
            let (above, below): (Vec<&(usize, usize)>, _) =
                arrows.partition(|&&(a, b)| rows[a + b - node] < rows[node]);
            let ports = PORT * (above.len().max(below.len()) + 1) as f64;
            let size = content.size() + PADDING;
            let size = point(size.x.max(ports).max(26.0), size.y.max(26.0));
            let passes = if self.moves.contains_key(&(node, node)) { 2.0 * PASS } else { 0.0 };
            layers.node(2 * rows[node], size + point(passes, 0.0));
            sizes.push(size);
        }
        let (mut routes, mut arrows) = (Vec::new(), Vec::new());
        for (&(from, to), &movers) in self.moves.iter().filter(|((from, to), _)| from != to) {
            let is_upward = rows[from] > rows[to];
            let (upper, lower) = if is_upward { (to, from) } else { (from, to) };
            routes.push(layers.edge(upper, lower, point(14.0, 0.0))?);
            arrows.push((movers, is_upward));
        }
        let mut placement = layers.place(point(14.0, 30.0));
        // Of the layout and its mirror image, take the one that has Left's moves more to the left.
        let lean = |(&(from, to), movers): (&(usize, usize), &[bool; 2])| {
            let run = placement.centres[to].x - placement.centres[from].x;
            run * (f64::from(movers[Player::Left]) - f64::from(movers[Player::Right]))
        };
        if self.moves.iter().map(lean).sum::<f64>() > 1.0 {
            placement.centres.iter_mut().for_each(|centre| centre.x = -centre.x);
        }
        let (mut scene, mut letters) = (Scene::default(), Vec::new());
        for (index, (movers, is_upward)) in arrows.into_iter().enumerate() {
            let (text, ink) = marking(movers);
            let mut points = path(&routes, index, &placement, &sizes);
            if is_upward {
                points.reverse();
            }
            let tip = points[points.len() - 1];
            scene.arrowhead(tip + point(0.0, if is_upward { 1.0 } else { -1.0 }), tip, ink);
            scene.curve(smooth(&points), Pen::new(ink, 1.1));
            let middle = routes[index][(routes[index].len() / 2 - 1) | 1];
            letters.push((placement.centres[middle], Label::plain(text), ink));
        }
        for (at, letters, ink) in letters {
            scene.rectangle(at, point(letters.width(), 15.0), None, Some(Ink::WHITE));
            scene.inked_label(at, &letters, Anchor::Middle, ink);
        }
        for (node, content) in contents.iter().enumerate() {
            let (centre, size) = (placement.centres[node], sizes[node]);
            let movers = self.moves.get(&(node, node)).copied().unwrap_or_default();
            for player in Player::BOTH.into_iter().filter(|&player| movers[player]) {
                pass(&mut scene, centre, size.x / 2.0, player);
            }
            let frame = if node == 0 { Pen::new(Ink::BLACK, 1.8) } else { Pen::GUIDE };
            scene.rectangle(centre, size, Some(frame), None);
            scene.place(content, centre);
        }
        Ok(scene)
    }

    fn dot(&self) -> Option<Dot> {
        let mut dot = Dot::new(true, &["node [shape=box]"]);
        for (index, node) in self.nodes.iter().enumerate() {
            dot.node(index, &[("label", &node.text())]);
        }
        dot.node(0, &[("penwidth", "2")]);
        for (&(from, to), &movers) in &self.moves {
            let (letters, ink) = marking(movers);
            dot.labelled_edge(from, to, letters, ink);
        }
        Some(dot)
    }
}

/// The points of one route, downward. It is vertical wherever it passes through a row of nodes, and
/// the routes at one side of a node leave it in the order in which they go on.
fn path(routes: &[Vec<usize>], index: usize, placement: &Placement, sizes: &[Point]) -> Vec<Point> {
    let Placement { centres, reaches } = placement;
    let port = |side: f64| {
        let ends = |route: &[usize]| match side > 0.0 {
            true => (route[0], centres[route[1]].x),
            false => (route[route.len() - 1], centres[route[route.len() - 2]].x),
        };
        let (node, next) = ends(&routes[index]);
        let rivals = routes.iter().map(|route| ends(route)).filter(|end| end.0 == node);
        let (all, before) = (rivals.clone().count(), rivals.filter(|end| end.1 < next).count());
        let x = sizes[node].x * ((before + 1) as f64 / (all + 1) as f64 - 0.5);
        [sizes[node].y / 2.0, reaches[node] + 7.0].map(|y| centres[node] + point(x, side * y))
    };
    let route = &routes[index];
    let through =
        |&node: &usize| [-1.0, 1.0].map(|side| centres[node] + point(0.0, side * reaches[node]));
    let between = route[1..route.len() - 1].iter().flat_map(through);
    let mut points: Vec<_> =
        port(1.0).into_iter().chain(between).chain(port(-1.0).into_iter().rev()).collect();
    points.dedup();
    points
}

/// A curve that is vertical at each of the points.
fn smooth(points: &[Point]) -> Vec<Point> {
    let piece = |ends: &[Point]| {
        let pull = point(0.0, (ends[1].y - ends[0].y) / 2.0);
        [ends[0] + pull, ends[1] - pull, ends[1]]
    };
    [points[0]].into_iter().chain(points.windows(2).flat_map(piece)).collect()
}

/// A loop on the player's own side of a node.
fn pass(scene: &mut Scene, centre: Point, half_width: f64, player: Player) {
    let at = |x: f64, y: f64| centre + point([-1.0, 1.0][player] * (half_width + x), y);
    let ink = Ink::of(player);
    scene.curve([at(0.0, -5.0), at(30.0, -20.0), at(30.0, 20.0), at(0.0, 5.0)], Pen::new(ink, 1.1));
    scene.arrowhead(at(30.0, 16.0), at(0.0, 5.0), ink);
    scene.inked_label(at(PASS - 6.0, 0.0), &Label::plain(["L", "R"][player]), Anchor::Middle, ink);
}
