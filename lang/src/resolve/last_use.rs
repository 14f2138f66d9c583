//! Finds the last use of each local of a function, by a walk against the order of evaluation.

use std::rc::Rc;

use cgt_runtime::store::budget::with_stack;
use rustc_hash::FxHashSet;

use crate::tree::{Clause, Node, NodeKind, Place};

pub fn mark(body: &mut Node) {
    Walk { read: FxHashSet::default(), trail: Vec::new(), loops: 0 }.node(body);
}

struct Walk {
    /// The slots that are read later, and the order in which they were met.
    read: FxHashSet<usize>,
    trail: Vec<usize>,
    /// How many loops lie round this place. In a loop, no use is the last.
    loops: usize,
}

impl Walk {
    fn node(&mut self, node: &mut Node) {
        use NodeKind::*;
        with_stack(|| match &mut node.kind {
            &mut Local(slot) => {
                if self.reads(slot) && self.loops == 0 {
                    node.kind = LastUse(slot);
                }
            }
            Constant(_) | LastUse(_) | Captured(_) | Global(_) | Member(_) | Literal(..) => {}
            Format(all) | Tuple(all) | List(all) | PlusMinus(all) | And(all) | Or(all) => {
                self.all(all)
            }
            Nimber(one) | Negate(one) | Not(one) | Assert(one) | Show(one) | Deep(one) => {
                self.node(one)
            }
            Power(two) | Index(two) => self.all(&mut **two),
            Braces(sides) => self.all(sides.iter_mut().flat_map(|side| &mut side.items)),
            Chain(first, links) | GameChain(first, links) => {
                self.all(
                    [&mut **first].into_iter().chain(links.iter_mut().map(|it| &mut it.operand)),
                );
            }
            Compare(first, links) => {
                self.all(
                    [&mut **first].into_iter().chain(links.iter_mut().map(|it| &mut it.operand)),
                );
            }
            Range { start, end, .. } => {
                self.all([&mut **start].into_iter().chain(end.as_deref_mut()))
            }
            Call(site) => self.all([&mut site.callee].into_iter().chain(&mut site.arguments)),
            Block(statements, value) => self.all(statements.iter_mut().chain([&mut **value])),
            Let(binding) => self.node(&mut binding.1),
            Lambda(_, places) => self.captures(places),
            LetRec(code, _) => self.captures(&code.captures),
            Generator(code) => {
                self.captures(&code.captures);
                self.node(&mut Rc::get_mut(code).expect("it is new").comprehension.source);
            }
            If(parts) => {
                let [condition, then, otherwise] = &mut **parts;
                // What only one branch reads is not read after the other.
                let mark = self.trail.len();
                self.node(then);
                let in_then = self.trail.split_off(mark);
                in_then.iter().for_each(|slot| _ = self.read.remove(slot));
                self.node(otherwise);
                in_then.into_iter().for_each(|slot| _ = self.reads(slot));
                self.node(condition);
            }
            For(parts) => self.repeated(&mut parts.1, [&mut parts.2]),
            ListComprehension(code) => {
                let clauses = code.clauses.iter_mut().map(|clause| match clause {
                    Clause::For(_, node) | Clause::Let(_, node) | Clause::If(node) => node,
                });
                self.repeated(&mut code.source, clauses.chain([&mut code.item]));
            }
        });
    }

    fn all<'a>(
        &mut self,
        nodes: impl IntoIterator<Item = &'a mut Node, IntoIter: DoubleEndedIterator>,
    ) {
        nodes.into_iter().rev().for_each(|node| self.node(node));
    }

    fn repeated<'a>(&mut self, source: &mut Node, body: impl IntoIterator<Item = &'a mut Node>) {
        self.loops += 1;
        body.into_iter().for_each(|node| self.node(node));
        self.loops -= 1;
        self.node(source);
    }

    fn captures(&mut self, places: &[Place]) {
        for place in places {
            if let Place::Local(slot) = place {
                self.reads(*slot);
            }
        }
    }

    /// Notes a read, and says whether it is the last.
    fn reads(&mut self, slot: usize) -> bool {
        let is_last = self.read.insert(slot);
        self.trail.extend(is_last.then_some(slot));
        is_last
    }
}
