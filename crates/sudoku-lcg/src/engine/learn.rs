//! From a conflict to a clause that would have avoided it.
//!
//! A conflict is a set of literals that hold and cannot all. Putting the causes of one in its place gives another such
//! set. That is done, latest first, until one literal of the last level is left: the *first unique implication point*.
//! The clause says that not all of the set hold. It forces the negation of that literal on an earlier level.

use super::Engine;
use crate::clauses::PERMANENT;
use crate::literal::Lit;
use crate::trail::{Reason, Trail};

/// A literal's causes are followed this far back to see whether the others of a clause imply it.
const DEEPEST: usize = 40;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mark {
    None,
    /// It is in the set, or follows from the set.
    Covered,
    /// It was found not to follow from the set.
    Needed,
}

#[derive(Default)]
pub(super) struct Analysis {
    pub(super) learnt: Vec<Lit>,
    marks: Vec<Mark>,
    marked: Vec<Lit>,
    causes: Vec<Lit>,
    /// For each level, the last count of glue in which it came up.
    stamps: Vec<u64>,
    stamp: u64,
}

impl Analysis {
    pub(super) fn add_variable(&mut self) {
        self.marks.push(Mark::None);
    }

    #[inline]
    fn mark(&mut self, literal: Lit, mark: Mark) {
        self.marks[literal.variable()] = mark;
        self.marked.push(literal);
    }

    fn unmark_all(&mut self) {
        for literal in self.marked.drain(..) {
            self.marks[literal.variable()] = Mark::None;
        }
    }
}

/// The number of levels that some literals are on, each of which gets the stamp.
fn glue(literals: &[Lit], trail: &Trail, stamps: &mut [u64], stamp: &mut u64) -> u32 {
    *stamp += 1;
    let is_new = |literal: &&Lit| {
        std::mem::replace(&mut stamps[trail.record(**literal).level as usize], *stamp) != *stamp
    };
    literals.iter().filter(is_new).count() as u32
}

impl Engine {
    /// Learns from the conflict, goes back to where the clause forces a literal, and gives its glue. There is none if
    /// the conflict rests on no choice.
    pub(super) fn learn(&mut self) -> Option<u32> {
        let level = self
            .conflict
            .iter()
            .map(|&literal| self.trail.record(literal).level)
            .max()
            .filter(|&level| level > 0)?;
        self.back_to(level as usize);
        if self.analysis.stamps.len() <= level as usize {
            self.analysis.stamps.resize(level as usize + 1, 0);
        }
        self.resolve(level);
        if self.techniques.names_causes {
            self.name_causes();
        }
        for place in 0..self.analysis.marked.len() {
            self.order.bump(self.analysis.marked[place].variable(), 1.0);
        }
        self.order.fade(self.techniques.decay);
        let Analysis { learnt, stamps, stamp, .. } = &mut self.analysis;
        let glue = glue(learnt, &self.trail, stamps, stamp);
        if self.techniques.minimises {
            self.minimise();
        }
        self.analysis.unmark_all();
        self.assert_learnt(glue);
        Some(glue)
    }

    /// Learns, and gives the clause.
    #[cfg(test)]
    pub(crate) fn learn_for_audit(&mut self) -> Option<Vec<Lit>> {
        self.learn().map(|_| self.analysis.learnt.clone())
    }

    fn resolve(&mut self, level: u32) {
        let mut causes = std::mem::take(&mut self.analysis.causes);
        causes.clone_from(&self.conflict);
        self.analysis.learnt.clear();
        self.analysis.learnt.push(Lit::TRUE);
        let mut unresolved = 0;
        let mut time = self.trail.literals.len();
        loop {
            for &cause in &causes {
                let own_level = self.trail.record(cause).level;
                if own_level > 0 && self.analysis.marks[cause.variable()] == Mark::None {
                    self.analysis.mark(cause, Mark::Covered);
                    if own_level == level { unresolved += 1 } else { self.analysis.learnt.push(!cause) }
                }
            }
            let is_marked = |literal: &Lit| self.analysis.marks[literal.variable()] == Mark::Covered;
            time = self.trail.literals[..time]
                .iter()
                .rposition(is_marked)
                .expect("one of the last level is left");
            let latest = self.trail.literals[time];
            unresolved -= 1;
            if unresolved == 0 {
                self.analysis.learnt[0] = !latest;
                break;
            }
            self.causes_of(latest, &mut causes);
            if let Reason::Clause(address) = self.trail.record(latest).reason {
                self.note_use(address);
            }
        }
        self.analysis.causes = causes;
    }

