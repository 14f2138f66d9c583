//! Compiling loops. One over a range or an `enumerate` counts, and makes no such value.

use std::rc::Rc;

use az::StrictAs;

use super::expression::bounds;
use super::{Compiler, End, Label, Op, Operand, Operation, UNUSED};
use crate::sequence::Reach;
use crate::source::Span;
use crate::tree::{CallSite, Clause, Comprehension, Node, NodeKind, Target};
use crate::value::Value;
use crate::vm::native::Builtin;

/// The most turns of a loop over constants that are written out, one after another.
const MOST_UNROLLED: usize = 8;

/// What a loop runs over, once that has been evaluated.
pub(super) enum Source {
    Items(Operand, Span),
    /// It has the places of the range and of its bounds.
    Range([Operand; 2], End, [Span; 3]),
    /// The argument of this call of `enumerate`, whose pairs the loop takes apart.
    Enumerated(Operand, Rc<CallSite>, &'static Builtin),
}

impl Compiler {
    pub(super) fn source(&mut self, node: &Node, target: &Target) -> Source {
        match (&node.kind, target) {
            _ if let Some((bounds, end @ (End::Included | End::Excluded))) = bounds(node) => {
                let operands = [0, 1].map(|at| self.operand(bounds[at]));
                Source::Range(operands, end, [node.span, bounds[0].span, bounds[1].span])
            }
            (NodeKind::Call(site), Target::Tuple(pair))
                if let ([items], [], 2) =
                    (&site.arguments[..], &site.names[..], pair.parts.len())
                    && let Some(builtin) =
                        self.builtin_at(site).filter(|it| it.name == "enumerate") =>
            {
                Source::Enumerated(self.operand(items), site.clone(), builtin)
            }
            _ => Source::Items(self.operand(node), node.span),
        }
    }

    /// Makes the value that a source stands for.
    pub(super) fn source_value(&mut self, source: &Source) -> Operand {
        let to = self.register();
        match source {
            Source::Items(items, _) => return *items,
            Source::Range(bounds, end, spans) => {
                self.operation(Operation::Range(*end), to, bounds, *spans)
            }
            Source::Enumerated(items, site, builtin) => {
                self.call_builtin_on(builtin, site, *items, to)
            }
        }
        to
    }

    /// A jump that is taken unless a source is finite, and has at most 2^`bits` items if that is given.
    pub(super) fn jump_unless_short(&mut self, source: &Source, bits: Option<u8>) -> usize {
        let (op, operands): (fn(u8) -> Op, _) = match *source {
            Source::Items(items, _) | Source::Enumerated(items, ..) => {
                (Op::JumpUnlessShort, [items, UNUSED])
            }
            Source::Range(bounds, ..) => (Op::JumpUnlessNear, bounds),
        };
        self.emit(op(bits.unwrap_or(u8::MAX)), 0, operands, Span::NOWHERE)
    }

    /// Gives the first of the registers of the loop. An `enumerate` counts in a third.
    pub(super) fn start_loop(&mut self, source: &Source, reach: Option<Reach>) -> u32 {
        let state = self.registers(2);
        match *source {
            Source::Items(items, span) => {
                _ = self.emit(Op::Iterate(reach), state, [items, UNUSED], span)
            }
            Source::Range(bounds, end, spans) => {
                let at = self.emit(Op::Count(end), state, bounds, spans[0]);
                self.code.spans[at] = spans;
                self.emit_raw(Op::Iterate(reach), [state, state, 0], [spans[0]; 3]);
            }
            Source::Enumerated(items, ref site, _) => {
                self.emit(Op::Iterate(reach), state, [items, UNUSED], site.arguments[0].span);
                let (count, start) = (self.register(), self.constant(Value::Int(-1)));
                self.load(count, start);
            }
        }
        state
    }

    /// The rest of a comprehension whose first loop has started, round the code for one item.
    pub(super) fn comprehension(
        &mut self,
        code: &Comprehension,
        source: &Source,
        state: u32,
        reach: Option<Reach>,
        span: Span,
        item: &mut dyn FnMut(&mut Self),
    ) {
        self.turns(state, span, |this, first| {
            this.bind_item(source, state, &code.target, first);
            this.clauses(&code.clauses, reach, span, item)
        });
    }

    /// Gives the jumps that skip to the next turn.
    fn clauses(
        &mut self,
        clauses: &[Clause],
        reach: Option<Reach>,
        span: Span,
        item: &mut dyn FnMut(&mut Self),
    ) -> Label {
        let mut skips = Label::new();
        for (index, clause) in clauses.iter().enumerate() {
            match clause {
                Clause::Let(target, value) => self.assign(target, value),
                Clause::If(condition) => skips.extend(self.condition(condition, false)),
                Clause::For(target, source) => {
                    let (source, rest) = (self.source(source, target), &clauses[index + 1..]);
                    if let Some(constants) = self.few_constants(&source) {
                        for constant in constants {
                            self.scoped(|this| {
                                this.bind(target, constant);
                                let skips = this.clauses(rest, reach, span, item);
                                this.land(skips);
                            });
                        }
                        return skips;
                    }
                    let state = self.start_loop(&source, reach);
                    self.turns(state, span, |this, element| {
                        this.bind_item(&source, state, target, element);
                        this.clauses(rest, reach, span, item)
                    });
                    return skips;
                }
            }
        }
        item(self);
        skips
    }

    /// The items of a source, if a loop over it is to be unrolled, as one over the directions on a board is.
    fn few_constants(&mut self, source: &Source) -> Option<Vec<Operand>> {
        let &Source::Items(items, _) = source else { return None };
        let (Value::List(row) | Value::Tuple(row)) = self.constant_at(items)?.clone() else {
            return None;
        };
        let is_few = row.len() <= MOST_UNROLLED && self.has_room();
        is_few.then(|| row.iter().map(|item| self.constant(item.clone())).collect())
    }

    pub(super) fn bind_item(&mut self, source: &Source, state: u32, target: &Target, item: u32) {
        let (Source::Enumerated(..), Target::Tuple(pair)) = (source, target) else {
            return self.bind(target, item);
        };
        self.emit_raw(Op::AddWord, [state + 2, state + 2, 1], [pair.span; 3]);
        pair.parts.iter().zip([state + 2, item]).for_each(|(part, at)| self.bind(part, at));
    }

    /// The turns of a loop that has started. The body gets the register of the item, and gives the jumps that skip to the next turn.
    pub(super) fn turns(
        &mut self,
        state: u32,
        span: Span,
        body: impl FnOnce(&mut Self, u32) -> Label,
    ) {
        let entry = self.jump();
        self.uses.loop_depth += 1;
        self.loops.push(state);
        self.scoped(|this| {
            let item = this.register();
            let skips = body(this, item);
            this.land(skips.into_iter().chain([entry]));
            this.emit_raw(Op::Next, [item, state, (entry + 1).strict_as()], [span; 3]);
        });
        self.loops.pop();
        self.uses.loop_depth -= 1;
    }
}
