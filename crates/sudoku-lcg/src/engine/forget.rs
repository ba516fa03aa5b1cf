//! Forgetting learnt clauses, which keeps propagation quick and bounds the memory.

use super::Engine;
use crate::clauses::{PERMANENT, Summary};

/// The conflicts before the first round. Round n comes √n times as many after the one before.
const FIRST_WAIT: f64 = 1000.0;

/// A clause with no more glue than this is kept, however long ago it was used.
const TIGHT: u32 = 2;

/// One with no more than this is kept if it was used in the last two rounds.
const CLOSE: u32 = 6;

/// The most literals that the learnt clauses have in all after a round, whatever their glue.
const MOST_LITERALS: u32 = 5_000_000;

#[derive(Default)]
pub(super) struct Memory {
    rounds: u32,
    conflicts_at_last: u64,
}

impl Memory {
    pub(super) fn round(&self) -> u32 {
        self.rounds
    }

    #[inline]
    pub(super) fn is_due(&self, conflicts: u64) -> bool {
        (conflicts - self.conflicts_at_last) as f64 >= FIRST_WAIT * f64::from(self.rounds + 1).sqrt()
    }
}

impl Engine {
    /// Keeps the clauses that have earned it, and the better part of the others. The trail is at the root.
    pub(super) fn forget(&mut self) {
        let round = self.memory.rounds;
        let (mut kept, mut learnt): (Vec<Summary>, Vec<Summary>) =
            self.clauses.summaries().partition(|clause| clause.glue == PERMANENT);
        let has_earned =
            |clause: &Summary| clause.glue <= TIGHT || clause.glue <= CLOSE && clause.used + 1 >= round;
        learnt.sort_by_key(|clause| (!has_earned(clause), clause.used < round, clause.glue, clause.length));
        let earners = learnt.partition_point(has_earned);
        learnt.truncate(earners + (learnt.len() - earners) / 2);
        let mut literals = 0;
        kept.extend(learnt.into_iter().take_while(|clause| {
            literals += clause.length;
            literals <= MOST_LITERALS
        }));
        self.clauses.rebuild(&kept, &self.trail);
        self.memory = Memory { rounds: round + 1, conflicts_at_last: self.conflicts };
    }
}
