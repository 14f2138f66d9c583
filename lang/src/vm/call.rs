//! Calls: matching arguments to parameters, and running a body in a new frame.

use std::rc::Rc;

use cgt_runtime::ruleset::impartial_version;
use cgt_runtime::store::budget::descend;
use smallvec::SmallVec;

use super::{At, Frame, Group, Machine, Result};
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::ruleset::make;
use crate::source::Span;
use crate::tree::{CallSite, Lambda, NodeKind};
use crate::value::{Foreign, Function, Value};
use crate::vm::names::nearest;

/// The arguments of a call, which grow into the slots of its frame.
pub type Slots = SmallVec<[Value; 4]>;

impl Machine {
    #[inline(never)]
    pub(super) fn call(&mut self, site: &CallSite, frame: &mut Frame) -> Result<Value> {
        let callee = match site.callee.kind {
            NodeKind::Member(_) | NodeKind::Constant(_) => Value::Unit,
            _ => self.eval(&site.callee, frame)?,
        };
        let mut slots = Slots::new();
        for argument in &site.arguments {
            slots.push(self.eval(argument, frame)?);
        }
        match &site.callee.kind {
            NodeKind::Constant(Value::Function(function))
                if let Function::Native(native) = **function =>
            {
                descend(self, |this| native.call(this, &mut slots, Some(site)))
            }
            NodeKind::Constant(callee) => self.invoke(callee, &mut slots, Some(site)),
            &NodeKind::Member(index) => {
                self.call_member(frame.running_group(), index, &mut slots, Some(site))
            }
            _ => self.invoke(&callee, &mut slots, Some(site)),
        }
    }

    /// Calls a function from Rust.
    pub fn apply<const N: usize>(&mut self, f: &Value, arguments: [Value; N]) -> Result<Value> {
        self.invoke(f, &mut arguments.into_iter().collect(), None)
    }

    #[inline(never)]
    pub fn invoke(
        &mut self,
        f: &Value,
        slots: &mut Slots,
        site: Option<&CallSite>,
    ) -> Result<Value> {
        let Value::Function(function) = f else {
            return Err(self.not_callable(f, site));
        };
        match &**function {
            Function::Closure(lambda, captures) => {
                self.arrange(lambda, slots, captures, None, site)?;
                let result = self.enter(lambda, &mut Frame { slots, captures, group: None });
                result.map_err(|error| trace(error, lambda, site))
            }
            Function::Member(group, index) => self.call_member(group, *index, slots, site),
            Function::Rust(body) => body(self, slots.pop().unwrap_or_default()),
            Function::Native(native) => descend(self, |this| native.call(this, slots, site)),
            Function::Ruleset(rules) => make(self, &**rules, slots, site),
            Function::Impartial(rules) => self.call_impartial(rules, slots, site),
            Function::Foreign(function) => self.call_foreign(&**function, slots, site),
        }
    }

    #[inline(never)]
    fn call_foreign(
        &mut self,
        function: &dyn Foreign,
        slots: &Slots,
        site: Option<&CallSite>,
    ) -> Result<Value> {
        refuse_names(site, || function.signature())?;
        self.reject_terms(slots, "a function of another language is called on the index")?;
        let run = self.run.take();
        let result = descend(self, |this| function.call(this, slots));
        self.run = run;
        result
    }

    #[inline(never)]
    fn call_impartial(
        &mut self,
        rules: &Value,
        slots: &mut Slots,
        site: Option<&CallSite>,
    ) -> Result<Value> {
        let game = self.invoke(rules, slots, site)?;
        let game = self.form(&game)?;
        Ok(Value::Game(impartial_version(&mut self.store, game)?))
    }

    #[inline(always)]
    fn call_member(
        &mut self,
        group: &Rc<Group>,
        index: usize,
        slots: &mut Slots,
        site: Option<&CallSite>,
    ) -> Result<Value> {
        let (lambda, captures) = (group.lambda(index), group.captures());
        self.arrange(lambda, slots, captures, Some(group), site)?;
        let entry = match self.recall(group, index, &slots[..lambda.parameters.len()]) {
            Ok(entry) => entry,
            Err(known) => return known.map_err(|error| trace(error, lambda, site)),
        };
        let result = self.enter(lambda, &mut Frame { slots, captures, group: Some(group) });
        self.record(group, index, entry, result).map_err(|error| trace(error, lambda, site))
    }

    #[inline(always)]
    fn enter(&mut self, lambda: &Lambda, frame: &mut Frame) -> Result<Value> {
        if !lambda.patterns.is_empty() {
            self.bind_patterns(lambda, lambda.parameters.len(), frame)?;
            // No name stands for the whole of such an argument, so it need not hold its parts.
            lambda.patterns.iter().for_each(|(slot, _)| frame.slots[*slot] = Value::Unit);
        }
        descend(self, |this| this.dispatch(&lambda.body, frame))
    }

    /// Takes apart those of the first `count` arguments that have patterns.
    #[inline(never)]
    pub(super) fn bind_patterns(
        &mut self,
        lambda: &Lambda,
        count: usize,
        frame: &mut Frame,
    ) -> Result<()> {
        let mut patterns = lambda.patterns.iter().filter(|(slot, _)| *slot < count);
        patterns.try_for_each(|(slot, target)| self.bind(target, frame.slots[*slot].clone(), frame))
    }

