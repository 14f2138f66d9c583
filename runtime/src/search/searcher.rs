//! The search of one sum, by a worker on each thread.

use std::sync::atomic::AtomicU64;

use az::SaturatingAs;

use super::interner::Interner;
use super::table::TranspositionTable;
use super::worker::{Task, Worker};
use crate::form::Aspect;
use crate::ruleset::stack::{Positions, Stack, Traits, Variant};
use crate::ruleset::{AnyPosition, Ruleset, original};
use crate::short::Page;
use crate::store::budget::within_turn;
use crate::{Form, Host, Player, Result, Store};

/// The room that the table is given for each node so far. Each time slice doubles their number.
const BYTES_PER_NODE: usize = 32;
/// A search of fewer steps is not worth starting threads for.
const STEPS_ALONE: u64 = 1 << 15;

/// What every search of a session has found. The workers share it.
#[derive(Default)]
pub struct Shared {
    pub table: TranspositionTable,
    pub interner: Interner,
    /// It changes when a worker settles a state that another is in.
    pub cutoffs: AtomicU64,
    nodes: usize,
}

crate::cache!(Shared, |it| it.table.bytes() + it.interner.lock().bytes);

pub struct Searcher {
    stacks: Vec<Box<dyn Stack>>,
    signs: Vec<Player>,
    pub steps: u64,
}

impl Searcher {
    pub fn new(host: &mut dyn Host, games: &[Form], is_misere: bool) -> Result<Self> {
        let (mut stacks, mut signs) = (Vec::new(), Vec::new());
        let mut pending = Vec::from_iter(games.iter().map(|&game| (game, false)));
        while let Some((game, is_merged)) = pending.pop() {
            let (form, sign) = game.unsigned(host.store());
            let inner = original(host.store(), form);
            if inner != form {
                pending.extend(inner.summands(host.store())?.into_iter().map(|it| (it, true)));
                continue;
            }
            let (own, variant) =
                (form.request::<dyn AnyPosition>(host.store()), Variant { is_merged, is_misere });
            let own = own.map(|position| position.stack(host, variant)).transpose()?;
            stacks
                .push(own.unwrap_or_else(|| Box::new(Positions::new(host, Forms, form, variant))));
            signs.push(sign);
        }
        Ok(Self { stacks, signs, steps: 0 })
    }

    pub fn traits(&self) -> Vec<Traits> {
        self.stacks.iter().map(|stack| stack.traits()).collect()
    }

    /// Whether the player wins moving first, unless it takes more than so many steps to tell.
    pub fn first_wins(
        &mut self,
        host: &mut dyn Host,
        task: Task,
        steps: u64,
    ) -> Result<Option<bool>> {
        let mut shared = std::mem::take(host.store().games.cache::<Shared>());
        let end = self.steps.saturating_add(steps);
        let mut found = Ok(None);
        while self.steps < end && matches!(found, Ok(None)) {
            // Each time slice is as long as all before it, so that the table can grow with the work.
            let slice = self.steps.max(STEPS_ALONE).min(end - self.steps);
            let (before, nodes) = (host.budget().steps_left(), host.budget().gauge().nodes());
            let limit = host.budget().memory_limit();
            shared
                .table
                .grow(shared.nodes.saturating_mul(BYTES_PER_NODE).max(1 << 16).min(limit / 8));
            shared.interner.lock().room = limit / 16;
            found = within_turn(host, slice, |host| self.work(host, &shared, task));
            self.steps += before - host.budget().steps_left();
            let nodes = host.budget().gauge().nodes() - nodes;
            shared.nodes = shared.nodes.saturating_add(nodes.saturating_as());
        }
        *host.store().games.cache() = shared;
        found
    }

    fn work(&mut self, host: &mut dyn Host, shared: &Shared, task: Task) -> Result<bool> {
        let Self { stacks, signs, steps } = self;
        let is_worthwhile = *steps >= STEPS_ALONE && host.budget().threads() > 1;
        let copies = stacks.iter().map(|stack| stack.share().filter(|_| is_worthwhile));
        let copies = copies.collect::<Option<Vec<_>>>();
        let mut work =
            |host: &mut dyn Host| Worker::new(host, shared, stacks, task).first_wins(host, signs);
        let Some(copies) = copies else { return work(host) };
        let help = |store: &mut Store| {
            let mut stacks = Vec::from_iter(copies.iter().map(|copy| copy(store)));
            // The first thread meets any fault for itself.
            _ = Worker::new(store, shared, &mut stacks, task).first_wins(store, signs);
        };
        Store::with_helpers(host, &help, &mut work)
    }
}

/// Every game, as the positions of one ruleset.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Forms;

impl Ruleset for Forms {
    type Position = Form;

    fn may_loop(&self) -> bool {
        true
    }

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
        form.components(host)
            .map(|all| parts.extend(all.into_iter().filter(|&it| it != Form::ZERO)))
    }

    fn reduce(&self, host: &mut dyn Host, form: &Form, parts: &mut Vec<Form>) -> Result<()> {
        form.components_for(host, Aspect::Value).map(|components| parts.extend(components))
    }
}
