//! Sums indexed by an ordinal (Lipparini, Remark 4.1(f)).
//!
//! At a successor, the last term is added. At a limit, the players choose ordinals below it as they
//! choose integers in a series. The rules are those of Theorem 15.

use std::rc::Rc;

use num_bigint::BigInt;

use super::classes::{as_number, as_real, number_form};
use super::proof::brief;
use super::rules::{convergent, exponents};
use super::terms::{Terms, every};
use super::{Conclusion, Items, Proof, Series, Source, Summation};
use crate::infinite::finding::Finding;
use crate::infinite::sequence::{Description, Piece};
use crate::infinite::term::{OrdinalPolynomial, OrdinalTerm, Probe, Term, not_closed};
use crate::number::{Cut, Number, ordinal_add};
use crate::short::Game;
use crate::{Error, Form, Host, Player, Result, Store};

/// The sum of a sequence that is longer than ω.
pub fn transfinite_sum(
    host: &mut dyn Host,
    summation: Summation,
    pieces: &[Piece],
    text: String,
) -> Result<Form> {
    if !matches!(summation, Summation::Ordinary | Summation::Invariant) {
        return Err(Error::undecided("this kind of sum takes no sequence longer than omega"));
    }
    let (mut pieces, last_terms) = match pieces {
        [rest @ .., Piece::Block(last)] if last.tail.is_empty() => (rest, last.prefix_total(host)?),
        _ => (pieces, Game::ZERO),
    };
    while let [rest @ .., last] = pieces
        && is_zero(host.store(), last)
    {
        pieces = rest;
    }
    let (limit, facts) = Limit { summation, pieces, text: &text }.sum(host)?;
    let facts = format!("up to the last limit, {facts}\n- any terms after that are added as usual");
    let total = limit.plus(host, last_terms.into())?;
    let Some(value) = total.known_value(host.store()) else {
        let Some(form) = total.as_normal_form(host)? else { return Ok(total) };
        let proof =
            Proof::new("cheap moves", Source::Theorem(8), Conclusion::NormalForm(form.into()));
        let mut series = Series::new(summation, Rc::new(Unlisted), text);
        (series.proofs, series.is_number) = (vec![proof.because(facts)], true);
        return Form::lazy(host.store(), Rc::new(series));
    };
    let source = "Remark 4.1(f), and Theorem 15 in the manual's proofs";
    let facts = format!("{facts}\nso the whole sum is {}", brief(host, value)?);
    Finding::of_value(value, source, facts).into_form(host, &text)
}

fn is_zero(store: &Store, piece: &Piece) -> bool {
    let is_zero = |form: Form| form.known_value(store) == Some(Game::ZERO);
    match piece {
        Piece::Block(block) => {
            block.closed_terms().all(|it| it.0.as_constant().is_some_and(is_zero))
        }
        Piece::Interval { term, .. } => matches!(term, OrdinalTerm::Constant(it) if is_zero(*it)),
    }
}

/// A sum whose length is a limit ordinal.
struct Limit<'a> {
    summation: Summation,
    pieces: &'a [Piece],
    text: &'a str,
}

