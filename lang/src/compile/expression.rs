//! Compiling expressions and conditions.

use az::StrictAs;

use super::list::is_list;
use super::{Compiler, End, Label, Op, Operand, Operation, Row, Test, To, UNUSED};
use crate::source::Span;
use crate::syntax::ast::{Comparison, Operator};
use crate::tree::{Link, Node, NodeKind, Place};
use crate::value::Value;

impl Compiler {
    pub(super) fn expression(&mut self, node: &Node, to: To) {
        self.scoped(|this| match (&node.kind, to) {
            (NodeKind::If(parts), _) => {
                let otherwise = this.condition(&parts[0], false);
                this.branches(otherwise, to, |this, is_true| {
                    this.expression(&parts[if is_true { 1 } else { 2 }], to);
                });
            }
            (NodeKind::Block(statements, value), _) => {
                statements.iter().for_each(|statement| this.statement(statement));
                this.expression(value, to);
            }
            (NodeKind::Call(site), _) => this.call(site, to),
            (_, To::Return) if is_list(node) => this.result_list(node),
            (_, To::Return) => {
                let value = this.operand(node);
                this.emit(Op::Return, 0, [value, UNUSED], node.span);
            }
            (_, To::Register(to)) => match this.known(node) {
                Some(value) => this.load(to, value),
                None => this.compute(node, to),
            },
        });
    }

    /// Where the value of an expression is, once any code for it has run. That may take a register.
    pub(super) fn operand(&mut self, node: &Node) -> Operand {
        self.known(node).unwrap_or_else(|| self.in_new_register(node))
    }

    pub(super) fn in_new_register(&mut self, node: &Node) -> u32 {
        let to = self.register();
        self.expression(node, To::Register(to));
        if let NodeKind::Lambda(..) = node.kind {
            let known = self.known_function(node);
            self.functions.extend(known.map(|it| (to, it)));
        }
        to
    }

