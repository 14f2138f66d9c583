//! Misère play, in which the player who cannot move wins.

use cgt_runtime::form::{Form, Host};
use cgt_runtime::misere;

use super::{Builtin, Call, builtin};
use crate::eval::Result;
use crate::eval::value::Value;

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "misere_outcome(g)",
        "Who wins the form of `g` when the player who cannot move wins.",
        "map([0, *, 1, disjunctive(*2, *2)], misere_outcome) # => [N, P, R, P]",
        |call| ask(call, misere::outcome).map(Value::Outcome),
    ),
    builtin(
        "misere_canonical(g)",
        "The simplest form that equals the impartial game `g` in every misère sum. See it with `form`, \
         and compare it with `===`.",
        "form(misere_canonical(disjunctive(*2, *))) # => \"*3\"",
        |call| ask(call, misere::canonical).and_then(|simplest| call.give(simplest)),
    ),
    builtin(
        "misere_nim_value(g)",
        "The n for which the second player wins the impartial game `g` beside `*n`, in misère play.",
        "map([0, *, *2], misere_nim_value) # => [1, 0, 2]",
        |call| Ok(ask(call, misere::genus)?.nim_value().into()),
    ),
    builtin(
        "genus(g)",
        "The genus of an impartial game, as text: its Grundy value, and then the misère nim values of \
         `g`, `g + *2`, `g + *2 + *2` and so on, of which the last two repeat.",
        "map([0, *, *2], genus) # => [\"0^120\", \"1^031\", \"2^20\"]",
        |call| Ok(ask(call, misere::genus)?.to_string().into()),
    ),
    builtin(
        "is_tame(g)",
        "Whether every follower of the misère canonical form has the genus of a Nim position, so that \
         `g` can be played as Nim is.",
        "is_tame(disjunctive(*2, *3)) # => true",
        |call| ask(call, misere::is_tame).map(Value::Bool),
    ),
];

fn ask<T>(
    call: &mut Call,
    question: fn(&mut dyn Host, Form) -> cgt_runtime::Result<T>,
) -> Result<T> {
    let game = call.form(0)?;
    call.read(0, |machine, _| Ok(question(machine, game)?))
}
