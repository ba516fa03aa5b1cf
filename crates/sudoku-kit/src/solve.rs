//! Solving and counting.

use std::fmt;

use serde_json::{Value, json};
use sudoku_core::{Count, Error, Goal, Grid, Reason, Report, Stats};

use crate::answer::answer;
use crate::{Kit, Status, Subject};

impl Kit {
    /// Finds a solution, or proves that there is none.
    pub fn solve(&mut self, puzzle: impl Into<Subject>) -> Result<Solution, Error> {
        let subject = puzzle.into();
        let report = self.solver().run(&subject.puzzle, Goal::Solve)?;
        Ok(Solution::new(subject, &report))
    }

    /// Counts the solutions, and stops on reaching `limit`. A limit of 2 tells whether a puzzle is proper.
    pub fn count(&mut self, puzzle: impl Into<Subject>, limit: u128) -> Result<Tally, Error> {
        let subject = puzzle.into();
        let report = self.solver().run(&subject.puzzle, Goal::Count(limit))?;
        Ok(Tally::new(subject, &report))
    }
}

/// The answer of [`Kit::solve`]. It prints as the solution's line, `unsolvable` or `unknown`.
#[derive(Clone, Debug)]
pub struct Solution {
    subject: Subject,
    status: Status,
    grid: Option<Grid>,
    stats: Option<Stats>,
}

impl Solution {
    /// The answer in a solver's report, as from a batch.
    pub fn new(subject: Subject, report: &Report) -> Solution {
        let status = match (report.solution(), report.count()) {
            (Some(_), _) => Status::Solved,
            (None, Count::Exact(0)) => Status::Unsolvable,
            (None, Count::Interrupted(_, reason)) => Status::Unknown(reason),
            (None, _) => Status::Unknown(Reason::GaveUp),
        };
        Solution { subject, status, grid: report.solution().cloned(), stats: None }
    }

    /// One of the solutions that a solver lists.
    pub fn listed(subject: Subject, grid: Grid) -> Solution {
        Solution { subject, status: Status::Solved, grid: Some(grid), stats: None }
    }

    /// Adds the work done to the JSON.
    pub fn with_stats(self, stats: Option<&Stats>) -> Solution {
        Solution { stats: stats.cloned(), ..self }
    }

    /// The solution, if one was found.
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    fn json(&self) -> Value {
        let mut object = self.subject.json(self.status);
        if let Some(grid) = &self.grid {
            object["solution"] = self.subject.spell(grid).into();
            if !grid.shape().is_regular() {
                object["groups"] = self.subject.groups(grid);
            }
        }
        if let Some(stats) = &self.stats {
            object["stats"] = json!(stats);
        }
        object
    }
}

answer!(Solution);

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.grid {
            Some(grid) => f.pad(&self.subject.spell(grid)),
            None => self.status.fmt(f),
        }
    }
}

/// The answer of [`Kit::count`]. It prints as its [`Count`].
#[derive(Clone, Debug)]
pub struct Tally {
    subject: Subject,
    status: Status,
    count: Count,
    stats: Option<Stats>,
}

impl Tally {
    /// The answer in a solver's report, as from a batch.
    pub fn new(subject: Subject, report: &Report) -> Tally {
        let status = match report.count() {
            Count::Exact(_) => Status::Exact,
            Count::Interrupted(_, reason) => Status::Interrupted(reason),
            _ => Status::Limit,
        };
        Tally { subject, status, count: report.count(), stats: None }
    }

    /// Adds the work done to the JSON.
    pub fn with_stats(self, stats: Option<&Stats>) -> Tally {
        Tally { stats: stats.cloned(), ..self }
    }

    /// The number of solutions.
    pub fn count(&self) -> Count {
        self.count
    }

    fn json(&self) -> Value {
        let mut object = self.subject.json(self.status);
        // Past 64 bits it is a string, since few readers of JSON would keep the digits of such a number.
        object["count"] = match u64::try_from(self.count.found()) {
            Ok(found) => found.into(),
            Err(_) => self.count.found().to_string().into(),
        };
        if let Some(stats) = &self.stats {
            object["stats"] = json!(stats);
        }
        object
    }
}

answer!(Tally);

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.count.fmt(f)
    }
}
