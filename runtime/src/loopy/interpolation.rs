//! The game s & t, where a side is no stopper.
//!
//! [`Sided`](super::Sided) gives Left the options of t, which are gift horses in s if s ≥ t. Here that may fail, since
//! only s⁺ and t⁻ are given. So an option of t that is no gift horse is paired with the move by which Left survives it
//! in s − t, and likewise for Right. No theorem says that the result has both sides, so it is checked against them.

use rustc_hash::FxHashMap;

use super::any_side;
use super::order::is_at_least_on;
use super::side::{ruling, underlying};
use super::sided::{disordered, reversible};
use crate::form::{Compound, Knot};
use crate::store::budget::descend;
use crate::{Error, Form, Host, Player, Result};

pub fn interpolate(host: &mut dyn Host, games: [Form; 2]) -> Result<Form> {
    let sides = Player::try_both(|player| any_side(host, games[player], player))?;
    let sides = sides.map(|side| underlying(host.store(), side));
    if !are_ordered(host, sides)? {
        return Err(disordered());
    }
    for game in sides {
        if has_sides(host, game, sides)? {
            return Ok(game);
        }
    }
    let game = between(host, sides, &mut FxHashMap::default())?;
    let unknown = || {
        Error::undecided(
            "no game is found with this onside and this offside, of which one is no stopper",
        )
    };
    has_sides(host, game, sides)?.then_some(game).ok_or_else(unknown)
}

/// Whether Left survives s − t as the second player, as she does if they are the sides of one game.
fn are_ordered(host: &mut dyn Host, [s, t]: [Form; 2]) -> Result<bool> {
    let negative = t.negate(host.store())?;
    let difference = s.compound(host.store(), Compound::Disjunctive, negative)?;
    Ok(super::outcome(host, difference)?.winner(Player::Right) != Some(Player::Right))
}

fn has_sides(host: &mut dyn Host, game: Form, sides: [Form; 2]) -> Result<bool> {
    let mut fits = ruling(host.store(), &[game])?.is_none();
    for side in Player::BOTH {
        for player in Player::BOTH {
            fits = fits && is_at_least_on(host, side, player, [game, sides[side]])?;
        }
    }
    Ok(fits)
}

type Pairs = FxHashMap<[Form; 2], Form>;

fn between(host: &mut dyn Host, sides: [Form; 2], pairs: &mut Pairs) -> Result<Form> {
    if let Some(&known) = pairs.get(&sides) {
        return Ok(known);
    }
    let knot = Knot::new(host.store(), pairs.len() as u64)?;
    pairs.insert(sides, knot.form());
    let options = Player::try_both(|player| {
        let (better, mut options) = (sides[player], Vec::new());
        for option in sides[player.opponent()].moves(host, player)? {
            options.push(descend(host, |host| gift_horse(host, player, better, option, pairs))?);
        }
        for option in better.moves(host, player)? {
            options.push(reversible(host, option, player)?);
        }
        Ok::<_, Error>(options)
    })?;
    let game = Form::braces(host.store(), options)?;
    knot.tie(host.store(), game)?;
    Ok(game)
}

/// What stands for a player's option from her worse side, so that it is no gain to her on the better one.
fn gift_horse(
    host: &mut dyn Host,
    player: Player,
    better: Form,
    option: Form,
    pairs: &mut Pairs,
) -> Result<Form> {
    if !is_at_least_on(host, player, player, [option, better])? {
        return Ok(option);
    }
    for own in better.moves(host, player)? {
        if are_ordered(host, player.arrange(own, option))? {
            return between(host, player.arrange(own, option), pairs);
        }
    }
    let mut sides = Player::try_both(|mover| option.moves(host, mover))?;
    for reply in sides[player.opponent()].clone() {
        if are_ordered(host, player.arrange(better, reply))? {
            sides[player.opponent()].push(between(host, player.arrange(better, reply), pairs)?);
        }
    }
    Form::braces(host.store(), sides)
}
