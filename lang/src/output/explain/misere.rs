//! Why two games compare as they do in misère play. A comparison that fails is shown by a sum, and one
//! that holds by the test of Larsson, Nowakowski and Santos.

use cgt_runtime::form::{Compound, Form, Host};
use cgt_runtime::misere::{self, Universe};
use cgt_runtime::strategy::Sum;
use cgt_runtime::{Player, Result};

use super::comparison::{conclusion, names};
use super::words::{self, MOST_ITEMS, at_least};
use crate::markup::{Markup, markup};
use crate::vm::Machine;

pub fn misere(machine: &mut Machine, games: [Form; 2], universe: Universe) -> Result<Vec<Markup>> {
    let mut lines =
        vec![markup!("in misere play, in {universe}:", universe = universe.to_string())];
    let simplest = [universe.canonical(machine, games[0])?, universe.canonical(machine, games[1])?];
    for (index, name) in names().into_iter().enumerate() {
        let given = Sum::of(machine, &[games[index]])?;
        let mut texts = vec![words::sum(machine, &given)?, words::form(machine, simplest[index])?];
        texts.dedup_by_key(|it| it.ascii());
        let game = Markup::join(texts, &markup!(", whose simplest form is "));
        lines.push(markup!("${name} = {game}$", name, game));
    }
    if simplest[0] == simplest[1] {
        lines.push(markup!("their simplest forms are the same, so $G = H$"));
        return Ok(lines);
    }
    let mut verdicts = [None; 2];
    for player in Player::BOTH {
        let claim = markup!("$G {sign} H$", sign = at_least(player));
        let distinguisher = universe.distinguisher(machine, player, simplest)?;
        verdicts[player] = Some(distinguisher.is_none());
        let Some(x) = distinguisher else {
            lines.push(markup!("{claim} holds:", claim));
            for side in Player::BOTH {
                let better = usize::from(side != player);
                lines.extend(maintenance(machine, universe, side, simplest, better)?);
            }
            continue;
        };
        let [g, h] = simplest.map(|game| {
            let sum = game.compound(machine.store(), Compound::Disjunctive, x)?;
            misere::outcome(machine, sum)
        });
        lines.push(markup!("{claim} fails: let $X = {x}$", claim, x = words::form(machine, x)?));
        let (g, h) = (g?, h?);
        lines.push(markup!(
            "- going first, {player} loses $G + X$ but wins $H + X$: their outcomes are {g} and {h}", player, g, h
        ));
    }
    lines.push(conclusion(verdicts, &names()));
    Ok(lines)
}

/// Why the player misses nothing when one of the games, the `better`, stands for the other.
fn maintenance(
    machine: &mut Machine,
    universe: Universe,
    player: Player,
    games: [Form; 2],
    better: usize,
) -> Result<Vec<Markup>> {
    let names = names();
    let ([own, other], [name, other_name]) =
        ([games[better], games[1 - better]], [&names[better], &names[1 - better]]);
    let (opponent, sign) = (player.opponent(), at_least(player));
    let options = other.options(machine, player)?;
    if options.is_empty() {
        return Ok(vec![markup!(
            "- {player} has no move in {other_name}, and going first wins {name} beside any game in which {player} has none",
            player,
            other_name,
            name
        )]);
    }
    let mut lines = Vec::new();
    for &option in options.iter().take(MOST_ITEMS) {
        let text = words::form(machine, option)?;
        let mut reasons = Vec::new();
        for rival in own.options(machine, player)? {
            if universe.is_at_least(machine, player, [rival, option])? {
                let rival = words::form(machine, rival)?;
                reasons.push(markup!(
                    "is matched in {name} by the move to {rival}, as ${rival} {sign} {text}$",
                    name,
                    rival,
                    sign,
                    text
                ));
            }
        }
        for reply in option.options(machine, opponent)? {
            if universe.is_at_least(machine, player, [own, reply])? {
                let reply = words::form(machine, reply)?;
                reasons.push(markup!(
                    "is answered by {opponent}'s to {reply}, as ${name} {sign} {reply}$",
                    opponent,
                    reply,
                    name,
                    sign
                ));
            }
        }
        let reason = reasons.first().expect("the comparison holds");
        lines.push(markup!(
            "- {player}'s move in {other_name} to {text} {reason}",
            player,
            other_name,
            text,
            reason
        ));
    }
    lines.extend(words::left_out(options.len()).map(|more| markup!("- {more}", more)));
    Ok(lines)
}
