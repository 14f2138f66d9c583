//! Real terms that are not closed, such as 1/(2ⁿ + 1) and 1/nⁿ. Each value can be worked out exactly, and
//! their size can be bounded by a closed term, which is enough to sum them if they fall geometrically.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::hypergeometric::power;
use super::{Hypergeometric, Limit, Polynomial, Probe, RealTerm, not_closed, rational};
use crate::infinite::real::Real;
use crate::number::{Number, Rational};
use crate::store::error::if_decided;
use crate::{Budget, Error, Result};

const MOST_PRODUCTS: usize = 16;
/// The most factors in a product, and the highest constant exponent.
const MOST_POWERS: usize = 64;

/// A closed term plus some products.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Formula {
    pub closed: RealTerm,
    pub products: Vec<Product>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Product {
    coefficient: RealTerm,
    /// Bases that are never 0, each with an exponent that is always an integer.
    powers: Vec<(RealTerm, RealTerm)>,
    /// A real that a series holds, or 1.
    factor: Real,
}

impl Formula {
    fn new(products: impl IntoIterator<Item = Product>, budget: &Budget) -> Result<Self> {
        let mut sum = Self::default();
        for product in products {
            match sum
                .products
                .iter_mut()
                .find(|known| (&known.powers, &known.factor) == (&product.powers, &product.factor))
            {
                _ if product.powers.is_empty() && product.factor == Number::ONE.into() => {
                    sum.closed = sum.closed.plus(&product.coefficient, budget)?
                }
                Some(known) => {
                    known.coefficient = known.coefficient.plus(&product.coefficient, budget)?
                }
                None => sum.products.push(product),
            }
        }
        sum.products.retain(|product| !product.coefficient.is_zero());
        let is_large = sum.products.iter().any(|it| it.powers.len() > MOST_POWERS);
        if is_large || sum.products.len() > MOST_PRODUCTS {
            Err(not_closed("so long a formula"))
        } else {
            Ok(sum)
        }
    }

    fn summands(&self) -> impl Iterator<Item = Product> {
        let closed = Product::new(self.closed.clone(), Number::ONE.into());
        Some(closed)
            .filter(|_| !self.closed.is_zero())
            .into_iter()
            .chain(self.products.iter().cloned())
    }

    pub fn plus(&self, other: &Self, budget: &Budget) -> Result<Self> {
        Self::new(self.summands().chain(other.summands()), budget)
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let pairs = self.summands().flat_map(|a| other.summands().map(move |b| (a.clone(), b)));
        let product = |(a, b): (Product, Product)| {
            let coefficient = a.coefficient.times(&b.coefficient, budget)?;
            let factor = a.factor.times(&b.factor)?;
            Ok(Product { coefficient, powers: [a.powers, b.powers].concat(), factor })
        };
        Self::new(pairs.map(product).collect::<Result<Vec<_>>>()?, budget)
    }

    pub(crate) fn negated(&self) -> Self {
        let negated =
            |it: &Product| Product { coefficient: it.coefficient.negated(), ..it.clone() };
        Self {
            closed: self.closed.negated(),
            products: self.products.iter().map(negated).collect(),
        }
    }

    pub fn reciprocal(&self, probe: &Probe, budget: &Budget) -> Result<Self> {
        match (self.closed.parts(), &self.products[..]) {
            ([_], []) => self.closed.reciprocal(probe, budget).map(Self::from),
            _ => self.pow(&RealTerm::from(rational(-1)).into(), probe, budget),
        }
    }

    /// A power, for as long as the base is not 0 and the exponent is an integer.
    pub fn pow(&self, exponent: &Self, probe: &Probe, budget: &Budget) -> Result<Self> {
        let ([base], []) = (&Vec::from_iter(self.summands())[..], &exponent.products[..]) else {
            return Err(not_closed("this power of a sum"));
        };
        let exponent = exponent.closed.require_integer(probe, budget)?;
        if base.coefficient.sign(probe, budget)?.is_eq() {
            return Err(not_closed("this power of 0"));
        }
        let factor = match exponent.as_constant() {
            Some(exponent) => base.factor.pow(&exponent.to_integer(), budget)?,
            None if base.factor == Number::ONE.into() => base.factor.clone(),
            None => return Err(not_closed("this power of a real that a series holds")),
        };
        let first = (base.coefficient.clone(), RealTerm::from(rational(1)));
        let bases = [&first].into_iter().chain(&base.powers).filter(|it| it.0 != first.1);
        let powers = bases.map(|(base, own)| Ok((base.clone(), own.times(&exponent, budget)?)));
        let powers = powers.collect::<Result<_>>()?;
        Self::new([Product { coefficient: first.1, powers, factor }], budget)
    }

