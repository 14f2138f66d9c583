//! Compounds of infinitely many games.

use std::collections::BTreeSet;
use std::slice::from_ref;

use num_bigint::BigInt;
use num_traits::Zero;
use rustc_hash::FxHashSet;

use super::Finding;
use super::terms::{COLOURS, can_move, constant_number, heap_size, late_sign, length_bound};
use crate::form::{Compound, if_finite};
use crate::infinite::sequence::{Description, magnitude, within_reach};
use crate::infinite::series::{every, some};
use crate::infinite::stalk::{Colour, Run, Stalk};
use crate::infinite::term::Term;
use crate::number::{Number, Signs};
use crate::short::Game;
use crate::{Error, Form, Host, Player, Result};

/// How many values of a sequential compound are looked at before giving up on a repetition.
pub const MOST_VALUES: usize = 200;
const SOURCE: &str = "5.3, and Theorem 18 in the manual's proofs";
pub const FINITE: &str = "all but finitely many of the games have no moves";

pub fn infinite_compound(
    host: &mut dyn Host,
    rule: Compound,
    items: &Description,
) -> Result<Finding<Form>> {
    let is_over = |term: &Term| match term.as_constant() {
        Some(game) => every(Player::BOTH, |player| Ok(!game.has_move(host, player)?)),
        None => Ok(false),
    };
    let is_finite = every(&items.tail, is_over)?;
    match rule {
        Compound::Conjunctive => conjunctive(host, items),
        _ if is_finite => Ok(Finding::new(of_early_games(host, rule, items)?, SOURCE, FINITE)),
        Compound::Selective | Compound::Disjunctive => Err(infinite_runs()),
        Compound::ContinuedConjunctive => continued_conjunctive(host, items),
        Compound::Ordinal => ordinal_sum(host, items),
        Compound::Sequential => sequential(host, items),
        Compound::Side => side_sum(host, items),
    }
}

pub fn no_rule() -> Error {
    Error::undecided("no rule gives the value of this infinite compound")
}

fn of_early_games(host: &mut dyn Host, rule: Compound, items: &Description) -> Result<Form> {
    let mut games = items.before_round(host, &BigInt::zero())?;
    if rule == Compound::Side {
        // The larger index comes first.
        games.reverse();
    }
    if rule != Compound::Sequential {
        return fold(host, rule, games, Form::ZERO);
    }
    // The first player may start in any of the games, and so passes over those after it.
    let (mut rest, mut sides) = (Form::ZERO, <[Vec<Form>; 2]>::default());
    for game in games {
        for player in Player::BOTH {
            for option in game.moves(host, player)? {
                sides[player].push(option.compound(host.store(), rule, rest)?);
            }
        }
        rest = game.compound(host.store(), rule, rest)?;
    }
    Form::braces(host.store(), sides)
}

fn infinite_runs() -> Error {
    Error::domain(
        "this compound of infinitely many games has infinite runs, so it is not a combinatorial game",
    )
}

fn fold(host: &mut dyn Host, rule: Compound, games: Vec<Form>, last: Form) -> Result<Form> {
    games.into_iter().try_rfold(last, |rest, game| game.compound(host.store(), rule, rest))
}

/// Each game stands on the one before. By the colon principle only the value of the tail matters.
fn ordinal_sum(host: &mut dyn Host, items: &Description) -> Result<Finding<Form>> {
    let from = &mut BigInt::zero();
    let (top, are_heaps) = match stacked(host, &items.tail, from)? {
        Some((colour, length)) => (
            Stalk::new([(colour, length)], host.budget())?.simplest_form(host)?,
            colour == Colour::Green,
        ),
        None => (repeated_signs(host, &items.tail)?, false),
    };
    // The form is a sign form only if each number's is.
    let has_form = are_heaps
        || every(&items.tail, |term| match constant_number(host, term)? {
            Some(number) => Ok(term.as_constant() == Some(Form::sign_form(host.store(), number)?)),
            None => Ok(false),
        })?;
    let facts = match are_heaps {
        true => "the late games are Nim heaps, which stack into one",
        false => "the late games are numbers, whose signs follow one another",
    };
    let bases = items.before_round(host, from)?;
    Ok(Finding::new(fold(host, Compound::Ordinal, bases, top)?, SOURCE, facts)
        .with_form_if(has_form))
}

