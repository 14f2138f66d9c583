//! Running the editor's text, in pieces.
//!
//! The language reads a whole program, and the files that it uses, before any of it runs. Here a `use` starts
//! a new piece, so it finds what earlier statements wrote. And the statements before a mistake still run.

use std::collections::BTreeMap;
use std::ops::Range;

use cgt_lang::assist::statements;
use cgt_lang::{Report, Session};
use serde::Deserialize;

use crate::editor::Units;
use crate::page::Page;

/// What reports call the text in the editor.
const NAME: &str = "<program>";

#[derive(Default, PartialEq, Deserialize)]
pub struct Program {
    text: String,
    /// What it may read, by name.
    pub files: BTreeMap<String, String>,
}

impl Program {
    pub fn run(&self, session: &mut Session, page: &Page) -> Result<(), Report> {
        let (all, units) = (statements(&self.text), Units::of(&self.text));
        page.expect(all.iter().map(|it| units.range(it.clone())).collect());
        let is_use = |statement: &Range<usize>| {
            let rest = self.text[statement.clone()].strip_prefix("use");
            rest.is_some_and(|it| it.trim_start().starts_with('"'))
        };
        let cuts = all.windows(2).filter(|pair| is_use(&pair[1])).map(|pair| pair[0].end);
        let mut start = 0;
        for end in cuts.chain([self.text.len()]) {
            let (text, waiting) = (self.piece(start..end), page.statements_left());
            let result = session.run(NAME, &text);
            if result.is_err() && page.statements_left() == waiting {
                let fault = session.survey(None, &text).faults().map(|it| it.place.start).min();
                let fault = fault.map_or(0, |at| text[..at].chars().count());
                let fault = self.text.char_indices().nth(fault).map_or(end, |(at, _)| at);
                let is_over = |it: &Range<usize>| {
                    self.text.get(it.end..fault).is_some_and(|gap| gap.contains(['\n', ';']))
                };
                let sound = all.iter().rfind(|it| start < it.end && is_over(it));
                sound.map(|it| session.run(NAME, &self.piece(start..it.end))).transpose()?;
            }
            result?;
            start = end;
        }
        Ok(())
    }

    /// A part of the text, in which each character keeps its line and column.
    fn piece(&self, bytes: Range<usize>) -> String {
        let blank = |it: char| if it == '\n' { it } else { ' ' };
        self.text[..bytes.start].chars().map(blank).chain(self.text[bytes].chars()).collect()
    }
}
