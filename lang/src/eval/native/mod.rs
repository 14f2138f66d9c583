//! How a function that is written in Rust is declared and called.

mod call;
mod library;

use cgt_stdlib::function;

pub use self::call::{Call, is_lazy};
use super::tree::CallSite;
use super::value::{Function, Value};
use super::{Machine, Result, Signature, Slots};
use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy)]
pub struct Builtin {
    pub signature: &'static str,
    pub about: &'static str,
    /// Lines of the form `code # => result`.
    pub example: &'static str,
    /// Whether its result is a document, which a statement that is just this call prints unquoted.
    pub is_document: bool,
    body: Body,
}

#[derive(Clone, Copy)]
enum Body {
    Own(fn(&mut Call) -> Result<Value>),
    Library(fn(&mut function::Call) -> cgt_runtime::Result<function::Datum>),
}

pub const fn builtin(
    signature: &'static str,
    about: &'static str,
    example: &'static str,
    body: fn(&mut Call) -> Result<Value>,
) -> Builtin {
    Builtin { signature, about, example, is_document: false, body: Body::Own(body) }
}

/// A builtin whose result is a string for another program.
pub const fn document(builtin: Builtin) -> Builtin {
    Builtin { is_document: true, ..builtin }
}

impl Builtin {
    pub fn name(&self) -> &'static str {
        self.signature.split_once('(').map_or(self.signature, |(name, _)| name)
    }
}

impl From<&function::Function> for Builtin {
    fn from(&function::Function { signature, about, example, body }: &function::Function) -> Self {
        Self { signature, about, example, is_document: false, body: Body::Library(body) }
    }
}

/// A builtin whose signature has been read.
pub struct Native {
    pub builtin: Builtin,
    names: Vec<&'static str>,
    /// `()` stands for an argument that is left out.
    defaults: Vec<Option<Value>>,
    /// How many parameters come before `xs...`, if there is one.
    before_rest: Option<usize>,
}

impl Native {
    pub fn new(builtin: Builtin) -> Self {
        let mut native =
            Self { builtin, names: Vec::new(), defaults: Vec::new(), before_rest: None };
        let parameters = &builtin.signature[builtin.name().len() + 1..builtin.signature.len() - 1];
        for parameter in parameters.split(", ").filter(|parameter| !parameter.is_empty()) {
            if parameter.ends_with("...") {
                native.before_rest = Some(native.names.len());
                continue;
            }
            let (name, default) = match parameter.split_once(" = ") {
                Some((name, default)) => (name, Some(literal(default))),
                None => (
                    parameter.trim_end_matches('?'),
                    parameter.ends_with('?').then_some(Value::Unit),
                ),
            };
            native.names.push(name);
            native.defaults.push(default);
        }
        native
    }

    #[inline(never)]
    pub fn call(
        &self,
        machine: &mut Machine,
        slots: &mut Slots,
        site: Option<&CallSite>,
    ) -> Result<Value> {
        let result = self.arrange(slots, site).and_then(|()| {
            let (arguments, rest) = slots.split_at(self.names.len());
            let call = &mut Call { machine, arguments, rest, native: self, site };
            match self.builtin.body {
                Body::Own(body) => body(call),
                Body::Library(body) => library::call(call, body),
            }
        });
        result.map_err(|error| self.trace(error, site))
    }

    /// Puts the arguments in the order of the parameters, with those of `xs...` last.
    #[inline(never)]
    fn arrange(&self, slots: &mut Slots, site: Option<&CallSite>) -> Result<()> {
        let unnamed = site.map_or(slots.len(), CallSite::positional_count);
        if self.before_rest.is_none() && unnamed == slots.len() && unnamed == self.names.len() {
            return Ok(());
        }
        let positional = self.before_rest.unwrap_or(self.names.len());
        let rest: Slots = match self.before_rest {
            Some(start) if start < unnamed => slots.drain(start..unnamed).collect(),
            _ => Slots::new(),
        };
        let signature = Signature { text: self.builtin.signature, names: &self.names, positional };
        for (index, given) in signature.distribute(slots, site)?.into_iter().enumerate() {
            let argument = given.or_else(|| self.defaults[index].clone());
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
                error.in_call(self.builtin.name(), *site)
            }
            _ => error.or_at(*site),
        }
    }
}

impl From<Native> for Value {
    fn from(native: Native) -> Self {
        Function::Native(native).into()
    }
}

fn literal(text: &str) -> Value {
    let number = text.parse().map(Value::Int);
    number.or(text.parse().map(Value::Bool)).unwrap_or_else(|_| text.trim_matches('"').into())
}
