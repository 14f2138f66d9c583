//! How a game goes when each player starts.

use cgt_runtime::strategy::reasons::{Answer, start};
use cgt_runtime::strategy::{Advice, Move, Sum, attempt};
use cgt_runtime::{Player, Result};

use super::words::{self, MOST_ITEMS};
use crate::markup::{Markup, markup};
use crate::vm::Machine;

/// The steps allowed for the value of a sum that is only mentioned.
pub const QUICK: u64 = 200_000;

/// The lines, and whether each player wins going first, where that is known.
pub fn explain(machine: &mut Machine, sum: &Sum) -> Result<(Vec<Markup>, [Option<bool>; 2])> {
    let (sum, replaced) = sum.playable(machine)?;
    let mut lines = words::replacements(machine, &replaced)?;
    let mut wins = [None; 2];
    for first in Player::BOTH {
        let start = start(machine, &sum, first, MOST_ITEMS)?;
        wins[first] = start.advice.winner.as_ref().ok().map(|&winner| winner == Some(first));
        let verdict = match &start.advice.winner {
            Err(doubt) => markup!("may win or not, which is {doubt}", doubt = words::doubt(doubt)),
            Ok(winner) if *winner == Some(first) => achieves(machine, &sum, &start.advice)?,
            Ok(_) if start.answers.is_empty() && !start.has_more => {
                markup!("has no move, and loses")
            }
            Ok(Some(_)) => markup!("loses:"),
            Ok(None) => {
                markup!("{draws}, and cannot win:", draws = achieves(machine, &sum, &start.advice)?)
            }
        };
        lines.push(markup!("going first, {first} {verdict}", first, verdict));
        for Answer { opening, sum: left, advice } in &start.answers {
            let opening = movement(machine, &sum, opening, ["chooses", "moves"])?;
            let answer = match &advice.winner {
                Ok(winner) if *winner != Some(first) => achieves(machine, left, advice)?,
                _ => markup!("has an answer, but it was not found"),
            };
            let second = first.opponent();
            lines.push(markup!(
                "- if {first} {opening}, {second} {answer}",
                first,
                opening,
                second,
                answer
            ));
        }
        if start.has_more && wins[first] == Some(false) {
            lines.push(markup!("- the answers to {first}'s other moves are not shown", first));
        }
    }
    Ok((lines, wins))
}

/// What a player who does not lose achieves, and how.
fn achieves(machine: &mut Machine, sum: &Sum, advice: &Advice) -> Result<Markup> {
    let result = if advice.winner == Ok(None) { "draws" } else { "wins" };
    Ok(match (&advice.doubt, &advice.choice) {
        (None, Some(choice)) => {
            let movement = movement(machine, sum, choice, ["choosing", "moving"])?;
            markup!("{result} by {movement}", result, movement)
        }
        (Some(doubt), _) => {
            markup!("{result}, but the move is {doubt}", result, doubt = words::doubt(doubt))
        }
        (None, None) => Markup::words(result),
    })
}

/// A move, by what it leaves. What is left of a series is long, so there the term is named instead.
fn movement(
    machine: &mut Machine,
    sum: &Sum,
    choice: &Move,
    [choose, go]: [&str; 2],
) -> Result<Markup> {
    let left = sum.after(machine, choice)?;
    let value = attempt(machine, QUICK, |machine| left.form(machine)?.value_unless_loopy(machine))?;
    let value = value.ok().flatten().map(|value| words::value(machine, value)).transpose()?;
    let Some(term) = choice.place.term() else {
        let left =
            words::equation([words::sum(machine, &left)?].into_iter().chain(value).collect());
        return Ok(markup!("{go} to {left}", go, left));
    };
    let index = choice
        .place
        .chosen_index()
        .map(|index| markup!("{choose} index {index} and ", choose, index));
    let (from, to) =
        (words::form(machine, choice.place.game)?, words::form(machine, choice.option)?);
    let value = value.map(|value| markup!(" (leaving {value} in all)", value));
    Ok(markup!(
        "{index}{go} term {term} from {from} to {to}{value}",
        index,
        go,
        term,
        from,
        to,
        value
    ))
}
