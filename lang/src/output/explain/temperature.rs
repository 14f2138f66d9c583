//! How a game's temperature is found: by cooling it to each corner of its thermograph.

use std::collections::BTreeSet;

use cgt_runtime::{Form, Host, Player, Result};

use super::words::{self, MOST_ITEMS};
use crate::markup::{Markup, ToMarkup, markup};
use crate::vm::Machine;

pub fn temperature(machine: &mut Machine, game: Form) -> Result<Vec<Markup>> {
    let value = game.value(machine)?;
    let mut lines = vec![words::definition(machine, game)?];
    let games = &mut machine.store().games;
    let (temperature, mean) = (games.temperature(value)?, games.mean(value)?);
    if games.is_number(value) {
        lines.push(markup!(
            "$G$ is a number, so a move in it only loses: by convention an integer has the temperature $-1$, and a \
             fraction has minus what a move loses"
        ));
    } else {
        let thermograph = games.thermograph(value)?;
        let corners = Player::BOTH.into_iter().flat_map(|player| thermograph.wall(player));
        let taxes = BTreeSet::from_iter(corners.map(|(t, _)| t));
        lines.push(markup!(
            "to cool $G$ by $t$, we tax each move by $t$; a stop is the number that play then reaches"
        ));
        for tax in taxes.iter().skip(taxes.len().saturating_sub(MOST_ITEMS)) {
            let games = &mut machine.store().games;
            let cooled = games.cool(value, tax)?;
            let [left, right] = Player::BOTH.map(|first| games.stop(cooled, first).to_markup());
            let cooled = words::value(machine, cooled)?;
            lines.push(markup!(
                "- cooled by {tax} it is {cooled}, with the stop {left} if Left starts and {right} if Right does",
                tax, cooled, left, right
            ));
        }
        lines.push(markup!(
            "the temperature is the least tax at which the stops meet, and the mean is where they do"
        ));
    }
    lines.push(markup!(
        "so the temperature is {temperature}, and the mean is {mean}",
        temperature,
        mean
    ));
    Ok(lines)
}
