//! The functions that are written in Rust.
//!
//! Each is declared once, with its signature, explanation, example and body side by side. Calls,
//! help, completion and the reference all come from that, and a test runs every example.
//!
//! In a signature, `x = 1` has a default, which is a literal; `x?` may be left out; `xs...` takes
//! the remaining arguments, and whatever follows it must be named. A body reads its arguments by
//! position, not counting `xs...`.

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

pub use self::constants::CONSTANTS;
use crate::eval::names::Names;
use crate::eval::native::{Builtin, Call, builtin, document};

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

/// Every builtin with its topic: our own, and then the named games.
pub fn all() -> impl Iterator<Item = (&'static str, Builtin)> {
    let own =
        TOPICS.iter().flat_map(|&(topic, builtins)| builtins.iter().map(move |&it| (topic, it)));
    let named_games = cgt_stdlib::TOPICS.iter().flat_map(|&(topic, files)| {
        files.iter().copied().flatten().map(move |function| (topic, function.into()))
    });
    own.chain(named_games)
}

/// The names that mean something before any definition is made.
pub fn names() -> Names {
    let constants = CONSTANTS.iter().map(|constant| (constant.name, constant.value()));
    Names::new(all().map(|(_, builtin)| builtin), constants)
}
