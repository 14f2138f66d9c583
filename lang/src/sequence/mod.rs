//! Lazy sequences: a tree of combinators over ranges, comprehensions and lists.
//!
//! A sequence is finite, infinite or unknown *by construction*, never by sampling. A [`Cursor`] walks
//! it without storing its items. `item_at` jumps to an index where the combinators allow it, and
//! otherwise walks on from a bookmark.

mod access;
mod bookmark;
mod cursor;
mod items;

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use cgt_runtime::infinite::term::RealTerm;
use cgt_runtime::number::Number;
use cgt_runtime::store::budget::with_stack;
use num_bigint::BigUint;

use self::bookmark::Bookmark;
pub use self::cursor::{Cursor, Reach};
pub use self::items::SequenceItems;
use crate::compile::End;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::symbolic::Shortcut;
use crate::theorem::PositionSet;
use crate::tree::{Clause, Generator, NodeKind};
use crate::value::{Captures, Value};
use crate::vm::{At, Machine, Result};

pub struct Sequence {
    kind: Kind,
    length: Length,
    /// Whether an item can be had without those before it.
    is_indexed: bool,
    /// Where it is not indexed, what a description has found instead.
    pub shortcut: OnceCell<Shortcut>,
    /// Whether it joins three games to the progression that they start.
    pub is_progression: Cell<bool>,
    bookmark: Cell<Option<Box<Bookmark>>>,
    /// The length, if a walk has found it.
    count: Cell<Option<i64>>,
}

/// A combinator. Its sources are any values that have items.
pub enum Kind {
    /// Integers or ordinals from `start`, up to but not including `end`.
    Range {
        start: Value,
        end: Option<Value>,
    },
    Comprehension {
        source: Value,
        code: Rc<Generator>,
        captures: Captures,
    },
    Repeat(Value),
    /// The period is a list with some items.
    Cycle(Value),
    Iterate {
        function: Value,
        start: Value,
    },
    Join(Value, Value),
    /// A source and a count.
    Drop(Value, Value),
    /// A source and a function.
    Map(Value, Value),
    Filter(Value, Value),
    Zip(Box<[Value]>),
    PartialSums(Value),
    /// The first item, then each item less the one before it.
    Differences(Value),
    Family(Family),
}

/// Items that Rust makes one at a time, such as boards.
pub struct Family {
    /// The builtin that made it, and its arguments.
    pub call: (&'static str, Vec<Value>),
    pub length: Length,
    /// The members from an index on. The index is 0 unless the length is exact.
    pub members: Box<dyn Fn(BigUint) -> Members>,
    /// The set that they are, if `p_positions` made it.
    pub positions: Option<Rc<PositionSet>>,
}

pub type Members = Box<dyn FnMut(&mut Machine) -> Result<Option<Value>>>;

#[derive(Clone)]
pub enum Length {
    Exactly(Value),
    /// Found by walking. If an inner `for` turns out to be endless, a whole walk reports that.
    Finite,
    Infinite,
    /// It is drawn from an endless source, but may have only finitely many items.
    Unknown,
}

impl Sequence {
    #[expect(clippy::new_ret_no_self, reason = "a sequence is only ever held by a value")]
    pub fn new(machine: &mut Machine, kind: Kind) -> Result<Value> {
        let sequence = Self {
            length: kind.length(machine)?,
            is_indexed: kind.is_indexed(),
            kind,
            shortcut: OnceCell::new(),
            is_progression: Cell::default(),
            bookmark: Cell::default(),
            count: Cell::default(),
        };
        Ok(Value::Sequence(Rc::new(sequence)))
    }

    pub fn kind(&self) -> &Kind {
        &self.kind
    }
}

impl Drop for Sequence {
    fn drop(&mut self) {
        if !matches!(self.kind, Kind::Range { .. }) {
            with_stack(|| {
                (self.kind, self.bookmark) = (Kind::Repeat(Value::Unit), Cell::default())
            });
        }
    }
}

impl Kind {
    /// The builtin that makes it and its arguments, unless it has a syntax of its own.
    pub fn call(&self) -> Option<(&'static str, Vec<Value>)> {
        let call = |builtin, arguments: &[&Value]| {
            Some((builtin, arguments.iter().copied().cloned().collect()))
        };
        match self {
            Self::Range { .. } | Self::Join(..) | Self::Comprehension { .. } => None,
            Self::Repeat(item) => call("repeat", &[item]),
            Self::Cycle(period) => call("cycle", &[period]),
            Self::Iterate { function, start } => call("iterate", &[function, start]),
            Self::Drop(source, count) => call("drop", &[source, count]),
            Self::Map(source, function) => call("map", &[source, function]),
            Self::Filter(source, test) => call("filter", &[source, test]),
            Self::Zip(sources) => Some(("zip", sources.to_vec())),
            Self::PartialSums(source) => call("partial_sums", &[source]),
            Self::Differences(source) => call("differences", &[source]),
            Self::Family(family) => Some(family.call.clone()),
        }
    }

