//! A diagnostic as text for a reader, or as JSON.

use std::fmt::{self, Write};

use ariadne::{CharSet, Color, Config, Label, ReportKind};
use serde_json::json;

use super::excerpt::{Excerpts, place, position};
use super::{CALLS_AT_EACH_END, Diagnostic, ErrorKind, Severity};
use crate::source::{Sources, Span};

/// The longest message or note that is shown whole, in bytes.
const LONGEST_MESSAGE: usize = 1000;

/// What the reader's screen can show. The default suits a pipe.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    pub color: bool,
    pub unicode: bool,
}

/// Why a program failed, or a warning about it. It displays as the command would show it.
#[derive(Clone, Debug)]
pub struct Report {
    /// A text that cannot be read may have several faults.
    diagnostics: Vec<Diagnostic>,
    sources: Sources,
}

impl Report {
    pub(crate) fn new(mut diagnostics: Vec<Diagnostic>, sources: &Sources) -> Self {
        for diagnostic in &mut diagnostics {
            diagnostic.span.take_if(|span| *span == Span::NOWHERE);
            diagnostic.calls.retain(|call| call.site != Some(Span::NOWHERE));
        }
        Self { diagnostics, sources: sources.clone() }
    }

    /// The kind of the first error.
    pub fn kind(&self) -> ErrorKind {
        self.first().kind
    }

    /// The message of the first error, without its place.
    pub fn message(&self) -> &str {
        &self.first().message
    }

    /// One line of JSON for each fault, as `--format json` gives.
    pub fn json(&self) -> String {
        self.diagnostics.iter().map(|it| it.json(&self.sources)).collect()
    }

    pub(crate) fn drawn(&self, style: Style) -> String {
        self.diagnostics.iter().map(|it| it.render(&self.sources, style)).collect()
    }

    pub(crate) fn first(&self) -> &Diagnostic {
        &self.diagnostics[0]
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.drawn(Style::default()))
    }
}

impl std::error::Error for Report {}

#[doc(hidden)]
impl From<Diagnostic> for Report {
    /// The diagnostic must have no place.
    fn from(diagnostic: Diagnostic) -> Self {
        Self::new(vec![diagnostic], &Sources::default())
    }
}

impl From<std::io::Error> for Report {
    fn from(error: std::io::Error) -> Self {
        Diagnostic::unwritten_output(error).into()
    }
}

impl Diagnostic {
    /// The whole report, ending in a newline.
    pub fn render(&self, sources: &Sources, style: Style) -> String {
        let mut report = match self.span {
            Some(span) => self.quote(span, sources, style),
            None => format!("{:?}: {}\n", self.severity, clip(&self.message)),
        };
        let mut line = |text: String| writeln!(report, "  {text}").expect("a string has room");
        for (depth, call) in self.calls.iter().enumerate() {
            if depth == CALLS_AT_EACH_END && self.elided_calls > 0 {
                line(format!("... {} more calls ...", self.elided_calls));
            }
            // A function without a name is described in words.
            let lead = if call.function.contains(' ') { " of " } else { "" };
            let arguments =
                call.arguments.as_ref().map(|all| format!("{lead}({})", all.join(", ")));
            let site = call.site.map(|site| format!(", called at {}", place(site, sources)));
            let [arguments, site] = [arguments, site].map(Option::unwrap_or_default);
            line(format!("in {}{}{site}", call.function, clip(&arguments)));
        }
        self.notes.iter().for_each(|note| line(format!("Note: {}", clip(note))));
        self.help.iter().for_each(|help| line(format!("Help: {}", clip(help))));
        report
    }

    /// The report as one line of JSON, ending in a newline.
    fn json(&self, sources: &Sources) -> String {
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
        // A call that a builtin made is placed at that builtin, or else at the fault.
        let calls = self.calls.iter().enumerate().filter_map(|(depth, call)| {
            let site = self.calls[depth..].iter().find_map(|it| it.site).or(self.span)?;
            Some(json!({"function": call.function, "place": place(site), "arguments": call.arguments}))
        });
        let report = json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "message": clip(&self.message),
            "place": self.span.map(place),
            "labels": labels.collect::<Vec<_>>(),
            "calls": calls.collect::<Vec<_>>(),
            "omitted_calls": self.elided_calls,
            "notes": self.notes.iter().map(|note| clip(note)).collect::<Vec<_>>(),
            "help": self.help.as_deref().map(clip),
            "kind": self.kind.name(),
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
        let config = Config::new().with_color(style.color).with_char_set(if style.unicode {
            CharSet::Unicode
        } else {
            CharSet::Ascii
        });
        let report = ariadne::Report::build(kind, labels[0].0.clone());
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

fn clip(text: &str) -> String {
    if text.len() <= LONGEST_MESSAGE {
        return text.to_owned();
    }
    let head = text.floor_char_boundary(LONGEST_MESSAGE / 4);
    let tail = text.ceil_char_boundary(text.len() - LONGEST_MESSAGE / 4);
    format!("{} ... {}", &text[..head], &text[tail..])
}
