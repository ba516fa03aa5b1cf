//! Python functions as rules. They are called only here, while the rule is made into an automaton.

use std::cell::OnceCell;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};
use sudoku_kit::{Error, Puzzle, Rule};

use crate::errors::{Unsupported, invalid, raise};

/// A step function with more states than this has most likely no bound on them, and would fill the memory.
const MOST_STATES: usize = 200_000;

pub fn from_predicate(
    puzzle: &Puzzle,
    name: &str,
    cells: &Bound<PyAny>,
    holds: &Bound<PyAny>,
) -> PyResult<Rule> {
    let calls = Calls::new(holds.py());
    let passes = |values: &[usize]| holds.call1(PyTuple::new(holds.py(), values)?)?.is_truthy();
    let test = |values: &[usize]| calls.make(|| passes(values)).unwrap_or(false);
    let rule = Rule::from_predicate(name, puzzle.shape(), cell_numbers(puzzle, cells)?, test);
    calls.finish(rule)
}

pub fn from_steps<'py>(
    puzzle: &Puzzle,
    name: &str,
    cells: &Bound<'py, PyAny>,
    start: Bound<'py, PyAny>,
    step: &Bound<'py, PyAny>,
    accept: Option<&Bound<'py, PyAny>>,
) -> PyResult<Rule> {
    let calls = Calls::new(step.py());
    let states = States::new(name, step.py());
    let next = |&state: &usize, value: usize| {
        let after = || {
            let after = step.call1((states.list.get_item(state)?, value))?;
            if after.is_none() { Ok(None) } else { states.number(after).map(Some) }
        };
        calls.make(after).flatten()
    };
    let accepts = |&state: &usize| {
        let passes = |accept: &Bound<PyAny>| accept.call1((states.list.get_item(state)?,))?.is_truthy();
        calls.make(|| accept.map_or(Ok(true), passes)).unwrap_or(false)
    };
    let cells = cell_numbers(puzzle, cells)?;
    let rule = Rule::from_steps(name, puzzle.shape(), cells, states.number(start)?, next, accepts);
    calls.finish(rule)
}

/// Calls into Python from code that expects no failure. After an exception no more are made, and it is raised at the end.
struct Calls<'py> {
    py: Python<'py>,
    raised: OnceCell<PyErr>,
}

impl<'py> Calls<'py> {
    fn new(py: Python<'py>) -> Calls<'py> {
        Calls { py, raised: OnceCell::new() }
    }

    fn make<T>(&self, call: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.raised.get().is_some() {
            return None;
        }
        // A built-in function runs no Python code, and so would never see Ctrl-C.
        self.py.check_signals().and_then(|()| call()).map_err(|error| self.raised.set(error)).ok()
    }

    fn finish(self, rule: Result<Rule, Error>) -> PyResult<Rule> {
        self.raised.into_inner().map_or_else(|| rule.map_err(raise), Err)
    }
}

/// The states of a step function, numbered as they appear. Those that are equal in Python are one.
struct States<'a, 'py> {
    rule: &'a str,
    list: Bound<'py, PyList>,
    numbers: Bound<'py, PyDict>,
}

impl<'a, 'py> States<'a, 'py> {
    fn new(rule: &'a str, py: Python<'py>) -> States<'a, 'py> {
        States { rule, list: PyList::empty(py), numbers: PyDict::new(py) }
    }

    fn number(&self, state: Bound<'py, PyAny>) -> PyResult<usize> {
        if let Some(number) = self.numbers.get_item(&state)? {
            return number.extract();
        }
        let number = self.list.len();
        if number == MOST_STATES {
            return Err(Unsupported::new_err(format!(
                "{}: it has more than {MOST_STATES} states",
                self.rule
            )));
        }
        self.numbers.set_item(&state, number)?;
        self.list.append(state)?;
        Ok(number)
    }
}

/// Cells by their numbers or their names: in a list, or in one text with spaces between them.
fn cell_numbers(puzzle: &Puzzle, cells: &Bound<PyAny>) -> PyResult<Vec<usize>> {
    let board = puzzle.board();
    let find = |given: &Bound<PyAny>| -> PyResult<usize> {
        let cell = match given.extract::<String>() {
            Ok(name) => board.cells().find(|&cell| board.cell_name(cell).eq_ignore_ascii_case(&name)),
            Err(_) => given.extract().ok().filter(|&cell| board.has_cell(cell)),
        };
        cell.ok_or_else(|| {
            invalid(format!(
                "the puzzle has no cell {given:?}: give a name such as 'r1c2', or a number from 0"
            ))
        })
    };
    let cells = if cells.is_instance_of::<PyString>() { cells.call_method0("split")? } else { cells.clone() };
    cells.try_iter()?.map(|given| find(&given?)).collect()
}
