//! Deadly patterns: cells of two candidates each, where every house has each of those digits twice or not at
//! all. Any way to fill them has a twin, so a puzzle with one solution cannot come to that. The other
//! candidates of those cells are the *guards*, and one of them is true.

use sudoku_core::{Candidate, Digits};

use crate::deduction::{Escape, Proof};
use crate::scan::{Flow, Scan};
use crate::{Deduction, Position, Technique};

/// The most cells of a loop.
const LONGEST_LOOP: usize = 14;
/// The most digits of a naked set that guards take part in.
const LARGEST_SUBSET: usize = 5;

/// Deadly patterns on two digits: the rectangle of four cells, and longer loops.
pub(crate) fn loops(position: &Position, scan: &mut Scan) -> Flow {
    for start in position.bivalue_cells() {
        grow(position, scan, &mut vec![(start, false)])?;
    }
    Ok(())
}

/// Gives a partner to a cell that is alone in one of its houses, until none is. The flag of a cell says
/// which of the two digits it would take.
fn grow(position: &Position, scan: &mut Scan, cells: &mut Vec<(usize, bool)>) -> Flow {
    scan.tick()?;
    let (start, _) = cells[0];
    let digits = position.candidates(start);
    let extras =
        cells.iter().map(|&(cell, _)| position.candidates(cell) - digits).filter(|it| !it.is_empty());
    // Guards in three cells are of use only if they are all one digit.
    if cells.len() > LONGEST_LOOP
        || extras.clone().count() > 2 && extras.fold(Digits::NONE, |a, b| a | b).len() > 1
    {
        return Ok(());
    }
    let holds = |cells: &[(usize, bool)], house, flag| {
        cells.iter().any(|&(cell, own)| own == flag && position.lies_in(cell, house))
    };
    let mut needs =
        cells.iter().flat_map(|&(cell, flag)| position.houses_of(cell).map(move |house| (house, !flag)));
    let Some((house, flag)) = needs.find(|&(house, flag)| !holds(cells, house, flag)) else {
        let (technique, extra) = match cells.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 0),
            8 => (Technique::UniqueLoop, 1),
            _ => (Technique::UniqueLoop, 4),
        };
        let cells = cells.iter().map(|&(cell, _)| (cell, digits)).collect();
        return Deadly { position, technique, extra, cells }.escape(scan);
    };
    for (cell, own) in position.blanks_in(house).filter(|&(_, own)| own & digits == digits) {
        // A loop is grown from its first bivalue cell alone.
        let fresh = (own != digits || cell > start) && cells.iter().all(|&(other, _)| other != cell);
        if fresh && position.houses_of(cell).all(|house| !holds(cells, house, flag)) {
            cells.push((cell, flag));
            grow(position, scan, cells)?;
            cells.pop();
        }
    }
    Ok(())
}

/// The bivalue universal grave: the deadly pattern of all the blanks.
pub(crate) fn grave(position: &Position, scan: &mut Scan) -> Flow {
    let mut cells = Vec::new();
    let mut stripped = position.clone();
    for cell in position.cells().filter(|&cell| position.values().get(cell).is_none()) {
        let own = position.candidates(cell);
        let surplus = |&digit: &usize| {
            own.len() > 2 && position.houses_of(cell).all(|house| position.places(house, digit).len() > 2)
        };
        let guards: Digits = own.iter().filter(surplus).collect();
        if (own - guards).len() != 2 {
            return Ok(());
        }
        for digit in guards.iter() {
            stripped.remove(Candidate::new(cell, digit));
        }
        cells.push((cell, own - guards));
    }
    if stripped.house_digits().any(|(house, digit)| stripped.places(house, digit).len() != 2) {
        return Ok(());
    }
    Deadly { position, technique: Technique::Bug, extra: 0, cells }.escape(scan)
}

struct Deadly<'a> {
    position: &'a Position,
    technique: Technique,
    /// The tenths that its size adds to the technique's rating.
    extra: u8,
    /// Each cell with its two deadly digits.
    cells: Vec<(usize, Digits)>,
}

impl Deadly<'_> {
    /// Draws what follows from one guard being true: the types 1 to 4 of the literature.
    fn escape(&self, scan: &mut Scan) -> Flow {
        let position = self.position;
        if self.is_pinned() {
            return Ok(());
        }
        let (guarded, deadly): (Vec<usize>, Vec<Digits>) =
            self.cells.iter().copied().filter(|&(cell, digits)| position.candidates(cell) != digits).unzip();
        let guards: Digits = self.guards().iter().map(|guard| guard.digit()).collect();
        let is_grave = self.technique == Technique::Bug;
        // The scale adds a tenth to a grave of type 2 or 4, and nothing to such a loop.
        let beyond_type_1 = if is_grave { 1 } else { 0 };
        match guarded[..] {
            [] => return Ok(()),
            [cell] => return self.offer(scan, Escape::Direct, 0, position.among([cell], deadly[0])),
            _ => {}
        }
        if let Some(digit) = guards.single() {
            self.offer(
                scan,
                Escape::Direct,
                beyond_type_1,
                position.seen_by(guarded.iter().copied(), digit),
            )?;
        }
        for house in position.common_houses(&guarded) {
            if let [a, b] = deadly[..] {
                for digit in (a & b).iter().filter(|&digit| position.places(house, digit).len() == 2) {
                    let others =
                        |index: usize| position.among([guarded[index]], deadly[index] - Digits::only(digit));
                    self.offer(
                        scan,
                        Escape::Conjugate { house, digit },
                        beyond_type_1,
                        [others(0), others(1)].concat(),
                    )?;
                }
            }
            let others: Vec<_> =
                position.blanks_in(house).filter(|(cell, _)| !guarded.contains(cell)).collect();
            for size in guards.len().max(2)..=others.len().min(LARGEST_SUBSET) {
                let sets = others.iter().map(|&(cell, digits)| (cell, digits | guards));
                scan.subsets(sets, (size - 1, size), |scan, cells, digits| {
                    let victims = digits
                        .iter()
                        .flat_map(|digit| position.seen_by(guarded.iter().chain(cells).copied(), digit));
                    // In a loop, the scale takes the hidden set of the remaining cells if that is smaller.
                    let tenths = if is_grave { size } else { (size - 1).min(others.len() - size) };
                    let escape = Escape::Subset { house, cells: cells.to_vec(), digits };
                    self.offer(scan, escape, tenths as u8, victims.collect())
                })?;
            }
        }
        Ok(())
    }

    /// Whether a rule other than the houses might tell the two ways to fill it apart.
    fn is_pinned(&self) -> bool {
        self.cells.iter().any(|&(cell, digits)| {
            digits.iter().any(|digit| !self.position.stray_rivals(Candidate::new(cell, digit)).is_empty())
        })
    }

    fn guards(&self) -> Vec<Candidate> {
        let all = self.position.shape().digits();
        self.cells.iter().flat_map(|&(cell, digits)| self.position.among([cell], all - digits)).collect()
    }

    fn offer(&self, scan: &mut Scan, escape: Escape, tenths: u8, victims: Vec<Candidate>) -> Flow {
        let pattern =
            self.cells.iter().flat_map(|&(cell, digits)| self.position.among([cell], digits)).collect();
        let proof = Proof::Deadly { guards: self.guards(), escape };
        let deduction = Deduction::new(self.position, self.technique, proof, pattern);
        scan.offer(deduction.harder_by(self.extra + tenths).eliminating(victims))
    }
}
