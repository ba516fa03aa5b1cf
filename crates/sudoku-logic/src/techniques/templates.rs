//! A *template* is a way to place one digit once in each house that lacks it. No argument about that digit alone can
//! rule out a candidate that is in a template. Most are in one, and to show that is far quicker than to look for
//! chains in vain.

use sudoku_core::Digits;

use crate::Position;

/// The cells that may be tried for one digit. That is ample for 9x9, but on a large grid the search could take ages.
const PATIENCE: usize = 1000;

/// The cells that can take a digit, less those that were found in a template.
pub(super) fn doubtful_cells(position: &Position, digit: usize) -> Vec<usize> {
    // The search knows only the houses of a classic grid.
    if !position.is_classic() {
        return position.cells().filter(|&cell| position.candidates(cell).contains(digit)).collect();
    }
    let side = position.shape().side();
    let lacking = |kind: usize| -> Digits {
        (1..=side).filter(|number| position.missing(kind * side + number - 1).contains(digit)).collect()
    };
    let all = Lacking { rows: lacking(0), columns: lacking(1), boxes: lacking(2) };
    let mut search =
        Search { position, digit, patience: PATIENCE, fits: vec![false; position.cells().len()] };
    let mut doubtful = Vec::new();
    for row in all.rows.iter() {
        for cell in position.spots(row - 1, digit) {
            if !search.fits[cell] && !search.completes(cell, all) {
                doubtful.push(cell);
            }
        }
    }
    doubtful
}

/// The houses that still lack the digit. Each kind is numbered from 1.
#[derive(Clone, Copy)]
struct Lacking {
    rows: Digits,
    columns: Digits,
    boxes: Digits,
}

struct Search<'a> {
    position: &'a Position,
    digit: usize,
    patience: usize,
    /// For each cell, whether it has been found in a template.
    fits: Vec<bool>,
}

impl Search<'_> {
    /// Looks for a template of these houses through a cell, and marks its cells.
    fn completes(&mut self, cell: usize, lacking: Lacking) -> bool {
        let side = self.position.shape().side();
        let [row, column, boxed] = self.position.layout().houses_of[cell][..] else { return false };
        let (column, boxed) = (column - side + 1, boxed - 2 * side + 1);
        if !lacking.columns.contains(column) || !lacking.boxes.contains(boxed) || self.patience == 0 {
            return false;
        }
        self.patience -= 1;
        let rest = Lacking {
            rows: lacking.rows - Digits::only(row + 1),
            columns: lacking.columns - Digits::only(column),
            boxes: lacking.boxes - Digits::only(boxed),
        };
        let is_found = match rest.rows.first() {
            None => rest.columns.is_empty() && rest.boxes.is_empty(),
            Some(next) => {
                let free = self.position.places(next - 1, self.digit) & rest.columns;
                self.position.cells_at(next - 1, free).any(|cell| self.completes(cell, rest))
            }
        };
        self.fits[cell] |= is_found;
        is_found
    }
}

#[test]
fn only_what_an_x_wing_rules_out_is_doubtful() {
    use sudoku_core::{Candidate, Grid, Puzzle, Shape};

    let mut position = Position::new(&Puzzle::new(Grid::empty(Shape::from_side(4).unwrap())));
    assert_eq!(doubtful_cells(&position, 1), [0; 0]);
    // Rows 1 and 3 keep the digit in columns 1 and 3 alone.
    for cell in [1, 3, 9, 11] {
        position.remove(Candidate::new(cell, 1));
    }
    assert_eq!(doubtful_cells(&position, 1), [4, 6, 12, 14]);
}
