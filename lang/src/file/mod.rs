//! Reading and writing files. Scripts, `use`, `read`, `write` and `:save` all come through here.

mod encoding;

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use cgt_runtime::Budget;

use self::encoding::decode;
use crate::diagnostic::Diagnostic;

/// Decoding holds several copies of a text at once, so a file may take only this part of the memory.
const PARTS_OF_MEMORY: usize = 8;
/// How many bytes are read between looks at the budget.
const CHUNK: u64 = 1 << 16;

/// The text of a file, in any encoding that editors save.
pub fn read(path: &Path, budget: &Budget) -> Result<String, Diagnostic> {
    let text = File::open(path).and_then(|file| {
        require_room(file.metadata()?.len(), budget)?;
        read_all(file, budget)
    });
    text.map_err(|error| failure("read", path, &error))
}

/// The same for a stream, such as standard input.
pub fn read_stream(name: &str, stream: impl Read, budget: &Budget) -> Result<String, Diagnostic> {
    read_all(stream, budget)
        .map_err(|error| Diagnostic::unplaced(format!("cannot read {name}: {error}")))
}

/// Replaces a file's contents, or leaves them whole if anything fails.
pub fn write(path: &Path, text: &str) -> Result<(), Diagnostic> {
    write_atomically(path, text).map_err(|error| failure("write", path, &error))
}

/// A device or a pipe does not tell its length, and may have no end.
fn read_all(mut stream: impl Read, budget: &Budget) -> io::Result<String> {
    let mut bytes = Vec::new();
    while stream.by_ref().take(CHUNK).read_to_end(&mut bytes)? as u64 == CHUNK {
        budget.tick().map_err(|error| io::Error::other(error.to_string()))?;
        require_room(bytes.len() as u64, budget)?;
    }
    decode(&bytes).map_err(io::Error::other)
}

fn require_room(length: u64, budget: &Budget) -> io::Result<()> {
    budget.reserve(length, PARTS_OF_MEMORY).map_err(|_| {
        let mib = budget.memory_limit() >> 20;
        io::Error::other(format!(
            "it is longer than 1/{PARTS_OF_MEMORY} of the memory limit of {mib} MiB"
        ))
    })
}

fn write_atomically(path: &Path, text: &str) -> io::Result<()> {
    // Following a link keeps it a link.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let old = fs::metadata(&path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        // A device or a pipe has no contents to lose, and must not be replaced.
        return fs::write(&path, text);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let folder = path.parent().unwrap_or(&path);
    let mut new = tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    new.as_file_mut().write_all(text.as_bytes())?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}

fn failure(verb: &str, path: &Path, error: &io::Error) -> Diagnostic {
    let reason = match error.kind() {
        _ if path.as_os_str().is_empty() => "the path is empty".into(),
        _ if path.is_dir() => "it is a folder".into(),
        io::ErrorKind::NotFound if verb == "write" => "its folder does not exist".into(),
        io::ErrorKind::NotFound => "there is no such file".into(),
        io::ErrorKind::StorageFull => "the disk is full".into(),
        _ => error.to_string(),
    };
    Diagnostic::unplaced(format!("cannot {verb} {path:?}: {reason}"))
}
