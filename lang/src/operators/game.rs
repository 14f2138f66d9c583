//! The notation that makes games: literals, `*n` and the compounds.

use cgt_runtime::form::{Compound, Form, Shape};
use cgt_runtime::loopy;
use cgt_runtime::short::Leaf;

use crate::syntax::ast::Literal;
use crate::tree::GameLiteral;
use crate::value::Value;
use crate::vm::{Machine, Result};

impl Machine {
    /// The value that holds a form. The canonical form of a number is that number.
    pub fn game(&self, form: Form) -> Value {
        let number = form.as_canonical().and_then(|game| self.store.games.as_number(game));
        number.map_or(Value::game(form), |number| number.clone().into())
    }

    /// The result of arithmetic that stands for its value alone, and not for a sum that could be played.
    pub fn plain(&self, value: Value) -> Value {
        match value.as_form().map(|form| (form, form.shape(&self.store))) {
            Some((_, Shape::Reduced(game))) if self.store.games.is_number(game) => {
                self.game(game.into())
            }
            Some((form, _)) => self.game(form),
            None => value,
        }
    }

    pub fn literal(&mut self, GameLiteral(literal, known): &GameLiteral) -> Result<Value> {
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
        Ok(if a.as_form().or(b.as_form()).is_some() { Value::game(form) } else { self.game(form) })
    }

    /// `onside & offside`.
    pub fn sides(&mut self, onside: &Value, offside: &Value) -> Result<Value> {
        let (g, h) = (self.form(onside)?, self.form(offside)?);
        let form = loopy::from_sides(self, [g, h])?;
        Ok(self.game(form))
    }
}
