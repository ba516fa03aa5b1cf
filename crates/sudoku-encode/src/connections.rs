//! The clauses of connected cells, and of regions.

use sudoku_core::{Area, Digits, Halt, Regions};

use crate::{Encoder, Formula, Literal, TRUE};

impl<F: Formula> Encoder<'_, F> {
    /// A flood starts at the first cell that is inside, and spreads one step in each round. It must reach them all.
    pub(crate) fn area(&mut self, area: &Area, guard: Literal) -> Result<(), Halt> {
        let inside: Vec<Literal> =
            area.cells().iter().map(|&cell| self.within(cell, area.digits())).collect();
        let mut is_after_first = -TRUE;
        let mut reached = Vec::new();
        for &is_inside in &inside {
            reached.push(self.and(is_inside, -is_after_first));
            is_after_first = self.or([is_after_first, is_inside]);
        }
        let possible = inside.iter().filter(|&&is_inside| is_inside != -TRUE).count();
        for _ in 1..area.size().unwrap_or(possible).min(possible) {
            let mut next = Vec::new();
            for (place, neighbours) in area.neighbours().iter().enumerate() {
                let is_near = self.or(neighbours.iter().chain([&place]).map(|&other| reached[other]));
                next.push(self.and(inside[place], is_near));
            }
            reached = next;
            self.check_budget()?;
        }
        for (is_inside, is_reached) in inside.into_iter().zip(reached) {
            self.implies([guard, is_inside], [is_reached]);
        }
        Ok(())
    }

    /// A label and a digit meet in at most one cell, and in just one if a region is as large as a house.
    pub(crate) fn regions(&mut self, regions: &Regions, guard: Literal) -> Result<(), Halt> {
        let side = self.problem.shape().side();
        for label in 1..=regions.cells().len() / regions.size() {
            for digit in 1..=side {
                let mut meetings = Vec::new();
                for (&cell, &label_cell) in regions.cells().iter().zip(regions.labels()) {
                    let has_digit = self.within(cell, Digits::only(digit));
                    let has_label = self.within(label_cell, Digits::only(label));
                    meetings.push(self.and(has_digit, has_label));
                }
                meetings.retain(|&meeting| meeting != -TRUE);
                self.at_most_one(guard, &meetings);
                if regions.size() == side {
                    self.implies([guard], meetings);
                }
            }
            self.check_budget()?;
        }
        Ok(())
    }
}
