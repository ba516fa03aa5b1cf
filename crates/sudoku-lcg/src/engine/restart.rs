//! When to take back every guess. What has been learnt stays, and leads the next guesses elsewhere.

use sudoku_core::luby;

use crate::techniques::Restarts;

/// The conflicts in one unit of the Luby sequence.
const LUBY_UNIT: u64 = 100;

/// By glue, a run has at least this many conflicts.
const SHORTEST_RUN: u64 = 5;

/// About how many conflicts the recent and the usual glue are means of.
const RECENT: f64 = 32.0;
const USUAL: f64 = 8192.0;

/// The search starts again when the recent glue is this many times the usual.
const MARGIN: f64 = 1.1;

/// The two schedules take turns, of which the first has this many conflicts and each pair is twice as long as the last.
const FIRST_TURN: u64 = 1000;

pub(super) struct Schedule {
    kind: Restarts,
    conflicts: u64,
    run: u64,
    luby_runs: u64,
    recent: f64,
    usual: f64,
}

impl Schedule {
    pub(super) fn new(kind: Restarts) -> Schedule {
        Schedule { kind, conflicts: 0, run: 0, luby_runs: 0, recent: 0.0, usual: 0.0 }
    }

    /// Notes a conflict, with the glue of its clause.
    pub(super) fn note(&mut self, glue: u32) {
        self.conflicts += 1;
        self.run += 1;
        self.recent += (f64::from(glue) - self.recent) / RECENT.min(self.conflicts as f64);
        self.usual += (f64::from(glue) - self.usual) / USUAL.min(self.conflicts as f64);
    }

    /// Whether it is on the Luby schedule, whose runs are long.
    #[inline]
    pub(super) fn is_calm(&self) -> bool {
        match self.kind {
            Restarts::Luby | Restarts::Off => true,
            Restarts::Glue => false,
            Restarts::Mixed => {
                // Pair k of the turns ends when this reaches 2ᵏ, so its second-highest bit says which turn it is.
                let time = self.conflicts / FIRST_TURN + 2;
                time >> (time.ilog2() - 1) & 1 == 1
            }
        }
    }

    #[inline]
    pub(super) fn take_if_due(&mut self) -> bool {
        let is_due = if self.is_calm() {
            self.kind != Restarts::Off && self.run >= LUBY_UNIT * luby(self.luby_runs + 1)
        } else {
            self.run >= SHORTEST_RUN && self.recent > MARGIN * self.usual
        };
        if is_due {
            self.run = 0;
            self.luby_runs += u64::from(self.is_calm());
        }
        is_due
    }
}
