//! The options, outcome and birthday of a game, and its text.

use std::cell::RefCell;

use cgt_runtime::form::{Form, Host};
use cgt_runtime::{Outcome, Player};

use super::{Builtin, Call, builtin};
use crate::diagnostic::Diagnostic;
use crate::eval::Result;
use crate::eval::sequence::Kind;
use crate::eval::value::{Function, Value};
use crate::notation;
use crate::resolve::resolve_closed;

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "outcome(g, infinite_play?)",
        "Who wins with best play: `L`, `R`, `N` (the next player) or `P` (the previous one). A \
         loopy game may be drawn instead (`D`, `NHat`, `PHat`, `NCheck` or `PCheck`), unless \
         `infinite_play` names a player who wins it.",
        "map([1, -1, *, 0], outcome) # => [L, R, N, P]\noutcome(dud, infinite_play = Right) # => R",
        |call| {
            let (game, convention) = (call.form(0)?, call.optional_player(1)?);
            outcome(call, game, convention).map(Value::Outcome)
        },
    ),
    builtin(
        "options(g, player?)",
        "The player's options in the form of `g`. With no player, Left's and then Right's, each \
         once.",
        "options({1, * | *, -1}, Right) # => [-1, *]\noptions({1 | 0}) # => [1, 0]",
        |call| {
            if call.optional(1).is_some() {
                let player = call.player(1)?;
                return options(call, player);
            }
            let game = call.form(0)?;
            let sides = Player::try_both(|player| game.options(call.machine, player))?;
            call.give_all(sides.into_iter().flatten().collect::<indexmap::IndexSet<Form>>())
        },
    ),
    builtin(
        "left_options(g)",
        "Left's options in the form of `g`, dominated ones included. If they are infinitely many, \
         they are a lazy sequence.",
        "len(left_options({0, 1 |})) # => 2\ntake(left_options(omega), 3) # => [0, 1, 2]",
        |call| options(call, Player::Left),
    ),
    builtin(
        "right_options(g)",
        "Right's options in the form of `g`, dominated ones included.",
        "right_options(3/4) # => [1]",
        |call| options(call, Player::Right),
    ),
    builtin(
        "winning_moves(g, player, infinite_play?)",
        "The options from which the player wins, with the opponent to move.",
        "winning_moves({0, * | 1}, Left) # => [0]",
        |call| {
            let (player, convention) = (call.player(1)?, call.optional_player(2)?);
            moves_won_by(call, convention, Some(player))
        },
    ),
    builtin(
        "drawing_moves(g, player)",
        "The options from which best play goes on for ever, with the opponent to move.",
        "drawing_moves({-1, dud | 0}, Left) # => [dud]",
        |call| moves_won_by(call, None, None),
    ),
    builtin(
        "followers(g)",
        "The game and every form that can be reached from it, nearest first.",
        "followers(^) # => [^, 0, *]",
        |call| {
            let followers = call.form(0)?.followers(call.machine)?;
            call.give_all(followers)
        },
    ),
    builtin(
        "canonical(g)",
        "The simplest form with the value of `g`: no option is dominated or reversible.",
        "[{*|*} === 0, canonical({*|*}) === 0] # => [false, true]",
        |call| {
            if let Some(term) = call.term(0) {
                return call.machine.add(term, &Value::Int(0));
            }
            let simplest = call.form(0)?.canonical(call.machine)?;
            call.give(simplest)
        },
    ),
    builtin(
        "form(g)",
        "The form of `g` as text. Printing shows only its value.",
        "form({* | *}) # => \"{*|*}\"",
        |call| {
            if !call.value(0).is_iterable() {
                call.form(0)?;
            }
            call.machine.form_text(call.value(0)).map(Value::from)
        },
    ),
    builtin(
        "parse(text)",
        "Reads a game in the notation that books and other tools print, LaTeX included. There, \
         things side by side are added.",
        "parse(\"2*3\") == 2 + *3 # => true",
        parse,
    ),
    builtin(
        "birthday(g)",
        "The day on which the value of `g` is born: the height of its canonical form.",
        "map([0, *, ^, 3/8, {*|*}], birthday) # => [0, 1, 2, 4, 0]",
        |call| {
            let game = call.game(0)?;
            Ok(call.games().birthday(game)?.into())
        },
    ),
    builtin(
        "formal_birthday(g)",
        "The height of the game tree of the form of `g`.",
        "formal_birthday({*|*}) # => 2",
        |call| Ok(call.form(0)?.formal_birthday(call.machine)?.into()),
    ),
    builtin(
        "tree_size(g)",
        "The number of moves in the game tree of the form of `g`, with nothing shared.",
        "tree_size(*2) # => 8",
        |call| Ok(call.form(0)?.tree_size(call.machine)?.into()),
    ),
    builtin(
        "born_by(day)",
        "Every value born by the day, which is at most 3.",
        "[len(born_by(n)) for n in 0..2] # => [1, 4, 22]",
        |call| {
            let day = call.count(0)?;
            let born = call.games().born_by(day as u64)?;
            call.give_all(born)
        },
    ),
];

