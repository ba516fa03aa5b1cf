//! What a rule's judge works with. A judge reads a full grid straight from the rule's wording, and never calls the
//! lowering, so that a fault there cannot fool `verify`.

use crate::{Board, Grid, Lane, Rule};

/// A full grid on its board.
pub(crate) struct Filled<'a> {
    pub(crate) board: &'a Board<'a>,
    grid: &'a Grid,
}

impl<'a> Filled<'a> {
    pub(crate) fn new(board: &'a Board<'a>, grid: &'a Grid) -> Filled<'a> {
        Filled { board, grid }
    }

    pub(crate) fn keeps(&self, rule: &Rule) -> bool {
        let declaration = rule.declaration();
        (declaration.distinct_sets)(self.board).iter().all(|cells| all_differ(&self.read(cells)))
            && (declaration.judge)(self)
    }

    /// The value in a cell.
    pub(crate) fn at(&self, cell: usize) -> usize {
        self.grid.get(cell).map_or(0, |digit| self.grid.shape().value(digit))
    }

    pub(crate) fn read(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().map(|&cell| self.at(cell)).collect()
    }

    /// The digits in some cells, which unlike their values always count from 1.
    pub(crate) fn digits(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().filter_map(|&cell| self.grid.get(cell)).collect()
    }

    pub(crate) fn read_lane(&self, lane: Lane) -> Vec<usize> {
        self.read(&lane.cells(self.board.shape()))
    }

    pub(crate) fn total(&self, cells: &[usize]) -> usize {
        cells.iter().map(|&cell| self.at(cell)).sum()
    }

    /// How many of the cells hold a value.
    pub(crate) fn count(&self, cells: &[usize], value: usize) -> usize {
        cells.iter().filter(|&&cell| self.at(cell) == value).count()
    }

    /// The value in the cell of a list that `pointer` names by its place, from 1.
    pub(crate) fn pointed_at(&self, pointer: usize, cells: &[usize]) -> Option<usize> {
        cells.get(self.at(pointer).checked_sub(1)?).map(|&cell| self.at(cell))
    }
}

pub(crate) fn all_differ(values: &[usize]) -> bool {
    each_pair(values, |a, b| a != b)
}

pub(crate) fn all_equal(values: impl IntoIterator<Item = usize>) -> bool {
    each_step(&values.into_iter().collect::<Vec<_>>(), |a, b| a == b)
}

pub(crate) fn each_step(values: &[usize], holds: impl Fn(usize, usize) -> bool) -> bool {
    values.windows(2).all(|pair| holds(pair[0], pair[1]))
}

pub(crate) fn each_pair(values: &[usize], holds: impl Fn(usize, usize) -> bool) -> bool {
    (0..values.len()).all(|later| values[..later].iter().all(|&earlier| holds(earlier, values[later])))
}

pub(crate) fn sorted(mut values: Vec<usize>) -> Vec<usize> {
    values.sort();
    values
}
