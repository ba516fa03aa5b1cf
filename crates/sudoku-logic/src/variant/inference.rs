//! The small arguments that steps and contradictions are made of.

use sudoku_core::{Candidate, Digits};
use sudoku_prune::Conflict;

use super::clue::{Clue, Desk};
use super::contradiction::refutation;
use super::rulebook::Rulebook;

/// A player goes through the cases of a clue only if it has at most this many open cells.
const MOST_CELLS_FOR_CASES: usize = 9;

/// Where to look, and what for. Houses and clues go by their numbers in the rulebook.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Inference {
    /// The candidate is taken to be true.
    Suppose(Candidate),
    /// To suppose the candidate leads to a contradiction.
    Refute(Candidate),
    /// The cell has one digit left.
    Single(usize),
    /// The digit is in one of its places in the house.
    Places { house: usize, digit: usize },
    /// The cells all differ, and have just as many digits.
    Naked(Vec<usize>),
    /// The digits have just as many places in the house.
    Hidden { house: usize, digits: Digits },
    /// The clue rules out candidates of its own cells.
    Clue(usize),
    /// Each candidate of the clue's cells is tried against the clue alone.
    Cases(usize),
    /// The clue cannot do without the digit.
    Needs { clue: usize, digit: usize },
}

/// Cells, each with some digits that it loses.
pub(super) type Losses = Vec<(usize, Digits)>;

impl Inference {
    /// The cells that it looks at, and the digits that matter there.
    pub(super) fn scope<'a>(&'a self, book: &'a Rulebook) -> (&'a [usize], Digits) {
        match self {
            Inference::Suppose(_) => (&[], Digits::NONE),
            Inference::Refute(_) => (&book.cells, book.digits()),
            Inference::Single(cell) => (std::slice::from_ref(cell), book.digits()),
            Inference::Places { house, digit } => (&book.houses[*house].cells, Digits::only(*digit)),
            Inference::Naked(cells) => (cells, book.digits()),
            Inference::Hidden { house, digits } => (&book.houses[*house].cells, *digits),
            Inference::Clue(clue) | Inference::Cases(clue) | Inference::Needs { clue, .. } => {
                (&book.clues[*clue].cells, book.digits())
            }
        }
    }

    /// The clue that it is about.
    pub(super) fn clue<'a>(&self, book: &'a Rulebook) -> Option<&'a Clue> {
        match *self {
            Inference::Clue(clue) | Inference::Cases(clue) | Inference::Needs { clue, .. } => {
                Some(&book.clues[clue])
            }
            _ => None,
        }
    }
}

/// The cells that may hold a digit.
pub(super) fn holders(cells: &[usize], digit: usize, marks: &[Digits]) -> Vec<usize> {
    cells.iter().copied().filter(|&cell| marks[cell].contains(digit)).collect()
}

/// The digits that some cell may hold.
pub(super) fn union(cells: &[usize], marks: &[Digits]) -> Digits {
    cells.iter().fold(Digits::NONE, |all, &cell| all | marks[cell])
}

/// Works out what inferences remove.
pub(super) struct Reasoner<'a> {
    pub(super) book: &'a Rulebook,
    desk: Desk<'a>,
    /// The buffer of [`Reasoner::confine`], which is called very often.
    places: Vec<usize>,
}

