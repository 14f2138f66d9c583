//! Graphs as text. Each reader accounts for every character, or refuses the text.

mod dimacs;
mod edge_list;
mod graph6;
mod paths;

use cgt_runtime::{Budget, Error, Result};

pub use self::paths::{Letters, read_paths};
use super::Graph;

/// The letters that label a vertex with a piece, and so do not name it.
const PIECES: &str = "lrxoLRXO";

/// Whether a text is in the notation of [`read_paths`], and is no list of edges between named vertices.
pub fn is_paths(text: &str) -> bool {
    let code = || lines(text).map(|(_, line)| line);
    let has_names = code().flat_map(str::chars).any(|c| c.is_alphanumeric() && !PIECES.contains(c));
    let has_fields = code().any(|line| {
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        let is_inner = |(a, b): (&str, &str)| {
            a.ends_with(char::is_alphanumeric) && b.starts_with(char::is_alphanumeric)
        };
        words.clone().zip(words.skip(1)).any(is_inner)
    });
    !has_names || !has_fields && code().any(|line| line.contains(['.', ':', '(', '{']))
}

/// What a text that is not paths turns out to be.
#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    /// Each edge keeps its ends in the order of the text.
    Edges,
    Matrix,
    Dimacs,
}

pub fn read_edges(text: &str, budget: &Budget) -> Result<(Graph, Listing)> {
    match dimacs::is_dimacs(text) {
        true => dimacs::read(text, budget).map(|graph| (graph, Listing::Dimacs)),
        false => edge_list::read(text, budget),
    }
}

/// The lines that are not blank, with their numbers and without their comments.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let code = text.lines().map(|line| without_comment(line).trim());
    (1..).zip(code).filter(|(_, line)| !line.is_empty() && !line.starts_with('%'))
}

/// A spreadsheet's `#N/A` or `#VALUE!` is no comment, but an end that is missing.
fn without_comment(line: &str) -> &str {
    let Some((code, comment)) = line.split_once('#') else { return line };
    let word = comment.split([' ', '\t', ',', ';']).next().unwrap_or_default();
    let is_error =
        word == "N/A" || word.ends_with(['!', '?']) && !word.contains(char::is_lowercase);
    if is_error { line } else { code }
}

fn fault_in(line: usize, why: &str) -> Error {
    Error::domain(format!("this text is not a graph: in line {line}, {why}"))
}
