//! Compounds that are indexed by an ordinal beyond ω, or by the integers (Theorem 19).

use super::Finding;
use super::compound::{Chain, FINITE, MOST_VALUES, REPEATS, infinite_compound, no_rule};
use super::terms::{COLOURS, heap_size};
use crate::form::Compound;
use crate::infinite::sequence::{Description, Piece};
use crate::infinite::series::{every, has_only_ordinals, polynomial, some};
use crate::infinite::stalk::{Colour, Stalk};
use crate::infinite::term::{OrdinalPolynomial, OrdinalTerm, Term};
use crate::number::{Number, ordinal_sub};
use crate::{Error, Form, Host, Player, Result};

const SOURCE: &str = "5.3, and Theorem 19 in the manual's proofs";

pub fn transfinite_compound(
    host: &mut dyn Host,
    rule: Compound,
    pieces: &[Piece],
) -> Result<Finding<Form>> {
    match rule {
        Compound::Ordinal => ordinal_sum(host, pieces),
        Compound::Sequential => sequential(host, pieces),
        _ => Err(Error::undecided("this compound takes no sequence longer than omega")),
    }
}

/// The ordinal sum is associative, so each piece stands on the one before.
fn ordinal_sum(host: &mut dyn Host, pieces: &[Piece]) -> Result<Finding<Form>> {
    let (mut top, mut has_form) = (Form::ZERO, true);
    for piece in pieces.iter().rev() {
        let base = stacked(host, piece)?;
        top = base.answer.compound(host.store(), Compound::Ordinal, top)?;
        has_form &= base.has_form;
    }
    let facts = "each stretch of the games stacks into one, and stands on the one before";
    Ok(Finding::new(top, SOURCE, facts).with_form_if(has_form))
}

/// The ordinal sum of one piece. An interval has to hold Nim heaps, or ordinals of one sign.
fn stacked(host: &mut dyn Host, piece: &Piece) -> Result<Finding<Form>> {
    let (term, start, end) = match piece {
        Piece::Block(block) => return infinite_compound(host, Compound::Ordinal, block),
        Piece::Interval { term, start, end } => (term, start, end),
    };
    for colour in COLOURS {
        let length = match (colour, term) {
            (Colour::Plain(owner), _) => polynomial(host, term, owner)?,
            (_, OrdinalTerm::Constant(form)) => {
                heap_size(host, *form)?.map(|size| OrdinalPolynomial::new(vec![size]))
            }
            (_, OrdinalTerm::Nimber(size)) => Some(size.clone()),
            (_, OrdinalTerm::Number(_)) => None,
        };
        let Some(length) = length else { continue };
        let has_form = colour == Colour::Green || length.as_constant() == Some(Number::ONE);
        let stalk =
            Stalk::new([(colour, length.total(start, end, host.budget())?)], host.budget())?;
        return Ok(Finding::new(stalk.simplest_form(host)?, SOURCE, "").with_form_if(has_form));
    }
    Err(no_rule())
}

fn sequential(host: &mut dyn Host, pieces: &[Piece]) -> Result<Finding<Form>> {
    let are_hers = |player| {
        every(pieces, |piece| match piece {
            Piece::Block(block) => has_only_ordinals(host, block, player),
            Piece::Interval { term, .. } => Ok(polynomial(host, term, player)?.is_some()),
        })
    };
    if some(Player::BOTH, are_hers)? {
        let facts = "only one player has moves, so their numbers add as ordinals do";
        return Ok(Finding::of_value(
            ordinal_sum(host, pieces)?.answer.value(host)?,
            SOURCE,
            facts,
        ));
    }
    let mut chain = Chain::default();
    for piece in pieces {
        match piece {
            Piece::Block(block) => chain.extend(host, block)?,
            Piece::Interval { term: OrdinalTerm::Constant(game), start, end } => {
                let length = ordinal_sub(end, start, host.budget())?;
                repeat(host, &mut chain, *game, &length)?;
            }
            Piece::Interval { .. } => return Err(no_rule()),
        }
    }
    Ok(Finding::of_value(chain.value, SOURCE, REPEATS))
}

/// Adds a limit ordinal of copies. Once ω more of them change nothing, no number of them does.
fn repeat(host: &mut dyn Host, chain: &mut Chain, game: Form, length: &Number) -> Result<()> {
    let block = Description { prefix: Vec::new(), tail: vec![Term::Constant(game)] };
    for blocks in 1..=MOST_VALUES as i64 {
        let before = chain.clone();
        chain.extend(host, &block)?;
        if *chain == before || Number::omega() * Number::from(blocks) == *length {
            return Ok(());
        }
    }
    Err(no_rule())
}

/// The side sum of the games at 0, 1, 2, … and of those at −1, −2, ….
pub fn side_sum_of_integers(
    host: &mut dyn Host,
    upper: &Description,
    lower: &Description,
) -> Result<Finding<Form>> {
    // Negating the games and reversing their order negates a side sum.
    let mirrored = lower.map(|term| term.negated(host))?;
    let high = infinite_compound(host, Compound::Side, upper)?;
    let low = infinite_compound(host, Compound::Side, &mirrored)?;
    let negative = low.answer.negate(host.store())?;
    if high.has_form && low.has_form {
        let game = high.answer.compound(host.store(), Compound::Side, negative)?;
        return Ok(Finding::new(game, SOURCE, FINITE));
    }
    if !every([upper, &mirrored], |half| has_only_ordinals(host, half, Player::Left))? {
        return Err(no_rule());
    }
    let facts = "Left moves only from index 0 up, and Right only below it, so the two halves add";
    let total = Form::sum_of(host.store(), &[high.answer, negative])?.value(host)?;
    Ok(Finding::of_value(total, SOURCE, facts))
}
