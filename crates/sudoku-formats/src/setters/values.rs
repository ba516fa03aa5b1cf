//! Numbers, lists and texts in a setter's JSON, and the errors for them.

use serde_json::Value;
use sudoku_core::{Error, ErrorKind, Grid, Shape};

use crate::token::excerpt;

pub(super) fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

pub(super) fn unsupported(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Unsupported, message)
}

pub(super) fn unknown_rule(name: &str) -> Error {
    unsupported(format!("the rule `{}` is not supported", excerpt(name)))
}

pub(super) fn expected(what: &str, found: &Value) -> Error {
    let found = found.as_str().map_or_else(|| found.to_string(), String::from);
    invalid(format!("expected {what}, not `{}`", excerpt(&found)))
}

/// A number, which may be written as a string, or `None` if it is left empty.
pub(super) fn number(value: &Value) -> Result<Option<usize>, Error> {
    let number: Option<u32> = match value {
        Value::Null => return Ok(None),
        Value::String(text) if text.trim().is_empty() => return Ok(None),
        Value::String(text) => text.trim().parse().ok(),
        _ => value.as_f64().filter(|&number| f64::from(number as u32) == number).map(|number| number as u32),
    };
    number.map(|number| Some(number as usize)).ok_or_else(|| expected("a whole number", value))
}

pub(super) fn required_number(value: &Value) -> Result<usize, Error> {
    number(value)?.ok_or_else(|| expected("a whole number", value))
}

pub(super) fn list(value: &Value) -> Result<&[Value], Error> {
    value.as_array().map(Vec::as_slice).ok_or_else(|| expected("a list", value))
}

/// The items of a list of at most as many as a variant has cells.
pub(super) fn each<T>(value: &Value, read: impl Fn(&Value) -> Result<T, Error>) -> Result<Vec<T>, Error> {
    let items = list(value)?;
    if items.len() > Shape::MAX_VARIANT_SIDE.pow(2) {
        return Err(unsupported("it lists too many cells"));
    }
    items.iter().map(read).collect()
}

pub(super) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default().trim()
}

pub(super) fn is_nothing(value: &Value) -> bool {
    value.is_null() || *value == false || *value == "" || value.as_array().is_some_and(Vec::is_empty)
}

/// The grid of these values, if every one is a digit.
pub(super) fn full_grid<'a>(shape: Shape, values: impl Iterator<Item = &'a Value>) -> Option<Grid> {
    let digits = values.map(|value| number(value).ok()?.filter(|&digit| digit != 0));
    Grid::from_values(shape, digits.collect::<Option<Vec<_>>>()?).ok()
}
