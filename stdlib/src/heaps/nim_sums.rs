//! The least value that is not the nim sum of any pair, where the pairs are many.
//!
//! Marking each sum takes a store for each pair. So only some are marked, which leaves few values unseen. The
//! other pairs are scanned for the least of those, with vector instructions.

use multiversion::multiversion;
use multiversion::target::match_target;
use smallvec::SmallVec;

/// Which values are known to be options. With a place for every value, no index needs a check.
pub type Seen = [bool; 1 << u16::BITS];
/// Two lists of equal length.
pub type Pairs<'a> = [&'a [u16]; 2];

const BLOCK: usize = 256;
type Block = [u16; BLOCK];

/// The least value below `end` that is not seen and is no pair's sum, or else `end`. No sum exceeds `bound`.
#[multiversion(targets("x86_64+avx2"))]
pub fn least_missing(pairs: &[Pairs], seen: &mut Seen, bound: u16, end: usize) -> usize {
    match_target! {
        "x86_64+avx2" => if bound < 1 << 12 {
            return scan::<8, _>(pairs, seen, bound, end, |it| avx2::tables(it), |it, a, b| avx2::found(it, a, b));
        },
        _ => {}
    }
    // Without an early exit, the compiler uses vector instructions.
    let found = |&[value]: &[u16; 1], a: &Block, b: &Block| {
        let hit = |(a, b): (&u16, &u16)| if a ^ b == value { u16::MAX } else { 0 };
        u8::from(a.iter().zip(b).fold(0, |hits, pair| hits | hit(pair)) != 0)
    };
    scan::<1, _>(pairs, seen, bound, end, |targets| targets, found)
}

/// Goes round and round the blocks with `N` targets, and gives each one round. `found` has a bit for each target that is a sum in a block.
#[inline(always)]
fn scan<const N: usize, T>(
    pairs: &[Pairs],
    seen: &mut Seen,
    bound: u16,
    mut end: usize,
    prepared: impl Fn([u16; N]) -> T,
    found: impl Fn(&T, &Block, &Block) -> u8,
) -> usize {
    let marked = usize::from(bound) * if N == 1 { 6 } else { 3 } / pairs.len().max(1);
    let mut lists = SmallVec::<[[&[Block]; 2]; 4]>::new();
    for [a, b] in pairs {
        // The sums of heaps of much the same size are the most varied.
        let scanned = a.len().saturating_sub(marked) / BLOCK * BLOCK;
        mark_sums(&a[scanned..], &b[scanned..], seen);
        lists.extend((scanned > 0).then(|| [a, b].map(|list| list[..scanned].as_chunks().0)));
    }
    let round: usize = lists.iter().map(|[a, _]| a.len()).sum();
    // Each place has a target, and the time by which it has been sought in every block.
    let (mut targets, mut deadlines, mut busy) = ([0; N], [0; N], 0_u8);
    let (mut next, mut time, mut list, mut block) = (0, 0, 0, 0);
    loop {
        for place in 0..N {
            let is_busy = busy >> place & 1 == 1;
            if is_busy && deadlines[place] == time {
                end = end.min(targets[place].into());
            }
            if !is_busy || usize::from(targets[place]) >= end {
                next += seen[next.min(end)..end].iter().take_while(|&&is_seen| is_seen).count();
                let target = u16::try_from(next).ok().filter(|_| next < end);
                (targets[place], deadlines[place]) = (target.unwrap_or(0), time + round);
                busy = busy & !(1 << place) | u8::from(target.is_some()) << place;
                next += usize::from(target.is_some());
            }
        }
        let places = (0..N).filter(|place| busy >> place & 1 == 1);
        let Some(deadline) = places.map(|place| deadlines[place]).min() else { return end };
        let (prepared, mut hits) = (prepared(targets), 0);
        while hits == 0 && time < deadline {
            let [a, b] = lists[list];
            hits = found(&prepared, &a[block], &b[block]) & busy;
            (time, block) = (time + 1, block + 1);
            if block == a.len() {
                (list, block) = ((list + 1) % lists.len(), 0);
            }
        }
        busy &= !hits;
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
    pub fn tables(targets: [u16; 8]) -> [__m256i; 3] {
        from_fn(|digit| {
            let bit = |place: usize| {
                1_u128 << (8 * usize::from(targets[place] >> (4 * digit) & 15) + place)
            };
            let sets = (0..8).fold(0, |sets, place| sets | bit(place)).cast_signed();
            let [low, high] = [sets, sets >> 64].map(az::wrapping_cast::<i128, i64>);
            _mm256_set_epi64x(high, low, high, low)
        })
    }

    #[inline]
    #[target_feature(enable = "avx2")]
    pub fn found(tables: &[__m256i; 3], a: &Block, b: &Block) -> u8 {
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
