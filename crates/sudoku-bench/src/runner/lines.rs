//! The turn of a program that reads lines.
//!
//! It is first *screened*, to find the puzzles that it answers within the time-out. Only those are then timed,
//! in one batch, as a backend's are.

use std::time::Duration;

use sudoku_core::Error;

use super::batch::{by_shape, more_repeats};
use super::{Heat, Turn};
use crate::failed;
use crate::measurement::{Finding, Kind, Verdict};
use crate::outside::lines::{self, Reply};
use crate::outside::process::Limit;
use crate::plan::nanoseconds;
use crate::sets::Numbered;
use crate::statistics::median;

/// What a program gets to start beyond the time-out, while its start-up is unknown.
const START_ALLOWANCE: Duration = Duration::from_secs(1);
/// What the scheduler may add to a start.
const JITTER: Duration = Duration::from_millis(20);
const STARTS_TIMED: usize = 3;
/// Screening begins with this many puzzles, and takes this many times more after each run that goes well.
const GROWTH: usize = 4;
/// A batch is repeated until its work is this many times the start-up, whose noise is then a small part.
const WORK_OVER_START: u32 = 5;
/// Repeats make an input of at most this many cells.
const MOST_CELLS: usize = 16 << 20;
/// A timed batch may take this many times as long as its screening, before it is taken to hang.
const SLACK: u32 = 4;

impl<'a> Heat<'a> {
    pub(super) fn lines_turn(&mut self, turn: Turn<'a>) -> Result<(), Error> {
        let unscreened = if turn.round == 0 { self.due(turn, Kind::Screen) } else { Vec::new() };
        if self.is_out(turn) || (unscreened.is_empty() && self.due(turn, Kind::Batch).is_empty()) {
            return Ok(());
        }
        let start = self.time_start(turn)?;
        let takes_variants = self.entrant(turn).variants;
        let (taken, refused): (Vec<_>, Vec<_>) =
            unscreened.into_iter().partition(|numbered| takes_variants || numbered.puzzle.is_classic());
        if !refused.is_empty() {
            let refusal = Finding::because(Verdict::Unsupported, "it has not opted in to variants");
            self.record_screen(turn, &refused, &vec![refusal; refused.len()], Duration::ZERO)?;
        }
        for puzzles in by_shape(taken) {
            self.screen(turn, &puzzles, start)?;
        }
        for puzzles in by_shape(self.due(turn, Kind::Batch)) {
            self.time_lines(turn, &puzzles, start)?;
        }
        Ok(())
    }

    fn is_out(&self, turn: Turn) -> bool {
        self.is_cancelled() || self.tallies[turn.entrant].has_crashed
    }

    fn ask(&self, turn: Turn, puzzles: &[&Numbered], limit: Limit) -> Result<Reply, Error> {
        let command = self.entrant(turn).command.as_deref().unwrap_or_default();
        lines::run(self.campaign, &self.campaign.plan.seeded(command, turn.trial), puzzles, limit)
            .map_err(failed)
    }

    /// Records and gives the program's time on no input. It is zero if the program does not end on that.
    fn time_start(&mut self, turn: Turn) -> Result<Duration, Error> {
        let limit = Limit::Total(self.campaign.plan.timeout().saturating_add(START_ALLOWANCE));
        let mut times = Vec::new();
        for _ in 0..STARTS_TIMED {
            let reply = self.ask(turn, &[], limit)?;
            if reply.was_stopped {
                return Ok(Duration::ZERO);
            }
            times.push(nanoseconds(reply.time) as f64);
        }
        let start = Duration::from_nanos(median(&times).unwrap_or(0.0) as u64);
        self.record_setup(turn, start).map(|()| start)
    }

