//! The names of options and constraints. They count from 1.

use sudoku_core::{Candidate, Constraint, Cover, Puzzle, Shape};

/// What the comment at the head of a file calls a puzzle.
pub(crate) fn title(puzzle: &Puzzle) -> String {
    let shape = puzzle.shape();
    if puzzle.is_classic() {
        format!("Sudoku with {shape} boxes")
    } else if shape.is_regular() {
        format!("Variant Sudoku of side {}", shape.side())
    } else {
        format!("Variant Sudoku of {} rows and {} columns", shape.rows(), shape.columns())
    }
}

/// The name of a cell: `r1c2`, or `x1` for an extra cell, or `h1` for a hidden one.
pub(crate) fn cell(shape: Shape, cell: usize) -> String {
    match cell.checked_sub(shape.cell_count()) {
        Some(hidden) => format!("h{}", hidden + 1),
        None => shape.cell_name(cell),
    }
}

/// Whether a cell of the cover only stands for a place between overlapping grids.
pub(crate) fn is_gap(cover: &Cover, cell: usize) -> bool {
    cell < cover.shape().cell_count() && !cover.is_shown(cell)
}

/// The name of each option, such as `r1c2d3`.
pub(crate) fn options(cover: &Cover) -> Vec<String> {
    let shape = cover.shape();
    let name = |option: &Candidate| match cell(shape, option.cell()) {
        name if is_gap(cover, option.cell()) => format!("{name}gap"),
        name => format!("{name}d{}", shape.value(option.digit())),
    };
    cover.options().iter().map(name).collect()
}

/// The name of each constraint, such as `r1c2` or `b1d3`.
pub(crate) fn constraints(cover: &Cover) -> Vec<String> {
    let (shape, side) = (cover.shape(), cover.shape().side());
    let name = |constraint: &Constraint| match *constraint {
        Constraint::Cell(own) => cell(shape, own),
        Constraint::House { house, digit } => {
            format!("{}{}d{digit}", ["r", "c", "b"][house / side], house % side + 1)
        }
        Constraint::Set { set, digit } => {
            format!("s{}d{}", set - shape.house_count() + 1, shape.value(digit))
        }
        other => unreachable!("the model has no constraint such as {other:?}"),
    };
    cover.constraints().iter().map(name).collect()
}

/// The numbers of a name that is these letters, each followed by a number.
pub(crate) fn parse<const N: usize>(mut name: &str, letters: [char; N]) -> Option<[usize; N]> {
    let mut numbers = [0; N];
    for (number, letter) in numbers.iter_mut().zip(letters) {
        let rest = name.strip_prefix(letter)?;
        name = rest.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        *number = rest[..rest.len() - name.len()].parse().ok()?;
    }
    name.is_empty().then_some(numbers)
}

/// A cell of the puzzle as an answer names it. It may be out of range.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Board { row: usize, column: usize },
    Extra(usize),
}

impl Place {
    /// Reads `r1c2` or `x1`.
    pub(crate) fn parse(name: &str) -> Option<Place> {
        let on_board = parse(name, ['r', 'c']).map(|[row, column]| Place::Board { row, column });
        on_board.or_else(|| parse(name, ['x']).map(|[number]| Place::Extra(number)))
    }

    /// Reads `r1c2d3` or `x1d3`, as a place and a value.
    pub(crate) fn parse_option(name: &str) -> Option<(Place, usize)> {
        let (place, value) = name.split_at(name.find('d')?);
        Some((Place::parse(place)?, parse(value, ['d'])?[0]))
    }

    pub(crate) fn cell(self, shape: Shape) -> Option<usize> {
        let index = |number: usize, count: usize| number.checked_sub(1).filter(|&index| index < count);
        match self {
            Place::Board { row, column } => {
                Some(shape.cell(index(row, shape.rows())?, index(column, shape.columns())?))
            }
            Place::Extra(number) => {
                Some(shape.rows() * shape.columns() + index(number, shape.extra_cells())?)
            }
        }
    }

    /// The option that puts a value here, or why there is none.
    pub(crate) fn candidate(self, shape: Shape, value: usize) -> Result<Candidate, String> {
        let candidate =
            self.cell(shape).zip(shape.digit(value)).map(|(cell, digit)| Candidate::new(cell, digit));
        candidate.ok_or_else(|| {
            let name = match self {
                Place::Board { row, column } => format!("r{row}c{column}"),
                Place::Extra(number) => format!("x{number}"),
            };
            format!("a {}x{} puzzle has no digit {value} at {name}", shape.rows(), shape.columns())
        })
    }
}
