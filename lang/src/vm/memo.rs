//! Memoized recursion, and the tying of a cyclic definition into a loopy game.
//!
//! A call that meets itself in progress gets a placeholder, which is tied to the call's result when
//! that arrives. A result that arrives while any placeholder is untied may hold one, so it is
//! provisional: an error that leaves the placeholder untied for ever discards the result too.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use az::StrictAs;
use cgt_runtime::Error;
use cgt_runtime::form::Knot;
use cgt_runtime::store::budget::with_stack;
use rustc_hash::FxHashMap;

use super::frame::{DEEPEST, too_deep};
use super::memo_table::{Address, Calls, Entry};
use super::{At, Machine, Result};
use crate::tree::{Lambda, Recursion};
use crate::value::{Captures, Packed, Value};

/// The closure of a `let rec`, with a table of calls for each member.
pub struct Group {
    pub code: Rc<Recursion>,
    captures: Captures,
    tables: Box<[RefCell<Calls>]>,
}

/// The groups that a top-level `let` has named, by their addresses.
#[derive(Default)]
pub struct GlobalGroups(FxHashMap<usize, Weak<Group>>);

/// The cycles that are not yet closed.
#[derive(Default)]
pub struct Cycles {
    /// The memoized calls in progress. One that has met itself has a placeholder.
    running: Vec<(Address, Option<Knot>)>,
    untied: usize,
    /// The group, member and key of each provisional result.
    provisional: Vec<(Rc<Group>, usize, Packed)>,
}

impl Group {
    pub fn new(code: Rc<Recursion>, captures: Captures) -> Self {
        let tables = code.members.iter().map(|_| RefCell::default()).collect();
        Self { code, captures, tables }
    }

    pub fn lambda(&self, member: usize) -> &Lambda {
        &self.code.members[member].lambda
    }

    pub fn captures(&self) -> &[Value] {
        &self.captures
    }
}

impl GlobalGroups {
    pub fn add(&mut self, group: &Rc<Group>) {
        if self.0.len() == self.0.capacity() {
            self.0.retain(|_, group| group.strong_count() > 0);
            self.0.reserve(self.0.len());
        }
        self.0.insert(Rc::as_ptr(group).addr(), Rc::downgrade(group));
    }

    /// Empties their tables of calls.
    pub fn forget(&self) {
        for group in self.0.values().filter_map(Weak::upgrade) {
            group.tables.iter().for_each(|table| drop(table.take()));
        }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        with_stack(|| self.tables = Box::default());
    }
}

impl Machine {
    /// The result that a call has without running. If it has none, the call has started.
    #[inline(always)]
    pub(super) fn recall(
        &mut self,
        group: &Group,
        member: usize,
        arguments: &mut [Value],
    ) -> Result<Option<Value>> {
        self.reject_terms(arguments, "a recursive function is called on the index")?;
        let key = Packed::of_arguments(arguments);
        if let Packed::Other(_) = key {
            arguments.iter_mut().for_each(|it| *it = it.without_parts());
        }
        let mut table = group.tables[member].borrow_mut();
        match table.entry(key) {
            (_, Entry::Known(value)) => Ok(Some(value.copy())),
            (address, entry @ Entry::Unknown) if self.cycles.running.len() < DEEPEST => {
                self.cycles.running.push((address, None));
                *entry = Entry::Running(self.cycles.running.len().strict_as());
                Ok(None)
            }
            (_, entry) => self.placeholder(entry).map(Some),
        }
    }

    #[cold]
    fn placeholder(&mut self, entry: &Entry) -> Result<Value> {
        let &Entry::Running(depth) = entry else { return Err(too_deep().into()) };
        let known = &mut self.cycles.running[depth as usize - 1].1;
        let knot = known.map_or_else(|| Knot::new(&mut self.store, depth.into()), Ok)?;
        self.cycles.untied += usize::from(known.replace(knot).is_none());
        Ok(Value::game(knot.form()))
    }

    /// Ends the innermost call. If this fails, that is still in progress.
    #[inline(never)]
    pub(super) fn record(&mut self, group: &Rc<Group>, member: usize, value: &Value) -> Result<()> {
        let ((address, depth), table) = (self.cycles.innermost(), &group.tables[member]);
        if self.cycles.untied > 0 {
            if let Some(knot) = self.cycles.running[depth - 1].1 {
                self.close_cycle(knot, value).at(group.lambda(member).body.span)?;
                self.cycles.untied -= 1;
            }
            match self.cycles.untied {
                0 => self.cycles.provisional.clear(),
                _ => self.cycles.provisional.push((
                    group.clone(),
                    member,
                    table.borrow_mut().key(address, depth),
                )),
            }
        }
        *table.borrow_mut().running(address, depth).1 = Entry::Known(value.copy());
        self.cycles.running.pop();
        Ok(())
    }

    /// Ends the innermost call, which has failed.
    pub(super) fn abandon_call(&mut self, group: &Group, member: usize) {
        let (address, depth) = self.cycles.innermost();
        *group.tables[member].borrow_mut().running(address, depth).1 = Entry::Unknown;
        if let Some((_, Some(_))) = self.cycles.running.pop() {
            self.cycles.untied -= 1;
            for (group, member, key) in self.cycles.provisional.drain(..) {
                *group.tables[member].borrow_mut().entry(key).1 = Entry::Unknown;
            }
        }
    }

    /// Those of the innermost call.
    pub(super) fn memoized_arguments(&self, group: &Group, member: usize) -> Vec<Value> {
        let (address, depth) = self.cycles.innermost();
        let key = group.tables[member].borrow_mut().key(address, depth).value();
        match (group.lambda(member).parameters.len(), key) {
            (1, only) => vec![only],
            (_, Value::Tuple(all)) => all.to_vec(),
            _ => Vec::new(),
        }
    }

    fn close_cycle(&mut self, knot: Knot, value: &Value) -> Result<()> {
        if !value.is_game() {
            let kind = value.kind();
            let note = format!("the result is {kind}, and only a game can contain itself");
            return Err(Error::unfinished().with_note(note).into());
        }
        let game = self.form(value)?;
        Ok(knot.tie(&mut self.store, game)?)
    }
}

impl Cycles {
    /// The address and the depth of the innermost call.
    #[inline(always)]
    fn innermost(&self) -> (Address, usize) {
        (self.running.last().expect("a call is in progress").0, self.running.len())
    }

    pub fn are_closed(&self) -> bool {
        self.untied == 0
    }
}
