//! Memoized recursion, and the tying of a cyclic definition into a loopy game.
//!
//! A call that meets itself in progress gets a placeholder, which is tied to the call's result when
//! that arrives. A result that arrives while any placeholder is untied may hold one, so it is
//! provisional: an error that leaves the placeholder untied for ever discards the result too.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use cgt_runtime::Error;
use cgt_runtime::form::Knot;
use cgt_runtime::store::budget::with_stack;
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::frame::{DEEPEST, too_deep};
use super::{At, Machine, Result};
use crate::tree::{Lambda, Recursion};
use crate::value::{Captures, Packed, Value};

/// The closure of a `let rec`, with a table of calls for each member.
pub struct Group {
    pub code: Rc<Recursion>,
    captures: Captures,
    tables: Box<[RefCell<IndexMap<Packed, Entry, FxBuildHasher>>]>,
}

#[derive(Default)]
enum Entry {
    /// It has not started, or has failed.
    #[default]
    Unknown,
    Running {
        depth: usize,
    },
    /// It is running and has met itself, so it has this placeholder.
    Cyclic(Knot),
    Known(Value),
}

pub(super) enum Recalled {
    /// The call has this without running.
    Result(Value),
    /// It has started, and has this place in its table.
    Entry(usize),
}

/// The groups that a top-level `let` has named, by their addresses.
#[derive(Default)]
pub struct GlobalGroups(FxHashMap<usize, Weak<Group>>);

/// The cycles that are not yet closed.
#[derive(Default)]
pub struct Cycles {
    /// How many memoized calls are in progress.
    depth: usize,
    untied: usize,
    /// The group, member and entry of each provisional result.
    provisional: Vec<(Rc<Group>, usize, usize)>,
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

    pub(super) fn arguments(&self, member: usize, entry: usize) -> Vec<Value> {
        let table = self.tables[member].borrow();
        let key = table.get_index(entry).map(|it| it.0.value()).unwrap_or_default();
        match (self.lambda(member).parameters.len(), key) {
            (1, only) => vec![only],
            (_, Value::Tuple(all)) => all.to_vec(),
            _ => Vec::new(),
        }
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
    #[inline(always)]
    pub(super) fn recall(
        &mut self,
        group: &Group,
        member: usize,
        arguments: &mut [Value],
    ) -> Result<Recalled> {
        self.reject_terms(arguments, "a recursive function is called on the index")?;
        let key = Packed::of_arguments(arguments);
        if let Packed::Other(_) = key {
            arguments.iter_mut().for_each(|it| *it = it.without_parts());
        }
        let mut table = group.tables[member].borrow_mut();
        let slot = table.entry(key);
        let (index, entry) = (slot.index(), slot.or_default());
        match entry {
            Entry::Known(value) => Ok(Recalled::Result(value.copy())),
            Entry::Unknown if self.cycles.depth < DEEPEST => {
                self.cycles.depth += 1;
                *entry = Entry::Running { depth: self.cycles.depth };
                Ok(Recalled::Entry(index))
            }
            _ => self.placeholder(entry).map(Recalled::Result),
        }
    }

    #[cold]
    fn placeholder(&mut self, entry: &mut Entry) -> Result<Value> {
        if let Entry::Running { depth } = *entry {
            *entry = Entry::Cyclic(Knot::new(&mut self.store, depth as u64)?);
            self.cycles.untied += 1;
        }
        let Entry::Cyclic(knot) = entry else { return Err(too_deep().into()) };
        Ok(Value::game(knot.form()))
    }

    /// Ends a call that `recall` started, even if this fails.
    #[inline(never)]
    pub(super) fn record(
        &mut self,
        group: &Rc<Group>,
        member: usize,
        entry: usize,
        value: Value,
    ) -> Result<Value> {
        let mut table = group.tables[member].borrow_mut();
        if let Entry::Cyclic(knot) = table[entry] {
            drop(table);
            if let Err(error) = self.close_cycle(knot, &value).at(group.lambda(member).body.span) {
                self.abandon_call(group, member, entry);
                return Err(error);
            }
            self.cycles.untied -= 1;
            table = group.tables[member].borrow_mut();
        }
        self.cycles.depth -= 1;
        table[entry] = Entry::Known(value.copy());
        match self.cycles.untied {
            0 => self.cycles.provisional.clear(),
            _ => self.cycles.provisional.push((group.clone(), member, entry)),
        }
        Ok(value)
    }

    /// Ends a call that has failed.
    pub(super) fn abandon_call(&mut self, group: &Group, member: usize, entry: usize) {
        self.cycles.depth -= 1;
        let entry = std::mem::take(&mut group.tables[member].borrow_mut()[entry]);
        if let Entry::Cyclic(_) = entry {
            self.cycles.untied -= 1;
            for (group, member, entry) in self.cycles.provisional.drain(..) {
                group.tables[member].borrow_mut()[entry] = Entry::Unknown;
            }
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
    pub fn are_closed(&self) -> bool {
        self.untied == 0
    }
}
