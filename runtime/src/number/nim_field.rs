//! Nim multiplication of the ordinals below ω^ω^ω, the algebraic closure of {0, 1} (Conway, ONAG,
//! chapter 6; Lenstra, *On the algebraic closure of two*).
//!
//! For the k-th odd prime p, from k = 0, let κ(p, j) = ω^(ω^k·p^j). An ordinal is a polynomial in
//! these, of degree below p in each, over the finite nimbers. Then κ(p, j+1)^p = κ(p, j), and
//! κ(p, 0)^p = α_p, the least ordinal that has no p-th root below κ(p, 0).

use std::collections::BTreeMap;

use az::StrictAs;
use num_bigint::{BigInt, BigUint, Sign};
use num_traits::{One, Zero};

use super::{Number, Rational, nim_word, ordinal};
use crate::{Budget, Error, Result};

/// The product in Conway's field of nimbers: 2 ⊗ 2 = 3, and ω ⊗ ω ⊗ ω = 2.
pub fn nim_product(a: &Number, b: &Number, budget: &Budget) -> Result<Number> {
    if let (Some(a), Some(b)) = (word(a), word(b)) {
        return Ok(Number::dyadic(nim_word::product(a, b).into(), 0));
    }
    ordinal::require_ordinals([a, b])?;
    if a.min(b) <= &Number::ONE {
        return Ok(a * b);
    }
    let mut field = Field { budget: budget.operation(), primes: vec![3], alphas: BTreeMap::new() };
    Ok(to_ordinal(field.multiply(&element(a)?, &element(b)?)?))
}

/// A power in that field. Each element lies in a finite field, so squaring brings it back after some d steps.
/// Then its inverse is its power 2ᵈ − 2, the product of the squares on the way.
pub fn nim_power(base: &Number, exponent: &BigInt, budget: &Budget) -> Result<Number> {
    let times = |a: &Number, b: &Number| budget.tick().and_then(|()| nim_product(a, b, budget));
    let base = match (exponent.sign(), word(base)) {
        (Sign::Minus, Some(0)) => return Err(Error::domain("0 has no inverse")),
        (Sign::Minus, Some(word)) => Number::dyadic(nim_word::inverse(word).into(), 0),
        (Sign::Minus, None) => {
            let (mut square, mut inverse) = (times(base, base)?, Number::ONE);
            while square != *base {
                (inverse, square) = (times(&inverse, &square)?, times(&square, &square)?);
            }
            inverse
        }
        _ => times(base, &Number::ONE)?,
    };
    let Some(top) = exponent.bits().checked_sub(1) else { return Ok(Number::ONE) };
    (0..top).rev().try_fold(base.clone(), |power, bit| {
        let square = times(&power, &power)?;
        if exponent.magnitude().bit(bit) { times(&square, &base) } else { Ok(square) }
    })
}

#[inline]
fn word(n: &Number) -> Option<u64> {
    n.to_i64().map_or_else(|| n.to_bigint()?.try_into().ok(), |small| small.try_into().ok())
}

/// ω^β, as the nonzero coefficient of each ω^k in β. Its digits in base p are the powers of κ(p, j).
type Monomial = BTreeMap<u32, u64>;
/// The nonzero finite coefficient of each monomial.
type Element = BTreeMap<Monomial, BigUint>;

fn element(a: &Number) -> Result<Element> {
    let place = |(k, n): (Number, Rational)| {
        if !k.is_integer() {
            return Err(Error::undecided("nim products are known only below omega^omega^omega"));
        }
        let small = u32::try_from(k.ratio().numer()).ok().zip(u32::try_from(n.numer()).ok());
        let (k, n) =
            small.ok_or_else(|| Error::limit("an exponent is past the nim product limit"))?;
        Ok((k, n.into()))
    };
    a.terms()
        .map(|(e, c)| {
            Ok((e.terms().map(place).collect::<Result<_>>()?, c.numer().magnitude().clone()))
        })
        .collect()
}

fn to_ordinal(element: Element) -> Number {
    let place = |(k, n): (u32, u64)| (i64::from(k).into(), BigInt::from(n).into());
    Number::from_terms(element.into_iter().map(|(monomial, coefficient)| {
        (Number::from_terms(monomial.into_iter().map(place)), BigInt::from(coefficient).into())
    }))
}

fn finite(n: BigUint) -> Element {
    (!n.is_zero()).then(|| (Monomial::new(), n)).into_iter().collect()
}

fn add_to(sum: &mut Element, addend: Element) {
    for (monomial, coefficient) in addend {
        let total = sum.remove(&monomial).unwrap_or_default() ^ coefficient;
        if !total.is_zero() {
            sum.insert(monomial, total);
        }
    }
}

/// Splits at a Fermat 2-power F, for which F ⊗ F = F ⊕ F/2.
fn finite_product(a: &BigUint, b: &BigUint, budget: &Budget) -> Result<BigUint> {
    let width = a.bits().max(b.bits()).next_power_of_two();
    if let (Ok(a), Ok(b)) = (u64::try_from(a), u64::try_from(b)) {
        budget.charge(1 + width / 8)?;
        return Ok(nim_word::product(a, b).into());
    }
    if a.min(b).bits() <= 1 {
        return Ok(a * b);
    }
    let half = width / 2;
    let [(a1, a0), (b1, b0)] = [a, b].map(|n| (n >> half, n ^ (n >> half << half)));
    let (low, high) = (finite_product(&a0, &b0, budget)?, finite_product(&a1, &b1, budget)?);
    let both = finite_product(&(a0 ^ a1), &(b0 ^ b1), budget)?;
    Ok(((both ^ &low) << half)
        ^ low
        ^ finite_product(&high, &(BigUint::one() << (half - 1)), budget)?)
}

