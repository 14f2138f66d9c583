//! The part of a source that a report quotes.

use std::ops::Range;

use crate::source::{SourceId, Sources, Span, position_after};

/// Bytes of a long line that are shown on each side of a place that matters.
const MARGIN: usize = 60;
/// The longest line that is shown whole, in bytes.
const LONGEST_LINE: usize = 240;

/// The pieces of source that a report shows. Ariadne sees only these, so a report is short and
/// quick however large the source is.
#[derive(Default)]
pub struct Excerpts(Vec<Excerpt>);

struct Excerpt {
    name: String,
    /// The source, when it is shown whole.
    whole: Option<SourceId>,
    lines: ariadne::Source,
}

impl Excerpts {
    /// Where `span` is shown, in characters. Given bytes, ariadne mixes the two up when a report
    /// quotes several excerpts.
    pub fn include(&mut self, span: Span, sources: &Sources) -> (usize, Range<usize>) {
        let (id, Range { start, end }) = self.include_bytes(span, sources);
        let characters = |end: usize| self.0[id].lines.text()[..end].chars().count();
        (id, characters(start)..characters(end))
    }

    fn include_bytes(&mut self, span: Span, sources: &Sources) -> (usize, Range<usize>) {
        let source = &sources[span.source];
        let text = &*source.text;
        let Range { start, end } = span.range();
        let start = text.floor_char_boundary(start.min(text.trim_end().len()));
        let end = text.ceil_char_boundary(end).max(start);
        let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
        let line_end = text[end..].find('\n').map_or(text.len(), |newline| end + newline);

        let is_short = |line: &str| line.len() <= LONGEST_LINE;
        if text.len() <= 1 << 16 && text[line_start..line_end].lines().all(is_short) {
            let known = self.0.iter().position(|excerpt| excerpt.whole == Some(span.source));
            let id = known.unwrap_or_else(|| self.push(&source.name, Some(span), text, 0));
            return (id, start..end);
        }

        let line_end = text[start..].find('\n').map_or(text.len(), |newline| start + newline);
        let end = end.min(line_end).min(text.ceil_char_boundary(start + MARGIN));
        let (from, to) = match is_short(&text[line_start..line_end]) {
            true => (line_start, line_end),
            false => (
                text.floor_char_boundary(start.saturating_sub(MARGIN)).max(line_start),
                text.ceil_char_boundary(end + MARGIN).min(line_end),
            ),
        };
        let [before, after] =
            [from > line_start, to < line_end].map(|cut| ["", "..."][cut as usize]);
        let shown = format!("{before}{}{after}", &text[from..to]);
        let name = match before {
            "" => source.name.clone(),
            _ => format!("{}, or in this excerpt", place(span, sources)),
        };
        let id = self.push(&name, None, &shown, text[..start].matches('\n').count());
        (id, start - from + before.len()..end - from + before.len())
    }

    fn push(&mut self, name: &str, whole: Option<Span>, text: &str, lines_above: usize) -> usize {
        // Ariadne would count these as line breaks, and a terminal would obey the controls.
        let mut shown = String::with_capacity(text.len() + 1);
        for c in text.chars() {
            let is_hidden = c.is_control() || matches!(c, '\u{2028}' | '\u{2029}');
            match is_hidden && !matches!(c, '\n' | '\t' | '\r') {
                true => shown.extend(std::iter::repeat_n(' ', c.len_utf8())),
                false => shown.push(c),
            }
        }
        // The space gives an error at the very end something to point at.
        let lines = ariadne::Source::from(shown + " ").with_display_line_offset(lines_above);
        self.0.push(Excerpt { name: name.to_owned(), whole: whole.map(|span| span.source), lines });
        self.0.len() - 1
    }
}

impl ariadne::Cache<usize> for Excerpts {
    type Storage = String;

    fn fetch(&mut self, id: &usize) -> Result<&ariadne::Source, impl std::fmt::Debug> {
        self.0.get(*id).map(|excerpt| &excerpt.lines).ok_or("no such excerpt")
    }

    fn display<'a>(&self, id: &'a usize) -> Option<impl std::fmt::Display + 'a> {
        self.0.get(*id).map(|excerpt| excerpt.name.clone())
    }
}

/// `name:line:column`.
pub fn place(span: Span, sources: &Sources) -> String {
    let (line, column) = position(span.source, span.start, sources);
    format!("{}:{line}:{column}", sources[span.source].name)
}

/// The line and the column of a byte, both counted from 1.
pub fn position(source: SourceId, offset: u32, sources: &Sources) -> (usize, usize) {
    let text = &sources[source].text;
    position_after(&text[..text.floor_char_boundary(offset as usize)])
}
