//! The invariant sum of Definition 6.1. Only the values of the terms count, by its Theorem 6.3.
//!
//! The sum lies between the *floors* and the *roofs* of its partial sums, and `roofs` finds it from them.
//! Each of `periodic`, `rising`, `real` and `positive` only says where they go, for one kind of tail.

mod drift;
mod periodic;
mod positive;
mod real;
mod rising;
mod roofs;

use super::{divergent, elementary};
use crate::infinite::sequence::Description;
use crate::infinite::series::Proof;
use crate::infinite::series::proof::Source::{self, Paper};
use crate::infinite::series::terms::Terms;
use crate::{Host, Result};
pub use periodic::periodic;
pub use positive::{negatives_first, positive};
pub use real::{real, two_sided};
pub use rising::{nonnegative_from, rising};

/// The same proof, for a result that is stated elsewhere.
pub fn citing(source: Source, proof: Option<Proof>) -> Option<Proof> {
    proof.map(|proof| Proof { source, ..proof })
}

pub fn finite(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    Ok(citing(Paper("Corollary 6.5"), elementary::finite(host, terms)?))
}

pub fn impartial(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let terms = terms.values(host)?;
    Ok(citing(Paper("Observation 6.2(4)"), elementary::impartial(host, &terms)?))
}

pub fn ordinal(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let terms = terms.values(host)?;
    Ok(citing(Paper("Observation 6.2(3)"), divergent::ordinal(host, &terms)?))
}

fn tail_alone(terms: &Terms) -> Terms {
    Terms { description: Description { prefix: Vec::new(), tail: terms.tail().into() } }
}
