//! Reasons on demand, for propagators that give none.
//!
//! Most of what a propagator removes never comes up in a conflict. For the rest, its cells get the domains that they had
//! in its turn, and the removed digit is put in: now it fails. Then one cell after another gets digits back, for as long
//! as it still fails. What could not be given back is the reason, and it is sound because the propagator is.

use sudoku_prune::mask::{Mask, lowest, positions, up_to};
use sudoku_prune::{Cell, Conflict, Domains, Pruned};

use super::{Apart, Theory, Turn};
use crate::literal::Lit;
use crate::trail::{Reason, Trail};

/// Domains to try a propagator on.
pub(super) struct Spare {
    supposed: Vec<Mask>,
    working: Vec<Mask>,
    /// The cells that have lost a digit since the root, each with the time of its last loss and its digits at the root.
    narrowed: Vec<(u32, Cell, Mask)>,
}

struct Trial<'a> {
    digits: &'a mut [Mask],
    apart: &'a Apart,
}

impl Spare {
    pub(super) fn new(cells: usize) -> Spare {
        Spare { supposed: vec![0; cells], working: vec![0; cells], narrowed: Vec::new() }
    }
}

impl Theory {
    /// The causes of a literal that a propagator forced.
    pub(crate) fn explain(&mut self, effect: Lit, trail: &mut Trail) -> &[Lit] {
        if let Reason::Owed(turn) = trail.record(effect).reason {
            let turn = self.turns[turn as usize];
            let guard = self.members[turn.member].guard;
            let mut causes = std::mem::take(&mut self.told[effect.variable()]);
            self.find_causes(turn, self.words.cells.meaning(!effect), trail, &mut causes);
            causes.extend((effect != !guard).then_some(guard));
            self.told[effect.variable()] = causes;
            trail.set_reason(effect, Reason::Told);
        }
        self.told(effect)
    }

    /// Whether a member fails on the domains as they are.
    pub(super) fn would_fail(&mut self, member: usize) -> bool {
        for &cell in &self.members[member].scope {
            self.spare.supposed[usize::from(cell)] = self.digits[usize::from(cell)];
        }
        self.fails(member)
    }

    /// Whether it fails on the supposed domains.
    fn fails(&mut self, member: usize) -> bool {
        let member = &self.members[member];
        self.effort += member.cost;
        for &cell in &member.scope {
            self.spare.working[usize::from(cell)] = self.spare.supposed[usize::from(cell)];
        }
        let mut trial = Trial { digits: &mut self.spare.working, apart: &self.apart };
        member.propagator.prune(&mut trial, &mut self.workshop).is_err()
    }

    /// Why a turn removed a digit from a cell, or else why it failed.
    pub(super) fn find_causes(
        &mut self,
        turn: Turn,
        removed: Option<(usize, usize)>,
        trail: &Trail,
        causes: &mut Vec<Lit>,
    ) {
        let mut narrowed = self.rewind(turn, trail);
        let mut may_widen = true;
        if let Some((cell, digit)) = removed {
            let had = std::mem::replace(&mut self.spare.supposed[cell], 1 << (digit - 1));
            // A propagator may go another way with one cell filled, and see less. Then the reason is all that it saw.
            may_widen = self.fails(turn.member);
            if may_widen {
                narrowed.retain(|&(_, other, _)| usize::from(other) != cell);
            } else {
                self.spare.supposed[cell] = had;
            }
        }
        causes.clear();
        // The latest losses are given back first, so that the clause leads as far back as it can.
        narrowed.sort_unstable();
        for &(_, cell, at_root) in narrowed.iter().rev() {
            let had = self.spare.supposed[usize::from(cell)];
            let digits = if may_widen { self.widen(turn.member, cell, at_root) } else { had };
            self.words.say((cell, digits), trail, turn.time, causes);
        }
        self.spare.narrowed = narrowed;
    }

    /// Supposes the domains that a turn began with, and gives the cells that were narrower than at the root.
    fn rewind(&mut self, turn: Turn, trail: &Trail) -> Vec<(u32, Cell, Mask)> {
        let mut narrowed = std::mem::take(&mut self.spare.narrowed);
        narrowed.clear();
        for &cell in &self.members[turn.member].scope {
            let mut digits = self.words.candidates(cell);
            let (mut at_root, mut latest) = (digits, 0);
            for position in positions(digits & !self.digits[usize::from(cell)]) {
                let record = trail.record(self.words.literal(cell, position));
                if (record.time as usize) < turn.time {
                    digits ^= 1 << position;
                    at_root ^= Mask::from(record.level == 0) << position;
                    latest = latest.max(record.time);
                }
            }
            self.spare.supposed[usize::from(cell)] = digits;
            if digits != at_root {
                narrowed.push((latest, cell, at_root));
            }
        }
        narrowed
    }

    /// Gives a cell back all its digits, or else those above its least, or else those below its greatest, if the member
    /// then still fails. The answer is what must be said of the cell.
    fn widen(&mut self, member: usize, cell: Cell, at_root: Mask) -> Mask {
        let had = self.spare.supposed[usize::from(cell)];
        let bounds = [lowest(had).wrapping_neg(), up_to(had.ilog2() as i32 + 1)];
        for wider in [Mask::MAX].into_iter().chain(bounds.into_iter().filter(|bound| at_root & !bound != 0)) {
            self.spare.supposed[usize::from(cell)] = wider & at_root;
            if wider & at_root == had || self.fails(member) {
                return wider;
            }
        }
        self.spare.supposed[usize::from(cell)] = had;
        had
    }
}

impl Domains for Trial<'_> {
    #[inline(always)]
    fn digits(&self, cell: Cell) -> Mask {
        self.digits[usize::from(cell)]
    }

    #[inline(always)]
    fn keep(&mut self, cell: Cell, allowed: Mask) -> Pruned {
        let digits = &mut self.digits[usize::from(cell)];
        *digits &= allowed;
        if *digits == 0 { Err(Conflict) } else { Ok(()) }
    }

    fn must_differ(&self, first: Cell, second: Cell) -> bool {
        (self.apart)(first.into(), second.into())
    }
}
