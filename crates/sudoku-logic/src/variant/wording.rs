//! Inferences in a player's words.

use sudoku_core::{Candidate, Digits};

use super::clue::Clue;
use super::inference::{Inference, Losses, holders, union};
use super::names;
use super::narrator::Narrator;
use crate::wording::list;

/// A cage's sets of digits are spelled out if there are no more than this.
const MOST_SETS: usize = 4;

/// Where a longer clue fails, only the cells that the supposition has changed are listed.
const MOST_CELLS_LISTED: usize = 4;

/// The sentences. Each takes the marks as they are before its inference.
impl Narrator<'_> {
    /// A reason and its conclusion.
    pub(super) fn argument(&self, inference: &Inference, losses: &Losses, marks: &[Digits]) -> String {
        let (reason, outcomes) = (self.reason(inference, marks), self.outcomes(inference, losses, marks));
        // A sum of one cell is its own conclusion.
        if reason.ends_with(&format!("leaves {outcomes}")) {
            return capital(&reason);
        }
        capital(&format!("{reason}, so {outcomes}{}", self.sight(inference, losses, marks)))
    }

    /// Within a contradiction, a digit that is placed and the peers that matter.
    pub(super) fn placing(
        &self,
        inference: &Inference,
        placed: Candidate,
        is_known: bool,
        losses: &Losses,
        marks: &[Digits],
    ) -> String {
        let (cell, digit) = (self.cell(placed.cell()), self.digit(placed.digit()));
        let effect =
            format!("{}{}", self.outcomes(inference, losses, marks), self.sight(inference, losses, marks));
        match inference {
            Inference::Suppose(_) if losses.is_empty() => format!("Suppose {cell}={digit}"),
            Inference::Suppose(_) => format!("Suppose {cell}={digit}. Then {effect}"),
            _ if losses.is_empty() => capital(&self.reason(inference, marks)),
            _ if is_known => format!("With {digit} in {cell}, {effect}"),
            _ => capital(&format!("{}, so {effect}", self.reason(inference, marks))),
        }
    }

    pub(super) fn reason(&self, inference: &Inference, marks: &[Digits]) -> String {
        let (cells, _) = inference.scope(self.book);
        let house = |house: usize| &self.book.houses[house].name;
        let places = |digit| self.cells(&holders(cells, digit, marks), "or");
        let options = |cell: usize| format!("{} is {}", self.cell(cell), self.digits(marks[cell], "or"));
        match *inference {
            Inference::Suppose(candidate) => format!("suppose {}", options(candidate.cell())),
            Inference::Refute(candidate) => {
                format!(
                    "{} in {} leads to a contradiction",
                    self.digit(candidate.digit()),
                    self.cell(candidate.cell())
                )
            }
            Inference::Single(cell) => {
                format!(
                    "the only candidate left in {} is {}",
                    self.cell(cell),
                    self.digits(marks[cell], "or")
                )
            }
            Inference::Places { house: own, digit } => {
                format!("in {}, {} fits only in {}", house(own), self.digit(digit), places(digit))
            }
            Inference::Naked(_) => {
                let digits = self.digits(union(cells, marks), "and");
                format!("the cells {} see each other and use up {digits}", self.cells(cells, "and"))
            }
            Inference::Hidden { house: own, digits } => {
                let has_one = |&cell: &usize| !(marks[cell] & digits).is_empty();
                let cells = self.cells(&Vec::from_iter(cells.iter().copied().filter(has_one)), "and");
                format!("in {}, {} fit only in {cells}", house(own), self.digits(digits, "and"))
            }
            Inference::Clue(clue) => self.demand(&self.book.clues[clue], marks),
            Inference::Cases(clue) => {
                format!(
                    "{}. Tried one by one, some candidates leave no way to fill it",
                    self.demand(&self.book.clues[clue], marks)
                )
            }
            Inference::Needs { clue, digit } => {
                let demand = self.demand(&self.book.clues[clue], marks);
                format!("{demand}. That needs {} in {}", self.digit(digit), places(digit))
            }
        }
    }

    /// What a clue asks. Of a cage, that is the sets of digits that still fit, if they are few.
    fn demand(&self, clue: &Clue, marks: &[Digits]) -> String {
        let fitting = clue.sets.iter().filter(|&&set| fits(set, &clue.cells, marks));
        let sets: Vec<Digits> = fitting.copied().take(MOST_SETS + 1).collect();
        let spell =
            |set: &Digits| format!("{{{}}}", Vec::from_iter(set.iter().map(|it| self.digit(it))).join(","));
        let sets = match sets[..] {
            _ if clue.cells.len() == 1 || sets.is_empty() || sets.len() > MOST_SETS => None,
            [only] => Some(self.digits(only, "and")),
            _ => Some(list(sets.iter().map(spell), "or")),
        };
        match (&clue.derivation, sets) {
            (Some(how), Some(sets)) => format!("{how}, which leaves {}. These cells hold {sets}", clue.name),
            (Some(how), None) => format!("{how}, which leaves {}", clue.name),
            (None, Some(sets)) => format!("{} holds {sets}", clue.name),
            (None, None) => format!("{} {}", clue.name, clue.demand),
        }
    }

    pub(super) fn failure(&self, inference: &Inference, marks: &[Digits]) -> String {
        let (cells, _) = inference.scope(self.book);
        match (inference, inference.clue(self.book)) {
            (_, Some(clue)) => {
                let matters = |&&cell: &&usize| {
                    cells.len() <= MOST_CELLS_LISTED || marks[cell] != self.sheet.marks[cell]
                };
                let options =
                    |&cell: &usize| format!("{}={}", self.cell(cell), self.alternatives(marks[cell]));
                let failure = format!(
                    "{} is impossible with {}",
                    clue.name,
                    list(cells.iter().filter(matters).map(options), "and")
                );
                match &clue.derivation {
                    Some(how) => format!("{failure}, though it must hold: {how}"),
                    None => failure,
                }
            }
            (&Inference::Places { house, digit }, _) => {
                format!("{} has no place for {}", self.book.houses[house].name, self.digit(digit))
            }
            (Inference::Naked(_), _) => format!("{} have too few digits to differ", self.cells(cells, "and")),
            _ => format!("{} has no digit left", self.cells(cells, "and")),
        }
    }

    /// The rules by which the cells that lose a digit see its places, where no row, column or box shows it.
    fn sight(&self, inference: &Inference, losses: &Losses, marks: &[Digits]) -> String {
        let cells = match inference {
            Inference::Clue(_) | Inference::Cases(_) | Inference::Hidden { .. } => return String::new(),
            Inference::Suppose(candidate) => &[candidate.cell()],
            _ => inference.scope(self.book).0,
        };
        let mut rules = Vec::new();
        for &(loser, lost) in losses.iter().filter(|(loser, _)| !cells.contains(loser)) {
            let places = cells.iter().filter(|&&cell| !(marks[cell] & lost).is_empty());
            rules.extend(places.filter_map(|&place| self.book.rule_between(place, loser)));
        }
        names::kinds(&self.book.puzzle, rules).map(|kinds| format!(" (by {kinds})")).unwrap_or_default()
    }

    /// What some losses come to, with the cells that fare alike named together.
    pub(super) fn outcomes(&self, inference: &Inference, losses: &Losses, marks: &[Digits]) -> String {
        // Some arguments are about what stays in a cell, and the others about what leaves it.
        let keeps = matches!(inference, Inference::Clue(_) | Inference::Cases(_) | Inference::Hidden { .. });
        let placed = self.placement(inference, marks).map(Candidate::cell);
        let mut groups: Vec<(Outcome, Vec<usize>)> = Vec::new();
        for &(cell, lost) in losses {
            let left = marks[cell] - lost;
            let outcome = match left.single() {
                _ if keeps || placed == Some(cell) => Outcome::shortest(left, lost),
                Some(digit) => Outcome::Rather(digit, lost),
                None => Outcome::Not(lost),
            };
            match groups.iter_mut().find(|(own, _)| *own == outcome && !matches!(own, Outcome::Is(_))) {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((outcome, vec![cell])),
            }
        }
        let clauses: Vec<String> =
            groups.iter().map(|(outcome, cells)| self.outcome(*outcome, cells)).collect();
        if clauses.iter().any(|clause| clause.contains(" and ")) {
            clauses.join("; ")
        } else {
            list(clauses, "and")
        }
    }

    fn outcome(&self, outcome: Outcome, cells: &[usize]) -> String {
        let (names, verb) = (self.cells(cells, "and"), if cells.len() == 1 { "is" } else { "are" });
        match outcome {
            Outcome::Is(digit) => format!("{names}={}", self.digit(digit)),
            Outcome::Rather(digit, lost) => {
                format!("{names} {verb} {} rather than {}", self.digit(digit), self.alternatives(lost))
            }
            Outcome::Among(digits) => format!("{names} {verb} {}", self.alternatives(digits)),
            Outcome::AtLeast(digit) => format!("{names} {verb} at least {}", self.digit(digit)),
            Outcome::AtMost(digit) => format!("{names} {verb} at most {}", self.digit(digit)),
            Outcome::Not(digits) => format!("{names} {verb} not {}", self.alternatives(digits)),
        }
    }

    pub(super) fn cell(&self, cell: usize) -> &str {
        &self.book.cell_names[cell]
    }

    fn cells(&self, cells: &[usize], last_word: &str) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), last_word)
    }

    pub(super) fn digit(&self, digit: usize) -> String {
        self.book.puzzle.shape().value(digit).to_string()
    }

    fn digits(&self, digits: Digits, last_word: &str) -> String {
        list(digits.iter().map(|digit| self.digit(digit)), last_word)
    }

    /// `1/2/4`, which stays one word in a list of cells.
    pub(super) fn alternatives(&self, digits: Digits) -> String {
        Vec::from_iter(digits.iter().map(|digit| self.digit(digit))).join("/")
    }
}

