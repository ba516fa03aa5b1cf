//! From the texts of a grid's cells to a puzzle: its shape, its alphabet and its givens.

use sudoku_core::{Grid, Puzzle, Shape};

use crate::boards::{answer, picture};
use crate::entry::Item;
use crate::syntax::header::Header;
use crate::syntax::pencilmarks;
use crate::token::{Place, Token, Value, X, excerpt};
use crate::{Alphabet, Entry, Hints, ReadError, Symbols};

/// The side of a samurai: five 9x9 grids that overlap in their corners.
const SAMURAI_SIDE: usize = 21;

/// Builds puzzles, and remembers what the file has said of those to come.
#[derive(Debug)]
pub(crate) struct Decoder {
    pub(crate) hints: Hints,
    pub(crate) header: Option<Header>,
    /// The last alphabet that a puzzle showed, with its side, for those too sparse to show theirs.
    last_shown: Option<(usize, Alphabet)>,
    has_noted_boxes: bool,
}

impl Decoder {
    pub(crate) fn new(hints: Hints) -> Decoder {
        Decoder { hints, header: None, last_shown: None, has_noted_boxes: false }
    }

    pub(crate) fn has_fresh_header(&self) -> bool {
        self.header.as_ref().is_some_and(Header::is_fresh)
    }

    /// The puzzle of these cells, which begin at `start`. `stated` is the shape that their frames or a key show.
    pub(crate) fn decode(&mut self, cells: &[Token], start: Place, stated: Option<Shape>) -> Item {
        let slots = pencilmarks::from_slots(cells)?;
        let side = match &slots {
            Some(marks) => marks.len().isqrt(),
            None => side_of(cells, start)?,
        };
        let stated = self.stated_shape(side, start, stated)?;
        let is_prime_answer = self.hints.are_answers && Shape::from_side(side).is_err();
        let is_latin = self.hints.is_latin() || is_prime_answer;
        let shape = if is_latin {
            Shape::latin(side).map_err(|error| start.refusal(&error))?
        } else {
            self.shape(side, start, stated)?
        };
        let mut entry = match slots.or_else(|| pencilmarks::from_lists(cells, side)) {
            Some(marks) => {
                let puzzle = Puzzle::from_pencilmarks(shape, marks).map_err(|error| start.error(error))?;
                let symbols =
                    Symbols { alphabet: Alphabet::FromOne, numbers: side > 9 && has_numbers(cells) };
                Entry::new(puzzle, symbols, start.line)
            }
            None => {
                let (givens, symbols) = self.grid(cells, start, shape)?;
                Entry::new(Puzzle::new(givens), symbols, start.line)
            }
        };
        entry.spans_lines = cells.last().is_some_and(|last| last.place.line != cells[0].place.line);
        if stated.or(self.hints.shape).is_none() && !is_latin && !self.hints.are_answers {
            check_assumed_boxes(&entry.puzzle, start)?;
        }
        Ok(self.with_stated_boxes(entry))
    }

    /// Notes the first puzzle whose boxes are not those of the hint.
    pub(crate) fn with_stated_boxes(&mut self, mut entry: Entry) -> Entry {
        let stated = entry.puzzle.shape();
        if let Some(hinted) = self.hints.shape.filter(|&hinted| {
            hinted != stated && stated.has_boxes() && stated.is_regular() && !self.has_noted_boxes
        }) {
            self.has_noted_boxes = true;
            entry.add_note(format!("the input states {stated} boxes, which overrule --box {hinted}"));
        }
        entry
    }

    /// The grid of these cells, as the solution of a puzzle of this shape.
    pub(crate) fn solution(
        &mut self,
        cells: &[Token],
        start: Place,
        shape: Shape,
    ) -> Result<Grid, ReadError> {
        if !shape.is_regular() {
            return answer::grid(cells, shape).map_err(|error| start.error(error));
        }
        let side = side_of(cells, start)?;
        let shape = if side == shape.side() {
            shape
        } else {
            Shape::from_side(side).map_err(|error| start.error(error))?
        };
        Ok(self.grid(cells, start, shape)?.0)
    }

    /// The shape that the file states, beside the puzzle or in a header above it.
    fn stated_shape(
        &mut self,
        side: usize,
        start: Place,
        beside: Option<Shape>,
    ) -> Result<Option<Shape>, ReadError> {
        // Other programs write `6x6` for the whole grid.
        let beside = beside.filter(|shape| (shape.box_height(), shape.box_width()) != (side, side));
        let is_fresh = self.has_fresh_header();
        let above = self.header.as_mut().map_or(Ok(None), |header| header.shape(side))?;
        match (beside, above) {
            (Some(shape), _) if shape.side() != side => {
                Err(start.error(format!("the grid is {side}x{side}, so its boxes cannot be {shape}")))
            }
            (Some(beside), Some(above)) if beside != above && is_fresh => {
                Err(start.error(format!("the header states {above} boxes, but the grid shows {beside}")))
            }
            _ => Ok(beside.or(above)),
        }
    }

    fn shape(&self, side: usize, start: Place, stated: Option<Shape>) -> Result<Shape, ReadError> {
        match stated.or(self.hints.shape) {
            Some(shape) if shape.side() == side => Ok(shape),
            Some(shape) => {
                Err(start.error(format!("the grid is {side}x{side}, so its boxes cannot be {shape} (--box)")))
            }
            None if Shape::latin(side).is_ok() && self.hints.variants => Shape::from_side(side)
                .map_err(|error| start.error(format!("{error}: pass --rule latin or --rule jigsaw"))),
            None => Shape::from_side(side).map_err(|error| start.error(error)),
        }
    }

