//! From measurements to figures: one entrant on one set. Times are nanoseconds.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::Measurement;
use crate::entrant::{Entrant, Way};
use crate::measurement::{Kind, Verdict};
use crate::plan::Plan;
use crate::statistics::{Pair, Ratio, mean, median, sorted};

/// Unless a line program's batch took this many times its start-up, what is left after subtracting is noise.
const LEAST_OVER_START: f64 = 3.0;

/// One entrant on one puzzle.
#[derive(Debug)]
pub(crate) struct Sample {
    /// Its position in the set.
    pub(crate) puzzle: u32,
    pub(crate) verdict: Verdict,
    /// Whether the verdict is a claim that no referee could settle.
    pub(crate) is_unchecked: bool,
    pub(crate) steps: Option<u64>,
    /// Its time when run alone, answered or not. A line program has that only for a time-out.
    alone: Option<f64>,
    /// Where the row keeps its time in each round: in a batch if it was in one, and otherwise alone.
    rounds: Range<usize>,
}

#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) entrant: Entrant,
    /// What tables and charts call it.
    pub(crate) label: String,
    /// Its place in the plan, which gives it the same colour in every chart.
    pub(crate) index: usize,
    pub(crate) seed: u64,
    /// Which symmetric copy of the puzzles it had, from 0.
    pub(crate) copy: usize,
    /// The puzzles that it covered, by position.
    pub(crate) samples: Vec<Sample>,
    /// The positions of the puzzles that it does not take.
    pub(crate) unsupported: Vec<u32>,
    /// Each counter, with a value for each sample.
    pub(crate) counters: BTreeMap<String, Vec<u64>>,
    pub(crate) setup: Option<f64>,
    pub(crate) peak_bytes: Option<u64>,
    pub(crate) ratio: Option<Ratio>,
    pub(crate) note: Option<String>,
    /// The same entrant with each further seed, and on each further copy.
    pub(crate) trials: Vec<Row>,
    pub(crate) timeout: f64,
    /// The score of a puzzle without an answer: twice the time-out (PAR-2).
    penalty: f64,
    /// The samples' times, in one list so that a million of them stay small.
    times: Vec<f64>,
}

/// Times, each with the index of its sample.
type Timings = Vec<(usize, f64)>;

impl Row {
    /// From the measurements of one trial.
    pub(crate) fn new(plan: &Plan, index: usize, label: &str, measurements: &[&Measurement]) -> Row {
        let setups = measurements.iter().filter(|measurement| measurement.kind == Kind::Setup);
        let noted = || measurements.iter().filter(|measurement| measurement.note.is_some());
        let faulty =
            noted().find(|measurement| measurement.outcomes.iter().any(|outcome| outcome.is_fault()));
        let mut row = Row {
            entrant: plan.entrants[index].clone(),
            label: label.into(),
            index,
            seed: plan.seed,
            copy: 0,
            samples: Vec::new(),
            unsupported: Vec::new(),
            counters: BTreeMap::new(),
            setup: median(&setups.map(|measurement| measurement.ns[0] as f64).collect::<Vec<_>>()),
            peak_bytes: measurements.iter().filter_map(|measurement| measurement.peak_bytes).max(),
            ratio: None,
            note: faulty.or(noted().next()).and_then(|measurement| measurement.note.clone()),
            trials: Vec::new(),
            timeout: plan.timeout_ns as f64,
            penalty: 2.0 * plan.timeout_ns as f64,
            times: Vec::new(),
        };
        row.read_verdicts(measurements);
        let alone = row.read_singles(measurements);
        row.keep_times(alone);
        for index in 0..row.samples.len() {
            row.samples[index].alone = median(row.rounds(&row.samples[index]));
        }
        let batched = row.read_batches(measurements);
        row.keep_times(batched);
        row
    }

