//! Real numbers that are held by a root or a convergent series, and known by proved bounds.
//!
//! Such a number can be enclosed as tightly as one likes, so it has certain digits and differs
//! provably from any other number. That two are *equal* is only known when their expressions cancel.

mod enclosure;
mod game;
mod root;
mod tail;

use std::cmp::Ordering;
use std::rc::Rc;

use az::StrictAs;
use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use crate::infinite::term::{Hypergeometric, Product, RealTerm, rational};
use crate::number::{Number, Rational};
use crate::store::budget::descend;
use crate::{Budget, Error, Result};
pub use enclosure::Enclosure;
use root::Root;

/// The precisions, in bits, at which a question is tried before it is given up.
const PRECISIONS: [u64; 4] = [24, 80, 240, 600];
/// For roots they go on to 2 to this power.
const MOST_PRECISION: u32 = 16;
const MOST_DIGITS: usize = 10_000;
/// The most products and quotients that one number is built from.
const MOST_SIZE: usize = 200;

/// An exact surreal plus rational multiples of reals that are known by their bounds.
#[derive(Clone, Debug, PartialEq)]
pub struct Real {
    exact: Number,
    parts: Vec<(Rational, Rc<Part>)>,
}

#[derive(Debug, PartialEq)]
enum Part {
    /// The sum over all n of a term whose leading coefficient is 1.
    Series(Hypergeometric),
    /// The sum over all n of a term that is not closed, but has a majorant.
    Compared(Product),
    Root(Root),
    Product(Real, Real),
    Reciprocal(Real),
}

impl Real {
    /// The sum over all n of a convergent series.
    pub(crate) fn sum(terms: &RealTerm, budget: &Budget) -> Result<Self> {
        let mut sum = Self::from(Number::ZERO);
        for term in terms.parts() {
            let (exact, rest) = term.telescoped(budget)?;
            let parts = rest
                .map(|rest| (rest.lead(), Part::Series(rest.scaled(&rest.lead().recip())).into()));
            sum = sum.plus(&Self { exact: exact.into(), parts: parts.into_iter().collect() });
        }
        Ok(sum)
    }

    /// The same for a term that is not closed, if it converges by comparison with a geometric series.
    pub(crate) fn compared(term: &Product, budget: &Budget) -> Result<Self> {
        term.majorants(budget)?;
        Self::built(Part::Compared(term.clone()), &[])
    }

    pub fn as_exact(&self) -> Option<&Number> {
        self.parts.is_empty().then_some(&self.exact)
    }

    /// Whether it has no infinite or infinitesimal part.
    pub fn is_real(&self) -> bool {
        self.exact.is_rational()
    }

