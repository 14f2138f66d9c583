//! Text to tokens.
//!
//! The lexer is written by hand because it depends on context: `*` and `^` begin a literal where an
//! operand is due and are operators elsewhere, and a line break ends a statement only outside
//! brackets, after an operand.

mod brackets;
mod literals;
mod strings;

use std::ops::Range;

use cgt_runtime::Budget;

use super::ast::{Comparison, Operator};
use super::characters::{
    SOFT_HYPHEN, arrow, is_blank, is_line_break, is_minus, is_name_part, is_name_start, spelled_out,
};
use super::token::{Mark, Token};
use crate::diagnostic::Diagnostic;
use crate::source::{SourceId, Span};
use brackets::Nesting;

/// At the start of a line, this was pasted from a session, and is ignored.
pub const PROMPT: &str = "cgt> ";
const RESERVED: [&str; 4] = ["match", "as", "with", "where"];
/// A line that starts with one of these goes on with the statement above it.
pub const CONTINUATIONS: [&str; 6] = ["then", "else", "in", "do", "and", "or"];
/// About what a token takes until the program runs, with its share of the trees that are made of it.
const BYTES_PER_TOKEN: usize = 150;
/// About what a level of nesting takes of the parser's stack, which nothing else counts.
const BYTES_PER_LEVEL: usize = 3 << 10;

#[derive(Default)]
pub struct Lexed {
    pub tokens: Vec<(Token, Span)>,
    pub comments: Vec<Span>,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the text stops inside a bracket or a string.
    pub is_unclosed: bool,
    /// Whether the text is past a limit, and so was not read to its end.
    pub is_abandoned: bool,
}

pub fn lex(text: &str, source: SourceId) -> Lexed {
    lex_within(text, 0, source, &Budget::default())
}

/// The same code without comments, and without line breaks but for those in strings.
pub fn on_one_line(text: &str) -> String {
    let tokens = lex(text, SourceId::default()).tokens;
    let strings = tokens.iter().filter(|(token, _)| matches!(token, Token::String(_)));
    let (mut line, mut at) = (String::new(), 0);
    let end = text.len()..text.len();
    for string in strings.map(|(_, span)| span.range()).chain([end]) {
        for (index, mut code) in text[at..string.start].split(is_line_break).enumerate() {
            if index > 0 {
                line.truncate(line.trim_end().len());
                line.push(' ');
                code = code.trim_start();
            }
            line += code.split_once('#').map_or(code, |(code, _)| code);
        }
        at = string.end;
        line += &text[string];
    }
    line.trim().into()
}

/// Reads the text from a byte on.
pub fn lex_within(text: &str, at: usize, source: SourceId, budget: &Budget) -> Lexed {
    let mut lexer = Lexer { text, source, at, nesting: Nesting::default(), out: Lexed::default() };
    loop {
        lexer.skip_layout();
        if let Err(error) = afford(
            lexer.out.tokens.len() + lexer.out.diagnostics.len(),
            lexer.nesting.depth(),
            budget,
        ) {
            return Lexed { diagnostics: vec![error], is_abandoned: true, ..Lexed::default() };
        }
        match lexer.peek() {
            Some(first) if !lexer.out.is_abandoned => lexer.token(first),
            _ => return lexer.finish(),
        }
    }
}

/// Pays for one more token, after so many and at such a depth.
fn afford(tokens: usize, depth: usize, budget: &Budget) -> Result<(), Diagnostic> {
    budget.tick()?;
    for (count, bytes, excess) in
        [(tokens, BYTES_PER_TOKEN, "long"), (depth, BYTES_PER_LEVEL, "deeply nested")]
    {
        budget.reserve(count as u64, bytes).map_err(|_| {
            let mib = budget.memory_limit() >> 20;
            Diagnostic::unplaced(format!(
                "the program is too {excess} for the memory limit of {mib} MiB"
            ))
        })?;
    }
    Ok(())
}

