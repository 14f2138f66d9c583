//! The Grundy values of the heaps of a take-and-break game, and the search for their period.

use az::StrictAs;
use cgt_runtime::ruleset::{Period, Theorem, table};
use cgt_runtime::store::budget::within_steps;
use cgt_runtime::{Budget, Error, Result, Store};
use smallvec::SmallVec;

use super::code::{Code, Remains, each_count};
use super::digit::{MANY, Sizes};
use super::knapsack::Knapsack;
use super::nim_sums::Seen;
use super::sparse_space::{Breaks, SparseSpace};
use super::{hold_values, is_checkpoint, saltus};

/// A heap this far beyond the known values is reached one by one only if few heaps are rare.
const FAR: u64 = 1 << 24;
const FEW_RARE: u64 = 1 << 12;

/// How long the search for a period goes on.
#[derive(Clone, Copy)]
pub enum Effort {
    UpTo(usize),
    /// A second or two.
    Short,
    /// Longer, if the values come quickly.
    Long,
}

pub fn grundy(store: &mut Store, code: &Code, heap: u64) -> Result<u64> {
    let shared = table::<_, Sequence>(&mut store.games, code);
    if heap >= FAR + shared.borrow().space.values.len() as u64
        && let Err(error) = period(store, code, Effort::Long)
        && (!shared.borrow().is_quick(code) || hold_values(store.budget(), heap).is_err())
    {
        return Err(error);
    }
    let sequence = &mut *shared.borrow_mut();
    let task = store.budget().gauge().begin(heap);
    while sequence.proof.is_none() && sequence.space.values.len() as u64 <= heap {
        task.iter().for_each(|task| task.set_done(sequence.space.values.len() as u64));
        sequence.grow(store, code)?;
    }
    let Some((period, _)) = sequence.proof else {
        return Ok(sequence.space.values[heap.strict_as::<usize>()].into());
    };
    let (place, periods) = period.reduce(heap);
    let value =
        u128::from(periods) * u128::from(period.saltus) + u128::from(sequence.space.values[place]);
    i64::try_from(value)
        .map(i64::unsigned_abs)
        .map_err(|_| Error::limit("the limit for this Grundy value is 2^63 - 1"))
}

pub fn period(store: &mut Store, code: &Code, effort: Effort) -> Result<(Period, Theorem)> {
    if code.reach().is_none() && !saltus::applies(code) {
        let why =
            "no theorem proves a period where a move leaves equal heaps or any number of heaps";
        return Err(Error::undecided(format!("{why}, or unequal ones in an endless code")));
    }
    let sequence = table::<_, Sequence>(&mut store.games, code);
    let sequence = &mut *sequence.borrow_mut();
    while sequence.proof.is_none() && sequence.may_grow(store.budget(), code, effort) {
        sequence.grow(store, code)?;
    }
    sequence.seek_period(store, code)?;
    let last = if let Effort::UpTo(last) = effort { last } else { sequence.space.values.len() - 1 };
    sequence.proof.filter(|&(period, theorem)| theorem.heaps_needed(period) - 1 <= last).ok_or_else(
        || {
            let code = code.text();
            Error::undecided(format!("the heaps up to {last} prove no period for {code}"))
                .with_note(format!("`period(\"{code}\", limit)` searches as far as you ask"))
        },
    )
}

#[derive(Default)]
struct Sequence {
    space: SparseSpace,
    knapsacks: Vec<Knapsack>,
    proof: Option<(Period, Theorem)>,
    /// How many values there were at the last search for a period.
    searched: usize,
    /// The last period that was shown to fail.
    refuted: Option<Period>,
}
cgt_runtime::cache!(Sequence, |it| it.space.bytes()
    + it.knapsacks.iter().map(Knapsack::bytes).sum::<usize>());

/// Room to work in. All the codes share it, since a search may go through thousands of them.
struct Scratch(Box<Seen>);
cgt_runtime::cache!(Scratch, |_| 0);

impl Default for Scratch {
    fn default() -> Self {
        Self(Box::new([false; _]))
    }
}

