//! What an editor or a notebook may ask about a text, which is never run. All places are in bytes.

mod call;
mod colours;
mod symbols;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use self::call::OpenCall;
pub use self::call::labels_due;
pub use self::colours::{Class, colours};
pub use self::symbols::{KEYWORDS, SYMBOLS};
use crate::diagnostic::Diagnostic;
pub use crate::help::{Board, BoardKind, Entry};
use crate::resolve::{self, Notes};
use crate::signature::heading;
pub use crate::signature::{Parameter, ParameterKind, Signature};
use crate::source::{SourceId, Sources, Span};
use crate::syntax::characters::{is_name_part, is_name_start};
use crate::syntax::lexer::{Lexed, lex};
use crate::syntax::token::{Mark, Token};
use crate::vm::names::Names;
use crate::{Session, help};

/// A text with its names resolved, on top of a session's own.
pub struct Survey<'a> {
    names: &'a Names,
    sources: Sources,
    /// The texts that come before it, as the earlier cells of a notebook do, and then the text itself.
    texts: Vec<SourceId>,
    source: SourceId,
    lexed: Lexed,
    notes: Notes,
    diagnostics: Vec<Diagnostic>,
}

pub struct Fault {
    /// The index of its text.
    pub text: usize,
    pub place: Range<usize>,
    pub message: String,
}

pub struct Completion {
    pub label: String,
    /// What replaces the word.
    pub text: String,
    /// A signature, or what a symbol looks like.
    pub detail: String,
}

/// The call whose arguments are being typed.
pub struct Call {
    pub signature: Signature,
    pub help: String,
    /// The index of the parameter that is due.
    pub parameter: Option<usize>,
}

pub enum Origin<'a> {
    /// The index of a text.
    Text(usize),
    /// A file that is used.
    File(&'a Path),
}

pub struct Location<'a> {
    pub origin: Origin<'a>,
    pub text: &'a str,
    pub place: Range<usize>,
}

/// A name at the top level.
pub struct Symbol<'a> {
    pub name: &'a str,
    pub signature: Option<&'a Signature>,
    pub place: Range<usize>,
    pub binding: Range<usize>,
}

#[doc(hidden)]
impl Session {
    /// A `use` in the text is relative to the path.
    pub fn survey(&mut self, path: Option<&Path>, text: &str) -> Survey<'_> {
        self.survey_after(path, &[], text)
    }

    /// The text sees the names that the earlier ones define.
    pub fn survey_after(
        &mut self,
        path: Option<&Path>,
        earlier: &[String],
        text: &str,
    ) -> Survey<'_> {
        let machine = self.machine();
        let before = machine.sources.clone();
        let texts = earlier.iter().map(String::as_str).chain([text]);
        let texts = Vec::from_iter(texts.map(|text| machine.sources.add("<text>", path, text)));
        let source = texts[earlier.len()];
        let (notes, diagnostics) = resolve::survey(&texts, machine);
        let sources = std::mem::replace(&mut machine.sources, before);
        Survey {
            names: &machine.names,
            sources,
            texts,
            source,
            lexed: lex(text, source),
            notes,
            diagnostics,
        }
    }

    pub fn library(&mut self) -> impl Iterator<Item = (&'static str, Entry<'_>)> {
        help::library(&self.machine().names)
    }
}

/// The places of a program's statements.
pub fn statements(code: &str) -> Vec<Range<usize>> {
    let (program, _) = crate::syntax::parse(code, SourceId::default(), &Default::default());
    program.statements.iter().map(|statement| statement.span.range()).collect()
}

