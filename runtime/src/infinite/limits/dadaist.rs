//! Dadaist sums: a player moves in any one of infinitely many games, so a play can be transfinite. A
//! rule has to say whose turn it is at a limit, and the result is an outcome, not a value.

use std::cmp::Ordering::{Greater, Less};

use indexmap::IndexSet;
use num_bigint::BigInt;
use num_traits::{One, Zero};

use super::Finding;
use super::terms::{can_move, constant_number, late_sign, length_bound};
use crate::infinite::sequence::Description;
use crate::infinite::series::{as_number, every, number_form, some};
use crate::infinite::stalk::Colour;
use crate::infinite::term::{Probe, Ring, Term, rational};
use crate::number::{Number, Rational};
use crate::short::Game;
use crate::store::error::if_decided;
use crate::{Error, Form, Host, Outcome, Player, Result};

const SOURCE: &str = "5.4, Dadaist sums, and Theorem 20 in the manual's proofs";

/// Who moves at a limit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Turns {
    /// The player who moved first.
    First,
    /// It is the turn after the last move that has no reply in the same game, or else the first player's.
    Regular,
    /// The first player to have moved in a part that is still being played.
    Partition,
    /// It is as if the moves in games that have become 0 were never made.
    Annihilating,
}

/// The outcome of the sum of all the parts. Only under [`Turns::Partition`] are there several.
pub fn dadaist_outcome(
    host: &mut dyn Host,
    parts: &[Description],
    turns: Turns,
) -> Result<Finding<Outcome>> {
    // Every proof needs play in each single game to end.
    for (term, _) in parts.iter().flat_map(Description::closed_terms) {
        term.at(host, &BigInt::zero())?.value(host)?;
    }
    let tails = Vec::from_iter(parts.iter().flat_map(|part| &part.tail));
    if tails.iter().all(|term| term.as_constant() == Some(Form::ZERO)) {
        let facts = "only finitely many games have moves, so it is their ordinary sum";
        return found(ordinary(host, parts)?, facts);
    }
    for player in Player::BOTH {
        if outlasts(host, &tails, player)? {
            let facts = "one player can move in only finitely many games, and infinitely many \
                         favour the other, so play ends before any limit";
            return found(win_for(player), facts);
        }
    }
    match (turns, parts) {
        (Turns::First, [items]) => first(host, items),
        (Turns::Regular, [items]) => regular(host, items),
        (Turns::Annihilating, [items]) => annihilating(host, items),
        _ => partition(host, parts),
    }
}

fn found(outcome: Outcome, facts: &str) -> Result<Finding<Outcome>> {
    Ok(Finding::new(outcome, SOURCE, facts))
}

fn no_class() -> Error {
    Error::undecided("these games are in no class whose Dadaist outcome is proved")
}

fn ordinary<'a>(
    host: &mut dyn Host,
    parts: impl IntoIterator<Item = &'a Description>,
) -> Result<Outcome> {
    let total = parts.into_iter().try_fold(Game::ZERO, |total, part| {
        let part = part.prefix_total(host)?;
        host.store().games.add(total, part)
    })?;
    host.store().games.outcome(total)
}

fn win_for(player: Player) -> Outcome {
    Outcome::from_winners([Some(player); 2])
}

/// Whether infinitely many games favour the player, and her opponent can move in only finitely many.
fn outlasts(host: &mut dyn Host, tails: &[&Term], player: Player) -> Result<bool> {
    let opponent = player.opponent();
    let wins_first =
        |host: &mut dyn Host, game: &Term, probe: &Probe| Ok(!game.favours(host, opponent, probe)?);
    Ok(if_decided(every(tails, |term| cannot_move(host, term, opponent)))? == Some(true)
        && some(tails, |term| match term {
            // An ordinal that varies is positive in the end.
            Term::Number(ordinal) | Term::SignForm(ordinal) => Ok(!ordinal.is_zero()),
            _ => term.often(host, wins_first),
        })?)
}

/// Whether the player provably has no move in the late values, though he may get one after a move.
fn cannot_move(host: &mut dyn Host, term: &Term, player: Player) -> Result<bool> {
    let colour = Colour::Plain(player.opponent());
    match term {
        Term::Constant(form) => Ok(!can_move(host, *form, player)?),
        Term::Braces(sides) => Ok(sides[player].is_empty()),
        Term::Stalk(runs) => Ok(runs.iter().all(|(colour, _)| !colour.may_be_cut(player, true))),
        Term::Sum(parts) => every(parts, |part| cannot_move(host, part, player)),
        _ => Ok(length_bound(host, std::slice::from_ref(term), &[colour], &mut BigInt::zero())?
            .is_some()),
    }
}

fn first(host: &mut dyn Host, items: &Description) -> Result<Finding<Outcome>> {
    let is_nonempty = |host: &mut dyn Host, game: &Term, probe: &Probe| match game {
        Term::Constant(form) => form.has_move(host, Player::Left),
        Term::Braces([left, _]) => Ok(!left.is_empty()),
        _ => Ok(!game.is_zero(host, probe)?),
    };
    let facts = if every(items.closed_terms(), |(game, _)| is_dicotic(host, game))?
        && some(&items.tail, |game| game.often(host, is_nonempty))?
    {
        "the games are dicotic, and the second player always moves in the first that is not empty"
    } else if has_both_reserves(host, items)? {
        "both players have a reserve, and a reserve wins going second"
    } else {
        return Err(no_class());
    };
    found(Outcome::P, facts)
}

