//! Sets of cells, as the bits of a machine word or of [more](Wide).

use std::hash::Hash;
use std::iter::from_fn;

use az::WrappingAs;

pub use super::wide::Wide;

pub trait Bits: Clone + Default + Ord + Hash + Send + Sync + 'static {
    /// Whether a set may be larger than a word.
    const IS_WIDE: bool;

    fn from_word(word: u64) -> Self;
    /// The first 64 bits.
    fn word(&self) -> u64;
    /// The bits below `end`.
    fn below(end: u32) -> Self;
    /// Every `stride`-th bit, at least as far as the `rows`-th.
    fn first_column(stride: u32, rows: u32) -> Self;

    fn and(&self, other: &Self) -> Self;
    fn or(&self, other: &Self) -> Self;
    fn without(&self, other: &Self) -> Self;
    /// The sum as integers, which has to fit.
    fn plus(&self, other: &Self) -> Self;
    /// The product as integers, which has to fit.
    fn times(&self, other: &Self) -> Self;
    fn raised(&self, places: u32) -> Self;
    fn lowered(&self, places: u32) -> Self;
    /// The bits below `end`, in the opposite order.
    fn reversed(&self, end: u32) -> Self;

    fn count(&self) -> u32;
    /// The index of the lowest bit of a set that has one.
    fn start(&self) -> u32;
    /// One more than the index of the highest bit.
    fn end(&self) -> u32;

    #[inline]
    fn single(index: u32) -> Self {
        Self::from_word(1).raised(index)
    }

    #[inline]
    fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    #[inline]
    fn meets(&self, other: &Self) -> bool {
        !self.and(other).is_empty()
    }

    #[inline]
    fn has(&self, index: u32) -> bool {
        self.meets(&Self::single(index))
    }

    #[inline]
    fn with(self, index: u32) -> Self {
        self.or(&Self::single(index))
    }

    /// The indices of the bits, highest first.
    #[inline]
    fn downwards(mut self) -> impl Iterator<Item = u32> {
        from_fn(move || {
            self.end().checked_sub(1).inspect(|&top| self = self.without(&Self::single(top)))
        })
    }

    /// The lowest bit, if there is one.
    #[inline]
    fn first(&self) -> Option<Self> {
        (!self.is_empty()).then(|| Self::single(self.start()))
    }

    /// Each bit, as a set of its own.
    #[inline]
    fn cells(mut self) -> impl Iterator<Item = Self> {
        from_fn(move || self.first().inspect(|cell| self = self.without(cell)))
    }
}

/// It is aligned to four bytes, so that a table of boards holds no padding.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(Rust, packed(4))]
pub struct Word<T: Copy = u64>(T);

macro_rules! words {
    ($($word:ty),*) => {$(
        impl Bits for Word<$word> {
            const IS_WIDE: bool = false;

            #[inline]
            fn from_word(word: u64) -> Self {
                Self(word.wrapping_as())
            }

            #[inline]
            fn word(&self) -> u64 {
                self.0.wrapping_as::<u64>()
            }

            #[inline]
            fn below(end: u32) -> Self {
                Self(!<$word>::MAX.unbounded_shl(end))
            }

            #[inline]
            fn first_column(stride: u32, _: u32) -> Self {
                static COLUMNS: [$word; <$word>::BITS as usize + 1] = {
                    let (mut columns, mut cell) = ([0; _], 0);
                    while cell < <$word>::BITS * <$word>::BITS {
                        let (stride, row) = (cell / <$word>::BITS + 1, cell % <$word>::BITS);
                        columns[stride as usize] |= (1 as $word).unbounded_shl(stride * row);
                        cell += 1;
                    }
                    columns
                };
                Self(COLUMNS[stride as usize])
            }

            #[inline]
            fn and(&self, other: &Self) -> Self {
                Self(self.0 & other.0)
            }

            #[inline]
            fn or(&self, other: &Self) -> Self {
                Self(self.0 | other.0)
            }

            #[inline]
            fn without(&self, other: &Self) -> Self {
                Self(self.0 & !other.0)
            }

            #[inline]
            fn plus(&self, other: &Self) -> Self {
                Self(self.0 + other.0)
            }

            #[inline]
            fn times(&self, other: &Self) -> Self {
                Self(self.0 * other.0)
            }

            #[inline]
            fn raised(&self, places: u32) -> Self {
                Self(self.0.unbounded_shl(places))
            }

            #[inline]
            fn lowered(&self, places: u32) -> Self {
                Self(self.0.unbounded_shr(places))
            }

            #[inline]
            fn reversed(&self, end: u32) -> Self {
                Self(self.0.reverse_bits()).lowered(<$word>::BITS - end)
            }

            #[inline]
            fn count(&self) -> u32 {
                self.0.count_ones()
            }

            #[inline]
            fn start(&self) -> u32 {
                self.0.trailing_zeros()
            }

            #[inline]
            fn end(&self) -> u32 {
                <$word>::BITS - self.0.leading_zeros()
            }
        }
    )*};
}

words!(u32, u64, u128);
