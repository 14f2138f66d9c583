//! Winning a loopy game, where a move that keeps the win may never bring it nearer.
//!
//! Call a move an *exit* if it is to a loopfree option. Only finitely many can be made in one play, so
//! the winner need only force the next exit while keeping the win. Between exits the graph is finite, and
//! working backwards through it, breadth first, finds the move that forces one soonest.

use std::collections::VecDeque;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use super::candidates::candidates;
use super::{Move, Sum};
use crate::{Host, Player, Result};

/// The move by which the winner, who is to move, comes nearest to an exit.
pub fn winning_move(host: &mut dyn Host, sum: &Sum, winner: Player) -> Result<Option<Move>> {
    let mut turns = IndexSet::<_, FxBuildHasher>::from_iter([(sum.clone(), winner)]);
    let (mut openings, mut arriving) = (Vec::new(), vec![Vec::new()]);
    // For each turn, how many of its moves have yet to be won before it is.
    let mut quotas: Vec<usize> = Vec::new();
    while let Some((sum, mover)) = turns.get_index(quotas.len()).cloned() {
        let from = quotas.len();
        let (moves, is_whole) = candidates(host, &sum, mover, 0)?;
        let (mut exit, mut inner) = (None, Vec::new());
        for choice in moves {
            let after = sum.after(host, &choice)?;
            if choice.option.value_unless_loopy(host)?.is_none() {
                inner.push((choice, after));
            } else if (after.winner(host, mover.opponent())? == Some(winner)) == (mover == winner) {
                exit = Some(choice);
                break;
            }
        }
        if mover == winner && exit.is_some() {
            if from == 0 {
                return Ok(exit);
            }
            quotas.push(0);
        } else if mover != winner
            && (exit.is_some() || !is_whole && sum.winner(host, mover)? != Some(winner))
        {
            quotas.push(usize::MAX);
        } else {
            quotas.push(if mover == winner { 1 } else { inner.len() });
            for (choice, after) in inner {
                let to = turns.insert_full((after, mover.opponent())).0;
                arriving.resize(turns.len(), Vec::new());
                arriving[to].push(from);
                openings.extend((from == 0).then_some((to, choice)));
            }
        }
    }
    let mut won: VecDeque<usize> = (0..quotas.len()).filter(|&turn| quotas[turn] == 0).collect();
    while let Some(to) = won.pop_front() {
        host.budget().tick()?;
        for &from in &arriving[to] {
            if from == 0 {
                return Ok(openings.into_iter().find(|(end, _)| *end == to).map(|found| found.1));
            }
            if quotas[from] > 0 {
                quotas[from] -= 1;
                won.extend((quotas[from] == 0).then_some(from));
            }
        }
    }
    Ok(None)
}
