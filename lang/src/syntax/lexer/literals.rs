//! Numerals and game literals: `3`, `0.25`, `1½`, `*2`, `^^*`, `1/2v*`, `2∗3`, `↑²`.
//!
//! In ASCII, `*` and `^` are also operators, so after a numeral they are a suffix only when no
//! operand touches them. The Unicode stars and arrows are never operators.

use num_bigint::BigInt;
use num_traits::Zero;

use super::brackets::Bracket;
use super::{Lexer, word};
use crate::syntax::ast::{Literal, Operator, Rational};
use crate::syntax::characters::{
    arrow, decimal, integer, is_blank, is_line_break, is_minus, is_name_part, is_name_start,
    is_surreal_symbol, subscript, superscript, vulgar_fraction,
};
use crate::syntax::token::{Mark, Token};

/// The arrows and the star of a literal.
#[derive(Default)]
struct Infinitesimal {
    ups: BigInt,
    /// The 2 of `↑²`.
    power: Option<BigInt>,
    star: BigInt,
}

impl<'a> Lexer<'a> {
    /// Reads a numeral, a game literal or a raised exponent, if one starts here.
    pub(super) fn literal(&mut self) -> bool {
        let start = self.at;
        match self.peek() {
            _ if starts_numeral(self.rest()) => {
                if !self.suffixed_numeral(start) {
                    self.plain_numeral();
                }
            }
            Some(c) if is_minus(c) => return self.operand_is_due() && self.suffixed_numeral(start),
            Some('*' | '^' | 'ˆ') if !self.operand_is_due() => return false,
            Some('v') if !is_downs(word(self.rest())) => return false,
            Some('*' | '∗') => self.nimber(),
            Some(c) if matches!(c, '^' | 'ˆ' | 'v') || arrow(c).is_some() => self.arrow_literal(),
            _ => return self.exponent(),
        }
        true
    }

