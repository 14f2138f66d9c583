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
    let Some((reach, rank)) = reach_and_rank(host, terms)? else { return Ok(None) };
    if let Some(proof) = supremum(host, &reach, &rank)? {
        return Ok(Some(proof));
    }
    let passed = match reach.scale.neighbour() {
        Some(y) if y.is_zero() => "integer".into(),
        Some(y) => format!("multiple of {}", Number::omega_to(y.clone())),
        None => format!("ordinal below {}", least_large(&reach.scale, host.budget())?),
    };
    reach.proof(host, &rank, format!("the sums of the late terms pass every {passed}")).map(Some)
}

/// The case of that in which Right has no move.
pub fn ordinal(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    reach_and_rank(host, terms)?.map_or(Ok(None), |(reach, rank)| supremum(host, &reach, &rank))
}

fn reach_and_rank(host: &mut dyn Host, terms: &Terms) -> Result<Option<(Reach, Number)>> {
    let Some((scale, terms)) = scale(host, terms)? else { return Ok(None) };
    let mut reach = Reach::new(scale.clone());
    if let Some(y) = scale.neighbour() {
        // No late term has a far move that this one lacks, and each positive multiple of it has them all.
        reach.add(&Number::omega_to(y.clone()), 0.into(), host.budget())?;
    }
    let Some(reach) = reach.with_prefix(host, &terms)? else { return Ok(None) };
    Ok(Some((reach, total_rank(host, &terms, &scale)?)))
}

fn supremum(host: &mut dyn Host, reach: &Reach, rank: &Number) -> Result<Option<Proof>> {
    if !rank.is_zero() || reach.has_far_move() {
        return Ok(None);
    }
    let value = reach.value(rank, host.budget())?;
    let fact = format!("the supremum of the partial sums is {value}");
    let proof =
        Proof::new("ordinal", Paper("Observation 2.2(3)"), Conclusion::number(host, value)?);
    Ok(Some(proof.because("Right has no option in any term").because(fact)))
}
