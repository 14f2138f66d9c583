//! Series with finitely many terms that count, and series that end in impartial games.

use crate::infinite::series::classes::{is_impartial, is_numeric};
use crate::infinite::series::proof::Source::{Paper, Theorem};
use crate::infinite::series::proof::real_text;
use crate::infinite::series::terms::{Terms, every, is_often_nonzero};
use crate::infinite::series::{Conclusion, Proof};
use crate::short::Game;
use crate::{Form, Host, Result};

/// If all but finitely many terms equal 0, the sum is that of the others.
pub fn finite(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    let (terms, held) = terms.without_held_reals(host)?;
    let values = terms.values(host)?;
    if values.period().is_none_or(|period| period.iter().any(|&value| value != Form::ZERO)) {
        return Ok(None);
    }
    let total = values.description.prefix_total(host)?;
    let Some(total) = Conclusion::sum(host, total, held)? else { return Ok(None) };
    let fact =
        format!("every term after the first {} equals 0", values.description.prefix_length());
    Ok(Some(Proof::new("finite", Paper("Observation 2.2(4)"), total).because(fact)))
}

/// If the terms are impartial and infinitely many are not 0, the second player wins.
pub fn impartial(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    if !every(terms.all(), |term| is_impartial(host, term))? || !is_often_nonzero(host, terms)? {
        return Ok(None);
    }
    let proof = Proof::new("impartial", Paper("Observation 2.2(5)"), Conclusion::Value(Game::ZERO));
    Ok(Some(proof.because("every term is impartial").because("infinitely many are not 0")))
}

/// With finitely many numbers among them, the sum is that of the numbers.
pub fn impartial_tail(host: &mut dyn Host, terms: &Terms) -> Result<Option<Proof>> {
    if !every(terms.tail(), |term| is_impartial(host, term))?
        || !every(terms.without_held_reals(host)?.0.prefix(), |(term, rounds)| {
            Ok(term.always(host, Some(rounds), is_numeric)? || is_impartial(host, term)?)
        })?
        || !is_often_nonzero(host, terms)?
    {
        return Ok(None);
    }
    let total = terms.early_stop(host)?;
    let fact = format!("finitely many terms are numbers, of total {}", real_text(host, &total)?);
    let proof = Proof::new("impartial tail", Theorem(6), Conclusion::real(host, total)?);
    Ok(Some(proof.because(fact).because("the others are impartial, and infinitely many are not 0")))
}
