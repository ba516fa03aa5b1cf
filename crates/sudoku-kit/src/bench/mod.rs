//! The benchmark harness, and the choices that it leaves to whoever knows the backends by name.

mod order;

use std::time::Duration;

#[doc(hidden)]
pub use order::{Order, Run, set_name};
pub use sudoku_bench::*;
use sudoku_core::Error;

/// Who judges claims that no verification can, in order of preference. The first is quick, and shares no code
/// with the fastest backend, which answers the most.
const REFEREES: [&str; 3] = ["csp", "dlx", "auto"];

/// The times that a run gets unless it asks for others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    timeout: Duration,
    share: Duration,
}

impl Allowance {
    /// For all backends on all built-in sets within a minute.
    const QUICK_LOOK: Allowance =
        Allowance { timeout: Duration::from_millis(250), share: Duration::from_millis(300) };
    /// For sets of any length, of which a slow entrant covers the first puzzles.
    const WHOLE_SETS: Allowance =
        Allowance { timeout: Duration::from_secs(1), share: Duration::from_secs(5) };
    /// For a sample or a shard, which each entrant should finish.
    const CHOSEN_PUZZLES: Allowance =
        Allowance { timeout: Duration::from_secs(1), share: Duration::from_secs(60) };

    /// The allowance of a quick look, or else of chosen puzzles, or else of whole sets.
    pub fn usual(is_quick_look: bool, has_chosen_puzzles: bool) -> Allowance {
        if is_quick_look {
            Allowance::QUICK_LOOK
        } else if has_chosen_puzzles {
            Allowance::CHOSEN_PUZZLES
        } else {
            Allowance::WHOLE_SETS
        }
    }

    /// The time for each puzzle.
    pub fn timeout(self) -> Duration {
        self.timeout
    }

    /// The time for each entrant on each set.
    pub fn share(self) -> Duration {
        self.share
    }
}

/// The backends that can do a task. `auto` is left out, since it would only repeat another's row.
pub fn able_backends(task: Task) -> Vec<&'static str> {
    let registry = sudoku_solvers::registry();
    let able =
        registry.factories().filter(|factory| task == Task::Solve || factory.capabilities().can_count());
    able.map(|factory| factory.name()).filter(|&name| name != "auto").collect()
}

/// The campaign with the referees that are compiled in.
pub fn with_referees(mut campaign: Campaign) -> Result<Campaign, Error> {
    let registry = sudoku_solvers::registry();
    for referee in REFEREES.into_iter().filter(|name| registry.factory(name).is_ok()) {
        campaign = campaign.with_referee(referee)?;
    }
    Ok(campaign)
}
