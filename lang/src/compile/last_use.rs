//! Finds the last uses of each register, as its instructions are emitted.
//!
//! Each use counts as a last one until another comes that can run after it. In a loop, no use of a register
//! from outside the loop is the last.

use std::ops::Range;

use super::{Instruction, Operand, Use};

#[derive(Default)]
pub struct LastUses {
    registers: Vec<Register>,
    pub loop_depth: usize,
    /// The instructions that cannot have run: the first branch of each `if` whose second this is in.
    skipped: Vec<Range<usize>>,
}

struct Register {
    loop_depth: usize,
    is_argument: bool,
    /// In order, the instruction and the side of each use that is the last so far.
    last: Vec<(usize, usize)>,
}

impl LastUses {
    pub fn register_count(&self) -> usize {
        self.registers.len()
    }

    pub fn allocate(&mut self) -> usize {
        let loop_depth = self.loop_depth;
        self.registers.push(Register { loop_depth, is_argument: false, last: Vec::new() });
        self.registers.len() - 1
    }

    pub fn free_from(&mut self, register: usize) {
        self.registers.truncate(register);
    }

    /// Says whether an operand is an argument of a call in progress, and gives whether it was.
    pub fn set_argument(&mut self, operand: Operand, is_argument: bool) -> bool {
        let register = self.registers.get_mut(operand as usize);
        register.is_some_and(|it| std::mem::replace(&mut it.is_argument, is_argument))
    }

    /// The register has a new value, so the uses of the old one were the last.
    pub fn overwrite(&mut self, register: u32) {
        self.registers[register as usize].last.clear();
    }

    /// The same, for a register that gets one on each turn of the innermost loop.
    pub fn renew(&mut self, register: u32) {
        self.overwrite(register);
        self.registers[register as usize].loop_depth = self.loop_depth;
    }

    /// Notes that one side of the latest instruction reads an operand.
    pub fn note(&mut self, instructions: &mut [Instruction], side: usize, operand: Operand) {
        let Some(register) = self.registers.get_mut(operand as usize) else { return };
        let is_skipped = |index: usize| {
            let later = self.skipped.partition_point(|it| it.end <= index);
            self.skipped.get(later).is_some_and(|it| it.start <= index)
        };
        while let Some((index, side)) = register.last.pop_if(|it| !is_skipped(it.0)) {
            instructions[index].uses[side] = Use::Copy;
        }
        if register.loop_depth == self.loop_depth {
            let index = instructions.len() - 1;
            instructions[index].uses[side] =
                if register.is_argument { Use::MoveIfLarge } else { Use::Move };
            register.last.push((index, side));
        }
    }

    pub fn enter_else(&mut self, first_branch: Range<usize>) {
        self.skipped.push(first_branch);
    }

    pub fn leave_else(&mut self) {
        self.skipped.pop();
    }
}
