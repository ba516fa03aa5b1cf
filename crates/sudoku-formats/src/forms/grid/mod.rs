//! A puzzle with a row on each line.
//!
//! ```text
//! 1 . | . .
//! . . | 2 .
//! ----+----
//! . 3 | . .
//! . . | . 4
//! ```
//!
//! Rows are held until something shows where they end. Only then are they cut into grids, so that a
//! missing or extra row spoils its own grid and does not shift the next.

mod cut;
mod frame;
mod heading;
mod labels;
mod lines;
mod overlap;
mod sheet;
mod spaced;

use sudoku_core::Shape;

pub(crate) use cut::Wait;
use cut::{push_grid, read_first};
use lines::{Line, rows_of};

use crate::classify::Kind;
use crate::output::Output;
use crate::syntax::row;
use crate::token::Token;

/// Past this many lines, the grids among them are read, so that memory stays bounded.
const MOST_LINES: usize = 4096;
/// Likewise for their bytes.
const MOST_BYTES: usize = 4 << 20;

/// The lines that wait to become grids.
#[derive(Debug, Default)]
pub(crate) struct Rows {
    lines: Vec<Line>,
    bytes: usize,
}

impl Rows {
    pub(crate) fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub(crate) fn push(&mut self, line: Token, kind: Kind, output: &mut Output) {
        if kind == Kind::Row && line.text.len() > Shape::MAX_SIDE {
            let cells = row::cells(line);
            // No grid is so wide, even with labels. This is a whole puzzle, or a spreadsheet's empty line.
            if cells.len() > Shape::MAX_SIDE + 2 {
                self.read(Wait::No, output);
                if cells.iter().any(|cell| !cell.text.is_empty()) {
                    output.push_line(&cells, line.place, None);
                }
                return;
            }
        }
        if line.text.is_empty() && self.is_empty() {
            return;
        }
        self.bytes += line.text.len();
        self.lines.push(Line { text: line.text.into(), number: line.place.line, kind });
        if self.lines.len() > MOST_LINES {
            self.read(Wait::ForRecentRows, output);
        }
        if self.lines.len() > MOST_LINES || self.bytes > MOST_BYTES {
            self.read(Wait::No, output);
        }
    }

    /// Reads the grids among the lines, and keeps those that `wait` says may yet be continued.
    pub(crate) fn read(&mut self, wait: Wait, output: &mut Output) {
        let rows = rows_of(&self.lines);
        let mut rest = &rows[..];
        let mut first_line = 0;
        let ends_with_blank = self.lines.last().is_some_and(|line| line.kind == Kind::Blank);
        while !rest.is_empty()
            && (wait != Wait::ForRecentRows || self.lines.len() - first_line > MOST_LINES / 2)
        {
            let used = match spaced::grid(&self.lines[first_line..]) {
                Some(grid) => {
                    push_grid(&grid, None, output);
                    let last = grid.last().map_or(0, |row| row.line.place.line);
                    first_line = self.lines.partition_point(|line| line.number <= last);
                    rest = &rest[rest.partition_point(|row| row.line.place.line <= last)..];
                    continue;
                }
                None => overlap::read_first(rest, wait, ends_with_blank, output)
                    .unwrap_or_else(|| read_first(rest, wait, output)),
            };
            let Some(last) = rest[..used].last() else { break };
            first_line = self.lines.partition_point(|line| line.number <= last.line.place.line);
            rest = &rest[used..];
        }
        // Frames and blank lines alone wait for nothing, unless they may prove to be the empty rows of a grid.
        let is_over =
            wait == Wait::No || (rest.is_empty() && (first_line > 0 || wait == Wait::ForRecentRows));
        self.lines.drain(..if is_over { self.lines.len() } else { first_line });
        self.bytes = self.lines.iter().map(|line| line.text.len()).sum();
    }
}
