//! The call whose arguments are being typed.

use crate::signature::Signature;
use crate::source::{SourceId, Span};
use crate::syntax::lexer::lex;
use crate::syntax::token::{Mark, Token};

pub(super) struct OpenCall<'a> {
    pub name: &'a str,
    pub span: Span,
    /// How many arguments are whole, and the name of the next.
    pub commas: usize,
    pub label: Option<&'a str>,
}

impl<'a> OpenCall<'a> {
    /// The tokens come last first.
    pub fn find(earlier: impl Iterator<Item = &'a (Token, Span)>) -> Option<Self> {
        use Mark::*;
        let (mut depth, mut commas, mut label) = (0, 0, None);
        let mut earlier = earlier.peekable();
        let (name, span) = loop {
            match (&earlier.next()?.0, earlier.peek()) {
                (Token::Mark(CloseParen | CloseBracket | CloseBrace), _) => depth += 1,
                (Token::Mark(OpenParen), Some((Token::Name(name), span))) if depth == 0 => {
                    break (name, *span);
                }
                (Token::Mark(mark), _) if mark.opens() => match depth {
                    0 => (commas, label) = (0, None),
                    _ => depth -= 1,
                },
                (Token::Mark(Comma), _) if depth == 0 => commas += 1,
                (Token::Mark(Equals), Some((Token::Name(name), _))) if depth + commas == 0 => {
                    label = Some(&**name)
                }
                _ => {}
            }
        };
        Some(Self { name, span, commas, label })
    }
}

/// If an argument other than the first starts after this text, the ways to name it, such as `depth = `.
pub fn labels_due<'a>(
    text: &str,
    signature_of: impl Fn(&str) -> Option<&'a Signature>,
) -> Vec<String> {
    let tokens = lex(text, SourceId::default()).tokens;
    let is_due = tokens.last().is_some_and(|(token, _)| *token == Mark::Comma.into());
    let call = OpenCall::find(tokens.iter().rev()).filter(|_| is_due);
    let Some(signature) = call.and_then(|call| signature_of(call.name)) else { return Vec::new() };
    let named = signature.parameters.iter().skip(1).filter(|it| !it.is_rest() && !it.is_pattern);
    named.map(|it| format!("{} = ", it.name())).collect()
}
