use std::ops::ControlFlow;

use crate::backend::Cause;
use crate::settings::Settings;
use crate::share::Total;
use crate::trace::Tracer;
use crate::turns::Turns;
use crate::variant::{Form, Lowering};
use crate::{
    Count, End, Error, Goal, Grid, Halt, Instant, Problem, Puzzle, Reason, Report, Rng, Stats, Watch,
};

/// Reading the clock costs as much as a cheap step, so it is read once in this many.
const STEPS_BETWEEN_POLLS: u64 = 64;

pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&Grid) -> ControlFlow<()>;

/// A backend's line to its caller while it works on one puzzle: it takes solutions and steps, and answers
/// with a [`Halt`] when it is time to stop.
pub struct Search<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) goal: Goal,
    pub(crate) found: u128,
    solution: Option<Grid>,
    pub(crate) stats: Stats,
    next_poll: u64,
    attempt: Option<Attempt>,
    pub(crate) turns: Option<Box<Turns>>,
    pub(crate) deadline: Option<Instant>,
    rng: Rng,
    /// In one thread of a shared count: the total of all, and how much of `found` has been added to it.
    pub(crate) shared: Option<(&'a Total, u128)>,
    pub(crate) visitor: Option<Visitor<'a>>,
    pub(crate) tracer: Option<Tracer<'a>>,
}

/// A try by one backend that another may take over: see [`Search::attempt`].
#[derive(Clone, Copy)]
struct Attempt {
    first_step: u64,
    allowance: u64,
}