/// The late games as one stalk, if they have one colour. They are not all empty, so Cantor's sum of their
/// lengths is the least power of ω above them. This raises `from` to where it starts.
fn stacked(host: &mut dyn Host, tail: &[Term], from: &mut BigInt) -> Result<Option<Run>> {
    for colour in COLOURS {
        if let Some(bound) = length_bound(host, tail, &[colour], from)? {
            let power = Number::omega_to(magnitude(&bound));
            return Ok(Some((colour, if power < bound { power * Number::omega() } else { power })));
        }
    }
    Ok(None)
}

/// The number whose signs are those of some constants, again and again.
fn repeated_signs(host: &mut dyn Host, tail: &[Term]) -> Result<Form> {
    let mut period = Vec::new();
    for term in tail {
        for signs in constant_number(host, term)?.ok_or_else(no_rule)?.signs(host.budget())? {
            let Signs::Run(sign, length) = signs else { return Err(no_rule()) };
            period.push((sign, length));
        }
    }
    let number = Number::from_signs(&[Signs::Repeat(period)], host.budget())?;
    Form::sign_form(host.store(), number)
}

/// Copies of a game move alike if no follower gives a player a choice, and of several Nim heaps, or
/// several positive or negative integers, only the least counts.
fn conjunctive(host: &mut dyn Host, items: &Description) -> Result<Finding<Form>> {
    let from = &mut BigInt::zero();
    let is_simple = |term: &Term| match term {
        Term::Constant(game) => {
            Ok(heap_size(host, *game)?.is_some() || has_no_choice(host, *game)?)
        }
        Term::Number(_) => {
            Ok(length_bound(host, from_ref(term), &COLOURS, from)? == Some(Number::omega()))
        }
        _ => Ok(length_bound(host, from_ref(term), &[Colour::Green], from)?.is_some()),
    };
    if !every(&items.tail, is_simple)? {
        return Err(no_rule());
    }
    let mut games = items.before_round(host, &(&*from + 1u8))?;
    let last = games.pop().ok_or_else(no_rule)?;
    let facts = "each late game follows an earlier one move for move, or lasts longer";
    Ok(Finding::new(fold(host, Compound::Conjunctive, games, last)?, SOURCE, facts))
}

/// Copies of a game without choices move alike, and copies of a finite Nim heap last as long as the
/// largest that is left. So one copy stands for them all.
fn continued_conjunctive(host: &mut dyn Host, items: &Description) -> Result<Finding<Form>> {
    let is_as_one = |term: &Term| {
        let Some(game) = term.as_constant() else { return Ok(false) };
        Ok(heap_size(host, game)?.is_some_and(|n| n.is_integer()) || has_no_choice(host, game)?)
    };
    if every(&items.tail, is_as_one)? {
        let games = items.before_round(host, &1.into())?;
        let game = fold(host, Compound::ContinuedConjunctive, games, Form::ZERO)?;
        let facts = "the copies of each late game last just as long as one of them";
        return Ok(Finding::new(game, SOURCE, facts));
    }
    // Among Nim heaps and her own ordinals, a player has a move in each game that is not over. If
    // infinitely many pass any finite size, she can always leave such games again.
    let can_go_on = some(Player::BOTH, |player| {
        let colours = [Colour::Green, Colour::Plain(player)];
        Ok(early_bound(host, items, &colours, |late| !late.is_integer())?.is_some())
    })?;
    Err(if can_go_on { infinite_runs() } else { no_rule() })
}

/// The [`length_bound`] of the early games, if that of the late ones passes a test.
fn early_bound(
    host: &mut dyn Host,
    items: &Description,
    colours: &[Colour],
    test: fn(Number) -> bool,
) -> Result<Option<Number>> {
    let from = &mut BigInt::zero();
    if !length_bound(host, &items.tail, colours, from)?.is_some_and(test) {
        return Ok(None);
    }
    let early = items.advanced(from, host.budget())?.prefix_forms(host)?;
    let early = Vec::from_iter(early.into_iter().map(|(game, _)| Term::Constant(game)));
    length_bound(host, &early, colours, from)
}

