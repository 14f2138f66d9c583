//! The limits on time and memory, and how much of each a computation has taken.

use std::time::{Duration, Instant};

use cgt_runtime::{Alarm, Budget, Cause};
use serde::Deserialize;
use sysinfo::{
    MemoryRefreshKind, Process, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System,
};

/// What is assumed of a system that does not say.
const USUAL_MEMORY: u64 = 8 << 30;

#[derive(Clone, Copy)]
pub struct Limits {
    time: Option<Duration>,
    /// Resident bytes.
    memory: usize,
    threads: usize,
    /// Whether the process belongs to another program, whose own data does not count.
    is_embedded: bool,
}

/// Measures one computation.
pub struct Meter {
    limits: Limits,
    start: Instant,
    most_memory: usize,
}

impl Limits {
    /// What is not given is no limit on time, half of the memory, and every core.
    pub fn new(time: Option<Duration>, mib: Option<u32>, threads: Option<u16>) -> Self {
        let cores = || std::thread::available_parallelism().map_or(1, usize::from);
        Self {
            time,
            memory: mib
                .map_or_else(default_memory_limit, |mib| (mib as usize).saturating_mul(1 << 20)),
            threads: threads.map_or_else(cores, usize::from),
            is_embedded: false,
        }
    }

    /// The limits for a library whose global allocator is its own mimalloc.
    #[must_use]
    pub fn embedded(self) -> Self {
        Self { is_embedded: true, ..self }
    }

    pub fn impose(self, budget: &Budget) {
        budget.set_memory_limit(self.memory);
        budget.set_threads(self.threads);
    }

    /// The bytes in use. Past `enough`, those that the allocator merely keeps are given back first.
    fn in_use(self, enough: usize) -> usize {
        let measure = || {
            let resident = memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem);
            // The allocator is slow to ask, and far below the limit the difference does not matter.
            let own = (self.is_embedded && resident > enough / 2).then(allocated).flatten();
            own.map_or(resident, |own| own.min(resident))
        };
        Some(measure()).filter(|&bytes| bytes <= enough).unwrap_or_else(|| {
            mimalloc::collect(true);
            measure()
        })
    }
}

impl Meter {
    /// Definitions and stored games stay, so a session at its limit gets a little more room.
    pub fn new(limits: Limits, start: Instant) -> Self {
        let limit = limits.memory;
        let held = limits.in_use(limit / 2);
        let most_memory = limit.max(held + limit / if held < limit + limit / 2 { 4 } else { 32 });
        Self { limits, start, most_memory }
    }

    /// The bytes in use, or else why the computation must stop.
    pub fn read(&self, alarm: &Alarm) -> Result<usize, (Cause, String)> {
        if let Some(time) = self.limits.time.filter(|&time| self.start.elapsed() >= time) {
            let seconds = time.as_secs_f64();
            return Err((Cause::TimeLimit, format!("the time limit of {seconds} s was reached")));
        }
        let memory = self.limits.in_use(self.most_memory);
        alarm.set_crowded(memory > self.most_memory / 4 * 3);
        if memory > self.most_memory {
            let mib = self.limits.memory >> 20;
            return Err((Cause::MemoryLimit, format!("the memory limit of {mib} MiB was reached")));
        }
        Ok(memory)
    }
}

/// Half of physical memory or of the control group's limit, which leaves room for a table to double
/// between two looks by the watchdog. Of a resource limit it is a quarter, since that also counts
/// addresses which the allocator has only reserved.
fn default_memory_limit() -> usize {
    let most = physical_memory().filter(|&bytes| bytes > 0).unwrap_or(USUAL_MEMORY) / 2;
    #[cfg(unix)]
    let most = [rlimit::Resource::AS, rlimit::Resource::DATA]
        .iter()
        .filter_map(|resource| resource.get_soft().ok())
        .fold(most, |most, limit| most.min(limit / 4));
    usize::try_from(most).unwrap_or(usize::MAX)
}

fn physical_memory() -> Option<u64> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let (mut system, pid) =
        (System::new_with_specifics(ram).ok()?, sysinfo::get_current_pid().ok()?);
    let nothing = ProcessRefreshKind::nothing().without_tasks();
    let _ = system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, nothing);
    let group = system.process(pid).and_then(Process::cgroup_limits);
    Some(group.map_or(u64::MAX, |group| group.total_memory).min(system.total_memory()))
}

/// The bytes that mimalloc has from the system.
fn allocated() -> Option<usize> {
    #[derive(Deserialize)]
    struct Statistics {
        committed: Count,
    }
    #[derive(Deserialize)]
    struct Count {
        current: usize,
    }
    let statistics: Statistics = serde_json::from_str(mimalloc::stats_json()?.as_str()).ok()?;
    Some(statistics.committed.current)
}
