//! The compiler: from the resolved tree to [`Code`].
//!
//! Code is compiled when it first runs. Every global that it names has its value by then, and so is a constant.
//! Registers are handed out like a stack, and each holds one name or one intermediate result.

mod call;
mod code;
mod expression;
mod generator;
mod inline;
mod last_use;
mod list;
mod loops;
mod statement;

use std::collections::BTreeMap;

use az::StrictAs;
use cgt_runtime::store::budget::with_stack;

pub use self::code::*;
use self::inline::Known;
use self::last_use::LastUses;
use crate::source::Span;
use crate::tree::{Generator, Lambda, Node, Place, Target};
use crate::value::Value;

/// Whether calls may be inlined. A profile counts each, so there they are not.
#[derive(Clone, Copy, PartialEq)]
pub enum Inlining {
    On,
    Off,
}

pub fn statement(node: &Node, inlining: Inlining) -> Code {
    let mut compiler = Compiler::new(0, inlining);
    compiler.expression(node, To::Return);
    compiler.finish()
}

/// The body of a function, or else the default of one parameter, which takes the arguments before it.
pub fn function(lambda: &Lambda, default: Option<usize>, inlining: Inlining) -> Code {
    let mut compiler = Compiler::new(default.unwrap_or(lambda.parameters.len()), inlining);
    let node = default.and_then(|it| lambda.parameters[it].default.as_ref());
    compiler.body(lambda, node.unwrap_or(&lambda.body), To::Return);
    compiler.finish()
}

/// Its argument is its source.
pub fn generator(generator: &Generator, inlining: Inlining) -> Code {
    let mut compiler = Compiler::new(1, inlining);
    compiler.generator_body(generator);
    compiler.finish()
}

struct Compiler {
    code: Code,
    inlining: Inlining,
    /// It knows how many registers are in use.
    uses: LastUses,
    names: Names,
    /// The registers that hold a function whose code is known.
    functions: BTreeMap<Operand, Known>,
    /// The first register of each loop that lies round this place.
    loops: Vec<u32>,
    /// The registers that hold the sum of a list in place of the list.
    totals: Vec<u32>,
    /// How many inlined calls lie round this place.
    depth: usize,
}

/// Where the names of the function that is being compiled are.
#[derive(Default)]
struct Names {
    slots: Vec<Operand>,
    /// Those of a function that is inlined. Any other has the captures of its frame.
    captures: Option<Vec<Capture>>,
}

#[derive(Clone, Copy)]
enum Capture {
    At(Operand),
    /// One of the running `let rec`, which a call need not make a value of.
    Member(usize),
}

/// Where the value of an expression goes.
#[derive(Clone, Copy, PartialEq)]
enum To {
    Register(u32),
    Return,
}

/// The jumps to a place that has not been reached yet.
type Label = Vec<usize>;

/// An operand that an instruction does not read. It is the constant `()`.
const UNUSED: Operand = CONSTANT;

impl Compiler {
    fn new(argument_count: usize, inlining: Inlining) -> Self {
        let (code, uses, names) = Default::default();
        let mut compiler = Self {
            code,
            inlining,
            uses,
            names,
            functions: BTreeMap::new(),
            loops: Vec::new(),
            totals: Vec::new(),
            depth: 0,
        };
        compiler.code.argument_count = argument_count;
        // This is what `UNUSED` reads.
        compiler.constant(Value::Unit);
        for _ in 0..argument_count {
            let register = compiler.register();
            compiler.uses.set_argument(register, true);
            compiler.names.slots.push(register);
        }
        compiler
    }

    fn finish(mut self) -> Code {
        let instructions = &mut self.code.instructions;
        instructions.resize(instructions.len().next_power_of_two(), instructions[0]);
        self.code
    }

    /// Some code of a function whose arguments are in the first slots.
    fn body(&mut self, lambda: &Lambda, node: &Node, to: To) {
        let arguments = self.names.slots.clone();
        for (slot, target) in lambda.patterns.iter().filter(|it| it.0 < arguments.len()) {
            self.bind(target, arguments[*slot]);
        }
        self.expression(node, to);
    }

    fn register(&mut self) -> u32 {
        let register = self.uses.allocate();
        self.code.register_count = self.code.register_count.max(register + 1);
        register.strict_as()
    }

    /// So many registers in a row, and the first of them.
    fn registers(&mut self, count: usize) -> u32 {
        let first = self.uses.register_count().strict_as();
        (0..count).for_each(|_| _ = self.register());
        first
    }

