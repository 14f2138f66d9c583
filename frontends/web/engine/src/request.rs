//! What the page may ask.

use cgt_lang::play::{Line, Side};
use serde::Deserialize;

use crate::export::Export;
use crate::page::Mode;
use crate::program::Program;

/// Unless the request is to run the program, that runs first, unseen, if it was not the last to run.
#[derive(Deserialize)]
pub struct Envelope {
    pub program: Program,
    pub request: Request,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    Run { mode: Mode },
    Export { result: usize, shown: String, format: Export },
    Apply { function: String, arguments: Vec<Argument>, as_json: bool },
    Position { line: Line, question: Question },
    Games {},
    Survey { text: String },
    Complete { text: String, at: usize },
    Hover { text: String, at: usize },
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Argument {
    Code(String),
    Text(String),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Question {
    Describe {},
    Moves { player: Side, index: usize, count: usize },
    Advice { player: Side, seconds: f64 },
    Winner { player: Side, seconds: f64 },
    WinningMoves { player: Side, seconds: f64 },
    Tree { count: usize, seconds: f64 },
}
