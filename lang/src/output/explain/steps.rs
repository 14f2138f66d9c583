//! A simplification, step by step.

use cgt_runtime::form::Host;
use cgt_runtime::short::{Game, Options};
use cgt_runtime::strategy::reasons::{Change, Ending, Step, simplify};
use cgt_runtime::{Player, Result};

use super::words::{self, MOST_ITEMS, at_least, value};
use crate::markup::{Markup, markup};
use crate::vm::Machine;

const MOST_STEPS: usize = 30;

/// From the braces round these values to the rule that names the result.
pub fn explain(machine: &mut Machine, sides: [Options; 2]) -> Result<Vec<Markup>> {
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
            true => markup!("that is the integer nearest to $0$ that fits"),
            false => markup!("no integer fits, so that is the fraction with the least power of $2$ below the line"),
        });
    }
    Ok(lines)
}

fn equation(machine: &mut Machine, sides: &[Vec<Game>; 2]) -> Result<Markup> {
    let sides = Player::try_both(|player| words::list(machine, &sides[player], value))?;
    Ok(markup!("$G = {braces}$", braces = words::braces(sides)))
}

fn change(machine: &mut Machine, &Step { player, ref change, .. }: &Step) -> Result<Vec<Markup>> {
    let (option, reply, fate) =
        match change {
            Change::Dominated(pairs) => {
                let mut lines = Vec::new();
                for &[option, better] in pairs.iter().take(MOST_ITEMS) {
                    let (option, better) = (value(machine, option)?, value(machine, better)?);
                    lines.push(dominated(player, &option, &better));
                }
                let rest = words::left_out(pairs.len());
                lines.extend(rest.map(|more| {
                    markup!("{more} of {player}'s options are dominated", more, player)
                }));
                return Ok(lines);
            }
            Change::Reversed { option, reply, replacements } if replacements.is_empty() => {
                let through = value(machine, *reply)?;
                (option, reply, markup!("goes: {player} has no move in {through}", player, through))
            }
            Change::Reversed { option, reply, replacements } => {
                let (options, through) =
                    (words::list(machine, replacements, value)?, value(machine, *reply)?);
                let fate = markup!(
                    "is replaced by {player}'s options in {through}: {options}",
                    player,
                    through,
                    options
                );
                (option, reply, fate)
            }
            Change::ReversedOut { option, reply, better } => {
                let (better, through) = (value(machine, *better)?, value(machine, *reply)?);
                let fate = markup!(
                    "goes: {better} dominates {player}'s options in {through}",
                    better,
                    player,
                    through
                );
                (option, reply, fate)
            }
        };
    let (option, reply) = (value(machine, *option)?, value(machine, *reply)?);
    Ok(vec![markup!("{reason}, and {fate}", reason = reverses(player, &option, &reply), fate)])
}

pub fn dominated(player: Player, option: &Markup, better: &Markup) -> Markup {
    let sign = at_least(player.opponent());
    let order = markup!("${option} {sign} {better}$", option, sign, better);
    markup!(
        "{player}'s {option} is dominated by {better}, as {order}",
        player,
        option,
        better,
        order
    )
}

pub fn reverses(player: Player, option: &Markup, reply: &Markup) -> Markup {
    let order = markup!("${reply} {sign} G$", reply, sign = at_least(player.opponent()));
    markup!(
        "{player}'s {option} reverses through {reply}, as {order}",
        player,
        option,
        reply,
        order
    )
}

fn ending(
    machine: &mut Machine,
    ending: Ending,
    sides: &[Vec<Game>; 2],
    result: Game,
) -> Result<Markup> {
    let games = &machine.store().games;
    Ok(match ending {
        Ending::Canonical => {
            markup!("no option is dominated or reversible: this is the canonical form")
        }
        Ending::Unfinished => markup!("the remaining steps are not shown"),
        Ending::Mex => {
            let leaf =
                games.as_leaf(result).cloned().expect("the mex rule gives a number plus a nimber");
            let [base, mex] = words::number_and_nimber(machine, leaf)?;
            markup!(
                "both players can move to {base}the same nimbers, so the mex rule applies: the least \
                 one missing is {mex}",
                base,
                mex
            )
        }
        Ending::Simplicity if sides.iter().all(Vec::is_empty) => {
            markup!("neither player has a move")
        }
        Ending::Simplicity if sides.iter().flatten().all(|&option| games.is_number(option)) => {
            let mut bounds = Vec::new();
            for (side, word) in sides.iter().zip(["above", "below"]) {
                for &bound in side {
                    bounds.push(markup!("{word} {bound}", word, bound = value(machine, bound)?));
                }
            }
            let bounds = Markup::join(bounds, &markup!(" and "));
            markup!("by the simplicity rule, $G$ is the simplest number {bounds}", bounds)
        }
        Ending::Simplicity => markup!(
            "by the simplicity rule, $G$ is the simplest number $x$ for which no Left option is ${above} x$ and \
             no Right option is ${below} x$",
            above = at_least(Player::Left),
            below = at_least(Player::Right),
        ),
        Ending::Wide { player, option, reply } => {
            let (option, reply) = (value(machine, option)?, value(machine, reply)?);
            let reason = reverses(player, &option, &reply);
            markup!(
                "{reason}; {reply} has too many options for the remaining steps to be shown",
                reason,
                reply
            )
        }
    })
}
