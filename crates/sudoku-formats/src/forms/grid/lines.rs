//! From the lines of a grid to its rows.

use crate::classify::Kind;
use crate::syntax::row;
use crate::token::{Place, Token};

/// A row, a frame or a blank line.
#[derive(Debug)]
pub(super) struct Line {
    pub(super) text: String,
    pub(super) number: usize,
    pub(super) kind: Kind,
}

impl Line {
    pub(super) fn token(&self) -> Token<'_> {
        Token { text: &self.text, place: Place::start_of(self.number) }
    }
}

/// A row, and what parts it from the one above.
#[derive(Clone)]
pub(super) struct Row<'a> {
    pub(super) line: Token<'a>,
    pub(super) cells: Vec<Token<'a>>,
    pub(super) has_frame_above: bool,
    pub(super) blank_lines_above: usize,
}

pub(super) fn rows_of(lines: &[Line]) -> Vec<Row<'_>> {
    // Where `-` or `_` is the blank, a line of as many of them as a row has cells is a row and not a frame.
    let width_with = |blank: char| {
        let rows = lines.iter().filter(|line| line.kind == Kind::Row && line.text.contains(blank));
        let has_blank = |cells: &Vec<Token>| {
            cells.iter().any(|cell| cell.text.len() == 1 && cell.text.starts_with(blank))
        };
        rows.map(|line| row::cells(line.token())).find(has_blank).map(|cells| (blank, cells.len()))
    };
    let blanks: Vec<(char, usize)> = ['-', '_'].into_iter().filter_map(width_with).collect();
    let is_blank_row = |text: &str| {
        !text.contains('+') && blanks.iter().any(|&(blank, width)| text.matches(blank).count() == width)
    };

    let mut rows = Vec::new();
    let mut has_frame_above = false;
    let mut blank_lines_above = 0;
    for line in lines {
        match line.kind {
            Kind::Blank => blank_lines_above += 1,
            Kind::Frame if !is_blank_row(&line.text) => has_frame_above = true,
            _ => rows.push(Row {
                line: line.token(),
                cells: row::cells(line.token()),
                has_frame_above: std::mem::take(&mut has_frame_above),
                blank_lines_above: std::mem::take(&mut blank_lines_above),
            }),
        }
    }
    rows
}
