//! New puzzles, of the kinds and sizes that the page offers.

use std::ops::RangeInclusive;

use serde_json::{Value, json};
use sudoku_core::Puzzle;
use sudoku_kit::generate::Layout;
use sudoku_kit::recipe;

use crate::{Result, kit};

const SECONDS: u64 = 60;
pub(crate) const SIDES: [usize; 8] = [4, 6, 8, 9, 12, 16, 25, 36];
/// The least and the greatest rating of each grade, as in the built-in sets.
const GRADES: [(&str, &str, &str); 3] =
    [("easy", "1.0", "1.5"), ("medium", "2.6", "5.4"), ("hard", "7.0", "9.0")];

/// Each kind, with its sizes.
pub(crate) fn kinds() -> Value {
    let describe = |name| {
        let sides = SIDES.into_iter().filter(|side| sides(name).contains(side));
        json!({ "name": name, "sides": Vec::from_iter(sides) })
    };
    GRADES.iter().map(|&(name, ..)| name).chain(recipe::rule_names()).map(describe).collect()
}

/// Below these sides a kind has no puzzle, and above them one takes too long.
fn sides(kind: &str) -> RangeInclusive<usize> {
    match kind {
        "easy" => 4..=25,
        "medium" | "hard" | "anti-king" => 6..=16,
        "non-consecutive" => 6..=12,
        "killer" | "jigsaw" => 4..=12,
        "samurai" => 4..=9,
        _ => 4..=16,
    }
}

pub(crate) fn puzzle(kind: &str, side: usize, seed: u64) -> Result<Puzzle> {
    let grade = GRADES.iter().find(|&&(name, ..)| name == kind);
    let rules = if grade.is_some() { &[][..] } else { &[kind] };
    let mut generator = recipe::generator(Some(side), None, rules)?;
    if let Some((_, easiest, hardest)) = grade {
        generator = generator.with_rating(easiest.parse()?, Some(hardest.parse()?));
    }
    if grade.is_some() || kind == "samurai" {
        generator = generator.with_layout(Layout::Rotate180);
    }
    Ok(kit("auto", SECONDS)?.with_seed(seed).generate(&generator, 0)?.into_puzzle())
}
