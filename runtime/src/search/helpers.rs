//! The other threads of a search. Each has a store of its own, and walks the same sum from the start.
//! They help only by what they put in the table, so their number cannot change an answer.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

use super::names::Named;
use super::searcher::Shared;
use super::walk::Walk;
use crate::ruleset::stack::{SentStack, Stack};
use crate::{Alarm, Budget, Player, Store};

/// Each helper's store takes memory, so there is at most one for so many bytes of the limit.
const BYTES_PER_HELPER: usize = 64 << 20;

struct Turn {
    shared: Arc<Shared>,
    /// The name of the rest.
    rest: u32,
    player: Player,
    pressure: u32,
}

pub struct Helpers {
    alarm: Alarm,
    /// Each helper is sent a turn, and says how many nodes it searched. It ends when these are dropped.
    channels: Vec<(Sender<Turn>, Receiver<u64>)>,
}

impl Helpers {
    pub fn spawn(budget: &Budget, stacks: &[Box<dyn Stack>], signs: &[Player]) -> Self {
        let alarm = Alarm::default();
        let spawn = |_| {
            let sent =
                stacks.iter().map(|stack| stack.send()).collect::<Option<Vec<SentStack>>>()?;
            let ((start, turns), (report, reports)) = (channel::<Turn>(), channel());
            let (budget, signs) = (budget.for_helper(&alarm), signs.to_vec());
            let help = move || {
                let store = &mut Store::default();
                store.games.budget = budget;
                let mut stacks = Vec::from_iter(sent.into_iter().map(|unpack| unpack(store)));
                for Turn { shared, rest, player, pressure } in turns {
                    // The names may be new ones since the last turn.
                    let named = &mut Named::default();
                    let mut walk = Walk::new(&shared, &mut stacks, named, pressure, false);
                    let rest = shared.names.value(&mut store.games, rest);
                    // The first thread meets any fault for itself.
                    _ = rest.and_then(|rest| walk.first_wins(store, &signs, rest, player));
                    let nodes = walk.nodes;
                    drop(shared);
                    _ = report.send(nodes);
                }
            };
            thread::Builder::new().spawn(help).ok().map(|_| (start, reports))
        };
        let threads = budget.threads().min(1 + budget.memory_limit() / BYTES_PER_HELPER);
        Self { channels: (1..threads).map_while(spawn).collect(), alarm }
    }

    pub fn is_empty(&self) -> bool {
        self.channels.is_empty()
    }

    pub fn start(&self, shared: &Arc<Shared>, rest: u32, player: Player, pressure: u32) {
        self.alarm.clear();
        for (helper, _) in &self.channels {
            _ = helper.send(Turn { shared: shared.clone(), rest, player, pressure });
        }
    }

    /// Waits until every helper has let go of the table, and counts their nodes.
    pub fn halt(&self) -> u64 {
        self.alarm.raise("");
        self.channels.iter().filter_map(|(_, reports)| reports.recv().ok()).sum()
    }
}