fn is_dicotic(host: &mut dyn Host, game: &Term) -> Result<bool> {
    match game {
        Term::Constant(form) => Ok(if_decided(form.is_dicotic(host))? == Some(true)),
        Term::Combination(sum) => Ok(sum.number.is_zero()
            && every(&sum.multiples, |&(unit, _)| Form::from(unit).is_dicotic(host))?),
        Term::Braces(sides) => Ok(sides[0].is_empty() == sides[1].is_empty()
            && every(sides.iter().flatten(), |it| is_dicotic(host, it))?),
        Term::Sum(parts) => every(parts, |part| is_dicotic(host, part)),
        Term::Stalk(runs) => Ok(runs.iter().all(|run| run.0 == Colour::Green)),
        _ => Ok(false),
    }
}

fn regular(host: &mut dyn Host, items: &Description) -> Result<Finding<Outcome>> {
    if has_zero_tail(host, items)? {
        let facts = "all but finitely many games equal 0, and replies in those cancel";
        return found(ordinary(host, [items])?, facts);
    }
    let signs = items.tail.iter().map(|term| late_sign(host, term)).collect::<Result<Vec<_>>>()?;
    if !signs.contains(&Some(Greater)) || !signs.contains(&Some(Less)) {
        return Err(no_class());
    }
    found(Outcome::P, "there are infinitely many positive and infinitely many negative numbers")
}

fn partition(host: &mut dyn Host, parts: &[Description]) -> Result<Finding<Outcome>> {
    let (finite, infinite): (Vec<_>, Vec<_>) = parts.iter().partition(|part| part.tail.is_empty());
    for part in infinite {
        let is_zero = has_zero_tail(host, part)?
            && every(part.prefix_forms(host)?, |(form, _)| Ok(form.value(host)? == Game::ZERO))?;
        if !is_zero && !has_both_reserves(host, part)? {
            return Err(no_class());
        }
    }
    let facts = "the second player wins each infinite part, so the finite parts decide";
    found(ordinary(host, finite)?, facts)
}

fn annihilating(host: &mut dyn Host, items: &Description) -> Result<Finding<Outcome>> {
    let tail = items.tail.iter().map(|term| constant_number(host, term));
    let tail = tail.collect::<Result<Vec<_>>>()?;
    let has_ones = Player::BOTH.map(|player| tail.contains(&Some(Number::ONE.signed(player))));
    for player in Player::BOTH.into_iter().filter(|&player| has_ones[player]) {
        let is_hers = |x: Number| x.is_zero() || x.signed(player) == Number::ONE;
        if every(items.closed_terms(), |(term, _)| {
            Ok(constant_number(host, term)?.is_some_and(is_hers)
                || is_half_power(host, term, player.opponent())?)
        })? {
            let facts =
                "one player has infinitely many free moves, and the other only fractions 1/2^k";
            return found(win_for(player), facts);
        }
    }
    let is_unit = |x: &Number| x.is_zero() || x.abs() == Number::ONE;
    if has_ones != [true; 2] || !tail.iter().all(|x| x.as_ref().is_some_and(is_unit)) {
        return Err(no_class());
    }
    let mut odd_one = Number::ZERO;
    for (form, copies) in items.prefix_forms(host)? {
        match number_form(host, form)? {
            Some(x) if is_unit(&x) => {}
            Some(x) if copies.is_one() && odd_one.is_zero() => odd_one = x,
            _ => return Err(no_class()),
        }
    }
    let (outcome, facts) = match Player::favoured_by(odd_one.sign()) {
        Some(player) if odd_one.abs() > Number::ONE => {
            (win_for(player), "one number lies beyond them, and a move in it is never annihilated")
        }
        _ => (
            Outcome::P,
            "at most one other number lies between them, and the second player can annihilate it",
        ),
    };
    found(outcome, &format!("among infinitely many 1s and -1s, {facts}"))
}

/// Whether the term is always 1/2ᵏ with k ≥ 1, as the player sees it.
fn is_half_power(host: &mut dyn Host, term: &Term, player: Player) -> Result<bool> {
    let real = as_number(host, term)?.and_then(|number| number.signed(player).as_real());
    let Some([part]) = real.as_ref().map(|real| real.parts()) else { return Ok(false) };
    let is_power = |x: &Rational| x.numer().is_one() && Ring::Dyadics.contains(x);
    Ok(part.as_exponential().is_some_and(|(factor, base)| {
        factor.degree() == 0 && is_power(base) && is_power(&(factor.lead() * rational(2)))
    }))
}

fn has_zero_tail(host: &mut dyn Host, items: &Description) -> Result<bool> {
    every(&items.tail, |term| {
        term.as_constant().map_or(Ok(false), |form| Ok(form.value(host)? == Game::ZERO))
    })
}

fn has_both_reserves(host: &mut dyn Host, items: &Description) -> Result<bool> {
    every(Player::BOTH, |player| some(&items.tail, |term| is_reserve(host, term, player)))
}

/// Whether the late values leave the player a move after any run of the opponent's.
fn is_reserve(host: &mut dyn Host, term: &Term, player: Player) -> Result<bool> {
    let Some(form) = term.as_constant() else {
        return Ok(late_sign(host, term)?.is_some_and(|sign| player.view(sign).is_gt()));
    };
    let (mut reached, mut next) = (IndexSet::from([form]), 0);
    while let Some(&form) = reached.get_index(next) {
        next += 1;
        match number_form(host, form)? {
            Some(number) if player.view(number.sign()).is_gt() => {}
            None if !form.moves(host, player)?.is_empty() => {
                reached.extend(form.moves(host, player.opponent())?);
            }
            _ => return Ok(false),
        }
    }
    Ok(true)
}
