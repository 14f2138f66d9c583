//! Infinite sums of games, after P. Lipparini, *Series of combinatorial games* (arXiv:2406.02453).
//!
//! In G₀ + G₁ + …, the first player to move chooses an index n and moves in the first n + 1 terms.
//! The other, on first moving, chooses m ≥ n, and play goes on in the sum of the first m + 1 terms.
//!
//! A [`Series`] is always a game. Its value is known only if one of the `rules` proves it from the
//! description of the terms; `docs/proofs` has the theorems.

pub(crate) mod answers;
mod compare;
mod option_set;
mod position;
mod proof;
mod rank;
mod reach;
mod rules;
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
use crate::number::Number;
use crate::short::{Game, Page};
use crate::{Error, ErrorKind, Form, Host, Player, Result};
pub use compare::Parts;
pub use option_set::{Family, OptionSet, Solution};
pub use position::series_position;
pub use proof::{Conclusion, Proof, Source};
use terms::{Terms, is_numeric};
pub use transfinite::transfinite_sum;
pub use truncate::truncate;
pub use turn::Turn;
pub(crate) use waiting::Waiting;
pub(crate) use {
    rank::ordinal_bound,
    terms::{as_number, every, number_form, some},
    transfinite::{after_interval, has_only_ordinals, polynomial},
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
        let mut series = Self {
            summation,
            items,
            description: None,
            text,
            proofs: Vec::new(),
            is_number: false,
            obstacles: Vec::new(),
        };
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
            let is_constant =
                terms.period().is_some_and(|period| period.iter().all(|&it| it == period[0]));
            if self.summation == Summation::Unordered && is_constant && !self.has_value() {
                self.proofs.clear();
                self.apply_rules(host, &terms, Summation::Ordinary)?;
                let as_sum = format!(
                    "the late terms are all the same, so this is their `sum` ({})",
                    Source::Theorem(22)
                );
                self.proofs.iter_mut().for_each(|proof| proof.facts.insert(0, as_sum.clone()));
            }
            if !self.has_value() {
                let terms = if self.summation.is_invariant() {
                    self.attempt(terms.values(host))?.unwrap_or(terms)
                } else {
                    terms
                };
                self.is_number = every(terms.description.closed_terms(), |(term, rounds)| {
                    term.always(host, rounds, is_numeric)
                })?;
            }
        }
        if self.has_value() { Ok(()) } else { self.set_reals_aside(host, &description) }
    }

    /// An early term that is itself a real held by a series has no form that the rules can read. But the
    /// rules for reals only need each move in it to cost a real, and Theorem 12 that it is numeric.
    fn set_reals_aside(&mut self, host: &mut dyn Host, description: &Description) -> Result<()> {
        let mut aside = None::<Real>;
        let rest = description.map_early(|form, copies| {
            let Some(real) = held_real(host, form)? else { return Ok(form) };
            aside = Some(
                real.scaled(&copies.into()).plus(aside.as_ref().unwrap_or(&Number::ZERO.into())),
            );
            Ok(Form::ZERO)
        })?;
        let Some(aside) = aside.filter(|_| !self.summation.is_invariant()) else { return Ok(()) };
        let others =
            Self::sum(host, self.summation, self.items.clone(), Ok(rest), None, String::new())?;
        let Some(series) = others.downcast::<Self>(host.store()) else { return Ok(()) };
        if let ([proof], Some(total)) = (&series.proofs[..], others.as_number_or_real(host)?)
            && let Some((rule, source)) = match proof.rule {
                "finite" => Some((proof.rule, proof.source)),
                "real" | "large prefix" => Some((proof.rule, Source::Theorem(3))),
                "impartial" | "impartial tail" if self.summation == Summation::Ordinary => {
                    Some(("impartial tail", Source::Theorem(12)))
                }
                _ => None,
            }
        {
            let fact = format!(
                "some early terms are reals that are held by series, of total {}",
                proof::real_text(host, &aside)?
            );
            let conclusion = Conclusion::real(host, total.plus(&aside))?;
            let facts = [vec![fact, "for the others:".into()], proof.facts.clone()].concat();
            self.accept(Proof { rule, source, facts, conclusion });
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
        let mut error = Error::undecided(self.why_undecided());
        for proof in &self.proofs {
            match proof.conclusion.text(host) {
                Ok(known) => error = error.with_note(format!("it is known that {known}")),
                Err(other) => return other,
            }
        }
        error.with_note(format!("the series is {}", self.text))
    }

    /// The first `count` terms, with zeros after the end of a finite sequence.
    pub(crate) fn first_terms(&self, host: &mut dyn Host, count: usize) -> Result<Vec<Form>> {
        host.budget().reserve(count as u64, size_of::<Form>())?;
        let term = |index: usize| match &self.description {
            Some(description) => description.item(host, &index.into()),
            None => self.term(host, index),
        };
        (0..count).map(term).collect()
    }
}

/// The real that a form is, if it holds one that came of a convergent series, and only numbers besides.
fn held_real(host: &mut dyn Host, form: Form) -> Result<Option<Real>> {
    let mut is_held = false;
    let is_rigid = every(form.summands(host.store())?, |part| {
        let (part, _) = part.unsigned(host.store());
        let is_series = part.downcast::<Series>(host.store()).is_some_and(|it| {
            it.summation == Summation::Ordinary
                && it.proofs.iter().any(|proof| proof.rule == "real")
        });
        let holds = is_series || part.downcast::<Real>(host.store()).is_some_and(|it| it.is_real());
        is_held |= holds;
        Ok(holds
            || part
                .as_canonical()
                .and_then(|it| host.store().games.as_number(it))
                .is_some_and(Number::is_rational))
    })?;
    if is_held && is_rigid { form.as_number_or_real(host) } else { Ok(None) }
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
