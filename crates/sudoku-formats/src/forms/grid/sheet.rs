//! Grids in a spreadsheet, with empty rows and columns around them.
//!
//! ```text
//! ,,,,,
//! ,1,,,,
//! ,,,2,,
//! ,,3,,,
//! ,,,,4,
//! ```

use sudoku_core::Shape;

use super::lines::Row;
use crate::syntax::row::NARROWEST;

pub(super) fn is_empty(row: &Row) -> bool {
    row.cells.iter().all(|cell| cell.text.is_empty())
}

/// The rows, less the empty ones around them and the empty columns on their right.
pub(super) fn without_margins<'a>(rows: &[Row<'a>]) -> Vec<Row<'a>> {
    let width = rows.iter().map(filled_width).max().unwrap_or(0);
    let first = rows.iter().position(|row| !is_empty(row)).unwrap_or(0);
    let end = rows.iter().rposition(|row| !is_empty(row)).map_or(0, |last| last + 1);
    let narrowed =
        |row: &Row<'a>| Row { cells: row.cells.iter().copied().take(width).collect(), ..row.clone() };
    let are_even = rows.iter().all(|row| row.cells.len() == rows[0].cells.len());
    if are_even { rows[first..end].iter().map(narrowed).collect() } else { Vec::new() }
}

/// The number of cells up to the last that is not empty.
fn filled_width(row: &Row) -> usize {
    row.cells.iter().rposition(|cell| !cell.text.is_empty()).map_or(0, |last| last + 1)
}

/// The whole grids that these rows make, once any empty rows and columns that are only margins are left out.
pub(super) fn grids<'a>(rows: &[Row<'a>], width: usize) -> Option<Vec<Vec<Row<'a>>>> {
    let indent = |row: &Row| row.cells.iter().take_while(|cell| cell.text.is_empty()).count();
    let left = rows.iter().map(indent).min()?;
    let right = width.saturating_sub(rows.iter().map(filled_width).max()?);
    if left + right >= width && rows.len() != width {
        return None;
    }
    // Empty columns may be blanks, so as few as possible are dropped: from the right, unless all must go.
    let highest = rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.code()).max().unwrap_or(0);
    let narrower =
        (1..=right).map(|dropped| (0, width - dropped)).chain([(left, width.saturating_sub(left + right))]);
    let narrower = narrower.filter(|&(_, side)| Shape::from_side(side).is_ok() && highest <= side);
    // Where the blank is `0`, an empty column cannot be part of the grid.
    let zeros = rows.iter().flat_map(|row| &row.cells).filter(|cell| cell.text == "0").count();
    let is_possible = |&(_, side): &(usize, usize)| zeros <= rows.len() || side + left + right == width;
    [(0, width)].into_iter().chain(narrower).filter(is_possible).find_map(|(skipped, side)| {
        let mut rows = without_empty_rows(rows, side)?;
        for row in &mut rows {
            // A row of another width is left as it is, to be reported.
            if row.cells.len() == width {
                row.cells = row.cells[skipped..skipped + side].to_vec();
            } else if side != width {
                return None;
            }
        }
        Some(rows.chunks(side).map(<[Row]>::to_vec).collect())
    })
}

/// The rows, by the first reading of the empty ones that makes whole grids.
fn without_empty_rows<'a>(rows: &[Row<'a>], side: usize) -> Option<Vec<Row<'a>>> {
    let filled = || rows.iter().filter(|row| !is_empty(row)).cloned().collect();
    let count = rows.iter().filter(|row| !is_empty(row)).count();
    let is_whole = |count: usize| count > 0 && count.is_multiple_of(side);
    // One extra row, with an empty one at both ends, could be either.
    let is_in_doubt = rows.len() == side + 1 && is_empty(&rows[0]);
    let is_parted = rows.iter().skip(side).step_by(side + 1).all(is_empty) && !is_in_doubt;
    if side < NARROWEST {
        None
    } else if count == side
        && rows.iter().skip_while(|row| is_empty(row)).take(side).all(|row| !is_empty(row))
    {
        Some(filled())
    } else if is_parted && is_whole(rows.len() - rows.len() / (side + 1)) {
        Some(rows.chunks(side + 1).flat_map(|grid| grid.iter().take(side)).cloned().collect())
    } else if is_whole(rows.len()) {
        Some(rows.to_vec())
    } else {
        // Empty rows may part the bands, but one inside a band is a row of blanks.
        let runs = || rows.split(is_empty).filter(|run| !run.is_empty()).map(<[Row]>::len);
        let is_even = runs().min() == runs().max();
        (is_whole(count) && is_even).then(filled)
    }
}
