//! The few things that rules are drawn with. `look.rs` says which a rule has, and each other file paints some.

use sudoku_core::Lane;

/// A part of a rule's picture. A `class` names its style.
#[derive(Clone, Debug)]
pub(crate) enum Figure {
    /// Cells that are filled with a colour.
    Shade { class: &'static str, cells: Vec<usize> },
    /// Cells in the next of the tints, which tell areas apart.
    Tint(Vec<usize>),
    /// A piece of a jigsaw.
    Region(Vec<usize>),
    /// Sets of cells that are alike. All that hang together by shared cells get one tint.
    Clones(Vec<Vec<usize>>),
    /// Where a solution has one of these values in a group of cells, it is shaded. The `order` counts such
    /// figures, and gives the colour.
    Shading { group: String, values: Vec<usize>, order: usize },
    /// A grey circle for an odd cell, or a square for an even one.
    Parity { cell: usize, is_odd: bool },
    /// A long diagonal.
    Diagonal { is_rising: bool },
    /// A line through the centres of cells.
    Line { class: &'static str, cells: Vec<usize>, trim: Trim },
    /// An arrow from a circle or a pill.
    Arrow { bulb: Vec<usize>, line: Vec<usize> },
    /// A hollow circle in a cell.
    Circle { class: &'static str, cell: usize },
    /// An outline inside some cells, with a label in the first.
    Cage { class: &'static str, cells: Vec<usize>, label: String },
    /// Small text at the foot of a cell.
    Note { cell: usize, text: String },
    /// A sign on the edge between two cells.
    Edge { cells: [usize; 2], sign: Sign },
    /// Signs at the edges of a cell that is above or below its neighbours.
    Extreme { cell: usize, is_maximum: bool },
    /// Small arrows in a cell, towards some others.
    Pointers { cell: usize, towards: Vec<usize> },
    /// Digits in a circle, at the bottom right corner of a cell.
    Quadruple { top_left: usize, digits: Vec<usize> },
    /// A clue beside a row or a column.
    Outside { lane: Lane, clue: usize, frame: Frame },
    /// A sum outside the grid, with an arrow along a diagonal.
    LittleKiller { sum: usize, cells: Vec<usize> },
    /// Cells of a rule that has no picture of its own: a line if they make one, or else an area. The `tag` counts
    /// the names of such rules, and gives the letter and the colour.
    Tagged { cells: Vec<usize>, tag: usize },
}

/// What a line has beside its stroke.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Trim {
    None,
    /// A disc of this class at its start.
    Bulb(&'static str),
    /// A disc of this class in its middle cell, if it has one.
    Middle(&'static str),
    /// A dot of this class in each cell.
    Beads(&'static str),
    /// A circle at each end.
    Circles,
    /// A diamond at each end.
    Diamonds,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Sign {
    /// A dot of a class, with its number if that is unusual.
    Dot(&'static str, Option<usize>),
    Letter(char),
    /// It points to the second cell.
    Greater,
}

/// What an outside clue stands in, which tells its kind.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Frame {
    None,
    Circle,
    Square,
    DashedSquare,
    Diamond,
    Brackets,
}