    fn digits(&mut self) -> &'a str {
        self.eat_while(|c| c.is_ascii_digit())
    }

    fn optional_integer(&mut self) -> Option<BigInt> {
        Some(self.digits()).filter(|digits| !digits.is_empty()).map(integer)
    }

    /// The integer in raised or lowered digits, as `plain` reads them.
    fn small_integer(&mut self, plain: fn(char) -> Option<char>) -> Option<BigInt> {
        let digits: String =
            self.eat_while(|c| plain(c).is_some()).chars().flat_map(plain).collect();
        (!digits.is_empty()).then(|| integer(&digits))
    }

    fn exponent(&mut self) -> bool {
        let start = self.at;
        let sign = if self.eat("⁻") { -1 } else { 1 };
        let exponent = self.small_integer(superscript);
        match &exponent {
            Some(exponent) => self.push(start, Token::Superscript(Box::new(exponent * sign))),
            None => self.at = start,
        }
        exponent.is_some()
    }

    /// `12`, `0.25`, `½` or `1½`.
    fn number(&mut self) -> Rational {
        let whole = self.digits();
        if self.eat_before_digit('.') {
            return decimal(whole, self.digits());
        }
        let whole = Rational::from(integer(whole));
        let Some(fraction) = self.peek().and_then(vulgar_fraction) else { return whole };
        self.next();
        whole + fraction
    }

    fn eat_before_digit(&mut self, c: char) -> bool {
        self.rest().strip_prefix(c).is_some_and(starts_with_digit) && self.next().is_some()
    }

    fn plain_numeral(&mut self) {
        let start = self.at;
        let number = self.number();
        let (numeral, name) = (&self.text[start..self.at], word(self.rest()));
        if !name.is_empty() && Token::keyword(name).is_none() {
            self.at += name.len();
            let help = match name.strip_prefix(['e', 'E']).filter(|rest| starts_with_digit(rest)) {
                Some(exponent) => format!("write `{numeral} * 10^{exponent}`"),
                None => format!("write `{numeral} * {name}` or `{numeral} + {name}`"),
            };
            return self.reject(start, "a number needs an operator before a name", help);
        }
        let is_coefficient = self.rest().starts_with(is_surreal_symbol);
        if is_coefficient && self.text[..start].ends_with(['/', '^', 'ˆ']) {
            self.next();
            let help = "put the product, or the number before the symbol, in parentheses";
            return self.reject(start, "this product is ambiguous after `/` or `^`", help);
        }
        self.refuse_value_notation(start);
        self.push(start, Token::Number(Box::new(number)));
        if is_coefficient {
            self.push(self.at, Mark::Coefficient);
        }
    }

    /// In braces, `2*3` may well be pasted from a book or from CGSuite.
    fn refuse_value_notation(&mut self, start: usize) {
        let end = self.at;
        if self.nesting.innermost() == Some(Bracket::Curly) && self.eat_before_digit('*') {
            let (a, b) = (&self.text[start..end], self.digits());
            let message = format!("`{a}*{b}` is ambiguous: books print a sum that way");
            let help = format!("write `{a} + *{b}` for the sum, or `{a} * {b}` for the product");
            if !self.rest().starts_with(['^', 'ˆ']) {
                self.report(self.error(start, message).with_help(help));
            }
            self.at = end;
        }
    }

    /// Reads `1/2v*` or `-1^`, and reads nothing if there is no suffix.
    fn suffixed_numeral(&mut self, start: usize) -> bool {
        let is_negative = self.rest().starts_with(is_minus) && self.next().is_some();
        let found = starts_numeral(self.rest()).then(|| {
            let numerator = self.number();
            let denominator = self.eat_before_digit('/').then(|| integer(self.digits()));
            Some((numerator, denominator, self.at, self.suffix()?))
        });
        let Some((number, denominator, suffix_start, suffix)) = found.flatten() else {
            self.at = start;
            return false;
        };
        let number = match denominator {
            Some(denominator) if denominator.is_zero() => {
                self.reject(start, "division by zero", "a denominator is a positive integer");
                return true;
            }
            Some(denominator) => number / denominator,
            None => number,
        };
        self.refuse_two_readings(start, suffix_start);
        self.push_game(start, if is_negative { -number } else { number }, suffix);
        true
    }

    fn suffix(&mut self) -> Option<Infinitesimal> {
        let start = self.at;
        if self.rest().starts_with(|c| c == '∗' || arrow(c).is_some()) {
            return Some(self.infinitesimal());
        }
        let arrows = [("^^", 2), ("^", 1), ("ˆˆ", 2), ("ˆ", 1), ("vv", -2), ("v", -1)];
        let ups = arrows.into_iter().find(|(arrows, _)| self.eat(arrows)).map(|(_, ups)| ups);
        let star = match ups {
            Some(_) => self.star(),
            None => self.eat("*").then_some(1)?.into(),
        };
        let rest = self.rest();
        let could_be_operator = matches!(&self.text[start..self.at], "*" | "^" | "ˆ");
        let touches = starts_operand(rest) || could_be_operator && rest.starts_with(is_minus);
        let is_star_next = could_be_operator && rest.starts_with(['*', '^', 'ˆ']);
        let ups = ups.unwrap_or(0).into();
        (!touches && !is_star_next).then_some(Infinitesimal { ups, power: None, star })
    }

    /// In `2* -1`, the star could be a suffix or an operator.
    fn refuse_two_readings(&mut self, start: usize, suffix_start: usize) {
        let (number, suffix) = (&self.text[start..suffix_start], &self.text[suffix_start..self.at]);
        let operation = match suffix {
            "*" => "multiply",
            "^" | "ˆ" => "take a power",
            _ => return,
        };
        let next = self.rest().trim_start_matches(|c| is_blank(c) && !is_line_break(c));
        let switch = next.strip_prefix("+-").or(next.strip_prefix('±')).filter(|_| suffix == "*");
        let signed = next.strip_prefix(is_minus).or(switch);
        let help = match signed {
            Some(operand) if starts_operand(operand) || operand.starts_with(['*', '^', 'ˆ']) => {
                let (sign, verb) = if switch.is_some() { ("+-", "add") } else { ("-", "subtract") };
                format!(
                    "write `{number} {suffix} {sign}x` to {operation}, \
                     or `{number}{suffix} {sign} x` to {verb}"
                )
            }
            None if starts_operand(next) && Token::keyword(word(next)).is_none() => format!(
                "write `{number} {suffix} x` to {operation}, or `{number}{suffix} + x` to add"
            ),
            _ => return,
        };
        let message =
            format!("`{number}{suffix}` is ambiguous: is `{suffix}` a game or an operator?");
        self.report(self.error(start, message).with_help(help));
    }

    /// Arrows, then a star; either may be missing.
    fn infinitesimal(&mut self) -> Infinitesimal {
        let arrows = match self.peek() {
            Some(first @ ('^' | 'ˆ' | 'v')) => self.eat_while(|c| c == first),
            _ => self.eat_while(|c| arrow(c).is_some()),
        };
        let count = |c| i64::from(arrow(c).unwrap_or(if c == 'v' { -1 } else { 1 }));
        let mut ups = BigInt::from(arrows.chars().map(count).sum::<i64>());
        let mut power = None;
        if matches!(arrows, "^" | "ˆ" | "v" | "↑" | "↓") {
            power = self.small_integer(superscript);
            if power.is_none() && arrows == "↓" {
                power = self.small_integer(subscript);
            }
            ups *= self.optional_integer().filter(|_| power.is_none()).unwrap_or(1.into());
        }
        Infinitesimal { ups, power, star: self.star() }
    }

    fn star(&mut self) -> BigInt {
        match self.eat("*") || self.eat("∗") {
            true => self.optional_integer().unwrap_or(1.into()),
            false => BigInt::ZERO,
        }
    }

    fn arrow_literal(&mut self) {
        let start = self.at;
        let game = self.infinitesimal();
        let (written, rest) = (&self.text[start..self.at], self.rest());
        if starts_operand(rest) && Token::keyword(word(rest)).is_none() {
            let (message, help) = match written.strip_suffix(['*', '∗']) {
                Some(arrows) => (
                    "after an arrow, `*` takes digits only",
                    format!("write `{arrows} + *n` to add a nimber, or `n * {arrows}` to multiply"),
                ),
                None if rest.starts_with('[') => {
                    ("an arrow takes no index", "`^[n]` is written `up_sum(n)`".into())
                }
                None => {
                    ("an arrow takes digits only", format!("write `n * {written}` to multiply"))
                }
            };
            return self.reject(start, message, help);
        }
        if is_downs(written) {
            let literal = Literal { ups: game.ups, ..Literal::default() };
            return self.push(start, Token::Downs(Box::new(literal)));
        }
        self.push_game(start, Rational::zero(), game);
    }

    /// `*`, `*3`, `*n`, or the star of `*(e)`.
    fn nimber(&mut self) {
        let start = self.at;
        self.next();
        let name = word(self.rest());
        let is_name = name.starts_with(is_name_start) && Token::keyword(name).is_none();
        let size = match self.peek() {
            Some('(') => return self.push(start, Mark::Star),
            Some(c) if is_surreal_symbol(c) => &self.rest()[..c.len_utf8()],
            _ if is_name || starts_with_digit(name) => name,
            _ => "",
        };
        let after = &self.rest()[size.len()..];
        let goes_on =
            after.starts_with(|c| matches!(c, '(' | '[' | '^' | 'ˆ') || superscript(c).is_some());
        if !size.is_empty() && goes_on {
            self.at += size.len();
            let help = "put the whole size in parentheses: `*(...)`, as in `*(f(n))` or `*(2^i)`";
            return self.reject(start, format!("the star would take only `{size}`"), help);
        }
        if !size.is_empty() && !starts_with_digit(size) {
            return self.push(start, Mark::Star);
        }
        let star = self.optional_integer().unwrap_or(1.into());
        self.push_game(start, Rational::zero(), Infinitesimal { star, ..Infinitesimal::default() });
    }

    fn push_game(&mut self, start: usize, number: Rational, game: Infinitesimal) {
        let Infinitesimal { ups, power, star } = game;
        let Some(power) = power else {
            return self.push(start, Token::Literal(Box::new(Literal { number, ups, star })));
        };
        // A power of up is no leaf, so it is spelled out: `1↑²∗` is `(1* + up_power(2))`.
        let tokens = [
            Mark::OpenParen.into(),
            Token::Literal(Box::new(Literal { number, ups: BigInt::ZERO, star })),
            Token::Operator(if ups > BigInt::ZERO { Operator::Add } else { Operator::Subtract }),
            Token::Library("up_power"),
            Mark::OpenParen.into(),
            Token::Number(Box::new(power.into())),
            Mark::CloseParen.into(),
            Mark::CloseParen.into(),
        ];
        tokens.into_iter().for_each(|token| self.push(start, token));
    }
}

/// Whether a word is `v`, `vv` or `v3`, or the like.
fn is_downs(word: &str) -> bool {
    let all = |rest: &str, wanted: fn(char) -> bool| rest.chars().all(wanted);
    word.strip_prefix('v')
        .is_some_and(|rest| all(rest, |c| c == 'v') || all(rest, |c| c.is_ascii_digit()))
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit())
}

fn starts_numeral(text: &str) -> bool {
    starts_with_digit(text) || text.starts_with(|c| vulgar_fraction(c).is_some())
}

/// Whether `text` starts with something that can only be an operand, or a keyword.
fn starts_operand(text: &str) -> bool {
    let is_opener = |c| matches!(c, '(' | '[' | '{' | '"' | '∗') || arrow(c).is_some();
    starts_numeral(text)
        || text.starts_with(|c| is_name_part(c) || is_surreal_symbol(c) || is_opener(c))
}
