//! Tests for the classes of games. Some read the value, and some the form.

use cgt_runtime::number::Number;
use cgt_runtime::short::{Game, Games};

use super::{Builtin, Call, builtin};
use crate::eval::Result;
use crate::eval::value::Value;

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "is_number(g)",
        "Whether `g` equals a number.",
        "map([1/3, {-1|1}, *], is_number) # => [true, true, false]",
        |call| of_number(call, |_| true),
    ),
    builtin(
        "is_integer(g)",
        "Whether `g` equals a finite integer.",
        "map([-2, {0|}, 1/2, omega], is_integer) # => [true, true, false, false]",
        |call| of_number(call, Number::is_integer),
    ),
    builtin(
        "is_dyadic(g)",
        "Whether `g` equals a fraction whose denominator is a power of 2.",
        "map([3/8, 1/3], is_dyadic) # => [true, false]",
        |call| of_number(call, Number::is_dyadic),
    ),
    builtin(
        "is_rational(g)",
        "Whether `g` equals a fraction.",
        "map([1/3, eps], is_rational) # => [true, false]",
        |call| of_number(call, Number::is_rational),
    ),
    builtin(
        "is_ordinal(g)",
        "Whether `g` equals an ordinal.",
        "map([3, omega + 1, omega - 1], is_ordinal) # => [true, true, false]",
        |call| of_number(call, Number::is_ordinal),
    ),
    builtin(
        "is_nimber(g)",
        "Whether `g` equals `*n` for some ordinal n.",
        "map([0, *3, ^], is_nimber) # => [true, true, false]",
        |call| of_value(call, |games, game| Ok(games.as_nimber(game).is_some())),
    ),
    builtin(
        "is_numberish(g)",
        "Whether the two stops of `g` are equal, so that it is a number plus an infinitesimal.",
        "map([1*, +-1], is_numberish) # => [true, false]",
        |call| {
            let game = call.game(0)?;
            Ok(call.games().is_numberish(game).into())
        },
    ),
    builtin(
        "is_infinitesimal(g)",
        "Whether both stops of `g` are 0.",
        "map([^, tiny(1), 1/8], is_infinitesimal) # => [true, true, false]",
        |call| {
            let game = call.game(0)?;
            Ok(call.games().is_infinitesimal(game).into())
        },
    ),
    builtin(
        "is_short(g)",
        "Whether the value of `g` has a form with finitely many followers and no cycle.",
        "map([+-1/2, 1/3, omega], is_short) # => [true, false, false]",
        |call| of_value(call, |games, game| games.is_short(game)),
    ),
    builtin(
        "is_impartial(g)",
        "Whether the players have the same options in every follower of the form of `g`.",
        "map([*2, {*|*}, {-1|1}], is_impartial) # => [true, true, false]",
        |call| Ok(call.form(0)?.is_impartial(call.machine)?.into()),
    ),
    builtin(
        "is_dicotic(g)",
        "Whether in every follower of the form of `g` both players can move, or neither.",
        "map([^, tiny(1)], is_dicotic) # => [true, false]",
        |call| Ok(call.form(0)?.is_dicotic(call.machine)?.into()),
    ),
    builtin(
        "is_loopy(g)",
        "Whether some run of moves in the form of `g`, alternating or not, never ends.",
        "map([on, ^], is_loopy) # => [true, false]",
        |call| Ok(call.form(0)?.value_unless_loopy(call.machine)?.is_none().into()),
    ),
];

fn of_number(call: &mut Call, test: fn(&Number) -> bool) -> Result<Value> {
    of_value(call, |games, game| Ok(games.as_number(game).is_some_and(test)))
}

/// A test that only the value of a loopfree game can pass.
fn of_value(
    call: &mut Call,
    test: impl FnOnce(&Games, Game) -> cgt_runtime::Result<bool>,
) -> Result<Value> {
    let form = call.form(0)?;
    // A loopy form may still equal a loopfree game, so it is simplified first.
    let value = form.canonical(call.machine)?.as_canonical();
    Ok(value.map_or(Ok(false), |game| test(call.games(), game))?.into())
}
