//! Marking what a learned solver predicts, which may be anything at all.

use std::ops::ControlFlow;

use sudoku_core::{Count, Error, ErrorKind, Grid, Puzzle, Reason, Shape};

use crate::{Answer, Kit, read_grid};

/// Up to so many solutions, each is compared with a wrong prediction.
const MOST_COMPARED: u128 = 1000;

/// What a model says of a puzzle.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Prediction<'a> {
    /// A grid in any form that is read.
    Text(&'a str),
    /// The [value](Shape::value) of each cell, row by row, and then those of any extra cells.
    Numbers(&'a [f64]),
    /// Nothing.
    Missing,
}

impl Prediction<'_> {
    /// Its digits. A cell whose number is no digit, such as 10, 2.5 or NaN, is blank.
    pub fn grid(self, shape: Shape) -> Result<Grid, Error> {
        let invalid = |why: String| Err(Error::new(ErrorKind::Invalid, why));
        match self {
            Prediction::Text(text) => read_grid(text, shape),
            Prediction::Numbers(numbers) if numbers.len() == shape.cell_count() => {
                Grid::from_values(shape, numbers.iter().map(|&number| digit(number, shape).unwrap_or(0)))
            }
            Prediction::Numbers(numbers) => {
                invalid(format!("the answer has {} cells, not {}", numbers.len(), shape.cell_count()))
            }
            Prediction::Missing => invalid("there is no answer".into()),
        }
    }

    /// Names the first number that is neither a digit nor the 0 of a blank.
    fn stray_number(self, shape: Shape) -> Option<String> {
        let Prediction::Numbers(numbers) = self else { return None };
        let cell = numbers.iter().position(|&number| number != 0.0 && digit(number, shape).is_none())?;
        Some(format!("{} holds {}, which is not a digit of the puzzle", shape.cell_name(cell), numbers[cell]))
    }
}

fn digit(number: f64, shape: Shape) -> Option<usize> {
    let whole = number as usize;
    shape.digit(whole).filter(|_| whole as f64 == number)
}

/// The answer of [`Kit::grade`].
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    fault: Option<String>,
    cell_accuracy: f64,
    blank_accuracy: f64,
}

impl Mark {
    /// Whether the prediction is a solution.
    pub fn is_correct(&self) -> bool {
        self.fault.is_none()
    }

    /// The first thing that is wrong, as a sentence.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// The share of all cells that are right.
    pub fn cell_accuracy(&self) -> f64 {
        self.cell_accuracy
    }

    /// The share of the puzzle's blanks that are right. Copying the givens earns nothing here.
    pub fn blank_accuracy(&self) -> f64 {
        self.blank_accuracy
    }

    fn wrong(puzzle: &Puzzle, fault: String, right_cells: &[usize]) -> Mark {
        let givens = puzzle.givens();
        let cells = puzzle.board().cells().count();
        let blanks = cells - givens.filled().count();
        let right_blanks = right_cells.iter().filter(|&&cell| givens.get(cell).is_none()).count();
        Mark {
            fault: Some(fault),
            cell_accuracy: right_cells.len() as f64 / cells as f64,
            blank_accuracy: right_blanks as f64 / blanks.max(1) as f64,
        }
    }
}

impl Kit {
    /// Judges a prediction by the rules, so any solution is correct. A malformed one is wrong, and no error.
    ///
    /// The cells of a wrong one are compared with the nearest solution. If there are over a thousand, it is only
    /// the nearest of those and the one that [`Kit::check`] finds. If there is none, no cell is right. It fails if
    /// the search is cut short.
    ///
    /// ```
    /// use sudoku_kit::{Kit, Prediction};
    ///
    /// let puzzle = sudoku_kit::read("1.....2..3.....4")?;
    /// let mark = Kit::new().grade(&puzzle, Prediction::Text("1...342143122134"))?;
    /// assert_eq!((mark.fault(), mark.blank_accuracy()), (Some("r1c2 is blank"), 0.75));
    /// # Ok::<(), sudoku_kit::Error>(())
    /// ```
    pub fn grade(&mut self, puzzle: &Puzzle, prediction: Prediction) -> Result<Mark, Error> {
        let grid = match prediction.grid(puzzle.shape()) {
            Ok(grid) => grid,
            Err(error) => return Ok(Mark::wrong(puzzle, error.to_string(), &[])),
        };
        let Err(violation) = puzzle.verify(&grid) else {
            return Ok(Mark { fault: None, cell_accuracy: 1.0, blank_accuracy: 1.0 });
        };
        let fault = prediction.stray_number(puzzle.shape()).unwrap_or_else(|| violation.to_string());
        Ok(Mark::wrong(puzzle, fault, &self.right_cells(puzzle, &grid)?))
    }

    /// The cells in which a grid agrees with the nearest solution.
    fn right_cells(&mut self, puzzle: &Puzzle, grid: &Grid) -> Result<Vec<usize>, Error> {
        let cut_short = |reason: Reason| Err(Error::new(ErrorKind::Failed, reason.to_string()));
        let cells_where = |is_right: &dyn Fn(usize, usize) -> bool| -> Vec<usize> {
            grid.filled().filter(|&(cell, digit)| is_right(cell, digit)).map(|(cell, _)| cell).collect()
        };
        let watch = self.budget.start();
        let mut most = Vec::new();
        let report = self.solver_within(watch.rest()).enumerate(puzzle, MOST_COMPARED + 1, |solution| {
            let agreeing = cells_where(&|cell, digit| solution.get(cell) == Some(digit));
            if agreeing.len() > most.len() {
                most = agreeing;
            }
            ControlFlow::Continue(())
        })?;
        match report.count() {
            Count::Exact(_) => return Ok(most),
            Count::Interrupted(_, reason) => return cut_short(reason),
            _ => {}
        }
        let check = self.check_within(puzzle.into(), grid, &watch)?;
        if let Some(reason) = check.status().reason() {
            return cut_short(reason);
        }
        let kept = cells_where(&|cell, _| check.mistakes().iter().all(|mistake| mistake.cell() != cell));
        Ok(if kept.len() > most.len() { kept } else { most })
    }
}
