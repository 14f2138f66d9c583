//! Number terms: Conway normal forms Σ c(n)·ω^y(n), with real terms for the coefficients and number
//! terms again for the exponents.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::fraction::MOST_DEGREE;
use super::{Limit, Probe, RealTerm, Ring, not_closed, rational};
use crate::number::{Cut, Number, Rational};
use crate::{Budget, Error, Player, Result};

/// The most levels of exponents.
const MOST_DEPTH: usize = 32;

/// Pairs (exponent, coefficient) in no order, since the order may depend on n. No two exponents are
/// the same term, and no coefficient is identically zero.
#[derive(Clone, Debug, Default)]
pub struct NumberTerm(Vec<(Self, RealTerm)>);

impl NumberTerm {
    pub fn constant(number: &Number) -> Result<Self> {
        Self::constant_within(number, MOST_DEPTH)
    }

    fn constant_within(number: &Number, depth: usize) -> Result<Self> {
        let (false, Some(depth)) = (number.is_quotient(), depth.checked_sub(1)) else {
            return Err(not_closed("a term with an infinite or very deep normal form"));
        };
        let terms = number.terms().map(|(y, c)| Ok((Self::constant_within(&y, depth)?, c.into())));
        terms.collect::<Result<_>>().map(Self)
    }

    pub(crate) fn monomials(&self) -> &[(Self, RealTerm)] {
        &self.0
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn as_real(&self) -> Option<RealTerm> {
        match &self.0[..] {
            [] => Some(RealTerm::default()),
            [(exponent, coefficient)] if exponent.is_zero() => Some(coefficient.clone()),
            _ => None,
        }
    }

    /// The real term, where only a real will do.
    pub fn real(&self, what: &str) -> Result<RealTerm> {
        self.as_real().ok_or_else(|| not_closed(what))
    }

    pub(crate) fn as_constant(&self) -> Option<Number> {
        let terms = self.0.iter().map(|(y, c)| Some((y.as_constant()?, c.as_constant()?)));
        terms.collect::<Option<Vec<_>>>().map(Number::from_terms)
    }

    pub(crate) fn at(&self, n: &BigInt, budget: &Budget) -> Result<Number> {
        let terms = self.0.iter().map(|(y, c)| Ok((y.at(n, budget)?, c.at(n, budget)?)));
        terms.collect::<Result<Vec<_>>>().map(Number::from_terms)
    }

    pub(crate) fn scaled(&self, by: &Rational) -> Self {
        let terms = self.0.iter().filter(|_| !by.is_zero());
        Self(terms.map(|(y, c)| (y.clone(), c.scaled(by))).collect())
    }

    pub(crate) fn negated(&self) -> Self {
        self.scaled(&rational(-1))
    }

    /// This term for Left, and its negative for Right.
    pub(crate) fn signed(&self, player: Player) -> Self {
        self.scaled(&rational(player.sign()))
    }

    pub(crate) fn plus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        other.0.iter().try_fold(self.clone(), |sum, (y, c)| sum.plus_monomial(y.clone(), c, budget))
    }

