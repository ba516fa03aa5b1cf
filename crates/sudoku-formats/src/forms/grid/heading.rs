//! Lines above a grid that are no rows of it: a label, a count, or its side and boxes.

use super::lines::Row;
use crate::output::Output;
use crate::syntax::header::{self, Header};
use crate::syntax::row::{self, NARROWEST};

/// Whether the first of these is a header: it is a label or a few numbers, and no row like it follows.
pub(super) fn is_header(rows: &[Row]) -> bool {
    let width = rows[0].cells.len();
    let Some(numbers) = header::numbers(rows[0].line.text) else {
        let is_label = width < NARROWEST && rows.get(1).is_some_and(|next| next.cells.len() > width + 2);
        return is_label && rows[0].line.text.len() <= NARROWEST;
    };
    let has_words = rows[0].line.text.contains(|c: char| c.is_alphabetic() && c != 'x');
    let is_unlike_next = || match rows.get(1) {
        Some(next) => next.cells.len() > width + 2 && !rows[0].line.text.contains(row::is_delimiter),
        None => width < 9 && (numbers.len() > 1 || !rows[0].line.text.starts_with('0')),
    };
    // Where blanks are spaces, a sparse row is as long as the next.
    let is_sparse_row = rows[0].line.text.contains("  ")
        && rows.get(1).is_some_and(|next| next.line.text.len() == rows[0].line.text.len());
    !is_sparse_row && (width < NARROWEST || has_words || is_unlike_next())
}

pub(super) fn read_header(rows: &[Row], is_last: bool, output: &mut Output) {
    /// A count, a side, and a box's height and width.
    const MOST: usize = 4;
    let lines: Vec<Vec<usize>> = rows.iter().filter_map(|row| header::numbers(row.line.text)).collect();
    let start = rows[0].line.place;
    if lines.len() > MOST {
        let cause = match lines[MOST].len() {
            3 => {
                "these look like triples of row, column and digit, which are not read: write the puzzle as a grid"
            }
            _ => "these lines of numbers make no grid: write a row, or a whole puzzle, on each line",
        };
        return output.push(Err(start.error(cause)));
    }
    let header = Header::new(lines, start);
    if is_last && !output.is_empty() && !header.states_boxes() {
        // Among one-line puzzles, these are the stumps of others.
        for row in rows {
            output.push_line(&row.cells, row.line.place, None);
        }
    } else if header.states_boxes()
        || rows.len() > 1
        || !output.decoder.header.as_ref().is_some_and(Header::states_boxes)
    {
        output.decoder.header = Some(header);
    }
}