impl Limit<'_> {
    /// The sum, and the reason for it.
    fn sum(&self, host: &mut dyn Host) -> Result<(Form, String)> {
        if let [Piece::Block(block)] = self.pieces {
            let sum = self.series(host, block)?;
            let series = sum.downcast::<Series>(host.store());
            let why = series.map(|it| it.explain(host)).transpose()?.unwrap_or_default();
            return Ok((sum, format!("the terms make the series {why}")));
        }
        for player in Player::BOTH {
            if let Some(total) = self.of_ordinals(host, player)? {
                let why =
                    "only one player has moves, so the sum is the supremum of the partial sums";
                return Ok((Form::number(host.store(), total.signed(player))?, why.into()));
            }
        }
        self.by_blocks(host)
    }

    fn series(&self, host: &mut dyn Host, block: &Description) -> Result<Form> {
        let (items, text) = (Rc::new(block.clone()), format!("(a block of {})", self.text));
        Series::sum(host, self.summation, items, Ok(block.clone()), None, text)
    }

    /// The sum as the player sees it, if she sees only ordinals.
    fn of_ordinals(&self, host: &mut dyn Host, player: Player) -> Result<Option<Number>> {
        let mut total = Number::ZERO;
        for piece in self.pieces {
            let next = match piece {
                Piece::Block(block) if has_only_ordinals(host, block, player)? => {
                    let before = host.store().games.number(total.signed(player))?;
                    let block = block.clone().after(&[before.into()]);
                    let value = self.series(host, &block)?.value(host)?;
                    host.store().games.as_number(value).map(|sum| sum.signed(player))
                }
                Piece::Block(_) => None,
                Piece::Interval { term, start, end } => match polynomial(host, term, player)? {
                    Some(term) => {
                        let added = term.total(start, end, host.budget())?;
                        Some(ordinal_add(&total, &added, host.budget())?)
                    }
                    None => None,
                },
            };
            let Some(next) = next else { return Ok(None) };
            total = next;
        }
        Ok(Some(total))
    }

    /// The sum of impartial games, of finitely many terms other than 0, or of convergent blocks of numbers.
    fn by_blocks(&self, host: &mut dyn Host) -> Result<(Form, String)> {
        let (mut is_impartial, mut goes_on, mut is_finite) = (true, false, true);
        let (mut is_real, mut sums) = (self.summation == Summation::Ordinary, Vec::new());
        for piece in self.pieces {
            match piece {
                Piece::Block(block) => {
                    let (sum, terms) =
                        (self.series(host, block)?, Terms::new(host, block.clone())?);
                    let series = sum.downcast::<Series>(host.store());
                    let by =
                        |rule| series.iter().flat_map(|it| &it.proofs).any(|it| it.rule == rule);
                    let fits = |term: &Term| {
                        term.as_constant().map_or(Ok(false), |g| g.is_impartial(host))
                    };
                    goes_on = by("impartial");
                    is_impartial = is_impartial && (goes_on || every(terms.all(), fits)?);
                    is_finite &= by("finite");
                    is_real = is_real
                        && (by("finite") || by("real"))
                        && every(terms.all(), |term| Ok(as_real(host, term)?.is_some()))?;
                    sums.push(sum);
                }
                Piece::Interval { term: OrdinalTerm::Constant(form), .. } => {
                    goes_on = form.value(host)? != Game::ZERO;
                    is_impartial = is_impartial && form.is_impartial(host)?;
                    is_finite &= !goes_on;
                    is_real &= *form == Form::ZERO;
                }
                Piece::Interval { term, .. } => {
                    is_impartial &= matches!(term, OrdinalTerm::Nimber(_));
                    (goes_on, is_finite, is_real) = (true, false, false);
                }
            }
        }
        if is_impartial && goes_on {
            let why = "the terms are impartial, and those that are not 0 never stop coming, so the sum is 0";
            return Ok((Form::ZERO, why.into()));
        }
        let why = if is_finite || is_real {
            "the terms are convergent blocks of reals, or all but finitely many are 0, so they add as usual"
        } else if self.is_normal_form(host)? {
            "each block of terms converges, at a scale that the later blocks lie below, so they add up to a normal form"
        } else {
            let rules = "there are rules for ordinals, for impartial games, for convergent series of \
                         reals, for normal forms, and for finitely many terms that are not 0";
            return Err(Error::undecided("no rule gives this sum of more than omega terms")
                .with_note(rules));
        };
        Ok((sums.iter().try_fold(Form::ZERO, |total, sum| sum.plus(host, total))?, why.into()))
    }

    /// Whether each block of numbers has its classical sum, and the later ones are small at its scale.
    fn is_normal_form(&self, host: &mut dyn Host) -> Result<bool> {
        let mut above = Cut::top();
        every(self.pieces, |piece| {
            let (Piece::Block(block), Summation::Ordinary) = (piece, self.summation) else {
                return Ok(false);
            };
            let terms = Terms::new(host, block.clone())?;
            let Some((scale, exponents, _)) = exponents(host, &terms)? else { return Ok(false) };
            let is_lower = exponents.iter().all(|y| above > *y);
            above = scale;
            Ok(is_lower
                && every(terms.all(), |term| Ok(as_number(host, term)?.is_some()))?
                && convergent(host, &terms)?
                    .is_some_and(|proof| !matches!(proof.source, Source::Theorem(3))))
        })
    }
}

/// Whether every item is provably an ordinal as the player sees it, so that the other has no move.
pub fn has_only_ordinals(host: &mut dyn Host, block: &Description, player: Player) -> Result<bool> {
    let is_ordinal = |host: &mut dyn Host, term: &Term, probe: &Probe| match as_number(host, term)?
    {
        Some(number) if number.signed(player).is_ordinal(probe, host.budget())? => Ok(true),
        // Unlike an answer of no, this ends the search at once.
        _ => Err(not_closed("an ordinal")),
    };
    every(block.closed_terms(), |(term, rounds)| term.always(host, rounds, is_ordinal))
}

/// The term as the player sees it, if that is a polynomial with ordinal coefficients.
pub fn polynomial(
    host: &mut dyn Host,
    term: &OrdinalTerm,
    player: Player,
) -> Result<Option<OrdinalPolynomial>> {
    let number = match term {
        OrdinalTerm::Constant(form) => {
            number_form(host, *form)?.map(|number| OrdinalPolynomial::new(vec![number]))
        }
        OrdinalTerm::Number(number) => Some(number.clone()),
        OrdinalTerm::Nimber(_) => None,
    };
    let seen = number.map(|number| if player == Player::Left { number } else { number.negated() });
    Ok(seen.filter(OrdinalPolynomial::is_ordinal))
}

impl Items for Description {
    fn item(&self, host: &mut dyn Host, index: &BigInt) -> Result<Option<Form>> {
        Description::item(self, host, index).map(Some)
    }
}

/// The terms of a sum that is longer than ω, which no integer index can list.
struct Unlisted;

impl Items for Unlisted {
    fn item(&self, _: &mut dyn Host, _: &BigInt) -> Result<Option<Form>> {
        Err(Error::undecided(
            "only the value of a sum longer than omega is known, and not its form",
        ))
    }
}
