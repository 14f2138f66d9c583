//! The texts that a session has read, and places in them.

use std::ops::{Index, Range};
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// Every text that a span may point into.
#[derive(Debug, Default)]
pub struct Sources(Vec<Source>);

#[derive(Debug)]
pub struct Source {
    /// What a report calls it: a path, or something like `<input>`.
    pub name: String,
    /// The file it came from, to which a `use` in it is relative.
    pub path: Option<PathBuf>,
    pub text: Rc<str>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SourceId(u32);

/// A stretch of a source, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub source: SourceId,
    pub start: u32,
    pub end: u32,
}

impl Sources {
    pub fn add(&mut self, name: impl Into<String>, text: &str) -> SourceId {
        self.push(Source { name: name.into(), path: None, text: text.into() })
    }

    pub fn add_file(&mut self, path: &Path, text: &str) -> SourceId {
        let name = path.display().to_string();
        self.push(Source { name, path: Some(path.to_owned()), text: text.into() })
    }

    fn push(&mut self, source: Source) -> SourceId {
        self.0.push(source);
        SourceId(self.0.len() as u32 - 1)
    }

    pub fn text(&self, span: Span) -> &str {
        &self[span.source].text[span.range()]
    }
}

impl Index<SourceId> for Sources {
    type Output = Source;

    fn index(&self, id: SourceId) -> &Source {
        &self.0[id.0 as usize]
    }
}

impl Span {
    /// The parser refuses a text whose offsets would not fit.
    pub fn new(source: SourceId, range: Range<usize>) -> Self {
        Self { source, start: range.start as u32, end: range.end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of a later one.
    pub fn to(self, last: Self) -> Self {
        Self { end: last.end, ..self }
    }
}

/// The line and the column of whatever follows this text, both counted from 1.
pub(crate) fn position_after(text: &str) -> (usize, usize) {
    let column = text.chars().rev().take_while(|&c| c != '\n').count() + 1;
    (text.matches('\n').count() + 1, column)
}
