//! Terms in an index b that runs over an interval of ordinals.
//!
//! The algebra is small: polynomials in b, and the nimbers that they name. As with a [`super::Probe`],
//! a comparison answers as it would at the start of the interval, and cuts the interval short where
//! that stops being right.

use std::cell::RefCell;
use std::cmp::Ordering;

use super::{not_closed, rational};
use crate::infinite::sequence::{last_step, magnitude};
use crate::number::{Number, ordinal_add, ordinal_sub};
use crate::{Budget, Form, Result};

const MOST_DEGREE: usize = 32;

#[derive(Clone, Debug)]
pub enum OrdinalTerm {
    Constant(Form),
    Number(OrdinalPolynomial),
    Nimber(OrdinalPolynomial),
}

/// Surreal coefficients, from the constant one up. The last is not zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OrdinalPolynomial(Vec<Number>);

/// The ordinals b with `start` ≤ b < `end`, for which all that has been computed holds.
#[derive(Debug)]
pub struct OrdinalProbe {
    pub start: Number,
    pub end: RefCell<Number>,
}

impl OrdinalPolynomial {
    pub fn new(mut coefficients: Vec<Number>) -> Self {
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        Self(coefficients)
    }

    pub fn index() -> Self {
        Self(vec![Number::ZERO, Number::ONE])
    }

    pub(crate) fn coefficients(&self) -> &[Number] {
        &self.0
    }

    pub fn as_constant(&self) -> Option<Number> {
        (self.0.len() < 2).then(|| self.0.first().cloned().unwrap_or(Number::ZERO))
    }

    /// Whether the coefficients are ordinals, so that the values are too.
    pub fn is_ordinal(&self) -> bool {
        self.0.iter().all(Number::is_ordinal)
    }

    pub(crate) fn at(&self, b: &Number, budget: &Budget) -> Result<Number> {
        self.0.iter().try_rfold(Number::ZERO, |sum, c| Ok(&sum.checked_mul(b, budget)? + c))
    }

    pub fn negated(&self) -> Self {
        Self(self.0.iter().map(|c| -c).collect())
    }

    pub fn plus(&self, other: &Self) -> Self {
        let degrees = 0..self.0.len().max(other.0.len());
        let sum =
            |j| [self, other].iter().flat_map(|p| p.0.get(j)).fold(Number::ZERO, |s, c| &s + c);
        Self::new(degrees.map(sum).collect())
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let mut product = vec![Number::ZERO; self.0.len() + other.0.len()];
        if product.len() > MOST_DEGREE {
            return Err(not_closed("so large a power"));
        }
        for (i, a) in self.0.iter().enumerate() {
            for (j, b) in other.0.iter().enumerate() {
                product[i + j] = &product[i + j] + &a.checked_mul(b, budget)?;
            }
        }
        Ok(Self::new(product))
    }

    pub fn reciprocal(&self, budget: &Budget) -> Result<Self> {
        let constant = self.as_constant().ok_or_else(|| not_closed("this quotient"))?;
        Ok(Self(vec![Number::ONE.checked_div(&constant, budget)?]))
    }

    pub fn pow(&self, exponent: &Self, budget: &Budget) -> Result<Self> {
        let count = exponent.as_constant().and_then(|count| count.to_i64());
        let count = count.filter(|&count| count >= 0).ok_or_else(|| not_closed("this power"))?;
        (0..count).try_fold(Self(vec![Number::ONE]), |product, _| product.times(self, budget))
    }

    /// Cantor's sum of the values from `start` up to the limit `end`, if the coefficients are ordinals.
    ///
    /// A segment of length ω^k from t adds ω^(a + k), where ω^a is the size of the value at t + ω^k′, and
    /// k′ is k without its last step.
    pub(crate) fn total(&self, start: &Number, end: &Number, budget: &Budget) -> Result<Number> {
        let (mut total, mut place) = (Number::ZERO, start.clone());
        for (k, count) in ordinal_sub(end, start, budget)?.terms().filter(|_| !self.0.is_empty()) {
            // After the first segment of a length, the others are alike.
            for copies in [rational(1), count - rational(1)] {
                let sample = ordinal_add(&place, &Number::omega_to(last_step(&k).0), budget)?;
                let exponent = ordinal_add(&magnitude(&self.at(&sample, budget)?), &k, budget)?;
                let part = Number::from_terms([(exponent, copies.clone())]);
                total = ordinal_add(&total, &part, budget)?;
                place = ordinal_add(&place, &Number::from_terms([(k.clone(), copies)]), budget)?;
            }
        }
        Ok(total)
    }

    /// Which way the values move, if every power of b pulls the same way.
    pub(crate) fn trend(&self) -> Result<Ordering> {
        let mut signs = self.0.iter().skip(1).map(Number::sign).filter(|sign| sign.is_ne());
        let trend = signs.next().unwrap_or(Ordering::Equal);
        if signs.all(|sign| sign == trend) { Ok(trend) } else { Err(not_closed("this comparison")) }
    }

    /// The sign at the start of the probe's interval, which is narrowed to where it holds.
    pub fn sign(&self, probe: &OrdinalProbe, budget: &Budget) -> Result<Ordering> {
        let (sign, trend) = (self.at(&probe.start, budget)?.sign(), self.trend()?);
        let end = &mut *probe.end.borrow_mut();
        if trend.is_eq() || trend == sign || self.at(end, budget)?.sign() == sign {
            return Ok(sign);
        }
        let change = match &self.0[..] {
            _ if sign.is_eq() => &probe.start + &Number::ONE,
            [constant, slope] if slope.abs() == Number::ONE => {
                -constant.checked_mul(slope, budget)?
            }
            _ => return Err(not_closed("this comparison")),
        };
        if !change.is_ordinal() {
            return Err(not_closed("this comparison"));
        }
        *end = change.min(end.clone());
        Ok(sign)
    }
}
