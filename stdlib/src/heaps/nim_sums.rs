//! The least value that is not the nim sum of any pair, where the pairs are many.
//!
//! Marking each sum takes a store for each pair. So only some are marked, which leaves few values unseen. The
//! other pairs are scanned for the least of those, with vector instructions.

use az::StrictAs;
use multiversion::multiversion;
use multiversion::target::match_target;
use smallvec::SmallVec;

/// Which values are known to be options. With a place for every value, no index needs a check.
pub type Seen = [bool; 1 << u16::BITS];
/// Two lists of equal length.
pub type Pairs<'a> = [&'a [u16]; 2];

const BLOCK: usize = 256;
/// So many pairs are marked for each value that is unseen at the start.
const MARKS: usize = 6;
type Block = [u16; BLOCK];

/// The least value below `end` that is not seen and is no pair's sum, or else `end`. No sum exceeds `bound`.
#[multiversion(targets("x86_64+avx2"))]
pub fn least_missing(pairs: &[Pairs], seen: &mut Seen, bound: u16, end: usize) -> usize {
    let has_three_digits = bound < 1 << 12;
    let found = match_target! {
        "x86_64+avx2" => has_three_digits.then(|| scan::<8>(pairs, seen, end, |it, a, b| avx2::found(&it.digits, a, b))),
        _ => None.filter(|_| has_three_digits),
    };
    found.unwrap_or_else(
        #[inline(always)]
        || one_at_a_time(pairs, seen, end),
    )
}

#[inline(always)]
fn one_at_a_time(pairs: &[Pairs], seen: &mut Seen, end: usize) -> usize {
    // Without an early exit, the compiler uses vector instructions.
    let found = |targets: &Targets<1>, a: &Block, b: &Block| {
        let [value] = targets.values;
        let hit = |(a, b): (&u16, &u16)| if a ^ b == value { u16::MAX } else { 0 };
        u8::from(a.iter().zip(b).fold(0, |hits, pair| hits | hit(pair)) != 0)
    };
    scan(pairs, seen, end, found)
}

/// The values that are being sought, each in one of `N` places. A set of places is a byte.
struct Targets<const N: usize> {
    values: [u16; N],
    taken: u8,
    /// For the last three hexadecimal digits, and each value that one can have, the places whose targets have it.
    digits: [[u8; 16]; 3],
    /// The time by which each has been sought in every block.
    deadlines: [usize; N],
}

impl<const N: usize> Targets<N> {
    #[inline(always)]
    fn toggle(&mut self, place: usize, value: u16, deadline: usize) {
        (self.values[place], self.deadlines[place]) = (value, deadline);
        self.taken ^= 1 << place;
        for (digit, places) in self.digits.iter_mut().enumerate() {
            places[usize::from(value >> (4 * digit) & 15)] ^= 1 << place;
        }
    }
}

/// Goes round and round the blocks with `N` targets, and gives each one round. `found` has a bit for each target that is a sum in a block.
#[inline(always)]
fn scan<const N: usize>(
    pairs: &[Pairs],
    seen: &mut Seen,
    end: usize,
    found: impl Fn(&Targets<N>, &Block, &Block) -> u8,
) -> usize {
    let unseen = seen[..end].iter().map(|&is_seen| u32::from(!is_seen)).sum::<u32>() as usize;
    let marked = (unseen * MARKS).div_ceil(pairs.len().max(1));
    let (mut lists, mut round) = (SmallVec::<[Pairs; 4]>::new(), 0);
    for [a, b] in pairs {
        let marked = if a.len() < marked + BLOCK { a.len() } else { marked };
        mark_sums(&a[..marked], &b[..marked], seen);
        lists.extend((marked < a.len()).then(|| [&a[marked..], &b[marked..]]));
        round += (a.len() - marked).div_ceil(BLOCK);
    }
    if round == 0 {
        return seen[..end].iter().take_while(|&&is_seen| is_seen).count();
    }
    let mut targets = Targets { values: [0; N], taken: 0, digits: [[0; 16]; 3], deadlines: [0; N] };
    let (mut next, mut time, mut list, mut block) = (0, 0, 0, 0);
    loop {
        while (targets.taken.trailing_ones() as usize) < N
            && let Some(skipped) = seen[next.min(end)..end].iter().position(|&is_seen| !is_seen)
        {
            targets.toggle(
                targets.taken.trailing_ones() as usize,
                (next + skipped).strict_as(),
                time + round,
            );
            next += skipped + 1;
        }
        // Targets come in increasing order, so the least has the first deadline.
        let least = (0..N)
            .filter(|&place| targets.taken >> place & 1 == 1)
            .min_by_key(|&place| targets.values[place]);
        let Some(least) = least else { return end };
        let mut hits = 0;
        while hits == 0 {
            if time == targets.deadlines[least] {
                return targets.values[least].into();
            }
            // The last block overlaps the one before it.
            let last = lists[list][0].len() - BLOCK;
            let start = last.min(block * BLOCK);
            let [a, b] =
                lists[list].map(|all| all[start..].first_chunk().expect("it is at least a block"));
            hits = found(&targets, a, b);
            (time, block) = (time + 1, block + 1);
            if start == last {
                (list, block) = (if list + 1 == lists.len() { 0 } else { list + 1 }, 0);
            }
        }
        while hits != 0 {
            let place = hits.trailing_zeros() as usize;
            targets.toggle(place, targets.values[place], 0);
            hits &= hits - 1;
        }
    }
}

