//! The pieces of value notation, the same whether they were written in ASCII, Unicode or LaTeX.

use std::ops::Range;

use crate::diagnostic::Diagnostic;
use crate::source::{SourceId, Span};
use crate::syntax::characters::{arrow, is_blank, is_minus, subscript, superscript};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece<'a> {
    Digits(&'a str),
    Raised(&'a str),
    Lowered(&'a str),
    Word(&'a str),
    /// `omega` or `eps`.
    Surreal(&'static str),
    /// So many ups. An ASCII `^` is a `Symbol`, since it may also raise to a power.
    Arrow(i32),
    Bars(usize),
    /// `\frac`.
    Fraction,
    /// `*` is the ASCII star, which may also multiply, and `∗` is any other.
    Symbol(char),
    End,
}

use Piece::*;

/// LaTeX that only adjusts the look.
const LOOKS: [&str; 27] = [
    "left",
    "right",
    "middle",
    "big",
    "Big",
    "bigg",
    "Bigg",
    "bigl",
    "bigr",
    "bigm",
    "Bigl",
    "Bigr",
    "Bigm",
    "quad",
    "qquad",
    "text",
    "textbf",
    "textsc",
    "mathrm",
    "mathbf",
    "mathsf",
    "mathord",
    "mathbin",
    "mathop",
    "operatorname",
    "boldsymbol",
    "displaystyle",
];

/// The pieces of a text, and then `End`.
pub fn pieces(text: &str, is_latex: bool) -> Result<Vec<(Piece<'_>, Span)>, Diagnostic> {
    let mut scanner = Scanner { text, is_latex, at: 0, pieces: Vec::new() };
    while let Some(first) = scanner.next() {
        let start = scanner.at - first.len_utf8();
        if let Some(piece) = scanner.piece(start, first)? {
            scanner.push(piece, start);
        }
    }
    scanner.push(End, text.len());
    Ok(scanner.pieces)
}

struct Scanner<'a> {
    text: &'a str,
    is_latex: bool,
    at: usize,
    pieces: Vec<(Piece<'a>, Span)>,
}

impl<'a> Scanner<'a> {
    fn next(&mut self) -> Option<char> {
        self.text[self.at..].chars().next().inspect(|c| self.at += c.len_utf8())
    }

    /// The text from `start` through the characters that are `wanted`.
    fn run(&mut self, start: usize, wanted: impl Fn(char) -> bool) -> &'a str {
        self.at = self.text.len() - self.text[self.at..].trim_start_matches(wanted).len();
        &self.text[start..self.at]
    }

    fn push(&mut self, piece: Piece<'a>, start: usize) {
        let here = span(start..self.at);
        match (self.pieces.as_mut_slice(), piece) {
            ([.., (Bars(run), earlier)], Bars(more))
                if earlier.end == here.start || self.is_latex =>
            {
                (*run, *earlier) = (*run + more, earlier.to(here));
            }
            ([.., (sign @ Symbol('+'), plus)], Symbol('-')) if plus.end == here.start => {
                (*sign, *plus) = (Symbol('±'), plus.to(here));
            }
            // LaTeX wraps a symbol in a group to set its font or spacing: `{\ast}2`, `\mathbf{on}`.
            ([.., (Symbol('{'), _), (Word(_) | Arrow(_) | Symbol('∗' | '*'), _)], Symbol('}'))
                if self.is_latex && !self.text[start..].starts_with('\\') =>
            {
                self.pieces.swap_remove(self.pieces.len() - 2);
            }
            _ => self.pieces.push((piece, here)),
        }
    }

    fn piece(&mut self, start: usize, first: char) -> Result<Option<Piece<'a>>, Diagnostic> {
        Ok(Some(match first {
            '\\' => return self.command(start),
            '$' | '\'' | '~' => return Ok(None),
            _ if is_blank(first) => return Ok(None),
            // Without braces, each argument of `\frac12` is one digit.
            '0'..='9' => match self.pieces[..] {
                [.., (Fraction, _)] | [.., (Fraction, _), (Digits(_), _)] => {
                    Digits(&self.text[start..self.at])
                }
                _ => Digits(self.run(start, |c| c.is_ascii_digit())),
            },
            'a'..='z' | 'A'..='Z' => self.word(start),
            'ω' => Surreal("omega"),
            'ε' | 'ϵ' => Surreal("eps"),
            '|' | '∣' => Bars(1),
            '‖' | '∥' => Bars(2),
            '⋅' | '×' => Symbol('·'),
            'ˆ' => Symbol('^'),
            '⋆' => Symbol('∗'),
            '⁄' => Symbol('/'),
            '⟨' => Symbol('<'),
            '⟩' => Symbol('>'),
            _ if is_minus(first) => Symbol('-'),
            _ if first == '⁻' || superscript(first).is_some() => {
                Raised(self.run(start, |c| superscript(c).is_some()))
            }
            _ if subscript(first).is_some() => Lowered(self.run(start, |c| subscript(c).is_some())),
            _ => arrow(first).map_or(Symbol(first), Arrow),
        }))
    }

    fn word(&mut self, start: usize) -> Piece<'a> {
        let letters = self.run(start, |c| c.is_ascii_alphabetic());
        if letters.bytes().all(|letter| letter == b'v') {
            self.at = start + 1;
            return Arrow(-1);
        }
        match letters {
            "omega" => Surreal("omega"),
            "eps" => Surreal("eps"),
            "up" => Word(self.run(start, |c| c.is_ascii_alphabetic() || c == '_')),
            _ => Word(self.run(start, |c| c.is_ascii_digit())),
        }
    }

    fn command(&mut self, start: usize) -> Result<Option<Piece<'a>>, Diagnostic> {
        if self.next().is_some_and(|c| c.is_ascii_alphabetic()) {
            self.run(start, |c| c.is_ascii_alphabetic());
        }
        Ok(Some(match &self.text[start + 1..self.at] {
            "{" | "lbrace" => Symbol('{'),
            "}" | "rbrace" => Symbol('}'),
            "mid" | "vert" => Bars(1),
            "|" | "Vert" | "parallel" => Bars(2),
            "ast" | "star" => Symbol('∗'),
            "uparrow" => Arrow(1),
            "Uparrow" => Arrow(2),
            "downarrow" => Arrow(-1),
            "Downarrow" => Arrow(-2),
            "pm" => Symbol('±'),
            "cdot" | "times" => Symbol('·'),
            "&" => Symbol('&'),
            "langle" => Symbol('<'),
            "rangle" => Symbol('>'),
            "omega" => Surreal("omega"),
            "epsilon" | "varepsilon" => Surreal("eps"),
            "frac" | "tfrac" | "dfrac" => Fraction,
            "," | ";" | ":" | "!" | " " | "(" | ")" | "[" | "]" => return Ok(None),
            name if LOOKS.contains(&name) => return Ok(None),
            name => {
                let message = format!("unknown LaTeX command `\\{name}`");
                return Err(Diagnostic::error(span(start..self.at), message));
            }
        }))
    }
}

fn span(range: Range<usize>) -> Span {
    Span::new(SourceId::default(), range)
}
