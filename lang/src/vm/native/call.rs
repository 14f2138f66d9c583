//! A call of a builtin: where each argument was written, and how it reaches its parameter.

use std::mem::take;
use std::ops::Deref;

use cgt_runtime::short::Games;
use cgt_runtime::{Budget, Outcome, Store};
use smallvec::SmallVec;

use super::{Builtin, FromValue};
use crate::diagnostic::Diagnostic;
use crate::sequence::Kind;
use crate::signature::Parameter;
use crate::source::Span;
use crate::tree::CallSite;
use crate::value::{Reason, Value};
use crate::vm::{Machine, Result};

pub struct Call<'a> {
    pub machine: &'a mut Machine,
    /// The arguments in the order of the parameters, with those of `xs...` last. Each is moved out
    /// as it is read, so that a builtin can reuse a collection that nothing else holds.
    pub(super) slots: &'a mut [Value],
    pub(super) builtin: &'static Builtin,
    pub(super) site: Option<&'a CallSite>,
}

impl Call<'_> {
    pub fn machine(&mut self) -> &mut Machine {
        self.machine
    }

    pub fn store(&mut self) -> &mut Store {
        &mut self.machine.store
    }

    pub fn games(&mut self) -> &mut Games {
        &mut self.machine.store.games
    }

    pub fn budget(&self) -> &Budget {
        self.machine.store.budget()
    }

    /// The call as it was written.
    pub fn text(&self) -> String {
        match self.span() {
            Some(span) => self.machine.source_text(span),
            None => format!("{}(...)", self.builtin.name),
        }
    }

    /// The [closed text](Machine::closed_text) of a call with this one argument.
    pub fn closed_text(&mut self, argument: &Value) -> String {
        let name = self.builtin.name;
        self.machine.closed_text(self.span(), |machine| {
            let code = machine.as_code(std::slice::from_ref(argument));
            let has_brackets = code.starts_with('(')
                && matches!(argument, Value::Sequence(it) if matches!(it.kind(), Kind::Comprehension { .. }));
            if has_brackets { format!("{name}{code}") } else { format!("{name}({code})") }
        })
    }

    pub fn span(&self) -> Option<Span> {
        self.site.map(|site| site.span).filter(|span| *span != Span::NOWHERE)
    }

    #[inline(always)]
    fn place(&self, slot: usize) -> Place {
        let is_in_order = |site: &&CallSite| {
            slot < site.positional_count() && self.builtin.signature.before_rest().is_none()
        };
        let span = self.site.filter(is_in_order).map(|site| site.arguments[slot].span);
        Place { span: span.or_else(|| self.rearranged_span(slot)), builtin: self.builtin, slot }
    }

    #[inline(never)]
    fn rearranged_span(&self, slot: usize) -> Option<Span> {
        let (signature, site) = (&self.builtin.signature, self.site?);
        let unnamed = site.positional_count();
        let written = match signature.singles().nth(slot) {
            None => signature.positional_count() + slot - signature.singles().count(),
            Some(_) if slot < signature.positional_count().min(unnamed) => slot,
            Some(own) => unnamed + site.names.iter().position(|it| &*it.0 == own.name())?,
        };
        Some(site.arguments[written].span)
    }
}

#[derive(Clone, Copy)]
struct Place {
    span: Option<Span>,
    builtin: &'static Builtin,
    slot: usize,
}

impl Place {
    #[cold]
    pub fn blame(self, error: Diagnostic) -> Diagnostic {
        let Some(span) = self.span.filter(|_| error.span.is_none()) else { return error };
        let signature = &self.builtin.signature;
        let caption = |own: &Parameter| format!("the argument `{}` of `{signature}`", own.name());
        signature
            .singles()
            .nth(self.slot)
            .map(caption)
            .into_iter()
            .fold(error.or_at(span), Diagnostic::with_caption)
    }
}

/// The type of a parameter: a [`FromValue`], or an `Option`, [`Arg`], [`Rest`] or [`Operands`].
pub trait Argument: Sized {
    /// If not, `()` is as good as leaving it out.
    const MAY_BE_UNIT: bool = false;

    fn take(call: &mut Call, slot: usize) -> Result<Self>;
}

