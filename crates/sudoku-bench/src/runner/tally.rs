//! What an entrant has done on a set so far, worked out from its measurements.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::Turn;
use crate::Measurement;
use crate::entrant::Way;
use crate::measurement::{Kind, Verdict};
use crate::sets::Numbered;

/// Memory is measured on this many of an entrant's answers.
const SLOWEST_KEPT: usize = 3;

/// A set of positions.
#[derive(Default)]
struct Positions(Vec<bool>);

impl Positions {
    fn insert(&mut self, position: u32) {
        let index = position as usize;
        self.0.resize(self.0.len().max(index + 1), false);
        self.0[index] = true;
    }

    fn contains(&self, position: u32) -> bool {
        self.0.get(position as usize) == Some(&true)
    }
}

pub(super) struct Tally {
    way: Way,
    rounds: u64,
    /// The puzzles that the first turns gave it and that it takes.
    tried: Positions,
    /// For each trial, those of them that it answered. Only these are measured again.
    answered: HashMap<usize, Positions>,
    /// The puzzles that have been measured, by kind, round and trial.
    measured: HashMap<(Kind, usize, usize), Positions>,
    /// The first turns' time on answers.
    pub(super) answer_ns: u64,
    /// What the covered puzzles will have cost after all rounds.
    pub(super) cost_ns: u64,
    /// The time and position of its slowest answers.
    pub(super) slowest: Vec<(u64, u32)>,
    /// How often each batch held its puzzles in the last round, by its trial and its first puzzle.
    repeats: HashMap<(usize, u32), usize>,
    /// A line program that crashed gets no further batch.
    pub(super) has_crashed: bool,
}

impl Tally {
    pub(super) fn new(way: Way, rounds: usize) -> Tally {
        Tally {
            way,
            rounds: rounds as u64,
            tried: Positions::default(),
            answered: HashMap::new(),
            measured: HashMap::new(),
            answer_ns: 0,
            cost_ns: 0,
            slowest: Vec::new(),
            repeats: HashMap::new(),
            has_crashed: false,
        }
    }

    /// The kind of measurement in which it first meets a puzzle.
    pub(super) fn first_kind(&self) -> Kind {
        match self.way {
            Way::Lines => Kind::Screen,
            Way::BatchFunction => Kind::Batch,
            Way::Backend | Way::Function | Way::Model => Kind::Single,
        }
    }

    pub(super) fn add(&mut self, measurement: &Measurement) {
        let Measurement { kind, round, trial, .. } = *measurement;
        let measured = self.measured.entry((kind, round, trial)).or_default();
        for &puzzle in &measurement.puzzles {
            measured.insert(puzzle);
        }
        self.has_crashed |= self.way == Way::Lines && measurement.outcomes.contains(&Verdict::Error);
        if let (Some(repeats), Some(&first)) = (measurement.repeats, measurement.puzzles.first()) {
            self.repeats.insert((trial, first), repeats.max(1));
        }
        if kind != self.first_kind() || round > 0 {
            return;
        }
        for (index, (&puzzle, &verdict)) in measurement.puzzles.iter().zip(&measurement.outcomes).enumerate()
        {
            let count = measurement.puzzles.len() as u64;
            let ns = if kind == Kind::Single { measurement.ns[index] } else { measurement.ns[0] / count };
            if verdict.is_answer() {
                self.answered.entry(trial).or_default().insert(puzzle);
            }
            if trial == 0 {
                self.cover(puzzle, verdict, ns);
            }
        }
    }

    fn cover(&mut self, puzzle: u32, verdict: Verdict, ns: u64) {
        self.cost_ns = self.cost_ns.saturating_add(self.cost(ns, verdict));
        if verdict != Verdict::Unsupported {
            self.tried.insert(puzzle);
        }
        if verdict.is_answer() {
            self.answer_ns = self.answer_ns.saturating_add(ns);
            self.slowest.push((ns, puzzle));
            self.slowest.sort_by_key(|&(ns, _)| Reverse(ns));
            self.slowest.truncate(SLOWEST_KEPT);
        }
    }

    /// What a first timing commits the entrant to, since an answer is repeated in every round.
    pub(super) fn cost(&self, ns: u64, verdict: Verdict) -> u64 {
        let runs = match self.way {
            Way::BatchFunction => self.rounds,
            _ if !verdict.is_answer() => 1,
            // Singly, and in a batch.
            Way::Backend => self.rounds.saturating_mul(2),
            Way::Lines => self.rounds.saturating_add(1),
            Way::Function | Way::Model => self.rounds,
        };
        ns.saturating_mul(runs)
    }

    /// The repeats that a batch starts with. Those of another batch are no guide, since its puzzles may be far quicker.
    pub(super) fn repeats(&self, turn: Turn, batch: &[&Numbered]) -> usize {
        self.repeats.get(&(turn.trial, batch[0].position)).copied().unwrap_or(1)
    }

    pub(super) fn has(&self, kind: Kind, turn: Turn) -> bool {
        self.measured.contains_key(&(kind, turn.round, turn.trial))
    }

    pub(super) fn has_measured(&self, kind: Kind, turn: Turn, puzzle: u32) -> bool {
        self.measured.get(&(kind, turn.round, turn.trial)).is_some_and(|measured| measured.contains(puzzle))
    }

    pub(super) fn has_tried(&self, puzzle: u32) -> bool {
        self.tried.contains(puzzle)
    }

    pub(super) fn has_answered(&self, trial: usize, puzzle: u32) -> bool {
        self.answered.get(&trial).is_some_and(|answered| answered.contains(puzzle))
    }
}
