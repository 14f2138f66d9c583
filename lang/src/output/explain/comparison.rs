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
use crate::vm::Machine;

pub fn comparison(machine: &mut Machine, games: [Form; 2]) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let mut loopy = Vec::new();
    for (name, game) in ["G", "H"].into_iter().zip(games) {
        let sum = Sum::of(machine, &[game])?;
        lines.push(format!("{name} = {}", words::sum(machine, &sum)?));
        loopy.extend(matches!(game.value_unless_loopy(machine), Ok(None)).then_some(game));
    }
    let mut are_stoppers = true;
    for &game in &loopy {
        are_stoppers &= is_stopper(machine, game)?;
    }
    let (sign, verdicts) = (at_least(machine, Player::Left), verdicts(machine, games)?);
    if loopy.is_empty() {
        lines.extend(difference(machine, games, ["G", "H"])?);
    } else if verdicts.contains(&None) {
        lines.push("no moves are shown for a loopy game beside a game of unknown value".into());
        lines.push(conclusion(machine, verdicts, ["G", "H"]));
    } else if are_stoppers {
        lines.push(format!(
            "both are stoppers, so G {sign} H just when Right cannot win G - H going first"
        ));
        lines.extend(difference(machine, games, ["G", "H"])?);
    } else {
        lines.push(format!(
            "they are not both stoppers, so G {sign} H just when that holds for the onsides and for \
             the offsides"
        ));
        lines.extend(by_sides(machine, games)?);
        lines.push(conclusion(machine, verdicts, ["G", "H"]));
    }
    Ok(lines)
}

/// Whether G ≥ H, and whether G ≤ H, where that is known.
fn verdicts(machine: &mut Machine, [g, h]: [Form; 2]) -> Result<[Option<bool>; 2]> {
    Player::try_both(|player| {
        attempt(machine, u64::MAX, |machine| g.is_at_least(machine, player, h)).map(Known::ok)
    })
}

fn difference(machine: &mut Machine, [g, h]: [Form; 2], names: [&str; 2]) -> Result<Vec<String>> {
    let negative = h.negate(machine.store())?;
    let sum = Sum::of(machine, &[g, negative])?;
    let heading = format!("{} = {}", names.join(" - "), words::sum(machine, &sum)?);
    let mut verdicts = verdicts(machine, [g, h])?;
    let (lines, wins) = starts::explain(machine, &sum)?;
    // Play can settle what the order leaves open, when an option has no known value.
    for player in Player::BOTH {
        verdicts[player] = verdicts[player].or(wins[player.opponent()].map(|wins| !wins));
    }
    Ok([vec![heading], lines, vec![conclusion(machine, verdicts, names)]].concat())
}

fn by_sides(machine: &mut Machine, [g, h]: [Form; 2]) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for player in Player::BOTH {
        let side = ["onside", "offside"][player];
        let sides = attempt(machine, u64::MAX, |machine| {
            Ok([required_side(machine, g, player)?, required_side(machine, h, player)?])
        })?;
        let Ok(sides) = sides else {
            lines
                .push(format!("the {side}s are not both found as stoppers, so no moves are shown"));
            continue;
        };
        let names = [format!("{side}(G)"), format!("{side}(H)")];
        let names = names.each_ref().map(String::as_str);
        let (g, h) = (words::form(machine, sides[0])?, words::form(machine, sides[1])?);
        lines.push(format!("{} = {g} and {} = {h}", names[0], names[1]));
        lines.extend(difference(machine, sides, names)?.iter().map(|line| format!("  {line}")));
    }
    Ok(lines)
}

pub fn conclusion(machine: &Machine, verdicts: [Option<bool>; 2], [g, h]: [&str; 2]) -> String {
    match verdicts {
        [Some(true), Some(true)] => format!("so {g} = {h}"),
        [Some(true), Some(false)] => format!("so {g} > {h}"),
        [Some(false), Some(true)] => format!("so {g} < {h}"),
        [Some(false), Some(false)] => format!("so {g} <> {h}: they are confused"),
        _ => {
            let halves = Player::BOTH.map(|player| {
                let truth = match verdicts[player] {
                    Some(truth) => truth.to_string(),
                    None => "not known".into(),
                };
                format!("{g} {} {h} is {truth}", at_least(machine, player))
            });
            format!("so {}", halves.join(", and "))
        }
    }
}
