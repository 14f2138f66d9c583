//! Compiling calls. A small function that is known by now is inlined: its body takes the place of the call.

use std::rc::Rc;

use az::StrictAs;

use super::expression::constant;
use super::{Call, Compiler, Inlined, Inlining, Names, Op, To, UNUSED};
use crate::tree::{CallSite, Lambda, NodeKind};
use crate::value::{Function, Value};
use crate::vm::native::Builtin;

/// The most nodes in a function that is inlined.
const LARGEST_INLINED: usize = 80;
/// Inlining stops at so many calls inside one another, and once the code has so many instructions.
const DEEPEST_INLINED: usize = 6;
const LONGEST_CODE: usize = 4000;

impl Compiler {
    pub(super) fn call(&mut self, site: &CallSite, to: To) {
        let callee = constant(&site.callee, 0).unwrap_or_default();
        if let Value::Function(function) = &callee
            && let Function::Closure(lambda, captures) = &**function
            && self.may_inline(lambda, site)
        {
            return self.inline(lambda, captures, site, to);
        }
        let result = if let To::Register(register) = to { register } else { self.register() };
        let builtin = callee.as_builtin().filter(|it| it.takes_in_order(site));
        let (op, operand) = match site.callee.kind {
            _ if builtin.is_some() => (Op::CallBuiltin, UNUSED),
            NodeKind::Member(index) => (Op::CallMember, index.strict_as()),
            _ => (Op::Call, self.operand(&site.callee)),
        };
        let first = self.uses.register_count();
        match builtin {
            Some(builtin) => self.builtin_arguments(builtin, site),
            None => _ = self.row(site.arguments.iter()),
        }
        let index = match op {
            Op::Call => self.emit(op, result, [operand, UNUSED], site.span),
            _ => self.emit_raw(op, [result, operand, 0], [site.span; 3]),
        };
        self.code.instructions[index].b = self.code.calls.len().strict_as();
        let (arguments, is_last) = (first..self.uses.register_count(), to == To::Return);
        self.code.calls.push(Call { site: site.outline(), arguments, is_last, builtin });
        if is_last {
            self.emit(Op::Return, 0, [result, UNUSED], site.span);
        }
    }

    /// The arguments that have parameters of their own, the defaults for the other parameters, and the rest.
    fn builtin_arguments(&mut self, builtin: &Builtin, site: &CallSite) {
        let (given, defaults) = builtin.defaults(site.arguments.len());
        let defaults = defaults.map(|value| crate::tree::Node::constant(value, site.span));
        let (defaults, (own, rest)) = (Vec::from_iter(defaults), site.arguments.split_at(given));
        self.row(own.iter().chain(&defaults).chain(rest));
    }

    fn may_inline(&self, lambda: &Lambda, site: &CallSite) -> bool {
        self.inlining == Inlining::On
            && lambda.size <= LARGEST_INLINED
            && self.depth < DEEPEST_INLINED
            && self.here() < LONGEST_CODE
            && site.names.is_empty()
            && site.arguments.len() == lambda.parameters.len()
    }

    fn inline(&mut self, lambda: &Rc<Lambda>, captures: &[Value], site: &CallSite, to: To) {
        let arguments = Vec::from_iter(site.arguments.iter().map(|it| self.operand(it)));
        let were = Vec::from_iter(arguments.iter().map(|&it| self.uses.set_argument(it, true)));
        let captures = Some(captures.iter().map(|it| self.constant(it.clone())).collect());
        let names = Names { slots: arguments.clone(), captures };
        let (outer, start) = (std::mem::replace(&mut self.names, names), self.here());
        self.depth += 1;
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
