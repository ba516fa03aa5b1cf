//! The search: propagate, and then guess or learn.

mod forget;
mod learn;
mod order;
mod restart;

use sudoku_core::Halt;

use crate::clauses::{Clauses, PERMANENT};
use crate::literal::Lit;
use crate::techniques::Techniques;
use crate::theory::Theory;
use crate::trail::{Reason, Trail, Value};

pub(crate) struct Engine {
    pub(crate) trail: Trail,
    pub(crate) clauses: Clauses,
    /// The propagators, if there are any.
    pub(crate) theory: Option<Theory>,
    pub(crate) order: order::Order,
    pub(crate) conflicts: u64,
    pub(crate) techniques: Techniques,
    /// For each variable, the value that it had last.
    phases: Vec<bool>,
    /// The variables below this are digits of cells.
    pub(crate) digit_variables: usize,
    analysis: learn::Analysis,
    restarts: restart::Schedule,
    memory: forget::Memory,
    /// Literals that hold, and cannot all.
    conflict: Vec<Lit>,
    is_refuted: bool,
    buffer: Vec<Lit>,
}

/// How a search under assumptions ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    /// The trail is a solution.
    Solved,
    /// The assumption at this place cannot hold with those before it.
    Denied(usize),
    /// There is no solution, whatever is assumed.
    Refuted,
    /// It has had as many conflicts as it was allowed.
    Paused,
}

/// What has just happened. The search can be stopped after each, and taken up again.
pub(crate) enum Moment<'a> {
    Guess(Lit),
    /// The clause that was learnt, with the literal that it now forces first.
    Learnt(&'a [Lit]),
    Restart,
}

impl Engine {
    pub(crate) fn new(techniques: Techniques) -> Engine {
        let mut engine = Engine {
            trail: Trail::default(),
            clauses: Clauses::default(),
            theory: None,
            order: order::Order::new(),
            conflicts: 0,
            techniques,
            phases: Vec::new(),
            digit_variables: 0,
            analysis: learn::Analysis::default(),
            restarts: restart::Schedule::new(techniques.restarts),
            memory: forget::Memory::default(),
            conflict: Vec::new(),
            is_refuted: false,
            buffer: Vec::new(),
        };
        let truth = engine.fresh(true);
        engine.trail.assign(truth, Reason::Chosen);
        engine
    }

    /// A new variable, which is first guessed to have this value.
    pub(crate) fn fresh(&mut self, phase: bool) -> Lit {
        self.clauses.add_variable();
        self.order.add_variable();
        self.analysis.add_variable();
        self.phases.push(phase);
        Lit::new(self.trail.add_variable(), true)
    }

    /// Adds a clause for good. It goes back to the root to do so.
    pub(crate) fn add_clause(&mut self, literals: impl IntoIterator<Item = Lit>) {
        self.back_to(0);
        let trail = &mut self.trail;
        self.buffer.clear();
        self.buffer.extend(literals.into_iter().filter(|&literal| trail.value(literal) != Value::False));
        self.buffer.sort_unstable();
        self.buffer.dedup();
        let has_opposites = self.buffer.windows(2).any(|pair| pair[0] == !pair[1]);
        match self.buffer[..] {
            _ if has_opposites || self.buffer.iter().any(|&literal| trail.holds(literal)) => {}
            [] => self.is_refuted = true,
            [only] => trail.assign(only, Reason::Chosen),
            _ => _ = self.clauses.add(&self.buffer, PERMANENT, 0),
        }
    }

    /// A literal that holds just if one of these does.
    pub(crate) fn any_of(&mut self, literals: impl Iterator<Item = Lit>) -> Lit {
        let possible: Vec<Lit> =
            literals.filter(|&literal| self.trail.value(literal) != Value::False).collect();
        match possible[..] {
            _ if possible.iter().any(|&literal| self.trail.holds(literal)) => Lit::TRUE,
            [] => Lit::FALSE,
            [only] => only,
            _ => {
                let any = self.fresh(true);
                for &literal in &possible {
                    self.add_clause([!literal, any]);
                }
                self.add_clause(possible.into_iter().chain([!any]));
                any
            }
        }
    }

