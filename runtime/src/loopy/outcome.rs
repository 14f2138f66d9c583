//! Who wins a loopy game.

use az::StrictAs;
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::absorption::without_absorbed;
use super::arena::Arena;
use super::graph::Graph;
use super::numbers::{is_large, outcomes_against};
use super::sided::Sided;
use super::sidling::composed_side;
use crate::form::{Compound, Shape};
use crate::short::Game;
use crate::store::budget::within_steps;
use crate::{Form, Host, Outcome, Player, Result, Store};

/// How long we look for a nimber that makes no difference, before we play it move by move.
const ABSORBING_STEPS: u64 = 1 << 20;

/// The outcome of every position of each graph that has been solved.
#[derive(Default)]
struct Outcomes(FxHashMap<Form, Outcome>);
crate::cache!(Outcomes);

pub fn known_outcome(store: &mut Store, game: Form) -> Option<Outcome> {
    store.games.cache::<Outcomes>().0.get(&game).copied()
}

/// The outcome when infinite play is a draw, in time linear in the graph.
pub fn outcome(host: &mut dyn Host, game: Form) -> Result<Outcome> {
    let game =
        within_steps(host, ABSORBING_STEPS, |host| without_absorbed(host, game))?.unwrap_or(game);
    let mut forms = IndexSet::<Form, FxBuildHasher>::from_iter([game.resolved(host.store())]);
    let mut arena = Arena::default();
    while let Some(&form) = forms.get_index(arena.positions()) {
        if let Some(outcome) = known_outcome(host.store(), form) {
            arena.push_settled(outcome);
        } else if let Some(value) = form.known_value(host.store()) {
            arena.push_settled(host.store().games.outcome(value)?);
        } else if has_too_many_followers(host.store(), form)
            && let Some(outcome) = by_value(host, form)?
        {
            arena.push_settled(outcome);
        } else {
            host.budget().gauge().count_position();
            let is_impartial =
                matches!(form.shape(host.store()), Shape::Lazy(it) if it.0.is_impartial());
            let mut side = |player| -> Result<Vec<u32>> {
                Ok(form
                    .moves(host, player)?
                    .into_iter()
                    .map(|to| forms.insert_full(to).0.strict_as::<u32>())
                    .collect())
            };
            let left = side(Player::Left)?;
            let right = if is_impartial { left.clone() } else { side(Player::Right)? };
            arena.push([left, right]);
        }
    }
    let outcomes = arena.solve(host.budget())?;
    host.store()
        .games
        .cache::<Outcomes>()
        .0
        .extend(forms.into_iter().zip(outcomes.iter().copied()));
    Ok(outcomes[0])
}

/// Whether it is a sum with a part that should not be played move by move.
fn has_too_many_followers(store: &Store, form: Form) -> bool {
    let mut pending = smallvec::SmallVec::<[Form; 8]>::from_slice(&[form]);
    while let Some(form) = pending.pop().filter(|_| store.games.budget.tick().is_ok()) {
        let is_large_number = |value| store.games.as_number(value).is_some_and(is_large);
        match (form.shape(store), form.known_value(store)) {
            (_, Some(value)) if is_large_number(value) => return true,
            (Shape::Lazy(_), value)
                if value.is_some() || form.downcast::<Sided>(store).is_some() =>
            {
                return true;
            }
            (Shape::Compound(Compound::Disjunctive, g, h), _) => pending.extend([g, h]),
            (Shape::Negative(form), _) => pending.push(form),
            _ => {}
        }
    }
    false
}

/// The outcome of a sum from the values of its parts, unless they have no sides.
fn by_value(host: &mut dyn Host, sum: Form) -> Result<Option<Outcome>> {
    let (mut loopy, mut rest) = (Vec::new(), Game::ZERO);
    for part in sum.summands(host.store())? {
        match part.value_unless_loopy(host)? {
            Some(value) => rest = host.store().games.add(rest, value)?,
            None => loopy.push(part),
        }
    }
    let number = host.store().games.as_number(rest).map(|number| -number);
    match (&loopy[..], number) {
        ([], _) => return host.store().games.outcome(rest).map(Some),
        (&[part], Some(number)) if !has_too_many_followers(host.store(), part) => {
            let mut graph = Graph::default();
            let root = graph.import(host, part)?;
            return Ok(Some(
                outcomes_against(&graph, &mut host.store().games, root, &number)?[0].1,
            ));
        }
        _ => {}
    }
    let Some(onside) = composed_side(host, sum, Player::Left)? else { return Ok(None) };
    let Some(offside) = composed_side(host, sum, Player::Right)? else { return Ok(None) };
    let (best, worst) = (outcome(host, onside)?, outcome(host, offside)?);
    Ok(Some(Outcome::from_winners(
        Player::BOTH
            .map(|first| best.winner(first).filter(|&winner| worst.winner(first) == Some(winner))),
    )))
}
