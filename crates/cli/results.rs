//! How `rate`, `minimize` and `canonical` write a puzzle that they made, or the reason for having no result.

use serde_json::json;
use sudoku_core::Puzzle;
use sudoku_generate::Failure;

use crate::common::options::Format;
use crate::common::output::Status;
use crate::common::page::{Page, Task};

/// Writes a puzzle in the symbols of the one that it came from. In JSON it goes under `key`.
pub fn puzzle(format: Format, key: &str, puzzle: &Puzzle, task: Task, page: &mut Page) {
    match format {
        Format::Line => page.line(task.symbols.line(puzzle.givens())),
        Format::Grid => page.line(task.symbols.grid(puzzle.givens(), |_, text| text)),
        Format::Json => {
            page.object(task, json!({ "status": "ok", key: task.symbols.line(puzzle.givens()) }), None)
        }
    }
}

pub fn failure(format: Format, failure: &Failure, task: Task, page: &mut Page) {
    let word = match *failure {
        Failure::Error(ref error) => return page.error(task, error),
        Failure::Unsolvable => "unsolvable",
        Failure::Ambiguous => "ambiguous",
        _ => "unknown",
    };
    if let Failure::Interrupted(reason) = *failure {
        page.stopped(task, reason);
    }
    page.note_clash(task);
    page.worsen(Status::Unanswered);
    match format {
        Format::Json => page.object(task, json!({ "status": word }), None),
        _ => page.line(word),
    }
}
