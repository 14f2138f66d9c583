//! A call of a builtin: its arguments, read as the kinds that are due.

use std::rc::Rc;

use cgt_runtime::Player;
use cgt_runtime::form::{Form, Host};
use cgt_runtime::number::Number;
use cgt_runtime::short::{Game, Games};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::Native;
use crate::diagnostic::Diagnostic;
use crate::eval::sequence::{Kind, Length, Sequence};
use crate::eval::tree::CallSite;
use crate::eval::value::{Table, Value};
use crate::eval::{Machine, Result};
use crate::source::Span;

pub struct Call<'a> {
    pub machine: &'a mut Machine,
    pub(super) arguments: &'a [Value],
    /// The arguments of `xs...`.
    pub rest: &'a [Value],
    pub(super) native: &'a Native,
    pub(super) site: Option<&'a CallSite>,
}

/// Reading arguments.
impl<'a> Call<'a> {
    pub fn value(&self, index: usize) -> &'a Value {
        &self.arguments[index]
    }

    /// The number of parameters, not counting `xs...`.
    pub fn parameter_count(&self) -> usize {
        self.arguments.len()
    }

    pub fn takes_rest(&self) -> bool {
        self.native.before_rest.is_some()
    }

    /// An argument, if it depends on the index of a sequence that is being described.
    pub fn term(&self, index: usize) -> Option<&'a Value> {
        Some(self.value(index)).filter(|value| value.is_term())
    }

    /// An argument that may be left out.
    pub fn optional(&self, index: usize) -> Option<&'a Value> {
        Some(self.value(index)).filter(|value| !matches!(value, Value::Unit))
    }

    /// Does something with an argument, and blames that argument for an error.
    pub fn read<T>(
        &mut self,
        index: usize,
        read: impl FnOnce(&mut Machine, &'a Value) -> Result<T>,
    ) -> Result<T> {
        read(self.machine, &self.arguments[index]).map_err(|error| self.blame(index, error))
    }

    #[cold]
    pub fn blame(&self, index: usize, error: Diagnostic) -> Diagnostic {
        let Some(site) = self.site.filter(|_| error.span.is_none()) else { return error };
        let (name, unnamed) = (self.native.names[index], site.positional_count());
        let place = match site.names.iter().position(|(given, _)| &**given == name) {
            Some(position) => unnamed + position,
            None if index < unnamed => index,
            None => return error,
        };
        let caption = format!("the argument `{name}` of `{}`", self.native.builtin.signature);
        error.or_at(site.arguments[place].span).with_caption(caption)
    }

    #[cold]
    pub fn mismatch(&mut self, index: usize, expected: &str) -> Diagnostic {
        let error = self.machine.mismatch(expected, &self.arguments[index]);
        self.blame(index, error)
    }

    /// Reads each argument of `xs...`, or each item of the only one if that has items.
    pub fn each_operand<T>(
        &mut self,
        mut read: impl FnMut(&mut Machine, &Value) -> Result<T>,
    ) -> Result<Vec<T>> {
        let items;
        let (operands, step) = match self.rest {
            [only] if only.is_iterable() => {
                items = self.machine.list(only).map_err(|error| self.blame_rest(0, error))?;
                (&items[..], 0)
            }
            rest => (rest, 1),
        };
        let read = |(place, operand)| {
            read(self.machine, operand).map_err(|error| self.blame_rest(place * step, error))
        };
        operands.iter().enumerate().map(read).collect()
    }

    #[cold]
    pub fn blame_rest(&self, place: usize, error: Diagnostic) -> Diagnostic {
        let place = self.native.before_rest.unwrap_or(0) + place;
        match self.site {
            Some(site) => error.or_at(site.arguments[place].span),
            None => error,
        }
    }

    pub fn form(&mut self, index: usize) -> Result<Form> {
        self.read(index, Machine::finished_form)
    }

    /// The value of a loopfree game.
    pub fn game(&mut self, index: usize) -> Result<Game> {
        self.read(index, |machine, value| Ok(machine.form(value)?.value(machine)?))
    }

    pub fn number(&mut self, index: usize) -> Result<Number> {
        self.read(index, Machine::number)
    }

    pub fn ordinal(&mut self, index: usize) -> Result<Number> {
        self.read(index, Machine::ordinal)
    }

    pub fn integer(&mut self, index: usize) -> Result<BigInt> {
        self.read(index, Machine::integer)
    }

    pub fn natural(&mut self, index: usize) -> Result<BigInt> {
        self.read(index, Machine::natural)
    }

    /// A number of things. One too large for a word is as good as the largest word.
    pub fn count(&mut self, index: usize) -> Result<usize> {
        Ok(self.natural(index)?.to_usize().unwrap_or(usize::MAX))
    }

    pub fn boolean(&mut self, index: usize) -> Result<bool> {
        self.read(index, Machine::boolean)
    }

    pub fn player(&mut self, index: usize) -> Result<Player> {
        let Value::Player(player) = self.value(index) else {
            return Err(self.mismatch(index, "`Left` or `Right`"));
        };
        Ok(*player)
    }

    pub fn optional_player(&mut self, index: usize) -> Result<Option<Player>> {
        self.optional(index).map(|_| self.player(index)).transpose()
    }

    pub fn string(&mut self, index: usize) -> Result<&'a str> {
        let Value::String(text) = self.value(index) else {
            return Err(self.mismatch(index, "a string"));
        };
        Ok(text)
    }

    pub fn function(&mut self, index: usize) -> Result<&'a Value> {
        let function @ Value::Function(_) = self.value(index) else {
            return Err(self.mismatch(index, "a function"));
        };
        Ok(function)
    }

    pub fn optional_function(&mut self, index: usize) -> Result<Option<&'a Value>> {
        self.optional(index).map(|_| self.function(index)).transpose()
    }

    pub fn map(&mut self, index: usize) -> Result<&'a Rc<Table<(Value, Value)>>> {
        let Value::Map(map) = self.value(index) else { return Err(self.mismatch(index, "a map")) };
        Ok(map)
    }

    pub fn iterable(&mut self, index: usize) -> Result<&'a Value> {
        self.read(index, |machine, value| machine.iterable(value).map(|()| value))
    }

    /// Every item of a finite argument.
    pub fn items(&mut self, index: usize) -> Result<Vec<Value>> {
        self.read(index, Machine::list)
    }
}

