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

    let tops = [&upright, &transposed].into_iter().flat_map(|rows| (0..9).map(move |top| (rows, top)));
    let least_top =
        tops.clone().map(|(rows, top)| least_spelling(&rows[top])).min().expect("a grid has rows");
    let mut best = [[u8::MAX; 9]; 9];
    best[0] = least_top;
    for (rows, top) in tops.filter(|&(rows, top)| least_spelling(&rows[top]) == least_top) {
        order_columns(rows, top, &mut [0; 9], Used::default(), Labels::default(), &mut best);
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

/// The least that a row can spell.
fn least_spelling(row: &Row) -> Row {
    if (0..9).any(|column| row[column] != 0 && row[..column].contains(&row[column])) {
        return least_of_all_orders(row, Used::default(), Labels::default(), [0; 9]);
    }
    // Each digit gets the next name, so only the blanks matter: first the emptiest stack, and in each its blanks.
    let mut stacks: [[bool; 3]; 3] = from_fn(|stack| from_fn(|place| row[3 * stack + place] != 0));
    for stack in &mut stacks {
        stack.sort_unstable();
    }
    stacks.sort_unstable();
    let mut names = 1..;
    from_fn(|column| if stacks[column / 3][column % 3] { names.next().unwrap_or_default() } else { 0 })
}

/// The same for a row in which givens clash, after the `used` columns have spelled the start of `spelling`.
fn least_of_all_orders(row: &Row, used: Used, labels: Labels, mut spelling: Row) -> Row {
    if used.count == row.len() {
        return spelling;
    }
    let go_on = |column: usize| {
        let mut labels = labels;
        spelling[used.count] = labels.name(row[column]);
        least_of_all_orders(row, used.with(column), labels, spelling)
    };
    used.followers().map(go_on).min().expect("a column is left")
}

/// Tries each column that may come next, after the `used` ones have spelled the start of the top row of `best`, which
/// is already the least.
fn order_columns(
    rows: &[Row; 9],
    top: usize,
    columns: &mut [usize; 9],
    used: Used,
    labels: Labels,
    best: &mut [Row; 9],
) {
    let (place, used_rows) = (used.count, Used::default().with(top));
    // While the best second row starts with blanks, an order in which none does has lost.
    let starts_blank = |row: usize| columns[..place].iter().all(|&column| rows[row][column] == 0);
    if best[1][..place].iter().all(|&value| value == 0) && !used_rows.followers().any(starts_blank) {
        return;
    }
    if place == columns.len() {
        return order_rows(rows, columns, used_rows, labels, best);
    }
    for column in used.followers() {
        let mut labels = labels;
        if labels.name(rows[top][column]) == best[0][place] {
            columns[place] = column;
            order_columns(rows, top, columns, used.with(column), labels, best);
        }
    }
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
