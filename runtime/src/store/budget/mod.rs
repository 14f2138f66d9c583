//! The one budget that every long loop and deep recursion polls.
//!
//! Polling is a counter and a flag. The runtime reads no clock and no process statistics: whoever
//! watches time, memory or the keyboard raises the [`Alarm`], from another thread or from a hook.

mod deadline;
mod gauge;
mod stack;
mod work;

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Cause, Error, Result};
pub use deadline::{Clock, within_time};
pub use gauge::{Gauge, Reading, Task};
pub use stack::{descend, set_stack_switch, with_stack};

const MIB: usize = 1 << 20;
const STEPS_PER_POLL: u64 = 256;
const GRACE_STEPS: u64 = 2000;

/// Limits on a computation. Running out is an ordinary [`Error`], and leaves every cache right.
#[derive(Debug)]
pub struct Budget {
    alarm: Alarm,
    hook: Cell<fn(&Alarm)>,
    deadline: Cell<Option<(Clock, std::time::Duration)>>,
    gauge: Gauge,
    steps: Cell<u64>,
    /// The steps that lie beyond the limits of [`within_steps`].
    spare_steps: Cell<u64>,
    memory: Cell<usize>,
    threads: Cell<usize>,
    /// The threads that may work under the present limit on steps.
    threads_in_turn: Cell<usize>,
    stack_in_use: Cell<usize>,
    /// The work that the running operation on numbers may still do.
    allowance: Cell<u64>,
    /// Whether an error is being described, for which the alarm must not stop work.
    has_grace: Cell<bool>,
    caps_numbers: bool,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            alarm: Alarm::default(),
            hook: Cell::new(|_| ()),
            deadline: Cell::new(None),
            gauge: Gauge::default(),
            steps: Cell::new(u64::MAX),
            spare_steps: Cell::new(0),
            memory: Cell::new(4096_usize.saturating_mul(MIB)),
            threads: Cell::new(1),
            threads_in_turn: Cell::new(1),
            stack_in_use: Cell::new(0),
            allowance: Cell::new(u64::MAX),
            has_grace: Cell::new(false),
            caps_numbers: true,
        }
    }
}

impl Budget {
    /// A handle that stops the computation from another thread.
    pub fn alarm(&self) -> Alarm {
        self.alarm.clone()
    }

    /// Allows this many more steps. Unlike a time limit, it stops at the same place in every run.
    pub fn set_step_limit(&self, steps: u64) {
        self.steps.set(steps);
    }

    /// Bounds the size of any one result, and the stack to half as much.
    pub fn set_memory_limit(&self, bytes: usize) {
        self.memory.set(bytes);
    }
}

#[doc(hidden)]
impl Budget {
    #[inline]
    pub fn gauge(&self) -> &Gauge {
        &self.gauge
    }

    /// Has a function called every few steps, for a world that has no thread to watch from.
    pub fn set_hook(&self, hook: fn(&Alarm)) {
        self.hook.set(hook);
    }

    /// Calls the hook, as a step that is far longer than most should.
    pub fn poll(&self) {
        self.hook.get()(&self.alarm);
        self.mind_deadline();
    }

    pub fn set_threads(&self, threads: usize) {
        self.threads.set(threads);
    }

    /// How many threads may work at once. Steps are counted on one, so a limit on them allows no more, unless
    /// it only ends a [turn](within_turn).
    pub fn threads(&self) -> usize {
        let most =
            if self.steps.get() > u64::MAX / 2 { usize::MAX } else { self.threads_in_turn.get() };
        self.threads.get().min(most)
    }

    /// The budget of a thread that helps this one, and that the alarm stops.
    pub fn for_helper(&self, alarm: &Alarm) -> Self {
        Self { alarm: alarm.clone(), memory: self.memory.clone(), ..Self::default() }
    }

    pub fn is_crowded(&self) -> bool {
        self.alarm.0.is_crowded.load(Ordering::Relaxed)
    }

    pub fn steps_left(&self) -> u64 {
        self.steps.get()
    }

    /// The steps that are left to the whole computation, though the work in hand may be allowed fewer.
    #[doc(hidden)]
    pub fn steps_left_in_all(&self) -> u64 {
        self.steps.get().wrapping_add(self.spare_steps.get())
    }

    pub fn memory_limit(&self) -> usize {
        self.memory.get()
    }

    /// How many bytes the caches may keep: a quarter of the limit, and far less when it is near.
    pub fn room_for_caches(&self) -> usize {
        self.memory.get() / if self.is_crowded() { 32 } else { 4 }
    }

