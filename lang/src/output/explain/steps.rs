//! A simplification, step by step.

use cgt_runtime::form::Host;
use cgt_runtime::short::{Game, Options};
use cgt_runtime::strategy::reasons::{Change, Ending, Step, simplify};
use cgt_runtime::{Player, Result};

use super::words::{self, MOST_ITEMS, at_least, value};
use crate::vm::Machine;

const MOST_STEPS: usize = 30;

/// From the braces round these values to the rule that names the result.
pub fn explain(machine: &mut Machine, sides: [Options; 2]) -> Result<Vec<String>> {
    let work = simplify(&mut machine.store().games, sides, MOST_STEPS)?;
    let mut lines = vec![equation(machine, &work.start)?];
    for step in &work.steps {
        lines.extend(change(machine, step)?);
        lines.push(equation(machine, &step.sides)?);
    }
    let last = work.steps.last().map_or(&work.start, |step| &step.sides);
    let is_simplest =
        matches!(work.ending, Ending::Simplicity) && last.iter().any(|it| !it.is_empty());
    lines.push(ending(machine, work.ending, last, work.value)?);
    if let Some(number) =
        machine.store.games.as_number(work.value).filter(|it| is_simplest && it.is_dyadic())
    {
        lines.push(match number.is_integer() {
            true => "that is the integer nearest to 0 that fits".into(),
            false => {
                "no integer fits, so that is the fraction with the least power of 2 below the line"
                    .into()
            }
        });
    }
    Ok(lines)
}

fn equation(machine: &mut Machine, sides: &[Vec<Game>; 2]) -> Result<String> {
    let sides = Player::try_both(|player| words::list(machine, &sides[player], value))?;
    Ok(format!("G = {}", words::braces(sides)))
}

fn change(machine: &mut Machine, &Step { player, ref change, .. }: &Step) -> Result<Vec<String>> {
    let (option, reply, fate) = match change {
        Change::Dominated(pairs) => {
            let mut lines = Vec::new();
            for &[option, better] in pairs.iter().take(MOST_ITEMS) {
                let (option, better) = (value(machine, option)?, value(machine, better)?);
                lines.push(dominated(machine, player, &option, &better));
            }
            let rest = words::left_out(pairs.len());
            lines.extend(rest.map(|more| format!("{more} of {player}'s options are dominated")));
            return Ok(lines);
        }
        Change::Reversed { option, reply, replacements } if replacements.is_empty() => {
            (option, reply, format!("goes: {player} has no move in {}", value(machine, *reply)?))
        }
        Change::Reversed { option, reply, replacements } => {
            let (options, through) =
                (words::list(machine, replacements, value)?, value(machine, *reply)?);
            (option, reply, format!("is replaced by {player}'s options in {through}: {options}"))
        }
        Change::ReversedOut { option, reply, better } => {
            let (better, through) = (value(machine, *better)?, value(machine, *reply)?);
            (option, reply, format!("goes: {better} dominates {player}'s options in {through}"))
        }
    };
    let (option, reply) = (value(machine, *option)?, value(machine, *reply)?);
    Ok(vec![format!("{}, and {fate}", reverses(machine, player, &option, &reply))])
}

pub fn dominated(machine: &Machine, player: Player, option: &str, better: &str) -> String {
    let sign = at_least(machine, player.opponent());
    format!("{player}'s {option} is dominated by {better}, as {option} {sign} {better}")
}

pub fn reverses(machine: &Machine, player: Player, option: &str, reply: &str) -> String {
    let sign = at_least(machine, player.opponent());
    format!("{player}'s {option} reverses through {reply}, as {reply} {sign} G")
}

fn ending(
    machine: &mut Machine,
    ending: Ending,
    sides: &[Vec<Game>; 2],
    result: Game,
) -> Result<String> {
    let games = &machine.store().games;
    Ok(match ending {
        Ending::Canonical => {
            "no option is dominated or reversible: this is the canonical form".into()
        }
        Ending::Unfinished => "the remaining steps are not shown".into(),
        Ending::Mex => {
            let leaf =
                games.as_leaf(result).cloned().expect("the mex rule gives a number plus a nimber");
            let [base, mex] = words::number_and_nimber(machine, leaf)?;
            format!(
                "both players can move to {base}the same nimbers, so the mex rule applies: the least \
                 one missing is {mex}"
            )
        }
        Ending::Simplicity if sides.iter().all(Vec::is_empty) => "neither player has a move".into(),
        Ending::Simplicity if sides.iter().flatten().all(|&option| games.is_number(option)) => {
            let mut bounds = Vec::new();
            for (side, word) in sides.iter().zip(["above", "below"]) {
                for &bound in side {
                    bounds.push(format!("{word} {}", value(machine, bound)?));
                }
            }
            format!("by the simplicity rule, G is the simplest number {}", bounds.join(" and "))
        }
        Ending::Simplicity => format!(
            "by the simplicity rule, G is the simplest number x for which no Left option is {} x and \
             no Right option is {} x",
            at_least(machine, Player::Left),
            at_least(machine, Player::Right),
        ),
        Ending::Wide { player, option, reply } => {
            let (option, reply) = (value(machine, option)?, value(machine, reply)?);
            let reason = reverses(machine, player, &option, &reply);
            format!("{reason}; {reply} has too many options for the remaining steps to be shown")
        }
    })
}
