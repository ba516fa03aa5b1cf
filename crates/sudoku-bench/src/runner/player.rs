//! The entrants that can be timed on one puzzle at a time, behind one face.

use std::time::Duration;

use sudoku_core::{Error, Puzzle, Solver};

use super::timed;
use crate::entrant::Entrant;
use crate::function::{self, Function};
use crate::measurement::{Finding, Verdict};
use crate::outside::model::ModelSolver;
use crate::{Campaign, failed};

pub(super) enum Player<'a> {
    Backend(Solver),
    Function(&'a Function),
    Model(ModelSolver<'a>),
}

impl<'a> Player<'a> {
    pub(super) fn new(
        campaign: &'a Campaign,
        entrant: &'a Entrant,
        trial: usize,
    ) -> Result<Player<'a>, Error> {
        Ok(if let Some(spec) = entrant.spec() {
            Player::Backend(campaign.solver(spec, trial)?)
        } else if let (Some(format), Some(command)) = (&entrant.model, &entrant.command) {
            let engine = campaign.engines.get(&entrant.name);
            Player::Model(ModelSolver { campaign, format: format.parse()?, command, engine, trial })
        } else {
            Player::Function(&campaign.functions[&entrant.name])
        })
    }

    /// What it claims of a puzzle, not yet checked, and its time.
    pub(super) fn play(
        &mut self,
        campaign: &Campaign,
        puzzle: &Puzzle,
    ) -> Result<(Finding, Duration), Error> {
        let task = campaign.plan.task;
        let (claim, time) = match self {
            Player::Backend(solver) => {
                let (result, time) = timed(|| solver.run(puzzle, task.goal()));
                (result.map(|result| Finding::of(&result, task)), time)
            }
            Player::Function(Function(call)) => {
                let (result, time) = timed(|| call(puzzle, task, campaign.plan.timeout()));
                (result.map(|result| function::finding(result, task)), time)
            }
            Player::Model(engine) => return engine.solve(puzzle, None).map_err(failed),
        };
        Ok((claim.unwrap_or_else(|message| Finding::because(Verdict::Panic, message)), time))
    }
}
