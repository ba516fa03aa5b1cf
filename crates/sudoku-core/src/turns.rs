//! Backends that take turns at one variant, each going on from where it stopped. None of it is public API.
//!
//! A turn is measured in *effort*: about a nanosecond each, but counted and not timed, so that every run is the same.

use std::any::Any;

use crate::{End, Halt, Problem, Puzzle, Reason, Search};

/// A backend that finds solutions as quickly as this keeps its turn.
const EFFORT_OF_A_SOLUTION: u64 = 20_000;

/// One that has found this many is counting, and may take all threads and the rest of the search.
const MANY_SOLUTIONS: u128 = 1000;

pub(crate) struct Turns {
    /// It is lowered once for all of them.
    pub(crate) problem: Problem,
    /// What is left of the turn at hand.
    effort_left: u64,
    /// The solutions of the backend at hand that have earned it more.
    rewarded: u128,
    /// The state of each backend that waits, with the number of solutions that it has found.
    parked: Vec<(Box<dyn Any + Send>, u128)>,
}

impl Search<'_> {
    /// Lowers the puzzle for all who will take turns at it.
    #[doc(hidden)]
    pub fn begin_turns(&mut self, puzzle: &Puzzle) -> Result<&Problem, Halt> {
        let turns = Turns { problem: self.problem(puzzle)?, effort_left: 0, rewarded: 0, parked: Vec::new() };
        Ok(&self.turns.insert(Box::new(turns)).problem)
    }

    /// Lets `work` have a turn. If that does not settle the search, the answer is `None`.
    #[doc(hidden)]
    pub fn turn(
        &mut self,
        effort: u64,
        work: impl FnOnce(&mut Self) -> Result<End, Halt>,
    ) -> Result<Option<End>, Halt> {
        if let Some(turns) = &mut self.turns {
            turns.effort_left = effort;
            turns.rewarded = 0;
        }
        match work(self) {
            Err(halt) if halt.reason() == Some(Reason::GaveUp) => {
                self.found = 0;
                Ok(None)
            }
            end => end.map(Some),
        }
    }

    pub(crate) fn may_have_to_yield(&self) -> bool {
        self.turns.is_some() && self.found < MANY_SOLUTIONS
    }

    /// Spends some of the turn, if it is one. At its end a backend should [park](Search::park) and pass the halt on.
    #[doc(hidden)]
    #[inline]
    pub fn exert(&mut self, effort: u64) -> Result<(), Halt> {
        let Some(turns) = &mut self.turns else { return Ok(()) };
        let news = self.found - std::mem::replace(&mut turns.rewarded, self.found);
        turns.effort_left = (turns.effort_left + news as u64 * EFFORT_OF_A_SOLUTION).saturating_sub(effort);
        // A solution that the caller has seen cannot be taken back.
        let is_committed = self.visitor.is_some() && self.found > 0;
        if turns.effort_left == 0 && !is_committed { Err(Reason::GaveUp.into()) } else { Ok(()) }
    }

    /// Keeps a backend's state for its next turn, if there may be one.
    #[doc(hidden)]
    pub fn park(&mut self, state: impl Any + Send) {
        if let Some(turns) = &mut self.turns {
            turns.parked.push((Box::new(state), self.found));
        }
    }

    /// The state of this type that was parked. The solutions that it had found count again.
    #[doc(hidden)]
    pub fn unpark<State: Any>(&mut self) -> Option<State> {
        let turns = self.turns.as_mut()?;
        let place = turns.parked.iter().position(|(state, _)| state.is::<State>())?;
        let (state, found) = turns.parked.swap_remove(place);
        turns.rewarded = found;
        self.found = found;
        state.downcast().ok().map(|state| *state)
    }
}
