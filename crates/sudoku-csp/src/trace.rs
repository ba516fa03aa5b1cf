//! The events of both searches. A depth is the number of guesses in force, its own included.

use sudoku_core::Search;

#[inline]
pub(crate) fn guess(search: &mut Search, depth: usize, cell: usize, digit: usize) {
    if search.is_traced() {
        search.trace("guess", &[("depth", depth as f64), ("cell", cell as f64), ("digit", digit as f64)]);
    }
}

#[inline]
pub(crate) fn backtrack(search: &mut Search, depth: usize) {
    if search.is_traced() {
        search.trace("backtrack", &[("depth", depth as f64)]);
    }
}
