//! The JSON of SudokuMaker, which its links hold compressed. Cells are numbered from 0, row by row.
//!
//! ```text
//! {"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": [{"given": true, "value": 1}, {}, ...],
//!  "constraints": [{"type": 1, "regions": [0, 0, 1, 1, ...]}, {"type": 301, "cages": [{"cells": [0, 1], "value": 3}]}]}}
//! ```

mod dots;
mod kind;
mod lines;
mod rules;

use serde_json::Value;
use sudoku_core::{Caption, Digits, Error, Puzzle};

use kind::{Constraint, Kind};

use super::board::Board;
use super::values::{each, expected, full_grid, invalid, list, number, text, unsupported};
use crate::entry::Item;
use crate::token::{Place, excerpt};
use crate::{Entry, Symbols};

pub(crate) fn read(file: &Value, place: Place) -> Item {
    let object = file.get("puzzle").unwrap_or(&file["sudoku"]);
    let puzzle = check_version(file).and_then(|()| puzzle(object)).map_err(|error| place.refusal(&error))?;
    let saved = list(&object["cells"])
        .ok()
        .and_then(|cells| full_grid(puzzle.shape(), cells.iter().map(|cell| &cell["value"])));
    let mut entry = Entry::new(puzzle, Symbols::default(), place.line);
    if let Some(grid) = saved {
        entry.set_solution(Ok(grid));
    }
    Ok(entry)
}

/// In 1.0.0 a clue of 0 was an empty one.
fn check_version(file: &Value) -> Result<(), Error> {
    match text(&file["formatVersion"]) {
        "" => Err(invalid("this is not a puzzle of SudokuMaker")),
        version if version.starts_with("1.") && version != "1.0.0" => Ok(()),
        version => {
            Err(unsupported(format!("version {} of SudokuMaker's format is not supported", excerpt(version))))
        }
    }
}

fn puzzle(object: &Value) -> Result<Puzzle, Error> {
    let mut constraints = Vec::new();
    let mut drawings = Vec::new();
    for value in list(&object["constraints"])?.iter().filter(|value| value["disabled"] != true) {
        let constraint = Constraint::new(value)?;
        // The setter has told SudokuMaker's own solver to take it for a drawing.
        if constraint.kind == Kind::Drawing || value["solverIgnored"] == true {
            drawings.push(constraint.name);
        } else {
            constraints.push(constraint);
        }
    }
    drawings.sort_unstable();
    drawings.dedup();
    rules::refuse_code(&constraints)?;

    let board = board(side(object, &constraints)?, &constraints)?;
    let caption = Caption::default()
        .with_title(text(&object["name"]))
        .with_author(text(&object["author"]))
        .with_rules(text(&object["comment"]))
        .with_drawings(drawings);
    let has_givens = constraints.iter().any(|constraint| constraint.kind == Kind::Givens);
    let plain = givens(&object["cells"], &board, has_givens)?.with_caption(caption);
    board.add_rules(plain, rules::read(&constraints, &board)?)
}

/// The side. A custom grid must be n × n with the digits 1 to n, and say that its rows and columns are houses.
fn side(object: &Value, constraints: &[Constraint]) -> Result<usize, Error> {
    let or = |key: &str, usual: usize| Ok::<usize, Error>(number(&object[key])?.unwrap_or(usual));
    let side = if text(&object["type"]) == "custom" {
        let (width, height, first, last) =
            (or("width", 9)?, or("height", 9)?, or("minDigit", 1)?, or("maxDigit", 9)?);
        if (height, first, last) != (width, 1, width) {
            return Err(unsupported(format!(
                "a grid of {height} rows and {width} columns with the digits {first} to {last} is not supported"
            )));
        }
        let has_houses = |constraint: &Constraint| {
            constraint.kind == Kind::RowsAndColumns && constraint.value["areas"].is_null()
        };
        if !constraints.iter().any(has_houses) {
            return Err(unsupported(
                "a custom grid whose rows and columns may repeat digits is not supported",
            ));
        }
        width
    } else {
        or("size", 9)?
    };
    Board::check_side(side).map(|()| side)
}

fn board(side: usize, constraints: &[Constraint]) -> Result<Board, Error> {
    let maps: Vec<&Constraint> =
        constraints.iter().filter(|constraint| constraint.kind == Kind::Regions).collect();
    let labels = match maps[..] {
        [] => vec![None; side * side],
        [map] => each(&map.value["regions"], |label| if *label == -1 { Ok(None) } else { number(label) })?,
        _ => return Err(unsupported("a second set of regions is not supported")),
    };
    if labels.len() != side * side {
        return Err(invalid(format!(
            "the regions have {} cells, and the grid {}",
            labels.len(),
            side * side
        )));
    }
    Board::new(side, &labels)
}

/// The puzzle of the given digits. The others are the setter's entries, often the whole solution.
fn givens(cells: &Value, board: &Board, has_givens: bool) -> Result<Puzzle, Error> {
    let digits = board.shape.digits();
    let allowed = |cell: &Value| match number(&cell["value"])? {
        Some(digit) if has_givens && cell["given"] == true => digits
            .contains(digit)
            .then(|| Digits::only(digit))
            .ok_or_else(|| expected("a digit of the grid", &cell["value"])),
        _ => Ok(digits),
    };
    let mut marks = each(cells, allowed)?;
    // Empty cells at the end may be left out.
    marks.resize(marks.len().max(board.shape.cell_count()), digits);
    Puzzle::from_pencilmarks(board.shape, marks)
}
