//! How hard a proper puzzle is.

use std::fmt;

use serde_json::{Value, json};
use sudoku_core::{Count, Error, Watch};
use sudoku_logic::{Ending, Grade, Logic, Profile, Technique};

use crate::answer::answer;
use crate::{Kit, Status, Subject, step};

impl Kit {
    /// Rates a puzzle on the Sudoku Explainer scale, once a search has shown that it has exactly one solution.
    /// A variant that is not [on the scale](sudoku_logic::is_on_scale) gets a [`Profile`] instead.
    pub fn rate(&mut self, puzzle: impl Into<Subject>) -> Result<Difficulty, Error> {
        let subject = puzzle.into();
        let watch = self.budget.start();
        let status = match self.solver_within(watch.rest()).count(&subject.puzzle, 2)? {
            Count::Exact(0) => Status::Unsolvable,
            Count::Exact(1) if sudoku_logic::is_on_scale(&subject.puzzle) => {
                return Ok(Difficulty::on_scale(subject, &watch));
            }
            Count::Exact(1) => return Difficulty::off_scale(subject, &watch),
            Count::Interrupted(_, reason) => Status::Unknown(reason),
            _ => Status::Ambiguous,
        };
        Ok(Difficulty { subject, status, grade: None, profile: None })
    }
}

/// The answer of [`Kit::rate`]. It prints as its [`Grade`], or as `unsolvable`, `ambiguous` or `unknown`.
///
/// That of a variant off the scale prints as `solved`, `stuck` or `unknown`, and then the [`Profile`] of the steps that were taken.
#[derive(Clone, Debug)]
pub struct Difficulty {
    subject: Subject,
    status: Status,
    grade: Option<Grade>,
    profile: Option<Profile>,
}

impl Difficulty {
    fn on_scale(subject: Subject, watch: &Watch) -> Difficulty {
        let grade = sudoku_logic::rate(&subject.puzzle, watch);
        let status = match grade {
            Ok(grade) if grade.is_exact() => Status::Rated,
            Ok(_) => Status::Beyond,
            Err(reason) => Status::Unknown(reason),
        };
        Difficulty { subject, status, grade: grade.ok(), profile: None }
    }

    fn off_scale(subject: Subject, watch: &Watch) -> Result<Difficulty, Error> {
        let explanation =
            Logic::new().assuming_unique(true).explain_from(step::start(&subject.puzzle, watch)?, watch);
        let status = match explanation.ending() {
            Ending::Solved => Status::Solved,
            Ending::Interrupted(reason) => Status::Unknown(reason),
            _ => Status::Stuck,
        };
        Ok(Difficulty { subject, status, grade: None, profile: Some(Profile::of(explanation.steps())) })
    }

    /// The steps that were taken in a proper variant off the scale, by kind.
    pub fn profile(&self) -> Option<&Profile> {
        self.profile.as_ref()
    }

    /// The rating and the hardest technique, if the puzzle is on the scale and proper and the time sufficed.
    pub fn grade(&self) -> Option<Grade> {
        self.grade
    }

    fn json(&self) -> Value {
        let mut object = self.subject.json(self.status);
        if let Some(grade) = self.grade {
            object["rating"] = grade.rating().value().into();
            object["technique"] = json!(grade.technique().map(Technique::name));
        }
        if let Some(profile) = &self.profile {
            let count = |&(technique, steps): &(Technique, usize)| json!({ "technique": technique.name(), "steps": steps });
            object["technique"] = json!(profile.hardest().map(Technique::name));
            object["counts"] = profile.counts().iter().map(count).collect();
        }
        object
    }
}

answer!(Difficulty);

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.grade, &self.profile) {
            (Some(grade), _) => grade.fmt(f),
            (None, Some(profile)) => write!(f, "{} {profile}", self.status),
            (None, None) => self.status.fmt(f),
        }
    }
}
