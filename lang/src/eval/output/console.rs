//! Where results go, and how they look.

use std::io::Write;

use cgt_runtime::number::Style;

use crate::diagnostic::Diagnostic;
use crate::eval::value::Value;
use crate::eval::{Machine, Result};

pub struct Console {
    output: Box<dyn Write>,
    pub style: Style,
    /// The length, in bytes, beyond which a result is cut short.
    pub longest_result: Option<usize>,
    pub encoding: Option<Encoding>,
}

/// How output is written for another program to read.
#[derive(Clone, Copy)]
pub struct Encoding {
    pub result: fn(&mut Machine, &Value) -> Result<String>,
    /// For what the program prints.
    pub line: fn(&str) -> String,
    /// For the text of a statement.
    pub echo: fn(&str) -> String,
}

impl Console {
    pub fn new(output: Box<dyn Write>) -> Self {
        Self { output, style: Style::Ascii, longest_result: None, encoding: None }
    }

    pub fn write_line(&mut self, line: &str) -> Result<()> {
        match self.encoding {
            Some(encoding) => self.write_encoded(&(encoding.line)(line)),
            None => self.write_encoded(line),
        }
    }

    pub fn echo(&mut self, statement: &str) -> Result<()> {
        self.write_encoded(&match self.encoding {
            Some(encoding) => (encoding.echo)(statement),
            None => format!("> {}", statement.replace('\n', "\n  ")),
        })
    }

    pub(super) fn write_encoded(&mut self, line: &str) -> Result<()> {
        writeln!(self.output, "{line}").map_err(Diagnostic::unwritten_output)
    }
}
