//! A backend at work: its film, in words and drawings.

use serde_json::{Value, json};
use sudoku_core::{Marking, Puzzle, Scene};
use sudoku_kit::draw::{Drawing, Role};
use sudoku_kit::film::Film;

use crate::sheet::{draw_with_clashes, shows_candidates};
use crate::{Result, kit};

const SECONDS: u64 = 3;

/// Frames that the page steps through.
pub(crate) trait Reel {
    /// The words and the number of each frame.
    fn describe(&self) -> Value;
    /// A frame as SVG.
    fn draw(&self, index: usize) -> Option<String>;
}

/// The frames of a film, and then one for its ending.
struct Showing {
    puzzle: Puzzle,
    film: Film,
}

pub(crate) fn record(puzzle: Puzzle, spec: &str) -> Result<impl Reel + use<>> {
    let film = Film::record(&mut kit(spec, SECONDS)?, &puzzle)?;
    Ok(Showing { puzzle, film })
}

fn caption(text: &str, skipped: u64) -> String {
    match skipped {
        0 => text.into(),
        1 => format!("{text} (1 event skipped)"),
        _ => format!("{text} ({skipped} events skipped)"),
    }
}

impl Reel for Showing {
    /// The curve is drawn against the events, since much can happen within a step.
    fn describe(&self) -> Value {
        let measure = self.film.measure().unwrap_or("");
        let mut frames = Vec::new();
        for frame in &self.film.frames {
            let (title, text) = (frame.kind.replace('-', " "), caption(&frame.scene.text, frame.skipped));
            let value = frame.value(measure);
            frames.push(json!({ "step": frame.number, "title": title, "text": text, "value": value }));
        }
        let (title, text) = self.film.ending();
        let step = self.film.frames.last().map_or(0, |frame| frame.number) + self.film.skipped_at_end;
        let text = caption(&text, self.film.skipped_at_end);
        frames.push(json!({ "step": step, "title": title, "text": text, "value": null }));
        json!({ "frames": frames, "measure": measure.replace('-', " "), "unit": "events" })
    }

    fn draw(&self, index: usize) -> Option<String> {
        let frames = &self.film.frames;
        let drawing = match frames.get(index) {
            Some(frame) => self.marked(&frame.scene),
            None if index > frames.len() => return None,
            None => match (self.film.solution(), frames.last()) {
                (None, Some(last)) => self.state(&last.scene),
                (solution, _) => draw_with_clashes(&self.puzzle, solution.unwrap_or(self.puzzle.givens())),
            },
        };
        Some(drawing.to_string())
    }
}

impl Showing {
    fn state<'a>(&'a self, scene: &'a Scene) -> Drawing<'a> {
        let shares = scene.shares.iter().map(|&(own, share)| (own.cell(), own.digit(), share));
        let drawing = draw_with_clashes(&self.puzzle, &scene.grid).with_probabilities(shares);
        if scene.candidates.is_empty() || !shows_candidates(&self.puzzle) {
            drawing
        } else {
            drawing.with_candidates(scene.candidates.clone())
        }
    }

    fn marked<'a>(&'a self, scene: &'a Scene) -> Drawing<'a> {
        let mut drawing = self.state(scene);
        for &cell in &scene.area {
            drawing = drawing.with_cell(cell, Role::Area);
        }
        for &(candidate, marking) in &scene.marks {
            let (cell, digit) = (candidate.cell(), candidate.digit());
            // A filled cell has no candidate to mark, so the whole cell is.
            drawing = match (scene.grid.get(cell), marking) {
                (None, Marking::RuledOut) => drawing.with_candidate(cell, digit, Role::Eliminated),
                (None, Marking::EitherNot) => drawing.with_candidate(cell, digit, Role::False),
                (None, _) => drawing.with_candidate(cell, digit, Role::True),
                (Some(_), Marking::Placed) => drawing.with_cell(cell, Role::Placed),
                // The one literal of a clause that holds is the one that it forces.
                (Some(own), Marking::Either) if own == digit => drawing.with_cell(cell, Role::Placed),
                (Some(_), Marking::RuledOut) => drawing,
                (Some(_), _) => drawing.with_cell(cell, Role::Pattern),
            };
        }
        drawing
    }
}
