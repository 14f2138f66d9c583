//! Memoized recursion, and the tying of a cyclic definition into a loopy game.
//!
//! A call that meets itself in progress gets a placeholder, which is tied to the call's result when
//! that arrives. A result that arrives while any placeholder is untied may hold one, so it is
//! provisional: an error that leaves the placeholder untied for ever discards the result too.

use std::cell::RefCell;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::rc::{Rc, Weak};

use cgt_runtime::Error;
use cgt_runtime::form::Knot;
use cgt_runtime::store::budget::with_stack;
use rustc_hash::FxHashMap;

use super::{At, Machine, Result};
use crate::tree::{Lambda, Recursion};
use crate::value::{Captures, FormKey, Items, Value};

/// Touching gigabytes of stack is slow, so a runaway recursion is stopped before it fills memory.
const DEEPEST: u32 = 2_100_000;

/// The closure of a `let rec`, with a table of calls for each member.
pub struct Group {
    pub code: Rc<Recursion>,
    captures: Captures,
    tables: Box<[RefCell<FxHashMap<Arguments, Entry>>]>,
}

/// The key of a call. A few numbers, players and short strings are always spelt out, each after a byte
/// for its kind, so that the key needs no allocation, and a look-up follows no pointer.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Arguments {
    Spelt([u8; 23]),
    Other(FormKey),
}

impl Arguments {
    pub fn new(arguments: &[Value]) -> Self {
        let mut bytes = [0; 23];
        let mut room = &mut bytes[..];
        let mut spell = |kind: u8, rest: &[u8]| {
            let (first, others) = room.split_off_mut(..=rest.len())?.split_first_mut()?;
            *first = kind;
            others.copy_from_slice(rest);
            Some(())
        };
        let spelt = arguments.iter().try_for_each(|argument| match argument {
            &Value::Int(word) => spell(0, &i32::try_from(word).ok()?.to_le_bytes()),
            &Value::Player(player) => spell(1 + player as u8, &[]),
            &Value::Bool(truth) => spell(3 + u8::from(truth), &[]),
            Value::String(text) if text.format().is_none() => {
                spell(u8::try_from(5 + text.len()).ok()?, text.as_bytes())
            }
            _ => None,
        });
        match (spelt, arguments) {
            (Some(()), _) => Self::Spelt(bytes),
            (None, [only]) => Self::Other(FormKey(only.clone())),
            _ => Self::Other(FormKey(Value::tuple(Items::from_iter(arguments.iter().cloned())))),
        }
    }
}

enum Entry {
    Running {
        depth: u32,
    },
    /// It is running and has met itself, so it has this placeholder.
    Cyclic(Knot),
    Known(Value),
}

/// The groups that a top-level `let` has named, by their addresses.
#[derive(Default)]
pub struct GlobalGroups(FxHashMap<usize, Weak<Group>>);

/// The cycles that are not yet closed.
#[derive(Default)]
pub struct Cycles {
    /// How many memoized calls are in progress.
    depth: u32,
    untied: usize,
    /// The group, member and arguments of each provisional result.
    provisional: Vec<(Rc<Group>, usize, Arguments)>,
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
    /// Starts a call and gives its key, or else gives the result that it has without running.
    #[inline(never)]
    pub(super) fn recall(
        &mut self,
        group: &Group,
        member: usize,
        arguments: &[Value],
    ) -> Result<Arguments, Result<Value>> {
        if self.cycles.depth == DEEPEST {
            let message = format!("the recursion exceeds the limit of {DEEPEST} nested calls");
            return Err(Err(Error::limit(message).with_note("a base case may be missing").into()));
        }
        self.reject_terms(arguments, "a recursive function is called on the index").map_err(Err)?;
        let mut table = group.tables[member].borrow_mut();
        let entry = match table.entry(Arguments::new(arguments)) {
            Occupied(entry) => entry.into_mut(),
            Vacant(entry) => {
                self.cycles.depth += 1;
                let key = entry.key().clone();
                entry.insert(Entry::Running { depth: self.cycles.depth });
                return Ok(key);
            }
        };
        match entry {
            Entry::Known(value) => Err(Ok(value.copy())),
            Entry::Cyclic(knot) => Err(Ok(Value::Game(knot.form()))),
            Entry::Running { depth } => {
                let new = Knot::new(&mut self.store, (*depth).into());
                Err(new.map_err(Into::into).map(|new| {
                    self.cycles.untied += 1;
                    *entry = Entry::Cyclic(new);
                    Value::Game(new.form())
                }))
            }
        }
    }

    /// Ends the call that `recall` started.
    #[inline(never)]
    pub(super) fn record(
        &mut self,
        group: &Rc<Group>,
        member: usize,
        key: Arguments,
        mut result: Result<Value>,
    ) -> Result<Value> {
        self.cycles.depth -= 1;
        let mut table = group.tables[member].borrow_mut();
        let Occupied(mut entry) = table.entry(key) else { unreachable!("the call has started") };
        if let Entry::Cyclic(knot) = *entry.get() {
            let body = group.lambda(member).body.span;
            result = result.and_then(|value| self.close_cycle(knot, value).at(body));
            self.cycles.untied -= 1;
            if result.is_err() {
                entry.remove();
                drop(table);
                self.cycles.discard();
                return result;
            }
        }
        let Ok(value) = &result else {
            entry.remove();
            return result;
        };
        entry.insert(Entry::Known(value.copy()));
        match self.cycles.untied {
            0 => self.cycles.provisional.clear(),
            _ => self.cycles.provisional.push((group.clone(), member, entry.key().clone())),
        }
        result
    }

    fn close_cycle(&mut self, knot: Knot, value: Value) -> Result<Value> {
        if !value.is_game() {
            let kind = value.kind();
            let note = format!("the result is {kind}, and only a game can contain itself");
            return Err(Error::unfinished().with_note(note).into());
        }
        let game = self.form(&value)?;
        knot.tie(&mut self.store, game)?;
        Ok(value)
    }
}

impl Cycles {
    pub fn are_closed(&self) -> bool {
        self.untied == 0
    }

    fn discard(&mut self) {
        for (group, member, key) in self.provisional.drain(..) {
            group.tables[member].borrow_mut().remove(&key);
        }
    }
}
