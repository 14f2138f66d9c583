//! Help and the reference manual, both made from the declarations of builtins and the `##` comments
//! of the library's modules.

mod board;
mod ideas;

use std::fmt::Write;

use indexmap::IndexMap;

pub use self::board::{Board, BoardKind, Piece};
pub use self::ideas::glossary;
use crate::builtins::{self, CONSTANTS};
use crate::resolve::suggestion;
use crate::signature::{Signature, heading};
use crate::vm::names::{Definition, Names, OTHER_WORDS, letters};

/// What parts an example from its result.
const ARROW: &str = "# =>";
const WIDTH: usize = 80;
/// The most entries that a search lists.
const MOST_FOUND: usize = 20;

/// What `:help` starts with.
#[cfg(feature = "cli")]
pub const OPENING: &str = include_str!("opening.txt");

pub struct Entry<'a> {
    pub name: &'a str,
    /// The text of the signature, or else the name, or all the headwords of an idea.
    pub heading: String,
    pub signature: Option<&'a Signature>,
    pub about: String,
    pub examples: Vec<&'a str>,
    pub board: Option<Board<'a>>,
}

impl<'a> Entry<'a> {
    fn new(
        name: &'a str,
        signature: Option<&'a Signature>,
        about: &str,
        examples: &'a str,
    ) -> Self {
        Self {
            name,
            heading: heading(name, signature),
            signature,
            about: without_other_words(about),
            examples: examples.lines().filter(|line| !Board::is_declared_by(line)).collect(),
            board: Board::read(examples.lines()),
        }
    }

    /// The lines of a comment that show a result are its examples.
    pub fn of_definition(definition: &'a Definition) -> Self {
        let lines = definition.doc.as_deref().unwrap_or("").lines().map(str::trim);
        let board = Board::read(lines.clone());
        let lines = lines.filter(|line| board.is_none() || !Board::is_declared_by(line));
        let (examples, about): (Vec<_>, Vec<_>) = lines.partition(|line| line.contains(ARROW));
        let entry =
            Self::new(&definition.name, definition.signature.as_ref(), &about.join(" "), "");
        Self { examples, board, ..entry }
    }

    pub fn text(&self) -> String {
        let mut text = format!("{}\n{}", self.heading, wrapped(self.about.split_whitespace()));
        if !self.examples.is_empty() {
            text.push('\n');
        }
        text.extend(self.examples.iter().flat_map(|example| ["    ", example, "\n"]));
        text.trim_end().to_owned()
    }
}

fn without_other_words(about: &str) -> String {
    about.split(OTHER_WORDS).next().unwrap_or(about).trim_end().into()
}

/// Everything in the library, by topic.
fn catalogue(names: &Names) -> IndexMap<&'static str, Vec<Entry<'_>>> {
    let mut topics = IndexMap::<_, Vec<_>>::new();
    for (topic, definition) in names.of_library() {
        topics.entry(*topic).or_default().push(Entry::of_definition(definition));
    }
    for constant in CONSTANTS {
        let entry = Entry::new(constant.name, None, constant.about, constant.example);
        topics.entry(constant.topic).or_default().push(entry);
    }
    let mut native = IndexMap::<_, Vec<_>>::new();
    for (topic, it) in builtins::all() {
        native.entry(topic).or_default().push(Entry::new(
            it.name,
            Some(&it.signature),
            it.about,
            it.example,
        ));
    }
    for (topic, entries) in &mut native {
        topics.entry(topic).or_default().splice(..0, entries.drain(..));
    }
    let rank = |title: &str| native.get_index_of(title);
    topics.sort_by_key(|title, _| rank(title));
    topics
}

/// Each entry with its topic.
pub fn library(names: &Names) -> impl Iterator<Item = (&'static str, Entry<'_>)> {
    catalogue(names).into_iter().flat_map(|(topic, all)| all.into_iter().map(move |it| (topic, it)))
}

/// The entry of the user's definition of a name, or else of the library's.
pub fn entry<'a>(name: &str, names: &'a Names) -> Option<Entry<'a>> {
    let own = names.user_definition(name).map(Entry::of_definition);
    own.or_else(|| library(names).map(|(_, entry)| entry).find(|entry| entry.name == name))
}