    /// Runs the program on more and more puzzles at once, and stops it whenever it is silent for a time-out.
    ///
    /// What it printed until then stands. The next puzzle is only a suspect, since the program may hold its
    /// answers back, and so it is run alone: only there is a time-out charged.
    fn screen(&mut self, turn: Turn, mut waiting: &[&Numbered], start: Duration) -> Result<(), Error> {
        let timeout = self.campaign.plan.timeout();
        let patience = timeout.saturating_add(2 * start + JITTER);
        let mut size = GROWTH;
        while !waiting.is_empty() && !self.is_out(turn) && self.share_left(turn) > 0 {
            let asked = &waiting[..size.min(waiting.len())];
            let mut reply = self.ask(turn, asked, Limit::Silence(patience, asked.len() as u32))?;
            let work = reply.time.saturating_sub(start);
            let is_late = asked.len() == 1 && (reply.was_stopped || work > timeout);
            if is_late {
                // A late line is still called wrong if it is.
                let claim =
                    reply.claims.pop().map(|claim| self.referee.check(self.entrant(turn), asked[0], claim));
                let stop =
                    || Finding::because(Verdict::Timeout, format!("it was stopped after {:.1?}", reply.time));
                reply.claims = vec![claim.filter(|claim| claim.verdict.is_fault()).unwrap_or_else(stop)];
            }
            let (done, rest) = waiting.split_at(reply.claims.len());
            if !done.is_empty() {
                let wait = if reply.was_stopped && !is_late { patience } else { Duration::ZERO };
                self.record_screen(turn, done, &reply.claims, reply.time.saturating_sub(wait))?;
            }
            waiting = rest;
            size = if reply.was_stopped || is_late {
                1
            } else {
                let each =
                    self.tallies[turn.entrant].cost(nanoseconds(work) / asked.len() as u64, Verdict::Solved);
                let affordable = self.share_left(turn) / each.max(1);
                (GROWTH * asked.len()).min(affordable.try_into().unwrap_or(usize::MAX)).max(1)
            };
        }
        Ok(())
    }

    fn record_screen(
        &mut self,
        turn: Turn,
        puzzles: &[&Numbered],
        claims: &[Finding],
        time: Duration,
    ) -> Result<(), Error> {
        let measurement = self.judge(turn, Kind::Screen, puzzles, claims);
        self.record_whole(measurement, time)
    }

    /// Times one batch, with its puzzles repeated as often as it takes to outweigh the start-up.
    fn time_lines(&mut self, turn: Turn, puzzles: &[&Numbered], start: Duration) -> Result<(), Error> {
        let tally = &self.tallies[turn.entrant];
        let once = match turn.trial {
            0 => Duration::from_nanos(tally.answer_ns).saturating_mul(SLACK),
            // Another seed or copy may take any time.
            _ => self.campaign.plan.timeout().saturating_mul(puzzles.len() as u32),
        };
        let margin = self.campaign.plan.timeout().saturating_add(START_ALLOWANCE);
        let most_repeats = (MOST_CELLS / (puzzles.len() * puzzles[0].puzzle.shape().cell_count())).max(1);
        let wanted = WORK_OVER_START * start;
        let mut repeats = tally.repeats(turn, puzzles).min(most_repeats);
        while !self.is_out(turn) {
            let copies = puzzles.repeat(repeats);
            let limit = Limit::Total(once.saturating_mul(repeats as u32).saturating_add(margin));
            let mut reply = self.ask(turn, &copies, limit)?;
            let work = reply.time.saturating_sub(start);
            let is_sound = !reply.was_stopped && reply.claims.iter().all(|claim| claim.verdict.is_answer());
            if is_sound && work < wanted && repeats < most_repeats {
                repeats = more_repeats(repeats, work, wanted).min(most_repeats);
                continue;
            }
            if reply.was_stopped {
                let stop =
                    Finding::because(Verdict::Timeout, "it stalled on a batch that it had answered before");
                reply.claims = vec![stop; copies.len()];
            }
            let measurement = self.judge(turn, Kind::Batch, puzzles, &reply.claims);
            return self.record_whole(measurement, reply.time);
        }
        Ok(())
    }
}
