//! Sudoku as exact cover, solved by Knuth's Algorithm X.
//!
//! An exact-cover problem has *items*, and *options* that each hold some items. A solution is a set of
//! options that holds every item once. Algorithm X repeats three moves:
//!
//! 1. **Choose** an open item, by default one with the fewest options.
//! 2. **Cover** it: close it, and hide its options from every other item.
//! 3. **Select** each of its options in turn, which covers that option's other items.
//!
//! Backtracking undoes the moves in reverse, so all that the algorithm needs is lists from which a
//! removed member can be put back. [`Structure`] offers two kinds: Dancing Links and dancing cells.
//!
//! [`ExactCover`] solves any such problem, and knows nothing of Sudoku. The backend from [`factory`] hands
//! it [`Cover::full`](sudoku_core::Cover::full): an option for each digit in each cell, and an item for each
//! cell and for each digit of each house. The givens are selected before the search begins.
//!
//! It takes a variant, on any board, whose rules come down to cells that differ and to cages: a samurai, a killer, an
//! XV. That adds *secondary* items, which may stay uncovered, and an option for each combination of a cage.
//!
//! ```
//! let mut solver = sudoku_dlx::factory().solver("dlx:structure=cells")?;
//! assert_eq!(solver.count(&"................".parse()?, 1000)?.exact(), Some(288));
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod algorithm;
mod backend;
mod listing;
mod lists;
mod problem;
mod rows;
mod trace;
mod variant;

pub use algorithm::Choice;
pub use backend::factory;
#[doc(hidden)]
pub use listing::{Item, variant_options};
pub use problem::{ExactCover, Structure};