struct Lexer<'a> {
    text: &'a str,
    source: SourceId,
    at: usize,
    nesting: Nesting,
    out: Lexed,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    fn next(&mut self) -> Option<char> {
        self.peek().inspect(|c| self.at += c.len_utf8())
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    fn span(&self, range: Range<usize>) -> Span {
        Span::new(self.source, range)
    }

    fn last(&self) -> Option<&Token> {
        self.out.tokens.last().map(|(token, _)| token)
    }

    fn last_is(&self, mark: Mark) -> bool {
        self.last() == Some(&mark.into())
    }

    fn operand_is_due(&self) -> bool {
        !self.last().is_some_and(Token::ends_operand)
    }

    /// Adds the token that runs from `start` to here.
    fn push(&mut self, start: usize, token: impl Into<Token>) {
        let token = token.into();
        if token.leaves_range_open() {
            self.leave_range_open();
        }
        self.count_nesting(start, &token);
        self.out.tokens.push((token, self.span(start..self.at)));
    }

    fn leave_range_open(&mut self) {
        if let Some((Token::Mark(mark @ Mark::Through), _)) = self.out.tokens.last_mut() {
            *mark = Mark::Onwards;
        }
    }

    /// An error about the text from `start` to here.
    fn error(&self, start: usize, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(start..self.at), message)
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        self.out.diagnostics.push(diagnostic);
    }

    /// Reports the text from `start` to here, and lets it stand for an operand.
    fn reject(&mut self, start: usize, message: impl Into<String>, help: impl Into<String>) {
        self.report(self.error(start, message).with_help(help));
        self.push(start, Token::Error);
    }

    fn finish(mut self) -> Lexed {
        self.leave_range_open();
        self.report_unclosed();
        self.out
    }

    /// Skips spaces and comments, and ends the statement if a line break among them does.
    fn skip_layout(&mut self) {
        let start = self.at;
        let mut line_start = None;
        while let Some(c) = self.peek() {
            match c {
                '#' => {
                    let comment = self.at;
                    self.eat_while(|c| !is_line_break(c));
                    self.out.comments.push(self.span(comment..self.at));
                }
                _ if is_line_break(c) => {
                    self.next();
                    line_start = Some(self.at);
                }
                'c' if self.rest().starts_with(PROMPT)
                    && self.text[..self.at].chars().next_back().is_none_or(is_line_break) =>
                {
                    self.at += PROMPT.len();
                    line_start = line_start.map(|_| self.at);
                }
                _ if is_blank(c) => self.at += c.len_utf8(),
                _ => break,
            }
        }
        let Some(line_start) = line_start else { return };
        let could_end = !self.operand_is_due() || self.last_is(Mark::Through);
        if !could_end
            || self.nesting.innermost().is_some()
            || CONTINUATIONS.contains(&word(self.rest()))
        {
            return;
        }
        let next = std::mem::replace(&mut self.at, start);
        self.push(start, Mark::End);
        self.at = next;
        if next > line_start {
            self.refuse_continuation();
        }
    }

    /// An indented line that starts like an operator may be meant to continue the line above.
    fn refuse_continuation(&mut self) {
        let length = match self.peek() {
            Some('+') if self.rest()[1..].starts_with(is_minus) => 1,
            Some(c) if is_minus(c) || matches!(c, '*' | '^' | 'ˆ' | '±') => c.len_utf8(),
            _ => return,
        };
        let message =
            "this indented line looks like a continuation, but would start a new statement";
        let error = Diagnostic::error(self.span(self.at..self.at + length), message).with_help(
            "to continue, end the line above with the operator, or put the whole in parentheses; \
             to start a statement, remove the indentation",
        );
        self.report(error);
    }

    fn token(&mut self, first: char) {
        let start = self.at;
        if self.string() || self.literal() || self.bracket(first) {
            return;
        }
        if is_name_start(first) {
            return self.name();
        }
        self.next();
        match self.symbol(first) {
            Some(token) => self.push(start, token),
            None => self.stray(start, first),
        }
    }

    fn name(&mut self) {
        let start = self.at;
        let name = &*spelled_out(self.eat_while(|c| is_name_part(c) || c == SOFT_HYPHEN));
        // `where` can be the name of an argument.
        let is_argument = name == "where"
            && self
                .rest()
                .trim_start()
                .strip_prefix('=')
                .is_some_and(|it| !it.starts_with(['=', '>']));
        if RESERVED.contains(&name) && !is_argument {
            let help = match name {
                "where" => {
                    "a comprehension picks its items with `if`, as in `[n for n in 1..5 if n != 3]`"
                }
                _ => "choose another name",
            };
            return self.reject(start, format!("`{name}` is a reserved word"), help);
        }
        self.push(start, Token::keyword(name).unwrap_or_else(|| Token::Name(name.into())));
    }

    /// The operator or punctuation that begins with `first`, which has been read.
    fn symbol(&mut self, first: char) -> Option<Token> {
        if let Some(comparison) = self.comparison(first) {
            return Some(Token::Comparison(comparison));
        }
        if let Some(operator) = self.operator(first) {
            return Some(Token::Operator(operator));
        }
        Some(match first {
            '|' | '∣' | '‖' => {
                let rest = self.eat_while(|c| matches!(c, '|' | '∣' | '‖'));
                Token::Bars(rest.chars().chain([first]).map(|c| 1 + usize::from(c == '‖')).sum())
            }
            '∅' => Mark::Empty.into(),
            'ω' => Token::Library("omega"),
            'ε' | 'ϵ' => Token::Library("eps"),
            '+' => {
                self.next();
                Mark::PlusMinus.into()
            }
            '±' => Mark::PlusMinus.into(),
            '^' | 'ˆ' => Mark::Caret.into(),
            ',' => Mark::Comma.into(),
            ';' if self.nesting.innermost().is_some() => Mark::Semicolon.into(),
            ';' => Mark::End.into(),
            '=' | '⇒' if first == '⇒' || self.eat(">") => {
                self.mark_parameters();
                Mark::Arrow.into()
            }
            '=' => Mark::Equals.into(),
            '…' | '⋯' => Mark::Dots.into(),
            '.' if self.eat("..") => Mark::Dots.into(),
            '.' if self.eat(".<") => Mark::Until.into(),
            '.' if self.eat(".") => Mark::Through.into(),
            _ => return None,
        })
    }

    fn comparison(&mut self, first: char) -> Option<Comparison> {
        Some(match first {
            '=' if self.eat("==") => Comparison::SameForm,
            '=' if self.eat("=") => Comparison::Equal,
            '!' if self.eat("=") => Comparison::NotEqual,
            '<' if self.eat("=") => Comparison::LessOrEqual,
            '<' if self.eat(">") => Comparison::Confused,
            '<' if self.eat("|") => Comparison::LessOrConfused,
            '<' => Comparison::Less,
            '>' if self.eat("=") => Comparison::GreaterOrEqual,
            '>' => Comparison::Greater,
            '|' if self.eat(">") => Comparison::GreaterOrConfused,
            '≠' => Comparison::NotEqual,
            '≤' | '⩽' => Comparison::LessOrEqual,
            '≥' | '⩾' => Comparison::GreaterOrEqual,
            '∥' => Comparison::Confused,
            '⧏' => Comparison::LessOrConfused,
            '⧐' => Comparison::GreaterOrConfused,
            _ => return None,
        })
    }

    fn operator(&mut self, first: char) -> Option<Operator> {
        Some(match first {
            '+' if self.eat("+") => Operator::Join,
            '+' if !self.rest().starts_with(is_minus) => Operator::Add,
            '&' if !self.rest().starts_with('&') => Operator::Sides,
            ':' => Operator::OrdinalSum,
            '*' => {
                self.refuse_double_star();
                Operator::Multiply
            }
            '·' | '⋅' | '×' => Operator::Multiply,
            '/' | '⁄' | '∕' | '÷' if !self.rest().starts_with('/') => Operator::Divide,
            '%' => Operator::Remainder,
            _ if is_minus(first) => Operator::Subtract,
            _ => return None,
        })
    }

    fn refuse_double_star(&mut self) {
        let after = self.rest().strip_prefix('*');
        if after.is_some_and(|after| after.starts_with(|c| is_name_part(c) || c == '(')) {
            let span = self.span(self.at - 1..self.at + 1);
            let error =
                Diagnostic::error(span, "`**` is ambiguous: a power, or a product with a nimber?");
            self.report(error.with_help("write `a^b` for a power, or `a * *b` for the product"));
        }
    }

    /// Reports a character that begins no token.
    fn stray(&mut self, start: usize, first: char) {
        let help = match first {
            '.' if self.rest().starts_with(is_name_start) => {
                let path = self.eat_while(|c| is_name_part(c) || c == '.');
                let name = path.rsplit('.').next().unwrap_or(path);
                let help = format!("to call a function, write `{name}(x)`");
                return self.reject(start, "`.name` is reserved: values have no fields", help);
            }
            '.' if self.rest().starts_with(|c| matches!(c, '^' | '*') || arrow(c).is_some()) => {
                "a multiple of a game is written `2 * ^`"
            }
            '.' => "a decimal has digits on both sides of its point, and a range is `a..b`",
            '&' if self.eat("&") => "write `and`",
            '/' if self.eat("/") => "`div` divides and rounds down, and `#` starts a comment",
            '!' => "write `not` to negate, and `factorial(n)` for a factorial",
            '\'' | '‘' | '’' | '`' => "a string goes in double quotes",
            '\\' | '$' => r#"to read LaTeX, write `parse(r"...")`"#,
            '⊕' => "write `nim_sum(3, 5)` for integers, or `*3 + *5` for games",
            '⊗' => "write `nim_product(3, 5)` for integers, or `*3 * *5` for games",
            '⧾' | '⧿' => "write `tiny(g)` or `miny(g)`",
            '√' => "write `sqrt(x)`",
            '?' => "`:help NAME` in the REPL explains a name",
            '—' => "a dash is not a minus sign; write `-`",
            '⋆' | '★' | '✱' => "star is `*`",
            '\u{FF01}'..='\u{FF5E}' => "it is a full-width character; type the plain one",
            '∞' => "the first infinite ordinal is `omega`, and the largest game is `on`",
            '\x1B' if self.eat("[") => {
                self.eat_while(|c| c.is_ascii_digit() || c == ';');
                self.eat("m");
                "it starts a colour code of a terminal; save the script as plain text"
            }
            '\u{FFFD}' => "the text was damaged by a change of encoding; save it as UTF-8",
            _ => "it has no meaning outside a string or a comment",
        };
        let message = match first {
            _ if first.is_ascii_graphic() => format!("unexpected `{}`", &self.text[start..self.at]),
            _ => format!("unexpected character U+{:04X}", u32::from(first)),
        };
        self.reject(start, message, help);
    }
}

/// The name or keyword that `text` starts with.
fn word(text: &str) -> &str {
    &text[..text.find(|c| !is_name_part(c)).unwrap_or(text.len())]
}