/// Making results.
impl Call<'_> {
    /// The call as it was written.
    pub fn text(&self) -> String {
        match self.span() {
            Some(span) => self.machine.source_text(span),
            None => format!("{}(...)", self.native.builtin.name()),
        }
    }

    pub fn span(&self) -> Option<Span> {
        self.site.map(|site| site.span)
    }

    pub fn games(&mut self) -> &mut Games {
        &mut self.machine.store().games
    }

    pub fn give(&self, game: impl Into<Form>) -> Result<Value> {
        Ok(self.machine.game(game.into()))
    }

    pub fn give_all(&self, games: impl IntoIterator<Item: Into<Form>>) -> Result<Value> {
        Ok(Value::list(games.into_iter().map(|game| self.machine.game(game.into())).collect()))
    }

    pub fn lazy(&mut self, kind: Kind) -> Result<Value> {
        Sequence::new(self.machine, kind)
    }

    /// A sequence that is listed at once, unless its source is lazy. A finite range is not.
    pub fn like(&mut self, source: &Value, kind: Kind) -> Result<Value> {
        let sequence = self.lazy(kind)?;
        if is_lazy(source) { Ok(sequence) } else { self.machine.list(&sequence).map(Value::list) }
    }
}

pub fn is_lazy(value: &Value) -> bool {
    let Value::Sequence(sequence) = value else { return false };
    !matches!(sequence.kind(), Kind::Range { .. }) || Length::of(value).is_endless()
}
