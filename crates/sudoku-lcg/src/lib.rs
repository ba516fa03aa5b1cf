//! Sudoku by lazy clause generation: propagators that give reasons, inside a search that learns clauses.
//!
//! "This cell holds this digit" is a variable that is true or false. The search goes round one loop:
//!
//! 1. **Propagate.** Clauses force literals, and then the propagators of `csp` remove digits. Each literal goes on the
//!    *trail* with its reason.
//! 2. **Guess** the variable that has been in the most recent conflicts.
//! 3. At a conflict, **learn.** Follow the reasons back, asking the propagators for theirs, to a clause that would have
//!    avoided it. Keep that clause, and jump back to where it forces something.
//!
//! A classic grid is all clauses and at-most-one groups. Of a variant's [primitives](sudoku_core::Primitive), the small
//! ones become clauses with variables of their own, so that it learns about a cage's combinations and an automaton's
//! states too. Long sums, long counts, connected cells and regions keep their propagators.
//!
//! | file | what it does |
//! |---|---|
//! | `build`, `cells` | turn a puzzle into variables, clauses and propagators |
//! | `trail`, `clauses` | keep what holds, and propagate clauses |
//! | `theory` | runs the propagators, and gets their reasons |
//! | `engine` | guesses, learns, restarts and forgets |
//! | `backend` | lists solutions |
//! | `inquiry` | answers questions under assumptions: see [`Inquiry`] |
//!
//! ```
//! let puzzle = sudoku_core::Puzzle::from_iss(".Shape~4x4.Thermo~R1C1~R1C2~R1C3~R1C4.Arrow~R2C1~R3C2~R4C3")?;
//! let mut solver = sudoku_lcg::factory().solver("lcg:restarts=luby")?;
//! let outcome = solver.solve(&puzzle)?;
//! assert!(puzzle.verify(outcome.solution().unwrap()).is_ok());
//! # Ok::<(), sudoku_core::Error>(())
//! ```

#[cfg(test)]
mod audit;
mod backend;
mod build;
mod cells;
mod clauses;
mod engine;
mod inquiry;
mod literal;
mod techniques;
mod theory;
mod trace;
mod trail;

pub use backend::factory;
pub use inquiry::{Answer, Assumption, Inquiry};
