//! The moves of a series, by Definition 2.1.
//!
//! The first to move chooses an index n and moves in the *head*, the first n + 1 terms. From the
//! position "/L,n", Left goes on moving in the head. Right chooses m ≥ n and moves in the sum of the
//! first m + 1 terms, which is then the whole game. In an invariant sum he may also move in the head first.

use std::cell::OnceCell;
use std::rc::Rc;

use super::sums::is_always_nonnegative;
use super::terms::{Terms, are_nonnegative, every};
use super::transfinite::has_only_ordinals;
use super::{Series, Summation, position_value};
use crate::form::{Lazy, endless_form};
use crate::infinite::sequence::Description;
use crate::infinite::term::Term;
use crate::short::{Game, Page};
use crate::store::budget::within_steps;
use crate::{Error, ErrorKind, Form, Host, Player, Result};

/// How many terms are searched for a move.
const TERMS_SEARCHED: usize = 1000;
/// The most work on the value of one position.
const MOST_STEPS: u64 = 300_000;

/// A series in which one player has chosen an index.
pub(super) struct Position {
    pub series: Rc<Series>,
    pub chooser: Player,
    pub head: Vec<Form>,
    value: OnceCell<Option<Game>>,
}

/// The position of a series in which the player has chosen the last index of the head.
pub fn series_position(
    host: &mut dyn Host,
    series: &Rc<Series>,
    chooser: Player,
    head: Vec<Form>,
) -> Result<Form> {
    series.require_options()?;
    Position::form(host, series, chooser, head)
}

impl Series {
    fn require_options(&self) -> Result<()> {
        if matches!(self.summation, Summation::Ordinary | Summation::Invariant) {
            return Ok(());
        }
        Err(Error::undecided("the options of an unordered sum cannot be listed")
            .with_note("`canonical` gives the form of its value"))
    }

    /// Whether the player can move in some term after the first `skipped`.
    pub(super) fn has_move(
        &self,
        host: &mut dyn Host,
        player: Player,
        skipped: usize,
    ) -> Result<bool> {
        self.require_options()?;
        let later = self.terms_after(skipped);
        if let Some(later) = &later
            && has_only_ordinals(host, later, player.opponent())?
        {
            return Ok(false);
        }
        for index in skipped..skipped + TERMS_SEARCHED {
            if self.term(host, index)?.has_move(host, player)? {
                return Ok(true);
            }
        }
        if let Some(later) = &later
            && let Some(forms) = (later.prefix.iter().flat_map(|s| &*s.terms).chain(&later.tail))
                .map(Term::as_constant)
                .collect::<Option<Vec<_>>>()
            && every(forms, |form| Ok(!form.has_move(host, player)?))?
        {
            return Ok(false);
        }
        Err(Error::undecided(format_args!(
            "{player:?} has no move in the next {TERMS_SEARCHED} terms, but may have one later"
        )))
    }

    /// A description that holds every term after the first `skipped`, and perhaps some of those.
    fn terms_after(&self, skipped: usize) -> Option<Description> {
        self.description.clone().map(|mut description| {
            let mut passed = num_bigint::BigInt::ZERO;
            description.prefix.retain(|stretch| {
                passed += &stretch.length;
                passed > skipped.into()
            });
            description
        })
    }

    pub(super) fn term(&self, host: &mut dyn Host, index: usize) -> Result<Form> {
        Ok(self.items.item(host, &index.into())?.unwrap_or(Form::ZERO))
    }

    /// The positions that the player reaches in this round, in order of the index chosen.
    pub(super) fn positions(
        self: Rc<Self>,
        host: &mut dyn Host,
        player: Player,
        round: usize,
    ) -> Result<Vec<Form>> {
        let terms = self.first_terms(host, round + 1)?;
        let heads = moves_in_prefixes(host, &terms, 1, player)?;
        heads.into_iter().map(|head| Position::form(host, &self, player, head)).collect()
    }
}

