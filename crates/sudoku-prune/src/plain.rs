//! The plain form of every propagator, and the plainest domains.

use std::sync::Arc;

use sudoku_core::{Primitive, Problem};

use crate::mask::{self, Mask, positions};
use crate::{Cell, Conflict, Domains, Pruned};

/// The digits that each cell has in some way to meet a condition, or `None` if there is no way. Cells that must differ
/// in the problem do. No propagator may remove more. It tries every way, and so is only for tests and for reading.
pub fn supports(primitive: &Primitive, problem: &Problem, domains: &[Mask]) -> Option<Vec<Mask>> {
    let cells = primitive.cells();
    let ways: usize = cells.iter().map(|&cell| mask::size(domains[cell])).product();
    let mut digits = vec![0; domains.len()];
    let mut supported = None;
    for mut way in 0..ways {
        for &cell in &cells {
            let choices = mask::size(domains[cell]);
            digits[cell] = positions(domains[cell]).nth(way % choices)? + 1;
            way /= choices;
        }
        let clashes = |&cell: &usize| {
            cells.iter().any(|&other| digits[cell] == digits[other] && problem.must_differ(cell, other))
        };
        if primitive.holds(&digits) && !cells.iter().any(clashes) {
            let elsewhere = |cell| if cells.contains(&cell) { 0 } else { domains[cell] };
            let supported: &mut Vec<Mask> =
                supported.get_or_insert_with(|| (0..domains.len()).map(elsewhere).collect());
            for &cell in &cells {
                supported[cell] |= 1 << (digits[cell] - 1);
            }
        }
    }
    supported
}

/// Domains in a list, on which a propagator can be tried without touching a search.
#[derive(Clone)]
pub struct Plain {
    digits: Vec<Mask>,
    problem: Arc<Problem>,
}

impl Plain {
    /// The candidates of a problem.
    pub fn new(problem: Arc<Problem>) -> Plain {
        Plain { digits: problem.candidates().iter().copied().map(mask::of).collect(), problem }
    }

    /// Gives a cell these digits.
    #[inline]
    pub fn set(&mut self, cell: Cell, digits: Mask) {
        self.digits[usize::from(cell)] = digits;
    }
}

impl Domains for Plain {
    #[inline]
    fn digits(&self, cell: Cell) -> Mask {
        self.digits[usize::from(cell)]
    }

    #[inline]
    fn keep(&mut self, cell: Cell, allowed: Mask) -> Pruned {
        let digits = &mut self.digits[usize::from(cell)];
        *digits &= allowed;
        if *digits == 0 { Err(Conflict) } else { Ok(()) }
    }

    #[inline]
    fn must_differ(&self, first: Cell, second: Cell) -> bool {
        self.problem.must_differ(first.into(), second.into())
    }
}
