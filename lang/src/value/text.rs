//! What a string holds.

use std::cell::{Cell, OnceCell, RefCell};
use std::hash::{Hash, Hasher};
use std::mem::ManuallyDrop;
use std::ops::{Deref, Range};
use std::rc::Rc;

use compact_str::CompactString;

use super::key::{Kept, MIX};

/// A longer text keeps its hash, and shares its suffixes.
const LONG: usize = 256;
/// How many characters there are from one entry of an index to the next.
const STRIDE: usize = 64;

/// The characters of a string. With a format, it is a document, until it is changed.
#[derive(Clone)]
pub struct Text {
    characters: CompactString,
    /// The text whose characters stand in for these, if this is a suffix of it.
    whole: Option<Rc<Text>>,
    /// The bytes before this are not part of it. They are room to grow at the front.
    start: usize,
    kept: Kept,
    format: Option<Language>,
    /// If so, an index is a count of bytes.
    is_known_ascii: bool,
    /// Any other text that is long gets one when it is first needed.
    index: OnceCell<Box<Index>>,
}

/// Where the characters of a text are.
#[derive(Clone)]
struct Index {
    count: usize,
    /// The first byte of one character in each stride, as far as has been needed. A suffix uses those
    /// of the whole.
    starts: RefCell<Vec<usize>>,
}

impl Index {
    fn new(count: usize) -> Box<Self> {
        Box::new(Self { count, starts: RefCell::default() })
    }
}

/// The language of a document: text that is meant for another program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Language {
    Svg,
    Tikz,
    Dot,
    Latex,
    Csv,
    Markdown,
    Json,
}

impl Language {
    /// The builtin that writes it.
    pub fn builtin(self) -> &'static str {
        ["svg", "tikz", "dot", "latex", "csv", "markdown", "json"][self as usize]
    }
}

impl Text {
    #[inline]
    pub fn new(characters: impl Into<CompactString>, format: Option<Language>) -> Self {
        let characters = characters.into();
        Self { is_known_ascii: characters.is_ascii(), format, ..Self::plain(characters) }
    }

    /// A text without a format. A short one is seldom made anew, since letters and small slices recur.
    #[inline]
    pub fn shared(characters: &str) -> Rc<Self> {
        type Slot = Cell<Option<(u64, Rc<Text>)>>;
        // They are never dropped, since a session may outlive the thread that made some of its values.
        thread_local! {
            static RECENT: ManuallyDrop<[Slot; 512]> = const { ManuallyDrop::new([const { Cell::new(None) }; 512]) };
        }
        let new = || Rc::new(Self::new(characters, None));
        if characters.len() >= size_of::<u64>() {
            return new();
        }
        let key = characters.bytes().fold(1, |key, byte| key << 8 | u64::from(byte));
        RECENT.with(|all| {
            let slot = &all[(key.wrapping_mul(MIX) >> 55) as usize];
            let text = slot.take().filter(|it| it.0 == key).map_or_else(new, |it| it.1);
            std::mem::forget(slot.replace(Some((key, text.clone()))));
            text
        })
    }

    /// The same for one character.
    #[inline]
    pub fn letter(character: char) -> Rc<Self> {
        thread_local! {
            static ASCII: ManuallyDrop<[OnceCell<Rc<Text>>; 128]> = const { ManuallyDrop::new([const { OnceCell::new() }; 128]) };
        }
        let new = || Self::shared(character.encode_utf8(&mut [0; 4]));
        ASCII.with(|all| {
            all.get(character as usize).map_or_else(new, |it| it.get_or_init(new).clone())
        })
    }

    #[inline]
    fn plain(characters: CompactString) -> Self {
        let (kept, index) = Default::default();
        Self { characters, whole: None, start: 0, kept, format: None, is_known_ascii: false, index }
    }

    #[inline(always)]
    pub fn as_str(&self) -> &str {
        &self.whole.as_deref().unwrap_or(self).characters[self.start..]
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        &self.whole.as_deref().unwrap_or(self).characters.as_bytes()[self.start..]
    }

    /// The characters from `start` up to `end`, if it has them all.
    #[inline(always)]
    pub fn between(&self, start: usize, end: usize) -> Option<&str> {
        match self.is_known_ascii {
            true => self.as_str().get(start..end),
            false => Some(&self[self.place(start)?.start..self.place(end - 1)?.end]),
        }
    }

    /// The same as bytes, if the text is known to be ASCII.
    #[inline(always)]
    pub fn ascii_between(&self, start: usize, end: usize) -> Option<&[u8]> {
        self.as_bytes().get(start..end).filter(|_| self.is_known_ascii)
    }

    /// Whether the characters are the same. Most that differ do so at the start.
    #[inline(always)]
    pub fn is_same(&self, other: &Self) -> bool {
        let (a, b) = (self.as_bytes(), other.as_bytes());
        std::ptr::eq(self, other) || a.len() == b.len() && a.first() == b.first() && a == b
    }

    pub fn format(&self) -> Option<Language> {
        self.format
    }

    /// The number of characters.
    #[inline]
    pub fn count(&self) -> usize {
        match self.as_bytes().len() {
            bytes if self.is_known_ascii => bytes,
            ..=LONG => self.chars().count(),
            _ => self.index().count,
        }
    }

    fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self.chars().count()))
    }

    /// All but the first `count` characters. As for a list, they are shared and a known hash carries over.
    pub fn suffix(self: &Rc<Self>, count: usize) -> Rc<Self> {
        let (first, rest) = self.split_at(self.place(count).map_or(self.len(), |it| it.start));
        if rest.len() <= (first.len() / 16).max(LONG) {
            return Self::shared(rest);
        }
        let (whole, kept) = (
            self.whole.as_ref().unwrap_or(self),
            self.kept.without(first.bytes().map(u64::from), rest.len()),
        );
        let index = (!self.is_known_ascii).then(|| Index::new(self.count() - count));
        Rc::new(Self {
            whole: Some(whole.clone()),
            start: self.start + first.len(),
            kept,
            is_known_ascii: self.is_known_ascii,
            index: index.map(OnceCell::from).unwrap_or_default(),
            ..Self::plain(CompactString::default())
        })
    }

    /// The bytes of the character at an index.
    #[inline(always)]
    pub fn place(&self, index: usize) -> Option<Range<usize>> {
        match self.as_bytes().get(..=index)? {
            before if self.is_known_ascii || index < STRIDE && before.is_ascii() => {
                Some(index..index + 1)
            }
            _ => self.wide_place(index),
        }
    }

    #[inline(never)]
    fn wide_place(&self, index: usize) -> Option<Range<usize>> {
        let after = |from: usize, count: usize| {
            let (offset, character) = self[from..].char_indices().nth(count)?;
            Some(from + offset..from + offset + character.len_utf8())
        };
        if index < STRIDE || self.len() <= LONG {
            return after(0, index);
        }
        let Index { count, starts } = self.index();
        if let later @ ..STRIDE = count.checked_sub(index + 1)? {
            return after(self.char_indices().nth_back(later)?.0, 0);
        }
        if let Some(whole) = &self.whole {
            let place = whole.place(whole.count() - count + index)?;
            return after(place.start - (self.start - whole.start), 0);
        }
        let mut starts = starts.borrow_mut();
        while starts.len() <= index / STRIDE {
            let next = starts.last().map_or(Some(0..0), |&last| after(last, STRIDE))?;
            starts.push(next.start);
        }
        after(starts[index / STRIDE], index % STRIDE)
    }

    /// The text with another in the place of one character. It changes in place if nothing else holds it.
    #[inline]
    pub fn replaced(mut self: Rc<Self>, place: Range<usize>, new: &str) -> Rc<Self> {
        let own = Rc::make_mut(&mut self);
        own.make_plain(new);
        if let Some(index) = own.index.get_mut() {
            index.count -= 1;
            if new.len() != place.len() || new.chars().count() != 1 {
                let starts = index.starts.get_mut();
                starts.truncate(starts.partition_point(|&start| start < place.start));
            }
        }
        own.characters.replace_range(own.start + place.start..own.start + place.end, new);
        self
    }

    /// Readies the text to take in another.
    #[inline]
    fn make_plain(&mut self, more: &str) {
        if self.whole.is_some() {
            *self = Self::new(self.as_str(), None);
        }
        (self.kept, self.format) = Default::default();
        self.is_known_ascii &= more.is_ascii();
        self.index.get_mut().into_iter().for_each(|index| index.count += more.chars().count());
    }

    pub fn append(&mut self, text: &str) {
        self.make_plain(text);
        self.characters.push_str(text);
    }

    pub fn prepend(&mut self, text: &str) {
        self.make_plain(text);
        self.index.get_mut().into_iter().for_each(|index| index.starts.get_mut().clear());
        if text.len() > self.start {
            let room = text.len() + self.len();
            (self.characters, self.start) = ((" ".repeat(room) + self.as_str()).into(), room);
        }
        self.start -= text.len();
        // Only spaces lie before the start, so this cuts no character.
        self.characters.replace_range(self.start..self.start + text.len(), text);
    }
}

impl Deref for Text {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        self.as_str()
    }
}

impl Hash for Text {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.len() {
            ..=LONG => self.as_str().hash(state),
            _ => state.write_u64(self.kept.of_row(self.bytes().map(u64::from))),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_are_found_where_a_list_has_them_after_every_kind_of_change() {
        let mut list = Vec::from_iter("ab".repeat(400).chars());
        let mut text = Rc::new(Text::new(String::from_iter(&list), None));
        for turn in 0..3000_u64 {
            let random =
                (turn.wrapping_mul(turn).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 32) as usize;
            let (new, index) =
                (["a", "↑", "é", "", "éa", "𝟘b↑"][random % 6], random / 64 % list.len());
            match random / 6 % 5 {
                0 => {
                    Rc::make_mut(&mut text).append(new);
                    list.extend(new.chars());
                }
                1 => {
                    Rc::make_mut(&mut text).prepend(new);
                    list.splice(..0, new.chars());
                }
                2 => {
                    text = text.suffix(index % 5);
                    list.drain(..index % 5);
                }
                _ => {
                    let place = text.place(index).unwrap();
                    text = text.replaced(place, new);
                    list.splice(index..=index, new.chars());
                }
            }
            assert_eq!(text.count(), list.len());
            for index in (index % 37..list.len()).step_by(37).chain([list.len() - 1, list.len()]) {
                let found = text.place(index).map(|place| text[place].to_string());
                assert_eq!(found, list.get(index).map(char::to_string));
            }
        }
    }
}
