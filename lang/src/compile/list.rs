//! Compiling loops, and the lists that they make. A comprehension is nested loops round one push, and
//! lists that are joined are pushed onto one.

use std::rc::Rc;

use az::StrictAs;
use cgt_runtime::store::budget::with_stack;

use super::expression::{bounds, constant};
use super::{Compiler, End, Label, Names, Op, Operand, Operation, Row, To, UNUSED};
use crate::sequence::Reach;
use crate::source::Span;
use crate::syntax::ast::Operator;
use crate::tree::{Clause, Comprehension, Generator, Node, NodeKind, Target};

/// Whether the value of a node is sure to be a list.
pub(super) fn is_list(node: &Node) -> bool {
    fn within(node: &Node, depth: u32) -> bool {
        let is_list = |part: &Node| depth > 0 && within(part, depth - 1);
        match &node.kind {
            NodeKind::List(_) | NodeKind::ListComprehension(_) => true,
            NodeKind::Chain(first, links) => {
                is_list(first)
                    && links.iter().all(|it| it.operator == Operator::Join && is_list(&it.operand))
            }
            NodeKind::If(parts) => is_list(&parts[1]) && is_list(&parts[2]),
            NodeKind::Block(_, value) => is_list(value),
            _ => false,
        }
    }
    within(node, 16)
}

impl Compiler {
    pub(super) fn result_list(&mut self, node: &Node) {
        let list = self.register();
        self.emit_raw(Op::NewResult, [list, 0, 0], [node.span; 3]);
        self.push_items(node, list);
        self.emit(Op::Return, 0, [list, UNUSED], node.span);
    }

    pub(super) fn generator_body(&mut self, generator: &Generator) {
        let (code, span, list) = (&generator.comprehension, generator.origin.span, self.register());
        self.emit_raw(Op::NewResult, [list, 0, 0], [span; 3]);
        self.uses.set_argument(0, false);
        let state = self.iterate(0, None, code.source.span);
        self.comprehension(code, state, None, list, span);
        self.emit(Op::Return, 0, [list, UNUSED], span);
    }

    pub(super) fn new_generator(&mut self, generator: &Rc<Generator>, source: Operand, to: u32) {
        let inputs = [vec![source], self.places(&generator.captures)].concat();
        let (span, source) = (generator.origin.span, generator.comprehension.source.span);
        self.operation(Operation::Generator(generator.clone()), to, &inputs, [span, source, span]);
    }

    /// An item of braces. They need all the items of a finite generator, so that runs in this frame.
    pub(super) fn options(&mut self, item: &Node, to: u32) {
        let NodeKind::Generator(generator) = &item.kind else {
            return self.expression(item, To::Register(to));
        };
        self.scoped(|this| {
            let (code, reach) = (&generator.comprehension, Some(Reach::Whole));
            let source = this.operand(&code.source);
            let lazy = this.emit(Op::JumpIfEndless, 0, [source, UNUSED], item.span);
            this.branches(vec![lazy], To::Register(to), |this, is_finite| {
                if !is_finite {
                    return this.new_generator(generator, source, to);
                }
                let captures = Some(this.places(&generator.captures));
                let outer =
                    std::mem::replace(&mut this.names, Names { slots: Vec::new(), captures });
                this.emit_raw(Op::NewList, [to, 0, 0], [item.span; 3]);
                let state = this.iterate(source, reach, code.source.span);
                this.comprehension(code, state, reach, to, item.span);
                this.names = outer;
            });
        });
    }

