//! Lexical scopes inside one top-level statement.
//!
//! Each function has a frame of slots. Closures are flat: a name from an outer function is copied
//! into every function between there and its use.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::eval::tree::Place;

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
}

#[derive(Default)]
struct Layout {
    captures: IndexSet<Place, FxBuildHasher>,
    slots_in_use: usize,
    frame_size: usize,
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

    /// Gives what the function captures.
    pub fn leave_function(&mut self, mark: Mark) -> Box<[Place]> {
        let outer = self.outer.pop().expect("a function was entered");
        let inner = std::mem::replace(&mut self.current, outer);
        self.restore(mark);
        inner.captures.into_iter().collect()
    }

    /// The most slots that have been in use in this function since the last time of asking.
    pub fn take_frame_size(&mut self) -> usize {
        std::mem::take(&mut self.current.frame_size)
    }

    pub fn new_slot(&mut self) -> usize {
        let layout = &mut self.current;
        layout.slots_in_use += 1;
        layout.frame_size = layout.frame_size.max(layout.slots_in_use);
        layout.slots_in_use - 1
    }

    pub fn bind(&mut self, name: &Rc<str>, place: Place, is_recursive_value: bool) {
        let bound = Bound { level: self.outer.len(), place, is_recursive_value };
        self.bound.entry(name.clone()).or_default().push(bound);
        self.trail.push(name.clone());
    }

    /// Where the current function finds `name`, and whether that is a value of a running `let rec`.
    pub fn find(&mut self, name: &str) -> Option<(Place, bool)> {
        let bound = self.bound.get(name)?.last()?;
        let inner = self.outer.iter_mut().chain([&mut self.current]).skip(bound.level + 1);
        let capture = |place, layout: &mut Layout| layout.captures.insert_full(place).0;
        let place = inner.fold(bound.place, |place, it| Place::Captured(capture(place, it)));
        Some((place, bound.is_recursive_value))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.trail.iter().map(|name| &**name)
    }
}
