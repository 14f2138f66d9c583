//! Counting and number theory.

use az::StrictAs;
use cgt_runtime::Error;
use cgt_runtime::infinite::term::RealTerm;
use cgt_runtime::number::common_divisor;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::prelude::*;
use super::primes::{is_prime, prime_factors};

/// The largest factorial or binomial, in bits. A single product of this size cannot be interrupted.
const MOST_BITS: u64 = 1 << 26;

#[builtins("Integers")]
impl Builtins {
    /// The greatest common divisor of the arguments, or of one list.
    ///
    /// gcd(12, 18) # => 6
    fn gcd(budget: &Budget, ns: Operands<BigInt>) -> Result<BigInt> {
        Ok(ns.0.iter().try_fold(BigInt::ZERO, |a, b| common_divisor(&a, b, budget))?)
    }

    /// The least common multiple of the arguments, or of one list.
    ///
    /// lcm(1..6) # => 60
    fn lcm(budget: &Budget, ns: Operands<BigInt>) -> Result<BigInt> {
        ns.0.iter().try_fold(BigInt::one(), |a, b| {
            budget.tick()?;
            let common = common_divisor(&a, b, budget)?.max(BigInt::one());
            Ok(a * (b / common).abs())
        })
    }

    /// The product of the integers from 1 to `n`.
    ///
    /// factorial(5) # => 120
    fn factorial(machine: &mut Machine, n: OrTerm<BigUint>) -> Result<Value> {
        match n {
            OrTerm::Plain(n) => Ok(falling(&n.clone().into(), &n.into(), machine.budget())?.into()),
            OrTerm::Term(term) => machine.on_real_term(&term, RealTerm::factorial),
        }
    }

    /// The number of ways to choose `k` things from `n`.
    ///
    /// binomial(5, 2) # => 10
    fn binomial(machine: &mut Machine, n: Arg<Value>, k: Arg<Value>) -> Result<Value> {
        if n.is_term() || k.is_term() {
            return machine.on_number_terms([&n, &k], |[n, k], probe, budget| {
                let (n, k) = (n.real("this binomial")?, k.real("this binomial")?);
                n.binomial(&k, probe, budget).map(Into::into)
            });
        }
        let (n, k) = (BigInt::from(n.to::<BigUint>(machine)?), k.to::<BigInt>(machine)?);
        let (k, budget) = ((&n - &k).min(k), machine.budget());
        if k.is_negative() {
            return Ok(Value::Int(0));
        }
        Ok((falling(&n, &k, budget)? / falling(&k, &k, budget)?).into())
    }

    /// The greatest integer whose square is at most `n`.
    ///
    /// isqrt(99) # => 9
    fn isqrt(n: BigUint) -> BigInt {
        n.sqrt().into()
    }

    /// The greatest integer k for which `base^k` is at most `n`.
    ///
    /// [ilog(1000), ilog(1000, 10)] # => [9, 3]
    fn ilog(budget: &Budget, n: Positive, #[default(2)] base: Radix) -> Result<usize> {
        Ok(places(n.0, &base.0, budget)?.len() - 1)
    }

    /// The digits of `n`, most significant first.
    /// Other words: binary, bin.
    ///
    /// to_digits(11, 2) # => [1, 0, 1, 1]
    fn to_digits(budget: &Budget, n: BigUint, #[default(10)] base: Radix) -> Result<Vec<BigInt>> {
        Ok(places(n.into(), &base.0, budget)?.into_iter().rev().collect())
    }

    /// The integer with these digits, most significant first.
    ///
    /// from_digits([1, 0, 1, 1], 2) # => 11
    fn from_digits(
        budget: &Budget,
        digits: Vec<BigInt>,
        #[default(10)] base: BigInt,
    ) -> Result<BigInt> {
        let append = |total, digit| budget.tick().map(|()| total * &base + digit);
        Ok(digits.into_iter().try_fold(BigInt::ZERO, append)?)
    }

    /// The bits that are set in both. For those set in just one, see `nim_sum`.
    ///
    /// bit_and(12, 10) # => 8
    fn bit_and(a: BigInt, b: BigInt) -> BigInt {
        a & b
    }

