//! Inferences and contradictions as deductions: what they conclude, what to mark, and their story.

use std::collections::BTreeMap;

use sudoku_core::{Budget, Candidate, Digits, Origin};

use super::contradiction::{Trail, refutation};
use super::inference::{Inference, Losses, Reasoner, holders};
use super::names;
use super::rulebook::Rulebook;
use super::sheet::Sheet;
use super::wording::capital;
use crate::deduction::Account;
use crate::wording::{Words, list};
use crate::{Deduction, Position, Technique};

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
        let (placements, eliminations) = self.effects(&losses);
        let mut account = Account { text, ..Account::default() };
        self.cite(inference, &mut account);
        Deduction::told(self.book.puzzle.shape(), technique, account, self.pattern(inference))
            .placing_all(placements)
            .eliminating(eliminations)
    }

    /// The placements and the eliminations that some losses come to. A cell that is left one digit is filled.
    fn effects(&self, losses: &Losses) -> (Vec<Candidate>, Vec<Candidate>) {
        let (mut placements, mut eliminations) = (Vec::new(), Vec::new());
        for &(cell, lost) in losses {
            match (self.sheet.marks[cell] - lost).single() {
                Some(digit) => placements.push(Candidate::new(cell, digit)),
                None => eliminations.extend(candidates(cell, lost)),
            }
        }
        (placements, eliminations)
    }

    /// A deduction of the classic ladder that eliminates something, in the words of this puzzle.
    pub(super) fn classic_step(&self, step: &Deduction, position: &Position) -> Deduction {
        let shape = self.book.puzzle.shape();
        let houses = self.book.houses.iter().map(|house| &house.name[..]).collect();
        let reason = Words::Variant { shape, cells: &self.book.cell_names, houses }.reason(step);
        let losses = as_losses(step.eliminations());
        let outcomes = self.outcomes(&Inference::Refute(step.eliminations()[0]), &losses, &self.sheet.marks);
        let mut rules = Vec::new();
        for own in step.pattern() {
            for other in step.pattern().iter().chain(step.eliminations()) {
                if other.digit() == own.digit() && position.sees(own.cell(), other.cell()) {
                    rules.extend(self.book.rule_between(own.cell(), other.cell()));
                }
            }
        }
        let sight = names::kinds(&self.book.puzzle, rules.clone())
            .map(|kinds| format!(" (some of these cells see each other by {kinds})"));
        let account = Account {
            text: format!("{reason}, so {outcomes}{}.", sight.unwrap_or_default()),
            rules,
            true_nodes: step.true_nodes(),
            false_nodes: step.false_nodes(),
            links: step.links(position),
            ..Account::default()
        };
        let (placements, eliminations) = self.effects(&losses);
        Deduction::told(shape, step.technique(), account, step.pattern().to_vec())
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
                let ousted =
                    losses.iter().find(|&&(cell, _)| cell == placed.cell()).map(|&(_, digits)| digits);
                losses.retain(|&(cell, _)| cell != placed.cell());
                sentences.push(self.placing(inference, placed, is_known, &losses, &marks));
                // That a hidden single ousts another digit may be all that it is there for.
                if let Some(digits) = ousted.filter(|_| !matches!(inference, Inference::Suppose(_))) {
                    sentences.push(format!(
                        "That leaves no {} in {}",
                        self.alternatives(digits),
                        self.cell(placed.cell())
                    ));
                }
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
