//! The parts of instructions that are too long or too rare to be in the loop.

use std::ops::Range;
use std::rc::Rc;

use az::StrictAs;

use super::frame::Registers;
use super::{Machine, Result};
use crate::compile::{Code, End, Instruction, Op, Test, Use};
use crate::sequence::{Cursor, Length, Reach};
use crate::syntax::ast::Operator;
use crate::value::{Text, Value};

impl Machine {
    #[inline(never)]
    pub(super) fn binary_op(
        &mut self,
        operator: Operator,
        at: &mut Registers,
        this: &Instruction,
    ) -> Result<()> {
        let (a, b) = (at.take(this.a, this.uses[0]), at.take(this.b, this.uses[1]));
        let result = self.operate(operator, a, b)?;
        at.set(this.to, result);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn word_op(
        &mut self,
        operator: Operator,
        at: &mut Registers,
        this: &Instruction,
    ) -> Result<()> {
        let result =
            self.operate(operator, at.take(this.a, this.uses[0]), Value::Int(this.b.into()))?;
        at.set(this.to, result);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn comparison_op(
        &mut self,
        test: Test,
        at: &mut Registers,
        this: &Instruction,
    ) -> Result<bool> {
        let (comparison, truth) = test.parts();
        let holds = self.holds(comparison, at.get(this.a), at.get(this.b))?;
        at.release_both(this);
        Ok(holds == truth)
    }

    #[inline(never)]
    pub(super) fn word_comparison_op(
        &mut self,
        test: Test,
        at: &mut Registers,
        this: &Instruction,
    ) -> Result<bool> {
        let (comparison, truth) = test.parts();
        Ok(self.holds(comparison, at.get(this.a), &Value::Int(this.b.into()))? == truth)
    }

    /// This and [`Machine::slice_op`] give the index of the next instruction.
    #[inline(never)]
    pub(super) fn index_op(
        &mut self,
        at: &mut Registers,
        code: &Code,
        index: usize,
    ) -> Result<usize> {
        let this = &code.instructions[index];
        let piece = match (at.get(this.a), at.get(this.b)) {
            (Value::String(text), &Value::Int(place)) => {
                ascii(text, place..place.saturating_add(1))
            }
            (Value::Grid(grid), Value::Tuple(cell))
                if let [Value::Int(row), Value::Int(column)] = cell[..] =>
            {
                let cell = grid.cell_at(row, column);
                cell.map(|cell| &grid.cells[grid.place(cell)..][..1]).filter(|it| it.is_ascii())
            }
            _ => None,
        };
        if let Some(next) = piece.and_then(|piece| compared_piece(piece, at, code, index)) {
            at.release_both(this);
            return Ok(next);
        }
        let [subject, key, _] = &code.spans[index];
        let item = self.index(at.get(this.a), at.get(this.b), [subject, key])?;
        at.release_both(this);
        at.set(this.to, item);
        Ok(index + 1)
    }

    #[inline(never)]
    pub(super) fn slice_op(
        &mut self,
        end: End,
        at: &mut Registers,
        code: &Code,
        index: usize,
    ) -> Result<usize> {
        let this = &code.instructions[index];
        let bounds = &at.own[this.b as usize..][..if end == End::Open { 1 } else { 2 }];
        let words = match *bounds {
            [Value::Int(start)] => Some((start, None)),
            [Value::Int(a), Value::Int(b)] => end.words(a, b).map(|it| (it.start, Some(it.end))),
            _ => None,
        };
        if let (Value::String(text), Some((start, Some(end)))) = (at.get(this.a), words)
            && let Some(next) =
                ascii(text, start..end).and_then(|piece| compared_piece(piece, at, code, index))
        {
            at.release(this.a, this.uses[0]);
            return Ok(next);
        }
        let piece = match words.and_then(|(start, end)| at.get(this.a).slice(start, end)) {
            Some(piece) => piece,
            None => {
                let spans = &code.spans[index];
                let range = self.range(bounds, end, spans)?;
                self.index(at.get(this.a), &range, [&spans[0], &spans[1].to(spans[2])])?
            }
        };
        at.release(this.a, this.uses[0]);
        at.set(this.to, piece);
        Ok(index + 1)
    }

    #[inline(never)]
    pub(super) fn unpack_op(
        &mut self,
        unwanted: u8,
        at: &mut Registers,
        this: &Instruction,
    ) -> Result<()> {
        let (below, above) = at.own.split_at_mut(this.to as usize);
        let mut below = Registers { own: below, constants: at.constants, captures: at.captures };
        let (whole, count) = (below.get(this.a), this.b as usize);
        match whole.contents() {
            Value::Tuple(parts) | Value::List(parts) if parts.len() == count => {
                for ((register, part), place) in above.iter_mut().zip(parts.iter()).zip(0..) {
                    if unwanted.unbounded_shr(place) & 1 == 0 {
                        register.set(part.copy());
                    }
                }
            }
            Value::Unit if count == 0 => {}
            Value::Sequence(_) if let Some(parts) = self.exactly(whole, count)? => {
                above.iter_mut().zip(parts).for_each(|(register, part)| register.set(part));
            }
            Value::Tuple(_) => return Err(self.mismatch(&format!("a tuple of {count}"), whole)),
            Value::List(_) | Value::Sequence(_) => {
                return Err(self.mismatch(&format!("a list of {count}"), whole));
            }
            _ => return Err(self.mismatch(&format!("a list or a tuple of {count}"), whole)),
        }
        below.release(this.a, this.uses[0]);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn iterate_op(
        &mut self,
        reach: Reach,
        at: &mut Registers,
        this: &Instruction,
        cursors: &mut Vec<Cursor>,
    ) -> Result<()> {
        let mut source = at.take(this.a, this.uses[0]);
        let place = match Cursor::open(self, &source, reach)? {
            Cursor::Integers(range) => {
                source = Value::Int(range.end);
                Value::Int(range.start)
            }
            Cursor::Items(items, _) => {
                source = Value::List(items);
                Value::Int(0)
            }
            Cursor::Placed(whole, _) => {
                source = whole;
                Value::Int(0)
            }
            cursor => {
                cursors.push(cursor);
                Value::Unit
            }
        };
        at.set(this.to, source);
        at.set(this.to + 1, place);
        Ok(())
    }

    #[inline(never)]
    pub(super) fn next_op(
        &mut self,
        at: &mut Registers,
        this: &Instruction,
        cursors: &mut Vec<Cursor>,
    ) -> Result<bool> {
        let (state, rest) = at.own[this.a as usize..].split_at_mut(2);
        let item = &mut rest[(this.to - this.a - 2) as usize];
        let next = match state {
            [source, Value::Int(place)] => {
                let mut after = (*place).strict_as();
                let next = source.next_item(&mut after);
                *place = after.strict_as();
                next
            }
            _ => {
                let next = cursors.last_mut().expect("the loop has one").next(self)?;
                cursors.pop_if(|_| next.is_none());
                next
            }
        };
        if let Some(next) = next {
            item.set(next);
            return Ok(true);
        }
        state[0].set(Value::Unit);
        item.set(Value::Unit);
        Ok(false)
    }

    /// Refuses, before any work is done, a list too long for memory.
    #[inline(never)]
    pub(super) fn reserve_op(&mut self, at: &mut Registers, this: &Instruction) -> Result<()> {
        let length = match &at.own[this.a as usize..][..2] {
            &[Value::Int(end), Value::Int(start)] => {
                Length::Exactly((start..end).size_hint().0.into())
            }
            state => Length::of(&state[0]),
        };
        self.require_room(&length)?;
        if let (Length::Exactly(Value::Int(count)), Value::List(list)) =
            (length, &mut at.own[this.to as usize])
        {
            Rc::make_mut(list).reserve(usize::try_from(count).unwrap_or(0).min(1 << 10));
        }
        Ok(())
    }
}

#[inline(always)]
fn ascii(text: &Text, range: Range<i64>) -> Option<&[u8]> {
    text.ascii_between(range.start.try_into().ok()?, range.end.try_into().ok()?)
}

/// If an instruction takes a piece of a text or a grid only for the next to compare it with a string, does both without making
/// the piece. It gives the index of the instruction after those.
#[inline(always)]
fn compared_piece(piece: &[u8], at: &Registers, code: &Code, index: usize) -> Option<usize> {
    let [this, next] = code.instructions.get(index..)?.first_chunk()?;
    let (Op::JumpIf(test), Use::Move, true) =
        (next.op, next.uses[0], next.a == this.to && next.b != this.to)
    else {
        return None;
    };
    let Value::String(other) = at.get(next.b) else { return None };
    let order = piece.iter().cmp(other.as_bytes());
    Some(if test.on_words(order as i64, 0) { next.to as usize } else { index + 2 })
}
