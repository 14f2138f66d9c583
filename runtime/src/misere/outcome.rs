//! Who wins in misère play, and by which moves.

use super::quotient::{MOST_HEAPS, Quotient, heaps_in};
use super::{impartial, require_form};
use crate::number::{Number, nim_sum};
use crate::ruleset::{AnyPosition, HeapGame, Period, candidate_options, heaps};
use crate::search::first_wins_misere;
use crate::store::budget::within_turn;
use crate::store::{Unknown, attempt};
use crate::{Error, Form, Host, Outcome, Player, Result, theorem};

/// Theory and search take turns, since either may be far the quicker. These are the steps of the first turn.
const FIRST_TURN: u64 = 1 << 14;

pub fn outcome(host: &mut dyn Host, game: Form) -> Result<Outcome> {
    require_form(host, game)?;
    if let Some(position) = game.request::<dyn AnyPosition>(host.store())
        && let Some(outcome) = position.outcome(host, true)?
    {
        return Ok(outcome);
    }
    theorem::outcome(
        host,
        game,
        theorem::Question::Misere,
        |host| played_outcome(host, game),
        |outcome| outcome,
    )
}

fn played_outcome(host: &mut dyn Host, game: Form) -> Result<Outcome> {
    let mut parts = game.components(host)?;
    parts.retain(|&part| part != Form::ZERO);
    parts.sort_unstable();
    let is_impartial = parts.iter().all(|part| part.is_impartial_by_rules(host.store()));
    let is_huge = has_huge_heap(host, &parts);
    let mut obstacle = None;
    for steps in std::iter::successors(Some(FIRST_TURN), |steps| steps.checked_mul(4)) {
        match attempt(host, steps, |host| is_p_by_theory(host, &mut parts))? {
            Ok(Some(is_p)) => return Ok(if is_p { Outcome::P } else { Outcome::N }),
            Ok(None) => break,
            Err(Unknown::Undecided(why)) => {
                obstacle = Some(why);
                break;
            }
            Err(_) if is_huge => {}
            Err(_) => {
                let found = within_turn(host, steps, |host| search(host, &parts, is_impartial))?;
                if let Some(outcome) = found {
                    return Ok(outcome);
                }
            }
        }
    }
    search(host, &parts, is_impartial).map_err(|error| match obstacle {
        Some(why) if error.is_too_large() => Error::undecided(why),
        _ => error,
    })
}

/// The winning options. Where a heap is huge, breaks that differ by the period are given once.
pub fn winning_moves(host: &mut dyn Host, game: Form, player: Player) -> Result<Vec<Form>> {
    require_form(host, game)?;
    let summands = game.summands(host.store())?;
    let options = match has_huge_heap(host, &summands) {
        true => options_up_to_period(host, &summands, player)?,
        false => candidate_options(host, game, player, true)?,
    };
    let mut moves = Vec::new();
    for option in options {
        if outcome(host, option)?.winner(player.opponent()) == Some(player) {
            moves.push(option);
        }
    }
    Ok(moves)
}

fn has_huge_heap(host: &mut dyn Host, parts: &[Form]) -> bool {
    let positions = parts.iter().filter_map(|&part| heaps(host.store(), part));
    positions.flat_map(|(_, sizes)| sizes).any(|size| size > MOST_HEAPS)
}

fn options_up_to_period(
    host: &mut dyn Host,
    summands: &[Form],
    player: Player,
) -> Result<Vec<Form>> {
    let mut options = indexmap::IndexSet::<Form, rustc_hash::FxBuildHasher>::default();
    for (index, &summand) in summands.iter().enumerate() {
        let mut after = Vec::new();
        match heaps(host.store(), summand) {
            Some((game, sizes))
                if let Some(reach) = game.reach()
                    && has_huge_heap(host, &[summand]) =>
            {
                let widest = reach.large_heap(period_beside(host, &game, summands)?) as u64;
                let mut lists = Vec::new();
                for (at, &heap) in sizes.iter().enumerate() {
                    game.options(host, heap, widest, &mut |parts| {
                        lists.push([&sizes[..at], parts, &sizes[at + 1..]].concat());
                    })?;
                }
                for sizes in lists {
                    after.push(game.start(host.store(), sizes)?);
                }
            }
            _ => after = summand.options(host, player)?,
        }
        for option in after {
            let sum = [&summands[..index], &[option], &summands[index + 1..]].concat();
            options.insert(Form::sum_of(host.store(), &sum)?);
        }
    }
    Ok(options.into_iter().collect())
}

