//! A choice with one member left is made.

use sudoku_core::Candidate;

use crate::deduction::Proof;
use crate::scan::{Flow, Scan};
use crate::{Deduction, Position, Technique};

/// What the scale adds to a hidden single in any other house: 1.5 rather than 1.2.
const TENTHS_OUTSIDE_A_BOX: u8 = 3;

/// The last blank of a house takes its last digit.
pub(crate) fn full_house(position: &Position, scan: &mut Scan) -> Flow {
    for house in position.houses() {
        let Some(digit) = position.missing(house).single() else { continue };
        if let Some(last) = last_place(position, house, digit) {
            scan.offer(single(position, Technique::FullHouse, Proof::LastBlank { house }, last))?;
        }
    }
    Ok(())
}

/// A digit has one place in a house. That is easier to see in a box than in a line.
pub(crate) fn hidden(position: &Position, scan: &mut Scan) -> Flow {
    for (house, digit) in position.house_digits() {
        if let Some(last) = last_place(position, house, digit) {
            let deduction = single(position, Technique::HiddenSingle, Proof::LastPlace { house }, last);
            scan.offer(deduction.harder_by(if position.is_box(house) { 0 } else { TENTHS_OUTSIDE_A_BOX }))?;
        }
    }
    Ok(())
}

/// A cell has one candidate.
pub(crate) fn naked(position: &Position, scan: &mut Scan) -> Flow {
    for cell in position.cells() {
        if let Some(digit) = position.candidates(cell).single() {
            scan.offer(single(
                position,
                Technique::NakedSingle,
                Proof::LastDigit,
                Candidate::new(cell, digit),
            ))?;
        }
    }
    Ok(())
}

fn last_place(position: &Position, house: usize, digit: usize) -> Option<Candidate> {
    position.places(house, digit).single()?;
    position.spots(house, digit).next().map(|cell| Candidate::new(cell, digit))
}

fn single(position: &Position, technique: Technique, proof: Proof, candidate: Candidate) -> Deduction {
    Deduction::new(position, technique, proof, Vec::new()).placing(candidate)
}
