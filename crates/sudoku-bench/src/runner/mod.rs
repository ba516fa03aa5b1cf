//! Takes the measurements of one set.
//!
//! The set is cut into blocks. On each block the entrants take turns, round after round, so that a drift in
//! the machine's speed falls on all alike. What is still to do follows from the measurements alone, which
//! is all that resuming needs.

mod batch;
mod lines;
mod peak;
mod player;
mod singly;
mod tally;

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use sudoku_core::Error;

use crate::entrant::{Entrant, Way};
use crate::measurement::{Finding, Kind};
use crate::plan::nanoseconds;
use crate::referee::Referee;
use crate::sets::Numbered;
use crate::{Campaign, Measurement, Results, failed};
use tally::Tally;

/// The puzzles of one batch: enough to keep vector lanes full.
const BLOCK: usize = 4096;

pub(crate) struct Log<'a> {
    pub(crate) results: &'a mut Results,
    pub(crate) save: &'a mut dyn FnMut(&Results, &Measurement) -> io::Result<()>,
}

/// One entrant's turn on one block.
#[derive(Clone, Copy)]
struct Turn<'a> {
    entrant: usize,
    round: usize,
    trial: usize,
    block: &'a [Numbered],
}

impl Turn<'_> {
    /// Whether this is the turn that decides which puzzles are covered.
    fn is_first(self) -> bool {
        self.round == 0 && self.trial == 0
    }
}

/// All entrants on one set.
pub(crate) struct Heat<'a> {
    campaign: &'a Campaign,
    set: usize,
    puzzles: &'a [Numbered],
    log: Log<'a>,
    tallies: Vec<Tally>,
    referee: Referee,
}

impl<'a> Heat<'a> {
    pub(crate) fn new(campaign: &'a Campaign, set: usize, puzzles: &'a [Numbered], log: Log<'a>) -> Heat<'a> {
        let plan = &campaign.plan;
        let mut tallies: Vec<Tally> =
            plan.entrants.iter().map(|entrant| Tally::new(entrant.way(), plan.rounds)).collect();
        for measurement in log.results.measurements.iter().filter(|measurement| measurement.set == set) {
            tallies[measurement.entrant].add(measurement);
        }
        Heat { campaign, set, puzzles, log, tallies, referee: Referee::new(campaign) }
    }

    pub(crate) fn run(mut self) -> Result<(), Error> {
        let plan = &self.campaign.plan;
        let entrants = plan.entrants.len();
        for (number, block) in self.puzzles.chunks(BLOCK).enumerate() {
            for round in 0..plan.rounds {
                for place in 0..entrants {
                    // The order rotates, so that nobody always follows the same rival.
                    self.take(Turn { entrant: (place + round + number) % entrants, round, trial: 0, block })?;
                }
            }
        }
        for entrant in 0..entrants {
            let whole = Turn { entrant, round: 0, trial: 0, block: self.puzzles };
            // It gets every seed: two seeds that happen to agree do not show that it ignores them.
            if self.entrant(whole).takes_seed() {
                for trial in 1..=plan.further_trials {
                    self.take_trial(entrant, trial)?;
                }
            }
            self.measure_memory(whole)?;
        }
        Ok(())
    }

    /// Gives each entrant one turn on the puzzles, which are a further copy of those that it has had.
    pub(crate) fn run_copy(mut self, copy: usize) -> Result<(), Error> {
        let plan = &self.campaign.plan;
        let entrants = plan.entrants.len();
        (0..entrants)
            .try_for_each(|place| self.take_trial((place + copy) % entrants, plan.further_trials + copy))
    }

    fn take_trial(&mut self, entrant: usize, trial: usize) -> Result<(), Error> {
        self.puzzles.chunks(BLOCK).try_for_each(|block| self.take(Turn { entrant, round: 0, trial, block }))
    }

    fn take(&mut self, turn: Turn<'a>) -> Result<(), Error> {
        match self.entrant(turn).way() {
            _ if self.is_cancelled() => Ok(()),
            Way::Lines => self.lines_turn(turn),
            Way::BatchFunction => self.batch_function_turn(turn),
            Way::Backend | Way::Function | Way::Model => self.player_turn(turn),
        }
    }

    fn entrant(&self, turn: Turn) -> &'a Entrant {
        &self.campaign.plan.entrants[turn.entrant]
    }

    fn is_cancelled(&self) -> bool {
        self.campaign.cancel.is_cancelled()
    }

