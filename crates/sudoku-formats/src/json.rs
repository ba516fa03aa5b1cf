//! JSON, and the Python lists that look like it.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use sudoku_core::Shape;

use crate::cells::{Decoder, Token};
use crate::entry::{Item, Place};
use crate::record::{self, PUZZLE_NAMES, SOLUTION_NAMES};
use crate::{DEEPEST_NESTING, LARGEST_DOCUMENT, MOST_IN_DOCUMENT, ReadError, row};

/// One JSON value, gathered line by line until its brackets close.
#[derive(Debug)]
pub(crate) struct Document {
    text: String,
    start: Place,
    depth: usize,
    last_comma: Option<usize>,
}

impl Document {
    pub(crate) fn new(line: usize) -> Document {
        Document { text: String::new(), start: Place::start_of(line), depth: 0, last_comma: None }
    }

    /// Adds a line, and says whether the value is complete.
    ///
    /// Python's quotes, tuples, `None`, comments and trailing commas become JSON of the same length, so
    /// that places stay true.
    pub(crate) fn push(&mut self, line: Token) -> Result<bool, ReadError> {
        if self.text.len() + line.text.len() > LARGEST_DOCUMENT {
            let most = LARGEST_DOCUMENT >> 20;
            return Err(self
                .start
                .failure(format!("a JSON value may take {most} MiB: write one puzzle a line")));
        }
        let (mut quote, mut escaped) = (None, false);
        self.text.extend(std::iter::repeat_n(' ', line.place.column - 1));
        for (index, character) in line.text.replace("None", "null").chars().enumerate() {
            let mut written = character;
            match (quote, character) {
                (Some(_), _) if escaped => escaped = false,
                (Some(_), '\\') => escaped = true,
                (Some(open), _) if open == character => (quote, written) = (None, '"'),
                (Some(_), _) => {}
                (None, '"' | '\'') => (quote, written) = (Some(character), '"'),
                (None, '#') => break,
                (None, '[' | '{' | '(') if self.depth == DEEPEST_NESTING => {
                    let place = Place { column: line.place.column + index, ..line.place };
                    return Err(place.failure(format!("JSON may nest {DEEPEST_NESTING} deep")));
                }
                (None, '[' | '{' | '(') => {
                    (self.depth, written) = (self.depth + 1, if character == '(' { '[' } else { character })
                }
                (None, ']' | '}' | ')') => {
                    (self.depth, written) =
                        (self.depth.saturating_sub(1), if character == ')' { ']' } else { character });
                    self.last_comma.inspect(|&at| self.text.replace_range(at..=at, " "));
                }
                (None, ',' | ';') if self.depth == 0 => written = ' ',
                (None, _) => {}
            }
            if !written.is_whitespace() {
                self.last_comma = (quote.is_none() && written == ',').then_some(self.text.len());
            }
            self.text.push(written);
        }
        self.text.push('\n');
        // JSON has no string of two lines, so an open one ends the value, and the next line starts afresh.
        Ok(self.depth == 0 || (quote.is_some() && line.place.line == self.start.line))
    }

    pub(crate) fn read(&self, decoder: &mut Decoder, out: &mut Vec<Item>) {
        let mut walk = Walk {
            text: &self.text,
            seen: (0, self.start),
            start: self.start,
            first: out.len(),
            decoder,
            out,
        };
        for value in serde_json::Deserializer::from_str(&self.text).into_iter::<&RawValue>() {
            let before = walk.out.len();
            match value {
                Ok(value) => walk.search(value),
                Err(error) => {
                    let last_line = self.start.line + self.text.matches('\n').count().saturating_sub(1);
                    let line = (self.start.line + error.line().saturating_sub(1)).min(last_line);
                    let cause = error.to_string();
                    let cause = cause.split(" at line").next().unwrap_or_default();
                    walk.out.push(Err(
                        Place { line, column: error.column().max(1) }.error(format!("bad JSON: {cause}"))
                    ));
                }
            }
            if walk.out.len() == before {
                walk.out.push(Err(self.start.error("this JSON holds no puzzle: name its key with --column")));
            }
            if walk.is_full() {
                let message =
                    format!("a JSON value may hold {MOST_IN_DOCUMENT} puzzles: write one puzzle a line");
                return walk.out.push(Err(self.start.failure(message)));
            }
        }
    }
}

struct Walk<'a> {
    text: &'a str,
    start: Place,
    /// The last offset whose place was worked out, so that places cost linear time in all.
    seen: (usize, Place),
    first: usize,
    decoder: &'a mut Decoder,
    out: &'a mut Vec<Item>,
}

