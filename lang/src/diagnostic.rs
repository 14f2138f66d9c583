//! Errors and warnings that point into a source, and their rendering.

use std::fmt::Write;
use std::ops::{Deref, DerefMut, Range};

use ariadne::{CharSet, Color, Config, IndexType, Label, Report, ReportKind};
use serde_json::json;

use crate::source::{SourceId, Sources, Span};

/// A long call chain keeps this many calls at each end.
const CALLS_AT_EACH_END: usize = 4;
/// Bytes of a long line that are shown on each side of a place that matters.
const MARGIN: usize = 60;
/// The longest line that is shown whole, in bytes.
const LONGEST_LINE: usize = 240;
/// The longest message or note that is shown whole, in bytes.
const LONGEST_MESSAGE: usize = 1000;

/// An error or a warning. It is one word wide, so that results stay small.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<Details>);

#[derive(Clone, Debug)]
pub struct Details {
    pub severity: Severity,
    pub message: String,
    /// The guilty place, if there is one.
    pub span: Option<Span>,
    /// What to write under the guilty place.
    pub caption: Option<String>,
    pub labels: Vec<(Span, String)>,
    pub notes: Vec<String>,
    pub help: Option<String>,
    /// The calls in progress, innermost first, without those in the middle of a long chain.
    calls: Vec<(String, Span)>,
    elided_calls: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

/// What the reader's screen can show. The default suits a pipe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub color: bool,
    pub unicode: bool,
}

impl Diagnostic {
    #[cold]
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self::unplaced(message).or_at(span)
    }

    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        let mut warning = Self::error(span, message);
        warning.severity = Severity::Warning;
        warning
    }

    /// An error with no place yet, or none at all, such as a missing script.
    #[cold]
    pub fn unplaced(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            message: message.into(),
            span: None,
            caption: None,
            labels: Vec::new(),
            notes: Vec::new(),
            help: None,
            calls: Vec::new(),
            elided_calls: 0,
        }))
    }

    /// Gives it a place, unless it has one.
    pub fn or_at(mut self, span: Span) -> Self {
        self.span.get_or_insert(span);
        self
    }

    pub fn with_caption(mut self, caption: impl Into<String>) -> Self {
        self.caption = Some(caption.into());
        self
    }

    pub fn with_label(mut self, span: Span, label: impl Into<String>) -> Self {
        self.labels.push((span, label.into()));
        self
    }

    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.notes.push(note.into());
        self
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Records, as the error unwinds, that it arose inside a call of `function` made at `site`.
    #[cold]
    pub fn in_call(mut self, function: &str, site: Span) -> Self {
        if self.calls.len() == 2 * CALLS_AT_EACH_END {
            self.calls.remove(CALLS_AT_EACH_END);
            self.elided_calls += 1;
        }
        self.calls.push((function.to_owned(), site));
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The whole report, ending in a newline.
    pub fn render(&self, sources: &Sources, style: Style) -> String {
        let mut report = match self.span {
            Some(span) => self.quote(span, sources, style),
            None => format!("{:?}: {}\n", self.severity, clip(&self.message)),
        };
        let mut line = |text: String| writeln!(report, "  {text}").expect("a string has room");
        for (depth, (function, site)) in self.calls.iter().enumerate() {
            if depth == CALLS_AT_EACH_END && self.elided_calls > 0 {
                line(format!("... {} more calls ...", self.elided_calls));
            }
            line(format!("in {function}, called at {}", place(*site, sources)));
        }
        self.notes.iter().for_each(|note| line(format!("Note: {}", clip(note))));
        self.help.iter().for_each(|help| line(format!("Help: {}", clip(help))));
        report
    }

    /// The report as one line of JSON, ending in a newline.
    pub fn json(&self, sources: &Sources) -> String {
        let place = |span: Span| {
            let [start, end] = [span.start, span.end].map(|at| position(span.source, at, sources));
            json!({
                "file": sources[span.source].name,
                "line": start.0,
                "column": start.1,
                "end_line": end.0,
                "end_column": end.1,
            })
        };
        let labels =
            self.labels.iter().map(|(at, text)| json!({"message": text, "place": place(*at)}));
        let calls =
            self.calls.iter().map(|(name, at)| json!({"function": name, "place": place(*at)}));
        let report = json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "message": clip(&self.message),
            "place": self.span.map(place),
            "labels": labels.collect::<Vec<_>>(),
            "calls": calls.collect::<Vec<_>>(),
            "notes": self.notes.iter().map(|note| clip(note)).collect::<Vec<_>>(),
            "help": self.help.as_deref().map(clip),
        });
        format!("{report}\n")
    }

    /// The message, over the lines that it is about.
    fn quote(&self, span: Span, sources: &Sources, style: Style) -> String {
        let (kind, color) = match self.severity {
            Severity::Error => (ReportKind::Error, Color::Red),
            Severity::Warning => (ReportKind::Warning, Color::Yellow),
        };
        let mut marks = vec![(span, self.caption.as_deref().unwrap_or("here"), color)];
        marks.extend(self.labels.iter().map(|(span, label)| (*span, label.as_str(), Color::Blue)));

        let mut excerpts = Excerpts::default();
        let mut labels: Vec<_> = marks
            .into_iter()
            .map(|(span, text, color)| (excerpts.include(span, sources), text, color))
            .collect();
        let config = Config::new()
            .with_index_type(IndexType::Byte)
            .with_color(style.color)
            .with_char_set(if style.unicode { CharSet::Unicode } else { CharSet::Ascii });
        let report = Report::build(kind, labels[0].0.clone());
        labels.sort_by_key(|((id, range), ..)| (*id, range.start));
        let labels = labels
            .into_iter()
            .map(|(at, text, color)| Label::new(at).with_message(clip(text)).with_color(color));
        let report = report.with_config(config).with_message(clip(&self.message));
        let mut bytes = Vec::new();
        let written = report.with_labels(labels).finish().write(&mut excerpts, &mut bytes);
        written.expect("a vector has room");
        let quoted = String::from_utf8_lossy(&bytes);
        quoted.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
    }
}

impl Deref for Diagnostic {
    type Target = Details;

    fn deref(&self) -> &Details {
        &self.0
    }
}

impl DerefMut for Diagnostic {
    fn deref_mut(&mut self) -> &mut Details {
        &mut self.0
    }
}

/// The pieces of source that a report shows. Ariadne sees only these, so a report is short and
/// quick however large the source is.
#[derive(Default)]
struct Excerpts(Vec<Excerpt>);

struct Excerpt {
    name: String,
    /// The source, when it is shown whole.
    whole: Option<SourceId>,
    lines: ariadne::Source,
}

impl Excerpts {
    /// Where `span` is shown.
    fn include(&mut self, span: Span, sources: &Sources) -> (usize, Range<usize>) {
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
fn place(span: Span, sources: &Sources) -> String {
    let (line, column) = position(span.source, span.start, sources);
    format!("{}:{line}:{column}", sources[span.source].name)
}

/// The line and the column of a byte, both counted from 1.
fn position(source: SourceId, offset: u32, sources: &Sources) -> (usize, usize) {
    let text = &sources[source].text;
    let before = &text[..text.floor_char_boundary(offset as usize)];
    let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
    (before.matches('\n').count() + 1, column)
}

fn clip(text: &str) -> String {
    if text.len() <= LONGEST_MESSAGE {
        return text.to_owned();
    }
    let head = text.floor_char_boundary(LONGEST_MESSAGE / 4);
    let tail = text.ceil_char_boundary(text.len() - LONGEST_MESSAGE / 4);
    format!("{} ... {}", &text[..head], &text[tail..])
}
