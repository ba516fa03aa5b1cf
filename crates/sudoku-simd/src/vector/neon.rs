//! NEON.

use std::arch::aarch64::*;

use super::{Half, Vector, operators};

macro_rules! intrinsic {
    ($call:expr) => {
        // SAFETY: this module is compiled only for targets that have NEON. The calls that touch memory
        // take a pointer to a slice or array that was just cut to the register's size.
        unsafe { $call }
    };
}

#[derive(Clone, Copy)]
pub(crate) struct Neon(uint16x8_t);

operators!(#[inline(always)] impl for Neon, |a, b|
    Neon(intrinsic!(vandq_u16(a.0, b.0))), Neon(intrinsic!(vorrq_u16(a.0, b.0))),
    Neon(intrinsic!(vaddq_u16(a.0, b.0))), Neon(intrinsic!(vsubq_u16(a.0, b.0))));

#[rustfmt::skip]
impl Vector for Neon {
    const LANES: usize = 8;

    #[inline(never)] fn enter<R>(work: impl FnOnce() -> R) -> R { work() }
    #[inline(always)] fn splat(value: u16) -> Self { Neon(intrinsic!(vdupq_n_u16(value))) }
    #[inline(always)] fn load(lanes: &[u16]) -> Self { Neon(intrinsic!(vld1q_u16(lanes[..8].as_ptr()))) }
    #[inline(always)] fn store(self, lanes: &mut [u16]) { intrinsic!(vst1q_u16(lanes[..8].as_mut_ptr(), self.0)) }
    #[inline(always)] fn without(self, other: Self) -> Self { Neon(intrinsic!(vbicq_u16(self.0, other.0))) }
    #[inline(always)] fn equals(self, other: Self) -> Self { Neon(intrinsic!(vceqq_u16(self.0, other.0))) }
    #[inline(always)] fn min(self, other: Self) -> Self { Neon(intrinsic!(vminq_u16(self.0, other.0))) }
    #[inline(always)] fn max(self, other: Self) -> Self { Neon(intrinsic!(vmaxq_u16(self.0, other.0))) }
    #[inline(always)] fn shift_left(self, bits: i32) -> Self { Neon(intrinsic!(vshlq_u16(self.0, vdupq_n_s16(bits as i16)))) }
    #[inline(always)] fn shift_right(self, bits: i32) -> Self { self.shift_left(-bits) }
    #[inline(always)] fn count(self) -> Self { Neon(intrinsic!(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u16(self.0))))) }

    #[inline(always)]
    fn look_up(self, table: [u8; 16]) -> Self {
        Neon(intrinsic!(vreinterpretq_u16_u8(vqtbl1q_u8(vld1q_u8(table.as_ptr()), vreinterpretq_u8_u16(self.0)))))
    }

    #[inline(always)]
    fn interleave(self, other: Self) -> (Self, Self) {
        intrinsic!((Neon(vzip1q_u16(self.0, other.0)), Neon(vzip2q_u16(self.0, other.0))))
    }

    #[inline(always)]
    fn bits(self) -> u32 {
        let weighted = self & Neon::load(&[1, 2, 4, 8, 16, 32, 64, 128]);
        intrinsic!(vaddvq_u16(weighted.0)).into()
    }
}

impl Half for Neon {
    #[inline(always)]
    fn shuffle_bytes(self, order: [u8; 16]) -> Self {
        Neon(intrinsic!(vreinterpretq_u16_u8(vqtbl1q_u8(
            vreinterpretq_u8_u16(self.0),
            vld1q_u8(order.as_ptr())
        ))))
    }

    #[inline(always)]
    fn straddle(self, next: Self) -> Self {
        Neon(intrinsic!(vextq_u16::<4>(self.0, next.0)))
    }
}
