//! The codes of take-and-break games (*Winning Ways*, chapter 4).
//!
//! Digit k of a code says how many heaps may remain when k counters are taken from a heap. It is the
//! sum of 1 for none, 2 for one, 4 for two, 8 for three, and so on.

use std::sync::Arc;

use az::StrictAs;
use cgt_runtime::ruleset::Reach;
use cgt_runtime::{Budget, Error, Result};

use super::digit::{Digit, MANY, Sizes};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Code {
    /// The first digit is for a move that adds so many counters.
    pub(super) added: usize,
    pub(super) digits: Arc<[Digit]>,
    /// The digits that follow them again and again.
    pub(super) repeating: Arc<[Digit]>,
}

impl Code {
    pub fn kayles() -> Self {
        Self::octal(&[0, 7, 7], Sizes::Any)
    }

    pub fn dawsons_kayles() -> Self {
        Self::octal(&[0, 0, 7], Sizes::Any)
    }

    pub fn grundys_game() -> Self {
        Self::octal(&[4], Sizes::Distinct)
    }

    fn octal(digits: &[u64], sizes: Sizes) -> Self {
        let digits = digits.iter().map(|&counts| Digit::new(counts, sizes)).collect();
        Self { added: 0, digits, repeating: [].into() }
    }

    /// Reads `0.77`, `.007`, `4!.0`, `0.3F` or, with digits that repeat, `0.1[37]`.
    pub fn parse(text: &str) -> Result<Self> {
        let fault = |why: &str| Error::domain(format!("{text:?} is not an octal code: {why}"));
        let read = |text: &str| -> Result<Vec<Digit>> {
            let mut letters = text.chars().peekable();
            let digits =
                std::iter::from_fn(|| letters.peek().is_some().then(|| Digit::read(&mut letters)));
            digits.map(|digit| digit.map_err(|why| fault(&why))).collect()
        };
        let is_zero = |digit: &Digit| digit.all_counts() == 0;
        let mut counts = text
            .split('{')
            .skip(1)
            .flat_map(|list| list.split('}').take(1))
            .flat_map(|list| list.split(','));
        if counts.any(|count| {
            count.split_whitespace().filter(|it| it.contains(char::is_numeric)).count() > 1
        }) {
            return Err(fault("the counts in braces are parted by commas"));
        }
        let text = text.replace(char::is_whitespace, "");
        let (first, rest) =
            text.split_once('.').ok_or_else(|| fault("it has no point, as \"0.77\" has"))?;
        let mut digits = Vec::from_iter(read(first)?.into_iter().skip_while(is_zero));
        digits.resize(digits.len().max(1), Digit::default());
        let added = digits.len() - 1;
        if digits
            .iter()
            .rev()
            .zip(2..)
            .any(|(it, least)| !is_zero(it) && it.all_counts().trailing_zeros() < least)
        {
            return Err(fault("a digit before the point has to leave smaller heaps, as 4 does"));
        }
        let bracketed = rest.strip_suffix(']').and_then(|rest| rest.split_once('['));
        let (once, repeating) = bracketed.unwrap_or((rest, ""));
        digits.extend(read(once)?);
        let mut repeating = read(repeating)?;
        if repeating.iter().all(is_zero) {
            repeating.clear();
            digits.truncate(digits.iter().rposition(|it| !is_zero(it)).unwrap_or(0).max(added) + 1);
        }
        Ok(Self { added, digits: digits.into(), repeating: repeating.into() })
    }

    pub fn text(&self) -> String {
        let text = |digits: &[Digit]| digits.iter().map(|digit| digit.text()).collect::<String>();
        let (first, rest) = self.digits.split_at(self.added + 1);
        let once = format!("{}.{}", text(first), text(rest));
        match (rest.len(), self.repeating.len()) {
            (0, 0) => once + "0",
            (_, 0) => once,
            _ => format!("{once}[{}]", text(&self.repeating)),
        }
    }

    /// The counts of heaps with such sizes that any move may leave.
    pub(super) fn counts(&self, sizes: Sizes) -> u64 {
        self.digits.iter().chain(&*self.repeating).fold(0, |all, digit| all | digit.counts(sizes))
    }

    /// The bounds on a move, if this is a game that the Guy–Smith theorem covers.
    pub fn reach(&self) -> Option<Reach> {
        let [any, distinct, not_all_equal, equal] = Sizes::ALL.map(|sizes| self.counts(sizes));
        let heaps = (any | distinct | not_all_equal | 4).ilog2();
        (self.repeating.is_empty() && equal == 0 && heaps < MANY).then(|| Reach {
            taken: self.digits.len() - 1 - self.added,
            heaps: heaps as usize,
            is_unequal: distinct | not_all_equal != 0,
        })
    }

