//! The requests on many puzzles, each a call of the kit on all cores.

use std::ops::Range;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use sudoku_kit::generate::Generator;
use sudoku_kit::{self as kit, Answer, Goal, Kit, Report, recipe};

use crate::errors::{failed, parse, raise};
use crate::puzzle::{Grid, Puzzle};
use crate::session::{Session, found, proved};
use crate::sources::{Puzzles, Row, solution, with_prediction};
use crate::workers::{Answers, Failures, Workers};

/// A session's requests on many puzzles.
#[pyclass(module = "sudoku_lab._native", frozen)]
pub struct Batch(Py<Session>);

impl Batch {
    fn workers(&self) -> PyResult<Workers> {
        self.0.get().workers()
    }

    fn each_puzzle<T: Send + 'static>(
        &self,
        py: Python,
        puzzles: Py<Puzzles>,
        answer: impl Fn(&mut Kit, usize, Puzzle) -> PyResult<T> + Send + Sync + 'static,
    ) -> PyResult<Answers<T>> {
        self.workers()?.each(py, puzzles.get().__len__(), move |kit, index| {
            answer(kit, index, puzzles.get().at(index).map_err(raise)?)
        })
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(session: Py<Session>) -> Batch {
        Batch(session)
    }

    /// `None` also stands for no solution.
    fn solve(&self, py: Python, puzzles: Py<Puzzles>) -> PyResult<Answers<Grid>> {
        let grid =
            |source, report: &Report| report.solution().map(|digits| Grid { source, digits: digits.clone() });
        let length = puzzles.get().__len__();
        let solve = move |kit: &mut Kit, indices| search(kit, puzzles.get(), indices, Goal::Solve, grid);
        self.workers()?.in_chunks(py, length, solve, Vec::new(), |grids, grid| grids.push(grid.flatten()))
    }

    /// As `solve` and then `cells`, with no object for each solution.
    fn solve_cells<'py>(
        &self,
        py: Python<'py>,
        puzzles: Py<Puzzles>,
        size: usize,
    ) -> PyResult<(Bound<'py, PyByteArray>, Failures)> {
        let length = puzzles.get().__len__();
        let solve = move |kit: &mut Kit, indices| {
            search(kit, puzzles.get(), indices, Goal::Solve, |_, report| report.solution().cloned())
        };
        let keep = move |cells: &mut Vec<u8>, grid: Option<Option<kit::Grid>>| {
            append(cells, grid.flatten().as_ref(), size);
        };
        let (cells, failures) =
            self.workers()?.in_chunks(py, length, solve, Vec::with_capacity(length * size), keep)?;
        Ok((PyByteArray::new(py, &cells), failures))
    }

    fn count(&self, py: Python, puzzles: Py<Puzzles>, limit: u128) -> PyResult<(Vec<u128>, Failures)> {
        let length = puzzles.get().__len__();
        let count = move |kit: &mut Kit, indices| {
            search(kit, puzzles.get(), indices, Goal::Count(limit), |_, report| report.count().found())
        };
        self.workers()?
            .in_chunks(py, length, count, Vec::new(), |counts, count| counts.push(count.unwrap_or(0)))
    }

    fn rate(&self, py: Python, puzzles: Py<Puzzles>) -> PyResult<Answers<String>> {
        self.each_puzzle(py, puzzles, |kit, _, puzzle| Ok(proved(kit.rate(puzzle.subject()))?.to_json()))
    }

    fn canonical(&self, py: Python, puzzles: Py<Puzzles>) -> PyResult<Answers<Puzzle>> {
        self.each_puzzle(py, puzzles, |_, _, puzzle| {
            kit::generate::canonical(&puzzle.puzzle).map(Puzzle::from).map_err(raise)
        })
    }

    fn symmetric_copies(
        &self,
        py: Python,
        puzzles: Py<Puzzles>,
        solutions: Vec<Option<Row>>,
    ) -> PyResult<Answers<(Puzzle, Option<Grid>)>> {
        self.each_puzzle(py, puzzles, move |kit, index, Puzzle { puzzle, symbols }| {
            let solution = solution(solutions[index].as_ref(), puzzle.shape()).map_err(raise)?;
            let (puzzle, solution) =
                kit.symmetric_copy(&puzzle, solution.as_ref(), index as u64).map_err(raise)?;
            let copy = Puzzle { puzzle, symbols };
            let solution = solution.map(|digits| Grid { source: copy.clone(), digits });
            Ok((copy, solution))
        })
    }

    /// The fault of each, its cell accuracy and its accuracy on the blanks.
    fn grade(
        &self,
        py: Python,
        puzzles: Py<Puzzles>,
        predictions: Vec<Option<Row>>,
    ) -> PyResult<Answers<(Option<String>, f64, f64)>> {
        self.each_puzzle(py, puzzles, move |kit, index, puzzle| {
            let row = predictions[index].as_ref();
            let mark = with_prediction(row, puzzle.puzzle.shape(), |prediction| {
                kit.grade(&puzzle.puzzle, prediction)
            })
            .map_err(raise)?;
            Ok((mark.fault().map(Into::into), mark.cell_accuracy(), mark.blank_accuracy()))
        })
    }

    fn generate(&self, py: Python, wish: Wish, first: u64, count: usize) -> PyResult<Answers<Puzzle>> {
        let generator = wish.generator()?;
        self.workers()?.each(py, count, move |kit, index| {
            Ok(kit.generate(&generator, first + index as u64).map_err(failed)?.into_puzzle().into())
        })
    }
}