    /// Puts values in a row of new registers, and gives the first.
    pub(super) fn row<'a>(&mut self, nodes: impl Iterator<Item = &'a Node> + Clone) -> u32 {
        let first = self.registers(nodes.clone().count());
        self.fill(nodes.zip(first..));
        first
    }

    /// Puts each value in its register. Names come last, so that in `updated(xs, i, xs[j])` the list can be moved.
    pub(super) fn fill<'a>(&mut self, nodes: impl Iterator<Item = (&'a Node, u32)> + Clone) {
        for are_names in [false, true] {
            let due =
                nodes.clone().filter(|it| matches!(it.0.kind, NodeKind::Local(_)) == are_names);
            due.for_each(|(node, to)| self.expression(node, To::Register(to)));
        }
    }

    /// Where the value of a name or a constant is.
    fn known(&mut self, node: &Node) -> Option<Operand> {
        Some(match node.kind {
            NodeKind::Local(slot) => self.place(Place::Local(slot)),
            NodeKind::Captured(index) => self.place(Place::Captured(index)),
            NodeKind::Member(index) => self.place(Place::Member(index)),
            _ => self.constant(constant(node, 3)?),
        })
    }

    fn compute(&mut self, node: &Node, to: u32) {
        let span = node.span;
        let places = |nodes: &[Node]| nodes.iter().map(|it| it.span).collect();
        match &node.kind {
            NodeKind::Tuple(parts) => self.new_row(Op::Row(Row::Tuple), to, parts, span),
            NodeKind::List(items) => self.new_row(Op::Row(Row::List), to, items, span),
            _ if is_list(node) => {
                self.emit_raw(Op::NewList, [to, 0, 0], [span; 3]);
                self.push_items(node, to);
            }
            NodeKind::Chain(first, links) => self.chain(first, links, to),
            NodeKind::Power(parts) => {
                let operands = parts.each_ref().map(|it| self.operand(it));
                self.emit(Op::Power, to, operands, span);
            }
            NodeKind::Negate(operand) => {
                let operand = self.operand(operand);
                self.emit(Op::Negate, to, [operand, UNUSED], span);
            }
            NodeKind::Index(parts) => self.index(&parts[0], &parts[1], to),
            NodeKind::Compare(..) | NodeKind::Not(_) | NodeKind::And(_) | NodeKind::Or(_) => {
                let otherwise = self.condition(node, false);
                self.branches(otherwise, To::Register(to), |this, truth| {
                    this.load_truth(to, truth)
                });
            }
            NodeKind::Literal(literal) => {
                self.operation(Operation::Literal(literal.clone()), to, &[], [span; 3]);
            }
            NodeKind::Format(pieces) => {
                let (first, format) = (self.row(pieces.iter()), Operation::Format(places(pieces)));
                self.operation_on(format, to, first, pieces.len(), [span; 3]);
            }
            NodeKind::PlusMinus(items) => {
                let (first, switch) = (self.row(items.iter()), Operation::PlusMinus(places(items)));
                self.operation_on(switch, to, first, items.len(), [span; 3]);
            }
            NodeKind::Braces(sides) => {
                let items = Vec::from_iter(sides.iter().flat_map(|side| &side.items));
                let first = self.registers(items.len());
                for (item, at) in items.iter().zip(first..) {
                    match &item.kind {
                        NodeKind::Generator(generator) => self.listed(generator, None, at),
                        _ => self.expression(item, To::Register(at)),
                    }
                }
                let braces = Operation::Braces {
                    places: items.iter().map(|it| it.span).collect(),
                    left_count: sides[0].items.len(),
                    passes: sides.each_ref().map(|side| side.has_pass),
                };
                self.operation_on(braces, to, first, items.len(), [span; 3]);
            }
            NodeKind::Nimber(size) => {
                let first = self.in_new_register(size);
                self.operation_on(Operation::Nimber, to, first, 1, [size.span; 3]);
            }
            NodeKind::Range { .. } if let Some((bounds, end)) = bounds(node) => {
                let first = self.row(bounds.iter().copied());
                let spans = [span, bounds[0].span, bounds[bounds.len() - 1].span];
                self.operation_on(Operation::Range(end), to, first, bounds.len(), spans);
            }
            NodeKind::Lambda(lambda, places) => {
                let captures = self.places(places);
                self.operation(Operation::Closure(lambda.clone()), to, &captures, [span; 3]);
            }
            NodeKind::Generator(generator) => {
                let source = self.operand(&generator.comprehension.source);
                self.new_generator(generator, source, to);
            }
            _ => {
                self.statement(node);
                self.emit_raw(Op::Clear, [to, 0, 0], [span; 3]);
            }
        }
    }

    pub(super) fn places(&mut self, places: &[Place]) -> Vec<Operand> {
        places.iter().map(|&place| self.place(place)).collect()
    }

    pub(super) fn new_row(&mut self, op: Op, to: u32, parts: &[Node], span: Span) {
        let first = self.row(parts.iter());
        self.emit_raw(op, [to, first, parts.len().strict_as()], [span; 3]);
    }

    fn chain(&mut self, first: &Node, links: &[Link<Operator>], to: u32) {
        let mut total = self.operand(first);
        for link in links {
            let (op, with_word) = match link.operator {
                Operator::Add => (Op::Add, Some(Op::AddWord)),
                Operator::Subtract => (Op::Subtract, Some(Op::SubtractWord)),
                Operator::Multiply => (Op::Multiply, Some(Op::MultiplyWord)),
                Operator::FloorDivide => (Op::FloorDivide, Some(Op::FloorDivideWord)),
                Operator::Remainder => (Op::Remainder, Some(Op::RemainderWord)),
                other => (Op::Binary(other), None),
            };
            let span = first.span.to(link.operand.span);
            self.scoped(|this| match with_word.zip(this.immediate(&link.operand)) {
                Some((op, word)) => this.emit_with(op, to, total, word, span),
                None => {
                    let operand = this.operand(&link.operand);
                    this.emit(op, to, [total, operand], span)
                }
            });
            self.uses.overwrite(to);
            total = to;
        }
    }

    /// A constant that an instruction has room for.
    fn immediate(&self, node: &Node) -> Option<u32> {
        self.constant_value(node)?.as_word()?.try_into().ok()
    }

    fn index(&mut self, subject: &Node, index: &Node, to: u32) {
        let operand = self.operand(subject);
        let Some((bounds, end)) = bounds(index) else {
            let key = self.operand(index);
            let at = self.emit(Op::Index, to, [operand, key], subject.span);
            self.code.spans[at][1] = index.span;
            return;
        };
        let first = self.row(bounds.iter().copied());
        let at = self.emit_with(Op::Slice(end), to, operand, first, subject.span);
        self.code.spans[at] = [subject.span, bounds[0].span, bounds[bounds.len() - 1].span];
    }

    /// Tests a condition. It gives the jumps that are taken if that has this truth, and otherwise goes on.
    pub(super) fn condition(&mut self, node: &Node, truth: bool) -> Label {
        self.scoped(|this| match &node.kind {
            NodeKind::Not(operand) => this.condition(operand, !truth),
            NodeKind::And(operands) => {
                this.junction(operands.len(), false, truth, |this, at, truth| {
                    this.condition(&operands[at], truth)
                })
            }
            NodeKind::Or(operands) => {
                this.junction(operands.len(), true, truth, |this, at, truth| {
                    this.condition(&operands[at], truth)
                })
            }
            NodeKind::Compare(first, links) => {
                let mut left = (this.operand(first), first.span);
                this.junction(links.len(), false, truth, |this, at, truth| {
                    vec![this.comparison(&mut left, &links[at], truth)]
                })
            }
            _ => {
                let value = this.operand(node);
                vec![this.emit(Op::JumpOn(truth), 0, [value, UNUSED], node.span)]
            }
        })
    }

    /// The same for several conditions, of which the first with the `decisive` truth settles the whole.
    fn junction(
        &mut self,
        count: usize,
        decisive: bool,
        truth: bool,
        mut condition: impl FnMut(&mut Self, usize, bool) -> Label,
    ) -> Label {
        let mut settled =
            Vec::from_iter((0..count - 1).flat_map(|at| condition(self, at, decisive)));
        let mut last = condition(self, count - 1, truth);
        if truth == decisive {
            last.append(&mut settled);
        }
        self.land(settled);
        last
    }

    /// One link of a chain of comparisons, whose right side becomes the left side of the next.
    pub(super) fn comparison(
        &mut self,
        left: &mut (Operand, Span),
        link: &Link<Comparison>,
        truth: bool,
    ) -> usize {
        let right = (self.operand(&link.operand), link.operand.span);
        let (operand, span) = std::mem::replace(left, right);
        let (test, span) = (Test::new(link.operator, truth), span.to(right.1));
        match self.immediate(&link.operand) {
            Some(word) => self.emit_with(Op::JumpIfWord(test), 0, operand, word, span),
            None => self.emit(Op::JumpIf(test), 0, [operand, right.0], span),
        }
    }
}

/// The one or two bounds of a range.
pub(super) fn bounds(node: &Node) -> Option<(Vec<&Node>, End)> {
    let NodeKind::Range { start, end, inclusive } = &node.kind else { return None };
    Some(match end {
        Some(end) => (vec![start, end], if *inclusive { End::Included } else { End::Excluded }),
        None => (vec![start], End::Open),
    })
}

/// The value of a constant, or of rows of constants that are nested at most so deep.
pub(super) fn constant(node: &Node, depth: u32) -> Option<Value> {
    let all = |nodes: &[Node]| -> Option<Vec<_>> {
        nodes.iter().map(|it| constant(it, depth.checked_sub(1)?)).collect()
    };
    match &node.kind {
        NodeKind::Constant(value) => Some(value.clone()),
        NodeKind::Global(global) => Some(global.value().clone()),
        NodeKind::Negate(operand) if let NodeKind::Constant(Value::Int(word)) = operand.kind => {
            Some(Value::Int(-word))
        }
        NodeKind::Tuple(parts) => all(parts).map(Value::tuple),
        NodeKind::List(items) => all(items).map(Value::list),
        _ => None,
    }
}
