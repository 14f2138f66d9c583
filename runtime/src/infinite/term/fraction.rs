//! Rational functions of the index.

use az::SaturatingAs;
use num_bigint::BigInt;

use super::{Polynomial, not_closed};
use crate::number::Rational;
use crate::{Budget, Result};

/// The highest degree that is worked with.
pub const MOST_DEGREE: usize = 128;

/// A quotient in lowest terms, with a monic denominator.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Fraction {
    numerator: Polynomial,
    denominator: Polynomial,
}

impl Fraction {
    pub(crate) fn new(
        numerator: &Polynomial,
        denominator: &Polynomial,
        budget: &Budget,
    ) -> Result<Self> {
        if numerator.degree().max(denominator.degree()) > MOST_DEGREE {
            return Err(not_closed("a polynomial of such high degree"));
        }
        let common = numerator.gcd(denominator, budget)?.scaled(&denominator.lead());
        Ok(Self {
            numerator: numerator.div_rem(&common).0,
            denominator: denominator.div_rem(&common).0,
        })
    }

    pub(crate) fn numerator(&self) -> &Polynomial {
        &self.numerator
    }

    pub(crate) fn denominator(&self) -> &Polynomial {
        &self.denominator
    }

    pub(crate) fn as_polynomial(&self) -> Option<&Polynomial> {
        (self.denominator.degree() == 0).then_some(&self.numerator)
    }

    /// The value at an n that is not a pole.
    pub(crate) fn at(&self, n: &BigInt) -> Rational {
        self.numerator.at(n) / self.denominator.at(n)
    }

    pub(crate) fn scaled(&self, factor: &Rational) -> Self {
        Self { numerator: self.numerator.scaled(factor), denominator: self.denominator.clone() }
    }

    pub(crate) fn plus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let numerator =
            &(&self.numerator * &other.denominator) + &(&other.numerator * &self.denominator);
        Self::new(&numerator, &(&self.denominator * &other.denominator), budget)
    }

    pub(crate) fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        Self::new(
            &(&self.numerator * &other.numerator),
            &(&self.denominator * &other.denominator),
            budget,
        )
    }

    /// An integer power. The function is not zero.
    pub(crate) fn pow(&self, exponent: i64, budget: &Budget) -> Result<Self> {
        let count = exponent.unsigned_abs().saturating_as::<usize>();
        if count.saturating_mul(self.numerator.degree().max(self.denominator.degree()))
            > MOST_DEGREE
        {
            return Err(not_closed("a polynomial of such high degree"));
        }
        let (above, below) = (self.numerator.pow(count), self.denominator.pow(count));
        if exponent < 0 {
            Self::new(&below, &above, budget)
        } else {
            Self::new(&above, &below, budget)
        }
    }

    /// n ↦ f(`inner`(n)), for an `inner` that is not constant.
    pub(crate) fn compose(&self, inner: &Polynomial, budget: &Budget) -> Result<Self> {
        Self::new(&self.numerator.compose(inner), &self.denominator.compose(inner), budget)
    }

    /// The n > 0, in order, at which the sign may change, or a pole begin or end.
    pub(crate) fn sign_changes(&self, budget: &Budget) -> Result<Vec<BigInt>> {
        let mut changes = self.numerator.sign_changes(budget)?;
        changes.extend(self.denominator.sign_changes(budget)?);
        changes.sort();
        Ok(changes)
    }
}

impl From<Polynomial> for Fraction {
    fn from(numerator: Polynomial) -> Self {
        Self { numerator, denominator: Polynomial::one() }
    }
}
