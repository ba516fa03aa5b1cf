//! Finds where a [picture](crate::boards::picture) of overlapping grids ends.

use super::Wait;
use super::heading::is_header;
use super::lines::Row;
use crate::boards::answer::characters;
use crate::boards::picture::{self, MOST_COLUMNS, Picture, may_be_width};
use crate::output::Output;
use crate::syntax::row::{NARROWEST, is_delimiter};
use crate::token::Token;

/// The first grid meets the next within so many rows, and one of those is the longer for it.
const ROWS_TO_SHOW_GAP: usize = 17;

/// If the rows start with a picture, reads it and says how many that took. None are taken if more must come first.
pub(super) fn read_first(
    rows: &[Row],
    wait: Wait,
    ends_with_blank: bool,
    output: &mut Output,
) -> Option<usize> {
    let widths = || rows.iter().map(|row| row.cells.len()).take_while(|&width| width >= NARROWEST);
    let width = widths().next()?;
    let is_ragged = widths().take(ROWS_TO_SHOW_GAP).any(|other| other.abs_diff(width) > 1);
    if !is_ragged && !may_be_width(width) || are_whole_puzzles(rows) {
        return None;
    }
    let length = widths().take(MOST_COLUMNS).count();
    // The top of a samurai is a sound layout too, so only a blank line or the end shows that no row is to come.
    let has_bands = rows[1..length].iter().any(|row| row.blank_lines_above > 0);
    if wait == Wait::ForMissingRows && is_ragged && length == rows.len() && (has_bands || !ends_with_blank) {
        return Some(0);
    }
    let may_end_at = |&end: &usize| {
        end == length
            || rows[end].blank_lines_above > 0
            || rows[end].cells.len() < width
                && rows[end].line.text.trim().contains(' ')
                && is_header(&rows[end..])
    };
    let (end, item) = (NARROWEST..=length).rev().filter(may_end_at).find_map(|end| {
        let item = picture_of(&rows[..end])?.read(output.hints())?;
        Some((end, item))
    })?;
    output.push_picture(item);
    Some(end)
}

/// Whether the first rows are small puzzles of mixed sizes, a line each.
fn are_whole_puzzles(rows: &[Row]) -> bool {
    rows.iter().take(ROWS_TO_SHOW_GAP).all(|row| matches!(row.cells.len(), 16 | 25 | 36 | 49 | 64))
}

fn picture_of<'a>(rows: &[Row<'a>]) -> Option<Picture<'a>> {
    let is_even = rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
    let has_fields = is_even || rows.iter().all(|row| row.line.text.contains(is_delimiter));
    let cells = |row: &Row<'a>| match (is_even, has_fields) {
        (true, _) => row.cells.clone(),
        // A row has lost the empty fields at its ends, which here are gaps.
        (false, true) => row.line.split(is_delimiter).map(Token::bare).collect(),
        (false, false) => characters(row.line),
    };
    let rows: Vec<picture::Row> = rows.iter().map(|row| (row.line.place, cells(row))).collect();
    if has_fields { Picture::of_fields(&rows) } else { Picture::of_positions(&rows) }
}
