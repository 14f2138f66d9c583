//! The words of the language.

use std::rc::Rc;

use num_bigint::BigInt;

use super::ast::{Comparison, Literal, Operator, Rational};

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Mark(Mark),
    Operator(Operator),
    Comparison(Comparison),
    /// A run of this many `|`.
    Bars(usize),
    Name(Rc<str>),
    Library(&'static str),
    Bool(bool),
    Number(Box<Rational>),
    Literal(Box<Literal>),
    /// A literal such as `vv`, which looks like a name.
    Downs(Box<Literal>),
    Superscript(Box<BigInt>),
    String(Box<str>),
    /// An operand that the lexer has reported.
    Error,
}

/// A keyword or a piece of punctuation. Where one spelling has several roles, the lexer tells them
/// apart, so that the parser never has to read anything twice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    And,
    Assert,
    Do,
    Else,
    For,
    If,
    In,
    Let,
    Not,
    Or,
    Pass,
    Rec,
    Then,
    Use,
    OpenParen,
    /// The `(` of `(a, b) => e`.
    OpenParameters,
    CloseParen,
    OpenBracket,
    /// The `[` of `[a, b] => e`.
    OpenPattern,
    CloseBracket,
    OpenBrace,
    /// The `{` of `+-{a, b}`, which needs no bar.
    OpenSwitch,
    CloseBrace,
    OpenFormat,
    CloseFormat,
    Comma,
    /// A `;` inside brackets.
    Semicolon,
    /// The `;` or line break after a top-level statement.
    End,
    Equals,
    Arrow,
    Caret,
    PlusMinus,
    /// The `*` of `*n` and `*(e)`.
    Star,
    /// The unwritten product in `2ω`.
    Coefficient,
    /// `..`
    Through,
    /// `..<`
    Until,
    /// `..` with nothing after it.
    Onwards,
    /// `...`
    Dots,
    /// `∅`
    Empty,
}

impl Token {
    pub fn keyword(word: &str) -> Option<Self> {
        Some(Self::Mark(match word {
            "and" => Mark::And,
            "assert" => Mark::Assert,
            "do" => Mark::Do,
            "else" => Mark::Else,
            "for" => Mark::For,
            "if" => Mark::If,
            "in" => Mark::In,
            "let" => Mark::Let,
            "not" => Mark::Not,
            "or" => Mark::Or,
            "pass" => Mark::Pass,
            "rec" => Mark::Rec,
            "then" => Mark::Then,
            "use" => Mark::Use,
            "div" => return Some(Self::Operator(Operator::FloorDivide)),
            "true" | "false" => return Some(Self::Bool(word == "true")),
            _ => return None,
        }))
    }

    /// Whether an expression can end with this token.
    pub fn ends_operand(&self) -> bool {
        use Mark::*;
        match self {
            Self::Mark(mark) => {
                matches!(
                    mark,
                    CloseParen
                        | CloseBracket
                        | CloseBrace
                        | CloseFormat
                        | Pass
                        | Onwards
                        | Dots
                        | Empty
                )
            }
            Self::Operator(_) | Self::Comparison(_) | Self::Bars(_) => false,
            _ => true,
        }
    }

    /// Whether a range that comes directly before this token has no end.
    pub fn leaves_range_open(&self) -> bool {
        use Mark::*;
        match self {
            Self::Mark(mark) => matches!(
                mark,
                And | Do
                    | Else
                    | For
                    | If
                    | In
                    | Let
                    | Or
                    | Then
                    | CloseParen
                    | CloseBracket
                    | CloseBrace
                    | Comma
                    | Semicolon
                    | End
            ),
            Self::Bars(_) | Self::Comparison(_) | Self::Operator(Operator::Join) => true,
            _ => false,
        }
    }
}

impl Mark {
    /// Whether it is an opening bracket, in any role.
    pub fn opens(self) -> bool {
        use Mark::*;
        matches!(
            self,
            OpenParen | OpenParameters | OpenBracket | OpenPattern | OpenBrace | OpenSwitch
        )
    }
}

impl From<Mark> for Token {
    fn from(mark: Mark) -> Self {
        Self::Mark(mark)
    }
}
