//! Reading as much as can be read of a text that is being edited.

use cgt_runtime::Budget;

use super::ast::{
    Binding, Expr, ExprKind, Let, Pattern, PatternKind, Program, Statement, StatementKind,
};
use super::characters::{is_name_part, is_name_start};
use super::lexer::{CONTINUATIONS, lex, lex_within};
use super::token::{Mark, Token};
use super::{attach_docs, parse, read};
use crate::diagnostic::Diagnostic;
use crate::source::{SourceId, Span};

/// As [`parse`], but an open bracket or string does not swallow the later statements, and a faulty
/// `let` still defines its names.
pub fn parse_leniently(
    text: &str,
    source: SourceId,
    budget: &Budget,
) -> (Program, Vec<Diagnostic>) {
    let (whole, faults) = parse(text, source, budget);
    if faults.is_empty() {
        return (whole, faults);
    }
    let cuts = cuts(text, &whole.statements, lex(text, source).is_unclosed);
    let (mut statements, mut diagnostics) = (Vec::new(), Vec::new());
    for (&start, &end) in [0].iter().chain(&cuts).zip(cuts.iter().chain([&text.len()])) {
        let (piece, faults) = read(&text[..end], start, source, budget);
        let tokens = lex_within(&text[..end], start, source, budget).tokens;
        let mut read = piece.statements.into_iter().peekable();
        for stretch in tokens.split(|(token, _)| *token == Mark::End.into()) {
            let statement = read
                .next_if(|it| stretch.first().is_some_and(|first| it.span.start <= first.1.start));
            statements.extend(statement.or_else(|| stand_in(stretch)));
        }
        diagnostics.extend(faults.into_iter().map(Diagnostic::in_syntax));
    }
    attach_docs(&mut statements, text);
    let diagnostics = if diagnostics.is_empty() { faults } else { diagnostics };
    (Program { statements }, diagnostics)
}

/// The unindented lines that seem to start a statement, outside those that were read.
fn cuts(text: &str, statements: &[Statement], is_unclosed: bool) -> Vec<usize> {
    let starts_statement = |&at: &usize| {
        let word = text[at..].split(|letter| !is_name_part(letter)).next().unwrap_or_default();
        let earlier = statements.partition_point(|it| (it.span.start as usize) < at);
        let is_inside =
            statements[..earlier].last().is_some_and(|it| it.span.range().contains(&at));
        let seems_new =
            is_unclosed && word.starts_with(is_name_start) && !CONTINUATIONS.contains(&word);
        !is_inside && (seems_new || matches!(word, "let" | "assert" | "use"))
    };
    text.match_indices('\n').map(|(at, _)| at + 1).filter(starts_statement).collect()
}

/// A definition of the names that the tokens of a faulty `let` were meant to define.
fn stand_in(tokens: &[(Token, Span)]) -> Option<Statement> {
    let [(Token::Mark(Mark::Let), first), rest @ ..] = tokens else { return None };
    let name = |(token, span): &(Token, Span)| match token {
        Token::Name(name) => Some(Pattern { kind: PatternKind::Name(name.clone()), span: *span }),
        _ => None,
    };
    let span = first.to(rest.last()?.1);
    let head = rest.iter().take_while(|(token, _)| *token != Mark::Equals.into());
    let count = if matches!(rest[0].0, Token::Mark(mark) if mark.opens()) { usize::MAX } else { 1 };
    let pattern =
        Pattern { kind: PatternKind::Tuple(head.filter_map(name).take(count).collect()), span };
    let binding =
        Binding { pattern, parameters: None, value: Expr::new(ExprKind::Error, span), span };
    let definition = Let { recursive: false, bindings: vec![binding], doc: None };
    Some(Statement { kind: StatementKind::Let(definition), span })
}
