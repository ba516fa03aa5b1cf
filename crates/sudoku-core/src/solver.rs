use std::fmt;
use std::ops::ControlFlow;
use std::time::Duration;

use crate::search::Visitor;
use crate::settings::Settings;
use crate::trace::{Log, Tracer};
use crate::{
    Backend, Batch, Budget, Capabilities, Count, Error, Event, Goal, Grid, Outcome, Puzzle, Reason, Report,
    Search, share,
};

/// A backend with a budget and a seed: the type that solves, counts and enumerates.
///
/// Keep one for many puzzles, since backends reuse their memory. The batch methods give the same answers
/// as the single ones, in input order, and are several times faster on a vectorised backend. An `Err`
/// means that the backend does not take the puzzle or the task, or that it failed; running out of budget
/// is an answer. For no limit on a count, pass `u128::MAX`.
///
/// See [`Backend`] for an example, and the crate `sudoku-solvers` for ready-made backends.
pub struct Solver {
    backend: Box<dyn Backend>,
    settings: Settings,
    /// Builds the same backend again, for another thread.
    twin: Option<Box<dyn Fn() -> Box<dyn Backend> + Send>>,
}

/// A count that one thread finishes in this time is not worth splitting.
const TIME_BEFORE_SHARING: Duration = Duration::from_millis(2);

/// Parts differ widely in their work, so each thread needs many if they are to end together.
const PARTS_PER_THREAD: usize = 128;

impl Solver {
    /// A solver with no limits and seed 0.
    pub fn new(backend: impl Backend + 'static) -> Solver {
        Solver::named("backend".into(), Box::new(backend))
    }

    pub(crate) fn named(name: String, backend: Box<dyn Backend>) -> Solver {
        let settings = Settings {
            name,
            capabilities: backend.capabilities(),
            budget: Budget::unlimited(),
            seed: 0,
            threads: 1,
        };
        Solver { backend, settings, twin: None }
    }

    pub(crate) fn with_twin(self, twin: impl Fn() -> Box<dyn Backend> + Send + 'static) -> Solver {
        Solver { twin: Some(Box::new(twin)), ..self }
    }

    /// The solver that counts one puzzle on this many threads, with the same answer. The default is one.
    ///
    /// A classic puzzle is split for any backend that came from a spec. A variant is split only by `csp`. Solving,
    /// listing, tracing, the classic puzzles of a batch and a limit on steps stay on the calling thread.
    pub fn with_threads(mut self, threads: usize) -> Solver {
        self.settings.threads = threads.max(1);
        self
    }

    /// The solver with this budget for each puzzle.
    pub fn with_budget(mut self, budget: Budget) -> Solver {
        self.set_budget(budget);
        self
    }

    /// Changes the budget for each puzzle.
    pub fn set_budget(&mut self, budget: Budget) {
        self.settings.budget = budget;
    }

    /// The solver with this seed. Each puzzle starts from it, so answers do not depend on their order.
    pub fn with_seed(mut self, seed: u64) -> Solver {
        self.settings.seed = seed;
        self
    }

    /// What the backend takes and can prove.
    pub fn capabilities(&self) -> &Capabilities {
        &self.settings.capabilities
    }