    /// If it is an all-but subtraction game, a number beyond which any amount may be taken.
    pub(super) fn all_but(&self) -> Option<usize> {
        let is_nim = |digit: &Digit| *digit == Digit::new(3, Sizes::Any);
        let never_breaks = self.digits.iter().all(|digit| digit.all_counts() < 4);
        (never_breaks && !self.repeating.is_empty() && self.repeating.iter().all(is_nim))
            .then(|| self.digits.len() - 1)
    }

    /// Visits the kinds of move from a heap.
    #[inline]
    pub(super) fn remains(
        &self,
        heap: u64,
        mut visit: impl FnMut(Remains) -> Result<()>,
    ) -> Result<()> {
        let digits = self.digits.iter().chain(self.repeating.iter().cycle());
        for (total, digit) in (0..=heap + self.added as u64).rev().zip(digits) {
            let [any, distinct] = [Sizes::Any, Sizes::Distinct].map(|sizes| digit.counts(sizes));
            if any >> u32::from(total > 0) & 1 == 1 {
                visit(Remains::Whole(total))?;
            }
            let most = total.saturating_sub((any & 4 == 0).into()) / 2;
            if (any | distinct) & 4 != 0 && most > 0 {
                visit(Remains::Pair { total, most })?;
            }
            for sizes in Sizes::ALL {
                let counts = digit.counts(sizes) & if sizes == Sizes::Equal { !3 } else { !7 };
                if counts != 0 {
                    visit(Remains::Several { total, counts, sizes })?;
                }
            }
        }
        Ok(())
    }
}

/// What a move leaves of a heap.
#[derive(Clone, Copy)]
pub enum Remains {
    /// One heap, which may be empty.
    Whole(u64),
    /// Two heaps, of which the smaller has from 1 to `most` counters.
    Pair { total: u64, most: u64 },
    /// Any other break.
    Several { total: u64, counts: u64, sizes: Sizes },
}

pub type Visit<'a> = &'a mut dyn FnMut(&[u64]) -> Result<()>;

impl Remains {
    /// Visits each list of heaps, in increasing order, in which all but the last are at most `widest`.
    pub fn list(self, budget: &Budget, widest: u64, visit: Visit) -> Result<()> {
        let (total, counts, sizes) = match self {
            Self::Whole(rest) => return visit(&[rest]),
            Self::Pair { total, most } => {
                return (1..=most.min(widest)).try_for_each(|part| visit(&[part, total - part]));
            }
            Self::Several { total, counts, sizes } => (total, counts, sizes),
        };
        if counts >> MANY == 1 {
            budget.reserve(total, size_of::<u64>())?;
        }
        for count in each_count(counts, total) {
            budget.tick()?;
            if sizes != Sizes::Equal {
                Partitions { budget, sizes, widest, parts: Vec::new(), visit }
                    .extend(total, count)?;
            } else if total % count == 0 {
                visit(&vec![total / count; count.strict_as::<usize>()])?;
            }
        }
        Ok(())
    }
}

/// The counts in a set, up to a bound.
pub fn each_count(counts: u64, most: u64) -> impl Iterator<Item = u64> {
    let last = if counts >> MANY == 1 { most } else { most.min(MANY.into()) };
    (0..=last).filter(move |&count| counts >> count.min(MANY.into()) & 1 == 1)
}

struct Partitions<'a> {
    budget: &'a Budget,
    sizes: Sizes,
    widest: u64,
    parts: Vec<u64>,
    visit: Visit<'a>,
}

impl Partitions<'_> {
    /// Adds so many more parts with this total, in every way.
    fn extend(&mut self, total: u64, count: u64) -> Result<()> {
        self.budget.tick()?;
        let least =
            self.parts.last().map_or(1, |last| last + u64::from(self.sizes == Sizes::Distinct));
        let range = if count == 1 {
            least.max(total)..=total
        } else {
            least..=self.widest.min(total / count)
        };
        for part in range {
            self.parts.push(part);
            if count > 1 {
                self.extend(total - part, count - 1)?;
            } else if self.sizes != Sizes::NotAllEqual || self.parts[0] < part {
                (self.visit)(&self.parts)?;
            }
            self.parts.pop();
        }
        Ok(())
    }
}
