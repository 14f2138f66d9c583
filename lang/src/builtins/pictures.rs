//! Pictures of games, for a terminal and for a paper.

use super::Builtin;

pub const BUILTINS: &[Builtin] = &[];
