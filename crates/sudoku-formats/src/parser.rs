//! Decides what each line is, and hands it to the reader of that form.

use sudoku_core::{Grid, Puzzle, Shape};

use crate::block::{Block, Wait};
use crate::cells::{Decoder, Token};
use crate::entry::{Item, Place};
use crate::record::{self, Header, Records};
use crate::{Entry, Hints, LARGEST_DOCUMENT, LONGEST_LINE, ReadError, Symbols, json, row, xml};

/// Sections of an `.sdk` file that look like puzzles and are not.
const OTHER_SECTIONS: [&str; 6] = ["state", "colours", "colors", "pencilmarks", "options", "solution"];

#[derive(Debug)]
enum Mode {
    Text,
    /// In a section that is not the puzzle.
    Skipping,
    Json(json::Document),
    Xml(String, Place),
}

#[derive(Debug)]
pub(crate) struct Parser {
    mode: Mode,
    decoder: Decoder,
    records: Records,
    block: Block,
    /// The number of the last line.
    pub(crate) line: usize,
    /// The number of the last line that was a whole puzzle, or a bad line among such.
    last_record: Option<usize>,
    has_puzzle_section: bool,
    takes_plain_lines: bool,
}

impl Parser {
    pub(crate) fn new(hints: Hints) -> Parser {
        Parser {
            takes_plain_lines: hints.column.is_none()
                && hints.alphabet.is_none()
                && hints.shape.is_none_or(|shape| shape == Shape::CLASSIC),
            mode: Mode::Text,
            decoder: Decoder::new(hints),
            records: Records::default(),
            block: Block::default(),
            line: 0,
            last_record: None,
            has_puzzle_section: false,
        }
    }

    /// The fast path for a line of 81 digits and dots. Says whether the line was one.
    #[inline]
    pub(crate) fn push_plain(&mut self, line: &[u8; 81], out: &mut Vec<Item>) -> bool {
        if !(self.takes_plain_lines && matches!(self.mode, Mode::Text) && self.block.is_empty()) {
            return false;
        }
        // No early exit, so that the loop is vectorised.
        let (mut values, mut highest) = ([0; 81], 0);
        for (value, &byte) in values.iter_mut().zip(line) {
            *value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
            highest = highest.max(*value);
        }
        if highest <= 9 {
            self.line += 1;
            self.last_record = Some(self.line);
            let puzzle = Puzzle::new(Grid::classic(values));
            out.push(Ok(Entry { puzzle, symbols: Symbols::default(), line: self.line, solution: None }));
        }
        highest <= 9
    }

    /// Takes the next line. An error means that nothing more can be read.
    pub(crate) fn push(&mut self, text: &str, out: &mut Vec<Item>) -> Result<(), ReadError> {
        self.line += 1;
        // Files that were joined keep their byte-order marks, and old DOS files end in a control character.
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let mut line = Token { text, place: Place::start_of(self.line) };
        if matches!(self.mode, Mode::Text | Mode::Skipping) {
            if let Some(section) = section_name(text) {
                self.start_section(&section, out);
                return Ok(());
            } else if matches!(self.mode, Mode::Skipping) {
                return Ok(());
            } else if let Some(value) = json_start(line) {
                self.block.read(Wait::No, &mut self.decoder, out);
                (self.mode, line) = (Mode::Json(json::Document::new(self.line)), value);
            } else if ["<?xml", "<opensudoku", "<!"].iter().any(|start| {
                text.trim_start().get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
            }) {
                self.block.read(Wait::No, &mut self.decoder, out);
                self.mode = Mode::Xml(String::new(), line.place);
            }
        }
        match &mut self.mode {
            Mode::Json(document) => {
                if document.push(line)? {
                    document.read(&mut self.decoder, out);
                    self.mode = Mode::Text;
                }
            }
            Mode::Xml(document, start) if document.len() + text.len() > LARGEST_DOCUMENT => {
                return Err(start.failure(format!("an XML document may take {} MiB", LARGEST_DOCUMENT >> 20)));
            }
            Mode::Xml(document, _) => document.extend([text, "\n"]),
            Mode::Text | Mode::Skipping => self.push_text(line, out),
        }
        Ok(())
    }

    /// Reads what can be read without waiting for another line.
    pub(crate) fn pause(&mut self, out: &mut Vec<Item>) {
        self.block.read(Wait::ForMissingRows, &mut self.decoder, out);
    }

    /// Reads what is left at the end of the input. A document that was cut off is left unread.
    pub(crate) fn finish(&mut self, is_whole: bool, out: &mut Vec<Item>) {
        self.block.read(Wait::No, &mut self.decoder, out);
        match std::mem::replace(&mut self.mode, Mode::Text) {
            Mode::Json(document) if is_whole => document.read(&mut self.decoder, out),
            Mode::Xml(text, place) if is_whole => {
                xml::read(Token { text: &text, place }, &mut self.decoder, out)
            }
            _ => {}
        }
    }

    fn start_section(&mut self, name: &str, out: &mut Vec<Item>) {
        self.block.read(Wait::No, &mut self.decoder, out);
        self.has_puzzle_section |= name == "puzzle";
        // Without a `[Puzzle]`, a word in brackets is only a title.
        let is_other =
            OTHER_SECTIONS.contains(&name) || (self.has_puzzle_section && !name.starts_with("puzzle"));
        self.mode = if is_other { Mode::Skipping } else { Mode::Text };
    }

