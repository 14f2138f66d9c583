//! Statements and patterns.

use std::rc::Rc;

use cgt_runtime::store::budget::descend;

use super::{At, Frame, Group, Machine, Result};
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::sequence::{Cursor, Reach};
use crate::tree::{Node, NodeKind, Recursion, Target, Targets};
use crate::value::{Function, Value};

/// The most of each side that a failed `assert` shows, in bytes.
const SIDE_WIDTH: usize = 300;

impl Machine {
    #[inline(never)]
    pub(super) fn execute_all(&mut self, statements: &[Node], frame: &mut Frame) -> Result<()> {
        for statement in statements {
            match &statement.kind {
                NodeKind::Let(binding) => self.assign(&binding.0, &binding.1, frame)?,
                // A hidden local is freed.
                NodeKind::LastUse(slot) => frame.slots[*slot].set_integer(0),
                _ => drop(self.eval(statement, frame)?),
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn execute(&mut self, statement: &Node, frame: &mut Frame) -> Result<()> {
        match &statement.kind {
            NodeKind::Let(binding) => self.assign(&binding.0, &binding.1, frame),
            NodeKind::LetRec(code, targets) => self.define_group(code, targets, frame),
            NodeKind::Assert(claim) => self.assert(claim, frame),
            NodeKind::Show(node) => match self.eval(node, frame)? {
                Value::Unit => Ok(()),
                value => self.show(&value, node),
            },
            NodeKind::For(parts) => {
                let (target, source, body) = &**parts;
                let items = self.eval(source, frame)?;
                let mut cursor = Cursor::open(self, &items, Reach::Part).at(source.span)?;
                while let Some(item) = cursor.next(self)? {
                    self.bind(target, item, frame)?;
                    self.eval(body, frame)?;
                }
                Ok(())
            }
            _ => unreachable!("every expression has its own case"),
        }
    }

    #[inline]
    pub fn assign(&mut self, target: &Target, node: &Node, frame: &mut Frame) -> Result<()> {
        let value = self.eval(node, frame)?;
        self.bind(target, value, frame)
    }

    #[inline]
    pub fn bind(&mut self, target: &Target, value: Value, frame: &mut Frame) -> Result<()> {
        match target {
            Target::Local(slot) => frame.slots[*slot] = value,
            Target::Global(global) => self.set_global(global, value),
            Target::Nowhere => {}
            Target::Tuple(targets) => self.take_apart(targets, &value, frame)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn take_apart(&mut self, targets: &Targets, value: &Value, frame: &mut Frame) -> Result<()> {
        let count = targets.parts.len();
        let parts: &[Value] = match value.contents() {
            Value::Tuple(parts) | Value::List(parts) if parts.len() == count => parts,
            Value::Unit if count == 0 => &[],
            _ => return Err(self.mismatch(&format!("a tuple of {count}"), value)).at(targets.span),
        };
        descend(self, |this| {
            let mut pairs = targets.parts.iter().zip(parts);
            pairs.try_for_each(|(target, part)| this.bind(target, part.clone(), frame))
        })
    }

    fn define_group(
        &mut self,
        code: &Rc<Recursion>,
        targets: &[Target],
        frame: &mut Frame,
    ) -> Result<()> {
        let group = Rc::new(Group::new(code.clone(), frame.capture(&code.captures)));
        for (index, member) in code.members.iter().enumerate() {
            let mut value = Function::Member(group.clone(), index).into();
            if member.is_value {
                value = self.apply(&value, [])?;
            }
            self.bind(&targets[index], value, frame)?;
        }
        Ok(())
    }

    /// A claim that fails is blamed on the comparison that failed, with both of its sides.
    fn assert(&mut self, claim: &Node, frame: &mut Frame) -> Result<()> {
        let failure = |span| {
            let error = Diagnostic::error(span, "assertion failed").of_kind(ErrorKind::Assertion);
            error.with_caption("this is false")
        };
        match &claim.kind {
            NodeKind::And(claims) => claims.iter().try_for_each(|claim| self.assert(claim, frame)),
            NodeKind::Compare(first, links) => {
                let (mut left, mut start) = (self.eval(first, frame)?, first.span);
                for link in links {
                    let right = self.eval(&link.operand, frame)?;
                    let span = start.to(link.operand.span);
                    if !self.holds(link.operator, &left, &right).at(span)? {
                        let mut error = failure(span);
                        for (side, value) in [("left", left), ("right", right)] {
                            let shown = self.as_compared(link.operator, &value, SIDE_WIDTH)?;
                            error = error.with_note(format!("the {side} side is {shown}"));
                        }
                        return Err(error);
                    }
                    (left, start) = (right, link.operand.span);
                }
                Ok(())
            }
            _ if self.test(claim, frame)? => Ok(()),
            _ => Err(failure(claim.span)),
        }
    }
}
