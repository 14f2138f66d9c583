//! Who wins a sum, by a move in which part, and why that move wins.

use cgt_runtime::form::Aspect;
use cgt_runtime::loopy::remoteness;
use cgt_runtime::strategy::{Advice, Convention, EFFORT, Sum, advise, attempt};
use cgt_runtime::{Form, Host, Outcome, Player, Result};

use super::starts::{self, QUICK};
use super::{nim, value, words};
use crate::vm::Machine;

pub fn outcome(machine: &mut Machine, game: Form) -> Result<Vec<String>> {
    let (outcome, sum) = (game.outcome(machine)?, Sum::of(machine, &[game])?);
    let mut lines = vec![format!("G = {}", words::sum(machine, &sum)?)];
    match attempt(machine, QUICK, |machine| game.value_unless_loopy(machine))? {
        Ok(Some(total)) => {
            lines.extend(value::opening(machine, game)?.into_iter().skip(1));
            lines.extend(nim::heaps(machine, game)?.iter().flat_map(|heaps| nim::sum(heaps)));
            lines.push(format!("G = {}", words::value(machine, total)?));
            lines.dedup();
            let sum = sum.playable(machine)?.0;
            for first in Player::BOTH {
                lines.extend(first_move(machine, &sum, first)?);
            }
        }
        known => {
            lines.extend(known.ok().map(|_| {
                "G is loopy: a player wins only by forcing an end, and otherwise it is a draw"
                    .into()
            }));
            lines.extend(starts::explain(machine, &sum)?.0);
            for first in Player::BOTH {
                if let Ok(Some(moves @ 2..)) =
                    attempt(machine, QUICK, |it| remoteness(it, game, first))?
                {
                    lines.push(format!(
                        "if {first} starts, the winner can force an end within {moves} moves in all"
                    ));
                }
            }
        }
    }
    lines.push(format!("so the outcome is {outcome}"));
    Ok(lines)
}

fn first_move(machine: &mut Machine, sum: &Sum, first: Player) -> Result<Vec<String>> {
    let advice = advise(machine, sum, first, EFFORT)?;
    let deed = match (&advice.choice, &advice.doubt) {
        _ if advice.winner == Ok(Some(first.opponent())) => "loses".into(),
        (Some(choice), None) => {
            let (from, to) =
                (words::form(machine, choice.place.game)?, words::form(machine, choice.option)?);
            let part = if sum.0.len() > 1 { format!(" the part {from}") } else { String::new() };
            format!("wins by moving{part} to {to}")
        }
        _ => "wins, but the move was not found".into(),
    };
    let why = reason(machine, sum, first, &advice)?.map(|why| format!("- {why}"));
    Ok([format!("going first, {first} {deed}")].into_iter().chain(why).collect())
}

/// A clause on why the advice is right: by a value, if that comes quickly.
pub fn reason(
    machine: &mut Machine,
    sum: &Sum,
    mover: Player,
    advice: &Advice,
) -> Result<Option<String>> {
    let (judged, lead) = match (&advice.winner, &advice.choice, &advice.doubt) {
        (Ok(Some(winner)), ..) if *winner != mover => (sum.clone(), "the game is"),
        (Ok(Some(_)), Some(choice), None) => (sum.after(machine, choice)?, "that leaves"),
        (Ok(None), Some(_), None) => {
            return Ok(Some("after that move neither player can force an end".into()));
        }
        _ => return Ok(None),
    };
    let game = judged.form(machine)?;
    let values = attempt(machine, QUICK, |machine| {
        let parts = if judged.0.len() > 1 {
            judged.0.clone()
        } else {
            game.components_for(machine, Aspect::Value)?
        };
        let parts =
            parts.into_iter().map(|it| it.value(machine).map(Form::from)).collect::<Result<_>>()?;
        Ok((Sum(parts, sum.1), game.value(machine)?))
    });
    let (Convention::Normal, Ok(Ok((parts, total)))) = (sum.1, values) else {
        let is_won = advice.winner == Ok(Some(mover));
        return Ok(is_won.then(|| format!("then every reply by {} loses", mover.opponent())));
    };
    let mut texts = vec![words::sum(machine, &parts)?, words::value(machine, total)?];
    texts.dedup();
    let verdict = match machine.store().games.outcome(total)? {
        Outcome::L => "which is positive, so Left wins whoever starts",
        Outcome::R => "which is negative, so Right wins whoever starts",
        _ => "in which whoever starts loses",
    };
    Ok(Some(format!("{lead} {}, {verdict}", texts.join(" = "))))
}
