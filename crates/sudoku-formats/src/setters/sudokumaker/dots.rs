//! Marks between two cells, and the negative rules that hold where there is none.

use std::collections::BTreeSet;

use serde_json::Value;
use sudoku_core::{Error, Puzzle, Rule};

use super::kind::{Constraint, Kind};
use crate::setters::board::{Board, Pair};
use crate::setters::values::{each, invalid, is_nothing, list, required_number};

/// A white dot, a black dot, an X or a V.
#[derive(Clone, Copy)]
struct Dot {
    kind: Kind,
    value: usize,
    cells: Pair,
    /// Whether it lifts the negative rule of the other colour.
    overrides: bool,
}

fn dots(constraint: Constraint, board: &Board) -> Result<Vec<Dot>, Error> {
    let Constraint { kind, value, .. } = constraint;
    let overrides = value["overrideNegativeRatios"] != false && value["overrideNegativeDifferences"] != false;
    let dot = |clue: &Value| {
        let cells = cells(required_number(&clue["edge"])?, board.side())?;
        Ok(Dot { kind, value: required_number(&clue["value"])?, cells, overrides })
    };
    match kind {
        Kind::Difference | Kind::Ratio | Kind::Xv => list(&value["clues"])?.iter().map(dot).collect(),
        _ => Ok(Vec::new()),
    }
}

/// Each row has 2n edges: the left one of each cell, and then the lower one of each.
fn cells(edge: usize, side: usize) -> Result<Pair, Error> {
    let (row, column) = (edge / (2 * side), edge % side);
    let cell = row * side + column;
    match edge % (2 * side) < side {
        true if column > 0 && row < side => Ok([cell - 1, cell]),
        false if row + 1 < side => Ok([cell, cell + side]),
        _ => Err(invalid(format!("edge {edge} is not between two cells"))),
    }
}

pub(super) fn rules(constraint: Constraint, board: &Board) -> Result<Vec<Rule>, Error> {
    let rule = |Dot { kind, value, cells, .. }: Dot| match kind {
        Kind::Difference => Rule::Difference { difference: value, cells },
        Kind::Ratio => Rule::Ratio { ratio: value, cells },
        _ => Rule::Xv { sum: value, cells },
    };
    Ok(dots(constraint, board)?.into_iter().map(rule).collect())
}

/// The negative rules of all the constraints. Each is one of ours if that spares the same pairs.
pub(super) fn negatives(constraints: &[Constraint], board: &Board) -> Result<Vec<Rule>, Error> {
    let all = constraints
        .iter()
        .map(|&constraint| dots(constraint, board))
        .collect::<Result<Vec<_>, _>>()?
        .concat();
    let pairs = |is_wanted: &dyn Fn(&Dot) -> bool| -> BTreeSet<Pair> {
        all.iter().filter(|dot| is_wanted(dot)).map(|dot| dot.cells).collect()
    };
    let (kropki, xv) = (pairs(&|dot| dot.kind != Kind::Xv), pairs(&|dot| dot.kind == Kind::Xv));
    let mut rules = Vec::new();
    for &constraint in constraints {
        let (kind, mut values) = match constraint.kind {
            Kind::NonConsecutive => (Kind::Difference, vec![1]),
            Kind::Difference | Kind::Ratio | Kind::Xv if !is_nothing(&constraint.value["negative"]) => {
                (constraint.kind, each(&constraint.value["negative"], required_number)?)
            }
            _ => continue,
        };
        values.sort_unstable();
        let mut spared = pairs(&|dot| lifts(dot, kind, &values, board.side()));
        spared.extend(dots(constraint, board)?.iter().map(|dot| dot.cells));
        rules.extend(match (kind, &values[..]) {
            (Kind::Difference, [1]) if spared.is_empty() => vec![Rule::NonConsecutive],
            (Kind::Difference, [1]) if spared == kropki => vec![Rule::AllDifferencesShown],
            (Kind::Ratio, [2]) if spared == kropki => vec![Rule::AllRatiosShown],
            (Kind::Xv, [5, 10]) if spared == xv => vec![Rule::AllXvShown],
            (Kind::Difference, _) => {
                board.negative("negative difference", &spared, |a, b| values.contains(&a.abs_diff(b)))
            }
            (Kind::Ratio, _) => {
                board.negative("negative ratio", &spared, |a, b| a % b == 0 && values.contains(&(a / b)))
            }
            _ => board.negative("negative sum", &spared, |a, b| values.contains(&(a + b))),
        });
        if rules.len() > Puzzle::MAX_RULES {
            break;
        }
    }
    Ok(rules)
}

/// Whether a dot of another constraint lifts the negative rule of this kind and these values.
fn lifts(dot: &Dot, kind: Kind, values: &[usize], side: usize) -> bool {
    match (dot.kind, kind) {
        (Kind::Difference, Kind::Difference) => dot.value == 1 && values.contains(&1),
        (Kind::Difference, Kind::Ratio) => dot.overrides,
        // A black dot does so only if two digits in its ratio have a difference that is ruled out.
        (Kind::Ratio, Kind::Difference) if dot.overrides && dot.value > 0 => {
            (1..=side / dot.value).any(|low| values.contains(&(low * dot.value - low)))
        }
        _ => false,
    }
}
