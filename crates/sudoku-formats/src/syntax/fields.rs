//! The fields of a line, and which of them are meant as whole grids.

use sudoku_core::Shape;

use super::row;
use crate::token::{Token, is_blank, is_plain};

/// The cells of the smallest puzzle.
pub(crate) const SHORTEST: usize = 16;

/// Whether the line holds a whole puzzle, as opposed to one row of a grid.
pub(crate) fn is_record(line: Token) -> bool {
    let fields = fields(line);
    let is_alone = fields.iter().filter(|field| !field.text.is_empty()).count() == 1;
    let is_whole = |&field: &Token| match grid_length(field) {
        Some(length) if length > Shape::MAX_SIDE + 2 => true,
        Some(36 | 64) => !field.text.contains(' '),
        // The rows of a 25x25 or 49x49 are as long as a jigsaw of side 5 or 7, but that has its map beside it.
        Some(length @ (25 | 49)) => fields.iter().filter(|other| other.text.len() == length).count() > 1,
        Some(SHORTEST) => !is_alone && !field.text.contains(' '),
        _ => false,
    };
    fields.iter().any(is_whole)
}

/// The fields of a line. Spaces part fields too, unless they part the cells of one or are its blanks.
pub(crate) fn fields(line: Token) -> Vec<Token> {
    let mut is_quoted = false;
    let columns = line.split(move |character| {
        is_quoted ^= character == '"';
        !is_quoted && matches!(character, ',' | ';' | ':' | '\t' | '|')
    });
    let mut fields = Vec::new();
    for column in columns {
        let unquoted = column.trim(|c| c == '"');
        if has_spaces_for_blanks(unquoted.text) {
            fields.push(unquoted);
        } else if !column.text.contains(' ') || column.bare().text.is_empty() || is_spaced_list(column.bare())
        {
            fields.push(column.bare());
        } else {
            fields.extend(column.words().map(Token::bare));
        }
    }
    fields
}

fn has_spaces_for_blanks(text: &str) -> bool {
    const FEWEST_GIVENS: usize = 17;
    let is_digits_and_spaces = || text.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9'));
    let givens = || text.bytes().filter(|&byte| byte != b' ').count();
    // A padded row of pencilmarks or of a large grid may be as long, but has fewer words of one digit.
    let has_lone_digit = || text.split_whitespace().any(|word| word.len() == 1);
    text.len() == 81
        && text.contains("  ")
        && is_digits_and_spaces()
        && givens() >= FEWEST_GIVENS
        && has_lone_digit()
}

fn is_spaced_list(field: Token) -> bool {
    field.words().nth(SHORTEST - 1).is_some() && field.words().all(Token::is_cell)
}

/// The cells of a field that holds a whole grid.
pub(crate) fn cells(field: Token) -> Vec<Token> {
    if has_spaces_for_blanks(field.text) {
        field.characters().collect()
    } else if is_spaced_list(field) {
        field.words().collect()
    } else if field.text.contains([',', '[']) {
        row::cells(field)
    } else {
        row::symbols(field.bare()).filter(|cell| !matches!(cell.text, "/" | "\n")).collect()
    }
}

/// The number of cells, if the field is meant as a grid, whether or not it is a sound one.
pub(crate) fn grid_length(field: Token) -> Option<usize> {
    let text = field.text;
    if text.len() < SHORTEST || is_hash(text) || text.contains("//") {
        return None;
    } else if text.contains([' ', ',']) {
        return Some(cells(field).len());
    }
    let length = text.chars().filter(|&c| c != '+').count();
    // A small puzzle may be in as many letters as its side, and a large one in any.
    let letters = if length > Shape::MAX_SIDE { 26 } else { length.isqrt() };
    let is_symbol =
        |&c: &char| is_plain(c) || c.to_digit(36).is_some_and(|code| (code as usize) < letters + 10);
    let slips = length - text.chars().filter(is_symbol).count();
    let is_frame = !text.contains(char::is_alphanumeric) && text.contains("---");
    (slips <= length / 5 && !is_frame).then_some(length)
}

/// Whether this is a hexadecimal hash or a UUID.
fn is_hash(text: &str) -> bool {
    matches!(text.len(), 16 | 32 | 36 | 40 | 64)
        && text.contains(|c: char| c.is_ascii_alphabetic())
        && text.contains(|c| matches!(c, '1'..='9'))
        && text.chars().all(|c| c.is_ascii_hexdigit() || (c == '-' && text.len() == 36))
}

/// Whether the field has no blank. Above 9x9, as many zeros as rows are a digit.
pub(crate) fn is_full(field: Token) -> bool {
    if field.text.len() <= 81 && !field.text.contains(' ') {
        return !field.text.contains(|c| is_blank(c) || matches!(c, '0' | 'x' | 'X'));
    }
    let cells = cells(field);
    let zeros = cells.iter().filter(|cell| cell.code() == Some(0)).count();
    let is_zero_a_digit = zeros > 9 && zeros == cells.len().isqrt();
    cells.iter().all(|cell| cell.code().is_some()) && (zeros == 0 || is_zero_a_digit)
}

/// Whether the field, or a word in it, is a filled grid of this side.
pub(crate) fn holds_filled_grid(field: Token, side: usize) -> bool {
    let is_digit = |cell: &Token| cell.code().is_some_and(|code| side > 9 || (1..=side).contains(&code));
    let is_filled = |text: Token| {
        let cells = cells(text);
        cells.len() == side * side && cells.iter().all(is_digit) && !is_hash(text.text)
    };
    let words = field.split(|c| !c.is_ascii_alphanumeric()).filter(|word| word.text.len() == side * side);
    field.text.len() >= side * side && words.chain([field]).any(is_filled)
}
