//! Where JSON or a literal in source code starts, and where its strings are.

use sudoku_core::Shape;

use super::fields;
use super::row::{self, NARROWEST};
use crate::token::{Token, is_plain};

pub(crate) const OPENING: [char; 3] = ['[', '{', '('];
pub(crate) const CLOSING: [char; 3] = [']', '}', ')'];

/// Whether JSON or a literal starts in this line, as opposed to brackets in a title or around one row.
pub(crate) fn starts_in(line: Token) -> bool {
    let text = line.text.trim();
    let Some(at) = text.find(OPENING) else { return false };
    let (before, value) = text.split_at(at);
    let is_open = value.matches(OPENING).count() > value.matches(CLOSING).count();
    let is_object = value.starts_with('{') && (value.contains(':') || value == "{}");
    if before.is_empty() {
        let is_nested = value[1..].trim_start().starts_with(OPENING);
        return is_open || is_nested || is_object || !is_row_or_title(line);
    }
    let is_declaration = before.contains(char::is_alphabetic) || matches!(before, "'" | "`" | "&");
    let is_aside =
        before.ends_with(' ') && value.starts_with('(') && value[1..].starts_with(char::is_alphabetic);
    let is_assigned = before.trim_end().ends_with('=');
    if !is_declaration || fields::is_record(Token { text: before, ..line }) {
        false
    } else if is_assigned || is_object {
        true
    } else if is_open {
        !is_aside && !value.ends_with(char::is_alphabetic)
    } else {
        value.matches(is_plain).count() >= NARROWEST * NARROWEST && !fields::is_record(line)
    }
}

/// Whether a line in brackets is `[0, 8, 0, 2, 0, 0, 0, 0, 1],`, `[. 8 .] [2 . .] [. . 1]` or `[Easy] ones`.
fn is_row_or_title(line: Token) -> bool {
    /// As `"null"`. Longer items are rows themselves.
    const LONGEST_CELL: usize = 6;
    let text = line.text.trim();
    let is_list = text.contains([',', '"', '\'']);
    let has_short_items =
        text.split(|c| matches!(c, ',' | ' ') || is_bracket(c)).all(|item| item.len() <= LONGEST_CELL);
    let is_title = !is_list && text.contains(char::is_alphabetic);
    let is_row = (has_short_items || !is_list) && text != "[]" && row::cells(line).len() <= Shape::MAX_SIDE;
    is_title || is_row
}

pub(crate) fn is_bracket(character: char) -> bool {
    OPENING.contains(&character) || CLOSING.contains(&character)
}

/// What comes before the first bracket.
pub(crate) fn declaration(code: &str) -> &str {
    code.split(OPENING).next().unwrap_or_default()
}

/// Follows the strings of a text, a character at a time.
#[derive(Default)]
pub(crate) struct Quotes {
    open: Option<char>,
    is_escaped: bool,
}

impl Quotes {
    /// Takes the first character of `rest`, and says whether it is part of a string.
    pub(crate) fn take(&mut self, character: char, rest: &str) -> bool {
        let was_open = self.is_open();
        match (self.open, character) {
            (_, '\n') => *self = Quotes::default(),
            (Some(_), _) if self.is_escaped => self.is_escaped = false,
            (Some(_), '\\') => self.is_escaped = true,
            (Some(open), _) if open == character => self.open = None,
            // Lisp quotes a list with `'(`.
            (None, '"' | '\'') if !rest.starts_with("'(") => self.open = Some(character),
            _ => {}
        }
        was_open || self.is_open()
    }

    pub(crate) fn is_open(&self) -> bool {
        self.open.is_some()
    }
}
