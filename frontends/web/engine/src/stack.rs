//! More of the browser's call stack, for a recursion that passes through Rust. `src/stack.ts` is the other half.
#![expect(unsafe_code, reason = "a borrowed closure has to pass through JavaScript")]

use std::cell::Cell;

use wasm_bindgen::prelude::*;

// A function that suspends its caller must be imported as it is, without the wrapper that `wasm_bindgen` would add.
#[link(wasm_import_module = "#stack")]
unsafe extern "C" {
    /// Waits while [`resume`] runs on a new stack, if the browser can do that.
    safe fn on_new_stack();
}

type Work = *mut (dyn FnMut() + 'static);

thread_local! {
    static WORK: Cell<Option<Work>> = const { Cell::new(None) };
}

pub fn switch(work: &mut dyn FnMut()) {
    // SAFETY: only the lifetime changes, and the pointer has left `WORK` by the time that this returns.
    WORK.set(Some(unsafe { std::mem::transmute::<*mut (dyn FnMut() + '_), Work>(work) }));
    on_new_stack();
    resume();
}

/// Does the work that is waiting, if any.
#[wasm_bindgen]
pub fn resume() {
    if let Some(work) = WORK.take() {
        // SAFETY: the call of `switch` that set it is in progress, and does not use its borrow.
        unsafe { (*work)() };
    }
}
