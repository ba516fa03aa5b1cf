//! A second grid that labels each cell with its region or its cage.
//!
//! ```text
//! 1 1 1 2
//! 1 3 2 2
//! 3 3 4 2
//! 3 4 4 4
//! ```

use std::collections::HashMap;

use sudoku_core::Rule;

use crate::entry::Item;
use crate::token::{Place, Token, Value};
use crate::{Entry, ReadError};

/// Whether the cells are such a map: none is blank, and most have a neighbour with the same label.
pub(crate) fn is_map(cells: &[Token]) -> bool {
    let side = cells.len().isqrt();
    if side < 4
        || side * side != cells.len()
        || cells.iter().any(|cell| cell.value() == Value::Blank)
        || cells.iter().filter(|cell| cell.text == "0").count() > side
    {
        return false;
    }
    let are_alike =
        |cell: usize, other: usize| cells.get(other).is_some_and(|other| other.text == cells[cell].text);
    let is_joined =
        |&cell: &usize| are_alike(cell, cell + side) || ((cell + 1) % side != 0 && are_alike(cell, cell + 1));
    if 3 * (0..cells.len()).filter(is_joined).count() <= cells.len() {
        return false;
    }
    let mut sizes: HashMap<&str, usize> = HashMap::new();
    for cell in cells {
        *sizes.entry(cell.text).or_default() += 1;
    }
    // No region is larger than a row. Candidates repeat, but are no labels.
    let are_labels = sizes.iter().all(|(label, &size)| size <= side && label.len() <= 2);
    let has_candidates = side <= 9
        && sizes.len() > side
        && cells.iter().all(|cell| super::pencilmarks::list(cell.text, side).is_some());
    are_labels && !has_candidates
}

/// The entry with the regions of this map.
pub(crate) fn add(mut entry: Entry, map: &[Token], start: Place) -> Item {
    let shape = entry.puzzle.shape();
    if map.len() != shape.cell_count() {
        return Err(start.error(format!(
            "this map has {} cells, and its puzzle {}",
            map.len(),
            shape.cell_count()
        )));
    }
    let mut regions: HashMap<&str, Vec<usize>> = HashMap::new();
    for (cell, label) in map.iter().enumerate() {
        regions.entry(label.text).or_default().push(cell);
    }
    let mut regions: Vec<Vec<usize>> = regions.into_values().collect();
    regions.sort();
    entry.puzzle = entry
        .puzzle
        .with_rules(regions.into_iter().map(Rule::Region))
        .map_err(|error| start.refusal(&error))?;
    Ok(entry)
}

pub(crate) fn unread(start: Place) -> ReadError {
    start.unsupported("this grid looks like a map of regions or cages; for a jigsaw, pass --rule jigsaw")
}
