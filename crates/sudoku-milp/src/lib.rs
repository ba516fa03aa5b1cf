//! Sudoku as an integer program, solved by branch and bound through good_lp.
//!
//! 1. **The model.** Each option of the [exact-cover model](sudoku_core::Cover), a digit in a cell, is a
//!    binary variable, and each constraint is the equality `Σ x = 1`. There is nothing to optimise.
//! 2. **Symmetry breaking.** Digits that neither givens nor pencilmarks tell apart must appear in ascending
//!    order in the first row. Each solution then stands for all its permutations of those digits.
//! 3. **No-good cuts.** Two solutions differ in at least four cells. So after a solution that fills `k`
//!    blanks, the cut `Σ x ≤ k − 4` over its variables excludes it and no other. When cuts pile up, the
//!    program is split on a variable, and each half keeps only the cuts of the solutions that lie in it.
//!
//! A variant adds rows for its rules, which the crate [`sudoku_linear`] states. It takes every rule and board. Where
//! rows and columns need not hold each digit, two solutions may differ in one cell, and the cut is `Σ x ≤ k − 1`.
//!
//! The engine is microlp, in pure Rust, or HiGHS with the feature `highs`, which needs CMake, libclang and a
//! C++ compiler to build. Both compute in floating point, so every answer is verified.
//!
//! ```
//! let puzzle = "1.....2..3.....4".parse()?;
//! let mut solver = sudoku_milp::factory().solver("milp:model=full")?;
//! assert_eq!(solver.solve(&puzzle)?.to_string(), "1243342143122134");
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod backend;
mod engine;
mod program;
mod symmetry;
mod trace;

pub use backend::factory;
