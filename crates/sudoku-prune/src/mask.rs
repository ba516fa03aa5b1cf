//! Sets of digits, as bits.

use sudoku_core::Digits;

/// The most digits that a variant has.
pub const MOST_DIGITS: usize = 16;

/// A set of digits. Bit 0 is the digit 1.
pub type Mask = u16;

/// The mask of a set of digits.
#[inline(always)]
pub fn of(digits: Digits) -> Mask {
    digits.bits() as Mask
}

/// Whether a set that is not empty holds just one digit.
#[inline(always)]
pub fn is_single(mask: Mask) -> bool {
    mask & mask.wrapping_sub(1) == 0
}

/// Every digit if the condition holds, and otherwise none. It takes the place of a branch.
#[inline(always)]
pub fn when(condition: bool) -> Mask {
    Mask::from(condition).wrapping_neg()
}

/// The set of the lowest digit.
#[inline(always)]
pub fn lowest(mask: Mask) -> Mask {
    mask & mask.wrapping_neg()
}

/// The lowest digit.
#[inline(always)]
pub fn least(mask: Mask) -> i32 {
    mask.trailing_zeros() as i32 + 1
}

/// The digits from 1 to `last`, which may be any number.
#[inline(always)]
pub fn up_to(last: i32) -> Mask {
    ((1u32 << last.clamp(0, Mask::BITS as i32)) - 1) as Mask
}

/// The positions of the bits.
#[inline(always)]
pub fn positions(mask: Mask) -> impl Iterator<Item = usize> {
    let mut left = mask;
    std::iter::from_fn(move || {
        // The remainder changes nothing, but tells the compiler that no bounds check is needed.
        let position = (left != 0).then_some(left.trailing_zeros() as usize % MOST_DIGITS);
        left &= left.wrapping_sub(1);
        position
    })
}

/// The number of digits in a set. The instruction for it is not in every processor, and a table is as quick.
#[inline(always)]
pub fn size(mask: Mask) -> usize {
    const OF_BYTES: [u8; 256] = {
        let mut sizes = [0; 256];
        let mut byte = 0;
        while byte < sizes.len() {
            sizes[byte] = byte.count_ones() as u8;
            byte += 1;
        }
        sizes
    };
    let [low, high] = mask.to_le_bytes();
    usize::from(OF_BYTES[usize::from(low)] + OF_BYTES[usize::from(high)])
}
