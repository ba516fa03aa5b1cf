//! Entrants that are functions of the calling program.

use std::fmt;
use std::time::Duration;

use sudoku_core::{Count, Grid, Puzzle};

use crate::Task;
use crate::measurement::{Finding, Verdict};

/// What a [function](crate::Campaign::with_function) says of a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Claim {
    /// For the task `solve`: this grid solves it.
    Solution(Grid),
    /// It has no solution.
    Unsolvable,
    /// For the other tasks: it has this many solutions, or the task's limit was reached at this many.
    Count(u64),
    /// The function gave up.
    Unknown,
    /// The function does not take this puzzle.
    Unsupported,
}

/// The finding of a function's claim, or of its error.
pub(crate) fn finding(result: Result<Claim, String>, task: Task) -> Finding {
    result.map_or_else(|why| Finding::because(Verdict::Error, why), |claim| claim.finding(task))
}

impl Claim {
    fn finding(self, task: Task) -> Finding {
        match self {
            Claim::Solution(grid) if task == Task::Solve => Finding::solved(grid),
            Claim::Solution(_) => {
                Finding::because(Verdict::Wrong, format!("a grid is no answer to the task {task}"))
            }
            Claim::Unsolvable => Finding::plain(Verdict::of(Count::Exact(0), task)),
            Claim::Count(count) => Finding::plain(Verdict::of(Count::Exact(count.into()), task)),
            Claim::Unknown => Finding::plain(Verdict::GaveUp),
            Claim::Unsupported => Finding::plain(Verdict::Unsupported),
        }
    }
}

pub(crate) type Call = dyn Fn(&Puzzle, Task, Duration) -> Result<Claim, String> + Send + Sync;
type BatchCall = dyn Fn(&[Puzzle], Task, Duration) -> Vec<Result<Claim, String>> + Send + Sync;

pub(crate) struct Function<C: ?Sized = Call>(pub(crate) Box<C>);
pub(crate) type BatchFunction = Function<BatchCall>;

impl<C: ?Sized> fmt::Debug for Function<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Function")
    }
}
