//! Stops, incentives, cooling and heating.

use std::rc::Rc;

use cgt_runtime::Player;

use super::{Builtin, Call, builtin};
use crate::eval::Result;
use crate::eval::value::{Value, ValueKey};

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "left_stop(g)",
        "The number at which play first arrives, when Left starts and both play well.",
        "left_stop({3 || 2 | 1}) # => 3",
        |call| stop(call, Player::Left),
    ),
    builtin(
        "right_stop(g)",
        "The number at which play first arrives, when Right starts and both play well.",
        "right_stop({3 || 2 | 1}) # => 2",
        |call| stop(call, Player::Right),
    ),
    builtin(
        "mean(g)",
        "The number that `g` is worth on average, in a sum of many copies.",
        "mean({2 | -1}) # => 1/2",
        |call| {
            let game = call.game(0)?;
            Ok(call.games().mean(game)?.into())
        },
    ),
    builtin(
        "temperature(g)",
        "The tax on moving at which `g` stops being worth a move. An integer has temperature \
         -1, and m/2^k in lowest terms has -1/2^k.",
        "map([{2 | -1}, ^, 3/8], temperature) # => [3/2, 0, -1/8]",
        |call| {
            let game = call.game(0)?;
            Ok(call.games().temperature(game)?.into())
        },
    ),
    builtin(
        "thermograph(g)",
        "A map from each player to the corners `(t, stop)` of that player's wall, upward from t \
         = 0. Above the last corner a wall is the mast.",
        "thermograph({2 | -1})[Left] # => [(0, 2), (3/2, 1/2)]",
        |call| {
            let game = call.game(0)?;
            let thermograph = call.games().thermograph(game)?;
            let wall = |player| {
                let corners = thermograph.wall(player).into_iter();
                let corners = corners.map(|(t, stop)| Value::pair(t.into(), stop.into()));
                let key = Value::Player(player);
                (ValueKey(key.clone()), (key, Value::list(corners.collect())))
            };
            Ok(Value::Map(Rc::new(Player::BOTH.into_iter().map(wall).collect())))
        },
    ),
    builtin(
        "cool(g, t)",
        "The game with every move taxed by `t`. Beyond its temperature, that is its mean.",
        "[cool(+-1, t) for t in [1/2, 1, 2]] # => [+-1/2, *, 0]",
        |call| {
            let (game, tax) = (call.game(0)?, call.number(1)?);
            let cooled = call.games().cool(game, &tax)?;
            call.give(cooled)
        },
    ),
    builtin(
        "freeze(g)",
        "The game cooled by its own temperature.",
        "freeze({2 | -1}) # => 1/2*",
        |call| {
            let game = call.game(0)?;
            let frozen = call.games().freeze(game)?;
            call.give(frozen)
        },
    ),
    builtin(
        "heat(g, t)",
        "The game with a reward of `t` for every move, until it is a number.",
        "heat(*, 2) # => +-2",
        |call| {
            let (game, reward) = (call.game(0)?, call.game(1)?);
            let heated = call.games().heat(game, reward)?;
            call.give(heated)
        },
    ),
    builtin(
        "overheat(g, s, t)",
        "The game overheated from `s` to `t`: an integer n becomes n copies of `s`, and every \
         other move earns `t`.",
        "overheat(1/2, 1, 2) # => {2|-1}",
        |call| {
            let (game, unit, reward) = (call.game(0)?, call.game(1)?, call.game(2)?);
            let heated = call.games().overheat(game, unit, reward)?;
            call.give(heated)
        },
    ),
    builtin(
        "incentives(g, player?)",
        "What a player, or else both, can gain by a move in the canonical form of `g`, without \
         any gain that another dominates.",
        "incentives({2 | -1}) # => [{3|0}]",
        |call| call.optional_player(1).and_then(|player| incentives(call, player)),
    ),
    builtin(
        "left_incentives(g)",
        "The greatest of the games `gl - g`, over Left's options in the canonical form.",
        "left_incentives(^) # => [v]",
        |call| incentives(call, Some(Player::Left)),
    ),
    builtin(
        "right_incentives(g)",
        "The greatest of the games `g - gr`, over Right's options in the canonical form.",
        "right_incentives(^) # => [^*]",
        |call| incentives(call, Some(Player::Right)),
    ),
    builtin(
        "reduced(g)",
        "The reduced canonical form: the simplest game that differs from `g` by an infinitesimal.",
        "reduced({2 + ^ | 1*}) # => {2|1}",
        |call| {
            let game = call.game(0)?;
            let reduced = call.games().reduced(game)?;
            call.give(reduced)
        },
    ),
];

fn stop(call: &mut Call, first: Player) -> Result<Value> {
    let game = call.form(0)?;
    let stop = call.read(0, |machine, _| Ok(game.stop(machine, first)?))?;
    call.give(stop)
}

fn incentives(call: &mut Call, player: Option<Player>) -> Result<Value> {
    let game = call.game(0)?;
    let games = call.games();
    let mut incentives = match player {
        Some(player) => games.incentives(game, player)?,
        None => games.all_incentives(game)?,
    };
    games.sort(&mut incentives)?;
    call.give_all(incentives)
}
