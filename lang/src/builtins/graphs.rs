//! Graphs, as plain values.

use cgt_stdlib::board::{Graph, Label};

use super::edges::{Edge, Edges, Notation};
use super::grids::OVERHEAD;
use super::prelude::*;
use crate::operators::graph;

#[builtins("Graphs")]
impl Builtins {
    /// The graph with these edges. An edge is `(a, b)`, or `(a, b, label)`. The vertices are 0, 1,
    /// 2, ...: `order` of them, or just as many as the edges need. They have names instead if an end
    /// is a string or a tuple, or if `order` is a list of them. `labels` is a list with one for each
    /// vertex, or a map, and `g[v]` is the label of a vertex, or `()`. `==` compares graphs as they
    /// are numbered or named, not up to isomorphism. If no edge touches vertex 0, `order` has to be given.
    ///
    /// In place of the edges there may be an adjacency matrix, or a text: a list of edges such as "0 1; 1 2" or
    /// "a-b, b-c", a file in DIMACS, or paths such as "L-.-.(-.;-.)", which forks, and ":A---:A", a cycle through A.
    /// Other words: edge_list, adjacency_matrix, dimacs.
    ///
    /// graph([(2, 1), (0, 1)]) # => graph([(0, 1), (1, 2)])
    /// graph([("b", "a")], labels = [Left, Right], directed = true)["a"] # => Left
    fn graph(
        machine: &mut Machine,
        edges: Arg<Edges>,
        order: Option<Arg<Value>>,
        labels: Option<Arg<Iterable>>,
        directed: Option<bool>,
    ) -> Result<Graph> {
        let mut graph = Graph::clone(&edges.graph);
        let mut listed = None;
        match order {
            Some(names) if names.is_list() => {
                let names_given = listed.insert(names.to::<Vec<Label>>(machine)?);
                graph = names.blame(named(machine, &graph, names_given))?;
            }
            Some(order) => {
                let count: usize = order.to(machine)?;
                machine.budget().reserve(count as u64, OVERHEAD)?;
                if !graph.names.is_empty() {
                    let is_numbered = graph.names.iter().all(|it| matches!(it, Label::Integer(_)));
                    order.require(machine, is_numbered, "a list of the vertices' names")?;
                    let numbers = Vec::from_iter((0..).take(count).map(Label::Integer));
                    graph = order.blame(named(machine, &graph, &numbers))?;
                    graph.names.clear();
                }
                order.require(machine, count >= graph.order, "an order above every vertex")?;
                graph.order = count;
                graph.labels.resize(if graph.labels.is_empty() { 0 } else { count }, Label::None);
            }
            None => edges.require_vertex_0()?,
        }
        if let Some(labels) = labels {
            graph.labels = labels.blame(labelling(machine, &graph, listed, &labels))?;
        }
        let is_oriented = matches!(edges.notation, Notation::List | Notation::Text);
        if directed == Some(true) && !graph.is_directed && !is_oriented {
            // An edge of an undirected graph leads both ways.
            for (edge, &(a, b)) in edges.graph.edges.iter().enumerate().filter(|(_, (a, b))| a != b)
            {
                let ends = [b, a].map(|end| graph.vertex(&edges.graph.name(end)).unwrap_or(end));
                graph.edges.push(ends.into());
                graph.edge_labels.extend(edges.graph.edge_labels.get(edge).cloned());
            }
        }
        graph.is_directed = directed.unwrap_or(graph.is_directed);
        Ok(graph)
    }

    /// The vertices of a graph, in order.
    ///
    /// vertices(graph([(0, 2)])) # => [0, 1, 2]
    fn vertices(machine: &mut Machine, g: Rc<Graph>) -> Result<Value> {
        list(machine, (0..g.order).map(|vertex| Value::from(&g.name(vertex))))
    }

    /// The edges of a graph, in order. If any has a label, each is a triple.
    ///
    /// edges(graph([(2, 0)])) # => [(0, 2)]
    fn edges(machine: &mut Machine, g: Rc<Graph>) -> Result<Value> {
        list(machine, graph::edges(&g))
    }

    /// A graph without these vertices and their edges. The others keep their order, their labels and
    /// any names. Without names, they are numbered from 0 again.
    ///
    /// without_vertices(graph([(0, 1), (1, 2)]), [0]) # => graph([(0, 1)])
    fn without_vertices(
        machine: &mut Machine,
        g: Rc<Graph>,
        vertices: Arg<Vec<Value>>,
    ) -> Result<Graph> {
        let removed = vertices.iter().map(|it| vertices.blame(machine.vertex(&g, it)));
        Ok(g.without_vertices(&removed.collect::<Result<Vec<_>>>()?))
    }

    /// A graph without one copy of each of these edges. Every vertex stays.
    ///
    /// without_edges(graph([(0, 1), (1, 2)]), [(2, 1)]) # => graph([(0, 1)], 3)
    fn without_edges(machine: &mut Machine, g: Rc<Graph>, edges: Arg<Vec<Value>>) -> Result<Graph> {
        let mut graph = Rc::unwrap_or_clone(g);
        let mut is_kept = vec![true; graph.edges.len()];
        for edge in edges.iter() {
            machine.budget().tick()?;
            let Edge(ends, label) = edges.blame(Edge::from_value(machine, edge.clone()))?;
            let place = graph.vertex(&ends[0]).zip(graph.vertex(&ends[1])).and_then(|(a, b)| {
                let ends = if graph.is_directed { (a, b) } else { (a.min(b), a.max(b)) };
                let copies = graph.edges.partition_point(|&it| it < ends)
                    ..graph.edges.partition_point(|&it| it <= ends);
                copies.into_iter().find(|&copy| {
                    is_kept[copy] && (label.is_none() || *graph.edge_label(copy) == label)
                })
            });
            let place =
                edges.blame(place.ok_or_else(|| machine.mismatch("an edge of the graph", edge)))?;
            is_kept[place] = false;
        }
        let [mut for_ends, mut for_labels] = [is_kept.iter(), is_kept.iter()];
        graph.edges.retain(|_| for_ends.next() == Some(&true));
        graph.edge_labels.retain(|_| for_labels.next() == Some(&true));
        Ok(graph)
    }

