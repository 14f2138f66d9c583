//! Fractions, surreal numbers and ordinals.

use cgt_runtime::infinite::real::Real;
use cgt_runtime::infinite::term::Term;
use cgt_runtime::number::{ordinal_add, ordinal_mul, ordinal_pow};

use super::prelude::*;
use crate::syntax::ast::Rational;

#[builtins("Numbers")]
impl Builtins {
    /// The number without its sign.
    ///
    /// abs(-3/4) # => 3/4
    fn abs(machine: &mut Machine, x: Arg<Value>) -> Result<Value> {
        let sign = x.to(machine).and_then(|number| x.blame(Self::sign(machine, number)))?;
        machine.multiply(&sign, &x).map(|it| machine.plain(it))
    }

    /// -1, 0 or 1, as the number is negative, zero or positive.
    ///
    /// sign(-eps) # => -1
    fn sign(machine: &mut Machine, x: OrTerm<Real>) -> Result<Value> {
        let sign = match x {
            OrTerm::Plain(real) => real.sign(machine.budget())?,
            OrTerm::Term(term) => machine.order_of_terms(&term, &Value::Int(0))?,
        };
        Ok(Value::Int(sign as i64))
    }

    /// The greatest integer that is at most `x`. For an infinite `x`, the greatest omnific integer.
    ///
    /// floor(-1/2) # => -1
    fn floor(machine: &mut Machine, x: Arg<Value>) -> Result<Value> {
        x.blame(machine.floor(&x))
    }

    /// The least integer that is at least `x`.
    ///
    /// ceil(7/2) # => 4
    fn ceil(machine: &mut Machine, x: Arg<Value>) -> Result<Value> {
        let floor = x.blame(machine.negate(&x).and_then(|negative| machine.floor(&negative)))?;
        machine.negate(&floor)
    }

    /// The numerator of a fraction in lowest terms.
    ///
    /// numerator(-6/8) # => -3
    fn numerator(x: Rational) -> BigInt {
        x.numer().clone()
    }

    /// The denominator of a fraction in lowest terms. It is positive.
    ///
    /// denominator(-6/8) # => 4
    fn denominator(x: Rational) -> BigInt {
        x.denom().clone()
    }

    /// The form of a number whose options are all the prefixes of its sign expansion.
    ///
    /// left_options(sign_form(3)) # => [0, 1, 2]
    fn sign_form(machine: &mut Machine, x: OrTerm<Number>) -> Result<Value> {
        match x {
            OrTerm::Plain(number) => Form::sign_form(machine.store(), number).into_value(machine),
            OrTerm::Term(term) => {
                let number = machine.number_term(&term)?;
                machine.term_value(Term::SignForm(number))
            }
        }
    }

    /// Cantor's sum of ordinals: `a` followed by `b`, and so on.
    ///
    /// ordinal_add(1, omega) # => omega
    fn ordinal_add(budget: &Budget, a: Ordinal, b: Ordinal, more: Rest<Ordinal>) -> Result<Number> {
        Ok([b].iter().chain(&more.0).try_fold(a.0, |a, b| ordinal_add(&a, &b.0, budget))?)
    }

    /// Cantor's product of ordinals: `b` copies of `a`.
    ///
    /// ordinal_mul(2, omega) # => omega
    fn ordinal_mul(budget: &Budget, a: Ordinal, b: Ordinal, more: Rest<Ordinal>) -> Result<Number> {
        Ok([b].iter().chain(&more.0).try_fold(a.0, |a, b| ordinal_mul(&a, &b.0, budget))?)
    }

    /// Cantor's power of ordinals.
    ///
    /// ordinal_pow(2, omega) # => omega
    fn ordinal_pow(budget: &Budget, a: Ordinal, b: Ordinal) -> Result<Number> {
        Ok(ordinal_pow(&a.0, &b.0, budget)?)
    }
}
