//! Tables, and values as text for other programs.

use super::Builtin;

pub const BUILTINS: &[Builtin] = &[];
