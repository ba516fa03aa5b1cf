//! A line that holds a whole puzzle, perhaps among other fields: a rating, a hash, its solution.

use sudoku_core::Shape;

use crate::cells::{Decoder, Token, is_blank, is_plain};
use crate::entry::Item;

/// What data sets call the puzzle's column, or its key in JSON, from the most to the least specific.
pub(crate) const PUZZLE_NAMES: [&str; 13] = [
    "puzzle", "puzzles", "quizzes", "quiz", "question", "problem", "mission", "sudoku", "board", "grid",
    "cells", "value", "data",
];

/// What they call the solution's.
pub(crate) const SOLUTION_NAMES: [&str; 5] = ["solution", "solutions", "answer", "answers", "solved"];

/// The columns of a table, known from its header.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    delimiter: char,
    puzzle: usize,
    solution: Option<usize>,
}

impl Header {
    /// The header, if the line names the puzzle's column among others, or has the `wanted` column.
    pub(crate) fn read(line: Token, wanted: Option<&str>) -> Option<Header> {
        let delimiter = [',', ';', '\t', '|'].into_iter().max_by_key(|&c| line.text.matches(c).count())?;
        let names: Vec<Token> = columns(line, |c| c == delimiter).map(Token::bare).collect();
        let find = |known: &[&str]| {
            known.iter().find_map(|known| names.iter().position(|name| name.text.eq_ignore_ascii_case(known)))
        };
        let puzzle = match wanted {
            Some(wanted) => find(&[wanted])?,
            // The last names are too common to overrule what the fields themselves show.
            None => find(&PUZZLE_NAMES[..7]).filter(|_| names.len() > 1)?,
        };
        Some(Header { delimiter, puzzle, solution: find(&SOLUTION_NAMES).filter(|&column| column != puzzle) })
    }

    /// Whether the line is a row of this table, however damaged: it fills more than one column.
    pub(crate) fn governs(self, line: Token) -> bool {
        columns(line, |c| c == self.delimiter).filter(|column| !column.bare().text.is_empty()).count() > 1
    }

    fn column(self, line: Token, index: usize) -> Option<Token> {
        columns(line, |c| c == self.delimiter).nth(index)
    }
}

/// The pieces between delimiters that are not in quotes.
fn columns(line: Token, is_delimiter: impl Fn(char) -> bool) -> impl Iterator<Item = Token> {
    let mut quoted = false;
    line.split(move |character| {
        quoted ^= character == '"';
        !quoted && is_delimiter(character)
    })
}

fn is_delimiter(character: char) -> bool {
    matches!(character, ',' | ';' | ':' | '\t' | '|')
}

/// The fields of a line. Spaces part fields too, unless they part the cells of one or are its blanks.
fn fields(line: Token) -> Vec<Token> {
    let mut fields = Vec::new();
    for column in columns(line, is_delimiter) {
        let unquoted = column.trim(|c| c == '"');
        if has_spaces_for_blanks(unquoted.text) {
            fields.push(unquoted);
        } else if is_spaced_list(column.bare()) || column.bare().text.is_empty() {
            fields.push(column.bare());
        } else {
            fields.extend(column.words().map(Token::bare));
        }
    }
    fields
}

fn has_spaces_for_blanks(text: &str) -> bool {
    text.len() == 81 && text.contains("  ") && text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'))
        && text.contains(|c| c != ' ')
        // The padded rows of a large grid or of pencilmarks never repeat a word's digits so often.
        && text.split_whitespace().any(|word| word.len() == 1) && text.bytes().filter(|&byte| byte != b' ').count() >= 17
}

fn is_spaced_list(field: Token) -> bool {
    field.words().nth(15).is_some() && field.words().all(Token::is_cell)
}

/// The cells of a field that holds a whole grid.
pub(crate) fn cells(field: Token) -> Vec<Token> {
    if has_spaces_for_blanks(field.text) {
        field.characters().collect()
    } else if is_spaced_list(field) {
        field.words().collect()
    } else {
        field.bare().characters().filter(|cell| cell.text != "/").collect()
    }
}

/// The number of cells, if the field is meant as a grid, whether or not it is a sound one.
fn grid_length(field: Token) -> Option<usize> {
    let text = field.text;
    let is_hash = matches!(text.len(), 16 | 32 | 36 | 40 | 64)
        && text.contains(|c: char| c.is_ascii_alphabetic())
        && text.chars().all(|c| c.is_ascii_hexdigit() || (c == '-' && text.len() == 36));
    if text.len() < 16 || is_hash {
        return None;
    }
    if text.contains(' ') {
        return Some(cells(field).len());
    }
    let length = text.chars().count();
    let is_symbol = |&c: &char| is_plain(c) || (length > Shape::MAX_SIDE && c.is_ascii_alphabetic());
    let is_rule = text.chars().all(|c| !c.is_alphanumeric()) && text.contains("---");
    (5 * text.chars().filter(is_symbol).count() >= 4 * length && !is_rule && !text.contains("//"))
        .then_some(length)
}

