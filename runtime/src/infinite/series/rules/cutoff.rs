//! Eventually periodic series of short games whose period has finite order.

use std::rc::Rc;

use num_traits::ToPrimitive;

use crate::infinite::sequence::total;
use crate::infinite::series::classes::is_short;
use crate::infinite::series::proof::Source::Theorem;
use crate::infinite::series::proof::brief;
use crate::infinite::series::terms::{Terms, every};
use crate::infinite::series::truncate::Periodic;
use crate::infinite::series::{Conclusion, Proof};
use crate::short::Game;
use crate::store::error::if_decided;
use crate::{Host, Result};

/// The highest order that is looked for. The order of a short game is a power of 2, if it is finite.
const MOST_ORDER: usize = 16;
/// How hard to look for a short value, which there may not be.
const MOST_POSITIONS: usize = 4000;
const MOST_GUESSES: usize = 3;

/// Such a series compares with a short game X as its truncation to birthday(X) + 1 periods does. So a
/// truncation that equals the one that its own birthday calls for is the value.
pub fn cutoff(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let Some(periodic) = periodic(host, terms)? else { return Ok(None) };
    let fact = format!(
        "the terms are short and repeat with period {}, and a period has order {}",
        periodic.period.len(),
        periodic.order
    );
    let proof = match if_decided(short_value(host, &periodic))?.flatten() {
        Some(value) => {
            let check = format!(
                "the truncation that decides a comparison with {} equals it",
                brief(host, value)?
            );
            Proof::new("cutoff", Theorem(7), Conclusion::Value(value)).because(fact).because(check)
        }
        None => {
            Proof::new("cutoff", Theorem(7), Conclusion::Cutoff(Rc::new(periodic))).because(fact)
        }
    };
    Ok(Some(proof))
}

fn short_value(host: &mut dyn Host, periodic: &Periodic) -> Result<Option<Game>> {
    let mut guess = periodic.cutoff(host, 0, MOST_POSITIONS)?;
    for _ in 0..MOST_GUESSES {
        match periodic.cutoff_for(host, guess, MOST_POSITIONS)? {
            Some(next) if next == guess => return Ok(Some(guess)),
            Some(next) => guess = next,
            None => break,
        }
    }
    Ok(None)
}

/// The terms, if they meet the hypotheses of [`cutoff`].
pub fn periodic(host: &mut dyn Host, terms: &Terms) -> Result<Option<Periodic>> {
    let Some(period) = terms.period() else { return Ok(None) };
    let round = total(host, &period)?;
    let Some(order) = order(host, round)? else { return Ok(None) };
    let prefix = terms.description.prefix_forms(host)?;
    if !every(prefix.iter().map(|(form, _)| form).chain(&period), |&form| is_short(host, form))? {
        return Ok(None);
    }
    let prefix = prefix.into_iter().map(|(form, copies)| Some((form, copies.to_u32()?.into())));
    Ok(prefix.collect::<Option<_>>().map(|prefix| Periodic { prefix, period, order }))
}

/// The least number of copies that add up to 0, if it is small.
pub fn order(host: &mut dyn Host, mut game: Game) -> Result<Option<usize>> {
    let games = &mut host.store().games;
    let mut order = 1;
    while game != Game::ZERO {
        if order == MOST_ORDER
            || games.compare(game, Game::ZERO)?.is_some()
            || !games.mean(game)?.is_zero()
        {
            return Ok(None);
        }
        (game, order) = (games.add(game, game)?, 2 * order);
    }
    Ok(Some(order))
}
