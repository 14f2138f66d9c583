//! Lexical scopes inside one top-level statement.
//!
//! Each function has a frame of slots. Closures are flat: a name from an outer function is copied
//! into every function between there and its use.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::source::Span;
use crate::tree::{Free, Origin, Place};
use crate::vm::Global;

#[derive(Default)]
pub struct Scopes {
    /// The meanings of each name, innermost last.
    bound: FxHashMap<Rc<str>, Vec<Bound>>,
    /// The names in the order in which they were bound.
    trail: Vec<Rc<str>>,
    outer: Vec<Layout>,
    current: Layout,
}

struct Bound {
    /// How many functions lie outside the one that binds it.
    level: usize,
    place: Place,
    is_recursive_value: bool,
    span: Span,
}

#[derive(Default)]
struct Layout {
    /// Each with its name, and whether it is a value of a running `let rec`.
    captures: IndexMap<Place, (Rc<str>, bool), FxBuildHasher>,
    /// By their numbers.
    globals: IndexMap<usize, (Rc<str>, Rc<Global>), FxBuildHasher>,
    slots_in_use: usize,
}

/// A state to return to, which forgets the names and frees the slots taken since.
pub struct Mark {
    names: usize,
    slots: usize,
}

impl Scopes {
    pub fn mark(&self) -> Mark {
        Mark { names: self.trail.len(), slots: self.current.slots_in_use }
    }

    pub fn restore(&mut self, mark: Mark) {
        for name in self.trail.drain(mark.names..) {
            self.bound.get_mut(&name).and_then(Vec::pop);
        }
        self.current.slots_in_use = mark.slots;
    }

    pub fn enter_function(&mut self) -> Mark {
        let mark = self.mark();
        self.outer.push(std::mem::take(&mut self.current));
        mark
    }

    /// Gives what the function, which was written here, captures.
    pub fn leave_function(&mut self, mark: Mark, span: Span) -> (Box<[Place]>, Origin) {
        let outer = self.outer.pop().expect("a function was entered");
        let Layout { captures, globals, .. } = std::mem::replace(&mut self.current, outer);
        self.restore(mark);
        if !self.outer.is_empty() {
            self.current.globals.extend(globals.clone());
        }
        let captured =
            captures.values().cloned().zip(0..).map(|((name, is_recursive_value), index)| {
                (name, Free::Captured { index, is_recursive_value })
            });
        let free = captured.chain(globals.into_values().map(|(name, it)| (name, Free::Global(it))));
        (captures.keys().copied().collect(), Origin { span, free: free.collect() })
    }

    pub fn read_global(&mut self, name: &Rc<str>, global: &Rc<Global>) {
        if !self.outer.is_empty() {
            self.current.globals.insert(global.number, (name.clone(), global.clone()));
        }
    }

    /// The slots that were taken since `block`, and whose names have been bound again since `statement`.
    pub fn hidden(&self, block: &Mark, statement: &Mark) -> impl Iterator<Item = usize> {
        self.trail[statement.names..].iter().filter_map(|name| match self.bound[name][..] {
            [.., Bound { level, place: Place::Local(slot), .. }, _]
                if level == self.outer.len() && slot >= block.slots =>
            {
                Some(slot)
            }
            _ => None,
        })
    }

    pub fn new_slot(&mut self) -> usize {
        let layout = &mut self.current;
        layout.slots_in_use += 1;
        layout.slots_in_use - 1
    }

    pub fn bind(&mut self, name: &Rc<str>, span: Span, place: Place, is_recursive_value: bool) {
        let bound = Bound { level: self.outer.len(), place, is_recursive_value, span };
        self.bound.entry(name.clone()).or_default().push(bound);
        self.trail.push(name.clone());
    }

    /// Where the current function finds `name`, and whether that is a value of a running `let rec`.
    pub fn find(&mut self, name: &Rc<str>) -> Option<(Place, bool)> {
        let bound = self.bound.get(name)?.last()?;
        let inner = self.outer.iter_mut().chain([&mut self.current]).skip(bound.level + 1);
        let capture = |place, layout: &mut Layout| {
            layout.captures.insert_full(place, (name.clone(), bound.is_recursive_value)).0
        };
        let place = inner.fold(bound.place, |place, it| Place::Captured(capture(place, it)));
        Some((place, bound.is_recursive_value))
    }

    /// Where the name in scope was bound.
    pub fn binder(&self, name: &str) -> Option<Span> {
        Some(self.bound.get(name)?.last()?.span)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.trail.iter().map(|name| &**name)
    }
}
