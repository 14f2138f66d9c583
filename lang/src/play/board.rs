//! A part of a position as data, for a page that draws boards to click on.

use cgt_runtime::form::{Diagram, Form, Host};
use cgt_runtime::infinite::series::Turn;
use cgt_runtime::infinite::stalk::Colour;
use cgt_runtime::store::budget::Budgeted;
use cgt_runtime::{Player, Result};
use serde_json::{Value as Json, json};

use super::view;
use crate::output::explain::words;
use crate::output::picture::springs;
use crate::vm::Machine;

/// A larger board is given only by its name.
const MOST_CELLS: usize = 900;
const MOST_EDGES: usize = 200;

/// With `is_placed`, the vertices of a graph have their places.
pub fn part(machine: &mut Machine, game: Form, is_placed: bool) -> Result<Json> {
    let board = match view::diagram(machine, game)? {
        Some(Diagram::Grid { width, cells }) if cells.len() <= MOST_CELLS => {
            json!({"kind": "grid", "width": width.max(1), "cells": String::from_utf8_lossy(&cells)})
        }
        Some(Diagram::Graph(graph)) if graph.names.len().max(graph.edges.len()) <= MOST_EDGES => {
            let places = is_placed
                .then(|| springs::place(graph.names.len(), &graph.edges, machine.budget()));
            let places = places.transpose()?.unwrap_or_default();
            json!({
                "kind": "graph",
                "names": graph.names,
                "access": graph.access,
                "edges": graph.edges,
                "edgeLabels": graph.edge_labels,
                "isDirected": graph.is_directed,
                "places": Vec::from_iter(places.iter().map(|at| [at.x, at.y])),
            })
        }
        Some(Diagram::Hackenbush(edges)) => drawing(edges.into_iter()),
        Some(Diagram::Stalk(runs)) => {
            let run = |(colour, length): &(Colour, cgt_runtime::number::Number)| {
                std::iter::repeat_n(
                    *colour,
                    length.to_i64().and_then(|it| it.try_into().ok()).unwrap_or(usize::MAX),
                )
            };
            drawing(
                runs.iter().flat_map(run).zip(0..).map(|(colour, foot)| ([foot, foot + 1], colour)),
            )
        }
        Some(Diagram::Heaps(heaps)) => json!({"kind": "heaps", "heaps": heaps}),
        Some(Diagram::Text(text)) if text.len() <= 4 * MOST_CELLS => {
            json!({"kind": "text", "text": text})
        }
        _ => Json::Null,
    };
    let choice = |player: Player| {
        let turn = Turn::of(&machine.store, game, player).filter(|turn| !turn.chooses())?;
        Some(format!("{player} has chosen index {}", turn.least_index()))
    };
    let mut notes = Vec::from_iter(Player::BOTH.into_iter().filter_map(choice));
    let is_negative = !board.is_null() && game.unsigned(machine.store()).1 == Player::Right;
    notes.extend(is_negative.then(|| "the players have swapped roles here".into()));
    Ok(json!({"text": words::form_text(machine, game)?, "board": board, "notes": notes}))
}

fn drawing(edges: impl Iterator<Item = ([u64; 2], Colour)>) -> Json {
    let edge =
        |([a, b], colour): ([u64; 2], Colour)| json!([a.to_string(), b.to_string(), colour.name()]);
    let edges = Vec::from_iter(edges.take(MOST_EDGES + 1).map(edge));
    if edges.len() > MOST_EDGES { Json::Null } else { json!({"kind": "drawing", "edges": edges}) }
}