    pub fn plus(&self, other: &Self) -> Self {
        let mut parts = self.parts.clone();
        for (factor, part) in &other.parts {
            let ratio = |known: &Part| match (&**part, known) {
                (Part::Root(root), Part::Root(known)) => root.ratio(known),
                (part, known) => (part == known).then(Rational::one),
            };
            match parts.iter_mut().find_map(|(total, known)| Some((total, ratio(known)?))) {
                Some((total, ratio)) => *total += factor * ratio,
                None => parts.push((factor.clone(), part.clone())),
            }
        }
        parts.retain(|(factor, _)| !factor.is_zero());
        Self { exact: &self.exact + &other.exact, parts }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.scaled(&rational(-1)))
    }

    pub(crate) fn scaled(&self, by: &Rational) -> Self {
        let parts = self.parts.iter().filter(|_| !by.is_zero());
        let parts = parts.map(|(factor, part)| (factor * by, part.clone())).collect();
        Self { exact: &self.exact * &by.clone().into(), parts }
    }

    pub fn times(&self, other: &Self) -> Result<Self> {
        for (a, b) in [(self, other), (other, self)] {
            if let Some(factor) = a.as_exact().and_then(Number::to_rational) {
                return Ok(b.scaled(&factor));
            }
        }
        match self.product_of_roots(other)? {
            Some(product) => Ok(product),
            None => Self::built(Part::Product(self.clone(), other.clone()), &[self, other]),
        }
    }

    pub fn reciprocal(&self, budget: &Budget) -> Result<Self> {
        match self.as_exact() {
            Some(exact) => Number::ONE.checked_div(exact, budget).map(Self::from),
            None if let Some(reciprocal) = self.reciprocal_of_root()? => Ok(reciprocal),
            None => {
                self.sign(budget).and_then(|_| Self::built(Part::Reciprocal(self.clone()), &[self]))
            }
        }
    }

    pub fn pow(&self, exponent: &BigInt, budget: &Budget) -> Result<Self> {
        let base = if exponent.is_negative() { self.reciprocal(budget)? } else { self.clone() };
        (0..exponent.bits()).rev().try_fold(Self::from(Number::ONE), |power, bit| {
            let sizes = power.parts.iter().map(|it| it.0.clone()).chain([power.split_exact().1]);
            budget.operation().admit_bits(
                2 * sizes.map(|it| it.numer().bits() + it.denom().bits()).max().unwrap_or(0),
            )?;
            let square = power.times(&power)?;
            if exponent.magnitude().bit(bit) { square.times(&base) } else { Ok(square) }
        })
    }

    fn built(part: Part, operands: &[&Self]) -> Result<Self> {
        if operands.iter().any(|real| !real.exact.is_rational()) {
            return Err(Error::unrepresentable(
                "the product of an irrational real and a transfinite number",
            ));
        }
        Self { exact: Number::ZERO, parts: vec![(Rational::one(), part.into())] }.checked()
    }

    fn checked(self) -> Result<Self> {
        if self.size() > MOST_SIZE {
            return Err(Error::limit(format!(
                "a real is built from more than the limit of {MOST_SIZE} products"
            )));
        }
        Ok(self)
    }

    fn size(&self) -> usize {
        let size = |part: &Part| match part {
            Part::Series(_) | Part::Compared(_) => 0,
            Part::Root(_) => 1,
            Part::Product(a, b) => 1 + a.size() + b.size(),
            Part::Reciprocal(a) => 1 + a.size(),
        };
        self.parts.iter().map(|(_, part)| size(part)).sum()
    }

    /// The exact part without its real term, and that term.
    fn split_exact(&self) -> (Number, Rational) {
        let mut terms = self.exact.terms().take_while(|(exponent, _)| exponent.sign().is_ge());
        let real = terms.find(|(exponent, _)| exponent.is_zero()).map_or(rational(0), |(_, c)| c);
        (&self.exact - &real.clone().into(), real)
    }

    /// Bounds on the real part that are about `bits` binary places apart, unless there are none yet.
    fn enclose(&self, bits: u64, mut budget: &Budget) -> Result<Option<Enclosure>> {
        let mut sum = Enclosure::exactly(self.split_exact().1);
        for (factor, part) in &self.parts {
            let bits = bits + factor.abs().ceil().numer().bits() + 2;
            let bounds = descend(&mut budget, |budget| -> Result<_> {
                Ok(match &**part {
                    Part::Series(term) => Some(tail::enclose(term, bits, budget)?),
                    Part::Compared(term) => Some(tail::enclose_compared(term, bits, budget)?),
                    Part::Root(root) => Some(root.enclose(bits)),
                    Part::Product(a, b) => a
                        .enclose(bits, budget)?
                        .zip(b.enclose(bits, budget)?)
                        .map(|(a, b)| a.times(&b)),
                    Part::Reciprocal(a) => a.enclose(bits, budget)?.and_then(|a| a.reciprocal()),
                })
            })?;
            let Some(bounds) = bounds else { return Ok(None) };
            sum = sum.plus(&bounds.rounded(bits).times(&Enclosure::exactly(factor.clone())));
        }
        Ok(Some(sum))
    }

    /// The first answer that ever tighter bounds on the real part give to a question.
    fn refine<T>(
        &self,
        extra_bits: u64,
        budget: &Budget,
        ask: impl Fn(&Enclosure) -> Option<T>,
    ) -> Result<T> {
        // Rough bounds mostly do, and the extra bits may be very many.
        let rough = (extra_bits > 0).then_some(PRECISIONS[0]);
        // A sum of roots is irrational, so tight enough bounds settle it.
        let finer = (10..=MOST_PRECISION).filter(|_| self.roots().is_some()).map(|it| 1 << it);
        let tight = PRECISIONS.into_iter().chain(finer).map(|bits| bits + extra_bits);
        for bits in rough.into_iter().chain(tight) {
            budget.tick()?;
            if let Some(answer) = self.enclose(bits, budget)?.as_ref().and_then(&ask) {
                return Ok(answer);
            }
        }
        let places = PRECISIONS[PRECISIONS.len() - 1] / 4;
        Err(Error::undecided("a real that is held by a series cannot be told from a nearby number")
            .with_note(format!(
                "they agree to about {places} decimal places, which proves nothing"
            )))
    }

    pub fn sign(&self, budget: &Budget) -> Result<Ordering> {
        if self.parts.is_empty() || !self.exact.is_finite() {
            return Ok(self.exact.sign());
        }
        // A rational of many digits may lie very near without being equal.
        self.refine(self.split_exact().1.denom().bits(), budget, Enclosure::sign)
    }

    pub(crate) fn compare(&self, other: &Self, budget: &Budget) -> Result<Ordering> {
        self.minus(other).sign(budget)
    }

    pub fn floor(&self, budget: &Budget) -> Result<Number> {
        if let Some(exact) = self.as_exact() {
            return exact.floor(budget);
        }
        let infinite = self.exact.terms().take_while(|(exponent, _)| exponent.sign().is_gt());
        Ok(Number::from_terms(infinite) + Number::from(self.scaled_floor(&BigInt::one(), budget)?))
    }

    /// ⌊`scale`·x⌋ for the real part x, once that is provably not an integer.
    fn scaled_floor(&self, scale: &BigInt, budget: &Budget) -> Result<BigInt> {
        let scale = rational(scale.clone());
        self.refine(scale.numer().bits(), budget, |bounds| {
            let (low, high) = (&bounds.low * &scale, &bounds.high * &scale);
            (!low.is_integer() && low.floor() == high.floor()).then(|| low.floor().to_integer())
        })
    }

    /// The real part to so many decimal places, cut short and not rounded, so that every digit is
    /// certain. Dots follow unless that is all of it.
    pub fn digits(&self, places: usize, budget: &Budget) -> Result<String> {
        if places > MOST_DIGITS {
            return Err(Error::limit(format!("the limit is {MOST_DIGITS} digits")));
        }
        let scale = BigInt::from(10).pow(places.strict_as::<u32>());
        let (scaled, dots) = if self.parts.is_empty() {
            let scaled = self.split_exact().1 * rational(scale);
            (scaled.floor().to_integer(), !scaled.is_integer())
        } else {
            (self.scaled_floor(&scale, budget)?, true)
        };
        let is_negative = scaled.is_negative();
        let magnitude = (scaled + u8::from(is_negative && dots)).abs();
        let text = format!("{magnitude:0>width$}", width = places + 1);
        let (whole, fraction) = text.split_at(text.len() - places);
        let part = |is_due: bool, text| if is_due { text } else { "" };
        Ok([part(is_negative, "-"), whole, part(places > 0, "."), fraction, part(dots, "...")]
            .concat())
    }

    /// A dyadic that has the same first `count` signs.
    pub fn leading_signs(&self, count: u64, budget: &Budget) -> Result<Number> {
        if !self.exact.is_rational() {
            return Err(Error::unrepresentable("the sign expansion of this number"));
        }
        budget.reserve(count, 1)?;
        let scale = BigInt::one() << count;
        let middle = Rational::new(self.scaled_floor(&scale, budget)? * 2 + 1, scale * 2);
        Number::from(middle).prefix(&BigInt::from(count).into(), budget)
    }
}

impl From<Number> for Real {
    fn from(exact: Number) -> Self {
        Self { exact, parts: Vec::new() }
    }
}

impl From<Rational> for Real {
    fn from(exact: Rational) -> Self {
        Number::from(exact).into()
    }
}
