//! From measurements to figures: a row for each entrant on each set.

use std::collections::BTreeMap;

use crate::measurement::{Kind, Verdict};
use crate::plan::{Entrant, Plan, SetInfo};
use crate::statistics::{Ratio, mean, median, sorted};
use crate::{Measurement, Results};

/// One entrant on one puzzle. Times are nanoseconds, one a round.
#[derive(Debug)]
pub(crate) struct Sample {
    pub(crate) verdict: Verdict,
    steps: Option<u64>,
    alone: Vec<f64>,
    /// Its part of the time of each batch that held it.
    batched: Vec<f64>,
    /// `batched`, or twice the time-out if it was not answered (PAR-2).
    scores: Vec<f64>,
}

impl Sample {
    /// Its time when run alone, which an outside program does not have.
    pub(crate) fn latency(&self) -> Option<f64> {
        median(&self.alone)
    }

    /// The time that went into it in a batch. What went unanswered was not put in one.
    fn spent(&self) -> Option<f64> {
        median(&self.batched).or(self.latency())
    }
}

#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) entrant: Entrant,
    /// Its place in the plan, which gives it the same colour in every chart.
    pub(crate) index: usize,
    /// The puzzles that it covered, by position in the set.
    pub(crate) samples: BTreeMap<usize, Sample>,
    pub(crate) unsupported: usize,
    pub(crate) setup: Option<f64>,
    pub(crate) ratio: Option<Ratio>,
    pub(crate) note: Option<String>,
    penalty: f64,
}

impl Row {
    fn new(plan: &Plan, index: usize, measurements: &[&Measurement]) -> Row {
        let of_kind = |kind: Kind| measurements.iter().filter(move |measurement| measurement.kind == kind);
        let entrant = plan.entrants[index].clone();
        let setup =
            median(&of_kind(Kind::Setup).map(|measurement| measurement.ns[0] as f64).collect::<Vec<_>>());

        let mut samples: BTreeMap<usize, Sample> = BTreeMap::new();
        let mut note = None;
        for measurement in measurements {
            for (at, (&puzzle, &verdict)) in measurement.puzzles.iter().zip(&measurement.outcomes).enumerate()
            {
                let steps = measurement.steps.get(at).copied().filter(|_| entrant.step.is_some());
                let sample = samples.entry(puzzle).or_insert(Sample {
                    verdict,
                    steps,
                    alone: Vec::new(),
                    batched: Vec::new(),
                    scores: Vec::new(),
                });
                // The first round's verdict stands, unless a later one finds a fault or another answer.
                if verdict.is_fault() && !sample.verdict.is_fault() {
                    sample.verdict = verdict;
                } else if verdict.is_answer() && sample.verdict.is_answer() && verdict != sample.verdict {
                    note = Some(format!(
                        "puzzle {}: it answered both {} and {verdict}",
                        puzzle + 1,
                        sample.verdict
                    ));
                    sample.verdict = Verdict::Wrong;
                }
                sample.alone.extend((measurement.kind == Kind::Single).then(|| measurement.ns[at] as f64));
            }
        }

        // A batch's time is shared out as the single times were, so that any two entrants can be compared
        // on just the puzzles that both covered.
        for batch in of_kind(Kind::Batch) {
            let (whole, start) =
                (batch.ns[0] as f64, setup.filter(|_| entrant.command.is_some()).unwrap_or(0.0));
            let weights: Vec<f64> = batch
                .puzzles
                .iter()
                .map(|puzzle| samples[puzzle].latency().unwrap_or(1.0).max(1.0))
                .collect();
            let scale = (whole - start).max(whole / 20.0) / weights.iter().sum::<f64>();
            for (puzzle, weight) in batch.puzzles.iter().zip(weights) {
                samples.entry(*puzzle).and_modify(|sample| sample.batched.push(weight * scale));
            }
        }

        let (all, penalty) = (samples.len(), 2.0 * plan.timeout_ns as f64);
        samples.retain(|_, sample| sample.verdict != Verdict::Unsupported);
        for sample in samples.values_mut() {
            let times = if sample.batched.is_empty() { &sample.alone } else { &sample.batched };
            sample.scores = if sample.verdict.is_answer() { times.clone() } else { vec![penalty] };
        }
        let noted = || measurements.iter().filter(|measurement| measurement.note.is_some());
        let worst = noted()
            .find(|measurement| measurement.outcomes.iter().any(|outcome| outcome.is_fault()))
            .or(noted().next());
        let note = note.or(worst.and_then(|measurement| measurement.note.clone()));
        Row { entrant, index, unsupported: all - samples.len(), samples, setup, ratio: None, note, penalty }
    }

    pub(crate) fn count(&self, wanted: impl Fn(Verdict) -> bool) -> usize {
        self.samples.values().filter(|sample| wanted(sample.verdict)).count()
    }

