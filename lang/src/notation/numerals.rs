//! Numerals with a point or a fraction after them: decimals, uptimals and mixed numbers.
//!
//! `0.102` is a decimal to most people, and the uptimal ↑ + 2·↑³ to CGSuite. A dyadic one is read as a decimal. A point
//! right after a star or a plus starts an uptimal. Any other is refused.

use num_bigint::BigInt;

use super::pieces::Piece::*;
use super::reader::{Reader, Result};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{Expr, ExprKind, Operator, Rational};
use crate::syntax::characters::{decimal, integer};
use crate::syntax::operators::chain;

impl<'a> Reader<'a> {
    /// The digits after a point that is so many pieces ahead.
    pub fn places(&self, ahead: usize) -> Option<&'a str> {
        match (self.peek(ahead), self.peek(ahead + 1)) {
            (Symbol('.'), Digits(places)) if self.gap(ahead + 1).is_empty() => Some(places),
            _ => None,
        }
    }

    /// `2.5`, `.25` or the `.1` of `1+.1`, if one is next.
    pub fn decimal(&mut self) -> Result<Option<Expr>> {
        let start = self.here();
        let (whole, places) = match (self.peek(0), self.places(0), self.places(1)) {
            (_, Some(places), _) => ("", places),
            (Digits(whole), _, Some(places)) if self.gap(1).is_empty() => (whole, places),
            _ => return Ok(None),
        };
        let number = decimal(whole, places);
        let is_added = whole.is_empty() && self.previous(1) == Symbol('+');
        let opener = 1 + usize::from(self.previous(1) == Symbol('-'));
        let is_argument =
            self.previous(opener) == Symbol('(') && self.previous(opener + 1) == Word("uptimal");
        match (is_dyadic(&number), is_added) {
            (false, true) => return self.uptimal(places).map(Some),
            (true, false) => {}
            _ if is_argument => {}
            _ => return Err(ambiguous(start, whole, places)),
        }
        (0..2 + usize::from(!whole.is_empty())).for_each(|_| self.skip());
        Ok(Some(self.number(start, number)))
    }

    /// The `.2` of `*.2`, if one follows the star that was just read. In `2*0.5`, that star may be a product.
    pub fn uptimal_after_star(&mut self, may_multiply: bool) -> Result<Option<Expr>> {
        let Some(places) = self.places(0).filter(|_| self.touches()) else { return Ok(None) };
        let whole = if let Digits(size) = self.previous(1) { size } else { "" };
        if may_multiply && (matches!(whole, "0" | "1") || is_dyadic(&decimal(whole, places))) {
            return Err(ambiguous(self.here(), whole, places));
        }
        self.uptimal(places).map(Some)
    }

    fn uptimal(&mut self, places: &str) -> Result<Expr> {
        let start = self.here();
        (0..2).for_each(|_| self.skip());
        if matches!(self.peek(0), Symbol('-' | '^') | Raised(_)) && self.gap(0).is_empty() {
            return Err(Diagnostic::error(
                self.here(),
                "this could mark a negative digit of the uptimal",
            )
            .with_help(
                "list the digits, as in `uptimal([1, -1])`, or put a space before an operator",
            ));
        }
        self.budget.reserve(places.len() as u64, 4 * size_of::<Expr>())?;
        let digits = places.bytes().map(|digit| self.number(start, BigInt::from(digit - b'0')));
        let digits = self.node(start, ExprKind::List(digits.collect()));
        Ok(self.call(start, "uptimal", digits, None))
    }

    /// `2 1/2`, if it is next.
    pub fn mixed_number(&mut self) -> Option<Expr> {
        let start = self.here();
        let [Digits(whole), Digits(top), Symbol('/'), Digits(bottom)] =
            [0, 1, 2, 3].map(|it| self.peek(it))
        else {
            return None;
        };
        let [whole, top, bottom] = [whole, top, bottom].map(integer);
        let goes_on = matches!(self.peek(4), Raised(_) | Symbol('.' | '/'))
            || self.is_latex && self.peek(4) == Symbol('^');
        if top >= bottom || goes_on || self.gap(1).contains(char::is_control) {
            return None;
        }
        (0..4).for_each(|_| self.skip());
        Some(chain(
            self.number(start, whole),
            Operator::Add,
            start,
            self.number(start, Rational::new(top, bottom)),
        ))
    }
}

fn is_dyadic(number: &Rational) -> bool {
    number.denom().magnitude().count_ones() == 1
}

fn ambiguous(at: Span, whole: &str, places: &str) -> Diagnostic {
    let error = Diagnostic::error(at, "this is ambiguous: a decimal or an uptimal?");
    match whole.len() + places.len() {
        ..40 => error.with_help(format!(
            "write `{}` for the number, or `uptimal(0.{places})` for the uptimal with these digits",
            decimal(whole, places)
        )),
        _ => error,
    }
}
