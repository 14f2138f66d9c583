//! Warnings that arise as a program runs.

use std::collections::HashSet;
use std::panic::Location;

use crate::diagnostic::{Diagnostic, Report};
use crate::source::Span;
use crate::vm::Machine;
use crate::vm::world::Output;

/// The place and the kind of each warning so far.
pub type Warned = HashSet<(Span, &'static Location<'static>)>;

impl Machine {
    /// Shows a warning at once, unless one of its kind has been shown for its place.
    ///
    /// Its kind is the line of Rust that calls this, so its words may quote a value. If it has no
    /// place, it gets that of the running statement.
    #[track_caller]
    pub fn warn(&mut self, warning: Diagnostic) {
        let place = warning.span.unwrap_or(self.statement);
        if self.warned.insert((place, Location::caller())) {
            let report = Report::new(vec![warning.or_at(place).into_warning()], &self.sources);
            // A warning that cannot be shown stops nothing.
            let _ = self.world.show(Output::Warning(report));
        }
    }
}
