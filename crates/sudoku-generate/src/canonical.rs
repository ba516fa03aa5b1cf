use std::array::from_fn;
use std::cmp::Ordering;

use sudoku_core::{Error, ErrorKind, Grid, Puzzle, Shape};

type Row = [u8; 9];

/// The one puzzle that stands for all 9x9 puzzles equal to this under [`Symmetry`](sudoku_core::Symmetry):
/// the first of them in dictionary order, with a blank before 1. This form is known as minlex.
///
/// ```
/// use sudoku_core::{Rng, Shape, Symmetry};
/// use sudoku_generate::{canonical, solvable};
///
/// let rng = &mut Rng::new(1);
/// let puzzle = solvable(Shape::CLASSIC, 0.3, rng);
/// assert_eq!(canonical(&Symmetry::random(Shape::CLASSIC, rng).apply(&puzzle))?, canonical(&puzzle)?);
/// # Ok::<(), sudoku_core::Error>(())
/// ```
pub fn canonical(puzzle: &Puzzle) -> Result<Puzzle, Error> {
    puzzle.require_classic("the canonical form")?;
    if puzzle.shape() != Shape::CLASSIC || puzzle.has_pencilmarks() {
        return Err(Error::new(
            ErrorKind::Unsupported,
            "only 9x9 puzzles without pencilmarks have a canonical form",
        ));
    }
    let value = |row: usize, column: usize| puzzle.givens().get(9 * row + column).unwrap_or(0) as u8;
    let upright = from_fn(|row| from_fn(|column| value(row, column)));
    let transposed = from_fn(|row| from_fn(|column| value(column, row)));

    let mut best = [[u8::MAX; 9]; 9];
    for mut opening in least_openings([&upright, &transposed]) {
        best[0] = opening.columns.map(|column| opening.labels.name(opening.rows[opening.top][column]));
        let used = Used::default().with(opening.top);
        order_rows(opening.rows, &opening.columns, used, opening.labels, &mut best);
    }
    Grid::from_values(Shape::CLASSIC, best.as_flattened().iter().map(|&value| value.into())).map(Puzzle::new)
}

/// Digits are renamed in the order that they first appear.
#[derive(Clone, Copy, Default)]
struct Labels {
    names: [u8; 10],
    count: u8,
}

impl Labels {
    fn name(&mut self, value: u8) -> u8 {
        if value != 0 && self.names[usize::from(value)] == 0 {
            self.count += 1;
            self.names[usize::from(value)] = self.count;
        }
        self.names[usize::from(value)]
    }
}

/// The rows, or the columns, that have been given their places: a bit for each.
#[derive(Clone, Copy, Default)]
struct Used {
    lines: u16,
    count: usize,
    last: usize,
}

impl Used {
    fn with(self, line: usize) -> Used {
        Used { lines: self.lines | 1 << line, count: self.count + 1, last: line }
    }

    /// The lines that may come next. A band or a stack that has been started must be finished first.
    fn followers(self) -> impl Iterator<Item = usize> {
        let group = self.last / 3 * 3;
        let lines = if self.count.is_multiple_of(3) { 0..9 } else { group..group + 3 };
        lines.filter(move |line| self.lines >> line & 1 == 0)
    }
}

/// A choice of the top row, and of the order of the first few columns.
#[derive(Clone, Copy)]
struct Opening<'a> {
    rows: &'a [Row; 9],
    top: usize,
    columns: [usize; 9],
    used: Used,
    labels: Labels,
}

/// All the openings that spell the least top row. They grow a column at a time, and only those that tie for the
/// least value go on, so few of the 18 x 1296 are ever made.
fn least_openings(grids: [&[Row; 9]; 2]) -> Vec<Opening<'_>> {
    let opening =
        |rows, top| Opening { rows, top, columns: [0; 9], used: Used::default(), labels: Labels::default() };
    let mut openings: Vec<Opening> =
        grids.into_iter().flat_map(|rows| (0..9).map(move |top| opening(rows, top))).collect();
    for place in 0..9 {
        let mut least = u8::MAX;
        for opening in std::mem::take(&mut openings) {
            for column in opening.used.followers() {
                let mut labels = opening.labels;
                let value = labels.name(opening.rows[opening.top][column]);
                if value < least {
                    least = value;
                    openings.clear();
                }
                if value == least {
                    let mut longer = Opening { used: opening.used.with(column), labels, ..opening };
                    longer.columns[place] = column;
                    openings.push(longer);
                }
            }
        }
    }
    openings
}

/// Tries each row that may come next, after the `used` ones have spelled the start of `best`.
fn order_rows(rows: &[Row; 9], columns: &[usize; 9], used: Used, labels: Labels, best: &mut [Row; 9]) {
    let depth = used.count;
    for row in used.followers() {
        let mut labels = labels;
        // Most rows lose within a few cells, so only a winner is spelled in full.
        let spelling = columns.iter().map(|&column| labels.name(rows[row][column]));
        match spelling.cmp(best[depth]) {
            Ordering::Greater => continue,
            Ordering::Equal => {}
            Ordering::Less => {
                best[depth] = columns.map(|column| labels.name(rows[row][column]));
                best[depth + 1..].fill([u8::MAX; 9]);
            }
        }
        order_rows(rows, columns, used.with(row), labels, best);
    }
}
