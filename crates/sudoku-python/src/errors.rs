//! The kit's errors as the package's exceptions.

use std::fmt::Display;
use std::time::Duration;

use pyo3::prelude::*;
use sudoku_kit::generate::Failure;
use sudoku_kit::{Error, ErrorKind};

pyo3::import_exception!(sudoku_lab._errors, Invalid);
pyo3::import_exception!(sudoku_lab._errors, Unsupported);
pyo3::import_exception!(sudoku_lab._errors, Unknown);

pub fn raise(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Invalid => invalid(error),
        ErrorKind::Failed => unknown(error),
        _ => Unsupported::new_err(error.to_string()),
    }
}

pub fn failed(failure: Failure) -> PyErr {
    match failure {
        Failure::Error(error) => raise(error),
        Failure::Unsolvable => invalid(failure),
        _ => unknown(failure),
    }
}

pub fn invalid(cause: impl Display) -> PyErr {
    Invalid::new_err(cause.to_string())
}

pub fn unknown(cause: impl Display) -> PyErr {
    Unknown::new_err(cause.to_string())
}

/// Reads a name, such as a technique's.
pub fn parse<T: std::str::FromStr<Err: Display>>(name: &str) -> PyResult<T> {
    name.parse().map_err(invalid)
}

pub fn duration(seconds: f64) -> PyResult<Duration> {
    let time = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
    time.ok_or_else(|| {
        invalid(format!("a time must be a finite number of seconds above zero, not {seconds}"))
    })
}