    /// The literals that made one hold.
    #[inline]
    pub(crate) fn causes_of(&mut self, effect: Lit, causes: &mut Vec<Lit>) {
        causes.clear();
        match self.trail.record(effect).reason {
            Reason::Chosen => {}
            Reason::Implied(cause) => causes.push(cause),
            Reason::Clause(address) => {
                causes.extend(
                    self.clauses
                        .literals(address)
                        .iter()
                        .filter(|&&other| other != effect)
                        .map(|&other| !other),
                );
            }
            Reason::Told | Reason::Owed(_) => {
                let theory = self.theory.as_mut().expect("a propagator forced it");
                causes.extend(theory.explain(effect, &mut self.trail));
            }
        }
    }

    fn note_use(&mut self, address: u32) {
        let known = self.clauses.summary(address).glue;
        if known != PERMANENT {
            let Analysis { stamps, stamp, .. } = &mut self.analysis;
            let now = glue(self.clauses.literals(address), &self.trail, stamps, stamp);
            self.clauses.note_use(address, known.min(now), self.memory.round());
        }
    }

    /// Puts in place of each literal of an earlier level the one literal that implied it, if one did. A placed digit
    /// removes many candidates, so the clause is far shorter, though it holds in fewer places.
    fn name_causes(&mut self) {
        let mut learnt = std::mem::take(&mut self.analysis.learnt);
        let forced = learnt[0];
        learnt.retain_mut(|literal| {
            let Reason::Implied(cause) = self.trail.record(*literal).reason else { return true };
            if *literal == forced {
                return true;
            }
            *literal = !cause;
            let is_new =
                self.analysis.marks[cause.variable()] == Mark::None && self.trail.record(cause).level > 0;
            if is_new {
                self.analysis.mark(cause, Mark::Covered);
            }
            is_new
        });
        self.analysis.learnt = learnt;
    }

    /// Drops each literal that the others imply.
    fn minimise(&mut self) {
        let mut learnt = std::mem::take(&mut self.analysis.learnt);
        let forced = learnt[0];
        learnt.retain(|&literal| literal == forced || !self.are_causes_covered(!literal, 0));
        self.analysis.learnt = learnt;
    }

    fn are_causes_covered(&mut self, effect: Lit, depth: usize) -> bool {
        match self.trail.record(effect).reason {
            // Asking a propagator costs more than a literal saved is worth.
            Reason::Chosen | Reason::Owed(_) => false,
            Reason::Implied(cause) => self.is_covered(cause, depth),
            Reason::Clause(address) => (0..self.clauses.literals(address).len()).all(|place| {
                let other = self.clauses.literals(address)[place];
                other == effect || self.is_covered(!other, depth)
            }),
            Reason::Told => {
                let told = |engine: &Engine, place| engine.theory.as_ref()?.told(effect).get(place).copied();
                (0..)
                    .map_while(|place| told(self, place).map(|cause| self.is_covered(cause, depth)))
                    .all(|is| is)
            }
        }
    }

    #[inline]
    fn is_covered(&mut self, literal: Lit, depth: usize) -> bool {
        let level = self.trail.record(literal).level as usize;
        match self.analysis.marks[literal.variable()] {
            _ if level == 0 => true,
            Mark::Covered => true,
            Mark::Needed => false,
            // On a level that the clause has no literal of, the causes lead back to that level's choice.
            Mark::None if depth == DEEPEST || self.analysis.stamps[level] != self.analysis.stamp => false,
            Mark::None => {
                let is_covered = self.are_causes_covered(literal, depth + 1);
                self.analysis.mark(literal, if is_covered { Mark::Covered } else { Mark::Needed });
                is_covered
            }
        }
    }

    fn assert_learnt(&mut self, glue: u32) {
        let learnt = &mut self.analysis.learnt;
        let forced = learnt[0];
        // The second watch must be the literal that will be taken back first.
        let Some(latest) = (1..learnt.len()).max_by_key(|&place| self.trail.record(learnt[place]).level)
        else {
            self.back_to(0);
            return self.trail.assign(forced, Reason::Chosen);
        };
        learnt.swap(1, latest);
        let level = self.trail.record(learnt[1]).level;
        self.back_to(level as usize);
        let reason = self.clauses.add(&self.analysis.learnt, glue, self.memory.round());
        self.trail.assign(forced, reason);
    }

    /// The choices that a literal which holds rests on.
    pub(crate) fn choices_behind(&mut self, effect: Lit) -> Vec<Lit> {
        let (mut choices, mut causes) = (Vec::new(), Vec::new());
        let mut waiting = vec![effect];
        while let Some(literal) = waiting.pop() {
            if self.trail.record(literal).level == 0 || self.analysis.marks[literal.variable()] != Mark::None
            {
                continue;
            }
            self.analysis.mark(literal, Mark::Covered);
            if self.trail.record(literal).reason == Reason::Chosen {
                choices.push(literal);
            }
            self.causes_of(literal, &mut causes);
            waiting.extend(&causes);
        }
        self.analysis.unmark_all();
        choices
    }
}
