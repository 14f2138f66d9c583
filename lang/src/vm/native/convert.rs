//! The Rust types of a builtin's parameters and result, and the values that each stands for.

use std::ops::Deref;
use std::rc::Rc;

use cgt_runtime::infinite::real::Real;
use cgt_runtime::number::Number;
use cgt_runtime::short::Game;
use cgt_runtime::store::budget::Budgeted;
use cgt_runtime::{Form, Outcome, Player};
use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use crate::diagnostic::Diagnostic;
use crate::sequence::Length;
use crate::syntax::ast::Rational;
use crate::value::Value;
use crate::vm::{Machine, Result};

/// A kind of argument. Any other value is refused, with what was expected and what came.
pub trait FromValue: Sized {
    fn from_value(machine: &mut Machine, value: Value) -> Result<Self>;
}

/// Implements [`FromValue`] for each type, from a function of the machine and the value.
macro_rules! from_value {
    ($($(#[$doc:meta])* $kind:ty = |$machine:pat_param, $value:ident| $body:expr;)*) => {$(
        $(#[$doc])*
        impl $crate::vm::native::FromValue for $kind {
            #[inline]
            fn from_value($machine: &mut Machine, $value: Value) -> Result<Self> {
                $body
            }
        }
    )*};
}
pub(crate) use from_value;

pub type Text = Rc<crate::value::Text>;

pub struct Ordinal(pub Number);

/// A game that a `let rec` may still be defining.
pub struct Unfinished(pub Form);

/// Anything that has items, finite or not.
#[derive(Clone)]
pub struct Iterable(pub Value);

pub struct Callable(pub Value);

/// A `T`, or a term in the index of a sequence that is being described.
pub enum OrTerm<T> {
    Plain(T),
    Term(Value),
}

from_value! {
    Value = |_, value| Ok(value);
    bool = |machine, value| machine.boolean(&value);
    Form = |machine, value| machine.finished_form(&value);
    Unfinished = |machine, value| machine.form(&value).map(Self);
    /// The value of a loopfree game.
    Game = |machine, value| Ok(machine.form(&value)?.searched_value(machine)?);
    Real = |machine, value| machine.real(&value);
    Number = |machine, value| machine.number(&value);
    Ordinal = |machine, value| match value {
        Value::Int(word @ 0..) => Ok(Self(word.into())),
        _ => machine.ordinal(&value).map(Self),
    };
    Rational = |machine, value| {
        machine.number(&value)?.to_rational().ok_or_else(|| machine.mismatch("a fraction", &value))
    };
    BigInt = |machine, value| machine.integer(&value);
    BigUint = |machine, value| Ok(machine.natural(&value)?.into_parts().1);
    /// A number of things. One too large for a word is as good as the largest word.
    usize = |machine, value| Ok(match value {
        Value::Int(count @ 0..) => count.to_usize(),
        _ => machine.natural(&value)?.to_usize(),
    }.unwrap_or(Self::MAX));
    Player = |machine, value| match value {
        Value::Player(player) => Ok(player.get()),
        _ => Err(machine.mismatch("`Left` or `Right`", &value)),
    };
    Text = |machine, value| match value.contents() {
        Value::String(text) => Ok(text.clone()),
        _ => Err(machine.mismatch("a string", &value)),
    };
    char = |machine, value| {
        let text = Text::from_value(machine, value.clone())?;
        text.parse().map_err(|_| machine.mismatch("one character", &value))
    };
    Iterable = |machine, value| machine.iterable(&value).map(|()| Self(value.into_contents()));
    Callable = |machine, value| match value {
        Value::Function(_) => Ok(Self(value)),
        _ => Err(machine.mismatch("a function", &value)),
    };
}

/// Every item of a finite value.
impl<T: FromValue> FromValue for Vec<T> {
    fn from_value(machine: &mut Machine, value: Value) -> Result<Self> {
        machine.iterable(&value)?;
        machine.require_room(&Length::of(&value))?;
        let mut items = Self::new();
        if let Value::List(row) = &value {
            items.reserve_exact(row.len().min(1 << 10));
        }
        machine.for_each(&value, |machine, item| {
            let item = T::from_value(machine, item)?;
            machine.push(&mut items, item)
        })?;
        Ok(items)
    }
}

impl<T: FromValue> FromValue for OrTerm<T> {
    fn from_value(machine: &mut Machine, value: Value) -> Result<Self> {
        match value.is_term() {
            true => Ok(Self::Term(value)),
            false => T::from_value(machine, value).map(Self::Plain),
        }
    }
}

impl Deref for Iterable {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

impl Deref for Callable {
    type Target = Value;

    fn deref(&self) -> &Value {
        &self.0
    }
}

/// A kind of result.
pub trait IntoValue {
    fn into_value(self, machine: &mut Machine) -> Result<Value>;
}

impl<T: Into<Value>> IntoValue for T {
    #[inline]
    fn into_value(self, _: &mut Machine) -> Result<Value> {
        Ok(self.into())
    }
}

impl<T: IntoValue, E: Into<Diagnostic>> IntoValue for Result<T, E> {
    #[inline]
    fn into_value(self, machine: &mut Machine) -> Result<Value> {
        self.map_err(Into::into)?.into_value(machine)
    }
}

impl IntoValue for () {
    fn into_value(self, _: &mut Machine) -> Result<Value> {
        Ok(Value::Unit)
    }
}

impl IntoValue for Outcome {
    fn into_value(self, _: &mut Machine) -> Result<Value> {
        Ok(Value::outcome(self, None))
    }
}

impl IntoValue for Form {
    fn into_value(self, machine: &mut Machine) -> Result<Value> {
        Ok(machine.game(self))
    }
}

impl IntoValue for Game {
    fn into_value(self, machine: &mut Machine) -> Result<Value> {
        Ok(machine.game(self.into()))
    }
}

impl<A: IntoValue, B: IntoValue> IntoValue for (A, B) {
    fn into_value(self, machine: &mut Machine) -> Result<Value> {
        Ok(Value::pair(self.0.into_value(machine)?, self.1.into_value(machine)?))
    }
}

impl<T: IntoValue> IntoValue for Vec<T> {
    fn into_value(self, machine: &mut Machine) -> Result<Value> {
        list(machine, self)
    }
}

/// A list that is made under the budget, so that a limit on memory can stop it.
pub fn list(machine: &mut Machine, items: impl IntoIterator<Item: IntoValue>) -> Result<Value> {
    let items = items.into_iter();
    machine.budget().reserve(items.size_hint().0 as u64, size_of::<Value>())?;
    let mut values = Vec::with_capacity(items.size_hint().0);
    for item in items {
        machine.budget().tick()?;
        let value = item.into_value(machine)?;
        machine.push(&mut values, value)?;
    }
    Ok(Value::list(values))
}
