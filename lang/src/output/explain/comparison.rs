//! Why two games compare as they do.
//!
//! G ≥ H if Left wins G − H going second. For stoppers it is enough that she survives, and other loopy
//! games compare as both their sides do (Siegel, VI.2 and VI.4).

use cgt_runtime::form::{Form, Host};
use cgt_runtime::loopy::{is_stopper, required_side};
use cgt_runtime::strategy::{Known, Sum, attempt};
use cgt_runtime::{Player, Result};

use super::starts;
use super::words::{self, at_least};
use crate::markup::{Markup, markup};
use crate::vm::Machine;

pub fn comparison(machine: &mut Machine, games: [Form; 2]) -> Result<Vec<Markup>> {
    let mut lines = Vec::new();
    let mut loopy = Vec::new();
    for (name, game) in names().into_iter().zip(games) {
        let sum = Sum::of(machine, &[game])?;
        lines.push(markup!("${name} = {sum}$", name, sum = words::sum(machine, &sum)?));
        loopy.extend(matches!(game.value_unless_loopy(machine), Ok(None)).then_some(game));
    }
    let mut are_stoppers = true;
    for &game in &loopy {
        are_stoppers &= is_stopper(machine, game)?;
    }
    let (sign, verdicts) = (at_least(Player::Left), verdicts(machine, games)?);
    if loopy.is_empty() {
        lines.extend(difference(machine, games, &names())?);
    } else if verdicts.contains(&None) {
        lines.push(markup!("no moves are shown for a loopy game beside a game of unknown value"));
        lines.push(conclusion(verdicts, &names()));
    } else if are_stoppers {
        lines.push(markup!(
            "both are stoppers, so $G {sign} H$ just when Right cannot win $G - H$ going first",
            sign
        ));
        lines.extend(difference(machine, games, &names())?);
    } else {
        lines.push(markup!(
            "they are not both stoppers, so $G {sign} H$ just when that holds for the onsides and for \
             the offsides", sign
        ));
        lines.extend(by_sides(machine, games)?);
        lines.push(conclusion(verdicts, &names()));
    }
    Ok(lines)
}

pub fn names() -> [Markup; 2] {
    [markup!("$G$"), markup!("$H$")]
}

/// Whether G ≥ H, and whether G ≤ H, where that is known.
fn verdicts(machine: &mut Machine, [g, h]: [Form; 2]) -> Result<[Option<bool>; 2]> {
    Player::try_both(|player| {
        attempt(machine, u64::MAX, |machine| g.is_at_least(machine, player, h)).map(Known::ok)
    })
}

fn difference(
    machine: &mut Machine,
    [g, h]: [Form; 2],
    names: &[Markup; 2],
) -> Result<Vec<Markup>> {
    let negative = h.negate(machine.store())?;
    let sum = Sum::of(machine, &[g, negative])?;
    let heading = markup!(
        "${g} - {h} = {sum}$",
        g = names[0],
        h = names[1],
        sum = words::sum(machine, &sum)?
    );
    let mut verdicts = verdicts(machine, [g, h])?;
    let (lines, wins) = starts::explain(machine, &sum)?;
    // Play can settle what the order leaves open, when an option has no known value.
    for player in Player::BOTH {
        verdicts[player] = verdicts[player].or(wins[player.opponent()].map(|wins| !wins));
    }
    Ok([vec![heading], lines, vec![conclusion(verdicts, names)]].concat())
}

fn by_sides(machine: &mut Machine, [g, h]: [Form; 2]) -> Result<Vec<Markup>> {
    let mut lines = Vec::new();
    for player in Player::BOTH {
        let side = ["onside", "offside"][player];
        let sides = attempt(machine, u64::MAX, |machine| {
            Ok([required_side(machine, g, player)?, required_side(machine, h, player)?])
        })?;
        let Ok(sides) = sides else {
            lines.push(markup!(
                "the {side}s are not both found as stoppers, so no moves are shown",
                side
            ));
            continue;
        };
        let function = Markup::math([side, side, &format!(r"\operatorname{{{side}}}")]);
        let names = names().map(|name| markup!("${function}({name})$", function, name));
        let (g, h) = (words::form(machine, sides[0])?, words::form(machine, sides[1])?);
        let [first, second] = &names;
        lines.push(markup!("${first} = {g}$ and ${second} = {h}$", first, g, second, h));
        lines.extend(difference(machine, sides, &names)?.iter().map(Markup::indented));
    }
    Ok(lines)
}

pub fn conclusion(verdicts: [Option<bool>; 2], [g, h]: &[Markup; 2]) -> Markup {
    match verdicts {
        [Some(true), Some(true)] => markup!("so ${g} = {h}$", g, h),
        [Some(true), Some(false)] => markup!("so ${g} > {h}$", g, h),
        [Some(false), Some(true)] => markup!("so ${g} < {h}$", g, h),
        [Some(false), Some(false)] => {
            let sign = Markup::math(["<>", "<>", r"\parallel"]);
            markup!("so ${g} {sign} {h}$: they are confused", g, sign, h)
        }
        _ => {
            let [first, second] = Player::BOTH.map(|player| {
                let truth = match verdicts[player] {
                    Some(truth) => truth.to_string(),
                    None => "not known".into(),
                };
                markup!("${g} {sign} {h}$ is {truth}", g, sign = at_least(player), h, truth)
            });
            markup!("so {first}, and {second}", first, second)
        }
    }
}
