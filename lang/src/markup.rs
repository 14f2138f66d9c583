//! Sentences made of words and mathematics, which can be set as text, as LaTeX or for a web page.
//!
//! Whoever writes a sentence says which part is which, so nothing is read back out of its text.

use cgt_runtime::number::{Number, Style};
use cgt_runtime::print::latex::{Font, escape, push_in_math};
use cgt_runtime::{Outcome, Player};
use serde::{Deserialize, Serialize};

/// Like `format!`, but every name has to be given, and what is between dollars is mathematics:
/// `markup!("so $G = {value}$", value)`. A line that starts with `- ` is an item of a list.
///
/// What the template has between dollars must suit every style. What fills a name is never read as a template.
macro_rules! markup {
    ($template:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        // The compiler checks that the names are those of the template.
        _ = format_args!(concat!($template), $($name = ""),*);
        $crate::markup::Markup::fill($template, &[$((
            stringify!($name),
            $crate::markup::ToMarkup::to_markup(&markup!(@value $name $($value)?)),
        )),*])
    }};
    (@value $name:ident) => { $name };
    (@value $name:ident $value:expr) => { $value };
}
pub(crate) use markup;

/// Its JSON is part of the formats of a checkpoint and a pickle.
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Markup(Vec<Piece>);

#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Piece {
    Words(String),
    /// A formula in ASCII, in Unicode, and in LaTeX for math mode.
    Math([String; 3]),
    /// The start of an item of a list.
    Item,
    Indent,
    Newline,
}

impl Markup {
    /// Words alone, in lines and items.
    pub fn words(text: &str) -> Self {
        let mut markup = Self::default();
        markup.push_words(text, true);
        markup
    }

    /// A formula, by its spellings in ASCII, Unicode and LaTeX.
    pub fn math(spellings: [impl Into<String>; 3]) -> Self {
        Self(vec![Piece::Math(spellings.map(Into::into))])
    }

    /// Some of a program, which LaTeX sets in typewriter type.
    pub fn code(text: &str) -> Self {
        let mut latex = String::new();
        push_in_math(&mut latex, text, Font::Code, false);
        Self::math([text, text, &latex])
    }

    pub fn join(parts: impl IntoIterator<Item = Self>, separator: &Self) -> Self {
        let mut whole = Self::default();
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                whole.append(separator);
            }
            whole.append(&part);
        }
        whole
    }

    pub fn indented(&self) -> Self {
        Self([&[Piece::Indent], &self.0[..]].concat())
    }

    /// The work of [`markup!`].
    pub fn fill(template: &str, parts: &[(&str, Self)]) -> Self {
        let mut markup = Self::default();
        for (index, mut rest) in template.split('$').enumerate() {
            while !rest.is_empty() {
                let (literal, hole) = rest.split_once('{').unwrap_or((rest, ""));
                match index % 2 {
                    0 => markup.push_words(literal, markup.0.is_empty()),
                    _ => markup.push(Piece::Math([literal; 3].map(Into::into))),
                }
                let Some((name, after)) = hole.split_once('}') else { break };
                let part = parts.iter().find(|it| it.0 == name).expect("the names were checked");
                markup.append(&part.1);
                rest = after;
            }
        }
        markup
    }

    fn append(&mut self, other: &Self) {
        other.0.iter().for_each(|piece| self.push(piece.clone()));
    }

    fn push_words(&mut self, text: &str, starts_line: bool) {
        for (index, mut line) in text.split('\n').enumerate() {
            if index > 0 {
                self.push(Piece::Newline);
            }
            if let Some(item) = line.strip_prefix("- ").filter(|_| starts_line || index > 0) {
                self.push(Piece::Item);
                line = item;
            }
            self.push(Piece::Words(line.into()));
        }
    }

    /// Neighbours of one kind become one piece, so that a formula is set as a whole.
    fn push(&mut self, piece: Piece) {
        match (self.0.last_mut(), piece) {
            (_, Piece::Words(words)) if words.is_empty() => {}
            (_, Piece::Math(formula)) if formula.iter().all(String::is_empty) => {}
            (Some(Piece::Words(words)), Piece::Words(more)) => *words += &more,
            (Some(Piece::Math(formula)), Piece::Math(more)) => {
                formula.iter_mut().zip(more).for_each(|(spelling, more)| *spelling += &more);
            }
            (_, piece) => self.0.push(piece),
        }
    }
}

