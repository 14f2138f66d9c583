//! Subtraction games: a move takes from the heap a number of counters that is in the mover's set.
//!
//! A Grundy value or an outcome depends only on the m before it, where m is the largest number in a set.
//! So once a run of m comes back, the sequence repeats for ever.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use az::StrictAs;
use cgt_runtime::Player::{self, Left, Right};
use cgt_runtime::automatic::Tuple;
use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::{
    self, HeapGame, Period, Pure, Reach, Ruleset, Theorem, position, table,
};
use cgt_runtime::short::{Game, Page};
use cgt_runtime::store::AnyCache;
use cgt_runtime::theorem::OnHeaps;
use cgt_runtime::{Error, Form, Host, Outcome, Result, Store};

use super::{Arithmetic, Effort, commas, hold_values, is_checkpoint, nimber};

/// Positive numbers, in increasing order.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Set(pub(super) Arc<[u64]>);

#[derive(Default)]
struct Sequence {
    /// Grundy values; or in a partizan game, a bit for each player who wins going first.
    values: Vec<u32>,
    period: Option<Period>,
}
cgt_runtime::cache!(Sequence, |it| 4 * it.values.capacity());

impl Set {
    pub fn new(mut numbers: Vec<u64>) -> Self {
        debug_assert!(!numbers.contains(&0));
        numbers.sort_unstable();
        numbers.dedup();
        Self(numbers.into())
    }

