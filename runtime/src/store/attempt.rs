//! Work with a limit on steps, whose failure means that the answer is unknown.

use super::budget::{Budgeted, within_steps};
use crate::{ErrorKind, Result};

/// Why something is not known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unknown {
    /// No rule settles it, for this reason.
    Undecided(String),
    TooCostly,
    /// The moves are infinitely many, and none of those that were tried will do.
    NotFound,
}

pub type Known<T> = std::result::Result<T, Unknown>;

/// Gives some work so many steps. Only an interruption, or a fault in the caller's rules, is an error.
pub fn attempt<H: Budgeted + ?Sized, T>(
    host: &mut H,
    steps: u64,
    work: impl FnOnce(&mut H) -> Result<T>,
) -> Result<Known<T>> {
    match within_steps(host, steps, work) {
        Ok(result) => Ok(result.ok_or(Unknown::TooCostly)),
        Err(error) => match error.kind() {
            _ if error.is_too_large() => Ok(Err(Unknown::TooCostly)),
            ErrorKind::Limit | ErrorKind::Host | ErrorKind::Unfinished => Err(error),
            _ => Ok(Err(Unknown::Undecided(error.reason().into()))),
        },
    }
}
