//! A method at work, event by event.

use serde_json::{Value, json};
use sudoku_core::{Error, Event, Goal, Report, Shape};

use crate::{Kit, Solution, Subject};

/// A float holds every whole number below this.
const LARGEST_WHOLE: f64 = 1e15;

impl Kit {
    /// Solves a puzzle, and shows each event of the search to `record`. The last is always `end`.
    ///
    /// ```
    /// use sudoku_kit::{Kit, Plot};
    ///
    /// let mut plot = Plot::new();
    /// Kit::new().trace(&sudoku_kit::read(&".".repeat(81))?, |moment| plot.record(&moment))?;
    /// assert!(plot.to_svg("auto").starts_with("<svg"));
    /// # Ok::<(), sudoku_kit::Error>(())
    /// ```
    pub fn trace(
        &mut self,
        puzzle: impl Into<Subject>,
        mut record: impl FnMut(Moment),
    ) -> Result<Solution, Error> {
        let subject = puzzle.into();
        let shape = subject.shape();
        let report =
            self.solver().trace(&subject.puzzle, Goal::Solve, |event| record(Moment::new(event, shape)))?;
        record(Moment::end(&report, shape));
        Ok(Solution::new(subject, &report))
    }
}

/// An [`Event`] that can be kept. Its JSON has `event`, `step` and its values, and beside a cell's number its
/// `cell_name`, as in hints.
#[derive(Clone, Debug)]
pub struct Moment {
    kind: &'static str,
    step: u64,
    values: Vec<(&'static str, f64)>,
    shape: Shape,
    solved: Option<bool>,
    puzzle: Option<u64>,
}

impl Moment {
    /// An event of a search on a puzzle of this shape.
    pub fn new(event: Event, shape: Shape) -> Moment {
        let values = event.values().collect();
        Moment { kind: event.kind(), step: event.step(), values, shape, solved: None, puzzle: None }
    }

    /// The moment `end`, which closes the trace of a search with this report.
    pub fn end(report: &Report, shape: Shape) -> Moment {
        let solved = Some(report.solution().is_some());
        Moment { kind: "end", step: report.stats().steps(), values: Vec::new(), shape, solved, puzzle: None }
    }

    /// Adds its puzzle's number to the JSON, for a trace of many.
    pub fn with_puzzle_number(self, number: u64) -> Moment {
        Moment { puzzle: Some(number), ..self }
    }

    /// What happened, such as `guess`.
    pub fn kind(&self) -> &'static str {
        self.kind
    }

    /// The steps taken so far.
    pub fn step(&self) -> u64 {
        self.step
    }

    /// The values that the backend recorded, by name.
    pub fn values(&self) -> &[(&'static str, f64)] {
        &self.values
    }

    /// The serde form, as one line of JSON.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    fn json(&self) -> Value {
        let mut object = json!({ "event": self.kind, "step": self.step });
        for &(name, value) in &self.values {
            let is_whole = value.fract() == 0.0 && value.abs() < LARGEST_WHOLE;
            object[name] = if is_whole { (value as i64).into() } else { value.into() };
            // The cells that lowering adds have no name.
            if name == "cell" && (value as usize) < self.shape.cell_count() {
                object["cell_name"] = self.shape.cell_name(value as usize).into();
            }
        }
        if let Some(solved) = self.solved {
            object["solved"] = solved.into();
        }
        if let Some(number) = self.puzzle {
            object["puzzle"] = number.into();
        }
        object
    }
}

crate::answer::serialize_as_json!(Moment);
