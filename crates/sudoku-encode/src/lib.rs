//! Clauses for each [primitive](sudoku_core::Primitive), for the backends `sat` and `lcg`.
//!
//! | file | writes |
//! |---|---|
//! | `gates` | new variables that stand for an *and*, an *or*, or some digits of a cell |
//! | `rules` | relations, cages, tallies and choices |
//! | `automaton` | automata, and so any sum, by its partial sums |
//! | `connections` | connected cells and regions |
//!
//! Any primitive can stand under a *guard*, a literal without which its clauses bind nothing. That is how one list of
//! an `Either` is chosen, and how `lcg` leaves a rule out. The grid decides every new variable but the guards of an
//! `Either`, and the paths of an automaton that is not deterministic: several of those may hold.
//!
//! This crate serves its siblings, and is not part of the public API.

#![doc(hidden)]

mod automaton;
mod connections;
mod gates;
mod rules;

use std::collections::HashMap;

use sudoku_core::{Digits, Halt, Primitive, Problem, Watch};

/// As in DIMACS: a variable's number, from 1, with a minus sign for its negation.
pub type Literal = isize;

/// The literal that always holds. It never reaches a [`Formula`] in a clause.
pub const TRUE: Literal = Literal::MAX;

/// The most literals that the clauses of a problem may have in all. With these, no backend needs more than 2 GB.
const MOST_LITERALS: usize = 30_000_000;

const LITERALS_BETWEEN_POLLS: usize = 20_000;

/// Where the clauses go.
pub trait Formula {
    /// A new variable.
    fn fresh(&mut self) -> Literal;

    /// The literal that puts one of its candidates in a cell. The formula gives each cell exactly one.
    fn digit(&self, cell: usize, digit: usize) -> Literal;

    /// At least one of the literals holds.
    fn clause(&mut self, literals: &[Literal]);

    /// Offers a primitive, before any clause is written for it. It is true if the formula sees to it by other means.
    fn takes(&mut self, _primitive: &Primitive, _context: Context) -> bool {
        false
    }

    /// Offers that at most one of the literals holds, in the same way.
    fn takes_at_most_one(&mut self, _literals: &[Literal]) -> bool {
        false
    }

    /// Tells which literal chooses each combination of a cage, and which says that it holds each digit, from 1.
    fn note_cage(&mut self, _combinations: &[Digits], _chosen: &[Literal], _present: &[Literal]) {}
}

/// When a primitive must hold, and what is then known.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    /// It must hold if this does.
    pub guard: Literal,
    /// Whether two cells then differ.
    pub must_differ: &'a dyn Fn(usize, usize) -> bool,
}

/// Writes the primitives of one problem to a formula.
pub struct Encoder<'a, F> {
    /// What has been written.
    pub formula: F,
    problem: &'a Problem,
    /// Whether a cage is written by its combinations, and not by its partial sums.
    lists_combinations: bool,
    watch: Option<Watch>,
    /// The literals that stand for several digits of a cell.
    withins: HashMap<(usize, Digits), Literal>,
    written: usize,
    next_poll: usize,
    buffer: Vec<Literal>,
}

impl<'a, F: Formula> Encoder<'a, F> {
    /// An encoder that stops when the watch says so.
    pub fn new(formula: F, problem: &'a Problem, lists_combinations: bool, watch: Option<Watch>) -> Self {
        Encoder {
            formula,
            problem,
            lists_combinations,
            watch,
            withins: HashMap::new(),
            written: 0,
            next_poll: LITERALS_BETWEEN_POLLS,
            buffer: Vec::new(),
        }
    }

    /// Writes all but the distinct sets, which the formula has already.
    pub fn state_rules(&mut self) -> Result<(), Halt> {
        let problem = self.problem;
        let context =
            Context { guard: TRUE, must_differ: &|first, second| problem.must_differ(first, second) };
        for relation in problem.merged_relations() {
            self.state(&Primitive::Relation(relation), context)?;
        }
        problem
            .primitives()
            .filter(|primitive| !matches!(primitive, Primitive::Distinct(_) | Primitive::Relation(_)))
            .try_for_each(|primitive| self.state(primitive, context))
    }

    /// Each literal that stands for several digits of a cell, in the order that they were made.
    pub fn withins(&self) -> Vec<(Literal, usize, Digits)> {
        let mut withins: Vec<_> =
            self.withins.iter().map(|(&(cell, digits), &literal)| (literal, cell, digits)).collect();
        withins.sort_by_key(|&(literal, _, _)| literal);
        withins
    }

    /// If all the causes hold, so does one of the effects.
    fn implies<const N: usize>(&mut self, causes: [Literal; N], effects: impl IntoIterator<Item = Literal>) {
        self.buffer.clear();
        self.buffer.extend(
            causes.map(|cause| -cause).into_iter().chain(effects).filter(|&literal| literal != -TRUE),
        );
        if !self.buffer.iter().any(|literal| *literal == TRUE || causes.contains(literal)) {
            self.written += self.buffer.len();
            self.formula.clause(&self.buffer);
        }
    }

    fn check_budget(&mut self) -> Result<(), Halt> {
        if self.written > MOST_LITERALS {
            return Err(Halt::unsupported(format!(
                "the rules need clauses of more than {MOST_LITERALS} literals"
            )));
        }
        if self.written > self.next_poll {
            self.next_poll = self.written + LITERALS_BETWEEN_POLLS;
            self.watch.as_ref().map_or(Ok(()), Watch::check)?;
        }
        Ok(())
    }
}
