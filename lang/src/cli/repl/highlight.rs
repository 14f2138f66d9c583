//! Code in a terminal's colours.

use crate::assist::colours;
use crate::source::{SourceId, Span};
use crate::syntax::lexer::lex;
use crate::syntax::token::{Mark, Token};

const KEYWORD: &str = "\x1b[35m";
const VALUE: &str = "\x1b[36m";
const STRING: &str = "\x1b[32m";
const COMMENT: &str = "\x1b[2m";
const MATCHING: &str = "\x1b[1;4;33m";
const PLAIN: &str = "\x1b[0m";

/// The code with terminal colours. A bracket beside the cursor is lit, with its partner.
pub fn highlight(code: &str, cursor: Option<usize>) -> String {
    let lexed = lex(code, SourceId::default());
    let pair = cursor.and_then(|cursor| bracket_pair(&lexed.tokens, cursor));
    let lit = pair.into_iter().flatten().map(|span| (span.range(), MATCHING));
    let classes = colours(code)
        .into_iter()
        .map(|(range, class)| (range, [KEYWORD, VALUE, STRING, COMMENT][class as usize]));
    let mut stretches: Vec<_> = lit.chain(classes).collect();
    stretches.sort_by_key(|(range, _)| range.start);

    let (mut colored, mut done) = (String::new(), 0);
    for (range, color) in stretches {
        if range.start >= done {
            colored.extend([&code[done..range.start], color, &code[range.clone()], PLAIN]);
            done = range.end;
        }
    }
    colored + &code[done..]
}

/// The innermost pair of brackets of which one touches the cursor.
fn bracket_pair(tokens: &[(Token, Span)], cursor: usize) -> Option<[Span; 2]> {
    use Mark::*;
    let touches = |span: &Span| (span.start as usize..=span.end as usize).contains(&cursor);
    let mut open = Vec::new();
    let mut pairs = Vec::new();
    // The lexer spells out some literals with brackets that are not in the text.
    for (token, span) in tokens.iter().filter(|(_, span)| span.range().len() == 1) {
        match token {
            Token::Mark(mark) if mark.opens() => open.push(*span),
            Token::Mark(CloseParen | CloseBracket | CloseBrace) => {
                pairs.extend(open.pop().map(|opener| [opener, *span]))
            }
            _ => {}
        }
    }
    pairs.into_iter().find(|pair| pair.iter().any(touches))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_is_coloured_only_where_it_is_a_game() {
        assert_eq!(
            highlight("n * * # c", None),
            format!("n * {VALUE}*{PLAIN} {COMMENT}# c{PLAIN}")
        );
    }

    #[test]
    fn a_bracket_in_a_string_matches_nothing() {
        let expected = format!("{MATCHING}({PLAIN}{STRING}\"(\"{PLAIN}{MATCHING}){PLAIN}");
        assert_eq!(highlight("(\"(\")", Some(5)), expected);
    }
}
