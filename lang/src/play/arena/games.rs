//! The games that can be set up on a board: the user's own, and then the library's.

use std::any::Any;

use cgt_runtime::Player;
use serde_json::{Value as Json, json};

use crate::diagnostic::Report;
use crate::help::{self, Board, BoardKind, Entry};
use crate::ruleset::{HeapRules, OnGrids};
use crate::session::{Format, Session};
use crate::signature::ParameterKind;
use crate::value::{Function, Value};
use crate::vm::names::Definition;

pub fn games(session: &mut Session) -> Result<Json, Report> {
    let names = &session.machine().names;
    let library = help::library(names).filter(|(_, it)| names.user_definition(it.name).is_none());
    let library = library.filter_map(|(topic, entry)| Some(game(topic, &entry, &entry.board?)));
    let mut games = Vec::from_iter(names.of_user().filter_map(own).chain(library));
    for game in &mut games {
        let list = format!("[{}]", game["first"].as_str().unwrap_or_default());
        let arguments = session.evaluate_with(&list, Vec::new())?;
        let arguments = session.machine().list(&arguments).map_err(|it| session.report(it))?;
        let argument = |value: Value| {
            let mut answer = session.machine().as_answer(value);
            let data = answer.render(Format::Json)?.parse::<Json>().unwrap_or_default();
            Ok(json!({"code": answer.render(Format::Text)?, "data": data}))
        };
        game["first"] = arguments.into_iter().map(argument).collect::<Result<_, Report>>()?;
    }
    Ok(games.into())
}

/// Rules as pictures, and rules for heaps, need no declaration.
fn own(definition: &Definition) -> Option<Json> {
    let entry = Entry::of_definition(definition);
    let offer = |board: Board| Some(game("Your own", &entry, &board));
    if let Some(board) = entry.board {
        return offer(board);
    }
    let Value::Function(function) = definition.global.value() else { return None };
    let Function::Ruleset(rules) = &**function else { return None };
    let rules: &dyn Any = &**rules;
    if rules.is::<HeapRules>() {
        return offer(Board::plain(BoardKind::Heaps, "", "7"));
    }
    let letters = rules.downcast_ref::<OnGrids>()?.rules.letters().replace('.', "");
    offer(Board::plain(BoardKind::Grid, &format!(".{letters}"), r#""....|....|....""#))
}

fn game(topic: &str, entry: &Entry, board: &Board) -> Json {
    let parameters = entry.signature.map_or(&[][..], |it| &it.parameters);
    json!({
        "name": entry.name,
        "topic": topic,
        "kind": format!("{:?}", board.kind),
        "letters": board.letters,
        "pieces": pieces(board, Player::Left),
        "rules": board.rules,
        "first": board.first,
        "match": format!("{}({})", entry.name, board.for_match),
        "parameters": Vec::from_iter(parameters.iter().map(|it| it.name())),
        "takesMore": parameters.last().is_none_or(|it| matches!(it.kind, ParameterKind::Rest)),
    })
}

/// What each letter is, in the game or in its negative.
pub(super) fn pieces(board: &Board, sign: Player) -> Json {
    let piece = |it: help::Piece| {
        let owner = it.owner.map(|owner| owner.times(sign).to_string());
        (it.letter.to_string(), json!({"owner": owner, "noun": it.noun}))
    };
    board.pieces().map(piece).collect()
}
