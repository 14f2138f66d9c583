//! Reading a value as the kind that is due. Each refusal says what was expected and what came.
//!
//! A game that equals a number, such as `{-1|1}`, will do wherever that number would.

use cgt_runtime::Error;
use cgt_runtime::form::Class;
use cgt_runtime::form::Form;
use cgt_runtime::infinite::real::Real;
use cgt_runtime::misere;
use cgt_runtime::number::Number;
use num_bigint::BigInt;

use crate::diagnostic::{Diagnostic, ErrorKind};
use crate::value::Value;
use crate::vm::{Machine, Result};

impl Machine {
    #[cold]
    #[inline(never)]
    pub fn mismatch(&mut self, expected: &str, found: &Value) -> Diagnostic {
        if let Value::Game(game) = found
            && !game.get().is_finished(&self.store)
        {
            return Error::unfinished().into();
        }
        if found.is_term() {
            return self
                .opaque(&format!("something that depends on the index is used as {expected}"));
        }
        let found = self.description(found);
        Diagnostic::unplaced(format!("expected {expected}, found {found}")).of_kind(ErrorKind::Type)
    }

    /// Such as "the number 3".
    pub fn description(&mut self, value: &Value) -> String {
        match (value, value.kind().split_once(' ')) {
            (Value::Function(function), _) => format!("the function `{}`", function.signature()),
            (Value::Sequence(_) | Value::Dyn(_), _) | (_, None) => value.kind().to_owned(),
            (_, Some((_, noun))) => format!("the {noun} {}", self.brief(value)),
        }
    }

    #[inline]
    pub fn boolean(&mut self, value: &Value) -> Result<bool> {
        match value {
            Value::Bool(truth) => Ok(truth.get()),
            _ => Err(self.mismatch("a boolean", value)),
        }
    }

    #[inline]
    pub fn iterable(&mut self, value: &Value) -> Result<()> {
        if value.is_iterable() { Ok(()) } else { Err(self.mismatch("a list or a sequence", value)) }
    }

    pub fn form(&mut self, value: &Value) -> Result<Form> {
        match value {
            Value::Game(form) => Ok(form.get()),
            Value::Sum(sum) => Ok(sum.form),
            Value::Int(integer) => Ok(Form::number(&mut self.store, (*integer).into())?),
            Value::Number(number) => Ok(Form::number(&mut self.store, Number::clone(number))?),
            _ => Err(self.mismatch("a game", value)),
        }
    }

    /// A game that no `let rec` is still defining.
    pub fn finished_form(&mut self, value: &Value) -> Result<Form> {
        let form = self.form(value)?;
        form.require_finished(&self.store)?;
        Ok(form)
    }

    /// The number that a value equals, if any.
    pub fn as_number(&mut self, value: &Value) -> Result<Option<Number>> {
        let Some(form) = value.as_form() else {
            if value.is_term() {
                return Err(self.mismatch("a plain number", value));
            }
            return Ok(value.plain_number());
        };
        if let Some(real) = form.as_real(self)? {
            return Ok(Some(real.as_exact().ok_or_else(Real::inexact)?.clone()));
        }
        if misere::is_value(&mut self.store, form)? && !form.is_in(self, Class::Number)? {
            return Ok(None);
        }
        Ok(form
            .value_unless_loopy(self)?
            .and_then(|game| self.store.games.as_number(game).cloned()))
    }

    /// A number that passes `test`, which `expected` puts in words.
    fn number_that(
        &mut self,
        value: &Value,
        expected: &str,
        test: impl FnOnce(&Number) -> bool,
    ) -> Result<Number> {
        self.as_number(value)?.filter(test).ok_or_else(|| self.mismatch(expected, value))
    }

    pub fn number(&mut self, value: &Value) -> Result<Number> {
        self.number_that(value, "a number", |_| true)
    }

    pub fn ordinal(&mut self, value: &Value) -> Result<Number> {
        self.number_that(value, "an ordinal (0, 1, 2, ..., omega, ...)", Number::is_ordinal)
    }

    pub fn integer(&mut self, value: &Value) -> Result<BigInt> {
        if let &Value::Int(word) = value {
            return Ok(word.into());
        }
        let integer = self.as_number(value)?.and_then(|number| number.to_bigint());
        integer.ok_or_else(|| self.mismatch("an integer", value))
    }

    pub fn natural(&mut self, value: &Value) -> Result<BigInt> {
        let natural = self.as_number(value)?.filter(Number::is_ordinal).and_then(|n| n.to_bigint());
        natural.ok_or_else(|| self.mismatch("an integer that is not negative", value))
    }

    #[inline]
    pub fn integer_or_ordinal(&mut self, value: &Value) -> Result<Value> {
        if let Value::Int(_) = value {
            return Ok(value.clone());
        }
        let fits = |number: &Number| number.is_integer() || number.is_ordinal();
        self.number_that(value, "an integer or an ordinal", fits).map(Value::from)
    }
}
