//! Ways to pair and to walk the cells of a list.

use std::collections::HashSet;

/// The cells without repeats, in ascending order. A line may cross itself, or close into a loop.
pub(crate) fn each_once(cells: &[usize]) -> Vec<usize> {
    let mut cells = cells.to_vec();
    cells.sort();
    cells.dedup();
    cells
}

pub(crate) fn has_repeats(cells: &[usize]) -> bool {
    each_once(cells).len() < cells.len()
}

/// Each two cells of a list whose places are less than `distance` apart, the earlier first.
pub(crate) fn nearer_than(distance: usize, cells: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    (0..cells.len()).flat_map(move |place| {
        cells[place..].iter().take(distance).skip(1).map(move |&later| [cells[place], later])
    })
}

/// Each two cells, the earlier first.
pub(crate) fn all_pairs(cells: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    nearer_than(cells.len(), cells)
}

/// Each cell of a line with the next.
pub(crate) fn steps(line: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    nearer_than(2, line)
}

/// Each two cells that are equally far from the middle of a line.
pub(crate) fn mirrored(line: &[usize]) -> impl Iterator<Item = [usize; 2]> {
    (0..line.len() / 2).map(|place| [line[place], line[line.len() - 1 - place]])
}

/// Each cell with a coefficient, as the terms of a sum.
pub(crate) fn times(coefficient: i32, cells: &[usize]) -> impl Iterator<Item = (usize, i32)> {
    cells.iter().map(move |&cell| (cell, coefficient))
}

/// All that can be reached from `start`, by going from anything to what is `next` to it.
pub(crate) fn reached<Next: Iterator<Item = usize>>(
    start: usize,
    next: impl Fn(usize) -> Next,
) -> HashSet<usize> {
    let mut reached = HashSet::from([start]);
    let mut waiting = vec![start];
    while let Some(at) = waiting.pop() {
        waiting.extend(next(at).filter(|&other| reached.insert(other)));
    }
    reached
}

/// The cells without repeats, in the order of the list.
pub(crate) fn without_repeats(cells: &[usize]) -> Vec<usize> {
    let mut seen = HashSet::new();
    cells.iter().copied().filter(|&cell| seen.insert(cell)).collect()
}
