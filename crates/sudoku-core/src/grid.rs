use std::fmt;

use crate::{Error, Shape};

const INLINE_CELLS: usize = 81;

/// A digit or a blank for each cell. Up to 9x9 it does not allocate.
///
/// It reads and prints as a line; see [`Puzzle`](crate::Puzzle).
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid(Cells);

#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Cells {
    Inline(Shape, [u8; INLINE_CELLS]),
    Heap(Shape, Box<[u8]>),
}

impl Grid {
    /// The grid with every cell blank.
    #[inline]
    pub fn empty(shape: Shape) -> Grid {
        match shape.cell_count() {
            ..=INLINE_CELLS => Grid(Cells::Inline(shape, [0; INLINE_CELLS])),
            cells => Grid(Cells::Heap(shape, vec![0; cells].into())),
        }
    }

    /// The grid with these values row by row, where 0 is a blank.
    pub fn from_values(shape: Shape, values: impl IntoIterator<Item = usize>) -> Result<Grid, Error> {
        let mut grid = Grid::empty(shape);
        let mut count = 0;
        let (rows, columns) = (shape.rows(), shape.columns());
        let wrong_count =
            || Error::invalid(format!("a {rows}x{columns} grid needs {} cells", shape.cell_count()));
        for value in values {
            let slot = grid.bytes_mut().get_mut(count).ok_or_else(wrong_count)?;
            if value > shape.side() {
                let cell = shape.cell_name(count);
                return Err(Error::invalid(format!(
                    "{cell} holds {value}, too high for a {rows}x{columns} grid"
                )));
            }
            *slot = value as u8;
            count += 1;
        }
        if count == shape.cell_count() { Ok(grid) } else { Err(wrong_count()) }
    }

    /// The shape.
    #[inline]
    pub fn shape(&self) -> Shape {
        let (Cells::Inline(shape, _) | Cells::Heap(shape, _)) = self.0;
        shape
    }

    /// The digit in a cell, or `None` for a blank.
    ///
    /// # Panics
    /// If the cell is out of range.
    #[inline]
    pub fn get(&self, cell: usize) -> Option<usize> {
        Some(self.bytes()[cell].into()).filter(|&digit| digit != 0)
    }

    /// Writes a digit into a cell.
    ///
    /// # Panics
    /// If the cell or the digit is out of range.
    #[inline]
    pub fn set(&mut self, cell: usize, digit: usize) {
        assert!((1..=self.shape().side()).contains(&digit), "the shape has no digit {digit}");
        self.bytes_mut()[cell] = digit as u8;
    }

    /// Blanks a cell.
    ///
    /// # Panics
    /// If the cell is out of range.
    #[inline]
    pub fn clear(&mut self, cell: usize) {
        self.bytes_mut()[cell] = 0;
    }

    /// The values row by row, where 0 is a blank.
    #[inline]
    pub fn values(&self) -> impl ExactSizeIterator<Item = usize> + Clone + '_ {
        self.bytes().iter().map(|&value| value.into())
    }

    /// Each filled cell with its digit.
    #[inline]
    pub fn filled(&self) -> impl Iterator<Item = (usize, usize)> + Clone + '_ {
        self.values().enumerate().filter(|&(_, digit)| digit != 0)
    }

    /// The storage, for the vectorised paths of sibling crates. Not part of the public API.
    #[doc(hidden)]
    #[inline]
    pub fn bytes(&self) -> &[u8] {
        match &self.0 {
            Cells::Inline(shape, cells) => &cells[..shape.cell_count()],
            Cells::Heap(_, cells) => cells,
        }
    }

    /// A 9x9 grid from values that the caller keeps below 10. Not part of the public API.
    #[doc(hidden)]
    #[inline]
    pub fn classic(values: [u8; 81]) -> Grid {
        debug_assert!(values.iter().all(|&value| value <= 9));
        Grid(Cells::Inline(Shape::CLASSIC, values))
    }

    #[inline]
    fn bytes_mut(&mut self) -> &mut [u8] {
        match &mut self.0 {
            Cells::Inline(shape, cells) => &mut cells[..shape.cell_count()],
            Cells::Heap(_, cells) => cells,
        }
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({}: {self})", self.shape())
    }
}
