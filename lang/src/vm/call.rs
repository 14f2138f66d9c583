//! Calls: matching arguments to parameters, and making the frame.

use std::mem::take;
use std::rc::Rc;

use cgt_runtime::ruleset::impartial_version;
use cgt_runtime::store::budget::descend;
use smallvec::SmallVec;

use super::frame::{Frame, Owner, Registers, clear};
use super::memo::Recalled;
use super::{At, Group, Machine, Result};
use crate::compile::{self, Instruction, Op};
use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::ruleset::make;
use crate::source::Span;
use crate::tree::{CallSite, Lambda};
use crate::value::{Foreign, Function, Value};
use crate::vm::names::nearest;

/// The arguments of a call.
pub type Slots = SmallVec<[Value; 4]>;

impl Machine {
    /// Makes the call of an instruction. It gives a frame to run, or else has put the result in its register.
    #[inline(always)]
    pub(super) fn call_op(
        &mut self,
        at: &mut Registers,
        caller: &Frame,
        this: &Instruction,
    ) -> Result<Option<Frame>> {
        let call = &caller.code.calls[this.b as usize];
        let (site, count, base) =
            (&call.site, call.arguments.len(), caller.base + call.arguments.start);
        let (below, above) = at.own.split_at_mut(call.arguments.start);
        let below = Registers { own: below, constants: at.constants, captures: at.captures };
        let (group, member) = match this.op {
            Op::CallMember => (caller.owner.group(), this.a as usize),
            _ => match below.get(this.a) {
                Value::Function(function) if let Function::Member(group, member) = &**function => {
                    (group, *member)
                }
                f if site.names.is_empty()
                    && let Some(frame) = self.closure_frame(f, count) =>
                {
                    return Ok(Some(Frame {
                        base,
                        streams: caller.streams && call.is_last,
                        ..frame
                    }));
                }
                f => {
                    let result = self.call(f, &mut above[..count], Some(site))?;
                    clear(&mut above[..count]);
                    at.set(this.to, result);
                    return Ok(None);
                }
            },
        };
        let arguments = &mut above[..count];
        let result = if site.names.is_empty() && group.lambda(member).parameters.len() == count {
            match self.recall(group, member, arguments)? {
                Recalled::Result(result) => result,
                Recalled::Entry(entry) => {
                    return Ok(Some(Frame { base, ..self.member_frame(group, member, entry) }));
                }
            }
        } else {
            self.call(&Function::Member(group.clone(), member).into(), arguments, Some(site))?
        };
        clear(arguments);
        at.set(this.to, result);
        Ok(None)
    }

    #[inline]
    fn member_frame(&self, group: &Rc<Group>, member: usize, entry: usize) -> Frame {
        Frame::new(self.code_of(group.lambda(member)), Owner::Member(group.clone(), member, entry))
    }

    pub fn invoke(&mut self, f: &Value, slots: &mut Slots, site: Option<&CallSite>) -> Result<Value> {
        self.call(f, slots, site)
    }

    /// Calls any function from Rust. The arguments may be moved away.
    #[inline(never)]
    pub fn call(
        &mut self,
        f: &Value,
        arguments: &mut [Value],
        site: Option<&CallSite>,
    ) -> Result<Value> {
        let Value::Function(function) = f else {
            return Err(self.not_callable(f, site));
        };
        let (mut arranged, span) = (None, site.map(|site| site.span));
        let arguments = match function.lambda() {
            Some(lambda) if !is_in_order(lambda, arguments.len(), site) => {
                arranged.insert(self.arrange(function, lambda, arguments, site)?)
            }
            _ => arguments,
        };
        match &**function {
            Function::Closure(lambda, _) => {
                let frame = Frame::new(self.code_of(lambda), Owner::Function(function.clone()));
                self.result(frame, arguments, span)
            }
            Function::Member(group, member) => match self.recall(group, *member, arguments)? {
                Recalled::Result(result) => Ok(result),
                Recalled::Entry(entry) => {
                    self.result(self.member_frame(group, *member, entry), arguments, span)
                }
            },
            Function::Rust(body) => body(self, arguments.last_mut().map(take).unwrap_or_default()),
            Function::Native(native) => descend(self, |this| native.call(this, arguments, site)),
            Function::Ruleset(rules) => make(self, &**rules, arguments, site),
            Function::Impartial(rules) => self.call_impartial(rules, arguments, site),
            Function::Foreign(function) => self.call_foreign(&**function, arguments, site),
        }
    }

    #[inline(never)]
    fn call_foreign(
        &mut self,
        function: &dyn Foreign,
        slots: &[Value],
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
        slots: &mut [Value],
        site: Option<&CallSite>,
    ) -> Result<Value> {
        let game = self.call(rules, slots, site)?;
        let game = self.form(&game)?;
        Ok(Value::Game(impartial_version(&mut self.store, game)?))
    }

    /// The argument for each parameter, from those that were given and the defaults.
    #[inline(never)]
    fn arrange(
        &mut self,
        function: &Rc<Function>,
        lambda: &Lambda,
        given: &mut [Value],
        site: Option<&CallSite>,
    ) -> Result<Vec<Value>> {
        let parameters = &lambda.parameters;
        let names = parameters.iter().map(|it| it.name.as_deref().unwrap_or("_"));
        let names = &SmallVec::<[_; 8]>::from_iter(names);
        let signature = Signature { text: &lambda.signature, names, positional: names.len() };
        let mut arguments = Vec::with_capacity(names.len());
        for (slot, given) in signature.distribute(given, site)?.into_iter().enumerate() {
            let argument = match (given, parameters[slot].default.as_ref().map(|it| &it.kind)) {
                (Some(value), _) => value,
                (None, Some(crate::tree::NodeKind::Constant(value))) => value.clone(),
                (None, Some(_)) => {
                    let compile = |inlining| compile::function(lambda, Some(slot), inlining);
                    let code = self.compiled(&parameters[slot].code, compile);
                    let frame = Frame::new(code, Owner::Function(function.clone()));
                    self.result(frame, &mut arguments.clone(), site.map(|it| it.span))?
                }
                (None, None) => return Err(signature.missing(slot, site)),
            };
            arguments.push(argument);
        }
        Ok(arguments)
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

/// Whether the arguments are just one for each parameter, in order.
fn is_in_order(lambda: &Lambda, count: usize, site: Option<&CallSite>) -> bool {
    count == lambda.parameters.len() && site.is_none_or(|site| site.names.is_empty())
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
    pub fn distribute(&self, arguments: &mut [Value], site: Option<&CallSite>) -> Result<Given> {
        self.match_up(arguments, site).map_err(|error| error.of_kind(ErrorKind::Type))
    }

    fn match_up(&self, arguments: &mut [Value], site: Option<&CallSite>) -> Result<Given> {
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
        let mut arguments = arguments.iter_mut().map(take);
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
