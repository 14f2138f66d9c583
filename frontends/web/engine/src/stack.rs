//! More of the browser's call stack, for a recursion that passes through Rust.
//!
//! With JavaScript Promise Integration, each call of a `promising` export runs at once, on a stack of its own.

use std::cell::Cell;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// Calls [`resume`] on a new stack before it returns, if the browser can.
    fn on_new_stack();
}

type Work = *mut (dyn FnMut() + 'static);

thread_local! {
    static WORK: Cell<Option<Work>> = const { Cell::new(None) };
    static HAS_RETURNED: Cell<bool> = const { Cell::new(false) };
}

#[expect(unsafe_code, reason = "a borrowed closure has to pass through JavaScript")]
pub fn switch(work: &mut dyn FnMut()) {
    // SAFETY: only the lifetime changes, and the pointer has left `WORK` by the time that this returns.
    WORK.set(Some(unsafe { std::mem::transmute::<*mut (dyn FnMut() + '_), Work>(work) }));
    on_new_stack();
    resume();
    // A trap on the other stack only rejects a promise, so it is passed on from here.
    if !HAS_RETURNED.take() {
        std::process::abort();
    }
}

/// Does the work that is waiting, if any.
#[wasm_bindgen]
#[expect(unsafe_code, reason = "as for `switch`")]
pub fn resume() {
    if let Some(work) = WORK.take() {
        // SAFETY: the call of `switch` that set it is in progress, and does not use its borrow.
        unsafe { (*work)() };
        HAS_RETURNED.set(true);
    }
}
