//! Reads the grid of f-puzzles JSON, and sorts its other keys.

use serde_json::Value;
use sudoku_core::{Caption, Digits, Error, Puzzle, Rule, Shape};

use super::rules;
use super::usual_region;
use crate::entry::Item;
use crate::setters::board::Board;
use crate::setters::values::{full_grid, invalid, is_nothing, list, number, text, unknown_rule};
use crate::token::Place;
use crate::{Entry, Symbols};

/// Keys that hold no rule.
const SETTINGS: [&str; 10] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "successMessage",
];
/// Keys that constrain nothing, though their setter may have meant them to.
const DRAWINGS: [&str; 7] = ["line", "text", "circle", "rectangle", "cage", "fogofwar", "foglight"];

pub(crate) fn read(value: &Value, place: Place) -> Item {
    if !value.is_object() {
        return Err(place.error("this is not a puzzle of f-puzzles"));
    }
    let (puzzle, has_only_entries) = puzzle(value).map_err(|error| place.refusal(&error))?;
    let solution = list(&value["solution"]).ok().and_then(|digits| full_grid(puzzle.shape(), digits.iter()));
    let mut entry = Entry::new(puzzle.with_caption(caption(value)), Symbols::default(), place.line);
    if has_only_entries {
        entry.add_note("no digit is marked as `given`, so all are left out as a player's entries".into());
    }
    if let Some(solution) = solution {
        entry.set_solution(Ok(solution));
    }
    Ok(entry)
}

fn caption(object: &Value) -> Caption {
    // What is drawn for a rule only shows that rule.
    let is_own =
        |drawing: &Value| drawing["fromConstraint"].is_null() && drawing["isNewConstraint"].is_null();
    let is_drawn = |key: &&str| {
        list(&object[key]).map_or(!is_nothing(&object[key]), |drawings| drawings.iter().any(is_own))
    };
    Caption::default()
        .with_title(text(&object["title"]))
        .with_author(text(&object["author"]))
        .with_rules(text(&object["ruleset"]))
        .with_drawings(DRAWINGS.into_iter().filter(is_drawn))
}

/// The puzzle, and whether its grid has digits of which none was taken.
fn puzzle(object: &Value) -> Result<(Puzzle, bool), Error> {
    let side = number(&object["size"])?.ok_or_else(|| invalid("`size` is missing"))?;
    Board::check_side(side)?;
    let cells = cells(&object["grid"], side)
        .ok_or_else(|| invalid(format!("`grid` is not {side} rows of {side} cells")))?;
    let board = board(side, &cells)?;
    let rules = all_rules(object, &board)?;

    // A variant may have no givens, but a classic puzzle whose digits bear no mark at all was written by hand.
    let are_all_given =
        rules.is_empty() && board.shape.has_boxes() && cells.iter().all(|cell| cell["given"].is_null());
    let marks = cells.iter().enumerate().map(|(index, cell)| {
        allowed(cell, board.shape, are_all_given || cell["given"] == true)
            .map_err(|error| invalid(format!("grid, {}: {error}", board.shape.cell_name(index))))
    });
    let plain = Puzzle::from_pencilmarks(board.shape, marks.collect::<Result<Vec<_>, _>>()?)?;
    let has_only_entries =
        plain.givens().filled().next().is_none() && cells.iter().any(|cell| has_value(cell));
    Ok((board.add_rules(plain, rules)?, has_only_entries))
}

fn cells(grid: &Value, side: usize) -> Option<Vec<&Value>> {
    let rows = grid.as_array().filter(|rows| rows.len() == side)?;
    let rows = rows.iter().map(|row| row.as_array().filter(|row| row.len() == side));
    Some(rows.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect())
}

fn all_rules(object: &Value, board: &Board) -> Result<Vec<Rule>, Error> {
    let is_digital_root =
        |cage: &Value| text(&cage["value"]).strip_prefix("DR").is_some_and(|root| root.parse::<u8>().is_ok());
    if list(&object["cage"]).is_ok_and(|cages| cages.iter().any(is_digital_root)) {
        return Err(unknown_rule("digital root cage"));
    }
    let mut rules = Vec::new();
    for (key, value) in object.as_object().into_iter().flatten() {
        if !SETTINGS.contains(&key.as_str()) && !DRAWINGS.contains(&key.as_str()) && !is_nothing(value) {
            rules.extend(rules::read(key, value, board)?);
        }
    }
    Ok(rules::with_negative_ratios(rules, board))
}

fn has_value(cell: &Value) -> bool {
    !is_nothing(&cell["value"]) && cell["value"] != 0
}

/// What a cell may hold. A value that is not given is a player's entry.
fn allowed(cell: &Value, shape: Shape, is_given: bool) -> Result<Digits, Error> {
    let digit = |value: &Value| {
        let digit = number(value)?.filter(|digit| (1..=shape.side()).contains(digit));
        digit.ok_or_else(|| invalid(format!("expected a digit from 1 to {}", shape.side())))
    };
    match &cell["givenPencilMarks"] {
        _ if !cell.is_object() => Err(invalid("expected an object")),
        _ if has_value(cell) && is_given => Ok(Digits::only(digit(&cell["value"])?)),
        marks if is_nothing(marks) => Ok(shape.digits()),
        marks => list(marks)?.iter().map(digit).collect(),
    }
}

fn board(side: usize, cells: &[&Value]) -> Result<Board, Error> {
    let label = |(index, cell): (usize, &&Value)| match cell.get("region") {
        Some(region) if *region == -1 => Ok(None),
        Some(region) => number(region).map_err(|error| invalid(format!("region: {error}"))),
        None => Ok(Some(usual_region(side, index))),
    };
    Board::new(side, &cells.iter().enumerate().map(label).collect::<Result<Vec<_>, _>>()?)
}
