//! In a house, n cells and n digits that belong to each other.

use sudoku_core::{Candidate, Digits};

use crate::deduction::Proof;
use crate::position::Slots;
use crate::scan::{Flow, Scan};
use crate::{Deduction, Position, Technique};

/// The cells have no other digits, so no cell that sees them all has those digits.
pub(crate) fn naked(position: &Position, scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    // With further peers, the scale asks only that a victim sees the cells that have its digit, and it looks only
    // in houses with twice as many blanks as the set has cells.
    let is_generalized = position.layout().has_further_peers();
    let fewest_blanks = if is_generalized { 2 * size } else { size + 1 };
    for house in position.houses().filter(|&house| position.missing(house).len() >= fewest_blanks) {
        let cells = position.blanks_in(house).filter(|(_, digits)| digits.len() > 1);
        scan.subsets(cells, (size, size), |scan, cells, digits| {
            let victims = digits.iter().flat_map(|digit| {
                let matters =
                    move |&cell: &usize| !is_generalized || position.candidates(cell).contains(digit);
                position.seen_by(cells.iter().copied().filter(matters), digit)
            });
            let victims: Vec<Candidate> = victims.collect();
            if victims.is_empty() {
                return Ok(());
            }
            let pattern = position.among(cells.iter().copied(), digits);
            let proof = Proof::Naked { house, digits };
            scan.offer(Deduction::new(position, technique, proof, pattern).eliminating(victims))
        })?;
    }
    Ok(())
}

/// The digits have no other places, so those cells have no other digits.
pub(crate) fn hidden(position: &Position, scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    hidden_sets(position, scan, size, |scan, house, digits, slots| {
        let victims = position.among(position.cells_at(house, slots), position.missing(house) - digits);
        if victims.is_empty() {
            return Ok(());
        }
        scan.offer(deduction(position, technique, house, digits, slots).eliminating(victims))
    })
}

/// The hidden set leaves another digit one place in the house.
pub(crate) fn direct(position: &Position, scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    hidden_sets(position, scan, size, |scan, house, digits, slots| {
        for digit in (position.missing(house) - digits).iter() {
            let places = position.places(house, digit);
            if places.len() > 1 && (places - slots).len() == 1 {
                for cell in position.cells_at(house, places - slots) {
                    let deduction = deduction(position, technique, house, digits, slots);
                    scan.offer(deduction.placing(Candidate::new(cell, digit)))?;
                }
            }
        }
        Ok(())
    })
}

fn hidden_sets(
    position: &Position,
    scan: &mut Scan,
    size: usize,
    mut visit: impl FnMut(&mut Scan, usize, Digits, Slots) -> Flow,
) -> Flow {
    for house in position.houses().filter(|&house| position.missing(house).len() > size) {
        let digits = position.missing(house).iter().map(|digit| (digit, position.places(house, digit)));
        scan.subsets(digits.filter(|(_, places)| places.len() > 1), (size, size), |scan, digits, slots| {
            visit(scan, house, digits.iter().copied().collect(), slots)
        })?;
    }
    Ok(())
}

fn deduction(
    position: &Position,
    technique: Technique,
    house: usize,
    digits: Digits,
    slots: Slots,
) -> Deduction {
    let pattern = position.among(position.cells_at(house, slots), digits);
    Deduction::new(position, technique, Proof::Hidden { house, digits }, pattern)
}
