//! Graphs as one line of paths, in the notation of CGSuite.
//!
//! `L-.-.` is a path whose first vertex has a label. A `.` may be left out, and so may the `-` before a `.` or a piece.
//! `-(-;--)` has two branches, and a `;` outside brackets starts another component. A vertex gets a name by `:A` or
//! `:{top}`, and each use of the name is that vertex.

use cgt_runtime::{Error, Player, Result};
use rustc_hash::FxHashMap;

use super::PIECES;
use crate::board::{Graph, Label};

/// What the letters of a text label.
#[derive(Clone, Copy, PartialEq)]
pub enum Letters {
    Vertices,
    Edges,
    /// Edges, with each component starting at vertex 0. A `+` then does as well as a `;`.
    GroundedEdges,
}

pub fn read_paths(text: &str, letters: Letters) -> Result<Graph> {
    let mut reader =
        Reader { rest: text.trim(), letters, names: FxHashMap::default(), labels: Vec::new() };
    let ground = (letters == Letters::GroundedEdges).then_some(0);
    let (mut edges, mut edge_labels, mut forks) = (Vec::new(), Vec::new(), Vec::new());
    let mut at = if reader.rest.is_empty() { None } else { Some(reader.vertex(None)?) };
    while let Some(letter) = reader.rest.chars().next() {
        let is_implied = letters == Letters::Vertices && (letter == '.' || PIECES.contains(letter));
        if !is_implied {
            reader.rest = &reader.rest[letter.len_utf8()..];
        }
        let is_edge = match letters {
            Letters::Vertices => is_implied || letter == '-',
            _ => letter.is_ascii_alphabetic(),
        };
        at = match (letter, at) {
            _ if letter.is_whitespace() => reader.skip_space(letter).map(|()| at)?,
            ('(', Some(vertex)) => {
                forks.push(vertex);
                reader.rest = reader.rest.trim_start();
                at
            }
            (';' | '+', _)
                if forks.is_empty()
                    && !reader.rest.is_empty()
                    && (letter == ';' || letters != Letters::Vertices) =>
            {
                reader.rest = reader.rest.trim_start();
                Some(reader.vertex(ground)?)
            }
            (';', _) if !forks.is_empty() => {
                reader.rest = reader.rest.trim_start();
                forks.last().copied()
            }
            (';', _) => None,
            (')', _) if forks.pop().is_some() => None,
            (_, Some(from)) if is_edge => {
                let to = reader.vertex(None)?;
                edges.push((from, to));
                if letters != Letters::Vertices {
                    edge_labels.push(Label::Text(letter.to_string().into()));
                }
                Some(to)
            }
            _ => return Err(fault(&format!("`{letter}` does not belong there"))),
        };
    }
    if !forks.is_empty() {
        return Err(fault("a `(` is never closed"));
    }
    let graph = Graph::new(reader.labels.len(), edges);
    Ok(Graph { labels: reader.labels, edge_labels, ..graph })
}

fn fault(why: &str) -> Error {
    Error::domain(format!("this text is not a graph: {why}"))
        .with_note("a path is \"L-.-.\", a fork \".(-.;-.)\" and a cycle \":A---:A\"; in Hackenbush each edge is a letter, as in \"b(r;gg)\"")
}

struct Reader<'a> {
    rest: &'a str,
    letters: Letters,
    names: FxHashMap<&'a str, usize>,
    labels: Vec<Label>,
}

impl<'a> Reader<'a> {
    fn eat(&mut self, letter: char) -> bool {
        self.rest.strip_prefix(letter).inspect(|rest| self.rest = rest).is_some()
    }

    /// White space after a vertex is layout before punctuation or a `-` on its line. Elsewhere it may well part two paths.
    fn skip_space(&mut self, first: char) -> Result<()> {
        let rest = self.rest.trim_start();
        let is_one_line =
            !self.rest[..self.rest.len() - rest.len()].contains('\n') && first != '\n';
        self.rest = rest;
        match rest.starts_with([';', '+', '(', ')']) || is_one_line && rest.starts_with('-') {
            true => Ok(()),
            false => Err(fault(
                "a space or a new line could join two paths or part them; `;` parts them",
            )),
        }
    }

    /// One letter, or a word in braces.
    fn word(&mut self, is_letter: fn(&char) -> bool) -> Result<Option<&'a str>> {
        let (word, rest) = match self.rest.strip_prefix('{') {
            Some(rest) => rest.split_once('}').ok_or_else(|| fault("a `{` is never closed"))?,
            None if self.rest.starts_with(|c| is_letter(&c)) => self.rest.split_at(1),
            None => return Ok(None),
        };
        self.rest = rest;
        Ok(Some(word))
    }

    /// Reads what is said of a vertex, which is `known`, or has its name, or else is new.
    fn vertex(&mut self, known: Option<usize>) -> Result<usize> {
        let indented = self.rest.trim_start_matches([' ', '\t']);
        if self.letters == Letters::Vertices && !indented.starts_with('-') {
            self.rest = indented;
        }
        let is_plain = self.eat('.') || self.letters != Letters::Vertices;
        let label = if is_plain { None } else { self.word(char::is_ascii_alphabetic)? };
        let mut vertex = known.unwrap_or(self.labels.len());
        if self.eat(':') {
            let name = self.word(char::is_ascii_alphanumeric)?;
            let name = name.ok_or_else(|| fault("a name has to follow `:`"))?;
            vertex = *self.names.entry(name).or_insert(vertex);
        }
        self.labels.resize(self.labels.len().max(vertex + 1), Label::None);
        if let Some(word) = label {
            let label = match &*word.to_lowercase() {
                "l" | "left" => Label::Player(Player::Left),
                "r" | "right" => Label::Player(Player::Right),
                _ => Label::Text(word.into()),
            };
            let old = std::mem::replace(&mut self.labels[vertex], label);
            if !old.is_none() && old != self.labels[vertex] {
                return Err(fault(&format!("one vertex has the labels {old} and {word}")));
            }
        }
        Ok(vertex)
    }
}
