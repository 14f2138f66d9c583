//! Compiling calls. A small function that is known by now is inlined: its body takes the place of the call.

use std::rc::Rc;

use az::StrictAs;

use super::expression::constant;
use super::{Call, Compiler, Inlined, Inlining, Names, Op, Operand, To, UNUSED};
use crate::tree::{CallSite, Lambda, NodeKind};
use crate::value::{Function, Value};
use crate::vm::native::{Builtin, Source};
use crate::vm::shortcut::{SHORTCUTS, Shortcut};

/// The most nodes in a function that is inlined.
const LARGEST_INLINED: usize = 80;
/// Inlining stops at so many calls inside one another, and once the code has so many instructions.
const DEEPEST_INLINED: usize = 6;
const LONGEST_CODE: usize = 4000;

impl Compiler {
    pub(super) fn call(&mut self, site: &Rc<CallSite>, to: To) {
        let callee = constant(&site.callee, 0).unwrap_or_default();
        if let Value::Function(function) = &callee
            && let Function::Closure(lambda, captures) = &**function
            && self.may_inline(lambda, site)
        {
            return self.inline(lambda, captures, site, to);
        }
        let result = if let To::Register(register) = to { register } else { self.register() };
        let (builtin, sources) =
            callee.as_builtin().and_then(|it| Some((it, it.sources(site)?))).unzip();
        let sources = sources.unwrap_or_default();
        let first = self.uses.register_count();
        let (instruction, first) = match (builtin, &site.callee.kind) {
            (Some(builtin), _) if let Some(number) = self.shortcut(builtin, site) => {
                let operand = |at| site.arguments.get(at).map_or(UNUSED, |it| self.operand(it));
                let operands = [0, 1].map(operand);
                (self.emit(Op::Shortcut(number), result, operands, site.span), first)
            }
            (Some(_), _) => {
                self.builtin_arguments(&sources, site);
                (self.emit_call(Op::CallBuiltin, result, UNUSED, site), first)
            }
            (_, &NodeKind::Member(index)) => {
                self.row(site.arguments.iter());
                let instruction = self.emit_call(Op::CallMember, result, UNUSED, site);
                self.code.instructions[instruction].a = index.strict_as();
                (instruction, first)
            }
            _ => {
                let (callee, first) = (self.operand(&site.callee), self.row(site.arguments.iter()));
                (self.emit_call(Op::Call, result, callee, site), first as usize)
            }
        };
        let (arguments, is_last) = (first..self.uses.register_count(), to == To::Return);
        self.code.calls.push(Call {
            instruction,
            site: site.clone(),
            arguments,
            is_last,
            builtin,
            sources,
        });
        if is_last {
            self.emit(Op::Return, 0, [result, UNUSED], site.span);
        }
    }

    fn emit_call(&mut self, op: Op, to: u32, callee: Operand, site: &CallSite) -> usize {
        let instruction = self.emit(op, to, [callee, UNUSED], site.span);
        self.code.instructions[instruction].b = self.code.calls.len().strict_as();
        instruction
    }

    fn shortcut(&self, builtin: &Builtin, site: &CallSite) -> Option<u8> {
        let fits = |it: &Shortcut| {
            it.builtin == builtin.name
                && site.names.is_empty()
                && it.argument_count == site.arguments.len()
        };
        SHORTCUTS
            .iter()
            .position(fits)
            .filter(|_| self.inlining == Inlining::On)
            .map(StrictAs::strict_as)
    }

    fn builtin_arguments(&mut self, sources: &[Source], site: &CallSite) {
        let (first, mut places) = (self.registers(sources.len()), vec![0; site.arguments.len()]);
        for (source, to) in sources.iter().zip(first..) {
            match source {
                Source::Written(index) => places[*index] = to,
                Source::Default(value) => {
                    let value = self.constant(value.clone());
                    self.load(to, value);
                }
            }
        }
        self.fill(site.arguments.iter().zip(places));
    }

    fn may_inline(&self, lambda: &Lambda, site: &CallSite) -> bool {
        self.inlining == Inlining::On
            && lambda.size <= LARGEST_INLINED
            && self.depth < DEEPEST_INLINED
            && self.here() < LONGEST_CODE
            && site.names.is_empty()
            && lambda.parameters.get(site.arguments.len()..).is_some_and(|missing| {
                missing.iter().all(|it| it.default.is_some() && lambda.patterns.is_empty())
            })
    }

    fn inline(&mut self, lambda: &Rc<Lambda>, captures: &[Value], site: &CallSite, to: To) {
        let mut arguments = Vec::from_iter(site.arguments.iter().map(|it| self.operand(it)));
        let were = Vec::from_iter(arguments.iter().map(|&it| self.uses.set_argument(it, true)));
        let captures = Some(captures.iter().map(|it| self.constant(it.clone())).collect());
        let names = Names { slots: arguments.clone(), captures };
        let (outer, start) = (std::mem::replace(&mut self.names, names), self.here());
        self.depth += 1;
        for default in lambda.parameters[arguments.len()..].iter().flat_map(|it| &it.default) {
            arguments.push(self.operand(default));
            self.names.slots.clone_from(&arguments);
        }
        self.body(lambda, &lambda.body, to);
        self.depth -= 1;
        self.names = outer;
        for (&argument, was) in arguments.iter().zip(were).rev() {
            self.uses.set_argument(argument, was);
        }
        let (instructions, lambda) = (start..self.here(), lambda.clone());
        self.code.inlined.push(Inlined { instructions, lambda, site: site.span, arguments });
    }
}
