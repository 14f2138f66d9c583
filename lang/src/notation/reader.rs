//! A place among the pieces of a text, from which the grammar reads on.

use std::collections::HashSet;

use cgt_runtime::Budget;
use cgt_runtime::store::budget::{Budgeted, descend};

use super::pieces::Piece::{self, *};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind, Rational};
use crate::syntax::{MOST_NESTING, too_deep};

pub type Result<T> = std::result::Result<T, Diagnostic>;

pub struct Reader<'a> {
    pub pieces: Vec<(Piece<'a>, Span)>,
    pub text: &'a str,
    pub at: usize,
    depth: usize,
    /// The names that the text gives to nodes of a loopy game.
    pub labels: HashSet<&'a str>,
    pub is_latex: bool,
    /// Where the last `omega` or `eps` was.
    pub last_surreal: Option<usize>,
    pub budget: &'a Budget,
}

impl Budgeted for Reader<'_> {
    fn budget(&self) -> &Budget {
        self.budget
    }
}

impl<'a> Reader<'a> {
    pub fn new(
        pieces: Vec<(Piece<'a>, Span)>,
        text: &'a str,
        is_latex: bool,
        budget: &'a Budget,
    ) -> Self {
        let label = |pair: &[(Piece<'a>, Span)]| match *pair {
            [(Word(name), _), (Symbol('{' | '='), _)] if name != "in" => Some(name),
            _ => None,
        };
        let labels = pieces.windows(2).filter_map(label).collect();
        Self { pieces, text, at: 0, depth: 0, labels, is_latex, last_surreal: None, budget }
    }

    pub fn peek(&self, ahead: usize) -> Piece<'a> {
        self.pieces.get(self.at + ahead).map_or(End, |(piece, _)| *piece)
    }

    /// The piece so many before the next.
    pub fn previous(&self, back: usize) -> Piece<'a> {
        self.at.checked_sub(back).map_or(End, |at| self.pieces[at].0)
    }

    /// The text between the piece that is so far ahead and the one before it.
    pub fn gap(&self, ahead: usize) -> &'a str {
        let [before, after] = [self.at + ahead - 1, self.at + ahead].map(|at| self.pieces[at].1);
        &self.text[before.end as usize..after.start as usize]
    }

    /// Where the next piece is.
    pub fn here(&self) -> Span {
        self.pieces[self.at].1
    }

    /// From `start` through the last piece read.
    pub fn since(&self, start: Span) -> Span {
        start.to(self.pieces[self.at - 1].1)
    }

    /// Whether nothing parts the next piece from the last. To LaTeX, spaces are nothing.
    pub fn touches(&self) -> bool {
        self.is_latex || self.gap(0).is_empty()
    }

    pub fn skip(&mut self) {
        self.at += 1;
    }

    pub fn eat(&mut self, piece: Piece) -> bool {
        let found = self.peek(0) == piece;
        self.at += usize::from(found);
        found
    }

    pub fn expect(&mut self, symbol: char) -> Result<()> {
        if self.eat(Symbol(symbol)) { Ok(()) } else { Err(self.expected(&format!("`{symbol}`"))) }
    }

    pub fn expected(&self, wanted: &str) -> Diagnostic {
        let found = match self.peek(0) {
            End => "the end".into(),
            _ => format!("`{}`", &self.text[self.here().range()]),
        };
        Diagnostic::error(self.here(), format!("expected {wanted}, found {found}"))
    }

    pub fn node(&self, start: Span, kind: ExprKind) -> Expr {
        Expr::new(kind, self.since(start))
    }

    pub fn number(&self, start: Span, number: impl Into<Rational>) -> Expr {
        self.node(start, ExprKind::Number(Box::new(number.into())))
    }

    /// Reads one level further in.
    pub fn nested(&mut self, read: impl FnOnce(&mut Self) -> Result<Expr>) -> Result<Expr> {
        if self.depth > MOST_NESTING {
            return Err(too_deep(self.here()));
        }
        self.depth += 1;
        let inner = descend(self, read);
        self.depth -= 1;
        inner
    }
}
