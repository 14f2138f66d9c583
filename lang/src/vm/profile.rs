//! The calls of each function, and the time that they take.

use std::time::Duration;

use cgt_runtime::store::budget::Clock;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::Machine;
use super::frame::Owner;
use super::native::Builtin;
use crate::sequence::Kind;
use crate::source::Span;

pub struct Profile {
    clock: Clock,
    /// When a call last began or ended.
    latest: Duration,
    /// A builtin is known by its address, and any other function by its place.
    rows: IndexMap<(usize, Span), Row, FxBuildHasher>,
    /// The row of each call in progress.
    calls: Vec<usize>,
}

#[derive(Default)]
pub struct Row {
    /// A top-level statement has none.
    pub name: Option<String>,
    pub place: Option<Span>,
    pub calls: u64,
    /// The time in the function itself, and that with all that it calls.
    pub own: Duration,
    pub total: Duration,
    /// How many of its calls are in progress, and when the first of them began.
    depth: usize,
    start: Duration,
}

impl Profile {
    pub fn new(clock: Clock) -> Self {
        Self { clock, latest: clock(), rows: IndexMap::default(), calls: Vec::new() }
    }

    /// The functions that were called, the slowest first.
    pub fn into_rows(self) -> Vec<Row> {
        let mut rows = Vec::from_iter(self.rows.into_values().filter(|it| it.name.is_some()));
        rows.sort_by_key(|it| std::cmp::Reverse(it.own));
        rows
    }

    /// Charges the time since the last event to the running function.
    fn charge(&mut self) {
        let now = (self.clock)();
        if let Some(&running) = self.calls.last() {
            self.rows[running].own += now.saturating_sub(self.latest);
        }
        self.latest = now;
    }

    fn enter(&mut self, key: (usize, Span), name: Option<&str>, place: Option<Span>, is_new: bool) {
        self.charge();
        let entry = self.rows.entry(key);
        self.calls.push(entry.index());
        let row =
            entry.or_insert_with(|| Row { name: name.map(Into::into), place, ..Row::default() });
        if row.depth == 0 {
            row.start = self.latest;
        }
        row.depth += 1;
        row.calls += u64::from(is_new);
    }

    #[cold]
    fn enter_frame(&mut self, owner: Owner, member: usize, is_new: bool) {
        let (name, span, is_library) = match (&owner, owner.lambda(member)) {
            (_, Some(lambda)) => (Some(lambda.label()), lambda.body.span, lambda.is_library),
            (Owner::Generator(lazy), _) if let Kind::Comprehension { code, .. } = lazy.kind() => {
                (Some("a comprehension"), code.origin.span, false)
            }
            _ => (None, Span::NOWHERE, false),
        };
        self.enter((0, span), name, (!is_library).then_some(span), is_new);
    }

    #[cold]
    pub(super) fn enter_builtin(&mut self, builtin: &Builtin) {
        self.enter(
            (std::ptr::from_ref(builtin).addr(), Span::NOWHERE),
            Some(builtin.name),
            None,
            true,
        );
    }

    #[cold]
    fn exit(&mut self) {
        self.charge();
        let Some(row) = self.calls.pop().map(|it| &mut self.rows[it]) else { return };
        row.depth -= 1;
        if row.depth == 0 {
            row.total += self.latest.saturating_sub(row.start);
        }
    }
}

impl Machine {
    #[inline(always)]
    pub(super) fn profile_entry(&mut self, owner: &Owner, member: usize, is_new: bool) {
        if let Some(profile) = &mut self.profile {
            std::hint::cold_path();
            profile.enter_frame(owner.clone(), member, is_new);
        }
    }

    #[inline(always)]
    pub(super) fn profile_exit(&mut self) {
        if let Some(profile) = &mut self.profile {
            profile.exit();
        }
    }
}
