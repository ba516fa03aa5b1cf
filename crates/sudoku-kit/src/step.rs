//! One deduction in the position where it was made, as words, as JSON and as a drawing.

use std::fmt;

use serde_json::{Value, json};
use sudoku_core::{Candidate, Error, Grid, Puzzle, Watch};
use sudoku_draw::{Drawing, Link, Role};
use sudoku_logic::{Deduction, Position};

/// A step of a hint or an explanation. It prints as its technique, its rating and its argument.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) position: &'a Position,
    pub(crate) deduction: &'a Deduction,
}

impl<'a> Step<'a> {
    /// What it concludes, and why.
    pub fn deduction(&self) -> &'a Deduction {
        self.deduction
    }

    /// The puzzle that it is a step of.
    pub fn puzzle(&self) -> &'a Puzzle {
        self.puzzle
    }

    /// The position before it.
    pub fn position(&self) -> &'a Position {
        self.position
    }

    /// The candidates to mark, and as what. Where one is listed twice, the later role counts.
    pub fn marks(&self) -> Vec<(Candidate, Role)> {
        let deduction = self.deduction;
        let (on, off) = (deduction.true_nodes(), deduction.false_nodes());
        let role = |candidate: &Candidate| match (on.contains(candidate), off.contains(candidate)) {
            (true, false) => Role::True,
            (false, true) => Role::False,
            _ => Role::Pattern,
        };
        let mut marks: Vec<_> = deduction.pattern().iter().map(|it| (*it, role(it))).collect();
        marks.extend(deduction.contrast().into_iter().map(|it| (it, Role::Contrast)));
        marks.extend(deduction.eliminations().iter().map(|&it| (it, Role::Eliminated)));
        marks.extend(deduction.placements().iter().map(|&it| (it, Role::Placed)));
        marks
    }

    /// The position with its marks, a variant's rule shaded, and a chain's links as arrows. It prints as SVG.
    pub fn drawing(&self) -> Drawing<'a> {
        let mut drawing = draw_position(self.puzzle, self.position);
        for &cell in self.deduction.area() {
            drawing = drawing.with_cell(cell, Role::Area);
        }
        for (candidate, role) in self.marks() {
            drawing = drawing.with_candidate(candidate.cell(), candidate.digit(), role);
        }
        let pair = |candidate: Candidate| (candidate.cell(), candidate.digit());
        for link in self.deduction.links(self.position) {
            let kind = if link.is_strong() { Link::Strong } else { Link::Weak };
            drawing = drawing.with_link(pair(link.from()), pair(link.to()), kind);
        }
        drawing
    }

    /// The serde form, as one line of JSON.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }

    pub(crate) fn json(&self) -> Value {
        let deduction = self.deduction;
        let board = self.puzzle.board();
        let name = |candidate: Candidate, sign: &str| {
            format!("{}{sign}{}", board.cell_name(candidate.cell()), board.shape().value(candidate.digit()))
        };
        let names = |candidates: &[Candidate], sign: &str| -> Vec<String> {
            candidates.iter().map(|&candidate| name(candidate, sign)).collect()
        };
        let links = deduction.links(self.position).into_iter().map(
            |link| json!({ "from": name(link.from(), "#"), "to": name(link.to(), "#"), "strong": link.is_strong() }),
        );
        let mut object = json!({
            "technique": deduction.technique().name(),
            "title": deduction.technique().title(),
            "rating": deduction.rating().map(|rating| rating.value()),
            "placements": names(deduction.placements(), "="),
            "eliminations": names(deduction.eliminations(), "<>"),
            "pattern": names(deduction.pattern(), "#"),
            "true_nodes": names(&deduction.true_nodes(), "#"),
            "false_nodes": names(&deduction.false_nodes(), "#"),
            "links": Value::from_iter(links),
            "text": deduction.to_string(),
        });
        if !self.puzzle.is_classic() {
            object["rules"] = json!(deduction.rules());
            object["area"] = deduction.area().iter().map(|&cell| board.cell_name(cell)).collect();
        }
        object
    }
}

crate::answer::serialize_as_json!(Step<'_>);

impl fmt::Display for Step<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.deduction.technique())?;
        if let Some(rating) = self.deduction.rating() {
            write!(f, " ({rating})")?;
        }
        write!(f, ": {}", self.deduction)
    }
}

/// The position that steps start from. If time runs out first, it is one in which each search reports that.
pub(crate) fn start(puzzle: &Puzzle, watch: &Watch) -> Result<Position, Error> {
    match Position::watched(puzzle, watch) {
        Ok(position) => Ok(position),
        Err(_) if watch.check().is_err() => Ok(Position::unread(puzzle)),
        Err(halt) => Err(halt.into_error()),
    }
}

pub(crate) fn draw_position<'a>(puzzle: &'a Puzzle, position: &'a Position) -> Drawing<'a> {
    let digits: &Grid = position.values();
    let candidates = (0..puzzle.shape().cell_count()).map(|cell| position.candidates(cell));
    Drawing::new(puzzle).with_digits(digits).with_candidates(candidates)
}
