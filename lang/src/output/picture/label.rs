//! The text in a picture.

use cgt_runtime::number::{Number, Style};
use cgt_runtime::short::Page;
use cgt_runtime::store::budget::Budgeted;
use cgt_runtime::{Budget, Form, Host, Player};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::limit::{admit, too_large};
use crate::output::export::latex;
use crate::value::Value;
use crate::vm::{Machine, Result};

pub const FONT_SIZE: f64 = 14.0;
pub const LINE_HEIGHT: f64 = 20.0;
/// The most characters in a label that the picture cannot do without.
pub const LONGEST_LABEL: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Terminal,
    Svg,
    Tikz,
    Dot,
}

/// One line, with no control characters.
#[derive(Clone)]
pub struct Label {
    pub text: String,
    /// How LaTeX sets it in text mode, if that is not just the text.
    latex: Option<String>,
    pub is_monospaced: bool,
}

impl Label {
    pub fn plain(text: &str) -> Self {
        let is_unprintable = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
        let text = text.replace('\t', " ").replace(is_unprintable, "?");
        Self { text, latex: None, is_monospaced: false }
    }

    pub fn monospaced(text: &str) -> Self {
        Self { is_monospaced: true, ..Self::plain(text) }
    }

    /// Mathematics that is the same in LaTeX as in ASCII, such as an integer or a sign.
    pub fn math(text: &str) -> Self {
        Self { latex: Some(format!("${text}$")), ..Self::plain(&text.replace('-', "−")) }
    }

    pub fn then(self, next: &Self) -> Self {
        Self { latex: Some(self.latex() + &next.latex()), text: self.text + &next.text, ..self }
    }

    pub fn latex(&self) -> String {
        self.latex.clone().unwrap_or_else(|| latex::escape(&self.text))
    }

    /// Its width in a terminal.
    pub fn columns(&self) -> usize {
        self.text.width()
    }

    /// The reader's fonts are not known, so this is an estimate on the generous side.
    pub fn width(&self) -> f64 {
        let ems = |c: char| match c {
            _ if self.is_monospaced => 0.61 * c.width().unwrap_or(0) as f64,
            '(' | ')' | ',' | '.' | '/' | ' ' => 0.42,
            'm' | 'w' | 'A'..='Z' | '+' => 0.85,
            _ if c.is_ascii() => 0.62,
            _ => 0.82 * c.width().unwrap_or(0) as f64,
        };
        FONT_SIZE * self.text.chars().map(ems).sum::<f64>()
    }
}

/// Makes the labels for one format.
pub struct Artist<'a> {
    pub machine: &'a mut Machine,
    pub format: Format,
}

impl Artist<'_> {
    pub fn budget(&self) -> &Budget {
        self.machine.budget()
    }

    pub fn style(&self) -> Style {
        if self.format == Format::Terminal { self.machine.style } else { Style::Unicode }
    }

    /// A game as it prints, unless that takes more than `room` characters.
    pub fn short_name(&mut self, game: Form, room: usize) -> Result<Option<Label>> {
        let mut page = Page::with_room(self.style(), size_of::<char>() * (room + 1));
        game.write(self.machine, &mut page)?;
        if page.is_full() || page.text.chars().count() > room {
            return Ok(None);
        }
        let mut label = Label::plain(&page.text);
        if self.format == Format::Terminal || game.has_position(self.machine.store()) {
            return Ok(Some(label));
        }
        label.text = label.text.replace('-', "−");
        if self.format == Format::Tikz {
            let value = self.machine.game(game);
            label.latex = Some(format!("${}$", latex::math(self.machine, &value)?));
        }
        Ok(Some(label))
    }

    pub fn name(&mut self, game: Form) -> Result<Label> {
        let name = self.short_name(game, LONGEST_LABEL)?;
        Ok(name.ok_or_else(|| too_large(LONGEST_LABEL, "characters in a label"))?)
    }

    /// Any value, as a cell of a table shows it.
    pub fn label(&mut self, value: &Value) -> Result<Label> {
        let text = match value {
            Value::Unit => String::new(),
            Value::String(text) => text.to_string(),
            _ if value.is_game() => {
                return self.machine.form(value).and_then(|game| self.name(game));
            }
            _ => self.machine.text_in(self.style(), value)?,
        };
        admit(text.chars().count(), LONGEST_LABEL, "characters in a label")?;
        Ok(Label::plain(&text))
    }

    pub fn number(&mut self, number: &Number) -> Result<Label> {
        let game = self.machine.form(&number.clone().into())?;
        self.name(game)
    }

    /// A symbol, as ASCII, as Unicode and in LaTeX's math mode.
    pub fn symbol(&self, ascii: &str, unicode: &str, latex: &str) -> Label {
        let text = if self.style() == Style::Ascii { ascii } else { unicode };
        Label { latex: Some(format!("${latex}$")), ..Label::plain(text) }
    }

    pub fn sign(&self, sign: Player) -> Label {
        self.symbol(["+", "-"][sign], ["+", "−"][sign], ["{+}", "{-}"][sign])
    }

    /// Something so many times, as in `+ × ω`.
    pub fn times(&mut self, thing: Label, count: &Number) -> Result<Label> {
        Ok(thing.then(&self.symbol(" x ", " × ", r"{}\times{}")).then(&self.number(count)?))
    }
}
