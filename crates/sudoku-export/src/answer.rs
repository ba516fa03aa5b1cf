//! What the decoders share.

use std::fmt::Display;

use sudoku_core::{Candidate, Cover, Error, ErrorKind, Grid, Outcome, Puzzle};

pub(crate) fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

/// An error in the line with this index.
pub(crate) fn invalid_at(index: usize, message: impl Display) -> Error {
    invalid(format!("line {}: {message}", index + 1))
}

/// The options of a cover that a solution chooses in the puzzle's own cells.
pub(crate) fn options_of(cover: &Cover, solution: &Grid) -> Vec<usize> {
    solution.filled().filter_map(|(cell, digit)| cover.option(cell, digit)).collect()
}

/// The solution that puts these digits among the givens.
pub(crate) fn solution(
    puzzle: &Puzzle,
    chosen: impl IntoIterator<Item = Candidate>,
) -> Result<Outcome, Error> {
    let wrong = |fault: &dyn Display| invalid(format!("the answer does not solve this puzzle: {fault}"));
    let shape = puzzle.shape();
    let mut grid: Grid = puzzle.givens().clone();
    for candidate in chosen {
        let (cell, digit) = (candidate.cell(), candidate.digit());
        if let Some(other) = grid.get(cell).filter(|&other| other != digit) {
            let (name, other, value) = (shape.cell_name(cell), shape.value(other), shape.value(digit));
            return Err(wrong(&format!("{name} holds both {other} and {value}")));
        }
        grid.set(cell, digit);
    }
    puzzle.verify(&grid).map_err(|fault| wrong(&fault))?;
    Ok(Outcome::Solved(grid))
}
