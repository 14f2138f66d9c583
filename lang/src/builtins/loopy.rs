//! The sides of loopy games.

use cgt_runtime::{Player, loopy};

use super::{Builtin, Call, builtin};
use crate::eval::Result;
use crate::eval::value::Value;

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "is_stopper(g)",
        "Whether the players can never take turns for ever, from any follower of the form of `g`.",
        "map([over, dud, ^], is_stopper) # => [true, false, true]",
        |call| {
            let game = call.form(0)?;
            Ok(loopy::is_stopper(call.machine, game)?.into())
        },
    ),
    builtin(
        "onside(g)",
        "The stopper that `g` amounts to when Left wins infinite play in it.",
        "map([dud, tis], onside) # => [on, 1]",
        |call| side(call, Player::Left),
    ),
    builtin(
        "offside(g)",
        "The stopper that `g` amounts to when Right wins infinite play in it.",
        "map([dud, tis], offside) # => [off, 0]",
        |call| side(call, Player::Right),
    ),
];

fn side(call: &mut Call, player: Player) -> Result<Value> {
    let game = call.form(0)?;
    let side = call.read(0, |machine, _| Ok(loopy::required_side(machine, game, player)?))?;
    call.give(side)
}
