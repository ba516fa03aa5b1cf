//! Many related questions about one puzzle.

use sudoku_core::{Grid, Halt, Origin, Problem, Puzzle, Watch};

use crate::build::Instance;
use crate::engine::Verdict;
use crate::literal::Lit;
use crate::techniques::Settings;

/// A puzzle that is solved again and again under assumptions. What one answer teaches is kept for the next.
///
/// ```
/// use sudoku_core::{Budget, Origin, Puzzle};
/// use sudoku_lcg::{Answer, Assumption, Inquiry};
///
/// let puzzle = Puzzle::from_iss(".Cage~3~R1C1~R1C2.Thermo~R5C5~R5C6.~R1C9_2")?;
/// let parts = [Origin::Rule(0), Origin::Rule(1), Origin::Given(8)];
/// let watch = Budget::unlimited().start();
/// let mut inquiry = Inquiry::new(&puzzle, &parts, &watch).unwrap();
/// let [cage, thermometer, given] = parts.map(Assumption::Keep);
/// let Answer::Clash(clash) = inquiry.ask(&[cage.clone(), thermometer.clone(), given], &watch).unwrap() else { panic!() };
/// assert_eq!(clash, [0, 2]);
/// assert!(matches!(inquiry.ask(&[cage, thermometer], &watch).unwrap(), Answer::Solution(_)));
/// # Ok::<(), sudoku_core::Error>(())
/// ```
pub struct Inquiry {
    instance: Instance,
    guards: Vec<(Origin, Lit)>,
    /// Each grid that has been ruled out, and the guard of the clause against it.
    rivals: Vec<(Grid, Lit)>,
}

/// What one question takes for granted.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Assumption {
    /// This optional rule or given binds.
    Keep(Origin),
    /// The cell holds the digit.
    Holds(usize, usize),
    /// The cell does not hold the digit.
    Lacks(usize, usize),
    /// The solution is not this grid.
    OtherThan(Grid),
}

/// What came of a question.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Answer {
    /// A grid that meets the assumptions, and all that is not optional.
    Solution(Grid),
    /// There is none. These are the places, in ascending order, of assumptions that alone leave none. Not all of them
    /// need be needed.
    Clash(Vec<usize>),
}

impl Inquiry {
    /// Each `optional` rule or given binds only in the questions that [keep](Assumption::Keep) it.
    pub fn new(puzzle: &Puzzle, optional: &[Origin], watch: &Watch) -> Result<Inquiry, Halt> {
        if let Some(other) =
            optional.iter().find(|origin| !matches!(origin, Origin::Rule(_) | Origin::Given(_)))
        {
            return Err(Halt::unsupported(format!("only a rule or a given can be optional, not {other:?}")));
        }
        let problem = if optional.is_empty() {
            Problem::watched(puzzle, watch)
        } else {
            Problem::separable(puzzle, watch)
        }?;
        let (instance, guards) = Instance::variant(problem, optional, Settings::default().variants, watch)?;
        Ok(Inquiry { instance, guards: optional.iter().copied().zip(guards).collect(), rivals: Vec::new() })
    }

    /// Looks for a solution. If the watch stops it, it can be asked again, and goes on with what it has learnt.
    pub fn ask(&mut self, assumptions: &[Assumption], watch: &Watch) -> Result<Answer, Halt> {
        let literals =
            assumptions.iter().map(|assumption| self.literal(assumption)).collect::<Result<Vec<_>, _>>()?;
        let engine = &mut self.instance.engine;
        engine.back_to(0);
        Ok(match engine.solve(&literals, u64::MAX, |_, _| Ok(watch.check()?))? {
            Verdict::Solved => Answer::Solution(self.instance.grid()),
            Verdict::Denied(last) => {
                let choices = engine.choices_behind(!literals[last]);
                Answer::Clash(
                    (0..last).filter(|&place| choices.contains(&literals[place])).chain([last]).collect(),
                )
            }
            Verdict::Refuted => Answer::Clash(Vec::new()),
            Verdict::Paused => unreachable!("it may have any number of conflicts"),
        })
    }

    /// The conflicts of all questions so far.
    pub fn conflicts(&self) -> u64 {
        self.instance.engine.conflicts
    }

    fn literal(&mut self, assumption: &Assumption) -> Result<Lit, Halt> {
        Ok(match *assumption {
            Assumption::Keep(origin) => {
                self.guards.iter().find(|guard| guard.0 == origin).map_or(Lit::TRUE, |guard| guard.1)
            }
            Assumption::Holds(cell, digit) => self.holds(cell, digit)?,
            Assumption::Lacks(cell, digit) => !self.holds(cell, digit)?,
            Assumption::OtherThan(ref grid) => {
                if let Some(&(_, guard)) = self.rivals.iter().find(|(rival, _)| rival == grid) {
                    return Ok(guard);
                }
                let same = grid
                    .filled()
                    .map(|(cell, digit)| self.holds(cell, digit))
                    .collect::<Result<Vec<_>, _>>()?;
                let guard = self.instance.engine.fresh(false);
                self.instance.engine.add_clause(same.into_iter().chain([guard]).map(|literal| !literal));
                self.rivals.push((grid.clone(), guard));
                guard
            }
        })
    }

    fn holds(&self, cell: usize, digit: usize) -> Result<Lit, Halt> {
        let cells = &self.instance.cells;
        if !self.instance.is_shown(cell) {
            return Err(Halt::unsupported(format!("the puzzle has no cell {cell}")));
        }
        Ok(if cells.candidates(cell).iter().any(|own| own == digit) {
            cells.literal(cell, digit)
        } else {
            Lit::FALSE
        })
    }
}
