//! The text of Interactive Sudoku Solver: one line, or a whole `*.iss` file.
//!
//! ```text
//! .Shape~6x6.Cage~7~R1C1~R1C2.Thermo~R2C1~R2C2~R3C3.~R4C4_5
//! ```
//!
//! It is known by its punctuation alone. Which rules there are is for the core to say.

use sudoku_core::Puzzle;

use crate::entry::Item;
use crate::syntax::row::is_delimiter;
use crate::token::Token;
use crate::{Entry, Symbols};

/// Whether the text starts as ISS does, though it may have lost its first dot. A classic line may start with dots
/// too, but it has no `~` and no capitalised word.
pub(crate) fn is_iss(text: &str) -> bool {
    let word = text.split(|c: char| c.is_whitespace() || is_delimiter(c)).next().unwrap_or_default();
    let parts = word.trim_start_matches('.');
    let has_dot = parts.len() < word.len();
    match parts.as_bytes() {
        [b'~', b'R' | b'r', b'0'..=b'9', ..] => true,
        [b'~', b'A'..=b'Z' | b'r', ..] => has_dot,
        [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..] if has_dot => true,
        [b'A'..=b'Z', ..] if has_dot => text.contains('~') && parts.len() < 81 || has_arguments(parts),
        _ => has_arguments(parts),
    }
}

/// Whether a name and a `~` start the word, and a number follows, as in `Cage~3`.
fn has_arguments(word: &str) -> bool {
    word.split_once('~').is_some_and(|(name, arguments)| {
        let is_name = name.starts_with(char::is_alphabetic)
            && name.chars().all(|c| c.is_ascii_alphabetic() || c == '.');
        is_name && arguments.contains(|c: char| c.is_ascii_digit())
    })
}

/// The bytes of ISS text that start a line. What follows them is another field, such as a rating.
pub(crate) fn length(text: &str) -> usize {
    let mut end = 0;
    let mut start = 0;
    for piece in
        text.split_inclusive(|c: char| c.is_whitespace() || is_delimiter(c) || matches!(c, '"' | '|'))
    {
        let word =
            piece.trim_end_matches(|c: char| c.is_whitespace() || is_delimiter(c) || matches!(c, '"' | '|'));
        let gap = &text[end..start];
        if !word.is_empty() {
            if end > 0 && !goes_on(&text[..end], gap, word) {
                break;
            }
            end = start + word.len();
        }
        start += piece.len();
    }
    end
}

/// ISS ignores white space, so a word after some is more of the text, unless it is plainly a field.
fn goes_on(before: &str, gap: &str, word: &str) -> bool {
    let is_white = gap.chars().all(char::is_whitespace);
    let is_joined =
        before.ends_with(['~', '_', '.']) || word.starts_with('_') || word.contains('~') || is_iss(word);
    // After a mere space, letters may be a cell or a rule that lost its punctuation, and must not be dropped.
    let may_be_rule = !gap.contains('\t') && word.starts_with(char::is_alphabetic);
    is_white && (is_joined || may_be_rule)
}

pub(crate) const BESIDE_GRID: &str =
    "there is ISS text beside this grid: name the one that is the puzzle with --column";

/// Whether a field is ISS text, whose rules would be dropped if the `puzzle` beside it were read as a plain grid.
pub(crate) fn is_beside(field: &str, puzzle: &str) -> bool {
    field.starts_with('.') && !field.starts_with(".~") && is_iss(field) && !super::is_text(puzzle)
}

pub(crate) fn read(text: Token) -> Item {
    let line = text.trim(char::is_whitespace).place.line;
    match Puzzle::from_iss_located(text.text) {
        Ok(puzzle) => Ok(Entry::new(puzzle, Symbols::default(), line)),
        Err((offset, error)) => Err(text.slice(offset, offset).place.refusal(&error)),
    }
}

/// Watches the lines of a file for the layout of published puzzles, which have a rule on each.
#[derive(Default)]
pub(crate) struct Lines {
    /// The number of the last line of ISS text.
    last: Option<usize>,
    has_lone_rule: bool,
    has_several_rules: bool,
    has_neighbours: bool,
    has_told: bool,
}

impl Lines {
    /// Takes a line, and says so the first time that those so far look like the parts of one puzzle.
    /// Those of a collection, in which a title parts each from the next and some have several rules, do not.
    pub(crate) fn begin_to_look_like_parts(&mut self, line: Token) -> bool {
        let text = line.text.trim();
        if self.has_told || !is_iss(text) {
            return false;
        }
        let parts = text.split('.').filter(|part| !part.is_empty()).count();
        let last = self.last.replace(line.place.line);
        self.has_lone_rule |= parts == 1 && !text.starts_with(".~");
        self.has_several_rules |= parts > 1;
        self.has_neighbours |= last == Some(line.place.line - 1);
        self.has_told =
            last.is_some() && self.has_lone_rule && (self.has_neighbours || !self.has_several_rules);
        self.has_told
    }
}
