//! Variables that are true or false, and their negations.

use std::ops::Not;

/// A variable or its negation: twice the variable's number, and one more for the negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lit(pub(crate) u32);

impl Lit {
    /// Variable 0 always holds.
    pub(crate) const TRUE: Lit = Lit(0);
    pub(crate) const FALSE: Lit = Lit(1);

    #[inline(always)]
    pub(crate) fn new(variable: usize, holds: bool) -> Lit {
        Lit(2 * variable as u32 + u32::from(!holds))
    }

    #[inline(always)]
    pub(crate) fn variable(self) -> usize {
        self.index() / 2
    }

    #[inline(always)]
    pub(crate) fn is_positive(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// Its place in a table with an entry for each literal.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }

    /// The same literal as the encoder writes it.
    pub(crate) fn to_encoded(self) -> sudoku_encode::Literal {
        let positive = if self.variable() == 0 { sudoku_encode::TRUE } else { self.variable() as isize };
        if self.is_positive() { positive } else { -positive }
    }

    pub(crate) fn from_encoded(literal: sudoku_encode::Literal) -> Lit {
        let variable = if literal.abs() == sudoku_encode::TRUE { 0 } else { literal.unsigned_abs() };
        Lit::new(variable, literal > 0)
    }
}

impl Not for Lit {
    type Output = Lit;

    #[inline(always)]
    fn not(self) -> Lit {
        Lit(self.0 ^ 1)
    }
}
