//! Recursion in Rust whose depth the user chooses. The stack grows on the heap, a segment at a time.
//!
//! WebAssembly has two stacks. One is in its memory, and grows in the same way. The other is its engine's, and cannot
//! be measured, so the host is asked for a new one after a fixed number of levels.

use std::cell::Cell;

use super::{Budget, Budgeted, MIB};
use crate::{Cause, Error, Result};

const IS_WASM: bool = cfg!(target_family = "wasm");
/// A recursion moves to a new segment when less than this is left.
const RED_ZONE: usize = 256 << 10;
const SEGMENT: usize = if IS_WASM { 4 * MIB } else { 32 * MIB };
const LEVELS_PER_ENGINE_STACK: u32 = 200;
/// About what those levels use of it, which counts as memory.
const ENGINE_STACK: usize = 96 << 10;
/// A runaway recursion should fail within seconds even on a machine with memory to spare.
const MOST_STACK_MIB: usize = 3 << 10;

/// Runs some work on a new stack of the engine's.
type Switch = fn(&mut dyn FnMut());

thread_local! {
    static SWITCH: Cell<Option<Switch>> = const { Cell::new(None) };
    static LEVELS: Cell<u32> = const { Cell::new(0) };
}

/// Without one, WebAssembly traps at the end of its engine's stack.
#[doc(hidden)]
pub fn set_stack_switch(switch: Switch) {
    SWITCH.set(Some(switch));
}

/// Runs one level of a recursion: polls the budget, and grows the stack when it is nearly full.
#[doc(hidden)]
#[inline(always)]
pub fn descend<C: Budgeted + ?Sized, T, E: From<Error>>(
    context: &mut C,
    body: impl FnOnce(&mut C) -> Result<T, E>,
) -> Result<T, E> {
    context.budget().tick()?;
    if IS_WASM {
        let (mut body, mut result) = (Some(body), None);
        counted_level(&mut |bytes| {
            result = body.take().map(|body| {
                context.budget().claim_stack(bytes)?;
                let result = body(context);
                context.budget().release_stack(bytes);
                result
            });
        });
        return result.expect("the level has run");
    }
    if stacker::remaining_stack().is_some_and(|left| left >= RED_ZONE) {
        return body(context);
    }
    on_new_segment(context, body)
}

#[cold]
#[inline(never)]
fn on_new_segment<C: Budgeted + ?Sized, T, E: From<Error>>(
    context: &mut C,
    body: impl FnOnce(&mut C) -> Result<T, E>,
) -> Result<T, E> {
    context.budget().claim_stack(SEGMENT)?;
    let result = stacker::grow(SEGMENT, || body(context));
    context.budget().release_stack(SEGMENT);
    result
}

/// Runs one level of a recursion that cannot fail, such as a drop, over data that already exists.
#[doc(hidden)]
#[inline]
pub fn with_stack<T>(body: impl FnOnce() -> T) -> T {
    if !IS_WASM {
        return stacker::maybe_grow(RED_ZONE, SEGMENT, body);
    }
    let (mut body, mut result) = (Some(body), None);
    counted_level(&mut |_| result = body.take().map(|body| body()));
    result.expect("the level has run")
}

/// Runs one level in WebAssembly, and tells it how many bytes of new stack it has.
#[inline(never)]
fn counted_level(level: &mut dyn FnMut(usize)) {
    let outer = LEVELS.get();
    LEVELS.set(outer + 1);
    let switch = SWITCH.get().filter(|_| (outer + 1).is_multiple_of(LEVELS_PER_ENGINE_STACK));
    // The first stack in memory has no known end, but it outlasts the engine's first.
    let is_full = stacker::remaining_stack().map_or(switch.is_some(), |left| left < RED_ZONE);
    let mut run = |bytes| match is_full {
        true => stacker::grow(SEGMENT, || level(bytes + SEGMENT)),
        false => level(bytes),
    };
    match switch {
        Some(switch) => switch(&mut || run(ENGINE_STACK)),
        None => run(0),
    }
    LEVELS.set(outer);
}

#[doc(hidden)]
impl Budget {
    /// Refuses a stack of so many bytes, if that is more than a recursion may take.
    pub fn reserve_stack(&self, bytes: usize) -> Result<()> {
        let limit = (self.memory.get() / 2).clamp(32 * MIB, MOST_STACK_MIB.saturating_mul(MIB));
        if bytes <= limit {
            return Ok(());
        }
        let message = format!("the recursion exceeds the stack limit of {} MiB", limit / MIB);
        Err(Error::new(Cause::StackLimit, message))
    }

    #[inline(never)]
    fn claim_stack(&self, bytes: usize) -> Result<()> {
        let in_use = self.stack_in_use.get() + bytes;
        self.reserve_stack(in_use)?;
        self.stack_in_use.set(in_use);
        Ok(())
    }

    fn release_stack(&self, bytes: usize) {
        self.stack_in_use.update(|in_use| in_use - bytes);
    }
}
