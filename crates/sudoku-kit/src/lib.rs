//! The one crate that a Sudoku application needs. If it only solves and counts, [`sudoku_solvers`] is lighter.
//!
//! [`read`] takes a puzzle in any form that people paste. A [`Kit`] solves, counts, checks a player's entries,
//! hints, explains, rates, generates, and finds the posterior. Each result is an [`Answer`]: a typed value that
//! prints as the command line's line, and serialises as its `--format json`.
//!
//! ```
//! use sudoku_kit::{Answer, Kit, Status};
//!
//! let puzzle = sudoku_kit::read("1 . . .\n. . 2 .\n. 3 . .\n. . . 4")?;
//! let mut kit = Kit::new();
//! assert_eq!(kit.solve(&puzzle)?.to_string(), "1243342143122134");
//! assert_eq!(kit.rate(&puzzle)?.to_string(), "1.2 hidden-single");
//! assert!(kit.hint(&puzzle)?.to_json().contains(r#""placements":["r1c2=2"]"#));
//! assert_eq!(kit.rate(&sudoku_kit::read("1.....2.........")?)?.status(), Status::Ambiguous);
//! # Ok::<(), sudoku_kit::Error>(())
//! ```
//!
//! A variant goes the same way, whether it is read or built. A rule of your own is a function, and every general
//! backend then takes it:
//!
//! ```
//! use sudoku_kit::{Kit, Rule};
//!
//! let puzzle = sudoku_kit::read(".Shape~4x4")?;
//! let product = Rule::from_predicate("product", puzzle.shape(), vec![0, 6, 15], |v| v[0] * v[1] == v[2])?;
//! let count_odd = |odd: &usize, value| Some(odd + value % 2);
//! let one_odd = Rule::from_steps("one odd", puzzle.shape(), vec![0, 5, 10, 15], 0, count_odd, |&odd| odd == 1)?;
//! assert_eq!(Kit::new().count(&puzzle.with_rules([product, one_odd])?, 1000)?.to_string(), "4");
//! # Ok::<(), sudoku_kit::Error>(())
//! ```
//!
//! An `Err` means that the input is bad or the puzzle is refused, as a variant is by `canonical`. That there is no
//! solution, or that time ran out, is an answer with that [`Status`].
//!
//! Each backend is a Cargo feature, and all are on by default; `export`, `bench`, `npy`, `cadical` and `highs`
//! are off. All of [`sudoku_solvers`] is re-exported, and the crates below are here as modules.

mod answer;
mod backends;
#[cfg(feature = "bench")]
pub mod bench;
mod candidates;
mod check;
mod diagnose;
mod explain;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod film;
mod grade;
mod hint;
mod kit;
mod make;
mod page;
#[doc(hidden)]
pub mod parallel;
mod plot;
mod probabilities;
mod rate;
mod read;
pub mod recipe;
pub mod sets;
mod solve;
mod step;
mod trace;

pub use sudoku_draw as draw;
#[cfg(feature = "export")]
pub use sudoku_export as export;
pub use sudoku_formats as formats;
pub use sudoku_generate as generate;
pub use sudoku_logic as logic;
pub use sudoku_posterior as posterior;
pub use sudoku_solvers::*;

pub use answer::{Answer, Refusal, Status, Subject};
pub use backends::{BackendInfo, backends};
pub use candidates::Candidates;
pub use check::{Check, Verdict, verify};
pub use diagnose::Diagnosis;
pub use explain::Walkthrough;
pub use grade::{Mark, Prediction};
pub use hint::{Hint, HintRequest};
pub use kit::Kit;
pub use make::{Derived, Generated, canonical, fresh_seed};
pub use plot::Plot;
pub use probabilities::Probabilities;
pub use rate::Difficulty;
pub use read::{read, read_entry, read_grid};
pub use solve::{Solution, Tally};
pub use step::Step;
pub use trace::Moment;
