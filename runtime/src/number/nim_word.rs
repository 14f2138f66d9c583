//! The field of the nimbers below 2^64.
//!
//! Each Fermat 2-power F has F ⊗ F = F ⊕ F/2, and the nimbers below F² are pairs of those below F. Halving in
//! this way ends at bytes, which are multiplied by their logarithms.

use std::sync::LazyLock;

use az::{StrictAs, WrappingAs};

pub fn product(a: u64, b: u64) -> u64 {
    let bytes = &*BYTES;
    let of_16 = |a, b| by_halves(a, b, 8, |a, b| bytes.product(a, b));
    let of_32 = |a, b| by_halves(a, b, 16, of_16);
    match a | b {
        ..0x100 => bytes.product(a, b),
        0x100..0x1_0000 => of_16(a, b),
        0x1_0000..0x1_0000_0000 => of_32(a, b),
        _ => by_halves(a, b, 32, of_32),
    }
}

/// The inverse of a nimber other than 0. Its product with its conjugate has half as many bits.
pub fn inverse(a: u64) -> u64 {
    if a < 0x100 {
        return BYTES.powers[UNITS - usize::from(BYTES.logarithms[a.strict_as::<usize>()])].into();
    }
    let conjugate = a ^ a >> ((a.ilog2() + 1).next_power_of_two() / 2);
    product(conjugate, inverse(product(a, conjugate)))
}

#[inline(always)]
fn by_halves(a: u64, b: u64, half: u32, times: impl Fn(u64, u64) -> u64) -> u64 {
    let [(a1, a0), (b1, b0)] = [a, b].map(|n| (n >> half, n % (1 << half)));
    let low = times(a0, b0);
    ((times(a0 ^ a1, b0 ^ b1) ^ low) << half) ^ low ^ times(times(a1, b1), 1 << (half - 1))
}

fn by_bits(a: u64, b: u64, half: u32) -> u64 {
    if half == 0 { a & b } else { by_halves(a, b, half, |a, b| by_bits(a, b, half / 2)) }
}

const UNITS: usize = 255;
/// The least nimber whose powers are all the bytes but 0.
const GENERATOR: u64 = 18;

struct Bytes {
    /// That of 0 is so large that any sum with it has the power 0.
    logarithms: [u16; 256],
    powers: [u8; 1024],
}

static BYTES: LazyLock<Bytes> = LazyLock::new(|| {
    let (mut bytes, mut power) = (Bytes { logarithms: [511; _], powers: [0; _] }, 1_u8);
    for exponent in 0..UNITS {
        (bytes.powers[exponent], bytes.powers[UNITS + exponent]) = (power, power);
        bytes.logarithms[usize::from(power)] = exponent.strict_as();
        power = by_bits(power.into(), GENERATOR, 4).strict_as();
    }
    bytes
});

impl Bytes {
    #[inline(always)]
    fn product(&self, a: u64, b: u64) -> u64 {
        let logarithm = |n: u64| usize::from(self.logarithms[usize::from(n.wrapping_as::<u8>())]);
        self.powers[(logarithm(a) + logarithm(b)) % 1024].into()
    }
}

#[cfg(test)]
#[test]
fn logarithms_agree_with_halving_down_to_bits() {
    let bytes = (0..1 << 16).map(|n| (n >> 8, n % 256));
    let random = |n: u64| n.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (n % 64);
    for (a, b) in bytes.chain((0..500).map(|n| (random(n), random(n * n + 7)))) {
        assert_eq!(product(a, b), by_bits(a, b, if a | b < 256 { 4 } else { 32 }), "{a}, {b}");
        assert!(a == 0 || product(a, inverse(a)) == 1, "{a}");
    }
}
