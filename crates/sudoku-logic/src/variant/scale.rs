//! The variants that Sukaku Explainer rates, and how it sees them.

use sudoku_core::{Problem, Puzzle, Reason, Rule, Shape, Watch};

use super::layout::layout;
use crate::Position;
use crate::layout::{Kind, Purpose};

const SIDE: usize = 9;

/// The extra houses that it knows by name, with their cells in reading order.
const ASTERISK: [usize; SIDE] = [13, 20, 24, 37, 40, 43, 56, 60, 67];
const CENTRE_DOT: [usize; SIDE] = [10, 13, 16, 37, 40, 43, 64, 67, 70];
const GIRANDOLA: [usize; SIDE] = [0, 8, 13, 37, 40, 43, 67, 72, 80];

/// Whether [`rate`](crate::rate) takes a puzzle.
///
/// It takes every classic one. A variant must be 9x9, with or without boxes, and have only these rules: both
/// diagonals, disjoint groups, windoku, asterisk, centre dot, girandola, anti-king, anti-knight and non-consecutive.
///
/// ```
/// use sudoku_core::Puzzle;
///
/// assert!(sudoku_logic::is_on_scale(&Puzzle::from_iss(".Windoku.AntiKing")?));
/// assert!(!sudoku_logic::is_on_scale(&Puzzle::from_iss(".Cage~3~R1C1~R1C2")?));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
pub fn is_on_scale(puzzle: &Puzzle) -> bool {
    let rules = puzzle.rules();
    let is_known = |rule: &Rule| match rule {
        Rule::RisingDiagonal => rules.contains(&Rule::FallingDiagonal),
        Rule::FallingDiagonal => rules.contains(&Rule::RisingDiagonal),
        Rule::Disjoint | Rule::Windoku | Rule::AntiKing | Rule::AntiKnight | Rule::NonConsecutive => true,
        Rule::Region(cells) | Rule::AllDifferent(cells) | Rule::Cage { sum: None, cells } => {
            let mut cells = cells.clone();
            cells.sort();
            [ASTERISK, CENTRE_DOT, GIRANDOLA].iter().any(|named| cells == named)
        }
        _ => false,
    };
    let is_nine_by_nine =
        puzzle.shape() == Shape::CLASSIC || Shape::latin(SIDE).is_ok_and(|it| it == puzzle.shape());
    puzzle.is_classic() || is_nine_by_nine && rules.iter().all(is_known)
}

/// The start of a variant on the scale, under a layout that has all of its rules.
pub(crate) fn rating_position(puzzle: &Puzzle, watch: &Watch) -> Result<Position, Reason> {
    if !is_on_scale(puzzle) {
        return Err(Reason::Unsupported);
    }
    let problem =
        Problem::watched(puzzle, watch).map_err(|halt| halt.reason().unwrap_or(Reason::Unsupported))?;
    let implied = if puzzle.rules().contains(&Rule::Windoku) { hidden_windows() } else { Vec::new() };
    let mut layout = layout(puzzle, &problem, Purpose::Rating, implied);
    if puzzle.rules().contains(&Rule::NonConsecutive) {
        layout.neighbours = (0..SIDE * SIDE).map(neighbours).collect();
    }
    Ok(Position::of_variant(layout, puzzle, &problem))
}

/// The three rows through two windows hold each digit three times, so what the windows leave of them is a house
/// too. Likewise for columns, and for the nine cells that are then left.
fn hidden_windows() -> Vec<(Kind, Vec<usize>)> {
    const BETWEEN: [usize; 3] = [0, 4, 8];
    const THROUGH: [[usize; 3]; 2] = [[1, 2, 3], [5, 6, 7]];
    let house = |rows: [usize; 3], columns: [usize; 3]| {
        (Kind::Window, rows.into_iter().flat_map(|row| columns.map(|column| row * SIDE + column)).collect())
    };
    let mut houses = Vec::new();
    for lines in THROUGH {
        houses.extend([house(lines, BETWEEN), house(BETWEEN, lines)]);
    }
    houses.push(house(BETWEEN, BETWEEN));
    houses
}

/// The cells that share an edge with a cell.
fn neighbours(cell: usize) -> Vec<usize> {
    let distance = |other: usize| (cell / SIDE).abs_diff(other / SIDE) + (cell % SIDE).abs_diff(other % SIDE);
    (0..SIDE * SIDE).filter(|&other| distance(other) == 1).collect()
}
