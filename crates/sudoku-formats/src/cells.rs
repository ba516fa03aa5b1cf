//! From the texts of a grid's cells to a puzzle: the shape, the alphabet and any pencilmarks.

use sudoku_core::{Digits, Grid, Puzzle, Shape};

use crate::entry::{Item, Place};
use crate::{Alphabet, Entry, Hints, ReadError, Symbols};

/// The code of `X`, which is a blank in any alphabet that does not reach it.
const X: usize = 33;

/// A piece of the input and where it starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    pub(crate) place: Place,
}

impl<'a> Token<'a> {
    pub(crate) fn characters(self) -> impl Iterator<Item = Token<'a>> {
        self.text.char_indices().enumerate().map(move |(index, (at, character))| Token {
            text: &self.text[at..at + character.len_utf8()],
            place: Place { column: self.place.column + index, ..self.place },
        })
    }

    /// The pieces between separators, empty ones included.
    pub(crate) fn split(self, is_separator: impl FnMut(char) -> bool) -> impl Iterator<Item = Token<'a>> {
        let mut next = self.place;
        self.text.split(is_separator).map(move |text| {
            let place = next;
            next.column += text.chars().count() + 1;
            Token { text, place }
        })
    }

    pub(crate) fn words(self) -> impl Iterator<Item = Token<'a>> {
        self.split(char::is_whitespace).filter(|word| !word.text.is_empty())
    }

    pub(crate) fn trim(self, is_padding: impl Fn(char) -> bool + Copy) -> Token<'a> {
        let text = self.text.trim_start_matches(is_padding);
        let place = self.place.after(&self.text[..self.text.len() - text.len()]);
        Token { text: text.trim_end_matches(is_padding), place }
    }

    /// Without the spaces and quotes that a spreadsheet puts around a field.
    pub(crate) fn bare(self) -> Token<'a> {
        self.trim(|c| c.is_whitespace() || matches!(c, '"' | '\'' | '='))
    }

    fn value(self) -> Value {
        let mut characters = self.text.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Value::Blank,
            (Some(only), None) if is_blank(only) || only.is_whitespace() => Value::Blank,
            (Some(only), None) => {
                only.to_digit(36).map_or(Value::Unknown, |code| Value::Symbol(code as usize))
            }
            _ if matches!(self.text, "-1" | "--" | ".." | "__" | "null" | "None") => Value::Blank,
            // A data frame with empty cells prints its whole numbers as `5.0`.
            _ => match self.text.strip_suffix(".0").unwrap_or(self.text).parse::<u32>() {
                Ok(number) => Value::Number(number as usize),
                Err(_) => Value::Unknown,
            },
        }
    }

    /// Whether this can be one cell of some grid.
    pub(crate) fn is_cell(self) -> bool {
        match self.value() {
            Value::Number(number) => number <= Shape::MAX_SIDE && self.text.trim_end_matches(".0").len() <= 2,
            value => value != Value::Unknown,
        }
    }

    /// The symbol as a base-36 digit, or the number.
    pub(crate) fn code(self) -> Option<usize> {
        if let Value::Symbol(code) | Value::Number(code) = self.value() { Some(code) } else { None }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Value {
    Blank,
    Symbol(usize),
    Number(usize),
    Unknown,
}

/// Whether this is a blank in every alphabet.
pub(crate) fn is_blank(character: char) -> bool {
    matches!(character, '.' | '*' | '_' | '-' | '?' | '·' | '•')
}

/// Whether this belongs in a grid of nine digits.
pub(crate) fn is_plain(character: char) -> bool {
    character.is_ascii_digit() || is_blank(character) || matches!(character, 'x' | 'X')
}

/// Builds puzzles, and remembers the file's alphabet for those that are too sparse to show it.
#[derive(Debug)]
pub(crate) struct Decoder {
    pub(crate) hints: Hints,
    last_shown: Option<(usize, Alphabet)>,
}

impl Decoder {
    pub(crate) fn new(hints: Hints) -> Decoder {
        Decoder { hints, last_shown: None }
    }

    /// The puzzle of these cells, or of these pencilmark slots. `start` is where they begin.
    pub(crate) fn decode(&mut self, cells: &[Token], start: Place) -> Item {
        let (puzzle, symbols) = match self.pencilmark_slots(cells, start)? {
            Some(marked) => marked,
            None => self.grid(cells, start)?,
        };
        self.check_boxes(&puzzle, start)?;
        Ok(Entry { puzzle, symbols, line: start.line, solution: None })
    }

    fn shape(&self, side: usize, start: Place) -> Result<Shape, ReadError> {
        match self.hints.shape {
            Some(shape) if shape.side() == side => Ok(shape),
            Some(shape) => {
                Err(start.error(format!("the grid is {side}x{side}, so its boxes cannot be {shape} (--box)")))
            }
            None => Shape::from_side(side).map_err(|error| start.error(error.to_string())),
        }
    }

    fn grid(&mut self, cells: &[Token], start: Place) -> Result<(Puzzle, Symbols), ReadError> {
        if let Some(cell) = cells.iter().find(|cell| cell.value() == Value::Unknown) {
            return Err(cell
                .place
                .error(format!("`{}` is neither a digit nor a blank", cell.text.escape_debug())));
        }
        let side = cells.len().isqrt();
        if side * side != cells.len() || side < 4 {
            let sides = (4..=Shape::MAX_SIDE).filter(|&side| Shape::from_side(side).is_ok());
            let near = sides.min_by_key(|side| (side * side).abs_diff(cells.len())).unwrap_or(side);
            let (found, needed) = (cells.len(), near * near);
            let make = if found == 1 { "cell makes" } else { "cells make" };
            return Err(start.error(format!("{found} {make} no grid: a {near}x{near} puzzle has {needed}")));
        }
        let shape = self.shape(side, start)?;
        if side <= 9
            && cells.iter().all(|cell| are_marks(cell.text, side))
            && cells.iter().any(|cell| cell.text.len() > 1)
        {
            let marks =
                cells.iter().map(|cell| cell.text.bytes().map(|digit| usize::from(digit - b'0')).collect());
            let puzzle =
                Puzzle::from_pencilmarks(shape, marks).map_err(|error| start.error(error.to_string()))?;
            return Ok((puzzle, Symbols::default()));
        }
        let symbols = self.symbols(cells, side, start)?;
        let values = cells.iter().map(|&cell| digit(cell, symbols, side)).collect::<Result<Vec<_>, _>>()?;
        let givens = Grid::from_values(shape, values).map_err(|error| start.error(error.to_string()))?;
        Ok((Puzzle::new(givens), symbols))
    }

    /// The puzzle, if the cells are a cube in which each digit sits in its own slot.
    fn pencilmark_slots(
        &self,
        slots: &[Token],
        start: Place,
    ) -> Result<Option<(Puzzle, Symbols)>, ReadError> {
        let Some(side) = (4..=Shape::MAX_SIDE).find(|side| side.pow(3) == slots.len()) else {
            return Ok(None);
        };
        let is_mark = |slot: &Token| slot.value() != Value::Blank && slot.code() != Some(0);
        let is_astray =
            |&(index, slot): &(usize, &Token)| is_mark(slot) && slot.code() != Some(index % side + 1);
        let astray: Vec<(usize, &Token)> = slots.iter().enumerate().filter(is_astray).collect();
        // A grid of as many cells has few of its givens in their slots, but a sparse one may have all.
        let in_slots = slots.iter().filter(|slot| is_mark(slot)).count() - astray.len();
        if 2 * in_slots <= side * side || in_slots < 8 * astray.len() {
            return Ok(None);
        }
        if let Some((index, slot)) = astray.first() {
            let (text, digit) = (slot.text.escape_debug(), index % side + 1);
            return Err(slot.place.error(format!("`{text}` sits in the pencilmark slot of {digit}")));
        }
        let marks = slots
            .chunks(side)
            .map(|cell| cell.iter().filter_map(|slot| slot.code()).filter(|&code| code != 0));
        let puzzle = Puzzle::from_pencilmarks(self.shape(side, start)?, marks.map(Digits::from_iter));
        let symbols = Symbols { alphabet: Alphabet::FromOne, numbers: side > 9 && has_numbers(slots) };
        Ok(Some((puzzle.map_err(|error| start.error(error.to_string()))?, symbols)))
    }

    fn symbols(&mut self, cells: &[Token], side: usize, start: Place) -> Result<Symbols, ReadError> {
        let numbers = side > 9 && has_numbers(cells);
        let shown = match self.hints.alphabet {
            Some(alphabet) => Some(alphabet),
            None => shown_alphabet(cells, side, numbers).map_err(|why| start.error(why))?,
        };
        if let Some(alphabet) = shown {
            self.last_shown = Some((side, alphabet));
        }
        let remembered = self.last_shown.filter(|&(known, _)| known == side).map(|(_, alphabet)| alphabet);
        let fits = |&alphabet: &Alphabet| {
            shown.is_some()
                || cells.iter().all(|&cell| digit(cell, Symbols { alphabet, numbers }, side).is_ok())
        };
        Ok(Symbols { alphabet: remembered.filter(fits).unwrap_or_default(), numbers })
    }

    /// Givens that clash only because the boxes were assumed are a question, not an unsolvable puzzle.
    fn check_boxes(&self, puzzle: &Puzzle, start: Place) -> Result<(), ReadError> {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side());
        let others = (2..side).filter_map(|height| Shape::new(height, side / height).ok());
        let mut others = others.filter(|&other| other.side() == side && other != shape).peekable();
        if self.hints.shape.is_some() || others.peek().is_none() {
            return Ok(());
        }
        let Some(clash) = puzzle.clash() else { return Ok(()) };
        let fits = |&other: &Shape| {
            Grid::from_values(other, puzzle.givens().values())
                .is_ok_and(|grid| Puzzle::new(grid).clash().is_none())
        };
        others.find(fits).map_or(Ok(()), |other| {
            Err(start.error(format!(
                "with {shape} boxes, {clash}, but the givens fit {other} boxes: pass --box {other} or --box {shape}"
            )))
        })
    }
}

