//! What the page says of a puzzle unasked.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};
use sudoku_core::{Budget, Count, Puzzle};
use sudoku_kit::draw::{Drawing, Role};
use sudoku_kit::generate::{Clash, Finding};
use sudoku_kit::posterior::Inference;

use crate::sheet::{draw_with_clashes, repeats, shows_candidates};
use crate::{Result, kit};

/// The time for each question.
const SECONDS: u64 = 10;

pub(crate) fn count(puzzle: &Puzzle, spec: &str, limit: u64) -> Result<Value> {
    let count = kit(spec, SECONDS)?.count(puzzle, limit.into())?.count();
    Ok(json!({ "found": count.found() as u64, "exact": matches!(count, Count::Exact(_)) }))
}

/// The rating and the hardest technique, if the puzzle has them.
pub(crate) fn rate(puzzle: &Puzzle) -> Result<Value> {
    if !sudoku_kit::logic::is_on_scale(puzzle) {
        return Ok(Value::Null);
    }
    let Some(grade) = kit("auto", SECONDS)?.rate(puzzle)?.grade() else { return Ok(Value::Null) };
    Ok(match grade.technique() {
        Some(technique) => format!("rated {} · {}", grade.rating(), technique.title()).into(),
        None if grade.is_exact() => Value::Null,
        None => format!("rated {} or more", grade.rating()).into(),
    })
}

/// A drawing of a solution. If there is no other, it shows the true candidates, and is found much sooner.
pub(crate) fn solution(puzzle: &Puzzle) -> Result<Value> {
    let solution = kit("auto", SECONDS)?.solve(puzzle)?;
    let grid = solution.grid().ok_or("no solution was found in time")?;
    Ok(Drawing::new(puzzle).with_digits(grid).to_string().into())
}

/// A drawing of the digits that some solution has in each cell, or may have.
pub(crate) fn candidates(puzzle: &Puzzle) -> Result<Value> {
    let inference = Inference::new().with_budget(Budget::unlimited().with_time(Duration::from_secs(SECONDS)));
    let found = inference.true_candidates(kit("auto", SECONDS)?.solver(), puzzle)?;
    let cells = 0..puzzle.shape().cell_count();
    let candidates: Vec<_> = cells.map(|cell| found.possible(cell) | found.undecided(cell)).collect();
    let mut settled = puzzle.givens().clone();
    for (cell, digits) in candidates.iter().enumerate() {
        if let Some(digit) = digits.single().filter(|_| found.undecided(cell).is_empty()) {
            settled.set(cell, digit);
        }
    }
    let mut drawing = Drawing::new(puzzle).with_digits(&settled);
    if shows_candidates(puzzle) {
        drawing = drawing.with_candidates(candidates);
    }
    Ok(json!({ "svg": drawing.to_string(), "exact": found.is_exact() }))
}

/// Why there is no solution, in words and on the grid.
#[derive(Serialize)]
pub(crate) struct Diagnosis {
    pub(crate) text: String,
    pub(crate) svg: String,
}

pub(crate) fn diagnose(puzzle: &Puzzle) -> Result<Diagnosis> {
    // A search might name a subtler clash than the one in plain sight.
    if !repeats(puzzle, puzzle.givens()).is_empty() {
        let svg = draw_with_clashes(puzzle, puzzle.givens()).to_string();
        return Ok(Diagnosis { text: "The red digits repeat where they must differ.".into(), svg });
    }
    let diagnosis = kit("auto", SECONDS)?.diagnose(puzzle)?;
    let mut drawing = Drawing::new(puzzle);
    let Some(Finding::Unsolvable(clash)) = diagnosis.finding() else {
        return Ok(Diagnosis { text: "Its cause was not found in time.".into(), svg: drawing.to_string() });
    };
    let ruled: BTreeSet<usize> =
        clash.rules().iter().flat_map(|&rule| puzzle.rules()[rule].cells()).collect();
    let mut roles = BTreeMap::from_iter(ruled.into_iter().map(|cell| (cell, Role::Pattern)));
    roles.extend(clash.cells().iter().map(|&cell| (cell, Role::Contrast)));
    roles.extend(clash.slips().iter().map(|&cell| (cell, Role::Eliminated)));
    for (cell, role) in roles {
        drawing = drawing.with_cell(cell, role);
    }
    let mut text = describe(puzzle, clash);
    if json!(diagnosis).get("reason").is_some() {
        text += " Time ran out, so this may be more than is needed.";
    }
    Ok(Diagnosis { text, svg: drawing.to_string() })
}

/// A clash in words that go with its colours. The grid shows a long list better than words do.
fn describe(puzzle: &Puzzle, clash: &Clash) -> String {
    const MOST_NAMED: usize = 8;
    let (shape, board) = (puzzle.shape(), puzzle.board());
    let list = |names: Vec<String>, noun: &str| match names.len() {
        0 => None,
        1 => Some(format!("the {noun} {}", names[0])),
        2..=MOST_NAMED => Some(format!("the {noun}s {}", names.join(", "))),
        count => Some(format!("the {count} marked {noun}s")),
    };
    let given = |&cell: &usize| {
        let values = Vec::from_iter(puzzle.allowed(cell).iter().map(|digit| shape.value(digit).to_string()));
        format!("{}={}", board.cell_name(cell), values.join("/"))
    };
    let rules = clash.rules().iter().map(|&rule| board.label(&puzzle.rules()[rule])).collect();
    let parts = [list(rules, "rule"), list(clash.cells().iter().map(given).collect(), "given")];
    let parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() {
        return "The board itself cannot be filled.".into();
    }
    let remedy = if clash.slips().is_empty() { "" } else { " Removing any one red given mends it." };
    format!("These cannot all hold: {}.{remedy}", parts.join(", and "))
}
