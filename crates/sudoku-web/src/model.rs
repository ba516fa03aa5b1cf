//! A cell, a house or a rule in four models, side by side.

use serde::Deserialize;
use serde_json::{Value, json};
use sudoku_core::{Digits, Error, Puzzle};
use sudoku_export::excerpt::{Excerpt, Focus, Part};
use sudoku_kit::draw::{Drawing, Role};

use crate::Result;
use crate::sheet::shows_candidates;

/// Houses and rules are numbered as the sheet lists them.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    Cell,
    House,
    Rule,
}

pub(crate) fn describe(puzzle: &Puzzle, kind: Kind, number: usize) -> Result<Value> {
    let board = puzzle.board();
    let focus = match kind {
        Kind::Cell => board.has_cell(number).then_some(Focus::Cell(number)),
        Kind::House => board.houses().get(number).map(|&(house, _)| Focus::House(house)),
        Kind::Rule => (number < puzzle.rules().len()).then_some(Focus::Rule(number)),
    };
    let part = Part::new(puzzle, focus.ok_or("the puzzle has no such part")?)?;
    Ok(json!({
        "svg": draw(puzzle, &part),
        "sat": excerpt(part.clauses()),
        "milp": excerpt(part.rows()),
        "dlx": excerpt(part.options()),
        "coloring": excerpt(part.edges()),
    }))
}

/// A model that refuses the puzzle costs no other its place.
fn excerpt(excerpt: std::result::Result<Excerpt, Error>) -> Value {
    match excerpt {
        Ok(Excerpt { size, lines, omitted }) => json!({ "size": size, "lines": lines, "omitted": omitted }),
        Err(error) => json!({ "refusal": error.to_string() }),
    }
}

/// The part's cells, among the candidates that are the variables.
fn draw(puzzle: &Puzzle, part: &Part) -> String {
    let mut drawing = Drawing::new(puzzle);
    for cell in part.cells() {
        drawing = drawing.with_cell(cell, Role::Pattern);
    }
    if shows_candidates(puzzle) {
        let mut candidates = vec![Digits::NONE; puzzle.shape().cell_count()];
        for option in part.cover().options().iter().filter(|option| part.cover().is_shown(option.cell())) {
            candidates[option.cell()] |= Digits::only(option.digit());
        }
        drawing = drawing.with_candidates(candidates);
    }
    drawing.to_string()
}
