//! A person's way through a puzzle, a frame for each step.

use serde_json::{Value, json};
use sudoku_core::Puzzle;
use sudoku_kit::draw::Drawing;
use sudoku_kit::logic::{Deduction, Profile, Rating, Technique};
use sudoku_kit::{Answer, Status, Walkthrough};

use crate::analysis::{Diagnosis, diagnose};
use crate::film::Reel;
use crate::{Result, kit};

const SECONDS: u64 = 10;

struct Hints {
    puzzle: Puzzle,
    walkthrough: Walkthrough,
    /// Only a puzzle with no solution has one.
    diagnosis: Option<Diagnosis>,
}

pub(crate) fn explain(puzzle: Puzzle) -> Result<impl Reel> {
    let walkthrough = kit("auto", SECONDS)?.explain(&puzzle)?;
    let diagnosis = (walkthrough.status() == Status::Unsolvable).then(|| diagnose(&puzzle)).transpose()?;
    Ok(Hints { puzzle, walkthrough, diagnosis })
}

/// A step's place among the ratings. One that is off the scale stands just above the techniques that are tried before it.
fn difficulty(deduction: &Deduction) -> (Option<Rating>, usize) {
    let easier = Technique::all().take_while(|&technique| technique != deduction.technique());
    match deduction.rating() {
        Some(rating) => (Some(rating), 0),
        None => (easier.clone().filter_map(Technique::rating).max(), easier.count()),
    }
}

impl Hints {
    /// The first of the hardest steps.
    fn hardest(&self) -> Option<usize> {
        let steps = self.walkthrough.deductions();
        if self.puzzle.is_classic() {
            let most = steps.iter().map(difficulty).max()?;
            steps.iter().position(|step| difficulty(step) == most)
        } else {
            let technique = Profile::of(steps).hardest()?;
            steps.iter().position(|step| step.technique() == technique)
        }
    }

    fn title(&self, deduction: &Deduction) -> String {
        let title = deduction.technique().title();
        match deduction.rating() {
            Some(rating) => format!("{title} ({rating})"),
            None if self.puzzle.is_classic() => format!("{title} (off the scale)"),
            None => title.into(),
        }
    }
}

impl Reel for Hints {
    fn describe(&self) -> Value {
        let mut frames = Vec::new();
        for (deduction, number) in self.walkthrough.deductions().iter().zip(1..) {
            let title = self.title(deduction);
            let rating = deduction.rating().map(|rating| rating.value());
            frames.push(
                json!({ "step": number, "title": title, "text": deduction.to_string(), "value": rating }),
            );
        }
        let clash = self.diagnosis.as_ref().map_or("", |diagnosis| &diagnosis.text);
        let (title, text) = match self.walkthrough.status() {
            Status::Solved => ("Solved", "Every digit followed from a reason, with no guess."),
            Status::Unsolvable => ("No solution", clash),
            Status::Stuck => {
                ("Stuck", "No technique applies. The puzzle is very hard, or has several solutions.")
            }
            _ => ("Out of time", "The search for the next step took too long."),
        };
        frames.push(json!({ "step": frames.len() + 1, "title": title, "text": text }));
        let is_rated = self.walkthrough.deductions().iter().any(|deduction| deduction.rating().is_some());
        json!({ "frames": frames, "measure": if is_rated { "rating" } else { "" }, "hardest": self.hardest() })
    }

    fn draw(&self, index: usize) -> Option<String> {
        let mut svg = None;
        self.walkthrough.replay(|number, step| {
            if number == index + 1 {
                svg = Some(step.drawing().to_string());
            }
        });
        let reached = self.walkthrough.grid().unwrap_or(self.puzzle.givens());
        let svg = svg.or_else(|| Some(self.diagnosis.as_ref()?.svg.clone()));
        svg.or_else(|| Some(Drawing::new(&self.puzzle).with_digits(reached).to_string()))
    }
}