/// The period of a game's heaps, in the quotient that has the summands too.
fn period_beside(
    host: &mut dyn Host,
    game: &std::rc::Rc<dyn HeapGame>,
    summands: &[Form],
) -> Result<Period> {
    let mut quotient = Quotient::of_heaps(host, game, None)?;
    for &summand in summands {
        super::require_impartial(host, summand)?;
    }
    quotient.product(host, summands)?;
    Ok(quotient.period()?.0)
}

/// Whether the second player wins an impartial sum, by Bouton's theorem or by a quotient. On the way, parts
/// give way to their canonical forms, which helps a search too.
fn is_p_by_theory(host: &mut dyn Host, parts: &mut [Form]) -> Result<Option<bool>> {
    let store = host.store();
    let largest_nim = parts.iter().filter_map(|part| part.nim_heap(store)).max();
    let game = parts.iter().filter_map(|&part| heaps(store, part)).max_by_key(|it| it.1[0]);
    let game = game.filter(|(_, sizes)| Some(sizes[0]) >= largest_nim).map(|(game, _)| game);
    if game.is_none()
        && largest_nim.is_none()
        && parts.len() == 1
        && parts[0].as_canonical().is_none()
    {
        return Ok(None);
    }
    // An impartial canonical form can stand for a game only beside impartial games.
    for part in parts.iter() {
        if !part.is_impartial(host)? {
            return Ok(None);
        }
    }
    let mut others = 0;
    for part in parts.iter_mut() {
        if game.as_ref().is_some_and(|game| heaps_in(host.store(), *part, game).is_some()) {
            continue;
        }
        if part.nim_heap(host.store()).is_none() && part.as_canonical().is_none() {
            *part = impartial::canonical(host, *part)?;
        }
        others += 1;
    }
    let is_p = |host: &mut dyn Host, quotient: &mut Quotient| {
        quotient.product(host, parts).map(|element| Some(quotient.is_p(element)))
    };
    match game {
        Some(game) if others == 0 => Quotient::with_cached(host, &game, is_p),
        Some(game) => Quotient::with_cached(host, &game, |host, it| is_p(host, &mut it.clone())),
        None if let Some(heaps) = nim_heaps(host, parts) => {
            // Bouton: play as in normal Nim, unless every heap is of size 0 or 1.
            let total = heaps.iter().fold(Number::ZERO, |total, heap| nim_sum(&total, heap));
            let are_small = heaps.iter().all(|heap| *heap <= Number::ONE);
            Ok(Some(total == Number::from(i64::from(are_small))))
        }
        None => is_p(host, &mut Quotient::default()),
    }
}

/// The sizes of the parts, if they are all Nim heaps.
fn nim_heaps(host: &mut dyn Host, parts: &[Form]) -> Option<Vec<Number>> {
    let heap = |&part: &Form| match part.nim_heap(host.store()) {
        Some(size) => Some(Number::dyadic(size.into(), 0)),
        None => host.store().games.as_nimber(part.as_canonical()?).cloned(),
    };
    parts.iter().map(heap).collect()
}

fn search(host: &mut dyn Host, parts: &[Form], is_impartial: bool) -> Result<Outcome> {
    let left = first_wins_misere(host, parts, Player::Left)?;
    let right = if is_impartial { left } else { first_wins_misere(host, parts, Player::Right)? };
    let winner = |first: Player| Some(if [left, right][first] { first } else { first.opponent() });
    Ok(Outcome::from_winners(Player::BOTH.map(winner)))
}
