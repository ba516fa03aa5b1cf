//! The puzzle as the page holds it: a text that loses nothing, and a drawing.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use sudoku_core::{AnyPuzzle, Digits, Grid, Puzzle};
use sudoku_kit::draw::{Drawing, Role};
use sudoku_kit::formats::Hints;

use crate::Result;

pub(crate) fn open(text: &str) -> Result<Value> {
    let entry = sudoku_kit::read_entry(text, Hints::default())?;
    of(entry.puzzle(), entry.notes())
}

/// Sets a given, or clears it with the digit 0.
pub(crate) fn edit(puzzle: &Puzzle, cell: usize, digit: usize) -> Result<Value> {
    let shape = puzzle.shape();
    if !puzzle.board().has_cell(cell) || digit > shape.side() {
        return Err("the grid has no such cell or digit".into());
    }
    of(&puzzle.with_allowed(cell, if digit == 0 { shape.digits() } else { Digits::only(digit) }), &[])
}

pub(crate) fn of(puzzle: &Puzzle, notes: &[String]) -> Result<Value> {
    // The line is short enough for a link, but it cannot say every box or rule as it was set.
    let line = puzzle.to_string();
    let is_faithful = sudoku_kit::read(&line).is_ok_and(|read| read == *puzzle);
    let text = if is_faithful { line } else { serde_json::to_string(&AnyPuzzle(puzzle.clone()))? };
    let (shape, board) = (puzzle.shape(), puzzle.board());
    let given = |cell| board.has_cell(cell).then(|| puzzle.givens().get(cell).unwrap_or(0));
    Ok(json!({
        "text": text,
        "side": shape.side(),
        "columns": shape.columns(),
        "lowest": shape.value(1),
        "givens": Value::from_iter(board.groups()[0].cells().map(given)),
        "svg": draw_with_clashes(puzzle, puzzle.givens()).to_string(),
        "notes": notes,
    }))
}

/// Draws a grid of the puzzle, and marks the digits that must differ but do not.
pub(crate) fn draw_with_clashes<'a>(puzzle: &'a Puzzle, grid: &'a Grid) -> Drawing<'a> {
    let board = puzzle.board();
    let mut sets: Vec<Vec<usize>> = board.houses().into_iter().map(|(_, cells)| cells).collect();
    sets.extend(puzzle.rules().iter().flat_map(|rule| board.distinct_sets(rule)));
    let mut clashes = BTreeSet::new();
    for set in &sets {
        let has_twin =
            |cell: usize| set.iter().any(|&other| other != cell && grid.get(other) == grid.get(cell));
        clashes.extend(set.iter().copied().filter(|&cell| grid.get(cell).is_some() && has_twin(cell)));
    }
    let mut drawing = Drawing::new(puzzle).with_digits(grid);
    for cell in clashes {
        drawing = drawing.with_cell(cell, Role::Eliminated);
    }
    drawing
}
