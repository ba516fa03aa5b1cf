use std::fmt;

use crate::variant::Filled;
use crate::{Digits, Grid, House, Puzzle, Shape};

/// The first thing wrong with a claimed solution, or with a puzzle's givens. It prints as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    shape: Shape,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq)]
enum Fault {
    Shape(Shape),
    Blank { cell: usize },
    InGap { cell: usize },
    Changed { cell: usize, given: usize, digit: usize },
    Unmarked { cell: usize, digit: usize },
    Repeated { house: House, digit: usize, cells: [usize; 2] },
    Broken { rule: String },
}

impl Puzzle {
    /// Checks a solution: it is full, keeps the givens and pencilmarks, repeats no digit in a house, and
    /// keeps each rule as it was written.
    ///
    /// ```
    /// use sudoku_core::Puzzle;
    ///
    /// let puzzle: Puzzle = "1.....2..3.....4".parse()?;
    /// let wrong = puzzle.verify(&"1143342143122134".parse()?).unwrap_err();
    /// assert_eq!(wrong.to_string(), "row 1 holds 1 twice, at r1c1 and r1c2");
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn verify(&self, solution: &Grid) -> Result<(), Violation> {
        let shape = self.shape();
        let fault = if solution.shape() != shape {
            Some(Fault::Shape(solution.shape()))
        } else if self.is_classic() {
            (0..shape.cell_count())
                .find_map(|cell| self.cell_fault(solution, cell))
                .or_else(|| first_repeat(solution))
        } else {
            self.variant_fault(solution)
        };
        fault.map_or(Ok(()), |fault| Err(Violation { shape, fault }))
    }

    fn cell_fault(&self, solution: &Grid, cell: usize) -> Option<Fault> {
        match (solution.get(cell), self.givens().get(cell)) {
            (None, _) => Some(Fault::Blank { cell }),
            (Some(digit), Some(given)) if digit != given => Some(Fault::Changed { cell, given, digit }),
            (Some(digit), _) if !self.allowed(cell).contains(digit) => Some(Fault::Unmarked { cell, digit }),
            _ => None,
        }
    }

    fn variant_fault(&self, solution: &Grid) -> Option<Fault> {
        let board = self.board();
        let cell_fault = |cell| match board.has_cell(cell) {
            true => self.cell_fault(solution, cell),
            false => solution.get(cell).map(|_| Fault::InGap { cell }),
        };
        let repeat = || board.houses().iter().find_map(|(house, cells)| repeat_in(solution, *house, cells));
        let broken = || {
            let filled = Filled::new(&board, solution);
            let rule = self.rules().iter().find(|rule| !filled.keeps(rule))?;
            Some(Fault::Broken { rule: board.label(rule) })
        };
        (0..self.shape().cell_count()).find_map(cell_fault).or_else(repeat).or_else(broken)
    }

    /// The first two givens that repeat a digit in a house of the shape, if any do.
    pub fn clash(&self) -> Option<Violation> {
        first_repeat(self.givens()).map(|fault| Violation { shape: self.shape(), fault })
    }
}

fn first_repeat(grid: &Grid) -> Option<Fault> {
    let shape = grid.shape();
    shape.houses().enumerate().find_map(|(house, cells)| {
        let (digit, cells) = repeated(grid, cells)?;
        Some(Fault::Repeated { house: shape.house_name(house), digit, cells })
    })
}

fn repeat_in(grid: &Grid, house: House, cells: &[usize]) -> Option<Fault> {
    repeated(grid, cells).map(|(digit, cells)| Fault::Repeated { house, digit, cells })
}

/// The first digit that comes twice among some cells, and where.
fn repeated(grid: &Grid, cells: &[usize]) -> Option<(usize, [usize; 2])> {
    let mut seen = Digits::NONE;
    for (cell, digit) in cells.iter().filter_map(|&cell| Some((cell, grid.get(cell)?))) {
        if seen.contains(digit) {
            let earlier = *cells.iter().find(|&&other| grid.get(other) == Some(digit))?;
            return Some((digit, [earlier, cell]));
        }
        seen |= Digits::only(digit);
    }
    None
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = |cell| self.shape.cell_name(cell);
        let value = |digit| self.shape.value(digit);
        match self.fault {
            Fault::Shape(other) if !(other.is_regular() && self.shape.is_regular()) => {
                write!(f, "the solution has {}, the puzzle {}", other.description(), self.shape.description())
            }
            Fault::Shape(other) if other.side() == self.shape.side() => {
                write!(f, "the solution has {other} boxes, the puzzle {}", self.shape)
            }
            Fault::Shape(other) => {
                write!(f, "the solution is {0}x{0}, the puzzle {1}x{1}", other.side(), self.shape.side())
            }
            Fault::Broken { ref rule } => write!(f, "it breaks the rule {rule}"),
            Fault::Blank { cell } => write!(f, "{} is blank", name(cell)),
            Fault::InGap { cell } => write!(f, "{} holds a digit, but is in no grid", name(cell)),
            Fault::Changed { cell, given, digit } => {
                write!(f, "the given {} at {} was changed to {}", value(given), name(cell), value(digit))
            }
            Fault::Unmarked { cell, digit } => {
                write!(f, "{} holds {}, which its pencilmarks rule out", name(cell), value(digit))
            }
            Fault::Repeated { house, digit, cells: [a, b] } => {
                write!(f, "{house} holds {} twice, at {} and {}", value(digit), name(a), name(b))
            }
        }
    }
}

impl std::error::Error for Violation {}
