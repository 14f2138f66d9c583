//! Dots, which stand for the `progression` of the three items before them.

use super::Resolver;
use crate::diagnostic::Diagnostic;
use crate::source::Span;
use crate::syntax::ast::{self, Expr, ExprKind, Operator};
use crate::tree::{CallSite, Link, Node, NodeKind};
use crate::value::Value;

pub fn is_dots(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Dots)
}

pub fn misplaced(span: Span) -> Diagnostic {
    Diagnostic::error(span, "dots come last, after at least three items")
        .with_help("write `{0, 1, 2, ... |}`, `[1, 2, 4, ...]` or `1/2 + 1/4 + 1/8 + ...`")
}

impl Resolver<'_> {
    /// The items, in which any dots at the end and the three before them have become one sequence.
    pub(super) fn items(&mut self, items: &[&Expr]) -> Vec<Node> {
        let (items, dots) = match items {
            [items @ .., dots] if is_dots(dots) && items.len() >= 3 => (items, Some(dots.span)),
            _ => (items, None),
        };
        let nodes = items.iter().map(|item| self.expression(item)).collect();
        match dots {
            Some(dots) => self.continued(nodes, dots, None),
            None => nodes,
        }
    }

    pub(super) fn list(&mut self, items: &[Expr], span: Span) -> NodeKind {
        let nodes = self.items(&Vec::from_iter(items));
        if nodes.len() == items.len() { NodeKind::List(nodes.into()) } else { joined(nodes, span) }
    }

    /// The `sum` of the terms of a chain that ends in dots, each with its sign.
    pub(super) fn series(
        &mut self,
        first: &Expr,
        links: &[ast::Link<Operator>],
        span: Span,
    ) -> NodeKind {
        let (dots, links) = links.split_last().expect("a chain has a link");
        if links.len() < 2 || !matches!(dots.operator, Operator::Add | Operator::Subtract) {
            return self.refuse(misplaced(dots.operand.span));
        }
        let mut terms = vec![self.expression(first)];
        for link in links {
            let term = self.expression(&link.operand);
            terms.push(match link.operator {
                Operator::Add => term,
                _ => Node { span: link.span.to(term.span), kind: NodeKind::Negate(term.into()) },
            });
        }
        // The sign before the dots either goes on with the signs as written, or has to be that of the next term.
        let sign = |back: usize| {
            links.len().checked_sub(back).map_or(Operator::Add, |at| links[at].operator)
        };
        let goes_on = dots.operator == sign(2) && (sign(1) == sign(2) || sign(1) == sign(3));
        let sign = (!goes_on).then(|| Node {
            kind: NodeKind::Constant(Value::Int(if dots.operator == Operator::Add {
                1
            } else {
                -1
            })),
            span: dots.span,
        });
        let terms =
            Node { kind: joined(self.continued(terms, dots.operand.span, sign), span), span };
        self.library_call("sum", vec![terms], span)
    }

    fn continued(&mut self, mut items: Vec<Node>, dots: Span, sign: Option<Node>) -> Vec<Node> {
        let mut last = items.split_off(items.len() - 3);
        last.extend(sign);
        let span = last[0].span.to(dots);
        items.push(Node { kind: self.library_call("progression", last, span), span });
        items
    }

    fn library_call(&mut self, name: &str, arguments: Vec<Node>, span: Span) -> NodeKind {
        let callee = Node { kind: self.library_name(name, span), span };
        NodeKind::Call(
            CallSite { callee, arguments: arguments.into(), names: [].into(), span }.into(),
        )
    }
}

/// The list of some items, and then the sequence that is the last node.
fn joined(mut items: Vec<Node>, span: Span) -> NodeKind {
    let link = items.pop().map(|operand| Link { operator: Operator::Join, operand });
    let list = Node { kind: NodeKind::List(items.into()), span };
    NodeKind::Chain(list.into(), link.into_iter().collect())
}
