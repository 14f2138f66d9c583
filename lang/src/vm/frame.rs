//! Frames, and the stack on the heap that holds them.
//!
//! A call from one function of the language to another adds a frame to the same [`Stack`], and so takes none of
//! the processor's. A call from Rust takes another `Stack`, and a generator that is walked keeps one.

use std::rc::Rc;

use cgt_runtime::Error;
use cgt_runtime::store::budget::Budgeted;

use super::{Group, Machine, Result};
use crate::compile::{CAPTURE, CONSTANT, Code, Instruction, Operand, Use};
use crate::sequence::{Cursor, Kind, Reach, Sequence};
use crate::value::{Function, Value};

/// A runaway recursion is stopped before it fills memory.
pub const DEEPEST: usize = 2_100_000;
/// How many idle stacks are kept, and the most registers that one of them has.
const MOST_IDLE: usize = 64;
const LARGEST_IDLE: usize = 1 << 12;

#[derive(Default)]
pub struct Stack {
    /// The registers of every frame. Those above the running frame own nothing.
    pub(super) values: Vec<Value>,
    /// The frames that wait for a result, or for their reader.
    pub(super) frames: Vec<Frame>,
    /// One for each loop in progress that its two registers cannot hold.
    pub(super) cursors: Vec<Cursor>,
    /// The arguments of a call that is starting, if some had names or defaults.
    pub(super) arranged: Vec<Value>,
    /// How much the reader of a generator needs.
    pub(super) reach: Reach,
    /// The call that made the first frame, if code made it.
    pub(super) site: Option<crate::source::Span>,
}

pub(super) struct Frame {
    pub code: Rc<Code>,
    pub owner: Owner,
    /// The index of its first register, and that of its next instruction.
    pub base: usize,
    pub next: usize,
    /// Whether the items of its result go to a reader one by one.
    pub streams: bool,
    /// Which member it is, if its owner is a `let rec`.
    pub member: usize,
}

/// What a frame runs.
#[derive(Clone)]
pub(super) enum Owner {
    Statement,
    /// A closure, or the default of a parameter.
    Function(Rc<Function>),
    /// A call that is memoized.
    Member(Rc<Group>),
    Generator(Rc<Sequence>),
}

impl Frame {
    #[inline(always)]
    pub fn new(code: Rc<Code>, owner: Owner) -> Self {
        Self { code, owner, base: 0, next: 0, streams: false, member: 0 }
    }
}

impl Owner {
    pub fn lambda(&self, member: usize) -> Option<&crate::tree::Lambda> {
        match self {
            Self::Function(function) => function.lambda(),
            Self::Member(group) => Some(group.lambda(member)),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn captures(&self) -> &[Value] {
        match self {
            Self::Function(function) => match &**function {
                Function::Closure(_, captures) => captures,
                Function::Member(group, _) => group.captures(),
                _ => &[],
            },
            Self::Member(group) => group.captures(),
            Self::Generator(lazy) if let Kind::Comprehension { captures, .. } = lazy.kind() => {
                captures
            }
            _ => &[],
        }
    }

    #[inline(always)]
    pub fn group(&self) -> &Rc<Group> {
        match self {
            Self::Member(group) => group,
            Self::Function(function) if let Function::Member(group, _) = &**function => group,
            _ => unreachable!("only a member names a member directly"),
        }
    }
}

impl Machine {
    #[inline]
    pub(super) fn new_stack(&mut self) -> Box<Stack> {
        self.idle_stacks.pop().unwrap_or_default()
    }

    /// Keeps a stack that has no frame for a later call.
    #[inline]
    pub(super) fn release_stack(&mut self, stack: Box<Stack>) {
        if self.idle_stacks.len() < MOST_IDLE && stack.values.len() <= LARGEST_IDLE {
            self.idle_stacks.push(stack);
        }
    }

    /// Gives a stack at least so many registers.
    #[cold]
    pub(super) fn grow_stack(&self, stack: &mut Stack, count: usize) -> Result<()> {
        let count = count + count / 4;
        let bytes = count * size_of::<Value>() + stack.frames.len() * size_of::<Frame>();
        self.budget().reserve_stack(bytes)?;
        stack.values.resize(count, Value::Unit);
        Ok(())
    }
}

#[cold]
pub(super) fn too_deep() -> Error {
    let message = format!("the recursion exceeds the limit of {DEEPEST} nested calls");
    Error::limit(message).with_note("a base case may be missing")
}

/// All that the instructions of a frame can read.
pub(super) struct Registers<'a> {
    pub own: &'a mut [Value],
    pub constants: &'a [Value],
    pub captures: &'a [Value],
}

impl Registers<'_> {
    #[inline(always)]
    pub fn get(&self, operand: Operand) -> &Value {
        match self.own.get(operand as usize) {
            Some(value) => value,
            None => {
                std::hint::cold_path();
                let fixed = if operand >= CONSTANT { self.constants } else { self.captures };
                &fixed[(operand & (CAPTURE - 1)) as usize]
            }
        }
    }

    #[inline(always)]
    pub fn words(&self, instruction: &Instruction) -> Option<(i64, i64)> {
        Some((self.word(instruction.a)?, self.word(instruction.b)?))
    }

    #[inline(always)]
    pub fn word(&self, operand: Operand) -> Option<i64> {
        if let Some(&Value::Int(word)) = self.own.get(operand as usize) {
            return Some(word);
        }
        std::hint::cold_path();
        self.get(operand).as_word()
    }

    #[inline(always)]
    pub fn set(&mut self, register: u32, value: Value) {
        self.own[register as usize].set(value);
    }

    #[inline(always)]
    pub fn set_word(&mut self, register: u32, word: i64) {
        match &mut self.own[register as usize] {
            Value::Int(old) => *old = word,
            other => {
                std::hint::cold_path();
                other.set(Value::Int(word));
            }
        }
    }

    /// The value of an operand, which is moved out if this is its last use.
    #[inline(always)]
    pub fn take(&mut self, operand: Operand, usage: Use) -> Value {
        match (self.get(operand), usage) {
            (&Value::Int(word), _) => Value::Int(word),
            (value, Use::Copy) => value.copy(),
            (value, Use::MoveIfLarge) if value.is_small() => value.copy(),
            _ => std::mem::take(&mut self.own[operand as usize]),
        }
    }

    /// Lets go of an operand that has only been looked at, if this is its last use.
    #[inline(always)]
    pub fn release(&mut self, operand: Operand, usage: Use) {
        if usage != Use::Copy {
            let value = &mut self.own[operand as usize];
            if !value.is_scalar() && (usage == Use::Move || !value.is_small()) {
                value.set(Value::Unit);
            }
        }
    }

    #[inline(always)]
    pub fn release_both(&mut self, instruction: &Instruction) {
        self.release(instruction.a, instruction.uses[0]);
        self.release(instruction.b, instruction.uses[1]);
    }

    /// The `b` registers from `a`.
    #[inline(always)]
    pub fn row(&mut self, instruction: &Instruction) -> &mut [Value] {
        &mut self.own[instruction.a as usize..][..instruction.b as usize]
    }
}

/// Frees what some registers own.
#[inline(always)]
pub(super) fn clear(registers: &mut [Value]) {
    registers.iter_mut().filter(|it| !it.is_scalar()).for_each(|it| it.set(Value::Unit));
}
