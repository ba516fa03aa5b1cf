//! Locked candidates: a digit's places in one house all lie in a second, so the rest of the second loses it.
//! From a box to a line that is pointing, and from a line to a box it is claiming.

use sudoku_core::{Candidate, Digits};

use crate::deduction::Proof;
use crate::layout::Kind;
use crate::scan::{Flow, Scan};
use crate::{Deduction, Position, Technique};

pub(crate) fn plain(position: &Position, scan: &mut Scan, technique: Technique) -> Flow {
    locks(position, technique == Technique::Pointing, |digit, base, cover| {
        let outside = position.spots(cover, digit).filter(|&cell| !position.lies_in(cell, base));
        let victims = position.among(outside, Digits::only(digit));
        if victims.is_empty() {
            return Ok(());
        }
        scan.offer(deduction(position, technique, (digit, base, cover), None).eliminating(victims))
    })
}

/// The lock leaves the digit one place in a neighbour of the base, which a person sees without pencilmarks.
pub(crate) fn direct(position: &Position, scan: &mut Scan, technique: Technique) -> Flow {
    if !position.houses().any(|house| position.is_box(house)) {
        return Ok(());
    }
    locks(position, technique == Technique::DirectPointing, |digit, base, cover| {
        for victim in position.spots(cover, digit).filter(|&cell| !position.lies_in(cell, base)) {
            let is_like_base = |&house: &usize| position.kind(house) == position.kind(base);
            let Some(neighbour) = position.houses_of(victim).find(is_like_base) else { continue };
            let survives = |&cell: &usize| !position.lies_in(cell, cover) || position.lies_in(cell, base);
            let mut rest = position.spots(neighbour, digit).filter(survives);
            if let (Some(cell), None) = (rest.next(), rest.next()) {
                let deduction = deduction(position, technique, (digit, base, cover), Some(neighbour));
                scan.offer(deduction.placing(Candidate::new(cell, digit)))?;
            }
        }
        Ok(())
    })
}

/// In a variant, a cell may see all of a digit's places in a house without one house that holds them all.
pub(crate) fn generalized(position: &Position, scan: &mut Scan) -> Flow {
    if position.is_classic() {
        return Ok(());
    }
    for (house, digit) in position.house_digits() {
        let spots = position.spots(house, digit);
        let victims = position.seen_by(spots.clone(), digit);
        if !victims.is_empty() {
            let (proof, pattern) =
                (Proof::Places { house, digit }, position.among(spots, Digits::only(digit)));
            let deduction = Deduction::new(position, Technique::GeneralizedIntersection, proof, pattern);
            scan.offer(deduction.eliminating(victims))?;
        }
    }
    Ok(())
}

/// Visits each digit, base house and cover house that lock.
fn locks(position: &Position, from_box: bool, mut visit: impl FnMut(usize, usize, usize) -> Flow) -> Flow {
    for base in position.houses().filter(|&house| position.is_box(house) == from_box) {
        for digit in position.missing(base).iter() {
            let mut spots = position.spots(base, digit);
            let (Some(first), Some(_)) = (spots.next(), spots.clone().next()) else { continue };
            for cover in position.houses_of(first) {
                let kinds = [position.kind(base), position.kind(cover)];
                if kinds[0] != kinds[1]
                    && !kinds.contains(&Kind::Other)
                    && spots.clone().all(|cell| position.lies_in(cell, cover))
                {
                    visit(digit, base, cover)?;
                }
            }
        }
    }
    Ok(())
}

fn deduction(
    position: &Position,
    technique: Technique,
    (digit, base, cover): (usize, usize, usize),
    single_in: Option<usize>,
) -> Deduction {
    let pattern = position.among(position.spots(base, digit), Digits::only(digit));
    Deduction::new(position, technique, Proof::Locked { digit, base, cover, single_in }, pattern)
}
