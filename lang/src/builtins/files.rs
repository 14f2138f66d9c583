//! Reading and writing files.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use cgt_runtime::budget::Budgeted;

use super::{Builtin, builtin};
use crate::diagnostic::Diagnostic;
use crate::eval::{Machine, Result};
use crate::source::{decode, write_atomically};
use crate::value::Value;

/// Decoding holds several copies of a text at once, so a file may take only this part of the memory.
const PARTS_OF_MEMORY: usize = 8;
/// How many bytes are read between looks at the budget.
const CHUNK: u64 = 1 << 12;

pub const BUILTINS: &[Builtin] = &[
    builtin(
        "read(path)",
        "The text of a file, which may be in UTF-8, UTF-16 or Windows-1252. Its lines end in `\\n`.",
        "let games_in(path) = map(lines(read(path)), parse)\n\
         games_in # => <function games_in(path)>",
        |call| {
            call.machine.require_concrete("they read a file")?;
            let path = call.string(0)?;
            call.read(0, |machine, _| read(machine, path)).map(Value::from)
        },
    ),
    builtin(
        "write(path, text)",
        "Makes a string the contents of a file, in UTF-8. If that fails, the old file stays whole.",
        "let save(rows) = write(\"values.csv\", csv(rows))\n\
         save # => <function save(rows)>",
        |call| {
            call.machine.require_concrete("they write a file")?;
            let help = "`str`, `csv`, `json`, `latex` and `markdown` make text of a value";
            let (path, text) = (call.string(0)?, call.string(1).map_err(|it| it.with_help(help))?);
            call.read(0, |_, _| write(path, text)).map(|()| Value::Unit)
        },
    ),
];

fn read(machine: &mut Machine, path: &str) -> Result<String> {
    let failed = |error| failure("read", path, &error);
    let limit = machine.budget().memory_limit();
    let require_room = |length: u64| match length > (limit / PARTS_OF_MEMORY) as u64 {
        true => Err(Diagnostic::unplaced(format!(
            "cannot read {path:?}: it is longer than 1/{PARTS_OF_MEMORY} of the memory limit of {} MiB",
            limit >> 20
        ))),
        false => Ok(()),
    };
    let file = File::open(path).map_err(failed)?;
    require_room(file.metadata().map_err(failed)?.len())?;
    // A device or a pipe does not tell its length, and may have no end.
    let mut bytes = Vec::new();
    while (&file).take(CHUNK).read_to_end(&mut bytes).map_err(failed)? > 0 {
        machine.budget().tick()?;
        require_room(bytes.len() as u64)?;
    }
    Ok(decode(&bytes))
}

fn write(path: &str, text: &str) -> Result<()> {
    write_atomically(Path::new(path), text).map_err(|error| failure("write", path, &error))
}

fn failure(verb: &str, path: &str, error: &io::Error) -> Diagnostic {
    let reason = match error.kind() {
        _ if path.is_empty() => "the path is empty".into(),
        _ if Path::new(path).is_dir() => "it is a folder".into(),
        io::ErrorKind::NotFound if verb == "write" => "its folder does not exist".into(),
        io::ErrorKind::NotFound => "there is no such file".into(),
        io::ErrorKind::StorageFull => "the disk is full".into(),
        _ => error.to_string(),
    };
    Diagnostic::unplaced(format!("cannot {verb} {path:?}: {reason}"))
}
