//! What can be said of a loopy game: who wins and how, and its canonical form or its sides.

use cgt_runtime::form::Form;
use cgt_runtime::loopy::{is_stopper, required_side};
use cgt_runtime::strategy::reasons::{Defect, defects};
use cgt_runtime::strategy::{EFFORT, Sum, attempt, finite_options};
use cgt_runtime::{Player, Result};

use super::words::{self, MOST_ITEMS, form};
use super::{starts, steps};
use crate::vm::Machine;

pub fn explain(machine: &mut Machine, game: Form) -> Result<Vec<String>> {
    let sum = Sum::of(machine, &[game])?;
    let mut lines = vec![format!("G = {}", words::sum(machine, &sum)?)];
    if sum.0.len() == 1 {
        lines.extend(braces(machine, game)?.map(|braces| format!("G = {braces}")));
    }
    lines.push("G is loopy: a position can come back, and play that never ends is a draw".into());
    lines.extend(starts::explain(machine, &sum)?.0);
    if is_stopper(machine, game)? {
        lines.push("G is a stopper: from no follower can the players take turns for ever".into());
        lines.extend(of_stopper(machine, game)?);
        return Ok(lines);
    }
    lines.push("G is not a stopper: from some follower the players can take turns for ever".into());
    for player in Player::BOTH {
        let found = match attempt(machine, EFFORT, |machine| required_side(machine, game, player))?
        {
            Ok(side) => form(machine, side)?,
            Err(doubt) => words::doubt(&doubt),
        };
        let side = ["onside", "offside"][player];
        lines.push(format!("its {side}, which counts such play as a win for {player}, is {found}"));
    }
    lines.push("the sides come from sidling, whose steps are not shown".into());
    Ok(lines)
}

fn of_stopper(machine: &mut Machine, game: Form) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let defects = attempt(machine, EFFORT, |machine| defects(machine, game))?.unwrap_or_default();
    for defect in defects.iter().take(MOST_ITEMS) {
        lines.push(match *defect {
            Defect::Dominated { player, option, better } => {
                let (option, better) = (form(machine, option)?, form(machine, better)?);
                steps::dominated(machine, player, &option, &better)
            }
            Defect::Reversible { player, option, reply } => {
                let (option, reply) = (form(machine, option)?, form(machine, reply)?);
                steps::reverses(machine, player, &option, &reply)
            }
        });
    }
    lines.extend(words::left_out(defects.len()).map(|more| format!("{more} such options")));
    lines.push(match attempt(machine, EFFORT, |machine| game.canonical(machine))? {
        Ok(canonical) => {
            let name = form(machine, canonical)?;
            let braces =
                braces(machine, canonical)?.filter(|braces| braces.replace(' ', "") != name);
            let braces = braces.map(|braces| format!(" = {braces}")).unwrap_or_default();
            format!("its canonical form, to which the steps are not shown, is {name}{braces}")
        }
        Err(doubt) => format!("its canonical form is {}", words::doubt(&doubt)),
    });
    Ok(lines)
}

fn braces(machine: &mut Machine, game: Form) -> Result<Option<String>> {
    let Some(sides) = finite_options(machine, game)? else { return Ok(None) };
    let sides = Player::try_both(|player| words::list(machine, &sides[player], form))?;
    Ok(Some(words::braces(sides)))
}