struct Field<'a> {
    budget: &'a Budget,
    /// The first odd primes.
    primes: Vec<u64>,
    alphas: BTreeMap<u64, Element>,
}

impl Field<'_> {
    fn prime(&mut self, k: u32) -> Result<u64> {
        let mut candidate = self.primes[self.primes.len() - 1];
        while self.primes.len() <= k as usize {
            candidate += 2;
            self.budget.charge(candidate.isqrt())?;
            if least_factor(candidate) == candidate {
                self.primes.push(candidate);
            }
        }
        Ok(self.primes[k as usize])
    }

    fn multiply(&mut self, a: &Element, b: &Element) -> Result<Element> {
        let mut product = Element::new();
        for s in a {
            for t in b {
                add_to(&mut product, self.multiply_terms(s, t)?);
            }
        }
        Ok(product)
    }

    /// In characteristic 2 the cross terms cancel.
    fn square(&mut self, a: &Element) -> Result<Element> {
        let mut square = Element::new();
        for term in a {
            add_to(&mut square, self.multiply_terms(term, term)?);
        }
        Ok(square)
    }

    /// Exponents add in base p with the carries going down, and one out of the last place is α_p.
    fn multiply_terms(
        &mut self,
        (s, a): (&Monomial, &BigUint),
        (t, b): (&Monomial, &BigUint),
    ) -> Result<Element> {
        self.budget.charge(8)?;
        let (mut monomial, mut overflows) = (s.clone(), Vec::new());
        for (&k, &n) in t {
            let Some(m) = monomial.insert(k, n) else { continue };
            let (p, mut sum, mut carry) = (self.prime(k)?, 0, 0);
            for place in (0..=m.max(n).ilog(p)).rev().map(|j| p.pow(j)) {
                let digit = m / place % p + n / place % p + carry;
                (sum, carry) = (sum + digit % p * place, digit / p);
            }
            monomial.insert(k, sum);
            overflows.extend((carry == 1).then_some(p));
        }
        monomial.retain(|_, n| *n != 0);
        let product = Element::from([(monomial, finite_product(a, b, self.budget)?)]);
        overflows.into_iter().try_fold(product, |product, p| {
            let alpha = self.alpha(p)?;
            self.multiply(&product, &alpha)
        })
    }

    /// By Lenstra, α_p = κ_f + m for the order f of 2 modulo p, and the least m that is no p-th power.
    fn alpha(&mut self, p: u64) -> Result<Element> {
        if let Some(alpha) = self.alphas.get(&p) {
            return Ok(alpha.clone());
        }
        let order = std::iter::successors(Some(2), |&power| (power != 1).then(|| power * 2 % p));
        let kappa = self.kappa(order.count() as u64)?;
        let mut excess = BigUint::ZERO;
        loop {
            let mut candidate = kappa.clone();
            add_to(&mut candidate, finite(excess.clone()));
            if !self.is_power(&candidate, p)? {
                self.alphas.insert(p, candidate.clone());
                return Ok(candidate);
            }
            excess += 1_u8;
        }
    }

    /// κ_h, the least ordinal whose degree h divides. If q is the largest power in h of its least
    /// prime, κ_h is κ_(h/q), plus κ_q unless q already divides the degree of that.
    fn kappa(&mut self, h: u64) -> Result<Element> {
        let p = least_factor(h);
        let j = (1..).take_while(|&j| h.is_multiple_of(p.pow(j))).count().strict_as::<u32>();
        let q = p.pow(j);
        let mut kappa = if q == h { Element::new() } else { self.kappa(h / q)? };
        if !self.degree(&kappa)?.is_multiple_of(q) {
            let kappa_q = match self.primes.binary_search(&p) {
                Ok(k) => Element::from([([(k.strict_as::<u32>(), q / p)].into(), BigUint::one())]),
                Err(_) => finite(BigUint::one() << (q / 2)),
            };
            add_to(&mut kappa, kappa_q);
        }
        Ok(kappa)
    }

    /// The degree over {0, 1}: the length of the orbit under squaring.
    fn degree(&mut self, a: &Element) -> Result<u64> {
        let (mut conjugate, mut degree) = (self.square(a)?, 1);
        while conjugate != *a {
            (conjugate, degree) = (self.square(&conjugate)?, degree + 1);
        }
        Ok(degree)
    }

    /// Euler's criterion in the finite field that `a` generates. The field below κ(p, 0) extends
    /// that by degrees prime to p, which bring no new p-th roots.
    fn is_power(&mut self, a: &Element, p: u64) -> Result<bool> {
        let units = (BigUint::one() << self.degree(a)?) - 1_u8;
        if !(&units % p).is_zero() {
            return Ok(true);
        }
        let (exponent, one) = (units / p, finite(BigUint::one()));
        let power = (0..exponent.bits()).rev().try_fold(one.clone(), |power, bit| {
            let square = self.square(&power)?;
            if exponent.bit(bit) { self.multiply(&square, a) } else { Ok(square) }
        })?;
        Ok(power == one)
    }
}

fn least_factor(n: u64) -> u64 {
    (2..=n.isqrt()).find(|&d| n.is_multiple_of(d)).unwrap_or(n)
}
