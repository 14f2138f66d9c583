//! Irrational roots of rationals. Those with irrational ratios are linearly independent over the rationals (Besicovitch), so
//! sums of them are compared and multiplied exactly.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed};

use super::{Enclosure, Part, Real};
use crate::infinite::term::rational;
use crate::number::{Number, Rational};
use crate::{Budget, Error, Result};

const MOST_DEGREE: u32 = 1000;
const MOST_BITS: u64 = 1 << 16;

/// The positive root of an integer that is no such power.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Root {
    radicand: BigInt,
    degree: u32,
}

impl Root {
    /// This root, or a rational if it is one.
    fn real(radicand: BigInt, degree: u32) -> Result<Real> {
        if degree > MOST_DEGREE || radicand.bits() > MOST_BITS {
            let limits =
                format!("a degree of {MOST_DEGREE}, and {MOST_BITS} binary digits under the root");
            return Err(Error::limit(format!("the limit for an irrational root is {limits}")));
        }
        let is_power =
            |by: &u32| degree.is_multiple_of(*by) && radicand.nth_root(*by).pow(*by) == radicand;
        let by = (1..=degree).rfind(is_power).unwrap_or(1);
        let root = Self { radicand: radicand.nth_root(by), degree: degree / by };
        match root.degree {
            1 => Ok(rational(root.radicand).into()),
            _ => Real::built(Part::Root(root), &[]),
        }
    }

    fn times(&self, other: &Self) -> Result<Real> {
        let degree = self.degree.lcm(&other.degree);
        let [a, b] = [self, other].map(|it| it.radicand.pow(degree / it.degree));
        let common = if degree == 2 { a.gcd(&b) } else { BigInt::one() };
        Ok(Self::real(a * b / common.pow(2), degree)?.scaled(&rational(common)))
    }

    /// This over the other, if that is rational. Each has its least degree, so those are then the same.
    pub(super) fn ratio(&self, other: &Self) -> Option<Rational> {
        let power = Rational::new(self.radicand.clone(), other.radicand.clone());
        let root = |it: &BigInt| {
            Some(it.nth_root(self.degree)).filter(|root| root.pow(self.degree) == *it)
        };
        Some(Rational::new(root(power.numer())?, root(power.denom())?))
            .filter(|_| self.degree == other.degree)
    }

    pub(super) fn enclose(&self, bits: u64) -> Enclosure {
        let low = (&self.radicand << (bits * u64::from(self.degree))).nth_root(self.degree);
        let unit = BigInt::one() << bits;
        Enclosure::between(Rational::new(&low + 1, unit.clone()), Rational::new(low, unit))
    }
}

impl Real {
    /// A power of a rational, whose root has to be real.
    pub fn power_of_rational(
        base: &Rational,
        exponent: &Rational,
        budget: &Budget,
    ) -> Result<Self> {
        let degree =
            u32::try_from(exponent.denom()).map_or(MOST_DEGREE + 1, |it| it.min(MOST_DEGREE + 1));
        let (whole, rest) = exponent.numer().div_mod_floor(exponent.denom());
        let root = |it: &BigInt| Root::real(it.abs(), degree);
        let root = root(base.numer())?
            .times(&root(base.denom())?.reciprocal(budget)?)?
            .scaled(&base.signum());
        Self::from(Number::from(base.clone()).pow(&whole.into(), budget)?)
            .times(&root.pow(&rest, budget)?)
    }

    /// Its roots with their factors, if it is a rational plus those.
    pub(super) fn roots(&self) -> Option<Vec<(&Rational, &Root)>> {
        let roots = self.parts.iter().map(|(factor, part)| {
            if let Part::Root(root) = &**part { Some((factor, root)) } else { None }
        });
        self.exact.is_rational().then(|| roots.collect())?
    }

    /// The p, q and d for which it is p + q√d.
    pub fn as_surd(&self) -> Option<(Rational, Rational, BigInt)> {
        let [(factor, Root { radicand, degree: 2 })] = self.roots()?[..] else { return None };
        Some((self.exact.to_rational()?, factor.clone(), radicand.clone()))
    }

    pub(super) fn product_of_roots(&self, other: &Self) -> Result<Option<Self>> {
        let (Some(own), Some(others)) = (self.roots(), other.roots()) else { return Ok(None) };
        let [p, q] = [self, other].map(|it| it.split_exact().1);
        let mut product = self.scaled(&q).plus(&other.scaled(&p)).minus(&(p * q).into());
        for (a, first) in own {
            for &(b, second) in &others {
                product = product.plus(&first.times(second)?.scaled(&(a * b))).checked()?;
            }
        }
        Ok(Some(product))
    }

    /// For p + q·r with one root r, from p^n − (−q·r)^n, which is rational and has it for a factor.
    pub(super) fn reciprocal_of_root(&self) -> Result<Option<Self>> {
        let Some(&[(_, &Root { degree, .. })]) = self.roots().as_deref() else { return Ok(None) };
        let p = self.split_exact().1;
        let (negative, mut cofactor, mut power) =
            (Self::from(p.clone()).minus(self), Self::from(Number::ONE), Rational::one());
        for _ in 1..degree {
            power *= &p;
            cofactor = cofactor.times(&negative)?.plus(&power.clone().into());
        }
        Ok(self
            .times(&cofactor)?
            .as_exact()
            .and_then(Number::to_rational)
            .map(|norm| cofactor.scaled(&norm.recip())))
    }
}
