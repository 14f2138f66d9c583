//! The colon and fusion principles, from the top of a drawing down to the ground.

use cgt_runtime::form::Diagram;
use cgt_runtime::infinite::stalk::Stalks;
use cgt_runtime::ruleset::data;
use cgt_runtime::short::Game;
use cgt_runtime::{Form, Host, Result};
use cgt_stdlib::hackenbush::{Edge, Hackenbush, Step, steps};

use super::words::value;
use crate::markup::{Markup, markup};
use crate::vm::Machine;

const MOST_EDGES: usize = 30;

/// It is `None` unless the game is a small drawing with no magic edge.
pub fn explain(machine: &mut Machine, game: Form) -> Result<Option<Vec<Markup>>> {
    // Other games are played on the same drawings, and the principles do not hold for them.
    let store = machine.store();
    if data::<Hackenbush>(store, game).is_none() && data::<Stalks>(store, game).is_none() {
        return Ok(None);
    }
    let (edges, is_stalk): (Vec<_>, _) = match game.diagram(machine)? {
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
        markup!(
            "by the colon principle, all that stands on one vertex can be replaced by its value"
        ),
        markup!(
            "an edge with a load on top is worth their ordinal sum, so we work down to the ground:"
        ),
    ];
    for Step { block, load, is_fused, worth, foot, total } in
        steps(&mut machine.store().games, &edges)?
    {
        let name =
            |edge: &Edge| markup!("$({from}, {to})$", from = edge.ends[0], to = edge.ends[1]);
        let names = Markup::join(block.iter().map(name), &markup!(", "));
        let text = value(machine, worth)?;
        let line = match &block[..] {
            [Edge { colour, .. }] => {
                let alone =
                    steps(&mut machine.store().games, &[Edge { ends: [0, 1], colour: *colour }])?
                        [0]
                    .worth;
                let (alone, above) = (value(machine, alone)?, value(machine, load)?);
                let sum =
                    (load != Game::ZERO).then(|| markup!("${alone} : {above} = $", alone, above));
                let name =
                    if is_stalk { markup!("at height {height}", height = foot + 1) } else { names };
                let colour = colour.name();
                markup!("- the {colour} edge {name} is worth {sum}{text}", colour, name, sum, text)
            }
            _ if is_fused => markup!(
                "- by the fusion principle, the green edges {names} on cycles become {count} loops; with their loads they are worth {text}",
                names,
                count = block.len(),
                text
            ),
            _ => markup!(
                "- the edges {names} lie on cycles and are played out; with their loads they are worth {text}",
                names,
                text
            ),
        };
        if total == worth {
            lines.push(line);
            continue;
        }
        let place = if foot == 0 { markup!("the ground") } else { markup!("vertex {foot}", foot) };
        let total = value(machine, total)?;
        lines.push(markup!("{line}, which makes {total} on {place}", line, total, place));
    }
    Ok(Some(lines))
}
