//! Sets of cells of any size. Those of all but huge boards are a few words that need no allocation.

use std::array::from_fn;
use std::borrow::Cow;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use az::{StrictAs, WrappingAs};
use num_bigint::BigUint;

use super::bits::Bits;

/// Enough for a Go board and one more row.
const WORDS: usize = 6;
const BITS: u32 = 384;

type Words = [u64; WORDS];

#[derive(Clone, PartialEq, Eq)]
pub enum Wide {
    /// The lowest word comes first.
    Few(Words),
    /// It does not fit those.
    Many(BigUint),
}

use Wide::{Few, Many};

impl Wide {
    #[cold]
    fn from_integer(integer: BigUint) -> Self {
        if integer.bits() > BITS.into() { Many(integer) } else { Few(Many(integer).first_words()) }
    }

    #[inline(always)]
    fn first_words(&self) -> Words {
        match self {
            Few(words) => *words,
            Many(integer) => {
                let mut digits = integer.iter_u64_digits();
                from_fn(|_| digits.next().unwrap_or(0))
            }
        }
    }

    #[cold]
    fn integer(&self) -> Cow<'_, BigUint> {
        match self {
            Few(words) => {
                let halves = words.map(|word| [word.wrapping_as(), (word >> 32) as u32]);
                Cow::Owned(BigUint::from_slice(halves.as_flattened()))
            }
            Many(integer) => Cow::Borrowed(integer),
        }
    }

    /// `is_few` says that the result has no bit beyond the first words.
    #[inline(always)]
    fn combined(
        &self,
        other: &Self,
        is_few: bool,
        words: impl Fn(u64, u64) -> u64,
        integers: fn(&BigUint, &BigUint) -> BigUint,
    ) -> Self {
        if !is_few {
            return Self::from_integer(integers(&self.integer(), &other.integer()));
        }
        let (a, b) = (self.first_words(), other.first_words());
        Few(from_fn(|index| words(a[index], b[index])))
    }

    fn is_few(&self) -> bool {
        matches!(self, Few(_))
    }

    /// The words, if they stay few when they are raised so many places.
    #[inline(always)]
    fn with_room(&self, places: u32) -> Option<&Words> {
        if let Few(words) = self
            && self.end() + places <= BITS
        {
            Some(words)
        } else {
            None
        }
    }
}

/// The words from this bit on, where the given ones start at the bit `BITS`.
#[inline(always)]
fn window(words: &Words, start: u32) -> Wide {
    let mut padded = [0; 3 * WORDS + 1];
    padded[WORDS..2 * WORDS].copy_from_slice(words);
    let (from, shift) = (&padded[start as usize / 64..][..=WORDS], start % 64);
    Few(from_fn(|index| from[index] >> shift | from[index + 1] << 1 << (63 - shift)))
}

impl Bits for Wide {
    const IS_WIDE: bool = true;

    fn from_word(word: u64) -> Self {
        Few(from_fn(|index| if index == 0 { word } else { 0 }))
    }

    fn word(&self) -> u64 {
        self.first_words()[0]
    }

    fn below(end: u32) -> Self {
        match BITS.checked_sub(end) {
            Some(above) => window(&[u64::MAX; WORDS], BITS + above),
            None => Many((BigUint::from(1_u8) << end) - 1_u8),
        }
    }

    fn first_column(stride: u32, rows: u32) -> Self {
        (0..rows).rev().fold(Self::default(), |column, row| column.with(row * stride))
    }

    fn and(&self, other: &Self) -> Self {
        self.combined(other, self.is_few() || other.is_few(), |a, b| a & b, |a, b| a & b)
    }

    fn or(&self, other: &Self) -> Self {
        self.combined(other, self.is_few() && other.is_few(), |a, b| a | b, |a, b| a | b)
    }

    fn without(&self, other: &Self) -> Self {
        self.combined(other, self.is_few(), |a, b| a & !b, |a, b| (a & b) ^ a)
    }

    fn plus(&self, other: &Self) -> Self {
        let (Some(a), Some(b), mut carry) = (self.with_room(1), other.with_room(1), false) else {
            return Self::from_integer(&*self.integer() + &*other.integer());
        };
        Few(from_fn(|index| {
            let sum;
            (sum, carry) = a[index].carrying_add(b[index], carry);
            sum
        }))
    }

    fn times(&self, other: &Self) -> Self {
        let (Some(a), Few(b)) = (self.with_room(other.end()), other) else {
            return Self::from_integer(&*self.integer() * &*other.integer());
        };
        let mut product = [0; WORDS];
        for (place, &factor) in a.iter().enumerate().filter(|it| *it.1 != 0) {
            let mut carry = 0;
            for (sum, word) in product[place..].iter_mut().zip(b) {
                (*sum, carry) = word.carrying_mul_add(factor, *sum, carry);
            }
        }
        Few(product)
    }