    /// Compiles something whose registers are free afterwards.
    fn scoped<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.uses.register_count();
        let built = with_stack(|| build(self));
        self.uses.free_from(count);
        self.functions.split_off(&count.strict_as());
        built
    }

    fn constant(&mut self, value: Value) -> Operand {
        self.code.constants.push(value);
        CONSTANT | (self.code.constants.len() - 1).strict_as::<u32>()
    }

    /// Where a name is. A member of the running `let rec` is first put in a register.
    fn place(&mut self, place: Place) -> Operand {
        match (place, &self.names.captures) {
            (Place::Local(slot), _) => self.names.slots[slot],
            (Place::Captured(index), Some(captures)) => match captures[index] {
                Capture::At(operand) => operand,
                Capture::Member(index) => self.place(Place::Member(index)),
            },
            (Place::Captured(index), None) => CAPTURE | index.strict_as::<u32>(),
            (Place::Member(index), _) => {
                let to = self.register();
                self.emit_raw(Op::Member, [to, index.strict_as(), 0], [Span::NOWHERE; 3]);
                to
            }
        }
    }

    /// The member of the running `let rec` that a name stands for, if any.
    fn member(&self, place: Place) -> Option<usize> {
        match (place, &self.names.captures) {
            (Place::Member(index), _) => Some(index),
            (Place::Captured(index), Some(all)) if let Capture::Member(index) = all[index] => {
                Some(index)
            }
            _ => None,
        }
    }

    fn capture(&mut self, place: Place) -> Capture {
        self.member(place).map_or_else(|| Capture::At(self.place(place)), Capture::Member)
    }

    /// Gives a pattern its value. A name stands for the operand itself.
    fn bind(&mut self, target: &Target, value: Operand) {
        match target {
            Target::Nowhere => {}
            Target::Local(slot) => {
                let slots = &mut self.names.slots;
                slots.resize(slots.len().max(slot + 1), UNUSED);
                slots[*slot] = value;
            }
            Target::Global(global) => self.scoped(|this| {
                let to = this.register();
                this.operation(Operation::Define(global.clone()), to, &[value], [Span::NOWHERE; 3]);
            }),
            Target::Tuple(targets) => with_stack(|| {
                let parts = match self.constant_at(value).cloned() {
                    Some(Value::Tuple(row) | Value::List(row))
                        if row.len() == targets.parts.len() =>
                    {
                        Vec::from_iter(row.iter().map(|part| self.constant(part.clone())))
                    }
                    _ => self.unpack(value, &targets.parts, targets.span).collect(),
                };
                targets.parts.iter().zip(parts).for_each(|(part, at)| self.bind(part, at));
            }),
        }
    }

    /// Puts the parts of a row in new registers, and gives those.
    fn unpack(&mut self, row: Operand, parts: &[Target], span: Span) -> std::ops::Range<u32> {
        let (first, count) = (self.registers(parts.len()), parts.len().strict_as());
        let is_unwanted = parts.iter().take(8).rev().map(|part| matches!(part, Target::Nowhere));
        let unwanted = is_unwanted.fold(0, |bits, it| bits << 1 | u8::from(it));
        self.emit_with(Op::Unpack(unwanted), first, row, count, span);
        first..first + count
    }

    fn load(&mut self, to: u32, from: Operand) {
        self.emit(Op::Load, to, [from, UNUSED], Span::NOWHERE);
    }

    fn load_truth(&mut self, to: u32, truth: bool) {
        let truth = self.constant(truth.into());
        self.load(to, truth);
    }

    fn operation(&mut self, operation: Operation, to: u32, inputs: &[Operand], spans: [Span; 3]) {
        self.scoped(|this| {
            let first = this.registers(inputs.len());
            inputs.iter().zip(first..).for_each(|(&input, at)| this.load(at, input));
            this.operation_on(operation, to, first, inputs.len(), spans);
        });
    }

    /// An operation whose inputs are in a row of registers already.
    fn operation_on(&mut self, it: Operation, to: u32, first: u32, count: usize, spans: [Span; 3]) {
        let number = self.code.operations.len().strict_as();
        self.code.operations.push((it, count.strict_as()));
        self.emit_raw(Op::Operation, [to, first, number], spans);
    }

    /// Adds an instruction that reads two operands, and gives its index.
    fn emit(&mut self, op: Op, to: u32, [a, b]: [Operand; 2], span: Span) -> usize {
        let index = self.emit_raw(op, [to, a, b], [span; 3]);
        self.uses.note(&mut self.code.instructions, 0, a);
        self.uses.note(&mut self.code.instructions, 1, b);
        index
    }

    /// The same for one whose `b` is just a number.
    fn emit_with(&mut self, op: Op, to: u32, a: Operand, b: u32, span: Span) -> usize {
        let index = self.emit_raw(op, [to, a, b], [span; 3]);
        self.uses.note(&mut self.code.instructions, 0, a);
        index
    }

    fn emit_raw(&mut self, op: Op, [to, a, b]: [u32; 3], spans: [Span; 3]) -> usize {
        self.code.instructions.push(Instruction { op, uses: [Use::Copy; 2], to, a, b });
        self.code.spans.push(spans);
        self.here() - 1
    }

    /// Whether the code is short enough for some of the tree to be compiled more than once.
    fn has_room(&self) -> bool {
        self.here() < 4000
    }

    fn here(&self) -> usize {
        self.code.instructions.len()
    }

    fn jump(&mut self) -> usize {
        self.emit_raw(Op::Jump, [0; 3], [Span::NOWHERE; 3])
    }

    /// Makes some jumps go to the next instruction.
    fn land(&mut self, jumps: impl IntoIterator<Item = usize>) {
        let here = self.here().strict_as();
        jumps.into_iter().for_each(|jump| self.code.instructions[jump].to = here);
    }

    /// One of two pieces of code: the second if one of the jumps is taken.
    fn branches(&mut self, jumps: Label, to: To, mut branch: impl FnMut(&mut Self, bool)) {
        let start = self.here();
        branch(self, true);
        let end = (to != To::Return).then(|| self.jump());
        self.land(jumps);
        self.uses.enter_else(start..self.here());
        branch(self, false);
        self.uses.leave_else();
        self.land(end);
    }
}
