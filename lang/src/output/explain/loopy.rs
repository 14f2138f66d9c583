//! What can be said of a loopy game: who wins and how, and its canonical form or its sides.

use cgt_runtime::form::Form;
use cgt_runtime::loopy::{is_stopper, required_side};
use cgt_runtime::strategy::reasons::{Defect, defects};
use cgt_runtime::strategy::{EFFORT, Sum, attempt, finite_options};
use cgt_runtime::{Player, Result};

use super::words::{self, MOST_ITEMS, form};
use super::{starts, steps};
use crate::markup::{Markup, markup};
use crate::vm::Machine;

pub fn explain(machine: &mut Machine, game: Form) -> Result<Vec<Markup>> {
    let sum = Sum::of(machine, &[game])?;
    let mut lines = vec![markup!("$G = {sum}$", sum = words::sum(machine, &sum)?)];
    if sum.0.len() == 1 {
        lines.extend(braces(machine, game)?.map(|braces| markup!("$G = {braces}$", braces)));
    }
    lines.push(markup!(
        "$G$ is loopy: a position can come back, and play that never ends is a draw"
    ));
    lines.extend(starts::explain(machine, &sum)?.0);
    if is_stopper(machine, game)? {
        lines.push(markup!(
            "$G$ is a stopper: from no follower can the players take turns for ever"
        ));
        lines.extend(of_stopper(machine, game)?);
        return Ok(lines);
    }
    lines.push(markup!(
        "$G$ is not a stopper: from some follower the players can take turns for ever"
    ));
    for player in Player::BOTH {
        let found = match attempt(machine, EFFORT, |machine| required_side(machine, game, player))?
        {
            Ok(side) => form(machine, side)?,
            Err(doubt) => Markup::words(&words::doubt(&doubt)),
        };
        let side = ["onside", "offside"][player];
        lines.push(markup!(
            "its {side}, which counts such play as a win for {player}, is {found}",
            side,
            player,
            found
        ));
    }
    lines.push(markup!("the sides come from sidling, whose steps are not shown"));
    Ok(lines)
}

fn of_stopper(machine: &mut Machine, game: Form) -> Result<Vec<Markup>> {
    let mut lines = Vec::new();
    let sides = finite_options(machine, game)?.unwrap_or_default();
    let defects = attempt(machine, EFFORT, |it| defects(it, game, &sides))?.unwrap_or_default();
    for defect in defects.iter().take(MOST_ITEMS) {
        lines.push(match *defect {
            Defect::Dominated { player, option, better } => {
                let (option, better) = (form(machine, option)?, form(machine, better)?);
                steps::dominated(player, &option, &better)
            }
            Defect::Reversible { player, option, reply } => {
                let (option, reply) = (form(machine, option)?, form(machine, reply)?);
                steps::reverses(player, &option, &reply)
            }
        });
    }
    lines.extend(words::left_out(defects.len()).map(|more| markup!("{more} such options", more)));
    lines.push(match attempt(machine, EFFORT, |machine| game.canonical(machine))? {
        Ok(canonical) => {
            let name = form(machine, canonical)?;
            let braces = braces(machine, canonical)?
                .filter(|braces| braces.ascii().replace(' ', "") != name.ascii());
            let braces = braces.map(|braces| markup!("$ = {braces}$", braces));
            markup!(
                "its canonical form, to which the steps are not shown, is {name}{braces}",
                name,
                braces
            )
        }
        Err(doubt) => markup!("its canonical form is {doubt}", doubt = words::doubt(&doubt)),
    });
    Ok(lines)
}

fn braces(machine: &mut Machine, game: Form) -> Result<Option<Markup>> {
    let Some(sides) = finite_options(machine, game)? else { return Ok(None) };
    let sides = Player::try_both(|player| words::list(machine, &sides[player], form))?;
    Ok(Some(words::braces(sides)))
}
