//! What every Sudoku backend shares: the puzzle, its model, and the way a search is run.
//!
//! - **Puzzles.** A [`Shape`] owns the houses, a [`Grid`] holds digits, and a [`Puzzle`] is a grid of
//!   givens with optional pencilmarks. [`Puzzle::verify`] checks a solution, and a [`Symmetry`] turns a
//!   puzzle into an equivalent one. [`Cover`] states a puzzle as an exact-cover problem.
//! - **Variants.** [`Puzzle::with_rules`] adds a [`Rule`] or many, and a [`Problem`] states any puzzle in a few
//!   [primitives](Primitive).
//! - **Solving.** A [`Solver`] solves, counts and enumerates within a [`Budget`]. A [`Registry`] builds
//!   one from a [`Spec`] such as `csp:var=mrv`.
//! - **Writing a backend.** Implement [`Backend`], report to the [`Search`], declare options in a
//!   [`Factory`], and test with [`conformance::check`].
//!
//! Cells are numbered from 0, row by row. Digits run from 1 to the side.
//!
//! ```
//! use sudoku_core::{Grid, Puzzle};
//!
//! let puzzle: Puzzle = "1... ..2. .3.. ...4".replace(' ', "").parse()?;
//! let solution: Grid = "1243342143122134".parse()?;
//! assert_eq!(puzzle.verify(&solution), Ok(()));
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod backend;
mod batch;
mod budget;
mod caption;
pub mod conformance;
mod cover;
mod digits;
mod error;
mod grid;
mod line;
mod luby;
mod options;
mod puzzle;
mod registry;
mod report;
mod rng;
mod search;
#[cfg(feature = "serde")]
mod serialize;
mod settings;
mod shape;
mod share;
mod solver;
mod spec;
mod symmetry;
mod trace;
mod turns;
mod variant;
mod verify;

pub use backend::{Backend, Capabilities, End, Halt};
pub use batch::{Batch, Job};
#[doc(hidden)]
pub use budget::Instant;
pub use budget::{Budget, Cancel, Watch};
pub use caption::Caption;
pub use cover::{Candidate, Constraint, Cover};
pub use digits::Digits;
pub use error::{Error, ErrorKind};
pub use grid::Grid;
#[doc(hidden)]
pub use luby::luby;
pub use options::{OptionInfo, Options};
pub use puzzle::Puzzle;
pub use registry::{Factory, Registry};
pub use report::{Count, Outcome, Reason, Report, Stats};
pub use rng::Rng;
pub use search::Search;
pub use settings::Goal;
pub use shape::{House, Shape};
#[doc(hidden)]
pub use share::Pool;
pub use solver::Solver;
pub use spec::Spec;
pub use symmetry::Symmetry;
pub use trace::{Event, Marking, Names, Scene};
pub use variant::{
    AnyPuzzle, Area, Automaton, Board, Condition, Edge, Equation, Group, Lane, Machine, Model, Origin,
    Primitive, PrimitiveKind, Problem, Regions, Relation, Rule, RuleClass, Tally, Transition,
};
pub use verify::Violation;