    /// The bits that are set in either.
    ///
    /// bit_or(12, 10) # => 14
    fn bit_or(a: BigInt, b: BigInt) -> BigInt {
        a | b
    }

    /// The number of ones in `n`, written in binary.
    ///
    /// bit_count(11) # => 3
    fn bit_count(n: BigUint) -> BigInt {
        n.count_ones().into()
    }

    /// Whether `n` is prime. Beyond 3 * 10^24, a number that seems prime is undecided.
    ///
    /// filter(1..12, is_prime) # => [2, 3, 5, 7, 11]
    fn is_prime(budget: &Budget, n: BigInt) -> Result<bool> {
        Ok(is_prime(&n, budget)?)
    }

    /// The primes whose product is `n`, in increasing order.
    ///
    /// prime_factors(360) # => [2, 2, 2, 3, 3, 5]
    fn prime_factors(budget: &Budget, n: Positive) -> Result<Vec<BigInt>> {
        Ok(prime_factors(n.0, budget)?)
    }

    /// The positive divisors of `n`, in increasing order.
    ///
    /// divisors(12) # => [1, 2, 3, 4, 6, 12]
    fn divisors(machine: &mut Machine, n: Arg<Value>) -> Result<Value> {
        if let Value::Int(small @ 1..256) = *n {
            let small: u8 = small.strict_as();
            let found = (1..=small).filter(|&divisor| small.is_multiple_of(divisor));
            return Ok(Value::list(found.map(|divisor| Value::Int(divisor.into())).collect()));
        }
        let (n, budget) = (n.to::<Positive>(machine)?, machine.budget());
        let mut divisors = vec![BigInt::one()];
        for primes in prime_factors(n.0, budget)?.chunk_by(|p, q| p == q) {
            let coprime = divisors.len();
            budget.reserve((coprime * (primes.len() + 1)) as u64, 128)?;
            for index in 0..coprime * primes.len() {
                budget.tick()?;
                divisors.push(&divisors[index] * &primes[0]);
            }
        }
        divisors.sort_unstable();
        list(machine, divisors)
    }
}

struct Positive(BigInt);

struct Radix(BigInt);

from_value! {
    Positive = |machine, value| at_least(machine, &value, 1, "a positive integer").map(Self);
    Radix = |machine, value| at_least(machine, &value, 2, "a base of 2 or more").map(Self);
}

fn at_least(machine: &mut Machine, value: &Value, least: u8, expected: &str) -> Result<BigInt> {
    let n = machine.integer(value)?;
    if n >= least.into() { Ok(n) } else { Err(machine.mismatch(expected, value)) }
}

/// n·(n − 1)···(n − k + 1), by halves, so that the factors of each product are of like size.
fn falling(n: &BigInt, k: &BigInt, budget: &Budget) -> Result<BigInt> {
    budget.tick()?;
    let Some(count) = k.to_u64().filter(|count| count.saturating_mul(n.bits()) <= MOST_BITS) else {
        return Err(
            Error::limit(format!("the result would exceed the limit of {MOST_BITS} bits")).into()
        );
    };
    if count <= 16 {
        return Ok((0..count).map(|step| n - step).product());
    }
    let half = BigInt::from(count / 2);
    Ok(falling(n, &half, budget)? * falling(&(n - &half), &(k - &half), budget)?)
}

/// The digits of a natural number, least significant first.
fn places(mut rest: BigInt, base: &BigInt, budget: &Budget) -> Result<Vec<BigInt>> {
    if let Some(radix @ ..=256) = base.to_u32() {
        let size = size_of::<BigInt>() + size_of::<Value>();
        budget.reserve(rest.bits() / u64::from(radix.ilog2()), size)?;
        return Ok(rest.to_radix_le(radix).1.into_iter().map(BigInt::from).collect());
    }
    let mut places = Vec::new();
    while places.is_empty() || !rest.is_zero() {
        budget.tick()?;
        let (quotient, digit) = rest.div_rem(base);
        places.push(digit);
        rest = quotient;
    }
    Ok(places)
}