/// Help on a name, a symbol, an idea or a topic. For any other words it lists the entries that mention them.
pub fn on(asked: &str, names: &Names) -> Result<String, String> {
    if let Some(definition) = names.user_definition(asked) {
        return Ok(Entry::of_definition(definition).text());
    }
    let (topics, words) = (catalogue(names), asked.to_lowercase().replace('è', "e"));
    let entries = || topics.values().flatten();
    let entry = entries().find(|it| it.name == asked.trim_end_matches("()"));
    let entry = entry.or_else(|| entries().find(|it| it.name == words.replace(' ', "_")));
    let mut parts = Vec::from_iter(entry.map(Entry::text));
    parts.extend(ideas::find(&words).filter(|_| entry.is_none()).map(|it| it.text()));
    if entry.is_none() {
        let is_asked =
            |title: &str| title == words || title.split([' ', ',']).any(|word| word == words);
        let topic = topics.iter().find(|(title, _)| is_asked(&title.to_lowercase()));
        parts.extend(topic.map(|(title, entries)| listed(title, entries.iter())));
    }
    if parts.is_empty() {
        let meant = Vec::from_iter(
            names.other_words().filter(|it| letters(it.0) == letters(&words.replace(' ', ""))),
        );
        parts.extend(
            entries().filter(|entry| meant.iter().any(|it| it.1 == entry.name)).map(Entry::text),
        );
    }
    let mentions = |entry: &&Entry| {
        let text = format!("{} {}", entry.name, entry.about).to_lowercase().replace('è', "e");
        words.len() > 2 && words.split_whitespace().all(|word| text.contains(word))
    };
    match &*words {
        _ if !parts.is_empty() => Ok(parts.join("\n\n")),
        "library" | "names" => Ok(index(names)),
        "ideas" | "glossary" | "notation" | "keywords" | "operators" => Ok(ideas::index()),
        _ if entries().any(|it| mentions(&it)) => Ok(listed(
            &format!("These mention {asked:?}"),
            entries().filter(mentions).take(MOST_FOUND),
        )),
        _ => {
            let advice = suggestion(asked, std::iter::empty(), names);
            Err(format!(
                "unknown name `{asked}`{}",
                advice.map(|it| format!("; {it}")).unwrap_or_default()
            ))
        }
    }
}

fn listed<'a>(title: &str, entries: impl Iterator<Item = &'a Entry<'a>>) -> String {
    entries.fold(title.into(), |text, it| text + "\n  " + &it.heading)
}

pub fn index(names: &Names) -> String {
    let topic = |(title, entries): (&str, Vec<Entry>)| {
        format!("{title}\n{}", wrapped(entries.iter().map(|entry| entry.name)))
    };
    catalogue(names).into_iter().map(topic).collect()
}

pub fn reference(names: &Names) -> String {
    let mut text = String::from(
        "# Reference\n\n\
         Every name in the library. In a signature, `x?` may be left out and `xs...` takes any number \
         of arguments.\nThis page is generated from the declarations: \
         `UPDATE_REFERENCE=1 cargo test reference` rewrites it.\n\n",
    );
    let topics = catalogue(names);
    let mut line = |line: String| writeln!(text, "{line}").expect("a string has room");
    for (title, entries) in &topics {
        let anchor = title.to_lowercase().replace(',', "").replace(' ', "-");
        let names: Vec<_> = entries.iter().map(|entry| format!("`{}`", entry.name)).collect();
        line(format!("- [{title}](#{anchor}): {}", names.join(" ")));
    }
    for (title, entries) in &topics {
        line(format!("\n## {title}"));
        for Entry { heading, about, examples, .. } in entries {
            line(format!("\n### `{heading}`\n\n{about}\n\n```cgt\n{}\n```", examples.join("\n")));
        }
    }
    text
}

/// Indented lines of words.
fn wrapped<'a>(words: impl Iterator<Item = &'a str>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < WIDTH => {
                line.extend([" ", word])
            }
            _ => lines.push(format!("  {word}")),
        }
    }
    lines.iter().flat_map(|line| [line, "\n"]).collect()
}