fn outcome(call: &mut Call, game: Form, infinite_play: Option<Player>) -> Result<Outcome> {
    let outcome = game.outcome(call.machine)?;
    Ok(infinite_play.map_or(outcome, |winner| outcome.with_draws_for(winner)))
}

fn moves_won_by(
    call: &mut Call,
    infinite_play: Option<Player>,
    winner: Option<Player>,
) -> Result<Value> {
    let (game, player) = (call.form(0)?, call.player(1)?);
    let mut moves = Vec::new();
    for option in game.options(call.machine, player)? {
        if outcome(call, option, infinite_play)?.winner(player.opponent()) == winner {
            moves.push(option);
        }
    }
    call.give_all(moves)
}

fn options(call: &mut Call, player: Player) -> Result<Value> {
    let game = call.form(0)?;
    if let Some(count) =
        game.option_count(call.machine.store(), player)?.filter(|count| !count.is_integer())
    {
        let indices = call.lazy(Kind::Range { start: Value::Int(0), end: Some(count.into()) })?;
        let option = Function::rust(move |machine, index| {
            let index = machine.ordinal(&index)?;
            let option = game.option_at(machine.store(), player, &index)?;
            Ok(machine.game(option))
        });
        return call.lazy(Kind::Map(indices, option));
    }
    if game.is_endless(call.machine, player)? {
        let indices = call.lazy(Kind::Range { start: Value::Int(0), end: None })?;
        return call.lazy(Kind::Map(indices, option_by_rounds(game, player)));
    }
    let options = game.options(call.machine, player)?;
    call.give_all(options)
}

/// The function from an index to an option, which takes as many rounds of options as it needs.
fn option_by_rounds(game: Form, player: Player) -> Value {
    let listed = RefCell::new((0, Vec::new()));
    Function::rust(move |machine, index| {
        let index = usize::try_from(machine.natural(&index)?).unwrap_or(usize::MAX);
        loop {
            if let Some(&option) = listed.borrow().1.get(index) {
                return Ok(machine.game(option));
            }
            let round = listed.borrow().0;
            let options = game.options_in_round(machine, player, round)?;
            let (rounds, known) = &mut *listed.borrow_mut();
            options.into_iter().try_for_each(|option| machine.push(known, option))?;
            *rounds += 1;
        }
    })
}

fn parse(call: &mut Call) -> Result<Value> {
    let text = call.string(0)?;
    call.read(0, |machine, _| {
        let read = notation::read(text).and_then(|expr| resolve_closed(&expr, &mut machine.names));
        let (node, frame_size) = read.map_err(|error| notation::locate(&error, text))?;
        // The error's places are in the text, which is no source.
        machine.run(&node, frame_size).map_err(|error| {
            let unplaced = Diagnostic::unplaced(&error.message);
            error.notes.iter().fold(unplaced, |unplaced, note| unplaced.with_note(note))
        })
    })
}
