//! Checking a whole solution against the rules, and a player's entries against the solutions.

use std::fmt;

use serde_json::{Value, json};
use sudoku_core::{Candidate, Digits, Error, Grid, Outcome, Puzzle, Reason, Watch};

use crate::answer::answer;
use crate::{Kit, Status, Subject};

/// Checks a full solution, and names the first thing wrong with it, such as the rule that it breaks.
pub fn verify(puzzle: impl Into<Subject>, solution: &Grid) -> Verdict {
    let subject = puzzle.into();
    let reshaped = subject.reshaped(solution);
    let violation = subject.puzzle.verify(reshaped.as_ref().unwrap_or(solution)).err();
    let status = if violation.is_some() { Status::Wrong } else { Status::Ok };
    Verdict { subject: Some(subject), status, fault: violation.map(|violation| violation.to_string()) }
}

/// The answer of [`verify`]. It prints as `ok`, or as what is wrong.
#[derive(Clone, Debug)]
pub struct Verdict {
    subject: Option<Subject>,
    status: Status,
    fault: Option<String>,
}

impl Verdict {
    /// The verdict on a pair that lacks its puzzle or its solution. Not part of the public API.
    #[doc(hidden)]
    pub fn wrong(subject: Option<Subject>, fault: &str) -> Verdict {
        Verdict { subject, status: Status::Wrong, fault: Some(fault.into()) }
    }

    /// What is wrong, as a sentence.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    fn json(&self) -> Value {
        let mut object = match &self.subject {
            Some(subject) => subject.json(self.status),
            None => json!({ "status": self.status.word() }),
        };
        if let Some(fault) = self.fault() {
            object["error"] = fault.into();
        }
        object
    }
}

answer!(Verdict);

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.fault().unwrap_or(self.status.word()))
    }
}

impl Kit {
    /// Says which of a player's entries are wrong. The grid may repeat the givens, or leave them blank.
    ///
    /// An entry is wrong if no solution holds it along with the right entries before it, row by row. For a
    /// proper puzzle, those are just the entries that differ from its solution.
    ///
    /// ```
    /// let puzzle = sudoku_kit::read("1.....2..3.....4")?;
    /// let check = sudoku_kit::Kit::new().check(&puzzle, &".23.............".parse()?)?;
    /// assert_eq!(check.to_string(), "wrong r1c3=3");
    /// # Ok::<(), sudoku_kit::Error>(())
    /// ```
    pub fn check(&mut self, puzzle: impl Into<Subject>, entries: &Grid) -> Result<Check, Error> {
        self.check_within(puzzle.into(), entries, &self.budget.start())
    }

    pub(crate) fn check_within(
        &mut self,
        subject: Subject,
        entries: &Grid,
        watch: &Watch,
    ) -> Result<Check, Error> {
        let entries = subject.reshaped(entries)?;
        let mut check =
            Check { status: Status::Ok, mistakes: Vec::new(), played: subject.puzzle.clone(), subject };
        // A solution with all the right entries so far. An entry that agrees with it needs no search.
        let mut witness = match self.solver_within(watch.rest()).solve(&check.played)? {
            Outcome::Solved(grid) => grid,
            Outcome::Unsolvable => return Ok(Check { status: Status::Unsolvable, ..check }),
            other => return Ok(check.cut_short(&other)),
        };
        for (cell, digit) in entries.filled() {
            let attempt = check.played.with_allowed(cell, Digits::only(digit));
            let outcome = if witness.get(cell) == Some(digit) {
                Outcome::Solved(witness.clone())
            } else if witness.get(cell).is_some() && check.played.allowed(cell).contains(digit) {
                self.solver_within(watch.rest()).solve(&attempt)?
            } else {
                Outcome::Unsolvable
            };
            match outcome {
                Outcome::Solved(grid) => {
                    witness = grid;
                    check.played = attempt;
                }
                Outcome::Unsolvable => {
                    check.status = Status::Wrong;
                    check.mistakes.push(Candidate::new(cell, digit));
                }
                other => return Ok(check.cut_short(&other)),
            }
        }
        Ok(check)
    }
}

/// The answer of [`Kit::check`]. It prints as `ok`, as `wrong r1c3=3 r2c1=4`, or as `unsolvable` or `unknown`.
#[derive(Clone, Debug)]
pub struct Check {
    subject: Subject,
    status: Status,
    mistakes: Vec<Candidate>,
    /// The puzzle with the right entries as givens.
    pub(crate) played: Puzzle,
}

impl Check {
    /// The wrong entries, row by row. If the status is unknown, there may be more.
    pub fn mistakes(&self) -> &[Candidate] {
        &self.mistakes
    }

    fn cut_short(self, outcome: &Outcome) -> Check {
        let reason = if let Outcome::Unknown(reason) = outcome { *reason } else { Reason::GaveUp };
        Check { status: Status::Unknown(reason), ..self }
    }

    pub(crate) fn names(&self) -> Vec<String> {
        self.mistakes.iter().map(|&mistake| self.subject.name(mistake)).collect()
    }

    fn json(&self) -> Value {
        let mut object = self.subject.json(self.status);
        object["mistakes"] = json!(self.names());
        object
    }
}

answer!(Check);

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.status)?;
        for name in self.names() {
            write!(f, " {name}")?;
        }
        Ok(())
    }
}
