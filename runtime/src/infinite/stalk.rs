//! Hackenbush stalks: edges one on top of another, of any ordinal height.
//!
//! A move cuts an edge, and all above it falls. Without magic edges a stalk is therefore the ordinal
//! sum of its edges, and a stretch of blue and red is a sign expansion (*Winning Ways*, chapter 7).

use std::rc::Rc;

use az::StrictAs;

use crate::form::{Diagram, endless_form};
use crate::number::{Number, Signs, Style, ordinal_add};
pub use crate::print::colour::{Colour, Run};
use crate::ruleset::clicks::{Clicks, Spot, Ways};
use crate::ruleset::{Ruleset, position};
use crate::short::{Game, Games, Page};
use crate::{Budget, Error, Form, Host, Player, Result};

/// Runs from the ground up. None is empty, and neighbours differ in colour.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Stalk(Rc<[Run]>);

impl Stalk {
    pub fn new(runs: impl IntoIterator<Item = Run>, budget: &Budget) -> Result<Self> {
        let mut merged: Vec<Run> = Vec::new();
        for (colour, length) in runs {
            budget.tick()?;
            if !length.is_ordinal() {
                return Err(Error::domain(format!(
                    "expected an ordinal as the length of a run, found {length}"
                )));
            }
            match merged.last_mut() {
                Some((last, total)) if *last == colour => {
                    *total = ordinal_add(total, &length, budget)?;
                }
                _ if length.is_zero() => {}
                _ => merged.push((colour, length)),
            }
        }
        Ok(Self(merged.into()))
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.0
    }

    /// The same form, as a number or a nimber if the colours allow it.
    pub(crate) fn simplest_form(self, host: &mut dyn Host) -> Result<Form> {
        let store = host.store();
        if self.0.iter().all(|(colour, _)| matches!(colour, Colour::Plain(_))) {
            let value = self.ordinal_sum(&mut store.games)?;
            return Form::sign_form(store, store.games.stop(value, Player::Left));
        }
        match self.runs() {
            [(Colour::Green, length)] => Form::nimber(store, length.clone()),
            _ => position(store, &Stalks, self),
        }
    }

    /// What is left after a cut in this run that has `kept` edges of the run below it.
    fn cut(&self, run: usize, kept: Number, budget: &Budget) -> Result<Self> {
        let colour = self.0[run].0;
        let greens = colour.greens_its_support();
        let below = self.0[..run].iter().cloned().chain([(colour, kept)]);
        Self::new(
            below.map(|(old, length)| (if greens { Colour::Green } else { old }, length)),
            budget,
        )
    }

    /// The value of a stalk that has no magic edge.
    fn ordinal_sum(&self, games: &mut Games) -> Result<Game> {
        let sign = |(colour, length): &Run| match colour {
            Colour::Plain(owner) => Some(Signs::Run(*owner, length.clone())),
            _ => None,
        };
        let mut stretches = self.0.chunk_by(|a, b| a.0 != Colour::Green && b.0 != Colour::Green);
        stretches.try_rfold(Game::ZERO, |top, stretch| {
            games.budget.tick()?;
            let base = match stretch.iter().map(sign).collect::<Option<Vec<_>>>() {
                Some(signs) => games.number(Number::from_signs(&signs, &games.budget)?)?,
                None => games.nimber(stretch[0].1.clone())?,
            };
            if top == Game::ZERO { Ok(base) } else { games.canonical_ordinal_sum(base, top) }
        })
    }

    /// One letter for each edge, if the colours are ordinary and the runs are short.
    fn letters(&self) -> Option<String> {
        const LONGEST_RUN: i64 = 20;
        let spell = |(colour, length): &Run| {
            let length = length.to_i64().filter(|&length| length <= LONGEST_RUN)?;
            Some(colour.letter()?.repeat(length.strict_as::<usize>()))
        };
        self.0.iter().map(spell).collect()
    }
}

/// Hackenbush, played on one stalk.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Stalks;

impl Ruleset for Stalks {
    type Position = Stalk;

    fn moves(
        &self,
        host: &mut dyn Host,
        stalk: &Stalk,
        player: Player,
        options: &mut Vec<Stalk>,
    ) -> Result<()> {
        let budget = host.budget();
        for (run, (colour, length)) in stalk.0.iter().enumerate() {
            if colour.may_be_cut(player, false) {
                if !length.is_integer() {
                    return Err(endless_form());
                }
                let count = length.to_i64().unwrap_or(i64::MAX);
                budget.reserve(count as u64, (run + 1) * size_of::<Run>())?;
                for kept in 0..count {
                    options.push(stalk.cut(run, kept.into(), budget)?);
                }
            } else if run + 1 == stalk.0.len() && colour.may_be_cut(player, true) {
                // A run whose length is a limit ordinal has no last edge.
                let kept = length.checked_sub(&Number::ONE, budget)?;
                if kept.is_ordinal() {
                    options.push(stalk.cut(run, kept, budget)?);
                }
            }
        }
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, stalk: &Stalk, page: &mut Page) -> Result<()> {
        let style = if page.style == Style::Latex { Style::Ascii } else { page.style };
        let run = |(colour, length): &Run| match colour.name() {
            name if *length == Number::ONE => format!("{name:?}"),
            name => format!("({name:?}, {})", length.text(style)),
        };
        page.push(&match stalk.letters() {
            Some(letters) => format!("stalk({letters:?})"),
            None => format!("stalk([{}])", stalk.0.iter().map(run).collect::<Vec<_>>().join(", ")),
        });
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, stalk: &Stalk) -> Result<Option<Diagram>> {
        Ok(Some(Diagram::Stalk(stalk.0.to_vec())))
    }

    fn clicks(
        &self,
        _: &mut dyn Host,
        _: &Stalk,
        _: Player,
        options: &[Stalk],
    ) -> Result<Option<Ways>> {
        let height = |stalk: &Stalk| {
            let lengths = stalk.0.iter().map(|(_, length)| usize::try_from(length.to_i64()?).ok());
            lengths.sum::<Option<usize>>()
        };
        Ok(Some(Clicks::one_each(options.iter().map_while(height).map(Spot::Edge))))
    }

    fn is_impartial(&self, stalk: &Stalk) -> bool {
        stalk.0.iter().all(|(colour, _)| colour.is_impartial())
    }

    fn shortcut(&self, host: &mut dyn Host, stalk: &Stalk) -> Result<Option<Game>> {
        if stalk.0.iter().any(|(colour, _)| colour.is_magic()) {
            return Ok(None);
        }
        stalk.ordinal_sum(&mut host.store().games).map(Some)
    }
}
