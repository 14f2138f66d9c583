//! Places in a text as the protocol gives them: in lines of UTF-16 code units.

use std::ops::Range;

use az::SaturatingAs;
use serde_json::{Value as Json, json};

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The end of each character beyond ASCII, and how many more bytes than code units come before it.
    surplus: Vec<(usize, usize)>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let ends =
            text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        let (mut surplus, mut total) = (vec![(0, 0)], 0);
        for (at, letter) in text.char_indices().filter(|(_, letter)| !letter.is_ascii()) {
            total += letter.len_utf8() - letter.len_utf16();
            surplus.push((at + letter.len_utf8(), total));
        }
        Self { text, starts: [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect(), surplus }
    }

    /// A position past the end of its line means that end.
    pub fn offset(&self, position: &Json) -> Option<usize> {
        let (line, mut units) = (position["line"].as_u64()?, position["character"].as_u64()?);
        let start =
            self.starts.get(line.saturating_as::<usize>()).copied().unwrap_or(self.text.len());
        let is_reached = |letter: char| {
            let is_reached = units == 0 || matches!(letter, '\n' | '\r');
            units = units.saturating_sub(letter.len_utf16() as u64);
            is_reached
        };
        Some(self.text[start..].find(is_reached).map_or(self.text.len(), |at| start + at))
    }

    pub fn range(&self, place: Range<usize>) -> Json {
        let position = |at: usize| {
            let line = self.starts.partition_point(|&start| start <= at) - 1;
            json!({"line": line, "character": self.units(at) - self.units(self.starts[line])})
        };
        json!({"start": position(place.start), "end": position(place.end)})
    }

    /// How many code units come before this byte.
    pub fn units(&self, at: usize) -> usize {
        at - self.surplus[self.surplus.partition_point(|&(end, _)| end <= at) - 1].1
    }
}
