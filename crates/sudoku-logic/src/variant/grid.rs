//! The classic grids that a board contains, such as the five of a samurai. What holds in every solution of such a grid
//! alone holds in every solution of the whole.

use sudoku_core::{Candidate, Digits, Puzzle, Shape};

use crate::deduction::Account;
use crate::wording::Words;
use crate::{Deduction, Position};

/// Cells of the board that have the rows, columns and boxes of a classic grid.
pub(crate) struct ClassicGrid {
    board: Shape,
    shape: Shape,
    /// For each cell of that grid, its number on the board.
    cells: Vec<usize>,
}

impl ClassicGrid {
    pub(crate) fn all_in(puzzle: &Puzzle) -> Vec<ClassicGrid> {
        let board = puzzle.shape();
        let Ok(shape) = Shape::new(board.box_height(), board.box_width()) else { return Vec::new() };
        let side = shape.side();
        let mut corners: Vec<usize> = puzzle.board().grids().collect();
        if corners.is_empty() && [board.rows(), board.columns(), board.side()] == [side; 3] {
            corners.push(0);
        }
        let cells = |corner| (0..side * side).map(move |cell| corner + board.cell(cell / side, cell % side));
        corners
            .into_iter()
            .map(|corner| ClassicGrid { board, shape, cells: cells(corner).collect() })
            .collect()
    }

    /// The grid alone, with the candidates that the board has left, unless it is solved or broken.
    pub(crate) fn position(&self, candidates: &[Digits]) -> Option<Position> {
        let marks = self.cells.iter().map(|&cell| candidates[cell]);
        let position = Position::new(&Puzzle::from_pencilmarks(self.shape, marks).ok()?);
        (!position.is_solved() && !position.is_broken()).then_some(position)
    }

    /// Candidates of the grid as those of the board.
    pub(crate) fn moved(&self, candidates: &[Candidate]) -> Vec<Candidate> {
        candidates.iter().map(|&candidate| self.move_one(candidate)).collect()
    }

    fn move_one(&self, candidate: Candidate) -> Candidate {
        Candidate::new(self.cells[candidate.cell()], candidate.digit())
    }

    /// A deduction that was found in a position of the grid, as one about the board.
    pub(super) fn on_board(&self, step: &Deduction, position: &Position) -> Deduction {
        let corner = (self.cells[0] / self.board.columns(), self.cells[0] % self.board.columns());
        let is_whole_board = self.board.rows() * self.board.columns() == self.cells.len();
        let words = if is_whole_board { Words::new(self.shape) } else { Words::at(self.shape, corner) };
        let account = Account {
            text: words.sentence(step),
            true_nodes: self.moved(&step.true_nodes()),
            false_nodes: self.moved(&step.false_nodes()),
            links: step.links(position).into_iter().map(|link| link.map(|end| self.move_one(end))).collect(),
            ..Account::default()
        };
        Deduction::told(self.board, step.technique(), account, self.moved(step.pattern()))
            .placing_all(self.moved(step.placements()))
            .eliminating(self.moved(step.eliminations()))
    }
}
