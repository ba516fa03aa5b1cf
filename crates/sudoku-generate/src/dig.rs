//! Taking clues away while the solution stays unique.

use sudoku_core::{
    Budget, Count, Digits, ErrorKind, Grid, Outcome, Puzzle, Reason, Rng, Rule, Solver, Watch,
};

use crate::{Failure, Layout};

/// Takes clues from a puzzle with one solution, in an order that `rng` picks, until each that is left is
/// needed. Another order may leave fewer. A variant keeps all its rules.
///
/// ```
/// use sudoku_core::{Budget, Rng};
///
/// let minimal = sudoku_generate::minimize(&"1243342143122134".parse()?, &mut Rng::new(0), &Budget::unlimited())?;
/// assert!((4..=6).contains(&minimal.givens().filled().count()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn minimize(puzzle: &Puzzle, rng: &mut Rng, budget: &Budget) -> Result<Puzzle, Failure> {
    if puzzle.has_pencilmarks() {
        return Err(Failure::refusal(ErrorKind::Unsupported, "only clues are minimised, not pencilmarks"));
    }
    let mut digger = Digger::new(puzzle, Layout::None, None, budget.start())?;
    match digger.solver().count(puzzle, 2)? {
        Count::Exact(0) => Err(Failure::Unsolvable),
        Count::Exact(1) => {
            let mut givens = puzzle.givens().clone();
            digger.dig(&mut givens, puzzle.rules(), 0, rng)?;
            Ok(Puzzle::new(givens).with_rules(puzzle.rules().to_vec())?)
        }
        Count::Interrupted(_, reason) => Err(reason.into()),
        _ => Err(Failure::Ambiguous),
    }
}

pub(crate) struct Digger {
    solver: Solver,
    /// The steps that one question to the solver may take. A limit on time would not be reproducible.
    patience: Option<u64>,
    pub(crate) watch: Watch,
    pub(crate) orbits: Vec<Vec<usize>>,
}

impl Digger {
    pub(crate) fn new(
        puzzle: &Puzzle,
        layout: Layout,
        patience: Option<u64>,
        watch: Watch,
    ) -> Result<Digger, Failure> {
        let digger = Digger {
            solver: sudoku_solvers::solver("auto")?,
            patience,
            watch,
            orbits: layout.orbits(&puzzle.board())?,
        };
        Ok(if patience.is_some() { digger.reproducible() } else { digger })
    }

    /// With a solver whose search stays as it is. What a seed gives depends on that, wherever steps are limited or one
    /// of several solutions is used.
    pub(crate) fn reproducible(self) -> Digger {
        let solver = ["csp:derive=on", "dlx"].into_iter().find_map(|spec| sudoku_solvers::solver(spec).ok());
        Digger { solver: solver.unwrap_or(self.solver), ..self }
    }

    /// The solver, with its budget for one more question.
    pub(crate) fn solver(&mut self) -> &mut Solver {
        match self.patience {
            Some(steps) => self.solver_within(steps),
            None => {
                self.solver.set_budget(self.watch.rest());
                &mut self.solver
            }
        }
    }

    /// The solver, with so many steps for one more question.
    pub(crate) fn solver_within(&mut self, steps: u64) -> &mut Solver {
        self.solver.set_budget(self.watch.rest().with_steps(steps));
        &mut self.solver
    }

    /// Solves a puzzle in so many steps. To run out of those is no failure, but to run out of time is.
    pub(crate) fn solve_within(&mut self, puzzle: &Puzzle, steps: u64) -> Result<Outcome, Failure> {
        let outcome = self.solver_within(steps).solve(puzzle)?;
        self.watch.check()?;
        Ok(outcome)
    }

    /// Blanks, in random order, each orbit that the solution can do without, but leaves at least `floor`
    /// clues. With the `rules`, the givens must have one solution. Returns the orbits that it blanked, in order.
    pub(crate) fn dig(
        &mut self,
        givens: &mut Grid,
        rules: &[Rule],
        floor: usize,
        rng: &mut Rng,
    ) -> Result<Vec<usize>, Failure> {
        let is_given = |&orbit: &usize| givens.get(self.orbits[orbit][0]).is_some();
        let mut order: Vec<usize> = (0..self.orbits.len()).filter(is_given).collect();
        rng.shuffle(&mut order);
        let mut clues = givens.filled().count();
        let mut blanked = Vec::new();
        for orbit in order {
            let size = self.orbits[orbit].len();
            if clues >= floor + size
                && let Some(fewer) = self.without(givens, rules, orbit)?
            {
                *givens = fewer;
                clues -= size;
                blanked.push(orbit);
            }
        }
        Ok(blanked)
    }

    /// The givens less an orbit, if that is proved to leave one solution.
    fn without(&mut self, givens: &Grid, rules: &[Rule], orbit: usize) -> Result<Option<Grid>, Failure> {
        let mut givens = givens.clone();
        for index in 0..self.orbits[orbit].len() {
            let cell = self.orbits[orbit][index];
            let digit = givens.get(cell).expect("an orbit is given as a whole");
            givens.clear(cell);
            if !self.is_forced(&givens, rules, cell, digit)? {
                return Ok(None);
            }
        }
        Ok(Some(givens))
    }

    /// Whether a blank is proved to take no other digit. A second solution would have to differ right there,
    /// so one search with the digit denied settles it.
    fn is_forced(
        &mut self,
        givens: &Grid,
        rules: &[Rule],
        cell: usize,
        digit: usize,
    ) -> Result<bool, Failure> {
        let shape = givens.shape();
        let others = fitting(givens, cell) - Digits::only(digit);
        if others.is_empty() {
            return Ok(true);
        }
        self.watch.check()?;
        let all = shape.digits();
        let marks = givens.values().enumerate().map(|(own, value)| match value {
            0 if own == cell => others,
            0 => all,
            given => Digits::only(given),
        });
        let denied = Puzzle::from_pencilmarks(shape, marks)?.with_rules(rules.to_vec())?;
        match self.solver().solve(&denied)? {
            Outcome::Unsolvable => Ok(true),
            Outcome::Unknown(reason) if reason != Reason::StepLimit => Err(reason.into()),
            _ => Ok(false),
        }
    }
}

/// The digits that no peer of a cell holds.
pub(crate) fn fitting(givens: &Grid, cell: usize) -> Digits {
    let shape = givens.shape();
    shape.digits() - shape.peers(cell).iter().filter_map(|&peer| givens.get(peer)).collect()
}
