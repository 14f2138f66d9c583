//! The file that `:save` writes: a script under a line that tells it from any other.
//!
//! The line holds a checksum of the script, so an edited file counts as the user's own. Version 1
//! had no such line, and runs as any script does.

pub const MARK: &str = "# A session of cgt, version 2, checksum ";

pub fn file(script: &str) -> String {
    format!("{MARK}{:08x}\n{script}", crc32fast::hash(script.as_bytes()))
}

/// Whether a text is just as [`file`] made it.
pub fn is_intact(text: &str) -> bool {
    text.starts_with(MARK) && text.split_once('\n').is_some_and(|(_, script)| file(script) == text)
}
