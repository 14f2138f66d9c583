//! Terms ≥ 0 whose first roof is their lowest, in any order, by Theorem 11.

use super::drift::Drift;
use super::rising::nonnegative_tail;
use super::roofs::between;
use crate::infinite::series::classes::as_real;
use crate::infinite::series::proof::Source::Paper;
use crate::infinite::series::terms::{Terms, are_nonnegative, every, is_often_nonzero};
use crate::infinite::series::{Conclusion, Proof};
use crate::number::Number;
use crate::short::Game;
use crate::store::error::if_decided;
use crate::{Host, Player, Result};

/// How many rounds of the tail are searched for terms that are ordinals.
const ROUNDS_SEARCHED: u8 = 16;

/// Terms ≥ 0, infinitely many of them > 0, have a sum ≥ 1. It is 1 if no partial sum is more.
pub fn positive(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let terms = terms.values(host)?;
    if !are_nonnegative(host, &terms.description)? || !is_often_nonzero(host, &terms)? {
        return Ok(None);
    }
    let one = host.store().games.number(Number::ONE)?;
    let is_small = nonnegative_tail(host, &terms).and_then(|found| {
        let Some((terms, drift)) = found else { return Ok(false) };
        let head = terms.description.prefix_total(host)?;
        drift.stays_under(host, head, one)
    });
    let (conclusion, more) = match if_decided(is_small)? {
        Some(true) => (Conclusion::Value(one), ", while every partial sum is < 1"),
        _ => (Conclusion::Bound { player: Player::Left, bound: one, is_strict: false }, ""),
    };
    let proof = Proof::new("positive", Paper("Proposition 6.6"), conclusion);
    Ok(Some(proof.because(format!("every term is >= 0 and infinitely many are > 0{more}"))))
}

/// Let the players choose sets, and let all terms be ≥ 0 but for finitely many that are < 0. The set of
/// those has the lowest roof, if Corollary 3 holds of the others or they are reals with an integer total.
pub fn negatives_first(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let terms = terms.values(host)?;
    let Some((terms, drift)) = nonnegative_tail(host, &terms)? else { return Ok(None) };
    let early = terms.advanced(host, &ROUNDS_SEARCHED.into())?;
    let forms = match early.description.prefix_forms(host) {
        forms if are_nonnegative(host, &terms.description)? => {
            if_decided(forms)?.unwrap_or_default()
        }
        forms => forms?,
    };
    let (mut negative, mut ordinals) = (Game::ZERO, Game::ZERO);
    for (form, copies) in forms {
        let value = form.value(host)?;
        let games = &mut host.store().games;
        let total = match games.compare(value, Game::ZERO)? {
            None => return Ok(None),
            Some(sign) if sign.is_lt() => &mut negative,
            _ if games.as_number(value).is_some_and(Number::is_ordinal) => &mut ordinals,
            _ => continue,
        };
        *total = games.multiple(&copies, value).and_then(|part| games.add(*total, part))?;
    }
    let head = terms.description.prefix_total(host)?;
    let [all, debt, whole] =
        [head, negative, ordinals].map(|it| host.store().games.stop(it, Player::Left));
    let rise = match &drift {
        Drift::Gap(_) => drift.ceiling(host, ordinals)?,
        Drift::Limit(limit)
            if let Some(total) = limit.plus(&(all - debt).into()).as_exact()
                && total.is_integer()
                && every(terms.prefix(), |(term, _)| Ok(as_real(host, term)?.is_some()))? =>
        {
            total.clone()
        }
        _ => whole + Number::ONE,
    };
    let fact = format!(
        "no set has a lower roof than that of the terms < 0, which is their total plus {rise}"
    );
    let games = &mut host.store().games;
    let roof = games.number(rise).and_then(|rise| games.add(negative, rise))?;
    if !drift.stays_under(host, head, roof)? {
        return Ok(None);
    }
    let floors = vec![(host.store().games.negate(head)?, drift)];
    between(host, &[vec![(roof, Drift::Zero)], floors], ("negatives first", 11), &fact)
}
