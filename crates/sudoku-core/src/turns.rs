//! Backends that take turns at one variant, each going on from where it stopped. None of it is public API.
//!
//! A turn is measured in *effort*: about a nanosecond each, but counted and not timed, so that every run is the same.

use std::any::Any;
use std::collections::BTreeSet;
use std::ops::ControlFlow;

use crate::{End, Grid, Halt, Problem, Puzzle, Reason, Search};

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
    /// The first solutions that the caller's visitor has seen, which another backend may find again.
    shown: BTreeSet<Grid>,
    /// How many it has seen in all.
    shown_count: u128,
}

impl Search<'_> {
    /// Lowers the puzzle for all who will take turns at it.
    #[doc(hidden)]
    pub fn begin_turns(&mut self, puzzle: &Puzzle) -> Result<&Problem, Halt> {
        let turns = Turns {
            problem: self.problem(puzzle)?,
            effort_left: 0,
            rewarded: 0,
            parked: Vec::new(),
            shown: BTreeSet::new(),
            shown_count: 0,
        };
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
            end => {
                self.found = self.found.max(self.turns.as_ref().map_or(0, |turns| turns.shown_count));
                end.map(Some)
            }
        }
    }

    /// Shows a solution to the caller's visitor, unless it has seen it in another backend's turn.
    #[inline]
    pub(crate) fn visit(&mut self, solution: &Grid) -> ControlFlow<()> {
        let Some(visitor) = &mut self.visitor else { return ControlFlow::Continue(()) };
        let Some(turns) = &mut self.turns else { return visitor(solution) };
        if turns.shown.contains(solution) {
            return ControlFlow::Continue(());
        }
        if self.found < MANY_SOLUTIONS {
            turns.shown.insert(solution.clone());
        }
        turns.shown_count += 1;
        visitor(solution)?;
        if turns.shown_count == self.goal.limit() {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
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
        // Beyond these, the solutions that the caller has seen are not remembered, and another backend would repeat them.
        let is_committed = self.visitor.is_some() && self.found >= MANY_SOLUTIONS;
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Backend, Capabilities, Count, Solver};

    const SOLUTIONS: [&str; 3] = ["1234341221434321", "1234341223414123", "1234341241232341"];

    /// The first finds one solution and runs out of effort. The second finds all three, the first's in the middle.
    struct Pair;

    impl Backend for Pair {
        fn capabilities(&self) -> Capabilities {
            Capabilities::complete()
        }

        fn search(&mut self, puzzle: &Puzzle, search: &mut Search) -> Result<End, Halt> {
            search.begin_turns(puzzle)?;
            let first = search.turn(1, |search| {
                search.found(&SOLUTIONS[1].parse().unwrap())?;
                search.exert(u64::MAX).map(|()| End::Exhausted)
            })?;
            assert!(first.is_none());
            let second = search.turn(1, |search| {
                SOLUTIONS.iter().try_for_each(|line| search.found(&line.parse().unwrap()))?;
                Ok(End::Exhausted)
            })?;
            Ok(second.unwrap())
        }
    }

    #[test]
    fn a_visitor_sees_each_solution_once_whoever_finds_it() {
        let puzzle: Puzzle = "12343412........".parse().unwrap();
        for (limit, order, count) in [(9, &[1, 0, 2][..], Count::Exact(3)), (2, &[1, 0], Count::AtLeast(2))] {
            let mut seen = Vec::new();
            let result = Solver::new(Pair).enumerate(&puzzle, limit, |grid| {
                seen.push(grid.to_string());
                ControlFlow::Continue(())
            });
            assert_eq!(seen, order.iter().map(|&place| SOLUTIONS[place]).collect::<Vec<_>>());
            assert_eq!(result.unwrap().count(), count);
        }
    }
}
