//! Proved bounds on the sum of a convergent hypergeometric series.
//!
//! The first terms are added up, and the rest is bounded by Kummer's method. Take a rational function
//! y with y·t → 0, and define e by y(n)·t(n) − y(n+1)·t(n+1) = (1 + e(n))·t(n). If from N on t keeps
//! its sign and |e| ≤ η < 1, then the sum from N on is y(N)·t(N) / (1 + θ) for some |θ| ≤ η.
//!
//! Where the terms fall geometrically a constant y will do. Where they only fall like a power of n, y
//! is an expansion in 1/n of the exact solution, which gains digits as fast as Euler–Maclaurin does.

use az::SaturatingAs;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::Enclosure;
use crate::infinite::term::{Fraction, Hypergeometric, Polynomial, Product, rational};
use crate::number::Rational;
use crate::{Budget, Error, Result};

const MOST_TERMS: u64 = 4_000_000;
/// The longest expansion in 1/n. Its cost grows with the fourth power of its length.
const MOST_ORDER: usize = 200;

/// Bounds on t(0) + t(1) + … that are at most about 2^−`bits` apart.
pub fn enclose(term: &Hypergeometric, bits: u64, budget: &Budget) -> Result<Enclosure> {
    let ratio = term.ratio(budget)?;
    let kummer = Kummer::new(&ratio, term.growth().is_polynomial(), bits, budget)?;
    let tolerance = Rational::new(BigInt::one(), BigInt::one() << bits);
    let mut start = (term.shrinks_from(budget)? + 8u8).to_u64().unwrap_or(u64::MAX);
    while start <= MOST_TERMS {
        if let Some(factor) = kummer.factor(&start.into()) {
            let (head, next) =
                head(term, start, bits + 2 + factor.high.abs().ceil().numer().bits(), budget)?;
            let tail = factor.times(&next);
            if &tail.high - &tail.low <= tolerance {
                return Ok(head.plus(&tail));
            }
        }
        start *= 2;
    }
    Err(too_slow())
}

/// The same for a term that is not closed. The rest is bounded by whichever majorant first allows it.
pub fn enclose_compared(term: &Product, bits: u64, budget: &Budget) -> Result<Enclosure> {
    let (majorants, mut count) = (term.majorants(budget)?, 1_u64);
    let tolerance = Rational::new(BigInt::one(), BigInt::one() << bits);
    'counts: loop {
        for majorant in majorants.iter().filter(|majorant| majorant.from <= count.into()) {
            if majorant.tail(&count.into(), budget)? <= tolerance {
                break 'counts;
            }
        }
        count = Some(count + 1 + count / 8).filter(|&it| it <= MOST_TERMS).ok_or_else(too_slow)?;
    }
    (0..count).try_fold(Enclosure::between(-&tolerance, tolerance), |sum, n| {
        budget.tick()?;
        Ok(sum.plus(&Enclosure::exactly(term.at(&n.into(), budget)?).rounded(bits + 24)))
    })
}

fn too_slow() -> Error {
    Error::limit(format!("a series converges too slowly: the limit is {MOST_TERMS} terms"))
}

/// Bounds on the sum of the first `count` terms, and on the next term.
///
/// The part of a term that is not rational in n is carried along in fixed point, rounded down and up.
fn head(
    term: &Hypergeometric,
    count: u64,
    bits: u64,
    budget: &Budget,
) -> Result<(Enclosure, Enclosure)> {
    let kernel = term.kernel();
    let (factor, ratio) = (term.factor(), kernel.ratio(budget)?);
    let mut spare = 16 + 2 * u64::from(count.ilog2());
    loop {
        let unit = BigInt::one() << (bits + spare);
        let scale = |[low, high]: [&BigInt; 2], by: &Rational| {
            let [low, high] = if by.is_negative() { [high, low] } else { [low, high] };
            [(low * by.numer()).div_floor(by.denom()), (high * by.numer()).div_ceil(by.denom())]
        };
        let mut carried = scale([&unit, &unit], &kernel.at(&BigInt::zero(), budget)?);
        let mut sum = [BigInt::zero(), BigInt::zero()];
        for n in (0..count).map(BigInt::from) {
            budget.tick()?;
            sum.iter_mut()
                .zip(scale(carried.each_ref(), &factor.at(&n)))
                .for_each(|(sum, x)| *sum += x);
            carried = scale(carried.each_ref(), &ratio.at(&n));
        }
        let next = scale(carried.each_ref(), &factor.at(&count.into()));
        // Terms that rise before they fall magnify the rounding, which then takes more places.
        let lost = (&sum[1] - &sum[0]).max(&next[1] - &next[0]).bits();
        if lost <= spare {
            let bounds = |ends: [BigInt; 2]| ends.map(|end| Rational::new(end, unit.clone()));
            let [[a, b], [c, d]] = [sum, next].map(bounds);
            return Ok((Enclosure::between(a, b), Enclosure::between(c, d)));
        }
        spare = 2 * lost;
    }
}

/// y and e, each as a numerator and a denominator.
struct Kummer {
    y: [Polynomial; 2],
    e: [Polynomial; 2],
}

impl Kummer {
    fn new(ratio: &Fraction, is_slow: bool, bits: u64, budget: &Budget) -> Result<Self> {
        let order =
            if is_slow { (bits.saturating_as::<usize>() / 6 + 2).min(MOST_ORDER) } else { 0 };
        // With y = Y(n)/nᴷ and the ratio P/Q, the equation for e = 0 is
        // nᴷ·P·Y(n+1) − (n+1)ᴷ·Q·Y(n) = −nᴷ·(n+1)ᴷ·Q.
        let power = Polynomial::affine(1, 0).pow(order);
        let ahead = &power * ratio.numerator();
        let behind = &Polynomial::affine(1, 1).pow(order) * ratio.denominator();
        let whole = (&power * &behind).scaled(&rational(-1));
        let (y, miss) =
            whole.solve_recurrence(&ahead, &behind, order + usize::from(is_slow), budget)?;
        Ok(Self { y: [y, power], e: [miss, whole] })
    }

    /// Bounds on the sum from `start` on, as a multiple of the term there, if e is small enough.
    fn factor(&self, start: &BigInt) -> Option<Enclosure> {
        // A denominator with no change of sign in its coefficients about `start` only grows from there,
        // so the quotient is at most the largest quotient of coefficients.
        let [above, below] = self.e.each_ref().map(|p| p.shifted(start.clone()));
        if above.degree() > below.degree() || !below.coefficients().iter().all(Signed::is_negative)
        {
            return None;
        }
        let quotients =
            above.coefficients().iter().zip(below.coefficients()).map(|(a, b)| (a / b).abs());
        let eta = quotients.max().unwrap_or_else(Rational::zero);
        let y = self.y[0].at(start) / self.y[1].at(start);
        (eta < rational(1))
            .then(|| Enclosure::between(&y / (rational(1) + &eta), &y / (rational(1) - &eta)))
    }
}
