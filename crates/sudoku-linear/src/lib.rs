//! The rules of a variant as linear rows, for the backend `milp` and for the exports LP and MPS. It holds no solver.
//!
//! The binary variable x(c, d) says that cell c holds digit d. The [cover](Cover::of_problem) of a problem has these
//! as its options, and says that each cell has one digit and that distinct cells differ. [`Linear`] states the rest:
//!
//! | primitive | rows | file |
//! |---|---|---|
//! | relation, equation, tally | sums of the x | `primitives.rs` |
//! | automaton | a flow along its moves | `primitives.rs` |
//! | either | an indicator for each list, without which its rows say nothing | `primitives.rs`, `builder.rs` |
//! | area | a flow from its first cell to all the others | `connections.rs` |
//! | regions | a share of each cell for each region and digit | `connections.rs` |
//!
//! The added variables may have several values for one grid, so count solutions by their x alone.
//!
//! ```
//! use sudoku_core::{Budget, Cover, Problem, Puzzle};
//! use sudoku_linear::Linear;
//!
//! let problem = Problem::new(&Puzzle::from_iss(".Shape~4x4.Sum~5~R1C1~R4C4")?)?;
//! let linear = Linear::new(&problem, &Cover::of_problem(&problem), &Budget::unlimited().start()).unwrap();
//! let [sum] = linear.rows() else { panic!() };
//! assert_eq!((&sum.terms[..4], sum.bound), (&[(0, 1), (1, 2), (2, 3), (3, 4)][..], 5));
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod builder;
mod connections;
mod primitives;

use sudoku_core::{Cover, Halt, Primitive, Problem, Watch};

use crate::builder::{Builder, When};

/// The variables and rows that a variant adds to its cover. The variables are numbered after the cover's options.
#[derive(Clone, Debug, Default)]
pub struct Linear {
    added: Vec<Added>,
    rows: Vec<Row>,
    ends: Vec<usize>,
}

/// A variable that is no option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Added {
    /// It is 0 or 1.
    Indicator,
    /// It is anything from 0 to 1.
    Flow,
}

/// `Σ coefficient × variable = bound`, or `≤ bound`.
#[derive(Clone, Debug)]
pub struct Row {
    /// Each variable, once, with its coefficient. It is empty only in a row that cannot hold.
    pub terms: Vec<(usize, i32)>,
    /// Whether the sum is the bound, and not at most that.
    pub is_equality: bool,
    /// The right-hand side.
    pub bound: i32,
}

impl Linear {
    /// The most terms of all rows together.
    pub const MAX_TERMS: usize = 5_000_000;

    /// The rows of all that the cover of a problem leaves out. It fails if they would be too many, or when the watch
    /// says so.
    pub fn new(problem: &Problem, cover: &Cover, watch: &Watch) -> Result<Linear, Halt> {
        let mut builder = Builder::new(problem, cover, watch);
        // Relations on the same two cells make tighter rows together than apart.
        for relation in problem.merged_relations() {
            builder.relation(&relation, When::Always)?;
            builder.end_statement();
        }
        for primitive in problem.primitives() {
            if !matches!(primitive, Primitive::Distinct(_) | Primitive::Relation(_)) {
                builder.primitive(primitive, When::Always)?;
                builder.end_statement();
            }
        }
        Ok(builder.finish())
    }

    /// The added variables.
    pub fn added(&self) -> &[Added] {
        &self.added
    }

    /// The rows.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Where the rows of each merged relation end, and then those of each other primitive but the distinct sets.
    /// Not part of the public API.
    #[doc(hidden)]
    pub fn ends(&self) -> &[usize] {
        &self.ends
    }
}
