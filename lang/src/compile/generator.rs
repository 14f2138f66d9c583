//! Compiling generators. One that is written where it is read runs in the reader's frame if it can, so that it costs
//! no more than a loop, and a recursion through it takes none of the processor's stack.

use std::rc::Rc;

use super::loops::Source;
use super::{Compiler, Label, Names, Op, Operand, Operation, To, UNUSED};
use crate::sequence::{Reach, has_one_loop};
use crate::tree::{CallSite, Generator};
use crate::vm::native::Builtin;

/// The builtins that make a list of the items of their first argument, as braces do.
const LISTING: &[&str] =
    &["flatten", "impartial", "list", "mex", "nim_sum", "reverse", "sort", "tuple"];
/// Those that look at each item once. They get a list only if it is short.
const READING: &[&str] = &["dict", "join", "max", "min", "product", "set", "tally", "unique"];
const SHORT_BITS: u8 = 8;

/// Whether a builtin can be given the list of a generator's items in its place, and if so, the most bits in their number.
pub(super) fn takes_list(builtin: &str, generator: &Generator) -> Option<Option<u8>> {
    let is_read = READING.contains(&builtin) && has_one_loop(generator);
    (is_read || LISTING.contains(&builtin)).then_some(is_read.then_some(SHORT_BITS))
}

impl Compiler {
    /// The code that a generator has for itself.
    pub(super) fn generator_body(&mut self, generator: &Generator) {
        let (code, span, list) = (&generator.comprehension, generator.origin.span, self.register());
        self.emit_raw(Op::NewResult, [list, 0, 0], [span; 3]);
        self.uses.set_argument(0, false);
        self.push_turns(code, &Source::Items(0, code.source.span), None, list, span);
        self.emit(Op::Return, 0, [list, UNUSED], span);
    }

    pub(super) fn new_generator(&mut self, generator: &Rc<Generator>, source: Operand, to: u32) {
        let inputs = [vec![source], self.places(&generator.captures)].concat();
        let (span, source) = (generator.origin.span, generator.comprehension.source.span);
        self.operation(Operation::Generator(generator.clone()), to, &inputs, [span, source, span]);
    }

    /// The list of its items if its source is short enough, and otherwise the generator.
    pub(super) fn listed(&mut self, generator: &Rc<Generator>, bits: Option<u8>, to: u32) {
        let span = generator.origin.span;
        let inline = |this: &mut Self, source: &Source| {
            this.emit_raw(Op::NewList, [to, 0, 0], [span; 3]);
            this.push_turns(&generator.comprehension, source, Some(Reach::Whole), to, span);
        };
        self.inline_or_lazy(generator, bits, to, inline, |_| ());
    }

    /// A call of `sum`.
    pub(super) fn sum(
        &mut self,
        builtin: &'static Builtin,
        site: &Rc<CallSite>,
        generator: &Rc<Generator>,
        to: u32,
    ) {
        let (code, span, reach) =
            (&generator.comprehension, generator.origin.span, Some(Reach::Whole));
        let inline = |this: &mut Self, source: &Source| {
            this.total(to, |this| this.push_turns(code, source, reach, to, span));
        };
        self.inline_or_lazy(generator, None, to, inline, |this| {
            this.call_builtin_on(builtin, site, to, to)
        });
    }

    /// A call of `any` or `all`, which ends at the first item that decides it.
    pub(super) fn quantifier(
        &mut self,
        builtin: &'static Builtin,
        site: &Rc<CallSite>,
        generator: &Rc<Generator>,
        to: u32,
    ) {
        let decisive = builtin.name == "any";
        let (code, span, reach) =
            (&generator.comprehension, generator.origin.span, Some(Reach::Part));
        let inline = |this: &mut Self, source: &Source| {
            let (outer, state, mut ends) =
                (this.loops.len(), this.start_loop(source, reach), Label::new());
            this.comprehension(code, source, state, reach, span, &mut |this| {
                let undecided = this.condition(&code.item, !decisive);
                for index in (outer..this.loops.len()).rev() {
                    this.emit_raw(Op::Leave, [0, this.loops[index], 0], [span; 3]);
                }
                this.load_truth(to, decisive);
                ends.push(this.jump());
                this.land(undecided);
            });
            this.load_truth(to, !decisive);
            this.land(ends);
        };
        self.inline_or_lazy(generator, None, to, inline, |this| {
            this.call_builtin_on(builtin, site, to, to)
        });
    }

    /// Evaluates the source of a generator. Then it runs inline, or else is put in `to` for the `lazy` code.
    fn inline_or_lazy(
        &mut self,
        generator: &Rc<Generator>,
        bits: Option<u8>,
        to: u32,
        inline: impl Fn(&mut Self, &Source),
        lazy: impl Fn(&mut Self),
    ) {
        self.scoped(|this| {
            let source =
                this.source(&generator.comprehension.source, &generator.comprehension.target);
            let is_long = this.jump_unless_short(&source, bits);
            this.branches(vec![is_long], To::Register(to), |this, is_short| {
                this.scoped(|this| {
                    if is_short {
                        let captures =
                            Some(generator.captures.iter().map(|&it| this.capture(it)).collect());
                        let outer = std::mem::replace(
                            &mut this.names,
                            Names { slots: Vec::new(), captures },
                        );
                        inline(this, &source);
                        this.names = outer;
                    } else {
                        let source = this.source_value(&source);
                        this.new_generator(generator, source, to);
                        lazy(this);
                    }
                });
            });
        });
    }
}
