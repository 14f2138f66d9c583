//! Real terms in two indices: sums of products a(i)·b(j), for an outer index i and an inner index j.

use super::fraction::MOST_DEGREE;
use super::{Probe, RealTerm, rational};
use crate::{Budget, Error, Result};

/// The pairs (a, b).
#[derive(Clone, Debug, Default)]
pub struct Separable(Vec<(RealTerm, RealTerm)>);

impl Separable {
    pub fn outer(term: RealTerm) -> Self {
        Self(vec![(term, rational(1).into())])
    }

    pub fn inner(term: RealTerm) -> Self {
        Self(vec![(rational(1).into(), term)])
    }

    /// The term in i, if it does not depend on j.
    pub fn as_outer(&self, budget: &Budget) -> Result<Option<RealTerm>> {
        Ok(self.apart(budget)?.filter(|(_, inner)| inner.is_zero()).map(|(outer, _)| outer))
    }

    /// It as a(i) + b(j), if it is one.
    fn apart(&self, budget: &Budget) -> Result<Option<(RealTerm, RealTerm)>> {
        let (mut outer, mut inner) = (RealTerm::default(), RealTerm::default());
        for (a, b) in &self.0 {
            match (a.as_constant(), b.as_constant()) {
                (_, Some(b)) => outer = outer.plus(&a.scaled(&b), budget)?,
                (Some(a), _) => inner = inner.plus(&b.scaled(&a), budget)?,
                _ => return Ok(None),
            }
        }
        Ok(Some((outer, inner)))
    }

    pub fn plus(mut self, other: Self, budget: &Budget) -> Result<Self> {
        for (a, b) in other.0 {
            match self.0.iter_mut().find(|(_, known)| *known == b) {
                Some((total, _)) => *total = total.plus(&a, budget)?,
                None => self.0.push((a, b)),
            }
        }
        if self.0.len() > MOST_DEGREE { Err(not_separable()) } else { Ok(self) }
    }

    pub fn negated(self) -> Self {
        Self(self.0.into_iter().map(|(a, b)| (a.negated(), b)).collect())
    }

    pub fn times(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let mut pairs = self.0.iter().flat_map(|x| other.0.iter().map(move |y| (x, y)));
        pairs.try_fold(Self::default(), |sum, ((a, b), (c, d))| {
            sum.plus(Self(vec![(a.times(c, budget)?, b.times(d, budget)?)]), budget)
        })
    }

    /// The probes are those of i and of j.
    pub fn reciprocal(&self, [i, j]: [&Probe; 2], budget: &Budget) -> Result<Self> {
        let [(a, b)] = &self.0[..] else { return Err(not_separable()) };
        Ok(Self(vec![(a.reciprocal(i, budget)?, b.reciprocal(j, budget)?)]))
    }

    /// A constant to the power a(i) + b(j), or anything to a constant power.
    pub fn pow(&self, exponent: &Self, [i, j]: [&Probe; 2], budget: &Budget) -> Result<Self> {
        let constant = |it: &Self| Ok(it.as_outer(budget)?.and_then(|it| it.as_constant()));
        let [base, count]: [Result<_>; 2] = [self, exponent].map(constant);
        if let (Some(base), Some((a, b))) = (base?, exponent.apart(budget)?)
            && base != rational(0)
        {
            return Ok(Self(vec![(a.power_of(&base, i, budget)?, b.power_of(&base, j, budget)?)]));
        }
        let count =
            count?.filter(|it| it.is_integer()).and_then(|it| i8::try_from(it.numer()).ok());
        let count = count.ok_or_else(not_separable)?;
        let base = if count < 0 { self.reciprocal([i, j], budget)? } else { self.clone() };
        let one = Self::outer(rational(1).into());
        (0..count.unsigned_abs()).try_fold(one, |product, _| product.times(&base, budget))
    }

    /// The term in j that multiplies `factors[place]`. Each term in i that it has is added to `factors`.
    pub fn coefficient(
        &self,
        factors: &mut Vec<RealTerm>,
        place: usize,
        budget: &Budget,
    ) -> Result<RealTerm> {
        let mut total = RealTerm::default();
        for (a, b) in &self.0 {
            for part in a.parts() {
                let factor = RealTerm::from(part.scaled(&part.lead().recip()));
                if !factors.contains(&factor) {
                    factors.push(factor.clone());
                }
                if factors.get(place) == Some(&factor) {
                    total = total.plus(&b.scaled(&part.lead()), budget)?;
                }
            }
        }
        if factors.len() > MOST_DEGREE { Err(not_separable()) } else { Ok(total) }
    }
}

fn not_separable() -> Error {
    Error::undecided("a term in two indices is no sum of products of a term in each")
}