    pub fn minus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.plus(&other.negated(), budget)
    }

    pub(crate) fn plus_monomial(
        mut self,
        exponent: Self,
        coefficient: &RealTerm,
        budget: &Budget,
    ) -> Result<Self> {
        budget.tick()?;
        for (index, (y, c)) in self.0.iter_mut().enumerate() {
            if y.minus(&exponent, budget)?.is_zero() {
                *c = c.plus(coefficient, budget)?;
                if c.is_zero() {
                    self.0.remove(index);
                }
                return Ok(self);
            }
        }
        if self.0.len() == MOST_DEGREE || exponent.depth() == MOST_DEPTH {
            return Err(not_closed("so large a normal form"));
        }
        self.0.extend((!coefficient.is_zero()).then(|| (exponent, coefficient.clone())));
        Ok(self)
    }

    fn depth(&self) -> usize {
        self.0.iter().map(|(y, _)| y.depth() + 1).max().unwrap_or(0)
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let mut pairs = self.0.iter().flat_map(|a| other.0.iter().map(move |b| (a, b)));
        pairs.try_fold(Self::default(), |sum, ((y, c), (z, d))| {
            sum.plus_monomial(y.plus(z, budget)?, &c.times(d, budget)?, budget)
        })
    }

    pub fn reciprocal(&self, probe: &Probe, budget: &Budget) -> Result<Self> {
        match &self.0[..] {
            [] => Err(Error::domain("division by zero")),
            [(y, c)] => Ok(Self(vec![(y.negated(), c.reciprocal(probe, budget)?)])),
            _ => Err(not_closed("the reciprocal of a sum of powers of omega")),
        }
    }

    pub fn pow(&self, exponent: &Self, probe: &Probe, budget: &Budget) -> Result<Self> {
        let count = exponent.as_constant().and_then(|exponent| exponent.to_i64());
        if let Some(count) = count.filter(|count| count.unsigned_abs() <= MOST_DEGREE as u64) {
            let base = if count < 0 { self.reciprocal(probe, budget)? } else { self.clone() };
            let one = Self::from(RealTerm::from(rational(1)));
            return (0..count.abs()).try_fold(one, |product, _| product.times(&base, budget));
        }
        let (y, c) = match &self.0[..] {
            [] => (Self::default(), rational(0)),
            [(y, c)] => (y.clone(), c.as_constant().ok_or_else(|| not_closed("this power"))?),
            _ => return Err(not_closed("this power")),
        };
        let coefficient = match exponent.as_real() {
            _ if c.is_one() && !y.is_zero() => c.into(),
            Some(real) => real.power_of(&c, probe, budget)?,
            None => return Err(not_closed("this power")),
        };
        Self::default().plus_monomial(y.times(exponent, budget)?, &coefficient, budget)
    }

    /// n ↦ t(`slope`·n + `offset`), for a positive slope.
    pub(crate) fn substituted(
        &self,
        slope: &BigInt,
        offset: &BigInt,
        budget: &Budget,
    ) -> Result<Self> {
        let terms = self.0.iter().map(|(y, c)| {
            Ok((y.substituted(slope, offset, budget)?, c.substituted(slope, offset, budget)?))
        });
        terms.collect::<Result<_>>().map(Self)
    }

    /// n ↦ t(0) + … + t(n − 1), if the exponents are constant and that is a closed term.
    pub(crate) fn partial_sums(&self, budget: &Budget) -> Result<Option<Self>> {
        let terms = self.0.iter().map(|(y, c)| {
            let sums = c.partial_sums(budget)?.filter(|_| y.as_constant().is_some());
            Ok(sums.map(|sums| (y.clone(), sums)))
        });
        Ok(terms.collect::<Result<Option<_>>>()?.map(Self))
    }

    /// The sign at n = 0, which holds for as long as the probe says.
    pub fn sign(&self, probe: &Probe, budget: &Budget) -> Result<Ordering> {
        let mut signs = Vec::new();
        for (index, (y, c)) in self.0.iter().enumerate() {
            signs.push(c.sign(probe, budget)?);
            for (z, _) in &self.0[..index] {
                signs.push(y.minus(z, budget)?.sign(probe, budget)?);
            }
        }
        if signs.contains(&Ordering::Equal) {
            probe.narrow(1);
        }
        Ok(self.at(&BigInt::zero(), budget)?.sign())
    }

    /// Whether it is provably an ordinal for as long as the probe says.
    pub fn is_ordinal(&self, probe: &Probe, budget: &Budget) -> Result<bool> {
        for (y, c) in &self.0 {
            if let Some(polynomial) =
                c.as_polynomial().filter(|p| p.at(&BigInt::zero()).is_integer())
                && !c.is_always_in(Ring::Integers, budget)?
            {
                return Err(probe.split(&polynomial.denominator()));
            }
            if c.sign(probe, budget)?.is_lt()
                || !c.is_always_in(Ring::Integers, budget)?
                || !y.is_ordinal(probe, budget)?
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The monomials by falling exponent, as they stand for large n. Raises `from` to an n from which
    /// that order and the signs of the coefficients hold.
    pub(crate) fn eventual_form(
        &self,
        from: &mut BigInt,
        budget: &Budget,
    ) -> Result<Vec<(Self, RealTerm)>> {
        let mut sorted: Vec<(Self, RealTerm)> = Vec::new();
        for (y, c) in &self.0 {
            *from = c.eventual_sign(budget)?.1.max(from.clone());
            let mut place = 0;
            for (z, _) in &sorted {
                place += usize::from(y.minus(z, budget)?.eventual_sign(from, budget)?.is_lt());
            }
            sorted.insert(place, (y.clone(), c.clone()));
        }
        Ok(sorted)
    }

    /// The sign for large n. Raises `from` to an n from which it holds.
    pub(crate) fn eventual_sign(&self, from: &mut BigInt, budget: &Budget) -> Result<Ordering> {
        match self.eventual_form(from, budget)?.first() {
            Some((_, coefficient)) => Ok(coefficient.eventual_sign(budget)?.0),
            None => Ok(Ordering::Equal),
        }
    }

    /// Which way it moves for large n. Raises `from` to an n from which it does.
    pub(crate) fn trend(&self, from: &mut BigInt, budget: &Budget) -> Result<Ordering> {
        self.difference(budget)?.eventual_sign(from, budget)
    }

    /// n ↦ t(n + 1) − t(n).
    pub(crate) fn difference(&self, budget: &Budget) -> Result<Self> {
        self.substituted(&BigInt::one(), &BigInt::one(), budget)?.minus(self, budget)
    }

    /// The cut that the values approach. The term is not constant.
    ///
    /// The first monomial that varies decides it, because its steps outweigh all later ones.
    pub(crate) fn limit(&self, budget: &Budget) -> Result<Cut> {
        let (mut fixed, from) = (Number::ZERO, &mut BigInt::zero());
        for (y, c) in self.eventual_form(from, budget)? {
            let side = |order: Ordering| Player::favoured_by(order).expect("the term varies");
            let Some(exponent) = y.as_constant() else {
                return Ok(Cut::beside(fixed, side(c.eventual_sign(budget)?.0), y.limit(budget)?));
            };
            let limit = match c.limit()? {
                Limit::Infinite(side) => return Ok(Cut::beside(fixed, side, Cut::above(exponent))),
                Limit::Finite(limit) => limit,
            };
            let (gap, _) = c.minus(&limit.clone().into(), budget)?.eventual_sign(budget)?;
            fixed = fixed + Number::from_terms([(exponent.clone(), limit)]);
            if gap.is_ne() {
                return Ok(Cut::beside(fixed, side(gap), Cut::below(exponent)));
            }
        }
        Err(Error::domain("a constant term approaches no cut"))
    }
}

impl From<RealTerm> for NumberTerm {
    fn from(real: RealTerm) -> Self {
        Self(if real.is_zero() { Vec::new() } else { vec![(Self::default(), real)] })
    }
}