    /// Accounts for one step of a loop.
    #[inline]
    pub fn tick(&self) -> Result<()> {
        let steps = self.steps.get();
        if steps.is_multiple_of(STEPS_PER_POLL) || self.alarm.is_raised() {
            return self.tick_slowly();
        }
        self.steps.set(steps - 1);
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn tick_slowly(&self) -> Result<()> {
        self.poll();
        if self.steps.get() > 0 && (!self.alarm.is_raised() || self.has_grace.get()) {
            self.steps.update(|steps| steps - 1);
            return Ok(());
        }
        let steps = || (Cause::StepLimit, "the step limit was reached".into());
        let (cause, message) = self.alarm.reason().unwrap_or_else(steps);
        Err(Error::new(cause, message))
    }

    /// Refuses, before any work is done, `count` items of `size` bytes that would not fit in memory.
    pub fn reserve(&self, count: u64, size: usize) -> Result<()> {
        if u128::from(count) * size as u128 <= self.memory.get() as u128 {
            return Ok(());
        }
        Err(self.no_room())
    }

    /// The error for a result that would not fit in memory.
    #[cold]
    pub fn no_room(&self) -> Error {
        let mib = self.memory.get() / MIB;
        let message = format!("the result would exceed the memory limit of {mib} MiB");
        Error::new(Cause::ResultLimit, message)
    }
}

/// Something that works under a budget.
#[doc(hidden)]
pub trait Budgeted {
    fn budget(&self) -> &Budget;
}

impl Budgeted for &Budget {
    fn budget(&self) -> &Budget {
        self
    }
}

/// The result of some work, unless it takes more than so many steps.
#[doc(hidden)]
pub fn within_steps<C: Budgeted + ?Sized, T, E>(
    context: &mut C,
    steps: u64,
    work: impl FnOnce(&mut C) -> Result<T, E>,
) -> Result<Option<T>, E> {
    let spare = context.budget().steps.get().saturating_sub(steps);
    context.budget().steps.update(|steps| steps - spare);
    let threads = context.budget().threads_in_turn.replace(1);
    let outer = context.budget().spare_steps.get();
    context.budget().spare_steps.set(outer.wrapping_add(spare));
    let result = work(context);
    context.budget().spare_steps.set(outer);
    context.budget().threads_in_turn.set(threads);
    let has_run_out = context.budget().steps.get() == 0 && spare > 0;
    context.budget().steps.update(|steps| steps + spare);
    if has_run_out && result.is_err() { Ok(None) } else { result.map(Some) }
}

/// The same, where running out only gives another method its turn. No result depends on when that happens, so
/// threads may help.
#[doc(hidden)]
pub fn within_turn<C: Budgeted + ?Sized, T, E>(
    context: &mut C,
    steps: u64,
    work: impl FnOnce(&mut C) -> Result<T, E>,
) -> Result<Option<T>, E> {
    let threads = context.budget().threads();
    within_steps(context, steps, |context| {
        context.budget().threads_in_turn.set(threads);
        work(context)
    })
}

/// Does some work with no other thread.
#[doc(hidden)]
pub fn on_one_thread<C: Budgeted + ?Sized, T>(
    context: &mut C,
    work: impl FnOnce(&mut C) -> T,
) -> T {
    let threads = context.budget().threads.replace(1);
    let result = work(context);
    context.budget().threads.set(threads);
    result
}

/// Does a few steps of work to describe an error, even if that error is the end of the budget.
#[doc(hidden)]
pub fn with_grace<C: Budgeted + ?Sized, T>(context: &mut C, work: impl FnOnce(&mut C) -> T) -> T {
    let budget = context.budget();
    let before = (budget.steps.replace(GRACE_STEPS), budget.has_grace.replace(true));
    let result = work(context);
    context.budget().steps.set(before.0);
    context.budget().has_grace.set(before.1);
    result
}

/// Stops a computation from another thread. It stays raised until it is cleared.
#[derive(Clone, Debug, Default)]
pub struct Alarm(Arc<Signal>);

#[derive(Debug, Default)]
struct Signal {
    raised: AtomicBool,
    is_crowded: AtomicBool,
    reason: Mutex<Option<(Cause, String)>>,
}

impl Alarm {
    /// Makes the computation fail with `reason` as its message.
    pub fn raise(&self, reason: impl Into<String>) {
        self.raise_for(Cause::Interrupt, reason);
    }

    #[doc(hidden)]
    pub fn raise_for(&self, cause: Cause, reason: impl Into<String>) {
        self.set(Some((cause, reason.into())));
    }

    /// Says whether memory is near its limit, so that caches go before a computation is refused.
    #[doc(hidden)]
    pub fn set_crowded(&self, is_crowded: bool) {
        self.0.is_crowded.store(is_crowded, Ordering::Relaxed);
    }

    /// Lets computations run again.
    pub fn clear(&self) {
        self.set(None);
    }

    /// Whether computations are being stopped.
    #[inline]
    pub fn is_raised(&self) -> bool {
        self.0.raised.load(Ordering::Relaxed)
    }

    fn set(&self, reason: Option<(Cause, String)>) {
        let mut slot = self.0.reason.lock().unwrap_or_else(PoisonError::into_inner);
        self.0.raised.store(reason.is_some(), Ordering::Relaxed);
        *slot = reason;
    }

    fn reason(&self) -> Option<(Cause, String)> {
        self.0.reason.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ErrorKind;

    fn depth(mut budget: &Budget, n: u64) -> Result<u64> {
        if n == 0 {
            return Ok(0);
        }
        descend(&mut budget, |budget| Ok(std::hint::black_box(depth(budget, n - 1)?) + 1))
    }

    #[test]
    fn a_runaway_recursion_is_an_error_and_the_budget_stays_usable() {
        let budget = Budget::default();
        budget.set_memory_limit(512 * MIB);
        assert_eq!(depth(&budget, u64::MAX).unwrap_err().kind(), ErrorKind::Limit);
        assert_eq!(depth(&budget, 1_000_000).unwrap(), 1_000_000);
    }

    #[test]
    fn an_alarm_stops_work_until_it_is_cleared() {
        let budget = Budget::default();
        budget.alarm().raise("interrupted");
        assert_eq!(budget.tick().unwrap_err().to_string(), "interrupted");
        budget.alarm().clear();
        assert!(budget.tick().is_ok());
    }
}
