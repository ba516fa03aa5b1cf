//! The answer.

use sudoku_core::{Candidate, Reason, Shape};

/// The distribution over a puzzle's solutions, from [`Inference::run`](crate::Inference::run).
#[derive(Clone, Debug, PartialEq)]
pub struct Posterior {
    pub(crate) shape: Shape,
    pub(crate) solutions: Solutions,
    /// By cell, then digit. There are none unless a solution is known.
    pub(crate) marginals: Option<Vec<f64>>,
}

/// How many solutions there are, and how that is known.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Solutions {
    /// All were listed, so the marginals are exact too. Only this can say that there are none.
    Exact(u128),
    /// There is a solution, and the number and the marginals are estimates.
    Estimated(Estimate),
    /// The solver stopped after finding this many, and the descents stopped for this reason with none.
    Unknown(u128, Reason),
}

/// A number of solutions, judged from random descents.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub(crate) log10: f64,
    pub(crate) relative_error: f64,
    pub(crate) descents: u64,
}

impl Estimate {
    /// The number. From about side 25 on it may be infinite, as too large for the type.
    pub fn value(&self) -> f64 {
        10_f64.powf(self.log10)
    }

    /// The decimal logarithm of the number, which is always finite.
    pub fn log10(&self) -> f64 {
        self.log10
    }

    /// The standard error, as a share of the number. Above a few tenths, a handful of descents carry all the
    /// weight, and the true error may be far larger.
    pub fn relative_error(&self) -> f64 {
        self.relative_error
    }

    /// The descents that were made, dead ends included.
    pub fn descents(&self) -> u64 {
        self.descents
    }
}

impl Posterior {
    /// The number of solutions.
    pub fn solutions(&self) -> Solutions {
        self.solutions
    }

    /// The probability of each solution, which is the same for all.
    pub fn solution_probability(&self) -> Option<f64> {
        match self.solutions {
            Solutions::Exact(count @ 1..) => Some(1.0 / count as f64),
            Solutions::Estimated(estimate) => Some(1.0 / estimate.value()),
            _ => None,
        }
    }

    /// The probabilities of a cell's digits, from 1 up. `None` if there is no solution, or no estimate.
    /// Those of a gap between overlapping grids are all 0.
    ///
    /// # Panics
    /// If the cell is out of range.
    pub fn marginals(&self, cell: usize) -> Option<&[f64]> {
        Some(&self.marginals.as_ref()?[cell * self.shape.side()..][..self.shape.side()])
    }

    /// The entropy of a cell's [marginals](Posterior::marginals), in bits.
    ///
    /// # Panics
    /// If the cell is out of range.
    pub fn entropy(&self, cell: usize) -> Option<f64> {
        let possible = self.marginals(cell)?.iter().filter(|&&probability| probability > 0.0);
        Some(possible.map(|probability| probability * probability.recip().log2()).sum())
    }

    /// The clue that leaves the fewest solutions, but at least one: the least likely digit that is possible.
    /// `None` unless the puzzle is seen to be ambiguous.
    pub fn best_clue(&self) -> Option<Candidate> {
        let side = self.shape.side();
        let open = self.marginals.as_ref()?.iter().enumerate().filter(|&(_, &p)| 0.0 < p && p < 1.0);
        let (index, _) = open.min_by(|a, b| a.1.total_cmp(b.1))?;
        Some(Candidate::new(index / side, index % side + 1))
    }
}
