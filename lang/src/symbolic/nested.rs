//! A series inside the term of another, whose own terms depend on both indices.

use std::rc::Rc;

use cgt_runtime::Budget;
use cgt_runtime::infinite::sequence::Reading;
use cgt_runtime::infinite::series::{as_real, classical_sum};
use cgt_runtime::infinite::term::{Family, Formula, Probe, Separable, Term};
use cgt_runtime::store::budget::Budgeted;

use super::Symbolic;
use crate::value::Value;
use crate::vm::{Machine, Result};

impl Machine {
    /// The sum over j of terms Σ aₖ(i)·bₖ(j), as a term in i, if each bₖ converges. Each bₖ is described in turn.
    pub fn nested_sum(&mut self, terms: &Value) -> Result<Value> {
        let (outer, mut factors, mut sum) = (self.probe()?, Vec::new(), Formula::default());
        for place in 0.. {
            let description = self.describe_by(|this, index| {
                this.run.iter_mut().for_each(|run| run.outer = Some(outer.clone()));
                let Some(item) = this.item_at(terms, index)? else { return Ok(Reading::End) };
                let term =
                    this.separable(&item)?.coefficient(&mut factors, place, this.budget())?;
                Ok(Reading::Item(Term::number(this, term.into())?))
            })?;
            let description = description.map_err(|why| {
                self.opaque(why.reason().rsplit("because ").next().unwrap_or_default())
            })?;
            let Some(factor) = factors.get(place).cloned() else { break };
            let total = classical_sum(self, description)?.ok_or_else(|| {
                self.opaque("a series that depends on the index does not converge")
            })?;
            let part = Formula::from(total).times(&factor.into(), self.budget())?;
            sum = sum.plus(&part, self.budget())?;
        }
        let value = Term::formula(self, sum)?;
        self.term_value(Term::Member(Family::Series(value.into())))
    }

    /// The value of an operation, if an operand depends on the outer index.
    pub(super) fn on_two_indices<const N: usize>(
        &mut self,
        operands: [&Value; N],
        operation: impl FnOnce([Separable; N], [&Probe; 2], &Budget) -> cgt_runtime::Result<Separable>,
    ) -> Result<Option<Value>> {
        let Some(outer) = self.outer_probe(&operands) else { return Ok(None) };
        let (inner, mut terms) = (self.probe()?, std::array::from_fn(|_| Separable::default()));
        for (term, operand) in terms.iter_mut().zip(operands) {
            *term = self.separable(operand)?;
        }
        let result = operation(terms, [&outer, &inner], self.budget())?;
        let Some(term) = result.as_outer(self.budget())? else {
            return Ok(Some(Symbolic::Nested(result, inner).into()));
        };
        let term = Term::number(self, term.into())?;
        self.in_run_of(&operands, |this| this.term_value(term)).map(Some)
    }

    /// Does some work as a part of the outer run, if an operand depends on its index.
    pub(super) fn in_run_of<T>(
        &mut self,
        operands: &[&Value],
        work: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let Some(mut probe) = self.outer_probe(operands) else { return work(self) };
        self.run.iter_mut().for_each(|run| std::mem::swap(&mut run.probe, &mut probe));
        let result = work(self);
        self.run.iter_mut().for_each(|run| std::mem::swap(&mut run.probe, &mut probe));
        result
    }

    /// The probe of the outer run, if an operand depends on its index.
    fn outer_probe(&self, operands: &[&Value]) -> Option<Rc<Probe>> {
        let outer = self.run.as_ref()?.outer.as_ref()?;
        let depends = |value: &&Value| match value {
            Value::Term(symbolic) => match &**symbolic {
                Symbolic::Natural(_, probe) => Rc::ptr_eq(probe, outer),
                Symbolic::Nested(..) => true,
                Symbolic::Ordinal(..) => false,
            },
            _ => false,
        };
        operands.iter().any(depends).then(|| outer.clone())
    }

    fn separable(&mut self, value: &Value) -> Result<Separable> {
        if let Value::Term(symbolic) = value
            && let Symbolic::Nested(term, probe) = &**symbolic
            && Rc::ptr_eq(probe, &self.probe()?)
        {
            return Ok(term.clone());
        }
        let term = self.in_run_of(&[value], |this| this.term(value))?;
        let real = as_real(self, &term)?.ok_or_else(|| {
            self.opaque("a series that depends on the index has terms that are no reals")
        })?;
        let is_inner = value.is_term() && self.outer_probe(&[value]).is_none();
        Ok(if is_inner { Separable::inner(real) } else { Separable::outer(real) })
    }
}
