//! Compiling lists. A comprehension is loops round one push, and lists that are joined are pushed onto one.

use super::expression::constant;
use super::loops::Source;
use super::{Compiler, Op, Operand, Row, To, UNUSED};
use crate::sequence::Reach;
use crate::source::Span;
use crate::syntax::ast::Operator;
use crate::tree::{Comprehension, Node, NodeKind};
use crate::value::Value;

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

    /// Adds the items of a node that [`is_list`] to the list in a register.
    pub(super) fn push_items(&mut self, node: &Node, list: u32) {
        self.scoped(|this| match &node.kind {
            NodeKind::List(items) => items.iter().for_each(|item| this.push(item, list, node.span)),
            NodeKind::ListComprehension(code) => {
                let source = this.source(&code.source, &code.target);
                this.push_turns(code, &source, Some(Reach::Whole), list, node.span);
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

    /// Adds the items of a comprehension whose first source has been evaluated.
    pub(super) fn push_turns(
        &mut self,
        code: &Comprehension,
        source: &Source,
        reach: Option<Reach>,
        list: u32,
        span: Span,
    ) {
        let state = self.start_loop(source, reach);
        if code.clauses.is_empty() {
            self.emit_raw(Op::Reserve, [list, state, 0], [span; 3]);
        }
        self.comprehension(code, source, state, reach, span, &mut |this| {
            this.push(&code.item, list, span)
        });
    }

    /// Adds up the items that some code pushes, and makes no list.
    pub(super) fn total(&mut self, to: u32, push: impl FnOnce(&mut Self)) {
        self.load(to, UNUSED);
        self.totals.push(to);
        push(self);
        self.totals.pop();
        let zero = self.constant(Value::Int(0));
        self.emit(Op::Default, to, [zero, UNUSED], Span::NOWHERE);
    }

    pub(super) fn push_operand(&mut self, item: Operand, list: u32, span: Span) {
        match self.totals.contains(&list) {
            true => self.emit(Op::AddTerm, list, [list, item], span),
            false => self.emit(Op::Push, list, [item, UNUSED], span),
        };
    }

    fn push(&mut self, item: &Node, list: u32, span: Span) {
        let is_new = constant(item, 1).is_none() && !self.totals.contains(&list);
        self.scoped(|this| match &item.kind {
            NodeKind::Tuple(parts) if is_new => {
                this.new_row(Op::PushRow(Row::Tuple), list, parts, span);
            }
            NodeKind::List(items) if is_new => {
                this.new_row(Op::PushRow(Row::List), list, items, span);
            }
            _ => {
                let item = this.operand(item);
                this.push_operand(item, list, span);
            }
        });
    }
}