    pub(crate) fn substituted(
        &self,
        slope: &BigInt,
        offset: &BigInt,
        budget: &Budget,
    ) -> Result<Self> {
        let term = |term: &RealTerm| term.substituted(slope, offset, budget);
        let product = |it: Product| {
            let powers =
                it.powers.iter().map(|(base, exponent)| Ok((term(base)?, term(exponent)?)));
            Ok(Product {
                coefficient: term(&it.coefficient)?,
                powers: powers.collect::<Result<_>>()?,
                factor: it.factor,
            })
        };
        Self::new(self.summands().map(product).collect::<Result<Vec<_>>>()?, budget)
    }

    pub(crate) fn at(&self, n: &BigInt, budget: &Budget) -> Result<Real> {
        self.summands().try_fold(Real::from(Number::ZERO), |total, product| {
            Ok(total.plus(&product.factor.scaled(&product.at(n, budget)?)))
        })
    }

    /// The sum over all n of the products, if each converges absolutely.
    pub(crate) fn sum_of_products(&self, budget: &Budget) -> Result<Real> {
        self.products.iter().try_fold(Real::from(Number::ZERO), |total, product| {
            let sum = match product.powers[..] {
                [] if product.coefficient.divergence()?.is_none() => {
                    Real::sum(&product.coefficient, budget)?
                }
                _ => Real::compared(
                    &Product { factor: Number::ONE.into(), ..product.clone() },
                    budget,
                )?,
            };
            Ok(total.plus(&sum.times(&product.factor)?))
        })
    }

    /// The limit, if it is known to be finite. A product that has a majorant tends to 0.
    pub(crate) fn limit(&self, budget: &Budget) -> Result<Option<Real>> {
        let mut total = Real::from(Number::ZERO);
        for product in self.summands() {
            if !product.powers.is_empty() {
                product.majorants(budget)?;
            } else if let Limit::Finite(limit) = product.coefficient.limit()? {
                total = total.plus(&product.factor.times(&limit.into())?);
            } else {
                return Ok(None);
            }
        }
        Ok(Some(total))
    }

    /// The sign at n = 0, if the bases are positive and the summands agree, for as long as the probe says.
    pub(crate) fn sign(&self, probe: &Probe, budget: &Budget) -> Result<std::cmp::Ordering> {
        let mut signs = Vec::new();
        for Product { coefficient, powers, factor } in self.summands() {
            for (base, _) in &powers {
                if base.sign(probe, budget)?.is_le() {
                    return Err(not_closed("the sign of this power"));
                }
            }
            let sign = coefficient.sign(probe, budget)?;
            signs.push(if factor.sign(budget)?.is_lt() { sign.reverse() } else { sign });
        }
        signs.dedup();
        if let [sign] = signs[..] { Ok(sign) } else { Err(not_closed("the sign of this sum")) }
    }
}

/// A closed term that is at least the size of a product from some n on, and falls by the ratio or faster.
pub struct Majorant {
    term: Hypergeometric,
    ratio: Rational,
    pub from: BigInt,
}

impl Majorant {
    /// A bound on the sum of the sizes from n on.
    pub fn tail(&self, n: &BigInt, budget: &Budget) -> Result<Rational> {
        Ok(self.term.at(n, budget)? / (rational(1) - &self.ratio))
    }
}

impl Product {
    fn new(coefficient: RealTerm, factor: Real) -> Self {
        Self { coefficient, powers: Vec::new(), factor }
    }

    /// Its value, apart from the factor.
    pub(crate) fn at(&self, n: &BigInt, budget: &Budget) -> Result<Rational> {
        self.powers.iter().try_fold(self.coefficient.at(n, budget)?, |product, (base, exponent)| {
            Ok(product
                * power(&base.at(n, budget)?, &exponent.at(n, budget)?.to_integer(), budget)?)
        })
    }