    fn length(&self, machine: &mut Machine) -> Result<Length> {
        use Length::*;
        Ok(match self {
            Self::Range { start: Value::Int(start), end: Some(Value::Int(end)) }
                if let Some(count) = end.checked_sub(*start) =>
            {
                Exactly(Value::Int(count.max(0)))
            }
            Self::Range { start, end: Some(end) } => match machine.excess(end, start)? {
                Value::Number(span) if !span.is_integer() => Infinite,
                count => Exactly(count),
            },
            Self::Range { .. } | Self::Repeat(_) | Self::Cycle(_) | Self::Iterate { .. } => {
                Infinite
            }
            Self::Comprehension { source, code, .. } if !is_one_to_one(code) => {
                Length::of(source).thinned()
            }
            Self::Family(family) => family.length.clone(),
            Self::Filter(source, _) => Length::of(source).thinned(),
            Self::Comprehension { source, .. }
            | Self::Map(source, _)
            | Self::PartialSums(source)
            | Self::Differences(source) => Length::of(source),
            Self::Drop(source, count) => match Length::of(source) {
                Exactly(length) => Exactly(machine.excess(&length, count)?),
                other => other,
            },
            Self::Join(first, second) => match (Length::of(first), Length::of(second)) {
                (Exactly(a), Exactly(b)) => Exactly(machine.add(&a, &b)?),
                (Unknown, _) => Unknown,
                (Infinite, _) | (_, Infinite) => Infinite,
                (_, Unknown) => Unknown,
                _ => Finite,
            },
            Self::Zip(sources) => sources.iter().try_fold(Infinite, |least, source| {
                Ok::<_, Diagnostic>(match (least, Length::of(source)) {
                    (Infinite, other) | (other, Infinite) => other,
                    (Exactly(a), Exactly(b)) => {
                        Exactly(if machine.is_less(&a, &b)? { a } else { b })
                    }
                    (Unknown, Unknown) => Unknown,
                    _ => Finite,
                })
            })?,
        })
    }

    fn is_indexed(&self) -> bool {
        match self {
            Self::Range { .. } | Self::Repeat(_) | Self::Cycle(_) => true,
            Self::Iterate { .. } | Self::Filter(..) | Self::PartialSums(_) => false,
            Self::Family(family) => matches!(family.length, Length::Exactly(_)),
            Self::Comprehension { source, code, .. } => is_one_to_one(code) && is_indexed(source),
            Self::Drop(source, _) | Self::Map(source, _) | Self::Differences(source) => {
                is_indexed(source)
            }
            Self::Join(first, second) => is_indexed(first) && is_indexed(second),
            Self::Zip(sources) => sources.iter().all(is_indexed),
        }
    }
}

impl Length {
    /// The length of a value that has items. Any other counts as empty until a [`Cursor`] refuses it.
    pub fn of(value: &Value) -> Self {
        let count = match value.contents() {
            Value::Sequence(sequence) => return sequence.length.clone(),
            Value::List(items) | Value::Tuple(items) => items.len(),
            Value::String(text) => text.count(),
            Value::Set(set) => set.len(),
            Value::Map(map) => map.len(),
            _ => 0,
        };
        Self::Exactly(count.into())
    }

    /// Whether a walk over it never stops.
    pub fn is_endless(&self) -> bool {
        matches!(self, Self::Infinite | Self::Unknown)
    }

    /// The length when each item gives rise to any number of others.
    fn thinned(self) -> Self {
        if self.is_endless() { Self::Unknown } else { Self::Finite }
    }
}

fn is_indexed(value: &Value) -> bool {
    match value.contents() {
        Value::Sequence(sequence) => sequence.is_indexed,
        // Characters differ in width.
        Value::String(_) => false,
        _ => true,
    }
}

/// Whether a comprehension has one item for each item of its source.
pub fn is_one_to_one(code: &Generator) -> bool {
    code.comprehension.clauses.iter().all(|clause| matches!(clause, Clause::Let(..)))
}

pub fn has_one_loop(code: &Generator) -> bool {
    !code.comprehension.clauses.iter().any(|clause| matches!(clause, Clause::For(..)))
}

/// Whether an inner `for` is over an open range, or over a global that has no end.
pub fn has_endless_loop(code: &Generator) -> bool {
    let mut sources = code
        .comprehension
        .clauses
        .iter()
        .filter_map(|it| if let Clause::For(_, source) = it { Some(source) } else { None });
    sources.any(|source| match &source.kind {
        NodeKind::Range { end, .. } => end.is_none(),
        NodeKind::Global(global) => Length::of(global.value()).is_endless(),
        _ => false,
    })
}

/// Whether a sequence runs over a range of ordinals that is longer than ω.
pub fn is_transfinite(value: &Value) -> bool {
    let Value::Sequence(sequence) = value else { return false };
    with_stack(|| match &sequence.kind {
        Kind::Range { start, end: Some(Value::Number(end)) } => {
            let start =
                if let Value::Number(start) = start { Number::clone(start) } else { Number::ZERO };
            let limit =
                Number::from_terms(start.terms().filter(|(exponent, _)| !exponent.is_zero()));
            **end > limit + Number::omega()
        }
        Kind::Range { .. }
        | Kind::Repeat(_)
        | Kind::Cycle(_)
        | Kind::Iterate { .. }
        | Kind::Family(_) => false,
        Kind::Join(first, second) => is_transfinite(first) || is_transfinite(second),
        Kind::Zip(sources) => sources.iter().all(is_transfinite),
        Kind::Comprehension { source, .. }
        | Kind::Drop(source, _)
        | Kind::Map(source, _)
        | Kind::Filter(source, _)
        | Kind::PartialSums(source)
        | Kind::Differences(source) => is_transfinite(source),
    })
}

impl Machine {
    /// The range with one or two bounds, whose places are the last of the spans.
    pub fn range(&mut self, bounds: &[Value], end: End, spans: &[Span; 3]) -> Result<Value> {
        let mut bound = |at: usize| {
            match &bounds[at] {
                term @ Value::Term(_) => self.on_real_term(term, RealTerm::require_integer),
                value => self.integer_or_ordinal(value),
            }
            .at(spans[at + 1])
        };
        let (start, mut last) = (bound(0)?, (end != End::Open).then(|| bound(1)).transpose()?);
        if let (Some(last), End::Included) = (&mut last, end) {
            *last = self.add(last, &Value::Int(1))?;
        }
        Sequence::new(self, Kind::Range { start, end: last })
    }
}
