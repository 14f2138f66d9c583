//! Comprehensions. One that is needed whole runs as nested loops, and any other one item at a time.

use std::rc::Rc;

use az::StrictAs;
use cgt_runtime::store::budget::{Budgeted, descend};
use smallvec::{SmallVec, smallvec};

use super::{Cursor, Kind, Length, Reach, Sequence, between, bound};
use crate::source::Span;
use crate::tree::{Clause, Comprehension, Generator, Node, NodeKind, Target};
use crate::value::Value;
use crate::vm::stream::Item;
use crate::vm::{At, Frame, Machine, Result, Slots};

/// Evaluates `[item for ...]`, in the frame around it.
#[inline(never)]
pub fn list_comprehension(
    machine: &mut Machine,
    code: &Comprehension,
    frame: &mut Frame,
) -> Result<Value> {
    let mut items = Vec::new();
    let source = Source::of(machine, &code.source, frame)?;
    if code.clauses.is_empty() {
        let length = source.length();
        machine.require_room(&length)?;
        if let Length::Exactly(Value::Int(count)) = length {
            items.reserve_exact(count.min(1 << 10).strict_as::<usize>());
        }
    }
    let visit = &mut |machine: &mut Machine, item: Item| machine.push(&mut items, item.value());
    source.run(machine, Loop::of(code), frame, visit)?;
    Ok(Value::list(items))
}

/// Visits each item of `[item for ...]`.
pub fn each_turn(
    machine: &mut Machine,
    code: &Comprehension,
    frame: &mut Frame,
    visit: &mut impl FnMut(&mut Machine, Item) -> Result<()>,
) -> Result<()> {
    Source::of(machine, &code.source, frame)?.run(machine, Loop::of(code), frame, visit)
}

/// Visits every item of a finite lazy comprehension.
pub(super) fn each_item(
    machine: &mut Machine,
    source: &Value,
    generator: &Generator,
    captures: &[Value],
    visit: &mut dyn FnMut(&mut Machine, Value) -> Result<()>,
) -> Result<()> {
    let slots: &mut Slots = &mut smallvec![Value::Unit; generator.frame_size];
    let (code, frame) = (&generator.comprehension, &mut Frame { slots, captures, group: None });
    let visit = &mut |machine: &mut Machine, item: Item| visit(machine, item.value());
    Source::Items(source.clone()).run(machine, Loop::of(code), frame, visit)
}

/// One `for` of a comprehension, and all that is inside it.
#[derive(Clone, Copy)]
struct Loop<'a> {
    span: Span,
    target: &'a Target,
    clauses: &'a [Clause],
    item: &'a Node,
}

impl<'a> Loop<'a> {
    fn of(code: &'a Comprehension) -> Self {
        Self {
            span: code.source.span,
            target: &code.target,
            clauses: &code.clauses,
            item: &code.item,
        }
    }
}

/// What a `for` runs over, all of which is needed.
enum Source {
    /// A range of words needs no sequence.
    Integers(std::ops::Range<i64>),
    Items(Value),
}

impl Source {
    fn of(machine: &mut Machine, node: &Node, frame: &mut Frame) -> Result<Self> {
        let NodeKind::Range { start, end: Some(end), inclusive } = &node.kind else {
            return machine.eval(node, frame).map(Self::Items);
        };
        let (start, end) = (bound(machine, start, frame)?, bound(machine, end, frame)?);
        match (&start, &end) {
            (&Value::Int(start), Value::Int(end))
                if let Some(end) = end.checked_add((*inclusive).into()) =>
            {
                Ok(Self::Integers(start..end))
            }
            _ => between(machine, start, Some(end), *inclusive).at(node.span).map(Self::Items),
        }
    }

    fn length(&self) -> Length {
        match self {
            Self::Integers(range) => Length::Exactly(range.size_hint().0.into()),
            Self::Items(items) => Length::of(items),
        }
    }

