//! The search of a variant, on its [`Problem`](sudoku_core::Problem).
//!
//! | file | what it does |
//! |---|---|
//! | `board` | keeps the domains, with naked singles, hidden singles and pointing |
//! | `network` | runs the relations, and the propagators of `sudoku-prune`, until none has more to do |
//! | `rest` | leaves out the derived sums that seldom prune |
//! | `choice` | picks the next guess, from the conflicts so far |
//! | `tree` | guesses and backtracks |
//! | `trace` | tells what each rule and guess has done |

mod board;
mod cells;
mod choice;
mod network;
mod rest;
mod trace;
mod tree;

use sudoku_core::{End, Halt, Options, Problem, Puzzle, Search};
use sudoku_prune::Strength;

use crate::propagate::Propagation;

/// When the sums that follow from the others are added.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Derive {
    /// Once the search has turned out not to be short.
    Lazy,
    On,
    Off,
}

/// What is switched on.
#[derive(Clone, Copy)]
pub(crate) struct Techniques {
    derive: Derive,
    rest: bool,
    sums: Strength,
    weights: bool,
    halves: bool,
    locked: bool,
    hidden_singles: bool,
    dual: bool,
    restarts: bool,
}

impl Techniques {
    /// Reads the options that only variants have. The arguments are those shared with classic puzzles.
    pub(crate) fn read(options: &mut Options, rules: &Propagation, dual: bool, restarts: bool) -> Techniques {
        let times = [("lazy", Derive::Lazy), ("on", Derive::On), ("off", Derive::Off)];
        let strengths = [
            ("combinations", Strength::Combinations),
            ("distinct", Strength::Distinct),
            ("bounds", Strength::Bounds),
        ];
        Techniques {
            derive: options.choice("derive", &times, "variants: add the sums that follow from the others, such as innies and outies; `lazy` waits until the search is not short"),
            rest: options.switch("rest", true, "variants: leave out, for a while, each derived sum that seldom prunes"),
            sums: options.choice("sums", &strengths, "variants: prune a sum by its combinations, by bounds that know which cells differ, or by plain bounds"),
            weights: options.switch("weights", true, "variants: guess where conflicts have been"),
            halves: options.switch("halves", true, "variants: in a sum, guess the lower half of a cell's digits, not one digit"),
            locked: rules.is_locked_in_variants,
            hidden_singles: rules.hidden_singles,
            dual,
            restarts,
        }
    }

    pub(crate) fn search(self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
        if let Some(explorer) = search.unpark::<Box<dyn tree::Resumable>>() {
            return tree::resume(explorer, search);
        }
        const MOST_WORDS: usize = Problem::MAX_CELLS / cells::WORD;
        let problem = search.problem(puzzle)?;
        if problem.candidates().iter().any(|digits| digits.is_empty()) {
            return Ok(End::Exhausted);
        }
        let start = match problem.cell_count().div_ceil(cells::WORD) {
            1 => tree::start::<1>,
            2 => tree::start::<2>,
            3..=4 => tree::start::<4>,
            _ => tree::start::<MOST_WORDS>,
        };
        tree::resume(start(problem, self, search)?, search)
    }
}
