//! How a function that is written in Rust is called. `builtins` says how one is declared.

mod call;
mod convert;

pub use self::call::{Anything, Arg, Argument, Call, Operands, Rest};
pub use self::convert::*;
use super::{Machine, Result, Slots};
use crate::diagnostic::Diagnostic;
use crate::signature::{Parameter, ParameterKind, Signature};
use crate::tree::CallSite;
use crate::value::{Function, Value};

/// A section of the reference.
pub struct Topic {
    pub title: &'static str,
    pub builtins: &'static [Builtin],
}

/// What `#[builtins]` makes of a function and its doc comment.
pub struct Builtin {
    pub name: &'static str,
    pub signature: Signature,
    pub about: &'static str,
    /// Lines of the form `code # => result`, and the line `Board:` of a named game.
    pub example: &'static str,
    pub body: fn(&mut Call) -> Result<Value>,
}

pub enum Source {
    /// The argument that has so many before it in the call.
    Written(usize),
    Default(Value),
}

impl Builtin {
    /// Calls it on the arguments as they were given.
    pub fn call(
        &'static self,
        machine: &mut Machine,
        given: &mut [Value],
        site: Option<&CallSite>,
    ) -> Result<Value> {
        if given.len() == self.signature.parameters.len()
            && self.signature.before_rest().is_none()
            && site.is_none_or(|site| site.names.is_empty())
        {
            return self.run(machine, given, site);
        }
        let mut slots = Slots::from_iter(given.iter_mut().map(std::mem::take));
        self.arrange(&mut slots, site).map_err(|error| self.trace(error, site))?;
        self.run(machine, &mut slots, site)
    }

    /// Calls it on arguments that are in the order of the parameters, with those of `xs...` last.
    #[inline(always)]
    pub fn run(
        &'static self,
        machine: &mut Machine,
        slots: &mut [Value],
        site: Option<&CallSite>,
    ) -> Result<Value> {
        machine.store.games.mind_memory();
        if let Some(profile) = &mut machine.profile {
            profile.enter_builtin(self);
        }
        let result = (self.body)(&mut Call { machine, slots, builtin: self, site });
        machine.profile_exit();
        result.map_err(|error| self.trace(error, site))
    }

    /// Where [`Builtin::run`] gets each argument at a call, unless that does not fit the parameters.
    pub fn sources(&self, site: &CallSite) -> Option<Vec<Source>> {
        // No default is a pair, so one can stand for an argument.
        let written = (0..site.arguments.len()).map(|index| Value::pair(index.into(), Value::Unit));
        let mut slots = Slots::from_iter(written);
        self.arrange(&mut slots, Some(site)).ok()?;
        let source = |slot: Value| match &slot {
            Value::Tuple(pair) => Some(Source::Written(pair[0].as_word()?.try_into().ok()?)),
            _ => Some(Source::Default(slot)),
        };
        slots.into_iter().map(source).collect()
    }

    #[inline(never)]
    fn arrange(&self, slots: &mut Slots, site: Option<&CallSite>) -> Result<()> {
        let unnamed = site.map_or(slots.len(), CallSite::positional_count);
        let rest: Slots = match self.signature.before_rest() {
            Some(start) if start < unnamed => slots.drain(start..unnamed).collect(),
            _ => Slots::new(),
        };
        let given = self.signature.distribute(slots, site)?;
        slots.clear();
        for (parameter, given) in self.signature.singles().zip(given) {
            let argument = given.or_else(|| default(parameter));
            slots.push(argument.ok_or_else(|| self.signature.missing(parameter, site))?);
        }
        slots.extend(rest);
        Ok(())
    }

    /// A builtin joins the chain of calls only if the error lies outside its own call.
    #[cold]
    fn trace(&self, error: Diagnostic, site: Option<&CallSite>) -> Diagnostic {
        let Some(CallSite { span: site, .. }) = site else { return error };
        match error.span {
            Some(at) if at.source != site.source || !site.range().contains(&at.range().start) => {
                error.in_call(self.name, None, Some(*site))
            }
            _ => error.or_at(*site),
        }
    }
}

impl From<&'static Builtin> for Value {
    fn from(builtin: &'static Builtin) -> Self {
        Function::Native(builtin).into()
    }
}

/// What stands for an argument of a builtin that is left out.
fn default(parameter: &Parameter) -> Option<Value> {
    match parameter.kind {
        ParameterKind::Optional => Some(Value::absent()),
        ParameterKind::Bool(truth) => Some(truth.into()),
        ParameterKind::Int(integer) => Some(Value::Int(integer)),
        ParameterKind::Text(text) => Some(text.into()),
        ParameterKind::Required | ParameterKind::Rest | ParameterKind::Code(_) => None,
    }
}