    fn options(&self, heap: u64) -> impl Iterator<Item = u64> {
        self.0.iter().map_while(move |&taken| heap.checked_sub(taken))
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Subtraction(pub [Set; 2]);

impl Subtraction {
    pub fn impartial(set: Set) -> Self {
        Self([set.clone(), set])
    }

    /// The call that makes a position, as far as its heap.
    pub(super) fn call(&self) -> String {
        match self.0.each_ref().map(|set| commas(&set.0)) {
            [left, right] if left == right => format!("subtraction([{left}], "),
            [left, right] => format!("partizan_subtraction([{left}], [{right}], "),
        }
    }

    fn largest(&self) -> u64 {
        self.0.iter().filter_map(|set| set.0.last().copied()).max().unwrap_or(0)
    }

    fn theorem(&self) -> Theorem {
        Theorem::Window(self.largest().try_into().unwrap_or(usize::MAX))
    }

    /// The period of the outcomes, or else of the Grundy values, which only an impartial game has.
    pub fn period(
        &self,
        store: &mut Store,
        effort: Effort,
        of_outcomes: bool,
    ) -> Result<(Period, Theorem)> {
        let last = if let Effort::UpTo(last) = effort { last as u64 } else { u64::MAX };
        self.term(store, last)?;
        let (sequence, theorem) = (table::<_, Sequence>(&mut store.games, self), self.theorem());
        let Sequence { values, period } = &*sequence.borrow();
        let period = match of_outcomes && self.is_impartial(&0) {
            true => theorem.apply(&Vec::from_iter(values.iter().map(|&grundy| grundy == 0))),
            false => period.or_else(|| theorem.apply(values)),
        };
        let period = period.filter(|&it| theorem.heaps_needed(it) as u64 - 1 <= last);
        Ok((
            period.ok_or_else(|| {
                Error::undecided(format!("the heaps up to {last} prove no period"))
            })?,
            theorem,
        ))
    }

    /// The heap's item in the [`Sequence`].
    pub fn term(&self, store: &mut Store, heap: u64) -> Result<u64> {
        hold_values(store.budget(), heap.min(self.largest()))?;
        let sequence = table::<_, Sequence>(&mut store.games, self);
        let Sequence { values, period } = &mut *sequence.borrow_mut();
        let (mut seen, is_impartial) = (Vec::new(), self.is_impartial(&heap));
        loop {
            if let Some(value) = Period::look_up(*period, values, heap) {
                return Ok(value.into());
            }
            store.budget().tick()?;
            store.budget().gauge().count_position();
            let options = |player: Player| {
                self.0[player]
                    .options(values.len() as u64)
                    .map(|it| values[it.strict_as::<usize>()])
            };
            let value = if is_impartial {
                seen.clear();
                seen.resize(self.0[Left].0.len() + 1, false);
                options(Left).for_each(|value| seen[value as usize] = true);
                seen.iter().take_while(|&&seen| seen).count().strict_as::<u32>()
            } else {
                let wins = |player: Player| {
                    options(player).any(|it| it >> player.opponent() as u32 & 1 == 0)
                };
                u32::from(wins(Left)) | u32::from(wins(Right)) << 1
            };
            values.push(value);
            if is_checkpoint(values.len()) {
                hold_values(store.budget(), values.len() as u64)?;
                *period = self.theorem().apply(values);
            }
        }
    }
}

impl HeapGame for Subtraction {
    fn options(
        &self,
        _: &mut dyn Host,
        heap: u64,
        _: u64,
        visit: &mut dyn FnMut(&[u64]),
    ) -> Result<()> {
        self.0[Left].options(heap).for_each(|rest| visit(&[rest]));
        Ok(())
    }

    fn reach(&self) -> Option<Reach> {
        Some(Reach::octal(self.largest().min(1 << 30) as usize))
    }

    fn start(&self, store: &mut Store, heaps: Vec<u64>) -> Result<Form> {
        position(store, self, heaps[0])
    }

    fn cache(&self, store: &mut Store) -> Rc<RefCell<AnyCache>> {
        table(&mut store.games, self)
    }
}

impl Ruleset for Subtraction {
    type Position = u64;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn moves(
        &self,
        _: &mut dyn Host,
        &heap: &u64,
        player: Player,
        options: &mut Vec<u64>,
    ) -> Result<()> {
        options.extend(self.0[player].options(heap));
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, &heap: &u64) -> Result<Option<Diagram>> {
        Ok(Diagram::heaps(&[heap]))
    }

    fn write(&self, _: &mut dyn Host, heap: &u64, page: &mut Page) -> Result<()> {
        page.push(&format!("{}{heap})", self.call()));
        Ok(())
    }

    fn on_heaps(&self, &heap: &u64) -> Option<(Rc<dyn OnHeaps>, Tuple)> {
        Arithmetic::Subtraction(self.clone()).with(&[heap])
    }

    fn is_impartial(&self, _: &u64) -> bool {
        self.0[Left] == self.0[Right]
    }

    fn heaps(&self, heap: &u64) -> Option<ruleset::Heaps> {
        self.is_impartial(heap).then(|| (Rc::new(self.clone()) as _, vec![*heap]))
    }

    fn shortcut(&self, host: &mut dyn Host, heap: &u64) -> Result<Option<Game>> {
        if !self.is_impartial(heap) {
            return Ok(None);
        }
        let grundy = self.term(host.store(), *heap)?;
        nimber(host.store(), grundy).map(Some)
    }

    fn outcome(&self, host: &mut dyn Host, heap: &u64, is_misere: bool) -> Result<Option<Outcome>> {
        if is_misere || self.is_impartial(heap) {
            return Ok(None);
        }
        let wins = self.term(host.store(), *heap)?;
        let winner =
            |first: Player| if wins >> first as u32 & 1 == 1 { first } else { first.opponent() };
        Ok(Some(Outcome::from_winners(Player::BOTH.map(winner).map(Some))))
    }
}

#[cfg(test)]
#[test]
fn periods_agree_with_plain_play() {
    for bits in 0..128 {
        let set = Set((1..8).filter(|taken| (2 * bits) >> taken & 1 == 1).collect());
        crate::plain::assert_agrees(&Subtraction::impartial(set.clone()), &(70 + bits % 11));
        let other = Set::new(vec![1 + bits % 3, 2 + bits % 5]);
        crate::plain::assert_agrees(&Subtraction([set, other]), &(30 + bits % 11));
    }
}
