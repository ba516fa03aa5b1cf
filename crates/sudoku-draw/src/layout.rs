//! Where each cell is drawn: the board at the origin, and the groups of extra cells to its right.

use sudoku_core::{Board, Group, Puzzle, Rule};

use crate::canvas::Point;
use crate::figure::Figure;
use crate::outside;

/// A corner of a cell, or a step between two, as column and row.
pub(crate) type Vertex = (i32, i32);

pub(crate) struct Layout {
    /// The top left corner of each cell.
    pub(crate) corners: Vec<Vertex>,
    /// The groups that have a place of their own.
    pub(crate) groups: Vec<Group>,
    /// The bottom right corner of them all.
    pub(crate) end: Point,
}

impl Layout {
    pub(crate) fn new(puzzle: &Puzzle, board: &Board, figures: &[Figure]) -> Layout {
        // The number of columns between the board and the extra cells.
        let margin = if figures.iter().any(outside::is_outside) { 2 } else { 1 };
        let shape = board.shape();
        let (width, height) = (shape.columns() as i32, shape.rows() as i32);
        let mut layout = Layout { corners: Vec::new(), groups: Vec::new(), end: Point::new(0.0, 0.0) };
        // Groups fill a column as high as the board, with a row between them for their names.
        let mut next = (width + margin, 0);
        let mut right = next.0;
        for group in board.groups() {
            let (columns, rows) = size(group);
            // The numbers of a chaos construction's regions show as borders, unless the puzzle says more of them.
            let is_hidden = group.name() == Group::REGIONS
                && group.cells().all(|cell| puzzle.allowed(cell) == shape.digits())
                && !puzzle.rules().iter().flat_map(Rule::cells).any(|cell| group.cells().contains(&cell));
            let mut start = (0, 0);
            if !group.name().is_empty() && !is_hidden {
                if next.1 > 0 && next.1 + rows > height {
                    next = (right + 1, 0);
                }
                start = next;
                next.1 += rows + 1;
                right = right.max(start.0 + columns.max(ROOM_FOR_NAME));
                layout.end.x = right.into();
            }
            let corner = |(row, column): (usize, usize)| (start.0 + column as i32, start.1 + row as i32);
            layout.corners.extend(group.cells().map(|cell| corner(group.position(cell))));
            if !is_hidden {
                layout.groups.push(group.clone());
                layout.end.x = layout.end.x.max((start.0 + columns).into());
                layout.end.y = layout.end.y.max((start.1 + rows).into());
            }
        }
        layout
    }
}

/// The fewest columns that a group of extra cells takes.
pub(crate) const ROOM_FOR_NAME: i32 = 3;

/// The columns and rows of a group.
fn size(group: &Group) -> (i32, i32) {
    let count = group.cells().len();
    (group.columns().min(count) as i32, count.div_ceil(group.columns()) as i32)
}