    /// What the entrant has left of its share, in nanoseconds. Only a first turn is cut short by it.
    fn share_left(&self, turn: Turn) -> u64 {
        match self.campaign.plan.share_ns {
            Some(share) if turn.is_first() => share.saturating_sub(self.tallies[turn.entrant].cost_ns),
            _ => u64::MAX,
        }
    }

    /// The puzzles of the block that this turn has still to measure in this way.
    fn due(&self, turn: Turn<'a>, kind: Kind) -> Vec<&'a Numbered> {
        let tally = &self.tallies[turn.entrant];
        let is_wanted = |position: u32| {
            if turn.is_first() && kind == tally.first_kind() {
                self.share_left(turn) > 0
            } else if turn.trial > 0 && kind == tally.first_kind() {
                // Another seed or copy may succeed where the first did not.
                tally.has_tried(position)
            } else if self.entrant(turn).way() == Way::BatchFunction {
                // Without the puzzles that it missed, it would be another batch.
                tally.has_tried(position)
            } else {
                tally.has_answered(turn.trial, position)
            }
        };
        let is_due = |position: u32| is_wanted(position) && !tally.has_measured(kind, turn, position);
        turn.block.iter().filter(|numbered| is_due(numbered.position)).collect()
    }

    fn blank(&self, turn: Turn, kind: Kind) -> Measurement {
        Measurement {
            set: self.set,
            entrant: turn.entrant,
            round: turn.round,
            trial: turn.trial,
            kind,
            puzzles: Vec::new(),
            outcomes: Vec::new(),
            ns: Vec::new(),
            steps: Vec::new(),
            counters: Default::default(),
            unchecked: Vec::new(),
            repeats: None,
            peak_bytes: None,
            note: None,
        }
    }

    /// The claims of a batch as a measurement, checked. The batch may have held the puzzles several times
    /// over, and each gets the outcome of its first copy that was not answered, if there is one.
    fn judge(&mut self, turn: Turn, kind: Kind, puzzles: &[&Numbered], claims: &[Finding]) -> Measurement {
        let mut measurement = self.blank(turn, kind);
        let entrant = self.entrant(turn);
        for (index, numbered) in puzzles.iter().enumerate() {
            let mut finding = self.referee.check(entrant, numbered, claims[index].clone());
            for copy in claims[index..].iter().step_by(puzzles.len()).skip(1) {
                let is_alike = copy.verdict == finding.verdict && copy.solution == finding.solution;
                if finding.verdict.is_answer() && !is_alike {
                    finding = self.referee.check(entrant, numbered, copy.clone());
                }
            }
            measurement.push(numbered.position, finding);
        }
        measurement.repeats = Some(claims.len() / puzzles.len()).filter(|&repeats| repeats > 1);
        measurement
    }

    fn record(&mut self, mut measurement: Measurement) -> Result<(), Error> {
        measurement.shrink();
        self.tallies[measurement.entrant].add(&measurement);
        let results = &mut *self.log.results;
        results.measurements.push(measurement);
        (self.log.save)(results, &results.measurements[results.measurements.len() - 1]).map_err(failed)
    }

    /// Records one time for all of its puzzles, unless Ctrl-C cut it short.
    fn record_whole(&mut self, measurement: Measurement, time: Duration) -> Result<(), Error> {
        if self.is_cancelled() {
            return Ok(());
        }
        self.record(Measurement { ns: vec![nanoseconds(time)], ..measurement })
    }

    /// Records a set-up time once a round. A line program needs one in each trial too, to be taken from its time.
    fn record_setup(&mut self, turn: Turn, time: Duration) -> Result<(), Error> {
        if self.tallies[turn.entrant].has(Kind::Setup, turn) {
            return Ok(());
        }
        self.record_whole(self.blank(turn, Kind::Setup), time)
    }
}

/// The result of `work`, or the message of its panic, and its time.
fn timed<T>(work: impl FnOnce() -> T) -> (Result<T, String>, Duration) {
    let started = Instant::now();
    let result = catch_unwind(AssertUnwindSafe(work));
    let time = started.elapsed();
    let message = |panic: Box<dyn std::any::Any + Send>| match panic.downcast_ref::<&str>() {
        Some(message) => (*message).into(),
        None => panic.downcast_ref::<String>().cloned().unwrap_or_default(),
    };
    (result.map_err(message), time)
}
