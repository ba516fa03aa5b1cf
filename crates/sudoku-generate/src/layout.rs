use std::fmt;
use std::str::FromStr;

use sudoku_core::{Error, ErrorKind, Shape};

/// The symmetry of a puzzle's pattern of clues. It reads and prints as its [name](Layout::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// No symmetry.
    #[default]
    None,
    /// The same after a half turn.
    Rotate180,
    /// The same after a quarter turn.
    Rotate90,
    /// The left half mirrors the right.
    Mirror,
    /// The top half mirrors the bottom.
    Flip,
    /// Mirrored in the diagonal from the top left.
    Diagonal,
    /// Mirrored in the diagonal from the top right.
    AntiDiagonal,
    /// All of the others at once.
    Dihedral,
}

const NAMES: [(Layout, &str); 8] = [
    (Layout::None, "none"),
    (Layout::Rotate180, "rotate180"),
    (Layout::Rotate90, "rotate90"),
    (Layout::Mirror, "mirror"),
    (Layout::Flip, "flip"),
    (Layout::Diagonal, "diagonal"),
    (Layout::AntiDiagonal, "antidiagonal"),
    (Layout::Dihedral, "dihedral"),
];

impl Layout {
    /// Every layout.
    pub fn all() -> impl Iterator<Item = Layout> {
        NAMES.into_iter().map(|(layout, _)| layout)
    }

    /// Its name, such as `rotate180`.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// The sets of cells that are given or blank together.
    pub(crate) fn orbits(self, shape: Shape) -> Vec<Vec<usize>> {
        let side = shape.side();
        let orbit = |cell: usize| {
            let (row, column) = (cell / side, cell % side);
            let (up, back) = (side - 1 - row, side - 1 - column);
            let turns = [(up, back), (column, up), (back, row)];
            let mirrors = [(row, back), (up, column), (column, row), (back, up)];
            let images = match self {
                Layout::None => &[][..],
                Layout::Rotate180 => &turns[..1],
                Layout::Rotate90 => &turns,
                Layout::Mirror => &mirrors[..1],
                Layout::Flip => &mirrors[1..2],
                Layout::Diagonal => &mirrors[2..3],
                Layout::AntiDiagonal => &mirrors[3..],
                Layout::Dihedral => &[&turns[..], &mirrors].concat(),
            };
            let mut cells: Vec<usize> =
                images.iter().map(|(row, column)| row * side + column).chain([cell]).collect();
            cells.sort();
            cells.dedup();
            (cells[0] == cell).then_some(cells)
        };
        (0..shape.cell_count()).filter_map(orbit).collect()
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Layout, Error> {
        Layout::all().find(|layout| layout.name() == text).ok_or_else(|| {
            let names = NAMES.map(|(_, name)| name).join(", ");
            Error::new(ErrorKind::Invalid, format!("there is no symmetry `{text}`; choose from: {names}"))
        })
    }
}
