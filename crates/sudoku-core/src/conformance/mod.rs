//! The tests that every backend must pass, ours and yours.
//!
//! [`check`] holds a backend to what its [`Capabilities`] claim, and skips what they exclude. Expected
//! answers come from planted solutions and from a plain search inside this module.
//!
//! ```no_run
//! # fn factory() -> sudoku_core::Factory { unimplemented!() }
//! sudoku_core::conformance::check(&factory(), "mine:order=random").unwrap();
//! ```

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return Err(Error::new(ErrorKind::Failed, format!($($message)*)));
        }
    };
}

mod oracle;
mod planter;
mod variants;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

#[cfg(doc)]
use crate::Capabilities;
use crate::{
    Budget, Cancel, Count, Digits, Error, ErrorKind, Factory, Goal, Grid, Outcome, Puzzle, Reason, Rng,
    Shape, Solver, Symmetry,
};

use oracle::oracle;
pub use variants::{loose_variants, planted_variants};

/// An incomplete backend may search for ever, so it gets this long on a puzzle without a solution.
const PATIENCE: Duration = Duration::from_millis(30);

/// Runs the suite on the backend of `spec`. The error names the first check that failed, and its puzzle.
pub fn check(factory: &Factory, spec: &str) -> Result<(), Error> {
    type Check = fn(&dyn Fn() -> Solver) -> Result<(), Error>;
    let checks: [(&str, Check); 8] = [
        ("the 288 grids of side 4", all_small_grids),
        ("planted puzzles", planted_puzzles),
        ("puzzles without a solution", unsolvable_puzzles),
        ("limits", limits),
        ("reuse and batches", reuse_and_batches),
        ("budgets", budgets),
        ("going on after a time-out", after_time_outs),
        ("variants", variants::variants),
    ];
    factory.solver(spec)?;
    let fresh = || factory.solver(spec).expect("the spec was accepted above");
    checks.into_iter().try_for_each(|(name, check)| {
        check(&fresh)
            .map_err(|error| Error::new(ErrorKind::Failed, format!("{spec} fails on {name}: {error}")))
    })
}

/// A puzzle with about `share` of its cells given, and a solution of it. It may have others.
///
/// The solution is a shuffled pattern: fine for tests, but not a uniform sample of grids.
pub fn planted(shape: Shape, share: f64, rng: &mut Rng) -> (Puzzle, Grid) {
    let side = shape.side();
    let height = shape.box_height();
    let width = shape.box_width();
    let shifted =
        |cell: usize| (cell / side % height * width + cell / side / height + cell % side) % side + 1;
    let pattern = Grid::from_values(shape, (0..shape.cell_count()).map(shifted)).expect("the pattern fits");
    let solution = Symmetry::random(shape, rng).apply_to_grid(&pattern);
    let mut givens = solution.clone();
    for cell in 0..shape.cell_count() {
        if rng.unit() >= share {
            givens.clear(cell);
        }
    }
    (Puzzle::new(givens), solution)
}

fn shape(height: usize, width: usize) -> Shape {
    Shape::new(height, width).expect("the suite's shapes are valid")
}

/// Seeded puzzles with one solution or a few, with and without pencilmarks, that the solver takes.
fn samples(solver: &Solver) -> Vec<Puzzle> {
    let mut rng = Rng::new(1);
    let plan = [
        (2, 2, 0.3, 8),
        (2, 3, 0.45, 8),
        (3, 2, 0.45, 8),
        (2, 4, 0.55, 3),
        (3, 3, 0.5, 24),
        (4, 3, 0.7, 2),
        (4, 4, 0.75, 2),
    ];
    let mut puzzles = Vec::new();
    for (height, width, share, count) in plan {
        for index in 0..count {
            let (puzzle, solution) = planted(shape(height, width), share, &mut rng);
            let mark = |(cell, digit): (usize, usize)| {
                puzzle
                    .allowed(cell)
                    .iter()
                    .filter(|&other| other == digit || rng.below(4) != 0)
                    .collect::<Digits>()
            };
            let marked = Puzzle::from_pencilmarks(puzzle.shape(), solution.filled().map(mark));
            puzzles.push(if index % 3 == 1 { marked.expect("the marks fit") } else { puzzle });
        }
    }
    puzzles.push(planted(Shape::CLASSIC, 1.0, &mut rng).0);
    puzzles.retain(|puzzle| solver.capabilities().takes(puzzle));
    puzzles
}

/// Solving, counting and enumerating all agree with the oracle.
fn agrees(solver: &mut Solver, puzzle: &Puzzle) -> Result<(), Error> {
    agrees_with(solver, puzzle, &oracle(puzzle))
}