impl<'a> Search<'a> {
    #[inline]
    pub(crate) fn new(settings: &'a Settings, goal: Goal) -> Search<'a> {
        Search {
            settings,
            goal,
            found: 0,
            solution: None,
            stats: Stats::default(),
            next_poll: STEPS_BETWEEN_POLLS.min(settings.budget.steps().unwrap_or(u64::MAX)),
            attempt: None,
            turns: None,
            deadline: settings.budget.deadline(),
            rng: Rng::new(settings.seed),
            shared: None,
            visitor: None,
            tracer: None,
        }
    }

    /// Counts a step that is about to be taken, and checks the budget.
    ///
    /// The clock is read every 64 steps. Where a step can take a millisecond, call [`Search::poll`] too.
    #[inline]
    pub fn step(&mut self) -> Result<(), Halt> {
        self.steps(1)
    }

    /// Counts several steps at once, and checks the budget.
    #[inline]
    pub fn steps(&mut self, steps: u64) -> Result<(), Halt> {
        self.stats.steps = self.stats.steps.saturating_add(steps);
        if self.stats.steps > self.next_poll { self.check_budget() } else { Ok(()) }
    }

    #[cold]
    fn check_budget(&mut self) -> Result<(), Halt> {
        let limit = self.settings.budget.steps().unwrap_or(u64::MAX);
        if self.stats.steps > limit {
            self.stats.steps = limit;
            return Err(Reason::StepLimit.into());
        }
        self.next_poll = self.stats.steps.saturating_add(STEPS_BETWEEN_POLLS).min(limit);
        if self.stats.steps > self.end_of_attempt() {
            return Err(Reason::GaveUp.into());
        }
        self.report_to_others()?;
        self.poll()
    }

    /// The step beyond which the attempt at hand is over, if there is one.
    fn end_of_attempt(&self) -> u64 {
        // A solution that the caller has seen cannot be taken back.
        let is_committed = self.visitor.is_some() && self.found > 0;
        let Some(attempt) = self.attempt.filter(|_| !is_committed) else { return u64::MAX };
        let shares = u64::try_from(self.found).unwrap_or(u64::MAX).saturating_add(1);
        attempt.first_step.saturating_add(attempt.allowance.saturating_mul(shares))
    }

    /// Lets `work` open the search with about `allowance` steps, and as many again for each solution that it
    /// finds. If it runs out or gives up, its solutions are forgotten and the answer is `None`.
    #[doc(hidden)]
    pub fn attempt(
        &mut self,
        allowance: u64,
        work: impl FnOnce(&mut Self) -> Result<End, Halt>,
    ) -> Option<Result<End, Halt>> {
        self.attempt = Some(Attempt { first_step: self.stats.steps, allowance });
        let end = work(self);
        self.attempt = None;
        if matches!(end, Ok(End::GaveUp) | Err(Halt(Cause::Interrupted(Reason::GaveUp)))) {
            self.found = 0;
            return None;
        }
        Some(end)
    }

    /// The threads that this search may [share](Search::share) its work among. Only a plain count has several.
    #[doc(hidden)]
    pub fn threads(&self) -> usize {
        let is_plain_count = !self.wants_grids() && !self.is_traced() && !self.has_step_limit();
        if is_plain_count && self.attempt.is_none() && !self.may_have_to_yield() {
            self.settings.threads
        } else {
            1
        }
    }

    /// Lowers a puzzle as [`Problem::new`] does, and stops when the time is up or the search is cancelled.
    pub fn problem(&self, puzzle: &Puzzle) -> Result<Problem, Halt> {
        if let Some(turns) = &self.turns {
            return Ok(turns.problem.clone());
        }
        let watch = self.watch();
        Lowering::lower(puzzle, Form::Folded, watch.can_stop().then_some(&watch))
    }

    /// Checks the deadline and the cancel switch now.
    #[inline]
    pub fn poll(&self) -> Result<(), Halt> {
        Ok(self.settings.budget.switches().check(self.deadline)?)
    }

    /// The deadline and the cancel switch, for an engine that does not call back.
    pub fn watch(&self) -> Watch {
        Watch { deadline: self.deadline, switches: self.settings.budget.switches().clone() }
    }

    /// Whether the budget limits steps.
    pub fn has_step_limit(&self) -> bool {
        self.settings.budget.steps().is_some()
    }

    /// The steps that the budget still allows, for an engine that does not call back.
    pub fn steps_left(&self) -> u64 {
        // An attempt is seen to be over only at the next poll.
        let last =
            self.end_of_attempt().max(self.next_poll).min(self.settings.budget.steps().unwrap_or(u64::MAX));
        last.saturating_sub(self.stats.steps)
    }

    /// Reports a solution that has not been reported before.
    #[inline]
    pub fn found(&mut self, solution: &Grid) -> Result<(), Halt> {
        if self.remaining() == 0 {
            return Err(Halt(Cause::Enough));
        }
        if self.goal == Goal::Solve {
            self.solution = Some(solution.clone());
        }
        let flow = self.visit(solution);
        self.tally(1)?;
        if flow.is_break() { Err(Halt(Cause::Enough)) } else { Ok(()) }
    }

    /// Whether the caller needs the solutions themselves. If not, [`Search::found_many`] will do.
    #[inline]
    pub fn wants_grids(&self) -> bool {
        self.goal == Goal::Solve || self.visitor.is_some()
    }

    /// Reports a number of new solutions without listing them. It is an error if [`Search::wants_grids`].
    #[inline]
    pub fn found_many(&mut self, solutions: u128) -> Result<(), Halt> {
        if self.wants_grids() {
            return Err(Halt::failed("it counted solutions where it had to list them"));
        }
        self.tally(solutions)
    }

    #[inline]
    pub(crate) fn tally(&mut self, solutions: u128) -> Result<(), Halt> {
        self.found += solutions.min(self.remaining());
        if self.remaining() == 0 { Err(Halt(Cause::Enough)) } else { Ok(()) }
    }

    /// How many more solutions the caller wants.
    #[inline]
    pub fn remaining(&self) -> u128 {
        self.goal.limit() - self.found
    }

    /// Adds to a named counter. It looks the name up, so a hot loop adds its total at the end.
    pub fn add(&mut self, counter: &'static str, amount: u64) {
        self.stats.add(counter, amount);
    }

    /// Raises a named counter to `level`. Over many puzzles it is the highest level, not the sum.
    pub fn peak(&mut self, counter: &'static str, level: u64) {
        self.stats.peak(counter, level);
    }

    /// The random stream, which starts afresh from the solver's seed for each puzzle.
    #[inline]
    pub fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    /// The end of a search that needs no backend.
    #[inline]
    pub(crate) fn preempt(&self, puzzle: &Puzzle) -> Option<Result<End, Halt>> {
        let capabilities = &self.settings.capabilities;
        if !capabilities.takes(puzzle) {
            Some(Err(Halt::unsupported(capabilities.refusal(puzzle))))
        } else if !capabilities.can_count() && self.goal != Goal::Solve {
            let why = if capabilities.is_complete() { "stops at one solution" } else { "is incomplete" };
            Some(Err(Halt::unsupported(format!("cannot count or list solutions, because it {why}"))))
        } else if self.remaining() == 0 {
            Some(Err(Halt(Cause::Enough)))
        } else if !capabilities.detects_clashes() && puzzle.clash().is_some() {
            Some(Ok(End::Exhausted))
        } else {
            self.settings.budget.switches().check(None).err().map(|reason| Err(reason.into()))
        }
    }

    /// What a backend's own end is worth: one that is incomplete proves nothing by running out of ideas.
    #[inline]
    pub(crate) fn trust(&self, end: Result<End, Halt>) -> Result<End, Halt> {
        if self.settings.capabilities.is_complete() { end } else { end.map(|_| End::GaveUp) }
    }

    #[inline]
    pub(crate) fn conclude(&mut self, end: Result<End, Halt>) -> Result<Report, Error> {
        let count = match end {
            Err(Halt(Cause::Error(error))) => {
                return Err(self.settings.blame(error.kind(), &error.to_string()));
            }
            _ if self.remaining() == 0 => Count::AtLeast(self.found),
            Err(Halt(Cause::Enough)) => Count::AtLeast(self.found),
            Err(Halt(Cause::Interrupted(reason))) => Count::Interrupted(self.found, reason),
            Ok(End::GaveUp) => Count::Interrupted(self.found, Reason::GaveUp),
            Ok(End::Exhausted) => Count::Exact(self.found),
        };
        Ok(Report { solution: self.solution.take(), count, stats: std::mem::take(&mut self.stats) })
    }
}
