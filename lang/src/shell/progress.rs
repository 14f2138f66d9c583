//! The line that a terminal shows while a long computation runs.

/// Writes something with the line out of the way.
pub fn hidden<T>(write: impl FnOnce() -> T) -> T {
    write()
}
