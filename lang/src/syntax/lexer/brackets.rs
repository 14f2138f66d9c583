//! Matching brackets, and the limit on nesting.

use super::Lexer;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::Operator;
use crate::syntax::token::{Mark, Token};
use crate::syntax::{MOST_NESTING, too_deep};

#[derive(Default)]
pub struct Nesting {
    open: Vec<Open>,
    /// The token that opened the bracket which closed last.
    last_opener: usize,
    depth: Depth,
}

/// A bound on how deep the parser will be.
#[derive(Clone, Copy, Default)]
struct Depth {
    /// Of the innermost bracket.
    bracket: usize,
    /// Of the `let`, `if`, `do` and `=>` in the current item, which reach to its end.
    keywords: usize,
    /// Of the prefixes and powers in the current term.
    operators: usize,
}

struct Open {
    bracket: Bracket,
    span: Span,
    token: usize,
    outer_depth: Depth,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bracket {
    Round,
    Square,
    Curly,
    /// The braces around an expression in an f-string, which began at `quote`.
    Hole {
        quote: usize,
    },
}

impl Bracket {
    fn closer(self) -> (char, Mark) {
        match self {
            Self::Round => (')', Mark::CloseParen),
            Self::Square => (']', Mark::CloseBracket),
            Self::Curly | Self::Hole { .. } => ('}', Mark::CloseBrace),
        }
    }
}

impl Nesting {
    pub fn depth(&self) -> usize {
        self.depth.total()
    }

    pub fn innermost(&self) -> Option<Bracket> {
        self.open.last().map(|open| open.bracket)
    }
}

impl Depth {
    fn total(self) -> usize {
        self.bracket + self.keywords + self.operators
    }
}

impl Lexer<'_> {
    /// Reads a bracket, if `first` is one.
    pub(super) fn bracket(&mut self, first: char) -> bool {
        match first {
            '(' => self.open(Bracket::Round, Mark::OpenParen),
            '[' => self.open(Bracket::Square, Mark::OpenBracket),
            '{' if self.last_is(Mark::PlusMinus) => self.open(Bracket::Curly, Mark::OpenSwitch),
            '{' => self.open(Bracket::Curly, Mark::OpenBrace),
            ')' | ']' | '}' => self.close(first),
            _ => return false,
        }
        true
    }

    pub(super) fn open(&mut self, bracket: Bracket, mark: Mark) {
        let start = self.at;
        self.next();
        let (token, outer_depth) = (self.out.tokens.len(), self.nesting.depth);
        self.nesting.open.push(Open {
            bracket,
            span: self.span(start..self.at),
            token,
            outer_depth,
        });
        self.nesting.depth = Depth { bracket: outer_depth.total() + 1, ..Depth::default() };
        self.push(start, mark);
    }

    fn close(&mut self, found: char) {
        let start = self.at;
        self.next();
        let Some(open) = self.nesting.open.pop() else {
            return self.report(self.error(start, format!("this `{found}` closes nothing")));
        };
        let (closer, mark) = open.bracket.closer();
        if found != closer {
            let error = self.error(start, format!("expected `{closer}`, found `{found}`"));
            self.report(error.with_label(open.span, "to close this"));
        }
        self.nesting.depth = open.outer_depth;
        self.nesting.last_opener = open.token;
        self.push(start, mark);
        if let Bracket::Hole { quote } = open.bracket {
            self.format_text(quote, self.at);
        }
    }

    /// On meeting `=>`: the brackets before it held parameters, or a list pattern.
    pub(super) fn mark_parameters(&mut self) {
        let opener = match self.out.tokens.last() {
            Some((Token::Mark(Mark::CloseParen), _)) => Mark::OpenParameters,
            Some((Token::Mark(Mark::CloseBracket), _)) => Mark::OpenPattern,
            _ => return,
        };
        self.out.tokens[self.nesting.last_opener].0 = opener.into();
    }

    pub(super) fn count_nesting(&mut self, start: usize, token: &Token) {
        use Mark::*;
        let is_prefix = self.operand_is_due();
        let depth = &mut self.nesting.depth;
        match token {
            Token::Mark(Comma | Semicolon | End) | Token::Bars(_) => {
                *depth = Depth { bracket: depth.bracket, ..Depth::default() }
            }
            Token::Mark(Let | If | Do | Arrow) => depth.keywords += 1,
            Token::Mark(Caret | Not) => depth.operators += 1,
            Token::Mark(PlusMinus) | Token::Operator(Operator::Subtract) if is_prefix => {
                depth.operators += 1
            }
            Token::Mark(And | Or) | Token::Operator(_) | Token::Comparison(_) => {
                depth.operators = 0
            }
            _ => {}
        }
        if depth.total() > MOST_NESTING && !self.out.is_abandoned {
            self.out.is_abandoned = true;
            self.out.diagnostics = vec![too_deep(self.span(start..self.at))];
        }
    }

    pub(super) fn report_unclosed(&mut self) {
        let Some(open) = self.nesting.open.pop() else { return };
        // An open string has swallowed the closers, and has been reported.
        if self.out.is_abandoned || self.out.is_unclosed {
            return;
        }
        self.out.is_unclosed = true;
        let (opener, (closer, _)) = (&self.text[open.span.range()], open.bracket.closer());
        let error = Diagnostic::error(open.span, format!("this `{opener}` is never closed"));
        self.report(error.with_caption(format!("expected a `{closer}` to match it")));
    }
}
