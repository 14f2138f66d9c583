//! The classes of terms that the rules for limits and compounds speak of.
//!
//! A Nim heap is a green stalk, and an ordinal or its negative plays like a blue or a red one. So one
//! rule serves all three, by taking a colour.

use std::cmp::Ordering;

use num_bigint::BigInt;

use crate::form::if_finite;
use crate::infinite::series::{as_number, number_form, ordinal_bound};
use crate::infinite::stalk::Colour;
use crate::infinite::term::Term;
use crate::number::Number;
use crate::{Form, Host, Player, Result};

pub const COLOURS: [Colour; 3] =
    [Colour::Green, Colour::Plain(Player::Left), Colour::Plain(Player::Right)];

/// The size, if the form is a Nim heap in canonical form.
pub fn heap_size(host: &mut dyn Host, form: Form) -> Result<Option<Number>> {
    let value = form.value(host)?;
    let Some(size) = host.store().games.as_nimber(value).cloned() else { return Ok(None) };
    Ok(form.is_same_form(host, value.into())?.then_some(size))
}

/// The least ordinal above the lengths of the late values of the terms, if each is a stalk of one of the
/// colours. This raises `from` to a round from which they are.
pub fn length_bound(
    host: &mut dyn Host,
    terms: &[Term],
    colours: &[Colour],
    from: &mut BigInt,
) -> Result<Option<Number>> {
    let mut bound = |term: &Term, colour| {
        let length = match (colour, term) {
            (Colour::Plain(owner), _) => as_number(host, term)?.map(|number| number.signed(owner)),
            (_, Term::Constant(form)) => {
                return Ok(heap_size(host, *form)?.map(|n| n + Number::ONE));
            }
            _ => term.as_varying_heap().cloned(),
        };
        length.map_or(Ok(None), |length| ordinal_bound(&length, from, host.budget()))
    };
    let mut most = Number::ZERO;
    for term in terms {
        let own = colours.iter().find_map(|&colour| bound(term, colour).transpose());
        let Some(own) = own.transpose()? else { return Ok(None) };
        most = most.max(own);
    }
    Ok(Some(most))
}

/// The number, if the term is always the same one.
pub fn constant_number(host: &mut dyn Host, term: &Term) -> Result<Option<Number>> {
    term.as_constant().map_or(Ok(None), |form| number_form(host, form))
}

/// The sign of the late values, if they are numbers.
pub fn late_sign(host: &mut dyn Host, term: &Term) -> Result<Option<Ordering>> {
    let number = as_number(host, term)?;
    number.map(|number| number.eventual_sign(&mut BigInt::default(), host.budget())).transpose()
}

/// Whether the player has a move, in a form whose options may be too many to list.
pub fn can_move(host: &mut dyn Host, form: Form, player: Player) -> Result<bool> {
    Ok(if_finite(form.has_move(host, player))?.unwrap_or(true))
}
