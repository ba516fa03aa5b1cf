//! Puzzles and solutions as Python objects.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyType};
use sudoku_kit::draw::Drawing;
use sudoku_kit::formats::{Entry, Format, Hints, Reader, Symbols};
use sudoku_kit::{self as kit, Subject, sets};

use crate::errors::{Unsupported, invalid, parse, raise};
use crate::numbers::{array, cells, grid_of, rows};
use crate::own_rules;

/// A puzzle with all its rules. Its `str` is its line, and it draws itself in Jupyter.
#[pyclass(module = "sudoku_lab", frozen, from_py_object)]
#[derive(Clone)]
pub struct Puzzle {
    pub puzzle: kit::Puzzle,
    pub symbols: Symbols,
}

impl Puzzle {
    pub fn subject(&self) -> Subject {
        Subject::new(self.puzzle.clone(), self.symbols)
    }

    fn with_rule(&self, rule: kit::Rule) -> PyResult<Puzzle> {
        Ok(self.puzzle.clone().with_rules([rule]).map_err(raise)?.into())
    }

    fn drawing(&self) -> Drawing<'_> {
        let side = self.side();
        let drawing = Drawing::new(&self.puzzle);
        // A variant's clues are sums, so its digits stay numbers.
        if !self.puzzle.is_classic() {
            return drawing;
        }
        drawing.with_symbols((1..=side).map(|digit| self.symbols.symbol(side, digit)))
    }
}

impl From<kit::Puzzle> for Puzzle {
    fn from(puzzle: kit::Puzzle) -> Puzzle {
        Puzzle { puzzle, symbols: Symbols::default() }
    }
}

impl From<Entry> for Puzzle {
    fn from(entry: Entry) -> Puzzle {
        Puzzle { symbols: entry.symbols(), puzzle: entry.into_puzzle() }
    }
}

#[pymethods]
impl Puzzle {
    /// The number of digits, which on a classic board is also that of rows and of columns.
    #[getter]
    fn side(&self) -> usize {
        self.puzzle.shape().side()
    }

    /// The digits that a cell may hold. On some boards they start at 0.
    #[getter]
    fn digits(&self) -> Vec<usize> {
        let shape = self.puzzle.shape();
        shape.digits().iter().map(|digit| shape.value(digit)).collect()
    }

    /// The numbers of the cells beside the board, by the name of their group.
    #[getter]
    fn extra_cells<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let groups = PyDict::new(py);
        for group in &self.puzzle.board().groups()[1..] {
            groups.set_item(group.name(), Vec::from_iter(group.cells()))?;
        }
        Ok(groups)
    }

    /// Whether it is a square of the digits from 1 in which each row and column holds each, and has no extra cells.
    /// If not, `rules` alone do not say all that must hold, and `export` does.
    #[getter]
    fn is_regular(&self) -> bool {
        self.puzzle.shape().is_regular()
    }

    /// The height and the width of the boxes, or `None` if there are none.
    #[getter]
    fn r#box(&self) -> Option<(usize, usize)> {
        let shape = self.puzzle.shape();
        shape.has_boxes().then(|| (shape.box_height(), shape.box_width()))
    }

    /// Whether its boxes and givens say all: it is no variant, and has no pencilmarks.
    #[getter]
    fn is_plain(&self) -> bool {
        self.puzzle.is_classic() && !self.puzzle.has_pencilmarks()
    }

    /// The rules beyond rows, columns and boxes, as in our JSON: each is a name, such as `"anti_knight"`, or a dict
    /// such as `{"cage": {"sum": 3, "cells": [0, 1]}}`. Cells are numbered from 0, row by row.
    #[getter]
    fn rules<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let text = serde_json::to_string(self.puzzle.rules()).map_err(invalid)?;
        py.import("json")?.call_method1("loads", (text,))
    }

    /// For each cell, the digits that its given or its pencilmarks allow. No rule is applied. A gap has none.
    #[getter]
    fn allowed(&self) -> Vec<Vec<usize>> {
        let (shape, board) = (self.puzzle.shape(), self.puzzle.board());
        let digits = |cell| if board.has_cell(cell) { self.puzzle.allowed(cell) } else { kit::Digits::NONE };
        (0..shape.cell_count())
            .map(|cell| digits(cell).iter().map(|digit| shape.value(digit)).collect())
            .collect()
    }

    /// The puzzle with a rule of your own: `holds`, given the digits of a few `cells` as its arguments, is true.
    ///
    /// A cell is a name such as `"r1c2"`, or its number from 0. The function is tried now on every choice of digits, so
    /// a 9x9 grid allows six cells, and it is never called again.
    fn with_predicate(&self, name: &str, cells: &Bound<PyAny>, holds: &Bound<PyAny>) -> PyResult<Puzzle> {
        self.with_rule(own_rules::from_predicate(&self.puzzle, name, cells, holds)?)
    }

    /// The puzzle with a rule of your own, which reads any number of `cells` in order.
    ///
    /// From `start`, `step(state, digit)` gives the next state, or `None` if the rule is broken. `accept(state)` must
    /// be true of the last. A state is anything that can be the key of a dict, and should forget what no longer matters.
    #[pyo3(signature = (name, cells, start, step, accept=None))]
    fn with_steps<'py>(
        &self,
        name: &str,
        cells: &Bound<'py, PyAny>,
        start: Bound<'py, PyAny>,
        step: &Bound<'py, PyAny>,
        accept: Option<&Bound<'py, PyAny>>,
    ) -> PyResult<Puzzle> {
        self.with_rule(own_rules::from_steps(&self.puzzle, name, cells, start, step, accept)?)
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        array(py, self.puzzle.givens(), dtype, copy)
    }

    /// The givens of the board as a list of rows. A blank or a gap is 0, or −1 on a board that starts at 0.
    fn tolist(&self) -> Vec<Vec<i64>> {
        rows(self.puzzle.givens())
    }

    /// The text in a format of `sudoku convert`, such as `grid`, `json`, `f-puzzles` or `svg`.
    fn convert(&self, format: &str) -> PyResult<String> {
        let format: Format = parse(format)?;
        let text = format.write(&self.puzzle, self.symbols).map_err(raise)?;
        Ok([format.header(), &text, format.footer()].concat())
    }

    fn _repr_svg_(&self) -> String {
        self.drawing().to_string()
    }

    fn __str__(&self) -> PyResult<String> {
        Ok(self.convert("line")?.trim_end().into())
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("<Puzzle {}>", self.__str__()?))
    }

    fn __eq__(&self, other: &Puzzle) -> bool {
        self.puzzle == other.puzzle
    }

    fn __hash__(&self) -> u64 {
        hash(self.puzzle.givens())
    }

    /// Pickles it as JSON, which loses nothing, so that it can go to another process.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("sudoku_lab")?.getattr("read")?, (self.convert("json")?,)))
    }
}

