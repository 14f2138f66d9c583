//! What lists and tuples hold. They grow the stack as they are dropped, because they may be nested to
//! any depth.

use std::ops::Deref;
use std::rc::Rc;

use cgt_runtime::Budget;
use cgt_runtime::store::budget::with_stack;
use smallvec::SmallVec;

use super::key::{Kept, item_hash};
use super::{Reason, Value};

/// The items of a list or a tuple. A short one takes a single allocation.
#[derive(Default)]
pub struct Items {
    items: SmallVec<[Value; 3]>,
    pub(super) kept: Kept,
    special: Option<Box<Special>>,
}

#[derive(Clone)]
enum Special {
    /// A proof found the items.
    Proved(Reason),
    /// So many of the first slots are room to grow at the front.
    Room(usize),
    /// The items are those of another list, which is no suffix itself, from an index on.
    Suffix(Rc<Items>, usize),
}

impl Items {
    /// Those of an iterator that knows its length.
    #[inline(always)]
    pub fn of(items: impl Iterator<Item = Value>) -> Self {
        if items.size_hint().0 <= 3 { items.collect() } else { Vec::from_iter(items).into() }
    }

    pub fn joined(first: &[Value], second: &[Value]) -> Self {
        Self::of(first.iter().chain(second).map(Value::copy))
    }

    /// The values that were in some registers.
    #[inline]
    pub fn taken(values: &mut [Value]) -> Self {
        let take = std::mem::take::<Value>;
        let items = match values {
            [a, b] => SmallVec::from_buf_and_len([take(a), take(b), Value::Unit], 2),
            [a, b, c] => SmallVec::from_buf([take(a), take(b), take(c)]),
            _ => return Self::of(values.iter_mut().map(take)),
        };
        Self { items, kept: Kept::default(), special: None }
    }

    pub fn with_reason(mut self, reason: Reason) -> Self {
        self.special = Some(Special::Proved(reason).into());
        self
    }

    #[inline]
    pub fn reason(&self) -> Option<Reason> {
        if let Special::Proved(reason) = self.special.as_deref()? { Some(*reason) } else { None }
    }

    /// All but the first `count` items. They are shared, and a known hash carries over, so a
    /// memoized recursion down a list takes linear time.
    pub fn suffix(self: &Rc<Self>, count: usize) -> Self {
        let (first, rest) = self.split_at(count.min(self.len()));
        if rest.len() <= (first.len() / 16).max(16) {
            return Self::joined(rest, &[]);
        }
        let suffix = match self.special.as_deref() {
            Some(Special::Suffix(whole, start)) => Special::Suffix(whole.clone(), start + count),
            _ => Special::Suffix(self.clone(), count),
        };
        let kept = self.kept.without(first.iter().map(item_hash), rest.len());
        Self { items: SmallVec::new(), kept, special: Some(suffix.into()) }
    }

    #[inline]
    pub fn push(&mut self, item: Value) {
        self.make_plain();
        self.items.push(item);
    }

    /// Adds to a list that is being made, as far as the limit on memory and the system allow.
    #[inline(always)]
    pub fn try_push(&mut self, item: Value, budget: &Budget) -> cgt_runtime::Result<()> {
        if self.items.len() == self.items.capacity() {
            self.grow(budget)?;
        }
        self.items.push(item);
        Ok(())
    }

    #[inline(never)]
    fn grow(&mut self, budget: &Budget) -> cgt_runtime::Result<()> {
        let (length, most) = (self.items.len(), budget.memory_limit() / size_of::<Value>());
        let more = length.max(13).min(most.saturating_sub(length));
        if more == 0 || self.items.try_reserve_exact(more).is_err() {
            return Err(budget.no_room());
        }
        Ok(())
    }

    pub fn reserve(&mut self, count: usize) {
        self.items.reserve_exact(count);
    }

    pub fn append(&mut self, items: &[Value]) {
        self.make_plain();
        self.items.reserve_exact(if self.items.spilled() { 0 } else { items.len() });
        self.items.extend(items.iter().map(Value::copy));
    }

    pub fn remove(&mut self, index: usize) {
        let room = self.make_plain();
        // In a long list, the shorter side closes the gap, until most of the slots are unused.
        let length = self.items.len() - room;
        if length < 64 || 2 * index >= length {
            self.items.remove(room + index);
        } else if room > 4 * length {
            self.items.remove(room + index);
            self.items.drain(..room);
            self.special = None;
        } else {
            self.items[room..=room + index].rotate_right(1);
            self.items[room] = Value::Unit;
            self.special = Some(Special::Room(room + 1).into());
        }
    }

    pub fn as_mut_slice(&mut self) -> &mut [Value] {
        let room = self.make_plain();
        &mut self.items[room..]
    }

    pub fn prepend(&mut self, items: &[Value]) {
        let mut room = self.make_plain();
        if room < items.len() {
            let more = items.len() + self.len();
            self.items.insert_many(0, std::iter::repeat_n(Value::Unit, more));
            room += more;
        }
        self.items[room - items.len()..room].clone_from_slice(items);
        self.special = Some(Special::Room(room - items.len()).into());
    }

    /// Readies the list to be changed, and gives the room at its front.
    #[inline]
    fn make_plain(&mut self) -> usize {
        self.kept = Kept::default();
        match self.special.as_deref() {
            None => {}
            Some(Special::Room(room)) => return *room,
            Some(Special::Proved(_)) => self.special = None,
            Some(Special::Suffix(..)) => *self = self.iter().cloned().collect(),
        }
        0
    }

    #[cold]
    fn special_items<'a>(&'a self, special: &'a Special) -> &'a [Value] {
        match special {
            Special::Proved(_) => &self.items,
            Special::Room(room) => &self.items[*room..],
            Special::Suffix(whole, start) => &whole[*start..],
        }
    }
}

impl Clone for Items {
    fn clone(&self) -> Self {
        let mut copy = Self::of(self.items.iter().map(Value::copy));
        (copy.kept, copy.special) = (self.kept.clone(), self.special.clone());
        copy
    }
}

impl Deref for Items {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        self.special.as_ref().map_or(&self.items, |special| self.special_items(special))
    }
}

impl From<Vec<Value>> for Items {
    fn from(items: Vec<Value>) -> Self {
        Self { items: SmallVec::from_vec(items), kept: Kept::default(), special: None }
    }
}

impl FromIterator<Value> for Items {
    fn from_iter<I: IntoIterator<Item = Value>>(items: I) -> Self {
        Self { items: items.into_iter().collect(), kept: Kept::default(), special: None }
    }
}

impl Drop for Items {
    fn drop(&mut self) {
        if self.special.is_none() && self.items.iter().all(Value::is_scalar) {
            // Scalars own nothing, and saying so saves a call for each.
            match std::mem::take(&mut self.items) {
                items if items.spilled() => items.into_vec().into_iter().for_each(std::mem::forget),
                items => std::mem::forget(items),
            }
            return;
        }
        with_stack(|| {
            self.items.clear();
            self.special = None;
        });
    }
}
