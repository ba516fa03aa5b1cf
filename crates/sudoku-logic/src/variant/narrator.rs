//! Inferences and contradictions as deductions: what they conclude, what to mark, and their story.

use std::collections::BTreeMap;

use sudoku_core::{Budget, Candidate, Digits, Origin};

use super::contradiction::{Trail, refutation};
use super::inference::{Inference, Losses, Reasoner, holders};
use super::rulebook::Rulebook;
use super::sheet::Sheet;
use super::wording::capital;
use crate::deduction::Account;
use crate::wording::list;
use crate::{Deduction, Technique};

/// Tells of the inferences that are made on a sheet.
pub(super) struct Narrator<'a> {
    pub(super) sheet: &'a Sheet,
    pub(super) book: &'a Rulebook,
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
    pub(super) fn placement(&self, inference: &Inference, marks: &[Digits]) -> Option<Candidate> {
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
