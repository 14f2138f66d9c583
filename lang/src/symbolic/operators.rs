//! The operators, where an operand is a term.

use std::cmp::Ordering;

use cgt_runtime::Budget;
use cgt_runtime::infinite::term::{Formula, NumberTerm, OrdinalTerm, Probe, RealTerm, Term};
use cgt_runtime::store::budget::Budgeted;

use super::Symbolic;
use crate::diagnostic::ErrorKind;
use crate::value::Value;
use crate::vm::{Machine, Result};

type Runtime<T> = cgt_runtime::Result<T>;

impl Machine {
    /// The value of an operation on numbers that depend on the index.
    pub fn on_number_terms<const N: usize>(
        &mut self,
        operands: [&Value; N],
        operation: impl FnOnce([NumberTerm; N], &Probe, &Budget) -> Runtime<NumberTerm>,
    ) -> Result<Value> {
        self.in_run_of(&operands, |this| {
            let mut numbers: [NumberTerm; N] = std::array::from_fn(|_| NumberTerm::default());
            for (number, operand) in numbers.iter_mut().zip(operands) {
                *number = this.number_term(operand)?;
            }
            let probe = this.probe()?;
            let result = operation(numbers, &probe, this.budget())?;
            let term = Term::number(this, result)?;
            this.term_value(term)
        })
    }

    /// The closed term that `closed` gives, or else, for reals, a formula.
    fn closed_or_formula(
        &mut self,
        operands: [&Value; 2],
        closed: impl FnOnce([NumberTerm; 2], &Probe, &Budget) -> Runtime<NumberTerm>,
        formula: impl FnOnce([Formula; 2], &Probe, &Budget) -> Runtime<Formula>,
    ) -> Result<Value> {
        let (terms, probe) = ([self.term(operands[0])?, self.term(operands[1])?], self.probe()?);
        let (Some(a), Some(b)) = (terms[0].as_formula(self)?, terms[1].as_formula(self)?) else {
            return self.on_number_terms(operands, closed);
        };
        if a.products.is_empty() && b.products.is_empty() {
            match self.on_number_terms(operands, closed) {
                Err(why) if why.kind == ErrorKind::Undecided && !probe.is_split() => {}
                result => return result,
            }
        }
        let result = formula([a, b], &probe, self.budget())?;
        let term = Term::formula(self, result)?;
        self.term_value(term)
    }

    /// The same for a function of one real.
    pub fn on_real_term(
        &mut self,
        operand: &Value,
        function: fn(&RealTerm, &Probe, &Budget) -> Runtime<RealTerm>,
    ) -> Result<Value> {
        self.on_number_terms([operand], |[x], probe, budget| {
            function(&x.real("this function of a transfinite number")?, probe, budget)
                .map(Into::into)
        })
    }

    pub fn add_terms(&mut self, a: &Value, b: &Value) -> Result<Value> {
        if let Some(result) = self.on_two_indices([a, b], |[a, b], _, budget| a.plus(b, budget))? {
            return Ok(result);
        }
        if let Some(([a, b], probe)) = self.ordinal_operands([a, b])? {
            return Ok(self.ordinal_value(a.plus(&b), &probe));
        }
        let (a, b) = (self.term(a)?, self.term(b)?);
        let sum = a.plus(self, &b)?;
        self.term_value(sum)
    }

    pub fn negate_term(&mut self, value: &Value) -> Result<Value> {
        if let Some(result) = self.on_two_indices([value], |[a], _, _| Ok(a.negated()))? {
            return Ok(result);
        }
        if let Some(([a], probe)) = self.ordinal_operands([value])? {
            return Ok(self.ordinal_value(a.negated(), &probe));
        }
        let negative = self.term(value)?.negated(self)?;
        self.term_value(negative)
    }

    pub fn multiply_terms(&mut self, a: &Value, b: &Value) -> Result<Value> {
        if let Some(result) =
            self.on_two_indices([a, b], |[a, b], _, budget| a.times(&b, budget))?
        {
            return Ok(result);
        }
        if let Some(([a, b], probe)) = self.ordinal_operands([a, b])? {
            return Ok(self.ordinal_value(a.times(&b, self.budget())?, &probe));
        }
        for (count, game) in [(a, b), (b, a)] {
            let game = self.term(game)?;
            if game.as_formula(self)?.is_none() && game.number_value(self)?.is_none() {
                let (count, probe) =
                    (self.number_term(count)?.real("this multiple")?, self.probe()?);
                let multiple = game.times(self, &count, &probe)?;
                return self.term_value(multiple);
            }
        }
        self.closed_or_formula(
            [a, b],
            |[a, b], _, budget| a.times(&b, budget),
            |[a, b], _, budget| a.times(&b, budget),
        )
    }

    pub fn divide_terms(&mut self, a: &Value, b: &Value) -> Result<Value> {
        if let Some(result) = self.on_two_indices([a, b], |[a, b], probes, budget| {
            a.times(&b.reciprocal(probes, budget)?, budget)
        })? {
            return Ok(result);
        }
        if let Some(([a, b], probe)) = self.ordinal_operands([a, b])? {
            let quotient = a.times(&b.reciprocal(self.budget())?, self.budget())?;
            return Ok(self.ordinal_value(quotient, &probe));
        }
        self.closed_or_formula(
            [a, b],
            |[a, b], probe, budget| a.times(&b.reciprocal(probe, budget)?, budget),
            |[a, b], probe, budget| a.times(&b.reciprocal(probe, budget)?, budget),
        )
    }

    pub fn power_of_terms(&mut self, base: &Value, exponent: &Value) -> Result<Value> {
        if let Some(result) = self
            .on_two_indices([base, exponent], |[a, b], probes, budget| a.pow(&b, probes, budget))?
        {
            return Ok(result);
        }
        if let Some(([a, b], probe)) = self.ordinal_operands([base, exponent])? {
            return Ok(self.ordinal_value(a.pow(&b, self.budget())?, &probe));
        }
        self.closed_or_formula(
            [base, exponent],
            |[a, b], probe, budget| a.pow(&b, probe, budget),
            |[a, b], probe, budget| a.pow(&b, probe, budget),
        )
    }

    pub fn nimber_term(&mut self, index: &Value) -> Result<Value> {
        if let Some(([size], probe)) = self.ordinal_operands([index])?
            && size.is_ordinal()
        {
            return Ok(Symbolic::Ordinal(OrdinalTerm::Nimber(size), probe).into());
        }
        let (index, probe) = (self.number_term(index)?, self.probe()?);
        let nimber = Term::nimber(self, index, &probe)?;
        self.term_value(nimber)
    }

    pub fn order_of_terms(&mut self, a: &Value, b: &Value) -> Result<Ordering> {
        if let Some(([a, b], probe)) = self.ordinal_operands([a, b])? {
            return Ok(a.plus(&b.negated()).sign(&probe, self.budget())?);
        }
        self.in_run_of(&[a, b], |this| {
            let (a, b, probe) = (this.number_term(a)?, this.number_term(b)?, this.probe()?);
            Ok(a.minus(&b, this.budget())?.sign(&probe, this.budget())?)
        })
    }
}