impl Markup {
    /// Its lines that are not empty.
    pub fn lines(&self) -> impl Iterator<Item = &[Piece]> {
        self.0.split(|piece| *piece == Piece::Newline).filter(|line| !line.is_empty())
    }

    /// As a terminal shows it, or else as LaTeX for math mode.
    pub fn text(&self, style: Style) -> String {
        if style == Style::Latex {
            return self.in_math();
        }
        String::from_iter(self.0.iter().map(|piece| piece.text(style)))
    }

    pub fn ascii(&self) -> String {
        self.text(Style::Ascii)
    }

    /// As LaTeX for text mode.
    pub fn latex(&self) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Words(words) => escape(words),
            Piece::Math([.., latex]) => format!("${latex}$"),
            _ => piece.text(Style::Latex).into(),
        };
        let lines =
            Vec::from_iter(self.lines().map(|line| String::from_iter(line.iter().map(piece))));
        format!("\\begin{{flushleft}}\n{}\n\\end{{flushleft}}", lines.join(" \\\\\n"))
    }

    fn in_math(&self) -> String {
        let line = |line: &[Piece]| {
            let mut latex = String::new();
            for piece in line {
                match piece {
                    Piece::Words(words) => _ = push_in_math(&mut latex, words, Font::Prose, false),
                    _ => latex += piece.text(Style::Latex),
                }
            }
            latex
        };
        match &Vec::from_iter(self.lines().map(line))[..] {
            [line] => line.clone(),
            // Without the braces, a `[` or a `*` would be read as an option of the `\\` before it.
            lines => format!(r"\begin{{array}}{{l}}{}\end{{array}}", lines.join(r" \\ {}")),
        }
    }
}

impl Piece {
    /// Words are given as they are, so they still have to be escaped for LaTeX.
    pub fn text(&self, style: Style) -> &str {
        match self {
            Self::Words(words) => words,
            Self::Math(formula) => style.pick(formula.each_ref().map(String::as_str)),
            Self::Item => style.pick(["- ", "- ", r"\quad "]),
            Self::Indent => style.pick(["  ", "  ", r"\quad "]),
            Self::Newline => "\n",
        }
    }
}

/// What can fill a name in [`markup!`]. Strings are words, and numbers are mathematics.
pub trait ToMarkup {
    fn to_markup(&self) -> Markup;
}

macro_rules! to_markup {
    ($($kind:ty),+: |$it:ident| $markup:expr) => {$(
        impl ToMarkup for $kind {
            fn to_markup(&self) -> Markup {
                let $it = self;
                $markup
            }
        }
    )+};
}

to_markup!(Markup: |it| it.clone());
to_markup!(str, String: |it| Markup::words(it));
to_markup!(Player: |it| Markup::words(&it.to_string()));
to_markup!(i64, u32, u64, usize: |it| Markup::math([it; 3].map(ToString::to_string)));
to_markup!(Number: |it| Markup::math([Style::Ascii, Style::Unicode, Style::Latex].map(|style| it.text(style))));

/// LaTeX has a calligraphic letter, with the accent that the rest of the name spells.
impl ToMarkup for Outcome {
    fn to_markup(&self) -> Markup {
        let name = self.to_string();
        let latex = match name.split_at(1) {
            (letter, "") => format!(r"\mathcal{{{letter}}}"),
            (letter, accent) => format!(r"\{}{{\mathcal{{{letter}}}}}", accent.to_lowercase()),
        };
        Markup::math([&name, &name, &latex])
    }
}

impl<T: ToMarkup + ?Sized> ToMarkup for &T {
    fn to_markup(&self) -> Markup {
        T::to_markup(self)
    }
}

impl<T: ToMarkup> ToMarkup for Option<T> {
    fn to_markup(&self) -> Markup {
        self.as_ref().map(T::to_markup).unwrap_or_default()
    }
}
