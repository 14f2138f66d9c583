//! Threads that work on one store. They share the canonical forms, their sums, and each cache that
//! [can be shared](crate::store::Cache::share). Helpers give no result but what they leave there, so their number
//! cannot change an answer.

use std::thread;

use super::Games;
use super::order::Verdicts;
use crate::store::budget::{Budgeted, on_one_thread};
use crate::{Alarm, Cause, Result};

/// A table of values keeps a set of threads in the bits of a game's id.
const MOST_THREADS: usize = super::Game::BITS as usize;
/// Each helper has caches and a stack of its own, so there is at most one for so many bytes of the memory limit.
const BYTES_PER_HELPER: usize = 64 << 20;

/// Does some work while each other thread does `help`, which is stopped when the work ends. Both start again
/// whenever a table has to grow, so they must keep what they find in tables.
pub fn with_helpers<H: Budgeted + ?Sized, T>(
    host: &mut H,
    games: fn(&mut H) -> &mut Games,
    help: &(dyn Fn(Games) -> Games + Sync),
    work: &mut dyn FnMut(&mut H) -> Result<T>,
) -> Result<T> {
    let budget = host.budget();
    let threads =
        budget.threads().min(MOST_THREADS).min(1 + budget.memory_limit() / BYTES_PER_HELPER);
    let mut comparisons = Vec::from_iter((1..threads).map(|_| Verdicts::default()));
    on_one_thread(host, |host| {
        while !comparisons.is_empty() {
            let own = games(host);
            own.mind_memory();
            own.nodes.make_room()?;
            own.sums.make_room()?;
            let caches = own.caches.iter_mut().filter_map(|(&kind, it)| Some((kind, it.share()?)));
            let caches = Vec::from_iter(caches);
            let (nodes, sums, alarm) = (own.nodes.clone(), own.sums.clone(), Alarm::default());
            let result = thread::scope(|scope| {
                let spawn = |(number, verdicts)| {
                    let budget = host.budget().for_helper(&alarm);
                    let (nodes, sums, caches) = (&nodes, &sums, &caches);
                    let helper = move || {
                        let games = help(Games {
                            budget,
                            verdicts,
                            sums: sums.clone(),
                            caches: caches.iter().map(|(kind, cache)| (*kind, cache())).collect(),
                            thread: Some(number),
                            ..Games::with_nodes(nodes.clone())
                        });
                        (games.verdicts, games.budget.gauge().clone())
                    };
                    thread::Builder::new().spawn_scoped(scope, helper).ok()
                };
                let helpers = Vec::from_iter((1..).zip(comparisons.drain(..)).filter_map(spawn));
                let stop = StopOnDrop(&alarm);
                games(host).thread = Some(0);
                let result = work(host);
                games(host).thread = None;
                drop(stop);
                for helper in helpers {
                    let (verdicts, gauge) =
                        helper.join().unwrap_or_else(|it| std::panic::resume_unwind(it));
                    host.budget().gauge().add(&gauge);
                    comparisons.push(verdicts);
                }
                result
            });
            if !result.as_ref().is_err_and(|error| error.cause() == Cause::Full) {
                return result;
            }
        }
        work(host)
    })
}

/// A scope waits for its threads, even in a panic.
struct StopOnDrop<'a>(&'a Alarm);

impl Drop for StopOnDrop<'_> {
    fn drop(&mut self) {
        self.0.raise("");
    }
}

impl Games {
    /// While threads work together, the number of this one. The one that started the others is 0.
    #[inline]
    pub(crate) fn thread(&self) -> Option<u32> {
        self.thread
    }
}
