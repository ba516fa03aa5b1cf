//! One puzzle from a text. For a file of many, use [`Reader`].

use sudoku_core::{Error, ErrorKind, Grid, Puzzle, Shape};
use sudoku_formats::{Entry, Hints, ReadError, Reader};

/// The one puzzle in a text of any form that the command line reads, variants and links included.
///
/// ```
/// let killer = sudoku_kit::read(".Shape~4x4.Cage~3~R1C1~R1C2")?;
/// assert_eq!(killer.rules().len(), 1);
/// assert!(sudoku_kit::read("1.....2..3....").is_err());
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
pub fn read(text: &str) -> Result<Puzzle, Error> {
    read_entry(text, Hints::default()).map(Entry::into_puzzle)
}

/// As [`read`], under hints. The entry also has the puzzle's symbols, and notes for the person who gave it.
pub fn read_entry(text: &str, hints: Hints) -> Result<Entry, Error> {
    let hints = hints.with_variants();
    // ISS text over several lines is one puzzle here, as it is in a file `*.iss`.
    let is_iss = |line: &str| line.starts_with('.') && line.contains('~');
    let is_iss_page = text.trim().contains('\n') && text.lines().any(|line| is_iss(line.trim_start()));
    let hints = if is_iss_page { hints.with_whole() } else { hints };

    let mut reader = Reader::new(text.as_bytes(), hints);
    let entry = reader.next().ok_or_else(|| Error::new(ErrorKind::Invalid, "the text holds no puzzle"))?;
    let entry = entry.map_err(to_error)?;
    match reader.next() {
        None => Ok(entry),
        Some(Ok(_)) => Err(Error::new(ErrorKind::Invalid, "the text holds more than one puzzle")),
        Some(Err(error)) => Err(to_error(error)),
    }
}

/// A solution or a player's entries, for a puzzle of this shape.
///
/// ```
/// let puzzle = sudoku_kit::read(".Shape~2x3~0-2.Var~A")?;
/// assert_eq!(puzzle.verify(&sudoku_kit::read_grid("012120 2", puzzle.shape())?), Ok(()));
/// # Ok::<(), sudoku_kit::Error>(())
/// ```
pub fn read_grid(text: &str, shape: Shape) -> Result<Grid, Error> {
    if !shape.is_regular() {
        return sudoku_formats::read_answer(text, shape);
    }
    let entry = read_entry(text, Hints::default().for_answers())?;
    Grid::from_values(shape, entry.puzzle().givens().values())
}

fn to_error(error: ReadError) -> Error {
    let kind = if error.is_unsupported() { ErrorKind::Unsupported } else { ErrorKind::Invalid };
    Error::new(kind, error.to_string())
}