/// The terms after each of the player's moves in them that belongs to this round.
fn moves_in(
    host: &mut dyn Host,
    terms: &[Form],
    player: Player,
    round: usize,
) -> Result<Vec<Vec<Form>>> {
    let mut results = Vec::new();
    for (index, term) in terms.iter().enumerate() {
        for option in term.options_in_round(host, player, round)? {
            host.budget().reserve(((results.len() + 1) * terms.len()) as u64, size_of::<Form>())?;
            results.push([&terms[..index], &[option], &terms[index + 1..]].concat());
        }
    }
    Ok(results)
}

/// The same for each prefix from the `shortest` up. A prefix joins one round after the one before it,
/// so that terms with infinitely many options hold nothing back.
fn moves_in_prefixes(
    host: &mut dyn Host,
    terms: &[Form],
    shortest: usize,
    player: Player,
) -> Result<Vec<Vec<Form>>> {
    let mut results = Vec::new();
    for length in shortest..=terms.len() {
        results.extend(moves_in(host, &terms[..length], player, terms.len() - length)?);
    }
    Ok(results)
}

impl Position {
    /// If the other player has no move in any later term, he gains nothing by taking it in, and the
    /// position equals its head.
    pub fn form(
        host: &mut dyn Host,
        series: &Rc<Series>,
        chooser: Player,
        head: Vec<Form>,
    ) -> Result<Form> {
        let position =
            Rc::new(Self { series: series.clone(), chooser, head, value: OnceCell::new() });
        if let Some(later) = series.terms_after(position.head.len())
            && !position.head.iter().any(|term| term.is_lazy(host.store()))
            && has_only_ordinals(host, &later, chooser)?
        {
            let value = Form::sum_of(host.store(), &position.head)?.value(host)?;
            return Form::solved(host.store(), position, value);
        }
        Form::lazy(host.store(), position)
    }

    /// The head and the next `count` terms.
    fn extended(&self, host: &mut dyn Host, count: usize) -> Result<Vec<Form>> {
        let mut terms = self.series.first_terms(host, self.head.len() + count)?;
        terms[..self.head.len()].copy_from_slice(&self.head);
        Ok(terms)
    }

    /// The moves in the head that leave the second index open.
    fn waiting_moves(
        &self,
        host: &mut dyn Host,
        player: Player,
        round: usize,
    ) -> Result<Vec<Form>> {
        let heads = moves_in(host, &self.head, player, round)?;
        heads.into_iter().map(|head| Self::form(host, &self.series, self.chooser, head)).collect()
    }

    /// A term as it now stands: in the head, or else as the series has it.
    pub fn term(&self, host: &mut dyn Host, index: usize) -> Result<Form> {
        self.head.get(index).map_or_else(|| self.series.term(host, index), |&term| Ok(term))
    }

    /// The head and the later terms, as the player sees them.
    fn seen_by(&self, host: &mut dyn Host, player: Player) -> Result<(Vec<Form>, Terms)> {
        let description = self.series.description.as_ref().ok_or_else(|| self.undecided())?;
        let later = description.probed(host, self.head.len(), |_, term, _| Ok(term.clone()))?;
        let later = Terms::new(host, later)?;
        let head = self
            .head
            .iter()
            .map(|term| term.signed(host.store(), player))
            .collect::<Result<_>>()?;
        Ok((head, if player == Player::Left { later } else { later.negated(host)? }))
    }

    /// The value, if a theorem gives it.
    pub fn solve(&self, host: &mut dyn Host) -> Result<Option<Game>> {
        if let Some(&value) = self.value.get() {
            return Ok(value);
        }
        let waiter = self.chooser.opponent();
        let value = attempt(host, |host| {
            let (head, later) = self.seen_by(host, waiter)?;
            let mirrored = later.negated(host)?;
            let value = match self.series.summation {
                _ if are_nonnegative(host, &mirrored.description)? => {
                    Some(Form::sum_of(host.store(), &head)?.value(host)?)
                }
                Summation::Invariant => position_value::invariant(host, &head, &later)?,
                _ => position_value::ordinary(host, &head, &later)?,
            };
            value.map(|value| host.store().games.signed(waiter, value)).transpose()
        })?;
        Ok(*self.value.get_or_init(|| value.flatten()))
    }

