//! Python functions as entrants of the benchmark.

use std::sync::Arc;

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use sudoku_kit as kit;
use sudoku_kit::bench::{Claim, Task};

use crate::errors::{Unknown, Unsupported, invalid};
use crate::numbers::grid_of;
use crate::puzzle::Puzzle;
use crate::signals::Signals;
use crate::sources::{Row, solution};

/// A claim, or the entrant's error.
type Claimed = Result<Claim, String>;

pub struct Entrant {
    pub function: Py<PyAny>,
    pub takes_variants: bool,
    pub signals: Arc<Signals>,
}

impl Entrant {
    pub fn claim(&self, puzzle: &kit::Puzzle, task: Task) -> Claimed {
        if !self.takes(puzzle) {
            return Ok(Claim::Unsupported);
        }
        let call = |function: &Bound<PyAny>| {
            let answer = function.call1((Puzzle::from(puzzle.clone()),))?;
            match task {
                Task::Solve if !answer.is_none() => Ok(Claim::Solution(grid_of(&answer, puzzle.shape())?)),
                _ => count_claim(&answer),
            }
        };
        self.attempt(call).map_or_else(|claimed| claimed, Ok)
    }

    /// For a function that takes a list of puzzles, and returns a list of [`Row`]s or of counts.
    pub fn claims(&self, puzzles: &[kit::Puzzle], task: Task) -> Vec<Claimed> {
        let taken: Vec<&kit::Puzzle> = puzzles.iter().filter(|puzzle| self.takes(puzzle)).collect();
        let call = |function: &Bound<PyAny>| {
            let given: Vec<Puzzle> = taken.iter().map(|&puzzle| puzzle.clone().into()).collect();
            let answers: Vec<Bound<PyAny>> = function.call1((given,))?.extract()?;
            if answers.len() != taken.len() {
                return Err(invalid(format!("it gave {} answers to {} puzzles", answers.len(), taken.len())));
            }
            Ok(taken.iter().zip(&answers).map(|(puzzle, answer)| row_claim(puzzle, answer, task)).collect())
        };
        let claims = if taken.is_empty() { Ok(Vec::new()) } else { self.attempt(call) };
        let mut claims = claims.unwrap_or_else(|claimed| vec![claimed; taken.len()]).into_iter();
        let claim_of = |puzzle| if self.takes(puzzle) { claims.next() } else { Some(Ok(Claim::Unsupported)) };
        puzzles.iter().filter_map(claim_of).collect()
    }

    fn takes(&self, puzzle: &kit::Puzzle) -> bool {
        self.takes_variants || puzzle.is_classic() && !puzzle.has_pencilmarks()
    }

    /// The result of a call, or else what its exception claims. That is the entrant's error, unless it says
    /// something else or is meant to end the program.
    fn attempt<T>(&self, call: impl FnOnce(&Bound<PyAny>) -> PyResult<T>) -> Result<T, Claimed> {
        let attempted = Python::try_attach(|py| {
            call(self.function.bind(py)).map_err(|error| {
                if error.is_instance_of::<Unknown>(py) {
                    Ok(Claim::Unknown)
                } else if error.is_instance_of::<Unsupported>(py) {
                    Ok(Claim::Unsupported)
                } else if error.is_instance_of::<PyException>(py) {
                    Err(error.to_string())
                } else {
                    self.signals.stop(error);
                    Ok(Claim::Unknown)
                }
            })
        });
        attempted.unwrap_or_else(|| {
            // The interpreter is shutting down, which is not the function's failure, and must not be saved as one.
            self.signals.cancel().cancel();
            Err(Ok(Claim::Unknown))
        })
    }
}

fn count_claim(answer: &Bound<PyAny>) -> PyResult<Claim> {
    Ok(answer.extract::<Option<u64>>()?.map_or(Claim::Unsolvable, Claim::Count))
}

fn row_claim(puzzle: &kit::Puzzle, answer: &Bound<PyAny>, task: Task) -> Claimed {
    if task != Task::Solve {
        return count_claim(answer).map_err(|error| error.to_string());
    }
    let row = answer.extract::<Option<Row>>().map_err(|error| error.to_string())?;
    let grid = solution(row.as_ref(), puzzle.shape()).map_err(|error| error.to_string())?;
    Ok(grid.map_or(Claim::Unsolvable, Claim::Solution))
}