impl<T: FromValue> Argument for T {
    #[inline]
    fn take(call: &mut Call, slot: usize) -> Result<Self> {
        T::from_value(call.machine, take(&mut call.slots[slot]))
            .map_err(|error| call.place(slot).blame(error))
    }
}

impl<T: Argument> Argument for Option<T> {
    #[inline]
    fn take(call: &mut Call, slot: usize) -> Result<Self> {
        match &call.slots[slot] {
            Value::Unit if !T::MAY_BE_UNIT => Ok(None),
            given if given.is_absent() => Ok(None),
            _ => T::take(call, slot).map(Some),
        }
    }
}

/// Any value, even `()`.
pub struct Anything(pub Value);

impl Argument for Anything {
    const MAY_BE_UNIT: bool = true;

    #[inline]
    fn take(call: &mut Call, slot: usize) -> Result<Self> {
        Value::take(call, slot).map(Self)
    }
}

impl Value {
    /// What stands for an argument of a builtin that is left out. No program can make it, since no reason has this number.
    pub(super) fn absent() -> Self {
        Self::outcome(Outcome::P, Some(Reason::MAX))
    }

    #[inline(always)]
    pub fn is_absent(&self) -> bool {
        matches!(self, Self::Outcome(it) if it.get().1 == Some(Reason::MAX))
    }
}

/// An argument that the body may yet find fault with. It knows where it was written.
#[derive(Clone)]
pub struct Arg<T> {
    pub value: T,
    given: Value,
    place: Place,
}

impl<T> Arg<T> {
    pub fn given(&self) -> &Value {
        &self.given
    }

    /// Points an error at this argument, unless it has a place.
    pub fn blame<U>(&self, result: Result<U, impl Into<Diagnostic>>) -> Result<U> {
        result.map_err(|error| self.place.blame(error.into()))
    }

    #[cold]
    pub fn mismatch(&self, machine: &mut Machine, expected: &str) -> Diagnostic {
        self.place.blame(machine.mismatch(expected, &self.given))
    }

    #[cold]
    pub fn error(&self, message: &str) -> Diagnostic {
        self.place.blame(Diagnostic::unplaced(message))
    }

    /// Refuses the argument unless it `fits`, which `expected` puts in words.
    #[inline]
    pub fn require(&self, machine: &mut Machine, fits: bool, expected: &str) -> Result<()> {
        if fits { Ok(()) } else { Err(self.mismatch(machine, expected)) }
    }

    /// The argument as another kind, for a parameter whose kind depends on another argument.
    pub fn to<U: FromValue>(&self, machine: &mut Machine) -> Result<U> {
        self.blame(U::from_value(machine, self.given.copy()))
    }
}

impl<T> Deref for Arg<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: FromValue> Argument for Arg<T> {
    #[inline]
    fn take(call: &mut Call, slot: usize) -> Result<Self> {
        let given = call.slots[slot].copy();
        Ok(Self { value: T::take(call, slot)?, given, place: call.place(slot) })
    }
}

/// `xs...`: the remaining arguments. A parameter after it must be named.
pub struct Rest<T>(pub SmallVec<[T; 2]>);

impl<T: Argument> Argument for Rest<T> {
    fn take(call: &mut Call, first: usize) -> Result<Self> {
        (first..call.slots.len()).map(|slot| T::take(call, slot)).collect::<Result<_>>().map(Self)
    }
}

/// `xs...`: the remaining arguments, or the items of the only one if that has items.
pub struct Operands<T>(pub Vec<T>);

impl<T: FromValue> Operands<T> {
    pub fn of(machine: &mut Machine, arguments: &[Arg<Value>]) -> Result<Self> {
        match arguments {
            [only] if only.is_iterable() => only.to(machine).map(Self),
            _ => arguments.iter().map(|it| it.to(machine)).collect::<Result<_>>().map(Self),
        }
    }
}

impl<T: FromValue> Argument for Operands<T> {
    fn take(call: &mut Call, first: usize) -> Result<Self> {
        match &call.slots[first..] {
            [only] if only.is_iterable() => Vec::take(call, first).map(Self),
            _ => (first..call.slots.len())
                .map(|slot| T::take(call, slot))
                .collect::<Result<_>>()
                .map(Self),
        }
    }
}
