//! The sections of a game term, and whether it is monotone, for large n.
//!
//! Each function raises `from` to an n from which its answer holds.

use std::cmp::Ordering;

use num_bigint::BigInt;

use crate::infinite::term::{Combination, Family, NumberTerm, RealTerm, Term};
use crate::number::Cut;
use crate::short::Game;
use crate::{Budget, Error, Host, Player, Result};

/// A cut just beside a stop that depends on n.
#[derive(Clone)]
pub struct Section {
    pub stop: NumberTerm,
    /// Above or below the stop; `Equal` if that is not known.
    side: Ordering,
}

impl Section {
    /// The best that it gets for the player, at least and at most. The stop is monotone from `from`.
    pub fn best(&self, player: Player, from: &BigInt, budget: &Budget) -> Result<[Cut; 2]> {
        if player.view(self.stop.trend(&mut from.clone(), budget)?).is_gt() {
            let limit = self.stop.limit(budget)?;
            return Ok([limit.clone(), limit]);
        }
        let (stop, side) = (self.stop.at(from, budget)?, Player::favoured_by(self.side));
        Ok([player.opponent(), player].map(|or| Cut::next_to(stop.clone(), side.unwrap_or(or))))
    }

    fn order_of_stops(&self, other: &Self, from: &mut BigInt, budget: &Budget) -> Result<Ordering> {
        self.stop.minus(&other.stop, budget)?.eventual_sign(from, budget)
    }
}

fn unknown() -> Error {
    Error::undecided("the stops of these options have no closed form in the index")
}

/// The Left and Right sections.
pub fn sections(host: &mut dyn Host, term: &Term, from: &mut BigInt) -> Result<[Section; 2]> {
    if let Term::Member(Family::Dicotic(winner)) = term {
        let section = Section { stop: NumberTerm::default(), side: winner.view(Ordering::Greater) };
        return Ok([section.clone(), section]);
    }
    let Term::Braces(sides) = term else {
        let sum = term.combination(host)?;
        return sections_of_sum(host, &sum, from);
    };
    let [left, right] = Player::try_both(|player| {
        let mut best: Option<Section> = None;
        for option in &sides[player] {
            let reply = sections(host, option, from)?[player.opponent()].clone();
            if let Some(best) = &best {
                let order = reply.order_of_stops(best, from, host.budget())?;
                if player.view(order.then(reply.side.cmp(&best.side))).is_le() {
                    continue;
                }
            }
            best = Some(reply);
        }
        best.ok_or_else(unknown)
    })?;
    // Where a number may fit between the sides, the sections are those of the simplest one.
    match left.order_of_stops(&right, from, host.budget())? {
        Ordering::Greater => Ok([left, right]),
        Ordering::Equal if left.side.is_gt() || right.side.is_lt() => Ok([left, right]),
        _ => Err(unknown()),
    }
}

/// Adding a number moves the sections, and adding an infinitesimal keeps the stops.
fn sections_of_sum(
    host: &mut dyn Host,
    sum: &Combination,
    from: &mut BigInt,
) -> Result<[Section; 2]> {
    let games = &mut host.store().games;
    let (mut fixed, mut signs) = (Game::ZERO, Vec::new());
    for (game, count) in &sum.multiples {
        if games.is_infinitesimal(*game) {
            let count = eventual_sign(count, from, &games.budget)?;
            signs.push(games.compare(*game, Game::ZERO)?.map(|sign| product(sign, count)));
        } else {
            let count = count.as_constant().ok_or_else(unknown)?;
            let part = games.multiple(&count.to_integer(), *game)?;
            fixed = games.add(fixed, part)?;
        }
    }
    for nimber in &sum.nimbers {
        nimber.eventual_sign(from, &games.budget)?;
    }
    Player::try_both(|player| {
        let side = match (&signs[..], sum.nimbers.len()) {
            ([], 0) => games.cut(fixed, player).sign().view(Ordering::Greater),
            _ if !games.is_number(fixed) => Ordering::Equal,
            ([], 1) => player.view(Ordering::Greater),
            ([Some(sign), rest @ ..], 0) if rest.iter().all(|other| *other == Some(*sign)) => *sign,
            _ => Ordering::Equal,
        };
        let stop = NumberTerm::constant(&games.stop(fixed, player))?;
        Ok(Section { stop: sum.number.plus(&stop, &games.budget)?, side })
    })
}

/// Whether each value is provably no better for the player than the one before.
pub fn never_improves(
    host: &mut dyn Host,
    term: &Term,
    player: Player,
    from: &mut BigInt,
) -> Result<bool> {
    match term {
        Term::Constant(_) => return Ok(true),
        Term::Braces(sides) => {
            let mut options = sides.iter().flatten();
            return options.try_fold(true, |all, option| {
                Ok(all && never_improves(host, option, player, from)?)
            });
        }
        _ => {}
    }
    let sum = term.combination(host)?;
    let games = &mut host.store().games;
    let trend = player.view(sum.number.trend(from, &games.budget)?);
    // A loss of a number outweighs any change in the infinitesimals.
    let mut holds = trend.is_lt()
        || trend.is_eq() && sum.nimbers.iter().all(|nimber| nimber.as_constant().is_some());
    for (game, count) in &sum.multiples {
        let step = count.shifted(1, &games.budget)?.minus(count, &games.budget)?;
        if step.is_zero() || trend.is_lt() && games.is_infinitesimal(*game) {
            continue;
        }
        let step = eventual_sign(&step, from, &games.budget)?;
        let sign = games.compare(*game, Game::ZERO)?;
        holds &= sign.is_some_and(|sign| player.view(product(sign, step)).is_le());
    }
    Ok(holds)
}

fn eventual_sign(term: &RealTerm, from: &mut BigInt, budget: &Budget) -> Result<Ordering> {
    NumberTerm::from(term.clone()).eventual_sign(from, budget)
}

fn product(a: Ordering, b: Ordering) -> Ordering {
    (a as i8 * b as i8).cmp(&0)
}
