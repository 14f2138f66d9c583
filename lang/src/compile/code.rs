//! Compiled code: a flat list of instructions that work on the registers of a frame.

use std::cell::OnceCell;
use std::cmp::Ordering;
use std::ops::Range;
use std::rc::Rc;

use cgt_runtime::store::budget::with_stack;

use crate::operators::admits;
use crate::sequence::Reach;
use crate::source::Span;
use crate::syntax::ast::{Comparison, Operator};
use crate::tree::{CallSite, GameLiteral, Generator, Lambda, Node, Recursion};
use crate::value::Value;
use crate::vm::Global;
use crate::vm::native::{Builtin, Source};

/// The code of a function, a generator or a statement. Argument `i` arrives in register `i`.
#[derive(Default)]
pub struct Code {
    pub instructions: Vec<Instruction>,
    /// For each instruction, the place that is blamed if it fails, and those of two of its inputs.
    pub spans: Vec<[Span; 3]>,
    pub constants: Vec<Value>,
    pub calls: Vec<Call>,
    pub operations: Vec<(Operation, u32)>,
    /// Inner ones come first.
    pub inlined: Vec<Inlined>,
    pub argument_count: usize,
    pub register_count: usize,
}

/// Where some code is kept once it has been needed: as it usually runs, and as it is profiled.
pub type Compiled = [OnceCell<Rc<Code>>; 2];

/// An input of an instruction: a register, or with one of these bits, a constant or a capture.
pub type Operand = u32;
pub const CONSTANT: Operand = 1 << 31;
pub const CAPTURE: Operand = 1 << 30;

/// Unless its [`Op`] says otherwise, it reads the operands `a` and `b`, and writes the register `to`.
#[derive(Clone, Copy)]
pub struct Instruction {
    pub op: Op,
    pub uses: [Use; 2],
    pub to: u32,
    pub a: Operand,
    pub b: Operand,
}

/// What becomes of an operand. A list that nothing else holds can be changed in place, so a last use moves it.
#[derive(Clone, Copy, PartialEq)]
pub enum Use {
    Copy,
    Move,
    /// An argument stays if it is cheap to copy, so that an error can show it.
    MoveIfLarge,
}

#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Op {
    Load,
    /// Loads if the register holds `()`.
    Default,
    Clear,
    /// The member `a` of the running `let rec`.
    Member,
    Add,
    Subtract,
    Multiply,
    FloorDivide,
    Remainder,
    /// In these, `b` is the right side itself.
    AddWord,
    SubtractWord,
    MultiplyWord,
    FloorDivideWord,
    RemainderWord,
    /// Adds as `sum` does.
    AddTerm,
    /// Any other operator.
    Binary(Operator),
    Power,
    Negate,
    Index,
    /// `a[start..end]`, whose bounds are in the registers from `b`.
    Slice(End),
    /// Makes a row of the `b` registers from `a`.
    Row(Row),
    /// Puts the `b` parts of `a` in the registers from `to`, but for those of the first eight that have a bit here.
    Unpack(u8),

    /// These go on at the instruction `to`.
    Jump,
    JumpIf(Test),
    JumpIfWord(Test),
    JumpOn(bool),
    /// Unless `a` is finite, and is known to have at most 2^n items or n is too great for a word.
    JumpUnlessShort(u8),
    /// The same for a range of words from `a` to `b`.
    JumpUnlessNear(u8),
    /// Unless `a` has items, and is no lazy sequence or range.
    JumpUnlessListed,

    /// Starts a loop over `a`. Without a reach, it has that of the reader of the running generator.
    /// A loop has two registers, from `to`: its source or its end, and its place.
    Iterate(Option<Reach>),
    /// Makes the range from `a` to `b` for the [`Op::Iterate`] that follows. With words, it does the work of both.
    Count(End),
    /// If the loop in the register `a` has another item, puts that in `to` and goes on at the instruction `b`.
    Next,
    /// Ends the loop in the register `a` early.
    Leave,

    NewList,
    /// Starts the list that the frame returns. If the caller takes its items one by one, the register gets `()`.
    NewResult,
    /// Makes room in the list `to` for an item from each turn of the loop in the register `a`.
    Reserve,
    /// Adds `a` to the list `to`.
    Push,
    /// [`Op::Row`] and then [`Op::Push`]. A caller that takes items one by one may never need the row.
    PushRow(Row),

    /// These make the [`Call`] number `b`: of the function `a`, of that member of the running `let rec`, or of its builtin.
    Call,
    CallMember,
    CallBuiltin,
    /// Calls a builtin on `a` and perhaps `b`, unless the shortcut with this number has the result.
    Shortcut(u8),
    Return,
    /// The [`Operation`] number `b`, on the registers from `a`.
    Operation,
}

