//! How a game goes when each player starts.

use cgt_runtime::form::Form;
use cgt_runtime::reasons::{Answer, start};
use cgt_runtime::strategy::{Advice, Move, Sum, attempt};
use cgt_runtime::{Player, Result};

use super::words::{self, MOST_ITEMS};
use crate::eval::Machine;

/// The steps allowed for the value of a sum that is only mentioned.
const QUICK: u64 = 200_000;

pub fn explain(machine: &mut Machine, sum: &Sum) -> Result<Vec<String>> {
    let (sum, replaced) = sum.playable(machine)?;
    let mut lines = words::replacements(machine, &replaced)?;
    for first in Player::BOTH {
        let start = start(machine, &sum, first, MOST_ITEMS)?;
        let verdict = match &start.advice.winner {
            Err(doubt) => format!("may win or not, which is {}", words::doubt(doubt)),
            Ok(winner) if *winner == Some(first) => achieves(machine, &sum, &start.advice)?,
            Ok(_) if start.answers.is_empty() && !start.has_more => "has no move, and loses".into(),
            Ok(Some(_)) => "loses:".into(),
            Ok(None) => format!("{}, and cannot win:", achieves(machine, &sum, &start.advice)?),
        };
        lines.push(format!("going first, {first} {verdict}"));
        for Answer { opening, sum: left, advice } in &start.answers {
            let opening = moving(machine, &sum, opening)?;
            let answer = match &advice.winner {
                Ok(winner) if *winner != Some(first) => achieves(machine, left, advice)?,
                _ => "has an answer, but it was not found".into(),
            };
            lines.push(format!("- after {opening}, {} {answer}", first.opponent()));
        }
        if start.has_more && start.advice.winner.is_ok_and(|winner| winner != Some(first)) {
            lines.push(format!("- the answers to {first}'s other moves are not shown"));
        }
    }
    Ok(lines)
}

/// What a player who does not lose achieves, and how.
fn achieves(machine: &mut Machine, sum: &Sum, advice: &Advice) -> Result<String> {
    let result = if advice.winner == Ok(None) { "draws" } else { "wins" };
    Ok(match (&advice.doubt, &advice.choice) {
        (None, Some(choice)) => format!("{result} by {}", moving(machine, sum, choice)?),
        (Some(doubt), _) => format!("{result}, but the move is {}", words::doubt(doubt)),
        (None, None) => result.into(),
    })
}

fn moving(machine: &mut Machine, sum: &Sum, choice: &Move) -> Result<String> {
    let left = sum.after(machine, choice)?;
    let mut text = words::sum(machine, &left)?;
    let value = attempt(machine, QUICK, |machine| left.form(machine)?.value_unless_loopy(machine))?;
    if let Ok(Some(value)) = value {
        let value = words::form(machine, Form::from(value))?;
        text = if value == text { text } else { format!("{text} = {value}") };
    }
    let index = words::choice(choice).map(|index| format!("choosing {index} and "));
    Ok(format!("{}moving to {text}", index.unwrap_or_default()))
}
