//! Digits and candidates, and the highlights and arrows that explain a step.

use std::collections::BTreeSet;

use sudoku_core::{Digits, Group};

use crate::canvas::{Canvas, Point, chevron, through};
use crate::figure::Figure;
use crate::{Candidate, Drawing, Link, Role, scene};

impl Role {
    fn class(self) -> &'static str {
        match self {
            Role::Area => "area",
            Role::Pattern => "pattern",
            Role::Contrast => "contrast",
            Role::Placed => "placed",
            Role::Eliminated => "eliminated",
            Role::True => "true",
            Role::False => "false",
        }
    }
}

/// The overlays of a drawing, and what they must know of its figures.
pub(crate) struct Overlay<'a> {
    drawing: &'a Drawing<'a>,
    /// The cells that have a place of their own.
    cells: BTreeSet<usize>,
    has_cages: bool,
}

impl<'a> Overlay<'a> {
    pub(crate) fn new(drawing: &'a Drawing<'a>, canvas: &Canvas, figures: &[Figure]) -> Overlay<'a> {
        let board = drawing.puzzle.board();
        let cells = canvas.layout.groups.iter().flat_map(Group::cells).filter(|&cell| board.has_cell(cell));
        let has_cages =
            figures.iter().any(|figure| matches!(figure, Figure::Cage { .. } | Figure::Tagged { .. }));
        Overlay { drawing, cells: cells.collect(), has_cages }
    }

    pub(crate) fn draw_cell_roles(&self, canvas: &mut Canvas) {
        for &(cell, role) in self.drawing.cell_roles.iter().filter(|(cell, _)| self.cells.contains(cell)) {
            canvas.square(role.class(), canvas.centre(cell), 1.0);
        }
    }

    pub(crate) fn draw_digits(&self, canvas: &mut Canvas) {
        let shape = self.drawing.puzzle.shape();
        let entered: Vec<usize> =
            self.drawing.digits.map(|digits| digits.values().collect()).unwrap_or_default();
        let size = if shape.value(shape.side()) > 9 { 0.54 } else { 0.64 };
        for &cell in &self.cells {
            let entry = entered.get(cell).copied().filter(|&digit| digit != 0);
            match (self.drawing.puzzle.givens().get(cell), entry) {
                (Some(digit), _) => canvas.text("given", canvas.centre(cell), size, self.symbol(digit)),
                (None, Some(digit)) => canvas.text("entered", canvas.centre(cell), size, self.symbol(digit)),
                (None, None) if self.drawing.probabilities.is_empty() => self.draw_candidates(canvas, cell),
                (None, None) => self.draw_probabilities(canvas, cell, size),
            }
        }
    }

    fn draw_probabilities(&self, canvas: &mut Canvas, cell: usize, full_size: f64) {
        /// How much of the full size the unlikeliest digit has.
        const LEAST_SHARE: f64 = 0.12;
        let digits = 1..=self.drawing.puzzle.shape().side();
        for &((own, digit), probability) in &self.drawing.probabilities {
            if own == cell && digits.contains(&digit) && probability > 0.0 {
                let probability = probability.min(1.0);
                let size = full_size * (LEAST_SHARE + (1.0 - LEAST_SHARE) * probability);
                // It leaves its corner only when it is nearly certain, so that it covers no rival.
                let corner = self.place(canvas, (cell, digit));
                let at = corner + (canvas.centre(cell) - corner) * probability.powi(4);
                let class = if probability > 0.5 { "entered" } else { "candidate" };
                canvas.text(class, at, size, self.symbol(digit));
            }
        }
    }

    fn draw_candidates(&self, canvas: &mut Canvas, cell: usize) {
        let shape = self.drawing.puzzle.shape();
        let shown = match &self.drawing.candidates {
            Some(candidates) => candidates.get(cell).copied().unwrap_or(Digits::NONE),
            None if self.drawing.puzzle.allowed(cell) == shape.digits() => Digits::NONE,
            None if scene::parity(self.drawing.puzzle, cell).is_some() => Digits::NONE,
            None => self.drawing.puzzle.allowed(cell),
        };
        let pitch = self.pitch();
        // Numbers of two digits need more room.
        let size = pitch * if shape.side() > 9 && self.drawing.symbols.is_empty() { 0.7 } else { 0.86 };
        for digit in shape.digits().iter() {
            let at = self.place(canvas, (cell, digit));
            match self.drawing.candidate_roles.iter().rfind(|(candidate, _)| *candidate == (cell, digit)) {
                Some(&(_, role)) => {
                    canvas.circle(&format!("{} spot", role.class()), at, pitch * 0.52);
                    canvas.text("candidate marked", at, size, self.symbol(digit));
                    // Colour alone would not tell everyone what goes.
                    if role == Role::Eliminated {
                        let reach = Point::new(0.36, -0.36) * pitch;
                        canvas.path("strike", &through(&[at - reach, at + reach]));
                    }
                }
                None if shown.contains(digit) => canvas.text("candidate", at, size, self.symbol(digit)),
                None => {}
            }
        }
    }

    /// Arrows bend a little, so that they miss the candidates in line with their ends.
    pub(crate) fn draw_links(&self, canvas: &mut Canvas) {
        let shape = self.drawing.puzzle.shape();
        let exists =
            |(cell, digit): Candidate| self.cells.contains(&cell) && (1..=shape.side()).contains(&digit);
        for &(from, to, link) in
            self.drawing.links.iter().filter(|&&(from, to, _)| exists(from) && exists(to) && from != to)
        {
            let (start, end) = (self.place(canvas, from), self.place(canvas, to));
            let bend = ((end - start).length() * 0.12).clamp(0.26, 0.5);
            let control = (start + end) * 0.5 - start.towards(end).turned() * bend;
            let clearance = self.pitch() * 0.55;
            let tail = start + start.towards(control) * clearance;
            let tip = end + end.towards(control) * clearance;
            let class = if link == Link::Strong { "strong" } else { "weak" };
            canvas.path(class, &format!("M{tail}Q{control} {tip}"));
            canvas.path(&format!("{class} head"), &chevron(tip, control.towards(end), 0.085));
        }
    }

    fn symbol(&self, digit: usize) -> String {
        self.drawing
            .symbols
            .get(digit - 1)
            .cloned()
            .unwrap_or_else(|| self.drawing.puzzle.shape().value(digit).to_string())
    }

    /// How many candidates stand in a row of a cell.
    fn columns(&self) -> usize {
        (self.drawing.puzzle.shape().side() - 1).isqrt() + 1
    }

    /// The distance between candidates. They keep clear of the outlines and sums of cages.
    fn pitch(&self) -> f64 {
        let room = if self.has_cages { 0.66 } else { 0.87 };
        room / self.columns().max(3) as f64
    }

    fn place(&self, canvas: &Canvas, (cell, digit): Candidate) -> Point {
        let columns = self.columns();
        let rows = self.drawing.puzzle.shape().side().div_ceil(columns);
        let from_middle = |index: usize, count: usize| index as f64 - (count - 1) as f64 / 2.0;
        let offset =
            Point::new(from_middle((digit - 1) % columns, columns), from_middle((digit - 1) / columns, rows));
        canvas.centre(cell) + offset * self.pitch() + Point::new(0.0, if self.has_cages { 0.07 } else { 0.0 })
    }
}