    /// Whether the chooser provably wins going second: she does if she wins each sum that can be chosen.
    /// That fails in an invariant sum, where her opponent may put off the choice.
    pub fn is_won_by_chooser(&self, host: &mut dyn Host) -> Result<bool> {
        if self.series.summation != Summation::Ordinary {
            return Ok(false);
        }
        let is_won = attempt(host, |host| {
            let (head, later) = self.seen_by(host, self.chooser)?;
            let head = Form::sum_of(host.store(), &head)?.value(host)?;
            let description = later.values(host)?.description.after(&[head.into()]);
            is_always_nonnegative(host, &Terms { description })
        });
        Ok(is_won? == Some(true))
    }

    pub fn undecided(&self) -> Error {
        Error::undecided("no rule gives the value of this position of a series").with_note(format!(
            "it is known to be {} each partial sum that reaches index {}",
            ["<=", ">="][self.chooser],
            self.head.len() - 1,
        ))
    }
}

/// The result of some work, unless it is undecided or long.
fn attempt<T>(
    host: &mut dyn Host,
    work: impl FnOnce(&mut dyn Host) -> Result<T>,
) -> Result<Option<T>> {
    match within_steps(host, MOST_STEPS, work) {
        Err(error) if error.kind() != ErrorKind::Limit => Ok(None),
        result => result,
    }
}

impl Lazy for Position {
    super::answers::answers_by_bounds!();

    fn moves(&self, host: &mut dyn Host, player: Player) -> Result<Vec<Form>> {
        if self.is_endless(host, player)? {
            Err(endless_form())
        } else if player == self.chooser {
            self.waiting_moves(host, player, 0)
        } else {
            Ok(Vec::new())
        }
    }

    fn is_endless(&self, host: &mut dyn Host, player: Player) -> Result<bool> {
        if player == self.chooser {
            return Ok(!every(&self.head, |term| Ok(!term.is_endless(host, player)?))?);
        }
        Ok(!every(&self.head, |term| Ok(!term.has_move(host, player)?))?
            || self.series.has_move(host, player, self.head.len())?)
    }

    fn round(self: Rc<Self>, host: &mut dyn Host, player: Player, n: usize) -> Result<Vec<Form>> {
        if player == self.chooser {
            return self.waiting_moves(host, player, n);
        }
        let waits = self.series.summation == Summation::Invariant;
        let mut options = if waits { self.waiting_moves(host, player, n)? } else { Vec::new() };
        let terms = self.extended(host, n)?;
        let sums = moves_in_prefixes(host, &terms, self.head.len(), player)?;
        for terms in sums {
            options.push(Form::sum_of(host.store(), &terms)?);
        }
        Ok(options)
    }

    fn value(&self, host: &mut dyn Host) -> Result<Option<Game>> {
        self.solve(host)?.map(Some).ok_or_else(|| self.undecided())
    }

    fn write(&self, host: &mut dyn Host, page: &mut Page) -> Result<()> {
        page.push(&format!("series_position({}, {:?}, [", self.series.text, self.chooser));
        for (index, term) in self.head.iter().enumerate() {
            page.push(if index == 0 { "" } else { ", " });
            term.write_form(host, page)?;
        }
        page.push("])");
        Ok(())
    }

    fn is_same(&self, other: &dyn Lazy) -> bool {
        (other as &dyn std::any::Any).downcast_ref::<Self>().is_some_and(|other| {
            Rc::ptr_eq(&self.series, &other.series)
                && (self.chooser, &self.head) == (other.chooser, &other.head)
        })
    }

    fn digest(&self) -> u64 {
        std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, &self.head)
    }
}
