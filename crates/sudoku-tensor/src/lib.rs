//! Sudoku as a tensor network, whose contraction is the number of solutions.
//!
//! Each option o of the exact-cover model is an index x(o) ∈ {0, 1}. Each constraint is a tensor over the
//! indices of its options, which is 1 where exactly one of them is set, and 0 elsewhere. A clue is a tensor
//! that fixes an index, and [`Cover::reduced`](sudoku_core::Cover::reduced) has contracted those already.
//! The product of all tensors, summed over all indices, is the number of solutions.
//!
//! The contraction keeps one sparse tensor, the *boundary*, and repeats:
//!
//! 1. **Choose** a constraint, such as the one that grows the boundary least.
//! 2. **Absorb** it: multiply the boundary by its tensor, and sum over its indices.
//!
//! What remains of the network sees only which of its constraints are met, and not by which option. So the
//! boundary has an index for each of those, and partial solutions that meet the same ones become one
//! *entry*. That is how solutions are counted without being listed.
//!
//! A solution comes from **walking back** from the last entry, along the products that were added to it.
//!
//! It takes a variant, on any board, whose rules only make cells differ. A set of cells that is smaller than a house
//! gives tensors that are also 1 where no index is set.
//!
//! ```
//! let mut solver = sudoku_tensor::factory().solver("tensor")?;
//! assert_eq!(solver.count(&"................".parse()?, 1000)?.exact(), Some(288));
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod backend;
mod boundary;
mod history;
mod memory;
mod order;

pub use backend::factory;
