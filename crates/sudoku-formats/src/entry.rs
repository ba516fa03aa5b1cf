use std::fmt;

use sudoku_core::{Error, ErrorKind, Grid, Puzzle};

use crate::Symbols;
use crate::token::Place;

pub(crate) type Item = Result<Entry, ReadError>;

/// A puzzle as it was read.
#[derive(Clone, Debug)]
pub struct Entry {
    pub(crate) puzzle: Puzzle,
    pub(crate) symbols: Symbols,
    pub(crate) line: usize,
    pub(crate) spans_lines: bool,
    /// Few entries have any, and the rest should stay small.
    asides: Option<Box<Asides>>,
}

#[derive(Clone, Debug, Default)]
struct Asides {
    solution: Option<Result<Grid, ReadError>>,
    notes: Vec<String>,
    answer: Option<Box<str>>,
}

/// The item with the text that it was read from, since an answer may need its puzzle's shape to be read rightly.
pub(crate) fn with_answer_text(mut item: Item, text: impl Into<Box<str>>) -> Item {
    match &mut item {
        Ok(entry) => entry.asides.get_or_insert_default().answer = Some(text.into()),
        Err(error) => error.answer = Some(text.into()),
    }
    item
}

impl Entry {
    #[inline]
    pub(crate) fn new(puzzle: Puzzle, symbols: Symbols, line: usize) -> Entry {
        Entry { puzzle, symbols, line, spans_lines: false, asides: None }
    }

    pub(crate) fn set_solution(&mut self, solution: Result<Grid, ReadError>) {
        self.asides.get_or_insert_default().solution = Some(solution);
    }

    pub(crate) fn forget_solution(&mut self) {
        if let Some(asides) = &mut self.asides {
            asides.solution = None;
        }
    }

    pub(crate) fn add_note(&mut self, note: String) {
        self.asides.get_or_insert_default().notes.push(note);
    }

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

    /// Whether its cells stand on several lines. Not part of the public API.
    #[doc(hidden)]
    pub fn spans_lines(&self) -> bool {
        self.spans_lines
    }

    /// What it was read from, if it is an answer. Not part of the public API.
    #[doc(hidden)]
    pub fn answer_text(&self) -> Option<&str> {
        self.asides.as_ref()?.answer.as_deref()
    }

    /// The solution that stood beside it, unchecked. See [`Hints::with_solutions`](crate::Hints::with_solutions).
    #[inline]
    pub fn solution(&self) -> Option<Result<&Grid, &ReadError>> {
        Some(self.asides.as_ref()?.solution.as_ref()?.as_ref())
    }

    /// What a person should be told of how it was read, such as drawings that are not enforced.
    #[inline]
    pub fn notes(&self) -> &[String] {
        self.asides.as_ref().map_or(&[], |asides| &asides.notes)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Fault {
    Invalid,
    Unsupported,
    Unreadable,
    NoAnswer,
    DoubtOfAnswers,
}

impl Place {
    /// An error in the place of a damaged puzzle.
    pub(crate) fn error(self, message: impl fmt::Display) -> ReadError {
        ReadError {
            place: self,
            message: message.to_string(),
            fault: Fault::Invalid,
            is_repeat: false,
            answer: None,
        }
    }

    /// An error in the place of a puzzle with rules that cannot be honoured.
    pub(crate) fn unsupported(self, message: impl fmt::Display) -> ReadError {
        ReadError { fault: Fault::Unsupported, ..self.error(message) }
    }

    /// An error of the core, as one or the other. Its text may quote the input, so control characters go.
    pub(crate) fn refusal(self, error: &Error) -> ReadError {
        let message = error.to_string().replace(char::is_control, "?");
        if error.kind() == ErrorKind::Unsupported { self.unsupported(message) } else { self.error(message) }
    }

    /// An error in the place of an answer that was left out.
    pub(crate) fn no_answer(self, message: impl fmt::Display) -> ReadError {
        ReadError { fault: Fault::NoAnswer, ..self.error(message) }
    }

    /// An error of an input that leaves in doubt which column holds the answers.
    pub(crate) fn doubt_of_answers(self, message: impl fmt::Display) -> ReadError {
        ReadError { fault: Fault::DoubtOfAnswers, ..self.error(message) }
    }

    /// An error of the input as a whole.
    pub(crate) fn failure(self, message: impl fmt::Display) -> ReadError {
        ReadError { fault: Fault::Unreadable, ..self.error(message) }
    }
}

/// Something that could not be read. It prints as `LINE:COLUMN: CAUSE`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    place: Place,
    pub(crate) message: String,
    fault: Fault,
    pub(crate) is_repeat: bool,
    answer: Option<Box<str>>,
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
        !matches!(self.fault, Fault::Unreadable | Fault::DoubtOfAnswers)
    }

    pub(crate) fn is_doubt_of_answers(&self) -> bool {
        self.fault == Fault::DoubtOfAnswers
    }

    /// Whether the puzzle may be sound, but has rules that were not read.
    pub fn is_unsupported(&self) -> bool {
        self.fault == Fault::Unsupported
    }

    /// Whether it stands in the place of an answer that was left out. Not part of the public API.
    #[doc(hidden)]
    pub fn is_missing_answer(&self) -> bool {
        self.fault == Fault::NoAnswer
    }

    /// As [`Entry::answer_text`]. Not part of the public API.
    #[doc(hidden)]
    pub fn answer_text(&self) -> Option<&str> {
        self.answer.as_deref()
    }

    /// Whether the entry just before it failed for the same cause, so that one message serves for both.
    pub fn is_repeat(&self) -> bool {
        self.is_repeat
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.line(), self.column(), self.message)
    }
}

impl std::error::Error for ReadError {}