    fn run(
        self,
        machine: &mut Machine,
        Loop { span, target, clauses, item }: Loop,
        frame: &mut Frame,
        visit: &mut impl FnMut(&mut Machine, Item) -> Result<()>,
    ) -> Result<()> {
        let mut cursor = match self {
            Self::Integers(range) => Cursor::over_integers(machine, range),
            Self::Items(items) => Cursor::open(machine, &items, Reach::Whole).at(span)?,
        };
        if let (Cursor::Integers(counts), Target::Local(slot), []) = (&mut cursor, target, clauses)
        {
            machine.items_of_words(item, (*slot, counts), frame, visit)?;
        }
        'items: loop {
            if let (Cursor::Integers(counts), Target::Local(slot)) = (&mut cursor, target) {
                let Some(count) = counts.next() else { return Ok(()) };
                machine.budget().tick()?;
                frame.slots[*slot].set_integer(count);
            } else {
                let Some(element) = cursor.next(machine)? else { return Ok(()) };
                machine.bind(target, element, frame)?;
            }
            for (index, clause) in clauses.iter().enumerate() {
                match clause {
                    Clause::Let(target, value) => machine.assign(target, value, frame)?,
                    Clause::If(condition) if machine.test(condition, frame)? => {}
                    Clause::If(_) => continue 'items,
                    Clause::For(target, node) => {
                        let source = Self::of(machine, node, frame)?;
                        let inner =
                            Loop { span: node.span, target, clauses: &clauses[index + 1..], item };
                        descend(machine, |it| source.run(it, inner, frame, visit))?;
                        continue 'items;
                    }
                }
            }
            machine.item(item, frame, visit)?;
        }
    }
}

/// Evaluates `(item for ...)`.
#[inline(never)]
pub fn generator(machine: &mut Machine, code: &Rc<Generator>, frame: &mut Frame) -> Result<Value> {
    let source = machine.eval(&code.comprehension.source, frame)?;
    machine.iterable(&source).at(code.comprehension.source.span)?;
    let captures = frame.capture(&code.captures);
    Sequence::new(machine, Kind::Comprehension { source, code: code.clone(), captures })
}

/// The item, if any, that a comprehension with one `for` makes of an item of its source.
pub fn item_for(
    machine: &mut Machine,
    generator: &Generator,
    captures: &[Value],
    element: Value,
) -> Result<Option<Value>> {
    let slots: &mut Slots = &mut smallvec![Value::Unit; generator.frame_size];
    let (code, frame) = (&generator.comprehension, &mut Frame { slots, captures, group: None });
    machine.bind(&code.target, element, frame)?;
    for clause in &code.clauses {
        match clause {
            Clause::Let(target, value) => machine.assign(target, value, frame)?,
            Clause::If(condition) if !machine.test(condition, frame)? => return Ok(None),
            _ => {}
        }
    }
    machine.eval(&code.item, frame).map(Some)
}

/// A lazy comprehension that is being walked, with its frame.
pub(super) struct Generating {
    sequence: Value,
    slots: Slots,
    walk: Walk,
}

impl Generating {
    pub fn new(sequence: &Value, code: &Generator, source: Cursor, reach: Reach) -> Self {
        let slots = smallvec![Value::Unit; code.frame_size];
        Self { sequence: sequence.clone(), slots, walk: Walk::new(source, reach) }
    }

    #[inline]
    pub fn next(&mut self, machine: &mut Machine) -> Result<Option<Value>> {
        let Value::Sequence(sequence) = &self.sequence else { unreachable!() };
        let Kind::Comprehension { code, captures, .. } = &sequence.kind else { unreachable!() };
        let frame = &mut Frame { slots: &mut self.slots, captures, group: None };
        self.walk.next(machine, &code.comprehension, frame)
    }
}

struct Walk {
    /// Each `for` that is in progress, with the index of the clause after it.
    loops: SmallVec<[(Cursor, usize); 1]>,
    reach: Reach,
}

impl Walk {
    fn new(source: Cursor, reach: Reach) -> Self {
        Self { loops: smallvec![(source, 0)], reach }
    }

    fn next(
        &mut self,
        machine: &mut Machine,
        code: &Comprehension,
        frame: &mut Frame,
    ) -> Result<Option<Value>> {
        'items: while let Some((cursor, after)) = self.loops.last_mut() {
            let Some(element) = cursor.next(machine)? else {
                self.loops.pop();
                continue;
            };
            let target = match code.clauses[..*after].last() {
                Some(Clause::For(target, _)) => target,
                _ => &code.target,
            };
            machine.bind(target, element, frame)?;
            for (index, clause) in code.clauses.iter().enumerate().skip(*after) {
                match clause {
                    Clause::Let(target, value) => machine.assign(target, value, frame)?,
                    Clause::If(condition) if machine.test(condition, frame)? => {}
                    Clause::If(_) => continue 'items,
                    Clause::For(_, source) => {
                        let items = machine.eval(source, frame)?;
                        let cursor = Cursor::open(machine, &items, self.reach).at(source.span)?;
                        self.loops.push((cursor, index + 1));
                        continue 'items;
                    }
                }
            }
            return machine.eval(&code.item, frame).map(Some);
        }
        Ok(None)
    }
}