/// A way to say what has become of a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Is(usize),
    /// It is left one digit by losing these.
    Rather(usize, Digits),
    Among(Digits),
    AtLeast(usize),
    AtMost(usize),
    Not(Digits),
}

impl Outcome {
    fn shortest(left: Digits, lost: Digits) -> Outcome {
        let (Some(least), Some(most)) = (left.first(), left.iter().last()) else { return Outcome::Not(lost) };
        if least == most {
            Outcome::Is(least)
        } else if lost.len() == 1 {
            Outcome::Not(lost)
        } else if left.len() > 2 && lost.iter().all(|digit| digit < least) {
            Outcome::AtLeast(least)
        } else if left.len() > 2 && lost.iter().all(|digit| digit > most) {
            Outcome::AtMost(most)
        } else if left.len() <= lost.len() {
            Outcome::Among(left)
        } else {
            Outcome::Not(lost)
        }
    }
}

/// Whether the cells can each take another digit of the set.
fn fits(set: Digits, cells: &[usize], marks: &[Digits]) -> bool {
    let Some((&first, rest)) = cells.split_first() else { return true };
    (set - union(cells, marks)).is_empty()
        && (set & marks[first]).iter().any(|digit| fits(set - Digits::only(digit), rest, marks))
}

pub(super) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
