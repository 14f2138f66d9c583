//! Compiling calls. A small function that is known by now is inlined: its body takes the place of the call.

use std::rc::Rc;

use az::StrictAs;

use super::expression::constant;
use super::generator::takes_list;
use super::{Call, Capture, Compiler, Inlined, Inlining, Names, Op, Operand, To, UNUSED};
use crate::tree::{CallSite, Lambda, NodeKind, Place};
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
        let member = match site.callee.kind {
            NodeKind::Member(index) => self.member(Place::Member(index)),
            NodeKind::Captured(index) => self.member(Place::Captured(index)),
            _ => None,
        };
        if let Some((builtin, sources)) =
            callee.as_builtin().and_then(|it| Some((it, it.sources(site)?)))
        {
            self.call_builtin(builtin, sources, site, result);
        } else {
            let callee = member.map_or_else(|| self.operand(&site.callee), StrictAs::strict_as);
            let (first, number) =
                (self.row(site.arguments.iter()), self.code.calls.len().strict_as());
            match member {
                Some(_) => self.emit_raw(Op::CallMember, [result, callee, number], [site.span; 3]),
                None => self.emit_with(Op::Call, result, callee, number, site.span),
            };
            self.note_call(site, first, None).is_last = to == To::Return;
        }
        if to == To::Return {
            self.emit(Op::Return, 0, [result, UNUSED], site.span);
        }
    }

    fn call_builtin(
        &mut self,
        builtin: &'static Builtin,
        sources: Vec<Source>,
        site: &Rc<CallSite>,
        to: u32,
    ) {
        let generator = match site
            .arguments
            .first()
            .filter(|_| site.positional_count() == 1)
            .map(|it| &it.kind)
        {
            Some(NodeKind::Generator(generator)) => Some(generator),
            _ => None,
        };
        if let (Some(generator), "any" | "all", 1) = (generator, builtin.name, site.arguments.len())
        {
            return self.quantifier(site, generator, builtin.name == "any", to);
        }
        if let Some(number) = self.shortcut(builtin, site) {
            let operands =
                [0, 1].map(|at| site.arguments.get(at).map_or(UNUSED, |it| self.operand(it)));
            self.emit(Op::Shortcut(number), to, operands, site.span);
            self.note_call(site, 0, Some(builtin)).sources = sources;
            return;
        }
        self.with_arguments(builtin, &sources, site, to, |this, places| {
            let listed = generator.and_then(|it| Some((it, takes_list(builtin.name, it)?)));
            listed
                .into_iter()
                .for_each(|(generator, bits)| this.listed(generator, bits, places[0]));
            this.fill(site.arguments.iter().zip(places).skip(listed.is_some().into()));
        });
    }

    /// A call of a builtin whose only argument has been evaluated.
    pub(super) fn call_builtin_on(&mut self, site: &Rc<CallSite>, argument: Operand, to: u32) {
        let builtin =
            constant(&site.callee, 0).and_then(|it| it.as_builtin()).expect("it is known");
        let sources = builtin.sources(site).expect("it takes one argument");
        self.with_arguments(builtin, &sources, site, to, |this, places| {
            this.load(places[0], argument)
        });
    }

    /// Calls a builtin, after `evaluate` has put each written argument in the register that it is given for that.
    fn with_arguments(
        &mut self,
        builtin: &'static Builtin,
        sources: &[Source],
        site: &Rc<CallSite>,
        to: u32,
        evaluate: impl FnOnce(&mut Self, Vec<u32>),
    ) {
        self.scoped(|this| {
            let (first, mut places) =
                (this.registers(sources.len()), vec![0; site.arguments.len()]);
            for (source, at) in sources.iter().zip(first..) {
                match source {
                    Source::Written(index) => places[*index] = at,
                    Source::Default(value) => {
                        let value = this.constant(value.clone());
                        this.load(at, value);
                    }
                }
            }
            evaluate(this, places);
            this.emit_raw(
                Op::CallBuiltin,
                [to, 0, this.code.calls.len().strict_as()],
                [site.span; 3],
            );
            this.note_call(site, first, Some(builtin));
        });
    }

    /// Describes the call that the latest instruction makes. Its arguments are in the last registers, from `first`.
    fn note_call(
        &mut self,
        site: &Rc<CallSite>,
        first: u32,
        builtin: Option<&'static Builtin>,
    ) -> &mut Call {
        let (instruction, arguments) =
            (self.here() - 1, first as usize..self.uses.register_count());
        let (site, sources) = (site.clone(), Vec::new());
        self.code.calls.push_mut(Call {
            instruction,
            site,
            arguments,
            is_last: false,
            builtin,
            sources,
        })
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
        let captures =
            Some(captures.iter().map(|it| Capture::At(self.constant(it.clone()))).collect());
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