    /// The first verdict on a puzzle stands, unless a later one is a fault or another answer.
    fn read_verdicts(&mut self, measurements: &[&Measurement]) {
        let mut verdicts: BTreeMap<u32, Verdict> = BTreeMap::new();
        for measurement in measurements {
            for (&puzzle, &verdict) in measurement.puzzles.iter().zip(&measurement.outcomes) {
                let standing = verdicts.entry(puzzle).or_insert(verdict);
                if verdict.is_fault() && !standing.is_fault() {
                    *standing = verdict;
                } else if verdict.is_answer() && standing.is_answer() && verdict != *standing {
                    self.note =
                        Some(format!("puzzle {}: it answered both {standing} and {verdict}", puzzle + 1));
                    *standing = Verdict::Wrong;
                }
            }
        }
        for (puzzle, verdict) in verdicts {
            if verdict == Verdict::Unsupported {
                self.unsupported.push(puzzle);
            } else {
                self.samples.push(Sample {
                    puzzle,
                    verdict,
                    is_unchecked: false,
                    steps: None,
                    alone: None,
                    rounds: 0..0,
                });
            }
        }
        for &puzzle in measurements.iter().flat_map(|measurement| &measurement.unchecked) {
            if let Some(index) = self.index_of(puzzle) {
                self.samples[index].is_unchecked = true;
            }
        }
    }

    /// Takes the steps and counters, and gives the times of puzzles run alone.
    fn read_singles(&mut self, measurements: &[&Measurement]) -> Timings {
        let mut timings = Timings::new();
        for measurement in measurements.iter().filter(|measurement| measurement.kind != Kind::Batch) {
            for (at, &puzzle) in measurement.puzzles.iter().enumerate() {
                let Some(index) = self.index_of(puzzle) else { continue };
                if measurement.kind != Kind::Single {
                    // Screening is no timing, but it is all that an unanswered puzzle has cost.
                    if !measurement.outcomes[at].is_answer() {
                        timings.push((index, measurement.ns[0] as f64 / measurement.puzzles.len() as f64));
                    }
                    continue;
                }
                timings.push((index, measurement.ns[at] as f64));
                if self.entrant.step.is_some() {
                    self.samples[index].steps.get_or_insert(measurement.steps[at]);
                }
                for (name, values) in &measurement.counters {
                    let own =
                        self.counters.entry(name.clone()).or_insert_with(|| vec![0; self.samples.len()]);
                    own[index] = values[at];
                }
            }
        }
        timings
    }

    /// A batch's time is shared out as the single times were, so that any two entrants can be compared on
    /// just the puzzles that both covered.
    fn read_batches(&self, measurements: &[&Measurement]) -> Timings {
        let mut timings = Timings::new();
        for batch in measurements.iter().filter(|measurement| measurement.kind == Kind::Batch) {
            let Some(time) = self.net_time(batch) else { continue };
            let indices: Vec<usize> =
                batch.puzzles.iter().filter_map(|&puzzle| self.index_of(puzzle)).collect();
            let weight = |index: usize| self.samples[index].alone.unwrap_or(1.0).max(1.0);
            let total: f64 = indices.iter().map(|&index| weight(index)).sum();
            timings.extend(indices.iter().map(|&index| (index, time * weight(index) / total)));
        }
        timings
    }

    /// The time of one pass over a batch's puzzles, without a program's start-up, if that can be told.
    fn net_time(&self, batch: &Measurement) -> Option<f64> {
        let whole = batch.ns[0] as f64;
        let repeats = batch.repeats.unwrap_or(1).max(1) as f64;
        if self.entrant.way() != Way::Lines {
            return Some(whole / repeats);
        }
        let start = self.setup.unwrap_or(0.0);
        let is_measurable = whole >= LEAST_OVER_START * start && !batch.outcomes.contains(&Verdict::Timeout);
        is_measurable.then_some((whole - start) / repeats)
    }

    /// Makes these the times of their samples, in place of any before.
    fn keep_times(&mut self, mut timings: Timings) {
        timings.sort_by_key(|&(index, _)| index);
        self.times.reserve_exact(timings.len());
        for own in timings.chunk_by(|one, other| one.0 == other.0) {
            let start = self.times.len();
            self.times.extend(own.iter().map(|&(_, time)| time));
            self.samples[own[0].0].rounds = start..self.times.len();
        }
    }

    fn index_of(&self, puzzle: u32) -> Option<usize> {
        self.samples.binary_search_by_key(&puzzle, |sample| sample.puzzle).ok()
    }

    pub(crate) fn sample(&self, puzzle: u32) -> Option<&Sample> {
        self.index_of(puzzle).map(|index| &self.samples[index])
    }

    /// This row, and those of its further trials.
    pub(crate) fn with_trials(&self) -> impl Iterator<Item = &Row> {
        std::iter::once(self).chain(&self.trials)
    }

    fn rounds(&self, sample: &Sample) -> &[f64] {
        &self.times[sample.rounds.clone()]
    }

