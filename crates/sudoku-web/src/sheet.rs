//! The puzzle as the page holds it: a text that loses nothing, and a drawing.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sudoku_core::{AnyPuzzle, Digits, Grid, Puzzle, Shape};
use sudoku_kit::draw::{Drawing, Role};
use sudoku_kit::formats::Hints;

use crate::Result;

pub(crate) fn open(text: &str) -> Result<Value> {
    let entry = sudoku_kit::read_entry(text, Hints::default())?;
    of(entry.puzzle(), entry.notes())
}

pub(crate) fn empty(side: usize) -> Result<Value> {
    of(&Grid::empty(Shape::from_side(side)?).into(), &[])
}

/// Sets a given, or clears it with the digit 0. The cell's `mark`, such as odd or even, limits the digit, and is
/// there again when the cell is cleared.
pub(crate) fn edit(puzzle: &Puzzle, cell: usize, digit: usize, mark: Option<&[usize]>) -> Result<Value> {
    let (shape, board) = (puzzle.shape(), puzzle.board());
    if !board.has_cell(cell) || digit > shape.side() {
        return Err("the grid has no such cell or digit".into());
    }
    let is_allowed = |digit: &usize| mark.is_none_or(|mark| mark.contains(digit));
    let allowed: Digits = shape.digits().iter().filter(is_allowed).collect();
    if digit != 0 && !allowed.contains(digit) {
        let (name, value) = (board.cell_name(cell), shape.value(digit));
        return Err(format!("the mark in {name} rules out {value}").into());
    }
    of(&puzzle.with_allowed(cell, if digit == 0 { allowed } else { Digits::only(digit) }), &[])
}

pub(crate) fn of(puzzle: &Puzzle, notes: &[String]) -> Result<Value> {
    // The line is short enough for a link, but it has no caption, and cannot say every box or rule as it was set.
    let (line, caption) = (puzzle.to_string(), puzzle.caption());
    let is_faithful = caption.is_empty() && sudoku_kit::read(&line).is_ok_and(|read| read == *puzzle);
    let text = if is_faithful { line } else { serde_json::to_string(&AnyPuzzle(puzzle.clone()))? };
    let (shape, board) = (puzzle.shape(), puzzle.board());
    let drawing = draw_with_clashes(puzzle, puzzle.givens());
    let describe = |(cell, (x, y))| {
        let (given, allowed) = (puzzle.givens().get(cell), puzzle.allowed(cell));
        let mark = (given.is_none() && allowed != shape.digits()).then(|| Vec::from_iter(allowed.iter()));
        json!({ "number": cell, "name": board.cell_name(cell), "x": x, "y": y, "given": given, "mark": mark })
    };
    let warning = caption.warning();
    // The page shows the warning for as long as it holds.
    let notes = notes.iter().filter(|note| warning.as_ref().is_none_or(|warning| !note.contains(warning)));
    Ok(json!({
        "text": text,
        "side": shape.side(),
        "rows": shape.rows(),
        "columns": shape.columns(),
        "lowest": shape.value(1),
        "cells": Value::from_iter(drawing.places().into_iter().map(describe)),
        "houses": Value::from_iter(board.houses().iter().map(|(house, _)| house.to_string())),
        "rules": Value::from_iter(puzzle.rules().iter().map(|rule| board.label(rule))),
        "caption": { "title": caption.title(), "author": caption.author(), "rules": caption.rules(), "warning": warning },
        "svg": drawing.to_string(),
        "notes": Vec::from_iter(notes),
    }))
}

/// Whether a cell has room for candidates that can be read. The page drops them by the same limit.
pub(crate) fn shows_candidates(puzzle: &Puzzle) -> bool {
    puzzle.shape().side() <= 16
}

/// Draws a grid of the puzzle, and marks the digits that must differ but do not.
pub(crate) fn draw_with_clashes<'a>(puzzle: &'a Puzzle, grid: &'a Grid) -> Drawing<'a> {
    let mut drawing = Drawing::new(puzzle).with_digits(grid);
    for cell in repeats(puzzle, grid) {
        drawing = drawing.with_cell(cell, Role::Eliminated);
    }
    drawing
}

/// The cells whose digits must differ but do not.
pub(crate) fn repeats(puzzle: &Puzzle, grid: &Grid) -> BTreeSet<usize> {
    let board = puzzle.board();
    let mut sets: Vec<Vec<usize>> = board.houses().into_iter().map(|(_, cells)| cells).collect();
    sets.extend(puzzle.rules().iter().flat_map(|rule| board.distinct_sets(rule)));
    let mut clashes = BTreeSet::new();
    for set in &sets {
        let has_twin =
            |cell: usize| set.iter().any(|&other| other != cell && grid.get(other) == grid.get(cell));
        clashes.extend(set.iter().copied().filter(|&cell| grid.get(cell).is_some() && has_twin(cell)));
    }
    clashes
}
