//! A trace, cut into as many frames as a person can step through. It is for the playground, and is not public API.

use std::collections::HashMap;

use sudoku_core::{Count, Error, Event, Goal, Grid, Puzzle, Report, Scene};

use crate::Kit;

/// Twice this many scenes of a kind each get a frame. After that, this many do for each doubling of their number.
const FRAMES_PER_DOUBLING: u64 = 256;
/// The values worth a curve, the most telling first.
const MEASURES: [&str; 9] =
    ["energy", "loss", "purity", "entries", "learnt-length", "pivots", "fractional", "candidates", "depth"];
/// The kinds at which nothing happens: the parts of a snapshot, and the notice of what was left out.
const NOTES: [&str; 4] = ["digit", "probability", "mixed", "gap"];

/// Some scenes of a search, and how it ended.
#[derive(Debug)]
pub struct Film {
    /// They always include the last scene of the trace.
    pub frames: Vec<Frame>,
    /// The result.
    pub report: Report,
    /// The events after the last frame.
    pub skipped_at_end: u64,
    /// What the backend counts as a step.
    step: Option<&'static str>,
}

/// An event that has a scene.
#[derive(Clone, Debug)]
pub struct Frame {
    /// What happened.
    pub kind: &'static str,
    /// The steps taken so far.
    pub step: u64,
    /// The events before it, whether or not they were recorded.
    pub number: u64,
    /// Those of them that came after the frame before.
    pub skipped: u64,
    /// The event's values.
    pub values: Vec<(&'static str, f64)>,
    /// The state just after it.
    pub scene: Scene,
}

impl Frame {
    /// The value of this name, if it has one.
    pub fn value(&self, name: &str) -> Option<f64> {
        self.values.iter().find(|&&(own, _)| own == name).map(|&(_, value)| value)
    }
}

#[derive(Default)]
struct Camera {
    frames: Vec<Frame>,
    /// Whether the last frame stays only if no other follows.
    is_provisional: bool,
    scenes: HashMap<&'static str, u64>,
    events: u64,
}

impl Camera {
    fn record(&mut self, event: Event) {
        self.events += event.skipped() + u64::from(!NOTES.contains(&event.kind()));
        let Some(scene) = event.scene() else { return };
        if self.is_provisional {
            self.frames.pop();
        }
        let earlier = self.scenes.entry(event.kind()).or_default();
        self.is_provisional = !earlier.is_multiple_of((*earlier / FRAMES_PER_DOUBLING).next_power_of_two());
        *earlier += 1;
        self.frames.push(Frame {
            kind: event.kind(),
            step: event.step(),
            number: self.events - 1,
            skipped: self.events_since_frame() - 1,
            values: event.values().collect(),
            scene: scene.clone(),
        });
    }

    fn events_since_frame(&self) -> u64 {
        self.events - self.frames.last().map_or(0, |frame| frame.number + 1)
    }
}

impl Film {
    /// Solves a puzzle, and films that.
    pub fn record(kit: &mut Kit, puzzle: &Puzzle) -> Result<Film, Error> {
        let mut camera = Camera::default();
        let report = kit.solver().trace(puzzle, Goal::Solve, |event| camera.record(event))?;
        let step = kit.solver().capabilities().step();
        Ok(Film { skipped_at_end: camera.events_since_frame(), frames: camera.frames, report, step })
    }

    /// The value to plot: the most telling one that changes.
    pub fn measure(&self) -> Option<&'static str> {
        MEASURES.into_iter().find(|name| {
            let mut values = self.frames.iter().filter_map(|frame| frame.value(name));
            values.next().is_some_and(|first| values.any(|value| value != first))
        })
    }

    /// How the search ended, as a title and a sentence.
    pub fn ending(&self) -> (&'static str, String) {
        let steps = self.report.stats().steps();
        let steps = format!("{steps} step{}", if steps == 1 { "" } else { "s" });
        let steps = self.step.map_or(steps.clone(), |step| format!("{steps}, where a step is {step}"));
        match (self.solution(), self.report.count()) {
            (Some(_), _) => ("Solved", format!("It took {steps}.")),
            (_, Count::Interrupted(_, reason)) => (
                "Not solved",
                format!(
                    "Its answer is unknown ({reason}) after {steps}. The grid is the last that was recorded."
                ),
            ),
            _ => {
                ("No solution", format!("It proved that in {steps}. The grid is the last that was recorded."))
            }
        }
    }

    /// The grid that it found.
    pub fn solution(&self) -> Option<&Grid> {
        self.report.solution()
    }
}
