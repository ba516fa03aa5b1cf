//! What all results have in common: a status, the puzzle that they are about, and a JSON form.

use std::fmt;

use serde_json::{Value, json};
use sudoku_core::{Candidate, Error, ErrorKind, Grid, Group, Puzzle, Reason, Shape};
use sudoku_formats::{Entry, Format, Symbols};

/// A result. It prints as the command line's line, and serialises as its `--format json`.
pub trait Answer: fmt::Display {
    /// How it went.
    fn status(&self) -> Status;

    /// The serde form, as one line of JSON.
    fn to_json(&self) -> String;
}

/// Gives a type the serde form that its method `json` defines. Going through one `Value` keeps the keys
/// sorted, and the build short.
macro_rules! serialize_as_json {
    ($type:ty) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                self.json().serialize(serializer)
            }
        }
    };
}

/// Makes an [`Answer`] of a type with the field `status` and the method `json`.
macro_rules! answer {
    ($type:ty) => {
        crate::answer::serialize_as_json!($type);

        impl crate::Answer for $type {
            fn status(&self) -> crate::Status {
                self.status
            }

            fn to_json(&self) -> String {
                self.json().to_string()
            }
        }
    };
}

pub(crate) use {answer, serialize_as_json};

/// How a request went. It prints as the word under the key `status`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Status {
    /// There is a solution, or the steps reach one, or the grid is already full.
    Solved,
    /// A count or a posterior is exact.
    Exact,
    /// A count stopped at its limit.
    Limit,
    /// A posterior is an estimate.
    Estimate,
    /// There is a hint.
    Found,
    /// The rating is exact.
    Rated,
    /// The techniques ran out, so the rating is a lower bound.
    Beyond,
    /// A puzzle was made, or a check found nothing wrong.
    Ok,
    /// There is no solution.
    Unsolvable,
    /// There are several solutions, where one is needed.
    Ambiguous,
    /// No technique gives a hint. Its word is `none`.
    NoHint,
    /// No technique takes an explanation further.
    Stuck,
    /// A solution or a player's entry is wrong.
    Wrong,
    /// Nothing was proved, for this reason.
    Unknown(Reason),
    /// A count was cut short, for this reason.
    Interrupted(Reason),
    /// The backend went wrong. Its word is `unknown`.
    Failed,
    /// The puzzle may be sound, but is not taken.
    Unsupported,
    /// The input is malformed.
    Invalid,
}

