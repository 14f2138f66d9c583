//! Reading and writing files.

use std::path::Path;

use super::prelude::*;
use crate::file;

#[builtins("Files")]
impl Builtins {
    /// The text of a file, with lines that end in `\n`. If it is neither UTF-8 nor UTF-16, its encoding is guessed.
    ///
    /// let games_in(path) = [parse(line) for line in lines(read(path)) if trim(line) != ""]
    /// games_in # => <function games_in(path)>
    fn read(machine: &mut Machine, path: Arg<Text>) -> Result<String> {
        machine.require_concrete("they read a file")?;
        let file = Path::new(path.as_str());
        let text = path.blame(file::read(file, machine.world.open(file), machine.budget()))?;
        machine.files_read.remember(&path, &text, machine.store.budget());
        machine.read_log.add(&path, &text);
        Ok(text)
    }

    /// Makes a string the contents of a file, in UTF-8. If that fails, the old file stays whole.
    /// With `append`, the string is added at the end. A device or a pipe, such as "/dev/stderr", is
    /// written to as it is.
    ///
    /// let save(rows) = write("values.csv", csv(rows))
    /// save # => <function save(rows)>
    fn write(
        machine: &mut Machine,
        path: Arg<Text>,
        text: Arg<Value>,
        #[default(false)] append: bool,
    ) -> Result<()> {
        machine.require_concrete("they write a file")?;
        let help = "`str`, `csv`, `json`, `latex` and `markdown` make text of a value";
        let text: Text = text.to(machine).map_err(|error| error.with_help(help))?;
        // A saved session only makes its definitions again. Its files were written the first time.
        if machine.sources[machine.statement.source].is_saved {
            return Ok(());
        }
        let file = Path::new(path.as_str());
        path.blame(
            machine.world.write(file, &text, append).map_err(|it| file::failure("write", file, it)),
        )
    }
}
