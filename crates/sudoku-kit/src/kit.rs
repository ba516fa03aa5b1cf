//! The settings that every request shares. The requests themselves are each in the file of their result.

use std::time::Duration;

use sudoku_core::{Budget, Count, Error, Puzzle, Solver, Watch};

/// Above this side, proving a puzzle unique may take far longer than a hint is worth.
const QUICK_SIDE: usize = 9;
/// How long such a proof is then waited for.
const PATIENCE: Duration = Duration::from_secs(1);
/// No step in a variant rests on that proof, which only says whether nested contradictions are worth a search. It gets
/// so many of the backend's steps, so that an explanation is the same on any machine.
const STEPS_WITH_VARIANTS: u64 = 20_000;

/// A backend, a budget and a seed, with which to answer questions about puzzles.
///
/// Keep one for many puzzles, and clone it for each thread. See the [crate's example](crate).
#[derive(Debug)]
pub struct Kit {
    spec: String,
    solver: Solver,
    pub(crate) budget: Budget,
    pub(crate) seed: u64,
    threads: usize,
}

impl Kit {
    /// The backend `auto`, with no limit and seed 0, on one thread.
    pub fn new() -> Kit {
        Kit::of("auto").expect("`auto` is in every build")
    }

    /// As [`Kit::new`], with the backend of a spec such as `dlx` or `csp:val=lcv`.
    pub fn of(spec: &str) -> Result<Kit, Error> {
        let solver = sudoku_solvers::solver(spec)?;
        Ok(Kit { spec: spec.into(), solver, budget: Budget::unlimited(), seed: 0, threads: 1 })
    }

    /// What each request may spend.
    pub fn with_budget(self, budget: Budget) -> Kit {
        Kit { budget, ..self }
    }

    /// The seed of all random choices.
    pub fn with_seed(self, seed: u64) -> Kit {
        Kit { seed, solver: self.solver.with_seed(seed), ..self }
    }

    /// Counts one puzzle on this many threads; see [`Solver::with_threads`].
    pub fn with_threads(self, threads: usize) -> Kit {
        Kit { threads, solver: self.solver.with_threads(threads), ..self }
    }

    /// The spec of the backend.
    pub fn spec(&self) -> &str {
        &self.spec
    }

    /// The solver under the kit's budget, for batches, listing and raw events.
    pub fn solver(&mut self) -> &mut Solver {
        self.solver_within(self.budget.clone())
    }

    pub(crate) fn solver_within(&mut self, budget: Budget) -> &mut Solver {
        self.solver.set_budget(budget);
        &mut self.solver
    }

    /// The solutions up to two, as far as a short search tells. Hints do without if the backend cannot count.
    pub(crate) fn count_briefly(&mut self, puzzle: &Puzzle, watch: &Watch) -> Option<Count> {
        let mut budget = watch.rest();
        // Half of a time-out is left for the reasoning itself.
        let half = watch.time_left().map(|left| left / 2);
        if !puzzle.is_classic() && self.solver.capabilities().step().is_some() {
            let steps = budget.steps().map_or(STEPS_WITH_VARIANTS, |own| own.min(STEPS_WITH_VARIANTS));
            budget = budget.with_steps(steps);
            if let Some(half) = half {
                budget = budget.with_time(half);
            }
        } else if !puzzle.is_classic() || puzzle.shape().side() > QUICK_SIDE {
            budget = budget.with_time(half.map_or(PATIENCE, |half| half.min(PATIENCE)));
        }
        self.solver_within(budget).count(puzzle, 2).ok()
    }
}

impl Default for Kit {
    fn default() -> Kit {
        Kit::new()
    }
}

impl Clone for Kit {
    fn clone(&self) -> Kit {
        let kit = Kit::of(&self.spec).expect("the spec has been read before");
        kit.with_budget(self.budget.clone()).with_seed(self.seed).with_threads(self.threads)
    }
}
