//! Inferences as deductions, in a player's words.

use std::collections::{BTreeMap, BTreeSet};

use sudoku_core::{Budget, Candidate, Digits, Origin};

use super::clue::Clue;
use super::contradiction::{Trail, refutation};
use super::inference::{Inference, Losses, Reasoner, holders, union};
use super::rulebook::Rulebook;
use super::sheet::Sheet;
use crate::deduction::Account;
use crate::wording::list;
use crate::{Deduction, Technique};

/// A cage's sets of digits are spelled out if there are no more than this.
const MOST_SETS: usize = 4;

/// Where a longer clue fails, only the cells that the supposition has changed are listed.
const MOST_CELLS_LISTED: usize = 4;

/// Tells of the inferences that are made on a sheet.
pub(super) struct Narrator<'a> {
    sheet: &'a Sheet,
    book: &'a Rulebook,
}

impl<'a> Narrator<'a> {
    pub(super) fn new(sheet: &'a Sheet) -> Narrator<'a> {
        Narrator { sheet, book: &sheet.book }
    }

    /// The deduction of one inference.
    pub(super) fn step(&self, technique: Technique, inference: &Inference, losses: &Losses) -> Deduction {
        let marks = &self.sheet.marks;
        // A placement clears its peers by itself.
        let losses = match self.placement(inference, marks) {
            Some(placed) => vec![(placed.cell(), marks[placed.cell()] - Digits::only(placed.digit()))],
            None => by_cell(losses),
        };
        let text = format!("{}.", self.argument(inference, &losses, marks));
        // A cell that is left one digit is filled at once: a step for that would only repeat this one.
        let (mut placements, mut eliminations) = (Vec::new(), Vec::new());
        for &(cell, lost) in &losses {
            match (marks[cell] - lost).single() {
                Some(digit) => placements.push(Candidate::new(cell, digit)),
                None => eliminations.extend(candidates(cell, lost)),
            }
        }
        let mut account = Account { text, ..Account::default() };
        self.cite(inference, &mut account);
        Deduction::told(self.book.puzzle.shape(), technique, account, self.pattern(inference))
            .placing_all(placements)
            .eliminating(eliminations)
    }

    /// The deduction that the candidates which a trail has `refuted` are false.
    pub(super) fn contradiction(&self, trail: &Trail, refuted: &[Candidate]) -> Deduction {
        let mut account = Account::default();
        account.text = self.story(trail, refuted, self.sheet.marks.clone(), &mut account) + ".";
        let last_digit = |(cell, lost): (usize, Digits)| {
            Some(Candidate::new(cell, (self.sheet.marks[cell] - lost).single()?))
        };
        let pattern = [&account.true_nodes[..], &account.false_nodes].concat();
        Deduction::told(self.book.puzzle.shape(), Technique::Contradiction, account, pattern)
            .placing_all(as_losses(refuted).into_iter().filter_map(last_digit).collect())
            .eliminating(refuted.to_vec())
    }

    /// A trail from its supposition to its verdict, a sentence a step. What it rests on is added to the account.
    fn story(
        &self,
        trail: &Trail,
        refuted: &[Candidate],
        mut marks: Vec<Digits>,
        account: &mut Account,
    ) -> String {
        let refutation = Inference::Refute(trail.supposed);
        let verdict = self.outcomes(&refutation, &as_losses(refuted), &marks);
        let mut sentences = Vec::new();
        for (inference, losses) in &trail.steps {
            let mut losses = by_cell(losses);
            if let Inference::Refute(inner) = *inference {
                sentences.push(self.aside(inner, &marks));
            } else if matches!(inference, Inference::Suppose(_)) && refuted.len() > 1 {
                let cases =
                    refuted.iter().map(|it| format!("{}={}", self.cell(it.cell()), self.digit(it.digit())));
                let effect = self.outcomes(&refutation, &losses, &marks);
                sentences.push(format!("Suppose {}. In each case, {effect}", list(cases, "or")));
            } else if let Some(placed) = self.placement(inference, &marks) {
                let is_known = account.true_nodes.contains(&placed);
                losses.retain(|&(cell, _)| cell != placed.cell());
                sentences.push(self.placing(inference, placed, is_known, &losses, &marks));
                marks[placed.cell()] = Digits::only(placed.digit());
                account.true_nodes.push(placed);
            } else {
                sentences.push(self.argument(inference, &losses, &marks));
            }
            for &(cell, lost) in &losses {
                marks[cell] -= lost;
                account.false_nodes.extend(candidates(cell, lost));
                account.true_nodes.extend(marks[cell].single().map(|digit| Candidate::new(cell, digit)));
            }
            self.cite(inference, account);
        }
        self.cite(&trail.failure, account);
        format!("{}. But then {}. So {verdict}", sentences.join(". "), self.failure(&trail.failure, &marks))
    }

    /// A contradiction within another, in brackets. It is found again from just what the outer one has said.
    fn aside(&self, supposed: Candidate, marks: &[Digits]) -> String {
        let mut reasoner = Reasoner::new(self.book);
        let Some(trail) = refutation(supposed, marks, &mut reasoner) else {
            return capital(&self.reason(&Inference::Refute(supposed), marks));
        };
        let trail = trail.essence(marks, &mut reasoner, &Budget::unlimited().start());
        format!("[{}]", self.story(&trail, &[supposed], marks.to_vec(), &mut Account::default()))
    }

    /// The digit that an inference puts in a cell, if that is what it is about.
    fn placement(&self, inference: &Inference, marks: &[Digits]) -> Option<Candidate> {
        match *inference {
            Inference::Suppose(candidate) => Some(candidate),
            Inference::Single(cell) => Some(Candidate::new(cell, marks[cell].single()?)),
            Inference::Places { digit, .. } | Inference::Needs { digit, .. } => {
                match holders(inference.scope(self.book).0, digit, marks)[..] {
                    [cell] => Some(Candidate::new(cell, digit)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// Adds the rules and the cells that an inference rests on.
    fn cite(&self, inference: &Inference, account: &mut Account) {
        let houses = match inference {
            Inference::Places { house, .. } | Inference::Hidden { house, .. } => std::slice::from_ref(house),
            Inference::Links { houses, .. } => houses,
            _ => &[],
        };
        for house in houses.iter().map(|&house| &self.book.houses[house]) {
            account.area.extend(&house.cells);
            if let Origin::Rule(rule) = house.origin {
                account.rules.push(rule);
            }
        }
        if let Some(clue) = inference.clue(self.book) {
            account.area.extend(&clue.cells);
            account.rules.extend(&clue.rules);
        }
    }

    fn pattern(&self, inference: &Inference) -> Vec<Candidate> {
        let (scope, digits) = inference.scope(self.book);
        let (cells, digits) = match *inference {
            Inference::Clue(_) | Inference::Cases(_) => return Vec::new(),
            Inference::Needs { digit, .. } => (scope.to_vec(), Digits::only(digit)),
            Inference::Links { inner, .. } => ([scope, &inner].concat(), digits),
            Inference::Wing { pivot, .. } => ([scope, &[pivot]].concat(), digits),
            _ => (scope.to_vec(), digits),
        };
        cells.into_iter().flat_map(|cell| candidates(cell, self.sheet.candidates(cell) & digits)).collect()
    }
}

/// The sentences. Each takes the marks as they are before its inference.
impl Narrator<'_> {
    /// A reason and its conclusion.
    fn argument(&self, inference: &Inference, losses: &Losses, marks: &[Digits]) -> String {
        let (reason, outcomes) = (self.reason(inference, marks), self.outcomes(inference, losses, marks));
        // A sum of one cell is its own conclusion.
        if reason.ends_with(&format!("leaves {outcomes}")) {
            return capital(&reason);
        }
        capital(&format!("{reason}, so {outcomes}{}", self.sight(inference, losses, marks)))
    }

    /// Within a contradiction, a digit that is placed and the peers that matter.
    fn placing(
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

    fn reason(&self, inference: &Inference, marks: &[Digits]) -> String {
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
            Inference::Links { digit, houses, inner, ends } => {
                let link = |it: usize| {
                    format!("in {} it is in {}", house(houses[it]), self.cells(&[ends[it], inner[it]], "or"))
                };
                let (digit, ends) = (self.digit(digit), self.cells(&ends, "or"));
                let bridge = format!("{} sees {}", self.cell(inner[0]), self.cell(inner[1]));
                format!("follow {digit}: {}, and {}. As {bridge}, {digit} is in {ends}", link(0), link(1))
            }
            Inference::Wing { pivot, pincers, digit } => format!(
                "the cell {}, and it sees two cells: {}; {}. Whichever it takes, {} is in {}",
                options(pivot),
                options(pincers[0]),
                options(pincers[1]),
                self.digit(digit),
                places(digit)
            ),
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

    fn failure(&self, inference: &Inference, marks: &[Digits]) -> String {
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
        let mut titles = BTreeSet::new();
        for &(loser, lost) in losses.iter().filter(|(loser, _)| !cells.contains(loser)) {
            let places = cells.iter().filter(|&&cell| !(marks[cell] & lost).is_empty());
            let rules = places.filter_map(|&place| self.book.rule_between(place, loser));
            titles.extend(rules.map(|rule| self.book.puzzle.rules()[rule].title()));
        }
        if titles.is_empty() { String::new() } else { format!(" (by the {} rule)", list(titles, "and")) }
    }

    /// What some losses come to, with the cells that fare alike named together.
    fn outcomes(&self, inference: &Inference, losses: &Losses, marks: &[Digits]) -> String {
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

    fn cell(&self, cell: usize) -> &str {
        &self.book.cell_names[cell]
    }

    fn cells(&self, cells: &[usize], last_word: &str) -> String {
        list(cells.iter().map(|&cell| self.cell(cell)), last_word)
    }

    fn digit(&self, digit: usize) -> String {
        self.book.puzzle.shape().value(digit).to_string()
    }

    fn digits(&self, digits: Digits, last_word: &str) -> String {
        list(digits.iter().map(|digit| self.digit(digit)), last_word)
    }

    /// `1/2/4`, which stays one word in a list of cells.
    fn alternatives(&self, digits: Digits) -> String {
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

/// The same losses, with each cell once and in order.
fn by_cell(losses: &Losses) -> Losses {
    let mut merged = BTreeMap::new();
    for &(cell, digits) in losses {
        *merged.entry(cell).or_insert(Digits::NONE) |= digits;
    }
    merged.into_iter().collect()
}

fn as_losses(candidates: &[Candidate]) -> Losses {
    by_cell(&candidates.iter().map(|it| (it.cell(), Digits::only(it.digit()))).collect())
}

fn candidates(cell: usize, digits: Digits) -> impl Iterator<Item = Candidate> {
    digits.iter().map(move |digit| Candidate::new(cell, digit))
}

fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
