//! What value notation adds to a number by writing it alongside: arrows, stars, tinies and names.

use num_bigint::BigInt;

use super::pieces::Piece::*;
use super::reader::{Reader, Result};
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{Argument, Expr, ExprKind, Literal, Operator};
use crate::syntax::characters::{integer, subscript};
use crate::syntax::operators::chain;

/// The library's games that a text may name.
const NAMES: [&str; 19] = [
    "star", "up", "down", "on", "off", "over", "under", "dud", "upon", "uponth", "tis", "tisn",
    "hot", "ono", "oof", "hi", "lo", "ace", "deuce",
];

impl Reader<'_> {
    /// `sum`, plus whatever is written alongside it.
    pub fn addends(&mut self, mut sum: Expr) -> Result<Expr> {
        while let Some(addend) = self.addend(false)? {
            sum = chain(sum, Operator::Add, addend.span, addend);
        }
        Ok(sum)
    }

    pub fn addend(&mut self, is_first: bool) -> Result<Option<Expr>> {
        let start = self.here();
        Ok(Some(match self.peek(0) {
            _ if self.starts_tiny() => self.tiny(start)?,
            Symbol('^') if self.is_latex && !is_first && matches!(self.peek(1), Digits(_)) => {
                return Err(Diagnostic::error(
                    start,
                    "in LaTeX this is an exponent, and only a number has one",
                ));
            }
            Arrow(_) | Symbol('^') => self.arrows(start)?,
            Symbol(star @ ('*' | '∗')) => self.star(start, is_first || star == '∗')?,
            Word(word) if word != "in" && (is_first || self.touches()) => {
                self.named(start, word)?
            }
            _ => return Ok(None),
        }))
    }

    pub fn starts_tiny(&self) -> bool {
        matches!(
            (self.peek(0), self.peek(1)),
            (Symbol('⧾' | '⧿'), _) | (Symbol('+' | '-'), Symbol('_') | Lowered(_))
        )
    }

    /// `+_2`, `-_{1|0}` or `⧾₂`.
    fn tiny(&mut self, start: Span) -> Result<Expr> {
        let name = if matches!(self.peek(0), Symbol('+' | '⧾')) { "tiny" } else { "miny" };
        self.skip();
        self.subscripted(start, name)
    }

    /// The same after its sign or its name. Read aloud, it is `tiny-3`.
    fn subscripted(&mut self, start: Span, name: &'static str) -> Result<Expr> {
        if matches!(self.previous(1), Word(_)) && self.gap(0).is_empty() && self.eat(Symbol('-')) {
            let subscript =
                if self.starts_factor() { self.nested(Self::product)? } else { self.argument()? };
            if matches!(self.peek(0), Symbol('*' | '∗' | '^') | Arrow(_)) {
                return Err(Diagnostic::error(
                    self.here(),
                    "this is ambiguous: is it inside the subscript?",
                )
                .with_help(format!("write `{name}(1*)` or `{name}(1) + *`")));
            }
            return Ok(self.call(start, name, subscript, None));
        }
        let subscript = self.lowered().map(Ok).unwrap_or_else(|| {
            self.eat(Symbol('_'));
            self.argument()
        })?;
        Ok(self.call(start, name, subscript, None))
    }

    fn lowered(&mut self) -> Option<Expr> {
        let (Lowered(lowered), start) = (self.peek(0), self.here()) else { return None };
        self.skip();
        Some(
            self.number(start, integer(&lowered.chars().filter_map(subscript).collect::<String>())),
        )
    }

    fn count(&mut self) -> Option<BigInt> {
        let Digits(digits) = self.peek(0) else { return None };
        self.touches().then(|| {
            self.skip();
            integer(digits)
        })
    }

    fn arrows(&mut self, start: Span) -> Result<Expr> {
        let arrow = self.peek(0);
        let each = if let Arrow(ups) = arrow { ups } else { 1 };
        let mut ups = BigInt::ZERO;
        while self.eat(arrow) {
            ups += each;
        }
        if ups.magnitude().bits() == 1 {
            match self.up_power(start)? {
                Some(power) if each > 0 => return Ok(power),
                Some(power) => return Ok(self.node(start, ExprKind::Negate(Box::new(power)))),
                None => ups *= self.count().unwrap_or(1.into()),
            }
        }
        Ok(self.node(start, ExprKind::Literal(Box::new(Literal { ups, ..Literal::default() }))))
    }

    /// What follows the arrow in `^<2>`, `^[2]`, `↑²`, `\uparrow^{[2]}` and `\downarrow_2`.
    fn up_power(&mut self, start: Span) -> Result<Option<Expr>> {
        let is_scripted = self.eat(Symbol('^')) || self.eat(Symbol('_'));
        let is_grouped = is_scripted && self.eat(Symbol('{'));
        let (is_sum, exponent) = match self.peek(0) {
            Symbol(open @ ('<' | '[')) => {
                self.skip();
                let exponent = self.value()?;
                self.expect(if open == '<' { '>' } else { ']' })?;
                (open == '[', exponent)
            }
            Raised(raised) => {
                self.skip();
                (false, self.raised(start, raised)?)
            }
            _ if is_grouped => (false, self.value()?),
            _ if is_scripted => (false, self.argument()?),
            _ => match self.lowered() {
                Some(exponent) => (false, exponent),
                None => return Ok(None),
            },
        };
        if is_grouped {
            self.expect('}')?;
        }
        Ok(Some(match (&exponent.kind, is_sum) {
            (ExprKind::Library("on"), true) => self.node(start, ExprKind::Library("upon")),
            (ExprKind::Library("on"), false) => self.node(start, ExprKind::Library("uponth")),
            _ => self.call(start, if is_sum { "up_sum" } else { "up_power" }, exponent, None),
        }))
    }

    /// `*` or `*3`, and where the star cannot be a product, `*omega` and `*(omega+1)` too.
    fn star(&mut self, start: Span, is_only_a_game: bool) -> Result<Expr> {
        self.skip();
        let size = match self.peek(0) {
            Symbol('[') => return self.misere_value(start),
            Surreal(_) | Symbol('(' | '{') if is_only_a_game => Some(self.argument()?),
            Symbol('_') => {
                self.skip();
                Some(self.argument()?)
            }
            // In the language, `2*^` and `2*tiny(1)` are products.
            Symbol('^') | Arrow(_) | Word("tiny" | "miny") if !is_only_a_game => {
                return Err(Diagnostic::error(start, "this could be a game or an operator")
                    .with_help("write `+` between games to add, or `·` to multiply"));
            }
            _ => self.lowered(),
        };
        let kind = match size {
            Some(size) => ExprKind::Nimber(Box::new(size)),
            None => {
                let star = self.count().unwrap_or(1.into());
                ExprKind::Literal(Box::new(Literal { star, ..Literal::default() }))
            }
        };
        let nimber = self.node(start, kind);
        Ok(match self.uptimal_after_star(!is_only_a_game)? {
            Some(uptimal) => chain(nimber, Operator::Add, start, uptimal),
            None => nimber,
        })
    }

    fn named(&mut self, start: Span, word: &str) -> Result<Expr> {
        self.skip();
        if self.labels.contains(word) {
            return Ok(self.node(start, ExprKind::Name(word.into())));
        }
        let lowercase = word.to_lowercase();
        let (name, arity) = match lowercase.as_str() {
            "tiny" | "miny" if matches!(self.peek(0), Symbol('-' | '_') | Lowered(_)) => {
                return self.subscripted(start, if lowercase == "tiny" { "tiny" } else { "miny" });
            }
            "tiny" => ("tiny", 1),
            "miny" => ("miny", 1),
            "up_power" => ("up_power", 1),
            "up_sum" => ("up_sum", 1),
            "uptimal" => ("uptimal", 1),
            "infinity" => {
                let values = self.bracketed('(', ')')?;
                return Ok(self.call(
                    start,
                    "infinity",
                    self.node(start, ExprKind::List(values)),
                    None,
                ));
            }
            "pow" => ("up_power", 2),
            "powto" => ("up_sum", 2),
            _ => {
                let name = NAMES.into_iter().find(|name| *name == lowercase);
                let unknown = || Diagnostic::error(start, format!("`{word}` names no game"));
                return Ok(self.node(start, ExprKind::Library(name.ok_or_else(unknown)?)));
            }
        };
        let mut arguments = self.bracketed('(', ')')?;
        let count = arguments.len();
        let Some(last) = arguments.pop().filter(|_| count == arity) else {
            let wanted = if arity == 1 { "one argument" } else { "two arguments" };
            return Err(Diagnostic::error(start, format!("`{word}` takes {wanted}")));
        };
        Ok(self.call(start, name, last, arguments.pop()))
    }

    /// A call of one of the library's functions.
    pub fn call(&self, start: Span, name: &'static str, value: Expr, base: Option<Expr>) -> Expr {
        let base = base.map(|value| Argument { name: Some(("base".into(), value.span)), value });
        let arguments = [Argument { name: None, value }].into_iter().chain(base).collect();
        let function = Box::new(self.node(start, ExprKind::Library(name)));
        self.node(start, ExprKind::Call(function, arguments))
    }
}
