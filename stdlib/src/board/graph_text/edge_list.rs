//! Lists of edges between named vertices.
//!
//! They come as *rows* of two ends and perhaps a label, as in `0 1` and `a,b,5`, or as *walks*, such as `0-1-2`, `a -- b`
//! and `a -> b`. The vertices are just those that the text names.

use cgt_runtime::{Budget, Error, Result};

use super::{fault_in, lines};
use crate::board::{Graph, Label};

const FORMS: &str =
    "an edge is written `0 1`, `a,b`, `0-1`, `0 -- 1` or `0 -> 1`, and `from_graph6` reads graph6";
const HEADERS: [[&str; 2]; 2] = [["source", "target"], ["from", "to"]];

/// A row or a walk, and the number of its line.
type Item = (usize, Vec<Label>);

pub fn read(text: &str, budget: &Budget) -> Result<Graph> {
    let link = ["->", "--", "-"].into_iter().find(|it| lines(text).any(|line| line.1.contains(it)));
    let mut items = Vec::new();
    for (number, line) in lines(text) {
        budget.tick()?;
        for fields in link.map_or_else(|| rows(line), |link| walks(line, link)) {
            let fields = fields.into_iter().map(|field| name(number, field));
            items.push((number, fields.collect::<Result<_>>()?));
        }
    }
    if link.is_none() {
        return of_rows(items);
    }
    require_one_kind(items.iter().flat_map(|(number, walk)| walk.iter().map(|it| (*number, it))))?;
    let steps = items.iter().flat_map(|(_, walk)| walk.array_windows().cloned());
    let vertices = items.iter().flat_map(|(_, walk)| walk);
    let graph = Graph::with_names(vertices, &Vec::from_iter(steps));
    Ok(Graph { is_directed: link == Some("->"), ..graph })
}

/// Walks are parted by commas or semicolons, or by spaces if none stands beside a link.
fn walks<'a>(line: &'a str, link: &str) -> Vec<Vec<&'a str>> {
    let is_walk =
        |word: &str| word.contains(link) && !word.starts_with('-') && !word.ends_with(link);
    let mut walks = Vec::new();
    for part in line.split([',', ';']).filter(|part| !part.trim().is_empty()) {
        match part.split_whitespace().all(is_walk) {
            true => walks.extend(part.split_whitespace()),
            false => walks.push(part),
        }
    }
    walks.into_iter().map(|walk| walk.split(link).map(str::trim).collect()).collect()
}

/// A line is one row, unless a separator parts it into pieces that each have several fields.
fn rows(line: &str) -> Vec<Vec<&str>> {
    // networkx ends each line with the edge's attributes.
    let line = line.strip_suffix(" {}").unwrap_or(line).trim_end_matches([',', ';', ' ']);
    let Some(separator) = [';', ','].into_iter().find(|&it| line.contains(it)) else {
        return vec![line.split_whitespace().collect()];
    };
    let pieces = Vec::from_iter(line.split(separator).map(str::trim));
    let inner = Vec::from_iter(pieces.iter().flat_map(|piece| rows(piece)));
    if inner.iter().all(|row| row.len() > 1) { inner } else { vec![pieces] }
}

fn name(line: usize, field: &str) -> Result<Label> {
    let word = field.strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(field);
    match word.parse() {
        _ if word.is_empty() => Err(fault_in(line, "a vertex is missing").with_note(FORMS)),
        _ if !word.chars().all(|c| c.is_alphanumeric() || c == '_') => {
            let start = &field[..field.floor_char_boundary(40)];
            Err(fault_in(line, &format!("{start:?} is no name or natural number")).with_note(FORMS))
        }
        Ok(number) => Ok(Label::Integer(number)),
        Err(_) => Ok(Label::Text(word.into())),
    }
}

fn of_rows(mut rows: Vec<Item>) -> Result<Graph> {
    rows.retain(|(_, row)| !row.is_empty());
    let is_header = |row: &[Label], words: &[&str; 2]| {
        row.len() > 1
            && row.iter().zip(words).all(|(it, word)| it.to_string().eq_ignore_ascii_case(word))
    };
    if rows.first().is_some_and(|(_, row)| HEADERS.iter().any(|words| is_header(row, words))) {
        rows.remove(0);
    }
    let fields = Vec::from_iter(rows.iter().map(|(_, row)| &row[..]));
    if let Some(graph) = Graph::from_matrix(&fields)? {
        return Ok(graph);
    }
    for (number, row) in &rows {
        if !(2..=3).contains(&row.len()) {
            return Err(
                fault_in(*number, "an edge needs two ends, and at most one label").with_note(FORMS)
            );
        } else if row.len() != fields[0].len() {
            return Err(fault_in(*number, "the number of fields changes")
                .with_note("every edge has a label, or none"));
        }
    }
    require_one_kind(
        rows.iter().flat_map(|(number, row)| row[..2].iter().map(|it| (*number, it))),
    )?;
    if let [&[Label::Integer(order), Label::Integer(size)], ref rest @ ..] = fields[..]
        && size > 0
        && usize::try_from(size) == Ok(rest.len())
        && rest.iter().copied().flatten().all(|end| *end <= Label::Integer(order))
        && !rest
            .iter()
            .any(|row| row.contains(&Label::Integer(0)) && row.contains(&Label::Integer(order)))
    {
        let why =
            format!("`{order} {size}` could be an edge, or the numbers of vertices and edges");
        return Err(
            fault_in(rows[0].0, &why).with_note("leave such a line out, or move such an edge down")
        );
    }
    let edges = Vec::from_iter(fields.iter().map(|row| [row[0].clone(), row[1].clone()]));
    let edge_labels = fields.iter().filter_map(|row| row.get(2).cloned()).collect();
    Ok(Graph { edge_labels, ..Graph::with_names(edges.iter().flatten(), &edges) })
}

/// Words among numbered vertices are a title or a header.
fn require_one_kind<'a>(
    vertices: impl Iterator<Item = (usize, &'a Label)> + Clone,
) -> Result<(), Error> {
    let is_number = |(_, name): &(usize, &Label)| matches!(name, Label::Integer(_));
    match vertices.clone().find(|it| !is_number(it)) {
        Some((line, word)) if vertices.clone().any(|it| is_number(&it)) => {
            Err(fault_in(line, &format!("`{word}` is a word, but other vertices are numbers"))
                .with_note("a `#` before a title or a header makes it a comment"))
        }
        _ => Ok(()),
    }
}
