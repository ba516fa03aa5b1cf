//! A method's state, in terms of the puzzle.

use super::Names;
use crate::{Candidate, Digits, Grid};

/// A sentence names this many candidates, and counts the rest.
const MOST_NAMED: usize = 6;

/// The state of a method just after an event. It is whole, so it stays true when the events around it are left out.
///
/// A backend may put hidden cells in it: they are dropped before anyone sees it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Scene {
    /// What happened, in a sentence or two.
    pub text: String,
    /// The givens, and the digits that the method has placed.
    pub grid: Grid,
    /// For each cell, the digits that it may still take. It is empty if the method keeps no candidates.
    pub candidates: Vec<Digits>,
    /// The candidates that have a number from 0 to 1.
    pub shares: Vec<(Candidate, f64)>,
    /// The candidates that the event is about.
    pub marks: Vec<(Candidate, Marking)>,
    /// The cells of the house or rule that it is about.
    pub area: Vec<usize>,
}

/// What an event says of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marking {
    /// It has just been placed.
    Placed,
    /// It has just been ruled out, or taken back.
    RuledOut,
    /// It is one of some alternatives, of which one must hold.
    Either,
    /// Its absence is one of those alternatives.
    EitherNot,
}

impl Scene {
    pub(super) fn new(names: &Names) -> Scene {
        Scene {
            text: String::new(),
            grid: names.puzzle().givens().clone(),
            candidates: Vec::new(),
            shares: Vec::new(),
            marks: Vec::new(),
            area: Vec::new(),
        }
    }

    /// Puts a digit on the grid, unless the cell is hidden.
    pub fn place(&mut self, cell: usize, digit: usize) {
        let shape = self.grid.shape();
        if cell < shape.cell_count() && shape.digits().contains(digit) {
            self.grid.set(cell, digit);
        }
    }

    /// Sets the candidates of each cell, and places those that are alone.
    pub fn set_domains(&mut self, domains: impl IntoIterator<Item = Digits>) {
        self.candidates = domains.into_iter().collect();
        for cell in 0..self.candidates.len() {
            if let Some(digit) = self.candidates[cell].single() {
                self.place(cell, digit);
            }
        }
    }

    /// Marks some digits of a cell.
    pub fn mark(&mut self, cell: usize, digits: Digits, marking: Marking) {
        self.marks.extend(digits.iter().map(|digit| (Candidate::new(cell, digit), marking)));
    }

    /// Marks a clause, and gives it in words. Each literal says that a candidate holds or that it does not, or is
    /// `None` for a variable that an encoding added.
    pub fn mark_clause(
        &mut self,
        literals: impl IntoIterator<Item = Option<(Candidate, bool)>>,
        names: &Names,
    ) -> String {
        let mut words = Vec::new();
        let mut unnamed = 0;
        let mut added = 0;
        for literal in literals {
            let Some((candidate, holds)) = literal.filter(|(own, _)| names.own_cell(own.cell()).is_some())
            else {
                added += 1;
                continue;
            };
            self.marks.push((candidate, if holds { Marking::Either } else { Marking::EitherNot }));
            if words.len() < MOST_NAMED {
                let (cell, digit) = (names.cell(candidate.cell()), names.digit(candidate.digit()));
                words.push(format!("{cell}{}{digit}", if holds { '=' } else { '≠' }));
            } else {
                unnamed += 1;
            }
        }
        words.extend((unnamed > 0).then(|| format!("{unnamed} more on the grid")));
        words.extend(
            (added > 0).then(|| format!("{} that the encoding added", names.count(added, "variable"))),
        );
        if words.is_empty() { "the empty clause, which nothing satisfies".into() } else { words.join(" or ") }
    }

    /// Says what the marks have placed and ruled out, such as `places r1c1=3 and rules out 4 candidates`.
    pub fn effect(&self, names: &Names) -> String {
        let marked = |wanted: Marking| -> Vec<Candidate> {
            let own = self.marks.iter().filter(|(own, _)| names.own_cell(own.cell()).is_some());
            own.filter(|&&(_, marking)| marking == wanted).map(|&(candidate, _)| candidate).collect()
        };
        let part = |verb: &str, candidates: Vec<Candidate>, noun: &str| match candidates.len() {
            0 => None,
            1..=MOST_NAMED => {
                let each: Vec<String> =
                    candidates.iter().map(|own| names.candidate(own.cell(), own.digit())).collect();
                Some(format!("{verb} {}", each.join(", ")))
            }
            count => Some(format!("{verb} {}", names.count(count, noun))),
        };
        let places = part("places", marked(Marking::Placed), "digit");
        match (places, part("rules out", marked(Marking::RuledOut), "candidate")) {
            (Some(places), Some(rules_out)) => format!("{places} and {rules_out}"),
            (Some(only), None) | (None, Some(only)) => only,
            (None, None) => "changes only hidden cells".into(),
        }
    }

    /// Drops what is not on the board, and leaves a filled cell just its digit.
    pub(super) fn tidy(&mut self, names: &Names) {
        let shape = self.grid.shape();
        let is_own = |cell: usize| names.own_cell(cell).is_some();
        if !self.candidates.is_empty() {
            self.candidates.resize(shape.cell_count(), Digits::NONE);
        }
        for cell in (0..shape.cell_count()).filter(|&cell| !is_own(cell)) {
            self.grid.clear(cell);
        }
        for (cell, digits) in self.candidates.iter_mut().enumerate() {
            let if_blank = if is_own(cell) { *digits } else { Digits::NONE };
            *digits = self.grid.get(cell).map_or(if_blank, Digits::only);
        }
        self.shares.retain(|(candidate, _)| is_own(candidate.cell()));
        self.marks.retain(|(candidate, _)| is_own(candidate.cell()));
        self.area.retain(|&cell| is_own(cell));
        self.area.sort_unstable();
        self.area.dedup();
    }

    /// The number of candidates in the blank cells, if the method keeps any.
    pub(super) fn open_candidates(&self) -> Option<usize> {
        let open = self.candidates.iter().enumerate().filter(|&(cell, _)| self.grid.get(cell).is_none());
        (!self.candidates.is_empty()).then(|| open.map(|(_, digits)| digits.len()).sum())
    }
}
