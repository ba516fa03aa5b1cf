//! Which digits are possible at all.

use sudoku_core::{Digits, Error, Grid, Outcome, Problem, Puzzle, Solver, Watch};

/// The digits that each cell holds in some solution, from
/// [`Inference::true_candidates`](crate::Inference::true_candidates).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrueCandidates {
    possible: Vec<Digits>,
    undecided: Vec<Digits>,
}

impl TrueCandidates {
    pub(crate) fn find(solver: &mut Solver, puzzle: &Puzzle, watch: &Watch) -> Result<TrueCandidates, Error> {
        let board = puzzle.board();
        let possible = vec![Digits::NONE; puzzle.shape().cell_count()];
        let mut found = TrueCandidates { possible, undecided: first_candidates(puzzle, watch) };
        match solver.solve(puzzle)? {
            Outcome::Solved(solution) => found.add(&solution),
            Outcome::Unsolvable => found.undecided.fill(Digits::NONE),
            _ => return Ok(found),
        }
        // What has been refuted is denied to the later searches, which spares them the same proof.
        let mut narrowed = puzzle.clone();
        for cell in board.cells() {
            for digit in found.undecided[cell].iter() {
                if watch.check().is_err() {
                    return Ok(found);
                }
                match solver.solve(&narrowed.with_allowed(cell, Digits::only(digit)))? {
                    Outcome::Solved(solution) => found.add(&solution),
                    Outcome::Unsolvable => found.undecided[cell] -= Digits::only(digit),
                    _ => {}
                }
            }
            narrowed = narrowed.with_allowed(cell, found.possible[cell] | found.undecided[cell]);
        }
        Ok(found)
    }

    fn add(&mut self, solution: &Grid) {
        for (cell, digit) in solution.filled() {
            self.possible[cell] |= Digits::only(digit);
            self.undecided[cell] -= Digits::only(digit);
        }
    }

    /// The digits that a cell was seen to hold in a solution.
    ///
    /// # Panics
    /// If the cell is out of range.
    pub fn possible(&self, cell: usize) -> Digits {
        self.possible[cell]
    }

    /// The digits of a cell that were neither seen nor refuted before a budget ran out.
    ///
    /// # Panics
    /// If the cell is out of range.
    pub fn undecided(&self, cell: usize) -> Digits {
        self.undecided[cell]
    }

    /// Whether no digit is undecided.
    pub fn is_exact(&self) -> bool {
        self.undecided.iter().all(|digits| digits.is_empty())
    }
}

/// What the givens leave of each cell. A gap between overlapping grids has no candidate.
fn first_candidates(puzzle: &Puzzle, watch: &Watch) -> Vec<Digits> {
    // Only its problem knows the houses of an irregular board. If that fails, the solver will say why.
    let problem = if puzzle.shape().is_regular() { None } else { Problem::watched(puzzle, watch).ok() };
    let candidates = problem.map_or_else(|| puzzle.candidates(), |problem| problem.candidates().to_vec());
    let board = puzzle.board();
    let own = |cell| if board.has_cell(cell) { candidates[cell] } else { Digits::NONE };
    (0..puzzle.shape().cell_count()).map(own).collect()
}
