//! Listing where that is possible, and estimating where it is not.

use std::ops::ControlFlow;

use sudoku_core::{Budget, Count, Error, Puzzle, Reason, Rng, Solver, Watch};

use crate::descent::Descents;
use crate::{Posterior, Solutions, TrueCandidates};

/// The work of the first few descents, which show whether listing is hopeless.
const FIRST_WORK: u64 = 20_000;
/// Listing is skipped if they find 10⁶ times the limit. By Markov's inequality, that befalls a puzzle within
/// the limit at most once in 10⁶ runs.
const HOPELESS_LOG10: f64 = 6.0;
/// Descents stop at this relative error, once there are enough of them for the error itself to be trusted.
const TARGET_ERROR: f64 = 0.008;
const FEWEST_DESCENTS: u64 = 10_000;
/// They also stop after this work.
const MOST_WORK: u64 = 100_000_000;
/// Descents that propagate rules are slower and their weights vary more. While the error is above this, they go on
/// for a little longer. It leaves a margin below 5%, since the error is itself an estimate.
const TOLERABLE_ERROR: f64 = 0.04;
const MOST_WORK_WITH_RULES: u64 = 2 * MOST_WORK;

/// How to find a [`Posterior`]. See the [crate's example](crate).
#[derive(Clone, Debug)]
pub struct Inference {
    limit: u128,
    seed: u64,
    budget: Budget,
}

impl Default for Inference {
    fn default() -> Inference {
        Inference { limit: 1_000_000, seed: 0, budget: Budget::unlimited() }
    }
}

impl Inference {
    /// Exact up to a million solutions, with seed 0 and no budget.
    pub fn new() -> Inference {
        Inference::default()
    }

    /// Exact up to this many solutions.
    pub fn with_limit(self, limit: u128) -> Inference {
        Inference { limit, ..self }
    }

    /// The seed of the descents.
    pub fn with_seed(self, seed: u64) -> Inference {
        Inference { seed, ..self }
    }

    /// Stops the descents at this budget's time, counted from the start of the run, or at its cancel switch.
    /// The solver keeps to its own budget, so give it less time if an estimate should follow its time-out.
    pub fn with_budget(self, budget: Budget) -> Inference {
        Inference { budget, ..self }
    }

    /// The digits that each cell holds in some solution. It takes a search for each candidate that no solution
    /// so far has shown, and starts none after this budget has run out.
    ///
    /// ```
    /// use sudoku_core::Puzzle;
    ///
    /// let puzzle = Puzzle::from_iss(".Cage~4~R1C1~R1C2")?;
    /// let mut solver = sudoku_dlx::factory().solver("dlx")?;
    /// let candidates = sudoku_posterior::Inference::new().true_candidates(&mut solver, &puzzle)?;
    /// assert!(candidates.is_exact() && candidates.possible(0).iter().eq([1, 3]));
    /// # Ok::<(), sudoku_core::Error>(())
    /// ```
    pub fn true_candidates(&self, solver: &mut Solver, puzzle: &Puzzle) -> Result<TrueCandidates, Error> {
        TrueCandidates::find(solver, puzzle, &self.budget.start())
    }

    /// The posterior of a puzzle. It is an error if the solver cannot count, or does not take the puzzle.
    pub fn run(&self, solver: &mut Solver, puzzle: &Puzzle) -> Result<Posterior, Error> {
        let shape = puzzle.shape();
        let watch = self.budget.start();
        // Counting to 0 costs nothing, and refuses what listing would.
        solver.count(puzzle, 0)?;
        let mut descents = match Descents::new(puzzle, Rng::new(self.seed), &watch) {
            Ok(descents) => descents,
            Err(halt) => {
                let reason = halt.reason().ok_or_else(|| halt.into_error())?;
                return Ok(Posterior { shape, solutions: Solutions::Unknown(0, reason), marginals: None });
            }
        };
        descend(&mut descents, &watch, FIRST_WORK, TARGET_ERROR);

        let hopeless = (self.limit.max(1) as f64).log10() + HOPELESS_LOG10;
        let mut found = 0;
        if descents.estimate().is_none_or(|estimate| estimate.log10 < hopeless) {
            let mut tallies = vec![0_u64; shape.cell_count() * shape.side()];
            let report = solver.enumerate(puzzle, self.limit.saturating_add(1), |grid| {
                for (cell, digit) in grid.filled() {
                    tallies[cell * shape.side() + digit - 1] += 1;
                }
                ControlFlow::Continue(())
            })?;
            found = report.count().found();
            if report.count() == Count::Exact(found) {
                let marginals =
                    (found > 0).then(|| tallies.iter().map(|&tally| tally as f64 / found as f64).collect());
                return Ok(Posterior { shape, solutions: Solutions::Exact(found), marginals });
            }
        }

        let mut reason = descend(&mut descents, &watch, MOST_WORK, TARGET_ERROR);
        if descents.propagates() && descents.estimate().is_some() {
            reason = descend(&mut descents, &watch, MOST_WORK_WITH_RULES, TOLERABLE_ERROR);
        }
        let Some(mut estimate) = descents.estimate() else {
            return Ok(Posterior { shape, solutions: Solutions::Unknown(found, reason), marginals: None });
        };
        estimate.log10 = estimate.log10.max((found.max(1) as f64).log10());
        Ok(Posterior {
            shape,
            solutions: Solutions::Estimated(estimate),
            marginals: Some(descents.marginals()),
        })
    }
}

/// Descends until the estimate is good enough, or the work or the time is spent. Gives why it stopped.
fn descend(descents: &mut Descents, watch: &Watch, work: u64, error: f64) -> Reason {
    let is_precise = |descents: &Descents| {
        descents.count() >= FEWEST_DESCENTS
            && descents.estimate().is_some_and(|estimate| estimate.relative_error <= error)
    };
    while descents.work() < work && !is_precise(descents) {
        if let Err(reason) = watch.check() {
            return reason;
        }
        descents.add();
    }
    Reason::GaveUp
}
