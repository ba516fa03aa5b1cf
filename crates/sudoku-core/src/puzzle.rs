use std::fmt;

use crate::{Digits, Error, Grid, Shape};

/// A grid of givens and, for a pencilmark puzzle, the digits that each blank may take.
///
/// A puzzle reads and prints as a line: the cells row by row, `.` or `0` for a blank, then `1-9A-Z`, or
/// numbers and spaces above side 35. The length gives the side, and the boxes are those of
/// [`Shape::from_side`]. With pencilmarks each cell is as many slots as there are digits, and each digit
/// is either in its own slot or a blank. The crate `sudoku-formats` reads many more forms.
///
/// ```
/// use sudoku_core::Puzzle;
///
/// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
/// assert_eq!(puzzle.givens().get(0), Some(1));
/// assert_eq!(puzzle.candidates()[1].iter().collect::<Vec<_>>(), [2, 4]);
/// # Ok::<(), sudoku_core::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Puzzle {
    givens: Grid,
    marks: Option<Box<[Digits]>>,
}

impl Puzzle {
    /// The puzzle with these givens. Givens that clash make it unsolvable, not invalid.
    #[inline]
    pub fn new(givens: Grid) -> Puzzle {
        Puzzle { givens, marks: None }
    }

    /// The puzzle whose cells, row by row, may take these digits. A cell with one digit is a given.
    pub fn from_pencilmarks(shape: Shape, marks: impl IntoIterator<Item = Digits>) -> Result<Puzzle, Error> {
        let marks: Box<[Digits]> = marks.into_iter().take(shape.cell_count() + 1).collect();
        let value = |set: &Digits| (*set - shape.digits()).first().or(set.single()).unwrap_or(0);
        let givens = Grid::from_values(shape, marks.iter().map(value))?;
        let restricts = marks.iter().any(|&set| set.len() != 1 && set != shape.digits());
        Ok(Puzzle { givens, marks: restricts.then_some(marks) })
    }

    /// The shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        self.givens.shape()
    }

    /// The givens.
    #[inline]
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// Whether some blank is denied a digit.
    #[inline]
    pub fn has_pencilmarks(&self) -> bool {
        self.marks.is_some()
    }

    /// What the puzzle says of one cell: its given, its pencilmarks, or else every digit.
    ///
    /// # Panics
    /// If the cell is out of range.
    #[inline]
    pub fn allowed(&self, cell: usize) -> Digits {
        match &self.marks {
            Some(marks) => marks[cell],
            None => self.givens.get(cell).map_or(self.shape().digits(), Digits::only),
        }
    }

    /// For each cell, what is [allowed](Puzzle::allowed) less what the givens directly rule out.
    ///
    /// A given keeps its digit. This is all that a backend may deduce without a named option.
    pub fn candidates(&self) -> Vec<Digits> {
        let shape = self.shape();
        let mut taken = vec![Digits::NONE; shape.house_count()];
        for (cell, digit) in self.givens.filled() {
            shape.houses_of(cell).iter().for_each(|&house| taken[house] |= Digits::only(digit));
        }
        let candidates = |cell: usize| match self.givens.get(cell) {
            Some(digit) => Digits::only(digit),
            None => shape.houses_of(cell).iter().fold(self.allowed(cell), |set, &house| set - taken[house]),
        };
        (0..shape.cell_count()).map(candidates).collect()
    }
}

impl From<Grid> for Puzzle {
    fn from(givens: Grid) -> Puzzle {
        Puzzle::new(givens)
    }
}

impl fmt::Debug for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Puzzle({}: {self})", self.shape())
    }
}
