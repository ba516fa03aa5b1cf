//! Takes the measurements of one set.
//!
//! The set is cut into blocks. On each block the entrants take turns, round after round, so that a drift in
//! the machine's speed falls on all alike. What is still to do follows from the measurements alone, which
//! is all that resuming needs.

use std::collections::{HashMap, HashSet};
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use sudoku_core::{Error, ErrorKind, Puzzle, Report, Rng, Solver, conformance};

use crate::measurement::{Finding, Kind, Verdict};
use crate::plan::nanoseconds;
use crate::referee::Referee;
use crate::{Campaign, Measurement, Results, external};

/// The puzzles of one batch: enough to keep vector lanes full and to outweigh a process's start.
const BLOCK: usize = 4096;
/// Single timings are handed over to be saved once they add up to this.
const SLICE: Duration = Duration::from_millis(10);
const WARM_UP: Duration = Duration::from_millis(3);
/// What an outside program gets to start, beyond the time-outs of its puzzles.
const START_ALLOWANCE: Duration = Duration::from_secs(1);
/// The size of an outside program's first, unrecorded batch.
const PILOT: usize = 4;

type Numbered = (usize, Puzzle);

pub(crate) struct Log<'a> {
    pub(crate) results: &'a mut Results,
    pub(crate) save: &'a mut dyn FnMut(&Results, &Measurement) -> io::Result<()>,
}

/// What one entrant has done on this set.
#[derive(Default)]
struct Tally {
    /// The verdicts of the first round, which decides what is covered. Only answers are measured again.
    covered: HashMap<usize, Verdict>,
    /// Each kind, round and puzzle that has been measured. A set-up has no puzzle.
    done: HashSet<(u8, usize, Option<usize>)>,
    /// What the covered puzzles will have cost after all rounds.
    cost_ns: u64,
    /// An outside program that hung or crashed gets no further batch.
    is_retired: bool,
}

impl Tally {
    fn add(&mut self, measurement: &Measurement, rounds: usize, is_external: bool) {
        let Measurement { kind, round, puzzles, outcomes, ns, .. } = measurement;
        let done = |puzzle| (*kind as u8, *round, puzzle);
        self.done.extend(puzzles.iter().map(|&puzzle| Some(puzzle)).chain([None]).map(done));
        self.is_retired |=
            is_external && measurement.note.is_some() && !outcomes.iter().any(|outcome| outcome.is_answer());
        if *round == 0 && *kind == if is_external { Kind::Batch } else { Kind::Single } {
            self.covered.extend(puzzles.iter().copied().zip(outcomes.iter().copied()));
            for (time, outcome) in ns.iter().zip(outcomes) {
                self.cost_ns = self.cost_ns.saturating_add(cost(*time, *outcome, rounds, is_external));
            }
        }
    }

    fn has(&self, kind: Kind, round: usize, puzzle: Option<usize>) -> bool {
        self.done.contains(&(kind as u8, round, puzzle))
    }

    fn has_answered(&self, puzzle: usize) -> bool {
        self.covered.get(&puzzle).is_some_and(|verdict| verdict.is_answer())
    }
}

/// What a first timing commits an entrant to: a backend repeats an answer singly and in a batch each round.
fn cost(ns: u64, verdict: Verdict, rounds: usize, is_external: bool) -> u64 {
    let runs = if is_external {
        rounds
    } else if verdict.is_answer() {
        2 * rounds
    } else {
        1
    };
    ns.saturating_mul(runs as u64)
}

