//! Tools for a setter's draft: why it is not proper, which clues would finish it, and which it can do without.

mod clash;
mod clues;
mod finish;
mod rivals;
mod trim;

use std::ops::ControlFlow;

use sudoku_core::{Budget, Count, Grid, Halt, Puzzle, Reason, Rule, Solver, Watch};

pub use clash::Clash;
pub use clues::Clue;
pub use finish::finish;
pub use rivals::differences;
pub use trim::trim;

use crate::Failure;

/// Whether a puzzle is proper, and if not, why.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Finding {
    /// It has just this solution.
    Proper(Grid),
    /// It has none.
    Unsolvable(Clash),
    /// It has these two, and perhaps more. They differ in few cells.
    Ambiguous([Grid; 2]),
}

/// Says why a puzzle is not proper. If the budget runs out once that is known, the finding is true but may be larger
/// than it need be, and the reason comes with it.
///
/// ```
/// use sudoku_core::{Budget, Puzzle};
/// use sudoku_generate::{Finding, diagnose};
///
/// let draft = Puzzle::from_iss(".Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6.~R1C9_2~R9C9_7")?;
/// let (Finding::Unsolvable(clash), None) = diagnose(&draft, &Budget::unlimited())? else { panic!() };
/// assert_eq!((clash.rules(), clash.cells()), (&[0][..], &[8][..]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diagnose(puzzle: &Puzzle, budget: &Budget) -> Result<(Finding, Option<Reason>), Failure> {
    let watch = budget.start();
    let mut solver = solver_for(&watch)?;
    match &up_to_two(&mut solver, puzzle)?[..] {
        [] => {
            let mut clash = Clash::of_everything(puzzle);
            let stop = stop_of(clash.narrow(puzzle, &watch))?;
            Ok((Finding::Unsolvable(clash), stop))
        }
        [only] => Ok((Finding::Proper(only.clone()), None)),
        [first, second, ..] => {
            let mut rival = second.clone();
            let stop = stop_of(rivals::bring_closer(puzzle, first, &mut rival, &watch))?;
            Ok((Finding::Ambiguous([first.clone(), rival]), stop))
        }
    }
}

/// Why some work stopped early, if it did. Any other halt is a failure.
fn stop_of(end: Result<(), Halt>) -> Result<Option<Reason>, Failure> {
    end.err().map(|halt| halt.reason().ok_or_else(|| halt.into_error().into())).transpose()
}

/// All the solutions, or two if there are more. Not part of the public API.
#[doc(hidden)]
pub fn up_to_two(solver: &mut Solver, puzzle: &Puzzle) -> Result<Vec<Grid>, Failure> {
    let mut solutions = Vec::new();
    let report = solver.enumerate(puzzle, 2, |solution| {
        solutions.push(solution.clone());
        ControlFlow::Continue(())
    })?;
    match report.count() {
        Count::Interrupted(_, reason) => Err(reason.into()),
        _ => Ok(solutions),
    }
}

/// A given, the pencilmarks of a cell, or a rule: something that a puzzle could do without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Cell(usize),
    Rule(usize),
}

/// These rules say what the board is, and other rules speak of them.
fn is_of_board(rule: &Rule, puzzle: &Puzzle) -> bool {
    matches!(rule, Rule::Grid(_) | Rule::ExtraCells { .. } | Rule::Chaos)
        || matches!(rule, Rule::Region(_)) && !puzzle.shape().has_boxes()
}

fn parts(puzzle: &Puzzle) -> Vec<Part> {
    let board = puzzle.board();
    let cells = board.cells().filter(|&cell| puzzle.allowed(cell) != puzzle.shape().digits());
    let rules = (0..puzzle.rules().len()).filter(|&number| !is_of_board(&puzzle.rules()[number], puzzle));
    rules.map(Part::Rule).chain(cells.map(Part::Cell)).collect()
}

/// The puzzle with only its board and these parts.
fn keeping(puzzle: &Puzzle, kept: &[Part]) -> Result<Puzzle, sudoku_core::Error> {
    let shape = puzzle.shape();
    let marks = |cell| if kept.contains(&Part::Cell(cell)) { puzzle.allowed(cell) } else { shape.digits() };
    let is_kept =
        |&(number, rule): &(usize, &Rule)| is_of_board(rule, puzzle) || kept.contains(&Part::Rule(number));
    let rules = puzzle.rules().iter().enumerate().filter(is_kept).map(|(_, rule)| rule.clone());
    Ok(Puzzle::from_pencilmarks(shape, (0..shape.cell_count()).map(marks))?
        .with_rules(rules)?
        .with_caption(puzzle.caption().clone()))
}

/// The solver `auto`, with what is left of a budget.
fn solver_for(watch: &Watch) -> Result<Solver, Failure> {
    Ok(sudoku_solvers::solver("auto")?.with_budget(watch.rest()))
}
