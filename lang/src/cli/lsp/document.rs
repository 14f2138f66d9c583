//! A text as the protocol sees it: by its URI, and in lines of UTF-16 code units.

use std::ops::Range;
use std::path::{Path, PathBuf};

use az::SaturatingAs;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde_json::{Value as Json, json};

pub struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str) -> Self {
        let ends =
            text.match_indices(['\n', '\r']).filter(|(at, _)| !text[*at..].starts_with("\r\n"));
        Self { text, starts: [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect() }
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
            json!({"line": line, "character": units(&self.text[self.starts[line]..at])})
        };
        json!({"start": position(place.start), "end": position(place.end)})
    }
}

pub fn units(text: &str) -> usize {
    text.encode_utf16().count()
}

pub fn path(uri: &str) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file://")?).decode_utf8().ok()?;
    Some(path.strip_prefix('/').filter(|_| cfg!(windows)).unwrap_or(&path).into())
}

pub fn uri(path: &Path) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
}