/// A comparison, and the truth for which a jump is taken. Its low bits say so for less, equal and greater.
#[derive(Clone, Copy)]
pub struct Test(u8);

const COMPARISONS: [Comparison; 10] = {
    use Comparison::*;
    [
        Equal,
        NotEqual,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Confused,
        LessOrConfused,
        GreaterOrConfused,
        SameForm,
    ]
};

impl Test {
    pub fn new(comparison: Comparison, truth: bool) -> Self {
        let orders = [Ordering::Greater, Ordering::Equal, Ordering::Less].into_iter();
        let index = (0..).zip(COMPARISONS).find(|it| it.1 == comparison).expect("all are listed").0;
        let jumps = orders.map(|order| admits(comparison, Some(order)) == truth);
        Self(jumps.fold(index << 1 | u8::from(truth), |bits, jumps| bits << 1 | u8::from(jumps)))
    }

    #[inline(always)]
    pub fn on_words(self, a: i64, b: i64) -> bool {
        self.0 >> (u8::from(a >= b) + u8::from(a > b)) & 1 == 1
    }

    #[inline(always)]
    pub fn parts(self) -> (Comparison, bool) {
        (COMPARISONS[usize::from(self.0 >> 4)], self.0 >> 3 & 1 == 1)
    }
}

/// Whether a range has its second bound.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Included,
    Excluded,
    Open,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Row {
    Tuple,
    List,
}

pub struct Call {
    pub instruction: usize,
    pub site: Rc<CallSite>,
    /// The registers of the arguments. A new frame starts at the first.
    pub arguments: Range<usize>,
    /// Whether no argument has a name.
    pub is_in_order: bool,
    /// Whether the caller returns the result.
    pub is_last: bool,
    pub builtin: Option<&'static Builtin>,
    /// Where each argument of that builtin comes from.
    pub sources: Vec<Source>,
}

/// What takes long enough to need no instruction of its own. It comes with the number of its inputs.
pub enum Operation {
    Literal(Rc<GameLiteral>),
    /// These have the place of each input.
    Format(Box<[Span]>),
    PlusMinus(Box<[Span]>),
    Braces {
        places: Box<[Span]>,
        left_count: usize,
        passes: [bool; 2],
    },
    Nimber,
    Range(End),
    /// The inputs of these are their captures, after the source of a generator.
    Closure(Rc<Lambda>),
    Generator(Rc<Generator>),
    /// It gives the tuple of the members.
    Group(Rc<Recursion>),
    Define(Rc<Global>),
    Show(Rc<Node>),
    /// An `assert` has failed. The inputs are its message or `()`, and the sides of any comparison.
    Refute(Option<Comparison>),
}

/// A call whose body stands in the place of the call.
pub struct Inlined {
    pub instructions: Range<usize>,
    pub lambda: Rc<Lambda>,
    pub site: Span,
    pub arguments: Vec<Operand>,
}

impl Drop for Code {
    fn drop(&mut self) {
        // Each function of a long script may hold the one before it.
        with_stack(|| {
            self.constants.clear();
            self.operations.clear();
            self.inlined.clear();
        });
    }
}

impl End {
    /// The range with two bounds, if its end is a word too.
    #[inline(always)]
    pub fn words(self, start: i64, end: i64) -> Option<Range<i64>> {
        Some(start..end.checked_add((self == Self::Included).into())?)
    }
}