    /// Whether a renumbering of the vertices turns one graph into the other, with its directions and
    /// labels. Names do not count.
    ///
    /// is_isomorphic(cycle_graph(4), grid_graph(2, 2)) # => true
    fn is_isomorphic(budget: &Budget, g: Rc<Graph>, h: Rc<Graph>) -> Result<bool> {
        Ok((g.order, g.edges.len()) == (h.order, h.edges.len())
            && g.least_isomorph(budget)?.0 == h.least_isomorph(budget)?.0)
    }

    /// The one graph that stands for all that are isomorphic to this one: a `key` for rules on graphs.
    /// It is the least of the numberings that a search by degrees reaches, which need not be the least
    /// of all.
    ///
    /// least_isomorph(graph([("a", "b"), ("b", "c")])) == least_isomorph(path_graph(3)) # => true
    fn least_isomorph(budget: &Budget, g: Rc<Graph>) -> Result<Graph> {
        Ok(g.least_isomorph(budget)?.0)
    }

    /// A simple graph in the format graph6, or a directed one in digraph6, as nauty writes them.
    ///
    /// graph6(graph([(0, 2), (0, 4), (1, 3), (3, 4)])) # => "DQc"
    fn graph6(budget: &Budget, g: Arg<Rc<Graph>>) -> Result<String> {
        g.blame(g.graph6(budget))
    }

    /// The graph that one line of graph6, digraph6 or sparse6 describes.
    /// Other words: from_sparse6.
    ///
    /// from_graph6("Bg") # => graph([(0, 1), (1, 2)])
    fn from_graph6(budget: &Budget, text: Arg<Text>) -> Result<Graph> {
        text.blame(Graph::from_graph6(&text, budget))
    }
}

/// `updated` for a graph: one vertex or a list of them, and their new label.
pub fn updated(
    machine: &mut Machine,
    graph: Rc<Graph>,
    vertices: &Arg<Value>,
    label: &Arg<Value>,
) -> Result<Value> {
    let (mut graph, label) = (Rc::unwrap_or_clone(graph), label.to::<Label>(machine)?);
    let is_one = !vertices.is_list() || matches!(**vertices, Value::Tuple(_));
    graph.labels.resize(graph.order, Label::None);
    for name in if is_one { vec![vertices.value.clone()] } else { vertices.to(machine)? } {
        let vertex = vertices.blame(machine.vertex(&graph, &name))?;
        graph.labels[vertex] = label.clone();
    }
    // The edges stay in order, and keep their index.
    Ok(if label.is_none() { graph.into() } else { Value::Graph(Rc::new(graph)) })
}

/// The graph on these vertices, which include the ends of its edges.
fn named(machine: &mut Machine, graph: &Graph, names: &[Label]) -> Result<Graph> {
    let mut named =
        Graph { order: names.len(), names: names.into(), labels: Vec::new(), ..graph.clone() };
    named.names.sort_unstable();
    if let Some(pair) = named.names.windows(2).find(|pair| pair[0] == pair[1]) {
        return Err(Diagnostic::unplaced(format!(
            "the vertex {} is listed twice",
            machine.brief(&(&pair[0]).into())
        )));
    }
    let mut number = |old: usize| {
        named.names.binary_search(&graph.name(old)).map_err(|_| {
            Diagnostic::unplaced(format!(
                "the vertex {} is not listed",
                machine.brief(&(&graph.name(old)).into())
            ))
        })
    };
    for (a, b) in &mut named.edges {
        (*a, *b) = (number(*a)?, number(*b)?);
    }
    let label = |name| graph.vertex(name).map_or(Label::None, |old| graph.label(old).clone());
    named.labels = named.names.iter().map(label).collect();
    Ok(named)
}

/// A label for each vertex, from a map, or from a list that follows the names as they were listed.
fn labelling(
    machine: &mut Machine,
    graph: &Graph,
    listed: Option<Vec<Label>>,
    given: &Value,
) -> Result<Vec<Label>> {
    let mut labels = vec![Label::None; graph.order];
    if let Value::Map(map) = given {
        for (name, label) in map.values() {
            labels[machine.vertex(graph, name)?] = Label::from_value(machine, label.clone())?;
        }
        return Ok(labels);
    }
    let in_order = Vec::<Label>::from_value(machine, given.clone())?;
    if in_order.len() != graph.order {
        return Err(
            machine.mismatch(&format!("a label for each of {} vertices", graph.order), given)
        );
    }
    for (place, label) in in_order.into_iter().enumerate() {
        labels[listed.as_ref().and_then(|names| graph.vertex(&names[place])).unwrap_or(place)] =
            label;
    }
    Ok(labels)
}

from_value! {
    Rc<Graph> = |machine, value| match value {
        Value::Graph(graph) => Ok(graph),
        _ => Err(machine.mismatch("a graph", &value)),
    };
}
