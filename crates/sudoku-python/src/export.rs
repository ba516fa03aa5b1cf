//! Models for outside solvers.

use pyo3::prelude::*;
use sudoku_kit::export::Format;
use sudoku_kit::{Cancel, Error, Outcome};

use crate::errors::{parse, raise, unknown};
use crate::puzzle::{Grid, Puzzle};
use crate::signals::apart;

/// What `sudoku export --to` this format writes.
#[pyfunction]
pub fn export(py: Python, puzzle: Puzzle, format: &str) -> PyResult<String> {
    let format: Format = parse(format)?;
    let written = apart(py, Cancel::new(), move || {
        let mut text = Vec::new();
        format.write(&puzzle.puzzle, &mut text).map(|()| text)
    })?;
    let text = written.map_err(|error| error.downcast::<Error>().map_or_else(PyErr::from, raise))?;
    Ok(String::from_utf8(text)?)
}

/// The verified solution in a solver's answer to that.
#[pyfunction]
pub fn decode(py: Python, puzzle: Puzzle, format: &str, answer: &str) -> PyResult<Grid> {
    let format: Format = parse(format)?;
    match py.detach(|| format.decode(&puzzle.puzzle, answer)).map_err(raise)? {
        Outcome::Solved(digits) => Ok(Grid { source: puzzle, digits }),
        _ => Err(unknown("the answer has no solution in it")),
    }
}
