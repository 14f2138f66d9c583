//! Real terms: finite sums of hypergeometric terms.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::hypergeometric::{Growth, power};
use super::{Hypergeometric, Polynomial, Probe, Ring, not_closed, rational, sign};
use crate::number::Rational;
use crate::{Budget, Error, Player, Result};

/// How far values are computed one by one while waiting for the leading term to take over.
const LONGEST_SCAN: u64 = 2048;
const MOST_PARTS: usize = 64;
/// The longest period looked for in the remainders of an exponential.
const LONGEST_CYCLE: u64 = 100;

/// A sum of dissimilar terms, sorted by class. It is identically zero only if it is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct RealTerm(Vec<Hypergeometric>);

/// Where a sequence of numbers goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Limit<T> {
    Finite(T),
    /// To the end of the real line that this player likes.
    Infinite(Player),
}

impl RealTerm {
    pub(crate) fn parts(&self) -> &[Hypergeometric] {
        &self.0
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn as_polynomial(&self) -> Option<Polynomial> {
        match &self.0[..] {
            [] => Some(Polynomial::default()),
            [part] => part.as_fraction()?.as_polynomial().cloned(),
            _ => None,
        }
    }

    pub(crate) fn as_constant(&self) -> Option<Rational> {
        self.as_polynomial().filter(|p| p.degree() == 0).map(|p| p.lead())
    }

    /// (a, b), if the term is a·n + b.
    pub(crate) fn as_affine(&self) -> Option<(Rational, Rational)> {
        self.as_polynomial()
            .filter(|p| p.degree() <= 1)
            .map(|p| (p.coefficient(1), p.coefficient(0)))
    }

    /// The same for integers a and b, which may take a split into residues.
    pub(crate) fn as_integer_affine(&self, probe: &Probe, what: &str) -> Result<(BigInt, BigInt)> {
        match self.as_affine() {
            Some((a, _)) if !a.is_integer() => Err(probe.split(a.denom())),
            Some((a, b)) if b.is_integer() => Ok((a.to_integer(), b.to_integer())),
            _ => Err(not_closed(what)),
        }
    }

    pub(crate) fn at(&self, n: &BigInt, budget: &Budget) -> Result<Rational> {
        self.0.iter().map(|part| part.at(n, budget)).sum()
    }

    pub(crate) fn scaled(&self, by: &Rational) -> Self {
        Self(self.0.iter().filter(|_| !by.is_zero()).map(|part| part.scaled(by)).collect())
    }

    pub(crate) fn negated(&self) -> Self {
        self.scaled(&rational(-1))
    }

    pub(crate) fn plus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        Self::sum(self.0.iter().chain(&other.0).cloned().map(Ok), budget)
    }

