//! A line that holds a whole puzzle, perhaps among other fields: a hash, a rating, its solution.
//!
//! ```text
//! 0000183b305c 1.....2..3.....4 1.2
//! :0000:x:1+2....2..3.....4:::
//! ```

use sudoku_core::{Grid, Puzzle, Shape};

use super::answers::{self, Column};
use crate::output::Output;
use crate::syntax::fields::{SHORTEST, cells, fields, grid_length, is_full};
use crate::syntax::regions;
use crate::token::{Token, excerpt, is_plain};
use crate::{Entry, ReadError, Symbols, foreign, setters};

/// The grid of 81 digits and dots, unless it starts as a map of regions does.
#[inline]
pub fn plain(line: &[u8; 81]) -> Option<Grid> {
    // No early exit, so that the loop is vectorised.
    let mut values = [0; 81];
    let mut highest = 0;
    for (value, &byte) in values.iter_mut().zip(line) {
        *value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
        highest = highest.max(*value);
    }
    // A corner's region goes on to its right or below it.
    let has_twins = |corner: usize, beside: usize, below: usize| {
        line[corner] > b'0' && (line[corner] == line[beside] || line[corner] == line[below])
    };
    (highest <= 9 && !has_twins(80, 79, 71)).then(|| Grid::classic(values))
}

pub(crate) fn read(line: Token, stated: Option<Shape>, output: &mut Output) {
    let fields = fields_of(line);
    let (puzzle, beside) = match locate(line, &fields, output.hints().column.as_deref()) {
        Ok(found) => found,
        Err(error) => return output.push(Err(error)),
    };
    let is_variant = setters::is_text(puzzle.text);
    if output.hints().is_jigsaw() || !output.hints().grades && !is_variant {
        return read_field(puzzle, beside, stated, output);
    }
    read_field(puzzle, None, stated, output);
    let irregular = output.draft().map(|entry| entry.puzzle.shape()).filter(|shape| !shape.is_regular());
    let fields = irregular.map_or(fields.clone(), |shape| with_answers_whole(line, &fields, shape));
    let is_answer = |field: &&Token| irregular.is_some_and(|shape| field.text.len() == line_length(shape));
    let beside =
        fields.iter().filter(|field| field.place != puzzle.place).find(is_answer).copied().or(beside);
    if output.hints().grades {
        let columns = fields.iter().map(|&value| Column { name: "", value });
        answers::read(&columns.collect::<Vec<_>>(), puzzle, beside, output);
    } else if let Some(beside) = beside {
        read_beside(&cells(beside), beside, output);
    }
}

/// The characters in the line of a solution, which has a space before any extra cells.
fn line_length(shape: Shape) -> usize {
    shape.cell_count() + usize::from(shape.extra_cells() > 0)
}

