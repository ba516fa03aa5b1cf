//! The solution of a board that is not regular. Its text shows no shape, so only its puzzle's can read it.
//!
//! ```text
//! 012120 2            0 1 2
//!                     1 2 0
//!                     VA:
//!                     2
//! ```

use sudoku_core::{Error, ErrorKind, Grid, Shape};

use super::picture::{Picture, Row};
use crate::syntax::row::{is_bar, is_delimiter};
use crate::token::{Place, Token, Value, excerpt};

/// The digits of a text: a line, or the rows of the board and then those of any extra cells. Not part of the
/// public API.
pub fn read_answer(text: &str, shape: Shape) -> Result<Grid, Error> {
    let whole = Token { text, place: Place::start_of(1) };
    let lines: Vec<Token> = whole.split(|c| c == '\n').filter(|line| has_cells(line.text)).collect();
    let words = lines.iter().flat_map(|line| line.split(is_gap));
    let words: Vec<Token> = words.filter(|word| !word.text.is_empty()).collect();
    if words.len() == shape.cell_count() {
        return grid(&words, shape);
    }
    let rows: Vec<Row> = lines.iter().map(|&line| (line.place, characters(line))).collect();
    let count: usize = rows.iter().map(|(_, cells)| cells.len()).sum();
    // Spaces stand for the gaps between overlapping grids.
    let (board, extra) =
        rows.split_at(if count < shape.cell_count() { shape.rows().min(rows.len()) } else { 0 });
    let gap = Token { text: ".", ..whole };
    let places = Picture::of_positions(board).map(|picture| picture.places).unwrap_or_default();
    let rest = extra.iter().flat_map(|(_, cells)| cells.iter().copied());
    let cells: Vec<Token> = places.into_iter().map(|place| place.unwrap_or(gap)).chain(rest).collect();
    if cells.len() == shape.cell_count() { grid(&cells, shape) } else { Err(miscount(count, shape)) }
}

/// A line that ends in a colon names the extra cells below it, and one of dashes and crosses is a frame.
fn has_cells(line: &str) -> bool {
    let is_frame = line.contains("--") && !line.contains(|c: char| c.is_alphanumeric() || c == '.');
    !is_frame && !line.trim().is_empty() && !line.trim_end().ends_with(':')
}

fn is_gap(character: char) -> bool {
    character.is_whitespace() || is_bar(character) || is_delimiter(character) || "\"'[]".contains(character)
}

/// The symbols of a line, each a cell.
pub(crate) fn characters(line: Token) -> Vec<Token> {
    line.characters().filter(|symbol| !symbol.text.starts_with(is_gap)).collect()
}

fn miscount(count: usize, shape: Shape) -> Error {
    let board = shape.rows() * shape.columns();
    let expected = match shape.extra_cells() {
        0 => board.to_string(),
        extra => format!("{board} and {extra} extra ones"),
    };
    Error::new(ErrorKind::Invalid, format!("the answer has {count} cells, and its puzzle {expected}"))
}

/// The grid of these cells, among which a space is none.
pub(crate) fn grid(cells: &[Token], shape: Shape) -> Result<Grid, Error> {
    let cells: Vec<&Token> = cells.iter().filter(|cell| cell.text != " ").collect();
    if cells.len() != shape.cell_count() {
        return Err(miscount(cells.len(), shape));
    }
    let digit = |cell: &Token| {
        let digit = match cell.value() {
            Value::Blank => Some(0),
            Value::Symbol(value) | Value::Number(value) => shape.digit(value).or((value == 0).then_some(0)),
            Value::Unknown => None,
        };
        let cause = || format!("`{}` is neither a digit of the puzzle nor a blank", excerpt(cell.text));
        digit.ok_or_else(|| Error::new(ErrorKind::Invalid, cause()))
    };
    Grid::from_values(shape, cells.into_iter().map(digit).collect::<Result<Vec<_>, _>>()?)
}
