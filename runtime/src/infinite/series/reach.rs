//! Reach, and then Right plays alone (Theorem 4).
//!
//! Right has chosen an index, and Left has yet to. Her *reach* is the cut just above all her options. It is
//! the total of the numbers in the head, plus anything *small*, which is all whose exponents lie below a cut
//! called the *scale*. A move of Right's is *near* if it keeps her reach. His other moves only put a ceiling
//! on the position, and each near move takes it to the next simplest number above her reach.

use num_bigint::BigInt;

use super::classes::{has_exponents, is_short_dicotic};
use super::proof::Source::Theorem;
use super::rank::{far_part, number_for_right};
use super::scale::{is_small, scale};
use super::terms::Terms;
use super::{Conclusion, Proof};
use crate::infinite::sequence::{sum_of_rounds, within_reach};
use crate::number::{Cut, Number, simplest_between};
use crate::{Budget, Form, Host, Player, Result};

pub struct Reach {
    pub scale: Cut,
    pub total: Number,
    /// How far above the total the ceiling is.
    gap: Cut,
    /// Whether some number in the head is not small.
    pub has_large_number: bool,
}

impl Reach {
    /// For a head with no terms.
    pub fn new(scale: Cut) -> Self {
        Self { scale, total: Number::ZERO, gap: Cut::top(), has_large_number: false }
    }

    /// For the terms as they come after a head, if they have a scale.
    pub fn of_later(host: &mut dyn Host, terms: &Terms) -> Result<Option<Self>> {
        let Some((scale, terms)) = scale(host, terms)? else { return Ok(None) };
        Self::new(scale).with_prefix(host, &terms)
    }

    /// With the prefix of the terms added to the head, if each is a number for Right or a small game.
    pub fn with_prefix(mut self, host: &mut dyn Host, terms: &Terms) -> Result<Option<Self>> {
        for (term, rounds) in terms.prefix() {
            if term.as_constant().is_none()
                && (is_short_dicotic(host, term)?
                    || has_exponents(host, term, |y| self.scale > *y)?)
            {
                continue;
            }
            // A move in a number costs a real multiple of one of its powers of ω.
            let is_costly = |y: &Number| {
                self.scale < *y
                    && self.gap <= Cut::beside(Number::ZERO, Player::Left, Cut::below(y.clone()))
            };
            if has_exponents(host, term, is_costly)? {
                let total = sum_of_rounds(host, term, &rounds)?;
                self.has_large_number |= term.as_constant() != Some(Form::ZERO);
                self.total = &self.total + &host.store().games.stop(total, Player::Left);
                continue;
            }
            let (forms, copies) = match term.as_constant() {
                Some(_) => (1, rounds),
                None => (within_reach(&rounds)?, 1.into()),
            };
            for n in 0..forms {
                let form = term.at(host, &n.into())?;
                match number_for_right(host, form)? {
                    Some(number) => self.add(&number, copies.clone(), host.budget())?,
                    None if is_small(host, form, &self.scale)? => {}
                    None => return Ok(None),
                }
            }
        }
        Ok(Some(self))
    }

    /// Adds copies of a number to the head. The ceiling is the least reach that a far move in it gives.
    pub fn add(&mut self, number: &Number, copies: BigInt, budget: &Budget) -> Result<()> {
        let mut ceiling = far_part(number, &self.scale, budget)?.option_cut(Player::Right);
        if ceiling.exponents() <= self.scale {
            ceiling = self.above(ceiling.point().clone());
        }
        self.gap = ceiling.translate(&-number).min(self.gap.clone());
        self.has_large_number |= self.above(Number::ZERO) < number.abs();
        self.total = self.total.checked_add(&(number * &copies.into()), budget)?;
        Ok(())
    }

    fn above(&self, number: Number) -> Cut {
        Cut::beside(number, Player::Left, self.scale.clone())
    }

    pub fn has_far_move(&self) -> bool {
        !self.gap.is_end()
    }

    /// The position in which Right has this rank in his near moves.
    pub fn value(&self, rank: &Number, budget: &Budget) -> Result<Number> {
        let reach = self.above(self.total.clone());
        let first = simplest_between(&reach, &self.gap.translate(&self.total), budget)?;
        reach.later_prefix(&first, rank, budget)
    }

    /// The proof for a series whose heads have this reach, for the given reason.
    pub fn proof(&self, host: &mut dyn Host, rank: &Number, reason: String) -> Result<Proof> {
        let [first, value] = [&Number::ZERO, rank].map(|rank| self.value(rank, host.budget()));
        let mut proof = Proof::new("reach", Theorem(4), Conclusion::number(host, value?)?);
        proof.is_number_for = (!self.has_far_move()).then_some(Player::Right);
        proof = proof.because(reason);
        if self.has_large_number {
            let below = Cut::beside(self.total.clone(), Player::Right, self.scale.clone());
            let large = simplest_between(&below, &self.above(self.total.clone()), host.budget())?;
            proof = proof.because(format!("beside them stand numbers of total {large}"));
        }
        if self.has_far_move() {
            proof = proof.because(self.ceiling_text());
        }
        let below = if self.has_far_move() { " and below that ceiling" } else { "" };
        let first =
            format!("the simplest number above all that Left can reach{below} is {}", first?);
        Ok(proof.because(first).because(match rank.is_zero() {
            true => "Right has no cheaper move, which would take the sum further down".into(),
            false => format!(
                "Right has rank {rank} in the moves that let her reach no further, and each takes the sum down to the next simplest number"
            ),
        }))
    }

    fn ceiling_text(&self) -> String {
        let ceiling = match (self.gap.point(), self.gap.exponents().neighbour()) {
            (cost, _) if !cost.is_zero() => format!("about {cost}"),
            (_, Some(y)) if y.is_zero() => "any positive real".into(),
            (_, Some(y)) => format!("any positive real times {}", Number::omega_to(y.clone())),
            _ => "more than anything small".into(),
        };
        format!(
            "a move of Right's can raise Left's reach by {ceiling}, and that puts a ceiling on the sum"
        )
    }
}
