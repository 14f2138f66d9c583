//! Descriptions of infinite sequences of games.
//!
//! A description is a finite list of stretches followed by an endless tail. Within each, the terms
//! repeat with some period, each residue being a closed [`Term`] in the number of rounds made so far.
//! It is exact: it says what every item is.

mod describe;
mod piece;

use std::rc::Rc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};

use crate::infinite::term::{
    Combination, NumberTerm, Polynomial, Probe, RealTerm, Term, not_closed,
};
use crate::short::Game;
use crate::{Budget, Error, Form, Host, Result};
pub use describe::{Index, Reading, describe};
pub use piece::{Piece, last_step, limit_part, magnitude};

/// The most items that are visited one by one.
pub const MOST_ITEMS: usize = 100_000;

#[derive(Clone, Debug, Default)]
pub struct Description {
    pub prefix: Vec<Stretch>,
    /// The closed term of each residue. It is empty if the sequence is finite.
    pub tail: Vec<Term>,
}

/// The items `terms[r]` at n, in the order of n and then r, up to a total of `length`.
#[derive(Clone, Debug)]
pub struct Stretch {
    pub terms: Rc<[Term]>,
    pub length: BigInt,
}

impl Stretch {
    /// Each closed term with the number of times it is used.
    pub(crate) fn rounds(&self) -> impl Iterator<Item = (&Term, BigInt)> {
        let rounds = |residue: usize| (&self.length - residue).div_ceil(&self.terms.len().into());
        let counts = (0..self.terms.len()).map(rounds).take_while(Signed::is_positive);
        self.terms.iter().zip(counts)
    }
}

impl Description {
    pub fn prefix_length(&self) -> BigInt {
        self.prefix.iter().map(|stretch| &stretch.length).sum()
    }

    /// Every closed term, with the number of times it is used, or `None` if it is in the tail.
    pub(crate) fn closed_terms(&self) -> impl Iterator<Item = (&Term, Option<BigInt>)> {
        let early = self.prefix.iter().flat_map(Stretch::rounds);
        let late = self.tail.iter().map(|term| (term, None));
        early.map(|(term, rounds)| (term, Some(rounds))).chain(late)
    }

    /// The closed terms that govern an index, its place among them, and their length if they end.
    fn locate(&self, index: &BigInt) -> (&[Term], BigInt, Option<&BigInt>) {
        let mut place = index.clone();
        for stretch in &self.prefix {
            if place < stretch.length {
                return (&stretch.terms, place, Some(&stretch.length));
            }
            place -= &stretch.length;
        }
        (&self.tail, place, None)
    }

    /// The item at an index; 0 past the end of a finite sequence.
    pub fn item(&self, host: &mut dyn Host, index: &BigInt) -> Result<Form> {
        let (terms, place, _) = self.locate(index);
        if terms.is_empty() { Ok(Form::ZERO) } else { item_among(host, terms, &place) }
    }

    /// The items before this round of the tail.
    pub(crate) fn before_round(&self, host: &mut dyn Host, round: &BigInt) -> Result<Vec<Form>> {
        let count = within_reach(&(self.prefix_length() + round * self.tail.len()))?;
        (0..count).map(|index| self.item(host, &index.into())).collect()
    }

    /// The item at a symbolic index, or `None` past the end of a finite sequence.
    pub fn term_at(
        &self,
        index: &RealTerm,
        probe: &Probe,
        budget: &Budget,
    ) -> Result<Option<Term>> {
        let (slope, offset) = index.as_integer_affine(probe, "this look-up")?;
        if !slope.is_positive() || offset.is_negative() {
            return Err(not_closed("this look-up"));
        }
        let (terms, place, length) = self.locate(&offset);
        if let Some(length) = length {
            probe.narrow((length - &place).div_ceil(&slope));
        }
        if terms.is_empty() {
            return Ok(None);
        }
        let period = BigInt::from(terms.len());
        if !slope.is_multiple_of(&period) {
            return Err(probe.split(&(&period / slope.gcd(&period))));
        }
        let (round, residue) = place.div_rem(&period);
        terms[residue.to_usize().expect("a residue")]
            .substituted(&(slope / period), &round, budget)
            .map(Some)
    }

    /// The same sequence, with this many rounds of the tail moved into the prefix.
    pub(crate) fn advanced(&self, rounds: &BigInt, budget: &Budget) -> Result<Self> {
        let mut prefix = self.prefix.clone();
        if rounds.is_positive() && !self.tail.is_empty() {
            let length = rounds * self.tail.len();
            prefix.push(Stretch { terms: self.tail.clone().into(), length });
        }
        let tail =
            self.tail.iter().map(|term| term.shifted(rounds, budget)).collect::<Result<_>>()?;
        Ok(Self { prefix, tail })
    }

