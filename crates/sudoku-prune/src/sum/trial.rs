//! A sum of up to four terms, by trying every digit.
//!
//! The plain form is four loops, one inside the other, which note the digits of each way to make the total in which
//! cells that must differ do. So it loses no digit of a solution. Here the two inner loops are one shift of a mask.

use super::{MIRROR_SUM, Term};
use crate::mask::{MOST_DIGITS, Mask, positions, when};
use crate::{Domains, Pruned};

pub(super) const MOST_TERMS: usize = 4;

/// The mirror image of the digit 1.
const TOP: Mask = 1 << (Mask::BITS - 1);

/// No two digits add up to this, or to more.
const BEYOND_REACH: i32 = 2 * MIRROR_SUM;

/// For each sum, the digit that is half of it, if there is one.
const HALVES: [Mask; BEYOND_REACH as usize + 1] = {
    let mut halves = [0; BEYOND_REACH as usize + 1];
    let mut digit = 1;
    while digit <= MOST_DIGITS {
        halves[2 * digit] = 1 << (digit - 1);
        digit += 1;
    }
    halves
};

/// The digits `sum` − d for each digit d of a set, from the set's mirror image.
///
/// For a sum of 7 and the set {2, 3}, the mirror image is {15, 14}. Up by 7 and down by 17, that is {5, 4}.
#[inline(always)]
fn complements(mirrored: Mask, sum: usize) -> Mask {
    (u64::from(mirrored) << sum >> MIRROR_SUM) as Mask
}

/// The way back: the mirror image of the set that has these complements.
#[inline(always)]
fn mirrored_from(complements: Mask, sum: usize) -> Mask {
    (u64::from(complements) << MIRROR_SUM >> sum) as Mask
}

#[inline(never)]
pub(super) fn prune(domains: &mut impl Domains, open: &[Term], mut rest: i32) -> Pruned {
    // Missing terms are taken to be the digit 1, so that two, three and four go one way.
    let missing = MOST_TERMS - open.len();
    rest += missing as i32;
    let mut digits = [1; MOST_TERMS];
    // All ones for two terms that must differ, the earlier first.
    let mut differ = [[0; MOST_TERMS]; MOST_TERMS];
    for (place, term) in open.iter().enumerate() {
        digits[missing + place] = term.orient(domains.digits(term.cell));
        rest += i32::from(term.coefficient < 0) * MIRROR_SUM;
        for (earlier, other) in open[..place].iter().enumerate() {
            differ[missing + earlier][missing + place] =
                when(domains.must_differ(term.cell, other.cell) & (other.coefficient == term.coefficient));
        }
    }
    // What the term at a place may hold when an earlier one holds this digit.
    let beside = |place: usize, earlier: usize, digit: Mask| !(digit & differ[earlier][place]);
    // The last term is kept mirrored until the end.
    let mirrored_lasts = digits[3].reverse_bits();
    let mut supported = [0; MOST_TERMS];
    for first in positions(digits[0]) {
        let thirds = digits[2] & beside(2, 0, 1 << first);
        let lasts = mirrored_lasts & beside(3, 0, TOP >> first);
        for second in positions(digits[1] & beside(1, 0, 1 << first)) {
            let left = (rest - (first + 1 + second + 1) as i32).clamp(0, BEYOND_REACH) as usize;
            let thirds = thirds & beside(2, 1, 1 << second) & beside(3, 2, HALVES[left]);
            let fitting = thirds & complements(lasts & beside(3, 1, TOP >> second), left);
            supported[0] |= 1 << first & when(fitting != 0);
            supported[1] |= 1 << second & when(fitting != 0);
            supported[2] |= fitting;
            supported[3] |= mirrored_from(fitting, left);
        }
    }
    supported[3] = supported[3].reverse_bits();
    for (place, term) in open.iter().enumerate() {
        domains.keep(term.cell, term.orient(supported[missing + place]))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shift_gives_the_complements() {
        for set in (0..=Mask::MAX).step_by(97) {
            for sum in 0..=BEYOND_REACH as usize {
                let has = |digit: usize| (1..=MOST_DIGITS).contains(&digit) && set >> (digit - 1) & 1 == 1;
                let plain = (1..=MOST_DIGITS).filter(|&digit| digit < sum && has(sum - digit));
                assert_eq!(complements(set.reverse_bits(), sum), plain.map(|digit| 1 << (digit - 1)).sum());
            }
        }
    }
}
