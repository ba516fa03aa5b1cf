//! Sudoku as a constraint satisfaction problem, and the blind search that it improves on.
//!
//! Each cell is a variable, whose *domain* is the digits that it may still take, and the cells of a house
//! must all differ. [`csp`] searches depth first:
//!
//! 1. **Propagate**: apply the rules that are switched on until none removes a digit.
//! 2. **Choose** a cell (`var`) and one of its digits (`val`). With `dual`, it may instead be a digit that a
//!    house lacks, and one of its places.
//! 3. **Guess** that digit. When all that follows from it has been searched, remove it from the domain.
//!
//! | rule | what it does |
//! |---|---|
//! | `forward` | an assigned digit leaves the domains of the cell's peers |
//! | `arc` | so does the last digit of any domain: a naked single |
//! | `hidden-singles` | a digit with one place in a house goes there |
//! | `locked` | a digit confined to where two houses meet leaves the rest of both |
//! | `naked-sets` | k cells of a house with k digits between them take those from the other cells |
//! | `hidden-sets` | k digits of a house with k places between them clear those of other digits |
//!
//! A variant is searched on its [`Problem`](sudoku_core::Problem), with a propagator for each primitive. That search
//! guesses where conflicts have been, and adds sums that follow from the others. An option's help starts with
//! "classic" or "variants" if it is only for those.
//!
//! [`backtrack`] has no domains: it tries cells and digits in a fixed order, and checks each rule as its cells fill.
//!
//! ```
//! let puzzle = "1.....2..3.....4".parse()?;
//! let mut solver = sudoku_csp::csp().solver("csp:val=lcv,locked=on")?;
//! assert_eq!(solver.solve(&puzzle)?.to_string(), "1243342143122134");
//! assert_eq!(sudoku_csp::backtrack().solver("backtrack")?.is_unique(&puzzle)?, Some(true));
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod backtrack;
mod checks;
mod domains;
mod order;
mod propagate;
mod search;
mod trace;
mod variant;

pub use backtrack::backtrack;
pub use search::csp;
