//! One row of a grid, whose cells are fields, words or characters.
//!
//! ```text
//! ,8,,2,,,,,1        . 8 . | 2 . . | . . 1   ED=7.2        .8.|2..|..1
//! ```

use super::pencilmarks;
use crate::token::{Token, is_plain};

/// The fewest cells in a row.
pub(crate) const NARROWEST: usize = 4;

/// Whether this is an upright stroke of a frame.
pub(crate) fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '¦' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

pub(crate) fn is_delimiter(character: char) -> bool {
    matches!(character, ',' | ';' | '\t')
}

/// Whether this stands between cells and is no part of one.
fn is_gap(character: char) -> bool {
    character.is_whitespace() || is_bar(character) || "\"'/\\[](){}".contains(character)
}

/// The cells of a row, when its blanks are not spaces.
pub(crate) fn cells(row: Token) -> Vec<Token> {
    let row = without_remark(row);
    if let Some(fields) = delimited(row).or_else(|| between_bars(row)).or_else(|| in_latex(row)) {
        return fields;
    }
    let words: Vec<Token> =
        row.split(|c| is_gap(c) || is_delimiter(c)).filter(|word| !word.text.is_empty()).collect();
    if are_cells(&words) {
        return words;
    }
    if let Some(puzzle) = short_puzzle(&words) {
        return symbols(puzzle).collect();
    }
    let label = words.first().copied().filter(|word| is_row_label(word.text) && words.len() > 1);
    let groups = words.into_iter().skip(usize::from(label.is_some()));
    label.into_iter().chain(groups.flat_map(symbols)).collect()
}

/// The one long word, if it is a puzzle that lost a cell or two, and the number beside it would make up for them.
fn short_puzzle<'a>(words: &[Token<'a>]) -> Option<Token<'a>> {
    const LONGEST_NUMBER: usize = 3;
    let total: usize = words.iter().map(|word| word.text.len()).sum();
    let is_square = total >= NARROWEST * NARROWEST && total.isqrt().pow(2) == total;
    words.iter().copied().find(|word| is_square && word.text.len() + LONGEST_NUMBER >= total)
}

/// The characters, less the `+` that marks a digit as placed by a player.
pub(crate) fn symbols(group: Token) -> impl Iterator<Item = Token> {
    let mut characters = group.characters().peekable();
    std::iter::from_fn(move || {
        let symbol = characters.next()?;
        let placed =
            characters.next_if(|next| symbol.text == "+" && next.code().is_some_and(|code| code > 0));
        placed.or(Some(symbol))
    })
}

/// The row up to a rating or a name that follows its cells.
pub(crate) fn without_remark(row: Token) -> Token {
    let mut singles = 0;
    for (index, word) in row.words().enumerate() {
        let bare = word.trim(|c| is_gap(c) || is_delimiter(c));
        let is_rating = index > 0 && word.text.starts_with(char::is_alphabetic) && word.text.contains('=');
        let is_word =
            bare.text.chars().count() > 1 && !bare.is_cell() && pencilmarks::list(bare.text, 9).is_none();
        let is_last_of_line = || !row.text[row.offset_of(word)..].contains(|c| is_bar(c) || is_delimiter(c));
        if is_rating || (singles >= 9 && is_word && is_last_of_line()) {
            return row.slice(0, row.offset_of(word));
        }
        singles += usize::from(bare.text.chars().count() == 1);
        if index > 2 * sudoku_core::Shape::MAX_SIDE {
            break;
        }
    }
    row
}

/// As `r1`, `Row1` or `1:`.
fn is_row_label(word: &str) -> bool {
    let lower = word.to_ascii_lowercase();
    let number = lower.strip_prefix("row").or(lower.strip_prefix('r'));
    number.is_some_and(|number| number.parse::<u8>().is_ok()) || (word.ends_with(':') && word.len() <= 6)
}

/// Whether each of these is one cell, bar a label or a slip. Otherwise they are groups of cells.
fn are_cells(words: &[Token]) -> bool {
    let side = words.len();
    let is_one_cell = |word: &&Token| {
        // Two digits are a number only above side 9.
        let is_too_high =
            side <= 9 && word.text.len() == 2 && word.text.bytes().all(|byte| byte.is_ascii_digit());
        (word.is_cell() && !is_too_high && (side > 8 || !is_group_of_blanks(word.text)))
            || is_candidates(word.text, side)
    };
    let labels = words.iter().filter(|word| is_row_label(word.text)).count().min(2);
    let slips_allowed = usize::from(side >= 9);
    side >= NARROWEST && words.iter().filter(is_one_cell).count() + labels + slips_allowed >= side
}

fn is_group_of_blanks(text: &str) -> bool {
    matches!(text, ".." | "--" | "__")
}

/// Highlights are met only on 9x9. In fewer words, `*12*` is a group of four cells.
fn is_candidates(text: &str, side: usize) -> bool {
    pencilmarks::list(text, side).is_some_and(|digits| side >= 9 || digits.len() == text.len())
}

/// The fields of a spreadsheet's row, or of a list.
fn delimited(row: Token) -> Option<Vec<Token>> {
    let is_list = row.text.contains([']', '}', ')']);
    // YAML puts a dash before each.
    let row = if is_list {
        row.slice(
            row.text.find("- [").filter(|&at| row.text[..at].trim().is_empty()).map_or(0, |at| at + 1),
            row.text.len(),
        )
        .trim(|c| is_gap(c) || c == ',')
    } else {
        row
    };
    fields(row.split(is_delimiter))
}

/// The fields of a table that has a bar after every cell, as in Markdown.
fn between_bars(row: Token) -> Option<Vec<Token>> {
    let row = row.trim(char::is_whitespace);
    // The outer bars, and the two of a doubled bar, have nothing between them.
    let parts = row.split(is_bar).filter(|part| !part.text.is_empty());
    fields(parts)
        .filter(|fields| fields.iter().filter(|field| field.text.len() > 1).count() <= 1 || are_cells(fields))
}

/// The fields of `& 8 & & 2 \\ \hline`.
fn in_latex(row: Token) -> Option<Vec<Token>> {
    fields(row.slice(0, row.text.find('\\').unwrap_or(row.text.len())).split(|c| c == '&'))
}

fn fields<'a>(parts: impl Iterator<Item = Token<'a>>) -> Option<Vec<Token<'a>>> {
    const LONGEST_CELL: usize = 11;
    let mut fields: Vec<Token> = parts.map(|field| field.trim(is_gap)).collect();
    let is_group = |field: &&Token| {
        !field.is_cell()
            && field.text.chars().all(is_plain)
            && pencilmarks::list(field.text, fields.len()).is_none()
    };
    let is_one_word = |field: &Token| field.text.len() <= LONGEST_CELL && !field.text.contains(' ');
    if fields.len() < NARROWEST
        || !fields.iter().skip(1).all(is_one_word)
        || fields.iter().filter(is_group).count() > 1
    {
        return None;
    }
    if fields[0].words().nth(1).is_some() && fields[0].words().all(Token::is_cell) {
        return None;
    }
    // Where blanks are spelled out, the empty fields at the ends are only padding.
    let spells_blanks =
        fields.iter().any(|field| !field.text.is_empty() && field.is_cell() && field.code().is_none());
    let runs = fields.split(|field| field.text.is_empty()).filter(|run| !run.is_empty()).count();
    if spells_blanks && runs == 1 {
        fields.retain(|field| !field.text.is_empty());
    }
    Some(fields)
}
