use std::fmt;

use sudoku_core::{Grid, Puzzle};

use crate::Symbols;

pub(crate) type Item = Result<Entry, ReadError>;

/// A puzzle as it was read.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) puzzle: Puzzle,
    pub(crate) symbols: Symbols,
    pub(crate) line: usize,
    pub(crate) solution: Option<Box<Item>>,
}

impl Entry {
    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle, without a copy.
    #[inline]
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    /// The symbols that it was written in.
    #[inline]
    pub fn symbols(&self) -> Symbols {
        self.symbols
    }

    /// The line where it starts, from 1.
    #[inline]
    pub fn line(&self) -> usize {
        self.line
    }

    /// The solution that stood beside it, unchecked. See [`Hints::with_solutions`](crate::Hints::with_solutions).
    pub fn solution(&self) -> Option<Result<&Grid, &ReadError>> {
        self.solution.as_deref().map(|item| item.as_ref().map(|entry| entry.puzzle.givens()))
    }
}

/// A position in the input, counted in characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Place {
    pub(crate) fn start_of(line: usize) -> Place {
        Place { line, column: 1 }
    }

    /// The place that follows `text`, if `text` starts here.
    pub(crate) fn after(self, text: &str) -> Place {
        match text.rsplit_once('\n') {
            Some((before, last)) => Place::start_of(self.line + 1 + before.matches('\n').count()).after(last),
            None => Place { column: self.column + text.chars().count(), ..self },
        }
    }

    pub(crate) fn error(self, message: impl Into<String>) -> ReadError {
        ReadError { place: self, message: message.into(), is_puzzle: true }
    }

    /// An error of the input as a whole.
    pub(crate) fn failure(self, message: impl Into<String>) -> ReadError {
        ReadError { is_puzzle: false, ..self.error(message) }
    }
}

/// Something that could not be read. It prints as `LINE:COLUMN: CAUSE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    place: Place,
    message: String,
    is_puzzle: bool,
}

impl ReadError {
    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.place.line
    }

    /// The column, in characters from 1.
    pub fn column(&self) -> usize {
        self.place.column
    }

    /// Whether it stands in the place of one puzzle. If not, the input is empty or cannot be read further.
    pub fn is_puzzle(&self) -> bool {
        self.is_puzzle
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line(), self.column(), self.message)
    }
}

impl std::error::Error for ReadError {}
