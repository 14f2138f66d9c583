//! Closed terms: the numbers and games that depend on an index n = 0, 1, 2, … in a way we can reason
//! about for all n at once.
//!
//! Each layer is built on the one before: [polynomials](Polynomial), [rational functions](Fraction),
//! [hypergeometric terms](Hypergeometric), their sums ([`RealTerm`]), normal forms with those as
//! coefficients ([`NumberTerm`]), and games ([`Term`]). An operation that would leave this algebra
//! fails as undecided. One that only holds for some n says so to a [`Probe`].

mod formula;
mod fraction;
mod game;
mod hypergeometric;
mod number;
mod ordinal;
mod polynomial;
mod probe;
mod real;
mod ring;
mod separable;
mod summation;
mod value;

pub use formula::{Formula, Product};
pub use fraction::Fraction;
pub use game::{Combination, Family, Term};
pub use hypergeometric::Hypergeometric;
pub use number::NumberTerm;
pub use ordinal::{OrdinalPolynomial, OrdinalProbe, OrdinalTerm};
pub use polynomial::Polynomial;
pub use probe::Probe;
pub use real::{Limit, RealTerm};
pub use ring::Ring;
pub use separable::Separable;

use crate::Error;
use crate::number::Rational;

/// The error for an operation whose result has no closed term.
pub(crate) fn not_closed(what: &str) -> Error {
    Error::undecided(format_args!("{what} has no closed form in the index"))
}

pub(crate) fn rational(integer: impl Into<num_bigint::BigInt>) -> Rational {
    Rational::from(integer.into())
}

pub(crate) fn sign(x: &Rational) -> std::cmp::Ordering {
    x.numer().sign().cmp(&num_bigint::Sign::NoSign)
}
