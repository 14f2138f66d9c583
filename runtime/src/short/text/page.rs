//! The page that every kind of game is written on, in ASCII, Unicode or LaTeX.

use crate::number::{Number, Style};
use crate::print::latex::{Font, push_in_math};

/// Text being written. A game's text can be exponentially longer than the game, so writers stop
/// once the page is full.
pub struct Page {
    pub style: Style,
    pub text: String,
    room: usize,
    /// Whether the text ends with a `\texttt` group, which more code can join.
    ends_in_code: bool,
}

impl Page {
    pub fn new(style: Style) -> Self {
        Self::with_room(style, usize::MAX)
    }

    /// A page that is full after about `room` bytes.
    pub fn with_room(style: Style, room: usize) -> Self {
        Self { style, text: String::new(), room, ends_in_code: false }
    }

    pub fn room(&self) -> usize {
        self.room
    }

    pub fn is_full(&self) -> bool {
        self.text.len() > self.room
    }

    /// Writes code, such as the call that makes a position. LaTeX sets it in typewriter type.
    pub fn push(&mut self, code: &str) {
        if self.style != Style::Latex || self.is_full() || code.is_empty() {
            return self.math(code);
        }
        self.ends_in_code = push_in_math(&mut self.text, code, Font::Code, self.ends_in_code);
    }

    /// Writes notation that already suits the style.
    pub fn math(&mut self, text: &str) {
        if !self.is_full() && !text.is_empty() {
            self.text.push_str(text);
            self.ends_in_code = false;
        }
    }

    /// Writes whichever spelling suits the style.
    pub(crate) fn symbol(&mut self, spellings: [&str; 3]) {
        self.math(self.style.pick(spellings));
    }

    /// Writes notation that only LaTeX spells differently.
    pub(crate) fn either(&mut self, plain: &str, latex: &str) {
        self.symbol([plain, plain, latex]);
    }

    pub fn number(&mut self, number: &Number) {
        self.math(&number.text(self.style));
    }

    /// Writes a brace, a bar or a parenthesis.
    pub(crate) fn delimiter(&mut self, plain: &str) {
        let latex = match plain {
            "{" => r"\{",
            "}" => r"\}",
            "|" => r" \mid ",
            "||" => r" \parallel ",
            _ => plain,
        };
        self.either(plain, latex);
    }
}
