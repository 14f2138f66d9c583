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
    #[inline(never)]
    pub fn call(
        &'static self,
        machine: &mut Machine,
        slots: &mut Slots,
        site: Option<&CallSite>,
    ) -> Result<Value> {
        machine.store.games.mind_memory();
        let is_arranged = self.before_rest.is_none()
            && slots.len() == self.names.len()
            && site.is_none_or(|site| site.names.is_empty());
        if is_arranged { Ok(()) } else { self.arrange(slots, site) }
            .and_then(|()| (self.body)(&mut Call { machine, slots, builtin: self, site }))
            .map_err(|error| self.trace(error, site))
    }

    /// Puts the arguments in the order of the parameters, with those of `xs...` last.
    #[inline(never)]
    fn arrange(&self, slots: &mut Slots, site: Option<&CallSite>) -> Result<()> {
        let unnamed = site.map_or(slots.len(), CallSite::positional_count);
        let positional = self.before_rest.unwrap_or(self.names.len());
        let given = unnamed.min(positional);
        if unnamed == slots.len()
            && (unnamed == given || self.before_rest.is_some())
            && self.fallbacks[given..].iter().all(Option::is_some)
        {
            let fallbacks = self.fallbacks[given..].iter().flatten();
            fallbacks.for_each(|&it| slots.push(it.into()));
            if unnamed > given {
                slots[given..].rotate_left(unnamed - given);
            }
            return Ok(());
        }
        let rest: Slots = match self.before_rest {
            Some(start) if start < unnamed => slots.drain(start..unnamed).collect(),
            _ => Slots::new(),
        };
        let signature = Signature { text: self.signature, names: self.names, positional };
        for (index, given) in signature.distribute(slots, site)?.into_iter().enumerate() {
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
                error.in_call(self.name, *site)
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
            Fallback::Bool(truth) => Self::Bool(truth),
            Fallback::Int(integer) => Self::Int(integer),
            Fallback::Text(text) => text.into(),
        }
    }
}