/// One entrant's turn on one block.
#[derive(Clone, Copy)]
struct Turn<'a> {
    entrant: usize,
    round: usize,
    block: &'a [Numbered],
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
        let mut tallies: Vec<Tally> = plan.entrants.iter().map(|_| Tally::default()).collect();
        for measurement in log.results.measurements.iter().filter(|measurement| measurement.set == set) {
            tallies[measurement.entrant].add(
                measurement,
                plan.rounds,
                plan.entrants[measurement.entrant].command.is_some(),
            );
        }
        Heat { campaign, set, puzzles, log, tallies, referee: Referee::new(campaign) }
    }

    pub(crate) fn run(mut self) -> Result<(), Error> {
        let plan = &self.campaign.plan;
        for (number, block) in self.puzzles.chunks(BLOCK).enumerate() {
            for round in 0..plan.rounds {
                for place in 0..plan.entrants.len() {
                    // The order rotates, so that nobody always follows the same rival.
                    let turn = Turn { entrant: (place + round + number) % plan.entrants.len(), round, block };
                    match &plan.entrants[turn.entrant].command {
                        _ if self.is_cancelled() => return Ok(()),
                        Some(command) => self.external_turn(turn, command)?,
                        None => self.backend_turn(turn)?,
                    }
                }
            }
        }
        Ok(())
    }

    fn is_cancelled(&self) -> bool {
        self.campaign.cancel.is_cancelled()
    }

    fn share_left(&self, entrant: usize) -> u64 {
        self.campaign.plan.share_ns.unwrap_or(u64::MAX).saturating_sub(self.tallies[entrant].cost_ns)
    }

    /// The puzzles of the block that this turn has still to measure in this way.
    fn due(&self, turn: Turn<'a>, kind: Kind, is_first: bool) -> Vec<&'a Numbered> {
        let tally = &self.tallies[turn.entrant];
        let is_due = |&&(puzzle, _): &&Numbered| {
            !tally.has(kind, turn.round, Some(puzzle))
                && if is_first { self.share_left(turn.entrant) > 0 } else { tally.has_answered(puzzle) }
        };
        turn.block.iter().filter(is_due).collect()
    }

    fn blank(&self, turn: Turn, kind: Kind) -> Measurement {
        let Turn { entrant, round, .. } = turn;
        Measurement {
            set: self.set,
            entrant,
            round,
            kind,
            puzzles: Vec::new(),
            outcomes: Vec::new(),
            ns: Vec::new(),
            steps: Vec::new(),
            note: None,
        }
    }

    fn record(&mut self, measurement: Measurement) -> Result<(), Error> {
        let (plan, results) = (&self.campaign.plan, &mut *self.log.results);
        self.tallies[measurement.entrant].add(
            &measurement,
            plan.rounds,
            plan.entrants[measurement.entrant].command.is_some(),
        );
        results.measurements.push(measurement);
        (self.log.save)(results, &results.measurements[results.measurements.len() - 1]).map_err(failed)
    }

    /// Records one time for all of its puzzles, unless Ctrl-C cut it short.
    fn record_whole(&mut self, measurement: Measurement, time: Duration) -> Result<(), Error> {
        if self.is_cancelled() {
            Ok(())
        } else {
            self.record(Measurement { ns: vec![nanoseconds(time)], ..measurement })
        }
    }

    fn backend_turn(&mut self, turn: Turn<'a>) -> Result<(), Error> {
        let singles = self.due(turn, Kind::Single, turn.round == 0);
        if singles.is_empty() && self.due(turn, Kind::Batch, false).is_empty() {
            return Ok(());
        }
        let mut solver = self.warm_solver(turn)?;
        self.time_singly(turn, &singles, &mut solver)?;

        let due = self.due(turn, Kind::Batch, false);
        if due.is_empty() || self.is_cancelled() {
            return Ok(());
        }
        // The puzzles of a vectorised batch share the processor, so each may take many times as long.
        solver.set_budget(self.campaign.budget(self.campaign.plan.timeout().saturating_mul(64)));
        let puzzles: Vec<Puzzle> = due.iter().map(|(_, puzzle)| puzzle.clone()).collect();
        let (results, time) = timed(|| solver.run_batch(&puzzles, self.campaign.plan.task.goal()));
        let mut measurement = self.blank(turn, Kind::Batch);
        for (index, numbered) in due.into_iter().enumerate() {
            measurement
                .push(numbered.0, self.judge(numbered, results.as_ref().map(|results| &results[index])));
        }
        self.record_whole(measurement, time)
    }

    fn solver(&self, entrant: usize, time: Duration) -> Result<Solver, Error> {
        let Campaign { registry, plan, .. } = self.campaign;
        Ok(registry
            .solver(&plan.entrants[entrant].name)?
            .with_seed(plan.seed)
            .with_budget(self.campaign.budget(time)))
    }

    /// Builds a solver, records its set-up once a round, and warms it on puzzles from the end of the set.
    fn warm_solver(&mut self, turn: Turn) -> Result<Solver, Error> {
        let (goal, timeout) = (self.campaign.plan.task.goal(), self.campaign.plan.timeout());
        let trivial = conformance::planted(turn.block[0].1.shape(), 0.95, &mut Rng::new(0)).0;
        let (solver, time) = timed(|| {
            self.solver(turn.entrant, timeout).map(|mut solver| (solver.run(&trivial, goal).is_ok(), solver))
        });
        let Ok(Ok((has_run, mut solver))) = solver else { return self.solver(turn.entrant, timeout) };
        if has_run && !self.tallies[turn.entrant].has(Kind::Setup, turn.round, None) {
            self.record_whole(self.blank(turn, Kind::Setup), time)?;
        }
        solver.set_budget(self.campaign.budget(WARM_UP.min(timeout)));
        let started = Instant::now();
        let puzzles = self.puzzles.iter().rev().take_while(|_| started.elapsed() < WARM_UP);
        if timed(|| puzzles.for_each(|(_, puzzle)| drop(solver.run(puzzle, goal)))).0.is_err() {
            return self.solver(turn.entrant, timeout);
        }
        Ok(solver.with_budget(self.campaign.budget(timeout)))
    }

    fn time_singly(&mut self, turn: Turn, puzzles: &[&Numbered], solver: &mut Solver) -> Result<(), Error> {
        let plan = &self.campaign.plan;
        let mut puzzles = puzzles.iter().peekable();
        while puzzles.peek().is_some()
            && !self.is_cancelled()
            && (turn.round > 0 || self.share_left(turn.entrant) > 0)
        {
            // Checking waits for the end of the slice, so that it does not cool the caches between puzzles.
            let (mut runs, mut left, started) = (Vec::new(), self.share_left(turn.entrant), Instant::now());
            for &numbered in puzzles.by_ref() {
                let (result, time) = timed(|| solver.run(&numbered.1, plan.task.goal()));
                if self.is_cancelled() {
                    break;
                } else if result.is_err() {
                    *solver = self.solver(turn.entrant, plan.timeout())?;
                }
                left = left.saturating_sub(cost(nanoseconds(time), Verdict::Solved, plan.rounds, false));
                runs.push((numbered, result, time));
                if started.elapsed() >= SLICE || (turn.round == 0 && left == 0) {
                    break;
                }
            }
            let mut measurement = self.blank(turn, Kind::Single);
            for (numbered, result, time) in runs {
                let mut finding = self.judge(numbered, result.as_ref());
                // A backend reads the clock only now and then, and a late answer must not beat a prompt stop.
                if finding.verdict.is_answer() && time > plan.timeout() {
                    finding.verdict = Verdict::Timeout;
                }
                measurement.push(numbered.0, finding);
                measurement.ns.push(nanoseconds(time));
            }
            if !measurement.puzzles.is_empty() {
                self.record(measurement)?;
            }
        }
        Ok(())
    }

    fn judge(&mut self, numbered: &Numbered, result: Result<&Result<Report, Error>, &String>) -> Finding {
        match result {
            Err(message) => Finding::because(Verdict::Panic, message),
            Ok(Err(error)) if error.kind() == ErrorKind::Unsupported => {
                Finding::because(Verdict::Unsupported, error)
            }
            Ok(Err(error)) => Finding::because(Verdict::Error, error),
            Ok(Ok(report)) => {
                let verdict = Verdict::of(report.count(), self.campaign.plan.task);
                self.referee.check(
                    numbered,
                    Finding { verdict, steps: report.stats().steps(), why: None },
                    report.solution(),
                )
            }
        }
    }

    fn external_turn(&mut self, turn: Turn<'a>, command: &str) -> Result<(), Error> {
        let mut due: Vec<Numbered> =
            self.due(turn, Kind::Batch, turn.round == 0).into_iter().cloned().collect();
        if due.is_empty() || self.tallies[turn.entrant].is_retired {
            return Ok(());
        }
        let plan = &self.campaign.plan;
        let run = |puzzles: &[Numbered], most: Duration| {
            let allowed =
                plan.timeout().saturating_mul(puzzles.len() as u32).min(most).saturating_add(START_ALLOWANCE);
            external::run(command, puzzles, plan.task, || self.campaign.budget(allowed).start())
                .map_err(failed)
        };
        // The pilot warms the program up, shows a hang early, and tells how many puzzles fit in its share.
        let pilot = run(&due[..PILOT.min(due.len())], Duration::MAX)?;
        let batch = if pilot.has_exited
            && pilot.claims.iter().all(|(finding, _)| finding.verdict != Verdict::Error)
        {
            let start = run(&[], Duration::ZERO)?;
            let each = nanoseconds(pilot.time.saturating_sub(start.time).max(pilot.time / 20))
                / PILOT.min(due.len()) as u64;
            if turn.round == 0 {
                due.truncate(
                    (self.share_left(turn.entrant) / cost(each, Verdict::Solved, plan.rounds, true).max(1))
                        .max(1) as usize,
                );
            }
            let most = plan.share_ns.map_or(Duration::MAX, |share| {
                Duration::from_nanos(share).saturating_mul(2).max(plan.timeout())
            });
            let batch = run(&due, most)?;
            if start.has_exited {
                self.record_whole(self.blank(turn, Kind::Setup), start.time)?;
            }
            batch
        } else {
            pilot
        };
        let mut measurement = self.blank(turn, Kind::Batch);
        for (numbered, (finding, solution)) in due.iter().zip(batch.claims) {
            measurement.push(numbered.0, self.referee.check(numbered, finding, solution.as_ref()));
        }
        self.record_whole(measurement, batch.time)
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

fn failed(error: io::Error) -> Error {
    Error::new(ErrorKind::Failed, error.to_string())
}
