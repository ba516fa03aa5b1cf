//! A grid whose blanks are spaces, so that only its position tells a digit's column.
//!
//! ```text
//! | 1   |     |
//! |     | 2   |
//! |   3 |     |
//! |     |   4 |
//! ```

use sudoku_core::Shape;

use super::lines::{Line, Row};
use crate::classify::Kind;
use crate::syntax::row::{self, is_bar};
use crate::token::Token;

/// Whether the text has no written blank and no delimiter.
pub(super) fn has_only_digits(text: &str) -> bool {
    text.chars().all(|c| c == ' ' || is_bar(c) || (c.is_ascii_alphanumeric() && c != '0'))
}

/// The grid that the lines start with, if it is of this form. Its rows must be equally long.
pub(super) fn grid(lines: &[Line]) -> Option<Vec<Row<'_>>> {
    let lines = &lines[lines.iter().position(|line| !line.text.is_empty() && line.kind != Kind::Frame)?..];
    let is_spaced =
        |line: &&Line| !line.text.is_empty() && (line.kind == Kind::Frame || has_only_digits(&line.text));
    let lines = &lines[..lines.iter().take(3 * Shape::MAX_SIDE).take_while(is_spaced).count()];
    let texts: Vec<&Line> = lines.iter().filter(|line| line.kind != Kind::Frame).collect();
    let side = texts.len();
    Shape::from_side(side).ok()?;
    let is_framed = texts.iter().all(|line| line.text.trim_start().starts_with(is_bar));
    let layout = |line: &Line| -> Vec<usize> {
        parts(line.token(), is_framed).iter().map(|part| part.text.len()).collect()
    };
    let widths = layout(texts[0]);
    let is_read_otherwise = texts.iter().all(|line| row::cells(line.token()).len() == side);
    if widths.is_empty()
        || !side.is_multiple_of(widths.len())
        || is_read_otherwise
        || texts.iter().any(|line| layout(line) != widths)
    {
        return None;
    }
    let per_part = side / widths.len();
    // Each cell takes as many columns, and a part may have one more or one fewer for its margins.
    let stride = ((2 * widths.iter().max()? + per_part) / (2 * per_part)).max(1);
    let margin_allowed = usize::from(stride > 1 || widths.len() > 1);
    if widths.iter().any(|width| width.abs_diff(stride * per_part) > margin_allowed) {
        return None;
    }
    let mut rows: Vec<Row> = Vec::new();
    let mut has_frame_above = false;
    for line in lines {
        if line.kind == Kind::Frame {
            has_frame_above = true;
            continue;
        }
        let cells = parts(line.token(), is_framed).into_iter().map(|part| cells(part, per_part, stride));
        let cells = cells.collect::<Option<Vec<_>>>()?.concat();
        rows.push(Row {
            line: line.token(),
            cells,
            has_frame_above: std::mem::take(&mut has_frame_above),
            blank_lines_above: 0,
        });
    }
    // Columns that are blank throughout are only the spaces between the numbers of something else.
    let is_ragged = rows.iter().any(|row| {
        row.cells.iter().zip(&rows[0].cells).any(|(own, top)| own.text.is_empty() != top.text.is_empty())
    });
    is_ragged.then_some(rows)
}

/// What stands between the bars.
fn parts(row: Token, is_framed: bool) -> Vec<Token> {
    if !is_framed {
        return row.split(is_bar).collect();
    }
    let parts: Vec<Token> = row.split(is_bar).collect();
    parts[1..parts.len() - 1].to_vec()
}

fn cells(part: Token, count: usize, stride: usize) -> Option<Vec<Token>> {
    let blank = |index: usize| {
        part.slice((index * stride).min(part.text.len()), (index * stride).min(part.text.len()))
    };
    let mut cells: Vec<Token> = (0..count).map(blank).collect();
    for (position, symbol) in part.characters().enumerate().filter(|(_, symbol)| symbol.text != " ") {
        *cells.get_mut(position / stride).filter(|cell| cell.text.is_empty())? = symbol;
    }
    Some(cells)
}