    /// The same sequence, with each item replaced.
    pub(crate) fn map(&self, mut each: impl FnMut(&Term) -> Result<Term>) -> Result<Self> {
        let mut prefix = self.prefix.clone();
        for stretch in &mut prefix {
            stretch.terms = stretch.terms.iter().map(&mut each).collect::<Result<_>>()?;
        }
        Ok(Self { prefix, tail: self.tail.iter().map(each).collect::<Result<_>>()? })
    }

    /// The same sequence, with each constant of the prefix replaced. `each` is told how many copies it has.
    pub(crate) fn map_early(
        &self,
        mut each: impl FnMut(Form, BigInt) -> Result<Form>,
    ) -> Result<Self> {
        let mut mapped = self.clone();
        for stretch in &mut mapped.prefix {
            let term = |(term, copies): (&Term, _)| match term {
                Term::Constant(form) => each(*form, copies).map(Term::Constant),
                _ => Ok(term.clone()),
            };
            stretch.terms = stretch.rounds().map(term).collect::<Result<_>>()?;
        }
        Ok(mapped)
    }

    /// The same sequence after some other games.
    pub(crate) fn after(mut self, games: &[Form]) -> Self {
        let terms = games.iter().copied().map(Term::Constant).collect();
        if !games.is_empty() {
            self.prefix.insert(0, Stretch { terms, length: games.len().into() });
        }
        self
    }

    /// The forms in the prefix other than 0, in no particular order, each with a number of copies.
    pub(crate) fn prefix_forms(&self, host: &mut dyn Host) -> Result<Vec<(Form, BigInt)>> {
        let mut forms = Vec::new();
        for (term, rounds) in self.prefix.iter().flat_map(Stretch::rounds) {
            match term.as_constant() {
                Some(form) => forms.push((form, rounds)),
                None => {
                    for n in 0..within_reach(&(&rounds + forms.len()))? - forms.len() {
                        forms.push((term.at(host, &n.into())?, BigInt::one()));
                    }
                }
            }
        }
        forms.retain(|(form, _)| *form != Form::ZERO);
        Ok(forms)
    }

    /// The value of the sum of the prefix.
    pub(crate) fn prefix_total(&self, host: &mut dyn Host) -> Result<Game> {
        let mut total = Game::ZERO;
        for (term, rounds) in self.prefix.iter().flat_map(Stretch::rounds) {
            let part = sum_of_rounds(host, term, &rounds)?;
            total = host.store().games.add(total, part)?;
        }
        Ok(total)
    }

    /// The description of the partial sums, if they have closed terms.
    pub fn partial_sums(&self, host: &mut dyn Host) -> Result<Self> {
        let (mut sums, mut before) = (Self::default(), Game::ZERO);
        for stretch in &self.prefix {
            let terms = running_sums(host, &stretch.terms, before)?.into();
            sums.prefix.push(Stretch { terms, length: stretch.length.clone() });
            let last = sums.prefix_length() - 1u8;
            before = sums.item(host, &last)?.value(host)?;
        }
        sums.tail = running_sums(host, &self.tail, before)?;
        Ok(sums)
    }
}

/// The item at a place among terms that take turns.
pub(crate) fn item_among(host: &mut dyn Host, terms: &[Term], place: &BigInt) -> Result<Form> {
    let (round, residue) = place.div_rem(&terms.len().into());
    terms[residue.to_usize().expect("a residue")].at(host, &round)
}

/// The terms for the same items, with so many rounds taken as one.
pub(crate) fn unrolled(terms: &[Term], rounds: usize, budget: &Budget) -> Result<Vec<Term>> {
    let all = (0..rounds).flat_map(|round| terms.iter().map(move |term| (round, term)));
    all.map(|(round, term)| term.substituted(&rounds.into(), &round.into(), budget)).collect()
}

