//! Lists of edges between named vertices.
//!
//! They come as *rows* of two ends and perhaps a label, as in `0 1` and `a,b,5`, or as *walks*, such as `0-1-2`, `a -- b`
//! and `a -> b`. The vertices are just those that the text names.

use cgt_runtime::{Budget, Error, Result};

use super::{Listing, fault_in, lines};
use crate::board::{Graph, Label};

const FORMS: &str =
    "an edge is written `0 1`, `a,b`, `0-1`, `0 -- 1` or `0 -> 1`, and `from_graph6` reads graph6";
/// What a header calls the two ends of an edge.
const HEADERS: [[&str; 2]; 4] =
    [["source", "target"], ["from", "to"], ["src", "dst"], ["parent", "child"]];
/// Other words of headers, which may have a number after them.
const COLUMNS: [&str; 6] = ["node", "vertex", "id", "dest", "destination", "weight"];

/// A row or a walk, and the number of its line.
type Item = (usize, Vec<Label>);

pub fn read(text: &str, budget: &Budget) -> Result<(Graph, Listing)> {
    // A `-` further on is the sign of a label, and one in quotes is part of a name.
    let ends = || {
        let fields = lines(text)
            .map(|(_, line)| line.split([' ', '\t', ',', ';']).filter(|it| !it.is_empty()));
        fields.flat_map(|fields| fields.take(2)).filter(|field| !field.contains('"'))
    };
    let link = ["->", "--", "-"]
        .into_iter()
        .find(|link| text.contains(link) && ends().any(|it| it.contains(link)));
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
    if let Some((number, lone)) = items.iter().find(|(_, walk)| walk.len() < 2) {
        return Err(fault_in(*number, &format!("`{}` is on no edge", lone[0])).with_note(
            "a name with a hyphen goes in quotes, and `graph(text, order)` adds lone vertices",
        ));
    }
    require_one_kind(items.iter().flat_map(|(number, walk)| walk.iter().map(|it| (*number, it))))?;
    let steps = items.iter().flat_map(|(_, walk)| walk.array_windows().cloned());
    let graph = Graph::with_names(&Vec::from_iter(steps));
    Ok((Graph { is_directed: link == Some("->"), ..graph }, Listing::Edges))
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
    if inner.iter().all(|row| row.len() > 1) && !line.contains('"') { inner } else { vec![pieces] }
}

fn name(line: usize, field: &str) -> Result<Label> {
    let quoted =
        field.strip_prefix('"').and_then(|it| it.strip_suffix('"')).filter(|it| !it.contains('"'));
    let word = quoted.unwrap_or(field);
    match word.parse() {
        Ok(number) => Ok(Label::Integer(number)),
        _ if word.is_empty() => Err(fault_in(line, "a vertex is missing").with_note(FORMS)),
        _ if quoted.is_some() || word.chars().all(|c| c.is_alphanumeric() || c == '_') => {
            Ok(Label::Text(word.into()))
        }
        _ => {
            let start = &field[..field.floor_char_boundary(40)];
            Err(fault_in(line, &format!("{start:?} is no name or integer")).with_note(FORMS))
        }
    }
}

fn of_rows(mut rows: Vec<Item>) -> Result<(Graph, Listing)> {
    rows.retain(|(_, row)| !row.is_empty());
    let all = Vec::from_iter(rows.iter().map(|(_, row)| &row[..]));
    // A matrix may stand under the numbers of its columns.
    let is_numbering = |row: &[Label]| {
        row.len() > 2
            && row.len() + 1 == all.len()
            && (0..).zip(row).all(|(k, it)| *it == Label::Integer(k))
    };
    let numbering = usize::from(all.first().is_some_and(|row| is_numbering(row)));
    if let Some(graph) = Graph::from_matrix(&all[numbering..])? {
        return Ok((graph, Listing::Matrix));
    }
    let headers = usize::from(has_header(&rows)?);
    let (rows, fields) = (&rows[headers..], &all[headers..]);
    for (number, row) in rows {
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
    if let Some(&(line, _)) = rows.first() {
        require_one_reading(line, fields)?;
    }
    let edges = Vec::from_iter(fields.iter().map(|row| [row[0].clone(), row[1].clone()]));
    let edge_labels = fields.iter().filter_map(|row| row.get(2).cloned()).collect();
    Ok((Graph { edge_labels, ..Graph::with_names(&edges) }, Listing::Edges))
}

/// Refuses rows that are good edges, but are often written to mean something else. They begin in this line.
fn require_one_reading(line: usize, fields: &[&[Label]]) -> Result<()> {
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
            fault_in(line, &why).with_note("leave such a line out, or move such an edge down")
        );
    }
    if let [row @ [_, _, _]] = fields
        && row.iter().all(|it| it.to_string().chars().count() == 2)
    {
        return Err(
            fault_in(line, "these could be three edges, or one with a label").with_note(FORMS)
        );
    }
    Ok(())
}

/// Whether the first row names the two ends of an edge. One that only looks like a header is refused.
fn has_header(rows: &[Item]) -> Result<bool> {
    let Some(((number, first), rest)) = rows.split_first() else { return Ok(false) };
    let stem = |name: &Label| {
        name.to_string()
            .to_lowercase()
            .trim_end_matches(|c: char| c.is_ascii_digit() || c == '_')
            .to_owned()
    };
    let is_heading = |name: &Label| {
        let stem = stem(name);
        COLUMNS.iter().chain(HEADERS.as_flattened()).any(|word| *word == stem)
    };
    if first.iter().filter(|it| is_heading(it)).count() < 2
        || rest.iter().any(|(_, row)| row.iter().take(2).any(is_heading))
    {
        return Ok(false);
    }
    match HEADERS.iter().any(|words| first.iter().map(stem).take(2).eq(*words)) {
        true => Ok(true),
        false => Err(fault_in(*number, "this could be a header or an edge")
            .with_note("a `#` before a header makes it a comment; the first two columns are the ends of an edge")),
    }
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
