//! The one-line text form of grids and puzzles.

use std::fmt::{self, Write};
use std::str::FromStr;

use crate::{Digits, Error, Grid, Puzzle, Shape};

const SYMBOLS: &[u8] = b".123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

fn write_values(
    f: &mut fmt::Formatter<'_>,
    shape: Shape,
    values: impl Iterator<Item = usize>,
) -> fmt::Result {
    let mut line = String::with_capacity(shape.cell_count());
    for value in values {
        if shape.side() >= SYMBOLS.len() && !line.is_empty() {
            line.push(' ');
        }
        match value {
            1.. if shape.side() >= SYMBOLS.len() => write!(line, "{value}")?,
            _ => line.push(SYMBOLS[value].into()),
        }
    }
    f.pad(&line)
}

fn read_values(line: &str) -> Result<Vec<usize>, Error> {
    let line = line.trim();
    let unknown = |index: usize, text: &dyn fmt::Display| {
        Error::invalid(format!("`{text}` at position {} is neither a digit nor a blank", index + 1))
    };
    if line.contains(char::is_whitespace) {
        let number = |(index, word): (usize, &str)| match word {
            "." => Ok(0),
            _ => word.parse().map_err(|_| unknown(index, &word)),
        };
        return line.split_whitespace().enumerate().map(number).collect();
    }
    let symbol = |(index, symbol): (usize, char)| match symbol {
        '.' => Ok(0),
        _ => symbol.to_digit(36).map(|value| value as usize).ok_or_else(|| unknown(index, &symbol)),
    };
    line.chars().enumerate().map(symbol).collect()
}

fn grid(values: Vec<usize>) -> Result<Grid, Error> {
    let side = values.len().isqrt();
    if side * side != values.len() {
        return Err(Error::invalid(format!("{} cells do not make a square grid", values.len())));
    }
    Grid::from_values(Shape::from_side(side)?, values)
}

/// The shape, if the values are a cube in which each digit sits in its own slot.
fn pencilmark_shape(values: &[usize]) -> Option<Shape> {
    let side = (4..=Shape::MAX_SIDE).find(|side| side.pow(3) == values.len())?;
    let in_slots = values.iter().enumerate().all(|(slot, &value)| value == 0 || value == slot % side + 1);
    // A sparse 8x8 grid may have its few givens in such slots by chance, but then cells are left bare.
    let marked = values.chunks(side).filter(|cell| cell.iter().any(|&value| value != 0)).count();
    let is_square = values.len().isqrt().pow(2) == values.len();
    Shape::from_side(side).ok().filter(|shape| in_slots && (!is_square || 2 * marked > shape.cell_count()))
}

impl Grid {
    /// Reads the line of a grid whose shape is known, as that of a solution is from its puzzle. Only this reads a
    /// shape that is not regular: the board row by row, with `.` for a blank or a gap, and then any extra cells.
    ///
    /// ```
    /// use sudoku_core::{Grid, Puzzle};
    ///
    /// let puzzle = Puzzle::from_iss(".Shape~2x3~0-2.Var~A")?;
    /// let grid = Grid::from_line(puzzle.shape(), "012120 2")?;
    /// assert_eq!(puzzle.verify(&grid), Ok(()));
    /// assert_eq!(grid.to_string(), "012120 2");
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn from_line(shape: Shape, line: &str) -> Result<Grid, Error> {
        if shape.is_regular() {
            return Grid::from_values(shape, read_values(line)?);
        }
        let mut digits = Vec::new();
        for symbol in line.chars().filter(|symbol| !symbol.is_whitespace()) {
            let digit = match symbol.to_digit(36) {
                None if symbol == '.' => Some(0),
                Some(0) if shape.value(1) != 0 => Some(0),
                value => value.and_then(|value| shape.digit(value as usize)),
            };
            let position = digits.len() + 1;
            let fault = || format!("`{symbol}` at position {position} is neither a digit nor a blank");
            digits.push(digit.ok_or_else(|| Error::invalid(fault()))?);
        }
        Grid::from_values(shape, digits)
    }

    fn irregular_line(&self) -> String {
        let shape = self.shape();
        let symbol = |digit| char::from_digit(shape.value(digit) as u32, 36);
        let mut line: String =
            (0..shape.cell_count()).map(|cell| self.get(cell).and_then(symbol).unwrap_or('.')).collect();
        if shape.extra_cells() > 0 {
            line.insert(shape.rows() * shape.columns(), ' ');
        }
        line.to_ascii_uppercase()
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.shape().is_regular() {
            return f.pad(&self.irregular_line());
        }
        write_values(f, self.shape(), self.values())
    }
}

impl FromStr for Grid {
    type Err = Error;

    fn from_str(line: &str) -> Result<Grid, Error> {
        grid(read_values(line)?)
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.is_classic() {
            return f.pad(&self.variant_line());
        }
        if !self.has_pencilmarks() {
            return self.givens().fmt(f);
        }
        let shape = self.shape();
        let slots = |cell| {
            (1..=shape.side()).map(move |digit| digit * usize::from(self.allowed(cell).contains(digit)))
        };
        write_values(f, shape, (0..shape.cell_count()).flat_map(slots))
    }
}

impl FromStr for Puzzle {
    type Err = Error;

    fn from_str(line: &str) -> Result<Puzzle, Error> {
        let values = read_values(line)?;
        let marks = |slots: &[usize]| slots.iter().copied().filter(|&value| value != 0).collect::<Digits>();
        match pencilmark_shape(&values) {
            Some(shape) => Puzzle::from_pencilmarks(shape, values.chunks(shape.side()).map(marks)),
            None => grid(values).map(Puzzle::new),
        }
    }
}
