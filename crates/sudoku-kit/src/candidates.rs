//! A setter's true candidates: the digits that each cell holds in some solution.

use std::fmt;

use serde_json::{Value, json};
use sudoku_core::{Digits, Error, Reason};
use sudoku_posterior::{Inference, TrueCandidates};

use crate::answer::answer;
use crate::{Kit, Status, Subject};

impl Kit {
    /// The digits that each cell holds in some solution. Unlike the [posterior](Kit::posterior), it is exact
    /// however many solutions there are. The budget holds for each of its searches, and none starts after it.
    pub fn candidates(&mut self, puzzle: impl Into<Subject>) -> Result<Candidates, Error> {
        let subject = puzzle.into();
        let watch = self.budget.start();
        let found =
            Inference::new().with_budget(watch.rest()).true_candidates(self.solver(), &subject.puzzle)?;
        let status = if !found.is_exact() {
            Status::Unknown(watch.check().err().unwrap_or(Reason::GaveUp))
        } else if subject.puzzle.board().cells().any(|cell| found.possible(cell).is_empty()) {
            Status::Unsolvable
        } else {
            Status::Exact
        };
        Ok(Candidates { subject, status, found })
    }
}

/// The answer of [`Kit::candidates`]. It prints as a word a cell, or as `unsolvable` or `unknown`.
#[derive(Clone, Debug)]
pub struct Candidates {
    subject: Subject,
    status: Status,
    found: TrueCandidates,
}

impl Candidates {
    /// The digits, with those that are still undecided if the status is unknown.
    pub fn digits(&self) -> &TrueCandidates {
        &self.found
    }

    /// For each cell, its possible digits in the puzzle's symbols. A gap between overlapping grids has a dot.
    pub fn words(&self) -> Vec<String> {
        let shape = self.subject.shape();
        let symbol = |digit| self.subject.symbols.symbol(shape.side(), digit);
        let separator = if symbol(shape.side()).len() > 1 { "," } else { "" };
        let board = self.subject.puzzle.board();
        let word = |cell| match board.has_cell(cell) {
            true => self.found.possible(cell).iter().map(symbol).collect::<Vec<_>>().join(separator),
            false => ".".into(),
        };
        (0..shape.cell_count()).map(word).collect()
    }

    fn json(&self) -> Value {
        let shape = self.subject.shape();
        let cells = 0..shape.cell_count();
        let list = |digits: Digits| json!(digits.iter().map(|digit| shape.value(digit)).collect::<Vec<_>>());
        let mut object = self.subject.json(self.status);
        object["candidates"] = cells.clone().map(|cell| list(self.found.possible(cell))).collect();
        if !self.found.is_exact() {
            object["undecided"] = cells.map(|cell| list(self.found.undecided(cell))).collect();
        }
        object
    }
}

answer!(Candidates);

impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.status == Status::Exact { f.write_str(&self.words().join(" ")) } else { self.status.fmt(f) }
    }
}
