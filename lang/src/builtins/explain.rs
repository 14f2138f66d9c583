//! Why a game has its value, and why two games compare as they do.

use super::Builtin;

pub const BUILTINS: &[Builtin] = &[];