impl Sequence {
    /// Whether each heap takes little time, however large it is.
    fn is_quick(&self, code: &Code) -> bool {
        code.reach().is_some_and(|it| it.heaps == 2) && (self.space.rare.len() as u64) < FEW_RARE
    }

    fn may_grow(&self, budget: &Budget, code: &Code, effort: Effort) -> bool {
        let (heaps, rare) = (self.space.values.len() as u64, self.space.rare.len() as u64);
        let per_heap = if code.repeating.is_empty() { rare } else { heaps * (rare + 1) };
        let work = heaps
            * (per_heap + self.knapsacks.iter().map(|it| it.cost(self.space.bound)).sum::<u64>());
        match effort {
            Effort::UpTo(last) => heaps <= last as u64,
            _ if heaps < 1 << 20 && work < 1 << 30 => true,
            Effort::Short => false,
            Effort::Long if !self.knapsacks.is_empty() => work < 1 << 33,
            Effort::Long => {
                self.is_quick(code)
                    && rare < 256
                    && heaps < 3 << 23
                    && hold_values(budget, 2 * heaps).is_ok()
            }
        }
    }

    fn grow(&mut self, store: &mut Store, code: &Code) -> Result<()> {
        let heap = self.space.values.len();
        if heap > 0 && is_checkpoint(heap) {
            hold_values(store.budget(), heap as u64)?;
            self.seek_period(store, code)?;
            if self.proof.is_some() {
                return Ok(());
            }
        }
        store.budget().tick()?;
        store.budget().gauge().count_position();
        if heap == 0 {
            self.knapsacks = knapsacks(code);
        }
        for knapsack in &mut self.knapsacks {
            knapsack.fill(store.budget(), &self.space.values, heap + code.added)?;
        }
        let Scratch(seen) = store.games.cache();
        let value = u16::try_from(self.next_value(code, seen)?);
        let limit = |_| Error::limit(format!("the limit for these Grundy values is {}", u16::MAX));
        self.space.push(value.map_err(limit)?);
        Ok(())
    }

    fn next_value(&self, code: &Code, seen: &mut Seen) -> Result<usize> {
        let (values, mut pending) = (&self.space.values, SmallVec::<[Breaks; 4]>::new());
        self.space.clear(seen);
        code.remains(values.len() as u64, |remains| {
            match remains {
                Remains::Whole(rest) => seen[usize::from(values[rest.strict_as::<usize>()])] = true,
                Remains::Pair { total, most } => {
                    pending.push(Breaks {
                        total: total.strict_as::<usize>(),
                        smaller: 1..most.strict_as::<usize>() + 1,
                    });
                }
                Remains::Several { total, counts, sizes: Sizes::Equal } => {
                    for count in each_count(counts, total).filter(|count| total % count == 0) {
                        seen[usize::from(values[(total / count).strict_as::<usize>()])
                            * (count % 2) as usize] = true;
                    }
                }
                Remains::Several { total, counts, sizes } => {
                    let knapsacks = self.knapsacks.iter().filter(|it| it.sizes == sizes);
                    knapsacks
                        .flat_map(|it| it.values(total.strict_as::<usize>(), counts))
                        .for_each(|it| seen[it] = true);
                }
            }
            Ok(())
        })?;
        Ok(self.space.mex(&pending, seen))
    }