/// The closed terms of the partial sums within a stretch that begins with this total.
fn running_sums(host: &mut dyn Host, terms: &[Term], before: Game) -> Result<Vec<Term>> {
    if let [term] = terms
        && let Some(size) = term.as_varying_heap()
        && let Some((slope, first)) = size.as_real().and_then(|size| size.as_affine())
        && slope.is_one()
    {
        return running_heaps(host, &first.to_integer(), before);
    }
    let zero = Term::Constant(Form::ZERO);
    let mut round = terms.iter().try_fold(zero.clone(), |sum, term| sum.plus(host, term))?;
    let mut terms = terms.to_vec();
    if !round.is_lazy(host.store()) && !round.combination(host)?.nimbers.is_empty() {
        // A constant nimber cancels in two rounds.
        terms = unrolled(&terms, 2, host.budget())?;
        round = terms.iter().try_fold(zero, |sum, term| sum.plus(host, term))?;
    }
    let earlier_rounds = round.partial_sums(host)?.ok_or_else(|| not_closed("a partial sum"))?;
    let mut sum = earlier_rounds.plus(host, &Term::Constant(before.into()))?;
    let running = terms.iter().map(|term| {
        sum = sum.plus(host, term)?;
        Ok(sum.clone())
    });
    running.collect()
}

/// The same for the nimbers from `first` up. Those below ∗m add up to 0, ∗(m − 1), ∗ or ∗m, as m is 0, 1, 2 or 3 modulo 4.
fn running_heaps(host: &mut dyn Host, first: &BigInt, before: Game) -> Result<Vec<Term>> {
    let mut below = |slope: usize, m: BigInt| {
        let size = match m.mod_floor(&4.into()).to_u8() {
            Some(1) => Polynomial::affine(slope, m - 1),
            Some(3) => Polynomial::affine(slope, m),
            _ => Polynomial::affine(0, u8::from(m.bit(1))),
        };
        Term::nimber(host, RealTerm::from(size).into(), &Probe::default())
    };
    let skipped = below(0, first.clone())?;
    let sums = (1..=4u8).map(|count| below(4, first + count)).collect::<Result<Vec<_>>>()?;
    let start = skipped.plus(host, &Term::Constant(before.into()))?;
    sums.iter().map(|sum| sum.plus(host, &start)).collect()
}

/// The value of a finite sum.
pub(crate) fn total(host: &mut dyn Host, forms: &[Form]) -> Result<Game> {
    forms.iter().try_fold(Game::ZERO, |total, form| {
        let value = form.value(host)?;
        host.store().games.add(total, value)
    })
}

/// The value of t(0) + … + t(rounds − 1).
pub(crate) fn sum_of_rounds(host: &mut dyn Host, term: &Term, rounds: &BigInt) -> Result<Game> {
    if let Some(form) = term.as_constant() {
        let value = form.value(host)?;
        return host.store().games.multiple(rounds, value);
    }
    if rounds.bits() > 6
        && let Some(sums) = term.partial_sums(host)?
    {
        return sums.at(host, rounds)?.value(host);
    }
    (0..within_reach(rounds)?).try_fold(Game::ZERO, |total, n| {
        let value = term.at(host, &n.into())?.value(host)?;
        host.store().games.add(total, value)
    })
}

/// A number of items, if it is few enough to visit them one by one.
pub(crate) fn within_reach(count: &BigInt) -> Result<usize> {
    count.to_usize().filter(|&count| count <= MOST_ITEMS).ok_or_else(|| {
        Error::undecided(format_args!(
            "more than {MOST_ITEMS} terms would have to be taken one by one"
        ))
    })
}

impl Term {
    /// The index itself, as `slope`·n + `offset`.
    pub fn index(slope: usize, offset: BigInt) -> Self {
        Self::Number(RealTerm::from(Polynomial::affine(slope, offset)).into())
    }

    /// The size, if the term is a Nim heap that varies.
    pub(crate) fn as_varying_heap(&self) -> Option<&NumberTerm> {
        let Self::Combination(sum) = self else { return None };
        let [size] = &sum.nimbers[..] else { return None };
        (sum.number.is_zero() && sum.multiples.is_empty()).then_some(size)
    }

    /// n ↦ t(0) + … + t(n − 1), if that is a closed term.
    fn partial_sums(&self, host: &mut dyn Host) -> Result<Option<Self>> {
        if matches!(self, Self::Braces(_) | Self::Formula(_)) || self.is_lazy(host.store()) {
            return Ok(None);
        }
        let mut sum = self.combination(host)?;
        for (_, count) in &mut sum.multiples {
            let Some(sums) = count.partial_sums(host.budget())? else { return Ok(None) };
            *count = sums;
        }
        match sum.number.partial_sums(host.budget())?.filter(|_| sum.nimbers.is_empty()) {
            Some(number) => Self::combined(host, Combination { number, ..sum }).map(Some),
            None => Ok(None),
        }
    }
}
