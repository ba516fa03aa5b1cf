//! A backend at work: its trace, cut into frames.

use serde_json::{Value, json};
use sudoku_core::{Count, Event, Goal, Grid, Puzzle};
use sudoku_kit::draw::Role;

use crate::sheet::draw_with_clashes;
use crate::{Result, kit};

const SECONDS: u64 = 3;
/// Twice this many events each get a frame. After that, this many do for each doubling of their number.
const FRAMES_PER_DOUBLING: usize = 256;
/// The values worth a curve. The first that an event has is plotted.
const MEASURES: [&str; 7] = ["depth", "energy", "loss", "purity", "entries", "learnt-length", "pivots"];

/// Frames that the page steps through.
pub(crate) trait Reel {
    /// The words and the number of each frame.
    fn describe(&self) -> Value;
    /// A frame as SVG.
    fn draw(&self, index: usize) -> Option<String>;
}

struct Film {
    puzzle: Puzzle,
    measure: &'static str,
    /// Whether any event put something on the grid.
    has_grid: bool,
    frames: Vec<Frame>,
}

struct Frame {
    step: u64,
    title: String,
    text: String,
    value: Option<f64>,
    scene: Scene,
}

/// What a backend has on its grid.
#[derive(Clone, Default)]
struct Scene {
    /// Cells with their digits: the guesses in force, in order, or a whole grid.
    digits: Vec<(usize, usize)>,
    probabilities: Vec<(usize, usize, f64)>,
    /// What has just happened to the last of the digits.
    last: Option<Role>,
}

impl Scene {
    fn apply(&mut self, event: &Event) {
        let value = |name: &str| event.values().find(|&(own, _)| own == name).map(|(_, value)| value);
        let whole = |name: &str| value(name).map(|value| value as usize);
        let candidate = whole("cell").zip(whole("digit"));
        let depth = whole("depth").unwrap_or(0);
        self.last = None;
        match event.kind() {
            "guess" => {
                self.digits.truncate(depth.saturating_sub(1));
                self.digits.extend(candidate);
                self.last = Some(Role::Placed);
            }
            "backtrack" | "restart" => {
                self.digits.truncate(depth);
                self.last = Some(Role::Eliminated);
            }
            "digit" => self.digits.extend(candidate),
            "probability" => {
                if let Some(((cell, digit), probability)) = candidate.zip(value("probability")) {
                    self.probabilities.push((cell, digit, probability));
                }
            }
            _ => {}
        }
    }
}

pub(crate) fn record(puzzle: Puzzle, spec: &str) -> Result<impl Reel + use<>> {
    let mut film = Film { puzzle: puzzle.clone(), measure: "", has_grid: false, frames: Vec::new() };
    let mut scene = Scene::default();
    let mut events: usize = 0;
    let report = kit(spec, SECONDS)?.solver().trace(&puzzle, Goal::Solve, |event| {
        scene.apply(&event);
        // A snapshot comes in parts, before the event that it belongs to.
        if matches!(event.kind(), "digit" | "probability") {
            return;
        }
        if events.is_multiple_of((events / FRAMES_PER_DOUBLING).next_power_of_two()) {
            film.add(&event, scene.clone());
        }
        events += 1;
        if matches!(event.kind(), "sweep" | "iteration") {
            scene = Scene::default();
        }
    })?;

    let step = report.stats().steps();
    let steps = format!("after {step} step{}", if step == 1 { "" } else { "s" });
    let (title, text, scene) = match (report.solution(), report.count()) {
        (Some(grid), _) => ("Solved", steps, Scene { digits: grid.filled().collect(), ..Scene::default() }),
        (_, Count::Exact(0)) => ("No solution", steps, Scene::default()),
        (_, count) => {
            let why =
                if let Count::Interrupted(_, reason) = count { format!("{reason} {steps}") } else { steps };
            ("Not solved", why, film.frames.last().map(|frame| frame.scene.clone()).unwrap_or_default())
        }
    };
    film.frames.push(Frame { step, title: title.into(), text, value: None, scene });
    Ok(film)
}

impl Film {
    fn add(&mut self, event: &Event, scene: Scene) {
        let measured = event.values().find(|(name, _)| MEASURES.contains(name));
        if let Some((name, _)) = measured {
            self.measure = name;
        }
        let words = event.values().map(|(name, value)| match name {
            "cell" if (value as usize) < self.puzzle.shape().cell_count() => {
                self.puzzle.shape().cell_name(value as usize)
            }
            _ if value.fract() == 0.0 => format!("{name} {value}"),
            _ => format!("{name} {value:.3}"),
        });
        let text = words.collect::<Vec<_>>().join(" · ");
        self.has_grid |= !(scene.digits.is_empty() && scene.probabilities.is_empty());
        let value = measured.map(|(_, value)| value);
        self.frames.push(Frame { step: event.step(), title: event.kind().into(), text, value, scene });
    }
}

impl Reel for Film {
    fn describe(&self) -> Value {
        let describe =
            |it: &Frame| json!({ "step": it.step, "title": it.title, "text": it.text, "value": it.value });
        json!({ "frames": Value::from_iter(self.frames.iter().map(describe)), "measure": self.measure })
    }

    fn draw(&self, index: usize) -> Option<String> {
        let scene = &self.frames.get(index)?.scene;
        let mut grid: Grid = self.puzzle.givens().clone();
        // A backend may also guess at cells that its lowering added, which are not the puzzle's.
        let shape = grid.shape();
        for &(cell, digit) in scene.digits.iter().filter(|&&(cell, _)| cell < shape.cell_count()) {
            grid.set(cell, digit);
        }
        let mut drawing =
            draw_with_clashes(&self.puzzle, &grid).with_probabilities(scene.probabilities.clone());
        // A backend that shows no grid works on the candidates that the givens leave.
        if !self.has_grid {
            drawing = drawing.with_candidates(self.puzzle.candidates());
        }
        if let Some((&(cell, _), role)) = scene.digits.last().zip(scene.last) {
            drawing = drawing.with_cell(cell, role);
        }
        Some(drawing.to_string())
    }
}
