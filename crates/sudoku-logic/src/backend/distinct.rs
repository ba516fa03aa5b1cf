//! The backend on a variant whose rules only make cells differ.
//!
//! Singles and locked candidates need nothing but such sets. The other techniques need rows, columns and boxes, so they
//! are shown each classic grid that the board contains, with the candidates that it has left. What holds in every
//! solution of that grid alone holds in every solution of the whole.

use sudoku_core::{Candidate, Digits, Halt, Problem, Puzzle, Search};

use crate::logic::BELOW_CHAINS;
use crate::variant::ClassicGrid;
use crate::{Logic, Rating, Technique};

/// Reports the solution, if the techniques reach it.
pub(crate) fn solve(logic: Logic, puzzle: &Puzzle, search: &mut Search) -> Result<(), Halt> {
    let problem = search.problem(puzzle)?;
    let mut sheet = Sheet::new(puzzle, &problem);
    let grids = ClassicGrid::all_in(puzzle);
    while !sheet.is_broken() {
        if sheet.is_filled.iter().all(|&is_filled| is_filled) {
            return search.found(&problem.grid(|cell| sheet.candidates[cell].first().unwrap_or(0)));
        }
        search.poll()?;
        let Some(step) = sheet.next(logic, &grids, search)? else { break };
        search.step()?;
        search.add(step.technique.name(), 1);
        sheet.apply(&step);
        super::trace(step.technique, &step.placements, &step.eliminations, search, |scene| {
            scene.candidates = sheet.candidates.clone();
            for (cell, digits) in
                sheet.candidates.iter().enumerate().filter(|&(cell, _)| sheet.is_filled[cell])
            {
                digits.iter().for_each(|digit| scene.place(cell, digit));
            }
        });
    }
    Ok(())
}

/// A deduction about the cells of the board.
struct Step {
    technique: Technique,
    placements: Vec<Candidate>,
    eliminations: Vec<Candidate>,
}

impl Step {
    fn placing(technique: Technique, cell: usize, digit: usize) -> Step {
        Step { technique, placements: vec![Candidate::new(cell, digit)], eliminations: Vec::new() }
    }
}

/// The board part of the way to its solution.
struct Sheet<'a> {
    problem: &'a Problem,
    /// The sets that must hold each of some digits.
    houses: Vec<(&'a [usize], Digits)>,
    /// A filled cell has just its digit, which its peers have lost.
    candidates: Vec<Digits>,
    is_filled: Vec<bool>,
}

impl<'a> Sheet<'a> {
    fn new(puzzle: &Puzzle, problem: &'a Problem) -> Sheet<'a> {
        let is_filled = |cell| !problem.is_shown(cell) || puzzle.givens().get(cell).is_some();
        Sheet {
            problem,
            houses: problem
                .distinct()
                .filter_map(|cells| Some((cells, problem.needed_digits(cells)?)))
                .collect(),
            candidates: problem.candidates().to_vec(),
            is_filled: (0..problem.cell_count()).map(is_filled).collect(),
        }
    }

    fn is_broken(&self) -> bool {
        self.candidates.iter().any(|digits| digits.is_empty())
    }

    fn apply(&mut self, step: &Step) {
        for candidate in &step.eliminations {
            self.candidates[candidate.cell()] -= Digits::only(candidate.digit());
        }
        for candidate in &step.placements {
            let (cell, digit) = (candidate.cell(), Digits::only(candidate.digit()));
            self.is_filled[cell] = true;
            self.candidates[cell] &= digit;
            for peer in self.problem.peers(cell) {
                self.candidates[peer] -= digit;
            }
        }
    }

    /// The next step. No grid is searched for chains while another has something easier.
    fn next(&self, logic: Logic, grids: &[ClassicGrid], search: &Search) -> Result<Option<Step>, Halt> {
        let locked = || if logic.uses(Technique::Pointing) { self.locked() } else { None };
        if let Some(step) = self.naked_single().or_else(|| self.hidden_single()).or_else(locked) {
            return Ok(Some(step));
        }
        for ceiling in [Some(BELOW_CHAINS), None] {
            for grid in grids {
                if let Some(step) = next_in(grid, logic, &self.candidates, ceiling, search)? {
                    return Ok(Some(step));
                }
            }
        }
        Ok(None)
    }

    fn naked_single(&self) -> Option<Step> {
        let mut blanks = (0..self.candidates.len()).filter(|&cell| !self.is_filled[cell]);
        blanks.find_map(|cell| {
            Some(Step::placing(Technique::NakedSingle, cell, self.candidates[cell].single()?))
        })
    }

    fn hidden_single(&self) -> Option<Step> {
        self.places().find_map(|(digit, cells)| match cells[..] {
            [cell] => Some(Step::placing(Technique::HiddenSingle, cell, digit)),
            _ => None,
        })
    }

    /// A cell loses a digit if it sees every place that the digit has in some house.
    fn locked(&self) -> Option<Step> {
        self.places().find_map(|(digit, cells)| {
            let loses = |&peer: &usize| {
                self.candidates[peer].contains(digit)
                    && cells.iter().all(|&cell| self.problem.must_differ(cell, peer))
            };
            let losers = self.problem.peers(*cells.first()?).filter(loses);
            let eliminations: Vec<Candidate> = losers.map(|cell| Candidate::new(cell, digit)).collect();
            let step = Step { technique: Technique::Pointing, placements: Vec::new(), eliminations };
            (!step.eliminations.is_empty()).then_some(step)
        })
    }

    /// Each digit that a house lacks, with the cells that can take it there.
    fn places(&self) -> impl Iterator<Item = (usize, Vec<usize>)> {
        self.houses.iter().flat_map(move |&(cells, needed)| {
            let filled = cells.iter().filter(|&&cell| self.is_filled[cell]);
            let lacking = filled.fold(needed, |digits, &cell| digits - self.candidates[cell]);
            let places =
                move |digit| cells.iter().copied().filter(move |&cell| self.candidates[cell].contains(digit));
            lacking.iter().map(move |digit| (digit, places(digit).collect()))
        })
    }
}

/// The easiest step that a grid yields alone.
fn next_in(
    grid: &ClassicGrid,
    logic: Logic,
    candidates: &[Digits],
    ceiling: Option<Rating>,
    search: &Search,
) -> Result<Option<Step>, Halt> {
    let Some(position) = grid.position(candidates) else { return Ok(None) };
    Ok(logic.next(&position, None, ceiling, &search.watch())?.pop().map(|deduction| Step {
        technique: deduction.technique(),
        placements: grid.moved(deduction.placements()),
        eliminations: grid.moved(deduction.eliminations()),
    }))
}