/// The fields, with each solution one piece again though its space had parted it.
fn with_answers_whole<'a>(line: Token<'a>, fields: &[Token<'a>], shape: Shape) -> Vec<Token<'a>> {
    let mut whole: Vec<Token> = Vec::new();
    for &field in fields {
        let is_board = |board: &mut Token| {
            board.text.len() == shape.rows() * shape.columns()
                && field.text.len() == shape.extra_cells()
                && line.text[line.offset_of(*board) + board.text.len()..line.offset_of(field)] == *" "
        };
        let end = line.offset_of(field) + field.text.len();
        let joined = whole.pop_if(is_board).map_or(field, |board| line.slice(line.offset_of(board), end));
        whole.push(joined);
    }
    whole
}

/// The field that its content shows to be the puzzle.
pub(super) fn puzzle_in(line: Token) -> Result<Token, ReadError> {
    locate(line, &fields_of(line), None).map(|(puzzle, _)| puzzle)
}

/// The fields of a line, of which one may be a variant's text and must stay whole.
fn fields_of(line: Token) -> Vec<Token> {
    let Some(variant) = setters::find(line) else { return fields(line) };
    let start = line.offset_of(variant);
    let mut before = fields(line.slice(0, start).trim(|c| matches!(c, ' ' | '"')));
    before.pop_if(|field| field.text.is_empty());
    let mut after =
        fields(line.slice(start + variant.text.len(), line.text.len()).trim(|c| matches!(c, ' ' | '"')));
    if after.first().is_some_and(|field| field.text.is_empty()) {
        after.remove(0);
    }
    [before, vec![variant], after].concat()
}

/// Reads the puzzle in a field, and the grid `beside` it: its solution or its regions.
pub(crate) fn read_field(puzzle: Token, beside: Option<Token>, stated: Option<Shape>, output: &mut Output) {
    let plain_field = |field: Token| field.text.as_bytes().try_into().ok().and_then(plain);
    let start = puzzle.bare().place;
    let hints = output.hints();
    let is_unadorned =
        stated.is_none_or(|shape| shape == Shape::CLASSIC) && hints.are_plain() && output.is_settled();
    let givens = plain_field(puzzle).filter(|_| is_unadorned);
    let is_plain_puzzle = givens.is_some();
    match givens {
        Some(givens) => output.push(Ok(Entry::new(Puzzle::new(givens), Symbols::default(), start.line))),
        None if setters::is_text(puzzle.text.trim()) => output.push(setters::read(puzzle)),
        None if puzzle.bare().text.is_empty() && puzzle.text.len() < SHORTEST => {
            let is_answer = output.hints().are_answers;
            return output.push(Err(if is_answer {
                start.no_answer("the answer is empty")
            } else {
                start.error("the puzzle's field is empty")
            }));
        }
        None if foreign::has_rounded_number(puzzle.text) && puzzle.text.len() < 24 => {
            return output.push(Err(start.error(foreign::ROUNDED)));
        }
        None => output.push_line(&cells(puzzle), start, stated),
    }
    let Some(beside) = beside else { return };
    match plain_field(beside).filter(|_| is_plain_puzzle) {
        Some(grid) => output.set_solution(Ok(grid)),
        None => read_beside(&cells(beside), beside, output),
    }
}

/// Adds a second grid to the puzzle that was just read.
pub(crate) fn read_beside(cells: &[Token], field: Token, output: &mut Output) {
    if output.draft().is_none() {
        return;
    }
    let may_be_map = output.hints().is_jigsaw()
        || output.hints().column.is_none()
            && output.draft().is_some_and(|entry| entry.puzzle.shape().is_regular());
    if may_be_map && regions::is_map(cells) {
        output.push_map(cells, field.place);
    } else {
        output.push_solution(cells, field.place);
    }
}

/// The fields of the puzzle and of the grid beside it.
fn locate<'a>(
    line: Token<'a>,
    fields: &[Token<'a>],
    column: Option<&str>,
) -> Result<(Token<'a>, Option<Token<'a>>), ReadError> {
    const TWO_PUZZLES: &str = "two fields may be the puzzle: pass --column with the number of one";
    let (variants, others): (Vec<Token>, Vec<Token>) =
        fields.iter().partition(|field| setters::is_text(field.text));
    let grids: Vec<(Token, usize)> =
        others.iter().filter_map(|&field| Some((field, grid_length(field)?))).collect();
    let with_other = |puzzle: Token<'a>| {
        let others = grids.iter().rev().map(|&(field, _)| field).filter(|field| field.place != puzzle.place);
        (puzzle, others.max_by_key(|&field| is_full(field)))
    };
    if let Some(column) = column {
        let field = column.parse::<usize>().ok().and_then(|number| fields.get(number.checked_sub(1)?));
        let missing = || line.place.error(format!("the line has no column `{}` (--column)", excerpt(column)));
        return field.copied().map(with_other).ok_or_else(missing);
    }
    if let Some(&variant) = variants.first() {
        // A number of sixteen digits is more likely a seed than a second puzzle.
        let is_open = |&(field, length): &(Token, usize)| {
            !is_full(field)
                && length.isqrt().pow(2) == length
                && (length > SHORTEST || field.text.contains('.'))
        };
        // The solution of a board with gaps, or with the digit 0, only looks open.
        let is_regular = || setters::read(variant).is_ok_and(|entry| entry.puzzle.shape().is_regular());
        let rival = grids.iter().copied().find(is_open).map(|(field, _)| field).filter(|_| is_regular());
        return match rival.or(variants.get(1).copied()) {
            Some(rival) => Err(rival.place.error(TWO_PUZZLES)),
            None => Ok(with_other(variant)),
        };
    }
    let longest = grids.iter().map(|&(_, length)| length).max().unwrap_or(0);
    let rivals = grids.iter().filter(|&&(_, length)| 2 * length > longest).map(|&(field, _)| field);
    let (full, open): (Vec<Token>, Vec<Token>) = rivals.partition(|&field| is_full(field));
    match open[..] {
        [puzzle] => return Ok(with_other(puzzle)),
        [_, second, ..] => return Err(second.place.error(TWO_PUZZLES)),
        [] => {}
    }
    // A full grid is a puzzle too, unless what stands beside it may be the wreck of the real one.
    let full = full.first().copied().unwrap_or(line);
    let is_wreck = |field: &&Token| {
        let is_long =
            field.text.len() >= SHORTEST / 2 && field.text.starts_with(is_plain) && field.text != full.text;
        is_long || field.place.column < full.place.column
    };
    match fields.iter().find(is_wreck) {
        Some(wreck) if foreign::has_rounded_number(wreck.text) => Err(wreck.place.error(foreign::ROUNDED)),
        Some(wreck) => Err(wreck.place.error(
            "this field is no puzzle, and the full grid beside it may be its solution; if that grid is meant, pass --column",
        )),
        None => Ok(with_other(full)),
    }
}
