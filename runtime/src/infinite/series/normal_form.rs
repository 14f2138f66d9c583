//! Normal forms of length ω, held as a finite part and a closed term for each later round.

use num_bigint::BigInt;
use num_traits::Zero;

use crate::infinite::real::Real;
use crate::infinite::term::{NumberTerm, rational};
use crate::number::{Number, Rational};
use crate::short::Page;
use crate::{Budget, Error, Player, Result};

/// How many rounds apart two monomials may stand, to be collected as one.
const MOST_SHIFT: usize = 16;
/// How many rounds are searched for the next term that does not cancel.
const ROUNDS_SEARCHED: usize = 1024;

/// How many terms are printed.
const TERMS_SHOWN: usize = 3;

/// `early` + t(0) + t(1) + …, where each exponent of t falls in every round.
pub struct NormalForm {
    early: Number,
    round: NumberTerm,
}

impl NormalForm {
    /// It collects the monomials whose exponents are the same but for a shift, so that a sum may telescope.
    pub(super) fn new(mut early: Number, mut round: NumberTerm, budget: &Budget) -> Result<Self> {
        for shift in 1..=MOST_SHIFT {
            for (y, c) in round.monomials().to_vec() {
                let later = y.substituted(&1.into(), &shift.into(), budget)?;
                let is_later = |(z, _): &(NumberTerm, _)| Ok(z.minus(&later, budget)?.is_zero());
                if super::some(round.monomials(), is_later)? {
                    let part = NumberTerm::default().plus_monomial(y, &c, budget)?;
                    early = early.checked_add(&total(&part, shift, budget)?, budget)?;
                    let rest = part.substituted(&1.into(), &shift.into(), budget)?;
                    round = round.minus(&part, budget)?.plus(&rest, budget)?;
                }
            }
        }
        Ok(Self { early, round })
    }

    pub(super) fn moved(&self, by: &Number) -> Self {
        Self { early: &self.early + by, round: self.round.clone() }
    }

    /// Those with Left are added, and those with Right subtracted.
    pub(super) fn sum_of(forms: &[(&Self, Player)], budget: &Budget) -> Result<Self> {
        let (mut early, mut round) = (Number::ZERO, NumberTerm::default());
        for copies in forms.chunk_by(|a, b| std::ptr::eq(a.0, b.0)) {
            let (form, sign) = copies[0];
            let count = rational(copies.len()) * rational(sign.sign());
            early = early.checked_add(&(&form.early * &count.clone().into()), budget)?;
            round = round.plus(&form.round.scaled(&count), budget)?;
        }
        Self::new(early, round, budget)
    }

    /// The number, if it is a quotient: each exponent falls by a fixed step, and each coefficient is a sum
    /// of polynomials times powers. By Newton's series, Σ p(n)·wⁿ = Σₖ Δᵏp(0)·wᵏ / (1 − w)ᵏ⁺¹.
    pub(super) fn closed(&self, budget: &Budget) -> Result<Option<Number>> {
        let mut sum = self.early.clone();
        for (y, c) in self.round.monomials() {
            let step = y.difference(budget)?.as_constant();
            let first = Number::omega_to(y.at(&BigInt::zero(), budget)?);
            for part in c.parts() {
                let (Some(step), Some((polynomial, base))) = (&step, part.as_exponential()) else {
                    return Ok(None);
                };
                let w = Number::from_terms([(step.clone(), base.clone())]);
                let mut weight = first.checked_div(&(&Number::ONE - &w), budget)?;
                let ratio = w.checked_div(&(&Number::ONE - &w), budget)?;
                let mut differences = polynomial.clone();
                while !differences.is_zero() {
                    let term =
                        weight.checked_mul(&differences.at(&BigInt::zero()).into(), budget)?;
                    sum = sum.checked_add(&term, budget)?;
                    weight = weight.checked_mul(&ratio, budget)?;
                    differences = differences.difference();
                }
            }
        }
        Ok(Some(sum))
    }

    /// The sum up to a round, which is not the first, and an exponent that is above all in later rounds.
    fn partial(&self, rounds: usize, budget: &Budget) -> Result<(Number, Number)> {
        let exponents =
            self.round.monomials().iter().map(|(y, _)| y.at(&(rounds - 1).into(), budget));
        let bound = exponents.collect::<Result<Vec<_>>>()?.into_iter().max().unwrap_or_default();
        Ok((self.early.checked_add(&total(&self.round, rounds, budget)?, budget)?, bound))
    }

    /// At least `count` of the first exponents and coefficients, of one that is not closed.
    pub fn terms(&self, count: usize, budget: &Budget) -> Result<Vec<(Number, Rational)>> {
        for rounds in
            doubling(count.saturating_mul(MOST_SHIFT).saturating_add(self.length_with(None)))
        {
            let (sum, bound) = self.partial(rounds, budget)?;
            let terms =
                Vec::from_iter(sum.terms().take_while(|(y, _)| *y >= bound).take(2 * count));
            if terms.len() >= count {
                return Ok(terms);
            }
        }
        Err(cancels())
    }

    /// How many terms the finite part has, with those of another number. So many rounds may cancel them.
    fn length_with(&self, other: Option<&Number>) -> usize {
        let finite = other.into_iter().chain([&self.early]).filter(|it| !it.is_quotient());
        finite.map(|it| it.terms().count()).sum()
    }

    /// The first terms, and the order of the rest.
    pub(super) fn write(&self, page: &mut Page, budget: &Budget) -> Result<()> {
        let terms = self.terms(TERMS_SHOWN + 1, budget)?;
        page.number(&Number::from_terms(terms[..TERMS_SHOWN].iter().cloned()));
        page.math("+O(");
        page.number(&Number::omega_to(terms[TERMS_SHOWN].0.clone()));
        page.math(")");
        Ok(())
    }

    /// The side of 0 on which this plus a real lies. It is not [closed](Self::closed).
    pub(super) fn side(&self, real: &Real, budget: &Budget) -> Result<Player> {
        for rounds in doubling(self.length_with(real.as_exact())) {
            let (sum, bound) = self.partial(rounds, budget)?;
            for player in Player::BOTH {
                let worst = &sum - &Number::omega_to(bound.clone()).signed(player);
                if player.view(real.plus(&worst.into()).sign(budget)?).is_ge() {
                    return Ok(player);
                }
            }
        }
        Err(cancels())
    }
}

/// t(0) + … + t(rounds − 1).
fn total(term: &NumberTerm, rounds: usize, budget: &Budget) -> Result<Number> {
    let mut terms = Vec::new();
    for n in 0..rounds {
        budget.admit_terms(terms.len())?;
        terms.extend(term.at(&n.into(), budget)?.terms());
    }
    Ok(Number::from_terms(terms))
}

/// The numbers of rounds that are tried, which go past `needed`.
fn doubling(needed: usize) -> impl Iterator<Item = usize> {
    let most = needed.saturating_add(ROUNDS_SEARCHED);
    std::iter::successors(Some(1_usize), move |&rounds| {
        rounds.checked_mul(2).filter(|_| rounds < most)
    })
}

fn cancels() -> Error {
    Error::undecided(format_args!(
        "the terms of an infinite normal form cancel for {ROUNDS_SEARCHED} rounds, which proves nothing"
    ))
}
