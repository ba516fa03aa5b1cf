//! Makes puzzles.
//!
//! 1. [`random_grid`] builds a full grid, with no search.
//! 2. A [`Generator`] *digs*: it takes the clues of such a grid away in random order, and keeps each one
//!    whose loss would allow a second solution. It tries again until the puzzle meets the request.
//!    [`minimize`] digs a puzzle that you already have. Both take variants: [any rules](Generator::with_rules),
//!    [killers](Generator::with_cages), [jigsaws](Generator::with_regions) and
//!    [overlapping grids](Generator::with_grids).
//! 3. A [`Creator`] breeds hard puzzles from dug ones, by Monte Carlo tree search over exchanges of clues.
//!
//! For a setter's draft, [`diagnose`] says why it is not proper, [`finish`] adds clues until it is, and [`trim`] takes
//! away the rules that it does not need.
//!
//! [`canonical`] names a puzzle's class under symmetry, and [`solvable`] is a cheap puzzle that need not be
//! unique. The solvers come from `sudoku-solvers`, so turn on some of its backends: `simd` for speed on 9x9,
//! and `csp` or `dlx` for larger grids and variants.
//!
//! ```
//! use sudoku_core::Shape;
//! use sudoku_generate::{Generator, Layout};
//!
//! let generator = Generator::new(Shape::CLASSIC).with_layout(Layout::Rotate180).with_seed(7);
//! let puzzle = generator.puzzle(0)?;
//! assert_eq!(sudoku_solvers::solver("auto")?.is_unique(&puzzle)?, Some(true));
//! assert_eq!(generator.puzzle(0)?, puzzle);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod canonical;
mod creator;
mod difficulty;
mod dig;
mod draft;
mod failure;
mod generator;
mod grid;
mod jigsaw;
mod killer;
mod layout;
mod tree;
mod variant;

pub use canonical::canonical;
pub use creator::{Creator, Payoff};
pub use dig::minimize;
pub use draft::{Clash, Clue, Finding, diagnose, differences, finish, trim, up_to_two};
pub use failure::Failure;
pub use generator::Generator;
pub use grid::{random_grid, solvable};
pub use layout::Layout;
