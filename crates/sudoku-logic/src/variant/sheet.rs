//! A variant part of the way to its solution.

use std::sync::Arc;

use sudoku_core::{Candidate, Digits, Grid, Halt, Puzzle, Watch};

use super::inference::{Inference, Reasoner};
use super::rulebook::Rulebook;
use crate::Position;

/// The pencilmarks of a variant.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub(super) book: Arc<Rulebook>,
    /// A filled cell has just its digit, which its peers have lost.
    pub(super) marks: Vec<Digits>,
    is_blank: Vec<bool>,
}

impl Sheet {
    pub(crate) fn new(puzzle: &Puzzle, watch: &Watch) -> Result<Sheet, Halt> {
        let book = Arc::new(Rulebook::new(puzzle, watch)?);
        let cells = 0..puzzle.shape().cell_count();
        let mut sheet = Sheet {
            marks: cells.clone().map(|cell| puzzle.allowed(cell) & book.problem.candidates()[cell]).collect(),
            is_blank: cells.map(|cell| book.problem.is_shown(cell)).collect(),
            book,
        };
        for (cell, digit) in puzzle.givens().filled() {
            sheet.place(Candidate::new(cell, digit));
        }
        Ok(sheet)
    }

    pub(super) fn is_blank(&self, cell: usize) -> bool {
        self.is_blank[cell]
    }

    pub(super) fn blanks(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.marks.len()).filter(|&cell| self.is_blank[cell])
    }

    /// The candidates of a cell. A filled cell has none.
    pub(crate) fn candidates(&self, cell: usize) -> Digits {
        if self.is_blank[cell] { self.marks[cell] } else { Digits::NONE }
    }

    /// The same candidates under the houses and peers alone, unless those are plainly broken.
    pub(super) fn position(&self) -> Option<Position> {
        let mut values = Grid::empty(self.book.puzzle.shape());
        for &cell in self.book.cells.iter().filter(|&&cell| !self.is_blank[cell]) {
            values.set(cell, self.marks[cell].single()?);
        }
        Some(Position::of_layout(self.book.layout.clone(), values, &self.marks)).filter(|it| !it.is_broken())
    }

    pub(crate) fn remove(&mut self, candidate: Candidate) {
        self.marks[candidate.cell()] -= Digits::only(candidate.digit());
    }

    pub(crate) fn place(&mut self, candidate: Candidate) {
        let (cell, digit) = (candidate.cell(), Digits::only(candidate.digit()));
        self.is_blank[cell] = false;
        self.marks[cell] &= digit;
        for &peer in &self.book.peers[cell] {
            self.marks[peer] -= digit;
        }
    }

    /// Whether the sheet is full, and its digits, which are `values`, keep every rule.
    pub(crate) fn is_solved(&self, values: &Grid) -> bool {
        self.blanks().next().is_none() && self.book.puzzle.verify(values).is_ok()
    }

    /// Whether a cell has no candidate, a digit has no place or a rule cannot be kept.
    pub(crate) fn is_broken(&self, values: &Grid) -> bool {
        if self.blanks().next().is_none() {
            return !self.is_solved(values);
        }
        let mut reasoner = Reasoner::new(&self.book);
        let singles = self.book.cells.iter().copied().map(Inference::Single);
        let clues = (0..self.book.clues.len()).map(Inference::Clue);
        let mut all = singles.chain(self.book.places()).chain(clues);
        all.any(|inference| reasoner.losses(&inference, &self.marks).is_err())
    }
}
