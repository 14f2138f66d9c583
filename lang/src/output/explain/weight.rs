//! One step of the atomic weight calculus (*Winning Ways*, chapter 8).

use cgt_runtime::short::{Game, Options};
use cgt_runtime::{Form, Host, Player, Result};

use super::words::{self, MOST_ITEMS, value};
use crate::markup::{Markup, markup};
use crate::vm::Machine;

pub fn atomic_weight(machine: &mut Machine, game: Form) -> Result<Vec<Markup>> {
    let simplest = game.value(machine)?;
    let weight = machine.store().games.atomic_weight(simplest)?;
    let mut lines = vec![words::definition(machine, game)?];
    if machine.store().games.as_leaf(simplest).is_some() {
        lines.push(markup!(
            "each up weighs $1$, each down weighs $-1$, and a nimber weighs nothing"
        ));
    } else if machine.store().games.is_dicotic(simplest)? {
        lines.extend(calculus(machine, simplest)?);
    } else {
        lines.push(markup!(
            "$G$ is not all-small, so its weight was checked by comparing it with that many ups, beside a remote star"
        ));
    }
    lines.push(markup!("so the atomic weight is {weight}", weight = value(machine, weight)?));
    Ok(lines)
}

fn calculus(machine: &mut Machine, game: Game) -> Result<Vec<Markup>> {
    let (mut lines, mut sides) = (Vec::new(), <[Options; 2]>::default());
    for player in Player::BOTH {
        for (index, option) in machine.store().games.options(game, player)?.into_iter().enumerate()
        {
            let games = &mut machine.store().games;
            let (weight, toll) = (games.atomic_weight(option)?, games.integer(-2 * player.sign())?);
            sides[player].push(games.add(weight, toll)?);
            if index < MOST_ITEMS {
                let (option, weight) = (value(machine, option)?, value(machine, weight)?);
                lines.push(markup!(
                    "- {player}'s option {option} weighs {weight}",
                    player,
                    option,
                    weight
                ));
            }
        }
    }
    let texts = Player::try_both(|player| words::list(machine, &sides[player], value))?;
    lines.push(markup!(
        "with $2$ taken from Left's weights and added to Right's, they make {braces}",
        braces = words::braces(texts)
    ));
    let games = &mut machine.store().games;
    let (trial, star) = (games.braces(sides)?, games.remote_star(game, 0)?);
    if !games.as_number(trial).is_some_and(|it| it.is_integer()) {
        lines.push(markup!("that is not an integer, so it is the weight"));
        return Ok(lines);
    }
    let (relation, choice) = match games.compare(game, star)?.and_then(Player::favoured_by) {
        None => ("is confused with", markup!("$0$")),
        Some(Player::Left) => ("is greater than", markup!("the greatest integer that fits there")),
        Some(Player::Right) => ("is less than", markup!("the least integer that fits there")),
    };
    let star = value(machine, star)?;
    lines.push(markup!(
        "that is an integer, and $G$ {relation} the remote star {star}, so the weight is {choice}",
        relation,
        star,
        choice
    ));
    Ok(lines)
}
