//! How far a computation has come, for another thread to show.
//!
//! Only the computing thread writes the counters, so an increment is a plain load and store.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

#[derive(Clone, Debug, Default)]
pub struct Gauge(Arc<Counters>);

#[derive(Debug, Default)]
struct Counters {
    positions: AtomicU64,
    nodes: AtomicU64,
    is_watched: AtomicBool,
    tasks: AtomicU64,
    done: AtomicU64,
    /// It is 0 between tasks.
    total: AtomicU64,
}

/// A loop of known length. Only the outermost one is measured.
pub struct Task(Gauge);

/// The state of a task at one moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reading {
    /// It tells one task from the next.
    pub serial: u64,
    pub done: u64,
    pub total: u64,
}

impl Gauge {
    /// Notes that one more position or value has been worked out.
    #[inline]
    pub fn count_position(&self) {
        increment(&self.0.positions);
    }

    pub fn positions(&self) -> u64 {
        self.0.positions.load(Relaxed)
    }

    #[inline]
    pub fn count_node(&self) {
        increment(&self.0.nodes);
    }

    /// Counts the work of a helper thread that has stopped.
    pub fn add(&self, helper: &Self) {
        self.0.positions.fetch_add(helper.positions(), Relaxed);
        self.0.nodes.fetch_add(helper.nodes(), Relaxed);
    }

    pub fn nodes(&self) -> u64 {
        self.0.nodes.load(Relaxed)
    }

    /// Until this is called, loops pay nothing for being measured.
    pub fn watch(&self) {
        self.0.is_watched.store(true, Relaxed);
    }

    /// Whether a loop would be measured.
    #[inline]
    pub fn is_free(&self) -> bool {
        self.0.is_watched.load(Relaxed) && self.0.total.load(Relaxed) == 0
    }

    /// Starts to measure a loop, unless nobody watches or it is inside another.
    #[inline]
    pub fn begin(&self, total: u64) -> Option<Task> {
        let counters = &self.0;
        (self.is_free() && total > 1).then(|| {
            increment(&counters.tasks);
            counters.done.store(0, Relaxed);
            counters.total.store(total, Relaxed);
            Task(self.clone())
        })
    }

    pub fn task(&self) -> Option<Reading> {
        let Counters { tasks, done, total, .. } = &*self.0;
        let [serial, done, total] = [tasks, done, total].map(|counter| counter.load(Relaxed));
        (total > 0).then_some(Reading { serial, done: done.min(total), total })
    }
}

impl Task {
    #[inline]
    pub fn set_done(&self, done: u64) {
        self.0.0.done.store(done, Relaxed);
    }
}

impl Drop for Task {
    fn drop(&mut self) {
        self.0.0.total.store(0, Relaxed);
    }
}

#[inline]
fn increment(counter: &AtomicU64) {
    counter.store(counter.load(Relaxed) + 1, Relaxed);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_outermost_watched_loop_is_measured() {
        let gauge = Gauge::default();
        assert!(gauge.begin(10).is_none());
        gauge.watch();
        let outer = gauge.begin(10).unwrap();
        outer.set_done(3);
        assert!(gauge.begin(500).is_none());
        assert_eq!(gauge.task(), Some(Reading { serial: 1, done: 3, total: 10 }));
        drop(outer);
        assert_eq!(gauge.task(), None);
    }
}
