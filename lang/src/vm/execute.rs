//! The loop that runs instructions.
//!
//! Each instruction deals with words and plain rows on the spot, and calls `operators` for all else.

use std::hint::cold_path;
use std::rc::Rc;

use super::frame::{DEEPEST, Frame, Owner, Registers, Stack, clear, too_deep};
use super::shortcut::{Found, SHORTCUTS};
use super::{Item, Machine, Result};
use crate::compile::Op;
use crate::diagnostic::Diagnostic;
use crate::operators::{on_words, power_of_words};
use crate::sequence::Length;
use crate::syntax::ast::Operator;
use crate::tree::Lambda;
use crate::value::{Function, Value};

/// Takes one item of a list, and says whether it wants more.
pub type Reader<'a> = dyn FnMut(&mut Machine, Item) -> Result<bool> + 'a;

/// Takes the result of a call. If it wants another, it writes the arguments for that and says so.
pub(super) type Repeater<'a> = dyn FnMut(&mut Machine, Value, &mut [Value]) -> Result<bool> + 'a;

/// What the Rust code that started a stack wants of it.
pub(super) enum Caller<'a, 'b> {
    /// It has the place of the call, if code made that.
    Result(Option<crate::source::Span>),
    Items(&'a mut Reader<'b>),
    Results(&'a mut Repeater<'b>),
}

pub(super) enum Exit {
    Returned(Value),
    /// The caller has had every item or result.
    Finished,
    /// The reader wants no more for now. The stack can go on from there.
    Paused,
}

