//! The formats that setters of variants use: a file or a folder for each.

mod board;
pub(crate) mod fpuzzles;
pub(crate) mod iss;
mod killer;
pub(crate) mod link;
mod packed;
mod puzzlink;
pub(crate) mod sudokumaker;
mod values;

pub(crate) use packed::LONGEST_COMPRESSED;

use crate::entry::Item;
use crate::syntax::fields;
use crate::syntax::row::is_delimiter;
use crate::token::Token;

/// Whether all of the text is meant as one puzzle in such a format, sound or not.
pub(crate) fn is_text(text: &str) -> bool {
    (iss::is_iss(text) && iss::length(text) == text.len())
        || killer::is_killer(text)
        || link::is_setters(text)
}

/// Reads a text that [is one](is_text).
pub(crate) fn read(text: Token) -> Item {
    let trimmed = text.trim(char::is_whitespace);
    if link::is_setters(trimmed.text) {
        link::read(trimmed)
    } else if iss::is_iss(trimmed.text) {
        iss::read(text)
    } else {
        killer::read(text)
    }
}

/// The first such text among the fields and words of a line.
pub(crate) fn find(line: Token) -> Option<Token> {
    let whole = line.trim(char::is_whitespace);
    if is_text(whole.text) {
        return Some(whole);
    }
    let is_gap = |c: char| c.is_whitespace() || is_delimiter(c) || matches!(c, '"' | '|');
    let is_candidate =
        |word: &Token| word.text.len() > 1 && word.text.contains(|c: char| !c.is_ascii_digit() && c != '.');
    line.split(is_gap).filter(is_candidate).find_map(|word| {
        let start = line.offset_of(word);
        // In `made with .Net`, the dot starts no rule.
        let is_in_prose = !word.text.contains('~')
            && line.text[..start].trim_end_matches(' ').ends_with(char::is_alphabetic);
        if link::is_link(word.text) {
            // In a sentence a short link is a credit, and beside a grid any link only says where that came from.
            let is_meant = link::carries_puzzle(word.text) || (start == 0 && link::is_setters(word.text));
            (is_meant && !has_open_grid(line)).then_some(word)
        } else if iss::is_iss(word.text) && !is_in_prose {
            Some(line.slice(start, start + iss::length(&line.text[start..])))
        } else {
            killer::is_killer(word.text).then_some(word)
        }
    })
}

/// Whether such a text is in the line at all, though wrapped in marks that may or may not be part of it.
pub(crate) fn is_buried_in(line: &str) -> bool {
    let mut pieces = line.split(|c: char| !c.is_ascii_alphanumeric() && !matches!(c, '.' | '~'));
    let is_iss = |piece: &str| {
        piece.contains('~') && iss::is_iss(piece.trim_start_matches(|c: char| c.is_ascii_digit()))
    };
    let is_link = |word: &str| word.find("http").is_some_and(|start| link::carries_puzzle(&word[start..]));
    (line.contains('~') && pieces.any(is_iss)) || line.split_whitespace().any(is_link)
}

fn has_open_grid(line: Token) -> bool {
    let is_open = |&field: &Token| {
        !field.text.contains('/')
            && fields::grid_length(field).is_some_and(|length| length >= 81)
            && !fields::is_full(field)
    };
    fields::fields(line).iter().any(is_open)
}
