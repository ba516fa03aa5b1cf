use std::fmt;

use sudoku_core::{Error, ErrorKind, Reason};

/// Why no puzzle came of a request.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failure {
    /// The puzzle to start from has no solution.
    Unsolvable,
    /// The puzzle to start from has several solutions.
    Ambiguous,
    /// None of so many tries met the request. It may be rare, or impossible.
    NotFound(u64),
    /// The budget ran out.
    Interrupted(Reason),
    /// The request is plainly impossible, or a solver refused or failed.
    Error(Error),
}

impl Failure {
    pub(crate) fn refusal(kind: ErrorKind, why: impl Into<String>) -> Failure {
        Failure::Error(Error::new(kind, why))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::Unsolvable => f.write_str("the puzzle has no solution"),
            Failure::Ambiguous => f.write_str("the puzzle has more than one solution"),
            Failure::NotFound(tries) => write!(f, "no puzzle met the request in {tries} tries"),
            Failure::Interrupted(reason) => write!(f, "{reason} before a puzzle met the request"),
            Failure::Error(error) => error.fmt(f),
        }
    }
}

impl std::error::Error for Failure {}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Error(error)
    }
}

impl From<Reason> for Failure {
    fn from(reason: Reason) -> Failure {
        Failure::Interrupted(reason)
    }
}