fn has_no_choice(host: &mut dyn Host, form: Form) -> Result<bool> {
    let followers = if_finite(form.followers(host))?;
    let is_forced = |follower: Form| {
        every(Player::BOTH, |player| Ok(follower.options(host, player)?.len() <= 1))
    };
    followers.map_or(Ok(false), |followers| every(followers, is_forced))
}

/// A player chooses n and moves in Gₙ, and play goes on down to G₀. The value of Gₙ → … → G₀ depends
/// only on Gₙ and on the value of the rest, so once those recur there are no new options.
fn sequential(host: &mut dyn Host, items: &Description) -> Result<Finding<Form>> {
    if let Some(found) = of_naturals(host, items)? {
        return Ok(found);
    }
    let mut chain = Chain::default();
    chain.extend(host, items)?;
    Ok(Finding::of_value(chain.value, SOURCE, REPEATS))
}

pub const REPEATS: &str =
    "the values of the finite compounds repeat, so there are finitely many options";

/// A sequential compound, as it grows at the end where play starts.
#[derive(Clone, Default, PartialEq)]
pub struct Chain {
    pub value: Game,
    /// The values that a move in any of its games can leave, if play starts there.
    sides: [BTreeSet<Game>; 2],
}

impl Chain {
    /// Adds finitely many games, or ω that repeat.
    pub fn extend(&mut self, host: &mut dyn Host, items: &Description) -> Result<()> {
        if items.tail.iter().any(|term| term.as_constant().is_none()) {
            return Err(no_rule());
        }
        let (start, mut seen) = (within_reach(&items.prefix_length())?, FxHashSet::default());
        for index in 0..start + MOST_VALUES * items.tail.len() {
            if index >= start && !seen.insert(((index - start) % items.tail.len(), self.value)) {
                let sides = self.sides.each_ref().map(|side| side.iter().copied().collect());
                self.value = host.store().games.braces(sides)?;
                return Ok(());
            }
            let (game, rest) = (items.item(host, &index.into())?, self.value.into());
            let then_rest = |host: &mut dyn Host, game: Form| {
                game.compound(host.store(), Compound::Sequential, rest)?.value(host)
            };
            for player in Player::BOTH {
                for option in game.moves(host, player)? {
                    self.sides[player].insert(then_rest(host, option)?);
                }
            }
            self.value = then_rest(host, game)?;
        }
        if items.tail.is_empty() { Ok(()) } else { Err(no_rule()) }
    }
}

/// If only one player has moves, and each game is a finite number of them, she can make any finite
/// number of moves in a row and no more.
fn of_naturals(host: &mut dyn Host, items: &Description) -> Result<Option<Finding<Form>>> {
    let are_finite = |bound| bound <= Number::omega();
    for player in Player::BOTH {
        if early_bound(host, items, &[Colour::Plain(player)], are_finite)?.is_some_and(are_finite) {
            let value = host.store().games.number(Number::omega().signed(player))?;
            let facts = "only one player has moves, and she can make any finite number of them";
            return Ok(Some(Finding::of_value(value, SOURCE, facts)));
        }
    }
    Ok(None)
}

/// Left's moves annihilate the later games and Right's the earlier ones, so he never runs out of games
/// if he has a move in infinitely many.
fn side_sum(host: &mut dyn Host, items: &Description) -> Result<Finding<Form>> {
    let right_can_move = |term: &Term| match term {
        Term::Constant(form) => can_move(host, *form, Player::Right),
        _ => Ok(late_sign(host, term)?.is_some_and(|sign| sign.is_lt())),
    };
    if some(&items.tail, right_can_move)? {
        return Err(infinite_runs().with_note("Right can move in one game after another for ever"));
    }
    of_naturals(host, items)?.ok_or_else(no_rule)
}
