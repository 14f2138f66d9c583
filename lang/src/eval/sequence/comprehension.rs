//! Comprehensions. One walk over the clauses serves both the eager and the lazy kind.

use std::rc::Rc;

use smallvec::{SmallVec, smallvec};

use super::{Cursor, Kind, Length, Reach, Sequence};
use crate::eval::tree::{Clause, Comprehension, Generator};
use crate::eval::value::Value;
use crate::eval::{At, Frame, Machine, Result, Slots};

/// Evaluates `[item for ...]`, in the frame around it.
#[inline(never)]
pub fn list_comprehension(
    machine: &mut Machine,
    code: &Comprehension,
    frame: &mut Frame,
) -> Result<Value> {
    let source = machine.eval(&code.source, frame)?;
    let cursor = Cursor::open(machine, &source, Reach::Whole).at(code.source.span)?;
    let mut walk = Walk::new(cursor, Reach::Whole);
    if code.clauses.is_empty() {
        machine.require_room(&Length::of(&source))?;
    }
    let mut items = Vec::new();
    while let Some(item) = walk.next(machine, code, frame)? {
        machine.push(&mut items, item)?;
    }
    Ok(Value::list(items))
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
