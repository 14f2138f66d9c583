//! Sums, products and braces in value notation.

use num_bigint::BigInt;

use super::pieces::Piece::*;
use super::reader::{Reader, Result};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{Binding, Expr, ExprKind, Let, Link, Operator, Pattern, PatternKind};
use crate::syntax::characters::{integer, superscript, vulgar_fraction};
use crate::syntax::operators::{chain, power};
use crate::syntax::slashes::{Slash, impartial, nest};

impl Reader<'_> {
    pub fn whole(mut self) -> Result<Expr> {
        let value = self.unbraced()?;
        if self.peek(0) == End { Ok(value) } else { Err(self.expected("the end")) }
    }

    /// One value, or a game without its outer braces, such as `4||2|0`.
    fn unbraced(&mut self) -> Result<Expr> {
        let start = self.here();
        match self.slashed()? {
            (mut values, _) if values.len() == 1 => refuse_pass(&values).map(|()| values.remove(0)),
            (values, _) if values.is_empty() => Err(self.expected("a game")),
            _ => Err(Diagnostic::error(start, "expected one game, found several")
                .with_help("a list goes in square brackets")),
        }
    }

    pub fn value(&mut self) -> Result<Expr> {
        self.nested(|this| {
            if this.peek(0) == Word("let") && this.peek(1) == Word("rec") {
                return this.definitions();
            }
            let (first, span) = (this.sum()?, this.here());
            let operator = match this.peek(0) {
                Symbol('&') => Operator::Sides,
                Symbol('÷') if this.text[span.range()].starts_with('\\') => Operator::Divide,
                _ => return Ok(first),
            };
            this.skip();
            Ok(chain(first, operator, span, this.sum()?))
        })
    }

    /// Values between commas, up to a bar or a closing bracket.
    pub fn values(&mut self) -> Result<Vec<Expr>> {
        let mut values = Vec::new();
        while !matches!(self.peek(0), Bars(_) | Symbol('}' | ')' | ']') | End) {
            let start = self.here();
            let is_alone = matches!(self.peek(1), Bars(_) | Symbol(',' | '}'));
            values.push(match is_alone && self.eat(Word("pass")) {
                true => self.node(start, ExprKind::Pass),
                false => self.value()?,
            });
            if !self.eat(Symbol(',')) {
                break;
            }
        }
        Ok(values)
    }

    /// `let rec a = ..., b = ... in a`.
    fn definitions(&mut self) -> Result<Expr> {
        let start = self.here();
        self.at += 2;
        let mut bindings = Vec::new();
        while bindings.is_empty() || self.eat(Symbol(',')) {
            let (Word(name), span) = (self.peek(0), self.here()) else {
                return Err(self.expected("a name"));
            };
            self.skip();
            self.expect('=')?;
            bindings.push(binding(name, span, self.value()?));
        }
        if !self.eat(Word("in")) {
            return Err(self.expected("`in`"));
        }
        let body = self.value()?;
        Ok(self.node(start, let_rec(bindings, body)))
    }

    /// A term such as `1*` may be a chain itself, and stays one term.
    fn sum(&mut self) -> Result<Expr> {
        let (start, first, mut links) = (self.here(), self.term()?, Vec::new());
        // A minus stays with its term, to which it matters: `ω-1↑` is ω + (−1 + ↑).
        while let (Symbol('+' | '-' | '±'), span) = (self.peek(0), self.here()) {
            self.eat(Symbol('+'));
            links.push(Link { operator: Operator::Add, span, operand: self.term()? });
        }
        // The signs of a series have to be known as they were written.
        if self.previous(1) == Symbol('…') {
            links = links.into_iter().map(subtraction).collect();
        }
        Ok(if links.is_empty() {
            first
        } else {
            self.node(start, ExprKind::Chain(first.into(), links))
        })
    }

    fn term(&mut self) -> Result<Expr> {
        let (start, first) = (self.here(), self.at);
        if self.eat(Symbol('±')) {
            return self.nested(|this| this.switch(start));
        }
        let is_negative = !self.starts_tiny() && self.eat(Symbol('-'));
        let signed = |this: &Self, game| match is_negative {
            true => this.node(start, ExprKind::Negate(Box::new(game))),
            false => game,
        };
        if self.eat(Symbol('…')) {
            return Ok(signed(self, self.node(start, ExprKind::Dots)));
        }
        if !self.starts_factor() {
            let addend = self.addend(true)?.ok_or_else(|| self.expected("a game"))?;
            let sum = self.addends(addend)?;
            return Ok(signed(self, sum));
        }
        let product = self.product()?;
        let is_surreal = self.last_surreal.is_some_and(|at| at >= first);
        let follows_bracket = matches!(self.pieces[self.at - 1].0, Symbol('}' | ')'));
        let could_be_operator = match (self.peek(0), self.peek(1)) {
            (Symbol('*'), Digits(_)) => is_surreal,
            (Symbol('^'), Digits(_) | Symbol('<' | '[')) => follows_bracket,
            _ => false,
        };
        if could_be_operator {
            let error = Diagnostic::error(self.here(), "this could be a game or an operator");
            return Err(error.with_help("put a `+` before a game; a multiple is written `2*omega`"));
        }
        self.refuse_power()?;
        self.addends(signed(self, product))
    }

    /// CGSuite prints 3/2 + 3·↑ as `3/2^3`, which is also how anybody types 3/8. It prints no other denominator
    /// that is likely to be a base.
    fn refuse_power(&self) -> Result<()> {
        let is_power = match [self.previous(2), self.previous(1), self.peek(0), self.peek(1)] {
            [Symbol('/'), Digits(base), Symbol('^'), Digits(_)] => {
                base == "2" || integer(base).magnitude().count_ones() != 1
            }
            [_, Digits(_), Symbol('^' | '*'), Symbol('-')] => {
                matches!(self.peek(2), Digits(_))
                    && self.gap(1).is_empty()
                    && self.gap(2).is_empty()
            }
            _ => false,
        };
        let error = || {
            Diagnostic::error(
                self.here(),
                "this is ambiguous: a game that is added, or an operator?",
            )
        };
        match is_power {
            true => Err(error().with_help("write `3/2 + ^3` or `3/2↑3` for the sum, `3/2³` for the power, and `2·(-3)` for a product")),
            false => Ok(()),
        }
    }

    /// What follows `±`.
    fn switch(&mut self, start: Span) -> Result<Expr> {
        let items = match self.peek(0) {
            Symbol('{') => self.sides()?.0,
            Symbol('(') => self.bracketed('(', ')')?,
            _ => vec![self.term()?],
        };
        refuse_pass(&items)?;
        self.addends(self.node(start, ExprKind::PlusMinus(items)))
    }

    pub fn bracketed(&mut self, open: char, close: char) -> Result<Vec<Expr>> {
        self.expect(open)?;
        let values = self.values()?;
        refuse_pass(&values)?;
        self.expect(close).map(|()| values)
    }

    pub fn product(&mut self) -> Result<Expr> {
        let first = self.at;
        if let Some(number) = self.mixed_number() {
            return Ok(number);
        }
        let mut product = self.factor()?;
        loop {
            let span = self.here();
            let operator = match (self.peek(0), self.peek(1)) {
                (Symbol('/'), _) => Operator::Divide,
                (Symbol('·'), _) | (Symbol('*'), Surreal(_)) => Operator::Multiply,
                // `2ω`, `ω2` and `(ω + 1)(ω − 1)` are products, but `1/2ω` could be either of two.
                (next @ (Surreal(_) | Symbol('(' | '√') | Digits(_)), _)
                    if !self.text[..self.pieces[self.at - 1].1.start as usize].ends_with('/')
                        && (!matches!(next, Digits(_))
                            || self.last_surreal.is_some_and(|at| at >= first)) =>
                {
                    product = chain(product, Operator::Multiply, span, self.factor()?);
                    continue;
                }
                _ => return Ok(product),
            };
            self.skip();
            let factor = match self.starts_factor() {
                true => self.factor()?,
                false => self.addend(true)?.ok_or_else(|| self.expected("a game"))?,
            };
            product = chain(product, operator, span, factor);
        }
    }

    pub fn starts_factor(&self) -> bool {
        match self.peek(0) {
            Symbol('.') => self.places(0).is_some(),
            Digits(_) | Surreal(_) | Fraction | Symbol('(' | '{' | '[' | '∅' | '√') => true,
            Symbol(c) => vulgar_fraction(c).is_some(),
            Word(word) => word != "in" && self.peek(1) == Symbol('{'),
            _ => false,
        }
    }

    pub fn factor(&mut self) -> Result<Expr> {
        let is_corridor =
            matches!([0, 1, 2].map(|it| self.peek(it)), [Digits("0"), Symbol('^'), Digits(_)])
                && (matches!(self.peek(3), Bars(_))
                    || matches!(
                        (self.previous(1), self.peek(3)),
                        (Bars(_), Symbol('}' | ')') | End)
                    ));
        let takes_exponent = self.is_latex || is_corridor || matches!(self.peek(0), Surreal(_));
        let (base, start) = (self.base()?, self.here());
        match (self.peek(0), self.peek(1)) {
            (Raised(raised), _) => {
                self.skip();
                Ok(power(base, self.raised(start, raised)?))
            }
            (Symbol('^'), Digits(_) | Surreal(_) | Fraction | Symbol('(' | '{' | '-'))
                if takes_exponent =>
            {
                self.skip();
                Ok(power(base, self.argument()?))
            }
            _ => Ok(base),
        }
    }

    pub fn raised(&self, start: Span, raised: &str) -> Result<Expr> {
        let digits: String = raised.chars().filter_map(superscript).collect();
        if digits.is_empty() {
            return Err(self.expected("an exponent"));
        }
        let sign = if raised.starts_with('⁻') { -1 } else { 1 };
        Ok(self.number(start, integer(&digits) * sign))
    }

    /// An exponent, a subscript or half of a `\frac`.
    pub fn argument(&mut self) -> Result<Expr> {
        let start = self.here();
        match self.peek(0) {
            Symbol('{') => self.braces(true),
            Symbol('-') => {
                self.skip();
                let positive = self.nested(Self::argument)?;
                Ok(self.node(start, ExprKind::Negate(Box::new(positive))))
            }
            _ if self.starts_factor() => self.nested(Self::factor),
            _ => self.nested(|this| this.addend(true)?.ok_or_else(|| this.expected("a game"))),
        }
    }

    fn base(&mut self) -> Result<Expr> {
        let start = self.here();
        if let Some(number) = self.decimal()? {
            return Ok(number);
        }
        match self.peek(0) {
            Symbol('{') => self.braces(self.is_latex),
            Symbol('[') => {
                self.bracketed('[', ']').map(|items| self.node(start, ExprKind::List(items)))
            }
            Symbol('(') => {
                self.skip();
                let inner = self.unbraced()?;
                self.expect(')').map(|()| inner)
            }
            Symbol('∅') => {
                self.skip();
                Ok(self.node(start, ExprKind::List(Vec::new())))
            }
            Symbol('√') => {
                self.skip();
                let mut degree = self.number(start, BigInt::from(2));
                if self.eat(Symbol('[')) {
                    degree = self.value()?;
                    self.expect(']')?;
                }
                let exponent =
                    chain(self.number(start, BigInt::from(1)), Operator::Divide, start, degree);
                Ok(power(self.argument()?, exponent))
            }
            Word(label) => {
                self.skip();
                let bindings = vec![binding(label, start, self.braces(false)?)];
                Ok(self
                    .node(start, let_rec(bindings, Expr::new(ExprKind::Name(label.into()), start))))
            }
            Surreal(name) => {
                self.last_surreal = Some(self.at);
                self.skip();
                Ok(self.node(start, ExprKind::Library(name)))
            }
            Digits(digits) => {
                self.skip();
                let whole = self.number(start, integer(digits));
                // `1\frac12` is a mixed number, but `2\frac{\omega}{3}` a product.
                let first = self.at;
                let Some(part) = self.fraction()? else { return Ok(whole) };
                let is_surreal = self.last_surreal.is_some_and(|at| at >= first);
                Ok(chain(
                    whole,
                    if is_surreal { Operator::Multiply } else { Operator::Add },
                    start,
                    part,
                ))
            }
            _ => self.fraction()?.ok_or_else(|| self.expected("a number")),
        }
    }

    /// `½` or `\frac12`, if one is next.
    fn fraction(&mut self) -> Result<Option<Expr>> {
        let start = self.here();
        if self.eat(Fraction) {
            let (numerator, denominator) = (self.argument()?, self.argument()?);
            return Ok(Some(chain(numerator, Operator::Divide, start, denominator)));
        }
        let Symbol(c) = self.peek(0) else { return Ok(None) };
        Ok(vulgar_fraction(c).map(|fraction| {
            self.skip();
            self.number(start, fraction)
        }))
    }

    /// A game in braces, or where LaTeX allows it, a mere group.
    fn braces(&mut self, may_group: bool) -> Result<Expr> {
        let start = self.here();
        let (mut inside, has_bar) = self.sides()?;
        let is_group =
            may_group && inside.len() == 1 && !self.text[start.range()].starts_with('\\');
        if !has_bar && !is_group {
            return impartial(inside, self.since(start));
        }
        refuse_pass(&inside)?;
        Ok(self.node(start, inside.remove(0).into_kind()))
    }

    /// What is between braces, and whether it has a bar, in which case it is one game.
    fn sides(&mut self) -> Result<(Vec<Expr>, bool)> {
        self.expect('{')?;
        let sides = self.slashed()?;
        self.expect('}').map(|()| sides)
    }

    fn slashed(&mut self) -> Result<(Vec<Expr>, bool)> {
        let (first, mut rest) = (self.values()?, Vec::new());
        while let (Bars(bars), span) = (self.peek(0), self.here()) {
            self.skip();
            rest.push((Slash { bars, span }, self.values()?));
        }
        let has_bar = !rest.is_empty();
        Ok((nest(first, rest)?, has_bar))
    }
}

/// The same link, with a minus that was written before its whole term as the operator.
fn subtraction(Link { operator, span, operand }: Link<Operator>) -> Link<Operator> {
    let whole = operand.span;
    match operand.into_kind() {
        ExprKind::Negate(term) if whole.start == span.start => {
            Link { operator: Operator::Subtract, span, operand: *term }
        }
        kind => Link { operator, span, operand: Expr::new(kind, whole) },
    }
}

fn refuse_pass(values: &[Expr]) -> Result<()> {
    match values.iter().find(|value| matches!(value.kind, ExprKind::Pass)) {
        Some(pass) => Err(Diagnostic::error(pass.span, "`pass` can only be an option of a game")),
        None => Ok(()),
    }
}

fn binding(name: &str, span: Span, value: Expr) -> Binding {
    let pattern = Pattern { kind: PatternKind::Name(name.into()), span };
    Binding { pattern, parameters: None, value, span }
}

fn let_rec(bindings: Vec<Binding>, body: Expr) -> ExprKind {
    ExprKind::LetIn(Box::new(Let { recursive: true, bindings, doc: None }), Box::new(body))
}
