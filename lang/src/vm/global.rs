//! The variable that a top-level `let` makes.

use std::cell::{Cell, OnceCell};

use cgt_runtime::store::budget::with_stack;

use crate::value::Value;

/// It gets its value once. Its name holds it, and so does all code that reads it, so the value is freed
/// when a later `let` has hidden the name and no such code is left.
#[derive(Default)]
pub struct Global {
    /// A later one has a greater number.
    pub number: usize,
    value: OnceCell<Value>,
    /// This changes no result. The digest of a checkpoint of version 1 was taken from it.
    pub is_written_as_game: Cell<bool>,
}

impl Global {
    pub fn new(number: usize) -> Self {
        Self { number, value: OnceCell::new(), is_written_as_game: Cell::new(false) }
    }

    #[inline(always)]
    pub fn value(&self) -> &Value {
        self.value.get().expect("a `let` runs before the code that reads its name")
    }

    pub(super) fn set(&self, value: Value) {
        assert!(self.value.set(value).is_ok(), "a top-level `let` runs once");
    }
}

impl Drop for Global {
    fn drop(&mut self) {
        // Each function of a long script may hold the one before it.
        with_stack(|| drop(self.value.take()));
    }
}
