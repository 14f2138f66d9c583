//! The ways to write a Hackenbush drawing.

use cgt_runtime::infinite::stalk::Colour;
use cgt_stdlib::board::{Graph, Label, Letters, Listing, read_edges, read_paths};
use cgt_stdlib::hackenbush::{Edge, standing};

use super::runs::{Run, Runs, colours, is_signs};
use crate::builtins::edges::matrix;
use crate::builtins::named::Size;
use crate::builtins::prelude::*;
use crate::operators::graph;

/// The ends of an edge, and its colour.
pub type Line = ([Value; 2], Colour);

pub fn is_stalk(edges: &Value) -> bool {
    match edges {
        Value::String(text) => {
            is_signs(text) || !text.contains(['(', ';', ':', '.', '+']) && !is_edge_list(text)
        }
        Value::List(runs) => match runs.first() {
            Some(Value::Tuple(run)) => {
                matches!(run[..], [Value::String(_), ref length] if length.is_game())
            }
            first => matches!(first, Some(Value::String(_))),
        },
        _ => false,
    }
}

/// Whether some line starts with a number, or each of several has two ends and a colour.
fn is_edge_list(text: &str) -> bool {
    let is_edge =
        |line: &str| line.split([' ', '\t', ',']).filter(|it| !it.is_empty()).count() == 3;
    let lines = || text.trim().lines();
    lines().any(|line| line.trim_start().starts_with(char::is_numeric))
        || lines().count() > 1 && lines().all(is_edge)
}

pub fn refuse_colour(colour: Option<Arg<Value>>) -> Result<()> {
    let help = "stalks side by side are \"br;rb\"";
    colour.map_or(Ok(()), |it| Err(it.error("a stalk names its own colours").with_help(help)))
}

/// The edges of any drawing. `colour` is for those that name none.
pub fn lines(
    machine: &mut Machine,
    edges: &Arg<Value>,
    colour: Option<Arg<Value>>,
    letters: Letters,
) -> Result<Vec<Line>> {
    if is_stalk(edges) {
        refuse_colour(colour)?;
        let Runs(runs) = edges.to(machine)?;
        return edges.blame(lines_of_stalk(machine, runs));
    }
    let common = colour.map(|it| it.to(machine)).transpose()?;
    let triples = edges.blame(triples(machine, edges, letters))?;
    edges.blame(triples.iter().map(|triple| line(machine, triple, common)).collect())
}

fn lines_of_stalk(machine: &mut Machine, runs: Vec<Run>) -> Result<Vec<Line>> {
    let mut lines = Vec::new();
    for Run(colour, length) in runs {
        let length = match length {
            OrTerm::Plain(length) => length.0.into(),
            OrTerm::Term(length) => length,
        };
        for _ in 0..Size::from_value(machine, length)?.0 {
            let ends = [lines.len(), lines.len() + 1].map(Value::from);
            machine.push(&mut lines, (ends, colour))?;
        }
    }
    Ok(lines)
}

fn triples(machine: &mut Machine, edges: &Value, letters: Letters) -> Result<Vec<Value>> {
    let graph = match edges {
        Value::Graph(graph) => graph.clone(),
        Value::String(text) if is_edge_list(text) => match read_edges(text, machine.budget())? {
            (graph, Listing::Matrix) => of_matrix(graph)?,
            (graph, _) => Rc::new(graph),
        },
        Value::String(text) => {
            let graph = read_paths(text, letters)?;
            colours(&graph.edge_labels.iter().map(Label::to_string).collect::<String>())?;
            Rc::new(graph)
        }
        _ if edges.is_list() => {
            let rows = machine.list(edges)?;
            match matrix(machine, &rows)? {
                Some(graph) => of_matrix(graph)?,
                None => return Ok(rows),
            }
        }
        _ => return Err(machine.mismatch("a graph or a list of edges", edges)),
    };
    if graph.is_directed {
        return Err(machine.mismatch("an undirected graph", edges));
    }
    Ok(graph::edges(&graph).collect())
}

/// Here a repeated edge counts, so `0 1; 1 0` has two readings.
fn of_matrix(graph: Graph) -> Result<Rc<Graph>> {
    if graph.order == 2 { Err(Graph::two_readings().into()) } else { Ok(Rc::new(graph)) }
}

fn line(machine: &mut Machine, triple: &Value, common: Option<Colour>) -> Result<Line> {
    let (ends, colour) = match &machine.parts(triple)?[..] {
        [a, b] | [a, b, Value::Unit] => ([a.clone(), b.clone()], common),
        [a, b, own] => ([a.clone(), b.clone()], Some(Colour::from_value(machine, own.clone())?)),
        _ => return Err(machine.mismatch("an edge, such as (0, 1, \"blue\")", triple)),
    };
    let note = "write (0, 1, \"blue\"), or give a `colour` for all such edges";
    Ok((ends, colour.ok_or_else(|| Diagnostic::unplaced("an edge has no colour").with_note(note))?))
}

/// The same edges, provided that each is joined to vertex 0.
pub fn on_ground(machine: &mut Machine, lines: Vec<Line>) -> Result<Vec<Edge>> {
    let edge = |([a, b], colour): Line| {
        Ok(Edge { ends: [u64::from_value(machine, a)?, u64::from_value(machine, b)?], colour })
    };
    let edges = lines.into_iter().map(edge).collect::<Result<Vec<_>>>()?;
    let standing = standing(edges.clone(), machine.budget())?;
    match edges.iter().enumerate().find(|&(place, edge)| standing.get(place) != Some(edge)) {
        Some((_, Edge { ends: [a, b], .. })) => Err(Diagnostic::unplaced(format!(
            "the edge from {a} to {b} is not joined to the ground"
        ))
        .with_help("the ground is vertex 0")),
        None => Ok(standing),
    }
}
