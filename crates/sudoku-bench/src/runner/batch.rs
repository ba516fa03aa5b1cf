//! Times a backend, or a function that takes batches, on a batch.

use std::time::Duration;

use sudoku_core::{Error, Puzzle, Solver};

use super::{BLOCK, Heat, Turn, timed};
use crate::function::{self, Function};
use crate::measurement::{Finding, Kind, Verdict};
use crate::sets::Numbered;

/// A batch shorter than this would mostly time its own start and its half-empty vector lanes.
const SHORTEST: Duration = Duration::from_millis(2);
/// The puzzles of a vectorised batch share the processor, so each may take this many times as long.
const MOST_LANES: u32 = 64;

impl<'a> Heat<'a> {
    pub(super) fn time_batch(&mut self, turn: Turn<'a>, mut solver: Solver) -> Result<(), Error> {
        let due = self.due(turn, Kind::Batch);
        if due.is_empty() || self.is_cancelled() {
            return Ok(());
        }
        let plan = &self.campaign.plan;
        solver.set_budget(self.campaign.budget(plan.timeout().saturating_mul(MOST_LANES)));
        let most_repeats = (BLOCK / due.len()).max(1);
        let mut repeats = self.tallies[turn.entrant].repeats(turn, &due).min(most_repeats);
        loop {
            let copies = due.iter().cycle().take(repeats * due.len());
            let puzzles: Vec<Puzzle> = copies.map(|numbered| numbered.puzzle.clone()).collect();
            let (results, time) = timed(|| solver.run_batch(&puzzles, plan.task.goal()));
            let claims: Vec<Finding> = match results {
                Ok(_) if time < SHORTEST && repeats < most_repeats && !self.is_cancelled() => {
                    repeats = more_repeats(repeats, time, SHORTEST).min(most_repeats);
                    continue;
                }
                Ok(results) => results.iter().map(|result| Finding::of(result, plan.task)).collect(),
                Err(message) => vec![Finding::because(Verdict::Panic, message); puzzles.len()],
            };
            let measurement = self.judge(turn, Kind::Batch, &due, &claims);
            return self.record_whole(measurement, time);
        }
    }

    pub(super) fn batch_function_turn(&mut self, turn: Turn<'a>) -> Result<(), Error> {
        let plan = &self.campaign.plan;
        let Function(call) = &self.campaign.batch_functions[&self.entrant(turn).name];
        for due in by_shape(self.due(turn, Kind::Batch)) {
            if self.is_cancelled() {
                break;
            }
            let puzzles: Vec<Puzzle> = due.iter().map(|numbered| numbered.puzzle.clone()).collect();
            let timeout = plan.timeout().saturating_mul(due.len() as u32);
            let (results, time) = timed(|| call(&puzzles, plan.task, timeout));
            let claims = match results {
                Ok(results) if results.len() == due.len() => {
                    results.into_iter().map(|result| function::finding(result, plan.task)).collect()
                }
                Ok(results) => {
                    let why = format!("it gave {} answers to {} puzzles", results.len(), due.len());
                    vec![Finding::because(Verdict::Error, why); due.len()]
                }
                Err(message) => vec![Finding::because(Verdict::Panic, message); due.len()],
            };
            let mut measurement = self.judge(turn, Kind::Batch, &due, &claims);
            if time > timeout {
                for verdict in &mut measurement.outcomes {
                    *verdict = verdict.when_late();
                }
            }
            self.record_whole(measurement, time)?;
        }
        Ok(())
    }
}

/// The repeats that should take a batch from its time to past the wanted one. So short a time is a poor
/// guide, and so they grow by a bounded factor.
pub(super) fn more_repeats(repeats: usize, time: Duration, wanted: Duration) -> usize {
    let factor = (wanted.as_nanos() / time.as_nanos().max(1) + 1).clamp(2, 32);
    repeats * factor as usize
}

/// Batches that each hold one shape, and variants or none: a program is told the shape once a run, and a function
/// may put its puzzles into one array.
pub(super) fn by_shape(mut puzzles: Vec<&Numbered>) -> Vec<Vec<&Numbered>> {
    let kind = |numbered: &Numbered| (numbered.puzzle.is_classic(), numbered.puzzle.shape());
    let mut groups = Vec::new();
    while let Some(&first) = puzzles.first() {
        let (alike, others) = puzzles.into_iter().partition(|numbered| kind(numbered) == kind(first));
        groups.push(alike);
        puzzles = others;
    }
    groups
}