    /// What a puzzle counts for in each round.
    fn scores(&self, sample: &Sample) -> &[f64] {
        if sample.verdict.is_answer() { self.rounds(sample) } else { std::slice::from_ref(&self.penalty) }
    }

    pub(crate) fn count(&self, wanted: Verdict) -> usize {
        self.samples.iter().filter(|sample| sample.verdict == wanted).count()
    }

    pub(crate) fn answers(&self) -> impl Iterator<Item = &Sample> {
        self.samples.iter().filter(|sample| sample.verdict.is_answer())
    }

    pub(crate) fn solved(&self) -> usize {
        self.answers().count()
    }

    pub(crate) fn unsolved(&self) -> usize {
        self.samples.len() - self.solved()
    }

    /// Wrong answers, errors and panics, in any trial.
    pub(crate) fn faults(&self) -> usize {
        self.with_trials().flat_map(|row| &row.samples).filter(|sample| sample.verdict.is_fault()).count()
    }

    /// Whether it has answers, but no batch of them that was long enough to time.
    pub(crate) fn is_untimed(&self) -> bool {
        self.solved() > 0 && self.answers().all(|sample| sample.rounds.is_empty())
    }

    pub(crate) fn has_latencies(&self) -> bool {
        !matches!(self.entrant.way(), Way::Lines | Way::BatchFunction) && !self.samples.is_empty()
    }

    /// A puzzle's time in a batch, or alone if it was in none.
    pub(crate) fn spent(&self, sample: &Sample) -> Option<f64> {
        median(self.rounds(sample))
    }

    /// The mean time a puzzle, with the time lost on unanswered ones.
    pub(crate) fn time(&self) -> Option<f64> {
        mean(self.samples.iter().filter_map(|sample| self.spent(sample))).filter(|_| !self.is_untimed())
    }

    /// Answers a second.
    pub(crate) fn rate(&self) -> Option<f64> {
        Some(1e9 / self.time()? * self.solved() as f64 / self.samples.len() as f64)
    }

    /// The mean over the answers. The steps of a search that was stopped say only how long it was let run.
    pub(crate) fn steps(&self) -> Option<f64> {
        mean(self.answers().filter_map(|sample| Some(sample.steps? as f64)))
    }

    /// A counter's mean over the answers.
    pub(crate) fn counter(&self, name: &str) -> Option<f64> {
        let values = self.samples.iter().zip(self.counters.get(name)?);
        mean(values.filter(|(sample, _)| sample.verdict.is_answer()).map(|(_, &value)| value as f64))
    }

    /// The time that a puzzle took to answer alone.
    pub(crate) fn latency(&self, sample: &Sample) -> Option<f64> {
        sample.alone.filter(|_| sample.verdict.is_answer())
    }

    /// All latencies in order. A puzzle without an answer has an infinite one.
    pub(crate) fn latencies(&self) -> Vec<f64> {
        let samples = self.samples.iter().filter(|_| self.has_latencies());
        sorted(samples.map(|sample| self.latency(sample).unwrap_or(f64::INFINITY)))
    }

    /// Each puzzle's latency, or the penalty.
    pub(crate) fn penalised(&self) -> Vec<f64> {
        let samples = self.samples.iter().filter(|_| self.has_latencies());
        samples.map(|sample| self.latency(sample).unwrap_or(self.penalty)).collect()
    }

    pub(crate) fn par2(&self) -> Option<f64> {
        mean(self.penalised())
    }

    /// What ranks the rows: PAR-2 in batches. An entrant with a fault has no score.
    pub(crate) fn score(&self) -> Option<f64> {
        let scores = self.samples.iter().filter_map(|sample| median(self.scores(sample)));
        mean(scores).filter(|_| self.faults() == 0 && !self.is_untimed())
    }

    /// The samples of the puzzles that both rows covered.
    pub(crate) fn paired<'a>(&'a self, other: &'a Row) -> impl Iterator<Item = (&'a Sample, &'a Sample)> {
        self.samples.iter().filter_map(|own| Some((own, other.sample(own.puzzle)?)))
    }

    /// How many times as long as `other` this takes on the puzzles that both covered.
    pub(crate) fn ratio_to(&self, other: &Row) -> Option<Ratio> {
        self.score().and(other.score())?;
        let pairs = self.paired(other).map(|(own, theirs)| (self.scores(own), other.scores(theirs)));
        let timed: Vec<Pair> = pairs.filter(|(own, theirs)| !own.is_empty() && !theirs.is_empty()).collect();
        Ratio::of(&timed)
    }
}