/// Whether the line holds a whole puzzle, as opposed to one row of a grid.
pub(crate) fn is_record(line: Token) -> bool {
    let fields = fields(line);
    let is_alone = fields.iter().filter(|field| !field.text.is_empty()).count() == 1;
    let is_whole = |&field: &Token| match grid_length(field) {
        Some(length) if length > Shape::MAX_SIDE => true,
        Some(36 | 64) if !field.text.contains(' ') => true,
        Some(16) => !is_alone && !field.text.contains(' '),
        _ => false,
    };
    fields.iter().any(is_whole)
}

/// Reads records, under the header of their table if it has one.
#[derive(Debug, Default)]
pub(crate) struct Records {
    pub(crate) header: Option<Header>,
}

impl Records {
    pub(crate) fn read(&mut self, line: Token, decoder: &mut Decoder) -> Item {
        let (puzzle, solution) = self.locate(line, decoder)?;
        if puzzle.bare().text.is_empty() {
            return Err(puzzle.place.error("the puzzle's field is empty"));
        }
        read_pair(puzzle, solution, decoder)
    }

    /// The fields of the puzzle and of its solution.
    fn locate<'a>(
        &self,
        line: Token<'a>,
        decoder: &Decoder,
    ) -> Result<(Token<'a>, Option<Token<'a>>), crate::ReadError> {
        let missing = |column: &str| line.place.error(format!("the line has no column {column}"));
        if let Some(header) = self.header.filter(|header| line.text.contains(header.delimiter)) {
            let puzzle = header.column(line, header.puzzle).ok_or_else(|| missing("for the puzzle"))?;
            let beside = || {
                fields(line).into_iter().find(|field| {
                    field.text != puzzle.bare().text && field.text.len() == puzzle.bare().text.len()
                })
            };
            return Ok((
                puzzle.trim(|c| c == '"'),
                header.solution.map_or_else(beside, |index| header.column(line, index)),
            ));
        }
        let fields = fields(line);
        let grids: Vec<(Token, usize)> =
            fields.iter().filter_map(|&field| Some((field, grid_length(field)?))).collect();
        let other_than = |puzzle: Token| {
            grids
                .iter()
                .rev()
                .map(|&(field, _)| field)
                .filter(|field| field.place != puzzle.place)
                .max_by_key(|&field| is_full(field))
        };
        if let Some(column) = decoder.hints.column.as_deref().filter(|_| self.header.is_none()) {
            let field = column.parse::<usize>().ok().and_then(|number| fields.get(number.checked_sub(1)?));
            return field
                .map(|&field| (field, other_than(field)))
                .ok_or_else(|| missing(&format!("`{column}` (--column)")));
        }

        let longest = grids.iter().map(|&(_, length)| length).max().unwrap_or(0);
        let mut rivals = grids.iter().filter(|&&(_, length)| 2 * length > longest).map(|&(field, _)| field);
        let mut open = rivals.clone().filter(|&field| !is_full(field));
        match (open.next(), open.next()) {
            (Some(puzzle), None) => Ok((puzzle, other_than(puzzle))),
            (Some(_), Some(second)) => {
                Err(second.place.error("two fields may be the puzzle: pass --column with the number of one"))
            }
            (None, _) => {
                let full = rivals.next().unwrap_or(line);
                // A full grid is a puzzle too, unless what stands beside it may be the wreck of the real one.
                let is_wreck = |field: &&Token| {
                    let is_long =
                        field.text.len() > 7 && field.text.starts_with(is_plain) && field.text != full.text;
                    is_long || field.place.column < full.place.column
                };
                match fields.iter().find(is_wreck) {
                    Some(wreck) => Err(wreck.place.error(
                        "this field is no puzzle, and the full grid beside it may be its solution; if that grid is meant, pass --column",
                    )),
                    None => Ok((full, other_than(full))),
                }
            }
        }
    }
}

/// Reads a puzzle, and the solution beside it if solutions are wanted.
pub(crate) fn read_pair(puzzle: Token, solution: Option<Token>, decoder: &mut Decoder) -> Item {
    let mut entry = decoder.decode(&cells(puzzle), puzzle.bare().place)?;
    let solution = solution.filter(|_| decoder.hints.solutions);
    entry.solution = solution.map(|field| Box::new(decoder.decode(&cells(field), field.place)));
    Ok(entry)
}

/// Whether the field has no blank. Above 9x9, as many zeros as rows are a digit.
fn is_full(field: Token) -> bool {
    if field.text.len() <= 81 {
        return !field.text.contains(|c| is_blank(c) || matches!(c, '0' | ' ' | 'x' | 'X'))
            || is_spaced_list(field) && !field.text.contains(['.', '0']);
    }
    let cells = cells(field);
    let zeros = cells.iter().filter(|cell| cell.code() == Some(0)).count();
    cells.iter().all(|cell| cell.code().is_some())
        && (zeros == 0 || (zeros > 9 && zeros == cells.len().isqrt()))
}