impl Status {
    /// The word under the key `status`.
    pub fn word(self) -> &'static str {
        match self {
            Status::Solved => "solved",
            Status::Exact => "exact",
            Status::Limit => "limit",
            Status::Estimate => "estimate",
            Status::Found => "found",
            Status::Rated => "rated",
            Status::Beyond => "beyond",
            Status::Ok => "ok",
            Status::Unsolvable => "unsolvable",
            Status::Ambiguous => "ambiguous",
            Status::NoHint => "none",
            Status::Stuck => "stuck",
            Status::Wrong => "wrong",
            Status::Unknown(_) | Status::Failed => "unknown",
            Status::Interrupted(_) => "interrupted",
            Status::Unsupported => "unsupported",
            Status::Invalid => "invalid",
        }
    }

    /// Whether the request got the answer that it asked for.
    pub fn is_success(self) -> bool {
        use Status::*;
        matches!(self, Solved | Exact | Limit | Estimate | Found | Rated | Beyond | Ok)
    }

    /// Why the work stopped short, if it did.
    pub fn reason(self) -> Option<Reason> {
        match self {
            Status::Unknown(reason) | Status::Interrupted(reason) => Some(reason),
            _ => None,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// A puzzle, and the symbols that its answers are spelled in. A `&Puzzle` or an `&Entry` turns into one.
#[derive(Clone, Debug)]
pub struct Subject {
    pub(crate) puzzle: Puzzle,
    pub(crate) symbols: Symbols,
}

impl Subject {
    /// A puzzle whose answers are spelled in these symbols.
    pub fn new(puzzle: Puzzle, symbols: Symbols) -> Subject {
        Subject { symbols: symbols.on(puzzle.shape()), puzzle }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.puzzle.shape()
    }

    /// The puzzle's line, which for a variant is its ISS text.
    pub(crate) fn line(&self) -> String {
        Format::Line.write(&self.puzzle, self.symbols).unwrap_or_default().trim_end().into()
    }

    pub(crate) fn spell(&self, grid: &Grid) -> String {
        let mut line = Vec::new();
        self.symbols.write_line(grid, &mut line);
        String::from_utf8(line).expect("symbols are ASCII")
    }

    /// The values of a grid in their places: the rows of the board, with `null` in a gap, and of each group of
    /// extra cells.
    pub(crate) fn groups(&self, grid: &Grid) -> Value {
        let group = |group: &Group| {
            let value = |cell| grid.get(cell).map(|digit| self.shape().value(digit));
            let values: Vec<Option<usize>> = group.cells().map(value).collect();
            let rows: Vec<_> = values.chunks(group.columns()).collect();
            json!({ "name": group.name(), "label": group.label(), "rows": rows })
        };
        self.puzzle.board().groups().iter().map(group).collect()
    }

    /// A grid that was read without its puzzle, in the puzzle's shape. A line of digits does not say what its boxes
    /// are, but it does say where its digits start, so a board that is not regular takes only its own grids.
    pub(crate) fn reshaped(&self, grid: &Grid) -> Result<Grid, Error> {
        if self.shape().is_regular() && grid.shape().is_regular() {
            Grid::from_values(self.shape(), grid.values())
        } else if self.shape() == grid.shape() {
            Ok(grid.clone())
        } else {
            Err(Error::new(ErrorKind::Invalid, "the grid is not of the puzzle's board"))
        }
    }

    /// A digit in a cell, such as `r3c6=4`.
    pub(crate) fn name(&self, candidate: Candidate) -> String {
        let symbol = self.symbols.symbol(self.shape().side(), candidate.digit());
        format!("{}={symbol}", self.puzzle.board().cell_name(candidate.cell()))
    }

    /// The keys that a result starts from. With its shape, the next reader gets the same puzzle.
    pub(crate) fn json(&self, status: Status) -> Value {
        let shape = boxes(self.shape());
        let mut object = json!({ "status": status.word(), "puzzle": self.line(), "shape": shape });
        if let Some(reason) = status.reason() {
            object["reason"] = json!(reason);
        }
        object
    }
}

/// The value of the key `shape`: the height and width of a box, if there are boxes.
pub(crate) fn boxes(shape: Shape) -> Option<String> {
    shape.has_boxes().then(|| format!("{}x{}", shape.box_height(), shape.box_width()))
}

impl From<&Puzzle> for Subject {
    fn from(puzzle: &Puzzle) -> Subject {
        Subject::new(puzzle.clone(), Symbols::default())
    }
}

impl From<&Entry> for Subject {
    fn from(entry: &Entry) -> Subject {
        Subject::new(entry.puzzle().clone(), entry.symbols())
    }
}

/// What stands in the place of a result when a puzzle could not be read, or was refused.
#[derive(Clone, Debug)]
pub struct Refusal {
    status: Status,
    cause: String,
}

impl Refusal {
    /// A refusal with this status and message.
    pub fn new(status: Status, cause: impl Into<String>) -> Refusal {
        Refusal { status, cause: cause.into() }
    }

    fn json(&self) -> Value {
        json!({ "status": self.status.word(), "error": self.cause })
    }
}

answer!(Refusal);

impl From<&Error> for Refusal {
    fn from(error: &Error) -> Refusal {
        let status = match error.kind() {
            ErrorKind::Failed => Status::Failed,
            ErrorKind::Invalid => Status::Invalid,
            _ => Status::Unsupported,
        };
        Refusal::new(status, error.to_string())
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.status.fmt(f)
    }
}
