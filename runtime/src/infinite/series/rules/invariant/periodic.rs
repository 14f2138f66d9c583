//! Tails that repeat. If a block of periods adds up to G, each block's floors and roofs are the last
//! one's plus G.

use super::drift::Drift;
use super::roofs::{Roofs, between, early_roofs};
use crate::infinite::sequence::{Description, total};
use crate::infinite::series::Proof;
use crate::infinite::series::proof::brief;
use crate::infinite::series::terms::Terms;
use crate::short::Game;
use crate::{Form, Host, Result};

const MOST_PERIODS: usize = 16;
/// The numbers of blocks whose floors and roofs are tried as the early ones.
const BLOCKS: [usize; 5] = [1, 2, 4, 8, 16];

pub fn periodic(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let terms = terms.values(host)?;
    let Some(period) = terms.period() else { return Ok(None) };
    let Some((rounds, step)) = block(host, &period, MOST_PERIODS)? else { return Ok(None) };
    let (length, step) = (rounds * period.len(), brief(host, step)?);
    let fact = format!("the terms repeat in blocks of {length}, of total {step}");
    for blocks in BLOCKS {
        let terms = terms.advanced(host, &(blocks * rounds).into())?;
        let mirrored = terms.negated(host)?;
        let Some(above) = roofs(host, &terms, rounds)? else { break };
        let Some(below) = roofs(host, &mirrored, rounds)? else { break };
        if let Some(proof) = between(host, &[above, below], ("periodic", 10), &fact)? {
            return Ok(Some(proof));
        }
    }
    Ok(None)
}

/// A number of periods whose sum is not confused with 0, and that sum.
pub fn block(host: &mut dyn Host, period: &[Form], most: usize) -> Result<Option<(usize, Game)>> {
    let (mut rounds, mut sum) = (1, total(host, period)?);
    let games = &mut host.store().games;
    while games.compare(sum, Game::ZERO)?.is_none() {
        if rounds >= most {
            return Ok(None);
        }
        (rounds, sum) = (2 * rounds, games.add(sum, sum)?);
    }
    Ok(Some((rounds, sum)))
}

fn roofs(host: &mut dyn Host, terms: &Terms, rounds: usize) -> Result<Option<Roofs>> {
    let block = terms.period().unwrap_or_default().repeat(rounds);
    let (mut starts, mut step) = (Vec::new(), Game::ZERO);
    for form in &block {
        starts.push(step);
        step = total(host, &[step.into(), *form])?;
    }
    let back = host.store().games.negate(step)?;
    let Some(rise) = Drift::of_multiples(host, step)? else { return Ok(None) };
    let Some(fall) = Drift::of_multiples(host, back)? else { return Ok(None) };
    let ahead: Vec<_> = starts.into_iter().map(|start| (start, rise.clone())).collect();
    let mut roofs = early_roofs(host, &terms.description, ahead.clone())?;
    let head = terms.description.prefix_total(host)?;
    for (roof, _) in early_roofs(host, &Description::default().after(&block), ahead)? {
        roofs.push((host.store().games.add(head, roof)?, fall.clone()));
    }
    Ok(Some(roofs))
}
