//! Taking rules and givens away while the solution stays unique.

use sudoku_core::{Budget, Puzzle, Reason, Rng};

use super::{keeping, parts, solver_for, up_to_two};
use crate::Failure;

/// Takes rules and givens from a puzzle with one solution, in an order that `rng` picks, until each that is left is
/// needed. The board and its regions stay. If the budget runs out on the way, the puzzle so far has the same one
/// solution, and the reason comes with it.
///
/// ```
/// use sudoku_core::{Budget, Puzzle, Rng};
///
/// let puzzle = Puzzle::from_iss(".Shape~4x4.Thermo~R1C1~R1C2.Cage~3~R1C1~R1C2.~R1C1_1~R2C3_2~R3C2_3~R4C4_4")?;
/// let (trimmed, _) = sudoku_generate::trim(&puzzle, &mut Rng::new(0), &Budget::unlimited())?;
/// assert!(trimmed.rules().len() + trimmed.givens().filled().count() < 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn trim(puzzle: &Puzzle, rng: &mut Rng, budget: &Budget) -> Result<(Puzzle, Option<Reason>), Failure> {
    let watch = budget.start();
    let mut solver = solver_for(&watch)?;
    let solution = up_to_two(&mut solver, puzzle)?;
    match solution.len() {
        0 => return Err(Failure::Unsolvable),
        1 => {}
        _ => return Err(Failure::Ambiguous),
    }
    let mut kept = parts(puzzle);
    let mut order = kept.clone();
    rng.shuffle(&mut order);
    for spared in order {
        let fewer: Vec<_> = kept.iter().copied().filter(|&part| part != spared).collect();
        let smaller = keeping(puzzle, &fewer)?;
        // Where all dots are shown, to take one away is to say something new.
        if smaller.verify(&solution[0]).is_err() {
            continue;
        }
        solver.set_budget(watch.rest());
        match up_to_two(&mut solver, &smaller) {
            Ok(solutions) if solutions.len() == 1 => kept = fewer,
            Ok(_) => {}
            Err(Failure::Interrupted(reason)) => return Ok((keeping(puzzle, &kept)?, Some(reason))),
            Err(failure) => return Err(failure),
        }
    }
    Ok((keeping(puzzle, &kept)?, None))
}
