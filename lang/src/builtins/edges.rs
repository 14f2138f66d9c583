//! The ways to give a graph as an argument: a list of edges, an adjacency matrix or a text.

use az::StrictAs;
use cgt_stdlib::board::{Graph, Label, Letters, Listing, is_paths, read_edges, read_paths};

use super::grids::OVERHEAD;
use super::named::Size;
use super::prelude::*;

pub struct Edges {
    pub graph: Rc<Graph>,
    pub notation: Notation,
}

#[derive(PartialEq)]
pub enum Notation {
    /// A graph, its matrix or DIMACS.
    Graph,
    /// A text such as "L-.-.".
    Paths,
    /// A text that lists edges, whose ends keep their order.
    Text,
    /// A list of edges, whose ends keep their order.
    List,
}

pub struct Edge(pub [Label; 2], pub Label);

impl Arg<Edges> {
    /// Refuses a list of edges that may be numbered from 1, where nothing else gives the number of vertices.
    pub fn require_vertex_0(&self) -> Result<()> {
        let Edges { graph, notation } = &self.value;
        if *notation != Notation::List || !graph.names.is_empty() || !graph.has_lone_vertex_0() {
            return Ok(());
        }
        let (order, last) = (graph.order, graph.order - 1);
        Err(self.error("no edge touches vertex 0, so it is not clear whether the graph has one").with_help(format!(
            "write `graph(edges, 1..{last})` if the vertices count from 1, or `graph(edges, {order})` if they count from 0"
        )))
    }
}

from_value! {
    Edges = |machine, value| {
        let (graph, notation) = match value {
            Value::Graph(graph) => return Ok(Self { graph, notation: Notation::Graph }),
            Value::String(text) if is_paths(&text) => (read_paths(&text, Letters::Vertices)?, Notation::Paths),
            Value::String(text) => match read_edges(&text, machine.budget())? {
                (graph, Listing::Edges) => (graph, Notation::Text),
                (graph, _) => (graph, Notation::Graph),
            },
            _ if value.is_list() => of_rows(machine, &value)?,
            _ => return Err(machine.mismatch("a graph, such as `path_graph(3)`, or a list of edges", &value)),
        };
        machine.budget().reserve(graph.order as u64, OVERHEAD)?;
        Ok(Self { graph: Rc::new(graph), notation })
    };
    Edge = |machine, value| match &machine.parts(&value)?[..] {
        [a, b, label @ ..] if label.len() <= 1 => {
            let mut end = |end: &Value| match end.is_game() {
                true => Size::from_value(machine, end.clone()).map(|it| Label::Integer(it.0 as i64)),
                false => Label::from_value(machine, end.clone()),
            };
            Ok(Self([end(a)?, end(b)?], Label::from_value(machine, label.first().cloned().unwrap_or_default())?))
        }
        _ => Err(machine.mismatch("an edge, such as (0, 1) or (\"a\", \"b\")", &value)),
    };
}

fn of_rows(machine: &mut Machine, rows: &Value) -> Result<(Graph, Notation)> {
    let rows = machine.list(rows)?;
    if let Some(graph) = matrix(machine, &rows)? {
        return Ok((graph, Notation::Graph));
    }
    let edges = rows.into_iter().map(|row| Edge::from_value(machine, row).map(|it| (it.0, it.1)));
    let (edges, edge_labels): (Vec<_>, _) = edges.collect::<Result<_>>()?;
    let number = |end: &Label| {
        if let Label::Integer(it) = *end { Some(it.strict_as::<usize>()) } else { None }
    };
    let graph = match edges.iter().map(|[a, b]| number(a).zip(number(b))).collect() {
        Some(numbered) => Graph::from_edges(numbered),
        None => Graph::with_names(&edges),
    };
    Ok((Graph { edge_labels, ..graph }, Notation::List))
}

/// The graph of an adjacency matrix. A pair or a triple in parentheses is an edge, as a graph prints it.
pub fn matrix(machine: &mut Machine, rows: &[Value]) -> Result<Option<Graph>> {
    let mut entries = Vec::new();
    for row in rows {
        let entry = |it: &Value| match *it {
            Value::Int(entry) => Some(Label::Integer(entry)),
            Value::Bool(is_edge) => Some(Label::Integer(is_edge.get().into())),
            _ => None,
        };
        match machine.parts(row)?.iter().map(entry).collect::<Option<Vec<_>>>() {
            Some(row) if row.len() == rows.len() => entries.push(row),
            _ => return Ok(None),
        }
    }
    let matrix = Graph::from_matrix(&entries);
    if !matches!(rows, [Value::Tuple(_), _] | [Value::Tuple(_), _, _]) {
        return Ok(matrix?);
    }
    let is_symmetric = matrix.is_ok_and(|it| it.is_some_and(|graph| !graph.is_directed));
    if rows.len() == 3 && is_symmetric && !entries.is_sorted() {
        return Err(Diagnostic::unplaced(
            "these triples could be an adjacency matrix, or edges with labels",
        )
        .with_help("write the rows of a matrix in square brackets, or `sort` the edges"));
    }
    Ok(None)
}
