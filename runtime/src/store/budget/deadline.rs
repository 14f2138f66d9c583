//! A limit on the time of one part of a computation. The caller brings the clock.

use std::sync::PoisonError;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::{Budget, Budgeted};
use crate::Cause;

/// The time since some fixed moment.
pub type Clock = fn() -> Duration;

const REASON: &str = "the time for this part is over";

/// The result of some work, unless it takes longer than this. Any other limit is still an error.
#[doc(hidden)]
pub fn within_time<C: Budgeted + ?Sized, T, E>(
    context: &mut C,
    clock: Clock,
    time: Duration,
    work: impl FnOnce(&mut C) -> Result<T, E>,
) -> Result<Option<T>, E> {
    let (outer, end) = (context.budget().deadline.get(), clock().saturating_add(time));
    if outer.is_some_and(|(_, outer_end)| outer_end <= end) {
        return work(context).map(Some);
    }
    context.budget().deadline.set(Some((clock, end)));
    let result = work(context);
    context.budget().deadline.set(outer);
    let signal = &context.budget().alarm.0;
    let mut reason = signal.reason.lock().unwrap_or_else(PoisonError::into_inner);
    let is_late = reason.take_if(|(_, why)| why == REASON).is_some();
    signal.raised.store(reason.is_some(), Ordering::Relaxed);
    if is_late && result.is_err() { Ok(None) } else { result.map(Some) }
}

impl Budget {
    /// Raises the alarm if the deadline has passed, but hides no other reason for it.
    #[doc(hidden)]
    pub fn mind_deadline(&self) {
        if self.deadline.get().is_some_and(|(clock, end)| clock() >= end) {
            let signal = &self.alarm.0;
            let mut reason = signal.reason.lock().unwrap_or_else(PoisonError::into_inner);
            reason.get_or_insert_with(|| (Cause::TimeLimit, REASON.into()));
            signal.raised.store(true, Ordering::Relaxed);
        }
    }
}
