//! The terms of a series, as the rules see them.

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::classes::{as_real, held_real, is_nonnegative};
use crate::infinite::real::Real;
use crate::infinite::sequence::{Description, MOST_ITEMS, Stretch, within_reach};
use crate::infinite::term::{Probe, RealTerm, Ring, Term};
use crate::store::error::if_decided;
use crate::{Form, Host, Player, Result};

const SHORT_STRETCH: usize = 16;

/// A description in which every term is loopfree.
pub struct Terms {
    pub description: Description,
}

impl Terms {
    pub fn new(host: &mut dyn Host, mut description: Description) -> Result<Self> {
        // A closed term that is used only a few times says less about them than their values do.
        for stretch in &mut description.prefix {
            if let Some(length) =
                stretch.length.to_usize().filter(|&length| length <= SHORT_STRETCH)
            {
                let period = stretch.terms.len();
                let item =
                    |index: usize| stretch.terms[index % period].at(host, &(index / period).into());
                stretch.terms = (0..length)
                    .map(item)
                    .map(|form| form.map(Term::Constant))
                    .collect::<Result<_>>()?;
            }
        }
        let terms = Self { description: description.map(|term| without_stalks(host, term))? };
        for form in terms.all().filter_map(Term::as_constant) {
            if held_real(host, form)?.is_none() {
                form.value(host)?;
            }
        }
        Ok(terms)
    }

    /// The Left stop of the total of the prefix, which may have [held reals](held_real).
    pub fn early_stop(&self, host: &mut dyn Host) -> Result<Real> {
        let (terms, held) = self.without_held_reals(host)?;
        let total = terms.description.prefix_total(host)?;
        let stop = Real::from(host.store().games.stop(total, Player::Left));
        Ok(held.iter().fold(stop, |stop, held| stop.plus(held)))
    }

    /// The same with 0 for each early term that is a [held real](held_real), and their total if there are any.
    pub fn without_held_reals(&self, host: &mut dyn Host) -> Result<(Self, Option<Real>)> {
        let mut total = None::<Real>;
        let description = self.description.map_early(|form, copies| {
            let Some(real) = held_real(host, form)? else { return Ok(form) };
            let real = real.scaled(&copies.into());
            total = Some(total.iter().fold(real, |real, total| real.plus(total)));
            Ok(Form::ZERO)
        })?;
        Ok((Self { description }, total))
    }

    /// Terms of the same values, as near to their canonical forms as we can bring them.
    pub fn values(&self, host: &mut dyn Host) -> Result<Self> {
        let description = match self.all().any(|term| matches!(term, Term::Braces(_))) {
            true => self
                .description
                .probed(host, 0, |host, term, probe| term.simplified(host, probe))?,
            false => self.description.map(|term| term.simplified(host, &Probe::default()))?,
        };
        Self::new(host, description)
    }

    pub fn negated(&self, host: &mut dyn Host) -> Result<Self> {
        Ok(Self { description: self.description.map(|term| term.negated(host))? })
    }

    /// The same terms, with this many rounds of the tail moved into the prefix.
    pub fn advanced(&self, host: &mut dyn Host, rounds: &BigInt) -> Result<Self> {
        Ok(Self { description: self.description.advanced(rounds, host.budget())? })
    }

    pub fn tail(&self) -> &[Term] {
        &self.description.tail
    }

    /// The closed terms of the prefix, each with the number of times it is used.
    pub fn prefix(&self) -> impl Iterator<Item = (&Term, BigInt)> {
        self.description.prefix.iter().flat_map(Stretch::rounds)
    }

    /// Every closed term, in the prefix and the tail.
    pub fn all(&self) -> impl Iterator<Item = &Term> {
        self.prefix().map(|(term, _)| term).chain(self.tail())
    }

    /// The forms that repeat for ever, if the sequence is eventually periodic.
    pub fn period(&self) -> Option<Vec<Form>> {
        self.tail().iter().map(Term::as_constant).collect()
    }

    /// The tail, if its terms are real numbers.
    pub fn real_tail(&self, host: &mut dyn Host) -> Result<Option<Vec<RealTerm>>> {
        self.tail().iter().map(|term| as_real(host, term)).collect()
    }

    /// Whether some real term, early or late, is not dyadic.
    pub fn has_non_dyadic_term(&self, host: &mut dyn Host) -> Result<bool> {
        let mut from = BigInt::zero();
        for term in self.tail() {
            let Some(real) = as_real(host, term)? else { continue };
            let Some(entry) = real.enters(Ring::Dyadics, host.budget())? else { return Ok(true) };
            from = from.max(entry);
        }
        for (term, rounds) in self.advanced(host, &from)?.prefix() {
            if let Some(real) = as_real(host, term)?
                && !real.is_always_in(Ring::Dyadics, host.budget())?
            {
                for n in 0..within_reach(&rounds).unwrap_or(MOST_ITEMS) {
                    if !Ring::Dyadics.contains(&real.at(&n.into(), host.budget())?) {
                        return Ok(true);
                    }
                }
                within_reach(&rounds)?;
            }
        }
        Ok(false)
    }
}

/// The same form. A stalk of one colour is a Nim heap or a sign form, and a series of ordinals can stand for
/// its value, by Lemma 5.
fn without_stalks(host: &mut dyn Host, term: &Term) -> Result<Term> {
    let mut all =
        |terms: &[Term]| terms.iter().map(|it| without_stalks(host, it)).collect::<Result<_>>();
    Ok(match term {
        Term::Braces(sides) => Term::Braces(Player::try_both(|player| all(&sides[player]))?),
        Term::Sum(parts) => Term::Sum(all(parts)?),
        Term::Stalk(runs) if runs.len() == 1 => match if_decided(term.canonical(host))? {
            Some(Term::Number(number)) => Term::SignForm(number),
            heap => heap.unwrap_or_else(|| term.clone()),
        },
        Term::Constant(form) => Term::Constant(form.plain(host)?),
        _ => term.clone(),
    })
}

/// Whether all the items pass a test that may fail.
pub fn every<T>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Result<bool>,
) -> Result<bool> {
    for item in items {
        if !test(item)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Whether some item does.
pub fn some<T>(
    items: impl IntoIterator<Item = T>,
    mut test: impl FnMut(T) -> Result<bool>,
) -> Result<bool> {
    every(items, |item| Ok(!test(item)?)).map(|none| !none)
}

/// Whether infinitely many terms are provably not 0.
pub fn is_often_nonzero(host: &mut dyn Host, terms: &Terms) -> Result<bool> {
    let is_nonzero =
        |host: &mut dyn Host, term: &Term, probe: &Probe| Ok(!term.is_zero(host, probe)?);
    some(terms.tail(), |term| term.often(host, is_nonzero))
}

/// Whether every term is provably ≥ 0.
pub fn are_nonnegative(host: &mut dyn Host, terms: &Description) -> Result<bool> {
    every(terms.closed_terms(), |(term, rounds)| term.always(host, rounds, is_nonnegative))
}
