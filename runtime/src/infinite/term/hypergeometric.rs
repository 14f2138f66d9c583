//! Hypergeometric terms: those whose ratio t(n + 1) / t(n) is a rational function.
//!
//! Ours are R(n) · cⁿ · Π (a·n + b)!ᵏ with c > 0 and a > 0. Two are *similar* if their quotient is a
//! rational function, which is when they have the same c and, for each a, the same k. Terms that are
//! not similar are linearly independent over the rational functions.

use std::collections::BTreeMap;

use az::StrictAs;
use num_bigint::BigInt;
use num_traits::{One, ToPrimitive, Zero};

use super::fraction::MOST_DEGREE;
use super::{Fraction, Polynomial, not_closed, rational};
use crate::number::{Number, Rational};
use crate::{Budget, Error, Result};

/// The largest factorial that is evaluated.
const MOST_FACTORIAL: u64 = 50_000;

/// A term that is not identically zero.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hypergeometric {
    pub(super) factor: Fraction,
    pub(super) base: Rational,
    /// For each a, the offset b and the power k ≠ 0.
    pub(super) factorials: BTreeMap<u64, (u64, i64)>,
}

/// The order of growth, read from the ratio L·nᵈ·(1 + s/n + …). If one term's growth is less than
/// another's, their quotient tends to 0.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Growth {
    d: i64,
    l: Rational,
    s: Rational,
}

impl Growth {
    /// The growth of nˢ.
    pub(crate) fn of_power(s: i64) -> Self {
        Self { d: 0, l: rational(1), s: rational(s) }
    }

    /// Whether the ratio tends to 1.
    pub(crate) fn is_polynomial(&self) -> bool {
        self.d == 0 && self.l.is_one()
    }
}

impl Hypergeometric {
    pub(crate) fn geometric(factor: Fraction, base: Rational) -> Self {
        Self { factor, base, factorials: BTreeMap::new() }
    }

    /// (`slope`·n + `offset`)!
    pub(crate) fn factorial(slope: u64, offset: u64) -> Self {
        Self { factorials: [(slope, (offset, 1))].into(), ..Polynomial::one().into() }
    }

    pub(crate) fn as_fraction(&self) -> Option<&Fraction> {
        (self.base.is_one() && self.factorials.is_empty()).then_some(&self.factor)
    }

    /// (p, c), if the term is p(n)·cⁿ.
    pub(crate) fn as_exponential(&self) -> Option<(&Polynomial, &Rational)> {
        Some((self.factor.as_polynomial().filter(|_| self.factorials.is_empty())?, &self.base))
    }

    /// R(n).
    pub(crate) fn factor(&self) -> &Fraction {
        &self.factor
    }

    /// The term without R(n), which is always positive.
    pub(crate) fn kernel(&self) -> Self {
        self.with_factor(Polynomial::one().into())
    }

    /// What similar terms have in common.
    pub(super) fn class(&self) -> (&Rational, Vec<(u64, i64)>) {
        (&self.base, self.factorials.iter().map(|(&a, &(_, k))| (a, k)).collect())
    }

    pub(super) fn with_factor(&self, factor: Fraction) -> Self {
        Self { factor, ..self.clone() }
    }

    /// The leading coefficient of the rational factor, which has the term's eventual sign.
    pub(crate) fn lead(&self) -> Rational {
        self.factor.numerator().lead()
    }

    pub(crate) fn scaled(&self, by: &Rational) -> Self {
        self.with_factor(self.factor.scaled(by))
    }

    pub(crate) fn at(&self, n: &BigInt, budget: &Budget) -> Result<Rational> {
        budget.tick()?;
        if self.factor.denominator().at(n).is_zero() {
            return Err(Error::domain("division by zero"));
        }
        let mut value = self.factor.at(n) * power(&self.base, n, budget)?;
        for (&a, &(b, k)) in &self.factorials {
            let top = (n * a + b).to_u64().filter(|&top| top <= MOST_FACTORIAL);
            let top =
                top.ok_or_else(|| Error::undecided("a factorial is too large to work with"))?;
            value *= power(&rational((1..=top).product::<BigInt>()), &k.into(), budget)?;
        }
        Ok(value)
    }

    /// The same term, written with the other's offsets wherever those are smaller.
    fn aligned(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let mut term = self.clone();
        for (a, (b, k)) in &mut term.factorials {
            if let Some(&(least, _)) = other.factorials.get(a).filter(|(least, _)| least < b) {
                term.factor =
                    term.factor.times(&rising(*a, least, *b - least)?.pow(*k, budget)?, budget)?;
                *b = least;
            }
        }
        Ok(term)
    }

