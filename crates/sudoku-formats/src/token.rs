//! Pieces of the input that know where they stand, and what one of them means as a cell.

use std::sync::LazyLock;

use sudoku_core::Shape;

/// The code of `X`, which is a blank in any alphabet that does not reach it.
pub(crate) const X: usize = 33;

/// What programs and spreadsheets print for a missing value.
const BLANK_WORDS: [&str; 12] =
    ["-1", "--", "..", "__", "null", "None", "nil", "NaN", "nan", "NA", "undefined", "Nothing"];

/// A position in the input, counted in characters from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

impl Place {
    pub(crate) fn start_of(line: usize) -> Place {
        Place { line, column: 1 }
    }

    /// The place that follows `text`, if `text` starts here.
    pub(crate) fn after(self, text: &str) -> Place {
        match text.rsplit_once('\n') {
            Some((before, last)) => Place::start_of(self.line + 1 + before.matches('\n').count()).after(last),
            None => Place { column: self.column + text.chars().count(), ..self },
        }
    }

    /// The place that follows one character.
    pub(crate) fn step(self, character: char) -> Place {
        if character == '\n' {
            Place::start_of(self.line + 1)
        } else {
            Place { column: self.column + 1, ..self }
        }
    }
}

/// A piece of the input and where it starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    pub(crate) place: Place,
}

/// What a token says as a cell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Value {
    Blank,
    /// One character, as a base-36 digit.
    Symbol(usize),
    Number(usize),
    Unknown,
}

impl<'a> Token<'a> {
    /// The part between two byte offsets.
    pub(crate) fn slice(self, start: usize, end: usize) -> Token<'a> {
        Token { text: &self.text[start..end], place: self.place.after(&self.text[..start]) }
    }

    /// The byte at which a part of this token starts.
    pub(crate) fn offset_of(self, part: Token) -> usize {
        part.text.as_ptr().addr() - self.text.as_ptr().addr()
    }

    pub(crate) fn characters(self) -> impl Iterator<Item = Token<'a>> {
        let mut next = self.place;
        self.text.char_indices().map(move |(at, character)| {
            let place = next;
            next = next.step(character);
            Token { text: &self.text[at..at + character.len_utf8()], place }
        })
    }

    /// The pieces between separators, empty ones included.
    pub(crate) fn split(self, is_separator: impl FnMut(char) -> bool) -> impl Iterator<Item = Token<'a>> {
        let mut rest = self;
        self.text.split(is_separator).map(move |text| {
            let place = rest.place;
            let separator = rest.text[text.len()..].chars().next().map_or(0, char::len_utf8);
            rest = rest.slice(text.len() + separator, rest.text.len());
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

    pub(crate) fn value(self) -> Value {
        let mut characters = self.text.chars();
        match (characters.next(), characters.next()) {
            (None, _) => Value::Blank,
            (Some(only), None) if is_blank(only) || only.is_whitespace() => Value::Blank,
            (Some(only), None) => {
                only.to_digit(36).map_or(Value::Unknown, |code| Value::Symbol(code as usize))
            }
            _ if BLANK_WORDS.contains(&self.text) => Value::Blank,
            // A data frame with empty cells prints its whole numbers as `5.0`, and players write `+5`.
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

/// The text of a digit of any grid, or of 0, for cells that the input does not spell out.
pub(crate) fn numeral(number: usize) -> Option<&'static str> {
    static NUMERALS: LazyLock<Vec<String>> =
        LazyLock::new(|| (0..=Shape::MAX_SIDE).map(|number| number.to_string()).collect());
    NUMERALS.get(number).map(String::as_str)
}

/// Whether this is a blank in every alphabet.
pub(crate) fn is_blank(character: char) -> bool {
    matches!(character, '.' | '*' | '_' | '-' | '?' | '·' | '•' | '・' | '□')
}

/// Whether this belongs in a grid of nine digits.
pub(crate) fn is_plain(character: char) -> bool {
    character.is_ascii_digit() || is_blank(character) || matches!(character, 'x' | 'X')
}

/// The ASCII twin of a full-width character, or of another script's digit.
pub(crate) fn to_ascii(character: char) -> char {
    /// The zeros of the Arabic, Persian, Devanagari, Bengali and Thai scripts.
    const ZEROS: [u32; 5] = [0x660, 0x6f0, 0x966, 0x9e6, 0xe50];
    let code = u32::from(character);
    match character {
        '！'..='～' => char::from(b'!' + (code - u32::from('！')) as u8),
        '\u{3000}' | '\u{a0}' => ' ',
        _ => match ZEROS.iter().find(|&&zero| (zero..zero + 10).contains(&code)) {
            Some(zero) => char::from(b'0' + (code - zero) as u8),
            None => character,
        },
    }
}

/// The start of a text, made safe to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    format!("{}{}", start.escape_debug(), if start.len() < text.len() { "..." } else { "" })
}