    /// Finds a solution, or proves that there is none.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Outcome, Error> {
        self.run(puzzle, Goal::Solve).map(Report::into_outcome)
    }

    /// Counts the solutions, and stops on reaching `limit`.
    pub fn count(&mut self, puzzle: &Puzzle, limit: u128) -> Result<Count, Error> {
        self.run(puzzle, Goal::Count(limit)).map(|report| report.count)
    }

    /// Whether there is exactly one solution, or `None` if the budget ran out first.
    pub fn is_unique(&mut self, puzzle: &Puzzle) -> Result<Option<bool>, Error> {
        self.count(puzzle, 2).map(Count::is_unique)
    }

    /// Shows each solution to `visit`, until it breaks or `limit` is reached.
    pub fn enumerate(
        &mut self,
        puzzle: &Puzzle,
        limit: u128,
        mut visit: impl FnMut(&Grid) -> ControlFlow<()>,
    ) -> Result<Report, Error> {
        search(&mut *self.backend, &self.settings, puzzle, Goal::Count(limit), Some(&mut visit), None)
    }

    /// Pursues a goal, and reports the work done along with the answer.
    pub fn run(&mut self, puzzle: &Puzzle, goal: Goal) -> Result<Report, Error> {
        let may_split =
            self.settings.threads > 1 && goal != Goal::Solve && self.settings.budget.steps().is_none();
        if may_split && puzzle.is_classic() && self.twin.is_some() {
            return self.count_in_parts(puzzle, goal);
        }
        search(&mut *self.backend, &self.settings, puzzle, goal, None, None)
    }

    fn count_in_parts(&mut self, puzzle: &Puzzle, goal: Goal) -> Result<Report, Error> {
        let mut whole = Search::new(&self.settings, goal);
        let mut brief = self.settings.clone();
        let time = brief.budget.time().map_or(TIME_BEFORE_SHARING, |time| time.min(TIME_BEFORE_SHARING));
        brief.budget = brief.budget.with_time(time);
        let opening = search(&mut *self.backend, &brief, puzzle, goal, None, None);
        // A backend may also refuse just because of the time limit.
        if opening
            .as_ref()
            .is_ok_and(|report| !matches!(report.count, Count::Interrupted(_, Reason::Timeout)))
        {
            return opening;
        }
        let end = whole.preempt(puzzle).unwrap_or_else(|| {
            let workers =
                self.twin.iter().flat_map(|twin| (0..self.settings.threads).map(|_| twin())).collect();
            let parts = share::split(puzzle, PARTS_PER_THREAD * self.settings.threads);
            whole.share(parts, workers, |backend, part, _, search| backend.search(&part, search))
        });
        whole.conclude(end)
    }

    /// As [`Solver::run`], and shows each event of the search to `record`.
    pub fn trace(
        &mut self,
        puzzle: &Puzzle,
        goal: Goal,
        mut record: impl FnMut(Event),
    ) -> Result<Report, Error> {
        let mut log = Log::new(puzzle);
        let tracer = Tracer { record: &mut record, log: &mut log };
        let report = search(&mut *self.backend, &self.settings, puzzle, goal, None, Some(tracer))?;
        Tracer { record: &mut record, log: &mut log }.close(report.stats().steps());
        Ok(report)
    }

    /// [`Solver::solve`] for each puzzle.
    pub fn solve_batch(&mut self, puzzles: &[Puzzle]) -> Vec<Result<Outcome, Error>> {
        self.run_batch(puzzles, Goal::Solve)
            .into_iter()
            .map(|result| result.map(Report::into_outcome))
            .collect()
    }

    /// [`Solver::count`] for each puzzle.
    pub fn count_batch(&mut self, puzzles: &[Puzzle], limit: u128) -> Vec<Result<Count, Error>> {
        let reports = self.run_batch(puzzles, Goal::Count(limit));
        reports.into_iter().map(|result| result.map(|report| report.count)).collect()
    }

    /// [`Solver::is_unique`] for each puzzle.
    pub fn is_unique_batch(&mut self, puzzles: &[Puzzle]) -> Vec<Result<Option<bool>, Error>> {
        self.count_batch(puzzles, 2).into_iter().map(|result| result.map(Count::is_unique)).collect()
    }

    /// [`Solver::enumerate`] for each puzzle in turn. `visit` is also given the puzzle's index.
    pub fn enumerate_batch(
        &mut self,
        puzzles: &[Puzzle],
        limit: u128,
        mut visit: impl FnMut(usize, &Grid) -> ControlFlow<()>,
    ) -> Vec<Result<Report, Error>> {
        let each = |(index, puzzle)| self.enumerate(puzzle, limit, |grid| visit(index, grid));
        puzzles.iter().enumerate().map(each).collect()
    }

    /// [`Solver::run`] for each puzzle.
    pub fn run_batch(&mut self, puzzles: &[Puzzle], goal: Goal) -> Vec<Result<Report, Error>> {
        if puzzles.iter().all(Puzzle::is_classic) {
            return self.run_classic_batch(puzzles, goal);
        }
        // A backend's batch path need not know of rules, so variants go one by one.
        let classic: Vec<Puzzle> = puzzles.iter().filter(|puzzle| puzzle.is_classic()).cloned().collect();
        let mut classic_results = self.run_classic_batch(&classic, goal).into_iter();
        let result = |puzzle: &Puzzle| {
            let batched = if puzzle.is_classic() { classic_results.next() } else { None };
            batched.unwrap_or_else(|| self.run(puzzle, goal))
        };
        puzzles.iter().map(result).collect()
    }

    fn run_classic_batch(&mut self, puzzles: &[Puzzle], goal: Goal) -> Vec<Result<Report, Error>> {
        let mut batch = Batch::new(&self.settings, goal, puzzles);
        self.backend.search_batch(&mut batch);
        batch.into_results()
    }
}

fn search<'a>(
    backend: &mut dyn Backend,
    settings: &'a Settings,
    puzzle: &Puzzle,
    goal: Goal,
    visitor: Option<Visitor<'a>>,
    tracer: Option<Tracer<'a>>,
) -> Result<Report, Error> {
    let mut search = Search::new(settings, goal);
    search.visitor = visitor;
    search.tracer = tracer;
    let end = search.preempt(puzzle).unwrap_or_else(|| {
        let end = if puzzle.is_classic() {
            backend.search(puzzle, &mut search)
        } else {
            backend.search_variant(puzzle, &mut search)
        };
        search.trust(end)
    });
    search.conclude(end)
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solver").field(&self.settings).finish()
    }
}