    /// The sum with a similar term, unless they cancel.
    pub(super) fn plus(&self, other: &Self, budget: &Budget) -> Result<Option<Self>> {
        let (this, other) = (self.aligned(other, budget)?, other.aligned(self, budget)?);
        let factor = this.factor.plus(&other.factor, budget)?;
        Ok((!factor.numerator().is_zero()).then_some(Self { factor, ..this }))
    }

    pub(crate) fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let (mut this, other) = (self.aligned(other, budget)?, other.aligned(self, budget)?);
        this.factor = this.factor.times(&other.factor, budget)?;
        let base = Number::from(this.base).checked_mul(&other.base.into(), budget)?;
        this.base = base.to_rational().expect("a product of rationals");
        for (a, (b, k)) in other.factorials {
            this.factorials.entry(a).or_insert((b, 0)).1 += k;
        }
        this.factorials.retain(|_, (_, k)| *k != 0);
        if this.factorials.values().any(|(_, k)| k.unsigned_abs() > MOST_DEGREE as u64) {
            return Err(not_closed("so high a power of a factorial"));
        }
        Ok(this)
    }

    pub(crate) fn reciprocal(&self, budget: &Budget) -> Result<Self> {
        let factorials = self.factorials.iter().map(|(&a, &(b, k))| (a, (b, -k))).collect();
        Ok(Self { factor: self.factor.pow(-1, budget)?, base: self.base.recip(), factorials })
    }

    /// n ↦ t(`slope`·n + `offset`), for a positive slope.
    pub(crate) fn substituted(
        &self,
        slope: &BigInt,
        offset: &BigInt,
        budget: &Budget,
    ) -> Result<Self> {
        let factor =
            self.factor.compose(&Polynomial::affine(slope.clone(), offset.clone()), budget)?;
        let factorials = self
            .factorials
            .iter()
            .map(|(&a, &(b, k))| Some(((slope * a).to_u64()?, ((offset * a + b).to_u64()?, k))));
        Ok(Self {
            factor: factor.scaled(&power(&self.base, offset, budget)?),
            base: power(&self.base, slope, budget)?,
            factorials: factorials
                .collect::<Option<_>>()
                .ok_or_else(|| not_closed("this factorial"))?,
        })
    }

    /// t(n + 1) / t(n).
    pub(crate) fn ratio(&self, budget: &Budget) -> Result<Fraction> {
        let next = self.factor.compose(&Polynomial::affine(1, 1), budget)?.scaled(&self.base);
        let mut ratio = next.times(&self.factor.pow(-1, budget)?, budget)?;
        for (&a, &(b, k)) in &self.factorials {
            ratio = ratio.times(&rising(a, b, a)?.pow(k, budget)?, budget)?;
        }
        Ok(ratio)
    }

    pub(crate) fn growth(&self) -> Growth {
        let (above, below) = (self.factor.numerator().degree(), self.factor.denominator().degree());
        let mut growth =
            Growth { l: self.base.clone(), ..Growth::of_power(above as i64 - below as i64) };
        // The ratio of (a·n + b)! is (a·n + b + 1)…(a·n + b + a).
        for (&a, &(b, k)) in &self.factorials {
            let degree = a as i64 * k;
            growth.d += degree;
            growth.l *= rational(a).pow(degree.strict_as::<i32>());
            growth.s += (rational(b) + rational(a + 1) / rational(2)) * rational(k);
        }
        growth
    }

    /// An n from which the term has one sign, and |t(n)| never increases. It tends to 0.
    pub(crate) fn shrinks_from(&self, budget: &Budget) -> Result<BigInt> {
        let ratio = self.ratio(budget)?;
        let slack = ratio.denominator() - ratio.numerator();
        let changes = [
            self.factor.sign_changes(budget)?,
            ratio.sign_changes(budget)?,
            slack.sign_changes(budget)?,
        ];
        Ok(changes.into_iter().flatten().max().unwrap_or_default())
    }
}

impl From<Polynomial> for Hypergeometric {
    fn from(polynomial: Polynomial) -> Self {
        Self::geometric(polynomial.into(), rational(1))
    }
}

/// (a·n + b + 1)…(a·n + b + count).
fn rising(a: u64, b: u64, count: u64) -> Result<Fraction> {
    if count > MOST_DEGREE as u64 {
        return Err(not_closed("a quotient of such distant factorials"));
    }
    let factors = (1..=count).map(|j| Polynomial::affine(a, u128::from(b) + u128::from(j)));
    Ok(factors.fold(Polynomial::one(), |product, factor| &product * &factor).into())
}

pub(super) fn power(base: &Rational, exponent: &BigInt, budget: &Budget) -> Result<Rational> {
    let power = Number::from(base.clone()).pow(&exponent.clone().into(), budget)?;
    Ok(power.to_rational().expect("an integer power of a rational"))
}
