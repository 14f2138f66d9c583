//! Inlining: the body of a small function that is known by now takes the place of its call. So does that of the function
//! of a `map`, a `filter`, a `fold`, an `any` or an `all`, which is then a loop like any other.

use std::rc::Rc;

use super::expression::constant;
use super::loops::Source;
use super::{
    CONSTANT, Capture, Compiler, Inlined, Inlining, Label, Names, Op, Operand, To, UNUSED,
};
use crate::sequence::Reach;
use crate::source::Span;
use crate::tree::{CallSite, Lambda, Node, NodeKind, Target};
use crate::value::{Function, Value};
use crate::vm::native::Builtin;

/// The most nodes in a function that is inlined.
const LARGEST: usize = 120;
/// Inlining stops at so many calls inside one another.
const DEEPEST: usize = 8;

/// A function whose code is known.
#[derive(Clone)]
pub(super) struct Known {
    lambda: Rc<Lambda>,
    captures: Vec<Capture>,
}

impl Compiler {
    /// Where the value of a name is, if no code is needed for that.
    fn named(&self, node: &Node) -> Option<Operand> {
        match (&node.kind, &self.names.captures) {
            (&NodeKind::Local(slot), _) => Some(self.names.slots[slot]),
            (&NodeKind::Captured(index), Some(all)) if let Capture::At(operand) = all[index] => {
                Some(operand)
            }
            _ => None,
        }
    }

    /// The value of a constant, or of a name that stands for one here.
    pub(super) fn constant_value(&self, node: &Node) -> Option<Value> {
        match self.named(node) {
            Some(operand) => self.constant_at(operand).cloned(),
            None => constant(node, 3),
        }
    }

    pub(super) fn constant_at(&self, operand: Operand) -> Option<&Value> {
        self.code.constants.get(operand.checked_sub(CONSTANT)? as usize)
    }

    pub(super) fn known_function(&mut self, node: &Node) -> Option<Known> {
        if let NodeKind::Lambda(lambda, places) = &node.kind {
            let captures = places.iter().map(|&it| self.capture(it)).collect();
            return Some(Known { lambda: lambda.clone(), captures });
        }
        if let Some(known) = self.named(node).and_then(|it| self.functions.get(&it)) {
            return Some(known.clone());
        }
        let Value::Function(function) = self.constant_value(node)? else { return None };
        let Function::Closure(lambda, captures) = &*function else { return None };
        let captures = captures.iter().map(|it| Capture::At(self.constant(it.clone()))).collect();
        Some(Known { lambda: lambda.clone(), captures })
    }

    /// The function, if a call of it with so many arguments is to be inlined.
    pub(super) fn inlinable(&mut self, node: &Node, count: usize) -> Option<Known> {
        let may_inline = self.inlining == Inlining::On && self.depth < DEEPEST && self.has_room();
        may_inline.then(|| self.known_function(node))?.filter(|Known { lambda, .. }| {
            let has_defaults = |missing: &[crate::tree::Parameter]| {
                missing.iter().all(|it| it.default.is_some() && lambda.patterns.is_empty())
            };
            lambda.size <= LARGEST && lambda.parameters.get(count..).is_some_and(has_defaults)
        })
    }

    pub(super) fn inline(
        &mut self,
        function: &Known,
        mut arguments: Vec<Operand>,
        site: Span,
        to: To,
    ) {
        let (Known { lambda, captures }, given) = (function.clone(), arguments.clone());
        let were = Vec::from_iter(given.iter().map(|&it| self.uses.set_argument(it, true)));
        let names = Names { slots: given.clone(), captures: Some(captures) };
        let (outer, start) = (std::mem::replace(&mut self.names, names), self.here());
        self.depth += 1;
        let body = self.scoped(|this| {
            for default in lambda.parameters[given.len()..].iter().flat_map(|it| &it.default) {
                arguments.push(this.operand(default));
                this.names.slots.clone_from(&arguments);
            }
            let body = this.here();
            this.body(&lambda, &lambda.body, to);
            body
        });
        self.depth -= 1;
        self.names = outer;
        for (&argument, was) in given.iter().zip(were).rev() {
            self.uses.set_argument(argument, was);
        }
        // The defaults have no values until the body starts.
        for (instructions, arguments) in [(start..body, given), (body..self.here(), arguments)] {
            let call = (!instructions.is_empty()).then(|| Inlined {
                instructions,
                lambda: lambda.clone(),
                site,
                arguments,
            });
            self.code.inlined.extend(call);
        }
    }

