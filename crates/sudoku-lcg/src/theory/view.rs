//! The domains that a propagator works on in its turn. Each digit that it removes is a literal on the trail.

use sudoku_prune::mask::{Mask, positions};
use sudoku_prune::{Cell, Conflict, Domains, Fact, Pruned};

use super::{Apart, Theory, Words};
use crate::literal::Lit;
use crate::trail::{Reason, Trail, Value};

struct View<'a> {
    digits: &'a mut [Mask],
    words: &'a Words,
    apart: &'a Apart,
    trail: &'a mut Trail,
    told: &'a mut [Vec<Lit>],
    facts: &'a mut Vec<Fact>,
    conflict: &'a mut Vec<Lit>,
    guard: Lit,
    /// The reason of what is removed without one.
    owed: Reason,
}

impl Theory {
    /// Lets a member prune. If it fails, the conflict has its causes, or is empty if it gave none.
    pub(super) fn prune(
        &mut self,
        member: usize,
        owed: Reason,
        trail: &mut Trail,
        conflict: &mut Vec<Lit>,
    ) -> bool {
        let member = &self.members[member];
        self.effort += member.cost;
        conflict.clear();
        let mut view = View {
            digits: &mut self.digits,
            words: &self.words,
            apart: &self.apart,
            trail,
            told: &mut self.told,
            facts: &mut self.facts,
            conflict,
            guard: member.guard,
            owed,
        };
        member.propagator.prune(&mut view, &mut self.workshop).is_ok()
    }
}

impl View<'_> {
    /// The guard, and the facts of a reason as literals.
    fn causes(&mut self, reason: impl FnOnce(&mut Vec<Fact>), mut causes: Vec<Lit>) -> Vec<Lit> {
        self.facts.clear();
        reason(self.facts);
        causes.clear();
        causes.push(self.guard);
        for &fact in &*self.facts {
            self.words.say(fact, self.trail, usize::MAX, &mut causes);
        }
        causes
    }

    fn remove(&mut self, cell: Cell, lost: Mask, reason: Reason) {
        self.digits[usize::from(cell)] ^= lost;
        for position in positions(lost) {
            let gone = !self.words.literal(cell, position);
            if self.trail.value(gone) == Value::Open {
                self.trail.assign(gone, reason);
            }
        }
    }
}

impl Domains for View<'_> {
    #[inline(always)]
    fn digits(&self, cell: Cell) -> Mask {
        self.digits[usize::from(cell)]
    }

    #[inline]
    fn keep(&mut self, cell: Cell, allowed: Mask) -> Pruned {
        let digits = self.digits(cell);
        if digits & allowed == 0 {
            return Err(Conflict);
        }
        if digits & !allowed != 0 {
            self.remove(cell, digits & !allowed, self.owed);
        }
        Ok(())
    }

    fn must_differ(&self, first: Cell, second: Cell) -> bool {
        (self.apart)(first.into(), second.into())
    }

    #[inline]
    fn keep_because(&mut self, cell: Cell, allowed: Mask, reason: impl FnOnce(&mut Vec<Fact>)) -> Pruned {
        let lost = self.digits(cell) & !allowed;
        if lost == 0 {
            return Ok(());
        }
        if lost == self.digits(cell) {
            return self.fail_because(|facts| {
                reason(facts);
                facts.push((cell, !allowed));
            });
        }
        // If one literal says it all, it gets the reason, and the digits follow from it.
        let within = self.words.within(cell, allowed);
        let first = within.unwrap_or(!self.words.literal(cell, lost.trailing_zeros() as usize));
        let room = std::mem::take(&mut self.told[first.variable()]);
        self.told[first.variable()] = self.causes(reason, room);
        self.trail.assign(first, Reason::Told);
        if within.is_none() {
            for position in positions(lost).skip(1) {
                self.told[self.words.literal(cell, position).variable()] =
                    self.told[first.variable()].clone();
            }
        }
        self.remove(cell, lost, within.map_or(Reason::Told, Reason::Implied));
        Ok(())
    }

    fn fail_because(&mut self, reason: impl FnOnce(&mut Vec<Fact>)) -> Pruned {
        let room = std::mem::take(self.conflict);
        *self.conflict = self.causes(reason, room);
        Err(Conflict)
    }
}
