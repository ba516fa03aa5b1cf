//! Rows and columns, as a clue outside the grid sees them.

use std::fmt;

use crate::Shape;

/// An edge of the grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
#[allow(missing_docs, reason = "the names say it")]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

impl Edge {
    pub(crate) const ALL: [Edge; 4] = [Edge::Left, Edge::Right, Edge::Top, Edge::Bottom];
}

/// A row or a column, as a clue outside the grid sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(deny_unknown_fields))]
pub struct Lane {
    edge: Edge,
    index: usize,
}

impl Lane {
    /// The row or column of this `index`, from 0, seen from `edge`.
    pub fn new(edge: Edge, index: usize) -> Lane {
        Lane { edge, index }
    }

    /// Where the clue stands.
    pub fn edge(self) -> Edge {
        self.edge
    }

    /// The number of the row or column, from 0.
    pub fn index(self) -> usize {
        self.index
    }

    pub(crate) fn is_row(self) -> bool {
        matches!(self.edge, Edge::Left | Edge::Right)
    }

    /// The same row or column, from the left or from the top.
    pub(crate) fn with_start_first(self) -> Lane {
        Lane::new(if self.is_row() { Edge::Left } else { Edge::Top }, self.index)
    }

    /// Every lane that is seen from an edge.
    pub(crate) fn along(edge: Edge, shape: Shape) -> impl Iterator<Item = Lane> {
        let count = if Lane::new(edge, 0).is_row() { shape.rows() } else { shape.columns() };
        (0..count).map(move |index| Lane::new(edge, index))
    }

    /// The cells, the nearest to the clue first.
    pub fn cells(self, shape: Shape) -> Vec<usize> {
        let last = if self.is_row() { shape.columns() } else { shape.rows() } - 1;
        let cell = |depth: usize| match self.edge {
            Edge::Left => shape.cell(self.index, depth),
            Edge::Right => shape.cell(self.index, last - depth),
            Edge::Top => shape.cell(depth, self.index),
            Edge::Bottom => shape.cell(last - depth, self.index),
        };
        (0..=last).map(cell).collect()
    }
}

impl fmt::Display for Lane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = self.index.saturating_add(1);
        match self.edge {
            Edge::Left => write!(f, "left of row {number}"),
            Edge::Right => write!(f, "right of row {number}"),
            Edge::Top => write!(f, "above column {number}"),
            Edge::Bottom => write!(f, "below column {number}"),
        }
    }
}
