//! Plain programs, each written for one question, as rivals for `race.py`: `plain NAME A B`.
//! They remember positions in a hash table, and know no more theory than a first attempt would.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1));
    // `cargo bench` runs it with no question.
    let [name, a, b] = &words[..] else { return };
    let [a, b] = [a, b].map(|word| word.parse::<u32>().expect("a size is a number"));
    let (board, memo) = (Board::new(a, b), &mut Memo::default());
    let outcome = |[left, right]: [bool; 2]| {
        ["P", "R", "L", "N"][2 * usize::from(left) + usize::from(right)].to_owned()
    };
    let answer = match name.as_str() {
        "cram" => board.grundy(board.cells, &[1, board.stride], memo).to_string(),
        "node_kayles" => board.grundy(board.cells, &[], memo).to_string(),
        "misere_domineering" => {
            outcome([board.stride, 1].map(|step| board.wins_misere(board.cells, step, memo)))
        }
        "remoteness" => board.remoteness(board.cells, board.stride, memo).to_string(),
        "snort" => outcome([board.wins_snort([board.cells; 2], &mut Memo::default()); 2]),
        "chomp" => chomp((0..a).fold(0, |rows, _| rows << 8 | u64::from(b)), memo).to_string(),
        "octal" => take_and_break(a as usize, b as usize).to_string(),
        _ => panic!("there is no program called {name}"),
    };
    println!("{answer}");
}

type Memo<K = u64> = HashMap<K, u32, BuildHasherDefault<Multiplicative>>;

#[derive(Default)]
struct Multiplicative(u64);

impl Hasher for Multiplicative {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(26);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn remembered<K: Copy + Eq + std::hash::Hash>(
    memo: &mut Memo<K>,
    key: K,
    work: impl FnOnce(&mut Memo<K>) -> u32,
) -> u32 {
    memo.get(&key).copied().unwrap_or_else(|| {
        let result = work(memo);
        memo.insert(key, result);
        result
    })
}

fn each(mut cells: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let first = cells & cells.wrapping_neg();
        cells ^= first;
        (first != 0).then_some(first)
    })
}

/// A rectangle of bits, with a spare one after each row.
struct Board {
    cells: u64,
    stride: u32,
}

impl Board {
    fn new(rows: u32, columns: u32) -> Self {
        let row = !u64::MAX.unbounded_shl(columns);
        Self {
            cells: (0..rows).fold(0, |cells, _| cells.unbounded_shl(columns + 1) | row),
            stride: columns + 1,
        }
    }

    fn around(&self, cells: u64) -> u64 {
        cells | cells << 1 | cells >> 1 | cells << self.stride | cells >> self.stride
    }

    fn dominoes(empty: u64, step: u32) -> impl Iterator<Item = u64> {
        each(empty & empty >> step).map(move |cell| empty ^ cell ^ cell << step)
    }

    /// Cram with dominoes that lie along these steps, or without any, Node Kayles.
    fn grundy(&self, mut empty: u64, steps: &[u32], memo: &mut Memo) -> u32 {
        let mut sum = 0;
        while let Some(mut part) = each(empty).next() {
            while self.around(part) & empty != part {
                part = self.around(part) & empty;
            }
            empty ^= part;
            sum ^= remembered(memo, part >> part.trailing_zeros(), |memo| {
                let taken =
                    each(part).filter(|_| steps.is_empty()).map(|cell| part & !self.around(cell));
                let options =
                    taken.chain(steps.iter().flat_map(|&step| Self::dominoes(part, step)));
                options
                    .fold(0_u64, |seen, option| seen | 1 << self.grundy(option, steps, memo))
                    .trailing_ones()
            });
        }
        sum
    }

    fn wins_misere(&self, empty: u64, step: u32, memo: &mut Memo) -> bool {
        let wins = |memo: &mut Memo| {
            let loses = |option| !self.wins_misere(option, self.stride + 1 - step, memo);
            u32::from(empty & empty >> step == 0 || Self::dominoes(empty, step).any(loses))
        };
        remembered(memo, empty << 1 | u64::from(step == 1), wins) == 1
    }

    fn remoteness(&self, empty: u64, step: u32, memo: &mut Memo) -> u32 {
        remembered(memo, empty << 1 | u64::from(step == 1), |memo| {
            let (mut win, mut loss) = (u32::MAX, 0);
            for option in Self::dominoes(empty, step) {
                match self.remoteness(option, self.stride + 1 - step, memo) + 1 {
                    length if length % 2 == 1 => win = win.min(length),
                    length => loss = loss.max(length),
                }
            }
            if win < u32::MAX { win } else { loss }
        })
    }

    fn wins_snort(&self, [own, other]: [u64; 2], memo: &mut Memo<(u64, u64)>) -> bool {
        let wins = |memo: &mut Memo<_>| {
            u32::from(
                each(own)
                    .any(|cell| !self.wins_snort([other & !self.around(cell), own ^ cell], memo)),
            )
        };
        remembered(memo, (own, other), wins) == 1
    }
}

/// Each byte is the length of a row, from the top.
fn chomp(bar: u64, memo: &mut Memo) -> u32 {
    remembered(memo, bar, |memo| {
        let (rows, mut seen) = (bar.to_le_bytes(), [false; 2048]);
        for (row, &length) in rows.iter().enumerate() {
            for column in u8::from(row == 0)..length {
                let bitten = std::array::from_fn(|other| {
                    if other < row { rows[other] } else { rows[other].min(column) }
                });
                seen[chomp(u64::from_le_bytes(bitten), memo) as usize] = true;
            }
        }
        (0..).find(|&value| !seen[value as usize]).unwrap_or(0)
    })
}

/// A move takes so many counters, and leaves up to two heaps.
fn take_and_break(taken: usize, last: usize) -> u16 {
    let (mut values, mut seen) = (vec![0_u16; taken], vec![0; 1 << 16]);
    for heap in taken..=last {
        let rest = &values[..=heap - taken];
        let pairs = rest.iter().zip(rest.iter().rev()).take(rest.len().div_ceil(2));
        pairs.for_each(|(a, b)| seen[usize::from(a ^ b)] = heap);
        values.push((0..).find(|&value| seen[usize::from(value)] != heap).unwrap_or(0));
    }
    values[last]
}
