//! Sudoku as Boolean satisfiability, solved by the CDCL solver varisat or, with the feature `cadical`, by CaDiCaL.
//!
//! Each option of the [exact-cover model](sudoku_core::Cover), a digit in a cell, is a variable. Each
//! exactly-one constraint has two halves:
//!
//! - **At least one** is the clause `x₁ ∨ … ∨ xₖ`.
//! - **At most one** is `¬xᵢ ∨ ¬xⱼ` for each pair, or a sequential counter: see [`AtMostOne`].
//!
//! An [`Encoding`] says which halves are written, and how the givens come in. [`Cnf`] writes the clauses.
//! After each solution the backend adds a *blocking clause*, which forbids it, and solves again.
//!
//! A variant adds clauses for each of its [primitives](sudoku_core::Primitive): variables for a cage's combinations,
//! for an automaton's states and transitions, for the lists of a choice, and for each round of a flood through
//! connected cells. See [`Cnf::of_problem`].
//!
//! ```
//! let puzzle = "1.....2..3.....4".parse()?;
//! let mut solver = sudoku_sat::factory().solver("sat:encoding=extended,amo=sequential")?;
//! assert_eq!(solver.solve(&puzzle)?.to_string(), "1243342143122134");
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod backend;
mod cnf;
mod engine;
mod presolve;
mod trace;
mod variant;

pub use backend::factory;
pub use cnf::{AtMostOne, Cnf, Encoding};
pub use variant::SumEncoding;