impl Machine {
    /// Runs a frame and all that it calls. Unless that pauses, the stack is empty afterwards.
    pub(super) fn execute(
        &mut self,
        stack: &mut Stack,
        frame: Frame,
        caller: &mut Caller,
    ) -> Result<Exit> {
        // The parts of the running frame are variables of their own, so that a call copies no structure.
        let Frame { code: mut running, mut owner, mut base, mut next, mut streams, mut member } =
            frame;
        let mut has_streamed = next > 0;
        self.profile_entry(&owner, member, next == 0);

        let error = 'frames: loop {
            let (code, end) = (&*running, base + running.register_count);
            if stack.values.len() < end
                && let Err(error) = self.grow_stack(stack, end)
            {
                break error;
            }
            let (instructions, captures) = (&code.instructions[..], owner.captures());
            let own = &mut stack.values[base..end];
            let mut registers = Registers { own, constants: &code.constants, captures };

            // Their number is a power of two, so a mask takes the place of a test of the index.
            let mask = instructions.len().checked_sub(1).expect("code ends with a return");
            let mut index = next;

            loop {
                let this = &instructions[index & mask];
                index += 1;

                macro_rules! attempt {
                    ($result:expr) => {
                        match $result {
                            Ok(value) => value,
                            Err(error) => {
                                cold_path();
                                next = index;
                                break 'frames error.into();
                            }
                        }
                    };
                }
                // The loop keeps its own registers to itself, so that they can stay in the processor's.
                macro_rules! lent {
                    () => {
                        &mut Registers {
                            own: registers.own,
                            constants: registers.constants,
                            captures,
                        }
                    };
                }
                macro_rules! slowly {
                    ($result:expr) => {{
                        cold_path();
                        attempt!($result)
                    }};
                }
                macro_rules! arithmetic {
                    ($operator:expr) => {
                        match registers.words(this).and_then(|(a, b)| on_words($operator, a, b)) {
                            Some(word) => registers.set_word(this.to, word),
                            None => slowly!(self.binary_op($operator, lent!(), this)),
                        }
                    };
                    ($operator:expr, $word:expr) => {
                        match registers
                            .word(this.a)
                            .and_then(|a| on_words($operator, a, $word.into()))
                        {
                            Some(word) => registers.set_word(this.to, word),
                            None => slowly!(self.word_op($operator, lent!(), this)),
                        }
                    };
                }
                macro_rules! jump_if {
                    ($condition:expr) => {
                        if $condition {
                            index = this.to as usize;
                        }
                    };
                }
                macro_rules! pause {
                    () => {{
                        (0..=stack.frames.len()).for_each(|_| self.profile_exit());
                        next = index;
                        stack.frames.push(Frame {
                            code: running,
                            owner,
                            base,
                            next,
                            streams,
                            member,
                        });
                        return Ok(Exit::Paused);
                    }};
                }
                macro_rules! enter {
                    ($call:expr, $code:expr, $owner:expr, $member:expr) => {{
                        let (start, is_last) = ($call.arguments.start, $call.is_last);
                        let (new_code, new_owner, new_member) = ($code, $owner, $member);
                        next = index;
                        stack.frames.push(Frame {
                            code: running,
                            owner,
                            base,
                            next,
                            streams,
                            member,
                        });
                        (running, owner, member) = (new_code, new_owner, new_member);
                        // The items of a memoized list are needed again.
                        (base, next, streams) = (
                            base + start,
                            0,
                            streams && is_last && matches!(owner, Owner::Function(_)),
                        );
                        self.profile_entry(&owner, member, true);
                        if !stack.arranged.is_empty() {
                            stack.place_arranged(base);
                        }
                        if stack.frames.len() > DEEPEST {
                            break 'frames too_deep().into();
                        }
                        continue 'frames;
                    }};
                }
                macro_rules! push {
                    ($item:expr) => {
                        match caller {
                            Caller::Items(reader) => match reader(self, $item) {
                                Ok(wants_more) => wants_more,
                                Err(error) => return Err(self.refuse(stack, error)),
                            },
                            _ => unreachable!("only a frame with a reader has no list"),
                        }
                    };
                }

                match this.op {
                    Op::Load => match *registers.get(this.a) {
                        Value::Int(word) => registers.set_word(this.to, word),
                        _ => {
                            let value = registers.take(this.a, this.uses[0]);
                            registers.set(this.to, value);
                        }
                    },
                    Op::Default => {
                        if let Value::Unit = registers.own[this.to as usize] {
                            registers.set(this.to, registers.get(this.a).copy());
                        }
                    }
                    Op::Clear => registers.set(this.to, Value::Unit),
                    Op::Member => {
                        let member = Function::Member(owner.group().clone(), this.a as usize);
                        registers.set(this.to, member.into());
                    }
                    Op::Add => arithmetic!(Operator::Add),
                    Op::Subtract => arithmetic!(Operator::Subtract),
                    Op::Multiply => arithmetic!(Operator::Multiply),
                    Op::FloorDivide => arithmetic!(Operator::FloorDivide),
                    Op::Remainder => arithmetic!(Operator::Remainder),
                    Op::AddWord => arithmetic!(Operator::Add, this.b),
                    Op::SubtractWord => arithmetic!(Operator::Subtract, this.b),
                    Op::MultiplyWord => arithmetic!(Operator::Multiply, this.b),
                    Op::FloorDivideWord => arithmetic!(Operator::FloorDivide, this.b),
                    Op::RemainderWord => arithmetic!(Operator::Remainder, this.b),
                    Op::AddTerm => {
                        match registers.words(this).and_then(|(a, b)| a.checked_add(b)) {
                            Some(word) => registers.set_word(this.to, word),
                            None => slowly!(self.general_op(lent!(), code, index - 1)),
                        }
                    }
                    Op::Binary(operator) => attempt!(self.binary_op(operator, lent!(), this)),
                    Op::Power => {
                        match registers.words(this).and_then(|(a, b)| power_of_words(a, b)) {
                            Some(word) => registers.set_word(this.to, word),
                            None => slowly!(self.general_op(lent!(), code, index - 1)),
                        }
                    }
                    Op::Negate => match registers.word(this.a).and_then(i64::checked_neg) {
                        Some(word) => registers.set_word(this.to, word),
                        None => slowly!(self.general_op(lent!(), code, index - 1)),
                    },
                    Op::Index => match (registers.get(this.a), registers.get(this.b)) {
                        (Value::List(row) | Value::Tuple(row), &Value::Int(place))
                            if let Some(item) =
                                usize::try_from(place).ok().and_then(|it| row.get(it)) =>
                        {
                            let item = item.copy();
                            registers.release(this.a, this.uses[0]);
                            registers.set(this.to, item);
                        }
                        _ => index = attempt!(self.index_op(lent!(), code, index - 1)),
                    },
                    Op::Slice(end) => {
                        index = attempt!(self.slice_op(end, lent!(), code, index - 1))
                    }
                    Op::Row(kind) => {
                        let row = kind.of(registers.row(this));
                        registers.set(this.to, row);
                    }
                    Op::Unpack(0)
                        if let (Value::Tuple(row) | Value::List(row), 2) =
                            (registers.get(this.a), this.b)
                            && let [first, second] = &row[..] =>
                    {
                        let (first, second) = (first.copy(), second.copy());
                        registers.release(this.a, this.uses[0]);
                        registers.set(this.to, first);
                        registers.set(this.to + 1, second);
                    }
                    Op::Unpack(unwanted) => attempt!(self.unpack_op(unwanted, lent!(), this)),

                    Op::Jump => index = this.to as usize,
                    Op::JumpIf(test) => {
                        let jumps = match registers.words(this) {
                            Some((a, b)) => test.on_words(a, b),
                            None => attempt!(self.comparison_op(test, lent!(), this)),
                        };
                        jump_if!(jumps);
                    }
                    Op::JumpIfWord(test) => {
                        let jumps = match *registers.get(this.a) {
                            Value::Int(a) => test.on_words(a, this.b.into()),
                            _ => slowly!(self.word_comparison_op(test, lent!(), this)),
                        };
                        jump_if!(jumps);
                    }
                    Op::JumpOn(truth) => {
                        jump_if!(attempt!(self.boolean(registers.get(this.a))) == truth)
                    }
                    Op::JumpUnlessShort(bits) => jump_if!(!is_short(registers.get(this.a), bits)),
                    Op::JumpUnlessListed => jump_if!(
                        !registers.get(this.a).is_iterable()
                            || matches!(registers.get(this.a), Value::Sequence(_))
                    ),
                    Op::JumpUnlessNear(bits) => {
                        jump_if!(
                            registers
                                .words(this)
                                .is_none_or(|(a, b)| !fits(b.saturating_sub(a), bits))
                        );
                    }

                    Op::Iterate(_)
                        if let Value::List(_) | Value::Tuple(_) = registers.get(this.a)
                            && !self.store.games.budget.gauge().is_free() =>
                    {
                        let source = registers.take(this.a, this.uses[0]);
                        registers.set(this.to, source);
                        registers.set_word(this.to + 1, 0);
                    }
                    Op::Iterate(reach) => {
                        let reach = reach.unwrap_or(stack.reach);
                        attempt!(self.iterate_op(reach, lent!(), this, &mut stack.cursors));
                    }
                    Op::Count(end) => {
                        match registers.words(this).and_then(|(a, b)| end.words(a, b)) {
                            Some(range) if !self.store.games.budget.gauge().is_free() => {
                                registers.set_word(this.to, range.end);
                                registers.set_word(this.to + 1, range.start);
                                index += 1;
                            }
                            _ => slowly!(self.general_op(lent!(), code, index - 1)),
                        }
                    }
                    Op::Next => {
                        attempt!(self.store.games.budget.tick());
                        let has_item = match &mut registers.own[this.a as usize..][..2] {
                            [Value::Int(end), Value::Int(place)] => {
                                let word = *place;
                                word < *end && {
                                    *place += 1;
                                    registers.set_word(this.to, word);
                                    true
                                }
                            }
                            [Value::List(items) | Value::Tuple(items), Value::Int(place)]
                                if let Some(item) =
                                    usize::try_from(*place).ok().and_then(|it| items.get(it)) =>
                            {
                                let item = item.copy();
                                *place += 1;
                                registers.set(this.to, item);
                                true
                            }
                            _ => attempt!(self.next_op(lent!(), this, &mut stack.cursors)),
                        };
                        if has_item {
                            index = this.b as usize;
                        }
                    }

                    Op::Leave => {
                        let state = &mut registers.own[this.a as usize..];
                        if let Value::Unit = state[1] {
                            stack.cursors.pop();
                        }
                        state[0].set(Value::Unit);
                    }

                    Op::NewResult if streams => {
                        has_streamed = true;
                        registers.set(this.to, Value::Unit);
                    }
                    Op::NewList | Op::NewResult => {
                        registers.set(this.to, Value::List(Rc::default()))
                    }
                    Op::Reserve => {
                        if let Value::List(_) = registers.own[this.to as usize] {
                            attempt!(self.reserve_op(lent!(), this));
                        }
                    }
                    Op::Push => {
                        let item = registers.take(this.a, this.uses[0]);
                        match &mut registers.own[this.to as usize] {
                            Value::List(list) => attempt!(self.push_item(list, item)),
                            _ if push!(Item::One(item)) => {}
                            _ => pause!(),
                        }
                    }
                    Op::PushRow(kind) => {
                        if let Value::Unit = registers.own[this.to as usize] {
                            let wants_more = push!(Item::Row(kind, registers.row(this)));
                            clear(registers.row(this));
                            if !wants_more {
                                pause!();
                            }
                        } else {
                            let row = kind.of(registers.row(this));
                            if let Value::List(list) = &mut registers.own[this.to as usize] {
                                attempt!(self.push_item(list, row));
                            }
                        }
                    }

                    Op::CallBuiltin => {
                        let call = &code.calls[this.b as usize];
                        let arguments = &mut registers.own[call.arguments.clone()];
                        let builtin = call.builtin.expect("the compiler found it");
                        let result = attempt!(builtin.run(self, arguments, Some(&*call.site)));
                        registers.set(this.to, result);
                    }
                    Op::Shortcut(number) => {
                        match (SHORTCUTS[number as usize].apply)(
                            registers.get(this.a),
                            registers.get(this.b),
                        ) {
                            Found::Word(word) => {
                                registers.release_both(this);
                                registers.set_word(this.to, word);
                            }
                            Found::Truth(truth) => {
                                registers.release_both(this);
                                registers.set(this.to, Value::from(truth));
                            }
                            Found::Nothing => {
                                attempt!(self.long_way_op(lent!(), code, index - 1))
                            }
                        }
                    }
                    Op::Call | Op::CallMember => {
                        attempt!(self.store.games.budget.tick());
                        let call = &code.calls[this.b as usize];
                        let fits = |lambda: &Lambda| {
                            call.is_in_order && lambda.parameters.len() == call.arguments.len()
                        };
                        let (below, above) = registers.own.split_at_mut(call.arguments.start);
                        let below =
                            Registers { own: below, constants: registers.constants, captures };
                        let (group, index) = match this.op {
                            Op::CallMember => (Some(owner.group()), this.a as usize),
                            _ => match below.get(this.a) {
                                Value::Function(function) => match &**function {
                                    Function::Closure(lambda, _) if fits(lambda) => {
                                        enter!(
                                            call,
                                            self.code_of(lambda),
                                            Owner::Function(function.clone()),
                                            0
                                        )
                                    }
                                    Function::Member(group, index) => (Some(group), *index),
                                    _ => (None, 0),
                                },
                                _ => (None, 0),
                            },
                        };
                        if let Some(group) = group.filter(|it| fits(it.lambda(index))) {
                            let arguments = &mut above[..call.arguments.len()];
                            let Some(result) = attempt!(self.recall(group, index, arguments))
                            else {
                                enter!(
                                    call,
                                    self.code_of(group.lambda(index)),
                                    Owner::Member(group.clone()),
                                    index
                                )
                            };
                            clear(arguments);
                            registers.set(this.to, result);
                            continue;
                        }
                        let callee = group.map_or_else(
                            || below.get(this.a).clone(),
                            |it| Function::Member(it.clone(), index).into(),
                        );
                        if let Some(frame) = attempt!(self.call_op(
                            lent!(),
                            &callee,
                            call,
                            this.to,
                            &mut stack.arranged
                        )) {
                            enter!(call, frame.code, frame.owner, frame.member)
                        }
                    }
                    Op::Return => {
                        let value = registers.take(this.a, this.uses[0]);
                        if let Owner::Member(group) = &owner {
                            attempt!(self.record(group, member, &value));
                        }
                        clear(registers.own);
                        let Some(outer) = stack.frames.pop() else {
                            let Caller::Results(repeater) = caller else {
                                self.profile_exit();
                                return Ok(if has_streamed {
                                    Exit::Finished
                                } else {
                                    Exit::Returned(value)
                                });
                            };
                            if !repeater(self, value, registers.own)? {
                                return Ok(Exit::Finished);
                            }
                            index = 0;
                            continue;
                        };
                        self.profile_exit();
                        Frame { code: running, owner, base, next, streams, member } = outer;
                        let to = running.instructions[next - 1].to;
                        stack.values[base + to as usize].set(value);
                        continue 'frames;
                    }
                    Op::Operation => attempt!(self.general_op(lent!(), code, index - 1)),
                }
            }
        };
        Err(self.unwind(stack, Frame { code: running, owner, base, next, streams, member }, error))
    }

    /// Ends a stack for an error of its reader's own, for which no instruction is to blame.
    #[cold]
    fn refuse(&mut self, stack: &mut Stack, error: Diagnostic) -> Diagnostic {
        (0..=stack.frames.len()).for_each(|_| self.profile_exit());
        stack.clear();
        error
    }
}

impl Stack {
    #[cold]
    fn place_arranged(&mut self, base: usize) {
        self.values.resize(self.values.len().max(base + self.arranged.len()), Value::Unit);
        self.values[base..]
            .iter_mut()
            .zip(self.arranged.drain(..))
            .for_each(|(it, argument)| *it = argument);
    }

    pub(super) fn clear(&mut self) {
        self.values.clear();
        self.frames.clear();
        self.cursors.clear();
    }
}

#[inline(never)]
fn is_short(source: &Value, bits: u8) -> bool {
    if let Value::List(items) = source {
        return fits(items.len() as i64, bits);
    }
    match Length::of(source) {
        Length::Exactly(Value::Int(count)) => source.is_iterable() && fits(count, bits),
        Length::Finite => fits(i64::MAX, bits),
        _ => false,
    }
}

#[inline(always)]
fn fits(count: i64, bits: u8) -> bool {
    count.unbounded_shr(bits.into()) <= 0
}
