//! The query of a puzz.link address: the genre, the columns, the rows and the cells.
//!
//! ```text
//! sudoku/4/4/1k2h3k4
//! ```
//!
//! A digit is hexadecimal, in two figures after a `-`. The letters `g` to `z` are runs of 1 to 20 blanks.

use sudoku_core::{Error, Grid, Puzzle, Shape};

use super::values::{invalid, unsupported};
use crate::entry::Item;
use crate::token::{Place, excerpt};
use crate::{Entry, Symbols};

pub(super) fn read(query: &str, place: Place) -> Item {
    let puzzle = puzzle(query).map_err(|error| place.refusal(&error))?;
    Ok(Entry::new(puzzle, Symbols::default(), place.line))
}

fn puzzle(query: &str) -> Result<Puzzle, Error> {
    match query.trim_end_matches('/').split('/').collect::<Vec<_>>()[..] {
        [genre, ..] if !matches!(genre, "sudoku" | "sudoku_edit" | "sudoku_play") => Err(unsupported(
            format!("this link holds a puzzle of the kind `{}`, and only `sudoku` is read", excerpt(genre)),
        )),
        [_, option, ..] if option.starts_with("v:") => {
            Err(unsupported("this link says that it has further rules, and not which"))
        }
        [_, columns, rows, cells] if columns == rows => {
            let side =
                columns.parse().map_err(|_| invalid(format!("`{}` is not a side", excerpt(columns))))?;
            let shape = Shape::from_side(side).map_err(|error| unsupported(error.to_string()))?;
            Ok(Puzzle::new(Grid::from_values(shape, digits(cells)?)?))
        }
        _ => Err(invalid("expected `sudoku/SIDE/SIDE/CELLS`: copy all of the link")),
    }
}

fn digits(mut rest: &str) -> Result<Vec<usize>, Error> {
    let mut digits = Vec::new();
    while let Some(symbol) = rest.chars().next() {
        let length = if symbol == '-' { 3 } else { symbol.len_utf8() };
        let damaged = || invalid(format!("expected a digit or a run of blanks at `{}`", excerpt(rest)));
        let code = rest.get(..length).ok_or_else(damaged)?;
        match symbol {
            'g'..='z' => digits.extend(('g'..=symbol).map(|_| 0)),
            // A question mark in the grid, which says nothing of its digit.
            '.' => digits.push(0),
            _ => digits.push(usize::from_str_radix(code.trim_start_matches('-'), 16).map_err(|_| damaged())?),
        }
        rest = &rest[length..];
    }
    Ok(digits)
}