    /// Majorants that fall ever faster, and hold from ever later. There is one only if the series converges.
    pub(crate) fn majorants(&self, budget: &Budget) -> Result<Vec<Majorant>> {
        let is_steep = self.powers.iter().any(|(_, exponent)| exponent.as_constant().is_none());
        let speeds = (0..if is_steep { 7 } else { 1 }).map(|doublings| 1 << doublings);
        let found = speeds.map(|speed| if_decided(self.majorant(speed, budget)));
        let found = Vec::from_iter(found.collect::<Result<Vec<_>>>()?.into_iter().flatten());
        if found.is_empty() { Err(too_slow()) } else { Ok(found) }
    }

    /// Each power whose exponent varies is bounded by 2^(−`speed`·n).
    fn majorant(&self, speed: i32, budget: &Budget) -> Result<Majorant> {
        let from = &mut BigInt::ZERO.clone();
        let mut term = size(&self.coefficient, false, from, budget)?;
        for (base, exponent) in &self.powers {
            let is_inverse = exponent.eventual_sign(budget)?.0.is_lt();
            let base = size(base, is_inverse, from, budget)?;
            let count = if is_inverse { exponent.negated() } else { exponent.clone() };
            if let Some(count) = count.as_constant() {
                let count = count
                    .to_integer()
                    .to_usize()
                    .filter(|&it| it <= MOST_POWERS)
                    .ok_or_else(too_slow)?;
                term = (0..count).try_fold(term, |term, _| term.times(&base, budget))?;
                continue;
            }
            let (base, half) = (RealTerm::from(base), rational(2).recip());
            let (most, slope) = match base.as_constant() {
                // So many factors make a half.
                Some(base) => {
                    let halving =
                        (1..1024).find(|&count| base.pow(count) <= half).ok_or_else(too_slow)?;
                    (base, rational(halving * speed))
                }
                None if count.as_affine().is_some() => (half.pow(2 * speed), half.clone()),
                None => (half.clone(), rational(speed)),
            };
            require_at_most(&base, &most.into(), from, budget)?;
            require_at_most(
                &RealTerm::from(Polynomial::affine(1, 0)).scaled(&slope),
                &count,
                from,
                budget,
            )?;
            term = term.times(&geometric(half.pow(speed)), budget)?;
        }
        let ratios = [2, 16, 256].map(|parts| rational(1) - rational(parts).recip());
        let ratio =
            ratios.into_iter().find(|ratio| term.growth() < geometric(ratio.clone()).growth());
        let ratio = ratio.ok_or_else(too_slow)?;
        let steady = term.times(&geometric(ratio.recip()), budget)?.shrinks_from(budget)?;
        Ok(Majorant { term, ratio, from: steady.max(from.clone()) })
    }
}

/// A bound on the size of a term, or of its reciprocal. It holds from `from` on, which this raises.
fn size(
    term: &RealTerm,
    is_inverse: bool,
    from: &mut BigInt,
    budget: &Budget,
) -> Result<Hypergeometric> {
    let leader = term.leader()?.ok_or_else(too_slow)?;
    let sign = leader.lead().signum();
    let slack = rational(if term.parts().len() == 1 { 1 } else { 2 });
    let (term, leader) = (term.scaled(&sign), leader.scaled(&sign));
    let [low, high] = [slack.recip(), slack].map(|factor| leader.scaled(&factor));
    require_at_most(&RealTerm::default(), &low.clone().into(), from, budget)?;
    require_at_most(&low.clone().into(), &term, from, budget)?;
    require_at_most(&term, &high.clone().into(), from, budget)?;
    if is_inverse { low.reciprocal(budget) } else { Ok(high) }
}

fn require_at_most(a: &RealTerm, b: &RealTerm, from: &mut BigInt, budget: &Budget) -> Result<()> {
    let (sign, start) = b.minus(a, budget)?.eventual_sign(budget)?;
    *from = start.max(from.clone());
    if sign.is_ge() { Ok(()) } else { Err(too_slow()) }
}

fn geometric(ratio: Rational) -> Hypergeometric {
    Hypergeometric::geometric(Polynomial::one().into(), ratio)
}

fn too_slow() -> Error {
    Error::undecided(
        "a term has no closed form, and is not known to fall as fast as a geometric series",
    )
}

impl From<RealTerm> for Formula {
    fn from(closed: RealTerm) -> Self {
        Self { closed, products: Vec::new() }
    }
}

impl From<Real> for Formula {
    fn from(held: Real) -> Self {
        if let Some(exact) = held.as_exact().and_then(Number::to_rational) {
            return RealTerm::from(exact).into();
        }
        Self { closed: RealTerm::default(), products: vec![Product::new(rational(1).into(), held)] }
    }
}
