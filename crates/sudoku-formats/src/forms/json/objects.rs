//! What the keys of an object say of it.

use serde_json::value::RawValue;
use sudoku_core::{AnyPuzzle, Caption, Puzzle, Shape};

use super::source::{Object, cause, list, member};
use crate::setters::{self, fpuzzles, sudokumaker};
use crate::token::{Place, is_plain};
use crate::{Entry, ReadError, Symbols, names};

/// The puzzle of an object whose keys show which program wrote it.
pub(super) fn known_object(
    object: &Object,
    value: &RawValue,
    place: Place,
) -> Option<Result<Entry, ReadError>> {
    let has = |key: &str| object.contains_key(key);
    if has("givens") && has("pencilmarks") && object.len() == 2 {
        let puzzle = serde_json::from_str::<Puzzle>(value.get()).map_err(|error| place.error(cause(&error)));
        Some(puzzle.map(|puzzle| Entry::new(puzzle, Symbols::default(), place.line)))
    } else if has("variant") && has("digits") && has("rules") {
        let puzzle =
            serde_json::from_str::<AnyPuzzle>(value.get()).map_err(|error| place.error(cause(&error)));
        Some(puzzle.map(|AnyPuzzle(puzzle)| Entry::new(puzzle, Symbols::default(), place.line)))
    } else if has("size") && object.get("grid").is_some_and(|grid| grid.get().contains('{')) {
        let parsed = serde_json::from_str(value.get()).map_err(|error| place.error(cause(&error)));
        Some(parsed.and_then(|parsed| fpuzzles::read(&parsed, place)))
    } else if has("formatVersion") && (has("puzzle") || has("sudoku")) {
        let parsed = serde_json::from_str(value.get()).map_err(|error| place.error(cause(&error)));
        Some(parsed.and_then(|parsed| sudokumaker::read(&parsed, place)))
    } else if has("difficulty_category") && has("cells") {
        Some(Err(place.unsupported(
            "this is a saved game of GNOME Sudoku, which is not read: export the puzzle as text",
        )))
    } else if has("status") && has("error") && object.len() == 2 {
        Some(Err(place.error("this result has no puzzle, only an error")))
    } else {
        None
    }
}

/// The boxes, as `"shape": "3x2"`, `"box": [3, 2]`, or a key each for their height and width.
pub(super) fn stated_shape(object: &Object) -> Option<Shape> {
    let size = |names: [&str; 4]| names.iter().find_map(|name| member(object, name)?.get().parse().ok());
    let by_name = names::SHAPE.iter().find_map(|name| {
        let text = member(object, name)?.get();
        let pair = serde_json::from_str(text)
            .ok()
            .and_then(|[height, width]: [usize; 2]| Shape::new(height, width).ok());
        pair.or_else(|| text.trim_matches('"').parse().ok())
    });
    by_name.or_else(|| {
        let height = size(["box_height", "boxHeight", "box_rows", "block_height"])?;
        Shape::new(height, size(["box_width", "boxWidth", "box_cols", "block_width"])?).ok()
    })
}

/// Whether a value under an unknown key is mostly digits and blanks, and not a title or a list of tags.
pub(super) fn may_hold_cells(value: &RawValue) -> bool {
    /// Fewer might be a date or an identifier.
    const FEWEST: usize = 36;
    let plain = value.get().matches(is_plain).count();
    (plain >= FEWEST && plain > value.get().matches(char::is_alphabetic).count()) || has_variant(value)
}

/// Whether an object is too small to hold a puzzle.
pub(super) fn holds_nothing(value: &RawValue) -> bool {
    value.get().starts_with('{')
        && value.get().matches(is_plain).count() < 16
        && !value.get().contains("\"grid\"")
        && !has_variant(value)
        && !names::PUZZLE.iter().any(|name| value.get().contains(name))
}

/// The caption that our JSON has beside a classic puzzle.
pub(super) fn caption(object: &Object) -> Option<Caption> {
    serde_json::from_str(object.get("caption")?.get()).ok()
}

/// Whether the value is a list of messages to a language model.
pub(super) fn is_chat(value: &RawValue) -> bool {
    let is_message = |first: &&RawValue| {
        serde_json::from_str::<Object>(first.get())
            .is_ok_and(|object| object.contains_key("role") && object.contains_key("content"))
    };
    value.get().contains("\"role\"")
        && list(value).is_some_and(|elements| elements.first().is_some_and(is_message))
}

/// Whether the value is a variant's text, or a list with one.
fn has_variant(value: &RawValue) -> bool {
    value.get().split('"').any(setters::is_text)
}
