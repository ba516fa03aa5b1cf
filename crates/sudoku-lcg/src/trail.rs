//! The literals that hold, in the order that they came to, each with its reason.

use crate::literal::Lit;

/// Why a literal holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reason {
    /// It was guessed or assumed, or it holds before any guess.
    Chosen,
    /// This one literal implies it.
    Implied(Lit),
    /// All other literals of the clause at this address are false.
    Clause(u32),
    /// A propagator has said why.
    Told,
    /// The propagator's turn with this number forced it, and it has not yet been asked why.
    Owed(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct Record {
    /// The number of choices that were in force.
    pub(crate) level: u32,
    /// Its place on the trail.
    pub(crate) time: u32,
    pub(crate) reason: Reason,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Value {
    False,
    Open,
    True,
}

#[derive(Default)]
pub(crate) struct Trail {
    pub(crate) literals: Vec<Lit>,
    /// For each literal.
    values: Vec<Value>,
    /// For each variable that has a value.
    records: Vec<Record>,
    /// Where each level after the root starts.
    starts: Vec<usize>,
}

impl Trail {
    pub(crate) fn add_variable(&mut self) -> usize {
        self.values.extend([Value::Open; 2]);
        self.records.push(Record { level: 0, time: 0, reason: Reason::Chosen });
        self.records.len() - 1
    }

    pub(crate) fn variable_count(&self) -> usize {
        self.records.len()
    }

    #[inline(always)]
    pub(crate) fn value(&self, literal: Lit) -> Value {
        self.values[literal.index()]
    }

    #[inline(always)]
    pub(crate) fn holds(&self, literal: Lit) -> bool {
        self.value(literal) == Value::True
    }

    /// Whether it was among the first so many on the trail.
    #[inline]
    pub(crate) fn held_at(&self, literal: Lit, time: usize) -> bool {
        self.holds(literal) && (self.record(literal).time as usize) < time
    }

    #[inline(always)]
    pub(crate) fn record(&self, literal: Lit) -> &Record {
        &self.records[literal.variable()]
    }

    pub(crate) fn set_reason(&mut self, literal: Lit, reason: Reason) {
        self.records[literal.variable()].reason = reason;
    }

    #[inline(always)]
    pub(crate) fn level(&self) -> usize {
        self.starts.len()
    }

    /// The length of the trail at the end of a level.
    #[inline]
    pub(crate) fn end_of(&self, level: usize) -> usize {
        self.starts.get(level).copied().unwrap_or(self.literals.len())
    }

    pub(crate) fn open_level(&mut self) {
        self.starts.push(self.literals.len());
    }

    /// Makes an open literal hold.
    #[inline(always)]
    pub(crate) fn assign(&mut self, literal: Lit, reason: Reason) {
        debug_assert!(self.value(literal) == Value::Open);
        self.values[literal.index()] = Value::True;
        self.values[(!literal).index()] = Value::False;
        self.records[literal.variable()] =
            Record { level: self.level() as u32, time: self.literals.len() as u32, reason };
        self.literals.push(literal);
    }

    /// Takes back all that came after a level, and shows each of those literals to `undo`.
    #[inline]
    pub(crate) fn back_to(&mut self, level: usize, mut undo: impl FnMut(Lit)) {
        for literal in self.literals.drain(self.end_of(level)..) {
            self.values[literal.index()] = Value::Open;
            self.values[(!literal).index()] = Value::Open;
            undo(literal);
        }
        self.starts.truncate(level);
    }
}
