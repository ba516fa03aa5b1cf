//! Variant Sudoku: the rules as setters write them, and the small problem that backends search.
//!
//! Each [`Rule`] is declared once, in its family's file under `rules`: how it is checked when it joins a puzzle, judged
//! as written, lowered to the primitives of a [`Problem`], and spelt in ISS text. Judging and lowering share only
//! geometry, so that a fault in the lowering cannot fool `verify`.

pub(crate) mod board;
mod check;
mod iss;
mod judge;
mod lane;
mod lists;
mod machine;
mod mirror;
mod problem;
mod regex;
mod rule;
mod rules;
mod size;

pub use board::{Board, Group};
pub(crate) use judge::Filled;
pub use lane::{Edge, Lane};
pub use machine::Machine;
pub use problem::{
    Area, Automaton, Condition, Equation, Model, Origin, Primitive, PrimitiveKind, Problem, Regions,
    Relation, Tally, Transition,
};
pub(crate) use problem::{Form, Lowering};
pub use rule::{Rule, RuleClass};

use std::fmt;
use std::str::FromStr;

use crate::{Error, Puzzle};

/// A puzzle that may be a variant, for reading and storing one.
///
/// `Puzzle` itself parses and deserialises only as classic Sudoku, so that a program that knows no rules is
/// never handed any. This wrapper parses whatever a puzzle prints, and its serde form loses nothing.
///
/// ```
/// use sudoku_core::{AnyPuzzle, Puzzle};
///
/// let line = ".Shape~4x4.Cage~3~R1C1~R1C2";
/// assert!(line.parse::<Puzzle>().is_err());
/// assert_eq!(line.parse::<AnyPuzzle>()?.0.rules().len(), 1);
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnyPuzzle(pub Puzzle);

impl FromStr for AnyPuzzle {
    type Err = Error;

    fn from_str(line: &str) -> Result<AnyPuzzle, Error> {
        // In a classic line, dots are blanks and letters are digits, but none is in lower case beside a capital.
        let has_name = |pair: &[u8]| pair[0].is_ascii_uppercase() && pair[1].is_ascii_lowercase();
        let is_iss = line.contains('~') || line.as_bytes().windows(2).any(has_name);
        if is_iss { Puzzle::from_iss(line) } else { line.parse() }.map(AnyPuzzle)
    }
}

impl fmt::Display for AnyPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
