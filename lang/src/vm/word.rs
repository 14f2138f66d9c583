//! Machine words and simple tests, which are most of what rules compute. All this has no effect and
//! cannot fail: on anything else it gives up, and the general evaluator starts afresh.

use super::Frame;
use crate::operators::admits;
use crate::syntax::ast::{Comparison, Operator};
use crate::tree::{Link, Node, NodeKind};
use crate::value::Value;

/// How many turns of a loop are worked out at once.
pub const BATCH: usize = 64;

impl Frame<'_> {
    #[inline(always)]
    pub fn word(&self, node: &Node) -> Option<i64> {
        let leaf = match &node.kind {
            NodeKind::Local(slot) | NodeKind::LastUse(slot) => &self.slots[*slot],
            NodeKind::Constant(value) => value,
            _ => return self.inner_word(node),
        };
        leaf.as_word()
    }

    fn inner_word(&self, node: &Node) -> Option<i64> {
        let leaf = match &node.kind {
            NodeKind::Chain(first, links) => return self.chain_of_words(first, links),
            NodeKind::Captured(index) => &self.captures[*index],
            NodeKind::Global(global) => global.value(),
            NodeKind::Index(operands) => match self.named(&operands[0])? {
                Value::List(items) | Value::Tuple(items) => {
                    items.get(usize::try_from(self.word(&operands[1])?).ok()?)?
                }
                _ => return None,
            },
            _ => return None,
        };
        leaf.as_word()
    }

    #[inline(always)]
    fn chain_of_words(&self, first: &Node, links: &[Link<Operator>]) -> Option<i64> {
        let mut total = self.word(first)?;
        for link in links {
            total = on_words(link.operator, total, self.word(&link.operand)?)?;
        }
        Some(total)
    }

    /// The value of a name or a constant.
    #[inline(always)]
    fn named<'a>(&'a self, node: &'a Node) -> Option<&'a Value> {
        match node.kind {
            NodeKind::LastUse(slot) => Some(&self.slots[slot]),
            NodeKind::Global(ref global) => Some(global.value()),
            _ => self.peek(node),
        }
    }

    /// Compares two words, two players, or a letter of a string with another.
    #[inline(always)]
    pub fn truth(
        &self,
        first: &Node,
        Link { operator, operand }: &Link<Comparison>,
    ) -> Option<bool> {
        let order = match (&first.kind, self.named(operand)) {
            (_, Some(Value::Player(b)))
                if let (Value::Player(a), Comparison::Equal | Comparison::NotEqual) =
                    (self.named(first)?, operator) =>
            {
                a.cmp(b)
            }
            (NodeKind::Index(operands), Some(Value::String(b)))
                if let Value::String(text) = self.named(&operands[0])? =>
            {
                let place = text.place(self.word(&operands[1])?.try_into().ok()?)?;
                text.as_bytes()[place].iter().cmp(b.as_bytes())
            }
            _ => self.word(first)?.cmp(&self.word(operand)?),
        };
        Some(admits(*operator, Some(order)))
    }

    /// The words of a node as a counter, in this slot, runs up from `first`. Each operator is
    /// looked at once for the whole column.
    pub fn column(
        &self,
        node: &Node,
        (slot, first): (usize, i64),
        column: &mut [i64],
    ) -> Option<()> {
        match &node.kind {
            NodeKind::Local(it) | NodeKind::LastUse(it) if *it == slot => {
                column.iter_mut().zip(0..).for_each(|(word, turn)| *word = first + turn);
            }
            NodeKind::Chain(start, links) => {
                self.column(start, (slot, first), column)?;
                let operands = &mut [0; BATCH][..column.len()];
                for link in links {
                    self.column(&link.operand, (slot, first), operands)?;
                    let mut pairs = column.iter_mut().zip(&*operands);
                    match link.operator {
                        Operator::Add => {
                            pairs.try_for_each(|(a, b)| a.checked_add(*b).map(|it| *a = it))
                        }
                        Operator::Subtract => {
                            pairs.try_for_each(|(a, b)| a.checked_sub(*b).map(|it| *a = it))
                        }
                        other => {
                            pairs.try_for_each(|(a, b)| on_words(other, *a, *b).map(|it| *a = it))
                        }
                    }?;
                }
            }
            NodeKind::Index(_) => return None,
            _ => column.fill(self.word(node)?),
        }
        Some(())
    }
}

/// The result, if it is a word too.
#[inline(always)]
pub fn on_words(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Divide if b > 0 && a % b == 0 => Some(a / b),
        Operator::Remainder if b > 0 => Some(a.rem_euclid(b)),
        Operator::FloorDivide if b > 0 => Some(a.div_euclid(b)),
        _ => None,
    }
}
