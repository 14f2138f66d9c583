//! The search of one sum, on this thread and on its helpers.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use az::SaturatingAs;

use super::helpers::Helpers;
use super::names::{Named, Names};
use super::table::Table;
use super::walk::Walk;
use crate::form::Aspect;
use crate::ruleset::stack::{MAX_PRESSURE, Positions, Stack};
use crate::ruleset::{AnyPosition, Ruleset, original};
use crate::short::{Game, Page};
use crate::store::budget::within_steps;
use crate::{Form, Host, Player, Result};

/// The room that the table is given for each node so far. Each time slice doubles their number.
const BYTES_PER_NODE: usize = 32;
/// About what a stored game takes, with its share of the sums and comparisons.
const BYTES_PER_GAME: usize = 256;
/// A search of fewer steps is not worth starting threads for.
const STEPS_ALONE: u64 = 1 << 16;

#[derive(Default)]
pub struct Shared {
    pub table: Table,
    pub names: Names,
    /// It changes when a thread settles a state that another is in.
    pub news: AtomicU64,
}

/// What every search of a session has found.
#[derive(Default)]
struct Knowledge {
    shared: Arc<Shared>,
    named: Named,
    nodes: usize,
}

crate::cache!(Knowledge, |it| it.shared.table.bytes() + it.shared.names.lock().bytes);

pub struct Searcher {
    stacks: Vec<Box<dyn Stack>>,
    signs: Vec<Player>,
    helpers: Option<Helpers>,
    steps: u64,
    /// Whether the table of names has filled up.
    pub is_out_of_names: bool,
}

impl Searcher {
    pub fn new(host: &mut dyn Host, games: &[Form]) -> Result<Self> {
        let (mut stacks, mut signs) = (Vec::new(), Vec::new());
        let mut pending = Vec::from_iter(games.iter().map(|&game| (game, false)));
        while let Some((game, is_merged)) = pending.pop() {
            let (form, sign) = game.unsigned(host.store());
            let inner = original(host.store(), form);
            if inner != form {
                pending.extend(inner.summands(host.store())?.into_iter().map(|it| (it, true)));
                continue;
            }
            let own = form.request::<dyn AnyPosition>(host.store());
            let own = own.map(|position| position.stack(host, is_merged)).transpose()?;
            let plain = || Box::new(Positions::new(host, Forms, form, is_merged)) as _;
            stacks.push(own.unwrap_or_else(plain));
            signs.push(sign);
        }
        Ok(Self { stacks, signs, helpers: None, steps: 0, is_out_of_names: false })
    }

    /// The steps that the search deserves when values get so many. Rules that help it make it the better
    /// bet, unless there are several large parts.
    pub fn share(&self, steps: u64) -> u64 {
        match Vec::from_iter(self.stacks.iter().map(|stack| stack.traits()))[..] {
            [only] if only.has_margins => steps.saturating_mul(128),
            [only] if only.has_sizes => steps.saturating_mul(8),
            ref all if all.iter().all(|it| it.has_sizes || it.is_merged) => steps,
            _ => steps / 8,
        }
    }

    /// About how many bytes values take, in the store and in the largest table of them.
    pub fn weight(&self, host: &mut dyn Host) -> usize {
        let table = self.stacks.iter().map(|stack| stack.traits().weight).max().unwrap_or(0);
        table.saturating_add(host.store().count().saturating_mul(BYTES_PER_GAME))
    }

    /// Whether the player wins moving first, unless it takes more than so many steps to tell.
    pub fn first_wins(
        &mut self,
        host: &mut dyn Host,
        rest: Game,
        player: Player,
        steps: u64,
        pressure: u32,
    ) -> Result<Option<bool>> {
        let mut knowledge = std::mem::take(host.store().games.cache::<Knowledge>());
        let end = self.steps.saturating_add(steps);
        let mut found = Ok(None);
        while self.steps < end && matches!(found, Ok(None)) {
            if self.helpers.is_none() && self.steps >= STEPS_ALONE {
                self.helpers = Some(Helpers::spawn(host.budget(), &self.stacks, &self.signs));
            }
            // Each time slice is as long as all before it, so that the table can grow with the work.
            let (slice, before) =
                (self.steps.max(STEPS_ALONE).min(end - self.steps), host.budget().steps_left());
            found = within_steps(host, slice, |host| {
                self.work(host, &mut knowledge, rest, player, pressure)
            });
            self.steps += before - host.budget().steps_left();
            // The table of names is full, so restart with a lower limit on the size of a small part.
            if pressure < MAX_PRESSURE && knowledge.shared.names.lock().is_full() {
                (self.is_out_of_names, knowledge) =
                    (true, Knowledge { nodes: knowledge.nodes, ..Knowledge::default() });
                break;
            }
        }
        *host.store().games.cache() = knowledge;
        found
    }

    fn work(
        &mut self,
        host: &mut dyn Host,
        Knowledge { shared, named, nodes }: &mut Knowledge,
        rest: Game,
        player: Player,
        pressure: u32,
    ) -> Result<bool> {
        let limit = host.budget().memory_limit();
        let table = &mut Arc::get_mut(shared).expect("no helper works between time slices").table;
        table.grow(nodes.saturating_mul(BYTES_PER_NODE).max(1 << 16).min(limit / 8));
        shared.names.lock().room = limit / 16;
        let name = named.of(&shared.names, &mut host.store().games, rest)?;
        let helpers = self.helpers.as_ref().zip(name).filter(|(helpers, _)| !helpers.is_empty());
        helpers.inspect(|(helpers, rest)| helpers.start(shared, *rest, player, pressure));
        let mut walk = Walk::new(shared, &mut self.stacks, named, pressure, helpers.is_none());
        let wins = walk.first_wins(host, &self.signs, rest, player);
        let helped = helpers.map_or(0, |(helpers, _)| helpers.halt());
        host.budget().gauge().add_nodes(helped);
        *nodes = nodes.saturating_add((walk.nodes + helped).saturating_as::<usize>());
        wins
    }
}

/// Every game, as the positions of one ruleset.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Forms;

impl Ruleset for Forms {
    type Position = Form;
    const MAY_LOOP: bool = true;

    fn moves(
        &self,
        host: &mut dyn Host,
        form: &Form,
        player: Player,
        options: &mut Vec<Form>,
    ) -> Result<()> {
        form.moves(host, player).map(|moves| options.extend(moves))
    }

    fn write(&self, host: &mut dyn Host, form: &Form, page: &mut Page) -> Result<()> {
        form.write_form(host, page)
    }

    fn split(&self, host: &mut dyn Host, form: &Form, parts: &mut Vec<Form>) -> Result<()> {
        form.components(host).map(|components| parts.extend(components))
    }

    fn reduce(&self, host: &mut dyn Host, form: &Form, parts: &mut Vec<Form>) -> Result<()> {
        form.components_for(host, Aspect::Value).map(|components| parts.extend(components))
    }
}
