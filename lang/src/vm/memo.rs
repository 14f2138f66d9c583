//! Memoized recursion, and the tying of a cyclic definition into a loopy game.
//!
//! A call that meets itself in progress gets a placeholder, which is tied to the call's result when
//! that arrives. A result that arrives while any placeholder is untied may hold one, so it is
//! provisional: an error that leaves the placeholder untied for ever discards the result too.

use std::cell::RefCell;
use std::hash::BuildHasher;
use std::rc::{Rc, Weak};

use az::StrictAs;
use cgt_runtime::Error;
use cgt_runtime::form::Knot;
use cgt_runtime::store::budget::with_stack;
use hashbrown::{HashTable, hash_table};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::frame::{DEEPEST, too_deep};
use super::{At, Machine, Result};
use crate::tree::{Lambda, Recursion};
use crate::value::{Captures, Packed, Value};

/// The closure of a `let rec`, with a table of calls for each member.
pub struct Group {
    pub code: Rc<Recursion>,
    captures: Captures,
    tables: Box<[RefCell<HashTable<(Packed, Entry)>>]>,
}

enum Entry {
    /// So many memoized calls are in progress, down to this one. Once it has met itself, it has a placeholder.
    Running(u32, Option<Knot>),
    Known(Value),
}

impl Entry {
    fn is_at(&self, depth: usize) -> bool {
        matches!(self, Self::Running(own, _) if *own as usize == depth)
    }
}

/// The groups that a top-level `let` has named, by their addresses.
#[derive(Default)]
pub struct GlobalGroups(FxHashMap<usize, Weak<Group>>);

/// The cycles that are not yet closed.
#[derive(Default)]
pub struct Cycles {
    /// The hash of the key of each memoized call in progress.
    running: Vec<u64>,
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
        let (hash, mut table) = (FxBuildHasher.hash_one(&key), group.tables[member].borrow_mut());
        match table.entry(hash, |it| it.0 == key, |it| FxBuildHasher.hash_one(&it.0)) {
            hash_table::Entry::Occupied(entry) => match &mut entry.into_mut().1 {
                Entry::Known(value) => Ok(Some(value.copy())),
                Entry::Running(depth, knot) => self.placeholder(*depth, knot).map(Some),
            },
            hash_table::Entry::Vacant(_) if self.cycles.running.len() == DEEPEST => {
                Err(too_deep().into())
            }
            hash_table::Entry::Vacant(entry) => {
                self.cycles.running.push(hash);
                entry.insert((key, Entry::Running(self.cycles.running.len().strict_as(), None)));
                Ok(None)
            }
        }
    }

    #[cold]
    fn placeholder(&mut self, depth: u32, knot: &mut Option<Knot>) -> Result<Value> {
        let own = knot.map_or_else(|| Knot::new(&mut self.store, depth.into()), Ok)?;
        self.cycles.untied += usize::from(knot.replace(own).is_none());
        Ok(Value::game(own.form()))
    }

    /// Ends the innermost call. If this fails, that is still in progress.
    #[inline(never)]
    pub(super) fn record(&mut self, group: &Rc<Group>, member: usize, value: &Value) -> Result<()> {
        let mut table = group.tables[member].borrow_mut();
        let mut entry = self.cycles.innermost(&mut table);
        if let Entry::Running(_, Some(knot)) = entry.get().1 {
            drop(table);
            self.close_cycle(knot, value).at(group.lambda(member).body.span)?;
            self.cycles.untied -= 1;
            table = group.tables[member].borrow_mut();
            entry = self.cycles.innermost(&mut table);
        }
        self.cycles.running.pop();
        entry.get_mut().1 = Entry::Known(value.copy());
        match self.cycles.untied {
            0 => self.cycles.provisional.clear(),
            _ => self.cycles.provisional.push((group.clone(), member, entry.get().0.clone())),
        }
        Ok(())
    }

    /// Ends the innermost call, which has failed.
    pub(super) fn abandon_call(&mut self, group: &Group, member: usize) {
        let (_, entry) = self.cycles.innermost(&mut group.tables[member].borrow_mut()).remove().0;
        self.cycles.running.pop();
        if let Entry::Running(_, Some(_)) = entry {
            self.cycles.untied -= 1;
            for (group, member, key) in self.cycles.provisional.drain(..) {
                let mut table = group.tables[member].borrow_mut();
                drop(
                    table
                        .find_entry(FxBuildHasher.hash_one(&key), |it| it.0 == key)
                        .map(|it| it.remove().0),
                );
            }
        }
    }

    /// Those of the innermost call.
    pub(super) fn memoized_arguments(&self, group: &Group, member: usize) -> Vec<Value> {
        let key = self.cycles.innermost(&mut group.tables[member].borrow_mut()).get().0.value();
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
    /// The entry of the innermost call, in its table.
    #[inline(always)]
    fn innermost<'a>(
        &self,
        table: &'a mut HashTable<(Packed, Entry)>,
    ) -> hash_table::OccupiedEntry<'a, (Packed, Entry)> {
        let entry = self
            .running
            .last()
            .and_then(|&hash| table.find_entry(hash, |it| it.1.is_at(self.running.len())).ok());
        entry.expect("the call is in progress")
    }

    pub fn are_closed(&self) -> bool {
        self.untied == 0
    }
}
