//! The least nimber that is missing from an infinite set of nimbers.

use std::collections::BTreeSet;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, Zero};

use crate::infinite::sequence::{MOST_ITEMS, Piece, limit_part, within_reach};
use crate::infinite::term::{NumberTerm, OrdinalPolynomial, OrdinalTerm, Term};
use crate::number::Number;
use crate::short::Leaf;
use crate::store::error::if_decided;
use crate::{Budget, Form, Host, Result};

/// How far a family that is not a progression is followed, once it is increasing.
const ROUNDS_FOLLOWED: u8 = 200;

/// The ordinals from `start` up to `end`, in finite steps of `step`.
struct Progression {
    start: Number,
    step: BigInt,
    end: Number,
}

#[derive(Default)]
struct Nimbers {
    /// What is added to each of them.
    number: Option<Number>,
    singles: BTreeSet<Number>,
    progressions: Vec<Progression>,
    /// Ordinals from which members may have been left out.
    horizons: Vec<Number>,
}

/// The least x + ∗m that is missing, if every option is the one number x plus a nimber.
pub fn of(host: &mut dyn Host, forms: &[Form], pieces: &[&Piece]) -> Result<Option<Leaf>> {
    let Some(nimbers) = if_decided(Nimbers::gather(host, forms, pieces))?.flatten() else {
        return Ok(None);
    };
    let found = nimbers.mex(host.budget())?.zip(nimbers.number);
    Ok(found.map(|(nimber, number)| Leaf { number, ups: Number::ZERO, nimber }))
}

impl Nimbers {
    fn gather(host: &mut dyn Host, forms: &[Form], pieces: &[&Piece]) -> Result<Option<Self>> {
        let mut nimbers = Self::default();
        let mut terms: Vec<_> = forms.iter().map(|&form| (Term::Constant(form), None)).collect();
        for piece in pieces {
            match piece {
                Piece::Block(block) => {
                    terms.extend(block.closed_terms().map(|(term, rounds)| (term.clone(), rounds)));
                }
                Piece::Interval { term: OrdinalTerm::Constant(form), .. } => {
                    terms.push((Term::Constant(*form), None));
                }
                Piece::Interval { term: OrdinalTerm::Nimber(size), start, end }
                    if *size == OrdinalPolynomial::index() =>
                {
                    let (start, end) = (start.clone(), end.clone());
                    nimbers.number = Some(Number::ZERO);
                    nimbers.progressions.push(Progression { start, step: BigInt::one(), end });
                }
                Piece::Interval { .. } => return Ok(None),
            }
        }
        for (term, rounds) in terms {
            let sum = term.combination(host)?;
            let Some(number) = sum.number.as_constant() else { return Ok(None) };
            if *nimbers.number.get_or_insert_with(|| number.clone()) != number
                || !sum.multiples.is_empty()
                || sum.nimbers.len() > 1
            {
                return Ok(None);
            }
            let size = sum.nimbers.first().cloned().unwrap_or_default();
            nimbers.add(&size, rounds, host.budget())?;
        }
        Ok(Some(nimbers))
    }

    fn add(&mut self, size: &NumberTerm, rounds: Option<BigInt>, budget: &Budget) -> Result<()> {
        let first = size.at(&BigInt::zero(), budget)?;
        let step = size.difference(budget)?;
        let count = match (step.as_constant().and_then(|step| step.to_bigint()), rounds) {
            (Some(step), _) if step.is_zero() => BigInt::one(),
            (Some(step), rounds) => {
                let (start, end) = match rounds {
                    None => (first.clone(), limit_part(&first) + Number::omega()),
                    Some(rounds) => {
                        let last = size.at(&(rounds - 1u8), budget)?;
                        (first.clone().min(last.clone()), first.max(last) + Number::ONE)
                    }
                };
                self.progressions.push(Progression { start, step: step.abs(), end });
                return Ok(());
            }
            (None, Some(rounds)) => rounds,
            // Ordinals cannot fall for ever, so the trend is upward.
            (None, None) => {
                let mut from = BigInt::zero();
                size.trend(&mut from, budget)?;
                from += ROUNDS_FOLLOWED;
                self.horizons.push(size.at(&from, budget)?);
                from
            }
        };
        for n in 0..within_reach(&count)? {
            self.singles.insert(size.at(&n.into(), budget)?);
        }
        Ok(())
    }

    fn mex(&self, budget: &Budget) -> Result<Option<Number>> {
        let mut least = Number::ZERO;
        for _ in 0..MOST_ITEMS {
            budget.tick()?;
            let is_open = |run: &&Progression| run.start <= least && least < run.end;
            let open: Vec<_> = self.progressions.iter().filter(is_open).collect();
            let covers = |x: &Number| open.iter().any(|run| run.is_in_step(x));
            if !covers(&least) && !self.singles.contains(&least) {
                return Ok(self.horizons.iter().all(|horizon| least < *horizon).then_some(least));
            }
            // Progressions that cover a whole period cover everything until one of them ends.
            let period = open.iter().fold(BigInt::one(), |period, run| period.lcm(&run.step));
            let is_covered = within_reach(&period).is_ok_and(|period| {
                (0..period as i64).all(|offset| covers(&(&least + &Number::from(offset))))
            });
            least = match open.iter().map(|run| &run.end).min() {
                Some(end) if is_covered => end.clone(),
                _ => least + Number::ONE,
            };
        }
        Ok(None)
    }
}

impl Progression {
    fn is_in_step(&self, x: &Number) -> bool {
        self.step.is_one()
            || (x - &self.start).to_bigint().is_some_and(|gap| gap.is_multiple_of(&self.step))
    }
}
