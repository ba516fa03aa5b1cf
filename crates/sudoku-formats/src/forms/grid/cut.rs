//! Cuts a run of rows into grids.

use sudoku_core::Shape;

use super::heading::{is_header, read_header};
use super::lines::Row;
use super::{frame, labels, sheet, spaced};
use crate::output::Output;
use crate::syntax::row::{self, NARROWEST};
use crate::syntax::small::shows_small_puzzles;
use crate::token::Token;

/// Whether more rows may follow.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Wait {
    /// No: something else has begun.
    No,
    /// The input has paused. Its writer may be waiting for an answer, so whole grids are read.
    ForMissingRows,
    /// More is at hand, so only rows far from the end are read.
    ForRecentRows,
}

/// Reads what the rows start with, and says how many that took. None are taken if more must come first.
pub(super) fn read_first(rows: &[Row], wait: Wait, output: &mut Output) -> usize {
    let headers = (0..rows.len()).take_while(|&index| is_header(&rows[index..])).count();
    if headers > 0 {
        let is_last = headers == rows.len();
        if is_last && wait == Wait::ForMissingRows {
            return 0;
        }
        read_header(&rows[..headers], is_last, output);
        return headers;
    }
    let width = usual_width(rows);
    if are_small_puzzles(rows, width, output) {
        output.push_line(&rows[0].cells, rows[0].line.place, None);
        return 1;
    }
    let mut group = first_group(rows, width);
    let may_go_on = group.len() == rows.len() && wait != Wait::No;
    let mut doubt = None;
    let mut spacers = 0;
    if may_go_on && wait == Wait::ForRecentRows && group.len() > 3 * width && width >= NARROWEST {
        // A run with no end in sight is taken a grid at a time.
        spacers = usize::from(sheet::is_empty(&group[width]) && sheet::is_empty(&group[2 * width + 1]));
        group = &group[..width];
        doubt = Some("the givens clash, and no line parts the grids: a row above may be missing or extra");
    }
    if labels::are_suspected(group) {
        doubt = Some("the givens clash: if the numbers along the edge are labels, a row is missing or extra");
    }
    let labelled = labels::strip(group).or_else(|| labels::strip(&sheet::without_margins(group)));
    match labelled.map(|grid| vec![grid]).or_else(|| sheet::grids(group, width)) {
        Some(grids) => {
            for grid in grids {
                push_grid(&grid, doubt, output);
            }
        }
        None if may_go_on && wait == Wait::ForMissingRows => return 0,
        None => push_broken(group, width, output),
    }
    group.len() + spacers
}

/// The most common width among the first rows, and of equally common ones the first.
fn usual_width(rows: &[Row]) -> usize {
    let run = 1 + rows[1..].iter().take_while(|row| row.blank_lines_above == 0).take(4).count();
    let widths: Vec<usize> = rows.iter().take(run.max(3)).map(|row| row.cells.len()).collect();
    let share = |width: &&usize| widths.iter().filter(|other| other == width).count();
    widths.iter().rev().max_by_key(share).copied().unwrap_or_default()
}

/// Whether lines whose length is a square are each a small puzzle, and not the rows of a large one.
fn are_small_puzzles(rows: &[Row], width: usize, output: &Output) -> bool {
    if !matches!(width, 16 | 25 | 36 | 49 | 64) {
        return false;
    }
    let is_alike = |row: &&Row| row.cells.len().abs_diff(width) <= 2;
    let rows: Vec<&Row> = rows.iter().take(width + 1).take_while(is_alike).collect();
    if rows.iter().skip(1).any(|row| row.has_frame_above) && rows[0].line.text.contains(row::is_bar) {
        return false;
    }
    let lines: Vec<&[Token]> = rows.iter().take(width).map(|row| &row.cells[..]).collect();
    if let Some(are_small) = shows_small_puzzles(&lines, width) {
        return are_small;
    }
    // The symbols fit both readings. Only a grid without boxes has the side 5 or 7.
    if matches!(width, 25 | 49) {
        return output.hints().is_latin();
    }
    let is_stated =
        output.decoder.header.as_ref().is_some_and(|header| header.is_fresh() && header.mentions(width));
    let is_spread = rows.first().is_some_and(|row| row.line.text.trim().len() >= 2 * width - 1);
    match output.hints().shape {
        Some(shape) => shape.side() != width,
        None => rows.len() != width || !(is_stated || is_spread),
    }
}

/// The rows of the first grid, or of the first few if no line parts them.
fn first_group<'a, 'b>(rows: &'a [Row<'b>], side: usize) -> &'a [Row<'b>] {
    // In a double-spaced grid, one blank line parts nothing.
    let mut gaps: Vec<usize> = rows.iter().take(side).skip(1).map(|row| row.blank_lines_above).collect();
    gaps.sort_unstable();
    let spacing = if gaps.len() < 3 { 0 } else { gaps[(gaps.len() - 1) / 2] };
    let is_cut_off =
        |taken: usize| taken + 1 >= side && rows[taken].cells.len() + 2 < side && is_header(&rows[taken..]);
    let mut taken = 0;
    // Runs of rows are joined while that brings their number nearer to the side.
    for run in rows.chunk_by(|_, next| next.blank_lines_above <= spacing) {
        let is_under_labels = taken == 1 && labels::count_along(&rows[0]).is_some();
        if taken > 0 && !is_under_labels && (run.len() >= side || 2 * taken + run.len() >= 2 * side) {
            break;
        }
        if let Some(end) = (taken.max(1)..taken + run.len()).find(|&index| is_cut_off(index)) {
            return &rows[..end];
        }
        taken += run.len();
    }
    &rows[..taken]
}

/// Adds a grid. With a `doubt` about how its rows were cut out, givens that clash are that error.
pub(super) fn push_grid(rows: &[Row], doubt: Option<&str>, output: &mut Output) {
    let side = rows.len();
    let start = rows[0].line.place;
    if let Some(row) = rows.iter().find(|row| row.cells.len() != side) {
        let place = row.cells.get(side).or(row.cells.last()).map_or(row.line.place, |cell| cell.place);
        return output.push(Err(place.error(format!("this row has {} cells, not {side}", row.cells.len()))));
    }
    let cells: Vec<Token> = rows.iter().flat_map(|row| row.cells.iter().copied()).collect();
    match if output.hints().is_latin() { Ok(None) } else { frame::boxes(rows) } {
        Ok(stated) => output.push_doubted_grid(&cells, start, stated, doubt),
        Err(error) => output.push(Err(error)),
    }
}

/// Adds an error for each puzzle that these rows were meant to be.
fn push_broken(rows: &[Row], side: usize, output: &mut Output) {
    let count = rows.len();
    if rows.iter().all(sheet::is_empty) {
        return;
    }
    // Too few rows to be a grid are so many one-line puzzles.
    let fewest = if Shape::from_side(side).is_ok() { side.div_ceil(3) } else { side.div_ceil(2) };
    if side < NARROWEST || count < fewest {
        for row in rows {
            output.push_line(&row.cells, row.line.place, None);
        }
        return;
    }
    let cause = if rows.iter().all(|row| spaced::has_only_digits(row.line.text))
        && rows.iter().filter(|row| row.cells.len() != side).count() > 1
    {
        "these rows differ in length; if their blanks are spaces, those at the ends are lost: write . for a blank".into()
    } else {
        format!("{count} rows of {side} cells make no whole grid: a row is missing or extra")
    };
    for grid in 0..((count + side / 2) / side).max(1) {
        output.push(Err(rows[(grid * side).min(count - 1)].line.place.error(&cause)));
    }
}
