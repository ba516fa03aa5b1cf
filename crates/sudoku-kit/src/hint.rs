//! The next deduction that a person could make.

use std::fmt;

use serde_json::{Value, json};
use sudoku_core::{Candidate, Count, Error, Grid};
use sudoku_logic::{Deduction, Logic, Position, Technique};

use crate::answer::answer;
use crate::{Answer, Check, Kit, Status, Step, Subject, step};

/// What to ask of [`Kit::hint_with`]. The default is the easiest deduction from the puzzle's start.
#[derive(Clone, Debug, Default)]
pub struct HintRequest {
    logic: Logic,
    wants_all: bool,
    entries: Option<Grid>,
}

impl HintRequest {
    /// The easiest deduction from the puzzle's start.
    pub fn new() -> HintRequest {
        HintRequest::default()
    }

    /// Looks only for these techniques.
    pub fn with_techniques(self, techniques: impl IntoIterator<Item = Technique>) -> HintRequest {
        HintRequest { logic: self.logic.with_techniques(techniques), ..self }
    }

    /// Whether to give every deduction that applies now.
    pub fn with_all(self, wants_all: bool) -> HintRequest {
        HintRequest { wants_all, ..self }
    }

    /// Goes on from a player's entries. If any is [wrong](Kit::check), the hint is to say which.
    pub fn with_entries(self, entries: Grid) -> HintRequest {
        HintRequest { entries: Some(entries), ..self }
    }
}

impl Kit {
    /// The easiest deduction.
    ///
    /// Techniques that assume one solution are used only if a search shows that there is just one.
    pub fn hint(&mut self, puzzle: impl Into<Subject>) -> Result<Hint, Error> {
        self.hint_with(puzzle, &HintRequest::new())
    }

    /// As [`Kit::hint`], for certain techniques, for every deduction, or after a player's entries.
    pub fn hint_with(&mut self, puzzle: impl Into<Subject>, request: &HintRequest) -> Result<Hint, Error> {
        let subject = puzzle.into();
        let watch = self.budget.start();
        let check = match &request.entries {
            Some(entries) => Some(self.check_within(subject.clone(), entries, &watch)?),
            None => None,
        };
        let played = check.as_ref().map_or(&subject.puzzle, |check| &check.played);
        let count = self.count_briefly(played, &watch);
        let is_unique = count.and_then(Count::is_unique);
        let position = step::start(played, &watch)?;

        let mut deductions = Vec::new();
        let status = if let Some(check) = check.as_ref().filter(|check| check.status() != Status::Ok) {
            check.status()
        } else if count == Some(Count::Exact(0)) {
            Status::Unsolvable
        } else if position.is_solved() {
            Status::Solved
        } else {
            let logic = request.logic.assuming_unique(is_unique == Some(true));
            let found = if request.wants_all {
                logic.hints(&position, &watch)
            } else {
                logic.hint(&position, &watch).map(Vec::from_iter)
            };
            match found {
                Err(reason) => Status::Unknown(reason),
                Ok(found) if found.is_empty() => Status::NoHint,
                Ok(found) => {
                    deductions = found;
                    Status::Found
                }
            }
        };
        Ok(Hint { subject, status, is_unique, check, position, deductions })
    }
}

/// The answer of [`Kit::hint`]. It prints as a line a step, or else as its status and any wrong entries.
#[derive(Clone, Debug)]
pub struct Hint {
    subject: Subject,
    status: Status,
    is_unique: Option<bool>,
    check: Option<Check>,
    position: Position,
    deductions: Vec<Deduction>,
}

impl Hint {
    /// The deductions, of which there is one unless all were asked for.
    pub fn deductions(&self) -> &[Deduction] {
        &self.deductions
    }

    /// The deductions with their position, ready to print or draw.
    pub fn steps(&self) -> impl Iterator<Item = Step<'_>> {
        let step = |deduction| Step { puzzle: &self.subject.puzzle, position: &self.position, deduction };
        self.deductions.iter().map(step)
    }

    /// The player's wrong entries.
    pub fn mistakes(&self) -> &[Candidate] {
        self.check.as_ref().map_or(&[], Check::mistakes)
    }

    /// Whether there is exactly one solution, if a short search could tell.
    pub fn is_unique(&self) -> Option<bool> {
        self.is_unique
    }

    fn json(&self) -> Value {
        let mut object = self.subject.json(self.status);
        object["steps"] = self.steps().map(|step| step.json()).collect();
        if let Some(check) = &self.check {
            object["mistakes"] = json!(check.names());
        }
        object
    }
}

answer!(Hint);

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.check {
            Some(check) if check.status() != Status::Ok => check.fmt(f),
            _ if self.deductions.is_empty() => self.status.fmt(f),
            _ => f.write_str(&self.steps().map(|step| step.to_string()).collect::<Vec<_>>().join("\n")),
        }
    }
}
