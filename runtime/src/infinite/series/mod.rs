//! Infinite sums of games, after P. Lipparini, *Series of combinatorial games* (arXiv:2406.02453).
//!
//! In G₀ + G₁ + …, the first player to move chooses an index n and moves in the first n + 1 terms.
//! The other, on first moving, chooses m ≥ n, and play goes on in the sum of the first m + 1 terms.
//!
//! A [`Series`] is always a game. Its value is known only if one of the `rules` proves it from the
//! description of the terms; `docs/proofs` has the theorems.

pub(crate) mod answers;
mod classes;
mod compare;
mod normal_form;
mod option_set;
mod position;
mod position_value;
mod proof;
mod rank;
mod reach;
mod rules;
mod scale;
mod sections;
mod sums;
mod terms;
mod transfinite;
mod truncate;
mod turn;
mod waiting;

use std::rc::Rc;

use num_bigint::BigInt;

use crate::form::Lazy;
use crate::infinite::real::Real;
use crate::infinite::sequence::Description;
use crate::short::{Game, Page};
use crate::store::error::if_decided;
use crate::{Error, ErrorKind, Form, Host, Player, Result};
pub use classes::as_real;
use classes::is_numeric;
pub use compare::Parts;
pub use normal_form::NormalForm;
pub use option_set::{Family, OptionSet, Solution};
pub use position::series_position;
pub use proof::{Conclusion, Proof, Source};
pub use sums::classical_sum;
use terms::Terms;
pub use transfinite::transfinite_sum;
pub use truncate::truncate;
pub use turn::Turn;
pub(crate) use waiting::Waiting;
pub(crate) use {
    classes::{as_number, number_form},
    rank::ordinal_bound,
    terms::{every, some},
    transfinite::{has_only_ordinals, polynomial},
};

/// An infinite sequence of games, as its owner holds it.
pub trait Items: std::any::Any {
    /// The item at an index, or `None` if the sequence ends before it.
    fn item(&self, host: &mut dyn Host, index: &BigInt) -> Result<Option<Form>>;
}

/// Which definition of the sum is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Summation {
    /// Definition 2.1.
    Ordinary,
    /// Definition 6.1: the second player may move in the chosen terms before choosing an index.
    Invariant,
    /// Remark 4.1(b): the players choose finite sets of terms.
    Unordered,
    /// Both changes together.
    UnorderedInvariant,
}

impl Summation {
    fn is_invariant(self) -> bool {
        matches!(self, Self::Invariant | Self::UnorderedInvariant)
    }
}

pub struct Series {
    pub summation: Summation,
    pub items: Rc<dyn Items>,
    description: Option<Description>,
    /// The expression that made it.
    pub text: String,
    /// What the rules have proved. At most the last proof gives a value.
    proofs: Vec<Proof>,
    /// Whether it is a number because all its terms are, by Observation 2.2(1).
    is_number: bool,
    /// What kept the rules from proving more.
    obstacles: Vec<String>,
}

impl Series {
    fn new(summation: Summation, items: Rc<dyn Items>, text: String) -> Self {
        let (proofs, obstacles) = (Vec::new(), Vec::new());
        Self { summation, items, description: None, text, proofs, is_number: false, obstacles }
    }

    /// The sum of a sequence, given its description or the reason why it has none. A limit also has a
    /// description of its partial sums.
    pub fn sum(
        host: &mut dyn Host,
        summation: Summation,
        items: Rc<dyn Items>,
        description: Result<Description>,
        sums: Option<Description>,
        text: String,
    ) -> Result<Form> {
        let mut series = Self::new(summation, items, text);
        if let Some(description) = series.attempt(description)? {
            series.examine(host, description)?;
        }
        if !series.has_value()
            && let Some(sums) = sums
        {
            let found = Terms::new(host, sums).and_then(|sums| rules::OF_SUMS.apply(host, &sums));
            series.attempt(found)?.flatten().into_iter().for_each(|proof| series.accept(proof));
        }
        match series.conclusion() {
            Some(&Conclusion::Value(value)) => Form::solved(host.store(), Rc::new(series), value),
            _ => Form::lazy(host.store(), Rc::new(series)),
        }
    }

    fn examine(&mut self, host: &mut dyn Host, description: Description) -> Result<()> {
        let terms = Terms::new(host, description.clone());
        if let Some(terms) = self.attempt(terms)? {
            self.description = Some(description.clone());
            self.apply_rules(host, &terms, self.summation)?;
            if self.summation == Summation::Unordered
                && !self.has_value()
                && let Some(kind) = rules::as_ordered(host, &terms)?
            {
                self.proofs.clear();
                self.apply_rules(host, &terms, Summation::Ordinary)?;
                let as_sum = format!(
                    "the late terms are {kind}, so this is their `sum` ({})",
                    Source::Theorem(13)
                );
                self.proofs.iter_mut().for_each(|proof| proof.facts.insert(0, as_sum.clone()));
            }
            if !self.has_value() {
                let terms = if self.summation.is_invariant() {
                    self.attempt(terms.values(host))?.unwrap_or(terms)
                } else {
                    terms
                };
                self.is_number = self.normal_form().is_some()
                    || every(terms.description.closed_terms(), |(term, rounds)| {
                        term.always(host, rounds, is_numeric)
                    })?;
            }
        }
        Ok(())
    }

