//! How a function that is written in Rust is called. `builtins` says how one is declared.

mod call;
mod convert;

pub use self::call::{Arg, Argument, Call, Operands, Rest};
pub use self::convert::*;
use super::{Machine, Result, Signature, Slots};
use crate::diagnostic::Diagnostic;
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
    pub signature: &'static str,
    pub about: &'static str,
    /// Lines of the form `code # => result`.
    pub example: &'static str,
    /// The parameters, without `xs...`.
    pub names: &'static [&'static str],
    /// One for each of `names`. It is `None` if the argument must be given.
    pub fallbacks: &'static [Option<Fallback>],
    /// How many parameters come before `xs...`, if there is one.
    pub before_rest: Option<usize>,
    pub body: fn(&mut Call) -> Result<Value>,
}

/// What stands for an argument that is left out.
#[derive(Clone, Copy)]
pub enum Fallback {
    Nothing,
    Bool(bool),
    Int(i64),
    Text(&'static str),
}

impl Builtin {
    /// Calls it on the arguments as they were given.
    pub fn call(
        &'static self,
        machine: &mut Machine,
        given: &mut [Value],
        site: Option<&CallSite>,
    ) -> Result<Value> {
        if self.before_rest.is_none()
            && given.len() == self.names.len()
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

    /// Whether a call names no argument, has none too many, and leaves out only those that have defaults.
    pub fn takes_in_order(&self, site: &CallSite) -> bool {
        let (count, positional) =
            (site.arguments.len(), self.before_rest.unwrap_or(self.names.len()));
        site.names.is_empty()
            && (count <= positional || self.before_rest.is_some())
            && self.fallbacks[count.min(positional)..].iter().all(Option::is_some)
    }

    /// For such a call: how many of its arguments have parameters of their own, and the defaults for the others.
    pub fn defaults(&self, count: usize) -> (usize, impl Iterator<Item = Value>) {
        let given = count.min(self.before_rest.unwrap_or(self.names.len()));
        (given, self.fallbacks[given..].iter().flatten().map(|&it| it.into()))
    }

    #[inline(never)]
    fn arrange(&self, slots: &mut Slots, site: Option<&CallSite>) -> Result<()> {
        let unnamed = site.map_or(slots.len(), CallSite::positional_count);
        let positional = self.before_rest.unwrap_or(self.names.len());
        let rest: Slots = match self.before_rest {
            Some(start) if start < unnamed => slots.drain(start..unnamed).collect(),
            _ => Slots::new(),
        };
        let signature = Signature { text: self.signature, names: self.names, positional };
        let given = signature.distribute(slots, site)?;
        slots.clear();
        for (index, given) in given.into_iter().enumerate() {
            let argument = given.or_else(|| self.fallbacks[index].map(Value::from));
            slots.push(argument.ok_or_else(|| signature.missing(index, site))?);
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

impl From<Fallback> for Value {
    fn from(fallback: Fallback) -> Self {
        match fallback {
            Fallback::Nothing => Self::Unit,
            Fallback::Bool(truth) => truth.into(),
            Fallback::Int(integer) => Self::Int(integer),
            Fallback::Text(text) => text.into(),
        }
    }
}
