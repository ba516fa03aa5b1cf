//! What a propagator sees of a search.

use crate::mask::{Mask, positions};

/// A cell of a [`Problem`](sudoku_core::Problem).
pub type Cell = u16;

/// A domain has become empty, or a condition cannot hold.
#[derive(Debug)]
pub struct Conflict;

/// The end of a propagator's turn.
pub type Pruned = Result<(), Conflict>;

/// That a cell holds one of some digits.
pub type Fact = (Cell, Mask);

/// The digits that each cell may still take.
pub trait Domains {
    /// The digits of a cell.
    fn digits(&self, cell: Cell) -> Mask;

    /// Leaves a cell only the digits among `allowed`.
    fn keep(&mut self, cell: Cell, allowed: Mask) -> Pruned;

    /// Whether two cells are known to differ.
    fn must_differ(&self, first: Cell, second: Cell) -> bool;

    /// Whether each two of the cells are.
    #[inline]
    fn all_differ(&self, cells: impl Iterator<Item = Cell> + Clone) -> bool {
        let differs_from_earlier =
            |(place, cell)| cells.clone().take(place).all(|earlier| self.must_differ(earlier, cell));
        cells.clone().enumerate().all(differs_from_earlier)
    }

    /// Each of the digits is in one of the cells. So if only one can take it, it does.
    #[inline]
    fn need(&mut self, digits: Mask, cells: &[Cell]) -> Pruned {
        for digit in positions(digits) {
            let mut places = cells.iter().filter(|&&cell| self.digits(cell) >> digit & 1 == 1);
            let &first = places.next().ok_or(Conflict)?;
            if places.next().is_none() {
                self.keep(first, 1 << digit)?;
            }
        }
        Ok(())
    }

    /// As [`Domains::keep`], where `reason` can list facts that hold now and that it follows from. Only a search
    /// that learns asks for them.
    #[inline]
    fn keep_because(&mut self, cell: Cell, allowed: Mask, reason: impl FnOnce(&mut Vec<Fact>)) -> Pruned {
        let _ = reason;
        self.keep(cell, allowed)
    }

    /// Fails, where `reason` can list facts that hold now and cannot all hold in a solution.
    #[inline]
    fn fail_because(&mut self, reason: impl FnOnce(&mut Vec<Fact>)) -> Pruned {
        let _ = reason;
        Err(Conflict)
    }
}
