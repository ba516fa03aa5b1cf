//! A label and a digit meet in at most one cell, and in just one if a region is as large as a house.

use sudoku_core::{Problem, Regions};

use crate::mask::{MOST_DIGITS, Mask, is_single, positions, up_to, when};
use crate::{Cell, Conflict, Domains, Pruned};

#[derive(Clone)]
pub(crate) struct Labels {
    /// Each cell, and its label.
    pairs: Vec<[Cell; 2]>,
    count: usize,
    /// The digits that each region holds.
    needed: Mask,
}

impl Labels {
    /// The number of cells.
    pub(crate) fn len(&self) -> usize {
        self.pairs.len()
    }

    pub(crate) fn new(regions: &Regions, problem: &Problem) -> Labels {
        let pairs = regions.cells().iter().zip(regions.labels());
        let side = problem.shape().side();
        Labels {
            pairs: pairs.map(|(&cell, &label)| [cell as Cell, label as Cell]).collect(),
            count: regions.cells().len() / regions.size(),
            needed: up_to(side as i32) & when(regions.size() == side),
        }
    }

    #[inline(never)]
    pub(crate) fn prune(&self, domains: &mut impl Domains) -> Pruned {
        // For each label: the digits that it surely has, that it may have somewhere, and that it may have in two cells.
        let [mut placed, mut once, mut twice] = [[0; MOST_DIGITS]; 3];
        for pair in &self.pairs {
            let [digits, labels] = pair.map(|cell| domains.digits(cell));
            for label in positions(labels) {
                twice[label] |= once[label] & digits;
                once[label] |= digits;
                if is_single(digits) && is_single(labels) {
                    if placed[label] & digits != 0 {
                        return Err(Conflict);
                    }
                    placed[label] |= digits;
                }
            }
        }
        if once[..self.count].iter().any(|&possible| self.needed & !possible != 0) {
            return Err(Conflict);
        }
        for &[cell, label_cell] in &self.pairs {
            let [digits, labels] = [cell, label_cell].map(|cell| domains.digits(cell));
            if is_single(digits) && is_single(labels) {
                continue;
            }
            let mut allowed = 0;
            for label in positions(labels) {
                let free = digits & !placed[label];
                allowed |= free;
                if free == 0 {
                    domains.keep(label_cell, !(1 << label))?;
                }
                for digit in positions(free & self.needed & !twice[label]) {
                    domains.keep(label_cell, 1 << label)?;
                    domains.keep(cell, 1 << digit)?;
                }
            }
            domains.keep(cell, allowed)?;
        }
        Ok(())
    }
}
