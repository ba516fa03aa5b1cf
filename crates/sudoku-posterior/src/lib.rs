//! What a puzzle's clues say about each cell.
//!
//! With a uniform prior over valid grids, each of a puzzle's N solutions has probability 1 / N, and a digit
//! in a cell has the share of solutions that hold it: its *marginal*.
//!
//! Up to a limit, [`Inference`] lists the solutions with a solver, and all is exact. Beyond it, it makes
//! *weighted random descents*: each takes a random branch at every choice, and a solution that it reaches
//! weighs the product of the numbers of branches. A dead end weighs nothing. The mean weight estimates N
//! without bias, and the weighted shares estimate the marginals. In a variant, a descent applies the rules after each
//! choice.
//!
//! A setter often asks only which digits are possible at all. [`Inference::true_candidates`] answers that
//! exactly, however many solutions there are.
//!
//! ```
//! use sudoku_posterior::{Inference, Solutions};
//!
//! let mut solver = sudoku_dlx::factory().solver("dlx")?;
//! let posterior = Inference::new().run(&mut solver, &"................".parse()?)?;
//! assert_eq!(posterior.solutions(), Solutions::Exact(288));
//! assert_eq!(posterior.marginals(0), Some(&[0.25; 4][..]));
//! assert_eq!(posterior.entropy(0), Some(2.0));
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod candidates;
mod covering;
mod descent;
mod inference;
mod posterior;
mod propagating;

pub use candidates::TrueCandidates;
pub use inference::Inference;
pub use posterior::{Estimate, Posterior, Solutions};
