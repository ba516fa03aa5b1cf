//! All that follows from one assumption, with the reasons for each fact.

use sudoku_core::{Candidate, Digits};

use super::Fact;
use crate::Position;
use crate::position::Choice;
use crate::scan::{Scan, Stop};

/// How consequences are drawn.
#[derive(Clone, Copy)]
pub(super) struct Rules {
    /// Whether links within a cell count. Without them, reasoning stays on one digit.
    pub(super) cells: bool,
    /// Whether a candidate that is off stays out, so that a choice of three can shrink to one.
    pub(super) dynamic: bool,
}

struct Entry {
    fact: Fact,
    /// The number of facts on its longest line of reasons, itself included.
    depth: u32,
    /// Where its reasons end in [`Trail::reasons`]. They start where those of the entry before end.
    end: u32,
}

/// Facts in the order that they were derived. The first is the assumption.
#[derive(Default)]
pub(super) struct Trail {
    entries: Vec<Entry>,
    reasons: Vec<u32>,
    /// The last fact, if it contradicts an earlier one.
    pub(super) clash: Option<Fact>,
}

impl Trail {
    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Each fact, with a lower bound on the length of its proof.
    pub(super) fn facts(&self) -> impl Iterator<Item = (Fact, usize)> {
        self.entries.iter().map(|entry| (entry.fact, entry.depth as usize))
    }

    /// The facts that one of the trail rests on, from the assumption to itself.
    pub(super) fn proof(&self, fact: Fact) -> Vec<Fact> {
        self.proof_of_all(&[fact])
    }

    pub(super) fn proof_of_all(&self, facts: &[Fact]) -> Vec<Fact> {
        let mut needed: Vec<bool> = self.entries.iter().map(|entry| facts.contains(&entry.fact)).collect();
        let mut proof = Vec::new();
        for index in (0..self.len()).rev() {
            if needed[index] {
                proof.push(self.entries[index].fact);
                let start = index.checked_sub(1).map_or(0, |before| self.entries[before].end);
                let reasons = &self.reasons[start as usize..self.entries[index].end as usize];
                for &reason in reasons {
                    needed[reason as usize] = true;
                }
            }
        }
        proof.reverse();
        proof
    }
}

/// The index of a fact that is not in the trail. An `Option` would double the table that every step looks into.
const UNKNOWN: u32 = u32::MAX;

/// Makes the trails of one position.
pub(super) struct Tracker<'a> {
    position: &'a Position,
    rules: Rules,
    /// The position, less what the current trail has turned off under dynamic rules.
    current: Position,
    /// For each fact, its index in the current trail.
    known: Vec<u32>,
    trail: Trail,
}

impl<'a> Tracker<'a> {
    pub(super) fn new(position: &'a Position, rules: Rules) -> Tracker<'a> {
        let known = Fact::table(position, UNKNOWN);
        Tracker { position, rules, current: position.clone(), known, trail: Trail::default() }
    }

    /// Draws consequences breadth first, until there are no more or two of them clash.
    pub(super) fn assume(&mut self, assumption: Fact, scan: &mut Scan) -> Result<Trail, Stop> {
        self.learn(assumption);
        if assumption.is_on() {
            self.exclude_rivals(0);
        }
        let mut next = 0;
        while next < self.trail.len() && self.trail.clash.is_none() {
            scan.tick()?;
            let fact = self.trail.entries[next].fact;
            if !fact.is_on() {
                self.find_singles(fact);
            }
            next += 1;
        }
        for (index, entry) in self.trail.entries.iter().enumerate() {
            self.known[entry.fact.index()] = UNKNOWN;
            if self.rules.dynamic && index < next && !entry.fact.is_on() {
                self.current.restore(entry.fact.candidate());
            }
        }
        Ok(std::mem::take(&mut self.trail))
    }

    fn choices(&self, fact: Fact) -> impl Iterator<Item = (Choice, usize)> + use<'a> {
        let with_cells = self.rules.cells;
        let choices = self.position.choices_of(fact.candidate());
        choices.filter(move |(choice, _)| with_cells || !matches!(choice, Choice::Cell(_)))
    }

    /// Turns on the last member of each choice that an "off" leaves with one.
    fn find_singles(&mut self, off: Fact) {
        let first = self.trail.len();
        for (choice, own) in self.choices(off) {
            let Some(last) = (self.current.open(choice) - Digits::only(own)).single() else { continue };
            let fact = Fact::on(self.position.member(choice, last));
            if self.is_news(fact) {
                for other in (self.position.open(choice) - Digits::only(last)).iter() {
                    self.trail
                        .reasons
                        .push(self.known[Fact::off(self.position.member(choice, other)).index()]);
                }
                self.learn(fact);
            }
        }
        if self.rules.dynamic {
            self.current.remove(off.candidate());
        }
        for index in first..self.trail.len() {
            self.exclude_rivals(index);
        }
    }

    /// Turns off what the "on" at an index rules out.
    fn exclude_rivals(&mut self, index: usize) {
        let on = self.trail.entries[index].fact;
        for (choice, own) in self.choices(on) {
            for other in (self.current.open(choice) - Digits::only(own)).iter() {
                self.turn_off(self.position.member(choice, other), index);
            }
        }
        for rival in self.current.stray_rivals(on.candidate()) {
            self.turn_off(rival, index);
        }
    }

    #[inline]
    fn turn_off(&mut self, candidate: Candidate, reason: usize) {
        if self.is_news(Fact::off(candidate)) {
            self.trail.reasons.push(reason as u32);
            self.learn(Fact::off(candidate));
        }
    }

    #[inline]
    fn is_news(&self, fact: Fact) -> bool {
        self.known[fact.index()] == UNKNOWN && self.trail.clash.is_none()
    }

    /// Adds a fact whose reasons have just been pushed.
    #[inline]
    fn learn(&mut self, fact: Fact) {
        let Trail { entries, reasons, clash } = &mut self.trail;
        let own = &reasons[entries.last().map_or(0, |last| last.end as usize)..];
        let depth = 1 + own.iter().map(|&reason| entries[reason as usize].depth).max().unwrap_or(0);
        self.known[fact.index()] = entries.len() as u32;
        entries.push(Entry { fact, depth, end: reasons.len() as u32 });
        if self.known[fact.opposite().index()] != UNKNOWN {
            *clash = Some(fact);
        }
    }
}
