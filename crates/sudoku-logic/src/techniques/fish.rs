//! Fish: in n base lines a digit lies within n cover lines that cross them, so the rest of the covers lose it.
//!
//! Lines are numbered from 1 here, so that the slots of a base line are the numbers of the covers.

use sudoku_core::{Candidate, Digits};

use crate::deduction::Proof;
use crate::layout::Lattice;
use crate::position::Slots;
use crate::scan::{Flow, Scan};
use crate::{Deduction, Position, Technique};

pub(crate) fn plain(position: &Position, scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    for sea in seas(position) {
        let lines = sea.lines().filter(|(_, places)| places.len() > 1);
        scan.subsets(lines, (size, size), |scan, bases, covers| {
            let bases: Slots = bases.iter().copied().collect();
            sea.offer(scan, technique, (bases, covers), sea.candidates(sea.all() - bases, covers))
        })?;
    }
    Ok(())
}

/// The fish holds but for some places in one box, its fins. Either it holds or a fin is true, so the covers
/// lose the digit within that box. This includes the sashimi forms.
pub(crate) fn finned(position: &Position, scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    if !position.is_classic() {
        return finned_anywhere(position, scan, technique, size);
    }
    for sea in seas(position) {
        for (band, stack) in sea.boxes() {
            scan.tick()?;
            if band.iter().filter(|&line| !(sea.places(line) & stack).is_empty()).count() < 2 {
                continue;
            }
            let lines = sea.lines().filter(|(_, places)| places.len() > 1);
            let lines = lines.map(|(line, set)| (line, if band.contains(line) { set - stack } else { set }));
            scan.subsets(lines, (size, size), |scan, bases, needed| {
                let bases: Slots = bases.iter().copied().collect();
                // Bases that need a cover too few can take any line through the box as the last.
                let spares = (stack - needed).iter().map(|spare| needed | Digits::only(spare));
                for covers in spares.chain([needed]).filter(|covers| covers.len() == size) {
                    if bases.iter().any(|base| !(sea.places(base) - covers).is_empty()) {
                        sea.offer(
                            scan,
                            technique,
                            (bases, covers),
                            sea.candidates(band - bases, covers & stack),
                        )?;
                    }
                }
                Ok(())
            })?;
        }
    }
    Ok(())
}

/// In a variant, fins need not share a box: a victim has only to see them all. So each candidate is tried as the
/// victim, which is slower than to try each box.
fn finned_anywhere(position: &Position, scan: &mut Scan, technique: Technique, size: usize) -> Flow {
    for sea in seas(position) {
        for (own_line, places) in sea.lines() {
            for (own_cover, victim) in places.iter().zip(position.spots(sea.base(own_line), sea.digit)) {
                let others = sea.lines().filter(|&(line, places)| line != own_line && places.len() > 1);
                let lines = others.map(|(line, _)| (line, sea.unseen(line, victim) | Slots::only(own_cover)));
                scan.subsets(lines, (size, size), |scan, bases, covers| {
                    let bases: Slots = bases.iter().copied().collect();
                    let fins = sea.candidates(bases, sea.all() - covers);
                    if covers.len() < size || fins.is_empty() {
                        return Ok(());
                    }
                    let mut victims = sea.candidates(sea.all() - bases, covers);
                    victims.retain(|victim| fins.iter().all(|fin| position.sees(fin.cell(), victim.cell())));
                    sea.offer(scan, technique, (bases, covers), victims)
                })?;
            }
        }
    }
    Ok(())
}

/// One digit in one grid, with either the rows or the columns as bases.
struct Sea<'a> {
    position: &'a Position,
    lattice: &'a Lattice,
    digit: usize,
    by_rows: bool,
}

fn seas(position: &Position) -> impl Iterator<Item = Sea<'_>> {
    let digits = position.shape().digits();
    position.layout().lattices.iter().flat_map(move |lattice| {
        let seas = move |by_rows| digits.iter().map(move |digit| Sea { position, lattice, digit, by_rows });
        seas(false).chain(seas(true))
    })
}

impl Sea<'_> {
    fn all(&self) -> Slots {
        self.position.shape().digits()
    }

    /// The house of a base line.
    fn base(&self, line: usize) -> usize {
        if self.by_rows { self.lattice.rows[line - 1] } else { self.lattice.columns[line - 1] }
    }

    /// The house of a cover line.
    fn cover(&self, line: usize) -> usize {
        if self.by_rows { self.lattice.columns[line - 1] } else { self.lattice.rows[line - 1] }
    }

    /// The places in a base line that a cell does not see.
    fn unseen(&self, base: usize, cell: usize) -> Slots {
        let spots = self.places(base).iter().zip(self.position.spots(self.base(base), self.digit));
        spots.filter(|&(_, spot)| !self.position.sees(cell, spot)).map(|(slot, _)| slot).collect()
    }

    fn places(&self, base: usize) -> Slots {
        self.position.places(self.base(base), self.digit)
    }

    fn lines(&self) -> impl Iterator<Item = (usize, Slots)> {
        self.all().iter().map(|line| (line, self.places(line)))
    }

    /// Each box of a classic grid, as the base lines and the cover lines that pass through it.
    fn boxes(&self) -> impl Iterator<Item = (Slots, Slots)> {
        let (height, width) = (self.position.shape().box_height(), self.position.shape().box_width());
        let (across, along) = if self.by_rows { (height, width) } else { (width, height) };
        let group =
            |index: usize, size: usize| Digits::up_to((index + 1) * size) - Digits::up_to(index * size);
        (0..across * along).map(move |index| (group(index / across, across), group(index % across, along)))
    }

    fn candidates(&self, bases: Slots, covers: Slots) -> Vec<Candidate> {
        let cells = |base| self.position.cells_at(self.base(base), self.places(base) & covers);
        bases.iter().flat_map(cells).map(|cell| Candidate::new(cell, self.digit)).collect()
    }

    fn offer(
        &self,
        scan: &mut Scan,
        kind: Technique,
        (bases, covers): (Slots, Slots),
        victims: Vec<Candidate>,
    ) -> Flow {
        if victims.is_empty() {
            return Ok(());
        }
        let proof = Proof::Fish {
            digit: self.digit,
            bases: bases.iter().map(|line| self.base(line)).collect(),
            covers: covers.iter().map(|line| self.cover(line)).collect(),
            fins: self.candidates(bases, self.all() - covers).into_iter().map(Candidate::cell).collect(),
        };
        let pattern = self.candidates(bases, self.all());
        scan.offer(Deduction::new(self.position, kind, proof, pattern).eliminating(victims))
    }
}
