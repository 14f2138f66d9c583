//! The functions that are written in Rust.
//!
//! Each is declared once, with its signature, explanation, example and body side by side. Calls,
//! help, completion and the reference all come from that, and a test runs every example.
//!
//! In a signature, `x = 1` has a default, which is a literal; `x?` may be left out; `xs...` takes
//! the remaining arguments, and whatever follows it must be named. A body reads its arguments by
//! position, not counting `xs...`.

mod call;
mod compounds;
mod constants;
mod explain;
mod export;
mod files;
mod games;
mod graphs;
mod grids;
mod impartial;
mod infinitesimals;
mod integers;
mod library;
mod limits;
mod lists;
mod loopy;
mod maps;
mod misere;
mod numbers;
mod order;
mod pictures;
mod predicates;
mod random;
mod rulesets;
mod sequences;
mod series;
mod strings;
mod summaries;
mod surreal;
mod temperature;

use cgt_stdlib::function;

pub use self::call::{Call, Native};
pub use self::constants::{CONSTANTS, constant};
pub use self::series::SequenceItems;
use crate::eval::Result;
use crate::value::Value;

const TOPICS: &[(&str, &[Builtin])] = &[
    ("Games", games::BUILTINS),
    ("Classes of games", predicates::BUILTINS),
    ("Temperature", temperature::BUILTINS),
    ("Infinitesimals", infinitesimals::BUILTINS),
    ("Impartial games", impartial::BUILTINS),
    ("Misere play", misere::BUILTINS),
    ("Compounds", compounds::BUILTINS),
    ("Loopy games", loopy::BUILTINS),
    ("Numbers", numbers::BUILTINS),
    ("Surreal numbers", surreal::BUILTINS),
    ("Integers", integers::BUILTINS),
    ("Lists", lists::BUILTINS),
    ("Summaries", summaries::BUILTINS),
    ("Order", order::BUILTINS),
    ("Sequences", sequences::BUILTINS),
    ("Series and limits", series::BUILTINS),
    ("Other limits", limits::BUILTINS),
    ("Sets and maps", maps::BUILTINS),
    ("Strings and output", strings::BUILTINS),
    ("Explanations", explain::BUILTINS),
    ("Pictures", pictures::BUILTINS),
    ("Tables and export", export::BUILTINS),
    ("Files", files::BUILTINS),
    ("Random games", random::BUILTINS),
    ("Rulesets of your own", rulesets::BUILTINS),
    ("Grids", grids::BUILTINS),
    ("Graphs", graphs::BUILTINS),
];

#[derive(Clone, Copy)]
pub struct Builtin {
    pub signature: &'static str,
    pub about: &'static str,
    /// Lines of the form `code # => result`.
    pub example: &'static str,
    /// Whether its result is a document, which a statement that is just this call prints unquoted.
    pub is_document: bool,
    body: Body,
}

#[derive(Clone, Copy)]
enum Body {
    Own(fn(&mut Call) -> Result<Value>),
    Library(fn(&mut function::Call) -> cgt_runtime::Result<function::Datum>),
}

const fn builtin(
    signature: &'static str,
    about: &'static str,
    example: &'static str,
    body: fn(&mut Call) -> Result<Value>,
) -> Builtin {
    Builtin { signature, about, example, is_document: false, body: Body::Own(body) }
}

/// A builtin whose result is a string for another program.
const fn document(builtin: Builtin) -> Builtin {
    Builtin { is_document: true, ..builtin }
}

impl Builtin {
    pub fn name(&self) -> &'static str {
        self.signature.split_once('(').map_or(self.signature, |(name, _)| name)
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.signature.strip_prefix(name).is_some_and(|rest| rest.starts_with('('))
    }
}

/// Every builtin with its topic: our own, and then the named games.
pub fn all() -> impl Iterator<Item = (&'static str, Builtin)> {
    let own =
        TOPICS.iter().flat_map(|&(topic, builtins)| builtins.iter().map(move |&it| (topic, it)));
    let named_games = cgt_stdlib::TOPICS.iter().flat_map(|&(topic, files)| {
        files.iter().copied().flatten().map(
            move |&function::Function { signature, about, example, body }| {
                (
                    topic,
                    Builtin {
                        signature,
                        about,
                        example,
                        is_document: false,
                        body: Body::Library(body),
                    },
                )
            },
        )
    });
    own.chain(named_games)
}
