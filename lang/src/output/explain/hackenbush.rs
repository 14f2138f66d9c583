//! The colon and fusion principles, from the top of a drawing down to the ground.

use cgt_runtime::form::{Diagram, Shape};
use cgt_runtime::short::Game;
use cgt_runtime::{Form, Host, Result};
use cgt_stdlib::hackenbush::{Edge, Step, steps};

use super::words::value;
use crate::vm::Machine;

const MOST_EDGES: usize = 30;

/// It is `None` unless the game is a small drawing with no magic edge.
pub fn explain(machine: &mut Machine, game: Form) -> Result<Option<Vec<String>>> {
    let Shape::Lazy(position) = game.shape(machine.store()) else { return Ok(None) };
    let (edges, is_stalk): (Vec<_>, _) = match position.0.diagram(machine)? {
        Some(Diagram::Hackenbush(edges)) => (edges, false),
        Some(Diagram::Stalk(runs)) => {
            let lengths =
                runs.iter().map(|(colour, length)| (*colour, length.to_i64().unwrap_or(i64::MAX)));
            let colours = lengths.flat_map(|(colour, length)| (0..length).map(move |_| colour));
            ((0..).map(|foot| [foot, foot + 1]).zip(colours).take(MOST_EDGES + 1).collect(), true)
        }
        _ => return Ok(None),
    };
    if !(1..=MOST_EDGES).contains(&edges.len()) || edges.iter().any(|(_, colour)| colour.is_magic())
    {
        return Ok(None);
    }
    let edges = Vec::from_iter(edges.into_iter().map(|(ends, colour)| Edge { ends, colour }));
    let mut lines = vec![
        "by the colon principle, all that stands on one vertex can be replaced by its value"
            .to_owned(),
        "an edge with a load on top is worth their ordinal sum, so we work down to the ground:"
            .into(),
    ];
    for Step { block, load, is_fused, worth, foot, total } in
        steps(&mut machine.store().games, &edges)?
    {
        let name = |edge: &Edge| format!("({}, {})", edge.ends[0], edge.ends[1]);
        let (names, text) =
            (Vec::from_iter(block.iter().map(name)).join(", "), value(machine, worth)?);
        let mut line = match &block[..] {
            [Edge { colour, .. }] => {
                let alone =
                    steps(&mut machine.store().games, &[Edge { ends: [0, 1], colour: *colour }])?
                        [0]
                    .worth;
                let sum = format!("{} : {} = ", value(machine, alone)?, value(machine, load)?);
                let name = if is_stalk { format!("at height {}", foot + 1) } else { names };
                format!(
                    "- the {} edge {name} is worth {}{text}",
                    colour.name(),
                    if load == Game::ZERO { "" } else { &sum }
                )
            }
            _ if is_fused => format!(
                "- by the fusion principle, the green edges {names} on cycles become {} loops; with their loads they are worth {text}",
                block.len()
            ),
            _ => format!(
                "- the edges {names} lie on cycles and are played out; with their loads they are worth {text}"
            ),
        };
        if total != worth {
            let place = if foot == 0 { "the ground".into() } else { format!("vertex {foot}") };
            line += &format!(", which makes {} on {place}", value(machine, total)?);
        }
        lines.push(line);
    }
    Ok(Some(lines))
}
