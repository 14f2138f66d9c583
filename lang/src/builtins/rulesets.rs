//! Rulesets of one's own.

use std::rc::Rc;

use cgt_runtime::form::{Host, Shape};

use super::{Builtin, Call, builtin};
use crate::eval::Result;
use crate::eval::ruleset::{Definition, Rule, Rules, diagram, impartial_version, state};
use crate::eval::tree::Lambda;
use crate::eval::value::{Function, Value};

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "ruleset(name, moves, split?, key?, negative?, show?)",
        "A function from plain data to the positions of a game. `moves(p, player)` lists the data \
         of the options; with one parameter, the game is impartial. For speed, `split(p)` lists \
         parts whose sum is `p`, `key(p)` gives one representative for all the data that are the \
         same game, and `negative(p)` gives the data of `-p`; these are taken on trust. `show(p)` \
         draws a position.",
        "let halve = ruleset(\"halve\", moves = n => [n - k for k in 1..n div 2])\n\
         [grundy(halve(n)) for n in 1..8] # => [0, 1, 0, 2, 1, 3, 0, 4]",
        ruleset,
    ),
    builtin(
        "state(position)",
        "The data of a position of a ruleset that `ruleset` made.",
        "let pair = ruleset(\"pair\", moves = p => [])\nstate(pair(2, 3)) # => (2, 3)",
        |call| {
            let form = call.form(0)?;
            state(call.machine.store(), form)
                .ok_or_else(|| call.mismatch(0, "a position of a ruleset that `ruleset` made"))
        },
    ),
    builtin(
        "impartial_version(g)",
        "The game in which either player may make any move of either player, here and in every \
         follower. Given a ruleset, or any function that makes games, it gives the impartial ruleset.",
        "grundy(impartial_version({0 | 1})) # => 2",
        |call| match call.value(0) {
            Value::Function(function) if matches!(**function, Function::Impartial(_)) => {
                Ok(call.value(0).clone())
            }
            rules @ Value::Function(_) => Ok(Function::Impartial(rules.clone()).into()),
            _ => call.read(0, |machine, game| {
                let game = machine.form(game)?;
                Ok(Value::Game(impartial_version(machine.store(), game)?))
            }),
        },
    ),
    builtin(
        "picture(g)",
        "A grid, a graph or a position as lines of text, as the REPL draws it.",
        r#"picture(grid("x.|.o")) # => "x .\n. o""#,
        |call| {
            let picture = match call.value(0) {
                Value::Game(game) if let Shape::Lazy(game) = game.shape(call.machine.store()) => {
                    game.0.picture(call.machine)?
                }
                data => diagram(data).map(|diagram| diagram.text().unwrap_or_default()),
            };
            let expected = "a grid, a graph, or a position that has a picture";
            picture.map(Value::from).ok_or_else(|| call.mismatch(0, expected))
        },
    ),
];

fn ruleset(call: &mut Call) -> Result<Value> {
    let name = call.string(0)?;
    let moves = rule(call, 1, "moves")?;
    let is_impartial = lambda(&moves.function).is_none_or(|moves| moves.parameters.len() < 2);
    let mut optional =
        |index, name| call.optional(index).map(|_| rule(call, index, name)).transpose();
    let definition = Definition {
        name: name.to_owned(),
        signature: format!("{name}(data...)"),
        is_impartial,
        moves,
        split: optional(2, "split")?,
        key: optional(3, "key")?,
        negative: optional(4, "negative")?,
        show: optional(5, "show")?,
    };
    Ok(Function::Ruleset(Rules(Rc::new(definition))).into())
}

fn rule(call: &mut Call, index: usize, name: &'static str) -> Result<Rule> {
    let function = call.function(index)?.clone();
    let body = lambda(&function).filter(|it| !it.is_library).map(|it| it.body.span);
    Ok(Rule { name, span: body.or(call.span()), function })
}

fn lambda(function: &Value) -> Option<&Lambda> {
    let Value::Function(function) = function else { return None };
    match &**function {
        Function::Closure(lambda, _) => Some(lambda),
        Function::Member(group, index) => Some(group.lambda(*index)),
        _ => None,
    }
}
