//! Sixteen lanes out of two 128-bit registers.

use super::{Boxes, TURNS, Vector, operators};

/// A vector of eight lanes.
pub(crate) trait Half: Vector {
    /// Byte `i` of the result is byte `order[i]`.
    fn shuffle_bytes(self, order: [u8; 16]) -> Self;
    /// The last four lanes of this vector, then the first four of the next.
    fn straddle(self, next: Self) -> Self;
}

#[derive(Clone, Copy)]
pub(crate) struct Pair<H>(H, H);

operators!(#[inline(always)] impl<H: Half> for Pair<H>, |a, b|
    Pair(a.0 & b.0, a.1 & b.1), Pair(a.0 | b.0, a.1 | b.1), Pair(a.0 + b.0, a.1 + b.1), Pair(a.0 - b.0, a.1 - b.1));

#[rustfmt::skip]
impl<H: Half> Vector for Pair<H> {
    const LANES: usize = 16;

    #[inline(always)] fn enter<R>(work: impl FnOnce() -> R) -> R { H::enter(work) }
    #[inline(always)] fn splat(value: u16) -> Self { Pair(H::splat(value), H::splat(value)) }
    #[inline(always)] fn load(lanes: &[u16]) -> Self { Pair(H::load(lanes), H::load(&lanes[8..])) }
    #[inline(always)] fn store(self, lanes: &mut [u16]) { self.0.store(lanes); self.1.store(&mut lanes[8..]) }
    #[inline(always)] fn without(self, other: Self) -> Self { Pair(self.0.without(other.0), self.1.without(other.1)) }
    #[inline(always)] fn equals(self, other: Self) -> Self { Pair(self.0.equals(other.0), self.1.equals(other.1)) }
    #[inline(always)] fn min(self, other: Self) -> Self { Pair(self.0.min(other.0), self.1.min(other.1)) }
    #[inline(always)] fn max(self, other: Self) -> Self { Pair(self.0.max(other.0), self.1.max(other.1)) }
    #[inline(always)] fn shift_left(self, bits: i32) -> Self { Pair(self.0.shift_left(bits), self.1.shift_left(bits)) }
    #[inline(always)] fn shift_right(self, bits: i32) -> Self { Pair(self.0.shift_right(bits), self.1.shift_right(bits)) }
    #[inline(always)] fn look_up(self, table: [u8; 16]) -> Self { Pair(self.0.look_up(table), self.1.look_up(table)) }
    #[inline(always)] fn bits(self) -> u32 { self.0.bits() | self.1.bits() << 8 }
    #[inline(always)] fn when(self, condition: Self) -> Self { Pair(self.0.when(condition.0), self.1.when(condition.1)) }
    #[inline(always)] fn if_single(self) -> Self { Pair(self.0.if_single(), self.1.if_single()) }
    #[inline(always)] fn count(self) -> Self { Pair(self.0.count(), self.1.count()) }

    #[inline(always)]
    fn interleave(self, other: Self) -> (Self, Self) {
        let (first, second) = (self.0.interleave(other.0), self.1.interleave(other.1));
        (Pair(first.0, second.0), Pair(first.1, second.1))
    }
}

impl<H: Half> Boxes for Pair<H> {
    #[inline(always)]
    fn others_in_band(self) -> (Self, Self) {
        let [once, twice] = TURNS;
        (
            Pair(self.0.shuffle_bytes(once), self.1.shuffle_bytes(once)),
            Pair(self.0.shuffle_bytes(twice), self.1.shuffle_bytes(twice)),
        )
    }

    #[inline(always)]
    fn others_in_stack(self) -> (Self, Self) {
        // The halves hold bands 0, 1 and 2, 0.
        let middle = self.0.straddle(self.1);
        (Pair(middle, self.0), Pair(self.1, middle))
    }
}