    pub(crate) fn minus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        self.plus(&other.negated(), budget)
    }

    pub(crate) fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        Self::sum(self.0.iter().flat_map(|a| other.0.iter().map(|b| a.times(b, budget))), budget)
    }

    /// n ↦ t(`slope`·n + `offset`), for a positive slope.
    pub(crate) fn substituted(
        &self,
        slope: &BigInt,
        offset: &BigInt,
        budget: &Budget,
    ) -> Result<Self> {
        Self::sum(self.0.iter().map(|part| part.substituted(slope, offset, budget)), budget)
    }

    pub(crate) fn shifted(&self, by: impl Into<BigInt>, budget: &Budget) -> Result<Self> {
        self.substituted(&BigInt::one(), &by.into(), budget)
    }

    pub(super) fn sum(
        parts: impl Iterator<Item = Result<Hypergeometric>>,
        budget: &Budget,
    ) -> Result<Self> {
        let mut sum: Vec<Hypergeometric> = Vec::new();
        for part in parts {
            let part = part?;
            match sum.binary_search_by(|other| other.class().cmp(&part.class())) {
                Ok(index) => drop(sum.splice(index..=index, sum[index].plus(&part, budget)?)),
                Err(_) if sum.len() == MOST_PARTS => return Err(not_closed("so long a sum")),
                Err(index) => sum.insert(index, part),
            }
        }
        Ok(Self(sum))
    }

    /// 1/t, for as long as t is not zero.
    pub(crate) fn reciprocal(&self, probe: &Probe, budget: &Budget) -> Result<Self> {
        if self.at(&BigInt::zero(), budget)?.is_zero() {
            return Err(Error::domain("division by zero"));
        }
        let [part] = &self.0[..] else {
            return Err(not_closed("the reciprocal of a sum of powers"));
        };
        part.factor.numerator().roots(budget)?.into_iter().for_each(|root| probe.narrow(root));
        Ok(part.reciprocal(budget)?.into())
    }

    /// `base` to the power of this term.
    pub(crate) fn power_of(&self, base: &Rational, probe: &Probe, budget: &Budget) -> Result<Self> {
        if base.abs().is_one() && self.is_always_in(Ring::Integers, budget)? {
            if base.is_one() {
                return Ok(base.clone().into());
            }
            let half = self.scaled(&rational(2).recip());
            let excess = half.minus(&half.floor(probe, budget)?, budget)?.as_constant();
            let is_even = excess.ok_or_else(|| not_closed("this sign"))?.is_zero();
            return Ok(rational(if is_even { 1 } else { -1 }).into());
        }
        let (slope, offset) = self.as_integer_affine(probe, "this power")?;
        if base.is_zero() {
            self.sign(probe, budget)?;
            return Ok(power(base, &offset, budget)?.into());
        }
        if base.is_negative() && slope.is_odd() {
            return Err(probe.split(&2.into()));
        }
        let first = Polynomial::from(power(base, &offset, budget)?);
        Ok(Hypergeometric::geometric(first.into(), power(base, &slope, budget)?).into())
    }

    pub fn factorial(&self, probe: &Probe, budget: &Budget) -> Result<Self> {
        let (slope, offset) = self.as_integer_affine(probe, "this factorial")?;
        self.sign(probe, budget)?;
        match (slope.to_u8(), offset.to_u64()) {
            (Some(0), Some(offset)) => {
                Ok(Hypergeometric::factorial(1, 0).at(&offset.into(), budget)?.into())
            }
            (Some(slope), Some(offset)) => {
                Ok(Hypergeometric::factorial(slope.into(), offset).into())
            }
            _ => Err(not_closed("this factorial")),
        }
    }

    /// The number of ways to choose `k` of this many.
    pub fn binomial(&self, k: &Self, probe: &Probe, budget: &Budget) -> Result<Self> {
        let (whole, rest) = (self.factorial(probe, budget)?, self.minus(k, budget)?);
        k.require_integer(probe, budget)?;
        if k.sign(probe, budget)?.is_lt() || rest.sign(probe, budget)?.is_lt() {
            return Ok(Self::default());
        }
        let parts = k.factorial(probe, budget)?.times(&rest.factorial(probe, budget)?, budget)?;
        whole.times(&parts.reciprocal(probe, budget)?, budget)
    }

    /// The term itself, for as long as its values are integers.
    pub fn require_integer(&self, probe: &Probe, budget: &Budget) -> Result<Self> {
        let floor = self.floor(probe, budget)?;
        if self.minus(&floor, budget)?.is_zero() {
            Ok(floor)
        } else {
            Err(not_closed("this integer"))
        }
    }

    pub fn floor(&self, probe: &Probe, budget: &Budget) -> Result<Self> {
        // The part that grows moves by integer steps on some residues; the rest stays between two
        // integers for a while.
        let growing = self.0.iter().filter_map(|part| match part.as_fraction() {
            Some(fraction) => {
                Self::from(fraction.numerator().div_rem(fraction.denominator()).0).0.pop()
            }
            None => (part.growth() > Growth::of_power(0)).then(|| part.clone()),
        });
        let growing = Self::sum(growing.map(Ok), budget)?;
        let steps = growing.minus(&growing.at(&BigInt::zero(), budget)?.into(), budget)?;
        if !steps.is_always_in(Ring::Integers, budget)? {
            return Err(steps.find_period(probe, budget)?);
        }
        let floor = steps.plus(&self.at(&BigInt::zero(), budget)?.floor().into(), budget)?;
        let excess = self.minus(&floor, budget)?;
        excess.sign(probe, budget)?;
        excess.minus(&rational(1).into(), budget)?.sign(probe, budget)?;
        Ok(floor)
    }

    /// Asks for residues on which this term, which is 0 at first, takes integer values.
    fn find_period(&self, probe: &Probe, budget: &Budget) -> Result<Error> {
        if let Some(polynomial) = self.as_polynomial() {
            return Ok(probe.split(&polynomial.denominator()));
        }
        let is_exponential = self.0.iter().all(|part| part.as_exponential().is_some());
        for period in (2..=LONGEST_CYCLE).filter(|_| is_exponential).map(BigInt::from) {
            let multiples = self.substituted(&period, &BigInt::zero(), budget)?;
            if multiples.is_always_in(Ring::Integers, budget)? {
                return Ok(probe.split(&period));
            }
        }
        // The remainders may only start to repeat later.
        probe.narrow(1);
        Ok(not_closed("this remainder"))
    }

    /// The sign at n = 0, which holds for as long as the probe says.
    pub(crate) fn sign(&self, probe: &Probe, budget: &Budget) -> Result<Ordering> {
        let first = sign(&self.at(&BigInt::zero(), budget)?);
        match &self.0[..] {
            [] => {}
            [part] => part.factor.sign_changes(budget)?.into_iter().for_each(|n| probe.narrow(n)),
            _ => {
                let mut n = BigInt::one();
                let settled = self.eventual_sign(budget)?.1;
                if settled > LONGEST_SCAN.into() {
                    return Err(slow_to_settle());
                }
                while n <= settled && probe.count().is_none_or(|count| n < count) {
                    if sign(&self.at(&n, budget)?) != first {
                        probe.narrow(n.clone());
                    }
                    n += 1;
                }
            }
        }
        Ok(first)
    }

    /// The sign for large n, and an n from which it holds.
    ///
    /// That is the sign of the fastest-growing part, from where the others' shares of it never
    /// increase and add up to less than 1.
    pub(crate) fn eventual_sign(&self, budget: &Budget) -> Result<(Ordering, BigInt)> {
        let Some(leader) = self.leader()? else { return Ok((Ordering::Equal, BigInt::zero())) };
        let mut from = leader.factor.sign_changes(budget)?.pop().unwrap_or_default();
        let mut shares = Vec::new();
        for part in self.0.iter().filter(|&part| part != leader) {
            let share = part.times(&leader.reciprocal(budget)?, budget)?;
            from = from.max(share.shrinks_from(budget)?);
            shares.push(share);
        }
        let total = |n: &BigInt| -> Result<Rational> {
            shares.iter().map(|share| Ok(share.at(n, budget)?.abs())).sum()
        };
        while total(&from)? >= rational(1) {
            from = from * 2u8 + 1u8;
            if from > LONGEST_SCAN.into() {
                return Err(slow_to_settle());
            }
        }
        Ok((sign(&leader.lead()), from))
    }

    /// The part that outgrows all the others.
    pub(super) fn leader(&self) -> Result<Option<&Hypergeometric>> {
        let Some(leader) = self.0.iter().max_by_key(|part| part.growth()) else { return Ok(None) };
        if self.0.iter().any(|part| part != leader && part.growth() == leader.growth()) {
            return Err(Error::undecided("two parts of a term grow at the same rate"));
        }
        Ok(Some(leader))
    }

    pub(crate) fn limit(&self) -> Result<Limit<Rational>> {
        let Some(leader) = self.leader()? else { return Ok(Limit::Finite(rational(0))) };
        Ok(match leader.growth().cmp(&Growth::of_power(0)) {
            Ordering::Less => Limit::Finite(rational(0)),
            Ordering::Equal if leader.as_fraction().is_some() => Limit::Finite(leader.lead()),
            Ordering::Equal => return Err(Error::undecided("the limit of a term is not rational")),
            Ordering::Greater => Limit::Infinite(favoured(leader)),
        })
    }

    /// Who the sum over all n runs off in favour of; nobody if it converges. By Gauss's test a
    /// hypergeometric series converges exactly when its terms fall faster than 1/n.
    pub(crate) fn divergence(&self) -> Result<Option<Player>> {
        if self.0.iter().all(|part| part.growth() < Growth::of_power(-1)) {
            return Ok(None);
        }
        Ok(self.leader()?.map(favoured))
    }
}

fn favoured(term: &Hypergeometric) -> Player {
    if term.lead().is_positive() { Player::Left } else { Player::Right }
}

fn slow_to_settle() -> Error {
    Error::undecided("the sign of a term takes too long to settle")
}

impl From<Hypergeometric> for RealTerm {
    fn from(part: Hypergeometric) -> Self {
        Self(if part.factor.numerator().is_zero() { Vec::new() } else { vec![part] })
    }
}

impl From<Polynomial> for RealTerm {
    fn from(polynomial: Polynomial) -> Self {
        Hypergeometric::from(polynomial).into()
    }
}

impl From<Rational> for RealTerm {
    fn from(constant: Rational) -> Self {
        Polynomial::from(constant).into()
    }
}