impl Survey<'_> {
    fn text(&self) -> &str {
        &self.sources[self.source].text
    }

    fn index_of(&self, source: SourceId) -> Option<usize> {
        self.texts.iter().position(|&text| text == source)
    }

    /// A fault in a file that is used stands at its `use`.
    pub fn faults(&self) -> impl Iterator<Item = Fault> {
        self.diagnostics.iter().map(|fault| {
            let (mut span, mut message) = (fault.span.unwrap_or_default(), fault.message.clone());
            while let Some((file, at)) = self.notes.uses.iter().find(|it| it.0 == span.source) {
                (span, message) = (*at, format!("in {}: {message}", self.sources[*file].name));
            }
            message.extend(fault.notes.iter().chain(&fault.help).flat_map(|line| ["\n", line]));
            Fault {
                text: self.index_of(span.source).unwrap_or_default(),
                place: span.range(),
                message,
            }
        })
    }

    /// The place of the name here, and the help on it.
    pub fn hover(&self, at: usize) -> Option<(Range<usize>, String)> {
        let (name, span) = self.name_at(at)?;
        Some((span.range(), self.describe(name, span)?.1))
    }

    pub fn definition(&self, at: usize) -> Option<Location<'_>> {
        let (name, span) = self.name_at(at)?;
        let binder = self.binder(name, span)?;
        let source = &self.sources[binder.source];
        let origin = match self.index_of(binder.source) {
            Some(index) => Origin::Text(index),
            None => Origin::File(source.path.as_deref()?),
        };
        Some(Location { origin, text: &source.text, place: binder.range() })
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'_>> {
        let own = self.notes.globals.iter().filter(|(_, binder)| binder.source == self.source);
        own.map(|(_, binder)| {
            let binding = self.notes.bindings.get(binder).map_or(*binder, |it| it.1).range();
            let (name, signature) = (self.sources.text(*binder), self.signature(*binder));
            Symbol { name, signature, place: binder.range(), binding }
        })
    }

    /// Where the word before this place starts, and what it may become.
    pub fn completions(&self, at: usize) -> (usize, Vec<Completion>) {
        let start = self.text()[..at].trim_end_matches(is_name_part).len();
        let holds = |span: &Span| (span.range().start + 1..=span.range().end).contains(&at);
        let is_string =
            |(token, span): &(Token, Span)| matches!(token, Token::String(_)) && holds(span);
        if self.lexed.comments.iter().any(holds) || self.lexed.tokens.iter().any(is_string) {
            return (at, Vec::new());
        }
        let before = &self.text()[..start];
        if let Some(before) = before.strip_suffix('\\').or(before.strip_suffix("\\^")) {
            let fitting =
                SYMBOLS.iter().filter(|(name, _)| name.starts_with(&self.text()[before.len()..at]));
            let symbol = |&(name, symbol): &(&str, &str)| Completion {
                label: name.into(),
                text: symbol.into(),
                detail: symbol.into(),
            };
            return (before.len(), fitting.map(symbol).collect());
        }
        // The statement is seldom whole while it is typed, so each of its names is offered.
        let locals = self.statement_before(start).filter_map(|(token, _)| match token {
            Token::Name(name) => Some((&**name, None)),
            _ => None,
        });
        let known = self.names.all().map(|name| (name, self.names.signature(name)));
        let globals =
            self.globals_before(start).map(|it| (self.sources.text(it), self.signature(it)));
        let others = Vec::from_iter(known.chain(globals));
        let labels = labels_due(before, |name| others.iter().rfind(|it| it.0 == name)?.1);
        let words =
            KEYWORDS.into_iter().chain(labels.iter().map(String::as_str)).map(|word| (word, None));
        let all = locals.chain(words).chain(others);
        let word = self.text()[start..at].trim_start_matches(|letter| !is_name_start(letter));
        let fitting = BTreeMap::from_iter(all.filter(|(name, _)| name.starts_with(word)));
        let name = |(name, signature): (&str, _)| Completion {
            label: name.into(),
            text: name.into(),
            detail: heading(name, signature),
        };
        (at - word.len(), fitting.into_iter().map(name).collect())
    }

    pub fn call(&self, at: usize) -> Option<Call> {
        let OpenCall { name, span, commas, label } = OpenCall::find(self.statement_before(at))?;
        let (Some(signature), help) = self.describe(name, span)? else { return None };
        let is_due = |(index, it): (usize, &Parameter)| {
            label.map_or(it.is_rest() || index == commas, |label| it.name() == label)
        };
        let parameter = signature.parameters.iter().enumerate().position(is_due);
        Some(Call { signature: signature.clone(), help, parameter })
    }

    /// The tokens of the statement that end before this place, last first.
    fn statement_before(&self, at: usize) -> impl Iterator<Item = &(Token, Span)> {
        let count = self
            .lexed
            .tokens
            .partition_point(|(_, span)| span.range().end <= at && span.range().start < at);
        self.lexed.tokens[..count].iter().rev().take_while(|(token, _)| *token != Mark::End.into())
    }

    fn globals_before(&self, at: usize) -> impl DoubleEndedIterator<Item = Span> {
        let binders = self.notes.globals.iter().map(|(_, binder)| *binder);
        binders.filter(move |binder| binder.source != self.source || binder.range().end <= at)
    }

    fn name_at(&self, at: usize) -> Option<(&str, Span)> {
        let touching = self
            .lexed
            .tokens
            .iter()
            .filter(|(_, span)| (span.range().start..=span.range().end).contains(&at));
        touching.rev().find_map(|(token, span)| match token {
            Token::Name(name) => Some((&**name, *span)),
            Token::Library(name) => Some((*name, *span)),
            _ => None,
        })
    }

    /// A name in a statement that cannot be read is taken for the latest such name at the top level.
    fn binder(&self, name: &str, span: Span) -> Option<Span> {
        let mention =
            self.notes.mentions.iter().find(|(mention, binder)| [mention, binder].contains(&&span));
        let own = || self.notes.bindings.contains_key(&span).then_some(span);
        let global =
            || self.globals_before(span.range().end).rfind(|it| self.sources.text(*it) == name);
        mention.map(|(_, binder)| *binder).or_else(own).or_else(global)
    }

    fn signature(&self, binder: Span) -> Option<&Signature> {
        self.notes.bindings.get(&binder)?.0.signature.as_ref()
    }

    /// The signature of a name, and the help on it.
    fn describe(&self, name: &str, span: Span) -> Option<(Option<&Signature>, String)> {
        let Some(binder) = self.binder(name, span) else {
            let help = help::on(name, self.names)
                .ok()
                .filter(|_| self.names.all().any(|it| it == name))?;
            return Some((self.names.signature(name), help));
        };
        let help = self.notes.bindings.get(&binder).map(|it| Entry::of_definition(&it.0).text());
        Some((self.signature(binder), help.unwrap_or(name.into())))
    }
}
