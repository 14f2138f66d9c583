//! The table of rules. Each checks its hypotheses on the description of the terms, and proves a
//! value, a bound or a way to compare. They are tried in order, until one gives a value.
//!
//! Each kind of sum has its own table, so a new rule needs a row for each kind that it is proved for.

mod bounds;
mod convergent;
mod cutoff;
mod divergent;
mod elementary;
mod invariant;
mod near;
mod small;
mod unordered;

pub use convergent::{convergent, exponents};
pub use small::gains_weight;
pub use unordered::as_ordered;

use super::terms::Terms;
use super::{Proof, Summation};
use crate::store::budget::within_steps;
use crate::{Cause, Error, ErrorKind, Host, Result};

/// The most work that one rule may do.
const MOST_STEPS: u64 = 30_000_000;

pub struct Rule {
    prove: fn(&mut dyn Host, &Terms) -> Result<Option<Proof>>,
    /// Whether it is written for sums that favour Left, and so must be tried on the negatives too.
    pub is_one_sided: bool,
}

impl Rule {
    pub fn apply(&self, host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
        limited(host, |host| (self.prove)(host, terms))
    }
}

/// A sum is a game whatever its terms are, so a hypothesis that cannot be checked is only undecided.
fn limited<T>(host: &mut dyn Host, check: impl FnOnce(&mut dyn Host) -> Result<T>) -> Result<T> {
    match within_steps(host, MOST_STEPS, |host| check(host)) {
        Ok(Some(found)) => Ok(found),
        Ok(None) => Err(Error::undecided("a rule needs a sum of terms that is too large to find")),
        Err(error) if error.kind() == ErrorKind::Domain || error.cause() == Cause::SizeLimit => {
            Err(Error::undecided(error))
        }
        Err(error) => Err(error),
    }
}

const fn symmetric(prove: fn(&mut dyn Host, &Terms) -> Result<Option<Proof>>) -> Rule {
    Rule { prove, is_one_sided: false }
}

const fn one_sided(prove: fn(&mut dyn Host, &Terms) -> Result<Option<Proof>>) -> Rule {
    Rule { prove, is_one_sided: true }
}

const ORDINARY: &[Rule] = &[
    symmetric(elementary::finite),
    symmetric(elementary::impartial),
    symmetric(convergent::convergent),
    one_sided(divergent::divergent),
    symmetric(bounds::balanced),
    symmetric(elementary::impartial_tail),
    one_sided(near::near_reals),
    one_sided(small::small),
    symmetric(bounds::hot),
    symmetric(cutoff::cutoff),
    one_sided(bounds::bound),
];

const INVARIANT: &[Rule] = &[
    symmetric(invariant::finite),
    symmetric(invariant::impartial),
    one_sided(invariant::ordinal),
    one_sided(invariant::positive),
    one_sided(invariant::rising),
    symmetric(bounds::balanced),
    symmetric(invariant::periodic),
    symmetric(invariant::real),
    one_sided(bounds::bound),
];

const UNORDERED: &[Rule] = &[
    symmetric(elementary::finite),
    symmetric(elementary::impartial),
    symmetric(unordered::absolute),
    symmetric(unordered::swing),
    one_sided(unordered::divergent),
    symmetric(bounds::balanced),
    symmetric(elementary::impartial_tail),
    one_sided(bounds::bound),
];

const UNORDERED_INVARIANT: &[Rule] = &[
    symmetric(invariant::finite),
    symmetric(invariant::impartial),
    one_sided(invariant::ordinal),
    symmetric(unordered::swing),
    one_sided(invariant::positive),
    one_sided(invariant::negatives_first),
    symmetric(bounds::balanced),
    one_sided(bounds::bound),
];

/// The one rule that takes the partial sums, instead of the terms.
pub const OF_SUMS: Rule = symmetric(bounds::of_sums);

pub fn of(summation: Summation) -> &'static [Rule] {
    match summation {
        Summation::Ordinary => ORDINARY,
        Summation::Invariant => INVARIANT,
        Summation::Unordered => UNORDERED,
        Summation::UnorderedInvariant => UNORDERED_INVARIANT,
    }
}
