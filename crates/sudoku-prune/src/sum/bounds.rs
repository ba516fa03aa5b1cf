//! Any sum, by bounds that know which cells differ.
//!
//! In the plain form each term adds at least its lowest digit. What the total leaves beyond all those is the *slack*,
//! and no term can rise by more. Here the cells of a group take different digits, so their least sum is higher: three
//! cells with {1, 2, 5, 6} add at least 1 + 2 + 5.
//!
//! If one of them holds a 6 instead, the others hold at least 1 + 2. So a cell rises not from its own lowest digit but
//! from its *base*, the top of the run of taken digits that its lowest is in: here 5. Lower bounds are the same in the
//! mirror.

use super::{MIRROR_SUM, Term};
use crate::mask::{Mask, least, lowest, up_to};
use crate::{Conflict, Domains, Pruned};

/// The digits of a term such that a higher one adds more, their mirror images, and the base of those at hand.
#[derive(Clone, Copy, Default)]
pub(super) struct Range {
    digits: [Mask; 2],
    base: i32,
}

const RISING: usize = 0;
const FALLING: usize = 1;

#[inline(never)]
pub(super) fn prune(
    domains: &mut impl Domains,
    terms: &[Term],
    ranges: &mut [Range],
    mut rest: i32,
) -> Pruned {
    let mut weights = 0;
    for (term, range) in terms.iter().zip(&mut *ranges) {
        let rising = term.orient(domains.digits(term.cell));
        range.digits = [rising, rising.reverse_bits()];
        rest += i32::from(term.coefficient < 0) * term.weight() * MIRROR_SUM;
        weights += term.weight();
    }
    let is_capped = cap::<RISING>(terms, ranges, rest)?;
    let is_floored = cap::<FALLING>(terms, ranges, weights * MIRROR_SUM - rest)?;
    if is_capped || is_floored {
        for (term, range) in terms.iter().zip(ranges) {
            domains
                .keep(term.cell, term.orient(range.digits[RISING] & range.digits[FALLING].reverse_bits()))?;
        }
    }
    Ok(())
}

/// Takes from each term the digits that would push the sum above `total`, and says whether there were any.
#[inline(always)]
fn cap<const WAY: usize>(terms: &[Term], ranges: &mut [Range], total: i32) -> Result<bool, Conflict> {
    let mut slack = total;
    let mut start = 0;
    for group in terms.chunk_by(|a, b| a.group == b.group) {
        let own = &mut ranges[start..start + group.len()];
        start += group.len();
        let union = own.iter().fold(0, |all, range| all | range.digits[WAY]);
        // Each cell takes the lowest digit of the group that is free, from its own lowest up.
        let mut taken = 0;
        for range in &*own {
            let free = union & !taken & lowest(range.digits[WAY]).wrapping_neg();
            if free == 0 {
                return Err(Conflict);
            }
            taken |= lowest(free);
            slack -= group[0].weight() * least(free);
        }
        for range in own {
            range.base = top_of_run(lowest(range.digits[WAY]), taken, union);
        }
    }
    if slack < 0 {
        return Err(Conflict);
    }
    let mut lost = 0;
    for (term, range) in terms.iter().zip(ranges) {
        // Dividing is slow, and nearly all weights are 1.
        let rise = if term.weight() == 1 { slack } else { slack / term.weight() };
        let allowed = up_to(range.base + rise);
        lost |= range.digits[WAY] & !allowed;
        range.digits[WAY] &= allowed;
    }
    Ok(lost != 0)
}

/// The last taken digit before the first free one above `start`. Only digits of the `union` count.
#[inline(always)]
fn top_of_run(start: Mask, taken: Mask, union: Mask) -> i32 {
    let blocked = u32::from(taken | !union);
    // Adding a bit carries through the ones above it, and so flips just the run.
    let run = (blocked + u32::from(start)) ^ blocked;
    (u32::BITS - (run & u32::from(taken)).leading_zeros()) as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mask::positions;

    #[test]
    fn a_carry_finds_the_top_of_a_run() {
        for union in 0..256 {
            for taken in (0..256).filter(|taken| taken & !union == 0) {
                for start in positions(taken) {
                    let above = positions(union).skip_while(|&position| position < start);
                    let top = above.take_while(|position| taken >> position & 1 == 1).last().unwrap();
                    assert_eq!(top_of_run(1 << start, taken, union), top as i32 + 1);
                }
            }
        }
    }
}
