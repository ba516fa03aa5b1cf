//! The adapters to microlp and HiGHS.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use microlp::{ResumeOptions, SolveOptions, SolveOutcome, TerminationReason};
use sudoku_core::{Cover, Halt, Puzzle, Search, Watch};

use crate::program::Program;
use crate::trace;

/// microlp is paused after this many nodes, to count them and to look at the cancel switch. It resumes the very same search.
const NODES_PER_SLICE: u64 = 1;

/// It is also paused after this long, which happens only within a large relaxation.
const TIME_PER_SLICE: Duration = Duration::from_millis(100);

/// The relaxation for a trace gets this long at most, and at most a quarter of the time that is left.
const TIME_TO_RELAX: Duration = Duration::from_secs(2);

/// microlp reads the clock once in 1000 pivots, and a pivot takes longer the more is left open.
const MICROLP_WORK: usize = 1_200_000;

/// Neither engine reads the clock often while it sets a model up.
const MICROLP_VARIABLES: usize = 120_000;
const HIGHS_VARIABLES: usize = 50_000;

/// The rows of a variant's rules are sparse, so they slow a pivot only by their number of terms.
const MICROLP_RULE_TERMS: usize = 150_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Engine {
    Microlp,
    Highs,
}

impl Engine {
    /// With its version.
    pub(crate) fn name(self) -> String {
        match self {
            Engine::Microlp => "microlp 0.9".into(),
            #[cfg(feature = "highs")]
            Engine::Highs => {
                use highs_sys::{HIGHS_VERSION_MAJOR, HIGHS_VERSION_MINOR, HIGHS_VERSION_PATCH};
                format!("HiGHS {HIGHS_VERSION_MAJOR}.{HIGHS_VERSION_MINOR}.{HIGHS_VERSION_PATCH}")
            }
            #[cfg(not(feature = "highs"))]
            Engine::Highs => "HiGHS".into(),
        }
    }

    /// Refuses a model on which the engine would read the clock too seldom to keep to a time limit.
    pub(crate) fn check_size(self, puzzle: &Puzzle, program: &Program) -> Result<(), Halt> {
        let refuse = |name: &str, measure: &str, size: usize, most: usize| {
            if size <= most {
                return Ok(());
            }
            Err(Halt::unsupported(format!(
                "this model is too large for {name} to keep to a time limit, so it runs only without one: \
                 {measure} {size}, above {most}"
            )))
        };
        let variables = program.variable_count();
        match self {
            Engine::Microlp => {
                refuse("microlp", "free variables x open rows is", open_size(puzzle, program), MICROLP_WORK)?;
                refuse("microlp", "the terms of its rules are", program.rule_terms(), MICROLP_RULE_TERMS)?;
                refuse("microlp", "the model's variables are", variables, MICROLP_VARIABLES)
            }
            Engine::Highs => refuse("HiGHS", "the model's variables are", variables, HIGHS_VARIABLES),
        }
    }

    /// A vertex of the program with fractions allowed, if microlp is the engine and soon finds one.
    pub(crate) fn relax(self, program: &Program, watch: &Watch) -> Option<Vec<f64>> {
        if self != Engine::Microlp {
            return None;
        }
        let (model, _) = program.relaxed_model(good_lp::microlp);
        let mut options = SolveOptions::default();
        options.time_limit =
            Some(watch.time_left().map_or(TIME_TO_RELAX, |left| TIME_TO_RELAX.min(left / 4)));
        let outcome = without_panic(|| Ok(model.as_inner().solve_with(options))).ok()?.ok()?;
        Some(outcome.solution()?.iter().map(|(_, value)| value).collect())
    }

    /// The variables that are 1 in a solution, in ascending order, or `None` if the program is infeasible.
    pub(crate) fn solve(self, program: &Program, search: &mut Search) -> Result<Option<Vec<usize>>, Halt> {
        let values = without_panic(|| match self {
            Engine::Microlp => with_microlp(program, search),
            Engine::Highs => with_highs(program, &search.watch()),
        })?;
        // Values are whole only to within a tolerance.
        Ok(values.map(|values| (0..values.len()).filter(|&option| values[option] > 0.5).collect()))
    }
}

