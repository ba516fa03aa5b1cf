//! Under the non-consecutive rule, the digits of cells that share an edge differ by more than 1.

use sudoku_core::Digits;

use crate::deduction::Proof;
use crate::scan::{Flow, Scan};
use crate::{Deduction, Position, Technique};

/// A cell that is 4 or 5 leaves its neighbours neither, and one that is 4, 5 or 6 leaves them no 5.
pub(crate) fn of_cell(position: &Position, scan: &mut Scan) -> Flow {
    if position.is_classic() {
        return Ok(());
    }
    for cell in position.cells().filter(|&cell| position.candidates(cell).len() > 1) {
        let own = position.candidates(cell);
        let barred_by = |digit| position.next_to(digit) | Digits::only(digit);
        let barred = own.iter().fold(position.shape().digits(), |all, digit| all & barred_by(digit));
        let victims = position.among(position.layout().neighbours[cell].iter().copied(), barred);
        let (proof, pattern) = (Proof::Neighbour { cell }, position.among([cell], own));
        scan.offer(
            Deduction::new(position, Technique::NonConsecutiveCell, proof, pattern).eliminating(victims),
        )?;
    }
    Ok(())
}

/// If each place of 5 in a house is a certain cell or next to it, that cell is not 4 or 6.
pub(crate) fn of_places(position: &Position, scan: &mut Scan) -> Flow {
    if position.is_classic() {
        return Ok(());
    }
    let neighbours = &position.layout().neighbours;
    for (house, digit) in position.house_digits() {
        let spots = position.spots(house, digit);
        let Some(first) = spots.clone().next() else { continue };
        let touches_all =
            |&cell: &usize| spots.clone().all(|spot| spot == cell || neighbours[spot].contains(&cell));
        let losers = neighbours[first].iter().copied().chain([first]).filter(touches_all);
        let victims = position.among(losers, position.next_to(digit));
        if !neighbours[first].is_empty() && !victims.is_empty() {
            let (proof, pattern) =
                (Proof::Places { house, digit }, position.among(spots, Digits::only(digit)));
            let deduction = Deduction::new(position, Technique::NonConsecutivePlaces, proof, pattern);
            scan.offer(deduction.eliminating(victims))?;
        }
    }
    Ok(())
}
