//! Sudoku relaxed to real numbers: gradient descent, and a self-consistent field.
//!
//! Each option o of the [exact-cover model](sudoku_core::Cover::reduced) gets a number x(o) in [0, 1], and
//! each constraint c has the *error* r(c) = Σ x(o) − 1 over its options. A solution has no error and no
//! fraction. Both methods start at random, iterate, **round** after each iteration to see whether they have
//! a solution, and **restart** if it takes too long. Neither can show that there is none.
//!
//! [`gradient`] descends on
//!
//! ```text
//! loss = ½ Σ r(c)²  +  ½ penalty Σ x(o) (1 − x(o))  +  Σ λ(c) r(c)
//! ```
//!
//! one option at a time, projecting back onto [0, 1]. The *multiplier* λ(c) grows with its constraint's
//! error, which tilts the landscape until a false minimum is one no more.
//!
//! [`scf`] reads x as probabilities. An iteration **sharpens** them, **balances** each constraint in turn so
//! that it sums to 1, and **mixes** the result with the old state. The *residual* is the largest change,
//! and at 0 the state is self-consistent. Its *purity* is the mean of Σ x² over the blanks: 1 if x² = x.
//!
//! Both take a variant, on any board, whose rules only make cells differ. A set of cells that is smaller than a house
//! gives constraints Σ x(o) ≤ 1, which act only when they are exceeded.
//!
//! ```
//! let puzzle = "1.....2..3.....4".parse()?;
//! for mut solver in [sudoku_relax::gradient().solver("gradient")?, sudoku_relax::scf().solver("scf")?] {
//!     assert_eq!(solver.solve(&puzzle)?.to_string(), "1243342143122134");
//! }
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod attempts;
mod gradient;
mod scf;

pub use gradient::gradient;
pub use scf::scf;
