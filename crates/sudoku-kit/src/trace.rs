//! A method at work, event by event.

use serde_json::{Value, json};
use sudoku_core::{Candidate, Error, Event, Goal, Marking, Report, Scene, Shape};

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
/// `cell_name`, as in hints. If it has a scene, there are `text` and `scene` too. `skipped` counts the events that were left
/// out just before it.
#[derive(Clone, Debug)]
pub struct Moment {
    kind: &'static str,
    step: u64,
    values: Vec<(&'static str, f64)>,
    cell_name: Option<String>,
    scene: Option<Scene>,
    skipped: u64,
    solved: Option<bool>,
    puzzle: Option<u64>,
}

impl Moment {
    /// An event of a search. The shape is not needed, since an event names its own cell.
    pub fn new(event: Event, _shape: Shape) -> Moment {
        Moment {
            values: event.values().collect(),
            cell_name: event.cell_name().map(String::from),
            scene: event.scene().cloned(),
            skipped: event.skipped(),
            ..Moment::bare(event.kind(), event.step())
        }
    }

    /// The moment `end`, which closes the trace of a search with this report.
    pub fn end(report: &Report, _shape: Shape) -> Moment {
        Moment { solved: Some(report.solution().is_some()), ..Moment::bare("end", report.stats().steps()) }
    }

    fn bare(kind: &'static str, step: u64) -> Moment {
        Moment {
            kind,
            step,
            values: Vec::new(),
            cell_name: None,
            scene: None,
            skipped: 0,
            solved: None,
            puzzle: None,
        }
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

    /// The state of the method just after it, and a sentence about that.
    pub fn scene(&self) -> Option<&Scene> {
        self.scene.as_ref()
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
        }
        if let Some(name) = &self.cell_name {
            object["cell_name"] = name.as_str().into();
        }
        if let Some(scene) = &self.scene {
            object["text"] = scene.text.as_str().into();
            object["scene"] = scene_json(scene);
        }
        if self.skipped > 0 {
            object["skipped"] = self.skipped.into();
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

/// A list that is empty is left out.
fn scene_json(scene: &Scene) -> Value {
    let marked = |wanted: Marking| -> Vec<Value> {
        let own = scene.marks.iter().filter(|&&(_, marking)| marking == wanted);
        own.map(|(candidate, _)| json!([candidate.cell(), candidate.digit()])).collect()
    };
    let share = |&(candidate, share): &(Candidate, f64)| json!([candidate.cell(), candidate.digit(), share]);
    let lists: [(&str, Vec<Value>); 8] = [
        ("digits", scene.grid.values().map(Value::from).collect()),
        ("candidates", scene.candidates.iter().map(|digits| digits.iter().collect()).collect()),
        ("shares", scene.shares.iter().map(share).collect()),
        ("area", scene.area.iter().copied().map(Value::from).collect()),
        ("placed", marked(Marking::Placed)),
        ("ruled_out", marked(Marking::RuledOut)),
        ("either", marked(Marking::Either)),
        ("either_not", marked(Marking::EitherNot)),
    ];
    lists.into_iter().filter(|(_, list)| !list.is_empty()).collect()
}

crate::answer::serialize_as_json!(Moment);