    /// Adds the items of a node that [`is_list`] to the list in a register.
    pub(super) fn push_items(&mut self, node: &Node, list: u32) {
        self.scoped(|this| match &node.kind {
            NodeKind::List(items) => items.iter().for_each(|item| this.push(item, list, node.span)),
            NodeKind::ListComprehension(code) => {
                let state = this.start_loop(&code.source, Some(Reach::Whole));
                this.comprehension(code, state, Some(Reach::Whole), list, node.span);
            }
            NodeKind::Chain(first, links) => {
                this.push_items(first, list);
                links.iter().for_each(|link| this.push_items(&link.operand, list));
            }
            NodeKind::If(parts) => {
                let otherwise = this.condition(&parts[0], false);
                this.branches(otherwise, To::Register(list), |this, is_true| {
                    this.push_items(&parts[if is_true { 1 } else { 2 }], list);
                });
            }
            NodeKind::Block(statements, value) => {
                statements.iter().for_each(|statement| this.statement(statement));
                this.push_items(value, list);
            }
            _ => unreachable!("`is_list` knows no other"),
        });
    }

    fn push(&mut self, item: &Node, list: u32, span: Span) {
        self.scoped(|this| match &item.kind {
            NodeKind::Tuple(parts) if constant(item, 1).is_none() => {
                this.new_row(Op::PushRow(Row::Tuple), list, parts, span);
            }
            NodeKind::List(items) if constant(item, 1).is_none() => {
                this.new_row(Op::PushRow(Row::List), list, items, span);
            }
            _ => {
                let item = this.operand(item);
                this.emit(Op::Push, list, [item, UNUSED], span);
            }
        });
    }

    /// The rest of a comprehension whose first loop has started.
    fn comprehension(
        &mut self,
        code: &Comprehension,
        state: u32,
        reach: Option<Reach>,
        list: u32,
        span: Span,
    ) {
        if code.clauses.is_empty() {
            self.emit_raw(Op::Reserve, [list, state, 0], [span; 3]);
        }
        let push = |this: &mut Self| this.push(&code.item, list, span);
        self.turns(state, &code.target, span, |this| {
            this.clauses(&code.clauses, reach, span, &push)
        });
    }

    /// Gives the jumps that skip to the next turn.
    fn clauses(
        &mut self,
        clauses: &[Clause],
        reach: Option<Reach>,
        span: Span,
        push: &dyn Fn(&mut Self),
    ) -> Label {
        let mut skips = Label::new();
        for (index, clause) in clauses.iter().enumerate() {
            match clause {
                Clause::Let(target, value) => self.assign(target, value),
                Clause::If(condition) => skips.extend(self.condition(condition, false)),
                Clause::For(target, source) => {
                    let (state, rest) = (self.start_loop(source, reach), &clauses[index + 1..]);
                    self.turns(state, target, span, |this| {
                        with_stack(|| this.clauses(rest, reach, span, push))
                    });
                    return skips;
                }
            }
        }
        push(self);
        skips
    }

    /// Gives the first of the two registers of the loop.
    pub(super) fn start_loop(&mut self, source: &Node, reach: Option<Reach>) -> u32 {
        let Some((bounds, end @ (End::Included | End::Excluded))) = bounds(source) else {
            let items = self.operand(source);
            return self.iterate(items, reach, source.span);
        };
        let (operands, state) = ([0, 1].map(|at| self.operand(bounds[at])), self.registers(2));
        let at = self.emit(Op::Count(end), state, operands, source.span);
        self.emit_raw(Op::Iterate(reach), [state, state, 0], [source.span; 3]);
        self.code.spans[at] = [source.span, bounds[0].span, bounds[1].span];
        state
    }

    fn iterate(&mut self, items: Operand, reach: Option<Reach>, span: Span) -> u32 {
        let state = self.registers(2);
        self.emit(Op::Iterate(reach), state, [items, UNUSED], span);
        state
    }

    /// The body of a loop that has started, which gives the jumps that skip to the next turn.
    pub(super) fn turns(
        &mut self,
        state: u32,
        target: &Target,
        span: Span,
        body: impl FnOnce(&mut Self) -> Label,
    ) {
        let entry = self.jump();
        self.uses.loop_depth += 1;
        self.scoped(|this| {
            let item = this.register();
            this.bind(target, item);
            let skips = body(this);
            this.land(skips.into_iter().chain([entry]));
            this.emit_raw(Op::Next, [item, state, (entry + 1).strict_as()], [span; 3]);
        });
        self.uses.loop_depth -= 1;
    }
}