    fn grid(&mut self, cells: &[Token], start: Place, shape: Shape) -> Result<(Grid, Symbols), ReadError> {
        let side = shape.side();
        check_lost_digit(cells, side)?;
        let symbols = self.symbols(cells, side, start)?;
        let values = cells.iter().map(|&cell| digit(cell, symbols, side)).collect::<Result<Vec<_>, _>>()?;
        Ok((Grid::from_values(shape, values).map_err(|error| start.error(error))?, symbols))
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
}

fn unknown_symbol(cell: Token) -> ReadError {
    cell.place.error(format!("`{}` is neither a digit nor a blank", excerpt(cell.text)))
}

fn side_of(cells: &[Token], start: Place) -> Result<usize, ReadError> {
    let found = cells.len();
    let side = found.isqrt();
    if side * side == found && side >= 4 {
        return Ok(side);
    }
    if let Some(&cell) = cells.iter().find(|cell| cell.value() == Value::Unknown) {
        return Err(unknown_symbol(cell));
    }
    let sides = (4..=Shape::MAX_SIDE).filter(|&side| Shape::from_side(side).is_ok());
    let near = sides.min_by_key(|side| (side * side).abs_diff(found)).unwrap_or(side);
    let make = if found == 1 { "cell makes" } else { "cells make" };
    Err(start.error(format!("{found} {make} no grid: a {near}x{near} puzzle has {}", near * near)))
}

/// One empty field among blanks that are spelled out has lost its digit.
fn check_lost_digit(cells: &[Token], side: usize) -> Result<(), ReadError> {
    let mut empty = cells.iter().filter(|cell| cell.text.is_empty());
    let (Some(only), None) = (empty.next(), empty.next()) else { return Ok(()) };
    let blanks = cells.iter().filter(|cell| cell.code().is_none_or(|code| code == 0)).count();
    if blanks > side + 1 {
        Err(only.place.error("this cell is empty, but the other blanks are written out"))
    } else {
        Ok(())
    }
}

/// Givens that clash only because the boxes were assumed are a question, not an unsolvable puzzle.
fn check_assumed_boxes(puzzle: &Puzzle, start: Place) -> Result<(), ReadError> {
    let shape = puzzle.shape();
    let side = shape.side();
    let givens = puzzle.givens();
    if side == SAMURAI_SIDE && givens.filled().count() > 2 * side && givens.values().all(|value| value <= 9) {
        return Err(start.unsupported(picture::UNSURE));
    }
    let others = (2..side).filter_map(|height| Shape::new(height, side / height).ok());
    let mut others = others.filter(|&other| other.side() == side && other != shape).peekable();
    let Some(clash) = others.peek().and_then(|_| puzzle.clash()) else { return Ok(()) };
    let fits = |&other: &Shape| {
        Grid::from_values(other, givens.values()).is_ok_and(|grid| Puzzle::new(grid).clash().is_none())
    };
    match others.find(fits) {
        Some(other) => Err(start.error(format!(
            "with {shape} boxes, {clash}, but the givens fit {other} boxes: pass --box {other} or --box {shape}"
        ))),
        None => Ok(()),
    }
}

fn has_numbers(cells: &[Token]) -> bool {
    cells.iter().any(|cell| matches!(cell.value(), Value::Number(_)))
}

/// The alphabet, if the symbols leave no doubt; an error if they fit two in ways that matter.
fn shown_alphabet(cells: &[Token], side: usize, numbers: bool) -> Result<Option<Alphabet>, String> {
    let codes: Vec<usize> = cells.iter().filter_map(|cell| cell.code()).collect();
    let has_letters = codes.iter().any(|&code| code > side.max(9) && code != X && code < side + 10);
    let has_digits = codes.iter().any(|code| (1..10).contains(code));
    if has_letters && !has_digits && !has_numbers(cells) {
        return Ok(Some(Alphabet::Letters));
    }
    let zeros = codes.iter().filter(|&&code| code == 0).count();
    let has_last = codes.contains(&side);
    // A digit is given at most once a row, so more zeros than rows are blanks.
    if side <= 9 || zeros > side {
        return Ok(Some(Alphabet::FromOne));
    } else if zeros == 0 {
        return Ok(has_last.then_some(Alphabet::FromOne));
    }
    let has_other_blanks = codes.len() < cells.len() || (!numbers && side < X && codes.contains(&X));
    match (has_last, has_other_blanks) {
        (false, _) => Ok(Some(Alphabet::FromZero)),
        (true, false) => Ok(Some(Alphabet::FromOne)),
        (true, true) => Err(format!(
            "`0` may be a digit or a second kind of blank, and `{}` is used too: pass --alphabet 1 or --alphabet 0",
            Symbols { alphabet: Alphabet::FromOne, numbers }.symbol(side, side)
        )),
    }
}

/// The cell's digit, or 0 for a blank.
pub(crate) fn digit(cell: Token, symbols: Symbols, side: usize) -> Result<usize, ReadError> {
    let first = symbols.alphabet.first();
    match cell.value() {
        Value::Symbol(code) if (first..first + side).contains(&code) && !(symbols.numbers && code > 9) => {
            Ok(code + 1 - first)
        }
        Value::Number(code) if (first..first + side).contains(&code) => Ok(code + 1 - first),
        Value::Blank | Value::Symbol(0 | X) | Value::Number(0) => Ok(0),
        Value::Unknown => Err(unknown_symbol(cell)),
        _ => {
            let (first, last) = (symbols.symbol(side, 1), symbols.symbol(side, side));
            let flag = if side > 9 { " (see --alphabet)" } else { "" };
            let text = excerpt(cell.text);
            Err(cell
                .place
                .error(format!("`{text}` is not a digit of a {side}x{side} grid, {first} to {last}{flag}")))
        }
    }
}
