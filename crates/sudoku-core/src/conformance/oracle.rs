//! A search too plain to be wrong. It knows only which cells differ, and leaves all else to `verify`.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use crate::{Digits, Grid, Puzzle};

/// Every solution.
pub(super) fn oracle(puzzle: &Puzzle) -> BTreeSet<Grid> {
    up_to(puzzle, usize::MAX)
}

/// The first solutions.
pub(super) fn up_to(puzzle: &Puzzle, limit: usize) -> BTreeSet<Grid> {
    let board = puzzle.board();
    let houses = board.houses().into_iter().map(|(_, cells)| cells);
    let mut peers = vec![BTreeSet::new(); puzzle.shape().cell_count()];
    for cells in houses.chain(puzzle.rules().iter().flat_map(|rule| board.distinct_sets(rule))) {
        for &cell in &cells {
            peers[cell].extend(&cells);
        }
    }
    let mut oracle =
        Oracle { puzzle, cells: board.cells().collect(), peers, limit, solutions: BTreeSet::new() };
    let _ = oracle.fill(&mut puzzle.givens().clone());
    oracle.solutions
}

struct Oracle<'a> {
    puzzle: &'a Puzzle,
    cells: Vec<usize>,
    peers: Vec<BTreeSet<usize>>,
    limit: usize,
    solutions: BTreeSet<Grid>,
}

impl Oracle<'_> {
    fn fill(&mut self, grid: &mut Grid) -> ControlFlow<()> {
        let taken =
            |cell: usize| self.peers[cell].iter().filter_map(|&peer| grid.get(peer)).collect::<Digits>();
        let blanks = self.cells.iter().filter(|&&cell| grid.get(cell).is_none());
        let fitting = blanks.map(|&cell| (cell, self.puzzle.allowed(cell) - taken(cell)));
        let Some((cell, digits)) = fitting.min_by_key(|(_, digits)| digits.len()) else {
            self.solutions.extend(self.puzzle.verify(grid).is_ok().then(|| grid.clone()));
            return if self.solutions.len() < self.limit {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            };
        };
        for digit in digits.iter() {
            grid.set(cell, digit);
            self.fill(grid)?;
        }
        grid.clear(cell);
        ControlFlow::Continue(())
    }
}
