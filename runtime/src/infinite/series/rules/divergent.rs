//! Series whose partial sums pass everything below some scale.

use crate::infinite::series::proof::Source::Paper;
use crate::infinite::series::rank::total_rank;
use crate::infinite::series::reach::Reach;
use crate::infinite::series::scale::{least_large, scale};
use crate::infinite::series::terms::Terms;
use crate::infinite::series::{Conclusion, Proof};
use crate::number::Number;
use crate::{Host, Result};

/// If the late terms are small at some scale, and their sums pass all that is small, Left reaches the total
/// of the other terms plus anything small.
pub fn divergent(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let Some((scale, terms)) = scale(host, terms)? else { return Ok(None) };
    let mut reach = Reach::new(scale.clone());
    let passed = match scale.neighbour() {
        Some(y) if y.is_zero() => "integer".into(),
        Some(y) => {
            // No late term has a far move that this one lacks, and each positive multiple of it has them all.
            let unit = Number::omega_to(y.clone());
            reach.add(&unit, 0.into(), host.budget())?;
            format!("multiple of {unit}")
        }
        None => format!("ordinal below {}", least_large(&scale, host.budget())?),
    };
    let Some(reach) = reach.with_prefix(host, &terms)? else { return Ok(None) };
    let rank = total_rank(host, &terms, &scale)?;
    if rank.is_zero() && !reach.has_far_move() {
        let value = reach.value(&rank, host.budget())?;
        let fact = format!("the supremum of the partial sums is {value}");
        let proof =
            Proof::new("ordinal", Paper("Observation 2.2(3)"), Conclusion::number(host, value)?);
        return Ok(Some(proof.because("Right has no option in any term").because(fact)));
    }
    reach.proof(host, &rank, format!("the sums of the late terms pass every {passed}")).map(Some)
}