    fn apply_rules(&mut self, host: &mut dyn Host, terms: &Terms, kind: Summation) -> Result<()> {
        let mirrored = terms.negated(host)?;
        for rule in rules::of(kind) {
            let players = if rule.is_one_sided { &Player::BOTH[..] } else { &[Player::Left] };
            for &player in players {
                let terms = [terms, &mirrored][player];
                let Some(proof) = self.attempt(rule.apply(host, terms))?.flatten() else {
                    continue;
                };
                self.accept(proof.signed(host, player)?);
                if self.has_value() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }

    /// A value makes all else that is known beside the point.
    fn accept(&mut self, proof: Proof) {
        if proof.conclusion.is_value() {
            self.proofs.clear();
            self.obstacles.clear();
        }
        self.proofs.push(proof);
    }

    fn has_value(&self) -> bool {
        self.conclusion().is_some_and(Conclusion::is_value)
    }

    /// The result of a step, unless it was undecided, which is noted.
    fn attempt<T>(&mut self, result: Result<T>) -> Result<Option<T>> {
        match result {
            Err(error)
                if matches!(error.kind(), ErrorKind::Undecided | ErrorKind::Unrepresentable) =>
            {
                let obstacle = error.reason().to_owned();
                if !self.obstacles.contains(&obstacle) {
                    self.obstacles.push(obstacle);
                }
                Ok(None)
            }
            result => result.map(Some),
        }
    }

    fn conclusion(&self) -> Option<&Conclusion> {
        self.proofs.last().map(|proof| &proof.conclusion)
    }

    /// The rules that apply, with the facts that meet their hypotheses, and what is left open.
    pub fn explain(&self, host: &mut dyn Host) -> Result<String> {
        let mut lines = vec![self.text.clone()];
        for proof in &self.proofs {
            lines.extend(proof.lines(host)?);
            if let Conclusion::NormalForm(_) = proof.conclusion {
                return Ok(lines.join("\n"));
            }
        }
        if !self.has_value() {
            lines.push(format!("its value is undecided: {}", self.why_undecided()));
        }
        Ok(lines.join("\n"))
    }

    fn why_undecided(&self) -> String {
        if self.obstacles.is_empty() {
            "no rule gives a value for these terms".into()
        } else {
            self.obstacles.join("; ")
        }
    }

    /// The error for a question that nothing proved settles.
    fn undecided(&self, host: &mut dyn Host) -> Error {
        if self.normal_form().is_some() {
            return Error::undecided(
                "this needs a closed form, and the sum is only known term by term",
            )
            .with_note("outside braces and other series it can be added and compared, and `normal_form` lists its terms");
        }
        let mut error = Error::undecided(self.why_undecided())
            .with_note(format!("the series is {}", self.text));
        for proof in &self.proofs {
            match proof.conclusion.text(host) {
                Ok(known) => {
                    error = error.with_note(format!("of that series it is known that {known}"))
                }
                Err(other) => return other,
            }
        }
        error
    }

    /// The first `count` terms, with zeros after the end of a finite sequence.
    pub(crate) fn first_terms(&self, host: &mut dyn Host, count: usize) -> Result<Vec<Form>> {
        host.budget().reserve(count as u64, size_of::<Form>())?;
        let term = |index: usize| {
            let described = self.description.as_ref().map(|it| it.item(host, &index.into()));
            if_decided(described.transpose())?.flatten().map_or_else(|| self.term(host, index), Ok)
        };
        (0..count).map(term).collect()
    }
}

impl Lazy for Series {
    answers::answers_by_bounds!();

    fn moves(&self, host: &mut dyn Host, player: Player) -> Result<Vec<Form>> {
        if !self.is_endless(host, player)? {
            return Ok(Vec::new());
        }
        Err(Error::undecided("this reads the form of a series, which has infinitely many options")
            .with_note("`canonical` gives the form of its value"))
    }

    fn is_endless(&self, host: &mut dyn Host, player: Player) -> Result<bool> {
        self.has_move(host, player, 0)
    }

    fn round(self: Rc<Self>, host: &mut dyn Host, player: Player, n: usize) -> Result<Vec<Form>> {
        self.positions(host, player, n)
    }

    fn value(&self, host: &mut dyn Host) -> Result<Option<Game>> {
        match self.conclusion() {
            Some(Conclusion::Value(value)) => Ok(Some(*value)),
            Some(Conclusion::Real(_)) => Err(Real::inexact()),
            _ => Err(self.undecided(host)),
        }
    }

    /// If only one player ever moves, the value can stand for the form, by Lemma 5.
    fn plain(&self, host: &mut dyn Host) -> Result<Option<Form>> {
        let (Some(terms), Some(&Conclusion::Value(value))) = (&self.description, self.conclusion())
        else {
            return Ok(None);
        };
        let is_mixed = every(Player::BOTH, |player| Ok(!has_only_ordinals(host, terms, player)?))?;
        Ok((!is_mixed).then_some(value.into()))
    }

    fn write(&self, _: &mut dyn Host, page: &mut Page) -> Result<()> {
        page.push(&self.text);
        Ok(())
    }
}
