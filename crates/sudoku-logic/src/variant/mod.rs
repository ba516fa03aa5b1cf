//! Reasoning about any rule.
//!
//! 1. A `Rulebook` is what a player reads off the puzzle: its houses, and a `Clue` for each rule and for each sum that
//!    cages leave over (`leftovers`). `names` says what they are called.
//! 2. A `Sheet` is the player's pencilmarks.
//! 3. An `Inference` is one small argument. A `Reasoner` works out which candidates it removes.
//! 4. `ladder` tries the kinds of inference from the easiest, and the classic patterns in each `ClassicGrid`.
//! 5. When all fail, `contradiction` supposes each candidate in turn, and follows the same inferences until one breaks.
//! 6. A `Narrator` makes a deduction of the result, in the sentences of `wording`.

mod clue;
mod contradiction;
mod grid;
mod inference;
mod ladder;
mod leftovers;
mod names;
mod narrator;
mod rulebook;
mod sheet;
mod wording;

pub(crate) use grid::ClassicGrid;
pub(crate) use ladder::{all_steps, easiest_step, rank};
pub(crate) use sheet::Sheet;
