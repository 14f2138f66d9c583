//! Walking the items of a value, one at a time.

use std::rc::Rc;

use cgt_runtime::store::budget::{Budgeted, Task, descend, with_stack};

use super::{Kind, Length, Members, Sequence};
use crate::diagnostic::Diagnostic;
use crate::value::{Items, Value};
use crate::vm::{Machine, Result, Slots, Walk};

/// A place among the items of a value. It is not asked again once it has given `None`.
pub enum Cursor {
    Integers(std::ops::Range<i64>),
    Items(Rc<Items>, usize),
    /// A set, a map, or a string, whose place is in bytes.
    Placed(Value, usize),
    Lazy(Box<Lazy>),
    Measured(Box<Measured>),
}

/// The outermost loop of known length, whose progress a terminal shows.
pub struct Measured {
    cursor: Cursor,
    task: Task,
    taken: u64,
}

/// How much of a sequence its reader needs.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Reach {
    /// Every item, so an endless sequence is an error at once.
    #[default]
    Whole,
    Part,
}

pub struct Lazy(State);

enum State {
    Indexed {
        source: Value,
        next: Value,
    },
    Comprehension(Walk),
    Iterate {
        function: Value,
        current: Value,
        has_begun: bool,
    },
    /// The parts still to come, last first. Nested joins are flattened as they are met.
    Join {
        current: Cursor,
        parts: Vec<Value>,
        reach: Reach,
    },
    Map(Cursor, Value),
    Filter(Cursor, Value),
    Zip(Vec<Cursor>),
    PartialSums(Cursor, Value),
    Differences(Cursor, Value),
    Family(Members),
}

impl Cursor {
    const EMPTY: Self = Self::Integers(0..0);

    pub fn open(machine: &mut Machine, value: &Value, reach: Reach) -> Result<Self> {
        Ok(match value.contents() {
            Value::List(items) | Value::Tuple(items) => {
                Self::Items(items.clone(), 0).measured(machine, items.len() as u64)
            }
            whole @ (Value::Set(_) | Value::Map(_) | Value::String(_)) => {
                Self::Placed(whole.clone(), 0)
            }
            Value::Sequence(lazy) if let Some(range) = lazy.words() => {
                Self::over_integers(machine, range)
            }
            Value::Sequence(sequence) => {
                sequence.require_reach(reach)?;
                descend(machine, |machine| Self::open_lazy(machine, value, sequence, reach))?
            }
            _ => return Err(machine.mismatch("a list or a sequence", value)),
        })
    }

    fn open_lazy(
        machine: &mut Machine,
        value: &Value,
        lazy: &Rc<Sequence>,
        reach: Reach,
    ) -> Result<Self> {
        let mut open = |source| Self::open(machine, source, reach);
        let state = match &lazy.kind {
            Kind::Range { start, end }
                if start.is_term() || end.as_ref().is_some_and(Value::is_term) =>
            {
                return Err(machine.opaque("a loop depends on the index"));
            }
            // No loop lasts long enough to reach the end of the words.
            &Kind::Range { start: Value::Int(start @ ..0x4000_0000_0000_0000), end: None } => {
                return Ok(Self::Integers(start..i64::MAX));
            }
            Kind::Range { .. } | Kind::Repeat(_) | Kind::Cycle(_) => {
                return Ok(Self::indexed(value, Value::Int(0)));
            }
            Kind::Drop(source, count) if lazy.is_indexed => {
                return Ok(Self::indexed(source, count.clone()));
            }
            Kind::Drop(source, count) => {
                let mut cursor = open(source)?;
                return Ok(if cursor.skip(machine, count)? { cursor } else { Self::EMPTY });
            }
            Kind::Comprehension { source, .. } => {
                State::Comprehension(machine.walk(lazy, source.clone(), reach))
            }
            Kind::Iterate { function, start } => State::Iterate {
                function: function.clone(),
                current: start.clone(),
                has_begun: false,
            },
            Kind::Join(..) => {
                State::Join { current: Self::EMPTY, parts: vec![value.clone()], reach }
            }
            Kind::Map(source, function) => State::Map(open(source)?, function.clone()),
            Kind::Filter(source, test) => State::Filter(open(source)?, test.clone()),
            Kind::Zip(sources) => {
                let cursors = sources.iter().map(|source| Self::open(machine, source, Reach::Part));
                State::Zip(cursors.collect::<Result<_>>()?)
            }
            Kind::PartialSums(source) => State::PartialSums(open(source)?, Value::Int(0)),
            Kind::Differences(source) => State::Differences(open(source)?, Value::Int(0)),
            Kind::Family(family) => {
                let cursor = Self::from(State::Family((family.members)(Default::default())));
                let Length::Exactly(Value::Int(count)) = family.length else { return Ok(cursor) };
                return Ok(cursor.measured(machine, count as u64));
            }
        };
        Ok(state.into())
    }

    fn over_integers(machine: &Machine, range: std::ops::Range<i64>) -> Self {
        let length = range.end.max(range.start).abs_diff(range.start);
        Self::Integers(range).measured(machine, length)
    }

    #[inline]
    fn measured(self, machine: &Machine, length: u64) -> Self {
        match machine.budget().gauge().begin(length) {
            Some(task) => Self::Measured(Box::new(Measured { cursor: self, task, taken: 0 })),
            None => self,
        }
    }

    fn indexed(source: &Value, next: Value) -> Self {
        State::Indexed { source: source.clone(), next }.into()
    }