    /// At most one of the literals, which all differ, holds.
    pub(crate) fn add_at_most_one(&mut self, literals: &[Lit]) {
        let possible = literals.iter().copied().filter(|&literal| self.trail.value(literal) != Value::False);
        let mut possible: Vec<Lit> = possible.collect();
        if let Some(place) = possible.iter().position(|&literal| self.trail.holds(literal)) {
            possible.swap_remove(place);
            for rival in possible {
                self.add_clause([!rival]);
            }
        } else if let [first, second] = possible[..] {
            self.add_clause([!first, !second]);
        } else if possible.len() > 2 {
            self.clauses.add_group(possible);
        }
    }

    pub(crate) fn back_to(&mut self, level: usize) {
        if level >= self.trail.level() {
            return;
        }
        self.trail.back_to(level, |literal| {
            self.phases[literal.variable()] = literal.is_positive();
            self.order.insert(literal.variable());
            if let Some(theory) = &mut self.theory {
                theory.undo(literal);
            }
        });
        self.clauses.back_to(self.trail.literals.len());
        if let Some(theory) = &mut self.theory {
            theory.back_to(self.trail.literals.len());
        }
    }

    /// Lets the clauses and then the propagators force all that they can. It is false at a conflict.
    pub(crate) fn propagate(&mut self) -> bool {
        loop {
            if !self.clauses.propagate(&mut self.trail, &mut self.conflict) {
                return false;
            }
            let Some(theory) = &mut self.theory else { return true };
            let before = self.trail.literals.len();
            if !theory.propagate(&mut self.trail, &mut self.conflict) {
                return false;
            }
            if self.trail.literals.len() == before {
                return true;
            }
        }
    }

    /// Propagates at the root. It is false if there is no solution.
    pub(crate) fn settle(&mut self) -> bool {
        self.back_to(0);
        self.is_refuted = self.is_refuted || !self.propagate();
        !self.is_refuted
    }

    /// Searches on from the trail, whose first levels must be those of the first assumptions, one for each.
    pub(crate) fn solve(
        &mut self,
        assumptions: &[Lit],
        most_conflicts: u64,
        mut observe: impl FnMut(&Engine, Moment) -> Result<(), Halt>,
    ) -> Result<Verdict, Halt> {
        while !self.is_refuted {
            if !self.propagate() {
                self.conflicts += 1;
                match self.learn() {
                    Some(glue) => self.restarts.note(glue),
                    None => break,
                }
                observe(self, Moment::Learnt(&self.analysis.learnt))?;
            } else if self.conflicts >= most_conflicts {
                return Ok(Verdict::Paused);
            } else if self.memory.is_due(self.conflicts) && self.techniques.forgets {
                if self.settle() {
                    self.forget();
                }
            } else if let Some(&assumption) = assumptions.get(self.trail.level()) {
                if self.trail.value(assumption) == Value::False {
                    return Ok(Verdict::Denied(self.trail.level()));
                }
                self.choose(assumption);
            } else if self.restarts.take_if_due() {
                self.back_to(assumptions.len());
                observe(self, Moment::Restart)?;
            } else if let Some(guess) = self.next_guess() {
                self.choose(guess);
                observe(self, Moment::Guess(guess))?;
            } else {
                return Ok(Verdict::Solved);
            }
        }
        self.is_refuted = true;
        Ok(Verdict::Refuted)
    }

    /// Opens a level for a literal that is not false.
    pub(crate) fn choose(&mut self, literal: Lit) {
        self.trail.open_level();
        if !self.trail.holds(literal) {
            self.trail.assign(literal, Reason::Chosen);
        }
    }

    fn next_guess(&mut self) -> Option<Lit> {
        if self.trail.literals.len() == self.trail.variable_count() {
            return None;
        }
        let is_open = |&variable: &usize| self.trail.value(Lit::new(variable, true)) == Value::Open;
        let variable = std::iter::from_fn(|| self.order.pop()).find(is_open)?;
        let places = self.techniques.places && variable < self.digit_variables;
        Some(Lit::new(variable, places || self.phases[variable]))
    }

    /// About how many nanoseconds it has worked, by a count that is the same on every machine.
    pub(crate) fn effort(&self) -> u64 {
        const OF_A_VISIT: u64 = 40;
        OF_A_VISIT * self.clauses.work + self.theory.as_ref().map_or(0, Theory::effort)
    }
}
