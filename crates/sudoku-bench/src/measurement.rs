//! The unit of saved work.

use std::collections::BTreeMap;
use std::fmt;
use std::io::Write;

use serde::{Deserialize, Serialize};
use sudoku_core::{Count, Error, ErrorKind, Grid, Reason, Report, Stats};

use crate::Task;
use crate::plan::is_default;

/// A few timings of one entrant on one set, saved together. It prints as one line of JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measurement {
    pub(crate) set: usize,
    pub(crate) entrant: usize,
    pub(crate) round: usize,
    /// Which of the seeds or of the symmetric copies it had: see `Plan::last_trial`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) trial: usize,
    pub(crate) kind: Kind,
    /// The puzzles' positions in their set, from 0.
    pub(crate) puzzles: Vec<u32>,
    pub(crate) outcomes: Vec<Verdict>,
    /// One for each puzzle if they ran singly, and otherwise one in all.
    pub(crate) ns: Vec<u64>,
    pub(crate) steps: Vec<u64>,
    /// The backend's counters, each with a value for each puzzle.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) counters: BTreeMap<String, Vec<u64>>,
    /// The puzzles whose outcome is a claim that no referee could settle.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) unchecked: Vec<u32>,
    /// How often a batch held each puzzle, where once was too short to measure.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) repeats: Option<usize>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) peak_bytes: Option<u64>,
    /// Why the first puzzle that went wrong did so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    /// Building the solver and its first, trivial search; or a program's run on no input or a trivial model.
    Setup,
    Single,
    Batch,
    /// A line program's first run on some puzzles, which only finds out what it answers within the limit.
    Screen,
    /// A run apart, for the peak memory.
    Memory,
}

impl fmt::Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut json = Vec::new();
        serde_json::to_writer(&mut json as &mut dyn Write, self).map_err(|_| fmt::Error)?;
        f.write_str(&String::from_utf8_lossy(&json))
    }
}

/// What became of one puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Verdict {
    /// A solution, verified.
    Solved,
    Unsolvable,
    /// The number of solutions, or the task's limit if that was reached.
    Count(u64),
    Timeout,
    GaveUp,
    Unsupported,
    Wrong,
    Error,
    Panic,
    /// A claim that nothing confirms. Only a report can tell, so a file holds the claim.
    #[serde(skip)]
    Unchecked,
}

impl Verdict {
    /// What it counts as if it came after the time-out. A fault is still a fault.
    pub(crate) fn when_late(self) -> Verdict {
        if self.is_answer() || self == Verdict::GaveUp { Verdict::Timeout } else { self }
    }

    /// The verdict on a count. When solving, a count of one still needs its solution verified.
    pub(crate) fn of(count: Count, task: Task) -> Verdict {
        let limit = u128::from(task.limit());
        match count {
            Count::Interrupted(_, Reason::Timeout | Reason::Cancelled) => Verdict::Timeout,
            Count::Interrupted(..) => Verdict::GaveUp,
            Count::AtLeast(found) if found < limit => Verdict::Wrong,
            _ if task != Task::Solve => Verdict::Count(count.found().min(limit) as u64),
            Count::Exact(0) => Verdict::Unsolvable,
            _ => Verdict::Solved,
        }
    }

    pub(crate) fn is_answer(self) -> bool {
        matches!(self, Verdict::Solved | Verdict::Unsolvable | Verdict::Count(_))
    }

    /// Whether it fails the run.
    pub(crate) fn is_fault(self) -> bool {
        matches!(self, Verdict::Wrong | Verdict::Error | Verdict::Panic)
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Verdict::Count(count) => return count.fmt(f),
            Verdict::Solved => "solved",
            Verdict::Unsolvable => "unsolvable",
            Verdict::Timeout => "timed out",
            Verdict::GaveUp => "gave up",
            Verdict::Unsupported => "unsupported",
            Verdict::Wrong => "wrong",
            Verdict::Error => "error",
            Verdict::Panic => "panic",
            Verdict::Unchecked => "unchecked",
        })
    }
}

/// What an entrant says of a puzzle, and after the referee what became of that.
#[derive(Clone)]
pub(crate) struct Finding {
    pub(crate) verdict: Verdict,
    pub(crate) solution: Option<Grid>,
    /// Whether it is a claim that no referee could confirm or refute.
    pub(crate) is_unchecked: bool,
    pub(crate) stats: Stats,
    /// The reason, if it is not an answer.
    pub(crate) why: Option<String>,
}

impl Finding {
    pub(crate) fn plain(verdict: Verdict) -> Finding {
        Finding { verdict, solution: None, is_unchecked: false, stats: Stats::default(), why: None }
    }

    pub(crate) fn because(verdict: Verdict, why: impl fmt::Display) -> Finding {
        Finding { why: Some(why.to_string()), ..Finding::plain(verdict) }
    }

    pub(crate) fn solved(grid: Grid) -> Finding {
        Finding { solution: Some(grid), ..Finding::plain(Verdict::Solved) }
    }

    /// What a backend reported.
    pub(crate) fn of(result: &Result<Report, Error>, task: Task) -> Finding {
        match result {
            Ok(report) => Finding {
                solution: report.solution().cloned(),
                stats: report.stats().clone(),
                ..Finding::plain(Verdict::of(report.count(), task))
            },
            Err(error) if error.kind() == ErrorKind::Unsupported => {
                Finding::because(Verdict::Unsupported, error)
            }
            Err(error) => Finding::because(Verdict::Error, error),
        }
    }
}

impl Measurement {
    pub(crate) fn push(&mut self, puzzle: u32, finding: Finding) {
        // A fault's reason outweighs that of a refusal or a time-out.
        let is_first_fault =
            finding.verdict.is_fault() && !self.outcomes.iter().any(|outcome| outcome.is_fault());
        if let Some(why) = finding.why.filter(|_| self.note.is_none() || is_first_fault) {
            self.note = Some(format!("puzzle {}: {why}", puzzle + 1));
        }
        if finding.is_unchecked {
            self.unchecked.push(puzzle);
        }
        self.puzzles.push(puzzle);
        self.outcomes.push(finding.verdict);
        if self.kind == Kind::Single {
            self.steps.push(finding.stats.steps());
        }
        // Later rounds would only repeat the counters.
        if self.kind == Kind::Single && self.round == 0 {
            self.push_counters(&finding.stats);
        }
    }

    fn push_counters(&mut self, stats: &Stats) {
        for (name, amount) in stats.counters() {
            let values = self.counters.entry(name.into()).or_default();
            values.resize(self.puzzles.len() - 1, 0);
            values.push(amount);
        }
        for values in self.counters.values_mut() {
            values.resize(self.puzzles.len(), 0);
        }
    }

    /// Whether its lists have the lengths that its kind calls for.
    pub(crate) fn is_consistent(&self) -> bool {
        let count = self.puzzles.len();
        let is_single = self.kind == Kind::Single;
        self.outcomes.len() == count
            && self.ns.len() == if is_single { count } else { 1 }
            && self.steps.len() == if is_single { count } else { 0 }
            && self.counters.values().all(|values| values.len() == count)
    }

    /// Gives back the room that its lists grew by, which in a large run is hundreds of megabytes.
    pub(crate) fn shrink(&mut self) {
        self.puzzles.shrink_to_fit();
        self.outcomes.shrink_to_fit();
        self.ns.shrink_to_fit();
        self.steps.shrink_to_fit();
        for values in self.counters.values_mut() {
            values.shrink_to_fit();
        }
    }
}