impl<'a> Reasoner<'a> {
    pub(super) fn new(book: &'a Rulebook) -> Reasoner<'a> {
        Reasoner { book, desk: Desk::new(&book.problem), places: Vec::new() }
    }

    /// What an inference removes from these marks. It fails if it shows that they have no solution.
    pub(super) fn losses(&mut self, inference: &Inference, marks: &[Digits]) -> Result<Losses, Conflict> {
        let book = self.book;
        let (cells, _) = inference.scope(book);
        match *inference {
            Inference::Suppose(candidate) => self.confine(candidate.digit(), &[candidate.cell()], marks),
            Inference::Refute(candidate) => {
                let (cell, digit) = (candidate.cell(), candidate.digit());
                let is_false = marks[cell].contains(digit) && refutation(candidate, marks, self).is_some();
                Ok(Vec::from_iter(is_false.then_some((cell, Digits::only(digit)))))
            }
            Inference::Single(cell) if marks[cell].is_empty() => Err(Conflict),
            Inference::Single(cell) => match marks[cell].single() {
                Some(digit) => self.confine(digit, cells, marks),
                None => Ok(Vec::new()),
            },
            Inference::Places { digit, .. } => self.confine(digit, cells, marks),
            Inference::Naked(_) => self.naked(cells, marks),
            Inference::Hidden { digits, .. } => Ok(hidden(cells, digits, marks)),
            Inference::Clue(clue) => {
                self.desk.settle(&book.clues[clue], |cell| marks[cell])?;
                Ok(nonempty(cells.iter().map(|&cell| (cell, marks[cell] - self.desk.digits(cell)))))
            }
            Inference::Cases(clue) => Ok(self.cases(&book.clues[clue], marks)),
            Inference::Needs { clue, digit } => {
                let losses = self.confine(digit, cells, marks).unwrap_or_default();
                let without = |cell: usize| marks[cell] - Digits::only(digit);
                let is_needed = !losses.is_empty() && self.desk.settle(&book.clues[clue], without).is_err();
                Ok(if is_needed { losses } else { Vec::new() })
            }
        }
    }

    /// The digit is in one of the cells. So a cell that sees all its places loses it, and an only place takes it.
    fn confine(&mut self, digit: usize, cells: &[usize], marks: &[Digits]) -> Result<Losses, Conflict> {
        let only = Digits::only(digit);
        self.places.clear();
        for &cell in cells {
            if marks[cell].contains(digit) {
                self.places.push(cell);
            }
        }
        let (&first, others) = self.places.split_first().ok_or(Conflict)?;
        let mut losses = Vec::new();
        for &peer in &self.book.peers[first] {
            if marks[peer].contains(digit) && others.iter().rev().all(|&place| self.book.sees(place, peer)) {
                losses.push((peer, only));
            }
        }
        if others.is_empty() && marks[first] != only {
            losses.push((first, marks[first] - only));
        }
        Ok(losses)
    }

    fn naked(&mut self, cells: &[usize], marks: &[Digits]) -> Result<Losses, Conflict> {
        let digits = union(cells, marks);
        let mut losses = Vec::new();
        if digits.len() < cells.len() {
            return Err(Conflict);
        } else if digits.len() == cells.len() {
            for digit in digits.iter() {
                losses.extend(self.confine(digit, cells, marks)?);
            }
        }
        Ok(losses)
    }

    fn cases(&mut self, clue: &Clue, marks: &[Digits]) -> Losses {
        let open: Vec<usize> = clue.cells.iter().copied().filter(|&cell| marks[cell].len() > 1).collect();
        if open.len() > MOST_CELLS_FOR_CASES {
            return Vec::new();
        }
        nonempty(open.into_iter().map(|tried| {
            let fails = |&digit: &usize| {
                let digits_of = |cell| if cell == tried { Digits::only(digit) } else { marks[cell] };
                self.desk.settle(clue, digits_of).is_err()
            };
            (tried, marks[tried].iter().filter(fails).collect())
        }))
    }
}

fn hidden(house: &[usize], digits: Digits, marks: &[Digits]) -> Losses {
    let places = house.iter().filter(|&&cell| !(marks[cell] & digits).is_empty());
    if places.clone().count() != digits.len() {
        return Vec::new();
    }
    nonempty(places.map(|&cell| (cell, marks[cell] - digits)))
}

fn nonempty(losses: impl Iterator<Item = (usize, Digits)>) -> Losses {
    losses.filter(|(_, digits)| !digits.is_empty()).collect()
}