    fn push_text(&mut self, whole: Token, out: &mut Vec<Item>) {
        let line = without_comment(whole);
        if line.text.len() > LONGEST_LINE {
            self.block.read(Wait::No, &mut self.decoder, out);
            return out.push(Err(line.place.error(format!("a line may take {} MiB", LONGEST_LINE >> 20))));
        }
        if line.text.trim_matches(' ').is_empty()
            || (row::is_rule(line.text) && !is_blank_line_puzzle(line.text))
        {
            if line.text.len() == whole.text.len() {
                self.block.push_gap(line);
            }
            return;
        }
        let follows_record = self.last_record == Some(self.line - 1);
        let item = if record::is_record(line) {
            Some(self.records.read(line, &mut self.decoder))
        } else if let Some(header) =
            Header::read(line, self.decoder.hints.column.as_deref()).filter(|_| !row::is_cells(line))
        {
            self.records.header = Some(header);
            None
        } else if self.records.header.is_some_and(|header| header.governs(line))
            && (follows_record || !is_grid_row(line))
        {
            Some(self.records.read(line, &mut self.decoder))
        } else if !row::is_cells(line) {
            // Words are a title, except in the midst of a plain list of puzzles.
            let is_answer = ["unsolvable", "unknown", "unsupported", "invalid"].contains(&line.text.trim());
            let is_stray = is_answer || (follows_record && !is_label(line.text));
            let is_binary =
                5 * line.text.matches(|c: char| c.is_control() && c != '\t').count() > line.text.len();
            (is_stray || is_binary)
                .then(|| Err(line.place.error("this line is not a puzzle; start a comment with #")))
        } else if let cells = row::cells(line)
            && cells.len() > Shape::MAX_SIDE
        {
            cells.iter().any(|cell| !cell.text.is_empty()).then(|| self.decoder.decode(&cells, line.place))
        } else {
            return self.block.push_row(line, &mut self.decoder, out);
        };
        self.block.read(Wait::No, &mut self.decoder, out);
        if let Some(item) = item {
            self.last_record = Some(self.line);
            out.push(item);
        }
    }
}

fn without_comment(line: Token) -> Token {
    if line.text.trim_start_matches([' ', '\t', '"']).starts_with(['#', '%'])
        || line.text.trim_start().starts_with("//")
    {
        return Token { text: "", ..line };
    }
    // A `#` that is followed by cells is a slip among them, and one in a table's field belongs to the field.
    let starts_comment = |&(at, _): &(usize, &str)| {
        let (before, after) = line.text.split_at(at);
        let is_set_off = before.ends_with(char::is_whitespace) || before.len() == 81;
        is_set_off && (!after.contains([',', ';', '\t']) || before.len() >= 81)
    };
    let end = line.text.match_indices('#').take(8).find(starts_comment).map(|(at, _)| at);
    Token { text: end.map_or(line.text, |at| &line.text[..at]), ..line }
}

/// The empty 9x9 puzzle in dashes is left to be a rule; one in underscores is not.
fn is_blank_line_puzzle(text: &str) -> bool {
    text.len() == 81 && text.bytes().all(|byte| byte == b'_')
}

fn is_grid_row(line: Token) -> bool {
    let cells = row::cells(line);
    row::is_cells(line) && cells.len() >= 9 && cells.iter().all(|cell| cell.is_cell())
}

/// Whether words are plainly a heading or a statistic: `Puzzle 2`, `Hard:`, `Givens: 24`.
fn is_label(text: &str) -> bool {
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    let is_numbered =
        text.rsplit_once(' ').is_some_and(|(_, last)| last.trim_start_matches('#').parse::<f64>().is_ok());
    text.contains(':')
        || is_numbered
        || text.starts_with(['=', '-', '*'])
        || (text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase))
}

/// The name in lower case, if the line is a `[Section]`.
fn section_name(text: &str) -> Option<String> {
    let name = text.trim().strip_prefix('[')?.strip_suffix(']')?;
    let is_words =
        name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == ' ');
    is_words.then(|| name.to_lowercase())
}

/// The line from where a JSON value or a Python list starts, if one does.
fn json_start(line: Token) -> Option<Token> {
    let at = line.text.find(['[', '{'])?;
    let (before, value) = line.text.split_at(at);
    let is_assigned = before
        .trim_end()
        .strip_suffix('=')
        .is_some_and(|name| name.trim().chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | ' ')));
    // A lone list of a few cells is one row of a grid.
    let is_row = value.starts_with('[') && value.contains(']') && !value[1..].contains(['[', '{']) && {
        let row = Token { text: value, ..line };
        value.len() < 8 * Shape::MAX_SIDE
            && value.split(',').all(|cell| cell.trim().len() <= 6)
            && row::cells(row).len() <= Shape::MAX_SIDE
    };
    let is_frame = value.starts_with('[')
        && value.contains(']')
        && !value.contains([',', '"', '\''])
        && value.trim() != "[]";
    ((before.trim().is_empty() || is_assigned) && !is_row && !is_frame)
        .then(|| Token { text: value, place: line.place.after(before) })
}
