//! New puzzles: generated ones, and those derived from another.

use std::fmt;
use std::hash::{BuildHasher, RandomState};

use serde_json::{Value, json};
use sudoku_core::{Budget, Error, ErrorKind, Grid, Puzzle, Reason, Rng, Symmetry};
use sudoku_generate::{Clue, Failure, Generator};
use sudoku_logic::{Grade, Technique};

use crate::answer::{answer, boxes};
use crate::{Kit, Status, Subject};

/// A seed that differs from run to run, except in a browser. It is short enough to retype, and to survive as a
/// number in JSON.
pub fn fresh_seed() -> u64 {
    const BITS: u32 = 40;
    RandomState::new().hash_one(0) >> (u64::BITS - BITS)
}

impl Kit {
    /// The generator's puzzle of this index, under the kit's seed and budget in place of its own.
    pub fn generate(&self, generator: &Generator, index: u64) -> Result<Generated, Failure> {
        let generator = generator.clone().with_seed(self.seed).with_budget(self.budget.clone());
        let (puzzle, solution) = generator.puzzle_and_solution(index)?;
        Ok(Generated::new(puzzle, self.seed).with_solution(solution))
    }

    /// A classic puzzle and its solution, if one is given, under the same random [`Symmetry`]. That depends only on
    /// the kit's seed and the index, so threads can share out a data set.
    ///
    /// ```
    /// let puzzle = sudoku_kit::read("1.....2..3.....4")?;
    /// let solution = "1243342143122134".parse()?;
    /// let (copy, its_solution) = sudoku_kit::Kit::new().symmetric_copy(&puzzle, Some(&solution), 0)?;
    /// assert!(copy != puzzle && copy.verify(&its_solution.unwrap()).is_ok());
    /// # Ok::<(), sudoku_kit::Error>(())
    /// ```
    pub fn symmetric_copy(
        &self,
        puzzle: &Puzzle,
        solution: Option<&Grid>,
        index: u64,
    ) -> Result<(Puzzle, Option<Grid>), Error> {
        puzzle.require_classic("a symmetric copy")?;
        if let Some(Err(violation)) = solution.map(|solution| puzzle.verify(solution)) {
            return Err(Error::new(
                ErrorKind::Invalid,
                format!("the solution is not this puzzle's: {violation}"),
            ));
        }
        let symmetry = Symmetry::random(puzzle.shape(), &mut Rng::stream(self.seed, index));
        Ok((symmetry.apply(puzzle), solution.map(|solution| symmetry.apply_to_grid(solution))))
    }

    /// Removes clues, in an order drawn from the seed, until each that is left is needed. The rules stay.
    pub fn minimize(&self, puzzle: impl Into<Subject>) -> Result<Derived, Error> {
        let source = puzzle.into();
        let minimal = sudoku_generate::minimize(&source.puzzle, &mut Rng::new(self.seed), &self.budget);
        Derived::minimal(source, minimal.map(|minimal| (minimal, None)))
    }

    /// As [`Kit::minimize`], but the rules that are not needed go too. If the budget runs out on the way, the status says
    /// so, and the puzzle is what it had by then.
    pub fn minimize_rules(&self, puzzle: impl Into<Subject>) -> Result<Derived, Error> {
        let source = puzzle.into();
        let trimmed = sudoku_generate::trim(&source.puzzle, &mut Rng::new(self.seed), &self.budget);
        Derived::minimal(source, trimmed)
    }

    /// Adds clues of these kinds to a draft, or givens if there are none, until it has one solution. Each index gives
    /// another puzzle.
    pub fn finish(&self, draft: &Puzzle, clues: &[Clue], index: u64) -> Result<Generated, Failure> {
        let (puzzle, solution) =
            sudoku_generate::finish(draft, clues, &mut Rng::stream(self.seed, index), &self.budget)?;
        Ok(Generated::new(puzzle, self.seed).with_solution(solution))
    }

    /// A link that opens the puzzle in SudokuPad, with its title, author and written rules. If it is found to have one
    /// solution, the link holds that, by which SudokuPad checks a player's grid; the second value says whether.
    pub fn sudokupad_link(&mut self, puzzle: &Puzzle) -> Result<(String, bool), Error> {
        let solutions = match sudoku_generate::up_to_two(self.solver(), puzzle) {
            Err(Failure::Error(error)) => return Err(error),
            // A search that was cut short leaves the link without a solution.
            found => found.unwrap_or_default(),
        };
        let solution = solutions.first().filter(|_| solutions.len() == 1);
        Ok((sudoku_formats::sudokupad_link(puzzle, solution)?, solution.is_some()))
    }
}