/// The variables that the cells' own rows leave free, times the rows that the givens leave open.
fn open_size(puzzle: &Puzzle, program: &Program) -> usize {
    if !puzzle.is_classic() {
        let shape = puzzle.shape();
        // Only houses tie many variables together, and those of one grid hardly touch those of another.
        let rows_of_a_grid = 4 * shape.side() * shape.side();
        return (program.option_count() - shape.cell_count()) * program.row_count().min(rows_of_a_grid);
    }
    let open = Cover::reduced(puzzle);
    let blanks = puzzle.givens().values().filter(|&value| value == 0).count();
    open.options().len().saturating_sub(blanks) * open.constraints().len()
}

fn without_panic<T>(run: impl FnOnce() -> Result<T, Halt>) -> Result<T, Halt> {
    catch_unwind(AssertUnwindSafe(run)).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        Err(Halt::failed(format!("the engine panicked: {}", message.unwrap_or("no message"))))
    })
}

/// good_lp's own `solve` would discard the search at a time limit, so its model is solved directly.
fn with_microlp(program: &Program, search: &mut Search) -> Result<Option<Vec<f64>>, Halt> {
    let (model, _) = program.model(good_lp::microlp);
    let watch = search.watch();
    let limit =
        |slice: Duration| watch.can_stop().then(|| watch.time_left().map_or(slice, |left| left.min(slice)));
    let mut slice = TIME_PER_SLICE;
    let mut options = SolveOptions::default();
    options.time_limit = limit(slice);
    options.node_limit = Some(NODES_PER_SLICE);

    // The root relaxation is a node too, which microlp does not count.
    search.step()?;
    let mut counted = 0;
    let mut paused_at = None;
    let mut outcome = model.as_inner().solve_with(options);
    loop {
        let paused = match outcome {
            Ok(paused) => paused,
            Err(microlp::Error::Infeasible) => return Ok(None),
            Err(error) => return Err(Halt::failed(format!("microlp failed: {error}"))),
        };
        let stats = paused.stats();
        search.steps(stats.nodes_solved - std::mem::replace(&mut counted, stats.nodes_solved))?;
        trace::nodes(stats.nodes_solved, stats.lp_iterations, search);
        if let SolveOutcome::Solution(solution) = paused {
            return Ok(Some(solution.iter().map(|(_, value)| value).collect()));
        }
        watch.check()?;
        // The root relaxation resumes where it stopped. That of a node starts again, and needs more time.
        let is_stuck = paused.termination_reason() == TerminationReason::TimeLimit
            && paused_at == Some(stats.nodes_solved);
        slice = if is_stuck { 2 * slice } else { TIME_PER_SLICE };
        paused_at = stats.best_bound.map(|_| stats.nodes_solved);
        let mut options = ResumeOptions::default();
        options.time_limit = limit(slice);
        options.node_limit = Some(NODES_PER_SLICE);
        outcome = paused.resume_with(options);
    }
}

#[cfg(feature = "highs")]
fn with_highs(program: &Program, watch: &Watch) -> Result<Option<Vec<f64>>, Halt> {
    use good_lp::{ResolutionError, Solution, SolverModel};

    let (model, variables) = program.model(good_lp::highs);
    let seconds = watch.time_left().map_or(f64::INFINITY, |left| left.as_secs_f64());
    match model.set_threads(1).set_time_limit(seconds).solve() {
        Ok(solution) => Ok(Some(variables.into_iter().map(|variable| solution.value(variable)).collect())),
        Err(ResolutionError::Infeasible) => Ok(None),
        Err(error) => {
            // A time-out arrives as an error like any other.
            watch.check()?;
            Err(Halt::failed(format!("HiGHS failed: {error}")))
        }
    }
}

#[cfg(not(feature = "highs"))]
fn with_highs(_: &Program, _: &Watch) -> Result<Option<Vec<f64>>, Halt> {
    Err(Halt::unsupported(NO_HIGHS))
}

pub(crate) const NO_HIGHS: &str = "HiGHS is not compiled in: turn on the feature `highs`";

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_failure() {
        let failure = |message| Err::<(), _>(Halt::failed(format!("the engine panicked: {message}")));
        let row = std::hint::black_box(7);
        assert_eq!(without_panic(|| panic!("singular basis")), failure("singular basis"));
        assert_eq!(without_panic(|| panic!("no pivot in row {row}")), failure("no pivot in row 7"));
    }
}
