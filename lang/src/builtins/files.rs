//! Reading and writing files.

use super::Builtin;

pub const BUILTINS: &[Builtin] = &[];
