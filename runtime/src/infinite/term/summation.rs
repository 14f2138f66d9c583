//! Exact sums of hypergeometric terms (Petkovšek, Wilf and Zeilberger, *A = B*, chapter 5).

use az::StrictAs;
use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::{Fraction, Hypergeometric, Limit, Polynomial, RealTerm, rational};
use crate::number::Rational;
use crate::{Budget, Result};

/// The highest degree of a polynomial that Gosper's algorithm solves for.
const MOST_DEGREE: usize = 64;
/// The most terms of a telescoping sum that are added up one by one.
const LONGEST_TELESCOPE: usize = 5000;

impl RealTerm {
    /// n ↦ t(0) + … + t(n − 1), if that is a real term.
    pub(crate) fn partial_sums(&self, budget: &Budget) -> Result<Option<Self>> {
        let mut sums = Self::default();
        for part in self.parts() {
            let Some(antidifference) = part.antidifference(budget)? else { return Ok(None) };
            sums = sums.plus(&antidifference.into(), budget)?;
        }
        sums.minus(&sums.at(&BigInt::zero(), budget)?.into(), budget).map(Some)
    }
}

impl Hypergeometric {
    /// The sum over all n of a convergent series, as a rational plus the sum of a simpler series, if
    /// one is left.
    pub(crate) fn telescoped(&self, budget: &Budget) -> Result<(Rational, Option<Self>)> {
        if let Some(fraction) = self.as_fraction() {
            let (sum, rest) = telescope(fraction.clone(), budget)?;
            return Ok((sum, (!rest.numerator().is_zero()).then(|| self.with_factor(rest))));
        }
        if let Some(antidifference) = self.antidifference(budget)?
            && RealTerm::from(antidifference.clone()).limit().ok()
                == Some(Limit::Finite(rational(0)))
        {
            return Ok((-antidifference.at(&BigInt::zero(), budget)?, None));
        }
        Ok((rational(0), Some(self.clone())))
    }

    /// Gosper's algorithm: a similar term T without poles such that T(n + 1) − T(n) = t(n).
    fn antidifference(&self, budget: &Budget) -> Result<Option<Self>> {
        // Write the ratio as a(n)/b(n) · c(n+1)/c(n), with a(n) prime to every b(n + h).
        let mut c = self.factor.numerator().clone();
        let rest = Fraction::new(&Polynomial::one(), self.factor.denominator(), budget)?;
        let ratio = self.with_factor(rest).ratio(budget)?;
        let (mut a, mut b) = (ratio.numerator().clone(), ratio.denominator().clone());
        for h in shifts(&a, &b, budget)? {
            let common = a.gcd(&b.shifted(h.clone()), budget)?;
            let Some(h) = h.to_usize().filter(|&h| h <= MOST_DEGREE) else { return Ok(None) };
            if c.degree() + h * common.degree() > MOST_DEGREE {
                return Ok(None);
            }
            a = a.div_rem(&common).0;
            b = b.div_rem(&common.shifted(-(h as i64))).0;
            c = (1..=h as i64).fold(c, |c, j| &c * &common.shifted(-j));
        }
        // Then T = t · b(n−1)·x(n)/c(n), for a polynomial x with a(n)·x(n+1) − b(n−1)·x(n) = c(n).
        let b = b.shifted(-1);
        let mut degree = c.degree() + 1;
        if let Some(next) = a.degree().checked_sub(1).filter(|_| a.degree() == b.degree()) {
            let resonant = (b.coefficient(next) - a.coefficient(next)) / a.lead();
            degree = degree.max(resonant.to_integer().to_usize().unwrap_or(0).min(MOST_DEGREE));
        }
        let (x, miss) = c.solve_recurrence(&a, &b, degree, budget)?;
        if !miss.is_zero() {
            return Ok(None);
        }
        let factor = self.factor.times(&Fraction::new(&(&b * &x), &c, budget)?, budget)?;
        Ok(factor.denominator().roots(budget)?.is_empty().then(|| self.with_factor(factor)))
    }
}

impl Polynomial {
    /// The x of at most the given degree that brings a(n)·x(n+1) − b(n)·x(n) nearest to this
    /// polynomial, and what it misses by.
    pub(crate) fn solve_recurrence(
        &self,
        a: &Self,
        b: &Self,
        degree: usize,
        budget: &Budget,
    ) -> Result<(Self, Self)> {
        // Gaussian elimination on pairs (x, its image), kept by falling degree of the image.
        let mut basis: Vec<(Self, Self)> = Vec::new();
        let reduce = |(mut x, mut image): (Self, Self), basis: &[(Self, Self)]| -> Result<_> {
            for (y, pivot) in basis {
                budget.tick()?;
                if pivot.degree() == image.degree() && !image.is_zero() {
                    let factor = image.lead() / pivot.lead();
                    (x, image) = (&x - &y.scaled(&factor), &image - &pivot.scaled(&factor));
                }
            }
            Ok((x, image))
        };
        let (mut x, mut ahead, mut behind) = (Self::one(), a.clone(), b.clone());
        for _ in 0..=degree {
            let (y, image) = reduce((x.clone(), &ahead - &behind), &basis)?;
            if !image.is_zero() {
                let place = basis.partition_point(|(_, pivot)| pivot.degree() > image.degree());
                basis.insert(place, (y, image));
            }
            let n = Self::affine(1, 0);
            (x, ahead, behind) = (&x * &n, &ahead * &Self::affine(1, 1), &behind * &n);
        }
        let (x, miss) = reduce((Self::default(), self.clone()), &basis)?;
        Ok((x.scaled(&rational(-1)), miss))
    }
}

