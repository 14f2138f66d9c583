//! Fibonacci Nim: one heap, from which a move takes at most twice as much as the move before.

use std::iter::successors;
use std::rc::Rc;

use az::SaturatingAs;
use cgt_runtime::automatic::Tuple;
use cgt_runtime::form::Diagram;
use cgt_runtime::ruleset::{Pure, Ruleset, position};
use cgt_runtime::short::{Game, Page};
use cgt_runtime::theorem::OnHeaps;
use cgt_runtime::{Budget, Form, Host, Outcome, Player, Result, Store};

use super::{Arithmetic, afford, nimber};

pub fn fibonacci_nim(store: &mut Store, size: u64, most: u64) -> Result<Form> {
    position(store, &FibonacciNim, Heap::new(size, most))
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct FibonacciNim;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Heap {
    size: u64,
    most: u64,
}

impl Heap {
    fn new(size: u64, most: u64) -> Self {
        Self { size, most: most.min(size) }
    }

    fn after(&self, taken: u64) -> Self {
        Self::new(self.size - taken, taken.saturating_mul(2))
    }

    /// The size, and what is left as each term of its Zeckendorf sum is taken away, largest first.
    fn tails(&self) -> Vec<u64> {
        let largest_term = |size: u64| {
            let terms = successors(Some((1_u64, 1_u64)), |&(a, b)| Some((b, a.checked_add(b)?)));
            terms.map(|(_, term)| term).take_while(|&term| term <= size).last()
        };
        let tails = successors(Some(self.size), |&size| Some(size - largest_term(size)?));
        tails.filter(|&tail| tail > 0).collect()
    }

    /// Whinihan: the mover loses just when she cannot take the least term.
    fn is_lost(&self) -> bool {
        self.tails().last().is_none_or(|&term| self.most < term)
    }
}

impl Ruleset for FibonacciNim {
    type Position = Heap;
    const PURE: Option<Pure<Self>> = Pure::YES;

    fn moves(
        &self,
        host: &mut dyn Host,
        heap: &Heap,
        _: Player,
        options: &mut Vec<Heap>,
    ) -> Result<()> {
        afford(host.budget(), heap.most, 1)?;
        options.extend((1..=heap.most).map(|taken| heap.after(taken)));
        Ok(())
    }

    fn write(&self, _: &mut dyn Host, &Heap { size, most }: &Heap, page: &mut Page) -> Result<()> {
        let call = if most == size.saturating_sub(1) {
            format!("fibonacci_nim({size})")
        } else {
            format!("fibonacci_nim({size}, {most})")
        };
        page.push(&call);
        Ok(())
    }

    fn diagram(&self, _: &mut dyn Host, heap: &Heap) -> Result<Option<Diagram>> {
        Ok(Diagram::heaps(&[heap.size]))
    }

    fn on_heaps(&self, heap: &Heap) -> Option<(Rc<dyn OnHeaps>, Tuple)> {
        Arithmetic::FibonacciNim.with(&[heap.size, heap.most])
    }

    fn is_impartial(&self, _: &Heap) -> bool {
        true
    }

    fn outcome(&self, _: &mut dyn Host, heap: &Heap, is_misere: bool) -> Result<Option<Outcome>> {
        Ok((!is_misere).then(|| if heap.is_lost() { Outcome::P } else { Outcome::N }))
    }

    /// If what is left is lost, its terms lie clear above those of what was taken. So a winning move takes
    /// the last few terms.
    fn candidate_moves(&self, heap: &Heap, beside: u64, is_misere: bool) -> Option<Vec<Heap>> {
        let takes = heap.tails().into_iter().rev().filter(|&taken| taken <= heap.most);
        (beside == 0 && !is_misere).then(|| takes.map(|taken| heap.after(taken)).collect())
    }

    /// A large heap from which little may be taken has few followers, and is played.
    fn shortcut(&self, host: &mut dyn Host, heap: &Heap) -> Result<Option<Game>> {
        if heap.is_lost() {
            return Ok(Some(Game::ZERO));
        }
        let mut values = std::mem::take(host.store().games.cache::<Values>());
        let is_wanted = heap.size <= values.0.len() as u64 || heap.most >= heap.size / 64;
        let filled = if is_wanted { values.fill(host.budget(), heap.size) } else { Ok(()) };
        let grundy = filled.map(|()| is_wanted.then(|| values.grundy(heap)));
        *host.store().games.cache() = values;
        grundy?.map(|grundy| nimber(host.store(), grundy.into())).transpose()
    }
}

/// For each size, the Grundy value only grows with the most that may be taken. These are the amounts at which it
/// does, with the values from there on, starting from (0, 0).
#[derive(Default)]
struct Values(Vec<Box<[(u64, u32)]>>);
cgt_runtime::cache!(Values, |it| Self::BYTES * it.0.len());

impl Values {
    const BYTES: usize = 256;

    fn grundy(&self, heap: &Heap) -> u32 {
        let rises = &self.0[heap.size.saturating_as::<usize>()];
        rises.iter().rfind(|rise| rise.0 <= heap.most).map_or(0, |rise| rise.1)
    }

    fn fill(&mut self, budget: &Budget, last: u64) -> Result<()> {
        budget.reserve(last, Self::BYTES)?;
        for size in self.0.len() as u64..=last {
            (0..=size / 32).try_for_each(|_| budget.tick())?;
            let (heap, mut rises) = (Heap::new(size, size), vec![(0, 0)]);
            let (mut seen, mut mex) = (vec![false; 2], 0_u32);
            for taken in 1..=size {
                let option = self.grundy(&heap.after(taken)) as usize;
                seen.resize(seen.len().max(option + 2), false);
                seen[option] = true;
                if option == mex as usize {
                    mex = (mex..).find(|&value| !seen[value as usize]).unwrap_or(mex);
                    rises.push((taken, mex));
                }
            }
            self.0.push(rises.into());
        }
        Ok(())
    }
}

#[cfg(test)]
#[test]
fn zeckendorf_sums_agree_with_plain_play() {
    for n in 0..150 {
        crate::plain::assert_agrees(&FibonacciNim, &Heap::new(n / 6, n % 6));
    }
}