    /// The mean time a puzzle in batches, with the time lost on unanswered ones.
    pub(crate) fn time(&self) -> Option<f64> {
        mean(self.samples.values().filter_map(Sample::spent))
    }

    /// Answers a second.
    pub(crate) fn rate(&self) -> Option<f64> {
        Some(1e9 / self.time()? * self.count(Verdict::is_answer) as f64 / self.samples.len() as f64)
    }

    pub(crate) fn steps(&self) -> Option<f64> {
        mean(self.samples.values().filter_map(|sample| Some(sample.steps? as f64)))
    }

    /// A puzzle's time alone, where no answer counts as at least the time-out.
    pub(crate) fn latency(&self, sample: &Sample) -> Option<f64> {
        sample
            .latency()
            .map(|time| if sample.verdict.is_answer() { time } else { time.max(self.penalty / 2.0) })
    }

    pub(crate) fn latencies(&self) -> Vec<f64> {
        sorted(self.samples.values().filter_map(|sample| self.latency(sample)))
    }

    /// The mean time alone, where no answer counts as twice the time-out.
    pub(crate) fn par2(&self) -> Option<f64> {
        mean(self.samples.values().filter_map(|sample| {
            sample.latency().map(|time| if sample.verdict.is_answer() { time } else { self.penalty })
        }))
    }

    /// What ranks the rows. An entrant with a fault has no score.
    fn score(&self) -> Option<f64> {
        mean(self.samples.values().filter_map(|sample| median(&sample.scores)))
            .filter(|_| self.count(Verdict::is_fault) == 0)
    }

    /// The samples of the puzzles that both rows covered.
    pub(crate) fn paired<'a>(&'a self, other: &'a Row) -> impl Iterator<Item = (&'a Sample, &'a Sample)> {
        self.samples.iter().filter_map(|(puzzle, own)| Some((own, other.samples.get(puzzle)?)))
    }

    /// How many times as long as `other` this takes on the puzzles that both covered.
    pub(crate) fn ratio_to(&self, other: &Row) -> Option<Ratio> {
        let pairs: Vec<(&[f64], &[f64])> =
            self.paired(other).map(|(own, other)| (&own.scores[..], &other.scores[..])).collect();
        self.score().and(other.score()).and(Ratio::of(&pairs))
    }
}

#[derive(Debug)]
pub(crate) struct Summary {
    pub(crate) set: SetInfo,
    /// From the fastest down.
    pub(crate) rows: Vec<Row>,
    /// Puzzles on which entrants gave different answers, with no referee to settle it.
    pub(crate) conflicts: Vec<String>,
}

impl Summary {
    pub(crate) fn all(runs: &[Results]) -> Vec<Summary> {
        let plan = &runs[0].plan;
        let mut grouped: BTreeMap<usize, BTreeMap<usize, Vec<&Measurement>>> = BTreeMap::new();
        for measurement in runs.iter().flat_map(|run| &run.measurements) {
            grouped
                .entry(measurement.set)
                .or_default()
                .entry(measurement.entrant)
                .or_default()
                .push(measurement);
        }
        let rows = |entrants: BTreeMap<usize, Vec<_>>| {
            entrants.iter().map(|(&index, own)| Row::new(plan, index, own)).collect()
        };
        grouped
            .into_iter()
            .map(|(set, entrants)| Summary::new(plan.sets[set].clone(), rows(entrants)))
            .collect()
    }

    fn new(set: SetInfo, mut rows: Vec<Row>) -> Summary {
        // Scores are not negative, so their bits sort as they do.
        rows.sort_by_cached_key(|row| row.score().unwrap_or(f64::INFINITY).to_bits());
        for index in 0..rows.len() {
            let itself = rows[0].score().map(|_| Ratio { value: 1.0, interval: None });
            rows[index].ratio = if index == 0 { itself } else { rows[index].ratio_to(&rows[0]) };
        }
        rows.sort_by_key(|row| row.ratio.map_or(f64::INFINITY, |ratio| ratio.value).to_bits());

        let (mut first, mut conflicts) = (BTreeMap::new(), Vec::new());
        for row in &rows {
            for (puzzle, sample) in row.samples.iter().filter(|(_, sample)| sample.verdict.is_answer()) {
                let (name, answer) = *first.entry(puzzle).or_insert((&row.entrant.name, sample.verdict));
                if answer != sample.verdict {
                    conflicts.push(format!(
                        "puzzle {}: {name} answers {answer}, but {} answers {}",
                        puzzle + 1,
                        row.entrant.name,
                        sample.verdict
                    ));
                }
            }
        }
        Summary { set, rows, conflicts }
    }

    pub(crate) fn is_sound(&self) -> bool {
        self.conflicts.is_empty() && self.rows.iter().all(|row| row.count(Verdict::is_fault) == 0)
    }
}
