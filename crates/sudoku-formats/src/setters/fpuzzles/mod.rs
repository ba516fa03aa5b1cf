//! The JSON of f-puzzles, which its links and SudokuPad's hold compressed.
//!
//! ```text
//! {"size": 4, "grid": [[{"value": 1, "given": true}, {}, {}, {}], ...],
//!  "killercage": [{"cells": ["R1C1", "R1C2"], "value": "3"}], "antiknight": true}
//! ```

mod drawings;
mod read;
mod rules;
mod write;

pub(crate) use read::read;
pub use write::sudokupad_link;
pub(crate) use write::{json, link};

use sudoku_core::{Rule, Shape};

/// The keys whose `true` is a rule.
const SWITCHES: [(&str, Rule); 6] = [
    ("diagonal+", Rule::RisingDiagonal),
    ("diagonal-", Rule::FallingDiagonal),
    ("antiknight", Rule::AntiKnight),
    ("antiking", Rule::AntiKing),
    ("disjointgroups", Rule::Disjoint),
    ("nonconsecutive", Rule::AllDifferencesShown),
];

/// The region of a cell that names none: its usual box, or at a prime side its row.
fn usual_region(side: usize, cell: usize) -> usize {
    Shape::from_side(side).map_or(cell / side, |shape| shape.houses_of(cell)[2] - 2 * side)
}