    fn raised(&self, places: u32) -> Self {
        match self.with_room(places) {
            _ if self.is_empty() => Self::default(),
            Some(words) => window(words, BITS - places),
            None => Self::from_integer(&*self.integer() << places),
        }
    }

    fn lowered(&self, places: u32) -> Self {
        match self {
            Few(words) => window(words, BITS + places.min(BITS)),
            Many(integer) => Self::from_integer(integer >> places),
        }
    }

    fn reversed(&self, end: u32) -> Self {
        if self.is_empty() {
            return Self::default();
        } else if let (Few(words), ..=BITS) = (self, end) {
            return window(
                &from_fn(|index| words[WORDS - 1 - index].reverse_bits()),
                2 * BITS - end,
            );
        }
        let mut digits = self.integer().to_u32_digits();
        digits.resize(end.div_ceil(32) as usize, 0);
        let whole = BigUint::new(digits.into_iter().rev().map(u32::reverse_bits).collect());
        Self::from_integer(whole >> (end.next_multiple_of(32) - end))
    }

    fn count(&self) -> u32 {
        match self {
            Few(words) => words.iter().map(|word| word.count_ones()).sum(),
            Many(integer) => integer.count_ones().strict_as(),
        }
    }

    fn start(&self) -> u32 {
        match self {
            Few(words) => (0..)
                .zip(words)
                .find(|it| *it.1 != 0)
                .map_or(0, |(place, word)| 64 * place + word.trailing_zeros()),
            Many(integer) => integer.trailing_zeros().unwrap_or(0).strict_as(),
        }
    }

    #[inline]
    fn end(&self) -> u32 {
        match self {
            Few(words) => {
                let top = words.iter().rposition(|&word| word != 0);
                top.map_or(0, |place| 64 * place.wrapping_as::<u32>() + words[place].ilog2() + 1)
            }
            Many(integer) => integer.bits().strict_as(),
        }
    }

    #[inline]
    fn is_empty(&self) -> bool {
        matches!(self, Few(words) if words.iter().fold(0, |all, word| all | word) == 0)
    }

    fn single(index: u32) -> Self {
        Self::default().with(index)
    }

    fn has(&self, index: u32) -> bool {
        match self {
            Few(words) => {
                words.get(index as usize / 64).is_some_and(|word| word >> (index % 64) & 1 == 1)
            }
            Many(integer) => integer.bit(index.into()),
        }
    }

    fn with(mut self, index: u32) -> Self {
        match &mut self {
            Few(words) if index < BITS => words[index as usize / 64] |= 1 << (index % 64),
            Few(_) => return Many(self.integer().into_owned()).with(index),
            Many(integer) => integer.set_bit(index.into(), true),
        }
        self
    }
}

impl Default for Wide {
    fn default() -> Self {
        Few([0; WORDS])
    }
}

/// As integers.
impl Ord for Wide {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Few(a), Few(b)) => a.iter().rev().cmp(b.iter().rev()),
            (Many(a), Many(b)) => a.cmp(b),
            _ => other.is_few().cmp(&self.is_few()),
        }
    }
}

impl PartialOrd for Wide {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Wide {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let length = self.end().div_ceil(64);
        state.write_u32(length);
        match self {
            Few(words) => words[..length as usize].iter().for_each(|&word| state.write_u64(word)),
            Many(integer) => integer.iter_u64_digits().for_each(|word| state.write_u64(word)),
        }
    }
}

#[cfg(test)]
#[test]
fn sets_agree_with_integers_on_each_side_of_the_limit() {
    let lengths = [0_u32, 1, 63, 64, 65, 190, 194, 320, 383, 384, 385, 500];
    let integer = |length: u32| -> BigUint {
        (BigUint::from(3_u8).pow(400) % (BigUint::from(1_u8) << length))
            | (BigUint::from(1_u8) << length >> 1)
    };
    for (m, n) in lengths.into_iter().flat_map(|m| lengths.map(|n| (m, n))) {
        let (x, y) = (integer(m), integer(n));
        let [a, b] = [x.clone(), y.clone()].map(Wide::from_integer);
        let mirrored = (0..m)
            .filter(|&bit| a.has(bit))
            .fold(Wide::default(), |all, bit| all.with(m + n - 1 - bit));
        let found = [
            a.and(&b),
            a.or(&b),
            a.without(&b),
            a.plus(&b),
            a.times(&b),
            a.raised(n),
            a.lowered(n),
            Wide::below(n),
        ];
        let expected = [
            &x & &y,
            &x | &y,
            (&x & &y) ^ &x,
            &x + &y,
            &x * &y,
            &x << n,
            &x >> n,
            (BigUint::from(1_u8) << n) - 1_u8,
        ];
        assert!(
            found == expected.map(Wide::from_integer) && a.reversed(m + n) == mirrored,
            "{m}, {n}"
        );
        assert_eq!((a.end(), a.count().into(), a.cmp(&b)), (m, x.count_ones(), x.cmp(&y)));
        assert_eq!(a.raised(n).start(), if m == 0 { 0 } else { n + a.start() });
    }
}
