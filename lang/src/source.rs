//! The texts that a session has read, and places in them.

use std::collections::BTreeMap;
use std::ops::{Index, Range};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use az::StrictAs;
use rustc_hash::FxHashMap;

use crate::saved;

/// What a report calls text that came in a parcel.
pub const COPY: &str = "<copy>";
/// What it calls text that `parse` has read, which may be in another notation.
pub const NOTATION: &str = "<text>";

/// Every text that a span may point into.
#[derive(Clone, Debug, Default)]
pub struct Sources {
    all: Arc<Vec<Source>>,
    copies: Arc<FxHashMap<Arc<str>, SourceId>>,
}

#[derive(Clone, Debug)]
pub struct Source {
    /// What a report calls it: a path, or something like `<input>`.
    pub name: String,
    /// The file it came from, to which a `use` in it is relative.
    pub path: Option<PathBuf>,
    /// Whether it is a session that `:save` wrote, and nobody has edited.
    pub is_saved: bool,
    pub text: Arc<str>,
    /// Where a variable of the user's is read, and where it was bound if it is local.
    binders: BTreeMap<u32, Option<u32>>,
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
    pub fn add(&mut self, name: impl Into<String>, path: Option<&Path>, text: &str) -> SourceId {
        let (name, path, is_saved) =
            (name.into(), path.map(Path::to_owned), saved::is_intact(text));
        let source = Source { name, path, is_saved, text: text.into(), binders: BTreeMap::new() };
        Arc::make_mut(&mut self.all).push(source);
        SourceId(self.all.len().strict_as::<u32>() - 1)
    }

    /// Adds text that came in a parcel. It is kept once, however often it comes.
    pub fn add_copy(&mut self, text: &str) -> SourceId {
        if let Some(&id) = self.copies.get(text) {
            return id;
        }
        let id = self.add(COPY, None, text);
        let text = self[id].text.clone();
        Arc::make_mut(&mut self.copies).insert(text, id);
        id
    }

    /// Forgets a source and those after it. Nothing may still point into them.
    pub fn remove_from(&mut self, first: SourceId) {
        for source in Arc::make_mut(&mut self.all).drain(first.0 as usize..) {
            if self.copies.get(&source.text).is_some_and(|id| id.0 >= first.0) {
                Arc::make_mut(&mut self.copies).remove(&source.text);
            }
        }
    }

    pub(crate) fn note_variable(&mut self, read: Span, binder: Option<Span>) {
        let source = &mut Arc::make_mut(&mut self.all)[read.source.0 as usize];
        source.binders.insert(read.start, binder.map(|it| it.start));
    }

    /// Whether a span reads a local variable that is bound outside it, and whether it reads a global.
    pub(crate) fn free_variables(&self, Span { source, start, end }: Span) -> (bool, bool) {
        let binders = || self[source].binders.range(start..end).map(|(_, binder)| *binder);
        let has_local = binders().flatten().any(|binder| !(start..end).contains(&binder));
        (has_local, binders().any(|binder| binder.is_none()))
    }

    pub fn text(&self, span: Span) -> &str {
        &self[span.source].text[span.range()]
    }
}

impl Index<SourceId> for Sources {
    type Output = Source;

    fn index(&self, id: SourceId) -> &Source {
        &self.all[id.0 as usize]
    }
}

impl Span {
    /// The place of a call that another language makes.
    pub const NOWHERE: Self = Self { source: SourceId(0), start: 0, end: 0 };

    /// The parser refuses a text whose offsets would not fit.
    pub fn new(source: SourceId, range: Range<usize>) -> Self {
        Self { source, start: range.start.strict_as::<u32>(), end: range.end.strict_as::<u32>() }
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
