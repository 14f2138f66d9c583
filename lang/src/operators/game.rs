//! The notation that makes games: literals, `*n` and the compounds.

use std::cell::OnceCell;

use cgt_runtime::form::{Compound, Form};
use cgt_runtime::loopy;
use cgt_runtime::number::Number;
use cgt_runtime::short::Leaf;

use crate::syntax::ast::{Literal, Operator};
use crate::value::Value;
use crate::vm::{Machine, Result};

impl Machine {
    /// The one value that holds a form.
    pub fn game(&self, form: Form) -> Value {
        let number = form.as_canonical().and_then(|game| self.store.games.as_number(game));
        number.map_or(Value::Game(form), |number| number.clone().into())
    }

    pub fn literal(&mut self, literal: &Literal, known: &OnceCell<Value>) -> Result<Value> {
        if let Some(value) = known.get() {
            return Ok(value.clone());
        }
        let Literal { number, ups, star } = literal.clone();
        let leaf = Leaf { number: number.into(), ups: ups.into(), nimber: star.into() };
        let form = Form::leaf(&mut self.store, leaf)?;
        Ok(known.get_or_init(|| self.game(form)).clone())
    }

    pub fn nimber(&mut self, size: &Value) -> Result<Value> {
        if size.is_term() {
            return self.nimber_term(size);
        }
        let size = self.number(size)?;
        let form = Form::nimber(&mut self.store, size)?;
        Ok(self.game(form))
    }

    pub fn compound(&mut self, rule: Compound, a: &Value, b: &Value) -> Result<Value> {
        let (g, h) = (self.form(a)?, self.form(b)?);
        let form = g.compound(&mut self.store, rule, h)?;
        Ok(self.game(form))
    }

    /// Arithmetic in which numbers count as games, so that a sum of them discards its form.
    pub fn operate_on_games(&mut self, operator: Operator, a: Value, b: Value) -> Result<Value> {
        let is_many = |x: &Number| x.is_integer() && x.abs() > Number::ONE;
        let discards =
            a.plain_number().zip(b.plain_number()).is_some_and(|(x, y)| match operator {
                Operator::Add => !keeps_form(&x, &y),
                Operator::Subtract => !keeps_form(&x, &-y),
                Operator::Multiply => {
                    is_many(&x) && !y.is_integer() || is_many(&y) && !x.is_integer()
                }
                _ => false,
            });
        let result = self.operate(operator, a, b)?;
        let Some(number) = result.plain_number().filter(|_| discards) else { return Ok(result) };
        Ok(Value::Game(Form::of_sum(self.store.games.number(number)?, false)))
    }

    /// `onside & offside`.
    pub fn sides(&mut self, onside: &Value, offside: &Value) -> Result<Value> {
        let (g, h) = (self.form(onside)?, self.form(offside)?);
        let form = loopy::from_sides(self, [g, h])?;
        Ok(self.game(form))
    }
}

/// Whether the sum of two canonical numbers is the canonical form of its value.
fn keeps_form(x: &Number, y: &Number) -> bool {
    x.is_zero() || y.is_zero() || x.is_integer() && y.is_integer() && x.sign() == y.sign()
}
