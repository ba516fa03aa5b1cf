//! Eight lanes in two ordinary 64-bit words, for any processor.
//!
//! An array of lanes would read better, but the compiler takes minutes to vectorise the unrolled kernel.

use std::array::from_fn;

use super::{Half, Vector, operators};

/// The lowest and the highest bit of each lane.
const LOW: u64 = 0x0001_0001_0001_0001;
const HIGH: u64 = LOW << 15;

#[derive(Clone, Copy)]
pub(crate) struct Portable([u64; 2]);

impl Portable {
    #[inline]
    fn zip(self, other: Portable, operation: impl Fn(u64, u64) -> u64) -> Portable {
        Portable([operation(self.0[0], other.0[0]), operation(self.0[1], other.0[1])])
    }

    #[inline]
    fn map(self, operation: impl Fn(u64) -> u64) -> Portable {
        Portable([operation(self.0[0]), operation(self.0[1])])
    }

    #[inline]
    fn lane(self, lane: usize) -> u16 {
        (self.0[lane / 4] >> (lane % 4 * 16)) as u16
    }

    #[inline]
    fn from_lanes(lanes: [u16; 8]) -> Portable {
        let word = |at: usize| (0..4).map(|lane| u64::from(lanes[at + lane]) << (16 * lane)).sum();
        Portable([word(0), word(4)])
    }
}

// The high bits are set aside so that no carry or borrow crosses into the next lane.
#[inline]
fn add(a: u64, b: u64) -> u64 {
    (a & !HIGH).wrapping_add(b & !HIGH) ^ ((a ^ b) & HIGH)
}

#[inline]
fn subtract(a: u64, b: u64) -> u64 {
    (a | HIGH).wrapping_sub(b & !HIGH) ^ ((a ^ !b) & HIGH)
}

/// All ones in each lane whose high bit is set.
#[inline]
fn spread(word: u64) -> u64 {
    ((word & HIGH) >> 15).wrapping_mul(0xffff)
}

/// `a ^ b` in the lanes where `a` is below `b`, which is where `a - b` borrows.
#[inline]
fn swap_if_below(a: u64, b: u64) -> u64 {
    (a ^ b) & spread((!a & b) | (!(a ^ b) & subtract(a, b)))
}

operators!(#[inline] impl for Portable, |a, b|
    a.zip(b, |a, b| a & b), a.zip(b, |a, b| a | b), a.zip(b, add), a.zip(b, subtract));

#[rustfmt::skip]
impl Vector for Portable {
    const LANES: usize = 8;

    #[inline(never)] fn enter<R>(work: impl FnOnce() -> R) -> R { work() }
    #[inline] fn splat(value: u16) -> Self { Portable([LOW.wrapping_mul(value.into()); 2]) }
    #[inline] fn load(lanes: &[u16]) -> Self { Portable::from_lanes(from_fn(|lane| lanes[..8][lane])) }
    #[inline] fn store(self, lanes: &mut [u16]) { lanes[..8].copy_from_slice(&from_fn::<_, 8, _>(|lane| self.lane(lane))) }
    #[inline] fn without(self, other: Self) -> Self { self.zip(other, |a, b| a & !b) }
    #[inline] fn equals(self, other: Self) -> Self { self.zip(other, |a, b| spread(!(((a ^ b) & !HIGH).wrapping_add(!HIGH) | (a ^ b)))) }
    #[inline] fn min(self, other: Self) -> Self { self.zip(other, |a, b| b ^ swap_if_below(a, b)) }
    #[inline] fn max(self, other: Self) -> Self { self.zip(other, |a, b| a ^ swap_if_below(a, b)) }
    #[inline] fn shift_left(self, bits: i32) -> Self { self.map(|word| word << bits) & Self::splat(u16::MAX << bits) }
    #[inline] fn shift_right(self, bits: i32) -> Self { self.map(|word| word >> bits) & Self::splat(u16::MAX >> bits) }
    #[inline] fn bits(self) -> u32 { (0..8).map(|lane| u32::from(self.lane(lane)) & 1 << lane).sum() }

    #[inline(never)]
    fn look_up(self, table: [u8; 16]) -> Self {
        Portable::from_lanes(from_fn(|lane| table[usize::from(self.lane(lane)) % 16].into()))
    }

    #[inline]
    fn count(self) -> Self {
        let halve = |word: u64, mask: u64, bits: u32| (word & (LOW * mask)).wrapping_add(word >> bits & (LOW * mask));
        self.map(|word| halve(halve(halve(halve(word, 0x5555, 1), 0x3333, 2), 0x0f0f, 4), 0x00ff, 8))
    }

    #[inline(never)]
    fn interleave(self, other: Self) -> (Self, Self) {
        let from = |first: usize| Portable::from_lanes(from_fn(|lane| [self, other][lane % 2].lane(first + lane / 2)));
        (from(0), from(4))
    }
}

impl Half for Portable {
    /// The kernel only moves whole lanes, so the even entries say it all.
    #[inline]
    fn shuffle_bytes(self, order: [u8; 16]) -> Self {
        Portable::from_lanes(from_fn(|lane| self.lane(usize::from(order[2 * lane] / 2))))
    }

    #[inline]
    fn straddle(self, next: Self) -> Self {
        Portable([self.0[1], next.0[0]])
    }
}
