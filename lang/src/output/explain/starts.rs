//! How a game goes when each player starts.

use cgt_runtime::strategy::reasons::{Answer, start};
use cgt_runtime::strategy::{Advice, Move, Sum, attempt};
use cgt_runtime::{Player, Result};

use super::words::{self, MOST_ITEMS};
use crate::vm::Machine;

/// The steps allowed for the value of a sum that is only mentioned.
pub const QUICK: u64 = 200_000;

/// The lines, and whether each player wins going first, where that is known.
pub fn explain(machine: &mut Machine, sum: &Sum) -> Result<(Vec<String>, [Option<bool>; 2])> {
    let (sum, replaced) = sum.playable(machine)?;
    let mut lines = words::replacements(machine, &replaced)?;
    let mut wins = [None; 2];
    for first in Player::BOTH {
        let start = start(machine, &sum, first, MOST_ITEMS)?;
        wins[first] = start.advice.winner.as_ref().ok().map(|&winner| winner == Some(first));
        let verdict = match &start.advice.winner {
            Err(doubt) => format!("may win or not, which is {}", words::doubt(doubt)),
            Ok(winner) if *winner == Some(first) => achieves(machine, &sum, &start.advice)?,
            Ok(_) if start.answers.is_empty() && !start.has_more => "has no move, and loses".into(),
            Ok(Some(_)) => "loses:".into(),
            Ok(None) => format!("{}, and cannot win:", achieves(machine, &sum, &start.advice)?),
        };
        lines.push(format!("going first, {first} {verdict}"));
        for Answer { opening, sum: left, advice } in &start.answers {
            let opening = movement(machine, &sum, opening, ["chooses", "moves"])?;
            let answer = match &advice.winner {
                Ok(winner) if *winner != Some(first) => achieves(machine, left, advice)?,
                _ => "has an answer, but it was not found".into(),
            };
            lines.push(format!("- if {first} {opening}, {} {answer}", first.opponent()));
        }
        if start.has_more && wins[first] == Some(false) {
            lines.push(format!("- the answers to {first}'s other moves are not shown"));
        }
    }
    Ok((lines, wins))
}

/// What a player who does not lose achieves, and how.
fn achieves(machine: &mut Machine, sum: &Sum, advice: &Advice) -> Result<String> {
    let result = if advice.winner == Ok(None) { "draws" } else { "wins" };
    Ok(match (&advice.doubt, &advice.choice) {
        (None, Some(choice)) => {
            format!("{result} by {}", movement(machine, sum, choice, ["choosing", "moving"])?)
        }
        (Some(doubt), _) => format!("{result}, but the move is {}", words::doubt(doubt)),
        (None, None) => result.into(),
    })
}

/// A move, by what it leaves. What is left of a series is long, so there the term is named instead.
fn movement(
    machine: &mut Machine,
    sum: &Sum,
    choice: &Move,
    [choose, go]: [&str; 2],
) -> Result<String> {
    let left = sum.after(machine, choice)?;
    let value = attempt(machine, QUICK, |machine| left.form(machine)?.value_unless_loopy(machine))?;
    let value = value.ok().flatten().map(|value| words::value(machine, value)).transpose()?;
    let Some(term) = choice.place.term() else {
        let text = words::sum(machine, &left)?;
        let value = value.filter(|value| *value != text).map(|value| format!(" = {value}"));
        return Ok(format!("{go} to {text}{}", value.unwrap_or_default()));
    };
    let index = choice.place.chosen_index().map(|index| format!("{choose} index {index} and "));
    let (from, to) =
        (words::form(machine, choice.place.game)?, words::form(machine, choice.option)?);
    let value = value.map(|value| format!(" (leaving {value} in all)")).unwrap_or_default();
    Ok(format!("{}{go} term {term} from {from} to {to}{value}", index.unwrap_or_default()))
}
