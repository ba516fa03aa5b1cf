//! A whole solution as a person finds it.

use std::fmt;

use serde_json::Value;
use sudoku_core::{Count, Error, Grid};
use sudoku_logic::{Deduction, Ending, Explanation, Logic, Position};

use crate::answer::answer;
use crate::{Kit, Status, Step, Subject, step};

impl Kit {
    /// Takes the easiest step again and again, for as long as there is one.
    pub fn explain(&mut self, puzzle: impl Into<Subject>) -> Result<Walkthrough, Error> {
        let subject = puzzle.into();
        let watch = self.budget.start();
        let count = self.count_briefly(&subject.puzzle, &watch);
        let is_unique = count.and_then(Count::is_unique);
        let start = step::start(&subject.puzzle, &watch)?;
        if count == Some(Count::Exact(0)) {
            return Ok(Walkthrough {
                subject,
                status: Status::Unsolvable,
                is_unique,
                start,
                explanation: None,
            });
        }
        let logic = Logic::new().assuming_unique(is_unique == Some(true));
        let explanation = logic.explain_from(start.clone(), &watch);
        let status = match explanation.ending() {
            Ending::Solved => Status::Solved,
            Ending::Broken => Status::Unsolvable,
            Ending::Interrupted(reason) => Status::Unknown(reason),
            _ => Status::Stuck,
        };
        Ok(Walkthrough { subject, status, is_unique, start, explanation: Some(explanation) })
    }
}

/// The answer of [`Kit::explain`]. It prints as a numbered line a step, and then its [ending](Walkthrough::ending).
#[derive(Clone, Debug)]
pub struct Walkthrough {
    pub(crate) subject: Subject,
    status: Status,
    is_unique: Option<bool>,
    pub(crate) start: Position,
    /// There is none if a search showed that there is no solution.
    pub(crate) explanation: Option<Explanation>,
}

impl Walkthrough {
    /// The deductions in order.
    pub fn deductions(&self) -> &[Deduction] {
        self.explanation.as_ref().map_or(&[], Explanation::steps)
    }

    /// Shows each step to `visit`, with its number from 1, in the position where it was taken.
    pub fn replay(&self, mut visit: impl FnMut(usize, Step)) {
        let puzzle = &self.subject.puzzle;
        let mut position = self.start.clone();
        for (deduction, number) in self.deductions().iter().zip(1..) {
            visit(number, Step { puzzle, position: &position, deduction });
            position.apply(deduction);
        }
    }

    /// The grid that the steps reach. There is none if a search showed that there is no solution.
    pub fn grid(&self) -> Option<&Grid> {
        Some(self.explanation.as_ref()?.position().values())
    }

    /// The status and the grid reached, as a line.
    pub fn ending(&self) -> String {
        match self.grid() {
            Some(grid) => format!("{} {}", self.status, self.subject.spell(grid)),
            None => self.status.to_string(),
        }
    }

    /// Whether there is exactly one solution, if a short search could tell.
    pub fn is_unique(&self) -> Option<bool> {
        self.is_unique
    }

    fn json(&self) -> Value {
        let mut steps = Vec::new();
        self.replay(|_, step| steps.push(step.json()));
        let mut object = self.subject.json(self.status);
        object["steps"] = Value::Array(steps);
        if let Some(grid) = self.grid() {
            object["grid"] = self.subject.spell(grid).into();
        }
        object
    }
}

answer!(Walkthrough);

impl fmt::Display for Walkthrough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::new();
        self.replay(|number, step| text += &format!("{number}. {step}\n"));
        write!(f, "{text}{}", self.ending())
    }
}
