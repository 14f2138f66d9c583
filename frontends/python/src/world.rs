//! What a session can reach from Python: the files, and whatever `cgt._output` writes to.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use cgt_lang::cli::disk;
use cgt_lang::{Appender, Format, Output, Report, World};
use pyo3::prelude::*;

use crate::engine::stop;

pub struct Interpreter;

fn sink(py: Python) -> PyResult<Bound<PyAny>> {
    py.import("cgt._output")?.getattr("sink")
}

impl World for Interpreter {
    fn show(&self, output: Output) -> Result<(), Report> {
        let (method, text) = match output {
            Output::Answer(mut answer) if self.shows_pictures() => ("result", answer.view()?),
            Output::Answer(mut answer) => ("line", answer.render(Format::Text)?),
            Output::Text(line) => ("line", line.into()),
            Output::Picture { svg, .. } => ("picture", svg.into()),
            Output::Warning(warning) => ("warning", warning.to_string()),
            _ => return Ok(()),
        };
        let shown = Python::attach(|py| sink(py)?.call_method1(method, (text,)).map(drop));
        Ok(shown.map_err(stop)?)
    }

    fn shows_pictures(&self) -> bool {
        Python::attach(|py| sink(py)?.call_method0("is_notebook")?.is_truthy())
            .map_err(stop)
            .unwrap_or(false)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        disk::open(path)
    }

    fn write(&self, path: &Path, text: &str, append: bool) -> io::Result<()> {
        disk::write(path, text, append)
    }

    fn identify(&self, path: &Path) -> PathBuf {
        disk::identify(path)
    }

    fn appender(&self) -> Option<Appender> {
        Some(disk::append_after)
    }
}
