//! Conditions on two cells.

use std::sync::Arc;

use crate::{Digits, Problem};

/// A distinct set with more combinations than this is left to its relations.
const MOST_RELATED_SETS: usize = 64;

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

impl Problem {
    /// Each distinct set whose cells all have [merged relations](Problem::merged_relations) with each other, as on a
    /// renban line, with the few sets of digits that those leave it. Not part of the public API.
    #[doc(hidden)]
    pub fn related_sets(&self, relations: &[Relation]) -> Vec<(&[usize], Vec<Digits>)> {
        let smaller = self.distinct().filter(|cells| cells.len() < self.shape.side());
        smaller.filter_map(|cells| Some((cells, self.sets_allowed(cells, relations)?))).collect()
    }

    fn sets_allowed(&self, cells: &[usize], relations: &[Relation]) -> Option<Vec<Digits>> {
        let side = self.shape.side();
        // For each digit, those that it may be in a set with.
        let mut companions: Vec<Digits> = (1..=side).map(Digits::only).collect();
        for (place, &later) in cells.iter().enumerate() {
            for &earlier in &cells[..place] {
                let relation =
                    &relations[relations.binary_search_by_key(&[earlier, later], Relation::cells).ok()?];
                for (digit, own) in (1..).zip(&mut companions) {
                    *own |= relation.partners(0, digit) | relation.partners(1, digit);
                }
            }
        }
        let is_allowed = |&set: &Digits| {
            set.len() == cells.len() && set.iter().all(|digit| (set - companions[digit - 1]).is_empty())
        };
        let allowed = (0..1 << side).map(Digits::from_bits).filter(is_allowed);
        let sets: Vec<Digits> = allowed.take(MOST_RELATED_SETS + 1).collect();
        (sets.len() <= MOST_RELATED_SETS).then_some(sets)
    }
}
