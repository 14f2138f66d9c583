//! Text to syntax tree: a hand-written lexer, then a chumsky grammar.

pub mod ast;
pub mod characters;
mod failure;
mod lenient;
pub mod lexer;
pub mod operators;
mod parser;
pub mod slashes;
pub mod token;

use std::collections::HashSet;

use cgt_runtime::Budget;

use crate::diagnostic::Diagnostic;
use crate::source::{SourceId, Span};
use ast::{Program, Statement, StatementKind};
use characters::{is_blank, is_line_break};
use failure::Failure;
pub use lenient::parse_leniently;
use lexer::Lexed;
use token::Mark;

pub const MOST_NESTING: usize = 200_000;
/// More errors than this are seldom read, and mostly follow from the first ones.
const MOST_DIAGNOSTICS: usize = 20;

/// Reads a program, and reports the errors in it. It may be run only if there are none.
pub fn parse(text: &str, source: SourceId, budget: &Budget) -> (Program, Vec<Diagnostic>) {
    let (mut program, diagnostics) = read(text, 0, source, budget);
    attach_docs(&mut program.statements, text);
    (program, diagnostics.into_iter().map(Diagnostic::in_syntax).collect())
}

/// Reads the text from a byte on.
fn read(text: &str, at: usize, source: SourceId, budget: &Budget) -> (Program, Vec<Diagnostic>) {
    if u32::try_from(text.len()).is_err() {
        let error = Diagnostic::unplaced("the program exceeds the size limit of 4 GiB");
        return (Program::default(), vec![error]);
    }
    let lexed = lexer::lex_within(text, at, source, budget);
    if lexed.is_abandoned {
        return (Program::default(), lexed.diagnostics);
    }
    let (mut statements, mut failures) = (Vec::new(), Vec::new());
    for (read, failed) in parser::statements(&lexed.tokens, end_of(text, source)) {
        if let Err(error) = budget.tick() {
            return (Program::default(), vec![error.into()]);
        }
        statements.extend(read);
        failures.extend(failed);
    }
    (Program { statements }, diagnostics(lexed, failures, text))
}

pub fn is_well_formed(text: &str) -> bool {
    let lexed = lexer::lex(text, SourceId::default());
    let end = end_of(text, SourceId::default());
    lexed.diagnostics.is_empty()
        && parser::statements(&lexed.tokens, end).all(|(_, failed)| failed.is_empty())
}

/// Whether the only trouble with a text is that it stops too soon, so that a prompt should wait.
pub fn is_unfinished(text: &str) -> bool {
    let lexed = lexer::lex(text, SourceId::default());
    if lexed.is_unclosed || !lexed.diagnostics.is_empty() {
        return lexed.is_unclosed;
    }
    let end = end_of(text, SourceId::default());
    let tokens = match lexed.tokens.split_last() {
        Some(((last, span), rest)) if *last == Mark::End.into() && span.range().is_empty() => rest,
        _ => &lexed.tokens,
    };
    let failures: Vec<_> = parser::statements(tokens, end).flat_map(|(_, failed)| failed).collect();
    matches!(failures[..], [Failure::Unexpected { span, .. }] if span.start == end.start)
}

pub fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(span, format!("the nesting exceeds the limit of {MOST_NESTING} levels"))
}

fn end_of(text: &str, source: SourceId) -> Span {
    Span::new(source, text.len()..text.len())
}

/// The diagnostics in the order of the text. Where the lexer has faulted a statement, whatever the
/// parser then stumbles on is an echo, and is left out.
fn diagnostics(lexed: Lexed, failures: Vec<Failure>, text: &str) -> Vec<Diagnostic> {
    let Lexed { tokens, diagnostics: mut all, .. } = lexed;
    if all.is_empty() && failures.is_empty() {
        return all;
    }
    let ends = tokens.iter().filter(|(token, _)| *token == Mark::End.into());
    let ends: Vec<u32> = ends.map(|(_, span)| span.start).collect();
    let start = |diagnostic: &Diagnostic| diagnostic.span.map_or(0, |span| span.start);
    let statement = |at: u32| ends.partition_point(|&end| end < at);
    let faulted: HashSet<usize> = all.iter().map(|error| statement(start(error))).collect();
    let is_echo = |failure: &Failure| match failure {
        Failure::Unexpected { span, .. } => faulted.contains(&statement(span.start)),
        Failure::Explained(_) => false,
    };
    let failures = failures.into_iter().filter(|failure| !is_echo(failure));
    all.extend(failures.take(MOST_DIAGNOSTICS).map(|failure| failure.explain(text, &tokens)));
    all.sort_by_key(start);
    all.truncate(MOST_DIAGNOSTICS);
    all
}

/// Gives each `let` the `##` lines directly above it.
fn attach_docs(statements: &mut [Statement], text: &str) {
    let mut previous_end = 0;
    for statement in statements {
        let gap = &text[previous_end..statement.span.start as usize];
        if let (StatementKind::Let(definition), true) = (&mut statement.kind, gap.contains("##")) {
            let gap = gap.replace("\r\n", "\n");
            // The first line of the gap is the tail of the statement before, if there is one.
            let lines = gap.split(is_line_break).skip(usize::from(previous_end > 0));
            definition.doc = doc(lines.map(|line| line.trim_matches(is_blank)).collect());
        }
        previous_end = statement.span.end as usize;
    }
}

/// The last of `lines` is the one on which the `let` stands.
fn doc(lines: Vec<&str>) -> Option<String> {
    let above = lines.iter().rev().skip(1).map_while(|line| line.strip_prefix("##"));
    let mut doc: Vec<_> = above.map(|line| line.strip_prefix(' ').unwrap_or(line)).collect();
    doc.reverse();
    (!doc.is_empty()).then(|| doc.join("\n"))
}

#[cfg(test)]
pub mod tests;
