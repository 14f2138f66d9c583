//! Misère values in Conway's compact notation, such as `*[2[2]321]`.
//!
//! ```text
//! row  = term {term}                       the options; a lone term is itself
//! term = (digit | "<" digits ">" | "&" digits ";" | "(" row ")") {"#" | "[" {term | "#"} "]"}
//! ```
//!
//! CGSuite also takes lists, as in `*[[4,2],4,3]`, where an inner list is the game with those options.

use num_bigint::BigInt;

use super::pieces::Piece::*;
use super::reader::{Reader, Result};
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind, Literal};
use crate::syntax::characters::integer;

impl Reader<'_> {
    /// What follows the star.
    pub fn misere_value(&mut self, start: Span) -> Result<Expr> {
        self.skip();
        let game = match (self.peek(0), self.peek(1)) {
            (Symbol('[' | ']' | '*' | '∗'), _) | (Digits(_), Symbol(',')) => match self.list()? {
                mut games if games.len() == 1 => games.remove(0),
                options => self.of_all(start, "impartial", options),
            },
            _ => self.row(']')?,
        };
        Ok(self.call(start, "misere_canonical", game, None))
    }

    /// The items of a list, after its `[`.
    fn list(&mut self) -> Result<Vec<Expr>> {
        let mut items = Vec::new();
        while !self.eat(Symbol(']')) {
            if !items.is_empty() {
                self.expect(',')?;
            }
            items.push(self.nested(Self::item)?);
        }
        Ok(items)
    }

    fn item(&mut self) -> Result<Expr> {
        let start = self.here();
        match (self.peek(0), self.peek(1)) {
            (Symbol('*' | '∗'), Symbol('[')) => self.value(),
            (Digits(digits), _) => {
                self.skip();
                Ok(self.heap(start, integer(digits)))
            }
            _ if self.eat(Symbol('[')) => {
                self.list().map(|options| self.of_all(start, "impartial", options))
            }
            _ => Err(self.expected("a heap or `[`")),
        }
    }

    fn heap(&self, start: Span, star: BigInt) -> Expr {
        self.node(start, ExprKind::Literal(Box::new(Literal { star, ..Literal::default() })))
    }

    fn row(&mut self, close: char) -> Result<Expr> {
        let (start, mut terms) = (self.here(), Vec::new());
        while terms.is_empty() || !self.eat(Symbol(close)) {
            self.terms(&mut terms)?;
        }
        Ok(if terms.len() == 1 { terms.remove(0) } else { self.of_all(start, "impartial", terms) })
    }

    /// Reads a term, and any digits that run into it.
    fn terms(&mut self, terms: &mut Vec<Expr>) -> Result<()> {
        let start = self.here();
        let mut term = self.atoms(terms)?;
        let mut is_subscript = false;
        for _ in 0..crate::syntax::MOST_NESTING {
            if self.eat(Symbol('#')) {
                term = self.of_all(start, "impartial", vec![term]);
            } else if self.eat(Symbol(if is_subscript { ']' } else { '[' })) {
                is_subscript = !is_subscript;
            } else if is_subscript {
                let mut parts = vec![term];
                let last = self.atoms(&mut parts)?;
                parts.push(last);
                term = self.of_all(start, "disjunctive", parts);
            } else {
                terms.push(term);
                return Ok(());
            }
        }
        Err(crate::syntax::too_deep(start))
    }

    /// A heap or a row in parentheses. Of a run of digits, all but the last go to `earlier`.
    fn atoms(&mut self, earlier: &mut Vec<Expr>) -> Result<Expr> {
        let start = self.here();
        match (self.peek(0), self.peek(1)) {
            (Digits(digits), _) => {
                self.skip();
                self.budget.reserve(digits.len() as u64, 4 * size_of::<Expr>())?;
                earlier.extend(digits.bytes().map(|digit| self.heap(start, (digit - b'0').into())));
                Ok(earlier.pop().expect("there is a digit"))
            }
            (Symbol(open @ ('<' | '&')), Digits(digits)) => {
                (0..2).for_each(|_| self.skip());
                self.expect(if open == '<' { '>' } else { ';' })
                    .map(|()| self.heap(start, integer(digits)))
            }
            _ if self.eat(Symbol('(')) => self.nested(|this| this.row(')')),
            _ => Err(self.expected("a heap or `(`")),
        }
    }

    fn of_all(&self, start: Span, function: &'static str, games: Vec<Expr>) -> Expr {
        self.call(start, function, self.node(start, ExprKind::List(games)), None)
    }
}