fn agrees_with(solver: &mut Solver, puzzle: &Puzzle, expected: &BTreeSet<Grid>) -> Result<(), Error> {
    let outcome = solver.solve(puzzle)?;
    let right = match &outcome {
        Outcome::Solved(grid) => expected.contains(grid),
        Outcome::Unsolvable => expected.is_empty(),
        Outcome::Unknown(_) => !solver.capabilities().is_complete(),
    };
    ensure!(right, "{puzzle:?} has {} solutions, but solving gave {outcome:?}", expected.len());
    if !solver.capabilities().can_count() {
        ensure!(solver.count(puzzle, 2).is_err(), "it counted though it cannot");
        return Ok(());
    }
    let count = solver.count(puzzle, u128::MAX)?;
    ensure!(
        count == Count::Exact(expected.len() as u128),
        "{puzzle:?} has {} solutions, not {count}",
        expected.len()
    );
    let mut listed = Vec::new();
    solver.enumerate(puzzle, u128::MAX, |grid| {
        listed.push(grid.clone());
        ControlFlow::Continue(())
    })?;
    listed.sort();
    ensure!(listed.iter().eq(expected), "the solutions listed for {puzzle:?} are not its own, once each");
    Ok(())
}

/// A solver that will stop on any puzzle.
fn bounded(fresh: &dyn Fn() -> Solver, patience: Duration) -> Solver {
    let solver = fresh();
    if solver.capabilities().is_complete() {
        solver
    } else {
        solver.with_budget(Budget::unlimited().with_time(patience))
    }
}

fn all_small_grids(fresh: &dyn Fn() -> Solver) -> Result<(), Error> {
    let (mut solver, empty) = (bounded(fresh, 30 * PATIENCE), Puzzle::new(Grid::empty(shape(2, 2))));
    if solver.capabilities().takes(&empty) {
        return agrees(&mut solver, &empty);
    }
    let refusal = solver.solve(&empty).map_err(|error| error.kind());
    ensure!(refusal == Err(ErrorKind::Unsupported), "it took a side that its capabilities exclude");
    Ok(())
}

fn planted_puzzles(fresh: &dyn Fn() -> Solver) -> Result<(), Error> {
    let mut solver = bounded(fresh, 30 * PATIENCE);
    let (puzzles, mut solved) = (samples(&solver), 0);
    for puzzle in &puzzles {
        agrees(&mut solver, puzzle)?;
        solved += usize::from(solver.solve(puzzle)?.solution().is_some());
    }
    ensure!(4 * solved >= puzzles.len(), "it solved only {solved} of {} easy puzzles", puzzles.len());
    Ok(())
}

fn unsolvable_puzzles(fresh: &dyn Fn() -> Solver) -> Result<(), Error> {
    let mut solver = bounded(fresh, PATIENCE);
    for puzzle in samples(&solver).iter().step_by(2) {
        let (shape, solutions) = (puzzle.shape(), oracle(puzzle));
        // A digit that no given rules out, and yet no solution has.
        let lure = puzzle.candidates().into_iter().enumerate().find_map(|(cell, digits)| {
            let used = solutions.iter().filter_map(|solution| solution.get(cell)).collect();
            Some((cell, Digits::only((digits - used).first()?)))
        });
        for (cell, digits) in lure.into_iter().chain([(0, Digits::NONE)]) {
            let spoiled = puzzle.with_allowed(cell, digits);
            if solver.capabilities().takes(&spoiled) {
                agrees(&mut solver, &spoiled)?;
            }
        }
        for peer in [1, shape.side() - 1, shape.side(), shape.side() + 1, shape.cell_count() - shape.side()] {
            let mut givens = Grid::empty(shape);
            givens.set(0, 1);
            givens.set(peer, 1);
            let report = solver.run(&Puzzle::new(givens.clone()), Goal::Solve)?;
            let at_once = report.count() == Count::Exact(0) && report.stats().steps() == 0;
            ensure!(at_once, "the givens of {givens:?} clash, but it gave {report:?}");
        }
    }
    Ok(())
}

fn limits(fresh: &dyn Fn() -> Solver) -> Result<(), Error> {
    let mut solver = fresh();
    if !solver.capabilities().can_count() {
        return Ok(());
    }
    for puzzle in samples(&solver).iter().step_by(2) {
        let total = oracle(puzzle).len() as u128;
        for limit in [0, 1, 2, total, total + 1] {
            let expected = if limit <= total { Count::AtLeast(limit) } else { Count::Exact(total) };
            let count = solver.count(puzzle, limit)?;
            ensure!(count == expected, "up to {limit}, {puzzle:?} has {expected} solutions, not {count}");
        }
        let count = solver.enumerate(puzzle, u128::MAX, |_| ControlFlow::Break(()))?.count();
        ensure!(count == Count::AtLeast(1), "it went on to {count} after the caller broke off on {puzzle:?}");
    }
    Ok(())
}

