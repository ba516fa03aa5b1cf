//! Rest for the derived sums that seldom prune.
//!
//! A derived sum follows from the other constraints, so leaving it out changes no answer. Which ones are worth their
//! time depends on where the search is, so each must keep earning its turns.

use std::ops::Range;

use super::network::BLOCK;

/// A turn that prunes nothing costs 1, and one that prunes earns this. So a sum must prune one time in three.
const REWARD: u32 = 2;

/// The credit that a sum starts with, and the most that it can save.
const FULL_CREDIT: u32 = 50;

/// The credit with which a sum comes back from a rest.
const TRIAL_CREDIT: u32 = 10;

/// Which constraints are at work.
#[derive(Clone, Default)]
pub(super) struct Roster {
    /// The constraints that may rest.
    optional: Range<usize>,
    credit: Vec<u32>,
    /// For each block of constraints, those that rest.
    resting: Vec<u64>,
}

impl Roster {
    /// Puts one more constraint to work.
    pub(super) fn enrol(&mut self) {
        self.credit.push(FULL_CREDIT);
        self.resting.resize(self.credit.len().div_ceil(BLOCK), 0);
    }

    pub(super) fn let_rest(&mut self, optional: Range<usize>) {
        self.optional = optional;
    }

    #[inline(always)]
    pub(super) fn at_work(&self, block: usize) -> u64 {
        !self.resting[block]
    }

    /// Notes a constraint's turn, and sends it to rest if that used up its credit.
    #[inline(always)]
    pub(super) fn record(&mut self, constraint: usize, has_pruned: bool) {
        if !self.optional.contains(&constraint) {
            return;
        }
        let credit = &mut self.credit[constraint];
        *credit = if has_pruned { FULL_CREDIT.min(*credit + REWARD) } else { *credit - 1 };
        if *credit == 0 {
            *credit = TRIAL_CREDIT;
            self.resting[constraint / BLOCK] |= 1 << (constraint % BLOCK);
        }
    }

    pub(super) fn wake_all(&mut self) {
        self.resting.fill(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_optional_constraint_that_seldom_prunes_rests() {
        let mut roster = Roster::default();
        for _ in 0..3 {
            roster.enrol();
        }
        roster.let_rest(1..3);
        for turn in 0..1000 {
            roster.record(0, false);
            roster.record(1, turn % 2 == 0);
            roster.record(2, turn % 4 == 0);
        }
        assert_eq!(roster.at_work(0) & 0b111, 0b011);
        roster.wake_all();
        assert_eq!(roster.at_work(0) & 0b111, 0b111);
    }
}
