//! Everything outside a session: where its output goes, its files, and what stops it.

use std::any::Any;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Instant;

use cgt_runtime::Budget;
use cgt_runtime::store::budget::Clock;

use super::Machine;
use crate::diagnostic::Report;
use crate::value::Value;

/// What a [`Session`](crate::Session) can reach. By default there is no output, no file and no limit on time,
/// which is the world `()`.
pub trait World {
    /// Takes each output as it happens. An error stops the program.
    fn show(&self, _output: Output) -> Result<(), Report> {
        Ok(())
    }

    /// Opens a file for `use` or `read`.
    fn open(&self, _path: &Path) -> io::Result<Box<dyn Read>> {
        Err(io::Error::other("there are no files here"))
    }

    /// Replaces the contents of a file, or adds to them.
    fn write(&self, _path: &Path, _text: &str, _append: bool) -> io::Result<()> {
        Err(io::Error::other("there are no files here"))
    }

    /// The one name of a file that has several, by which a cycle of `use` is found.
    fn identify(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    /// Starts the clock on a computation, which lasts until the result is dropped. To stop it, for
    /// time or for the user, raise the budget's [alarm](Budget::alarm).
    fn watch(&self, _budget: &Budget) -> Box<dyn Any> {
        Box::new(())
    }

    /// What `within` and a profile read. WebAssembly has none of its own.
    #[doc(hidden)]
    fn clock(&self) -> Option<Clock> {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        (!cfg!(target_family = "wasm")).then_some(|| START.elapsed())
    }

    /// Whether `draw` gives an [`Output::Picture`] instead of text.
    #[doc(hidden)]
    fn shows_pictures(&self) -> bool {
        false
    }

    /// How any thread can add to a checkpoint. Without it, that is done through `open` and `write`.
    #[doc(hidden)]
    fn appender(&self) -> Option<Appender> {
        None
    }
}

/// Adds text to a file that has this header, and says whether it did. A file that is missing first gets the header.
/// One that ends inside it gets the rest only the first time: later, it has been emptied to be replaced. Any other file is left as it is.
pub type Appender = fn(path: &Path, header: &[u8], text: &str, is_first: bool) -> io::Result<bool>;

/// How much of a header a file has, unless it starts with something else, or ends inside it and may not be begun.
pub fn header_length(file: impl Read, header: &[u8], may_begin: bool) -> io::Result<Option<usize>> {
    let mut start = Vec::with_capacity(header.len());
    file.take(header.len() as u64).read_to_end(&mut start)?;
    Ok((start == header || may_begin && header.starts_with(&start)).then_some(start.len()))
}

impl World for () {}

/// Something that a program puts out.
#[non_exhaustive]
pub enum Output<'a> {
    /// The text of a statement that is about to run.
    Statement(&'a str),
    /// The result of a statement.
    Answer(Answer<'a>),
    /// What `print` or `draw` wrote, without the last newline.
    Text(&'a str),
    Warning(Report),
    #[doc(hidden)]
    Picture {
        svg: &'a str,
        /// What a terminal would show.
        text: &'a str,
    },
}

/// A result, which can be had in any [`Format`](crate::Format).
pub struct Answer<'a> {
    pub(crate) machine: &'a mut Machine,
    pub(crate) value: Value,
    /// Whether the statement is just the call that made a document.
    pub(crate) is_verbatim: bool,
}
