//! Adding clues to a draft until it has one solution.
//!
//! It picks a solution. For as long as there is another, it adds a clue that the one keeps and the other breaks. Then it
//! takes back each added clue that the later ones have made needless.

use sudoku_core::{Budget, Digits, Grid, Outcome, Puzzle, Reason, Rng};

use super::clues::{Added, Clue, Reader};
use super::rivals::differences;
use super::{solver_for, up_to_two};
use crate::dig::Digger;
use crate::{Failure, Layout};

/// The steps that one question to the solver may take. A limit on time would not be reproducible.
const PATIENCE: u64 = 20_000;

/// Up to this many cells get a random digit before the solver picks the rest of the solution.
const RANDOM_CELLS: usize = 20;

/// The clues that are proposed against one rival, and the solutions that are tried, before it gives up.
const PROPOSALS: usize = 2000;
const TRIES: u64 = 30;

/// Adds clues of these kinds to a draft until it has one solution, and gives the puzzle and that solution. All of the
/// draft stays. If the budget runs out once the puzzle is proper, it comes with clues that it may not need.
///
/// ```
/// use sudoku_core::{Budget, Puzzle, Rng};
/// use sudoku_generate::{Clue, finish};
///
/// let draft = Puzzle::from_iss(".Shape~6x6.Thermo~R1C1~R2C2~R3C3~R4C4")?;
/// let (puzzle, _) = finish(&draft, &[Clue::Cage], &mut Rng::new(1), &Budget::unlimited())?;
/// assert_eq!(sudoku_solvers::solver("auto")?.is_unique(&puzzle)?, Some(true));
/// assert!(puzzle.rules()[0] == draft.rules()[0] && puzzle.givens().filled().count() == 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn finish(
    draft: &Puzzle,
    kinds: &[Clue],
    rng: &mut Rng,
    budget: &Budget,
) -> Result<(Puzzle, Grid), Failure> {
    let kinds = if kinds.is_empty() { &[Clue::Given] } else { kinds };
    let mut digger = Digger::new(draft, Layout::None, Some(PATIENCE), budget.start())?;
    for _ in 0..TRIES {
        let solution = random_solution(draft, &mut digger, rng)?;
        if let Some(mut added) = add_clues(draft, &solution, kinds, &mut digger, rng)? {
            rng.shuffle(&mut added);
            match drop_needless(draft, &mut added, &mut digger) {
                Ok(()) | Err(Failure::Interrupted(_)) => return Ok((with(draft, &added)?, solution)),
                Err(failure) => return Err(failure),
            }
        }
    }
    Err(Failure::NotFound(TRIES))
}

fn with(draft: &Puzzle, added: &[Added]) -> Result<Puzzle, Failure> {
    Ok(added.iter().try_fold(draft.clone(), |puzzle, clue| clue.to(puzzle))?)
}

fn random_solution(draft: &Puzzle, digger: &mut Digger, rng: &mut Rng) -> Result<Grid, Failure> {
    let first = match digger.solve_within(draft, PATIENCE)? {
        Outcome::Unknown(_) => solver_for(&digger.watch)?.solve(draft)?,
        outcome => outcome,
    };
    let mut solution = match first {
        Outcome::Solved(solution) => solution,
        Outcome::Unknown(reason) => return Err(reason.into()),
        _ => return Err(Failure::Unsolvable),
    };
    let mut cells: Vec<usize> = draft.board().cells().collect();
    rng.shuffle(&mut cells);
    let mut narrowed = draft.clone();
    for cell in cells.into_iter().take(RANDOM_CELLS) {
        let digit = Digits::only(1 + rng.below(draft.shape().side())) & draft.allowed(cell);
        let tried = narrowed.with_allowed(cell, digit);
        if let Outcome::Solved(other) = digger.solve_within(&tried, PATIENCE / 10)? {
            (narrowed, solution) = (tried, other);
        }
    }
    Ok(solution)
}

/// The solutions up to two, unless they take too many steps.
fn solutions(puzzle: &Puzzle, digger: &mut Digger) -> Result<Option<Vec<Grid>>, Failure> {
    match up_to_two(digger.solver(), puzzle) {
        Err(Failure::Interrupted(Reason::StepLimit)) => Ok(None),
        solutions => solutions.map(Some),
    }
}

/// The clues that make the solution the only one, unless no more of these kinds fit.
fn add_clues(
    draft: &Puzzle,
    solution: &Grid,
    kinds: &[Clue],
    digger: &mut Digger,
    rng: &mut Rng,
) -> Result<Option<Vec<Added>>, Failure> {
    let (mut puzzle, mut added) = (draft.clone(), Vec::new());
    loop {
        digger.watch.check()?;
        let rival = match solutions(&puzzle, digger)? {
            Some(found) if found.len() == 1 => return Ok(Some(added)),
            Some(found) => found.into_iter().find(|other| other != solution),
            // With no rival to aim at, any clue makes the next search shorter.
            None => None,
        };
        let open = || puzzle.board().cells().filter(|&cell| puzzle.givens().get(cell).is_none()).collect();
        let cells: Vec<usize> = rival.as_ref().map_or_else(open, |rival| differences(solution, rival));
        let reader = Reader { puzzle: &puzzle, board: puzzle.board(), solution };
        let tells_apart = |clue: Added| {
            let next = clue.to(puzzle.clone()).ok().filter(|next| next.verify(solution).is_ok())?;
            rival.as_ref().is_none_or(|rival| next.verify(rival).is_err()).then_some((clue, next))
        };
        let mut proposals = (0..PROPOSALS).filter_map(|number| {
            reader.propose(
                kinds[rng.below(kinds.len())],
                cells[rng.below(cells.len())],
                number > PROPOSALS / 2,
                rng,
            )
        });
        let Some((clue, next)) = proposals.find_map(tells_apart) else { return Ok(None) };
        added.push(clue);
        puzzle = next;
    }
}

fn drop_needless(draft: &Puzzle, added: &mut Vec<Added>, digger: &mut Digger) -> Result<(), Failure> {
    for place in (0..added.len()).rev() {
        digger.watch.check()?;
        let others = [&added[..place], &added[place + 1..]].concat();
        if solutions(&with(draft, &others)?, digger)?.is_some_and(|found| found.len() == 1) {
            *added = others;
        }
    }
    Ok(())
}
