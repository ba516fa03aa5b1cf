//! JSON, and the Python that looks like it: lists of rows or cells, strings, and objects that hold them.
//!
//! ```text
//! {"puzzle": "1.....2..3.....4", "shape": "2x2", "solution": "1243342143122134"}
//! {"givens": {"shape": "2x2", "cells": [1, 0, 0, ...]}, "pencilmarks": null}
//! ```

mod objects;
mod python;
mod source;
mod walk;

use serde_json::value::RawValue;

use source::{Source, cause};

use crate::output::Output;
use crate::syntax::brackets;
use crate::token::{Place, Token, is_plain};
use crate::{ReadError, names};

/// Reads the puzzles in a document. If it is not JSON nothing is read, and the error is `Some` if it was
/// meant to be.
pub(super) fn read(document: Token, output: &mut Output) -> Result<(), Option<ReadError>> {
    let declaration = brackets::declaration(document.text);
    let value = document.slice(declaration.len(), document.text.len());
    if names::looks_like_rules(declaration) || declaration.contains('\n') {
        return Err(None);
    }
    let text = python::to_json(value.text);
    let values =
        serde_json::Deserializer::from_str(&text).into_iter::<&RawValue>().collect::<Result<Vec<_>, _>>();
    let values = values.map_err(|error| {
        let has_keys = text.contains("\":") || text.contains("\" :");
        (has_keys || declaration.trim().is_empty() && !text.contains([']', '}']))
            .then(|| syntax_error(&error, value))
    })?;
    // In `int grid[9] = ...` or `print([1, 2])`, a list is no value of its own.
    let is_code = !declaration.trim().is_empty()
        && !text.starts_with('{')
        && (values.len() > 1 || text.matches(is_plain).count() < 16 || value.text.starts_with('('));
    if is_code {
        return Err(None);
    }
    output.title(declaration);
    walk::read(&values, Source::new(&text, value.place), output);
    Ok(())
}

fn syntax_error(error: &serde_json::Error, value: Token) -> ReadError {
    let lines_down = error.line().saturating_sub(1).min(value.text.trim_end().matches('\n').count());
    let indent = if lines_down == 0 { value.place.column - 1 } else { 0 };
    let place = Place { line: value.place.line + lines_down, column: indent + error.column().max(1) };
    place.error(format!("bad JSON: {}", cause(error)))
}
