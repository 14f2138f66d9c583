//! Floors and roofs, which give every invariant sum by Theorem 9.
//!
//! The *roof* of a partial sum P is P + α for the least ordinal α that makes it ≥ every later partial
//! sum. Its *floor* is the mirror image, and is handled as a roof of the negated terms.

use super::drift::Drift;
use crate::infinite::sequence::{Description, Stretch, within_reach};
use crate::infinite::series::proof::Source::Theorem;
use crate::infinite::series::terms::{are_nonnegative, every};
use crate::infinite::series::{Conclusion, Proof};
use crate::infinite::term::Term;
use crate::number::{Cut, Number, simplest_between};
use crate::short::{Game, Options};
use crate::store::error::if_decided;
use crate::{Error, Form, Host, Player, Result};

const MOST_CANDIDATES: usize = 64;
/// How many constant terms cost as much as a varying one, since the denominators of a sum grow quickly.
const COST_OF_VARYING: usize = 50;

/// A game is ≤ every roof just when it is ≤ each of these games less its drift. Those that have no
/// drift are roofs themselves.
pub type Roofs = Vec<(Game, Drift)>;

/// The sum, given the roofs and the negatives of the floors. It is the simplest number between them,
/// or else { floorᴸ | roofᴿ } over those with no drift, if that lies between the rest.
pub fn between(
    host: &mut dyn Host,
    sides: &[Roofs; 2],
    (rule, theorem): (&'static str, u8),
    fact: &str,
) -> Result<Option<Proof>> {
    let mut cuts = Player::try_both(|player| {
        sides[player].iter().try_fold(Cut::top(), |cut, (roof, fall)| {
            let floor = host.store().games.negate(*roof)?;
            Ok::<_, Error>(cut.min(-fall.cut(host, floor)?))
        })
    })?;
    'candidates: for _ in 0..MOST_CANDIDATES {
        let (games, low) = (&mut host.store().games, -&cuts[Player::Right]);
        let has_room = low < cuts[Player::Left];
        let value = if has_room {
            games.number(simplest_between(&low, &cuts[Player::Left], &games.budget)?)?
        } else {
            braces(host, sides)?
        };
        for player in Player::BOTH {
            let value = host.store().games.signed(player, value)?;
            let falling = sides[player].iter().filter(|(_, fall)| !fall.is_zero());
            if !every(falling, |(roof, fall)| fall.stays_under(host, value, *roof))? {
                if !has_room {
                    return Ok(None);
                }
                cuts[player] = Cut::below(host.store().games.stop(value, Player::Left));
                continue 'candidates;
            }
        }
        let proof = Proof::new(rule, Theorem(theorem), Conclusion::Value(value)).because(fact);
        let proof = proof.because(
            "a partial sum's roof adds the least ordinal that makes it >= all later ones, and its floor is the mirror image",
        );
        return Ok(Some(proof.because(match has_room {
            true => "the sum is the simplest number between the floors and the roofs",
            false => "the options of the first floors and roofs give a game between all the others",
        })));
    }
    Ok(None)
}

fn braces(host: &mut dyn Host, sides: &[Roofs; 2]) -> Result<Game> {
    let games = &mut host.store().games;
    let options = Player::try_both(|player| {
        let fixed = sides[player.opponent()].iter().filter(|(_, fall)| fall.is_zero());
        let mut bounds: Options = fixed.map(|(roof, _)| *roof).collect();
        games.remove_dominated(Player::Right, &mut bounds)?;
        let mut options = Options::new();
        for bound in bounds {
            let bound = games.signed(player.opponent(), bound)?;
            options.extend(games.options(bound, player)?);
        }
        Ok::<_, Error>(options)
    })?;
    games.braces(options)
}

/// The roofs of the partial sums of the prefix, less some that are ≥ others. `ahead` says how high the
/// sums of the tail alone get: each entry is a game plus a drift.
pub fn early_roofs(
    host: &mut dyn Host,
    terms: &Description,
    mut ahead: Vec<(Game, Drift)>,
) -> Result<Roofs> {
    let alone = |stretch: &Stretch| Description { prefix: vec![stretch.clone()], tail: Vec::new() };
    // The total of a stretch that is too long to walk may be slow to find, so that is refused first.
    for stretch in &terms.prefix {
        if let Err(too_long) = within_reach(&stretch.length)
            && !are_nonnegative(host, &alone(stretch))?
        {
            return Err(too_long);
        }
    }
    let mut sum = terms.prefix_total(host)?;
    ahead.push((Game::ZERO, Drift::Zero));
    let mut roofs = vec![(roof(host, sum, Game::ZERO, &ahead)?, Drift::Zero)];
    for stretch in terms.prefix.iter().rev() {
        for step in steps(host, &alone(stretch), &ahead)?.into_iter().rev() {
            host.budget().tick()?;
            let games = &mut host.store().games;
            sum = games.subtract(sum, step)?;
            for (start, _) in &mut ahead {
                *start = games.add(*start, step)?;
            }
            // The sum itself now lies ahead of those before it. Only the highest sums count.
            let is_beyond = |start, first| games.cut(start, first) > Number::ZERO;
            if !ahead.iter().any(|it| it.1.is_zero() && is_beyond(it.0, Player::Right)) {
                ahead.retain(|it| !it.1.is_zero() || is_beyond(it.0, Player::Left));
                ahead.push((Game::ZERO, Drift::Zero));
            }
            roofs.push((roof(host, sum, Game::ZERO, &ahead)?, Drift::Zero));
        }
    }
    Ok(roofs)
}

/// The sum plus the least ordinal that is ≥ the step plus each game ahead.
fn roof(host: &mut dyn Host, sum: Game, step: Game, ahead: &[(Game, Drift)]) -> Result<Game> {
    let mut rise = Number::ZERO;
    for (start, drift) in ahead {
        let start = host.store().games.add(step, *start)?;
        rise = rise.max(drift.ceiling(host, start)?);
    }
    let games = &mut host.store().games;
    games.number(rise).and_then(|rise| games.add(sum, rise))
}

/// The terms of a stretch, or just their total if Corollary 3 shows that its first roof is its lowest.
fn steps(host: &mut dyn Host, terms: &Description, ahead: &[(Game, Drift)]) -> Result<Vec<Game>> {
    if if_decided(are_nonnegative(host, terms))? == Some(true) {
        let ordinals = terms.map(|term| {
            let number = if_decided(term.number_value(host))?.flatten();
            let number = number.and_then(|number| number.as_constant());
            Ok(if number.is_some_and(|it| it.is_ordinal()) {
                term.clone()
            } else {
                Term::Constant(Form::ZERO)
            })
        })?;
        let totals = [terms.prefix_total(host)?, ordinals.prefix_total(host)?];
        let [high, low] = totals.map(|step| if_decided(roof(host, Game::ZERO, step, ahead)));
        if let (Some(high), Some(low)) = (high?, low?)
            && high == low
        {
            return Ok(vec![totals[0]]);
        }
    }
    let is_constant = terms.closed_terms().all(|(term, _)| term.as_constant().is_some());
    let cost = if is_constant { 1 } else { COST_OF_VARYING };
    let items = 0..within_reach(&(terms.prefix_length() * cost))? / cost;
    items.map(|n| terms.item(host, &n.into())?.value(host)).collect()
}
