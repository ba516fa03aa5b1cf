//! Warms an entrant up, and times it on one puzzle at a time.

use std::time::{Duration, Instant};

use sudoku_core::{Error, Puzzle, Rng, Shape, conformance};

use super::player::Player;
use super::{Heat, Turn, timed};
use crate::entrant::Way;
use crate::measurement::{Finding, Kind, Verdict};
use crate::plan::nanoseconds;
use crate::sets::Numbered;

/// Single timings are handed over to be saved once they add up to this.
const SLICE: Duration = Duration::from_millis(10);
const WARM_UP: Duration = Duration::from_millis(3);
/// The share of givens in a puzzle that needs no search.
const TRIVIAL: f64 = 0.95;

impl<'a> Heat<'a> {
    pub(super) fn player_turn(&mut self, turn: Turn<'a>) -> Result<(), Error> {
        let has_batches = self.entrant(turn).way() == Way::Backend && turn.trial == 0;
        let singles = self.due(turn, Kind::Single);
        if singles.is_empty() && (!has_batches || self.due(turn, Kind::Batch).is_empty()) {
            return Ok(());
        }
        if turn.trial == 0 {
            self.time_setup(turn)?;
        }
        let mut player = self.warm_player(turn)?;
        let mut waiting = &singles[..];
        while !waiting.is_empty() && !self.is_cancelled() && self.share_left(turn) > 0 {
            let done = self.time_slice(turn, waiting, &mut player)?;
            waiting = &waiting[done..];
        }
        match player {
            Player::Backend(solver) if has_batches => self.time_batch(turn, solver),
            _ => Ok(()),
        }
    }

    pub(super) fn player(&self, turn: Turn) -> Result<Player<'a>, Error> {
        Player::new(self.campaign, self.entrant(turn), turn.trial)
    }

    /// Times a fresh start on a trivial puzzle. An engine gets the smallest, to show what any process costs it.
    fn time_setup(&mut self, turn: Turn) -> Result<(), Error> {
        let first: &Puzzle = &turn.block[0].puzzle;
        let way = self.entrant(turn).way();
        let shape = match way {
            Way::Backend => Shape::new(first.shape().box_height(), first.shape().box_width()).ok(),
            Way::Model => Shape::from_side(4).ok(),
            // A function has no start of its own, and is only ever given the set's puzzles.
            Way::Function | Way::BatchFunction | Way::Lines => None,
        };
        let Some(shape) = shape else { return Ok(()) };
        let trivial = conformance::planted(shape, TRIVIAL, &mut Rng::new(0)).0;
        let (player, building) = timed(|| self.player(turn));
        let Ok(player) = player else { return Ok(()) };
        let (claim, time) = player?.play(self.campaign, &trivial)?;
        if claim.verdict.is_answer() { self.record_setup(turn, building + time) } else { Ok(()) }
    }

    /// A new player. A backend is warmed on puzzles from the end of the set.
    fn warm_player(&self, turn: Turn) -> Result<Player<'a>, Error> {
        let plan = &self.campaign.plan;
        let mut player = self.player(turn)?;
        let Player::Backend(solver) = &mut player else { return Ok(player) };
        solver.set_budget(self.campaign.budget(WARM_UP.min(plan.timeout())));
        let started = Instant::now();
        for numbered in self.puzzles.iter().rev().take_while(|_| started.elapsed() < WARM_UP) {
            if timed(|| solver.run(&numbered.puzzle, plan.task.goal())).0.is_err() {
                return self.player(turn);
            }
        }
        solver.set_budget(self.campaign.budget(plan.timeout()));
        Ok(player)
    }

    /// Times and records the first few puzzles, and says how many.
    fn time_slice(
        &mut self,
        turn: Turn,
        puzzles: &[&Numbered],
        player: &mut Player<'a>,
    ) -> Result<usize, Error> {
        let mut runs: Vec<(Finding, Duration)> = Vec::new();
        let mut left = self.share_left(turn);
        let started = Instant::now();
        for numbered in puzzles {
            let (claim, time) = player.play(self.campaign, &numbered.puzzle)?;
            if self.is_cancelled() {
                break;
            }
            if claim.verdict == Verdict::Panic {
                *player = self.player(turn)?;
            }
            left = left.saturating_sub(self.tallies[turn.entrant].cost(nanoseconds(time), claim.verdict));
            runs.push((claim, time));
            if started.elapsed() >= SLICE || left == 0 {
                break;
            }
        }

        // Checking waits for the end of the slice, so that it does not cool the caches between puzzles.
        let mut measurement = self.blank(turn, Kind::Single);
        for (numbered, (claim, time)) in puzzles.iter().zip(runs) {
            let mut finding = self.referee.check(self.entrant(turn), numbered, claim);
            // A solver reads the clock only now and then, and a late answer must not beat a prompt stop.
            if time > self.campaign.plan.timeout() {
                finding.verdict = finding.verdict.when_late();
            }
            measurement.push(numbered.position, finding);
            measurement.ns.push(nanoseconds(time));
        }
        let done = measurement.puzzles.len();
        // Ctrl-C also stops the referee, whose silence must not be saved as "unchecked".
        if !self.is_cancelled() {
            self.record(measurement)?;
        }
        Ok(done)
    }
}