    #[inline(always)]
    pub fn next(&mut self, machine: &mut Machine) -> Result<Option<Value>> {
        machine.budget().tick()?;
        match self {
            Self::Integers(range) => Ok(range.next().map(Value::Int)),
            Self::Items(items, next) => {
                *next += 1;
                Ok(items.get(*next - 1).map(Value::copy))
            }
            Self::Placed(whole, place) => Ok(whole.next_item(place)),
            Self::Lazy(lazy) => lazy.next(machine),
            Self::Measured(measured) => measured.next(machine),
        }
    }

    /// Passes over `count` items, and says whether there were that many.
    pub(super) fn skip(&mut self, machine: &mut Machine, count: &Value) -> Result<bool> {
        let count = if let Value::Int(count) = count { *count } else { i64::MAX };
        for _ in 0..count {
            if self.next(machine)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

impl Value {
    /// The item of a set, a map or a string at a place, which then moves on.
    #[inline(never)]
    pub fn next_item(&self, place: &mut usize) -> Option<Self> {
        if let Self::String(text) = self {
            return text[*place..]
                .chars()
                .next()
                .inspect(|it| *place += it.len_utf8())
                .map(Self::from);
        }
        *place += 1;
        self.entry(*place - 1)
    }

    /// The item of a set, or the pair of a map, that has so many before it.
    pub(super) fn entry(&self, place: usize) -> Option<Self> {
        match self {
            Self::Set(set) => set.item(place),
            Self::Map(map) => {
                map.get_index(place).map(|(_, (key, value))| Self::pair(key.copy(), value.copy()))
            }
            _ => None,
        }
    }
}

impl Measured {
    #[inline(never)]
    fn next(&mut self, machine: &mut Machine) -> Result<Option<Value>> {
        self.task.set_done(self.taken);
        self.taken += 1;
        self.cursor.next(machine)
    }
}

impl Lazy {
    #[inline(never)]
    fn next(&mut self, machine: &mut Machine) -> Result<Option<Value>> {
        descend(machine, |machine| match &mut self.0 {
            State::Comprehension(walk) => walk.next(machine),
            state => state.next(machine),
        })
    }
}

impl State {
    #[inline(never)]
    fn next(&mut self, machine: &mut Machine) -> Result<Option<Value>> {
        match self {
            Self::Comprehension(walk) => walk.next(machine),
            Self::Family(members) => members(machine),
            Self::Indexed { source, next } => {
                let item = machine.item_at(source, next)?;
                *next = machine.add(next, &Value::Int(1))?;
                Ok(item)
            }
            Self::Iterate { function, current, has_begun } => {
                if std::mem::replace(has_begun, true) {
                    *current = machine.apply(function, [current.clone()])?;
                }
                Ok(Some(current.clone()))
            }
            Self::Join { current, parts, reach } => loop {
                if let Some(item) = current.next(machine)? {
                    return Ok(Some(item));
                }
                let Some(part) = parts.pop() else { return Ok(None) };
                *current = Cursor::EMPTY;
                match &part {
                    Value::Sequence(lazy) if let Kind::Join(first, second) = &lazy.kind => {
                        parts.extend([second.clone(), first.clone()]);
                    }
                    _ => *current = Cursor::open(machine, &part, *reach)?,
                }
            },
            Self::Map(source, function) => {
                source.next(machine)?.map(|item| machine.apply(function, [item])).transpose()
            }
            Self::Filter(source, test) => {
                while let Some(item) = source.next(machine)? {
                    if machine.satisfies(test, &item)? {
                        return Ok(Some(item));
                    }
                }
                Ok(None)
            }
            Self::Zip(sources) => {
                let mut parts = Slots::new();
                for source in sources {
                    let Some(part) = source.next(machine)? else { return Ok(None) };
                    parts.push(part);
                }
                Ok(Some(Value::tuple_of(&mut parts)))
            }
            Self::PartialSums(source, total) => {
                let Some(item) = source.next(machine)? else { return Ok(None) };
                *total = machine.add(total, &item)?;
                Ok(Some(total.clone()))
            }
            Self::Differences(source, previous) => {
                let Some(item) = source.next(machine)? else { return Ok(None) };
                let difference = machine.subtract(&item, previous)?;
                *previous = item;
                Ok(Some(difference))
            }
        }
    }
}

impl From<State> for Cursor {
    fn from(state: State) -> Self {
        Self::Lazy(Box::new(Lazy(state)))
    }
}

impl Drop for Lazy {
    fn drop(&mut self) {
        with_stack(|| self.0 = State::Zip(Vec::new()));
    }
}

impl Sequence {
    fn words(&self) -> Option<std::ops::Range<i64>> {
        let Kind::Range { start, end: Some(end) } = &self.kind else { return None };
        Some(start.as_word()?..end.as_word()?)
    }

    pub(super) fn require_reach(&self, reach: Reach) -> Result<()> {
        if reach == Reach::Whole && self.length.is_endless() {
            Err(endless(&self.length))
        } else {
            Ok(())
        }
    }
}

#[cold]
fn endless(length: &Length) -> Diagnostic {
    let what = match length {
        Length::Infinite => "is infinite",
        _ => "is drawn from an infinite one",
    };
    Diagnostic::unplaced(format!("this sequence {what}, and all of its items are needed"))
        .with_help("`take(xs, n)` and `take_while(xs, f)` give a finite part")
}
