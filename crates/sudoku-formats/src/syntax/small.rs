//! Sixteen cells in a line may be a 4x4 puzzle or a row of a 16x16, and likewise for other squares.

use std::collections::BTreeSet;

use crate::token::{Token, X};

/// What the symbols say of such lines: small puzzles repeat digits, and large rows have high ones.
pub(crate) fn shows_small_puzzles(lines: &[&[Token]], width: usize) -> Option<bool> {
    let givens = |line: &[Token]| -> Vec<usize> {
        line.iter().filter_map(|cell| cell.code()).filter(|&code| code != 0 && code != X).collect()
    };
    let repeats = |line: &&&[Token]| givens(line).len() > BTreeSet::from_iter(givens(line)).len();
    let is_lettered =
        lines.iter().flat_map(|line| line.iter()).all(|cell| !cell.text.contains(|c| matches!(c, '1'..='9')));
    let highest = width.isqrt() + if is_lettered { 9 } else { 0 };
    let is_high = |line: &&[Token]| givens(line).iter().any(|&code| code > highest);
    let is_first_small = lines.first().is_some_and(|first| repeats(&first) && !is_high(first));
    if is_first_small || 2 * lines.iter().filter(repeats).count() > lines.len() {
        Some(true)
    } else if lines.iter().any(is_high) {
        Some(false)
    } else {
        lines.iter().any(|line| repeats(&line)).then_some(true)
    }
}
