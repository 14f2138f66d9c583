//! Visiting the items of a list as its code makes them, without building the list.

use cgt_runtime::store::budget::{Budgeted, descend};

use super::word::BATCH;
use super::{Frame, Machine, Result, Slots};
use crate::sequence::each_turn;
use crate::syntax::ast::Operator;
use crate::tree::{Node, NodeKind};
use crate::value::{Function, Items, Value};

/// The most integers in an item that needs no allocation.
const MOST_WORDS: usize = 4;

/// An item of a list.
pub enum Item<'a> {
    Words(Brackets, &'a [i64]),
    Other(Value),
}

/// What some integers are written in.
#[derive(Clone, Copy)]
pub enum Brackets {
    None,
    Tuple,
    List,
}

impl Item<'_> {
    #[inline(always)]
    pub fn value(self) -> Value {
        match self {
            Self::Other(value) => value,
            Self::Words(Brackets::None, words) => Value::Int(words[0]),
            Self::Words(brackets, words) => brackets.around(words.iter().copied()),
        }
    }
}

impl Brackets {
    pub fn around(self, mut words: impl Iterator<Item = i64>) -> Value {
        match self {
            Self::None => words.next().map(Value::Int).unwrap_or_default(),
            Self::Tuple => Value::tuple(Items::from_iter(words.map(Value::Int))),
            Self::List => Value::List(Items::from_iter(words.map(Value::Int)).into()),
        }
    }
}

/// The nodes that have to be words if an item is to need no allocation.
#[inline(always)]
fn parts(item: &Node) -> Option<(Brackets, &[Node])> {
    match &item.kind {
        NodeKind::Tuple(parts) if (1..=MOST_WORDS).contains(&parts.len()) => {
            Some((Brackets::Tuple, parts))
        }
        NodeKind::List(parts) if (1..=MOST_WORDS).contains(&parts.len()) => {
            Some((Brackets::List, parts))
        }
        NodeKind::Chain(..) | NodeKind::Local(_) => {
            Some((Brackets::None, std::slice::from_ref(item)))
        }
        _ => None,
    }
}

impl Machine {
    /// Calls a function. If its code makes a list, each item is visited instead; any other result is
    /// returned.
    pub fn stream(
        &mut self,
        f: &Value,
        mut slots: Slots,
        visit: &mut impl FnMut(&mut Self, Item) -> Result<()>,
    ) -> Result<Option<Value>> {
        let (lambda, captures) = match f {
            Value::Function(function)
                if let Function::Closure(lambda, captures) = &**function
                    && !lambda.is_library
                    && is_list(&lambda.body) =>
            {
                (lambda, captures)
            }
            _ => return self.invoke(f, &mut slots, None).map(Some),
        };
        self.arrange(lambda, &mut slots, captures, None, None)?;
        let frame = &mut Frame { slots: &mut slots, captures, group: None };
        self.bind_patterns(lambda, lambda.parameters.len(), frame)?;
        descend(self, |this| this.each_item(&lambda.body, frame, visit))?;
        Ok(None)
    }

    fn each_item(
        &mut self,
        list: &Node,
        frame: &mut Frame,
        visit: &mut impl FnMut(&mut Self, Item) -> Result<()>,
    ) -> Result<()> {
        match &list.kind {
            NodeKind::List(items) => items.iter().try_for_each(|it| self.item(it, frame, visit)),
            NodeKind::ListComprehension(code) => {
                each_turn(self, code, frame, visit).map_err(|error| error.or_at(list.span))
            }
            NodeKind::Chain(first, links) => {
                let mut lists = [&**first].into_iter().chain(links.iter().map(|it| &it.operand));
                lists.try_for_each(|list| self.each_item(list, frame, visit))
            }
            NodeKind::If(parts) => {
                let branch = if self.test(&parts[0], frame)? { 1 } else { 2 };
                self.each_item(&parts[branch], frame, visit)
            }
            NodeKind::Block(statements, value) => {
                self.execute_all(statements, frame)?;
                self.each_item(value, frame, visit)
            }
            _ => unreachable!("`is_list` knows no other"),
        }
    }

    #[inline(always)]
    pub fn item(
        &mut self,
        item: &Node,
        frame: &mut Frame,
        visit: &mut impl FnMut(&mut Self, Item) -> Result<()>,
    ) -> Result<()> {
        let mut words = [0; MOST_WORDS];
        let item = match parts(item) {
            Some((brackets, parts))
                if parts
                    .iter()
                    .zip(&mut words)
                    .all(|(part, word)| frame.word(part).map(|it| *word = it).is_some()) =>
            {
                Item::Words(brackets, &words[..parts.len()])
            }
            _ => Item::Other(self.eval(item, frame)?),
        };
        visit(self, item)
    }

    /// Visits the item for each value of a counter, in this slot, for as long as it is made of words.
    #[inline(always)]
    pub fn items_of_words(
        &mut self,
        item: &Node,
        (slot, counts): (usize, &mut std::ops::Range<i64>),
        frame: &Frame,
        visit: &mut impl FnMut(&mut Self, Item) -> Result<()>,
    ) -> Result<()> {
        let Some((brackets, parts)) = parts(item).filter(|_| counts.size_hint().0 >= 8) else {
            return Ok(());
        };
        let mut columns = [[0; BATCH]; MOST_WORDS];
        while let length @ 1.. = counts.size_hint().0.min(BATCH)
            && parts.iter().zip(&mut columns).all(|(part, column)| {
                frame.column(part, (slot, counts.start), &mut column[..length]).is_some()
            })
        {
            for turn in 0..length {
                self.budget().tick()?;
                let words = columns.each_ref().map(|column| column[turn]);
                visit(self, Item::Words(brackets, &words[..parts.len()]))?;
            }
            counts.start += length as i64;
        }
        Ok(())
    }
}

/// Whether a node's value is sure to be a list.
fn is_list(node: &Node) -> bool {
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
