//! Reasoning about any rule.
//!
//! 1. A `Rulebook` is what a player reads off the puzzle: its houses, and a `Clue` for each rule and for each sum that
//!    cages leave over (`leftovers`). `names` says what they are called.
//! 2. A `Sheet` is the player's pencilmarks.
//! 3. An `Inference` is one small argument. A `Reasoner` works out which candidates it removes.
//! 4. `ladder` tries the kinds of inference from the easiest, and the classic patterns on the variant's `layout`.
//! 5. When all fail, `contradiction` supposes each candidate in turn, and follows the same inferences until one breaks.
//! 6. A `Narrator` makes a deduction of the result, in the sentences of `wording`.
//!
//! A variant on the `scale` is rated without any of these, by the classic ladder on its layout.

mod clue;
mod contradiction;
mod inference;
mod ladder;
mod layout;
mod leftovers;
mod names;
mod narrator;
mod rulebook;
mod scale;
mod sheet;
mod wording;

pub(crate) use ladder::{all_steps, easiest_step, rank};
pub(crate) use layout::solving_layout;
pub use scale::is_on_scale;
pub(crate) use scale::rating_position;
pub(crate) use sheet::Sheet;
