//! The formats graph6, digraph6 and sparse6, as Brendan McKay's `formats.txt` for nauty defines them.
//!
//! Each character holds six bits, plus 63. The order comes first, and then the adjacency matrix: for
//! graph6 its upper triangle, column by column, and for digraph6, which begins with `&`, all its rows.
//! Sparse6 begins with `:`, and lists the edges instead.

use az::{StrictAs, WrappingAs};
use cgt_runtime::{Budget, Error, Result};

use crate::board::Graph;

const BIAS: u8 = 63;

impl Graph {
    pub fn graph6(&self, budget: &Budget) -> Result<String> {
        let obstacles = [
            (!self.labels.is_empty() || !self.edge_labels.is_empty(), "labels"),
            (self.edges.windows(2).any(|pair| pair[0] == pair[1]), "a repeated edge"),
            (!self.is_directed && self.edges.iter().any(|(a, b)| a == b), "a loop"),
        ];
        if let Some((_, what)) = obstacles.into_iter().find(|obstacle| obstacle.0) {
            return Err(Error::domain(format!("graph6 has no way to write {what}")));
        }
        let order = self.order as u64;
        let (marks, digits) = match order {
            ..=62 => (0, 1),
            63..=258_047 => (1, 3),
            _ => (2, 6),
        };
        let mut sextets = vec![63; marks];
        sextets
            .extend((0..digits).rev().map(|digit| (order >> (6 * digit)).wrapping_as::<u8>() & 63));
        let (start, length) = (sextets.len(), matrix_length(order, self.is_directed));
        budget.reserve(length, 2)?;
        sextets.resize(start + length.strict_as::<usize>(), 0);
        for (a, b) in self.edges.iter().map(|&(a, b)| (a as u64, b as u64)) {
            let bit = if self.is_directed { a * order + b } else { b * (b - 1) / 2 + a };
            sextets[start + (bit / 6) as usize] |= 32 >> (bit % 6);
        }
        let letters = sextets.into_iter().map(|sextet| char::from(sextet + BIAS));
        Ok(self.is_directed.then_some('&').into_iter().chain(letters).collect())
    }

    pub fn from_graph6(text: &str, budget: &Budget) -> Result<Self> {
        let headers = [">>graph6<<", ">>digraph6<<", ">>sparse6<<"];
        let text = headers.into_iter().fold(text.trim(), str::trim_start_matches);
        if text.starts_with(';') {
            return Err(Error::domain(
                "this is incremental sparse6, which needs the graph before it",
            )
            .with_note("nauty's `copyg -s` turns it into sparse6"));
        }
        let (is_directed, is_sparse) = (text.starts_with('&'), text.starts_with(':'));
        let text = &text[usize::from(is_directed || is_sparse)..];
        let sextet = |letter: char| match letter {
            '?'..='~' => Ok(letter as u8 - BIAS),
            '\n' | '\r' => Err(Error::domain("this is several lines, and a graph takes one")
                .with_note("`map(lines(text), from_graph6)` reads them all")),
            _ => Err(Error::domain(format!("{letter:?} is no letter of graph6"))),
        };
        let sextets = text.chars().map(sextet).collect::<Result<Vec<u8>>>()?;
        let (marks, digits) = match sextets[..] {
            [63, 63, ..] => (2, 6),
            [63, ..] => (1, 3),
            _ => (0, 1),
        };
        let (head, matrix) = (sextets.split_at_checked(marks + digits))
            .ok_or_else(|| Error::domain("graph6 begins with the number of vertices"))?;
        let order = head[marks..].iter().fold(0, |order, &digit| order << 6 | u64::from(digit));
        if is_sparse {
            return from_sparse6(order, matrix, budget);
        }
        let length = matrix_length(order, is_directed);
        if matrix.len() as u64 != length {
            return Err(Error::domain(format!(
                "in graph6, the edges of {order} vertices take {length} characters, not {}",
                matrix.len()
            )));
        }
        let ones: u64 = matrix.iter().map(|sextet| u64::from(sextet.count_ones())).sum();
        budget.reserve(ones, size_of::<(usize, usize)>())?;
        let (order, mut edges) = (order.strict_as::<usize>(), Vec::new());
        let mut bits = bits(matrix);
        for line in 0..order {
            budget.tick()?;
            let others = (0..if is_directed { order } else { line }).zip(&mut bits);
            edges.extend(others.filter(|&(_, is_edge)| is_edge).map(|(other, _)| (line, other)));
        }
        if bits.any(|bit| bit) {
            return Err(Error::domain("the last character of this graph6 has an edge too many"));
        }
        Ok(Self { is_directed, ..Self::new(order, edges) })
    }
}

/// Each record is a bit, which moves the current vertex on by one, and a vertex. A greater vertex becomes the current
/// one, and any other is joined to it. Less than a character may be left over, as padding.
fn from_sparse6(order: u64, sextets: &[u8], budget: &Budget) -> Result<Graph> {
    budget.reserve(order, size_of::<Graph>())?;
    let width = (u64::BITS - order.saturating_sub(1).leading_zeros()) as usize;
    let (mut bits, mut left, mut current) = (bits(sextets), 6 * sextets.len(), 0);
    let mut edges = Vec::new();
    while left > width {
        budget.tick()?;
        current += u64::from(bits.next() == Some(true));
        let vertex = bits.by_ref().take(width).fold(0, |it, bit| it << 1 | u64::from(bit));
        if current.max(vertex) >= order {
            break;
        } else if vertex <= current {
            edges.push((vertex.strict_as::<usize>(), current.strict_as::<usize>()));
        }
        (current, left) = (current.max(vertex), left - width - 1);
    }
    if left >= 6 {
        return Err(Error::domain(format!(
            "this sparse6 does not end with an edge among its {order} vertices"
        )));
    }
    Ok(Graph::new(order.strict_as::<usize>(), edges))
}

fn bits(sextets: &[u8]) -> impl Iterator<Item = bool> {
    sextets.iter().flat_map(|it| (0..6).map(move |bit| it & 32 >> bit != 0))
}

/// In characters.
fn matrix_length(order: u64, is_directed: bool) -> u64 {
    let square = order.saturating_mul(order);
    (if is_directed { square } else { (square - order) / 2 }).div_ceil(6)
}
