//! Sudoku by simulated annealing.
//!
//! - A **state** fills every cell so that each box holds each digit once.
//! - Its **energy** is the number of duplicates in the rows and columns, plus the number of *misfits*:
//!   cells whose digit is not among their candidates. The solutions are the states of energy 0.
//! - A **move** swaps two blanks of a box, unless both would then be misfits. A *sweep* offers every move
//!   once.
//! - The **Metropolis rule** takes a move that raises the energy by Δ with probability exp(−Δ / T).
//! - The **schedule** lowers the temperature T, and then reheats and starts to cool again.
//!
//! It takes a variant, on any board, whose rules come down to cells that differ and to sums. Each wrong sum adds one to
//! the energy, and a cell that lies in no house moves by taking another of its candidates.
//!
//! The method is incomplete: it can find a solution, but never show that there is none.
//!
//! ```
//! let mut solver = sudoku_anneal::factory().solver("anneal")?;
//! assert_eq!(solver.solve(&"1.....2..3.....4".parse()?)?.to_string(), "1243342143122134");
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod backend;
mod metropolis;
mod state;
mod variant;

pub use backend::factory;
