//! The values of a JSON text as tokens, which know their places.

use std::collections::BTreeMap;

use serde_json::value::RawValue;
use sudoku_core::Shape;

use crate::forms::literal::{self, List};
use crate::syntax::fields;
use crate::token::{Place, Token};

pub(super) type Object<'a> = BTreeMap<String, &'a RawValue>;

pub(super) struct Source<'a> {
    text: &'a str,
    /// The last offset whose place was worked out, so that places cost linear time in all.
    seen: (usize, Place),
}

impl<'a> Source<'a> {
    pub(super) fn new(text: &'a str, start: Place) -> Source<'a> {
        Source { text, seen: (0, start) }
    }

    pub(super) fn token(&mut self, value: &'a RawValue) -> Token<'a> {
        let offset = value.get().as_ptr().addr() - self.text.as_ptr().addr();
        let (known, place) = self.seen;
        let place = if offset >= known {
            place.after(&self.text[known..offset])
        } else {
            let between = &self.text[offset..known];
            match between.matches('\n').count() {
                0 => Place { column: place.column.saturating_sub(between.chars().count()).max(1), ..place },
                lines => Place::start_of(place.line - lines)
                    .after(self.text[..offset].rsplit('\n').next().unwrap_or_default()),
            }
        };
        self.seen = (offset, place);
        Token { text: value.get(), place }.trim(|c| c == '"')
    }

    /// The value as rows of cells, or as one list of all of them.
    pub(super) fn lists(&mut self, value: &'a RawValue) -> Option<Vec<List<'a>>> {
        const LONGEST_CELL: usize = 4;
        let whole = self.token(value);
        if is_scalar(value) {
            return Some(vec![(whole.place, fields::cells(whole))]);
        }
        let elements = list(value).filter(|elements| !elements.is_empty())?;
        if elements.iter().all(|element| is_scalar(element) && element.get().len() <= LONGEST_CELL) {
            return Some(vec![(whole.place, elements.into_iter().map(|cell| self.token(cell)).collect())]);
        } else if elements.len() > Shape::MAX_SIDE {
            return None;
        }
        let mut rows = Vec::new();
        for element in elements {
            let row = self.token(element);
            let cells = match list(element) {
                Some(cells) if cells.iter().all(|cell| is_scalar(cell)) => {
                    cells.into_iter().map(|cell| self.token(cell)).collect()
                }
                None if is_scalar(element) => literal::cells_of_string(row),
                _ => return None,
            };
            rows.push((row.place, cells));
        }
        Some(rows)
    }
}

pub(super) fn list(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

pub(super) fn is_scalar(value: &RawValue) -> bool {
    !value.get().starts_with(['[', '{'])
}

pub(super) fn member<'a>(object: &Object<'a>, name: &str) -> Option<&'a RawValue> {
    object.iter().find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, &value)| value)
}

/// The error without the place that it gives, which is not the file's.
pub(super) fn cause(error: &serde_json::Error) -> String {
    error.to_string().split(" at line ").next().unwrap_or_default().replace(char::is_control, "?")
}