fn list(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

fn is_scalar(value: &RawValue) -> bool {
    !value.get().starts_with(['[', '{'])
}

impl<'a> Walk<'a> {
    fn is_full(&self) -> bool {
        self.out.len() - self.first > MOST_IN_DOCUMENT
    }

    fn token(&mut self, value: &'a RawValue) -> Token<'a> {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        let (known, place) = self.seen;
        let place = match self.text.get(known..offset) {
            Some(between) => place.after(between),
            None if !self.text[offset..known].contains('\n') => {
                Place { column: place.column - self.text[offset..known].chars().count(), ..place }
            }
            None => {
                let line = place.line - self.text[offset..known].matches('\n').count();
                Place::start_of(line.max(self.start.line))
                    .after(self.text[..offset].rsplit('\n').next().unwrap_or_default())
            }
        };
        self.seen = (offset, place);
        Token { text: value.get(), place }.trim(|c| c == '"')
    }

    /// Reads the puzzles in a value that is one, or is a list or an object of them.
    fn search(&mut self, value: &'a RawValue) {
        if let Ok(object) = serde_json::from_str::<BTreeMap<String, &RawValue>>(value.get()) {
            return self.search_object(&object);
        }
        match self.grid(value) {
            Some(item) => self.out.push(item),
            None => {
                for element in list(value).unwrap_or_default() {
                    let (before, place) = (self.out.len(), self.token(element).place);
                    self.search(element);
                    if self.is_full() {
                        return;
                    } else if self.out.len() == before {
                        self.out.push(Err(
                            place.error("this element holds no puzzle: name its key with --column")
                        ));
                    }
                }
            }
        }
    }

    fn search_object(&mut self, object: &BTreeMap<String, &'a RawValue>) {
        let member = |name: &str| {
            object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, &value)| value)
        };
        let wanted = self.decoder.hints.column.clone();
        // A key such as `puzzle` may hold only a number or a short title, with the grid under another.
        let is_content = |value: &&RawValue| !is_scalar(value) || value.get().len() >= 16;
        let puzzle = match &wanted {
            Some(name) => member(name),
            None => PUZZLE_NAMES.iter().filter_map(|name| member(name)).find(is_content),
        };
        let Some(puzzle) = puzzle else {
            let is_solution = |key: &str| SOLUTION_NAMES.iter().any(|name| key.eq_ignore_ascii_case(name));
            let mut inner: Vec<&RawValue> =
                object.iter().filter(|(key, _)| !is_solution(key)).map(|(_, &value)| value).collect();
            inner.retain(|value| {
                value.get().starts_with('{')
                    || (wanted.is_none() && may_hold_cells(value))
                    || value.get().starts_with('[') && value.get().contains('{')
            });
            inner.sort_by_key(|value| value.get().as_ptr());
            return inner.into_iter().for_each(|value| self.search(value));
        };
        let stated = member("box").and_then(|value| value.get().trim_matches('"').parse::<Shape>().ok());
        let (hinted, before) = (self.decoder.hints.shape, self.out.len());
        self.decoder.hints.shape = hinted.or(stated);
        self.search(puzzle);
        let solution =
            SOLUTION_NAMES.iter().find_map(|name| member(name)).filter(|_| self.decoder.hints.solutions);
        let solution = solution.and_then(|value| self.grid(value));
        if let [Ok(entry)] = &mut self.out[before..] {
            entry.solution = solution.map(Box::new);
        }
        self.decoder.hints.shape = hinted;
    }

    /// The puzzle, if the value is meant as one: a line, a list of cells, or a list of rows.
    fn grid(&mut self, value: &'a RawValue) -> Option<Item> {
        let whole = self.token(value);
        if whole.text.len() > crate::LONGEST_LINE {
            return is_scalar(value).then(|| Err(whole.place.error("this is too long to be a puzzle")));
        }
        if is_scalar(value) {
            return Some(record::read_pair(whole, None, self.decoder));
        }
        let elements = list(value).filter(|elements| !elements.is_empty())?;
        if elements.iter().all(|element| is_scalar(element) && element.get().len() <= 4) {
            let cells: Vec<Token> = elements.into_iter().map(|cell| self.token(cell)).collect();
            return Some(self.decoder.decode(&cells, whole.place));
        }
        let side = elements.len();
        let mut rows = Vec::new();
        for element in elements.into_iter().take(Shape::MAX_SIDE + 1) {
            let row = self.token(element);
            rows.push((
                row.place,
                match list(element) {
                    Some(cells) if cells.iter().all(|cell| is_scalar(cell)) => {
                        cells.into_iter().map(|cell| self.token(cell)).collect()
                    }
                    None if is_scalar(element) => row::cells(row),
                    _ => return None,
                },
            ));
        }
        // Otherwise they are whole puzzles: longer than any row, or small ones with no digit above their side.
        let is_puzzle = |cells: &[Token]| {
            let is_small = matches!(cells.len(), 16 | 36 | 64)
                && cells.iter().all(|cell| cell.code() <= Some(cells.len().isqrt()));
            cells.len() > Shape::MAX_SIDE || is_small
        };
        let puzzles = rows.iter().filter(|(_, cells)| is_puzzle(cells)).count();
        if side > Shape::MAX_SIDE
            || puzzles == rows.len()
            || (puzzles > 0 && rows.iter().any(|(_, cells)| cells.len().abs_diff(side) > 2))
        {
            return None;
        }
        Some(match rows.iter().find(|(_, cells)| cells.len() != side) {
            Some((place, cells)) => {
                Err(place.error(format!("this row has {} cells, in a grid of {side} rows", cells.len())))
            }
            None => self
                .decoder
                .decode(&rows.into_iter().flat_map(|(_, cells)| cells).collect::<Vec<_>>(), whole.place),
        })
    }
}

/// Whether a value under an unknown key is mostly digits and blanks, and not a title or a list of tags.
fn may_hold_cells(value: &RawValue) -> bool {
    let count = |wanted: fn(char) -> bool| value.get().chars().filter(|&c| wanted(c)).count();
    let plain = count(crate::cells::is_plain);
    plain >= 36 && plain > count(char::is_alphabetic)
}