fn reuse_and_batches(fresh: &dyn Fn() -> Solver) -> Result<(), Error> {
    // A limit on steps, unlike one on time, stops two runs at the same place.
    let steady = || {
        let solver = fresh();
        let steps = if solver.capabilities().is_complete() { u64::MAX } else { 2000 };
        solver.with_budget(Budget::unlimited().with_steps(steps)).with_seed(5)
    };
    let mut reused = steady();
    let puzzles = samples(&reused);
    let solved = reused.solve_batch(&puzzles);
    let counted = reused.count_batch(&puzzles, 20);
    for ((puzzle, solved), counted) in puzzles.iter().zip(solved).zip(counted).rev() {
        let alone = steady().solve(puzzle)?;
        ensure!(reused.solve(puzzle)? == alone, "earlier puzzles changed the answer to {puzzle:?}");
        // An option that learns across a batch may find another of several solutions.
        let same = match (solved?, &alone) {
            (Outcome::Solved(grid), Outcome::Solved(_)) => puzzle.verify(&grid).is_ok(),
            (solved, _) => solved == alone,
        };
        ensure!(same && counted == reused.count(puzzle, 20), "a batch changed the answer to {puzzle:?}");
    }
    Ok(())
}

fn budgets(fresh: &dyn Fn() -> Solver) -> Result<(), Error> {
    let capabilities = fresh().capabilities().clone();
    let empty = Puzzle::new(Grid::empty(Shape::CLASSIC));
    if !capabilities.takes(&empty) {
        return Ok(());
    }
    let cancel = Cancel::new();
    cancel.cancel();
    let outcome = fresh().with_budget(Budget::unlimited().with_cancel(cancel)).solve(&empty)?;
    ensure!(outcome == Outcome::Unknown(Reason::Cancelled), "cancelled, it gave {outcome:?}");
    if !capabilities.can_count() {
        return Ok(());
    }
    // No search lists all 9x9 grids, so only the budget can end these.
    let mut budgets = vec![(Budget::unlimited().with_time(PATIENCE), Reason::Timeout)];
    budgets.extend(capabilities.step().map(|_| (Budget::unlimited().with_steps(3), Reason::StepLimit)));
    for (budget, reason) in budgets {
        let mut solver = fresh().with_budget(budget);
        let single = solver.count(&empty, u128::MAX);
        for count in
            solver.count_batch(&[empty.clone(), empty.clone()], u128::MAX).into_iter().chain([single])
        {
            let count = count?;
            ensure!(count == Count::Interrupted(count.found(), reason), "it gave {count:?} when {reason}");
        }
        solver.set_budget(Budget::unlimited());
        agrees(&mut solver, &planted(Shape::CLASSIC, 0.6, &mut Rng::new(2)).0)?;
    }
    Ok(())
}

/// Wherever a search is stopped, the later puzzles of its batch and the later calls get their answers.
fn after_time_outs(fresh: &dyn Fn() -> Solver) -> Result<(), Error> {
    /// Later stops are ever rarer, up to this many looks at the clock.
    const LATEST: usize = 200;
    let puzzle = planted(Shape::CLASSIC, 0.5, &mut Rng::new(3)).0;
    let mut solver = fresh();
    if !solver.capabilities().takes(&puzzle) {
        return Ok(());
    }
    let patience = if solver.capabilities().is_complete() {
        Budget::unlimited()
    } else {
        Budget::unlimited().with_time(PATIENCE / 10)
    };
    let is_solved = |outcome: &Outcome| outcome.solution().is_some_and(|grid| puzzle.verify(grid).is_ok());
    for moment in std::iter::successors(Some(0), |&moment| Some(moment + 1 + moment / 2))
        .take_while(|&moment| moment < LATEST)
    {
        // Unlike a clock, this stops the search at the same place in every run. It relents for the next puzzle.
        let looks = AtomicUsize::new(0);
        let stops = move || looks.fetch_add(1, Ordering::Relaxed) == moment;
        solver.set_budget(patience.clone().with_poll(stops));
        for outcome in solver.solve_batch(&[puzzle.clone(), puzzle.clone(), puzzle.clone()]) {
            let outcome = outcome?;
            let is_sound = is_solved(&outcome) || matches!(outcome, Outcome::Unknown(_));
            ensure!(is_sound, "after a stop at look {moment}, {puzzle:?} gave {outcome:?}");
        }
        solver.set_budget(patience.clone());
        let outcome = solver.solve(&puzzle)?;
        let may_fail = !solver.capabilities().is_complete() && matches!(outcome, Outcome::Unknown(_));
        ensure!(
            is_solved(&outcome) || may_fail,
            "after a stop at look {moment}, {puzzle:?} gave {outcome:?}"
        );
    }
    Ok(())
}
