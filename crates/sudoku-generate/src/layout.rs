use std::fmt;
use std::str::FromStr;

use sudoku_core::{Board, Error, ErrorKind};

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

    /// The sets of cells that are given or blank together. It fails if the board itself lacks the symmetry.
    pub(crate) fn orbits(self, board: &Board) -> Result<Vec<Vec<usize>>, Error> {
        let shape = board.shape();
        let (rows, columns) = (shape.rows(), shape.columns());
        let orbit = |cell: usize| {
            // An extra cell has no image.
            if cell >= rows * columns {
                return Some(vec![cell]);
            }
            let (row, column) = (cell / columns, cell % columns);
            let (up, back) = (rows - 1 - row, columns - 1 - column);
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
            let image = |&(row, column): &(usize, usize)| {
                Some(shape.cell(row, column))
                    .filter(|&cell| row < rows && column < columns && board.has_cell(cell))
            };
            let mut cells: Vec<usize> =
                images.iter().map(image).chain([Some(cell)]).collect::<Option<_>>()?;
            cells.sort();
            cells.dedup();
            Some(cells)
        };
        let mut orbits = Vec::new();
        for cell in board.cells() {
            let lacks = || Error::new(ErrorKind::Invalid, format!("the board lacks the symmetry {self}"));
            orbits.extend(Some(orbit(cell).ok_or_else(lacks)?).filter(|orbit| orbit[0] == cell));
        }
        Ok(orbits)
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
