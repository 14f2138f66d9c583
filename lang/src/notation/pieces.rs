//! The pieces of value notation, the same whether they were written in ASCII, Unicode or LaTeX.

use std::ops::Range;

use cgt_runtime::Budget;

use crate::diagnostic::Diagnostic;
use crate::source::{SourceId, Span};
use crate::syntax::characters::{arrow, is_blank, is_line_break, is_minus, subscript, superscript};
use crate::syntax::{MOST_NESTING, too_deep};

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
const LOOKS: [&str; 33] = [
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
    "textstyle",
    "scriptstyle",
    "mathit",
    "mathrel",
    "bf",
    "rm",
];

/// The commands that a caret may set high without making them exponents.
const RAISED: [&str; 6] = ["ast", "star", "uparrow", "downarrow", "Uparrow", "Downarrow"];

/// About what a piece and its part of the expression take.
const BYTES_PER_PIECE: usize = 128;

/// The pieces of a text, and then `End`.
pub fn pieces<'a>(
    text: &'a str,
    is_latex: bool,
    source: SourceId,
    budget: &Budget,
) -> Result<Vec<(Piece<'a>, Span)>, Diagnostic> {
    let mut scanner = Scanner {
        text,
        is_latex,
        is_math: is_latex || text.contains('$'),
        at: 0,
        raised_end: None,
        depth: 0,
        pieces: Vec::new(),
    };
    while let Some(first) = scanner.next() {
        let start = scanner.at - first.len_utf8();
        if let Some(piece) = scanner.piece(start, first)? {
            budget.tick()?;
            budget.reserve(scanner.pieces.len() as u64, BYTES_PER_PIECE)?;
            scanner.check(piece, start)?;
            scanner.push(piece, start);
        }
    }
    // A formula that was copied from a sentence may end with its punctuation.
    scanner.pieces.pop_if(|(piece, _)| matches!(piece, Symbol('.' | ',' | ';')));
    scanner.push(End, text.len());
    scanner.pieces.iter_mut().for_each(|(_, span)| span.source = source);
    Ok(scanner.pieces)
}

struct Scanner<'a> {
    text: &'a str,
    is_latex: bool,
    /// Whether it is LaTeX, or at least stands between dollars.
    is_math: bool,
    at: usize,
    /// Where the group ends that only raises a star or an arrow.
    raised_end: Option<usize>,
    /// How many brackets are open.
    depth: usize,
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

    /// Refuses a piece that is nested too deeply, or that may begin a second game: on a new line or after a tab, outside all brackets.
    fn check(&mut self, piece: Piece<'a>, start: usize) -> Result<(), Diagnostic> {
        let joins =
            |piece| matches!(piece, Symbol('+' | '&' | ',' | '=' | '.') | Bars(_) | Word("in"));
        // `+-2` and `+_2` are games of their own.
        let is_sign = piece == Symbol('+')
            && self.text[self.at..]
                .starts_with(|c| c == '_' || is_minus(c) || subscript(c).is_some());
        if let Some(&(last, before)) = self.pieces.last()
            && self.depth == 0
            && !(joins(piece) && !is_sign || joins(last) || matches!(last, Symbol('-' | '±')))
            && self.text[before.end as usize..start].contains(|c| is_line_break(c) || c == '\t')
        {
            return Err(Diagnostic::error(
                span(start..self.at),
                "expected one game, but a second seems to begin",
            )
            .with_help(
                "`map(lines(text), parse)` reads one from each line, and a `+` joins two lines",
            ));
        }
        match piece {
            Symbol('{' | '(' | '[') => self.depth += 1,
            Symbol('}' | ')' | ']') => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        if self.depth > MOST_NESTING { Err(too_deep(span(start..self.at))) } else { Ok(()) }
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
            '$' => return Ok(None),
            '~' if self.is_math => return Ok(None),
            // A spreadsheet marks text by an apostrophe before it.
            '\'' if self.pieces.is_empty() => return Ok(None),
            '^' if self.skips_raising() => return Ok(None),
            '}' if self.raised_end == Some(start) => return Ok(None),
            _ if is_blank(first) => return Ok(None),
            // Without braces, each argument of `\frac12` is one digit.
            '0'..='9' => match self.pieces[..] {
                [.., (Fraction, _)] | [.., (Fraction, _), (Digits(_), _)] => {
                    Digits(&self.text[start..self.at])
                }
                _ => Digits(self.run(start, |c| c.is_ascii_digit())),
            },
            'a'..='z' | 'A'..='Z' => self.word(start),
            '.' if self.text[self.at..].starts_with("..") => {
                self.at += 2;
                Symbol('…')
            }
            '⋯' => Symbol('…'),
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

    /// Whether the caret just read only sets a star or an arrow high, as in `1^{\ast}` and `$1^*$`.
    fn skips_raising(&mut self) -> bool {
        let rest = self.text[self.at..].trim_start();
        let group = rest.strip_prefix('{').map(str::trim_start);
        let follows_value = matches!(
            self.pieces.last(),
            Some((Digits(_) | Surreal(_) | Word(_) | Arrow(_) | Symbol('}' | ')'), _))
        );
        let is_symbol = |text: &str| match text.strip_prefix('\\') {
            Some(name) => RAISED.iter().any(|it| name.starts_with(it)),
            None => {
                let is_math = group.is_some() || follows_value && self.is_math;
                is_math && text.starts_with(['*', '∗'])
            }
        };
        if !is_symbol(group.unwrap_or(rest)) {
            return false;
        }
        if let Some(inside) = group {
            self.at = self.text.len() - inside.len();
            self.raised_end = inside.find('}').map(|end| self.at + end);
        }
        true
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
            "mid" | "vert" | "lvert" | "rvert" => Bars(1),
            "|" | "Vert" | "parallel" => Bars(2),
            "ast" | "star" => Symbol('∗'),
            "uparrow" => Arrow(1),
            "Uparrow" => Arrow(2),
            "downarrow" => Arrow(-1),
            "Downarrow" => Arrow(-2),
            "ldots" | "dots" | "cdots" | "dotsc" | "dotsb" => Symbol('…'),
            "pm" => Symbol('±'),
            "cdot" | "times" => Symbol('·'),
            "&" => Symbol('&'),
            "langle" => Symbol('<'),
            "rangle" => Symbol('>'),
            "omega" => Surreal("omega"),
            "epsilon" | "varepsilon" => Surreal("eps"),
            "frac" | "tfrac" | "dfrac" => Fraction,
            "," | ";" | ":" | "!" | " " | "(" | ")" | "[" | "]" => return Ok(None),
            "emptyset" | "varnothing" => Symbol('∅'),
            "sqrt" => Symbol('√'),
            "over" => Symbol('÷'),
            "#" => Symbol('#'),
            name if LOOKS.contains(&name) => {
                // After a command that sizes a delimiter, a dot is the empty one.
                let sizes =
                    ["left", "right", "middle", "big", "Big"].iter().any(|it| name.starts_with(it));
                if let Some(rest) =
                    self.text[self.at..].trim_start().strip_prefix('.').filter(|_| sizes)
                {
                    self.at = self.text.len() - rest.len();
                }
                return Ok(None);
            }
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
