//! Indexing a sequence whose items can only be had in turn.
//!
//! The walk to one index goes on to the next, so rising indices take linear time and no memory. Once an
//! index goes back, the items are kept too, as far as memory allows.

use std::collections::VecDeque;

use cgt_runtime::store::budget::Budgeted;

use super::{Cursor, Kind, Reach, Sequence};
use crate::value::Value;
use crate::vm::{Machine, Result};

/// A walk to an index below this is not worth keeping.
const NEAR: u64 = 16;
/// About what an item takes, in bytes, if it is a board.
const ITEM_SIZE: usize = 512;

pub struct Bookmark {
    /// There is none once the items have ended.
    cursor: Option<Cursor>,
    taken: u64,
    /// The latest items, and how many may be kept.
    latest: VecDeque<Value>,
    room: usize,
}

impl Machine {
    pub(super) fn walk_to(
        &mut self,
        value: &Value,
        lazy: &Sequence,
        index: &Value,
    ) -> Result<Option<Value>> {
        let wanted = index.as_word().map_or(u64::MAX, |index| index as u64);
        if wanted < NEAR || self.run.is_some() {
            let mut cursor = Cursor::open(self, value, Reach::Part)?;
            return if cursor.skip(self, index)? { cursor.next(self) } else { Ok(None) };
        }
        // This is the loop that a terminal shows, and not one that the bookmark would hold open.
        let task = self.budget().gauge().begin(wanted);
        let effects = self.effects;
        let mut mark = match lazy.bookmark.take() {
            Some(mark) if wanted >= mark.taken - mark.latest.len() as u64 => mark,
            passed => {
                let room = passed.map_or(2, |_| 2 + self.budget().room_for_caches() / ITEM_SIZE);
                let source = self.twin_of(value, lazy)?;
                let cursor = Some(Cursor::open(self, &source, Reach::Part)?);
                Box::new(Bookmark { cursor, taken: 0, latest: VecDeque::new(), room })
            }
        };
        while mark.taken <= wanted
            && let Some(cursor) = &mut mark.cursor
        {
            task.iter().for_each(|task| task.set_done(mark.taken));
            match cursor.next(self)? {
                Some(item) => mark.keep(item, self.budget().is_crowded()),
                None => mark.cursor = None,
            }
        }
        let place = wanted - (mark.taken - mark.latest.len() as u64);
        let item = usize::try_from(place).ok().and_then(|place| mark.latest.get(place)).cloned();
        lazy.bookmark.set(self.is_repeatable_since(effects).then_some(mark));
        Ok(item)
    }

    /// The same items. Some cursors hold their sequence, which would never be freed if it held them.
    fn twin_of(&mut self, value: &Value, lazy: &Sequence) -> Result<Value> {
        let kind = match &lazy.kind {
            Kind::Comprehension { source, code, captures } => Kind::Comprehension {
                source: source.clone(),
                code: code.clone(),
                captures: captures.clone(),
            },
            Kind::Join(first, second) => Kind::Join(first.clone(), second.clone()),
            _ => return Ok(value.clone()),
        };
        Sequence::new(self, kind)
    }

    /// Whether the work since there were so many effects would only give the same results again.
    pub(super) fn is_repeatable_since(&self, effects: u64) -> bool {
        self.effects == effects && self.run.is_none() && self.cycles.are_closed()
    }
}

impl Bookmark {
    fn keep(&mut self, item: Value, is_crowded: bool) {
        self.taken += 1;
        self.latest.push_back(item);
        let room = if is_crowded { 2 } else { self.room };
        self.latest.drain(..self.latest.len().saturating_sub(room));
    }
}