    pub(super) fn fold(&mut self, site: &CallSite, f: &Known, to: u32) {
        let source = self.source(&site.arguments[0], &Target::Nowhere);
        let total = self.in_new_register(&site.arguments[1]);
        self.functions.remove(&total);
        let state = self.start_loop(&source, Some(Reach::Whole));
        self.turns(state, site.span, |this, item| {
            let next = this.register();
            // Each turn gives it a new value, so the old one may be moved.
            this.uses.renew(total);
            this.inline(f, vec![total, item], site.span, To::Register(next));
            this.load(total, next);
            Label::new()
        });
        self.uses.renew(total);
        self.load(to, total);
    }

    /// A call of `any` or `all` with a test, which is a loop unless its source may be endless.
    pub(super) fn test_items(
        &mut self,
        builtin: &'static Builtin,
        site: &Rc<CallSite>,
        f: &Known,
        to: u32,
    ) {
        let (source, span) = (self.source(&site.arguments[0], &Target::Nowhere), site.span);
        let (is_endless, decisive) = (self.jump_unless_short(&source, None), builtin.name == "any");
        self.branches(vec![is_endless], To::Register(to), |this, is_finite| {
            if !is_finite {
                let source = this.source_value(&source);
                return this.call_builtin_on(builtin, site, source, to);
            }
            let (state, mut ends) = (this.start_loop(&source, Some(Reach::Part)), Label::new());
            this.turns(state, span, |this, item| {
                let verdict = this.register();
                this.inline(f, vec![item], span, To::Register(verdict));
                let undecided =
                    this.emit(Op::JumpOn(!decisive), 0, [verdict, UNUSED], site.arguments[1].span);
                this.emit_raw(Op::Leave, [0, state, 0], [span; 3]);
                this.load_truth(to, decisive);
                ends.push(this.jump());
                vec![undecided]
            });
            this.load_truth(to, !decisive);
            this.land(ends);
        });
    }

    /// A call of `map` or `filter`, which is a loop unless its source is lazy. It may be all that a call of `sum` takes.
    pub(super) fn map(
        &mut self,
        builtin: &'static Builtin,
        site: &Rc<CallSite>,
        f: &Known,
        to: u32,
        sum: Option<(&'static Builtin, &Rc<CallSite>)>,
    ) {
        let (source, span) = (self.source(&site.arguments[0], &Target::Nowhere), site.span);
        let is_lazy = match source {
            Source::Items(items, _) => self.emit(Op::JumpUnlessListed, 0, [items, UNUSED], span),
            _ => self.jump_unless_short(&source, None),
        };
        let turns = |this: &mut Self| {
            let (state, is_filter) =
                (this.start_loop(&source, Some(Reach::Whole)), builtin.name == "filter");
            if !is_filter {
                this.emit_raw(Op::Reserve, [to, state, 0], [span; 3]);
            }
            this.turns(state, span, |this, item| {
                let image = this.register();
                this.inline(f, vec![item], span, To::Register(image));
                let skip = is_filter.then(|| {
                    this.emit(Op::JumpOn(false), 0, [image, UNUSED], site.arguments[1].span)
                });
                this.push_operand(if is_filter { item } else { image }, to, span);
                Label::from_iter(skip)
            });
        };
        self.branches(vec![is_lazy], To::Register(to), |this, is_listed| match (is_listed, sum) {
            (true, Some(_)) => this.total(to, turns),
            (true, None) => {
                this.emit_raw(Op::NewList, [to, 0, 0], [span; 3]);
                turns(this);
            }
            (false, _) => {
                let source = this.source_value(&source);
                this.call_builtin_on(builtin, site, source, to);
                sum.into_iter().for_each(|(sum, site)| this.call_builtin_on(sum, site, to, to));
            }
        });
    }
}
