//! Measures an entrant's peak memory, after its timings, on the puzzles that it took longest to answer.

use std::io;
use std::time::{Duration, Instant};

use sudoku_core::Error;

use super::player::Player;
use super::{Heat, Turn};
use crate::entrant::Way;
use crate::measurement::Kind;
use crate::memory::Gauge;
use crate::outside::lines;
use crate::outside::process::{self, Limit};
use crate::sets::{self, Numbered};
use crate::{Measurement, failed};

/// What the probe gets to start, beyond the time-out.
const ALLOWANCE: Duration = Duration::from_secs(5);

impl<'a> Heat<'a> {
    pub(super) fn measure_memory(&mut self, turn: Turn<'a>) -> Result<(), Error> {
        let tally = &self.tallies[turn.entrant];
        if tally.has(Kind::Memory, turn) || self.is_cancelled() {
            return Ok(());
        }
        let Some(gauge) = Gauge::new(self.campaign) else { return Ok(()) };
        let is_slow = |numbered: &&Numbered| tally.slowest.iter().any(|&(_, slow)| slow == numbered.position);
        let started = Instant::now();
        let mut peak_bytes = None;
        for numbered in self.puzzles.iter().filter(is_slow) {
            peak_bytes = peak_bytes.max(self.peak_on(turn, numbered, &gauge)?);
        }
        if peak_bytes.is_none() {
            return Ok(());
        }
        self.record_whole(Measurement { peak_bytes, ..self.blank(turn, Kind::Memory) }, started.elapsed())
    }

    /// The peak of a process that answers this one puzzle.
    fn peak_on(&self, turn: Turn, numbered: &Numbered, gauge: &Gauge) -> Result<Option<u64>, Error> {
        let campaign = self.campaign;
        let entrant = self.entrant(turn);
        let limit = Limit::Total(campaign.plan.timeout().saturating_add(ALLOWANCE));
        let has_answered: io::Result<bool> = if entrant.way() == Way::Lines {
            let command =
                gauge.around(&campaign.plan.seeded(entrant.command.as_deref().unwrap_or_default(), 0));
            let reply = lines::run(campaign, &command, &[numbered], limit);
            reply.map(|reply| reply.claims.iter().any(|claim| claim.verdict.is_answer()))
        } else if let Some(spec) = entrant.spec() {
            let shell = process::shell(&gauge.around(&gauge.backend(campaign, spec)));
            process::run(shell, sets::text(&numbered.puzzle).as_bytes(), limit, &campaign.cancel)
                .map_err(failed)?;
            return Ok(gauge.take().filter(|reading| reading.has_succeeded).map(|reading| reading.bytes));
        } else if !entrant.function
            && let Player::Model(engine) = self.player(turn)?
        {
            engine.solve(&numbered.puzzle, Some(gauge)).map(|(claim, _)| claim.verdict.is_answer())
        } else {
            // A function lives in the harness's own process.
            return Ok(None);
        };
        let has_answered = has_answered.map_err(failed)?;
        Ok(gauge.take().filter(|_| has_answered).map(|reading| reading.bytes))
    }
}
