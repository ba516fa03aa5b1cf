//! Sudoku as a person solves it: by named techniques, with no guess.
//!
//! 1. A [`Position`] is the filled cells and the candidates that are left.
//! 2. A [`Technique`] looks for one kind of pattern in a position. Each find is a [`Deduction`]: the digits
//!    that it places, the candidates that it eliminates, and the pattern that proves them. A deduction is
//!    data; its `Display` puts it into words.
//! 3. [`Logic`] climbs a ladder of techniques from the easiest, and takes the first rung that yields
//!    something. That is a hint. Repeated until the grid is full, it is an [`Explanation`], and it is the
//!    backend of [`factory`].
//! 4. [`rate`] does the same with the techniques of the Sudoku Explainer scale alone. The hardest step is
//!    the puzzle's [`Grade`].
//!
//! Some techniques hold only if the puzzle has exactly one solution. This crate never searches, so it
//! cannot know: the caller says so, with [`Logic::assuming_unique`] or by calling [`rate`].
//!
//! Hints and explanations take every variant too, with [techniques of their own](Technique::of_variants). The scale
//! has only [some](is_on_scale): [`rate`] refuses the others with
//! [`Reason::Unsupported`](sudoku_core::Reason::Unsupported), and a [`Profile`] of the explanation says how hard they are.
//!
//! ```
//! use sudoku_core::{Budget, Puzzle};
//! use sudoku_logic::{Logic, Position, rate};
//!
//! let puzzle: Puzzle = "1.....2..3.....4".parse()?;
//! let watch = Budget::unlimited().start();
//! let hint = Logic::new().hint(&Position::new(&puzzle), &watch).unwrap().unwrap();
//! assert_eq!(hint.to_string(), "In box 1, 2 fits only in r1c2, so r1c2=2.");
//! assert_eq!(rate(&puzzle, &watch).unwrap().to_string(), "1.2 hidden-single");
//! # Ok::<(), sudoku_core::Error>(())
//! ```

mod backend;
mod deduction;
mod implication;
mod ladder;
mod layout;
mod logic;
mod position;
mod profile;
mod rating;
mod scan;
mod technique;
mod techniques;
mod variant;
mod wording;

pub use backend::factory;
pub use deduction::Deduction;
pub use implication::Implication;
pub use logic::{Ending, Explanation, Logic};
pub use position::Position;
pub use profile::Profile;
pub use rating::{Grade, Rating, rate, rate_up_to};
pub use technique::Technique;
pub use variant::is_on_scale;
