//! The Phistomefel ring: on 9x9, the sixteen cells around the centre box hold each digit as often as the four
//! 2x2 corners do.
//!
//! Columns 1, 2, 8 and 9 hold each digit four times, and so do rows 3 and 7 with boxes 4 and 6. Take away the
//! cells that the two sets share, and the corners are left of one and the ring of the other. Any band and any
//! stack can be the centre, and any line of each other one can carry the ring: 27 x 27 forms.

use std::sync::LazyLock;

use sudoku_core::{Candidate, Digits, Shape};

use crate::deduction::Proof;
use crate::scan::{Flow, Scan};
use crate::{Deduction, Position, Technique};

/// A bit for each cell.
type Cells = u128;

/// The corners and the ring of each form, the classic one first.
static FORMS: LazyLock<Vec<[Cells; 2]>> = LazyLock::new(|| {
    let splits = splits();
    let mut forms = Vec::new();
    for rows in &splits {
        for columns in &splits {
            let ring = cross(&rows.ring, &columns.centre)
                | cross(&rows.ring, &columns.ring)
                | cross(&rows.centre, &columns.ring);
            forms.push([cross(&rows.corners, &columns.corners), ring]);
        }
    }
    forms
});

/// Nine rows or nine columns, by the part that each plays.
struct Split {
    centre: [usize; 3],
    ring: [usize; 2],
    corners: Vec<usize>,
}

/// All 27. The first has lines 3 to 5 for its centre, and 2 and 6 for its ring, counting from 0.
fn splits() -> Vec<Split> {
    let band = |number: usize| [0, 1, 2].map(|line| number % 3 * 3 + line);
    let mut splits = Vec::new();
    for number in [1, 2, 0] {
        let centre = band(number);
        for after in band(number + 1) {
            for before in band(number + 2).into_iter().rev() {
                let ring = [before, after];
                let corners = (0..9).filter(|line| !centre.contains(line) && !ring.contains(line)).collect();
                splits.push(Split { centre, ring, corners });
            }
        }
    }
    splits
}

/// The cells where some rows meet some columns.
fn cross(rows: &[usize], columns: &[usize]) -> Cells {
    set(rows.iter().flat_map(|row| columns.iter().map(move |column| 9 * row + column)))
}

static PEERS: LazyLock<Vec<Cells>> =
    LazyLock::new(|| (0..81).map(|cell| set(Shape::CLASSIC.peers(cell).iter().copied())).collect());

/// A candidate is false if its side would then hold the digit more often than the other side can, or less
/// often than the other side already does.
pub(crate) fn phistomefel(position: &Position, scan: &mut Scan) -> Flow {
    if position.shape() != Shape::CLASSIC {
        return Ok(());
    }
    for digit in 1..=9 {
        let placed =
            set(position.values().filled().filter(|&(_, value)| value == digit).map(|(cell, _)| cell));
        let open = set(position.cells().filter(|&cell| position.candidates(cell).contains(digit)));
        for &[corners, ring] in FORMS.iter().filter(|_| open != 0) {
            scan.tick()?;
            let mut victims = Vec::new();
            for (own, other) in [(corners, ring), (ring, corners)] {
                let (have, theirs) = ((own & placed).count_ones(), (other & placed).count_ones());
                let too_many = have >= theirs && !fit(other & open, have + 1 - theirs);
                let too_few =
                    |cell: usize| have < theirs && !fit(beside(own & open, cell), theirs - have - 1);
                victims.extend(members(own & open).filter(|&cell| too_many || too_few(cell)));
            }
            if !victims.is_empty() {
                let pattern = position.among(members(corners | ring), Digits::only(digit));
                let proof =
                    Proof::Ring { digit, corners: members(corners).collect(), ring: members(ring).collect() };
                let victims = victims.into_iter().map(|cell| Candidate::new(cell, digit)).collect();
                scan.offer(
                    Deduction::new(position, Technique::PhistomefelRing, proof, pattern).eliminating(victims),
                )?;
            }
        }
    }
    Ok(())
}

/// Whether so many copies of a digit fit into the cells.
fn fit(cells: Cells, copies: u32) -> bool {
    // Copies are placed in ascending order, so that no set of cells is tried twice.
    let from = |cell: usize| Cells::MAX << cell;
    copies == 0 || members(cells).any(|cell| fit(beside(cells, cell) & from(cell), copies - 1))
}

/// Those of the cells that can hold a digit together with `cell`.
fn beside(cells: Cells, cell: usize) -> Cells {
    cells & !PEERS[cell] & !(1 << cell)
}

fn set(cells: impl Iterator<Item = usize>) -> Cells {
    cells.fold(0, |set, cell| set | 1 << cell)
}

fn members(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros() as usize)?;
        cells &= !(1 << lowest);
        Some(lowest)
    })
}

#[test]
fn every_form_balances_in_a_solved_grid() {
    let (_, grid) = sudoku_core::conformance::planted(Shape::CLASSIC, 1.0, &mut sudoku_core::Rng::new(1));
    let digits = |cells: Cells| {
        let mut digits: Vec<_> = members(cells).map(|cell| grid.get(cell)).collect();
        digits.sort();
        digits
    };
    assert!(FORMS.iter().all(|&[corners, ring]| ring.count_ones() == 16 && digits(corners) == digits(ring)));
    assert_eq!(FORMS.iter().collect::<std::collections::BTreeSet<_>>().len(), 729);
    assert_eq!(members(FORMS[0][0]).take(5).collect::<Vec<_>>(), [0, 1, 7, 8, 9]);
}
