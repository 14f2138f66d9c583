//! The Grundy values of all the bars that fit inside one. A bar is the lengths of its rows, and its *rank* is its
//! place among those bars in the order of a dictionary. A bite lowers the rank, so the values are found in that order.

use az::StrictAs;
use cgt_runtime::{Budget, Result, Store};

/// The value of a bar that has its poisoned square.
pub fn grundy(store: &mut Store, rows: &[usize]) -> Result<u16> {
    let mut table = std::mem::take(store.games.cache::<Table>());
    let grundy = table.get(rows).map_or_else(|| table.solve(store.budget(), rows), Ok);
    *store.games.cache() = table;
    grundy
}

#[derive(Default)]
struct Table {
    /// For each row and each length up to its own and one more, in how many ways that row can be shorter and those
    /// below it be chosen. The rank of a bar is the sum of these for its rows.
    shorter: Vec<Vec<usize>>,
    /// By rank, as far as they are known.
    values: Vec<u16>,
    /// The bar whose value is next.
    next: Vec<usize>,
    /// The table before this one, from which values are copied until this one is full.
    earlier: Option<Box<Table>>,
}

cgt_runtime::cache!(Table, |it| 2 * it.values.capacity()
    + it.earlier.as_ref().map_or(0, |it| it.bytes()));

impl Table {
    fn new(budget: &Budget, rows: &[usize]) -> Result<Self> {
        let mut shorter: Vec<Vec<usize>> = Vec::new();
        for &length in rows.iter().rev() {
            let rests = |length: usize| {
                shorter.last().map_or(1, |below| below[(length + 1).min(below.len() - 1)])
            };
            let mut counts = vec![0_usize];
            (0..=length)
                .for_each(|length| counts.push(counts[length].saturating_add(rests(length))));
            shorter.push(counts);
        }
        shorter.reverse();
        budget.reserve(shorter[0][rows[0] + 1] as u64, 4 * size_of::<u16>())?;
        Ok(Self { shorter, next: vec![0; rows.len()], ..Self::default() })
    }

    fn lengths(&self) -> impl Iterator<Item = usize> {
        self.shorter.iter().map(|counts| counts.len() - 2)
    }

    fn get(&self, rows: &[usize]) -> Option<u16> {
        let part = |(row, &length): (usize, &usize)| match length {
            0 => Some(0),
            _ => self.shorter.get(row)?.get(length..length + 2).map(|counts| counts[0]),
        };
        self.values.get(rows.iter().enumerate().map(part).sum::<Option<usize>>()?).copied()
    }

    /// Fills in the table of this bar. If it is stopped, it can go on later.
    fn solve(&mut self, budget: &Budget, rows: &[usize]) -> Result<u16> {
        if !self.lengths().eq(rows.iter().copied()) {
            let earlier =
                Self { earlier: None, ..std::mem::replace(self, Self::new(budget, rows)?) };
            self.earlier = Some(Box::new(earlier));
        }
        // For each column, by how much a bite there lowers the rank. For each value, the last rank with such an option.
        let (mut drops, mut seen) =
            (vec![0; rows[0]], vec![usize::MAX; rows.iter().sum::<usize>() + 1]);
        loop {
            (0..=self.next.iter().sum::<usize>() / 8).try_for_each(|_| budget.tick())?;
            budget.gauge().count_position();
            let known = self.earlier.as_ref().and_then(|earlier| earlier.get(&self.next));
            let value = known.unwrap_or_else(|| self.mex(&mut drops, &mut seen));
            self.values.push(value);
            let most = |row: usize| {
                rows[row].min(row.checked_sub(1).map_or(usize::MAX, |above| self.next[above]))
            };
            let Some(row) = (0..rows.len()).rfind(|&row| self.next[row] < most(row)) else {
                self.earlier = None;
                return Ok(value);
            };
            self.next[row] += 1;
            self.next[row + 1..].fill(0);
        }
    }

    fn mex(&self, drops: &mut [usize], seen: &mut [usize]) -> u16 {
        let rank = self.values.len();
        drops[..self.next[0]].fill(0);
        for (row, (&length, counts)) in self.next.iter().zip(&self.shorter).enumerate().rev() {
            // The first square of the first row is poisoned.
            for (drop, shorter) in
                drops[..length].iter_mut().zip(counts).skip(usize::from(row == 0))
            {
                *drop += counts[length] - shorter;
                seen[usize::from(self.values[rank - *drop])] = rank;
            }
        }
        seen.iter().take_while(|&&last| last == rank).count().strict_as()
    }
}
