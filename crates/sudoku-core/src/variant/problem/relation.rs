//! Conditions on two cells.

use std::sync::Arc;

use crate::Digits;

/// The pairs of digits that two different cells may hold.
#[derive(Clone, Debug)]
pub struct Relation {
    cells: [usize; 2],
    /// For each digit of the first cell, those of the second. Many relations share one table.
    partners: Arc<[Digits]>,
}

impl Relation {
    pub(super) fn new(cells: [usize; 2], partners: Arc<[Digits]>) -> Relation {
        debug_assert!(cells[0] < cells[1]);
        Relation { cells, partners }
    }

    /// The two cells, the lower first.
    pub fn cells(&self) -> [usize; 2] {
        self.cells
    }

    /// The digits of the other cell that go with `digit` in the cell at `place`, which is 0 or 1.
    pub fn partners(&self, place: usize, digit: usize) -> Digits {
        if place == 0 {
            return self.partners.get(digit - 1).copied().unwrap_or_default();
        }
        (1..=self.partners.len()).filter(|&first| self.partners[first - 1].contains(digit)).collect()
    }

    pub(super) fn forbids_equal_digits(&self) -> bool {
        self.partners.iter().zip(1..).all(|(partners, digit)| !partners.contains(digit))
    }

    /// One relation for each two cells that have any, in ascending order of the cells.
    pub(crate) fn merged<'a>(relations: impl Iterator<Item = &'a Relation>) -> Vec<Relation> {
        let mut merged: Vec<Relation> = relations.cloned().collect();
        merged.sort_by_key(Relation::cells);
        merged.dedup_by(|later, earlier| {
            let is_repeat = later.cells == earlier.cells;
            if is_repeat {
                earlier.partners =
                    earlier.partners.iter().zip(&*later.partners).map(|(&a, &b)| a & b).collect();
            }
            is_repeat
        });
        merged
    }
}
