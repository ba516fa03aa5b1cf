//! How `generate`, `minimize` and `canonical` write a puzzle that they made.

use std::sync::Once;

use sudoku_kit::formats::{self, Symbols};
use sudoku_kit::{Answer, Derived, Error, Puzzle, Shape};

use crate::common::options::Format;
use crate::common::output;
use crate::common::page::{Page, Task};

/// Writes the puzzle that was derived from a task's, or why there is none.
pub fn derived(format: Format, result: Result<Derived, Error>, task: Task, page: &mut Page) {
    match result {
        Ok(derived) => match derived.puzzle() {
            Some(puzzle) => {
                page.account(task, derived.status());
                page.line(text(format, &derived, puzzle, task.symbols));
            }
            None => page.answer(task, format, &derived),
        },
        Err(error) => page.error(task, &error),
    }
}

/// The text of an answer that is a new puzzle. A frame has no place for rules, so a variant stays a line.
pub fn text(format: Format, answer: &dyn Answer, puzzle: &Puzzle, symbols: Symbols) -> String {
    match format {
        Format::Json => answer.to_json(),
        Format::Grid => formats::Format::Grid
            .write(puzzle, symbols)
            .map_or_else(|_| answer.to_string(), |grid| format!("{}\n", grid.trim_end())),
        Format::Line => {
            note_unusual_boxes(puzzle);
            answer.to_string()
        }
    }
}

/// Says, once, that the next command will need to be told the boxes.
fn note_unusual_boxes(puzzle: &Puzzle) {
    static NOTE: Once = Once::new();
    let shape = puzzle.shape();
    if puzzle.is_classic() && Shape::from_side(shape.side()) != Ok(shape) {
        NOTE.call_once(|| {
            output::note(format_args!(
                "a line does not record the boxes: read it with --box {shape}, or use --format json"
            ))
        });
    }
}
