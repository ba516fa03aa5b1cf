//! What the annealer needs of a state, and the rule by which it takes moves.

use sudoku_core::{Grid, Rng};

/// A filled grid with an energy, which is 0 at the solutions and only there.
pub(crate) trait Landscape {
    fn energy(&self) -> i32;

    fn move_count(&self) -> usize;

    fn grid(&self) -> Grid;

    /// The cells of each sum that is wrong.
    fn wrong_sums(&self) -> Vec<Vec<usize>> {
        Vec::new()
    }

    /// Offers every move once, or until the energy is 0. Gives the number of swaps made.
    fn sweep(&mut self, rule: &Metropolis, rng: &mut Rng) -> u64;
}

/// A rise above this is treated as this. A classic swap touches four lines and two cells, so it stays far below.
const STEEPEST: usize = 15;

/// The chance of a move for each rise in energy.
pub(crate) struct Metropolis([f64; STEEPEST + 1]);

impl Metropolis {
    pub(crate) fn at(temperature: f64) -> Metropolis {
        let factor = (-1.0 / temperature).exp();
        let mut chances = [1.0; STEEPEST + 1];
        for rise in 1..=STEEPEST {
            chances[rise] = chances[rise - 1] * factor;
        }
        Metropolis(chances)
    }

    #[inline]
    pub(crate) fn accepts(&self, rise: i32, rng: &mut Rng) -> bool {
        rng.unit() < self.0[rise.clamp(0, STEEPEST as i32) as usize]
    }
}