/// The status of a request that came to nothing, unless that was an error.
pub(crate) fn status_of(failure: Failure) -> Result<Status, Error> {
    Ok(match failure {
        Failure::Error(error) => return Err(error),
        Failure::Unsolvable => Status::Unsolvable,
        Failure::Ambiguous => Status::Ambiguous,
        Failure::Interrupted(reason) => Status::Unknown(reason),
        _ => Status::Unknown(Reason::GaveUp),
    })
}

/// The same puzzle for all classic 9x9 puzzles that are equal under symmetry. Any other is refused.
pub fn canonical(puzzle: &Puzzle) -> Result<Derived, Error> {
    let least = sudoku_generate::canonical(puzzle)?;
    // One line serves a whole class, however its puzzles are spelled.
    Ok(Derived { source: puzzle.into(), status: Status::Ok, key: "canonical", result: Some((&least).into()) })
}

/// The answer of [`Kit::generate`]. It prints as the puzzle's line.
#[derive(Clone, Debug)]
pub struct Generated {
    puzzle: Puzzle,
    status: Status,
    seed: u64,
    solution: Option<Grid>,
    grade: Option<Grade>,
}

impl Generated {
    /// A puzzle that was made from this seed, as by a [`Creator`](sudoku_generate::Creator).
    pub fn new(puzzle: Puzzle, seed: u64) -> Generated {
        Generated { puzzle, status: Status::Ok, seed, solution: None, grade: None }
    }

    /// With its solution.
    pub fn with_solution(self, solution: Grid) -> Generated {
        Generated { solution: Some(solution), ..self }
    }

    /// With its rating, if it is on the scale and the budget suffices.
    pub fn rated(self, budget: &Budget) -> Generated {
        Generated { grade: sudoku_logic::rate(&self.puzzle, &budget.start()).ok(), ..self }
    }

    /// The solution, which a result of [`Kit::generate`] always has.
    pub fn solution(&self) -> Option<&Grid> {
        self.solution.as_ref()
    }

    /// The puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// The puzzle, without a copy.
    pub fn into_puzzle(self) -> Puzzle {
        self.puzzle
    }

    fn json(&self) -> Value {
        let boxes = boxes(self.puzzle.shape());
        let mut object = json!({
            "puzzle": self.puzzle.to_string(),
            "shape": boxes,
            "box": boxes,
            "clues": self.puzzle.givens().filled().count(),
            "seed": self.seed,
        });
        if let Some(solution) = &self.solution {
            object["solution"] = solution.to_string().into();
        }
        if let Some(grade) = self.grade {
            object["rating"] = grade.rating().value().into();
            object["technique"] = json!(grade.technique().map(Technique::name));
            object["beyond"] = (!grade.is_exact()).into();
        }
        object
    }
}

answer!(Generated);

impl fmt::Display for Generated {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.puzzle.fmt(f)
    }
}

/// The answer of [`Kit::minimize`] and of [`canonical`]. It prints as the new puzzle's line, or as its status.
#[derive(Clone, Debug)]
pub struct Derived {
    source: Subject,
    status: Status,
    /// The key of the new puzzle in JSON. The reader prefers it to `puzzle`, so a pipe passes the result on.
    key: &'static str,
    result: Option<Subject>,
}

impl Derived {
    fn minimal(source: Subject, found: Result<(Puzzle, Option<Reason>), Failure>) -> Result<Derived, Error> {
        let (status, result) = match found {
            Ok((minimal, stop)) => {
                (stop.map_or(Status::Ok, Status::Interrupted), Some(Subject::new(minimal, source.symbols)))
            }
            Err(failure) => (status_of(failure)?, None),
        };
        Ok(Derived { source, status, key: "minimal", result })
    }

    /// The new puzzle, if there is one.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.result.as_ref().map(|result| &result.puzzle)
    }

    fn json(&self) -> Value {
        let mut object = self.source.json(self.status);
        if let Some(result) = &self.result {
            object[self.key] = result.line().into();
        }
        object
    }
}

answer!(Derived);

impl fmt::Display for Derived {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.result {
            Some(result) => f.pad(&result.line()),
            None => self.status.fmt(f),
        }
    }
}