/// Searches the puzzles of a range together, which fills a vectorised backend's lanes.
fn search<T>(
    kit: &mut Kit,
    puzzles: &Puzzles,
    indices: Range<usize>,
    goal: Goal,
    result: impl Fn(Puzzle, &Report) -> T,
) -> Vec<PyResult<T>> {
    let mut readable = Vec::with_capacity(indices.len());
    let mut readings = Vec::with_capacity(indices.len());
    for index in indices {
        readings.push(puzzles.at(index).map(|Puzzle { puzzle, symbols }| {
            readable.push(puzzle);
            symbols
        }));
    }
    let reports = kit.solver().run_batch(&readable, goal);
    let mut searched = readable.into_iter().zip(reports);
    let answer = |reading: Result<_, _>| {
        let symbols = reading.map_err(raise)?;
        let (puzzle, report) = searched.next().expect("each puzzle that was read has a report");
        let report = report.map_err(raise)?;
        found(report.count())?;
        Ok(result(Puzzle { puzzle, symbols }, &report))
    };
    readings.into_iter().map(answer).collect()
}

#[derive(FromPyObject)]
pub enum HasDigits {
    Puzzle(Py<Puzzle>),
    Grid(Py<Grid>),
}

/// A byte for each cell of these puzzles or solutions, which all have `size` cells.
#[pyfunction]
pub fn cells(py: Python<'_>, items: Vec<Option<HasDigits>>, size: usize) -> Bound<'_, PyByteArray> {
    let mut cells = Vec::with_capacity(items.len() * size);
    for item in &items {
        let grid = item.as_ref().map(|item| match item {
            HasDigits::Puzzle(puzzle) => puzzle.get().puzzle.givens(),
            HasDigits::Grid(grid) => &grid.get().digits,
        });
        append(&mut cells, grid, size);
    }
    PyByteArray::new(py, &cells)
}

/// Zeros stand for no grid.
fn append(cells: &mut Vec<u8>, grid: Option<&kit::Grid>, size: usize) {
    match grid {
        Some(grid) => cells.extend_from_slice(grid.bytes()),
        None => cells.resize(cells.len() + size, 0),
    }
}

/// What `generate` is asked for, as a dict.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Wish {
    size: Option<usize>,
    boxes: Option<String>,
    rules: Vec<String>,
    symmetry: String,
    clues: (Option<usize>, Option<usize>),
    rating: (Option<String>, Option<String>),
    technique: Option<String>,
}

impl Wish {
    fn generator(&self) -> PyResult<Generator> {
        let boxes = self.boxes.as_deref().map(parse).transpose()?;
        let (fewest, most) = self.clues;
        let (easiest, hardest) = &self.rating;
        let mut generator = recipe::generator(self.size, boxes, &self.rules)
            .map_err(raise)?
            .with_layout(parse(&self.symmetry)?)
            .with_clues(fewest.unwrap_or(0)..=most.unwrap_or(usize::MAX))
            .with_rating(
                easiest.as_deref().map(parse).transpose()?.unwrap_or_default(),
                hardest.as_deref().map(parse).transpose()?,
            );
        if let Some(name) = &self.technique {
            generator = generator.with_technique(parse(name)?);
        }
        Ok(generator)
    }
}