    /// Turns the arguments as they were given into a frame.
    #[inline(never)]
    pub(super) fn arrange(
        &mut self,
        lambda: &Lambda,
        slots: &mut Slots,
        captures: &[Value],
        group: Option<&Rc<Group>>,
        site: Option<&CallSite>,
    ) -> Result<()> {
        let parameters = &lambda.parameters;
        if slots.len() == parameters.len() && site.is_none_or(|site| site.names.is_empty()) {
            while slots.len() < lambda.frame_size {
                slots.push(Value::Unit);
            }
            return Ok(());
        }
        let signature = Signature {
            text: &lambda.signature,
            names: &parameters
                .iter()
                .map(|it| it.name.as_deref().unwrap_or("_"))
                .collect::<Vec<_>>(),
            positional: parameters.len(),
        };
        let given = signature.distribute(slots, site)?;
        slots.resize(lambda.frame_size, Value::Unit);
        let frame = &mut Frame { slots, captures, group };
        for (slot, (parameter, given)) in parameters.iter().zip(given).enumerate() {
            frame.slots[slot] = match (given, &parameter.default) {
                (Some(value), _) => value,
                (None, Some(default)) => {
                    self.bind_patterns(lambda, slot, frame)?;
                    descend(self, |this| this.eval(default, frame))?
                }
                (None, None) => return Err(signature.missing(slot, site)),
            };
        }
        Ok(())
    }

    #[cold]
    fn not_callable(&mut self, callee: &Value, site: Option<&CallSite>) -> Diagnostic {
        let mut error = self.mismatch("a function", callee);
        if callee.is_game() {
            error = error.with_help("a product is written with `*`");
        } else if callee.is_iterable() {
            error = error.with_help("an index is written in square brackets");
        }
        error.span = site.map(|site| site.callee.span);
        error
    }
}

/// Adds a call to an error's chain. An error inside the library is blamed on the user's call.
#[cold]
#[inline(never)]
fn trace(mut error: Diagnostic, lambda: &Lambda, site: Option<&CallSite>) -> Diagnostic {
    let home = lambda.body.span.source;
    if lambda.is_library && error.span.is_none_or(|span| span.source == home) {
        error.span = site.map(|site| site.span);
        return error;
    }
    match site {
        Some(site) if error.span.is_none() => error.or_at(site.span),
        Some(site) => error.in_call(lambda.label(), site.span),
        None => error,
    }
}

/// For a function whose parameters have no names.
pub fn refuse_names<'a>(
    site: Option<&CallSite>,
    signature: impl FnOnce() -> &'a str,
) -> Result<()> {
    let Some((name, span)) = site.and_then(|site| site.names.first()) else { return Ok(()) };
    let message = format!("`{}` has no argument `{name}`", signature());
    Err(Diagnostic::error(*span, message).of_kind(ErrorKind::Type))
}

type Given = SmallVec<[Option<Value>; 4]>;

/// The parameters of a function, as its caller sees them.
pub struct Signature<'a> {
    pub text: &'a str,
    pub names: &'a [&'a str],
    /// How many of them can be given without a name.
    pub positional: usize,
}

impl Signature<'_> {
    /// Takes the arguments, and gives the one for each parameter.
    pub fn distribute(&self, arguments: &mut Slots, site: Option<&CallSite>) -> Result<Given> {
        self.match_up(arguments, site).map_err(|error| error.of_kind(ErrorKind::Type))
    }

    fn match_up(&self, arguments: &mut Slots, site: Option<&CallSite>) -> Result<Given> {
        let names = site.map_or(&[][..], |site| &site.names);
        let unnamed = arguments.len() - names.len();
        if unnamed > self.positional {
            let mut error = Diagnostic::unplaced(format!(
                "too many arguments: `{}` takes {}, and was given {unnamed}",
                self.text, self.positional
            ));
            error.span = site.map(|site| site.arguments[self.positional].span);
            return Err(error);
        }
        let mut arguments = arguments.drain(..);
        let mut given: Given = arguments.by_ref().take(unnamed).map(Some).collect();
        given.resize(self.names.len(), None);
        for ((name, span), argument) in names.iter().zip(arguments) {
            if given[self.position(name, *span)?].replace(argument).is_some() {
                return Err(Diagnostic::error(
                    *span,
                    format!("the argument `{name}` is given twice"),
                ));
            }
        }
        Ok(given)
    }

    fn position(&self, name: &str, span: Span) -> Result<usize> {
        let unknown = || {
            let error = Diagnostic::unplaced(format!("`{}` has no argument `{name}`", self.text));
            match nearest(name, self.names.iter().copied()) {
                Some(near) => error.with_help(format!("did you mean `{near}`?")),
                None => error,
            }
        };
        self.names.iter().position(|known| *known == name).ok_or_else(unknown).at(span)
    }

    pub fn missing(&self, parameter: usize, site: Option<&CallSite>) -> Diagnostic {
        let (name, text) = (self.names[parameter], self.text);
        let mut error =
            Diagnostic::unplaced(format!("the argument `{name}` of `{text}` is missing"));
        error.span = site.map(|site| site.span);
        error.of_kind(ErrorKind::Type)
    }
}
