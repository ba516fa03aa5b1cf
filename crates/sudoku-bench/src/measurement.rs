//! The unit of saved work.

use std::fmt;

use serde::{Deserialize, Serialize};
use sudoku_core::{Count, Reason};

use crate::Task;

/// A few timings of one entrant on one set, saved together. It prints as one line of JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measurement {
    pub(crate) set: usize,
    pub(crate) entrant: usize,
    pub(crate) round: usize,
    pub(crate) kind: Kind,
    /// The puzzles' positions in their set, from 0.
    pub(crate) puzzles: Vec<usize>,
    pub(crate) outcomes: Vec<Verdict>,
    /// One for each puzzle if they ran singly, and otherwise one in all.
    pub(crate) ns: Vec<u64>,
    pub(crate) steps: Vec<u64>,
    /// Why the first puzzle that went wrong did so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) note: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    /// Building the solver and its first, trivial search; or a program's run on no input.
    Setup,
    Single,
    Batch,
}

impl fmt::Display for Measurement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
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
}

impl Verdict {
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
        })
    }
}

/// A verdict with the steps taken, and the reason if it is not an answer.
pub(crate) struct Finding {
    pub(crate) verdict: Verdict,
    pub(crate) steps: u64,
    pub(crate) why: Option<String>,
}

impl Finding {
    pub(crate) fn plain(verdict: Verdict) -> Finding {
        Finding { verdict, steps: 0, why: None }
    }

    pub(crate) fn because(verdict: Verdict, why: impl fmt::Display) -> Finding {
        Finding { why: Some(why.to_string()), ..Finding::plain(verdict) }
    }
}

impl Measurement {
    pub(crate) fn push(&mut self, puzzle: usize, finding: Finding) {
        // A fault's reason outweighs that of a refusal or a time-out.
        let is_first_fault =
            finding.verdict.is_fault() && !self.outcomes.iter().any(|outcome| outcome.is_fault());
        if let Some(why) = finding.why.filter(|_| self.note.is_none() || is_first_fault) {
            self.note = Some(format!("puzzle {}: {why}", puzzle + 1));
        }
        self.puzzles.push(puzzle);
        self.outcomes.push(finding.verdict);
        if self.kind == Kind::Single {
            self.steps.push(finding.steps);
        }
    }
}
