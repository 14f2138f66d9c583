//! Help on symbols, keywords and the terms of the theory.
//!
//! In `ideas.txt`, blank lines part the entries. One starts with its headwords, and ends with its examples.

use super::{ARROW, Entry, wrapped};

/// Each section's title and entries.
fn sections() -> impl Iterator<Item = (&'static str, Vec<Entry<'static>>)> {
    let mut sections = Vec::new();
    for block in Vec::from_iter(include_str!("ideas.txt").lines()).split(|line| line.is_empty()) {
        match (block, sections.last_mut()) {
            ([line], _) if let Some(title) = line.strip_prefix("## ") => {
                sections.push((title, Vec::new()))
            }
            ([headwords, lines @ ..], Some((_, entries))) => entries.push(entry(headwords, lines)),
            _ => {}
        }
    }
    sections.into_iter()
}

fn entry(headwords: &'static str, lines: &[&'static str]) -> Entry<'static> {
    let (examples, about): (Vec<_>, Vec<_>) =
        lines.iter().copied().partition(|line| line.contains(ARROW));
    Entry {
        name: headwords.split(", ").next().unwrap_or_default(),
        heading: headwords.into(),
        signature: None,
        board: None,
        about: about.join(" "),
        examples,
    }
}

pub fn find(asked: &str) -> Option<Entry<'static>> {
    let plain = |words: &str| words.to_lowercase().replace(['_', ' '], "-").replace('è', "e");
    let is_asked = |word: &str| [plain(word), plain(word) + "s"].contains(&plain(asked));
    sections().flat_map(|it| it.1).find(|entry| entry.heading.split(", ").any(is_asked))
}

pub fn index() -> String {
    sections()
        .map(|(title, entries)| format!("{title}\n{}", wrapped(entries.iter().map(|it| it.name))))
        .collect()
}

pub fn glossary() -> String {
    let mut text = String::from(
        "# Glossary\n\nIn the REPL, `:help` shows any of these entries. This page is generated from them: \
         `UPDATE_REFERENCE=1 cargo test reference` rewrites it.\n",
    );
    for (title, entries) in sections() {
        text += &format!("\n## {title}\n");
        for Entry { heading, about, examples, .. } in entries {
            let quote = if title == "Ideas" { "" } else { "`" };
            let words =
                Vec::from_iter(heading.split(", ").map(|word| format!("{quote}{word}{quote}")));
            text += &format!("\n### {}\n\n{about}\n", words.join(", "));
            text.extend(
                (!examples.is_empty()).then(|| format!("\n```cgt\n{}\n```\n", examples.join("\n"))),
            );
        }
    }
    text
}