/// Whether the text lists candidates of a grid of this side, each once.
pub(crate) fn are_marks(text: &str, side: usize) -> bool {
    let digits = text.bytes().map(|byte| usize::from(byte.wrapping_sub(b'0')));
    !text.is_empty()
        && digits.filter(|digit| (1..=side.min(9)).contains(digit)).collect::<Digits>().len() == text.len()
}

fn has_numbers(cells: &[Token]) -> bool {
    cells.iter().any(|cell| matches!(cell.value(), Value::Number(_)))
}

/// The alphabet, if the symbols leave no doubt; an error if they fit two in ways that matter.
fn shown_alphabet(cells: &[Token], side: usize, numbers: bool) -> Result<Option<Alphabet>, String> {
    let count = |wanted: &dyn Fn(usize) -> bool| {
        cells.iter().filter_map(|cell| cell.code()).filter(|&code| wanted(code)).count()
    };
    let (zeros, has_last) = (count(&|code| code == 0), count(&|code| code == side) > 0);
    let has_blanks = cells.iter().any(|cell| cell.value() == Value::Blank)
        || (!numbers && side < X && count(&|code| code == X) > 0);
    let beyond_digits = count(&|code| code > side && code != X && code < side + 10) > 0;
    if !has_numbers(cells) && beyond_digits && count(&|code| (1..10).contains(&code)) == 0 {
        return Ok(Some(Alphabet::Letters));
    }
    // A digit is given at most once a row, so more zeros than rows are blanks.
    if side <= 9 || zeros > side || zeros == 0 {
        return Ok((side <= 9 || zeros > 0 || has_last).then_some(Alphabet::FromOne));
    }
    match (has_last, has_blanks) {
        (false, _) => Ok(Some(Alphabet::FromZero)),
        (true, false) => Ok(Some(Alphabet::FromOne)),
        (true, true) => Err(format!(
            "`0` may be a digit or a second kind of blank, and `{}` is used too: pass --alphabet 1 or --alphabet 0",
            Symbols { alphabet: Alphabet::FromOne, numbers }.symbol(side, side)
        )),
    }
}

/// The cell's digit, or 0 for a blank.
fn digit(cell: Token, symbols: Symbols, side: usize) -> Result<usize, ReadError> {
    let first = symbols.alphabet.first();
    match cell.value() {
        Value::Symbol(code) if (first..first + side).contains(&code) && !(symbols.numbers && code > 9) => {
            Ok(code + 1 - first)
        }
        Value::Number(code) if (first..first + side).contains(&code) => Ok(code + 1 - first),
        Value::Blank | Value::Symbol(0 | X) | Value::Number(0) => Ok(0),
        _ => {
            let (first, last) = (symbols.symbol(side, 1), symbols.symbol(side, side));
            let flag = if side > 9 { " (see --alphabet)" } else { "" };
            let text = cell.text;
            Err(cell
                .place
                .error(format!("`{text}` is not a digit of a {side}x{side} grid, {first} to {last}{flag}")))
        }
    }
}
