//! The rows of connected cells, and of regions that are to be found.

use std::collections::BTreeMap;

use sudoku_core::{Area, Digits, Halt, Regions};

use crate::Added;
use crate::builder::{Builder, Terms};

impl Builder<'_> {
    /// The first cell that is inside supplies a unit, and each cell inside uses up 1/n of it, where n bounds their
    /// number. Only a cell that is inside passes anything on to its neighbours. So a part of the area that is cut off
    /// from the first cell would get nothing, and a whole area is served along any tree that spans it.
    pub(crate) fn area(&mut self, area: &Area) -> Result<(), Halt> {
        let inside =
            |builder: &Self, place: usize, weight| builder.holds(area.cells()[place], area.digits(), weight);
        let may_be_inside: Vec<bool> =
            (0..area.cells().len()).map(|place| !inside(self, place, 1).is_empty()).collect();
        let places: Vec<usize> = (0..area.cells().len()).filter(|&place| may_be_inside[place]).collect();
        let n = area.size().unwrap_or(places.len()) as i32;

        // For each cell, n times what it uses and passes on, less what it gets.
        let mut needs: Vec<Terms> = (0..area.cells().len()).map(|place| inside(self, place, 1)).collect();
        for &from in &places {
            let mut passed_on = inside(self, from, -1);
            for &to in area.neighbours()[from].iter().filter(|&&to| may_be_inside[to]) {
                let flow = self.add(Added::Flow);
                passed_on.push((flow, 1));
                needs[from].push((flow, n));
                needs[to].push((flow, -n));
            }
            self.at_most(passed_on, 0)?;
        }

        // A cell's supply is at most that of the cell before it, and none if that one is inside.
        let mut before: Option<(usize, usize)> = None;
        for &place in &places {
            let supply = self.add(Added::Flow);
            if let Some((earlier, earlier_supply)) = before {
                self.at_most(vec![(supply, 1), (earlier_supply, -1)], 0)?;
                self.at_most([inside(self, earlier, 1), vec![(supply, 1)]].concat(), 1)?;
            }
            self.at_most([&needs[place][..], &[(supply, -n)]].concat(), 0)?;
            before = Some((place, supply));
        }
        Ok(())
    }

    /// A cell has a share y(r, d) for each region r and digit d. Its shares of a region add up to the option of its
    /// label, and those of a digit to its own option, so y(r, d) is 1 just if it has both. Of all cells, at most one does.
    pub(crate) fn regions(&mut self, regions: &Regions) -> Result<(), Halt> {
        let candidates = self.problem.candidates();
        let mut shares_of: BTreeMap<(usize, usize), Terms> = BTreeMap::new();
        for (&cell, &label) in regions.cells().iter().zip(regions.labels()) {
            let mut by_digit: Vec<(usize, Terms)> = candidates[cell]
                .iter()
                .map(|digit| (digit, self.holds(cell, Digits::only(digit), -1)))
                .collect();
            for region in candidates[label].iter() {
                let mut of_region = self.holds(label, Digits::only(region), -1);
                for (digit, of_digit) in &mut by_digit {
                    let share = (self.add(Added::Flow), 1);
                    of_region.push(share);
                    of_digit.push(share);
                    shares_of.entry((region, *digit)).or_default().push(share);
                }
                self.equal(of_region, 0)?;
            }
            for (_, of_digit) in by_digit {
                self.equal(of_digit, 0)?;
            }
        }
        shares_of.into_values().try_for_each(|shares| self.at_most(shares, 1))
    }
}
