//! What a batch is given. Each thread reads its own share, without the GIL.

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use sudoku_kit::formats::{Hints, plain_line};
use sudoku_kit::{self as kit, Error, Prediction, Shape};

use crate::errors::{invalid, parse, raise};
use crate::puzzle::Puzzle;

/// An item of a list of puzzles.
#[derive(FromPyObject)]
pub enum Source {
    Text(PyBackedStr),
    Read(Py<Puzzle>),
}

/// The puzzles of a batch.
#[pyclass(module = "sudoku_lab._native", frozen)]
pub struct Puzzles(Layout);

enum Layout {
    List(Vec<Source>),
    /// An array with a byte for each cell.
    Cells(PyBackedBytes, Shape),
}

#[pymethods]
impl Puzzles {
    #[staticmethod]
    fn of_list(sources: Vec<Source>) -> Puzzles {
        Puzzles(Layout::List(sources))
    }

    #[staticmethod]
    fn of_cells(cells: PyBackedBytes, side: usize, boxes: Option<&str>) -> PyResult<Puzzles> {
        let shape = boxes.map_or_else(|| Shape::from_side(side).map_err(raise), parse)?;
        if shape.side() != side {
            return Err(invalid(format!("{shape} boxes do not fit a side of {side}")));
        }
        Ok(Puzzles(Layout::Cells(cells, shape)))
    }

    pub fn __len__(&self) -> usize {
        match &self.0 {
            Layout::List(sources) => sources.len(),
            Layout::Cells(cells, shape) => cells.len() / shape.cell_count(),
        }
    }
}

impl Puzzles {
    pub fn at(&self, index: usize) -> Result<Puzzle, Error> {
        match &self.0 {
            Layout::List(sources) => match &sources[index] {
                Source::Read(puzzle) => Ok(puzzle.get().clone()),
                Source::Text(text) => read(text),
            },
            Layout::Cells(cells, shape) => {
                let size = shape.cell_count();
                Ok(kit::Puzzle::new(givens(&cells[index * size..][..size], *shape)?).into())
            }
        }
    }
}

fn read(text: &str) -> Result<Puzzle, Error> {
    // Setting up a reader takes longer than solving an easy 9x9, so its own fast path comes first.
    match text.as_bytes().try_into().ok().and_then(plain_line) {
        Some(givens) => Ok(kit::Puzzle::new(givens).into()),
        None => kit::read_entry(text, Hints::default()).map(Puzzle::from),
    }
}

fn givens(values: &[u8], shape: Shape) -> Result<kit::Grid, Error> {
    // Checking cell by cell would show in the time of an easy 9x9.
    if shape == Shape::CLASSIC
        && let Ok(classic) = values.try_into()
        && values.iter().copied().fold(0, u8::max) <= 9
    {
        return Ok(kit::Grid::classic(classic));
    }
    kit::Grid::from_values(shape, values.iter().map(|&value| value.into()))
}

/// One row of predictions or of solutions, as `_answers.answers` gives it. A missing one is `None`.
#[derive(FromPyObject)]
pub enum Row {
    /// The bytes of a `float64` for each cell.
    Numbers(PyBackedBytes),
    /// The same, in a tuple, for the place from 0 of each cell's highest score.
    Places((PyBackedBytes,)),
    Text(PyBackedStr),
}

/// Shows a row as the kit takes it.
pub fn with_prediction<T>(row: Option<&Row>, shape: Shape, look: impl FnOnce(Prediction) -> T) -> T {
    let (bytes, lowest) = match row {
        None => return look(Prediction::Missing),
        Some(Row::Text(text)) => return look(Prediction::Text(text)),
        Some(Row::Numbers(bytes)) => (bytes, 0),
        Some(Row::Places((bytes,))) => (bytes, shape.value(1)),
    };
    let number = |&bytes| f64::from_ne_bytes(bytes) + lowest as f64;
    look(Prediction::Numbers(&bytes.as_chunks().0.iter().map(number).collect::<Vec<_>>()))
}

/// A claimed solution. `None` and a row of zeros, which `solve_batch` gives, both say that there is none.
pub fn solution(row: Option<&Row>, shape: Shape) -> Result<Option<kit::Grid>, Error> {
    with_prediction(row, shape, |prediction| match prediction {
        Prediction::Missing => Ok(None),
        Prediction::Numbers(numbers) => {
            let grid = prediction.grid(shape)?;
            Ok(numbers.iter().any(|&number| number != 0.0).then_some(grid))
        }
        _ => prediction.grid(shape).map(Some),
    })
}