/// Abramov's reduction. Partial fractions whose poles differ by an integer are moved onto each other,
/// which changes the sum by finitely many terms. Returns that change and what is left to sum.
fn telescope(mut fraction: Fraction, budget: &Budget) -> Result<(Rational, Fraction)> {
    let mut sum = rational(0);
    loop {
        let whole = fraction.denominator();
        let farthest = shifts(whole, whole, budget)?.pop().and_then(|h| h.to_usize());
        let Some(h) = farthest.filter(|h| (1..=LONGEST_TELESCOPE).contains(h)) else {
            return Ok((sum, fraction));
        };
        // Split the denominator into the factors that are shifts by h of others, and the rest.
        let mut others = whole.clone();
        let mut common = whole.gcd(&whole.shifted(h), budget)?;
        while common.degree() > 0 {
            others = others.div_rem(&common).0;
            common = common.gcd(&others, budget)?;
        }
        let far = whole.div_rem(&others).0;
        let numerator = (fraction.numerator() * &inverse(&others, &far, budget)?).div_rem(&far).1;
        let part = Fraction::new(&numerator, &far, budget)?;
        let moved = part.compose(&Polynomial::affine(1, -(h as i64)), budget)?;
        for n in 0..h {
            budget.tick()?;
            sum -= moved.at(&n.into());
        }
        fraction = fraction.plus(&part.scaled(&rational(-1)), budget)?.plus(&moved, budget)?;
    }
}

/// The inverse of `p` modulo a polynomial prime to it.
fn inverse(p: &Polynomial, modulus: &Polynomial, budget: &Budget) -> Result<Polynomial> {
    let (mut old, mut new) =
        ((modulus.clone(), Polynomial::default()), (p.clone(), Polynomial::one()));
    while !new.0.is_zero() {
        budget.tick()?;
        let (quotient, rest) = old.0.div_rem(&new.0);
        let cofactor = &old.1 - &(&quotient * &new.1);
        old = std::mem::replace(&mut new, (rest, cofactor));
    }
    Ok(old.1.scaled(&old.0.lead().recip()))
}

/// The h ≥ 0, in order, for which a(n) and b(n + h) have a common factor: the roots of their
/// resultant, which is interpolated from its values. If its degree is high, only small h are tried.
fn shifts(a: &Polynomial, b: &Polynomial, budget: &Budget) -> Result<Vec<BigInt>> {
    let (a, b) = (square_free(a, budget)?, square_free(b, budget)?);
    let degree = a.degree() * b.degree();
    if degree > MOST_DEGREE {
        let near = (0..=MOST_DEGREE).map(|h| Ok((h, a.gcd(&b.shifted(h), budget)?.degree())));
        let near = near.collect::<Result<Vec<_>>>()?.into_iter();
        return Ok(near.filter(|&(_, common)| common > 0).map(|(h, _)| h.into()).collect());
    }
    let mut values: Vec<Rational> = (0..=degree).map(|h| resultant(&a, &b.shifted(h))).collect();
    let (mut interpolated, mut binomial) = (Polynomial::default(), Polynomial::one());
    for k in 0..=degree as i64 {
        budget.tick()?;
        interpolated = &interpolated + &binomial.scaled(&values[0]);
        binomial = (&binomial * &Polynomial::affine(1, -k)).scaled(&rational(k + 1).recip());
        values = values.windows(2).map(|pair| &pair[1] - &pair[0]).collect();
    }
    interpolated.roots(budget)
}

fn square_free(p: &Polynomial, budget: &Budget) -> Result<Polynomial> {
    let derivative = p.coefficients().iter().enumerate().skip(1).map(|(k, c)| c * rational(k));
    Ok(p.div_rem(&p.gcd(&Polynomial::new(derivative.collect()), budget)?).0)
}

fn resultant(a: &Polynomial, b: &Polynomial) -> Rational {
    let power = |exponent: usize| b.lead().pow(exponent.strict_as::<i32>());
    if b.degree() == 0 {
        return power(a.degree());
    }
    let rest = a.div_rem(b).1;
    let value = power(a.degree() - rest.degree()) * resultant(b, &rest);
    if a.degree() * b.degree() % 2 == 1 { -value } else { value }
}
