//! Grids as lists and arrays, and back.
//!
//! A number in Python is the [value](Shape::value) that the puzzle shows. A blank or a gap is the number below the
//! lowest: 0, or −1 on a board that starts at 0.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyString};
use sudoku_kit::{self as kit, Grid, Shape};

use crate::errors::{invalid, raise};

fn blank(shape: Shape) -> i64 {
    shape.value(1) as i64 - 1
}

/// The number of each cell: the board row by row, and then any extra cells.
pub fn cells(grid: &Grid) -> Vec<i64> {
    grid.values().map(|digit| blank(grid.shape()) + digit as i64).collect()
}

/// The rows of the board.
pub fn rows(grid: &Grid) -> Vec<Vec<i64>> {
    cells(grid).chunks(grid.shape().columns()).take(grid.shape().rows()).map(Vec::from).collect()
}

/// The board as a new array of bytes, unless another type is asked for. They are signed if a blank is −1.
pub fn array<'py>(
    py: Python<'py>,
    grid: &Grid,
    dtype: Option<Bound<'py, PyAny>>,
    copy: Option<bool>,
) -> PyResult<Bound<'py, PyAny>> {
    if copy == Some(false) {
        return Err(PyValueError::new_err("the digits cannot be had without a copy"));
    }
    let shape = grid.shape();
    let bytes: Vec<u8> =
        cells(grid).iter().take(shape.rows() * shape.columns()).map(|&it| it as u8).collect();
    let kind = if blank(shape) < 0 { "int8" } else { "uint8" };
    let flat = py.import("numpy")?.call_method1("frombuffer", (PyByteArray::new(py, &bytes), kind))?;
    let board = flat.call_method1("reshape", (shape.rows(), shape.columns()))?;
    match dtype {
        Some(dtype) => board.call_method1("astype", (dtype,)),
        None => Ok(board),
    }
}

/// A solution or a player's entries: a `Grid`, a text, a list of rows or of cells, or an array.
pub fn grid_of(value: &Bound<PyAny>, shape: Shape) -> PyResult<Grid> {
    if let Ok(text) = value.cast::<PyString>() {
        return kit::read_grid(text.to_str()?, shape).map_err(raise);
    }
    let numbers = match value.cast::<crate::puzzle::Grid>() {
        Ok(grid) => cells(&grid.get().digits),
        Err(_) => numbers_of(value, shape)?,
    };
    if shape.extra_cells() > 0 && numbers.len() != shape.cell_count() {
        let (count, extra) = (shape.cell_count(), shape.extra_cells());
        return Err(invalid(format!(
            "give all {count} cells in one list, with the {extra} extra cells last"
        )));
    }
    let digit =
        |number: i64| usize::try_from(number.saturating_sub(blank(shape))).map_err(|_| malformed(shape));
    let digits = numbers.into_iter().map(digit).collect::<PyResult<Vec<_>>>()?;
    Grid::from_values(shape, digits).map_err(raise)
}

fn numbers_of(value: &Bound<PyAny>, shape: Shape) -> PyResult<Vec<i64>> {
    let list = if value.hasattr("tolist")? {
        value.call_method0("tolist")?
    } else if value.hasattr("__array__")? {
        value.call_method0("__array__")?.call_method0("tolist")?
    } else {
        value.clone()
    };
    match list.extract::<Vec<Vec<i64>>>() {
        Ok(rows) if rows.iter().all(|row| row.len() == shape.columns()) => Ok(rows.concat()),
        Ok(_) => Err(invalid(format!("each row needs {} cells", shape.columns()))),
        Err(_) => list.extract().map_err(|_| malformed(shape)),
    }
}

fn malformed(shape: Shape) -> PyErr {
    invalid(format!("a grid is a text, or lists of whole numbers from {}", blank(shape)))
}