    fn seek_period(&mut self, store: &mut Store, code: &Code) -> Result<()> {
        let values = &self.space.values;
        if self.proof.is_some() || self.searched == values.len() {
            return Ok(());
        }
        if let Some(theorem) = code.reach().map(Theorem::GuySmith) {
            self.proof = theorem.apply(values).map(|period| (period, theorem));
        }
        // Austin: a finite octal game has no saltus.
        if self.proof.is_none()
            && saltus::applies(code)
            && code.reach().is_none_or(|it| it.heaps > 2)
        {
            if let Some(theorem) = code.all_but().map(|most| Theorem::Window(2 * most + 1)) {
                let steps =
                    Vec::from_iter(values.windows(2).map(|pair| pair[1].wrapping_sub(pair[0])));
                self.proof =
                    theorem.apply(&steps).and_then(|it| Some((it.with_saltus(values)?, theorem)));
            } else if let Some(period) = Period::apparent_with_saltus(values)
                && self.refuted != Some(period)
            {
                let effort = (values.len() as u64).pow(2).clamp(1 << 16, 1 << 24);
                match within_steps(store, effort, |store| {
                    saltus::holds(store.budget(), code, values, period)
                })? {
                    Some(true) => self.proof = Some((period, Theorem::Automaton)),
                    Some(false) => self.refuted = Some(period),
                    None => {}
                }
            }
        }
        self.searched = values.len();
        Ok(())
    }
}

fn knapsacks(code: &Code) -> Vec<Knapsack> {
    let needed = [Sizes::Any, Sizes::Distinct, Sizes::NotAllEqual]
        .into_iter()
        .filter(|&it| code.counts(it) >= 8);
    let knapsack = |sizes| {
        // The count from which a digit allows all, or else its greatest.
        let last = |counts: u64| match counts.leading_ones() {
            0 => (counts | 8).ilog2(),
            open => (u64::BITS - open).max(3),
        };
        let is_open = code.counts(sizes) >> MANY == 1;
        let digits = code.digits.iter().chain(&*code.repeating).map(|digit| digit.counts(sizes));
        let most =
            digits.map(|counts| last(counts) + u32::from(is_open && counts >> MANY == 0)).max();
        Knapsack::new(sizes, most.unwrap_or(3), is_open)
    };
    needed.map(knapsack).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn by_definition(code: &Code, heaps: u64) -> Vec<u64> {
        let (mut values, budget) = (Vec::<u64>::new(), Budget::default());
        for heap in 0..heaps {
            let mut seen = vec![false; 4096];
            let mut mark = |parts: &[u64]| {
                let sum =
                    parts.iter().fold(0, |sum, &part| sum ^ values[part.strict_as::<usize>()]);
                seen[sum.strict_as::<usize>()] = true;
                Ok(())
            };
            code.remains(heap, |remains| remains.list(&budget, u64::MAX, &mut mark)).unwrap();
            values.push(seen.iter().take_while(|&&seen| seen).count() as u64);
        }
        values
    }

    fn assert_agrees(text: &str, heaps: u64) {
        let (store, code) = (&mut Store::default(), Code::parse(text).unwrap());
        assert!(Code::parse(&code.text()).unwrap() == code, "{text} does not read back");
        let values = Vec::from_iter((0..heaps).map(|heap| grundy(store, &code, heap).unwrap()));
        assert!(values == by_definition(&code, heaps), "{text}");
    }

    #[test]
    fn masks_and_periods_give_the_values_of_the_definition() {
        (0..1024).for_each(|n| assert_agrees(&format!("{}.{:03o}", n / 512 * 4, n % 512), 300));
        for code in ["0.16", "0.56", "0.127", "0.106", "0.104", "0.6", "0.007"] {
            assert_agrees(code, 5000);
        }
        assert_agrees("4!.0", 25_000);
    }

    #[test]
    fn so_do_knapsacks_and_saltuses() {
        for n in 0..256 {
            assert_agrees(&format!("0.{n:02X}"), 160);
            assert_agrees(&format!("{}.{:o}[{:02o}]", n / 128 * 4, n / 64 % 2 * 6, n % 64), 160);
            assert_agrees(&format!("0.{}[3]", format!("{n:08b}").replace('1', "3")), 300);
        }
        let digits =
            ["0", "3", "6!", "F!", "E?", "C=", "P", "*", "*!", "*?", "*=", "{1,4+}", "{2!,3,5?+}"];
        for (first, second) in digits.iter().flat_map(|first| digits.map(|second| (first, second)))
        {
            assert_agrees(&format!("0.{first}{second}"), 32);
        }
        for code in ["80.0", "{4!+}08.3", "{2+}=.0"] {
            assert_agrees(code, 32);
        }
    }
}
