//! The answer to grade, among the columns of a row or the keys of an object.
//!
//! ```text
//! puzzle,solution,prediction
//! 1.....2..3.....4,1243342143122134,I give up
//! ```
//!
//! To grade the known solution in place of the prediction would call every row right, so nothing is guessed.

use crate::output::Output;
use crate::syntax::fields;
use crate::token::{Token, excerpt};
use crate::{ReadError, names};

/// A field under its name, which is empty where there is no header.
#[derive(Clone, Copy)]
pub(super) struct Column<'a> {
    pub(super) name: &'a str,
    pub(super) value: Token<'a>,
}

/// Gives the puzzle that was just read its answer. The `usual` field serves if no column looks like one.
pub(super) fn read(columns: &[Column], puzzle: Token, usual: Option<Token>, output: &mut Output) {
    let usual = usual.filter(|_| output.hints().answers.is_none());
    let chosen = choose(columns, puzzle, output).map(|column| column.value);
    let is_refused =
        output.draft().is_some_and(|entry| entry.solution().is_some_and(|solution| solution.is_err()));
    if let Some(answer) = chosen.or(usual).filter(|_| !is_refused) {
        output.push_solution(&fields::cells(answer), answer.place);
    }
}

/// The column that answers the puzzle that was just read. If the choice fails, its solution says why.
pub(super) fn choose<'a>(columns: &[Column<'a>], puzzle: Token, output: &mut Output) -> Option<Column<'a>> {
    let side = output.draft()?.puzzle.shape().side();
    let choice = match &output.hints().answers {
        Some(wanted) => {
            let by_name = columns.iter().find(|column| column.name.eq_ignore_ascii_case(wanted));
            let by_number = || columns.get(wanted.parse::<usize>().ok()?.checked_sub(1)?);
            let missing =
                || puzzle.place.no_answer(format!("this puzzle has no `{}` (--answers)", excerpt(wanted)));
            by_name.or_else(by_number).copied().map(Some).ok_or_else(missing)
        }
        None => {
            let others = columns
                .iter()
                .filter(|column| column.value.place != puzzle.place && !names::is_no_answer(column.name));
            sole(&others.copied().collect::<Vec<_>>(), Some(side))
        }
    };
    choice.unwrap_or_else(|error| {
        output.set_solution(Err(error));
        None
    })
}

/// The one column that may be the answer, by its name or by a filled grid of this `side`. Several end the reading.
pub(super) fn sole<'a>(columns: &[Column<'a>], side: Option<usize>) -> Result<Option<Column<'a>>, ReadError> {
    let may_be_answer = |column: &&Column| {
        let is_named =
            names::may_name_answers(column.name) && !names::is_tally(column.name, column.value.text.trim());
        is_named
            || side.is_some_and(|side| {
                fields::holds_filled_grid(column.value, side) || holds_attempt(column.value, side)
            })
    };
    let mut candidates = columns.iter().filter(may_be_answer);
    match (candidates.next(), candidates.next()) {
        (Some(first), Some(second)) => {
            let which = match (first.name, second.name) {
                ("", _) | (_, "") => "two fields".into(),
                (first, second) => format!("both `{}` and `{}`", excerpt(first), excerpt(second)),
            };
            Err(second
                .value
                .place
                .doubt_of_answers(format!("{which} may be the answers: name those to check with --answers")))
        }
        (only, _) => Ok(only.copied()),
    }
}

/// Whether it has a run of digits that misses a full grid by less than a row. Below side 6, any number might.
fn holds_attempt(field: Token, side: usize) -> bool {
    let mut runs = field.text.split(|c: char| !matches!(c, '1'..='9'));
    side >= 6 && runs.any(|run| run.len().abs_diff(side * side) < side)
}

/// The error for a table that lacks the column of `--answers`.
pub(super) fn check_named(names: &[String], row: Token, output: &Output) -> Result<(), ReadError> {
    let is_there = |wanted: &&String| {
        wanted.parse::<usize>().is_ok() || names.iter().any(|name| name.eq_ignore_ascii_case(wanted))
    };
    match output.hints().answers.as_ref().filter(|wanted| !is_there(wanted)) {
        Some(wanted) => Err(row
            .place
            .doubt_of_answers(format!("the table has no column `{}` (--answers)", excerpt(wanted)))),
        None => Ok(()),
    }
}