/// Marks the nim sum of each pair. Several are read before any is marked, since a processor may
/// make a read wait for the writes before it.
#[inline(always)]
fn mark_sums(a: &[u16], b: &[u16], seen: &mut Seen) {
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<8>(), b.as_chunks::<8>());
    for (a, b) in a.iter().zip(b) {
        let sums: [u16; 8] = std::array::from_fn(|i| a[i] ^ b[i]);
        sums.into_iter().for_each(|sum| seen[usize::from(sum)] = true);
    }
    a_rest.iter().zip(b_rest).for_each(|(a, b)| seen[usize::from(a ^ b)] = true);
}

/// Eight targets of three hexadecimal digits at once. A shuffle looks up, for one digit of 32 sums, the set of targets that have that digit.
#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;
    use std::array::from_fn;

    use super::Block;

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn found(digits: &[[u8; 16]; 3], a: &Block, b: &Block) -> u8 {
        let tables: [__m256i; 3] = from_fn(|digit| {
            let half = |index: usize| i64::from_le_bytes(digits[digit].as_chunks().0[index]);
            _mm256_broadcastsi128_si256(_mm_set_epi64x(half(1), half(0)))
        });
        let (byte, digit, mut hits) =
            (_mm256_set1_epi16(255), _mm256_set1_epi8(15), _mm256_setzero_si256());
        for (a, b) in a.as_chunks::<32>().0.iter().zip(b.as_chunks::<32>().0) {
            let x = _mm256_xor_si256(vector(&a[..16]), vector(&b[..16]));
            let y = _mm256_xor_si256(vector(&a[16..]), vector(&b[16..]));
            let low = _mm256_packus_epi16(_mm256_and_si256(x, byte), _mm256_and_si256(y, byte));
            let high = _mm256_packus_epi16(_mm256_srli_epi16(x, 8), _mm256_srli_epi16(y, 8));
            let first = _mm256_shuffle_epi8(tables[0], _mm256_and_si256(low, digit));
            let second =
                _mm256_shuffle_epi8(tables[1], _mm256_and_si256(_mm256_srli_epi16(low, 4), digit));
            let all = _mm256_and_si256(
                _mm256_and_si256(first, second),
                _mm256_shuffle_epi8(tables[2], high),
            );
            hits = _mm256_or_si256(hits, all);
        }
        let halves = _mm_or_si128(_mm256_castsi256_si128(hits), _mm256_extracti128_si256(hits, 1));
        let word = _mm_cvtsi128_si64(_mm_or_si128(halves, _mm_srli_si128(halves, 8)));
        [32, 16, 8].into_iter().fold(word, |word, shift| word | word >> shift).to_le_bytes()[0]
    }

    /// The compiler makes this one load.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn vector(values: &[u16]) -> __m256i {
        let v = |index: usize| values[index].cast_signed();
        _mm256_setr_epi16(
            v(0),
            v(1),
            v(2),
            v(3),
            v(4),
            v(5),
            v(6),
            v(7),
            v(8),
            v(9),
            v(10),
            v(11),
            v(12),
            v(13),
            v(14),
            v(15),
        )
    }
}

#[cfg(test)]
#[test]
fn scans_agree_with_marking_every_sum() {
    let random = |n: u64| {
        (n.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32).wrapping_mul(n | 1) >> 32) as u32
    };
    for seed in 0..200 {
        // Values with few bits make sums with many bits rare. The larger bound is beyond the tables of digits.
        let bound = [63, 1023, 8191][seed % 3];
        let value = |n: usize| {
            az::wrapping_cast::<u32, u16>(
                random((seed << 20 | n) as u64) & (random((seed << 21 | n) as u64) | 7),
            ) & bound
        };
        let values = Vec::from_iter((0..4 * 300 * seed).map(value));
        let lists =
            Vec::from_iter(values.chunks(300 * seed + 1).map(|list| &list[..list.len() / 8 * 8]));
        let pairs = Vec::from_iter(lists.iter().map(|list| list.split_at(list.len() / 2).into()));
        let (mut all, end) = (Box::new([false; _]), usize::from(bound) + 1 - seed % 5 * 10);
        pairs.iter().for_each(|[a, b]: &Pairs| mark_sums(a, b, &mut all));
        let expected = all[..end].iter().take_while(|&&is_seen| is_seen).count();
        assert_eq!(
            least_missing(&pairs, &mut Box::new([false; _]), bound, end),
            expected,
            "seed {seed}"
        );
    }
}