/// A solution. Its `str` is its line, and it draws itself over its puzzle in Jupyter.
#[pyclass(module = "sudoku_lab", frozen)]
pub struct Grid {
    pub source: Puzzle,
    pub digits: kit::Grid,
}

#[pymethods]
impl Grid {
    /// The puzzle that it solves.
    #[getter]
    fn puzzle(&self) -> Puzzle {
        self.source.clone()
    }

    #[pyo3(signature = (dtype=None, copy=None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        array(py, &self.digits, dtype, copy)
    }

    /// The digits of the board as a list of rows, with 0 for a gap.
    fn tolist(&self) -> Vec<Vec<i64>> {
        rows(&self.digits)
    }

    /// The digit of every cell: the board row by row, and then any extra cells.
    #[getter]
    fn cells(&self) -> Vec<i64> {
        cells(&self.digits)
    }

    fn _repr_svg_(&self) -> String {
        self.source.drawing().with_digits(&self.digits).to_string()
    }

    fn __str__(&self) -> String {
        self.source.symbols.line(&self.digits)
    }

    fn __repr__(&self) -> String {
        format!("<Grid {}>", self.__str__())
    }

    fn __eq__(&self, other: &Grid) -> bool {
        self.digits == other.digits
    }

    fn __hash__(&self) -> u64 {
        hash(&self.digits)
    }

    #[new]
    fn new(puzzle: Puzzle, digits: &Bound<PyAny>) -> PyResult<Grid> {
        let digits = grid_of(digits, puzzle.puzzle.shape())?;
        puzzle.puzzle.verify(&digits).map_err(invalid)?;
        Ok(Grid { source: puzzle, digits })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Puzzle, Vec<i64>)) {
        (py.get_type::<Grid>(), (self.puzzle(), self.cells()))
    }
}

fn hash(grid: &kit::Grid) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(grid.bytes())
}

pub fn hints(boxes: Option<&str>, rules: &[String]) -> PyResult<Hints> {
    let rules = rules.iter().map(|name| parse(name)).collect::<PyResult<Vec<_>>>()?;
    let shape: Option<kit::Shape> = boxes.map(parse).transpose()?;
    Ok(Hints::default().with_variants().with_shape(shape).with_rules(rules))
}

/// The one puzzle of a text, and the notes on how it was read.
#[pyfunction]
pub fn read(text: &str, boxes: Option<&str>, rules: Vec<String>) -> PyResult<(Puzzle, Vec<String>)> {
    let entry = kit::read_entry(text, hints(boxes, &rules)?).map_err(raise)?;
    let notes = entry.notes().to_vec();
    Ok((entry.into(), notes))
}

/// The puzzles in a file's content, and the notes on how they were read.
#[pyfunction]
pub fn read_all(
    py: Python,
    content: &[u8],
    name: &str,
    boxes: Option<&str>,
    rules: Vec<String>,
) -> PyResult<(Vec<Puzzle>, Vec<String>)> {
    let mut puzzles = Vec::new();
    let mut notes = Vec::new();
    for entry in Reader::new(content, hints(boxes, &rules)?.with_file_name(name)) {
        py.check_signals()?;
        let entry = entry.map_err(|error| {
            let message = format!("{name}:{error}");
            if error.is_unsupported() { Unsupported::new_err(message) } else { invalid(message) }
        })?;
        notes.extend(entry.notes().iter().map(|note| format!("{name}:{}: {note}", entry.line())));
        puzzles.push(entry.into());
    }
    Ok((puzzles, notes))
}

/// What is wrong with a solution, if anything is.
#[pyfunction]
pub fn verify(puzzle: &Puzzle, solution: &Bound<PyAny>) -> PyResult<Option<String>> {
    let solution = grid_of(solution, puzzle.puzzle.shape())?;
    Ok(kit::verify(puzzle.subject(), &solution).fault().map(Into::into))
}

/// The names of the built-in sets.
#[pyfunction]
pub fn set_names() -> Vec<&'static str> {
    sets::names().collect()
}

/// The file of the built-in set of this name.
#[pyfunction]
pub fn set_text(name: &str) -> Option<&'static str> {
    sets::text(name)
}
