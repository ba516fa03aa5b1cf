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
const SAMURAI_HEIGHT: usize = 21;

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
    // The top of a samurai is a sound layout too. So only a blank line or the end shows that no row is to come, and
    // where blank lines also part its bands, only a longer gap or a usual size does.
    let widest_gap = |end: usize| rows[1..end].iter().map(|row| row.blank_lines_above).max().unwrap_or(0);
    let may_go_on =
        wait == Wait::ForMissingRows && length == rows.len() && (widest_gap(length) > 0 || !ends_with_blank);
    if may_go_on && is_ragged {
        return Some(0);
    }
    let starts_next = |end: usize| {
        let (next, has_usual_height) = (&rows[end], end.is_multiple_of(SAMURAI_HEIGHT));
        let is_numbers =
            next.cells.len() < width && next.line.text.trim().contains(' ') && is_header(&rows[end..]);
        next.blank_lines_above > widest_gap(end)
            || next.blank_lines_above > 0 && has_usual_height
            || is_numbers
    };
    let mut ends = (NARROWEST..=length).rev().filter(|&end| end == length || starts_next(end));
    let (end, item) = ends.find_map(|end| Some((end, picture_of(&rows[..end])?.read(output.hints())?)))?;
    if may_go_on && end == length {
        return Some(0);
    }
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
