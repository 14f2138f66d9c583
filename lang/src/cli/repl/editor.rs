//! What the line editor knows of the language: completion, colours, and when an input is whole.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;

use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::highlight::{CmdKind, Highlighter};
use rustyline::hint::Hinter;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{Context, Helper, Result};

use super::highlight::highlight;
use crate::assist::{KEYWORDS, SYMBOLS, Signature, labels_due};
use crate::cli::command::{COMMANDS, code_start, split};
use crate::syntax::characters::is_name_part;

/// Colouring reads the whole input at each key, so a longer one is left plain.
const LONGEST_COLORED: usize = 10_000;

pub struct Assistant {
    /// Each name with its signature.
    names: BTreeMap<String, Option<Signature>>,
    /// Whether the input has been entered, so that no bracket should stay lit.
    is_entered: Cell<bool>,
}

impl Assistant {
    pub fn new(mut names: BTreeMap<String, Option<Signature>>) -> Self {
        names.extend(KEYWORDS.map(|word| (word.into(), None)));
        Self { names, is_entered: Cell::new(false) }
    }
}

impl Helper for Assistant {}

impl Hinter for Assistant {
    type Hint = String;
}

impl Completer for Assistant {
    type Candidate = Pair;

    fn complete(&self, line: &str, cursor: usize, _: &Context) -> Result<(usize, Vec<Pair>)> {
        let typed = &line[..cursor];
        let word_start = typed.trim_end_matches(is_name_part).len();
        let before = &typed[..word_start];
        if before.trim_start() == ":" {
            let commands = COMMANDS.iter().map(|(name, ..)| &name[1..]);
            return Ok((word_start, starting_with(&typed[word_start..], commands)));
        }
        if matches!(split(typed), Some((":load" | ":save" | ":save!", _))) {
            return FilenameCompleter::new().complete_path(line, cursor);
        }
        if let Some(before) = before.strip_suffix('\\').or(before.strip_suffix("\\^")) {
            return Ok((before.len(), symbols(&typed[before.len()..])));
        }
        Ok(match &typed[word_start..] {
            "" if typed.rsplit('\n').next().is_some_and(|line| line.trim().is_empty()) => {
                (cursor, starting_with("", ["  "].into_iter()))
            }
            word => {
                let labels = labels_due(before, |name| self.names.get(name)?.as_ref());
                let names = self.names.keys().filter(|_| labels.is_empty() || !word.is_empty());
                (word_start, starting_with(word, labels.iter().chain(names).map(String::as_str)))
            }
        })
    }
}

fn starting_with<'a>(prefix: &str, words: impl Iterator<Item = &'a str>) -> Vec<Pair> {
    let words = words.filter(|word| word.starts_with(prefix));
    words.map(|word| Pair { display: word.into(), replacement: word.into() }).collect()
}

/// The symbol that `typed` names, or else the names that it might become.
fn symbols(typed: &str) -> Vec<Pair> {
    let fitting: Vec<_> = SYMBOLS.iter().filter(|(name, _)| name.starts_with(typed)).collect();
    let exact = fitting.iter().find(|(name, _)| *name == typed);
    let only = fitting.first().filter(|first| fitting.iter().all(|other| other.1 == first.1));
    let pair = |name: &str, symbol: &str, replacement: &str| Pair {
        display: format!("{name} {symbol}"),
        replacement: replacement.into(),
    };
    match exact.or(only) {
        Some((name, symbol)) => vec![pair(name, symbol, symbol)],
        None => fitting.iter().map(|(name, symbol)| pair(name, symbol, name)).collect(),
    }
}

impl Validator for Assistant {
    /// Enter starts another line while the code is unfinished. Two blank lines give up on it.
    fn validate(&self, context: &mut ValidationContext) -> Result<ValidationResult> {
        let input = context.input();
        let is_open =
            code_start(input).is_some_and(|start| crate::Session::is_unfinished(&input[start..]));
        Ok(match is_open && !input.ends_with("\n\n") {
            true => ValidationResult::Incomplete,
            false => ValidationResult::Valid(None),
        })
    }
}

impl Highlighter for Assistant {
    fn highlight<'l>(&self, line: &'l str, cursor: usize) -> Cow<'l, str> {
        let Some(start) = code_start(line).filter(|_| line.len() <= LONGEST_COLORED) else {
            return line.into();
        };
        let cursor = cursor.checked_sub(start).filter(|_| !self.is_entered.get());
        format!("{}{}", &line[..start], highlight(&line[start..], cursor)).into()
    }

    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        format!("\x1b[1m{prompt}\x1b[0m").into()
    }

    fn highlight_char(&self, line: &str, _: usize, kind: CmdKind) -> bool {
        self.is_entered.set(kind == CmdKind::ForcedRefresh);
        line.len() <= LONGEST_COLORED
    }
}
