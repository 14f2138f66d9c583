//! Seeded random games and boards.

use super::Builtin;

pub const BUILTINS: &[Builtin] = &[];
