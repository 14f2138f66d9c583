//! Polynomials in the index, with rational coefficients.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Sub};

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

use super::{rational, sign};
use crate::number::Rational;
use crate::{Budget, Result};

/// The coefficients from the constant term up. The last is not zero.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Polynomial(Vec<Rational>);

impl Polynomial {
    pub(crate) fn new(mut coefficients: Vec<Rational>) -> Self {
        while coefficients.pop_if(|last| last.is_zero()).is_some() {}
        Self(coefficients)
    }

    pub(crate) fn one() -> Self {
        rational(1).into()
    }

    /// `slope`·n + `offset`.
    pub(crate) fn affine(slope: impl Into<BigInt>, offset: impl Into<BigInt>) -> Self {
        Self::new(vec![rational(offset), rational(slope)])
    }

    pub(crate) fn coefficients(&self) -> &[Rational] {
        &self.0
    }

    pub(crate) fn coefficient(&self, power: usize) -> Rational {
        self.0.get(power).cloned().unwrap_or_else(Rational::zero)
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// The degree, taken as 0 for the zero polynomial.
    pub(crate) fn degree(&self) -> usize {
        self.0.len().saturating_sub(1)
    }

    pub(crate) fn lead(&self) -> Rational {
        self.coefficient(self.degree())
    }

    /// The least common denominator of the coefficients.
    pub(crate) fn denominator(&self) -> BigInt {
        self.0.iter().fold(BigInt::one(), |common, c| common.lcm(c.denom()))
    }

    /// The coefficients as integers, and the denominator that they are over.
    fn cleared(&self) -> (Vec<BigInt>, BigInt) {
        let common = self.denominator();
        (self.0.iter().map(|c| c.numer() * (&common / c.denom())).collect(), common)
    }

    pub(crate) fn at(&self, n: &BigInt) -> Rational {
        let (integers, common) = self.cleared();
        Rational::new(integers.into_iter().rfold(BigInt::zero(), |sum, c| sum * n + c), common)
    }

    pub(crate) fn scaled(&self, factor: &Rational) -> Self {
        Self::new(self.0.iter().map(|c| c * factor).collect())
    }

    pub(crate) fn pow(&self, exponent: usize) -> Self {
        (0..exponent).fold(Self::one(), |product, _| &product * self)
    }

    /// n ↦ p(`inner`(n)).
    pub(crate) fn compose(&self, inner: &Self) -> Self {
        let common = rational(self.denominator());
        let horner = |sum: Self, c: &Rational| &(&sum * inner) + &(c * &common).into();
        self.0.iter().rev().fold(Self::default(), horner).scaled(&common.recip())
    }

    /// n ↦ p(n + `by`).
    pub(crate) fn shifted(&self, by: impl Into<BigInt>) -> Self {
        self.compose(&Self::affine(1, by))
    }

    /// n ↦ p(n + 1) − p(n).
    pub(crate) fn difference(&self) -> Self {
        &self.shifted(1) - self
    }

    pub(crate) fn div_rem(&self, divisor: &Self) -> (Self, Self) {
        let mut rest = self.0.clone();
        let mut quotient = vec![Rational::zero(); (rest.len() + 1).saturating_sub(divisor.0.len())];
        for (power, factor) in quotient.iter_mut().enumerate().rev() {
            *factor = &rest[power + divisor.degree()] / divisor.lead();
            for (slot, c) in rest[power..].iter_mut().zip(&divisor.0) {
                *slot -= c * &*factor;
            }
        }
        (Self::new(quotient), Self::new(rest))
    }

    /// The monic greatest common divisor. They are not both zero.
    pub(crate) fn gcd(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let monic = |p: &Self| if p.is_zero() { p.clone() } else { p.scaled(&p.lead().recip()) };
        let (mut a, mut b) = (monic(self), monic(other));
        while !b.is_zero() {
            budget.tick()?;
            (b, a) = (monic(&a.div_rem(&b).1), b);
        }
        Ok(a)
    }

    /// The n > 0, in order, at which the sign differs from that at n − 1.
    ///
    /// Between the sign changes of its difference a polynomial is monotone, so bisection finds its own.
    pub(crate) fn sign_changes(&self, budget: &Budget) -> Result<Vec<BigInt>> {
        if self.degree() == 0 {
            return Ok(Vec::new());
        }
        let sign_at =
            |n: &BigInt| -> Result<Ordering> { budget.tick().map(|()| sign(&self.at(n))) };
        let mut ends = self.difference().sign_changes(budget)?;
        let mut last = ends.last().cloned().unwrap_or_default() + 2u8;
        while sign_at(&last)? != sign(&self.lead()) {
            last = &last * &last;
        }
        ends.push(last);
        let (mut changes, mut low) = (Vec::new(), BigInt::zero());
        for end in ends {
            while sign_at(&low)? != sign_at(&end)? {
                let (before, mut high) = (sign_at(&low)?, end.clone());
                while &low + 1u8 < high {
                    let middle: BigInt = (&low + &high) / 2u8;
                    *(if sign_at(&middle)? == before { &mut low } else { &mut high }) =
                        middle.clone();
                }
                changes.push(high.clone());
                low = high;
            }
            low = end;
        }
        Ok(changes)
    }

    /// The n ≥ 0 at which it is zero, in order. It is not the zero polynomial.
    pub(crate) fn roots(&self, budget: &Budget) -> Result<Vec<BigInt>> {
        let mut roots = Vec::new();
        for mut n in std::iter::once(BigInt::zero()).chain(self.sign_changes(budget)?) {
            while self.at(&n).is_zero() {
                roots.push(n.clone());
                n += 1;
            }
        }
        Ok(roots)
    }
}

impl From<Rational> for Polynomial {
    fn from(constant: Rational) -> Self {
        Self::new(vec![constant])
    }
}

impl Add for &Polynomial {
    type Output = Polynomial;

    fn add(self, other: Self) -> Polynomial {
        let powers = 0..self.0.len().max(other.0.len());
        Polynomial::new(powers.map(|k| self.coefficient(k) + other.coefficient(k)).collect())
    }
}

impl Sub for &Polynomial {
    type Output = Polynomial;

    fn sub(self, other: Self) -> Polynomial {
        self + &other.scaled(&rational(-1))
    }
}

impl Mul for &Polynomial {
    type Output = Polynomial;

    /// Multiplies over the integers, to spare a greatest common divisor at every step.
    fn mul(self, other: Self) -> Polynomial {
        let ((a, c), (b, d)) = (self.cleared(), other.cleared());
        let mut product = vec![BigInt::zero(); a.len() + b.len()];
        for (power, x) in a.iter().enumerate() {
            product[power..].iter_mut().zip(&b).for_each(|(slot, y)| *slot += x * y);
        }
        let common = c * d;
        Polynomial::new(product.into_iter().map(|x| Rational::new(x, common.clone())).collect())
    }
}
